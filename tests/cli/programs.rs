//! Programs in other languages, typed answers, and the known mistakes.
#![cfg(unix)]

use itertools::Itertools;

use crate::user::{GLIDER, SCAN, User};

/// A user with a shell script `p`, and the glider as their input.
fn with_script(script: &str) -> User {
    let user = User::new().with_tools();
    user.save("p", script).save("input/2020/day17.txt", format!("The glider:\n{GLIDER}"));
    user
}

/// The corner of the sample: large enough to stay busy, and small enough for Python.
fn small_yard() -> String {
    let rows = include_str!("../../input/2015/day18.sample.txt").lines();
    rows.take(24).map(|row| &row[..24]).join("\n")
}

#[test]
fn the_input_reaches_a_program_as_clean_rows_in_each_way() {
    for (script, args) in [
        ("tr -cd '#' | wc -c", "--with 'sh p'"),
        ("cat \"$1\" | tr -d '.\\n' | wc -c", "--with 'sh p {}'"),
        (
            "tr -d '.\\n' <../in/day17.txt | wc -c; echo x >made",
            "--with 'sh p' --reads ../in/day17.txt",
        ),
        ("tr -d '.\\n' <\"$1\" | wc -c", "--with 'sh p mine.txt' --reads mine.txt"),
    ] {
        let user = with_script(script);
        let outcome =
            user.save("mine.txt", "mine").run(&format!("cubes -p 1 {args} --json")).exits(1);
        assert_eq!(
            [outcome.each("solver"), outcome.each("answer")],
            [["program"], ["5"]],
            "{script}"
        );
        assert!(!outcome.err.contains("seems not to read"), "{script}");
        assert_eq!(
            (user.list("."), user.read("mine.txt")),
            (["input", "mine.txt", "p"].map(String::from).into(), "mine".into())
        );
    }
}

#[test]
fn a_program_runs_once_for_both_parts_unless_it_takes_the_part() {
    let user = with_script(
        "cat >/dev/null; echo \"run$1\" >>log; [ \"$1\" = 2 ] || echo 112; [ \"$1\" = 1 ] || echo 848",
    );
    user.run("check cubes --with 'sh p'").exits(0).prints("2 of 2 correct");
    user.run("check cubes --with 'sh p {part}'").exits(0).prints("2 of 2 correct");
    assert_eq!(user.read("log"), "run\nrun1\nrun2\n");
    user.run("bench cubes -p 1 --with 'sh p'").exits(0).says("whole process").prints("program");
    user.run("check lights --example --with 'sh p'")
        .exits(0)
        .says("`program` is left out of example 1, since we cannot tell it to take 4 steps")
        .prints("2 of 2 with a solver left out");
}

#[test]
fn a_program_that_ignores_our_input_is_told_so() {
    let user = with_script("echo 'Part 1: 7'");
    user.run("cubes -p 1 --with 'sh p'").says("seems not to read").says("--reads");
    user.run("cubes -p 1 --with 'sh p {}'").says("seems not to read");
    user.run("cubes -p 1 --with 'sh p' --reads x").says("in the current folder");
    user.run("check cubes -p 1 --with 'sh p' --reads x")
        .exits(1)
        .prints("in the line `Part 1: 7`")
        .prints("seems not to read");
    let outcome = with_script("echo 7 8").run("check cubes --with 'sh p'").exits(1);
    assert_eq!((outcome.out + &outcome.err).matches("--reads").count(), 1);
}

#[test]
fn a_line_that_may_have_been_misread_is_quoted() {
    let user = with_script("cat >/dev/null; echo 'Part 1: 112 cubes\nPart 2: 848'");
    let outcome = user.run("cubes --with 'sh p' --json").exits(0).says("line `Part 1: 112 cubes`");
    assert_eq!(outcome.each("answer"), ["112", "848"]);
    assert!(!outcome.err.contains("Part 2"));
}

#[test]
fn a_program_that_answers_0_is_not_taken_for_one_that_ignores_the_input() {
    let outcome =
        with_script("cat >/dev/null; echo 0").run("check cubes -p 1 --with 'sh p'").exits(1);
    assert!(!outcome.prints("with 3 live cells").out.contains("seems not to read"));
}

