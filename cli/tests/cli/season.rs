//! Starting a season: `new`, the calendar and `examples.toml`.

use crate::{
    server::{Server, page, reply},
    user::{Outcome, User},
};

#[test]
fn our_own_crate_takes_examples_too_and_names_damage() {
    let user = User::new();
    user.save("examples.toml", "\u{FEFF}[[day17]]\r\ntext = '''\r\n###\r\n'''\r\npart2 = 312\r\n");
    let outcome = user.run("cubes -p 2 --example --json").exits(0);
    assert_eq!(
        [outcome.each("input"), outcome.each("verdict")],
        [["example 2", "example 3"], ["correct"; 2]]
    );
    for (text, cause) in [
        ("[[day1]\n", "line 1"),
        ("[[day1]]\npart1 = 1", "line 1: `text` is missing"),
        ("[[day1]]\ntext = ''\npart3 = 1", "line 3: unknown field `part3`"),
        ("[[day1]]\ntext = ''\npart1 = 1.5", "a whole number, or text"),
        ("[[dya1]]\ntext = ''", "`dya1` is not known"),
        ("[day1]\ntext = ''", "must be written as [[day1]]"),
        ("[[day1]]\ntext = ''\nfile = 'a'", "but not both"),
    ] {
        assert_eq!(
            user.save("examples.toml", text)
                .run("--example")
                .exits(2)
                .says("examples.toml")
                .says(cause)
                .out,
            ""
        );
    }
}

#[test]
fn what_is_no_crate_is_named_and_left_alone() {
    let user = User::new();
    user.save("empty/notes", "")
        .save("plain/Cargo.toml", "[package]\nname = 'plain'")
        .save("plain/src/lib.rs", "// aoc_lib! { year = 2022 }")
        .save("torn/Cargo.toml", "[package");
    for (folder, cause) in
        [("empty", "no Cargo.toml"), ("plain", "has no `aoc_lib!"), ("torn", "is damaged")]
    {
        user.run(&format!("--crate {folder}")).exits(2).says("no cargo-aoc crate").says(cause);
    }
    user.run("new 2022 1 --crate plain").exits(2);
    assert_eq!(
        [user.list("plain"), user.list("plain/src")],
        [&["Cargo.toml", "src"][..], &["lib.rs"]]
    );
    let mut user = user;
    user.env.push(("PATH", user.path("empty").display().to_string()));
    user.run("new 2022 1").exits(0);
    user.run("--crate aoc2022").exits(2).says("`cargo` was not found");
}

#[test]
fn new_adds_to_a_crate_and_overwrites_nothing() {
    let server = Server::start();
    let user = server.on("GET /2022/day/5/input", [reply(200, "five\n")]).user();
    user.run("new 2022 5").exits(0).prints("saved your input as aoc2022/input/2022/day5.txt");
    assert!(user.read("aoc2022/.gitignore").contains("/input/"));
    user.save("aoc2022/src/day25.rs", "// Mine.")
        .run("new 2022 25")
        .exits(0)
        .says("is not fetched");
    let files = || {
        ["src/lib.rs", "src/day5.rs", "src/day25.rs", "examples.toml"]
            .map(|it| user.read(&format!("aoc2022/{it}")))
    };
    let before = files();
    assert!(before[0].contains("mod day5;\nmod day25;\n") && before[2] == "// Mine.");
    assert!(before[3].contains("[[day5]]") && before[3].contains("[[day25]]"));

    user.run("new 2022 5").exits(0).prints("has this day already");
    user.run("new 2022 25").exits(0).prints("has this day already");
    user.run("new 2021 1 --crate aoc2022").exits(2).says("for 2022");
    assert_eq!(files(), before);
    user.save("aoc2022/examples.toml", "[").run("new 2022 6").exits(2).says("examples.toml");
    assert_eq!(user.list("aoc2022/src"), ["day25.rs", "day5.rs", "lib.rs"]);
}

