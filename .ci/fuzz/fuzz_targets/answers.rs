#![no_main]

#[allow(dead_code)]
#[path = "../../../src/cli/answers/mod.rs"]
mod answers;
#[allow(dead_code)]
#[path = "../../../src/cli/fields.rs"]
mod fields;

use answers::format::parse;

libfuzzer_sys::fuzz_target!(|text: &str| match parse(text, |_| true) {
    Ok((answers, document)) => {
        let (again, _) = parse(&document.to_string(), |_| true).expect("what is written back must open");
        assert_eq!(again.accepted.len(), answers.accepted.len());
        assert_eq!(again.rejected.len(), answers.rejected.len());
    }
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
