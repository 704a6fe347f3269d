//! The lights, animated in the terminal.

use std::{
    io::{self, IsTerminal},
    thread,
    time::{Duration, Instant},
};

use advent_automata::{Grid, LimitError};
use anyhow::{Result, ensure};
use itertools::Itertools;

use super::keys;
use crate::{
    interrupt,
    picture::{Size, text},
    terminal,
};

const STEP_TIME: Duration = Duration::from_millis(80);
const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

pub fn run(last: u64, mut at: impl FnMut(u64) -> Result<Grid, LimitError>) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "--play needs a terminal\nhelp: -o FILE.gif writes the animation"
    );
    let mut lines = Vec::new();
    take_screen(true)?;
    keys::listen();
    let played = (0..=last).take_while(|_| !keys::has_quit()).try_for_each(|step| {
        let start = Instant::now();
        lines = screenful(&at(step)?, step, last);
        let cleared = lines.iter().map(|line| format!("{CLEAR_LINE}{line}")).join("\n");
        draw(&format!("{HOME}{cleared}{CLEAR_BELOW}"))?;
        thread::sleep(STEP_TIME.saturating_sub(start.elapsed()));
        while keys::is_paused() {
            thread::sleep(STEP_TIME);
        }
        anyhow::Ok(())
    });
    take_screen(false).and(played)?;
    // The last step stays in view.
    terminal::line(lines.join("\n"))
}

fn take_screen(is_taken: bool) -> Result<()> {
    let mut unfinished = interrupt::unfinished();
    unfinished.has_screen = is_taken;
    terminal::take_screen(is_taken)
}

/// An interrupt must not give the screen back in the middle of a step.
fn draw(step: &str) -> Result<()> {
    let _waits = interrupt::unfinished();
    terminal::control(step)
}

/// The window is measured each time, since it may have been resized.
fn screenful(yard: &Grid, step: u64, last: u64) -> Vec<String> {
    let (height, width) = console::Term::stdout().size();
    let (height, width) = (usize::from(height), usize::from(width));
    let zoom = text::zoom_to_fit(yard, Size { width, height: height.saturating_sub(1) });
    let scale = if zoom > 1 { format!(", {zoom}×{zoom} lights per dot") } else { String::new() };
    let mut lines = text::half_blocks(yard, zoom);
    lines.push(
        format!("step {step} of {last}: {} on{scale} (space pauses, q ends)", yard.population())
            .chars()
            .take(width)
            .collect(),
    );
    lines
}
