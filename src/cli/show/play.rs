//! The lights, animated in the terminal.

use std::{
    io::{self, IsTerminal},
    thread,
    time::{Duration, Instant},
};

use advent_automata::{
    Grid, LimitError,
    picture::{Size, text},
};
use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::cli::terminal;

const FRAME: Duration = Duration::from_millis(80);
/// The alternate screen without a cursor, and the way back.
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

pub fn run(last: u64, mut at: impl FnMut(u64) -> Result<Grid, LimitError>) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "--play needs a terminal\nhelp: -o FILE.gif writes the animation"
    );
    terminal::on_interrupt(|out| drop(out.write_all(LEAVE.as_bytes())))?;
    let mut lines = Vec::new();
    terminal::control(ENTER)?;
    let played = (0..=last).try_for_each(|step| {
        let start = Instant::now();
        lines = frame(&at(step)?, step, last);
        let cleared = lines.iter().map(|line| format!("{CLEAR_LINE}{line}")).join("\n");
        terminal::control(&format!("{HOME}{cleared}{CLEAR_BELOW}"))?;
        thread::sleep(FRAME.saturating_sub(start.elapsed()));
        anyhow::Ok(())
    });
    terminal::control(LEAVE).and(played)?;
    // The last frame stays in view.
    terminal::line(lines.join("\n"))
}

/// The window is measured each time, since it may have been resized.
fn frame(yard: &Grid, step: u64, last: u64) -> Vec<String> {
    let (width, height) = terminal_size::terminal_size()
        .map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
    let shrink =
        text::shrink_to_fit(yard, Size { width, height: usize::saturating_sub(height, 1) });
    let scale =
        if shrink > 1 { format!(", {shrink}×{shrink} lights a dot") } else { String::new() };
    let mut lines = text::half_blocks(yard, shrink);
    lines.push(
        format!("step {step} of {last}: {} on{scale}", yard.population())
            .chars()
            .take(width)
            .collect(),
    );
    lines
}
