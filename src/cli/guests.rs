//! Solvers that come from the command line: a program, or an answer that the user has typed.

use std::{path::PathBuf, rc::Rc};

use anyhow::Result;

use crate::{
    paths::path_text,
    puzzle::Puzzle,
    runner::{Kind, Program, Solver, Terms},
    select::Selection,
};

#[derive(clap::Args)]
pub struct With {
    /// Use a program in any language, such as solution.py or 'node day18.js {}'
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    /// The name of the file that the program opens for its input
    #[arg(long, value_name = "NAME", requires = "with")]
    reads: Option<PathBuf>,
}

pub struct Guest {
    name: &'static str,
    kind: Kind,
}

impl With {
    /// Each of these may name a file of the user's.
    pub fn words(&self) -> Vec<String> {
        let words = self.with.iter().flat_map(|command| shlex::split(command).unwrap_or_default());
        words.chain(self.with.clone()).chain(self.reads.as_deref().map(path_text)).collect()
    }

    pub fn is_given(&self) -> bool {
        self.with.is_some()
    }

    pub fn guest(&self, selection: &Selection, all: &[Puzzle]) -> Result<Option<Guest>> {
        let Some(command) = &self.with else { return Ok(None) };
        let Puzzle { descriptor, parts, .. } = selection.which.required_by("--with", all)?;
        let terms = Terms {
            reads: self.reads.clone(),
            has_one_part: parts.len() == 1,
            is_one_part_asked: selection.part.is_some(),
            adapt: descriptor.adapt,
            nothing: Box::new(|rows| {
                descriptor.shrinker.map(|it| it.nothing(rows)).unwrap_or_default()
            }),
        };
        Ok(Some(Guest {
            name: "program",
            kind: Kind::Program(Rc::new(Program::new(command, terms)?)),
        }))
    }
}

impl Guest {
    pub fn typed(answer: &str, selection: &Selection, all: &[Puzzle]) -> Result<Self> {
        let puzzle = selection.which.required_by("--answer", all)?;
        puzzle.one_part(selection.part, "--answer")?;
        Ok(Self { name: "yours", kind: Kind::Typed(puzzle.checked_answer(answer)?) })
    }

    /// Joins the solvers that are named, or else the default ones.
    pub fn join(self, puzzles: &mut [Puzzle], names: &mut Vec<String>) {
        for Puzzle { solvers, parts, .. } in puzzles {
            solvers.retain(|solver| solver.is_default || !names.is_empty());
            for &part in *parts {
                let last = solvers.partition_point(|solver| solver.part <= part);
                solvers.insert(last, Solver::new(self.name, part, false, self.kind.clone()));
            }
        }
        if !names.is_empty() {
            names.push(self.name.into());
        }
    }
}
