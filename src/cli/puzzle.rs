//! A day with its solvers, and the questions that they are asked.

use std::rc::Rc;

use advent_automata::harness::{CALENDAR, Origin, REGISTERED, Row, name_of_unnamed};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use crate::{
    answers::{Key, digest, normalised},
    dates::Date,
    descriptors::Descriptor,
    runner::{Host, Input, Kind, Solver},
};

#[derive(Clone)]
pub struct Puzzle {
    pub row: Row,
    /// Only the days of a player's own crate have one.
    pub year: Option<u16>,
    pub descriptor: &'static Descriptor,
    /// In order of part. Within a part the default solver comes first.
    pub solvers: Vec<Rc<Solver>>,
    /// The parts that the puzzle has, whether or not they have solvers yet.
    pub parts: &'static [u8],
}

/// One part of a puzzle on one input, and the solvers that are to answer it.
#[derive(Clone)]
pub struct Question {
    pub puzzle: Rc<Puzzle>,
    pub part: u8,
    pub input: Rc<Input>,
    /// There is at least one.
    pub solvers: Vec<Rc<Solver>>,
    /// The answer, if this is a worked example.
    pub published: Option<String>,
}

impl Puzzle {
    /// Every day that has a solver in this program, or a row in its calendar.
    pub fn built_in() -> Vec<Self> {
        let of_day = |day: u8| {
            let row = CALENDAR.iter().find(|row| row.day == day).copied();
            let entries = REGISTERED.iter().filter(|entry| entry.0 == day);
            let names: Vec<(u8, Option<&str>)> = entries.map(|entry| (entry.1, entry.2)).collect();
            let row = row.or((!names.is_empty()).then(|| Self::plain_row(day, Origin::Unknown)))?;
            Some(Self::new(row, None, &names, None))
        };
        (1..=25).filter_map(of_day).collect()
    }

    pub fn plain_row(day: u8, origin: Origin) -> Row {
        Row { day, name: format!("day{day}").leak(), origin }
    }

    /// `registered` has the part and the name in each of the day's attributes.
    pub fn new(
        row: Row,
        year: Option<u16>,
        registered: &[(u8, Option<&str>)],
        host: Option<&Rc<Host>>,
    ) -> Self {
        let (descriptor, mut solvers) = (Descriptor::of(&row), Vec::new());
        for part in [1, 2] {
            let names = registered.iter().filter(|it| it.0 == part).map(|it| it.1);
            let taken: Vec<&str> = names.clone().flatten().collect();
            let unnamed = name_of_unnamed(descriptor.name.is_some() && year.is_none(), &taken);
            for (i, name) in
                names.filter(Option::is_none).chain(taken.into_iter().map(Some)).enumerate()
            {
                let kind =
                    Kind::Rust { day: row.day, name: name.map(String::from), host: host.cloned() };
                solvers.push(Solver::new(name.unwrap_or(unnamed), part, i == 0, kind));
            }
        }
        let is_last = matches!(row.origin, Origin::Advent { year, day } if Date::new(year, day).is_ok_and(Date::is_last));
        let has_one =
            (is_last || row.origin == Origin::Foobar) && registered.iter().all(|it| it.0 == 1);
        Self { row, year, descriptor, solvers, parts: if has_one { &[1] } else { &[1, 2] } }
    }

    /// If a crate's day is one of our puzzles, this puts our solver before the crate's.
    pub fn add_our_solvers(&mut self) {
        let (Some(_), Some(name)) = (self.year, self.descriptor.name) else { return };
        let ours =
            Self::built_in().into_iter().filter(|it| it.name() == name).flat_map(|it| it.solvers);
        let is_taken = self.solvers.iter().any(|solver| solver.is_named("fast"));
        for it in ours.filter(|solver| solver.is_default) {
            if let Some(at) = self.solvers.iter().position(|theirs| theirs.part == it.part) {
                let name = if is_taken { "automata" } else { "fast" };
                self.solvers.insert(at, Solver::new(name, it.part, true, it.kind.clone()));
            }
        }
    }

