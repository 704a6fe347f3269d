//! Each day's name and real date, and so the place of its input. The build script shares this file.

use std::{fs, path::Path};

/// A further day in `src/puzzles/` needs no row here. It is then called `day1`, say, its unnamed solver is
/// `default`, and its input is `input/0/day1.txt`. This row would give it a name, `fetch` and `submit`:
///
/// ```text
/// Row { day: 1, name: "drift", origin: Origin::Advent { year: 2018, day: 1 } },
/// ```
///
/// Its input then belongs in `input/2018/day1.txt`, and it keeps its recorded answers. Either way,
/// `day1.sample.txt` beside the input stands in while that is missing, and `examples.toml` gives it examples.
pub const CALENDAR: &[Row] = &[
    Row { day: 5, name: "nebula", origin: Origin::Foobar },
    Row { day: 17, name: "cubes", origin: Origin::Advent { year: 2020, day: 17 } },
    Row { day: 18, name: "lights", origin: Origin::Advent { year: 2015, day: 18 } },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// The day in the `#[aoc]` attributes: the real one if that is free, or else any from 1 to 25.
    pub day: u8,
    pub name: &'static str,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Advent {
        year: u16,
        day: u8,
    },
    Foobar,
    /// The day has no row in the calendar.
    Unknown,
}

/// All paths are within the input folder.
impl Row {
    pub fn file(&self) -> String {
        match self.origin {
            Origin::Advent { year, day } => format!("{year}/day{day}.txt"),
            Origin::Foobar => format!("foobar/{}.txt", self.name),
            Origin::Unknown => self.link(),
        }
    }

    pub fn sample_file(&self) -> String {
        self.file().replace(".txt", ".sample.txt")
    }

    /// Where `cargo aoc` looks for the input.
    pub fn link(&self) -> String {
        format!("0/day{}.txt", self.day)
    }

    /// Where there are no symbolic links, the link is a copy, and this second copy marks it as ours.
    pub fn copy_marker(&self) -> String {
        format!("0/day{}.copy", self.day)
    }

    /// Whether the user has saved something where the link should be.
    pub fn link_is_taken(&self, input_dir: &Path) -> bool {
        let link = input_dir.join(self.link());
        match fs::read_link(&link) {
            _ if self.origin == Origin::Unknown => false,
            Ok(target) => [self.file(), self.sample_file()]
                .iter()
                .all(|file| target != Path::new("..").join(file)),
            Err(_) => fs::read(&link)
                .is_ok_and(|held| fs::read(input_dir.join(self.copy_marker())).ok() != Some(held)),
        }
    }
}

// Two rows for one day would fight over its link.
const _: () = {
    let (mut i, mut taken) = (0, 0_u32);
    while i < CALENDAR.len() {
        let day = CALENDAR[i].day;
        assert!(1 <= day && day <= 25, "a row's day must be from 1 to 25");
        assert!(taken >> day & 1 == 0, "two rows of the calendar have the same day");
        (i, taken) = (i + 1, taken | 1 << day);
    }
};
