use crate::{
    server::{ANSWER, HANG, INPUT, PAGE, Server, message, page, reply},
    user::{START, User},
};

const FILE: &str = "input/answers.toml";
const SUBMIT: &str = "submit cubes -p 1";

fn site_that_says(raw: String) -> (Server, User) {
    let server = Server::start();
    let user = server.on(ANSWER, [raw]).user();
    user.save("input/2020/day17.txt", START);
    (server, user)
}

fn verdict(user: &User) -> String {
    user.run("run cubes -p 1 --json").each("verdict").concat()
}

#[test]
fn a_right_answer_is_recorded() {
    let (server, user) = site_that_says(message("That's the right answer!"));
    user.run(SUBMIT).exits(0).prints("112 is correct; sent");
    let requests = server.requests();
    assert!(requests.iter().map(|request| &request.line).eq([INPUT, PAGE, ANSWER]));
    assert_eq!(requests[2].body, "level=1&answer=112");
    assert_eq!(verdict(&user), "correct");

    // The page still shows no answer, but the record is the site's own word.
    user.run(SUBMIT).exits(0).prints("112 is correct; not sent");
    assert_eq!(server.lines(), [""; 0]);
}

#[test]
fn a_solved_part_is_compared_not_sent() {
    let (server, user) = site_that_says(HANG.into());
    server.on(PAGE, [page(&["112", "900"])]);
    user.run(SUBMIT).exits(0).prints("correct; not sent");
    user.run("submit cubes -p 2").exits(1).prints("expected 900");
    assert_eq!(server.lines(), [INPUT, PAGE]);
}

#[test]
fn a_rejected_answer_is_never_sent_again() {
    let (server, user) = site_that_says(message(
        "That's not the right answer. It's the right answer for someone else.",
    ));
    user.run(SUBMIT).exits(1).prints("rejected it); sent");
    assert_eq!(server.lines(), [INPUT, PAGE, ANSWER]);
    user.run(SUBMIT).exits(1).prints("not sent");
    assert_eq!((server.lines().len(), verdict(&user)), (0, "wrong".into()));
    user.run("record cubes -p 1 112").exits(0).says("the site rejected it");
}

#[test]
fn nothing_is_sent_beyond_a_known_bound() {
    for (hint, rules_out, allows) in [("too high", "100", "113"), ("too low", "200", "111")] {
        let (server, user) = site_that_says(message(&format!(
            "That's not the right answer; your answer is {hint}."
        )));
        user.run(SUBMIT).exits(1).prints(hint);
        let text = user.read(FILE);
        user.save(FILE, text.replace("\"112\"", rules_out)).run(SUBMIT).exits(1).prints("not sent");
        assert_eq!(server.lines(), [INPUT, PAGE, ANSWER]);
        user.save(FILE, text.replace("\"112\"", allows)).run(SUBMIT).exits(1);
        // The part is known to be open, so no page is needed.
        assert_eq!(server.lines(), [ANSWER]);
    }
}

#[test]
fn nothing_is_sent_during_a_wait() {
    for (text, code, seconds) in [
        ("That's not the right answer. Please wait one minute.", 1, "60 s"),
        ("That's not the right answer. So please wait 5 minutes.", 1, "300 s"),
        ("You gave an answer too recently. You have 30s left to wait.", 2, "30 s"),
        ("You gave an answer too recently. You have 3m 30s left to wait.", 2, "210 s"),
    ] {
        let (server, user) = site_that_says(message(text));
        user.run(SUBMIT).exits(code).says(seconds);
        server
            .on(PAGE, [page(&["112"])])
            .on(ANSWER, [message("That's the right answer!")])
            .requests();
        user.run("submit cubes -p 2").exits(2).says("wait");
        assert_eq!(server.lines(), [""; 0]);

        user.save(FILE, user.read(FILE).replace("wait_until = ", "wait_until = 1 # "));
        user.run("submit cubes -p 2").exits(0);
    }
}

