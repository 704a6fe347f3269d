use advent_automata::SimdLevel;
use itertools::Itertools;

use crate::user::{GLIDER, Outcome, SCAN, User, YARD};

#[test]
fn with_nothing_saved_all_five_parts_answer_for_samples() {
    let table = User::new().run("").exits(0).says("until you save input/2015/day18.txt");
    assert_eq!(table.out.lines().filter(|row| row.ends_with("  sample")).count(), 5);
    assert!(!table.out.contains('\x1b') && !table.err.contains('\x1b'));

    let [fast, reference] = ["fast", "reference"]
        .map(|solver| User::new().run(&format!("run --json --solver {solver}")));
    assert_eq!(fast.each("puzzle"), ["nebula", "cubes", "cubes", "lights", "lights"]);
    assert_eq!(fast.each("part"), ["1", "1", "2", "1", "2"]);
    assert_eq!(reference.each("solver"), ["reference"; 5]);
    assert_eq!(fast.each("answer"), reference.each("answer"));
}

#[test]
fn the_published_examples_on_every_level() {
    let user = User::new();
    for level in SimdLevel::available().map(SimdLevel::name) {
        let answers = |grid, args| {
            let outcome = user
                .pipe(grid, &format!("run {args} -i - --json --simd {level} --repeat 3"))
                .exits(0);
            assert_eq!(outcome.json()["simd"], level);
            outcome.each("answer")
        };
        assert_eq!(answers(SCAN, "nebula"), ["254"]);
        assert_eq!(answers(GLIDER, "-d 17"), ["112", "848"]);
        assert_eq!(answers(YARD, "lights -p 1 --steps 4"), ["4"]);
        assert_eq!(answers(YARD, "lights -p 2 --steps 5"), ["17"]);
    }
}

#[test]
fn the_users_file_wins_over_the_sample() {
    let user = User::new();
    user.save("input/2020/day17.txt", GLIDER).save("other/2020/day17.txt", "###");
    let outcome = user.run("run -p 2 --json").exits(0);
    assert_eq!(outcome.each("input"), ["input/2020/day17.txt", "built-in sample"]);
    assert_eq!(outcome.each("verdict"), ["correct", "sample"]);
    assert_eq!(outcome.each("answer")[0], "848");
    assert!(
        outcome.json()["results"][0]["parse_ns"].is_u64()
            && outcome.json()["results"][0]["solve_ns"].is_u64()
    );
    assert_eq!(user.run("--input-dir other run cubes -p 2 --json").each("answer"), ["312"]);
}

#[test]
fn a_sample_is_marked_wherever_it_comes_from() {
    let sample = include_str!("../../../input/2020/day17.sample.txt").replace('\n', "\r\n");
    assert_eq!(
        User::new().pipe(sample, "run cubes -i - --steps 2 --json").each("verdict"),
        ["sample"; 2]
    );
}

#[test]
fn one_bad_puzzle_does_not_stop_the_others() {
    let user = User::new();
    user.save("input/2020/day17.txt", ".#.\n.x#\n###\n");
    let outcome = user.run("run --json").exits(2).says("input/2020/day17.txt: line 2, column 2");
    assert_eq!(outcome.each("puzzle"), ["nebula", "lights", "lights"]);
}

#[test]
fn options_that_do_not_apply_are_refused() {
    for (args, cause) in [
        ("run -i x", "-i needs a puzzle"),
        ("run --steps 3", "--steps needs a puzzle"),
        ("run --dims 3", "--dims needs a puzzle"),
        ("run nebula --steps 3", "--steps does not apply to nebula"),
        ("run lights --dims 3", "--dims does not apply to lights"),
        ("run cubes --dims 3 -p 1", "cannot be used with"),
        ("run nebula -p 2", "nebula has no part 2"),
        ("run -p 3", "no puzzle has a part 3"),
        ("run -d 26", "18 (lights)"),
        ("run cubes -d 17", "cannot be used with"),
        ("run --formula", "--formula needs a puzzle"),
        ("run lights --formula", "--formula does not apply to lights"),
        ("run cubes --formula --solver reference", "does not apply to the reference"),
        ("run --repeat 0", "--repeat"),
        ("run --threads 0", "--threads"),
        ("run --simd mmx", "this CPU has"),
        ("run --input-dir nowhere", "nowhere is not a folder"),
    ] {
        assert_eq!(User::new().run(args).exits(2).says(cause).out, "");
    }
}

#[test]
fn a_file_in_the_place_of_a_link_gets_a_warning() {
    User::new()
        .save("input/0/day18.txt", YARD)
        .run("run lights")
        .exits(0)
        .says("move it to input/2015/day18.txt");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let user = User::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        user.save("scan", SCAN).command("run nebula -i scan").stdout(writer).output().unwrap();
    assert_eq!(Outcome::from(output).exits(0).err, "");
}

