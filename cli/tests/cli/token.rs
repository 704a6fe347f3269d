//! The token goes to the site and to the player's own crate, and nowhere else.
#![cfg(unix)]

use crate::{
    server::{Server, TOKEN},
    user::{Outcome, PYTHON, START, User},
};

#[track_caller]
fn is_not_quoted(outcome: &Outcome) {
    assert!(!format!("{}{}", outcome.out, outcome.err).contains(&TOKEN[..16]), "{outcome:#?}");
}

#[test]
fn neither_a_program_nor_a_function_inherits_it() {
    let Some(mut user) = User::having(PYTHON) else { return };
    for name in ["AOC_SESSION", "ADVENT_OF_CODE_SESSION", "MY_COOKIE"] {
        user.env.push((name, format!("session={TOKEN}")));
    }
    let count = "sum('session=' in value for value in __import__('os').environ.values())";
    user.save("program.py", format!("print({count})"))
        .save("function.py", format!("def solution(scan): return {count}"))
        .save("mine.txt", START);
    for args in ["cubes -p 1 --with program.py", "nebula --with function.py"] {
        for input in ["", "-i mine.txt"] {
            assert_eq!(user.run(&format!("{args} {input} --json")).each("answer"), ["0"]);
        }
    }
}

#[test]
fn it_is_not_quoted_however_a_program_prints_it() {
    for script in [
        "echo $T >&2; exit 1",
        "echo $T",
        "echo $T 290 lights; echo $T >&2",
        "printf '%0180d%s\\n' 0 $T; exit 1",
    ] {
        let user = User::with_script(&format!("T=$(cat ~/.adventofcode.session); {script}"));
        user.save(".adventofcode.session", TOKEN);
        let outcome = user.run("cubes -p 1 --with 'sh p'");
        assert!(outcome.err.contains("[token]"), "{outcome:#?}");
        is_not_quoted(&outcome);
    }
}

#[test]
fn a_players_solver_has_it_but_cannot_have_it_shown_kept_or_sent() {
    let server = Server::start();
    let user = server.user().in_unruly_crate();
    user.save("input/2020/day8.txt", "1\n");
    for args in ["run --solver token --repeat 2", "check --solver token --json"] {
        let outcome = user.run(&format!("{args} 8 -p 2")).exits(2);
        is_not_quoted(&outcome.says("returned your session token"));
    }
    for args in ["submit 8 -p 1", "record 8 -p 1", "run"] {
        is_not_quoted(&user.run(&format!("{args} {TOKEN}")).exits(2));
    }
    let stored = std::fs::read_to_string(user.path("input/answers.toml")).unwrap_or_default();
    assert!(!stored.contains(TOKEN) && server.lines().is_empty());
}
