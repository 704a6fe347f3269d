//! The calendar of adventofcode.com. Times are in seconds since 1970.

use std::fmt;

use anyhow::{Result, bail, ensure};

pub const HOUR: u64 = 3600;
pub const DAY: u64 = 24 * HOUR;

/// A day on which there was a puzzle, or will be one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub year: u16,
    pub day: u8,
}

impl Date {
    pub fn new(year: u16, day: u8) -> Result<Self> {
        ensure!(year >= 2015, "there is no Advent of Code {year}, since the first was in 2015");
        let last = last_day(year);
        ensure!(
            (1..=last).contains(&day),
            "{year} has no day {day}, since its days are 1 to {last}"
        );
        Ok(Self { year, day })
    }

    /// Reads a name such as `2017/day5`. Any other name gives `None`.
    pub fn in_name(name: &str) -> Option<Result<Self>> {
        let (year, day) = name.split_once("/day")?;
        Some(Self::new(year.parse().ok()?, day.parse().ok()?))
    }

    /// Returns the puzzle that unlocked in the 24 hours up to `time`, if that year's event was on.
    pub fn of_time(year: u16, time: u64) -> Option<Self> {
        let mut dates = (1..=25).filter_map(|day| Self::new(year, day).ok());
        dates.find(|date| (date.unlocks_at()..date.unlocks_at() + DAY).contains(&time))
    }

    /// Returns today's puzzle, or the next if that unlocks within the hour.
    pub fn to_start(year: u16, now: u64) -> Option<Self> {
        Self::of_time(year, now + HOUR).or(Self::of_time(year, now))
    }

    pub fn link(self) -> String {
        format!("https://adventofcode.com/{}/day/{}", self.year, self.day)
    }

    /// Whether this is the last day of its year's event, which has only one answer.
    pub fn is_last(self) -> bool {
        self.day == last_day(self.year)
    }

    /// Fails if the puzzle is still locked. The site asks tools not to request a day before it unlocks.
    pub fn ensure_unlocked(self, now: u64) -> Result<()> {
        let wait = match self.unlocks_at().saturating_sub(now) {
            0 => return Ok(()),
            seconds if seconds < HOUR => format!("{seconds} s"),
            seconds if seconds < 2 * DAY => {
                format!("{} h {} min", seconds / HOUR, seconds / 60 % 60)
            }
            seconds => format!("{} days", seconds / DAY),
        };
        bail!(
            "{self} is still locked, so nothing was sent\nhelp: it unlocks at 05:00 UTC, in {wait}"
        )
    }

    pub fn unlocks_at(self) -> u64 {
        let leap_days = |year: u64| year / 4 - year / 100 + year / 400;
        let year = u64::from(self.year);
        let new_years_day = (year + 1 - 1970) * 365 + leap_days(year) - leap_days(1969);
        (new_years_day - 32 + u64::from(self.day)) * DAY + 5 * HOUR
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} day {}", self.year, self.day)
    }
}

fn last_day(year: u16) -> u8 {
    if year < 2025 { 25 } else { 12 }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn today_lasts_until_the_next_unlock_but_the_next_is_started_an_hour_before() {
        let first = Date::new(2025, 1).unwrap().unlocks_at();
        for (time, today, to_start) in [
            (first - HOUR - 1, None, None),
            (first - 1, None, Some(1)),
            (first, Some(1), Some(1)),
            (first + DAY - 1, Some(1), Some(2)),
            (first + 12 * DAY - 1, Some(12), Some(12)),
            (first + 12 * DAY, None, None),
        ] {
            let found = [Date::of_time(2025, time), Date::to_start(2025, time)];
            assert_eq!(found.map(|date| date.map(|date| date.day)), [today, to_start]);
        }
    }

    #[test]
    fn a_day_unlocks_at_five_in_december() {
        for (year, day) in [(2015, 1), (2016, 25), (2024, 25), (2025, 12), (2100, 3)] {
            let time = Duration::from_secs(Date::new(year, day).unwrap().unlocks_at());
            let written = httpdate::fmt_http_date(SystemTime::UNIX_EPOCH + time);
            assert_eq!(written[5..], format!("{day:02} Dec {year} 05:00:00 GMT"));
        }
    }
}
