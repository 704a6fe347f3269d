#![no_main]

use harness::answers as model;

#[allow(dead_code)]
#[path = "../../../cli/src/site/html.rs"]
mod html;
#[allow(dead_code)]
#[path = "../../../cli/src/site/reply.rs"]
mod reply;

use reply::Reply;

libfuzzer_sys::fuzz_target!(|page: &str| {
    reply::is_logged_out(page);
    reply::is_puzzle_page(page);
    reply::accepted_answers(page);
    if let Reply::Other(message) = reply::to_answer(page) {
        assert!(!message.contains(char::is_control));
    }
});
