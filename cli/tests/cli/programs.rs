//! How a program is started, what input it gets, and how it fails.
#![cfg(unix)]

use crate::user::{GLIDER, START, User};

const COUNTS_CELLS: &str = "tr -cd '#' | wc -c";

#[test]
fn a_paste_reaches_a_program_as_clean_rows_in_each_way() {
    for (script, args) in [
        ("wc -c", "--with 'sh p'"),
        ("wc -c <\"$1\"", "--with 'sh p {}'"),
        ("wc -c <../in/day17.txt; echo x >made", "--with 'sh p' --reads ../in/day17.txt"),
        ("wc -c <\"$1\"", "--with 'sh p mine.txt' --reads mine.txt"),
    ] {
        let user = User::with_script(script);
        user.save("input/2020/day17.txt", format!("The glider:\r\n{GLIDER}"))
            .save("mine.txt", "mine");
        let outcome = user.run(&format!("cubes -p 1 {args} --json"));
        assert_eq!(
            [outcome.each("solver"), outcome.each("answer")],
            [["program"], ["12"]],
            "{script}"
        );
        assert_eq!(user.list("."), ["input", "mine.txt", "p"]);
        assert_eq!(user.read("mine.txt"), "mine");
    }
}

#[test]
fn a_file_reaches_a_program_byte_for_byte_and_generated_ones_end_their_lines_alike() {
    let user = User::with_script("cat $1 >$HOME/seen/$$; solve cubes 1 <$1");
    for file in [
        START.trim_end().replace('\n', "\r\n"),
        format!("\u{FEFF}{START}\n"),
        START.replace('\n', " \n"),
    ] {
        let _ = std::fs::remove_dir_all(user.path("seen"));
        std::fs::create_dir(user.save("mine.txt", &file).path("seen")).unwrap();
        user.run("check cubes -p 1 -i mine.txt --with 'sh p {}'").exits(0);
        let seen: Vec<String> =
            user.list("seen").iter().map(|name| user.read(&format!("seen/{name}"))).collect();
        assert!(seen.len() > 1 && seen.contains(&file), "{seen:?}");
        let frame = |text: &str| text.replace('#', ".").replace(' ', "");
        assert!(seen.iter().all(|text| frame(text) == frame(&file)), "{seen:?}");
    }
}

#[test]
fn a_bug_in_reading_line_ends_is_found_and_said_to_be_one() {
    let user = User::with_script("tr '\\r' '#' | solve cubes 1");
    user.save("mine.txt", START.replace('\n', "\r\n"));
    user.run("check cubes -p 1 -i mine.txt --with 'sh p' -o bug.txt")
        .exits(1)
        .prints("carriage return");
    assert_eq!(user.read("bug.txt").matches("\r\n").count(), 8);

    user.save_script("p", "cat >$$; [ $(wc -l <$$) = 7 ] && solve cubes 1 <$$");
    user.run("check cubes -p 1 --with 'sh p'").exits(2).prints("if the last row has no line feed");
}

#[test]
fn a_program_runs_once_for_both_parts_unless_it_takes_the_part() {
    let user = User::with_script(
        "echo \"run$1\" >>$HOME/.log; [ \"$1\" = 2 ] || echo 290; [ \"$1\" = 1 ] || echo 1804",
    );
    user.run("cubes --with 'sh p'").exits(0);
    user.run("cubes --with 'sh p {part}'").exits(0);
    assert_eq!(user.read(".log"), "run\nrun1\nrun2\n");
    user.run("bench cubes -p 1 --with 'sh p'").exits(0).says("whole process").prints("program");
    user.run("check lights --example --with 'sh p'")
        .exits(2)
        .says("`program` is left out of example 1, since we cannot tell it to take 4 steps")
        .prints("2 of 2 with a solver left out");
}

#[test]
fn a_program_that_ignores_our_input_is_not_called_wrong_or_right() {
    for script in ["echo 7 8", "echo 290 1804"] {
        for args in ["", "--random 3", "--reads x"] {
            let outcome = User::with_script(script)
                .run(&format!("check cubes --with 'sh p' {args}"))
                .exits(2)
                .prints("2 of 2 could not be checked");
            assert!(!outcome.out.contains("differs"), "{outcome:#?}");
            assert_eq!(outcome.err.matches("help:").count(), 1, "{outcome:#?}");
        }
    }
    User::with_script("echo 7 8").run("cubes --with 'sh p'").exits(0).says("seems not to read");
}

