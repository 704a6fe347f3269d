//! Cuts a grid down to the few cells that still show a bug.
//!
//! Most bugs lie at the edges, so a blinker on each is tried first. Then turn off half of the live
//! cells, and keep that change if the bug still shows. Once no half will do, try quarters, and so on
//! down to single cells.

use std::ops::Range;

use advent_automata::{Grid, harness::forms::Form};
use itertools::{Itertools, iproduct};

use super::grids::{grid_of, rows_of, tabulate};

/// More live cells than this are not listed, and a larger box around them is not drawn.
const MOST_LISTED: usize = 24;
const LARGEST_DRAWN: (usize, usize) = (20, 72);

/// Says whether some rows show the bug, or `None` once the time is up.
type Trial<'a> = &'a mut dyn FnMut(&str) -> Option<bool>;

pub struct Shrinker {
    pub(super) form: &'static Form,
    /// The size stays, since people's solvers assume it, unless the real inputs come in many sizes.
    pub(super) shortest_side: Option<usize>,
    /// Whether a grid keeps the promises that the puzzle makes of its inputs.
    pub(super) keeps_promises: fn(&Grid) -> bool,
}

impl Shrinker {
    /// The least that `rows` could be shrunk to.
    pub fn nothing(&self, rows: &str) -> String {
        let grid = grid_of(rows);
        let side = |side: usize| side.min(self.shortest_side.unwrap_or(side));
        rows_of(self.form, &tabulate(side(grid.height()), side(grid.width()), |_, _| false))
    }

    /// The smallest rows found that show the bug. The whole `rows` must show it.
    pub fn shrink(&self, rows: &str, trial: Trial) -> String {
        let mut grid = grid_of(rows);
        let kept_promises = (self.keeps_promises)(&grid);
        let mut shows_bug = |grid: &Grid| {
            if kept_promises && !(self.keeps_promises)(grid) {
                Some(false)
            } else {
                trial(&rows_of(self.form, grid))
            }
        };
        self.cut_down(&mut grid, &mut shows_bug);
        rows_of(self.form, &grid)
    }

    /// Returns `None` if the time ran out.
    fn cut_down(
        &self,
        grid: &mut Grid,
        shows_bug: &mut dyn FnMut(&Grid) -> Option<bool>,
    ) -> Option<()> {
        let mut take_first = |grid: &mut Grid, smaller: &mut dyn Iterator<Item = Grid>| {
            for smaller in smaller {
                if shows_bug(&smaller)? {
                    *grid = smaller;
                    return Some(true);
                }
            }
            Some(false)
        };
        if self.shortest_side.is_none() {
            take_first(grid, &mut blinkers(grid))?;
        }
        loop {
            let before = grid.clone();
            while let Some(side) = self.shortest_side
                && take_first(grid, &mut crops(grid.clone(), side))?
            {}
            let mut batch = grid.population().div_ceil(2);
            while batch > 0 {
                let mut kept = 0;
                while kept < grid.population() {
                    let fewer = without(grid, kept..kept + batch);
                    kept += if take_first(grid, &mut [fewer].into_iter())? { 0 } else { batch };
                }
                batch = if batch == 1 { 0 } else { batch.div_ceil(2).min(grid.population()) };
            }
            // A cell that had to stay may have been needed only by one that went later.
            if *grid == before {
                return Some(());
            }
        }
    }

    /// The live cells of shrunk rows, as coordinates and as a drawing.
    pub fn describe(&self, rows: &str) -> String {
        let grid = grid_of(rows);
        let (height, width, population) = (grid.height(), grid.width(), grid.population());
        let is_an = height.to_string().starts_with('8') || [11, 18].contains(&height);
        let opening = format!("{} {height}×{width} grid with", if is_an { "an" } else { "a" });
        let cells: Vec<(usize, usize)> = grid.live_cells().take(MOST_LISTED + 1).collect();
        let listed = cells.iter().map(|(y, x)| format!("({y}, {x})")).join(", ");
        let sentence = match cells.len() {
            0 => return format!("{opening} no live cells."),
            1 => {
                format!("{opening} 1 live cell.\nIt is at {listed}, as a row and a column from 0.")
            }
            2..=MOST_LISTED => format!(
                "{opening} {population} live cells.\nTheir rows and columns, from 0, are {listed}."
            ),
            _ => format!("{opening} {population} live cells."),
        };
        let span = |side: usize, most: usize, coordinate: fn((usize, usize)) -> usize| {
            let (low, high) = grid.live_cells().map(coordinate).minmax().into_option()?;
            let span =
                if side <= most { 0..side } else { low.saturating_sub(1)..side.min(high + 2) };
            (span.len() <= most).then_some(span)
        };
        let (Some(ys), Some(xs)) = (
            span(height, LARGEST_DRAWN.0, |cell| cell.0),
            span(width, LARGEST_DRAWN.1, |cell| cell.1),
        ) else {
            return sentence;
        };
        let cell = |y, x| if grid.get(y, x) { self.form.live } else { '.' };
        let drawing = ys.clone().map(|y| xs.clone().map(|x| cell(y, x)).join("")).join("\n    ");
        let [rows, columns] = [ys, xs].map(|span| format!("{} to {}", span.start, span.end - 1));
        format!("{sentence}\nHere are rows {rows} and columns {columns}:\n    {drawing}")
    }
}

