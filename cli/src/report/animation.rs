//! The lights, animated in the terminal.

use std::{
    io::{self, IsTerminal},
    thread,
    time::{Duration, Instant},
};

use advent_automata::{Grid, LimitError};
use anyhow::{Result, ensure};
use itertools::Itertools;

use super::terminal;
use crate::system::keyboard::Keyboard;
use crate::{
    picture::{Size, text},
    system::interrupt::{self, Moment},
};

const STEP_TIME: Duration = Duration::from_millis(80);
const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// Shows the yard at each step up to `last`. Returns the lines of the last one shown.
pub fn play(
    last: u64,
    yard_at: impl FnMut(u64) -> Result<Grid, LimitError>,
) -> Result<Vec<String>> {
    ensure!(
        io::stdout().is_terminal(),
        "--play needs a terminal\nhelp: -o FILE.gif writes the animation"
    );
    let mut hooks = interrupt::hold();
    terminal::take_screen(true)?;
    let giving_back = hooks.add(|moment| drop(terminal::take_screen(moment == Moment::Resume)));
    drop(hooks);

    // Without a keyboard, the animation just plays.
    let mut keyboard = Keyboard::open().ok();
    keyboard.iter_mut().for_each(Keyboard::listen);
    let played = show_steps(last, yard_at, &mut || keyboard.as_mut()?.any_of(&['q', ' ']));
    drop(keyboard);
    terminal::take_screen(false)?;
    drop(giving_back);
    played
}

fn show_steps(
    last: u64,
    mut yard_at: impl FnMut(u64) -> Result<Grid, LimitError>,
    next_key: &mut dyn FnMut() -> Option<char>,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for step in 0..=last {
        let start = Instant::now();
        lines = screenful(&yard_at(step)?, step, last);
        let cleared = lines.iter().map(|line| format!("{CLEAR_LINE}{line}")).join("\n");
        draw(&format!("{HOME}{cleared}{CLEAR_BELOW}"))?;
        let mut is_paused = false;
        loop {
            match next_key() {
                Some('q') => return Ok(lines),
                Some(_) => is_paused = !is_paused,
                None if !is_paused && start.elapsed() >= STEP_TIME => break,
                None => thread::sleep(STEP_TIME / 8),
            }
        }
    }
    Ok(lines)
}

/// Draws one step. It holds off interrupts meanwhile, so that none restores the screen in the middle of it.
fn draw(step: &str) -> Result<()> {
    let _held = interrupt::hold();
    terminal::control(step)
}

/// Returns the lines that show one step, scaled to fit the window, with a status line below. The window is
/// measured each time, since it may have been resized.
fn screenful(yard: &Grid, step: u64, last: u64) -> Vec<String> {
    let (height, width) = console::Term::stdout().size();
    let width = usize::from(width);
    let zoom =
        text::zoom_to_fit(yard, Size { width, height: usize::from(height).saturating_sub(1) });
    let scale = if zoom > 1 { format!(", {zoom}×{zoom} lights per dot") } else { String::new() };
    let mut lines = text::half_blocks(yard, zoom);
    let population = yard.population();
    let status = format!("step {step} of {last}: {population} on{scale} (space pauses, q ends)");
    lines.push(format!("{status:.width$}"));
    lines
}
