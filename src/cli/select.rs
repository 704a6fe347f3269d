//! Which puzzles, parts, inputs and solvers a command is about.

use std::{path::PathBuf, rc::Rc};

use advent_automata::{
    Options,
    harness::{Engine, Settings},
    runner::{Input, Puzzle, Solver},
};
use anyhow::{Result, anyhow, bail, ensure};
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use itertools::Itertools;

use crate::{
    context::{self, Context},
    terminal,
};

#[derive(Args)]
pub struct Which {
    /// The puzzle, by its name or by its day, such as `17` or `day17`
    #[arg(value_parser = by_name(), ignore_case = true)]
    puzzle: Option<&'static Puzzle>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long, value_parser = by_day, conflicts_with = "puzzle")]
    day: Option<&'static Puzzle>,
}

fn by_name() -> impl TypedValueParser<Value = &'static Puzzle> {
    let names = Puzzle::all()
        .iter()
        .map(|puzzle| PossibleValue::new(puzzle.name()).aliases(puzzle.aliases));
    PossibleValuesParser::new(names).try_map(|name| by_day(&name))
}

pub fn by_day(day: &str) -> Result<&'static Puzzle, String> {
    let number = day.parse::<u8>().map_or_else(|_| day.into(), |number| number.to_string());
    Puzzle::named(&number).ok_or_else(|| {
        let days =
            Puzzle::all().iter().map(|puzzle| format!("{} ({})", puzzle.row.day, puzzle.name()));
        format!("the days are {}", days.format(", "))
    })
}

impl Which {
    pub fn named(&self) -> Option<&'static Puzzle> {
        self.puzzle.or(self.day)
    }

    /// The puzzle, which the command or option `user` cannot do without.
    pub fn required_by(&self, user: &str) -> Result<&'static Puzzle> {
        self.named().ok_or_else(|| needs_a_puzzle(user))
    }
}

pub fn needs_a_puzzle(user: &str) -> anyhow::Error {
    let names = Puzzle::all().iter().map(Puzzle::name);
    anyhow!("{user} needs a puzzle: one of {}", names.format(", "))
}

/// The part that was asked for, or the puzzle's only one.
pub fn one_part(puzzle: &Puzzle, asked: Option<u8>, user: &str) -> Result<u8> {
    match (asked, puzzle.parts()) {
        (None, &[only]) => Ok(only),
        (None, _) => bail!("{user} needs a part: -p 1 or -p 2"),
        (Some(part), parts) if parts.contains(&part) => Ok(part),
        (Some(part), _) => bail!("{} has no part {part}", puzzle.name()),
    }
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

/// How the user has changed the puzzle's question.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Change {
    pub steps: Option<u64>,
    pub dims: Option<u64>,
}

/// A puzzle, with the solvers that are meant for each part that is.
pub struct Plan {
    pub puzzle: &'static Puzzle,
    parts: Vec<Vec<&'static Solver>>,
    change: Change,
}

/// One part of a puzzle on one input, and the solvers that are to answer it.
#[derive(Clone)]
pub struct Question {
    pub puzzle: &'static Puzzle,
    pub part: u8,
    pub change: Change,
    pub input: Rc<Input>,
    /// There is at least one, and the default solver comes first.
    pub solvers: Vec<&'static Solver>,
}

