//! Python programs, which these tests run on Windows too.

use crate::user::{PYTHON, START, User};

/// A right solver of both parts, which reads `source`.
fn program(source: &str, ending: &str) -> String {
    let fixture = include_str!("fixtures/mistaken.py");
    let (functions, _) = fixture.split_once("SOLVERS =").unwrap();
    let functions = functions.replace("sys.stdin", source).replace("int(sys.argv[2])", "1");
    format!("{functions}\n{ending}\n")
}

#[test]
fn a_script_is_found_however_its_path_is_typed() {
    let Some(user) = User::having(PYTHON) else { return };
    let source = program("sys.stdin", "print('█', boot())");
    user.save("day17.py", &source).save("src/day17.py", &source);
    let slash = std::path::MAIN_SEPARATOR;
    for command in [
        "day17.py".into(),
        format!("src{slash}day17.py"),
        format!("{PYTHON} day17.py"),
        format!("{PYTHON} .{slash}day17.py"),
        format!("{PYTHON} \"src{slash}day17.py\""),
    ] {
        let outcome = user.run(&format!("cubes -p 1 --json --with '{command}'")).exits(0);
        assert_eq!(outcome.each("answer"), ["290"]);
    }
}

#[test]
fn a_script_that_opens_its_input_is_checked_in_a_copy() {
    let Some(user) = User::having(PYTHON) else { return };
    let source =
        program("open(__import__('os').path.dirname(__file__) + '/../in/17.txt')", "print(boot())");
    user.save("src/day17.py", source)
        .save("in/17.txt", START.replace('\n', "\r\n"))
        .save("node_modules/x/y", "");
    user.run("check cubes -p 1 --with src/day17.py --reads in/17.txt --random 2")
        .exits(0)
        .prints("2 of 2 agreed");
    assert_eq!(user.list("node_modules/x"), ["y"]);
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_script_that_is_stopped_shows_its_last_words_and_leaves_no_process() {
    let Some(user) = User::having(PYTHON) else { return };
    let child = "import os, time; file = open(os.path.expanduser('~/.beats'), 'a')\nwhile True: file.write('.'); file.flush(); time.sleep(0.05)";
    let parent =
        "import subprocess, sys\nprint('So far')\nsubprocess.call([sys.executable, 'child.py'])";
    user.save("child.py", child).save("parent.py", parent);
    user.run("cubes -p 1 --with parent.py --timeout 10").exits(2).says("| So far");
    let beats = || {
        std::thread::sleep(std::time::Duration::from_millis(500));
        user.read(".beats")
    };
    assert_eq!(beats(), beats());
}

#[test]
#[cfg(windows)]
fn a_cmd_file_is_found_by_its_bare_name() {
    let Some(mut user) = User::having(PYTHON) else { return };
    user.env.push((
        "PATH",
        format!("{};{}", user.path("bin").display(), std::env::var("PATH").unwrap()),
    ));
    user.save("bin/npx.cmd", "@python %1\r\n")
        .save("day17.py", program("sys.stdin", "print(boot())"));
    assert_eq!(
        user.run("cubes -p 1 --json --with 'npx day17.py'").exits(0).each("answer"),
        ["290"]
    );
}