#[test]
fn each_way_to_fail_shows_the_programs_own_words() {
    for (script, cause) in [
        (
            "printf 'x.js:1\nTypeError: no\nNode.js v20' >&2; exit 3",
            "exited with code 3: TypeError: no\n  | x.js",
        ),
        ("echo 'So far'; sleep 600", "timed out after 2 s\n  | So far"),
        ("yes 'More and more and more'", "printed more than 64 MiB, and was stopped\n  | More"),
        ("printf 'day18\\033]0;x\\n'", "printed no number to standard output\n  | day18"),
        ("echo 5", "printed only one number\n  | 5\nhelp: say which part"),
        ("cat day17.txt", "help: --reads"),
    ] {
        let limit = if script.contains("sleep") { "--timeout 2" } else { "" };
        with_script(script)
            .run(&format!("cubes --with 'sh p' {limit}"))
            .exits(2)
            .says("cubes part 1: the solver `program`")
            .says(cause);
    }
    for (args, cause) in [
        ("cubes --with 'no-such-interpreter p'", "`no-such-interpreter` was not found"),
        ("cubes --with p", "needs its interpreter"),
        ("cubes --with lost.py", "there is no file lost.py"),
        ("cubes --with \"sh 'p\"", "not closed"),
        ("cubes --with 'sh p' --reads /p", "relative file name"),
        ("--with 'sh p'", "--with needs a puzzle"),
        ("check cubes --answer 1", "--answer needs a part"),
        ("check cubes -p 1 --answer ''", "the answer is empty"),
        ("record cubes -p 1 ''", "the answer is empty"),
        ("check cubes -p 1 --answer 1,000", "digits only"),
    ] {
        with_script("").run(args).exits(2).says(cause);
    }
}

#[test]
fn a_typed_or_rejected_answer_is_explained_without_any_code() {
    let user = User::new();
    user.save("input/2020/day17.txt", crate::user::START);
    user.run("check cubes -p 1 --answer 0112").exits(0).prints("Your answer is the same");
    user.run("check cubes -p 1 --answer 848")
        .exits(1)
        .prints("112 is right, and yours is 848")
        .prints("`other-part` would give");
    let outcome =
        user.run("check cubes -p 1 --answer 1 --json").exits(1).says("No mistake that we know");
    assert_eq!(
        [outcome.each("solver"), outcome.each_if_any("mistakes")],
        [["fast", "yours"], ["absent", "[]"]]
    );

    user.run("record cubes -p 1 848").exits(0);
    user.save(
        "input/answers.toml",
        user.read("input/answers.toml").replace("[[answer]]", "[[rejected]]"),
    );
    user.run("check cubes --solver fast")
        .exits(0)
        .prints("has rejected 848.\n848 is what the mistake `other-part`");
}

#[test]
fn a_mistake_that_matches_only_by_chance_is_not_named() {
    let user = with_script("n=$(tr -cd '#' | wc -c); [ $n = 5 ] && echo 848 || echo $n");
    assert_eq!(
        user.run("check cubes -p 1 --with 'sh p' --json").exits(1).each_if_any("mistakes")[1],
        "[]"
    );
}

#[test]
fn each_known_mistake_is_named_for_a_solver_that_has_it() {
    let Some(user) = User::having("python3") else { return };
    user.save("mistaken.py", include_str!("fixtures/mistaken.py"))
        .save("input/2015/day18.txt", small_yard());
    let everywhere = ["right", "counts-itself", "one-step-short", "one-step-long", "other-part"];
    for (puzzle, part, own) in [
        (
            "lights",
            2,
            &[
                "corners-late",
                "corners-not-last",
                "corners-once",
                "wraps",
                "negative-index",
                "in-place",
            ][..],
        ),
        ("cubes", 1, &["no-growth", "small-box"]),
    ] {
        for &name in own.iter().chain(&everywhere) {
            let with = format!("'python3 mistaken.py {puzzle}/{name} {{part}}'");
            let outcome = user.run(&format!("check {puzzle} -p {part} --with {with} --json"));
            let expected = match name {
                "right" => "absent".into(),
                // On this yard, corners that are lit only once leave no trace.
                "corners-once" => r#"["corners-once","other-part"]"#.into(),
                _ => format!("[\"{name}\"]"),
            };
            assert_eq!(outcome.each_if_any("mistakes")[1], expected, "{outcome:#?}");
        }
    }
}

#[test]
fn a_script_finds_the_input_beside_itself_and_its_imports_where_they_are() {
    let Some(user) = User::having("python3") else { return };
    user.save("my code/helper.py", "def count(text): return text.count('#')")
        .save("my code/in.txt", "");
    for folder in ["dirname(realpath(__file__))", "sys.path[0]", "dirname(sys.argv[0])"] {
        let imports = "import sys, helper\nfrom os.path import *";
        let script = format!("{imports}\nprint(helper.count(open({folder} + '/in.txt').read()))");
        let outcome = user
            .save("my code/a.py", script)
            .pipe("##\n#.", "cubes -p 1 -i - --with 'my code/a.py' --reads in.txt --json");
        assert_eq!(outcome.exits(0).each("answer"), ["3"], "{folder}");
    }
    assert_eq!(user.list("my code"), ["a.py", "helper.py", "in.txt"]);
}