#[test]
fn a_program_that_ignores_our_input_is_told_where_its_own_is() {
    let user = User::with_script("solve cubes 1 <'data/my 17.txt'");
    user.save("data/my 17.txt", START).save("data/other.txt", "###\n###\n###\n");
    user.run("check cubes -p 1 --with 'sh p'").exits(2).says("add --reads 'data/my 17.txt'");
    user.run("check cubes -p 1 --with 'sh p' --reads 'data/my 17.txt'")
        .exits(0)
        .prints("generated input");
    user.run("check cubes -p 1 --with \"sh -c 'sh p'\"")
        .exits(2)
        .says("add --reads 'data/my 17.txt'");
}

#[test]
fn a_program_with_its_grid_in_its_source_is_told_to_name_that() {
    let Some(user) = User::having("python3") else { return };
    user.save("day17.py", format!("grid = \"\"\"\n{START}\"\"\"\nprint(112)\n"));
    user.run("check cubes -p 1 --with day17.py").exits(2).says("add --reads day17.py");
}

#[test]
fn other_grids_are_written_into_a_file_that_holds_more_than_its_own() {
    let Some(user) = User::having("python3") else { return };
    let source = include_str!("fixtures/mistaken.py")
        .replace("sys.stdin.read()", &format!("\"\"\"\n{START}\"\"\""));
    user.save("day17.py", source);
    user.run("check cubes -p 1 --with 'python3 day17.py cubes/right 1'")
        .exits(2)
        .says("add --reads day17.py");
    let check = |name: &str| {
        user.run(&format!(
            "check cubes -p 1 --with 'python3 day17.py cubes/{name} 1' --reads day17.py"
        ))
    };
    check("right").exits(0).prints("generated input");
    check("no-growth").exits(1).prints("It has the mistake `no-growth`");
}

#[test]
fn a_program_whose_soups_all_die_out_is_not_taken_for_one_that_ignores_the_input() {
    let user = User::with_script(&format!("[ $({COUNTS_CELLS}) -gt 12 ] && echo 0 || echo 1"));
    user.run("check cubes -p 1 --with 'sh p'").exits(1).prints("program says 0");
}

#[test]
fn a_bug_or_a_crash_that_the_users_input_hides_is_found_on_generated_ones() {
    for (fault, code, summary) in
        [("echo 7", 1, "1 of 1 wrong"), ("exit 3", 2, "1 of 1 with a solver that failed")]
    {
        let script = format!(
            "if [ $(tr -cd '#' <in | wc -c) -le 5 ]; then solve cubes 1 <in; else {fault}; fi"
        );
        User::with_script(&script)
            .save("in", START)
            .run("check cubes -p 1 --with 'sh p' --reads in")
            .exits(code)
            .prints("on random 1: fast says")
            .prints(summary);
    }
}

#[test]
fn a_right_answer_stands_if_the_program_crashes_afterwards() {
    let user = User::with_script("solve cubes 1; echo 'Error: no part 2 yet' >&2; exit 1");
    user.run("check cubes -p 1 --with 'sh p'")
        .exits(0)
        .says("exited with code 1, but it had printed");
    user.run("check cubes --with 'sh p'")
        .exits(2)
        .says("part 2: the solver `program` exited with code 1");
}

#[test]
fn a_program_may_keep_its_work_in_a_file_with_a_fixed_name() {
    let user = User::with_script("cat >shared; sleep 0.05; solve cubes 1 <shared");
    user.run("check cubes -p 1 --with 'sh p' --random 10").exits(0).prints("10 of 10 agreed");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn each_way_to_fail_shows_the_programs_own_words() {
    for (script, cause) in [
        (
            "printf 'x.js:1\nTypeError: no\nNode.js v20' >&2; exit 3",
            "exited with code 3: TypeError: no\n  | x.js",
        ),
        ("echo 'So far'; sleep 600", "timed out after 2 s\n  | So far"),
        (
            "yes $(printf 'More%.0s' $(seq 900))",
            "printed more than 1024 MiB, and was stopped\n  | More",
        ),
        ("printf 'day18\\033]0;x\\n'", "printed no number\n  | day18"),
        ("cat day17.txt", "help: --reads"),
        ("echo 'Usage: p FILE'; exit 1", "write {} in the command"),
        ("od -An -N4 -tu4 /dev/urandom; echo $$", "other numbers each time"),
    ] {
        let limit = if script.contains("sleep") { "--timeout 2" } else { "" };
        User::with_script(script)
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
        User::with_script("").run(args).exits(2).says(cause);
    }
}
