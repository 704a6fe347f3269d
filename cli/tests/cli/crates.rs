//! Building and running a player's own crate.

use std::{fs, path::PathBuf, process::Command};

use crate::{
    server::{Server, message, page, reply},
    unruly::UNRULY,
    user::{Outcome, User},
};

const RIGHT: &str = "That's the right answer!";

#[test]
fn a_crates_days_run_with_its_own_features_patches_macros_and_variables() {
    let outcome = User::new().in_unruly_crate().run("check day7 -p 1 --json").exits(0);
    assert_eq!([outcome.each("solver"), outcome.each("answer")], [["default", "on"], ["7"; 2]]);
    assert_eq!([outcome.each("puzzle"), outcome.each("year")], [["day7"; 2], ["2020"; 2]]);
}

#[test]
fn an_overflow_is_caught_except_in_a_benchmark_and_is_never_sent() {
    let server = Server::start();
    let user = server.user().in_unruly_crate();
    user.save("input/2020/day1.txt", "2147483647 1");
    user.run("submit 1 -p 1")
        .exits(2)
        .says("attempt to add with overflow")
        .says("`overflow-checks = false`");
    user.run("7 -p 2").exits(2).says("helper/src/lib.rs").says("attempt to add with overflow");
    assert_eq!(server.lines(), [""; 0]);
    assert_eq!(user.run("bench 1 -p 1 --json").exits(0).each("answer"), ["-2147483648"]);
}

#[test]
fn examples_are_judged_each_in_a_process_of_its_own() {
    let outcome = User::new().in_unruly_crate().run("--example --json").exits(1);
    assert_eq!(outcome.each("answer")[..4], ["3", "4", "12", "128"]);
    assert_eq!(
        outcome.each("verdict"),
        ["correct", "correct", "correct", "wrong", "correct", "correct", "correct"]
    );
    outcome.says("no worked examples for day1, day2, day4, day7, day8, day9\n");
}

#[test]
fn a_solver_gets_our_inputs_in_a_copy_of_its_crate() {
    let user = User::new().in_unruly_crate();
    user.save("input/2020/day17.txt", crate::user::START).run("17 --solver writes").exits(0);
    user.run("check 17 --solver writes --random 2").exits(0).prints("2 of 2 agreed");
    let left = fs::read_to_string(UNRULY.join("target/last-input")).unwrap();
    assert_eq!(left, crate::user::START.trim_end());
}

#[test]
fn a_drawing_is_judged_and_sent_as_its_letters_and_any_answer_can_be_typed() {
    let server = Server::start();
    server
        .on("GET /2020/day/6/input", [reply(200, "1\n2\n")])
        .on("GET /2020/day/6", [page(&[]), page(&["HL"])])
        .on("POST /2020/day/6/answer", [message(RIGHT)]);
    let user = server.user().in_unruly_crate();
    user.run("submit 6 -p 1").exits(0).prints("HL is correct; sent to 2020 day 6");
    user.run("submit 6 -p 2").exits(2).says("not one line");
    user.run("submit -d 6 -p 2 BOX").exits(0);
    user.run("submit 6 -p 2 FOX").exits(1).prints("(expected BOX); not sent");
    let bodies = server.requests().into_iter().map(|it| it.body).filter(|body| !body.is_empty());
    assert!(bodies.eq(["level=1&answer=HL", "level=2&answer=BOX"]));

    let outcome = user.run("6 --json").exits(0);
    assert_eq!(
        [outcome.each_if_any("letters"), outcome.each("verdict")],
        [["HL", "absent"], ["correct", "unknown"]]
    );
    assert!(outcome.each("answer")[0].starts_with("█  █ █\n"));
    assert!(user.read("input/answers.toml").contains("puzzle = \"2020/day6\""));
}

