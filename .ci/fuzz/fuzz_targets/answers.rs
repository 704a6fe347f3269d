#![no_main]

use advent_automata::REGISTRY;
use harness::answers::parse;

libfuzzer_sys::fuzz_target!(|text: &str| match parse(text, REGISTRY) {
    Ok(answers) => {
        // The command edits the file with this crate, and refuses to if it cannot.
        let Ok(document) = text.parse::<toml_edit::DocumentMut>() else { return };
        let again = parse(&document.to_string(), REGISTRY).expect("what is written back must open");
        assert_eq!(again.accepted.len(), answers.accepted.len());
        assert_eq!(again.rejected.len(), answers.rejected.len());
    }
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
