//! A large yard in which only the busy parts run, as tiles that are cut to fit them.
//!
//! The yard is kept as narrow *panels*, each of which also carries six columns of its neighbours.
//! A burst is six steps. Where the last burst changed nothing within six lights, the next would
//! change nothing either. So still lifes, blinkers and pulsars sleep, and those are nearly all that
//! Life leaves behind.
//!
//! ```text
//! for each panel:
//!     cut a tile around each run of changed rows, and add it to the batch
//! run the batch for a burst, as if it were one tall yard
//! take back each tile's own lights, and note the rows that have changed
//! pass the changes near an edge to the panel beside it
//! ```

mod batch;
mod panel;

use self::{
    batch::Batch,
    panel::{OWN_COLUMNS, Panel},
};
use super::Corners;
use crate::{
    Grid,
    pool::Pool,
    simd::{Vector, vectorized},
};

pub(super) const BURST: u64 = 6;
/// The width of the border of a tile that comes out wrong, since an error creeps in by one light for each
/// step.
const HALO: usize = 6;

/// The fewest rows that each thread must have to run. With fewer, handing them out costs more than it
/// saves.
const ROWS_PER_THREAD: usize = 8192;
/// The cost of a burst in which every light sleeps, in rows. It counts towards the work budget.
const OVERHEAD: usize = 200;

#[derive(Clone)]
pub(super) struct Tiles<V: Vector> {
    simd: V::Simd,
    height: usize,
    width: usize,
    panels: Vec<Panel>,
    batch: Batch,
    /// The rows that the last burst ran, with their halos.
    rows_run: usize,
    /// The panel and row that last differed from a landmark, and most likely still do.
    witness: (usize, usize),
}

impl<V: Vector> Tiles<V> {
    pub fn new(simd: V::Simd, grid: &Grid, corners: Corners) -> Self {
        let (height, width, batch) = (grid.height(), grid.width(), Batch::default());
        let panels = panel::cut(grid, corners);
        Self { simd, height, width, panels, batch, rows_run: 0, witness: (0, 0) }
    }

    /// Returns the number of lights that the last burst updated in each of its steps.
    pub fn lights_run(&self) -> u64 {
        (self.rows_run * OWN_COLUMNS) as u64
    }

    /// Advances the yard by `steps`, and returns the work done, in updates of one light.
    pub fn run(&mut self, steps: u64, pool: &Pool) -> u64 {
        let mut rows = 0;
        for _ in 0..steps / BURST {
            rows += self.burst(HALO, pool) + OVERHEAD;
        }
        if let rest @ 1.. = (steps % BURST) as usize {
            // A blinker sleeps through six steps, but not through five. After five, nothing is
            // known about what six would do.
            self.panels.iter_mut().for_each(Panel::wake_all_lit);
            rows += self.burst(rest, pool);
            self.panels.iter_mut().for_each(Panel::wake_all_lit);
        }
        (rows * OWN_COLUMNS) as u64 * BURST
    }

    /// Runs one burst of up to six `steps`, and returns the number of rows that ran.
    fn burst(&mut self, steps: usize, pool: &Pool) -> usize {
        let simd = self.simd;
        if pool.size() == 1 || self.rows_run < ROWS_PER_THREAD * pool.size() {
            self.rows_run = run_panels::<V>(simd, &mut self.panels, &mut self.batch, steps);
            return self.rows_run;
        }
        // Several shares for each thread even out the busy parts of the yard and the quiet ones.
        let share = self.panels.len().div_ceil(4 * pool.size());
        let mut rows = vec![0; self.panels.len().div_ceil(share)];
        pool.share(self.panels.chunks_mut(share).zip(&mut rows), &|(panels, rows)| {
            *rows = run_panels::<V>(simd, panels, &mut Batch::default(), steps);
        });
        for seam in (share..self.panels.len()).step_by(share) {
            pass_changes::<V>(simd, &mut self.panels[seam - 1..=seam]);
        }
        self.rows_run = rows.iter().sum();
        self.rows_run
    }

    /// Whether the yard has the same lights on as `landmark`. It looks first where a difference is
    /// likeliest, so that the whole yard is seldom compared.
    pub fn is_same(&mut self, landmark: &Self) -> bool {
        let (x, y) = self.witness;
        if self.panels[x].row(y) != landmark.panels[x].row(y) {
            return false;
        }
        let pairs = || self.panels.iter().zip(&landmark.panels).enumerate();
        let found = (pairs().find_map(|(x, (a, b))| Some((x, a.difference_in_busy_rows(b)?))))
            .or_else(|| pairs().find_map(|(x, (a, b))| Some((x, a.difference(b)?))));
        self.witness = found.unwrap_or_default();
        found.is_none()
    }

    pub fn population(&self) -> u64 {
        self.panels.iter().map(Panel::population).sum()
    }

    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::blank(self.height, self.width);
        for (x, panel) in self.panels.iter().enumerate() {
            panel.paste(&mut grid, x);
        }
        grid
    }
}

/// Runs a burst on some panels side by side, a few at a time so that they stay in the cache.
#[inline(never)]
fn run_panels<V: Vector>(
    simd: V::Simd,
    panels: &mut [Panel],
    batch: &mut Batch,
    steps: usize,
) -> usize {
    let (mut rows, mut done) = (0, 0);
    for x in 0..panels.len() {
        if panels[x].is_awake {
            batch.add(&mut panels[x], x);
        }
        if batch.is_full() || x + 1 == panels.len() {
            rows += vectorized!(simd, batch.run::<V>(simd, panels, steps));
            // A halo may change only after its panel has run.
            pass_changes::<V>(simd, &mut panels[done..=x]);
            done = x;
        }
    }
    rows
}

#[inline(never)]
fn pass_changes<V: Vector>(simd: V::Simd, panels: &mut [Panel]) {
    vectorized!(simd, {
        for x in 1..panels.len() {
            let (west, east) = panels.split_at_mut(x);
            panel::exchange::<V>(simd, &mut west[x - 1], &mut east[0]);
        }
    });
}