#[test]
fn a_command_that_had_no_input_at_all_does_not_succeed() {
    let user = User::new().in_unruly_crate();
    for command in ["run", "check", "bench"] {
        user.run(&format!("{command} --solver on")).exits(0);
    }
    fs::remove_file(user.path("input/2020/day7.txt")).unwrap();
    for command in ["run", "check", "bench"] {
        user.run(&format!("{command} --solver on")).exits(2).says("nothing was run");
    }
    user.run("check --solver on --example").exits(2).says("no worked examples for day7");
}

#[test]
fn plain_automata_in_a_players_crate_points_to_cargo_automata() {
    let user = User::new();
    assert!(!user.run("5").exits(0).err.contains("cargo automata"));
    user.save("Cargo.toml", "[package]\nname = 'mine'")
        .save("src/lib.rs", "aoc_lib! { year = 2022 }");
    user.run("5")
        .exits(0)
        .prints("nebula")
        .says("the days of this 2022 crate, type `cargo automata`");
    user.run("1").exits(2).says("type `cargo automata`");
    // Our own checkout is such a crate too.
    user.save("input/0/README.md", "");
    assert!(!user.run("5").exits(0).err.contains("cargo automata"));
}

#[test]
fn new_in_our_own_checkout_says_how_to_make_a_crate() {
    let user = User::new();
    user.save("Cargo.toml", "[package]\nname = 'ours'").save("src/lib.rs", "aoc_lib! { year = 0 }");
    for args in ["new", "new 3"] {
        user.run(args).exits(2).says("has no year").says("`cargo automata new YEAR DAY`");
    }
}

#[test]
fn help_that_is_about_days_lists_no_puzzles() {
    for args in ["play --help", "--under-cargo run --help"] {
        let outcome = User::new().run(args).exits(0).prints("[DAY]");
        assert!(!outcome.out.contains("possible values"), "{outcome:#?}");
    }
}

#[test]
fn cargo_automata_takes_the_crate_that_it_is_started_in() {
    let user = User::new().in_unruly_crate();
    let from = |folder: PathBuf| {
        let mut command = user.prepare(Command::new(env!("CARGO_BIN_EXE_cargo-automata")));
        command.args(["automata", "1", "-p", "1", "--json", "--input-dir"]).arg(user.path("input"));
        Outcome::from(command.current_dir(folder).output().unwrap())
    };
    assert_eq!(from(UNRULY.join("src")).exits(0).each("answer"), ["3"]);
    from(user.path(".")).exits(2).says("this folder is no cargo-aoc crate");
}

#[test]
fn a_mistyped_day_is_told_how_days_are_named() {
    let user = User::new().in_unruly_crate();
    let outcome = user.run("dya5").exits(2).says("from `1` or `day1` up to 25").says("day4, day5");
    assert!(!outcome.err.contains("nebula"), "{outcome:#?}");
    user.run("check -d 26").exits(2).says("by their day, from 1 to 25").says("day4, day5");
}

#[test]
fn a_benchmark_judges_a_named_solver_and_takes_no_ratio_against_a_wrong_one() {
    let user = User::new().in_unruly_crate();
    let bench = |more: &str| user.run(&format!("bench 17 -p 1 --solver boxed {more}")).exits(1);
    bench("").prints("1.00×  sample").prints("-  differs from fast");
    assert!(!bench("--markdown").out.contains("`fast`"));
}

#[test]
fn carriage_returns_are_told_of_once() {
    let user = User::new().in_unruly_crate();
    user.save("input/2020/day4.txt", "1\r\n2\r\n").save("input/2020/day7.txt", "1\r\n2\r\n");
    assert_eq!(user.run("check --solver on,answers").err.matches("carriage returns").count(), 1);
}

#[test]
fn a_stub_is_a_quiet_row_and_a_kept_brute_force_can_be_skipped() {
    let user = User::new().in_unruly_crate();
    let outcome = user.run("9 -p 2 -i input/2020/day1.txt").exits(0).prints("not written yet");
    // Other tests share this crate, and one of them may be building it.
    let mut notes =
        outcome.err.lines().filter(|line| !line.contains("waiting for another command"));
    assert_eq!(notes.next(), None);
    let outcome = user.run("check 4 --skip fails,none,aborts,exits,panics --json").exits(0);
    assert_eq!(outcome.each("solver"), ["answers"]);
    user.run("check 4 --skip brute").exits(2).says("brute");
}

