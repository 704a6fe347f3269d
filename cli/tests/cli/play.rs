//! A whole morning with `play`, on a pseudo-terminal.
#![cfg(target_os = "linux")]

use std::{fs, os::unix::fs::symlink, thread, time::Duration};

use crate::{
    own_crate::in_an_empty_crate,
    server::{Server, message},
    terminal::{Terminal, state_of, wait_for},
    user::User,
};

const ANSWER: &str = "POST /2022/day/5/answer";
const SUM: &str = "_lines.iter().map(|line| line.parse::<i64>().ok()).sum()";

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
    terminal.next("no sacks").next("your code fails").press("s");

    // A save ends a solver that hangs, and a key that was pressed meanwhile sends nothing.
    write_parts(&user, &stub, &["eprintln!(\"I am {}!\", std::process::id()); loop {}"]);
    terminal.next("I am ").next("!").press("s");
    let hanging =
        terminal.shown().rsplit("I am ").next().unwrap().split('!').next().unwrap().to_owned();
    write_parts(&user, &stub, &["Some(99)"]);
    terminal.next("(expected 9)").next("part 1: 99 (guessed example fails)   [s]end");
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
    user.save("more.bak", "0").save("src/more.txt", "1");
    terminal.press("s").next("part 1: 31 (guessed example fails)");
    // This file is older than the build.
    fs::rename(user.path("more.bak"), user.path("src/more.txt")).unwrap();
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

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn every_save_is_seen() {
    let user = in_an_empty_crate(User::new(), "saves");
    let solver = |sum: &str| {
        format!(
            "#[aoc_runner_derive::aoc(day5, part1)]\nfn part1(text: &str) -> usize {{ text.len() + {sum} }}"
        )
    };
    user.save("elsewhere/day5.rs", solver("100"))
        .save("src/lib.rs", "mod day5;\naoc_runner_derive::aoc_lib! { year = 2022 }\n");
    symlink(user.path("elsewhere/day5.rs"), user.path("src/day5.rs")).unwrap();
    let mut terminal = Terminal::start(&user, "play 5");
    terminal.next("your input is missing");

    user.save("input/2022/day5.txt", "abc");
    terminal.next("part 1: 103 ");
    user.save("elsewhere/day5.rs", solver("include_str!(\"../data/more.txt\").len()"));
    terminal.next("nothing was run");
    user.save("data/more.txt", "1234");
    terminal.next("part 1: 7 ");
    user.save("data/more.txt", "12345");
    terminal.next("part 1: 8 ");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn keys_switch_to_the_examples_show_the_text_and_go_on_to_the_next_day() {
    let server = Server::with_sleigh();
    let user = in_an_empty_crate(server.user().at(3 * 86_400), "keys");
    user.run("new 5").exits(0);
    let stub = user.read("src/day5.rs");
    write_parts(&user, &stub, &[&format!("println!(\"first {{}}\", _lines[0]); {SUM}")]);
    let mut terminal = Terminal::start(&user, "play 5");
    terminal.next("first 10").next("example 1").next("day5.txt").next("30   [s]end");

    terminal.press("e").next("no example fails   [r]un");
    assert_eq!(terminal.shown().matches("first 10").count(), 1);
    terminal.press("e").next("first 10").next("30   [s]end");
    terminal.press("t").next("Day 5").next("30   [s]end");
    assert!(!terminal.shown().contains("##") && !terminal.shown().contains("**"));

    // Nobody could resume a command that leads its own session.
    terminal.press("\x1a").next("30   [s]end").next("30   [s]end");
    terminal.press("n").next("wrote src/day6.rs").next("day6 part 1");
    assert_eq!(sent(&server), [""; 0]);
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_wrong_guess_changes_no_exit_code_and_goes_once_the_solver_is_accepted() {
    let server = Server::with_sleigh();
    let user = in_an_empty_crate(server.user(), "guess");
    user.run("new 5").exits(0);
    write_parts(&user, &user.read("src/day5.rs"), &["Some(30)"]);
    user.run("5 -p 1 --example").exits(0).prints("(expected 9)");
    user.run("submit 5").exits(0).says("guessed for part 1 is dropped");
    assert!(!user.read("examples.toml").contains("part1 = 9"));
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn the_macros_panics_get_hints_and_a_generators_panic_is_told_once() {
    let user = in_an_empty_crate(User::new(), "hints");
    user.run("new 5");
    user.save("input/2022/day5.txt", "10\n20\n");
    let stub = user.read("src/day5.rs");
    let generator = |attribute: &str| {
        format!("#[aoc_generator({attribute})]\nfn other(_: &str) -> u8 {{ 0 }}\n")
    };
    let before_part = |part: u8, code: &str| {
        let attribute = format!("#[aoc(day5, part{part})]");
        stub.replace(&attribute, &format!("{code}{attribute}"))
    };
    for (source, hint) in [
        (before_part(2, &generator("day5, part2")), "write `part1` in the first"),
        (before_part(1, &generator("day5, fast")), "give a named one its part too"),
        (stub.clone() + &generator("day5, fast"), "must stand above its solvers"),
        (stub.replace(" -> Option<i64>", ""), "a solver needs a return type"),
    ] {
        user.save("src/day5.rs", source).run("5").exits(2).says(hint);
    }

    let panics = stub.replace("text.lines()", "text[99..].lines()").replace("None", "Some(1)");
    let outcome =
        user.save("src/day5.rs", panics).run("5").exits(2).says("day5: the generator panicked");
    assert_eq!(outcome.err.matches("panicked").count(), 1, "{outcome:#?}");

    user.save("src/lib.rs", "aoc_runner_derive::aoc_lib! { year = 2022 }\nmod day5;\n")
        .run("5")
        .exits(2)
        .says("move every `mod` line above it");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_setting_for_all_dependencies_leaves_the_crate_its_overflow_checks() {
    let user = in_an_empty_crate(User::new(), "profiles");
    user.run("new 5");
    let manifest = user.read("Cargo.toml") + "[profile.dev.package.'*']\noverflow-checks = false\n";
    user.save("Cargo.toml", manifest).save("input/2022/day5.txt", "10\n20\n");
    write_parts(&user, &user.read("src/day5.rs"), &["Some(i64::MAX + _lines.len() as i64)"]);
    user.run("5 -p 1 --debug").exits(2).says("attempt to add with overflow");
}

#[test]
fn a_new_target_folder_is_marked_as_a_cache() {
    let user = User::new().with_tools();
    user.run("new 2022 5");
    assert!(user.read("aoc2022/target/CACHEDIR.TAG").starts_with("Signature: 8a477f59"));
}

#[test]
fn prose_is_broken_between_words() {
    let user = User::with_script("echo 17 18");
    let mut terminal = Terminal::start(&user, "check cubes --with 'sh p'");
    terminal.shows("if its grid is in its source, name that with --reads").end();
    let shown = anstream::adapter::strip_str(&terminal.shown()).to_string();
    assert!(shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
}
