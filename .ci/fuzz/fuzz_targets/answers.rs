#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../../src/cli/model/mod.rs"]
mod model;
#[allow(dead_code)]
#[path = "../../../src/cli/system"]
mod system {
    pub mod fields;
}
#[allow(dead_code)]
#[path = "../../../src/cli/answers"]
mod answers {
    pub mod format;
    mod known;
}

use answers::format::parse;

libfuzzer_sys::fuzz_target!(|text: &str| match parse(text) {
    Ok((answers, document)) => {
        let (again, _) = parse(&document.to_string()).expect("what is written back must open");
        assert_eq!(again.accepted.len(), answers.accepted.len());
        assert_eq!(again.rejected.len(), answers.rejected.len());
    }
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