#[test]
fn the_markdown_table_owns_up_to_a_part_that_failed() {
    let outcome = User::new().in_unruly_crate().run("bench 2 --markdown");
    outcome.exits(2).prints("| day2 | 1 | `default` (failed) |").prints("without day2 part 1");
}

#[test]
fn all_present_answers_can_be_recorded_at_once() {
    let user = User::new().in_unruly_crate();
    for day in [1, 2, 4, 5, 6, 7] {
        fs::remove_file(user.path(&format!("input/2020/day{day}.txt"))).unwrap();
    }
    user.run("record --all").exits(0).prints("day3 part 2: recorded 3");
    assert_eq!(user.run("3 --json").exits(0).each("verdict"), ["correct"; 2]);

    // The day may be spelt as its file is.
    for spelling in ["2020/day03", "2020/Day3"] {
        let answers = user.read("input/answers.toml");
        user.save("input/answers.toml", answers.replace("2020/day3", spelling));
        assert_eq!(user.run("3 --json").exits(0).each("verdict"), ["correct"; 2]);
        user.save("input/answers.toml", answers);
    }
}

#[test]
fn recording_all_replaces_no_record_and_takes_no_part_whose_example_fails() {
    let user = User::new().in_unruly_crate();
    user.run("record 1 -p 1 77").exits(0);
    let before = user.read("input/answers.toml");
    user.run("record 1 -p 1 --all").exits(1).says("but you have recorded 77");
    user.run("record 5 -p 1 --all").exits(1).says("day5 part 1 is not recorded: example");
    assert_eq!(user.read("input/answers.toml"), before);
}

/// Day 5's part 1 is wrong on one of its examples.
fn site_for_day5() -> (Server, User) {
    let server = Server::start();
    server
        .on("GET /2020/day/5/input", [reply(200, "1\n2\n")])
        .on("GET /2020/day/5", [page(&[])])
        .on("POST /2020/day/5/answer", [message(RIGHT)]);
    let user = server.user().in_unruly_crate();
    (server, user)
}

