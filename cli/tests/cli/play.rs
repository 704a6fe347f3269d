//! A whole morning with `play`, on a pseudo-terminal.
#![cfg(target_os = "linux")]

use std::{fs, os::unix::fs::symlink, path::Path, thread, time::Duration};

use crate::{
    server::{Server, message},
    terminal::{Terminal, state_of, wait_for},
    user::User,
};

const ANSWER: &str = "POST /2022/day/5/answer";
const SUM: &str = "_lines.iter().map(|line| line.parse::<i64>().ok()).sum()";

/// A crate for 2022 without any day. Its builds are kept from one run of the tests to the next.
fn in_an_empty_crate(mut user: User, name: &str) -> User {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&kept).unwrap();
    let manifest = include_str!("../../src/project/templates/Cargo.toml.in");
    user.save("Cargo.toml", manifest.replace("$YEAR", "2022"))
        .save("Cargo.lock", fs::read("../Cargo.lock").unwrap())
        .save("src/lib.rs", "aoc_runner_derive::aoc_lib! { year = 2022 }\n");
    fs::create_dir_all(user.path("target/automata")).unwrap();
    symlink(kept, user.path("target/automata/build")).unwrap();
    user.words = vec!["--under-cargo".into()];
    user.with_tools()
}

/// Saves as many editors do, by renaming. Each body replaces a `None` of the stub.
fn write_parts(user: &User, stub: &str, bodies: &[&str]) {
    let fill = |text: String, body: &&str| text.replacen("    None", body, 1);
    user.save("src/.day5.rs.new", bodies.iter().fold(stub.into(), fill));
    fs::rename(user.path("src/.day5.rs.new"), user.path("src/day5.rs")).unwrap();
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_whole_morning() {
    let server = Server::with_sleigh();
    let wrong = "That's not the right answer; your answer is too high. Please wait one minute.";
    server.on(ANSWER, [message(wrong), message("That's the right answer!")]);
    let user = in_an_empty_crate(server.user(), "morning").at(-3);
    let mut terminal = Terminal::start(&user, "play");
    terminal.next("wrote src/day5.rs").next("input/2022/day5.md").next("write it and save");
    assert_eq!(server.lines(), ["GET /2022/day/5/input", "GET /2022/day/5"]);
    let shown = terminal.shown();
    assert!(
        shown.lines().filter(|line| line.contains("not written")).all(|line| line.len() <= 80),
        "{shown}"
    );
    let stub = user.read("src/day5.rs");

    write_parts(&user, &stub, &["no Rust"]);
    terminal.next("does not compile").next("nothing was run   [r]un");
    write_parts(&user, &stub, &["panic!(\"no sacks\")"]);
    terminal.next("no sacks").next("the solver fails").press("s");

    // A save ends a solver that hangs, and a key that was pressed meanwhile sends nothing.
    write_parts(&user, &stub, &["eprintln!(\"I am {}!\", std::process::id()); loop {}"]);
    terminal.next("I am ").next("!").press("s");
    let hanging =
        terminal.shown().rsplit("I am ").next().unwrap().split('!').next().unwrap().to_owned();
    write_parts(&user, &stub, &["Some(99)"]);
    terminal.next("(expected 9)").next("part 1: 99 (example fails)   [s]end");
    assert_eq!(state_of(&hanging), 'X');
    assert_eq!(server.lines(), [""; 0]);

    terminal
        .press("s")
        .next("guessed from the page fails")
        .next("[y/N]")
        .press("y\n")
        .next("too high")
        .next("99 is wrong");
    write_parts(&user, &stub, &[SUM]);
    terminal.next("part 1: 30   [s]end").press("s").next("30 is sent in").press("c");
    terminal.next("part 1: 30   [s]end").press("s").next("30 is sent in");
    assert_eq!(server.lines(), [ANSWER]);
    // The rest of the minute is cut short.
    let answers = user.read("input/answers.toml");
    user.save("input/answers.new", answers.replace("wait_until = ", "wait_until = 1 # "));
    fs::rename(user.path("input/answers.new"), user.path("input/answers.toml")).unwrap();
    terminal.next("30 is correct").next("with the answer 24").next("part 2: write it and save");

    // The player's own example does stand in the way.
    write_parts(&user, &stub, &[SUM, &SUM.replace("sum", "product")]);
    terminal.next("part 2: 200   [s]end");
    let guessed = user.read("examples.toml");
    user.save("examples.toml", guessed.replace("24", "25"));
    terminal.next("an example fails").press("s");
    user.save("examples.toml", guessed);
    terminal.next("part 2: 200   [s]end").press("s").next("200 is correct").next("day5: solved");

    assert!(!terminal.is_as_found());
    assert!(terminal.press("q").end().success() && terminal.is_as_found());
    let requests = server.requests();
    assert!(requests.iter().map(|it| &it.body).eq(["level=1&answer=30", "", "level=2&answer=200"]));
}

/// `play` has run both parts' solvers, which add the number in `src/more.txt` to the right answer.
fn ready_to_send(server: &Server, name: &str) -> (User, Terminal) {
    let user = in_an_empty_crate(server.user(), name);
    user.run("new 5").exits(0);
    let more = "include_str!(\"more.txt\").parse::<i64>().unwrap()";
    let solver = |fold: &str| {
        format!("Some({more} + _lines.iter().flat_map(|line| line.parse::<i64>()).{fold}::<i64>())")
    };
    user.save("src/more.txt", "0");
    write_parts(&user, &user.read("src/day5.rs"), &[&solver("sum"), &solver("product")]);
    let mut terminal = Terminal::start(&user, "play 5");
    terminal.next("part 1: 30   [s]end");
    server.requests();
    (user, terminal)
}

fn sent(server: &Server) -> Vec<String> {
    server.requests().into_iter().map(|it| it.body).filter(|body| !body.is_empty()).collect()
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn only_what_the_disk_gives_is_sent_and_a_held_key_sends_one_part() {
    let server = Server::with_sleigh();
    let (user, mut terminal) = ready_to_send(&server, "sending");
    user.save("src/more.txt", "1");
    terminal.press("s").next("part 1: 31 (example fails)");
    user.save("src/more.txt", "0");
    terminal.press("r").next("part 1: 30   [s]end");
    assert_eq!(sent(&server), [""; 0]);

    // A held key first repeats after half a second.
    terminal.press("s");
    thread::sleep(Duration::from_millis(500));
    while terminal.shown().matches("part 2: 200   [s]end").count() < 4 {
        assert!(!terminal.press("s").shown().contains("200 is correct"));
        thread::sleep(Duration::from_millis(30));
    }
    assert_eq!(sent(&server), ["level=1&answer=30"]);
    thread::sleep(Duration::from_millis(1500));
    terminal.press("s").next("200 is correct");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn one_press_sends_at_most_once_and_any_wait_can_be_called_off() {
    let server = Server::with_sleigh();
    server.on("GET /2022/day/5", [crate::server::sleigh_page(&[])]);
    server.on(ANSWER, [message("You gave an answer too recently. You have 1s left to wait.")]);
    let (user, mut terminal) = ready_to_send(&server, "waiting");

    let lock = fs::File::open(user.path("input/site.lock")).unwrap();
    lock.lock().unwrap();
    terminal.press("s").next("waiting for another command").press("cc").next("30   [s]end");
    lock.unlock().unwrap();
    thread::sleep(Duration::from_millis(500));
    assert_eq!(sent(&server), [""; 0]);

    // The user's own record is no reason to hold an answer back.
    user.run("record 5 -p 1 31").exits(0);
    terminal.press("r").next("(expected 31)").next("30   [s]end");
    terminal.press("s").next("came too soon").next("30   [s]end");
    thread::sleep(Duration::from_secs(4));
    assert_eq!(sent(&server), ["level=1&answer=30"]);
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn without_the_site_it_runs_what_is_on_disk() {
    let user = in_an_empty_crate(User::new(), "offline");
    user.run("play 5").exits(2).says("is not fetched").says("has no input");
    user.save("input/2022/day5.txt", "10\n20\n");
    write_parts(&user, &user.read("src/day5.rs"), &[&format!("println!(\"{{{{\"); {SUM}")]);
    assert_eq!(user.run("play --once --json").exits(0).each("answer"), ["30"]);
    user.save("examples.toml", "[[day5]]\ntext = '1'\npart1 = 2");
    assert_eq!(user.run("play --json").exits(1).each("input"), ["example 1"]);

    let examples = user.read("examples.toml");
    user.save("examples.toml", "[[day5").run("play").exits(2).says("examples.toml");
    user.save("examples.toml", examples);

    let mut terminal = Terminal::start(&user, "play");
    terminal.next("an example fails").reset_modes();
    terminal.next("an example fails").next("an example fails");
    user.save("examples.toml", "");
    terminal.next("30   [s]end");
    assert!(!terminal.press("\x03").end().success() && terminal.is_as_found());
}

#[test]
fn nothing_is_requested_before_the_unlock() {
    let server = Server::with_sleigh();
    let mut user = in_an_empty_crate(server.user(), "early").at(-1800);
    // Without cargo's files, the countdown has no build to wait for.
    user.env.push(("CARGO_HOME", user.path("none").display().to_string()));
    let mut terminal = Terminal::start(&user, "play");
    terminal.next("2022 day 5 unlocks in 2");
    wait_for(|| terminal.shown().matches("unlocks in").count() > 5);
    terminal.press("\x03").end();
    assert_eq!(server.lines(), [""; 0]);
}
