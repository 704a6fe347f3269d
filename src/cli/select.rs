//! Which puzzles, parts, inputs and solvers a command is about.

use std::{path::PathBuf, rc::Rc, time::Duration};

use advent_automata::harness::CALENDAR;
use anyhow::{Context as _, Result, bail, ensure};
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser},
};
use itertools::Itertools;

use crate::{
    context::{Context, Status},
    examples::{self, Example},
    inputs::{Loaded, has_no_input},
    paths::shown,
    puzzle::{Puzzle, Question},
    runner::{Input, Kind, Setting, Solver},
    terminal,
};

#[derive(Args)]
pub struct Which {
    /// The puzzle, by its name or by its day, such as `17` or `day17`
    #[arg(value_parser = puzzle_names(), ignore_case = true)]
    pub puzzle: Option<String>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long, conflicts_with = "puzzle")]
    pub day: Option<String>,
}

fn puzzle_names() -> PossibleValuesParser {
    let days = (1..=25).flat_map(|day| [format!("{day}"), format!("day{day}")]);
    let days = days.map(|day| PossibleValue::new(&*day.leak()).hide(true));
    PossibleValuesParser::new(CALENDAR.iter().map(|row| PossibleValue::new(row.name)).chain(days))
}

impl Which {
    pub fn is_given(&self) -> bool {
        self.puzzle.is_some() || self.day.is_some()
    }

    /// The puzzle that is named, or else all of them.
    pub fn among(&self, mut puzzles: Vec<Puzzle>) -> Result<Vec<Puzzle>> {
        let Some(name) = self.puzzle.as_ref().or(self.day.as_ref()) else {
            puzzles.retain(Puzzle::is_listed);
            return Ok(puzzles);
        };
        ensure!(
            puzzles.iter().any(|puzzle| puzzle.is_named(name)),
            "there is no puzzle `{name}`\nhelp: {}",
            how_to_name(&puzzles)
        );
        puzzles.retain(|puzzle| puzzle.is_named(name));
        Ok(puzzles)
    }

    /// The puzzle, which the command or option `user` cannot do without.
    pub fn required_by(&self, user: &str, puzzles: &[Puzzle]) -> Result<Puzzle> {
        let names = puzzles.iter().filter(|it| it.is_listed()).map(Puzzle::name);
        ensure!(self.is_given(), "{user} needs a puzzle: one of {}", names.format(", "));
        Ok(self.among(puzzles.into())?.swap_remove(0))
    }
}

fn how_to_name(puzzles: &[Puzzle]) -> String {
    if puzzles.iter().any(|puzzle| puzzle.year.is_some()) {
        return "a crate's puzzles are named by their day, from 1 to 25".into();
    }
    let days = puzzles.iter().map(|it| format!("{} ({})", it.row.day, it.name())).join(", ");
    format!("the days are {days}; for those of your own crate, use `cargo automata`")
}

#[derive(Args)]
pub struct Selection {
    #[command(flatten)]
    pub which: Which,
    /// Take only this part
    #[arg(short, long)]
    pub part: Option<u8>,
    /// Read the input from this file, or from standard input for `-`
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Use the puzzle's worked examples, whose answers are published
    #[arg(long, conflicts_with = "input")]
    pub example: bool,
}

/// The options of the commands that call solvers.
#[derive(Args)]
pub struct Calls {
    /// Stop a solver if one call takes longer than this
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}

impl Selection {
    /// The puzzles that are meant, each with only the solvers that are. With no `names`, all are.
    pub fn puzzles(&self, all: Vec<Puzzle>, names: &[String]) -> Result<Vec<Puzzle>> {
        if self.input.is_some() {
            self.which.required_by("-i", &all)?;
        }
        let mut puzzles = self.which.among(all)?;
        for puzzle in &mut puzzles {
            puzzle.solvers.retain(|solver| self.part.is_none_or(|part| part == solver.part));
        }
        let solvers = || puzzles.iter().flat_map(|puzzle| &puzzle.solvers);
        match (solvers().next(), &puzzles[..], self.part.unwrap_or(1)) {
            (Some(_), ..) => {}
            (None, [puzzle], part) => return Err(puzzle.no_solver(part)),
            (None, [], _) => {
                bail!("the crate has no solver yet\nhelp: `new YEAR DAY` starts a day")
            }
            (None, _, part) => bail!("no puzzle has a part {part}"),
        }
        if let Some(name) = names.iter().find(|name| !solvers().any(|it| it.is_named(name))) {
            let known = solvers().map(|solver| &solver.name).unique().format(", ");
            bail!("no solver here is called `{name}`\nhelp: the solvers are {known}");
        }
        let is_meant =
            |it: &Rc<Solver>| names.is_empty() || names.iter().any(|name| it.is_named(name));
        puzzles.retain_mut(|puzzle| {
            puzzle.solvers.retain(is_meant);
            !puzzle.solvers.is_empty()
        });
        Ok(puzzles)
    }

