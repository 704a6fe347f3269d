//! A progress bar for work that lasts over a second.
//!
//! Its line stops short of the window's edge. One that filled it would be pushed up by the `^C` that
//! the terminal echoes, and could then no longer be cleared.

use std::time::{Duration, Instant};

use console::Term;

use super::terminal;
use crate::{
    model::Work,
    system::{
        clock::now,
        interrupt::{self, Hook},
    },
};

const DELAY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);
const BLOCKS: u8 = 30;

/// The progress bar. It shows only the outermost work, so work that is part of other work gets no bar.
#[derive(Default)]
pub struct Bar {
    depth: usize,
    outermost: Option<Progress>,
    /// While the bar is on the screen: when it was drawn, and the hook that clears it.
    drawn: Option<(Instant, Hook)>,
}

struct Progress {
    label: String,
    start: Instant,
    share: f64,
    /// For a countdown, the time at which it ends, in seconds since 1970.
    ends_at: Option<u64>,
}

impl Bar {
    pub fn start(&mut self, work: Work) {
        self.depth += 1;
        if self.depth == 1
            && Term::stderr().is_term()
            && let Some(label) = label(work)
        {
            let ends_at =
                if let Work::CountingDown(date) = work { Some(date.unlocks_at()) } else { None };
            self.outermost = Some(Progress { label, start: Instant::now(), share: 0.0, ends_at });
        }
    }

    pub fn advance(&mut self, share: f64) {
        let Some(progress) = &mut self.outermost else { return };
        if self.depth == 1 {
            progress.share = share;
        }
        let is_fresh = self.drawn.as_ref().is_some_and(|(when, _)| when.elapsed() < FRAME);
        if progress.start.elapsed() < DELAY || is_fresh {
            return;
        }
        let line = progress.line();
        self.draw(&line);
    }

    pub fn columns() -> usize {
        usize::from(Term::stderr().size().1).saturating_sub(4)
    }

    /// Shows a line in the bar's place, until anything else is printed.
    pub fn draw(&mut self, line: &str) {
        let terminal = Term::buffered_stderr();
        let line = terminal::cut_to_width(line, Self::columns());
        let mut hooks = interrupt::hold();
        let _ = terminal.clear_line().and(terminal.write_str(&line)).and(terminal.flush());
        let clearing = hooks.add(|_| clear());
        drop(hooks);
        self.drawn = Some((Instant::now(), clearing));
    }

    pub fn finish(&mut self) {
        self.depth -= 1;
        if self.depth == 0 {
            self.outermost = None;
            self.hide();
        }
    }

    /// Takes the bar off the screen until it next advances.
    pub fn hide(&mut self) {
        if self.drawn.take().is_some() {
            clear();
        }
    }
}

impl Progress {
    fn line(&self) -> String {
        let Self { label, start, share, ends_at } = self;
        if let Some(left) = ends_at.map(|end| end.saturating_sub(now())) {
            return format!("{label} {}:{:02}", left / 60, left % 60);
        }
        let seconds = start.elapsed().as_secs();
        // Only our own solvers say how far they have come.
        if *share == 0.0 {
            return format!("{label} {seconds} s");
        }
        let is_full = |block: u8| f64::from(block) <= share * f64::from(BLOCKS);
        let blocks: String =
            (1..=BLOCKS).map(|block| if is_full(block) { '█' } else { '░' }).collect();
        format!("{label} {blocks} {:3.0}% {seconds} s", 100.0 * share.min(1.0))
    }
}

fn clear() {
    let _ = Term::stderr().clear_line();
}

fn label(work: Work) -> Option<String> {
    Some(match work {
        Work::LendingTerminal | Work::Sending => return None,
        Work::CountingDown(date) => format!("{date} unlocks in"),
        Work::Building => "building".into(),
        Work::Calling(puzzle, solver) => {
            format!("{} part {}, {}", puzzle.name(), solver.part, solver.name)
        }
        Work::Hunting(puzzle) => puzzle.name().into(),
        Work::Confirming => "trying other inputs".into(),
        Work::Timing => "timing".into(),
        Work::Searching => "looking for the mistake".into(),
        Work::Shrinking => "shrinking".into(),
        Work::FindingFormula => "formula".into(),
        Work::Solving => "solving".into(),
        Work::Drawing => "drawing".into(),
    })
}
