//! A program that finds its way out of our copy gets no input of ours.
#![cfg(unix)]

use std::{fs, process::Command};

use crate::user::{Outcome, START, User};

/// No redirection could see through this.
const REAL: &str = "real=~; real=$real/aoc;";

fn with_program(script: &str) -> User {
    let user = User::with_script("");
    user.save_script("aoc/p", &format!("{REAL} {script}")).save("aoc/out.txt", "old");
    user
}

fn check(user: &User, args: &str) -> Outcome {
    let mut command = user.command(&format!("check cubes -p 1 --with 'sh p' {args}"));
    command.current_dir(user.path("aoc")).env("TMPDIR", user.path(".")).output().unwrap().into()
}

/// The contents of the file that a warning points to.
fn kept(outcome: &Outcome) -> String {
    let (_, rest) = outcome.err.split_once("earlier contents are in ").expect(&outcome.err);
    fs::read_to_string(rest.lines().next().unwrap()).unwrap()
}

#[test]
fn what_a_program_writes_to_the_real_project_is_of_the_users_own_input() {
    for args in ["-i in", "--reads in", "--reads in --random 3", "--reads in --example"] {
        let user = with_program("tee $real/in | solve cubes 1 | tee $real/out.txt");
        let own = START.replacen('.', "#", 1);
        user.save("aoc/in", &own);
        let answer = user.pipe(&own, "cubes -p 1 -i - --json").each("answer").remove(0);
        check(&user, args).exits(2).says("    out.txt").prints("could not be checked");
        assert_eq!([user.read("aoc/in"), user.read("aoc/out.txt")], [own, answer + "\n"], "{args}");
    }
}

#[test]
fn a_wrong_program_keeps_its_verdict_but_gets_no_other_input() {
    let user = with_program("cat >$real/seen; echo 113");
    user.save("aoc/in", START);
    check(&user, "-i in").exits(1).says("    seen").prints("the search for its bug ends here");
    assert_eq!(user.read("aoc/seen"), START);
}

#[test]
fn a_later_change_ends_the_runs_and_the_earlier_contents_are_kept() {
    for write in ["echo new >>$real/out.txt", "rm $real/out.txt"] {
        let script = format!("echo >>~/runs; [ $(wc -l <~/runs) = 4 ] && {write}; solve cubes 1");
        let user = with_program(&script);
        user.save("aoc/in", START);
        let outcome = check(&user, "-i in").exits(2).says("during a run on random 2");
        assert_eq!([kept(&outcome), user.read("runs")], ["old", "\n\n\n\n"]);
        assert_ne!(fs::read_to_string(user.path("aoc/out.txt")).ok().as_deref(), Some("old"));
    }
}

#[test]
fn without_an_own_input_the_first_run_is_the_last() {
    let user = with_program("solve cubes 1 | tee -a $real/out.txt");
    assert_eq!(kept(&check(&user, "").exits(2)), "old");
    assert_eq!(user.read("aoc/out.txt"), "old290\n");
}

#[test]
fn our_own_output_may_go_into_the_project() {
    let user = with_program("sleep 0.3; solve cubes 1");
    user.save("aoc/in", START);
    let pipe = if cfg!(target_os = "linux") { "2>&1 | tee log" } else { ">log" };
    for output in [">log 2>&1", pipe] {
        let line = format!("cd aoc; \"$AUTOMATA\" check cubes -p 1 --with 'sh p' -i in {output}");
        user.prepare(Command::new("sh")).args(["-c", &line]).output().unwrap();
        assert!(user.read("aoc/log").contains("1 of 1 agreed"), "{}", user.read("aoc/log"));
    }
}

#[test]
fn the_files_beside_a_program_that_has_no_folder_of_its_own_are_watched_too() {
    let user = User::with_script("");
    user.save_script("Desktop/p", "real=~; tee $real/Desktop/in | solve cubes 1")
        .save("Desktop/in", START);
    let mut command = user.command("check cubes -p 1 --with 'sh p' -i in");
    Outcome::from(command.current_dir(user.path("Desktop")).output().unwrap())
        .exits(2)
        .says("    in")
        .says("a folder of its own");
    assert_eq!(user.read("Desktop/in"), START);
}

#[test]
fn the_home_folder_is_not_watched_for_a_program_that_has_a_project() {
    let user = with_program("echo >>~/nohup.out; solve cubes 1");
    user.save("aoc/in", START).run("check cubes -p 1 --with 'sh aoc/p' -i aoc/in").exits(0);
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_rehearsal_has_as_much_time_as_the_run_that_it_guards() {
    let user = with_program("sleep 11; solve cubes 1 | tee $real/out.txt");
    user.save("aoc/in", START);
    check(&user, "--reads in --random 2").exits(2).says("    out.txt");
    assert_eq!(user.read("aoc/out.txt"), "112\n");
}
