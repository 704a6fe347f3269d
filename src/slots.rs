//! Each puzzle's `cargo aoc` day and input file. `build.rs` compiles this file too.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub const NEBULA: Slot = slot!(5, "foobar/nebula");
pub const CUBES: Slot = slot!(17, "2020/day17");
pub const LIGHTS: Slot = slot!(18, "2015/day18");

pub const SLOTS: &[Slot] = &[NEBULA, CUBES, LIGHTS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The day that `cargo aoc` knows the puzzle by: the real one if that is free.
    pub day: u8,
    /// The user's file and the sample, within the input folder.
    pub file: &'static str,
    pub sample_file: &'static str,
    pub sample: &'static str,
}

macro_rules! slot {
    ($day:literal, $stem:literal) => {
        Slot {
            day: $day,
            file: concat!($stem, ".txt"),
            sample_file: concat!($stem, ".sample.txt"),
            sample: include_str!(concat!("../input/", $stem, ".sample.txt")),
        }
    };
}
use slot;

impl Slot {
    /// Where `cargo aoc` looks for the input.
    #[must_use]
    pub fn link(&self, input_dir: &Path) -> PathBuf {
        input_dir.join(format!("0/day{}.txt", self.day))
    }

    /// Where there are no symbolic links, the link is a copy, known as ours by this twin.
    #[must_use]
    pub fn twin(&self, input_dir: &Path) -> PathBuf {
        self.link(input_dir).with_extension("copy")
    }

    /// Whether the user has put something of their own in the link's place.
    #[must_use]
    pub fn link_is_taken(&self, input_dir: &Path) -> bool {
        let link = self.link(input_dir);
        match fs::read_link(&link) {
            Ok(target) => [self.file, self.sample_file]
                .iter()
                .all(|file| target != Path::new("..").join(file)),
            Err(_) => {
                fs::read(&link).is_ok_and(|held| fs::read(self.twin(input_dir)).ok() != Some(held))
            }
        }
    }
}
