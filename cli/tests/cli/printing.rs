//! The ways in which programs print their answers.
#![cfg(unix)]

use crate::user::User;

/// `answers` sets $a and $b by `at PART`. In `prints`, `took` is a number that is new each time.
fn user_whose_program(prints: &str, answers: &str) -> User {
    let helpers =
        r#"took() { echo $(($$ + 2000)); }; rows=$(cat); at() { echo "$rows" | solve lights $@; }"#;
    User::with_script(&format!("{helpers}\n{answers}\n{prints}"))
}

const RIGHT: &str = "a=$(at 1); b=$(at 2)";

const LAYOUTS: [&str; 10] = [
    "echo \"Part 1: After 100 steps there are $a lights on.\"; echo \"Part 2: After 100 steps there are $b lights on.\"",
    "echo \"Part 1 (100 steps): $a\"; echo \"Part 2 (100 steps): $b\"",
    "echo $a; echo $b; echo Time: $(took) ms",
    "echo $a; echo $b; echo Time: $(took)",
    "echo Part 1: $a; echo Part 1 took $(took) ms; echo Part 2: $b; echo Part 2 took $(took) ms",
    "echo Day 17: 654 57; echo Day 18: $a $b; echo Day 19: 509 195",
    "printf 'step 100\\033[2K\\033[G%d\\n%05d' $a $b",
    "echo $a >&2; echo $b >&2; echo Day 18 is done",
    "echo $a,$b",
    "seq 50000 | sed 's/.*/cell &, 3 around/'; echo $a; seq 50000 | sed 's/.*/cell &, 2 around/'; echo $b",
];

#[test]
fn right_answers_are_found_however_they_are_printed() {
    for layout in LAYOUTS {
        let user = user_whose_program(layout, RIGHT);
        let outcome = user.run("lights --with 'sh p' --json").exits(0);
        assert_eq!(outcome.each("answer"), ["841", "835"], "{layout}");
        user.run("check lights --with 'sh p' --random 2").exits(0).prints("4 of 4 agreed");
    }
}

#[test]
fn a_wrong_answer_is_found_in_the_same_place() {
    for layout in LAYOUTS {
        let user = user_whose_program(layout, "a=$(at 1); b=$(($(at 2) + 1))");
        let outcome = user.run("lights --with 'sh p' --json").exits(0);
        assert_eq!(outcome.each("answer"), ["841", "836"], "{layout}");
    }
}

#[test]
fn a_lone_right_number_needs_no_part() {
    for (prints, part) in [("echo $a", 1), ("echo After 100 steps: $b", 2), ("echo Part 1: $b", 2)]
    {
        user_whose_program(prints, RIGHT)
            .run("check lights --with 'sh p'")
            .exits(0)
            .says(&format!("answers only part {part}"))
            .prints("1 of 2 agreed");
    }
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_step_too_many_is_wrong_although_the_right_count_is_printed_on_the_way() {
    let prints = "for n in 98 99 100 101; do echo step $n: $(at 1 --steps=$n); done";
    let outcome = user_whose_program(prints, "")
        .run("check lights -p 1 --with 'sh p' --json --shrink 0")
        .exits(1);
    assert_eq!(outcome.each_if_any("differs_from"), ["absent", "fast"]);
}

#[test]
fn what_cannot_be_settled_gets_no_verdict() {
    user_whose_program("echo $a on and $((10000 - a)) off", RIGHT)
        .run("check lights --with 'sh p {part}' -p 1")
        .exits(2)
        .says("cannot tell whether its answer is in the line `841 on and 9159 off`")
        .prints("1 of 1 could not be checked");
}

#[test]
fn a_line_that_does_not_end_in_its_answer_is_quoted() {
    let user = user_whose_program("echo Part 1: $a lights; echo Part 2: $b", RIGHT);
    let outcome = user.run("lights --with 'sh p'").exits(0).says("line `Part 1: 841 lights`");
    assert!(!outcome.err.contains("Part 2"));
}

/// The number of times that the program ran.
fn runs_of(user: &User) -> usize {
    user.read(".log").lines().count()
}

#[test]
fn a_lone_wrong_number_takes_its_part_from_the_name_or_is_wrong_for_both() {
    let user = user_whose_program("echo >>~/.log; echo $(($(at 2) + 1))", "");
    user.run("check lights --with 'sh p'").exits(1).prints("841 for part 1 and 835 for part 2");
    user.save("part2.sh", user.read("p"))
        .run("check lights --with 'sh part2.sh' --shrink 0")
        .exits(1)
        .prints("part 2, on built-in sample: fast says 835, but program says 836");
}

#[test]
fn a_forgotten_reads_takes_two_runs_and_the_file_in_the_source_is_suggested() {
    let user = User::with_script("");
    user.save(
        "day17.sh",
        "echo >>~/.log; cat start.txt >/dev/null; echo Part 1: 113; echo Part 2: 849",
    )
    .save("start.txt", crate::user::START)
    .save("another.txt", "####\n#...\n....\n.##.\n")
    .run("check cubes --with 'sh day17.sh'")
    .exits(2)
    .says("add --reads start.txt");
    assert_eq!(runs_of(&user), 2);
}

#[test]
fn a_flood_and_a_second_part_leave_the_verdict_in_sight() {
    let answers = "a=$(at 1 --steps=101); b=$(at 2 --steps=101)";
    let outcome = user_whose_program("seq 500 | sed 's/.*/debug/' >&2; echo $a; echo $b", answers)
        .run("check lights --with 'sh p'")
        .exits(1)
        .prints("As in part 1, the cause is `one-step-long`.");
    assert_eq!(outcome.out.matches("They still differ").count(), 1, "{outcome:#?}");
    assert!(outcome.err.lines().count() < 20, "{outcome:#?}");
}

#[test]
fn the_other_part_is_suggested_only_if_no_part_is_named() {
    let script = "cat >in; one=$(solve cubes 1 <in); echo Part 1: $one; echo seen $((one * 3))";
    let user = User::with_script(script);
    user.run("check cubes --with 'sh p'").exits(2).says("if it answers only part 1, add -p 1");
    user.save_script("p", "n=$(solve cubes 1); echo on $n off $((n * 3))");
    let outcome = user.run("check cubes -p 1 --with 'sh p {part}'").exits(2);
    assert!(!outcome.says("label the answer").err.contains("add -p"));
}
