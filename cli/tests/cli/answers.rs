use crate::user::{OURS, Outcome, SCAN, START, User};

const FILE: &str = "input/answers.toml";

/// `sha256sum` of `START` as a clean file.
const START_DIGEST: &str = "a0e4dbc9a43b8bf8681b1332b49f21fd735520f9e2f3d9cdbba0f35ee73919b2";

fn with_start() -> User {
    let user = User::new();
    user.save("input/2020/day17.txt", START);
    user
}

fn entry(part: u8, rest: &str) -> String {
    format!("puzzle = \"cubes\"\npart = {part}\ngrid = \"{START_DIGEST}\"\n{rest}\n")
}

#[test]
fn a_recorded_answer_judges_that_grid_and_question_only() {
    let user = with_start();
    user.run("record cubes -p 1 112").exits(0);
    user.run("record -d 17 -p 2 849").exits(0);
    user.run("run cubes").exits(1).prints("correct\n").prints("wrong (expected 849)\n");
    let outcome = user.pipe(START.replace('\n', "\r\n"), "run cubes -i - --json").exits(1);
    assert_eq!(
        [outcome.each("verdict"), outcome.each_if_any("expected")],
        [["correct", "wrong"], ["absent", "849"]]
    );

    assert_eq!(user.pipe("###", "run cubes -p 1 -i - --json").each("verdict"), ["unknown"]);
    for changed in ["-p 1 --steps 5", "--dims 3"] {
        assert_eq!(
            user.run(&format!("run cubes {changed} --json")).exits(0).each("verdict"),
            ["unknown"]
        );
    }
    user.run("record cubes -p 2 848").exits(0).prints("in place of 849");
    assert_eq!(user.run("run cubes --steps 6 --json").exits(0).each("verdict"), ["correct"; 2]);
}

#[test]
fn not_done_wins_over_wrong() {
    let user = with_start();
    user.run("record cubes -p 1 1").exits(0);
    user.save("input/foobar/nebula.txt", "").run("run").exits(2).prints("wrong (expected 1)");
}

#[test]
fn foobars_examples_are_known_and_other_scans_are_recorded_by_hand() {
    let user = User::new();
    for scan in ["O.O\n.O.\nO.O", SCAN, "OO.O.O.OO.\nOO....OOO.\nOO.......O\n.O....OO.."] {
        assert_eq!(user.pipe(scan, "run nebula -i - --json").each("verdict"), ["correct"]);
    }
    user.pipe(SCAN, "record nebula 255 -i -").exits(2).says("published answer is 254");
    user.pipe("O", "record nebula 4 -i -").exits(0);
    assert_eq!(user.pipe("[[true]]", "run nebula -i - --json").each("verdict"), ["correct"]);
}

#[test]
fn record_refuses_samples_and_malformed_requests() {
    let user = User::new();
    user.run("record nebula 5").exits(2).says("sample");
    user.run("record cubes 5").exits(2).says("needs a part");
    user.run("record cubes -p 3 5").exits(2).says("no part 3");
    let two_lines = user.command("record cubes -p 1").arg("1\n2").output().unwrap();
    Outcome::from(two_lines).exits(2).says("one line");
    user.run("record -p 1 5").exits(2).says("needs a puzzle");
    assert_eq!(user.list("."), [""; 0]);
}

#[test]
fn check_runs_every_solver_and_counts_what_is_unrecorded() {
    let user = with_start();
    user.run("record cubes -p 1 112").exits(0);
    let outcome = user
        .run(&format!("check cubes --json {OURS}"))
        .exits(0)
        .says("1 of 2 correct\n1 of 2 agreed");
    assert_eq!(outcome.each("solver"), ["fast", "reference", "fast", "reference"]);
    assert_eq!(outcome.each("verdict"), ["correct", "correct", "unknown", "unknown"]);
    user.run("record cubes -p 2 1").exits(0);
    user.run(&format!("check cubes {OURS}")).exits(1).prints("reference").prints("1 of 2 wrong");
    user.pipe(format!("{}\n", "O".repeat(14)).repeat(14), &format!("check nebula -i - {OURS}"))
        .exits(0)
        .says("`reference` is left out");
}

/// This is the format that users have on disk. It must always open.
#[test]
fn a_version_1_file_written_by_hand_is_obeyed_and_its_comments_survive() {
    let text = format!(
        "# mine\nversion = 1 # so far\nwait_until = 5\n\n# first try\n[[answer]]\n{}\n[[rejected]]\n{}\n\
         [[input]]\npuzzle = \"cubes\"\naccount = \"00\"\ngrid = \"{START_DIGEST}\"\n# the end\n",
        entry(1, "value = 111 # from memory\nsource = \"user\"\nnote = \"?\""),
        entry(2, "value = \"800\"\nhint = \"too high\""),
    );
    let user = with_start();
    user.save(FILE, &text)
        .run("run cubes")
        .exits(1)
        .prints("expected 111")
        .prints("800 is too high");
    user.run("record cubes -p 1 112").exits(0);
    assert_eq!(user.read(FILE), text.replace("111 #", "\"112\" #"));
    user.pipe("O", "record nebula 4 -i -").exits(0);
    assert!(
        text.lines()
            .filter(|line| !line.contains("111"))
            .all(|line| user.read(FILE).contains(line))
    );
}

