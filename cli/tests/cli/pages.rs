//! The puzzle's text, the guessed examples, and the day and part that go without saying.

use crate::{
    server::{Server, page, reply, sleigh_page},
    user::User,
};

const TEXT: &str = "aoc2022/input/2022/day5.md";
const EXAMPLES: &str = "aoc2022/examples.toml";

fn started(server: &Server) -> User {
    let mut user = server.user();
    user.run("new 2022 5").exits(0);
    user.words = vec!["--crate".into(), "aoc2022".into()];
    server.requests();
    user
}

#[test]
fn the_text_is_asked_for_only_when_a_star_has_made_it_stale() {
    let server = Server::with_sleigh();
    let user = started(&server);
    assert!(user.read("aoc2022/src/day5.rs").contains("https://adventofcode.com/2022/day/5"));
    let first = user.run("read").exits(0).prints("Each line is a **sack**.]0;title For");
    assert!(!first.out.contains("Part Two") && !user.read(TEXT).contains('\x1b'));
    assert_eq!(server.lines(), [""; 0]);

    user.save(TEXT, user.read(TEXT) + "My note \x1b[2J\n");
    user.run("submit 30").exits(0).prints("day5 part 1: 30 is correct");
    for _ in 0..2 {
        user.run("read 5").exits(0).prints("My note \\u{1b}[2J").prints("## --- Part Two ---");
    }
    user.run("submit 200").exits(0).prints("day5 part 2: 200 is correct");
    for typo in ["day26", "d5", "part2"] {
        user.run(&format!("submit {typo}")).exits(2).says("there is no puzzle");
    }
    assert_eq!(
        server.lines(),
        ["POST /2022/day/5/answer", "GET /2022/day/5", "POST /2022/day/5/answer"]
    );
}

#[test]
fn git_ignores_all_that_we_save_in_a_crate_that_we_did_not_make() {
    let Some(with_git) = User::having("git") else { return };
    let server = Server::with_sleigh();
    let user = server.user();
    user.save("Cargo.toml", "[package]\nname = 'theirs'")
        .save("src/lib.rs", "aoc_lib! { year = 2022 }");
    user.run("read 5 --crate .").exits(0).prints("Sleigh Ballast");
    user.save("input/.gitignore", "/notes").save("input/2022/day5.txt", "mine");
    user.run("fetch 5 --force --crate .").exits(0).prints("kept the old file");
    assert!(user.read("input/.gitignore").starts_with("/notes\n"));
    let git = |args: &[&str]| {
        let mut git = with_git.prepare(std::process::Command::new("git"));
        String::from_utf8(git.args(args).current_dir(user.path(".")).output().unwrap().stdout)
            .unwrap()
    };
    git(&["init"]);
    let listed = git(&["status", "--short", "--untracked-files=all"]);
    assert_eq!(listed, "?? Cargo.toml\n?? input/.gitignore\n?? src/lib.rs\n");
}

#[test]
fn the_guess_takes_the_blank_entrys_place_and_gains_the_second_answer() {
    let server = Server::with_sleigh();
    let user = started(&server);
    let guessed = user.read(EXAMPLES);
    assert!(guessed.starts_with("# Guessed from"), "{guessed}");
    assert!(
        guessed.ends_with("[[day5]]\ntext = \"\"\"\n2\n3\n4\n\"\"\"\npart1 = 9\n"),
        "{guessed}"
    );

    user.save(EXAMPLES, format!("# Above\n{guessed}# Below\n").replace('\n', "\r\n"));
    user.run("submit 30").exits(0);
    user.run("read").exits(0);
    let refreshed = user.read(EXAMPLES);
    assert!(refreshed.starts_with("# Above\r\n# Guessed"), "{refreshed}");
    assert!(refreshed.ends_with("part1 = 9\r\npart2 = 24\r\n# Below\r\n"), "{refreshed}");
}

#[test]
fn an_entry_that_the_player_has_changed_is_never_touched() {
    for (old, new, gets_a_guess) in [
        ("part1 = 9", "part1 = 10", true),
        ("part1 = 9", "part1 = 9 # checked", true),
        ("part1 = 9", "part1 = 9\n\nenv = { SACKS = 3 }", true),
        ("part1 = 9", "part1 = 9\npart2 = 25", false),
    ] {
        let server = Server::with_sleigh();
        let user = started(&server);
        let changed = user.read(EXAMPLES).replace(old, new);
        user.save(EXAMPLES, &changed).run("submit 30").exits(0);
        user.run("read").exits(0);
        let added =
            user.read(EXAMPLES).strip_prefix(&changed).map(|added| added.contains("part2 = 24"));
        assert_eq!(added, Some(gets_a_guess), "{new}");
    }
}

#[test]
fn a_page_that_is_not_understood_gives_no_guess_and_loses_nothing() {
    let server = Server::with_sleigh();
    let user = started(&server);
    let before = [user.read(TEXT), user.read(EXAMPLES)];
    user.run("submit 30").exits(0);
    for odd_page in
        [page(&["30"]), reply(200, "<html>Log in to the hotel's network</html>"), reply(500, "")]
    {
        server.on("GET /2022/day/5", [odd_page]);
        user.run("read").exits(0).prints("Sleigh Ballast").says("lacks part 2");
        assert_eq!([user.read(TEXT), user.read(EXAMPLES)], before);
    }
    server.on("GET /2022/day/5", [sleigh_page(&["30"])]);
    user.save(TEXT, "Notes of my own").run("read").exits(0).prints("Notes of my own");
    assert_eq!(user.read(TEXT), "Notes of my own");
}

#[test]
fn a_bare_new_takes_todays_puzzle_or_else_the_next() {
    let server = Server::with_sleigh();
    let user = started(&server);
    user.save("aoc2022/src/day5.rs", "fn broken( {");
    user.run("new").exits(0).prints("src/day6.rs");
    user.run("new 9").exits(0).prints("src/day9.rs");
    user.run("new 2022").exits(2).says("that is no day");

    server.requests();
    let user = user.at(2 * 86_400 - 600);
    user.run("new").exits(0).prints("src/day7.rs").says("still locked");
    user.run("read 7").exits(2).says("still locked");
    assert_eq!(server.lines(), [""; 0]);
    user.run("submit 123").exits(2).says("day6 has no input");
}

#[test]
fn a_text_that_was_read_before_the_input_came_still_gets_its_guess() {
    let server = Server::with_sleigh();
    let user = server.on("GET /2022/day/5", [sleigh_page(&[])]).user();
    user.run("new 2022 4").exits(0);
    user.run("read 5 --crate aoc2022").exits(0);
    user.run("new 2022 5").exits(0).prints("guessed an example for part 1");
}

#[test]
fn a_repeated_submit_does_not_slip_into_part_2() {
    let server = Server::with_sleigh();
    let user = started(&server);
    assert_eq!(user.run("submit 30").exits(0).err, "");
    user.run("submit 30").exits(2).says("30 is the answer to part 1");
}

#[test]
fn the_last_day_has_no_open_part_2_and_a_day_26_is_not_the_current_one() {
    let server = Server::start();
    server
        .on("GET /2022/day/25/input", [reply(200, "1\n")])
        .on("GET /2022/day/25", [page(&["77"])]);
    let user = server.user();
    user.run("new 2022 25").exits(0);
    user.save(
        "aoc2022/src/day25.rs",
        "#[aoc(day25, part2)] fn a() {} #[aoc(day26, part1)] fn b() {}",
    );
    user.run("submit 77 --crate aoc2022").exits(0).prints("day25 part 1: 77 is correct; not sent");
}
