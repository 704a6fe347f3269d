//! A crate with misbehaving solvers, built once for all tests.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use crate::user::User;

/// The unruly crate's manifest. It needs only crates that are in our own lock file, and so no network.
const MANIFEST: &str = r#"
[package]
name = "unruly"
edition = "2024"

[dependencies]
aoc-runner = "0.3"
aoc-runner-derive = "0.3"
patched = { package = "smallvec", version = "1.99" }
helper = { package = "my-helper", path = "helper" }

[features]
default = ["on"]
on = []
off = []

[patch.crates-io]
smallvec.path = "smallvec"
"#;

pub static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("unruly");
    for (file, text) in [
        // This ends the project here, and not at the top of our own checkout.
        (".git/HEAD", ""),
        ("Cargo.toml", MANIFEST),
        ("Cargo.lock", &fs::read_to_string("../Cargo.lock").unwrap()),
        (".cargo/config.toml", "[env]\nFROM_CARGO = '7'"),
        ("src/lib.rs", include_str!("fixtures/unruly.rs")),
        (
            "smallvec/Cargo.toml",
            "[package]\nname = 'smallvec'\nversion = '1.99.0'\nedition = '2024'",
        ),
        ("smallvec/src/lib.rs", "pub const SEVEN: u8 = 7;"),
        ("helper/Cargo.toml", "[package]\nname = 'my-helper'\nedition = '2024'"),
        ("helper/src/lib.rs", "pub fn add(a: u8, b: u8) -> u8 { a + b }"),
        ("examples.toml", include_str!("fixtures/examples.toml")),
    ] {
        let path = folder.join(file);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }
    folder
});

impl User {
    /// Every command is then about that crate, with this user's own inputs.
    pub fn in_unruly_crate(self) -> Self {
        let mut user = self.with_tools();
        for day in 1..=7 {
            user.save(&format!("input/2020/day{day}.txt"), "1\n2\n");
        }
        user.words =
            ["--crate", UNRULY.to_str().unwrap(), "--input-dir", "input"].map(String::from).into();
        user
    }
}
