//! One call of a solver in this process, as `cargo run` and `cargo bench` make it.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use aoc_runner::ArcStr;

use crate::{Registered, letters, printable, registered::Generator};

/// The size of a solver's stack, in bytes. It is large because a recursive solver may go deep.
const STACK: usize = 257 << 20;

pub struct Solved {
    pub text: String,
    pub parse: Duration,
    pub solve: Duration,
}

impl Solved {
    /// Returns the answer as it is judged. A drawing has one only if it spells letters.
    pub fn value(&self) -> Option<String> {
        let line = self.text.trim();
        if line.contains('\n') { letters::read(&self.text) } else { Some(line.into()) }
    }
}

/// Runs the generator and the solver, and times both. Returns `None` for a solver that is not written
/// yet. A panic ends only the solver's own thread.
pub fn solve(solver: Registered, text: &str) -> Result<Option<Solved>> {
    if solver.is_stub && solver.name.is_none() {
        return Ok(None);
    }
    let text = ArcStr::from(text);
    let solving = thread::Builder::new().name("solver".into()).stack_size(STACK);
    match solving.spawn(move || time(solver.generator, text))?.join() {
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
