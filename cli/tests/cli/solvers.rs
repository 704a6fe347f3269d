//! Choosing and comparing solvers. The user may have registered any others, so only ours are named.
//! `workers.rs` tries wrong ones.

use std::fs;

use crate::user::{GLIDER, OURS, Outcome, START, User, YARD};

#[test]
fn a_puzzle_is_named_in_many_ways_with_or_without_the_command() {
    let user = User::new();
    for args in [
        "-d 17",
        "17",
        "run 17",
        "run day17",
        "run -d day17",
        "day017",
        "2020 17",
        "run --repeat 2 2020 day17",
        "--repeat 2020 17",
        "--threads 1 Cubes",
        "17 --solver FAST",
    ] {
        assert_eq!(
            user.run(&format!("{args} --json")).exits(0).each("puzzle"),
            ["cubes"; 2],
            "{args}"
        );
    }
    user.run("chek").exits(2).says("check");
    user.run("-d 17 check").exits(2).says("must come before");
    user.run("cube").exits(2).says("cubes");
    user.run("cubes --solver no-such").exits(2).says("`no-such`").says("reference");
}

#[test]
fn the_worked_examples_are_judged_by_their_published_answers() {
    let user = User::new();
    let outcome = user.run("--example --json").exits(0);
    assert_eq!(outcome.each("answer"), ["4", "254", "11567", "112", "848", "4", "17"]);
    assert_eq!(outcome.each("verdict"), ["correct"; 7]);
    assert!(!outcome.err.contains("rows × columns"), "an example may have any size");
    user.run(&format!("check --example {OURS}")).exits(0).prints("\n\n7 of 7 correct\n");
    assert_eq!(
        user.run("show lights --example").exits(0).out,
        user.pipe(YARD, "show lights -i - --steps 4").exits(0).out
    );

    assert_eq!(
        user.pipe(YARD, "lights -i - --steps 4 --json").each("verdict"),
        ["correct", "unknown"]
    );
    assert_eq!(user.pipe(GLIDER, "cubes -i - --json").each("verdict"), ["correct"; 2]);
    assert_eq!(user.pipe(GLIDER, "cubes -i - --steps 5 --json").each("verdict"), ["unknown"; 2]);
}

#[test]
fn random_inputs_are_the_same_each_time() {
    let user = User::new();
    let hunt = || {
        user.run(&format!("check nebula --random 4 --json {OURS} -o bug.txt"))
            .exits(0)
            .says("4 of 4 agreed")
    };
    let answers = hunt().each("answer");
    assert_eq!((answers.len(), &answers), (8, &hunt().each("answer")));
    assert!(
        answers.iter().all(|answer| (1..1_000_000_000).contains(&answer.parse::<u64>().unwrap()))
    );
    assert_ne!(answers[0], answers[2]);
    assert_eq!(user.list("."), [""; 0]);
}

#[test]
fn our_solver_judges_whichever_are_named_unless_it_is_skipped() {
    let user = User::new();
    let check = |more: &str| user.run(&format!("check cubes -p 1 --solver reference {more}"));
    assert_eq!(check("--json").exits(0).each("solver"), ["fast", "reference"]);
    check("--random 3").exits(0).prints("3 of 3 agreed");
    check("--random 3 --skip fast").exits(0).prints("3 of 3 unchecked");
}

#[test]
fn bench_times_each_solver_on_the_users_input_and_marks_a_wrong_answer() {
    let user = User::new();
    user.save("input/2020/day17.txt", START).run("record cubes -p 1 113").exits(0);
    let outcome = user.run(&format!("bench 17 -p 1 --json {OURS}")).exits(1);
    assert_eq!(
        [outcome.each("solver"), outcome.each("answer")],
        [["fast", "reference"], ["112"; 2]]
    );
    for result in outcome.json()["results"].as_array().unwrap() {
        assert!(result["runs"].as_u64() >= Some(1) && result["spread"].as_f64() >= Some(0.0));
    }
    user.run("bench 17 -p 1 --solver fast")
        .exits(1)
        .prints("-  wrong")
        .prints("(expected 113)")
        .prints("in total");
}

#[test]
fn bench_remembers_the_times_of_each_solver_and_input_and_can_do_without_them() {
    let user = User::new();
    user.save("Cargo.toml", "").save("other.txt", START);
    let bench = |more: &str| user.run(&format!("bench 17 -p 1 --solver fast {more}")).exits(0);
    let first = bench("--json");
    assert_eq!(first.each_if_any("previous_solve_ns"), ["absent"]);
    let second = bench("--json");
    assert_eq!(second.each("previous_solve_ns"), first.each("solve_ns"));
    assert_eq!(second.each("previous_parse_ns"), first.each("parse_ns"));
    assert_eq!(bench("--json -i other.txt").each_if_any("previous_solve_ns"), ["absent"]);

    let file = "target/automata/times.json";
    let times = regex_lite::Regex::new(r#""nanoseconds":\d+,"spread":[\d.e-]+"#).unwrap();
    user.save(file, &*times.replace_all(&user.read(file), r#""nanoseconds":900000,"spread":0"#));
    bench("").prints("cubes part 1, fast: solve 900 µs → ").prints("× as fast");
    user.save(file, "damaged");
    assert!(!bench("").out.contains("last benchmark"));
}

#[test]
fn the_projects_inputs_are_found_from_a_subfolder() {
    let user = User::new();
    user.save("input/2020/day17.txt", START)
        .save("input/0/README.md", "")
        .save("src/deep/file", "");
    let output =
        user.command("17 -p 1 --json").current_dir(user.path("src/deep")).output().unwrap();
    assert_eq!(Outcome::from(output).exits(0).each("input"), ["../../input/2020/day17.txt"]);
}

#[test]
fn a_misnamed_input_is_pointed_out() {
    for name in ["2020/day17", "2020/day17.txt.txt", "2020/Day 17.txt", "day17.txt"] {
        let user = User::new();
        user.save(&format!("input/{name}"), START)
            .run("17")
            .exits(0)
            .says(&format!("did you mean input/{name} "));
    }
    assert!(
        !User::new()
            .save("input/2020/day17.txt.1.bak", START)
            .run("17")
            .err
            .contains("did you mean")
    );
}

#[test]
fn answers_stored_by_release_d23ccc8_still_judge_and_survive_a_change() {
    let user = User::new();
    for file in ["answers.toml", "2015/day18.txt", "2020/day17.txt", "foobar/nebula.txt"] {
        user.save(
            &format!("input/{file}"),
            fs::read(format!("../tests/released/stored/{file}")).unwrap(),
        );
    }
    let before = user.read("input/answers.toml");
    assert_eq!(
        user.run("run --json").exits(1).each("verdict"),
        ["correct", "correct", "wrong", "correct", "wrong"]
    );
    user.pipe("O", "record nebula 4 -i -").exits(0);
    let after = user.read("input/answers.toml");
    let mut kept = after.lines();
    assert!(before.lines().all(|line| kept.any(|kept| kept == line)), "{after}");
}

#[test]
fn answers_stored_for_a_day_of_the_users_own_survive_a_change() {
    let (user, before) =
        (User::new(), include_str!("../../../tests/released/stored-days/answers.toml"));
    user.save("input/answers.toml", before).pipe("O", "record nebula 4 -i -").exits(0);
    assert!(user.read("input/answers.toml").starts_with(before));
}

#[test]
fn a_long_hunt_prints_whole_json() {
    let outcome = User::new().run("check cubes --random 400 --solver fast --json").exits(0);
    assert_eq!(outcome.each("input")[798..], ["random 400"; 2]);
}
