//! Cuts an input down to the few cells that still show a bug.
//!
//! Turn off half of the live cells, and keep that change if the bug still shows. Once no half will
//! do, try quarters, and so on down to single cells. The size stays, since people's solvers assume
//! it, unless the puzzle's inputs come in many sizes.

use std::time::Instant;

use advent_automata::{Grid, harness::Sides};

/// The smallest grid found by `deadline` for which `shows_bug` holds. It must hold for `grid`.
pub fn shrink(
    mut grid: Grid,
    sides: Sides,
    deadline: Instant,
    shows_bug: &dyn Fn(&Grid) -> bool,
) -> Grid {
    let has_time = || Instant::now() < deadline;
    loop {
        let before = grid.clone();
        if let Sides::AtLeast(side) = sides {
            let crop = |grid: &Grid| crops(grid, side).take_while(|_| has_time()).find(shows_bug);
            while let Some(cropped) = crop(&grid) {
                grid = cropped;
            }
        }
        let mut batch = grid.population();
        while batch > 0 && has_time() {
            let mut kept = 0;
            while kept < grid.population() && has_time() {
                let fewer = without(&grid, kept..kept + batch);
                if shows_bug(&fewer) {
                    grid = fewer;
                } else {
                    kept += batch;
                }
            }
            batch = if batch == 1 { 0 } else { batch.div_ceil(2).min(grid.population()) };
        }
        // A cell that had to stay may have been needed only by one that went later.
        if grid == before || !has_time() {
            return grid;
        }
    }
}

/// Turns off some of the live cells, which are numbered in reading order.
fn without(grid: &Grid, numbers: std::ops::Range<u64>) -> Grid {
    let mut next_number = 0..;
    let stays = |y, x| grid.get(y, x) && next_number.next().is_some_and(|n| !numbers.contains(&n));
    Grid::from_fn(grid.height(), grid.width(), stays).expect("the size is the same")
}

/// The grid less some rows or columns at one edge, with the boldest cuts first.
fn crops(grid: &Grid, shortest: usize) -> impl Iterator<Item = Grid> {
    let (height, width) = (grid.height(), grid.width());
    let cuts = (0..=height.max(width).ilog2()).rev().map(|power| 1 << power);
    let windows =
        cuts.flat_map(|cut| [[0, 0, 0, cut], [0, cut, 0, cut], [0, 0, cut, 0], [cut, 0, cut, 0]]);
    windows.filter_map(move |[top, left, rows, columns]| {
        let fits = |side: usize, cut: usize| cut == 0 || side >= shortest + cut;
        (fits(height, rows) && fits(width, columns)).then(|| {
            Grid::from_fn(height - rows, width - columns, |y, x| grid.get(top + y, left + x)).ok()
        })?
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn soup(height: usize, width: usize) -> Grid {
        let mut random = fastrand::Rng::with_seed(1);
        Grid::from_fn(height, width, |_, _| random.bool()).unwrap()
    }

    fn has_three_in_the_top_row(grid: &Grid) -> bool {
        (0..grid.width()).any(|x| (x..x + 3).all(|x| grid.get(0, x)))
    }

    fn later() -> Instant {
        Instant::now() + Duration::from_secs(600)
    }

    #[test]
    fn only_the_cells_that_show_the_bug_are_left() {
        let small = shrink(soup(100, 100), Sides::Square(100), later(), &has_three_in_the_top_row);
        assert_eq!((small.height(), small.width(), small.population()), (100, 100, 3));
        assert!(has_three_in_the_top_row(&small));
    }

    #[test]
    fn a_scan_is_cropped_but_not_below_the_puzzles_smallest() {
        let small = shrink(soup(9, 50), Sides::AtLeast(3), later(), &has_three_in_the_top_row);
        assert_eq!(small.to_string(), "###\n...\n...\n");
    }

    #[test]
    fn nothing_is_tried_after_the_deadline() {
        assert_eq!(shrink(soup(9, 50), Sides::AtLeast(3), Instant::now(), &|_| true), soup(9, 50));
    }
}
