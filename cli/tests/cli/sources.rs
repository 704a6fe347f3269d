//! Whole programs that have their grid in their source.

use crate::user::{PYTHON, START, User};

fn program(grid: &str, rows: &str) -> String {
    include_str!("fixtures/day17.py").replace("GRID", grid).replace("ROWS", rows)
}

/// The same program, with its grid written in each usual way.
fn programs() -> [String; 3] {
    let digits = |row: &str| row.chars().map(|cell| u8::from(cell == '#')).collect::<Vec<u8>>();
    [
        program(&format!("\"\"\"\n{START}\"\"\""), "START.split()"),
        program(&format!("{:?}", START.lines().map(digits).collect::<Vec<_>>()), "START"),
        program(&format!("{:#?}", START.lines().collect::<Vec<_>>()), "START[:]"),
    ]
}

const CHECK: &str = "check cubes -p 1 --with day17.py --reads day17.py";

#[test]
fn a_right_program_is_checked_on_its_own_grid_and_on_others() {
    let Some(user) = User::having(PYTHON) else { return };
    for (source, more) in programs().into_iter().zip(["", "", "-i day17.py"]) {
        user.save("day17.py", &source);
        let outcome = user.run(&format!("{CHECK} {more} --json")).exits(0);
        assert_eq!(outcome.each("input"), ["day17.py"; 2]);
        assert_eq!(outcome.says("generated input").each("answer"), ["112"; 2]);
        assert_eq!(user.read("day17.py"), source);
    }
}

#[test]
fn a_wrong_program_is_wrong_on_its_own_grid_and_its_mistake_is_named() {
    let Some(user) = User::having(PYTHON) else { return };
    for source in programs() {
        user.save("day17.py", source.replace("range(6)", "range(5)"));
        user.run(CHECK).exits(1).prints("on day17.py: fast says 112").prints("`one-step-short`");
    }
}

#[test]
fn no_grid_takes_the_place_of_a_program() {
    let Some(user) = User::having(PYTHON) else { return };
    let [source, ..] = programs();
    user.save("day17.py", &source);
    user.run(&format!("{CHECK} --example")).exits(2).says("has room only for a grid of 8×8");

    let other = START.replacen('.', "#", 1);
    user.save("day17.py", format!("{source}OTHER = '''{other}'''"));
    user.run(CHECK).exits(2).says("one grid at line 6 and another at line 34");
    user.save("day17.py", "print(len({(0, 1), (1, 2)}))");
    user.run(CHECK).exits(2).says("it is a program, and we find no grid in it");
}

#[test]
fn a_grid_that_the_program_does_not_use_gives_no_verdict() {
    let Some(user) = User::having(PYTHON) else { return };
    let source = program("open('in.txt').read()", "START.split()");
    user.save("day17.py", source).save("in.txt", START.replacen('.', "#", 1));
    user.run(CHECK).exits(2).prints("could not be checked").says("add --reads in.txt");
}

#[test]
fn a_small_grid_in_the_source_is_not_offered_as_the_input() {
    let Some(user) = User::having(PYTHON) else { return };
    let source = program("open('inputs/%d.txt' % 17).read()", "START.split()");
    user.save("day17.py", source).save("inputs/17.txt", START);
    let outcome = user.run("check cubes -p 1 --with day17.py").exits(2);
    outcome.says("if it opens a file, name that with --reads");
}

#[cfg(unix)]
#[test]
fn a_script_stays_executable_when_its_grid_is_replaced() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let Some(user) = User::having(PYTHON) else { return };
    let [source, ..] = programs();
    user.save("day17", format!("#!/usr/bin/env python3\n{source}"));
    fs::set_permissions(user.path("day17"), fs::Permissions::from_mode(0o755)).unwrap();
    user.run("check cubes -p 1 --with ./day17 --reads day17").exits(0).prints("generated input");
}

#[test]
fn a_program_that_asserts_its_own_answer_is_told_why_it_fails_on_other_grids() {
    let Some(user) = User::having(PYTHON) else { return };
    let source = program("open('in.txt').read()", "START.split()");
    let source = source.replace("print(", "assert boot(START.split(), 3) == 112\nprint(");
    user.save("day17.py", source).save("in.txt", START);
    let outcome = user.run("check cubes -p 1 --with day17.py --reads in.txt").exits(2);
    outcome.says("if that assertion expects the answer to your own input");
}