/// Three cells in a line, unless the grid has no more than that. They lie along each edge, then
/// across it, and then in each corner.
fn blinkers(grid: &Grid) -> impl Iterator<Item = Grid> + use<> {
    let (height, width) = (grid.height(), grid.width());
    // A place is 0, 1 or 2 halves of the way down and across.
    let edges = [[0, 1], [1, 0], [1, 2], [2, 1]];
    let lines =
        iproduct!([true, false], edges).map(|(is_along, at)| (at, is_along == (at[1] == 1)));
    let lines = lines.chain(iproduct!([0, 2], [0, 2]).map(|at| (at.into(), true)));
    let is_worth_it = height.min(width) >= 3 && grid.population() > 3;
    lines.filter(move |_| is_worth_it).map(move |([down, across], is_flat): ([usize; 2], bool)| {
        let span = |side: usize, halves: usize, length: usize| {
            let start = (side - length) * halves / 2;
            start..start + length
        };
        let [rows, columns] = if is_flat { [1, 3] } else { [3, 1] };
        let (ys, xs) = (span(height, down, rows), span(width, across, columns));
        tabulate(height, width, |y, x| ys.contains(&y) && xs.contains(&x))
    })
}

/// Turns off some of the live cells, which are numbered in reading order.
fn without(grid: &Grid, numbers: Range<u64>) -> Grid {
    let mut next_number = 0..;
    let stays = |y, x| grid.get(y, x) && next_number.next().is_some_and(|n| !numbers.contains(&n));
    tabulate(grid.height(), grid.width(), stays)
}

/// The grid less some rows or columns at one edge, with the boldest cuts first.
fn crops(grid: Grid, shortest: usize) -> impl Iterator<Item = Grid> {
    let (height, width) = (grid.height(), grid.width());
    let cuts = (0..=height.max(width).ilog2()).rev().map(|power| 1 << power);
    let windows =
        cuts.flat_map(|cut| [[0, 0, 0, cut], [0, cut, 0, cut], [0, 0, cut, 0], [cut, 0, cut, 0]]);
    windows.filter_map(move |[top, left, rows, columns]| {
        let fits = |side: usize, cut: usize| cut == 0 || side >= shortest + cut;
        (fits(height, rows) && fits(width, columns))
            .then(|| tabulate(height - rows, width - columns, |y, x| grid.get(top + y, left + x)))
    })
}

#[cfg(test)]
mod tests {
    use advent_automata::harness::forms::YARD;

    use super::*;

    fn soup(height: usize, width: usize) -> String {
        let mut random = fastrand::Rng::with_seed(1);
        tabulate(height, width, |_, _| random.bool()).to_string()
    }

    /// The grid that is left, and the number of trials.
    fn shrunk(
        rows: &str,
        shortest_side: Option<usize>,
        shows_bug: fn(&str) -> bool,
    ) -> (Grid, u32) {
        let (shrinker, mut trials) =
            (Shrinker { form: &YARD, shortest_side, keeps_promises: |_| true }, 0);
        let rows = shrinker.shrink(rows, &mut |rows| {
            trials += 1;
            Some(shows_bug(rows))
        });
        (grid_of(&rows), trials)
    }

    fn has_three_in_row<const ROW: usize>(rows: &str) -> bool {
        rows.lines().nth(ROW).unwrap().contains("###")
    }

    #[test]
    fn only_the_cells_that_show_the_bug_are_left() {
        let (small, _) = shrunk(&soup(100, 100), None, has_three_in_row::<30>);
        assert_eq!((small.height(), small.width(), small.population()), (100, 100, 3));
        assert!(has_three_in_row::<30>(&small.to_string()));
    }

    #[test]
    fn a_bug_at_an_edge_takes_few_trials() {
        let (small, trials) = shrunk(&soup(100, 100), None, has_three_in_row::<99>);
        assert!(small.population() == 3 && trials < 15, "{trials}");
    }

    #[test]
    fn a_scan_is_cropped_but_not_below_the_puzzles_smallest() {
        let (small, _) = shrunk(&soup(9, 50), Some(3), has_three_in_row::<0>);
        assert_eq!(small.to_string(), "###\n...\n...\n");
    }

    #[test]
    fn the_best_so_far_is_kept_when_the_time_is_up() {
        let shrinker = Shrinker { form: &YARD, shortest_side: Some(3), keeps_promises: |_| true };
        let mut verdicts = [true].into_iter();
        assert_eq!(grid_of(&shrinker.shrink(&soup(9, 50), &mut |_| verdicts.next())).width(), 18);
    }
}