#[test]
fn the_sites_calendar_is_followed() {
    let server = Server::start();
    let user = server.user();
    for (date, cause) in [
        ("2014 1", "first was in 2015"),
        ("2024 26", "1 to 25"),
        ("2025 13", "1 to 12"),
        ("2024 0", "no day 0"),
        ("1 2024", "the year comes first"),
    ] {
        user.run(&format!("new {date}")).exits(2).says(cause);
    }
    assert_eq!(user.list("."), [""; 0]);
    user.run("new 9999 12").exits(0).says("still locked");
    assert!(!user.read("aoc9999/src/day12.rs").contains("part2"));
    user.run("fetch --crate aoc9999").exits(0).says("still locked");
    user.run("fetch 12 --crate aoc9999").exits(2).says("still locked");
    user.run("submit 12 7 --crate aoc9999").exits(2).says("still locked");
    user.run("fetch 13 --crate aoc9999").exits(2).says("no day 13");
    assert_eq!(server.lines(), [""; 0]);

    server.on("GET /2025/day/12/input", [reply(200, "x\n")]).on("GET /2025/day/12", [page(&["7"])]);
    user.run("new 2025 12").exits(0);
    user.run("submit 12 -p 2 7 --crate aoc2025").exits(2).says("only one answer");
    for _ in 0..2 {
        user.run("fetch --crate aoc2025").exits(0).prints("7 for part 1");
    }
    assert_eq!(server.lines(), ["GET /2025/day/12/input", "GET /2025/day/12"]);
}

#[test]
fn an_example_needs_no_answer_and_may_be_a_file() {
    let user = User::new();
    user.save("row.txt", "###").save("examples.toml", "[[day17]]\nfile = 'row.txt'");
    let outcome = user.run("17 -p 2 --example --json").exits(0);
    assert_eq!(
        [outcome.each("answer"), outcome.each("verdict")],
        [["848", "312"], ["correct", "unknown"]]
    );
    user.save("examples.toml", "[[day17]]\nfile = 'gone.txt'")
        .run("17 --example")
        .exits(2)
        .says("gone.txt");
}

#[test]
fn new_keeps_to_the_crates_habits_from_any_of_its_folders() {
    let user = User::new();
    user.run("new 2022 1").exits(0);
    let library = "\u{FEFF}pub mod day08;\n/*\nmod day3;\n*/\naoc_lib! { year = 2022 }\n";
    let examples = "\u{FEFF}[[day8]]\ntext = 'é'\n".encode_utf16().flat_map(u16::to_le_bytes);
    user.save("aoc2022/src/lib.rs", library)
        .save("aoc2022/examples.toml", examples.collect::<Vec<u8>>());

    let mut from_src = user.command("new 2022 9");
    Outcome::from(from_src.current_dir(user.path("aoc2022/src")).output().unwrap()).exits(0);
    assert_eq!(user.list("aoc2022/src"), ["day09.rs", "day1.rs", "lib.rs"]);
    assert_eq!(user.read("aoc2022/src/lib.rs"), library.replace("day08;", "day08;\nmod day09;"));
    assert!(user.read("aoc2022/examples.toml").starts_with("[[day8]]\ntext = 'é'\n"));
}

#[test]
fn days_that_are_started_at_once_are_all_declared() {
    let user = User::new();
    let commands: Vec<_> =
        (1..=8).map(|day| user.command(&format!("new 2022 {day}")).spawn().unwrap()).collect();
    for command in commands {
        Outcome::from(command.wait_with_output().unwrap()).exits(0);
    }
    let library = user.read("aoc2022/src/lib.rs");
    assert_eq!(library.matches("mod day").count(), 8, "{library}");
    assert_eq!(user.read("aoc2022/examples.toml").matches("[[day").count(), 8);
    // `cargo aoc -g` includes this file, where an inner comment would not compile.
    assert!(!library.contains("//!"));
}

#[test]
fn the_help_under_cargo_speaks_of_days() {
    for command in ["", "run", "check", "bench", "submit", "record", "fetch", "new", "play", "read"]
    {
        let help = User::new().run(&format!("--under-cargo {command} --help")).exits(0).out;
        for word in ["nebula", "lights", "cubes", "simd", "PUZZLE"] {
            assert!(!help.contains(word), "{word} in {help}");
        }
    }
}