#[test]
fn an_answer_without_quotes_may_have_any_number_of_digits() {
    let long = "9".repeat(60);
    let answer = entry(1, &format!("value = {long}\nsource = \"user\""));
    let user = with_start();
    user.save(FILE, format!("version = 1\n[[answer]]\n{answer}"));
    assert_eq!(user.run("cubes -p 1 --json").exits(1).each("expected"), [long]);
}

#[test]
fn the_user_does_not_overrule_the_site() {
    let text =
        format!("version = 1\n[[answer]]\n{}", entry(1, "value = \"112\"\nsource = \"site\""));
    let user = with_start();
    user.save(FILE, &text).run("record cubes -p 1 113").exits(2).says("the site accepted 112");
    user.run("record cubes -p 1 112").exits(0);
    assert_eq!(user.read(FILE), text);
}

#[test]
fn a_damaged_or_newer_file_is_named_and_never_overwritten() {
    let answer = |rest| format!("[[answer]]\n{}", entry(1, rest));
    for (text, cause) in [
        ("version = 1\n\n[[answer\n".into(), "line 3"),
        ("version = 2\n[future]\n".into(), "format version 2"),
        ("# no version\n".into(), "missing field `version`"),
        ("version = 1\n[[answers]]\n".into(), "line 2: unknown field `answers`"),
        ("version = 1\nanswer = []\n".into(), "line 2: `answer` must be written as"),
        (
            format!("version = 1\n{}", answer("value = 1.5\nsource = \"user\"")),
            "line 6: invalid type: floating point `1.5`, expected a whole number",
        ),
        (format!("version = 1\n{}", answer("value = 1")), "line 2: missing field `source`"),
        (
            format!("version = 1\n{0}{0}", answer("value = 1\nsource = \"user\"")),
            "line 8: this is a second answer",
        ),
    ] {
        let user = with_start();
        user.save(FILE, &text)
            .run("run cubes")
            .exits(2)
            .says("answers.toml")
            .says(cause)
            .prints("848");
        user.run("record cubes -p 1 112").exits(2).says(cause);
        assert_eq!(user.read(FILE), text);
    }
}

#[test]
fn commands_at_once_lose_no_entry() {
    let user = User::new();
    let record = |n: usize| {
        user.save(&format!("{n}.txt"), "O".repeat(n))
            .command(&format!("record nebula {n} -i {n}.txt"))
            .spawn()
    };
    for child in (1..=16).map(record).collect::<Vec<_>>() {
        Outcome::from(child.unwrap().wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(user.read(FILE).matches("[[answer]]").count(), 16);
    assert_eq!(user.list("input"), [".gitignore", "answers.lock", "answers.toml"]);
}

#[test]
fn any_line_can_be_recorded_and_a_count_loses_its_leading_zeros() {
    let user = with_start();
    user.run("record cubes -p 1 -5").exits(0).says("digits only");
    user.run("run cubes -p 1").exits(1).prints("expected -5");
    user.run("record 17 -p 1 00112").exits(0);
    user.run("record 17 -p 1 1,112").exits(2).says("recorded answer is kept");
    user.run("run cubes -p 1").exits(0).prints("correct");
}

#[test]
fn entries_follow_a_day_that_gained_a_name_and_outlive_one_that_is_gone() {
    let ours = entry(1, "value = 112\nsource = \"user\"");
    let gone = ours.replace("cubes", "gone").replace("112", "\"a word\"");
    let text =
        format!("version = 1\n[[answer]]\n{}[[answer]]\n{gone}", ours.replace("cubes", "day17"));
    let user = with_start();
    user.save(FILE, &text).run("run cubes -p 1").exits(0).prints("correct");
    user.run("record cubes -p 2 848").exits(0);
    assert!(user.read(FILE).starts_with(&text));
}

#[test]
fn a_second_answer_is_found_among_thousands() {
    let answer = |n: usize| {
        entry(1, "value = 1\nsource = \"user\"").replace(START_DIGEST, &format!("{n:064}"))
    };
    let entries = (0..5000).chain([2500]).map(|n| format!("[[answer]]\n{}", answer(n)));
    let text = format!("version = 1\n{}", itertools::join(entries, ""));
    with_start()
        .save(FILE, text)
        .run("run cubes")
        .exits(2)
        .says("line 30002: this is a second answer");
}

#[test]
fn a_comment_in_latin_1_is_read_past_but_never_lost() {
    let text = format!("\nversion = 1\n[[answer]]\n{}", entry(1, "value = 112\nsource = \"user\""));
    let (user, bytes) = (with_start(), [b"# Entr\xE9e", text.as_bytes()].concat());
    user.save(FILE, &bytes).run("cubes -p 1").exits(0).prints("correct");
    user.run("record cubes -p 2 848").exits(2).says("save it as UTF-8");
    assert_eq!(std::fs::read(user.path(FILE)).unwrap(), bytes);
}