    /// Whether a command that names no puzzle takes this one.
    pub fn is_listed(&self) -> bool {
        self.year.is_none() || !self.solvers.is_empty()
    }

    /// Its place on adventofcode.com.
    pub fn date(&self) -> Result<Date> {
        let name = self.name();
        match self.row.origin {
            Origin::Advent { year, day } => Date::new(year, day),
            Origin::Foobar => bail!(
                "{name} is not on adventofcode.com\nhelp: keep its answer with `automata record {name} ANSWER`"
            ),
            Origin::Unknown => {
                bail!("the year of {name} is not known\nhelp: add a row for it in src/calendar.rs")
            }
        }
    }

    pub fn name(&self) -> &'static str {
        self.row.name
    }

    /// A day is also named by its number, as in `17` or `day17`.
    pub fn is_named(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        name == self.name().to_lowercase()
            || self.descriptor.name == Some(&name)
            || name.strip_prefix("day").unwrap_or(&name).parse() == Ok(self.row.day)
    }

    /// The part that was asked for, or the only one. `user` is the command or option that needs it.
    pub fn one_part(&self, asked: Option<u8>, user: &str) -> Result<u8> {
        match (asked, self.parts) {
            (None, &[only]) => Ok(only),
            (None, _) => bail!("{user} needs a part: -p 1 or -p 2"),
            (Some(part), parts) if parts.contains(&part) => Ok(part),
            (Some(part), _) => Err(self.no_solver(part)),
        }
    }

    pub fn no_solver(&self, part: u8) -> Error {
        let (name, day) = (self.name(), self.row.day);
        if self.parts.contains(&part) {
            anyhow!(
                "{name} has no solver for part {part}\nhelp: register one with #[aoc(day{day}, part{part})]"
            )
        } else {
            anyhow!("{name} has no part {part}")
        }
    }

    /// Identifies an input in `answers.toml`, whatever form its file has.
    pub fn digest(&self, input: &Input) -> String {
        self.descriptor.key.map_or_else(|| digest(input.rows()), |key| digest(&key(input.rows())))
    }

    /// An answer as it is kept and compared.
    pub fn normalised(&self, answer: &str) -> Result<String> {
        ensure!(!answer.trim().is_empty(), "the answer is empty");
        normalised(answer, self.descriptor.answers_are_counts)
            .context("an answer is one line of text")
    }

    pub fn could_have(&self, answer: &str) -> bool {
        !self.descriptor.answers_are_counts || answer.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// A normalised answer, unless it cannot be one of this puzzle's.
    pub fn checked_answer(&self, answer: &str) -> Result<String> {
        let (name, answer) = (self.name(), self.normalised(answer)?);
        ensure!(
            self.could_have(&answer),
            "the answers of {name} are digits only, and `{answer}` is not"
        );
        Ok(answer)
    }

    /// Its name in `answers.toml`. Our own puzzles have the same one wherever they are.
    pub fn stored_name(&self) -> String {
        match (self.year, self.descriptor.name) {
            (Some(_), Some(ours)) => ours.into(),
            (Some(year), None) => format!("{year}/{}", self.name()),
            (None, _) => self.name().into(),
        }
    }

    /// Names a solver in a sentence, such as ``lights part 1: the solver `mine` ``.
    pub fn about(&self, solver: &Solver) -> String {
        format!("{} part {}: the solver `{}`", self.name(), solver.part, solver.name)
    }

    pub fn key(&self, part: u8, digest: &str) -> Key {
        Key { puzzle: self.stored_name(), part, digest: digest.into() }
    }

    /// The question of each part that has a solver.
    pub fn questions(self: &Rc<Self>, input: Input) -> Vec<Question> {
        let input = Rc::new(input);
        let question = |solvers: &[Rc<Solver>]| Question {
            puzzle: Rc::clone(self),
            part: solvers[0].part,
            input: Rc::clone(&input),
            solvers: solvers.into(),
            published: self.descriptor.published(&input, solvers[0].part).map(String::from),
        };
        self.solvers.chunk_by(|a, b| a.part == b.part).map(question).collect()
    }
}
