//! Cuts a grid down to the few cells that still show a bug.
//!
//! Most bugs lie at the edges, so we first try a blinker (three live cells in a line) on each edge. Then we
//! turn off half of the live cells, and keep that change if the bug still shows. Once no half will do, we try
//! quarters, and so on down to single cells.
//!
//! A scan of the nebula is treated differently, since an empty scan has the most previous states of all. We
//! crop it, and then change it until it has so few previous states that a person can trace the bug.

use std::ops::Range;

use advent_automata::Grid;
use itertools::{Itertools, iproduct};

use crate::{
    finder::{
        finding::Cutoff,
        inputs::{
            grids::{grid_of, rows_of, tabulate},
            scans,
        },
    },
    model::Automaton,
};

/// The most 3×3 scans that are tried, which covers those with up to 9 previous states. More would use up a
/// slow suspect's runs.
const MOST_TRACEABLE_SCANS: usize = 28;

/// A test of whether some rows show the bug.
type ShowsBug<'a> = &'a mut dyn FnMut(&str) -> Result<bool, Cutoff>;

/// Returns the smallest rows found that show the bug. The whole `rows` must show it.
pub fn shrink(automaton: Automaton, rows: &str, shows_bug: ShowsBug) -> String {
    let best = grid_of(rows);
    let must_keep_promises = automaton.keeps_promises(&best);
    let mut shrinker = Shrinker { automaton, must_keep_promises, shows_bug, best };
    // After a cutoff, the best so far is the result.
    let _ = match automaton.shortest_side() {
        Some(shortest) => shrinker.simplify_scan(shortest),
        None => shrinker.cut_down(),
    };
    rows_of(automaton.spec(), &shrinker.best)
}

struct Shrinker<'a> {
    automaton: Automaton,
    /// Whether each candidate must keep the promises that the puzzle makes of its inputs. An input that breaks
    /// the puzzle's promises from the start may go on doing so.
    must_keep_promises: bool,
    shows_bug: ShowsBug<'a>,
    best: Grid,
}

