//! Naming the mistake behind a wrong answer.
#![cfg(unix)]

use itertools::Itertools;

use crate::user::User;

/// The corner of the sample: large enough to stay busy, and small enough for Python.
fn small_yard() -> String {
    let rows = include_str!("../../../input/2015/day18.sample.txt").lines();
    rows.take(24).map(|row| &row[..24]).join("\n")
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
        user.run("check cubes -p 1 --answer 1 --json").exits(1).says("None of the common mistakes");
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
fn past_the_puzzles_size_it_admits_that_no_mistake_was_tried() {
    let user = User::with_script("tr -cd '#' | wc -c");
    user.save("wide.txt", format!("{}\n", "#.#".repeat(34)).repeat(3));
    for suspect in ["--answer 1", "--with 'sh p' --shrink 0"] {
        let outcome = user
            .run(&format!("check lights -p 1 -i wide.txt {suspect}"))
            .exits(1)
            .prints("only up to the puzzle's own size");
        assert!(!outcome.out.contains("No mistake"), "{outcome:#?}");
    }
}

#[test]
fn a_mistake_that_matches_only_by_chance_is_not_named() {
    let user = User::with_script("n=$(tr -cd '#' | wc -c); [ $n = 35 ] && echo 1804 || echo $n");
    assert_eq!(
        user.run("check cubes -p 1 --with 'sh p' --json").exits(1).each_if_any("mistakes")[1],
        "[]"
    );
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn each_mistake_of_a_python_program_with_the_lights_is_named() {
    let names = "corners-late corners-not-last corners-once wraps negative-index in-place some-corners \
        extra-edge lost-edge rows-joined carried-over lost-edge+corners-late";
    each_is_named("lights", 2, names);
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn each_mistake_of_a_python_program_with_the_cubes_is_named() {
    each_is_named("cubes", 1, "no-growth small-box lonely-survive");
}

fn each_is_named(puzzle: &str, part: u8, own_names: &str) {
    let Some(user) = mistaken_user() else { return };
    let of_both = "counts-itself one-step-short one-step-long other-part neighbour-missing neighbour-twice wrong-rule wrong-steps";
    for name in own_names.split(' ').chain(of_both.split(' ')) {
        let with = format!("'python3 mistaken.py {puzzle}/{name} {{part}}'");
        let outcome =
            user.run(&format!("check {puzzle} -p {part} --with {with} --json --shrink 0")).exits(1);
        let expected = format!("[\"{}\"]", name.replace('+', "\",\""));
        assert_eq!(outcome.each_if_any("mistakes").last(), Some(&expected), "{outcome:#?}");
    }
}

fn mistaken_user() -> Option<User> {
    let user = User::having("python3")?;
    user.save("mistaken.py", include_str!("fixtures/mistaken.py"))
        .save("input/2015/day18.txt", small_yard());
    Some(user)
}

#[test]
fn the_sentence_gives_the_particulars_and_admits_to_a_mirror_image() {
    let Some(user) = mistaken_user() else { return };
    let check = |puzzle: &str| {
        user.run(&format!(
            "check {puzzle} -p 1 --with 'python3 mistaken.py {puzzle}/neighbour-missing 1'"
        ))
    };
    let lights = check("lights").prints("The neighbour up and to the left is never counted.");
    assert!(!lights.out.contains("mirror image"));
    check("cubes")
        .prints("(x, y, z) = (-1, 0, -1)")
        .prints("mirror image")
        .prints("(x, y, z) = (-1, 0, 1)");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_bug_that_is_not_known_gets_no_name_but_the_next_step_of_a_small_grid() {
    let Some(user) = mistaken_user() else { return };
    for puzzle in ["lights", "cubes"] {
        let outcome = user
            .run(&format!("check {puzzle} -p 1 --with 'python3 mistaken.py {puzzle}/unknown 1' -o 'my bug' --json --shrink 20"))
            .exits(1)
            .says(&format!("automata show {puzzle} -p 1 -i 'my bug' --steps 1"))
            .says(" -> ");
        assert_eq!(outcome.each_if_any("mistakes"), ["absent", "[]"]);
    }
}

#[test]
fn a_name_costs_few_runs() {
    let user = User::with_script("echo >>~/.log; solve cubes 1 --steps=3");
    user.run("check cubes -p 1 --with 'sh p'")
        .exits(1)
        .prints("The number of steps is 3, and not 6.");
    // Two runs give the answer, and show that it is no time.
    assert!(user.read(".log").len() <= 2 + 8);
}

#[test]
fn zeros_before_a_count_raise_no_dispute() {
    let outcome = User::new().run("check lights -p 1 --solver fast --answer 0841 --json").exits(0);
    assert_eq!(outcome.each("answer"), ["841"; 2]);
}

#[test]
fn a_lone_number_that_is_right_for_neither_part_is_wrong() {
    for part in [1, 2] {
        let user = User::with_script(&format!("solve cubes {part} '--steps 5'"));
        user.save(
            "input/2020/day17.txt",
            "#.#.##..\n.##..#.#\n#..###..\n.#.#...#\n##..#.#.\n..###..#\n#.#...##\n.##.#.#.\n",
        );
        user.run("check cubes --with 'sh p'").exits(1).prints("one-step-short");
    }
    let user = User::with_script("tr -cd '#' | wc -c | sed 's/$/0007/'");
    let outcome = user.run("check cubes --with 'sh p'").exits(1).says("wrong for both parts");
    assert!(!outcome.out.contains("could not be checked"), "{outcome:#?}");
}

#[test]
fn a_lone_number_is_not_blamed_for_answering_the_other_part() {
    let Some(user) = User::having("python3") else { return };
    user.save("yard.txt", small_yard()).save(
        "day18.py",
        "import sys\n\
         rows = sys.stdin.read().split()\n\
         cells = {(y, x) for y, row in enumerate(rows) for x in range(len(row))}\n\
         on = {(y, x) for y, x in cells if rows[y][x] == '#'}\n\
         corners = {(y, x) for y in (0, len(rows) - 1) for x in (0, len(rows[0]) - 1)}\n\
         around = lambda y, x: sum((y + i, x + j) in on for i in (-1, 0, 1) for j in (-1, 0, 1))\n\
         for _ in range(100): on = corners | {c for c in cells if around(*c) in (3, 3 + (c in on))}\n\
         print(len(on))",
    );
    let outcome =
        user.run("check lights --with day18.py -i yard.txt").exits(1).prints("`corners-late`");
    assert!(!outcome.out.contains("other-part"), "{outcome:#?}");
}

#[test]
fn a_mistake_is_not_named_if_the_program_is_right_on_the_small_input_that_should_show_it() {
    let check = |fewest_cells: u32| {
        let user = User::with_script(&format!(
            "grid=$(cat); cells=$(echo \"$grid\" | tr -cd '#' | wc -c)\n\
             echo Part 1: $(echo \"$grid\" | solve cubes 1 \"--steps $((cells < {fewest_cells} ? 6 : 5))\")"
        ));
        user.run("check cubes -p 1 --with 'sh p' --shrink 600").exits(1).out
    };
    assert!(check(0).contains("It has the mistake `one-step-short`"));
    assert!(!check(5).contains("It has the mistake"));
}
