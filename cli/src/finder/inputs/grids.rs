//! Between a grid and its clean rows.

use advent_automata::Grid;
use fastrand::Rng;
use harness::InputSpec;

pub fn rows_of(spec: &InputSpec, grid: &Grid) -> String {
    grid.drawn_with(spec.live).to_string()
}

pub fn grid_of(rows: &str) -> Grid {
    rows.parse().expect("clean rows are a grid")
}

/// For sizes that some grid already has, or that a puzzle sets.
pub fn tabulate(height: usize, width: usize, alive: impl FnMut(usize, usize) -> bool) -> Grid {
    Grid::from_fn(height, width, alive).expect("the size is within the limits")
}

/// Half of its cells are alive, as in the site's inputs.
pub fn soup(height: usize, width: usize, random: &mut Rng) -> Grid {
    tabulate(height, width, |_, _| random.bool())
}

/// Blocks and beehives. They last under rules by which a soup dies out.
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
