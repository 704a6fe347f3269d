//! Two solvers that differ on an input, and the smallest input that shows it.

use std::time::Instant;

use advent_automata::{
    Grid, Options,
    runner::{Failure, Solver},
};
use aoc_runner::ArcStr;
use itertools::Itertools;

use crate::{results::Outcome, select::Question, shrink::shrink};

/// More live cells than this are not listed, and a larger box around them is not drawn.
const MOST_LISTED: usize = 24;
const LARGEST_DRAWN: (usize, usize) = (20, 72);

pub(super) struct Dispute {
    question: Question,
    /// The first solver that answered, and one that answered otherwise or failed.
    solvers: [&'static Solver; 2],
    /// What each of them said on the whole input.
    said: [String; 2],
    pub is_failure: bool,
}

impl Dispute {
    pub fn among(question: &Question, outcomes: &[Outcome]) -> Vec<Self> {
        let mut answers = outcomes
            .iter()
            .filter_map(|(solver, outcome)| Some((*solver, &outcome.as_ref().ok()?.answer)));
        let Some((first, expected)) = answers.next() else { return Vec::new() };
        let dispute = |(other, outcome): &Outcome| {
            let theirs = match outcome {
                Ok(timed) if timed.answer != *expected => says(Ok(&timed.answer)),
                Err(failure @ (Failure::Error(_) | Failure::Panic(_))) => says(Err(failure)),
                _ => return None,
            };
            let (question, said) = (question.clone(), [says(Ok(expected)), theirs]);
            Some(Self { question, solvers: [first, other], said, is_failure: outcome.is_err() })
        };
        outcomes.iter().filter_map(dispute).collect()
    }

    /// Shrinks the input. Returns what to tell the user, and the text of the grid that is left.
    pub fn explain(
        &self,
        options: Options<'static>,
        deadline: Instant,
    ) -> (Option<String>, Option<String>) {
        let Question { puzzle, part, input, .. } = &self.question;
        let opening = format!(
            "{} part {part}, on {}: {}.",
            puzzle.name(),
            input.title(),
            self.both(&self.said)
        );
        let (Some(extras), Some(grid)) = (puzzle.extras, &input.grid) else {
            return ((!self.is_failure).then_some(opening), None);
        };
        let text = |grid: &Grid| grid.drawn_with(extras.live).to_string();
        let was_fair = (extras.is_fair)(grid);
        let shows_bug = |grid: &Grid| {
            (!was_fair || (extras.is_fair)(grid)) && self.replay(&text(grid), options).is_some()
        };
        if !shows_bug(grid) {
            let hint =
                "They agree on the same grid as plain rows, so look at how the text is parsed.";
            return (Some(format!("{opening}\n{hint}")), None);
        }
        let small = shrink(grid.clone(), extras.sides, deadline, &shows_bug);
        // A solver that fails even on an empty grid is unfinished, and its error has said so.
        if self.is_failure && small.population() == 0 {
            return (None, None);
        }
        let Some(said) = self.replay(&text(&small), options) else { return (Some(opening), None) };
        let story = format!(
            "{opening}\n{}\nOn that grid, {}.",
            describe(&small, extras.live),
            self.both(&said)
        );
        (Some(story), Some(text(&small)))
    }

    /// What both solvers say on `text`, if they still differ in the same way.
    fn replay(&self, text: &str, options: Options<'static>) -> Option<[String; 2]> {
        let (text, settings) = (ArcStr::from(text), self.question.settings(options));
        let ours = self.solvers[0].answer(&text, settings).ok()?;
        let theirs = self.solvers[1].answer(&text, settings);
        let differs =
            theirs.as_ref().map_or(self.is_failure, |theirs| !self.is_failure && *theirs != ours);
        differs.then(|| [says(Ok(&ours)), says(theirs.as_ref())])
    }

    fn both(&self, [ours, theirs]: &[String; 2]) -> String {
        format!("{} {ours}, but {} {theirs}", self.solvers[0].name, self.solvers[1].name)
    }
}

fn says(outcome: Result<&String, &Failure>) -> String {
    match outcome {
        Ok(answer) if answer.contains('\n') => format!("says\n{answer}\n"),
        Ok(answer) => format!("says {answer}"),
        Err(failure) => failure.to_string(),
    }
}

/// The live cells of a shrunk grid, as coordinates and as a drawing.
fn describe(grid: &Grid, live: char) -> String {
    let (height, width, population) = (grid.height(), grid.width(), grid.population());
    let opening = format!("They still differ on a {height}×{width} grid with");
    let cells: Vec<(usize, usize)> = grid.live_cells().take(MOST_LISTED + 1).collect();
    let listed = cells.iter().map(|(y, x)| format!("({y}, {x})")).join(", ");
    let sentence = match cells.len() {
        0 => return format!("{opening} no live cells."),
        1 => format!("{opening} 1 live cell.\nIts row and column, from 0, are {listed}."),
        2..=MOST_LISTED => format!(
            "{opening} {population} live cells.\nTheir rows and columns, from 0, are {listed}."
        ),
        _ => format!("{opening} {population} live cells, which -o FILE saves."),
    };
    let span = |side: usize, most: usize, coordinate: fn((usize, usize)) -> usize| {
        let (low, high) = grid.live_cells().map(coordinate).minmax().into_option()?;
        let span = if side <= most { 0..side } else { low.saturating_sub(1)..side.min(high + 2) };
        (span.len() <= most).then_some(span)
    };
    let (Some(ys), Some(xs)) =
        (span(height, LARGEST_DRAWN.0, |cell| cell.0), span(width, LARGEST_DRAWN.1, |cell| cell.1))
    else {
        return sentence;
    };
    let cell = |y, x| if grid.get(y, x) { live } else { '.' };
    let drawing = ys.clone().map(|y| format!("    {}", xs.clone().map(|x| cell(y, x)).format("")));
    let [rows, columns] = [&ys, &xs].map(|span| format!("{} to {}", span.start, span.end - 1));
    format!("{sentence}\nHere are rows {rows} and columns {columns}:\n{}", drawing.format("\n"))
}
