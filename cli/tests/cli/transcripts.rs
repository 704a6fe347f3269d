//! All that whole commands print, compared with the files in `transcripts/`.
//! After a change that is meant, `UPDATE_EXPECT=1 cargo test` writes those anew.
#![cfg(unix)]

use std::fmt::Write;

use advent_automata::REGISTRY;
use itertools::Itertools;
use regex_lite::Regex;

use crate::{
    server::{ANSWER, PAGE, Server, message, page, reply},
    user::{GLIDER, Outcome, START, User, leave_out},
};

/// What differs from one run to the next. A table's columns fit its times, so their widths go too.
const UNSTEADY: [(&str, &str); 10] = [
    (r"[\d.]+ (ns|µs|ms|s)\b( +|,|:)", "[time]$2"),
    (r"±\d+%", "[noise]"),
    (r" [\d.]+× ", " [ratio] "),
    (r#"("\w*(?:parse_ns|solve_ns|runs|spread)"):[\d.e-]+"#, "$1:[number]"),
    (r#""simd":"[^"]+""#, r#""simd":[level]"#),
    (r"\S*(src/lib\.rs):\d+:\d+", "$1:[place]"),
    (r"thread 'solver' \(\d+\)", "thread 'solver'"),
    (r"(?m)^ +(Compiling|Finished|Blocking|Locking|Adding|Updating) .*\n", ""),
    (r"note: waiting for another command .*\n", ""),
    (r"/.*/unruly/", "unruly/"),
];

struct Transcript {
    user: User,
    text: String,
}

impl Transcript {
    fn of(user: User) -> Self {
        Self { user, text: String::new() }
    }

    fn save(&mut self, file: &str, contents: &str) -> &mut Self {
        self.user.save(file, contents);
        self
    }

    fn run(&mut self, args: &str) -> &mut Self {
        let Outcome { code, out, err } = self.user.run(args);
        writeln!(self.text, "$ automata {args}").unwrap();
        for line in steady(&err).lines() {
            writeln!(self.text, "{}", format!("2> {line}").trim_end()).unwrap();
        }
        writeln!(self.text, "{}[exit code {}]\n", steady(&out), code.unwrap()).unwrap();
        self
    }

    fn is(&self, name: &str) {
        if REGISTRY.solvers.iter().any(|solver| !is_ours(solver.day, solver.name)) {
            return leave_out("the solvers that you have added change what is printed");
        }
        expect_test::expect_file![format!("transcripts/{name}.txt")].assert_eq(&self.text);
    }
}

fn is_ours(day: u8, name: Option<&str>) -> bool {
    [5, 17, 18].contains(&day) && matches!(name, None | Some("reference"))
}

fn steady(text: &str) -> String {
    let mut text = text.to_owned();
    for (pattern, replacement) in UNSTEADY {
        text = Regex::new(pattern).unwrap().replace_all(&text, replacement).into();
    }
    let table_line = Regex::new(r"^(puzzle|nebula|cubes|lights|day\d+)  ").unwrap();
    let gap = Regex::new("  +").unwrap();
    text.split('\n')
        .map(
            |line| {
                if table_line.is_match(line) { gap.replace_all(line, "  ") } else { line.into() }
            },
        )
        .join("\n")
}

#[test]
fn run() {
    Transcript::of(User::new())
        .run("")
        .run("--example")
        .run("cubes --dims 5 --json")
        .save("glider.txt", &format!("The glider:\r\n{GLIDER}"))
        .run("cubes -i glider.txt --steps 2 --formula")
        .run("cubes -i glider.txt --steps 2 --formula -p 1 --json")
        .save("input/2020/day17.txt", START)
        .run("record cubes -p 1 113")
        .run("17 --repeat 3")
        .run("17 --json")
        .run("record cubes -p 1 112")
        .save("input/day18.txt", "#")
        .save("examples.toml", "[[day17]]\ntext = '###'\npart2 = 312\n[[cubes]]\ntext = '#'")
        .run("run --solver reference -p 1")
        .run("cubes --example")
        .is("run");
}

#[test]
fn run_in_a_crate() {
    Transcript::of(User::new().in_unruly_crate())
        .run("1 -p 1")
        .run("3 -p 1")
        .run("6")
        .run("6 --json")
        .run("--example")
        .run("4 --solver panics")
        .run("7 -p 2")
        .run("17 --steps 3")
        .run("10")
        .is("run-in-a-crate");
}

#[test]
fn check_answers() {
    let mut transcript = Transcript::of(User::new());
    transcript
        .run("check")
        .run("check --example")
        .run("check nebula --random 3 -o bug.txt")
        .run("check cubes -p 1 --random 2 --json")
        .run("check lights -p 2 --answer 842")
        .run("check lights -p 2 --answer 842 --json")
        .run("check lights -p 2 --answer 835")
        .run("check lights -p 2 --answer 1")
        .run("check nebula --answer 1")
        .save("large.txt", &"..............\n".repeat(14))
        .run("check nebula -i large.txt --solver reference")
        .save("input/2020/day17.txt", START)
        .run("record cubes -p 1 848");
    let rejected = transcript.user.read("input/answers.toml").replace("[[answer]]", "[[rejected]]");
    transcript
        .run("check cubes")
        .save("input/answers.toml", &rejected)
        .run("check cubes")
        .run("check cubes -p 1 --answer 848 --json")
        .is("check-answers");
}

#[test]
fn check_solvers() {
    Transcript::of(User::new().in_unruly_crate())
        .run("check 17 --solver fast,default")
        .run("check 17 --solver fast,boxed")
        .run("check 17 --solver fast,boxed -o bug.txt --json")
        .run("check 17 --solver fast,boxed --shrink 0")
        .run("check 17 --solver fast,fragile")
        .run("check 17 --solver fast,stale --random 5")
        .run("check 17 --solver fast,default,hangs --random 40 --timeout 2")
        .save("digits.txt", "010\n001\n111")
        .run("check 17 --solver fast,default -i digits.txt")
        .run("check 17 --solver fast,default --example")
        .run("check 4")
        .run("check 7 -p 1")
        .run("check 7 -p 1 --answer 8")
        .run("check --solver on --random 1")
        .is("check-solvers");
}

#[test]
fn check_programs() {
    let Some(user) = User::having("python3") else { return };
    Transcript::of(user)
        .save("mistaken.py", include_str!("fixtures/mistaken.py"))
        .run("check cubes -p 1 --with 'python3 mistaken.py cubes/right {part}'")
        .run("check cubes -p 1 --with 'python3 mistaken.py cubes/no-growth {part}'")
        .run("check lights --example --with 'python3 mistaken.py lights/right {part}'")
        .save("counts", "echo Part 1: $(($(tr -cd '#' | wc -c) * 2)) cubes")
        .run("cubes -p 1 --with 'sh counts'")
        .run("check cubes --with 'sh counts' -o bug.txt")
        .save("fixed", "echo 7 8")
        .run("cubes --with 'sh fixed'")
        .run("check cubes --with 'sh fixed'")
        .save("unfinished", "echo 'Error: not yet' >&2; exit 3")
        .run("check cubes --with 'sh unfinished'")
        .save("hangs", "echo So far; sleep 600")
        .run("check cubes -p 1 --with 'sh hangs' --timeout 2")
        .save("solution.py", include_str!("fixtures/solution.py"))
        .run("check nebula --with 'python3 solution.py' --random 200 --shrink 600")
        .save("plain.py", "print(open(0).read().count('O'))")
        .run("nebula --with plain.py")
        .is("check-programs");
}

#[test]
fn bench() {
    Transcript::of(User::new().with_tools())
        .run("bench cubes -p 1")
        .run("bench cubes -p 1 --solver fast --json")
        .run("bench cubes --solver fast --markdown")
        .save("input/2020/day17.txt", START)
        .save("p", "tr -cd '#' | wc -c")
        .run("bench cubes -p 1 --with 'sh p' --markdown")
        .is("bench");
}

#[test]
fn fetch_and_submit() {
    let server = Server::start();
    let too_high = message("That's not the right answer; your answer is too high.");
    let must_wait = message("That's not the right answer. Please wait one minute.");
    server.on(ANSWER, [too_high, message("That's the right answer!"), must_wait]);
    let mut transcript = Transcript::of(server.user());
    transcript
        .run("submit cubes -p 1")
        .run("fetch")
        .run("submit cubes -p 2")
        .run("submit cubes -p 1 848")
        .run("submit cubes -p 1 900")
        .run("submit cubes -p 1")
        .run("submit cubes -p 1");
    server.on(PAGE, [page(&["112"])]);
    transcript
        .run("submit cubes -p 2 5")
        .run("record cubes -p 2 5")
        .save("input/2020/day17.txt", "###")
        .run("fetch cubes");
    server.on(PAGE, [page(&["112", "848"])]);
    transcript.run("fetch cubes --force").run("fetch cubes").is("fetch-and-submit");
}

#[test]
fn new() {
    let server = Server::start();
    server.on("GET /2022/day/5/input", [reply(200, "five\n")]);
    Transcript::of(server.user())
        .run("new 2022 5")
        .run("new 2022 5")
        .run("new 2022 6")
        .run("new 2021 1 --crate aoc2022")
        .run("new 2025 13")
        .run("new 1 2022")
        .is("new");
}

#[test]
fn usual_errors() {
    let mut transcript = Transcript::of(User::new().with_tools());
    transcript.save("bad.txt", ".#.\n.x#\n###\n").save("p", "");
    for args in [
        "chek",
        "cube",
        "-d 17 check",
        "-d 26",
        "3",
        "-i bad.txt",
        "cubes -i bad.txt",
        "cubes -i lost.txt",
        "nebula -p 2",
        "-p 3",
        "nebula --steps 3",
        "lights --formula",
        "cubes --formula --steps 150",
        "cubes --dims 1",
        "cubes --solver mine",
        "cubes --with lost.py",
        "cubes --with 'no-such-interpreter p'",
        "cubes --with 'sh p | cat' -p 1",
        "check cubes --answer 1",
        "check cubes -p 1 --answer 1,000",
        "check cubes -i bad.txt -o bad.txt",
        "record cubes 1",
        "record cubes -p 1 290",
        "record cubes",
        "submit",
        "submit nebula",
        "submit cubes -p 1 1 2",
        "fetch",
        "show cubes --play",
        "show lights --play",
        "--crate .",
        "--input-dir nowhere",
    ] {
        transcript.run(args);
    }
    transcript.save("input/answers.toml", "version = 2").run("cubes -p 1").is("usual-errors");
}
