//! A day's name and real date, and so the place of its input.

use std::{fs, path::Path};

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

/// The paths that these methods return are relative to the input folder.
impl Row {
    /// Makes the row of a day that is named after its number, such as `day3`.
    pub fn plain(day: u8, origin: Origin) -> Self {
        Self { day, name: format!("day{day}").leak(), origin }
    }

    /// Returns the rows of a calendar in order of day, with a plain one for each other day that has a solver.
    pub fn all(calendar: &[Self], has_solver: impl Fn(u8) -> bool) -> Vec<Self> {
        let row_of = |day: u8| {
            let row = calendar.iter().find(|row| row.day == day).copied();
            row.or_else(|| has_solver(day).then(|| Self::plain(day, Origin::Unknown)))
        };
        (1..=25).filter_map(row_of).collect()
    }

    /// Returns the row that `name` means. A row's own name wins, even if it reads as another row's number.
    pub fn find(rows: &[Self], name: &str) -> Option<Self> {
        let by_number_or_date = || rows.iter().find(|row| row.is_named(name));
        rows.iter().find(|row| row.has_own_name(name)).or_else(by_number_or_date).copied()
    }

    /// Whether `name` is the name in this row, in upper or lower case.
    pub fn has_own_name(&self, name: &str) -> bool {
        name.to_lowercase() == self.name.to_lowercase()
    }

    /// Whether `name` means this day. Besides its own name, a day answers to its number, as in `17` or
    /// `day17`, and to its date, as in `2020/day17`.
    pub fn is_named(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.has_own_name(&name)
            || day_number(&name) == Some(self.day)
            || matches!(self.origin, Origin::Advent { year, day } if name == date_name(year, day))
    }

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

    /// Returns the path at which `cargo aoc` looks for the input.
    pub fn link(&self) -> String {
        format!("0/day{}.txt", self.day)
    }

    /// Returns the path of the file that marks a copied input as ours. On a system without symbolic links,
    /// the link is a copy of the input, and this second copy shows that the user did not save it.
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

pub fn date_name(year: u16, day: u8) -> String {
    format!("{year}/day{day}")
}

/// Returns the number in a name such as `5`, `day5` or `Day05`.
pub fn day_number(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    name.strip_prefix("day").unwrap_or(&name).parse().ok()
}

/// Turns two words such as `2015 18` into a name such as `2015/day18`.
pub fn name_in_words(year: &str, day: &str) -> Option<String> {
    let year = year.parse().ok().filter(|year| (2015..=9999).contains(year))?;
    Some(date_name(year, day_number(day)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rows_own_name_wins_over_another_rows_number() {
        let nebula = Row { day: 5, name: "nebula", origin: Origin::Foobar };
        let jumps = Row { day: 20, name: "day5", origin: Origin::Advent { year: 2017, day: 5 } };
        let found = |name| Row::find(&[nebula, jumps], name);
        assert_eq!(["Day5", "20", "2017/day5"].map(found), [Some(jumps); 3]);
        assert_eq!(["5", "day05", "Nebula"].map(found), [Some(nebula); 3]);
        assert_eq!(found("day"), None);
    }
}
