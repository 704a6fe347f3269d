//! Naming the mistake behind a wrong answer.
#![cfg(unix)]

use itertools::Itertools;

use crate::user::User;

/// The corner of the sample: large enough to stay busy, and small enough for Python.
fn small_yard() -> String {
    let rows = include_str!("../../input/2015/day18.sample.txt").lines();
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
    let user = User::with_script("n=$(tr -cd '#' | wc -c); [ $n = 35 ] && echo 1804 || echo $n");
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
                "corners-once" | "other-part" if puzzle == "lights" => {
                    r#"["corners-once","other-part"]"#.into()
                }
                _ => format!("[\"{name}\"]"),
            };
            assert_eq!(outcome.each_if_any("mistakes")[1], expected, "{outcome:#?}");
        }
    }
}