#[test]
fn without_a_terminal_a_doubtful_answer_is_sent_only_by_force() {
    for (command, doubt) in [
        ("submit 5 -p 1", "warning: example"),
        ("submit 5 -p 1 7.0", "no fraction"),
        ("submit 5 -p 1 0", "has found nothing"),
        ("submit 5 -p 1 Some(60)", "`{:?}`"),
    ] {
        let (server, user) = site_for_day5();
        user.run(command).exits(2).says(doubt).says("`submit --force`");
        assert_eq!(server.lines(), [""; 0]);
        user.run(&format!("{command} --force")).exits(0).says(doubt).prints("sent to");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_terminal_a_doubtful_answer_needs_a_yes() {
    let (server, user) = site_for_day5();
    for command in ["submit 5 -p 1", "submit 5 -p 1 1,234"] {
        let mut terminal = crate::terminal::Terminal::start(&user, command);
        assert_eq!(terminal.shows("anyway? [y/N]").press("\n").end().code(), Some(2));
    }
    assert_eq!(server.lines(), [""; 0]);
    let mut terminal = crate::terminal::Terminal::start(&user, "submit 5 -p 1");
    assert!(terminal.shows("anyway? [y/N]").press("y\n").shows("sent to").end().success());
}

#[test]
#[ignore = "it needs cargo-aoc and the registry; .ci/run runs it"]
fn the_daily_loop() {
    let server = Server::start();
    server
        .on("GET /2022/day/5/input", [reply(200, "10\n20\n")])
        .on("GET /2022/day/5", [page(&[])])
        .on("POST /2022/day/5/answer", [message(RIGHT)]);
    let mut user = server.user().with_tools();
    user.env.push(("CARGO_NET_OFFLINE", "false".into()));
    user.run("new 2022 5").exits(0);
    let in_crate = |program: &str, args: &str| {
        let mut command = user.prepare(Command::new(program));
        Outcome::from(
            command.args(args.split(' ')).current_dir(user.path("aoc2022")).output().unwrap(),
        )
    };
    let automata =
        |args: &str| in_crate(env!("CARGO_BIN_EXE_cargo-automata"), &format!("automata {args}"));
    let edit = |file: &str, old: &str, new: &str| {
        let file = format!("aoc2022/{file}");
        user.save(&file, user.read(&file).replacen(old, new, 1));
    };

    assert_eq!(automata("5").exits(0).prints("not written yet").err, "");
    automata("5 --example").exits(2).says("no worked examples for day5");
    edit("examples.toml", "'''\n'''\n# part1 = 0", "'''\n1\n2\n'''\npart1 = 3");
    edit("src/day5.rs", "    None", "    _lines.iter().map(|line| line.parse::<i64>().ok()).sum(");
    automata("5").exits(2).says("day5.rs").says("does not compile");
    edit("src/day5.rs", "sum(", "sum()");
    automata("5 --example").exits(0).prints("correct");
    automata("5 -p 1").exits(0).prints(" 30 ");
    automata("submit 5 -p 1").exits(0).prints("30 is correct; sent to 2022 day 5");
    automata("bench -p 1 --markdown")
        .exits(0)
        .prints("| day5 | 1 | `default` | ")
        .prints("| **Total** |");
    assert_eq!(
        user.list("aoc2022"),
        [".gitignore", "Cargo.toml", "examples.toml", "input", "src", "target"]
    );

    // The input is in place, so the tool has no reason to reach for the site, and it has no token.
    assert!(fs::exists(user.path("aoc2022/input/2022/day5.txt")).unwrap());
    in_crate("cargo", "aoc -d 5 -p 1").exits(0).prints("Day 5 - Part 1 : 30");
    automata("check -p 1").exits(0).prints("1 of 1 correct");
}

#[test]
fn an_installed_command_says_which_solvers_of_the_checkout_it_lacks() {
    let user = User::new();
    user.save("src/calendar.rs", "")
        .save(
            "src/lib.rs",
            "#[aoc(day17, part1)] fn a() {} #[aoc(day17, part1, unheard)] fn b() {}",
        )
        .run("check cubes -p 1 --solver fast")
        .says("was built without #[aoc(day17, part1, unheard)]\nhelp: type `cargo automata`");
    let checkout = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let in_checkout = user.command("cubes --example").current_dir(checkout).output().unwrap();
    assert!(!Outcome::from(in_checkout).err.contains("cargo automata"));
}

#[test]
fn a_crate_inside_the_checkout_stays_out_of_its_workspace_and_so_do_those_of_cargo_aoc() {
    let user = User::new().with_tools();
    let own = fs::read_to_string("../Cargo.toml").unwrap();
    let exclude = &own[own.find("exclude = [").unwrap()..own.find("[workspace.package]").unwrap()];
    let template = include_str!("../../src/project/templates/Cargo.toml.in");
    user.save("Cargo.toml", format!("[workspace]\n{exclude}"))
        .save("aoc2022/Cargo.toml", template.replace("$YEAR", "2022"))
        .save("aoc2022/src/lib.rs", "");
    user.run("new 2021 1 --crate 'any name'").exits(0);
    let is_accepted_by_cargo = |folder: &str| {
        let mut cargo = user.prepare(Command::new("cargo"));
        cargo.args(["metadata", "--no-deps"]).current_dir(user.path(folder));
        Outcome::from(cargo.output().unwrap()).exits(0);
    };
    is_accepted_by_cargo("any name");
    for folder in ["aoc2022", "."] {
        let generated = format!("{folder}/target/aoc/aoc-autobuild");
        user.save(&format!("{generated}/Cargo.toml"), "[package]\nname = 'aoc-autobuild'")
            .save(&format!("{generated}/src/main.rs"), "");
        is_accepted_by_cargo(folder);
        is_accepted_by_cargo(&generated);
    }
}
