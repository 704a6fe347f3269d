//! Converts between a grid and its clean rows, and makes simple grids.

use advent_automata::Grid;
use fastrand::Rng;
use harness::InputSpec;

pub fn rows_of(spec: &InputSpec, grid: &Grid) -> String {
    grid.drawn_with(spec.live).to_string()
}

pub fn grid_of(rows: &str) -> Grid {
    rows.parse().expect("clean rows are a grid")
}

/// Makes a grid whose cells are given by `alive(row, column)`. Panics if the size is beyond the limits, so use
/// it for sizes that some grid already has, or that a puzzle sets.
pub fn tabulate(height: usize, width: usize, alive: impl FnMut(usize, usize) -> bool) -> Grid {
    Grid::from_fn(height, width, alive).expect("the size is within the limits")
}

/// Makes a random grid in which about half of the cells are alive, as in the site's inputs.
pub fn soup(height: usize, width: usize, random: &mut Rng) -> Grid {
    tabulate(height, width, |_, _| random.bool())
}

/// Makes a grid of blocks and beehives, two patterns that never change in the Game of Life. They last even
/// under wrong rules by which a random grid dies out.
pub fn still_lifes(height: usize, width: usize) -> Grid {
    const TILE: [&[u8; 8]; 8] = [
        b"##......",
        b"##......",
        b"........",
        b"........",
        b"...##...",
        b"..#..#..",
        b"...##...",
        b"........",
    ];
    tabulate(height, width, |y, x| TILE[y % 8][x % 8] == b'#')
}
