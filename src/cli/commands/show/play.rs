//! The lights, animated in the terminal.

use std::{
    io::{self, IsTerminal},
    thread,
    time::{Duration, Instant},
};

use advent_automata::{Grid, LimitError};
use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::{
    interrupt,
    picture::{Size, text},
    terminal,
};

const STEP_TIME: Duration = Duration::from_millis(80);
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
    let mut lines = Vec::new();
    control(ENTER, true)?;
    let played = (0..=last).try_for_each(|step| {
        let start = Instant::now();
        lines = screenful(&at(step)?, step, last);
        let cleared = lines.iter().map(|line| format!("{CLEAR_LINE}{line}")).join("\n");
        control(&format!("{HOME}{cleared}{CLEAR_BELOW}"), true)?;
        thread::sleep(STEP_TIME.saturating_sub(start.elapsed()));
        anyhow::Ok(())
    });
    control(LEAVE, false).and(played)?;
    // The last step stays in view.
    terminal::line(lines.join("\n"))
}

/// Sends a sequence, and notes whether the animation has the screen afterwards.
fn control(sequence: &str, has_screen: bool) -> Result<()> {
    let mut unfinished = interrupt::unfinished();
    unfinished.screen = has_screen.then_some([ENTER, LEAVE]);
    terminal::control(sequence)
}

/// The window is measured each time, since it may have been resized.
fn screenful(yard: &Grid, step: u64, last: u64) -> Vec<String> {
    let (width, height) = terminal_size::terminal_size()
        .map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
    let zoom = text::zoom_to_fit(yard, Size { width, height: usize::saturating_sub(height, 1) });
    let scale = if zoom > 1 { format!(", {zoom}×{zoom} lights per dot") } else { String::new() };
    let mut lines = text::half_blocks(yard, zoom);
    lines.push(
        format!("step {step} of {last}: {} on{scale}", yard.population())
            .chars()
            .take(width)
            .collect(),
    );
    lines
}
