//! A crate of the user's own, whose files change between commands.
#![cfg(unix)]

use std::{fs, os::unix::fs::symlink, path::Path};

use crate::{
    server::{Server, message},
    user::{START, User},
};

/// A crate for 2022 without any day. Its builds are kept from one run of the tests to the next.
pub fn in_an_empty_crate(mut user: User, name: &str) -> User {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&kept).unwrap();
    let manifest = include_str!("../../src/project/templates/Cargo.toml.in");
    user.save("Cargo.toml", manifest.replace("$YEAR", "2022"))
        .save("Cargo.lock", fs::read("../Cargo.lock").unwrap())
        .save("src/lib.rs", "aoc_runner_derive::aoc_lib! { year = 2022 }\n");
    fs::create_dir_all(user.path("target/automata")).unwrap();
    symlink(kept, user.path("target/automata/build")).unwrap();
    user.words = vec!["--under-cargo".into()];
    user.with_tools()
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn an_older_file_that_is_moved_into_place_is_built_before_anything_is_sent() {
    let server = Server::with_sleigh();
    server.on("POST /2022/day/5/answer", [message("That's the right answer!")]);
    let user = in_an_empty_crate(server.user(), "moved");
    let day = |more: u8| {
        format!(
            "#[aoc_runner_derive::aoc(day5, part1)] fn f(_: &str) -> u8 {{ helper::N + {more} }}"
        )
    };
    user.save("day5.bak", day(2)).save("helper.bak", "pub const N: u8 = 20;");
    user.save("Cargo.toml", user.read("Cargo.toml") + "[dependencies.helper]\npath = 'helper'")
        .save("helper/Cargo.toml", "[package]\nname = 'helper'\nedition = '2024'")
        .save("helper/src/lib.rs", "pub const N: u8 = 10;")
        .save("src/lib.rs", format!("mod day5;\n{}", user.read("src/lib.rs")))
        .save("src/day5.rs", day(1));
    user.run("fetch 5").exits(0);
    let answer = |more: &str| user.run(&format!("5 -p 1 --json {more}")).exits(0).each("answer");
    assert_eq!([answer(""), answer("--debug")], [["11"]; 2]);

    // The crate itself is built again, but cargo sees nothing new in the helper.
    fs::rename(user.path("helper.bak"), user.path("helper/src/lib.rs")).unwrap();
    user.save("src/day5.rs", day(3));
    assert_eq!([answer(""), answer("--debug")], [["23"]; 2]);
    fs::rename(user.path("day5.bak"), user.path("src/day5.rs")).unwrap();
    user.run("submit 5 -p 1").exits(0).prints("22 is correct");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_helpers_helper_and_a_patch_are_the_users_code_too() {
    let user = in_an_empty_crate(User::new(), "deep");
    let package =
        |name: &str| format!("[package]\nname = '{name}'\nversion = '9.0.0'\nedition = '2024'\n");
    let adding = |more: u8| format!("pub fn add(n: u8) -> u8 {{ n + {more} }}");
    let library = "#[aoc_runner_derive::aoc(day1, part1)]
        fn f(text: &str) -> u8 { patched::add(utils::add(text.parse().unwrap())) }
        aoc_runner_derive::aoc_lib! { year = 2022 }";
    let more = "[dependencies.utils]\npath = 'utils'\n[dependencies.patched]\nversion = '9'\n\
                [patch.crates-io.patched]\npath = 'patched'\n\
                [profile.release.package.'patched@9.0.0']\nopt-level = 1";
    user.save("grid.bak", adding(2)).save("patched.bak", adding(20));
    user.save("Cargo.toml", user.read("Cargo.toml") + more)
        .save("src/lib.rs", library)
        .save("utils/Cargo.toml", package("utils") + "[dependencies.grid]\npath = '../grid'")
        .save("utils/src/lib.rs", "pub use grid::add;")
        .save("grid/Cargo.toml", package("grid"))
        .save("grid/src/lib.rs", adding(1))
        .save("patched/Cargo.toml", package("patched"))
        .save("patched/src/lib.rs", adding(10));
    let answer = || user.pipe("100", "1 -p 1 -i - --json").exits(0).each("answer");
    assert_eq!(answer(), ["111"]);
    for (folder, sum) in [("grid", "112"), ("patched", "122")] {
        let older = user.path(&format!("{folder}.bak"));
        fs::rename(older, user.path(folder).join("src/lib.rs")).unwrap();
        assert_eq!(answer(), [sum]);
    }
    user.pipe("255", "1 -p 1 -i -").exits(2).says("grid/src/lib.rs").says("with overflow");

    // Cargo builds a package below a workspace that does not list it, but will not describe it.
    user.save("outer/Cargo.toml", "[workspace]");
    fs::rename(user.path("grid"), user.path("outer/grid")).unwrap();
    user.save(
        "utils/Cargo.toml",
        user.read("utils/Cargo.toml").replace("../grid", "../outer/grid"),
    );
    user.pipe("255", "1 -p 1 -i -").exits(2).says("grid/src/lib.rs").says("with overflow");
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn a_solver_that_knows_its_crates_path_gets_no_input_of_ours() {
    let mut user = in_an_empty_crate(User::new(), "baked");
    // A home folder is no project.
    user.env.push(("HOME", "/nowhere".into()));
    let library = r#"
        #[aoc_runner_derive::aoc(day17, part1)]
        fn part1(text: &str) -> u8 {
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/seen"), text).unwrap();
            112
        }
        aoc_runner_derive::aoc_lib! { year = 2020 }"#;
    user.save("src/lib.rs", library).save("input/2020/day17.txt", START);
    user.run("check 17 --random 5").exits(2).says("    src/seen");
    assert_eq!(user.read("src/seen").trim_end(), START.trim_end());
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn the_build_folder_is_the_one_that_cargo_is_told_to_use() {
    let mut user = in_an_empty_crate(User::new(), "elsewhere");
    fs::remove_dir_all(user.path("target")).unwrap();
    let library = "#[aoc_runner_derive::aoc(day1, part1)] fn f(_: &str) -> u8 { 1 }\n";
    user.save("src/lib.rs", library.to_owned() + &user.read("src/lib.rs"))
        .save("input/2022/day1.txt", "x")
        .save(".cargo/config.toml", "build.target-dir = 'built'");
    user.run("bench 1").exits(0);
    user.env.push(("CARGO_TARGET_DIR", user.path("moved").display().to_string()));
    fs::rename(user.path("built"), user.path("moved")).unwrap();
    assert_eq!(user.run("bench 1 --json").exits(0).each("previous_solve_ns").len(), 1);
    assert!(!user.path("built").exists() && !user.path("target/automata").exists());
}
