//! A crate that has one `aoc_lib!` for each of its features.

use std::{fs, path::Path};

use crate::{
    server::{Server, message, page, reply},
    user::User,
};

const MANIFEST: &str = r#"
[package]
name = "years"
edition = "2024"

[workspace]

[dependencies]
aoc-runner = "0.3"
aoc-runner-derive = "0.3"

[features]
old = []
"#;

const LIBRARY: &str = r#"use aoc_runner_derive::{aoc, aoc_lib};
#[cfg(feature = "old")] #[aoc(day1, part1)] fn old(_: &str) -> u16 { 21 }
#[cfg(not(feature = "old"))] #[aoc(day1, part1)] fn new(_: &str) -> u16 { 22 }
#[cfg(feature = "old")] aoc_lib! { year = 2021 }
#[cfg(not(feature = "old"))] aoc_lib! { year = 2022 }
"#;

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn the_year_is_the_one_that_was_compiled() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("years");
    fs::create_dir_all(root.join("src")).unwrap();
    fs::write(root.join("Cargo.toml"), MANIFEST).unwrap();
    fs::write(root.join("src/lib.rs"), LIBRARY).unwrap();
    fs::copy("../Cargo.lock", root.join("Cargo.lock")).unwrap();
    let server = Server::start();
    let mut user: User = server.user().with_tools();
    user.words = ["--crate", root.to_str().unwrap(), "--input-dir", "."].map(String::from).into();

    for (features, year) in [("", 2022), ("--features old", 2021)] {
        server
            .on(&format!("GET /{year}/day/1/input"), [reply(200, "1\n")])
            .on(&format!("GET /{year}/day/1"), [page(&[])])
            .on(&format!("POST /{year}/day/1/answer"), [message("That's the right answer!")]);
        user.run(&format!("fetch 1 {features}")).exits(0).prints(&format!("{year}/day1.txt"));
        let sent = format!("{} is correct; sent to {year} day 1", year - 2000);
        user.run(&format!("submit 1 {features}")).exits(0).prints(&sent);
    }
    user.run("new 2").exits(2).says("each of 2021 and 2022");
}