    /// The settings that the user has given. One that does not apply to the puzzle is refused.
    pub fn settings(
        &self,
        all: &[Puzzle],
        given: &[(&'static str, Option<u64>)],
    ) -> Result<Vec<Setting>> {
        let given = given.iter().filter_map(|&(name, value)| Some((name, value?)));
        for (name, _) in given.clone() {
            let puzzle = self.which.required_by(&format!("--{name}"), all)?;
            let applies = puzzle.descriptor.settings.iter().any(|setting| setting.0 == name);
            ensure!(applies, "--{name} does not apply to {}", puzzle.name());
        }
        Ok(given.collect())
    }

    /// Reads the inputs. A puzzle whose input is bad is reported, and the others go on.
    pub fn questions(
        &self,
        context: &Context,
        puzzles: Vec<Puzzle>,
        settings: &[Setting],
    ) -> Result<Vec<Question>> {
        let (mut questions, mut without_examples) = (Vec::new(), Vec::new());
        let has_puzzles = !puzzles.is_empty();
        let written =
            self.example.then(|| examples::in_folder(&context.project_dir)).transpose()?;
        for puzzle in puzzles.into_iter().map(Rc::new) {
            let found = if let Some(written) = &written {
                examples(context, &puzzle, written, settings)
            } else {
                self.on_input(context, &puzzle, settings)
            };
            match found {
                Ok(none) if none.is_empty() && self.example => without_examples.push(puzzle.name()),
                Ok(more) => questions.extend(more),
                Err(error) => context.complain(&error),
            }
        }
        if !without_examples.is_empty() {
            let part = self.part.map(|part| format!(" of part {part}")).unwrap_or_default();
            let message = format!(
                "there are no worked examples{part} for {}\nhelp: add them to {}",
                without_examples.join(", "),
                shown(&context.project_dir.join(examples::FILE))
            );
            if questions.is_empty() {
                context.complain(&anyhow::Error::msg(message));
            } else {
                terminal::note(message);
            }
        } else if questions.is_empty() && has_puzzles && context.status.get() == Status::Fine {
            context.complain(&anyhow::Error::msg("no day has an input, so nothing was run"));
        }
        Ok(questions)
    }

    /// A day without any input is passed over, unless it was named.
    fn on_input(
        &self,
        context: &Context,
        puzzle: &Rc<Puzzle>,
        settings: &[Setting],
    ) -> Result<Vec<Question>> {
        let found = context.find(puzzle, self.input.as_deref())?;
        let advice = || has_no_input(puzzle, &context.input_dir);
        if found.is_none() && !self.which.is_given() {
            terminal::note(advice());
            return Ok(Vec::new());
        }
        let input = found.with_context(advice)?.announce(settings.is_empty());
        Ok(puzzle.questions(changed(puzzle, input, settings)))
    }
}

/// The examples that we know, and then those that the user has `written`.
fn examples(
    context: &Context,
    puzzle: &Rc<Puzzle>,
    written: &[Example],
    settings: &[Setting],
) -> Result<Vec<Question>> {
    let (mut questions, mut number) = (Vec::new(), 0);
    let mut next = |text: &str| {
        number += 1;
        Loaded::new(puzzle, format!("example {number}"), text.as_bytes(), &context.options())
            .map(|it| it.input)
    };
    for example in puzzle.descriptor.examples {
        let settings: Vec<Setting> = example
            .settings
            .iter()
            .filter(|it| settings.iter().all(|given| given.0 != it.0))
            .chain(settings)
            .copied()
            .collect();
        let all = puzzle.questions(changed(puzzle, next(example.forms[0])?, &settings));
        questions.extend(all.into_iter().filter(|question| question.part == example.part));
    }
    for example in written.iter().filter(|it| it.is_of(puzzle)) {
        if example.answers == [None, None] {
            if !example.text.trim().is_empty() {
                let name = puzzle.name();
                terminal::note(format_args!(
                    "an example of {name} is not run, since it has no `part1` or `part2`"
                ));
            }
            continue;
        }
        let input = Input { env: example.env.clone(), is_sample: false, ..next(&example.text)? };
        for mut question in puzzle.questions(changed(puzzle, input, settings)) {
            let Some(answer) = &example.answers[usize::from(question.part) - 1] else {
                continue;
            };
            question.published = question.input.settings.is_empty().then(|| answer.clone());
            // What the variables mean to a crate's solver, ours cannot know.
            let is_ours = |it: &Solver| {
                puzzle.year.is_some() && matches!(it.kind, Kind::Rust { host: None, .. })
            };
            question.solvers.retain(|solver| example.env.is_empty() || !is_ours(solver));
            questions.extend((!question.solvers.is_empty()).then_some(question));
        }
    }
    Ok(questions)
}

/// A setting that only repeats the puzzle's own value changes nothing.
fn changed(puzzle: &Puzzle, input: Input, settings: &[Setting]) -> Input {
    let is_new =
        |&(name, value): &Setting| !puzzle.descriptor.settings.contains(&(name, Some(value)));
    Input { settings: settings.iter().copied().filter(is_new).collect(), ..input }
}