#[test]
fn the_wrong_level_sends_us_back_to_the_page() {
    let (server, user) = site_that_says(message("You don't seem to be solving the right level."));
    user.run(SUBMIT).exits(2).says("did not judge");
    server.on(PAGE, [page(&["112"])]);
    user.run(SUBMIT).exits(0).prints("correct");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn without_a_verdict_nothing_is_recorded_or_retried() {
    for (raw, cause) in [
        (message("Something \x1b]0;new\x07."), "recorded: Something ]0;new."),
        (reply(302, ""), "does not accept the session token"),
        (
            reply(200, "[Log In] <main><article>That's the right answer</article></main>"),
            "does not accept",
        ),
        (reply(500, ""), "(500)"),
        (reply(404, ""), "(404)"),
        (message("That's the right answer").replace("</main>", ""), "may have arrived"),
        (
            "HTTP/1.0 200 -\r\n\r\n<main><article>That's not the right answer; yo".into(),
            "may have arrived",
        ),
        (HANG.into(), "timed out"),
    ] {
        let (server, user) = site_that_says(raw);
        user.run(SUBMIT).exits(2).says(cause);
        assert_eq!(server.lines(), [INPUT, PAGE, ANSWER]);
        assert_eq!(verdict(&user), "unknown");
    }
}

#[test]
fn only_the_accounts_own_input_and_open_part_are_sent() {
    let (server, user) = site_that_says(HANG.into());
    server.user().run(SUBMIT).exits(2).says("sample");
    user.run("submit nebula").exits(2).says("record");
    user.run("submit cubes").exits(2).says("needs a part");
    user.run("submit cubes -p 2").exits(2).says("submit part 1 first");
    user.save("input/2020/day17.txt", "###").run(SUBMIT).exits(2).says("not this account's input");
    user.save(FILE, "version = 2").run(SUBMIT).exits(2).says("version 2");
    assert_eq!(server.lines(), [INPUT, PAGE]);
}

#[test]
fn a_mistyped_record_blocks_nothing_and_gives_way_to_the_site() {
    let (server, user) = site_that_says(message("That's the right answer!"));
    user.run("record cubes -p 1 121").exits(0);
    user.run(SUBMIT).exits(0).prints("112 is correct; sent").says("replaces the recorded 121");
    assert_eq!(server.lines(), [INPUT, PAGE, ANSWER]);

    let server = Server::with_sleigh();
    let user = server.on("GET /2022/day/5", [page(&[])]).user();
    user.run("new 2022 5").exits(0);
    user.run("record 5 -p 1 3 --crate aoc2022").exits(0);
    user.run("submit 30 --crate aoc2022").exits(0).prints("part 1: 30 is correct; sent");
}

#[test]
fn examples_that_cannot_be_read_count_as_failing() {
    let (server, user) = site_that_says(message("That's the right answer!"));
    for examples in ["[[day17]]\ntext = '#'\nprat1 = 0", "[[day17]]\nfile = 'gone.txt'"] {
        user.save("examples.toml", examples).run(SUBMIT).exits(2).says("cannot be tried");
        user.run("record cubes --all").exits(2).says("cannot be tried");
    }
    assert_eq!((server.lines().len(), verdict(&user)), (0, "unknown".into()));
}

#[test]
fn a_word_that_was_meant_as_a_command_is_not_sent() {
    let server = Server::with_sleigh();
    let mut user = server.user();
    user.run("new 2022 5").exits(0);
    user.words = vec!["--crate".into(), "aoc2022".into()];
    server.requests();
    for args in ["submit help", "submit 5 Help", "record 5 -p 1 help"] {
        user.run(args).exits(0).prints("Usage:");
    }
    user.run("submit status").exits(2).says("may be a mistyped command");
    assert_eq!(server.lines(), [""; 0]);
    user.run("submit 5 status").exits(0).prints("sent to");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_during_the_request_says_that_the_answer_may_have_arrived() {
    let (server, user) = site_that_says(HANG.into());
    let mut terminal = crate::terminal::Terminal::start(&user, SUBMIT);
    crate::terminal::wait_for(|| server.lines().contains(&ANSWER.into()));
    assert_eq!(terminal.press("\x03").end().code(), None);
    terminal.shows("may have arrived");
}

/// Another command holds the site, so the interrupt comes between solving and sending.
#[test]
#[cfg(target_os = "linux")]
fn nothing_is_sent_after_an_interrupt() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};
    let (server, user) = site_that_says(message("That's the right answer!"));
    let lock =
        std::fs::File::open(user.save("input/site.lock", "").path("input/site.lock")).unwrap();
    lock.lock().unwrap();
    let mut child = user.command(SUBMIT).spawn().unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(note.contains("waiting for another command"), "{note}");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    lock.unlock().unwrap();
    child.wait().unwrap();
    assert_eq!(server.lines(), [""; 0]);
}

#[test]
fn what_no_puzzle_has_for_an_answer_is_never_sent() {
    let server = Server::start();
    let user = server.user();
    user.run("new 2022 1").exits(0);
    user.save("aoc2022/input/2022/day1.txt", "1\n");
    server.requests();
    for (answer, cause) in
        [("a\x1b[2Jb".into(), "control character"), ("7".repeat(1001), "1001 characters")]
    {
        user.run(&format!("submit --crate aoc2022 1 -p 1 {answer}")).exits(2).says(cause);
    }
    assert_eq!(server.lines(), [""; 0]);
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[cfg(target_os = "linux")]
fn nothing_is_sent_if_the_verdict_could_not_be_kept() {
    let (server, user) = site_that_says(message("That's not the right answer."));
    user.run("fetch cubes").exits(0);
    server.requests();
    let mut command = user.prepare(std::process::Command::new("/bin/sh"));
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {SUBMIT} 7");
    let output = command.args(["-c", &script, env!("CARGO_BIN_EXE_automata")]).output().unwrap();
    crate::user::Outcome::from(output).exits(2).says("could not be kept");
    assert_eq!(server.lines(), [""; 0]);
}
