//! Solvers that misbehave.

use crate::user::User;

fn user() -> User {
    User::new().in_unruly_crate()
}

#[test]
fn each_way_to_fail_is_named_and_the_others_still_answer() {
    let outcome = user().run("check 4 --json").exits(2);
    assert_eq!([outcome.each("solver"), outcome.each("answer")], [["answers"], ["4"]]);
    outcome
        .says("day4 part 1: the solver `fails` failed: no path\ncaused by: an error occurred")
        .says("`none` returned None")
        .says(if cfg!(unix) { "`aborts` aborted" } else { "`aborts` exited" })
        .says("`exits` exited with code 0 before it answered")
        .says("`panics` panicked at ")
        .says(": not yet implemented");
}

#[test]
fn a_backtrace_is_shown_when_asked_for() {
    let mut user = user();
    assert!(!user.run("4 --solver panics").exits(2).err.contains("stack backtrace"));
    user.env.push(("RUST_BACKTRACE", "1".into()));
    user.run("4 --solver panics").exits(2).says("stack backtrace");
}

#[test]
fn the_stack_is_deep_and_its_overflow_is_survived() {
    user().run("2 -p 1").exits(2).says("has overflowed its stack");
    let outcome = user()
        .run("check 2 --json")
        .exits(2)
        .says("day2 part 1: the solver `default` overflowed its stack");
    assert_eq!(outcome.each("answer"), ["255"]);
}

#[test]
fn a_timeout_stops_one_call_and_keeps_the_other_answers() {
    let outcome = user().run("1 --timeout 1 --json").exits(2);
    assert_eq!(
        outcome.says("day1 part 2: the solver `default` timed out after 1 s").each("answer"),
        ["3"]
    );
    User::new()
        .run("lights -p 1 --solver reference --steps 13000 --timeout 0.01")
        .exits(2)
        .says("timed out");
}

#[test]
fn what_a_solver_prints_goes_to_standard_error_once_and_stays_text() {
    for args in ["run --repeat 50", "bench"] {
        let outcome = user().run(&format!("{args} 3 -p 1 --json")).exits(0);
        assert_eq!(
            outcome.err.matches("red\tand \\u{1b}[2J\nno line end\n").count(),
            1,
            "{outcome:#?}"
        );
        assert_eq!(outcome.each("answer"), [r#""1\n2""#]);
    }
}

#[test]
fn a_generator_gets_carriage_returns_and_a_note_says_so() {
    let outcome =
        user().pipe("a\r\nb\r\n", "3 -p 1 -i - --json").exits(0).says("has carriage returns");
    assert_eq!(outcome.each("answer"), [r#""a\r\nb\r""#]);
}

#[test]
#[cfg(unix)]
fn a_solver_reads_our_standard_input_only_when_its_day_is_run() {
    for (command, lines) in [("run", "1"), ("check", "0")] {
        let outcome = user().pipe("key\n", &format!("{command} 5 -p 2 --timeout 60 --json"));
        assert_eq!(outcome.exits(0).each("answer"), [lines]);
    }
}

#[test]
fn when_one_day_is_run_its_output_arrives_byte_for_byte_and_json_stays_valid() {
    let outcome = user().run("8 -p 1 -i input/2020/day1.txt --json").exits(0);
    let grid = format!("{}\n", "#".repeat(140)).repeat(140);
    assert!(outcome.err.ends_with(&format!("{grid}\r\x1b[2J{{\"torn\n")), "{}", outcome.err);
    assert_eq!(outcome.each("answer"), ["8"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_has_the_terminal_and_its_keyboard() {
    let user = user();
    let mut terminal = crate::terminal::Terminal::start(&user, "8 -i input/2020/day1.txt");
    let grid = format!("{}\r\n", "#".repeat(140)).repeat(140);
    terminal.shows(&format!("{grid}\r\x1b[2J")).shows("on a terminal: true. Go on? ");
    terminal.press("typed\n").shows("TYPED");
    assert!(terminal.end().success());
}

#[test]
fn a_panics_message_appears_once() {
    for command in ["run", "check", "bench"] {
        let outcome = user().run(&format!("{command} 4 --solver panics")).exits(2);
        assert_eq!(outcome.err.matches("not yet implemented").count(), 1, "{outcome:#?}");
    }
}

#[test]
fn an_answer_that_changes_between_calls_is_reported() {
    for command in ["run --repeat 3", "bench"] {
        user()
            .run(&format!("{command} 9 -p 1 -i input/2020/day1.txt"))
            .exits(1)
            .says("said 1 at first, but ");
    }
}

#[test]
fn a_kept_result_is_not_benchmarked_in_silence() {
    user().run("bench 3 -p 2").exits(0).says("far longer than its other calls");
}

#[test]
fn a_dispute_is_shrunk_and_its_mistake_is_named() {
    let user = user();
    let outcome = user.run("check 17 --solver fast,boxed -o bug.txt --json").exits(1);
    assert_eq!(outcome.each_if_any("differs_from"), ["absent", "fast"]);
    assert_eq!(outcome.each_if_any("mistakes"), ["absent", r#"["no-growth"]"#]);
    outcome
        .says("fast says 290, but boxed says")
        .says("still differ on an 8×8 grid with 3 live cells");
    assert_eq!(user.read("bug.txt").matches('#').count(), 3);
    user.run("check 17 --solver fast,boxed -i bug.txt").exits(1).prints("differs from fast");
    user.run("check 17 --solver fast,boxed --shrink 0")
        .exits(1)
        .prints("ran out of time after 0 runs")
        .prints("It has the mistake `no-growth`");
}

#[test]
fn a_panic_is_shrunk_to_its_cause() {
    user()
        .run("check 17 --solver fast,fragile")
        .exits(2)
        .prints("grid with 2 live cells")
        .prints("1 of 1 with a solver that failed");
}

#[test]
fn a_fault_in_parsing_or_in_what_is_kept_is_told_from_one_in_solving() {
    let user = user();
    user.pipe("010\n001\n111", "check 17 --solver fast,default -i -")
        .exits(1)
        .prints("how the text is parsed");
    user.run("check 17 --solver fast,stale --random 5")
        .exits(1)
        .prints("on random 2:")
        .prints("kept between calls");
}

#[test]
fn a_hunt_goes_on_past_a_solver_that_hangs_and_keeps_its_input() {
    let user = user();
    user.run("check 17 --solver fast,default,hangs --random 40 --timeout 1 -o slow.txt")
        .exits(2)
        .says("`hangs` timed out")
        .prints("39 of 40 agreed");
    assert!(user.read("slow.txt").contains("#######"));
}
