#![no_main]

use advent_automata::{Grid, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Grid::read(bytes, &Options::new()) {
    Ok(reading) => {
        let clean = reading.grid.to_string();
        assert_eq!(clean.parse().as_ref(), Ok(&reading.grid));
        assert!(!reading.note().is_some_and(|note| note.contains(char::is_control)));
        // A blank line first keeps clean text off the fast path, and must change nothing.
        if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.len() < 100 && !text.contains('\0')) {
            assert_eq!(format!("\n{text}").parse().as_ref(), Ok(&reading.grid));
        }
    }
    Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
});
