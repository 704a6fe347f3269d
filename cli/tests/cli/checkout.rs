//! What `cargo automata` does in our checkout without a build. `.ci/as-a-user` tries the rest.

use std::fs;

use crate::user::{START, User};

/// A user in a checkout that has only our own days.
fn in_a_checkout() -> User {
    let mut user = User::new();
    let calendar = fs::read_to_string("../src/calendar.rs").unwrap();
    let is_a_users = |line: &&str| {
        line.contains("Row {")
            && !["nebula", "cubes", "lights"].iter().any(|ours| line.contains(ours))
    };
    let calendar: Vec<&str> = calendar.lines().filter(|line| !is_a_users(line)).collect();
    user.save("Cargo.toml", fs::read("../Cargo.toml").unwrap())
        .save("cli/Cargo.toml", "[package]\nname = 'cli'")
        .save("src/lib.rs", "mod calendar;\nmod puzzles;\naoc_lib! { year = 0 }")
        .save("src/calendar.rs", calendar.join("\n"))
        .save("src/puzzles/mod.rs", "");
    user.words = vec!["--under-cargo".into()];
    user
}

#[test]
fn a_number_that_could_mean_two_puzzles_is_neither_sent_nor_recorded() {
    let mut user = in_a_checkout();
    user.save("input/2020/day17.txt", START).save("input/2021/day17.txt", "x");
    user.run("record 17 -p 1 112").exits(0);
    user.run("new 2021 17").exits(0).prints("`cargo aoc -d 1` runs it");
    for command in ["record 17 -p 1 112", "record -d 17 --all", "submit day17", "submit 17 112"] {
        user.run(command).exits(2).says("name it as `2021 17` or `2020 17`");
    }
    user.run("record 2021 17 -p 1 45").exits(0).prints("2021/day17 part 1: recorded 45");
    user.run("record cubes -p 2 848").exits(0);

    // Plain `automata` was built without the new row.
    user.words.clear();
    for command in ["record 17 -p 1 45", "submit 17 -p 1 45"] {
        user.run(command).exits(2).says("name it as `2021 17` or `2020 17`");
    }
}

#[test]
fn a_rows_own_name_means_that_row_even_if_it_reads_as_a_day_or_a_date() {
    for name in ["day5", "2017_day5"] {
        let user = in_a_checkout();
        user.save("input/2017/day5.txt", "x").run("new 2017 5").exits(0);
        let mut rows: Vec<String> = user.read("src/calendar.rs").lines().map(Into::into).collect();
        let row = rows.remove(rows.len() - 2).replace("2017/day5", name);
        rows.insert(rows.len() - 1, row.replace("day: 1,", "day: 20,"));
        user.save("src/calendar.rs", rows.join("\n"));
        for answer in [7, 8, 9] {
            let recorded = format!("{name} part 1: recorded {answer}");
            user.run(&format!("record {name} -p 1 {answer}")).exits(0).prints(&recorded);
        }
        assert_eq!(user.read("input/answers.toml").matches(name).count(), 1);
    }
}

#[test]
fn a_broken_crate_in_the_checkout_is_not_taken_for_the_checkout() {
    let user = in_a_checkout();
    user.save("aoc2022/Cargo.toml", "[package]\nname = 'mine'\nname = 'mine'");
    let calendar = user.read("src/calendar.rs");
    let new = user.command("new 2022 2").current_dir(user.path("aoc2022")).output().unwrap();
    crate::user::Outcome::from(new).exits(2).says("Cargo.toml");
    assert_eq!(user.read("src/calendar.rs"), calendar);
}

#[test]
fn the_calendar_is_the_one_on_disk_from_any_folder_of_the_checkout() {
    let user = in_a_checkout();
    user.run("new 2018 1").exits(0);
    let calendar = user.read("src/calendar.rs");
    user.save("src/calendar.rs", calendar.replace("2018/day1", "drift"))
        .save("input/2018/day1.md", "Drifting");
    let read = user.command("read drift").current_dir(user.path("cli")).output().unwrap();
    crate::user::Outcome::from(read).exits(0).prints("Drifting");
    user.run("run --help").exits(0).prints("--steps").prints("drift");

    user.save("src/calendar.rs", calendar.replace("day: 1, name", "day: 17, name"));
    user.run("read 17").exits(2).says("src/calendar.rs: two rows have the day 17");
}

#[test]
fn a_checkout_of_another_version_asks_for_a_new_install() {
    let user = in_a_checkout();
    user.save("Cargo.toml", user.read("Cargo.toml").replace(env!("CARGO_PKG_VERSION"), "9.0.0"));
    user.run("lights").exits(2).says("`cargo install --path cli --locked`");
}
