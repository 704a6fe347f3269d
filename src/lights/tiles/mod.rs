//! A large yard as tiles, which sleep while nothing happens in them.
//!
//! A tile carries `HALO` rows and columns of its neighbours, and runs a burst of as many steps as if
//! it were the whole yard. As with a band, its own lights come out right. It keeps those, and
//! copies the ones near its edges into its neighbours' halos.
//!
//! If all that leaves a tile as it was, the next burst would do so too. So a tile sleeps until
//! something is written to it. A burst is six steps, which lets still lifes, blinkers and pulsars
//! sleep, and those are nearly all that Life leaves behind.
//!
//! ```text
//! for each shelf (a row of tiles):
//!     run its awake tiles
//!     pass their changes east and west
//!     pass changes to and from the shelf above, which carries them round the corners
//! ```

mod layout;
mod shelf;

use std::sync::Arc;

pub(super) use self::layout::Layout;
use self::shelf::Shelf;
use super::step::{STRIP, TILE};
use crate::{Grid, crew::Crew, simd::Vector};

pub(super) const BURST: u64 = 6;
const HALO: usize = 6;

/// The largest shape that the kernel keeps in registers.
const HEIGHT: usize = TILE.height;
const WIDTH: usize = STRIP;
pub(super) const OWN_LIGHTS: u64 = ((HEIGHT - 2 * HALO) * (WIDTH - 2 * HALO)) as u64;

/// With fewer tiles awake for each thread, handing them out costs more than it saves.
const TILES_PER_THREAD: usize = 32;

#[derive(Clone)]
pub(super) struct Tiles<V: Vector> {
    layout: Arc<Layout>,
    shelves: Vec<Shelf<V>>,
    /// The shelf and tile that last differed from a landmark, and most likely still do.
    witness: (usize, usize),
}

impl<V: Vector> Tiles<V> {
    pub fn new(simd: V::Simd, grid: &Grid, layout: Layout) -> Self {
        let shelves = (0..layout.rows.len()).map(|y| Shelf::new(simd, grid, &layout, y)).collect();
        Self { layout: Arc::new(layout), shelves, witness: (0, 0) }
    }

    pub fn awake(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.awake.len()).sum()
    }

    /// Returns the work done, in updates of one light. A burst costs a little even if all sleep.
    pub fn run(&mut self, steps: u64, crew: &Crew) -> u64 {
        let mut ran = 0;
        for _ in 0..steps / BURST {
            ran += 1 + self.burst(BURST, crew);
        }
        if let rest @ 1.. = steps % BURST {
            // A blinker sleeps through six steps, but not through five. After five, nothing is
            // known about what six would do.
            self.shelves.iter_mut().for_each(Shelf::wake_all);
            ran += self.burst(rest, crew);
            self.shelves.iter_mut().for_each(Shelf::wake_all);
        }
        ran as u64 * BURST * OWN_LIGHTS
    }

    /// Returns the number of tiles that ran.
    fn burst(&mut self, steps: u64, crew: &Crew) -> usize {
        let awake = self.awake();
        if crew.size() == 1 || awake < TILES_PER_THREAD * crew.size() {
            shelf::sweep(&mut self.shelves, steps);
            return awake;
        }
        // Several shares for each thread even out the busy parts of the yard and the quiet ones.
        let share = self.shelves.len().div_ceil(4 * crew.size());
        crew.share(self.shelves.chunks_mut(share), &|shelves| shelf::sweep(shelves, steps));
        for seam in (share..self.shelves.len()).step_by(share) {
            shelf::stitch(&mut self.shelves, seam);
        }
        awake
    }

    /// Looks first where a difference is likeliest, so that all tiles are seldom compared.
    pub fn is_same(&mut self, landmark: &Self) -> bool {
        let differs =
            |&(y, x): &(usize, usize)| self.shelves[y].tiles[x] != landmark.shelves[y].tiles[x];
        if differs(&self.witness) {
            return false;
        }
        let shelves = self.shelves.iter().enumerate();
        let mut awake =
            shelves.clone().flat_map(|(y, shelf)| shelf.awake.iter().map(move |&x| (y, x)));
        let mut all = shelves.flat_map(|(y, shelf)| (0..shelf.tiles.len()).map(move |x| (y, x)));
        let found = awake.find(differs).or_else(|| all.find(differs));
        self.witness = found.unwrap_or_default();
        found.is_none()
    }

    pub fn population(&self) -> u64 {
        self.shelves.iter().map(Shelf::population).sum()
    }

    pub fn to_grid(&self) -> Grid {
        let Layout { rows, columns, .. } = &*self.layout;
        let [height, width] =
            [rows, columns].map(|spans| spans.last().map_or(0, |last| last.start + last.length));
        let mut grid = Grid::blank(height, width);
        for (rows, shelf) in rows.iter().zip(&self.shelves) {
            for (columns, tile) in
                columns.iter().zip(&shelf.tiles).filter(|(_, tile)| !tile.is_blank())
            {
                let mut part = Grid::blank(rows.length, columns.length);
                tile.store(0..rows.length, &mut part, 0);
                layout::paste(&mut grid, rows, columns, &part);
            }
        }
        grid
    }
}
