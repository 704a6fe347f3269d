//! A crate in a real workspace, with features, a build script and helpers.
#![cfg(unix)]

use std::{fs, path::Path};

use crate::user::User;

const WORKSPACE: &str = r#"
[workspace]
members = ["season", "common"]
resolver = "3"

[workspace.package]
edition = "2024"

[workspace.dependencies]
aoc-runner = "0.3"
aoc-runner-derive = "0.3"
common = { path = "common" }
"#;

const MANIFEST: &str = r#"
[package]
name = "season"
edition.workspace = true

[dependencies]
aoc-runner = { workspace = true, optional = true }
aoc-runner-derive.workspace = true
memchr = { version = "2", optional = true }

[target.'cfg(unix)'.dependencies]
common.workspace = true

[features]
default = ["aoc-runner", "memchr"]
extra = []
"#;

const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rustc-check-cfg=cfg(scripted)\ncargo::rustc-cfg=scripted");
}"#;

const LIBRARY: &str = r#"use aoc_runner_derive::{aoc, aoc_lib};
#[cfg(feature = "memchr")] #[aoc(day1, part1, optional)] fn a(_: &str) -> u8 { 1 }
#[cfg(not(feature = "memchr"))] #[aoc(day1, part1, fallback)] fn b(_: &str) -> u8 { 1 }
#[cfg(scripted)] #[aoc(day1, part1, scripted)] fn c(_: &str) -> u8 { 1 }
#[cfg(feature = "extra")] #[aoc(day1, part1, extra)] fn d(_: &str) -> u8 { 1 }
#[aoc(day2, part1)] fn e(text: &str) -> u8 { common::add(255, text.len() as u8) }
#[aoc(day2, part2)] fn f(_: &str) -> String { std::env::var("CARGO_MANIFEST_DIR").unwrap() }
fn check(text: &str) { debug_assert!(text.is_empty(), "not empty") }
#[aoc(day3, part1)] fn g(text: &str) -> u8 { check(text); 3 }
fn never_called() {}
// More goes here.
aoc_lib! { year = 2021 }
"#;

/// The steps share one test, since each changes what is built.
#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_member_of_a_workspace_has_the_solvers_that_cargo_compiles() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("workspace");
    let save = |file: &str, text: &str| {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), text).unwrap();
    };
    save("Cargo.toml", WORKSPACE);
    save("Cargo.lock", &fs::read_to_string("../Cargo.lock").unwrap());
    save("common/Cargo.toml", "[package]\nname = 'common'\nedition.workspace = true");
    save("common/src/lib.rs", "pub fn add(a: u8, b: u8) -> u8 { a + b }");
    save("season/Cargo.toml", MANIFEST);
    save("season/build.rs", BUILD_SCRIPT);
    save("season/src/lib.rs", LIBRARY);
    for day in 1..=3 {
        save(&format!("season/input/2021/day{day}.txt"), "x\n");
    }
    let season = root.join("season").canonicalize().unwrap().display().to_string();
    let mut user = User::new().with_tools();
    user.words = vec!["--crate".into(), season.clone()];

    let first = user.run("check 1 --json").exits(0);
    assert_eq!(first.each("solver"), ["optional", "scripted"]);
    assert_eq!(first.err.matches("is never used").count(), 1, "{first:#?}");
    let with_feature = user.run("check 1 --features extra --json").exits(0);
    assert_eq!(with_feature.each("solver"), ["optional", "scripted", "extra"]);
    user.run("1 --features typo").exits(2).says("has no feature `typo`");

    let again = user.run("2 --json").exits(2).says("attempt to add with overflow");
    assert_eq!(again.each("answer"), [season.as_str()]);
    assert!(!again.err.contains("never used"), "{again:#?}");
    let mut in_target =
        fs::read_dir(root.join("target")).unwrap().map(|entry| entry.unwrap().path());
    let ours = in_target.find(|folder| folder.join("Cargo.toml").exists()).unwrap();
    let worker = fs::read_to_string(ours.join("Cargo.toml")).unwrap();
    assert!(worker.contains("resolver = \"3\""), "{worker}");

    user.run("3").exits(0);
    user.run("3 --debug").exits(2).says("not empty").says("season::g").says("lib.rs:9:");

    for (more, hint) in [
        (
            "#[aoc_runner_derive::aoc_generator(day4)]\nfn p(t: &str) -> Vec<&str> { vec![t] }\n\
             #[aoc(day4, part1)]\nfn h(_: &[&str]) -> u8 { 4 }",
            "help: a generator cannot return anything that borrows",
        ),
        (
            "#[aoc_runner_derive::aoc_generator(day4, part1)]\nfn p(_: &str) -> u8 { 4 }\n\
             #[aoc(day4, part1)]\nfn h(n: &u8) -> u8 { *n }\n\
             #[aoc(day4, part2)]\nfn i(n: &u8) -> u8 { *n }",
            "help: this solver has no generator",
        ),
    ] {
        save("season/src/lib.rs", &LIBRARY.replace("// More goes here.", more));
        user.run("4").exits(2).says(hint);
    }
}

#[test]
fn a_crate_that_is_made_inside_a_workspace_is_one_that_cargo_accepts() {
    let user = User::new().with_tools();
    user.save("Cargo.toml", "[workspace]\nmembers = []").run("new 2022 1").exits(0);
    let mut cargo = user.prepare(std::process::Command::new("cargo"));
    cargo.args(["metadata", "--no-deps"]).current_dir(user.path("aoc2022"));
    crate::user::Outcome::from(cargo.output().unwrap()).exits(0);
}
