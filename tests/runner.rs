//! `cargo run`, called as a user calls it. They may have added days, so only ours are looked at.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

struct Outcome {
    code: i32,
    /// Without the times.
    rows: Vec<String>,
    errors: String,
}

fn run(folder: &Path, args: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_advent-automata"));
    let output = command.args(args).current_dir(folder).output().unwrap();
    let without_times = |line: &str| {
        let mut cells: Vec<&str> = line.split("  ").map(str::trim).collect();
        cells.retain(|cell| !cell.is_empty());
        cells.drain(4..6);
        cells.join(" | ")
    };
    let table = String::from_utf8(output.stdout).unwrap();
    Outcome {
        code: output.status.code().unwrap(),
        rows: table.lines().skip(1).map(without_times).collect(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

fn project(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join("input").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

#[test]
fn a_puzzle_is_named_in_many_ways_and_a_sample_stands_in() {
    let folder = project(&[]);
    for name in ["lights", "18", "day18", "-d 18", "2015 18", "run Lights"] {
        let args: Vec<&str> = name.split(' ').chain(["-p", "2"]).collect();
        let outcome = run(folder.path(), &args);
        assert_eq!(outcome.rows, ["lights | 2 | built-in sample | 835 | sample"]);
        assert_eq!(
            outcome.errors,
            "note: lights uses a sample until you save input/2015/day18.txt\n"
        );
        assert_eq!(outcome.code, 0);
    }
}

#[test]
fn the_answers_that_a_release_has_stored_give_the_verdicts() {
    let names = ["answers.toml", "2015/day18.txt", "2020/day17.txt", "foobar/nebula.txt"];
    let files = names.map(|name| fs::read(format!("tests/released/stored/{name}")).unwrap());
    let files: Vec<(&str, &[u8])> =
        names.into_iter().zip(files.iter().map(Vec::as_slice)).collect();
    let outcome = run(project(&files).path(), &[]);
    let verdicts =
        outcome.rows.iter().map(|row| row.split(" | ").nth(4).unwrap().split(' ').next().unwrap());
    assert!(verdicts.eq(["correct", "correct", "wrong", "correct", "wrong"]), "{:?}", outcome.rows);
    assert_eq!(outcome.code, 1);
}

#[test]
fn a_worked_example_is_judged_in_any_form() {
    let folder = project(&[("foobar/nebula.txt", b"[[1, 0, 1], [0, 1, 0], [1, 0, 1]]\r\n")]);
    let outcome = run(folder.path(), &["nebula"]);
    assert_eq!(outcome.rows, ["nebula | 1 | input/foobar/nebula.txt | 4 | correct"]);
}

#[test]
fn a_bad_file_is_named_and_costs_no_other_answer() {
    for (file, cause, rows) in [
        ("2020/day17.txt", "input/2020/day17.txt: line 1, column 3", 3),
        ("answers.toml", "answers.toml: line 2", 5),
    ] {
        let outcome = run(project(&[(file, b"#.x\n...")]).path(), &[]);
        assert!(outcome.errors.contains(cause), "{}", outcome.errors);
        assert_eq!((outcome.code, outcome.rows.len()), (2, rows));
    }
}

#[test]
fn any_other_argument_is_answered_with_the_command_to_type() {
    let outcome = run(project(&[]).path(), &["check", "--with", "it's; x"]);
    assert!(
        outcome.errors.ends_with("cargo automata check --with 'it'\\''s; x'\n"),
        "{}",
        outcome.errors
    );
    assert_eq!((outcome.code, outcome.rows.len()), (2, 0));
    assert_eq!(run(project(&[]).path(), &["nebula", "-p", "2"]).code, 2);
}

#[test]
fn help_is_no_error() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_advent-automata")).arg("--help").output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("cubes (17)"));
}

#[test]
fn no_saved_file_is_passed_over_in_silence() {
    for (file, remark) in [
        (
            "0/day18.txt",
            "only `cargo aoc` reads input/0/day18.txt: move it to input/2015/day18.txt",
        ),
        ("2015/18.txt", "did you mean input/2015/18.txt to be that file?"),
        ("2015/day18.txt/inside", "cannot read input/2015/day18.txt"),
    ] {
        let outcome = run(project(&[(file, b"#")]).path(), &["lights"]);
        assert!(outcome.errors.contains(remark), "{}", outcome.errors);
    }
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_read_is_an_error_and_no_reason_to_use_the_sample() {
    let folder = project(&[("answers.toml", b"")]);
    std::os::unix::fs::symlink("2015", folder.path().join("input/2015")).unwrap();
    let outcome = run(folder.path(), &["lights"]);
    assert_eq!((outcome.code, outcome.rows.len()), (2, 0), "{}", outcome.errors);
}