#[test]
fn any_dimension_and_its_formula() {
    let outcome = User::new().pipe(GLIDER, "run cubes -i - --dims 40 --formula --json").exits(0);
    assert_eq!(outcome.each("answer"), ["340237074283468428587040768"]);
    assert_eq!([outcome.each("part"), outcome.each("dims")], [["null"], ["40"]]);
    assert_eq!(
        outcome.json()["formula"]["terms"][0],
        serde_json::json!({"coefficient": "96", "order": 2, "base": 4})
    );
    User::new()
        .pipe(GLIDER, "run cubes -i - --formula")
        .exits(0)
        .prints("96*C(k,2)*4^(k-2)\n  + 30*");
}

/// A pentadecathlon has period 15, and 10^12 leaves 10 when divided by that.
#[test]
fn a_trillion_steps_end_in_the_right_phase() {
    let dark = format!("{}\n", ".".repeat(18)).repeat(4);
    let yard = format!("{dark}......#....#......\n....##.####.##....\n......#....#......\n{dark}");
    let show = |steps: u64| {
        User::new().pipe(&yard, &format!("show lights -i - --steps {steps}")).exits(0).out
    };
    let phases: Vec<String> = (0..15).map(show).collect();
    assert!(phases.iter().all_unique());
    assert_eq!([show(1_000_000_000_000), show(1_000_000_000_001)], phases[10..12]);
    let counted = User::new().pipe(&yard, "lights -p 1 -i - --steps 1000000000000 --json");
    assert_eq!(counted.each("answer"), [phases[10].matches('#').count().to_string()]);
}

#[test]
fn a_large_input_gets_the_same_results_however_it_is_run() {
    let mut random = fastrand::Rng::with_seed(1);
    let yard = advent_automata::Grid::from_fn(1000, 1100, |_, _| random.bool()).unwrap();
    let user = User::new();
    user.save("yard.txt", yard.to_string());
    let run = |args: &str| user.run(&format!("run {args} -i yard.txt --json"));
    let answers = ["", "--repeat 2", "--timeout 100"]
        .map(|args| run(&format!("lights --steps 7 {args}")).exits(0).each("answer"));
    assert!(answers.iter().all_equal() && answers[0].iter().all_unique(), "{answers:?}");
    assert_ne!(run("lights --steps 8").each("answer"), answers[0]);
    run("nebula").exits(2).says("a 1000×1100 nebula is past the limit");
    // The yard soon settles, so the fast solver could finish any number of steps within the limit.
    run("lights --solver reference --timeout 0.01").exits(2).says("0.01 s");
}

#[test]
fn jobs_past_a_limit_are_refused() {
    let square = |side: usize| format!("{}\n", ".".repeat(side)).repeat(side);
    for (grid, args, limit) in [
        (
            square(64),
            "nebula",
            "a 64×64 nebula is past the limit: its short side may be at most 22",
        ),
        (square(14), "nebula --solver reference", "the reference solver"),
        (square(3), "cubes --dims 1", "2 to 1000000 dimensions"),
        (square(3), "cubes --dims 18446744073709551615", "2 to 1000000 dimensions"),
        (square(3), "cubes --steps 18446744073709551615", "work budget"),
        (square(8), "cubes -p 1 --steps 857", "at most 856 steps from this start"),
        (square(3), "cubes --dims 1000 --steps 11", "at most 10 steps"),
        (square(3), "cubes --steps 150 --formula", "at most 10 steps"),
        (
            square(3),
            "lights --steps 18446744073709551615 --solver reference",
            "the reference solver",
        ),
    ] {
        let outcome = User::new().pipe(grid, &format!("run {args} -i -"));
        assert_eq!(outcome.exits(2).says("past the limit").says(limit).out, "");
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        User::new().run(&format!("completions {shell}")).exits(0).prints("submit");
    }
}

#[test]
fn help_names_the_three_puzzles_and_fits_a_narrow_terminal() {
    let mut user = User::new();
    user.run("--help").prints("nebula  5 ").prints("cubes   17").prints("lights  18");
    let wide = user.run("run --help").out;
    user.env.push(("COLUMNS", "50".into()));
    let narrow = user.run("run --help").out;
    assert!(narrow.lines().all(|line| line.chars().count() <= 50), "{narrow}");
    assert!(narrow.split_whitespace().eq(wide.split_whitespace()));
}

#[test]
fn help_shows_examples() {
    for args in ["--help", "run --help"] {
        User::new().run(args).exits(0).prints("Examples:\n  automata").prints("--simd");
    }
    assert!(!User::new().run("record --help").out.contains("--simd"));
    User::new().pipe("O", "record nebula 4 -i - --simd baseline --threads 1").exits(0);
}

/// Holding the neighbours of all these cubes at once would take half a gigabyte, beside
/// the 400 MB of addresses that a worker reserves.
#[test]
#[cfg(target_os = "linux")]
fn the_cubes_reference_solver_needs_little_memory() {
    let (user, rows) =
        (User::new(), format!("{}\n{1}\n{1}\n", "#..".repeat(450), "...".repeat(450)));
    let script =
        "ulimit -v 700000 && exec \"$0\" cubes -i start -p 1 --steps 1 --solver reference --json";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_automata")])
        .current_dir(user.save("start", rows.repeat(450)).path("."));
    assert_eq!(Outcome::from(shell.output().unwrap()).exits(0).each("answer"), ["0"]);
}