impl Selection {
    /// Plans each puzzle that is meant. With no `names`, every solver is. An option that does not
    /// apply is refused.
    pub fn plans(&self, change: Change, names: &[String]) -> Result<Vec<Plan>> {
        self.refuse_what_does_not_apply(change)?;
        let puzzles = self.which.named().map_or(Puzzle::all(), std::slice::from_ref);
        let in_reach = |puzzle: &'static Puzzle| {
            let is_asked = |solver: &&Solver| self.part.is_none_or(|part| part == solver.part);
            puzzle
                .solvers
                .iter()
                .filter(is_asked)
                .filter(|_| !self.example || puzzle.extras.is_some())
        };
        let all = || puzzles.iter().flat_map(in_reach);
        match (all().next(), self.which.named(), self.part) {
            (Some(_), ..) => {}
            (None, None, part) => bail!("no puzzle has a part {}", part.unwrap_or(1)),
            (None, Some(puzzle), part) => return Err(no_solver(puzzle, part.unwrap_or(1))),
        }
        if let Some(name) = names.iter().find(|name| !all().any(|solver| solver.is_named(name))) {
            let known = all().map(|solver| solver.name).unique().format(", ");
            bail!("no solver here is called `{name}`\nhelp: the solvers are {known}");
        }
        let plan =
            |puzzle: &'static Puzzle| {
                let is_meant = |solver: &&Solver| {
                    names.is_empty() || names.iter().any(|name| solver.is_named(name))
                };
                let solvers: Vec<&Solver> = in_reach(puzzle).filter(is_meant).collect();
                // `--dims` takes the place of the parts, so one of them is enough.
                let parts = solvers
                    .chunk_by(|a, b| a.part == b.part)
                    .take(if change.dims.is_some() { 1 } else { 2 });
                Plan { puzzle, parts: parts.map(Vec::from).collect(), change }
            };
        Ok(puzzles.iter().map(plan).filter(|plan| !plan.parts.is_empty()).collect())
    }

    fn refuse_what_does_not_apply(&self, change: Change) -> Result<()> {
        if self.input.is_some() {
            self.which.required_by("-i")?;
        }
        if change.steps.is_some() {
            let puzzle = self.which.required_by("--steps")?;
            let has_steps = puzzle.extras.is_some_and(|extras| extras.steps.is_some());
            ensure!(has_steps, "--steps does not apply to {}", puzzle.name());
        }
        if change.dims.is_some() {
            self.cubes("--dims")?;
        }
        if let Some(puzzle) = self.which.named().filter(|_| self.example) {
            ensure!(puzzle.extras.is_some(), "{} has no worked examples", puzzle.name());
        }
        Ok(())
    }

    /// Fails unless the puzzle is Conway Cubes, to which alone `option` applies.
    pub fn cubes(&self, option: &str) -> Result<()> {
        let puzzle = self.which.required_by(option)?;
        let engine = puzzle.extras.map(|extras| extras.engine);
        ensure!(
            matches!(engine, Some(Engine::Cubes { .. })),
            "{option} does not apply to {}",
            puzzle.name()
        );
        Ok(())
    }

    /// Reads the inputs for a plan. A day without any is passed over, unless it was named.
    pub fn questions(&self, context: &Context, plan: &Plan) -> Result<Vec<Question>> {
        if self.example {
            return plan.examples(&context.options);
        }
        match context.find(plan.puzzle, self.input.as_deref())? {
            Ok(input) => {
                if plan.change == Change::default() {
                    context::note_odd_size(plan.puzzle, &input);
                }
                Ok(plan.on(input))
            }
            Err(advice) if self.which.named().is_some() => bail!(advice),
            Err(advice) => {
                terminal::note(advice);
                Ok(Vec::new())
            }
        }
    }
}

pub fn no_solver(puzzle: &Puzzle, part: u8) -> anyhow::Error {
    let (name, day) = (puzzle.name(), puzzle.row.day);
    if puzzle.parts().contains(&part) {
        anyhow!(
            "{name} has no solver for part {part}\nhelp: register one with #[aoc(day{day}, part{part})]"
        )
    } else {
        anyhow!("{name} has no part {part}")
    }
}

impl Plan {
    /// The question of each part, for one input.
    pub fn on(&self, input: Input) -> Vec<Question> {
        let (Self { puzzle, change, .. }, input) = (self, Rc::new(input));
        let question = |solvers: &Vec<&'static Solver>| Question {
            puzzle,
            part: solvers[0].part,
            change: *change,
            input: Rc::clone(&input),
            solvers: solvers.clone(),
        };
        self.parts.iter().map(question).collect()
    }

    fn examples(&self, options: &Options) -> Result<Vec<Question>> {
        let mut questions: Vec<Question> = Vec::new();
        for (number, example) in
            (1..).zip(self.puzzle.extras.map_or(&[][..], |extras| extras.examples))
        {
            let input = Input::new(
                self.puzzle,
                format!("example {number}"),
                example.forms[0].as_bytes(),
                options,
            )?;
            for mut question in
                self.on(input).into_iter().filter(|question| question.part == example.part)
            {
                question.change.steps = self.change.steps.or(example.steps);
                questions.push(question);
            }
        }
        Ok(questions)
    }
}

impl Question {
    pub fn settings(&self, options: Options<'static>) -> Settings {
        Settings {
            steps: self.change.steps,
            dims: self.change.dims,
            options,
            ..Settings::default()
        }
    }

    /// The steps, or 0 for a puzzle that has none.
    pub fn steps(&self) -> u64 {
        self.change.steps.or(self.puzzle.extras.and_then(|extras| extras.steps)).unwrap_or(0)
    }

    /// Names a solver in a sentence, such as ``lights part 1: the solver `mine` ``.
    pub fn about(&self, solver: &Solver) -> String {
        format!("{} part {}: the solver `{}`", self.puzzle.name(), self.part, solver.name)
    }
}
