#![no_main]

use advent_automata::site::reply::{self, Reply};

libfuzzer_sys::fuzz_target!(|page: &str| {
    reply::is_logged_out(page);
    reply::accepted_answers(page);
    if let Reply::Other(message) = reply::verdict(page) {
        assert!(!message.contains(char::is_control));
    }
});
