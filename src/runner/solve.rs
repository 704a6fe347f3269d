//! Calling and timing a registered solver.

use std::{
    thread,
    time::{Duration, Instant},
};

use advent_automata::harness::{Generator, Registered, STUBS, letters, printable, solvers_of};
use anyhow::{Result, anyhow};
use aoc_runner::ArcStr;

/// A recursive solver may go deep.
const STACK: usize = 257 << 20;

pub struct Solved {
    pub text: String,
    pub parse: Duration,
    pub solve: Duration,
}

impl Solved {
    /// What is judged. A drawing has it only if it spells letters.
    pub fn value(&self) -> Option<String> {
        let line = self.text.trim();
        if line.contains('\n') { letters::read(&self.text) } else { Some(line.into()) }
    }
}

/// For each part that is meant, the solver without a name, or else the first.
pub fn default_solvers(day: u8, part: Option<u8>) -> impl Iterator<Item = Registered> {
    let parts = (1..=2).filter(move |&number| part.is_none_or(|asked| asked == number));
    parts.filter_map(move |part| {
        let solvers = solvers_of(day).filter(|&(_, its_part, ..)| its_part == part);
        solvers.min_by_key(|(_, _, name, _)| name.is_some())
    })
}

/// It is `None` if the solver is not written yet. A panic ends only the solver's own thread.
pub fn solve((day, part, _, generator): Registered, text: &str) -> Result<Option<Solved>> {
    if STUBS.contains(&(day, part)) {
        return Ok(None);
    }
    let text = ArcStr::from(text);
    let solving = thread::Builder::new().name("solver".into()).stack_size(STACK);
    match solving.spawn(move || time(generator, text))?.join() {
        Ok(Ok(solved)) => Ok(Some(solved)),
        Ok(Err(cause)) => Err(anyhow!("the solver failed: {}", printable(&cause))),
        Err(_) => Err(anyhow!("the solver panicked")),
    }
}

fn time(generator: Generator, text: ArcStr) -> Result<Solved, String> {
    let start = Instant::now();
    let runner = generator(text).map_err(|error| error.to_string())?;
    let parsed = Instant::now();
    let answer = runner.try_run().map_err(|error| error.to_string())?;
    let solve = parsed.elapsed();
    Ok(Solved { text: answer.to_string(), parse: parsed - start, solve })
}