impl Shrinker<'_> {
    fn cut_down(&mut self) -> Result<(), Cutoff> {
        self.take_first(blinkers(&self.best))?;
        loop {
            let before = self.best.clone();
            let mut batch = self.best.population();
            while batch > 0 {
                batch = batch.div_ceil(2).min(self.best.population());
                self.turn_off_in_batches(batch)?;
                if batch <= 1 {
                    break;
                }
            }
            // A cell that had to stay may have been needed only by one that went later.
            if self.best == before {
                return Ok(());
            }
        }
    }

    fn simplify_scan(&mut self, shortest: usize) -> Result<(), Cutoff> {
        self.crop(shortest, |_| true)?;
        if self.take_first(traceable_scans(&self.best))?.is_some() {
            return Ok(());
        }
        while self.take_first(with_fewer_states(&self.best))?.is_some() {
            let most = scans::count(&self.best);
            self.crop(shortest, |crop| scans::count(crop) <= most)?;
        }
        Ok(())
    }

    /// Crops the grid for as long as an allowed crop shows the bug.
    fn crop(&mut self, shortest: usize, is_allowed: impl Fn(&Grid) -> bool) -> Result<(), Cutoff> {
        while self.take_first(crops(self.best.clone(), shortest).filter(&is_allowed))?.is_some() {}
        Ok(())
    }

    /// Goes once through the live cells, and turns off each batch that the bug can do without.
    fn turn_off_in_batches(&mut self, batch: u64) -> Result<(), Cutoff> {
        let mut kept = 0;
        loop {
            let grid = self.best.clone();
            let starts = (0..).map(|skipped| kept + skipped * batch);
            let fewer = starts
                .take_while(|&start| start < grid.population())
                .map(|start| without(&grid, start..start + batch));
            match self.take_first(fewer)? {
                Some(skipped) => kept += skipped as u64 * batch,
                None => return Ok(()),
            }
        }
    }

    /// Makes the first candidate that shows the bug the new `best`, and returns its position.
    fn take_first(
        &mut self,
        candidates: impl Iterator<Item = Grid>,
    ) -> Result<Option<usize>, Cutoff> {
        let Self { automaton, must_keep_promises, .. } = *self;
        for (position, candidate) in candidates.enumerate() {
            let is_allowed = !must_keep_promises || automaton.keeps_promises(&candidate);
            if is_allowed && (self.shows_bug)(&rows_of(automaton.spec(), &candidate))? {
                self.best = candidate;
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

/// Where a blinker lies on one axis.
#[derive(Clone, Copy)]
enum Alignment {
    Start,
    Middle,
    End,
}

impl Alignment {
    fn span(self, side: usize, length: usize) -> Range<usize> {
        let start = match self {
            Self::Start => 0,
            Self::Middle => (side - length) / 2,
            Self::End => side - length,
        };
        start..start + length
    }
}

/// Returns grids of the size of `grid` that each hold only three live cells in a line, at an edge or a corner.
/// Returns none if `grid` has at most three live cells, or a side shorter than three.
fn blinkers(grid: &Grid) -> impl Iterator<Item = Grid> + use<> {
    use Alignment::{End, Middle, Start};
    const FLAT: [usize; 2] = [1, 3];
    const UPRIGHT: [usize; 2] = [3, 1];
    let along_edges = [
        (Start, Middle, FLAT),
        (Middle, Start, UPRIGHT),
        (Middle, End, UPRIGHT),
        (End, Middle, FLAT),
    ];
    let across_edges = [
        (Start, Middle, UPRIGHT),
        (Middle, Start, FLAT),
        (Middle, End, FLAT),
        (End, Middle, UPRIGHT),
    ];
    let in_corners = iproduct!([Start, End], [Start, End], [FLAT]);

    let height = grid.height();
    let width = grid.width();
    let is_worth_it = height.min(width) >= 3 && grid.population() > 3;
    let all = along_edges.into_iter().chain(across_edges).chain(in_corners);
    all.filter(move |_| is_worth_it).map(move |(down, across, [rows, columns])| {
        let ys = down.span(height, rows);
        let xs = across.span(width, columns);
        tabulate(height, width, |y, x| ys.contains(&y) && xs.contains(&x))
    })
}

/// Turns off some of the live cells, which are numbered in reading order.
fn without(grid: &Grid, numbers: Range<u64>) -> Grid {
    let mut seen = 0;
    tabulate(grid.height(), grid.width(), |y, x| {
        let stays = grid.get(y, x) && !numbers.contains(&seen);
        seen += u64::from(grid.get(y, x));
        stays
    })
}

/// Returns the 3×3 scans with few previous states. If `best` is 3×3 too, they have fewer than it has.
fn traceable_scans(best: &Grid) -> impl Iterator<Item = Grid> + use<> {
    let mut too_many = scans::TRACEABLE + 1;
    if (best.height(), best.width()) == (3, 3) {
        too_many = too_many.min(scans::count(best));
    }
    let all = (0..1 << 9).map(|bits: u32| tabulate(3, 3, |y, x| bits >> (3 * y + x) & 1 == 1));
    fewest_states_first(all, 1..too_many).into_iter().take(MOST_TRACEABLE_SCANS)
}

/// Returns the scans that differ from `scan` in one cell and have fewer previous states.
fn with_fewer_states(scan: &Grid) -> impl Iterator<Item = Grid> + use<> {
    let height = scan.height();
    let width = scan.width();
    let flipped = |cell| tabulate(height, width, |y, x| scan.get(y, x) != ((y, x) == cell));
    // Counting for every cell of a larger scan would take longer than it saves.
    let cells = iproduct!(0..height, 0..width).filter(|_| height * width <= 9 * 50);
    fewest_states_first(cells.map(flipped), 0..scans::count(scan)).into_iter()
}

/// Returns the scans whose number of previous states is in `wanted`, those with the fewest first.
fn fewest_states_first(scans: impl Iterator<Item = Grid>, wanted: Range<u64>) -> Vec<Grid> {
    scans
        .map(|scan| (scans::count(&scan), scan))
        .filter(|(count, _)| wanted.contains(count))
        .sorted_by_key(|(count, _)| *count)
        .map(|(_, scan)| scan)
        .collect()
}

/// Returns copies of the grid with some rows or columns cut off at one edge, the largest cuts first.
fn crops(grid: Grid, shortest: usize) -> impl Iterator<Item = Grid> {
    let height = grid.height();
    let width = grid.width();
    let cuts = (0..=height.max(width).ilog2()).rev().map(|power| 1 << power);
    let windows = cuts.flat_map(move |cut| {
        let mut windows = Vec::new();
        if width >= shortest + cut {
            windows.extend([(0..height, 0..width - cut), (0..height, cut..width)]);
        }
        if height >= shortest + cut {
            windows.extend([(0..height - cut, 0..width), (cut..height, 0..width)]);
        }
        windows
    });
    windows.map(move |(ys, xs)| {
        tabulate(ys.len(), xs.len(), |y, x| grid.get(ys.start + y, xs.start + x))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soup(height: usize, width: usize) -> String {
        let mut random = fastrand::Rng::with_seed(1);
        tabulate(height, width, |_, _| random.bool()).to_string()
    }

    /// The grid that is left, and the number of trials.
    fn shrunk(rows: &str, automaton: Automaton, shows_bug: fn(&str) -> bool) -> (Grid, u32) {
        let mut trials = 0;
        let rows = shrink(automaton, rows, &mut |rows| {
            trials += 1;
            Ok(shows_bug(&rows.replace('O', "#")))
        });
        (grid_of(&rows), trials)
    }

    fn has_three_in_row<const ROW: usize>(rows: &str) -> bool {
        rows.lines().nth(ROW).unwrap().contains("###")
    }

    #[test]
    fn only_the_cells_that_show_the_bug_are_left() {
        let (small, _) = shrunk(&soup(100, 100), Automaton::Lights, has_three_in_row::<30>);
        assert_eq!((small.height(), small.width(), small.population()), (100, 100, 3));
        assert!(has_three_in_row::<30>(&small.to_string()));
    }

    #[test]
    fn a_bug_at_an_edge_takes_few_trials() {
        let (small, trials) = shrunk(&soup(100, 100), Automaton::Lights, has_three_in_row::<99>);
        assert!(small.population() == 3 && trials < 15, "{trials}");
    }

    #[test]
    fn a_scan_is_cropped_but_not_below_the_puzzles_smallest() {
        let (small, _) = shrunk(&soup(9, 50), Automaton::Nebula, has_three_in_row::<0>);
        assert_eq!((small.height(), small.width()), (3, 3));
        assert!(scans::count(&small) <= scans::TRACEABLE, "{small}");
    }

    #[test]
    fn the_best_so_far_is_kept_when_the_time_is_up() {
        let mut verdicts = [true].into_iter();
        let mut shows_bug = |_: &str| verdicts.next().ok_or(Cutoff::OutOfTime { runs: 1 });
        assert_eq!(grid_of(&shrink(Automaton::Nebula, &soup(9, 50), &mut shows_bug)).width(), 18);
    }
}