#[test]
fn a_script_that_asks_where_it_is_keeps_its_place_among_the_others() {
    let user = User::new().with_tools();
    let script = "# As with __dirname.\nhere=$(dirname $0); . $here/../lib/count.sh; . $here/../node_modules/x/y
        echo spoilt >$here/../lib/count.txt; count <$here/in.txt";
    user.save("d17/a.sh", script)
        .save("d17/in.txt", "mine")
        .save("lib/count.sh", "count() { tr -cd $LIVE | wc -c; }")
        .save("node_modules/x/y", "LIVE='#'");
    for args in ["'sh d17/a.sh' --reads in.txt", "'sh d17/a.sh d17' --reads d17/in.txt"] {
        let outcome = user.pipe("##\n#.", &format!("cubes -p 1 -i - --json --with {args}"));
        assert_eq!(outcome.exits(0).each("answer"), ["3"]);
    }
    assert_eq!((user.read("d17/in.txt"), user.list("lib").len()), ("mine".into(), 1));
}

#[test]
fn from_the_scratch_folder_a_command_means_what_it_means_here() {
    let Some(user) = User::having("python3") else { return };
    let script = "import sys\nprint(open('in').read().count('#') * int(sys.argv[-1]))";
    user.save("part1.py", "print(11)").save("part2.py", "print(22)").save("day17.py", script);
    user.save("10/notes", "").save("package/__main__.py", script);
    for (command, answer) in
        [("part{part}.py", "22"), ("python3 -m day17 10", "30"), ("python3 package 10", "30")]
    {
        let args = format!("cubes -p 2 -i - --json --reads in --with '{command}'");
        assert_eq!(user.pipe("##\n#.", &args).exits(0).each("answer"), [answer]);
    }
}

#[test]
fn a_function_that_fails_or_hangs_on_some_scans_is_shown_one() {
    let Some(user) = User::having("python3") else { return };
    let source = include_str!("fixtures/solution.py").replace(" and x < width - 1", "");
    let with = |fault: &str| {
        format!(
            "{source}\nright = solution\nsolution = lambda g: right(g) if len(g) > 3 else {fault}"
        )
    };
    user.save("fails.py", with("1 // 0"))
        .run("check nebula --with fails.py --random 200 -o bug.txt")
        .exits(2)
        .prints("3×3 grid with no live cells")
        .prints("    [[False, False, False],");
    assert_eq!(user.read("bug.txt"), "...\n".repeat(3));
    user.save("hangs.py", with("sum(iter(int, 1))"))
        .pipe("O.O\n...", "check nebula --with hangs.py -i - --timeout 1")
        .exits(2)
        .prints("    [[True, False, True],");
}

#[test]
fn a_python_solution_is_called_as_foobar_calls_it() {
    let Some(user) = User::having("python3") else { return };
    let source = include_str!("fixtures/solution.py");
    user.save(
        "right.py",
        source.replace(" and x < width - 1", "").replace("def solution", "def answer"),
    );
    user.run("check nebula --example --with right.py")
        .exits(0)
        .prints("3 of 3 correct")
        .says("thinking about 42");
    user.save("solution.py", source)
        .run("check nebula --with solution.py --random 200")
        .exits(1)
        .prints("3×3 grid with 1 live cell")
        .prints("    [[False, False, ");
    user.save("bad.py", "def solution(g):\n    return g[99]")
        .run("nebula --with bad.py")
        .exits(2)
        .says("IndexError")
        .says("line 2");
    user.save("none.py", "def solution(g):\n    print(4)")
        .run("nebula --with none.py")
        .exits(2)
        .says("returned None");
}

#[test]
fn a_java_solution_is_called_as_foobar_calls_it() {
    let Some(user) = User::having("javac") else { return };
    let source = include_str!("fixtures/Nebula.java");
    user.save("Nebula.java", format!("\u{FEFF}{source}"));
    user.pipe(SCAN, "check nebula -i - --with Nebula.java").exits(0).prints("1 of 1 correct");
    user.run("check nebula --with Nebula.java --random 200")
        .exits(1)
        .prints("    {{false, false, false},\n");
    user.save("Nebula.java", source.replace("& 0xFF;", "& 0xFF"));
    user.run("check nebula --with Nebula.java")
        .exits(2)
        .says("does not compile\n  | Nebula.java:23: error: ';' expected");
    assert_eq!(user.list("."), ["Nebula.java"]);
}
