//! Functions that are called as Foobar called them.

use crate::user::{PYTHON, User};

/// The fixture without its bug.
fn right_solution() -> String {
    include_str!("fixtures/solution.py").replace(" and x < width - 1", "")
}

#[test]
fn a_function_that_fails_or_hangs_on_some_scans_is_shown_one() {
    let Some(user) = User::having(PYTHON) else { return };
    let source = right_solution();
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
    let Some(user) = User::having(PYTHON) else { return };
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
        .prints("On that grid, fast says 4, but")
        .prints("all of its previous states:\n    .O..   ..O.   ...O   O...\n")
        .prints("    [[True, False, True],");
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
#[cfg(unix)]
fn a_java_solution_is_called_as_foobar_calls_it() {
    let Some(user) = User::having("javac") else { return };
    let source = include_str!("fixtures/Nebula.java");
    user.save("Nebula.java", format!("\u{FEFF}{source}"));
    user.pipe(crate::user::SCAN, "nebula -i - --with Nebula.java").exits(0).prints(" correct");
    user.run("check nebula --with Nebula.java --random 200")
        .exits(1)
        .prints("to paste into a test:\n    {{");
    user.save("Nebula.java", source.replace("& 0xFF;", "& 0xFF"));
    user.run("check nebula --with Nebula.java")
        .exits(2)
        .says("does not compile\n  | Nebula.java:23: error: ';' expected");
    assert_eq!(user.list("."), ["Nebula.java"]);
}

#[test]
fn a_count_that_is_set_and_not_added_to_is_shown_on_a_scan_with_few_previous_states() {
    let Some(user) = User::having(PYTHON) else { return };
    let outcome = user
        .save("sets.py", right_solution().replace("later.get(right, 0) + count", "count"))
        .run("check nebula --with sets.py --random 200")
        .exits(1)
        .prints("On that grid, fast says 6, but")
        .prints("all of its previous states");
    assert!(!outcome.err.contains("Python 2"), "{outcome:#?}");
}

#[test]
fn a_slow_function_is_told_how_its_time_grows_and_a_right_one_its_slowest() {
    let Some(user) = User::having(PYTHON) else { return };
    let slow =
        "right = solution\nsolution = lambda g: right(g) if len(g) < 5 else sum(iter(int, 1))";
    let outcome = user
        .save("slow.py", format!("{}\n{slow}", right_solution()))
        .run("check nebula --with slow.py --random 200 --timeout 3")
        .exits(2)
        .prints("It was right on 8 scans, and its time grew like this:")
        .prints("too slow for Foobar, whose scans go up to 9×50")
        .prints("column by column");
    assert!(!outcome.out.contains("[["), "{outcome:#?}");
    user.save("right.py", right_solution())
        .run("check nebula --with right.py --random 3")
        .exits(0)
        .prints("At its slowest, a scan of ");
}

#[test]
fn a_stale_cache_is_found_in_a_hunt_and_told_from_a_wrong_function() {
    let Some(user) = User::having(PYTHON) else { return };
    let stale = "right = solution\nkept = {}\nsolution = lambda g: kept.setdefault(0, right(g))";
    user.save("stale.py", format!("{}\n{stale}", right_solution()))
        .run("check nebula --with stale.py --random 20")
        .exits(1)
        .prints("on random 2:")
        .prints("kept between calls");
}

#[test]
fn a_hunt_starts_one_process_and_a_function_finds_its_standard_input_empty() {
    let Some(user) = User::having(PYTHON) else { return };
    let start = "import os, sys\nopen(os.path.expanduser('~/started/%d' % os.getpid()), 'w').write(sys.stdin.read())";
    user.save("started/0", "").save("right.py", format!("{start}\n{}", right_solution()));
    user.run("check nebula --with right.py --random 24").exits(0).prints("24 of 24 agreed");
    let started = user.list("started");
    assert_eq!(started.len(), 2, "{started:?}");
    assert!(started.iter().all(|name| user.read(&format!("started/{name}")).is_empty()));
}

/// A `python2` that is Python 3 with one more built-in name stands in for the real one.
#[test]
#[cfg(unix)]
fn a_file_that_fails_under_python_3_is_tried_under_python_2_or_gets_a_hint() {
    use std::os::unix::fs::PermissionsExt;
    let Some(mut user) = User::having(PYTHON) else { return };
    user.env.push((
        "PATH",
        format!("{}:{}", user.path("bin").display(), std::env::var("PATH").unwrap()),
    ));
    let install = |name: &str, script: &str| {
        let path = user
            .save(&format!("bin/{name}"), format!("#!/bin/sh\n{script}"))
            .path(&format!("bin/{name}"));
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
    };
    let crashes = right_solution().replace("range(", "xrange(");
    let miscounts = right_solution()
        .replace("sum(counts.values())", "sum(counts.values()) + ('xrange' not in __builtins__)");
    user.save("crashes.py", crashes).save("miscounts.py", miscounts);
    install("python2", "exit 127");
    install("python2.7", "exit 127");
    user.pipe(crate::user::SCAN, "check nebula -i - --with crashes.py")
        .exits(2)
        .says("no Python 2 here")
        .says("`python3`");
    let note_on = |change: &str| {
        user.save("wrong.py", right_solution().replace("sum(counts.values())", change));
        user.pipe(crate::user::SCAN, "check nebula -i - --with wrong.py").err
    };
    assert!(note_on("int(sum(counts.values()) / 3)").contains("where `/` rounds down"));
    assert!(!note_on("sum(counts.values()) // 3  # and/or").contains("Python 2"));

    user.save("old/sitecustomize.py", "import builtins\nbuiltins.xrange = range");
    install("python2", "[ $1 = -c ] || PYTHONPATH=~/old exec python3 \"$@\"");
    for file in ["crashes.py", "miscounts.py"] {
        user.pipe(crate::user::SCAN, &format!("check nebula -i - --with {file}"))
            .exits(0)
            .says("runs under `python2`");
    }
}

#[test]
fn a_file_whose_top_level_fails_or_that_has_no_function_is_told_that() {
    let Some(user) = User::having(PYTHON) else { return };
    let function = "def solution(g):\n    return 0\n";
    let self_test = "assert solution([[True, False, True], [False, True, False]]) == 4\n";
    for (file, source, message) in [
        ("tested.py", format!("{function}{self_test}"), "line 3"),
        ("old.py", format!("import no_such_module\n{function}"), "install what it imports"),
        (
            "profiled.py",
            format!("{function}import cProfile\ncProfile.run('nothing(1)')\n"),
            "line 4",
        ),
        (
            "renamed.py",
            format!("{function}{self_test}").replace("solution", "count").replace("== 4", "== 0"),
            "rename",
        ),
    ] {
        let outcome = user.save(file, source).run(&format!("check nebula --with {file}"));
        let outcome = outcome.exits(2).says(message);
        assert!(!outcome.err.contains("--reads"), "{outcome:#?}");
    }
}
