//! A large yard as horizontal bands, each small enough to stay in a core's cache.
//!
//! A band also carries `HALO` rows of each neighbour and then runs as if it were the whole yard.
//! That is wrong at its cut edges, but the error creeps in only one row per step. So for `HALO`
//! steps its own rows stay right, with no help from memory or other threads. Then neighbours
//! swap fresh rows.

use std::ops::Range;

use super::{
    Corners,
    patch::Patch,
    step::{Dealt, Shape},
};
use crate::{Grid, pool::Pool, simd::Vector};

pub(super) const HALO: usize = 16;

/// The size that a band aims for, which is half of a typical second-level cache.
const BAND_BYTES: usize = 512 << 10;

/// Returns the number of threads worth starting. Below these sizes, waking a thread costs more than it
/// saves.
pub(super) fn useful_threads(lights: u64, steps: u64) -> usize {
    let threads = (lights >> 20).min(lights.saturating_mul(steps) >> 28);
    usize::try_from(threads).unwrap_or(usize::MAX)
}

/// Returns the number of bands to cut. They should fit the cache and divide evenly among the threads,
/// unless that would leave them mostly halo.
pub(super) fn how_many(grid: &Grid, threads: usize) -> usize {
    let fitting = (grid.height() * grid.width() / 8).div_ceil(BAND_BYTES).max(1);
    fitting.next_multiple_of(threads).min(grid.height() / (8 * HALO)).max(1)
}

#[derive(Clone)]
pub(super) struct Bands<V: Vector> {
    height: usize,
    width: usize,
    all: Vec<Band<V>>,
}

#[derive(Clone)]
struct Band<V: Vector> {
    patch: Patch<V>,
    /// The row of the whole grid that the patch starts at.
    top: usize,
    /// The rows of the patch that are not halo.
    own: Range<usize>,
}

/// A band's first and last `HALO` rows, for its neighbours.
type Edges = [Vec<Dealt<u64>>; 2];

impl<V: Vector> Band<V> {
    fn edges(&self) -> Edges {
        [self.own.start, self.own.end - HALO].map(|first| self.patch.read_rows(first..first + HALO))
    }
}

impl<V: Vector> Bands<V> {
    /// Cuts `grid` into `count` bands. If there are several, each needs `HALO` rows of its own.
    pub fn new(simd: V::Simd, grid: &Grid, corners: Corners, count: usize, pool: &Pool) -> Self {
        let (height, width) = (grid.height(), grid.width());
        let band = |i: usize| {
            let (start, end) = (height * i / count, height * (i + 1) / count);
            let (top, bottom) = (start.saturating_sub(HALO), height.min(end + HALO));
            let stuck =
                [top == 0, bottom == height].map(|edge| [edge && corners == Corners::Stuck; 2]);
            let patch = Patch::without_room(simd, Shape { height: bottom - top, width, stuck });
            Band { patch, top, own: start - top..end - top }
        };
        let mut all: Vec<Band<V>> = (0..count).map(band).collect();
        pool.share(all.iter_mut(), &|band| {
            band.patch.make_room();
            band.patch.load(grid, band.top);
        });
        Self { height, width, all }
    }

    pub fn run(&mut self, mut steps: u64, pool: &Pool) {
        if let [whole] = &mut self.all[..] {
            return whole.patch.run(steps);
        }
        let mut edges: Vec<Edges> = self.all.iter().map(Band::edges).collect();
        let mut fresh: Vec<Edges> = vec![Edges::default(); edges.len()];
        while steps > 0 {
            let burst = steps.min(HALO as u64);
            // Take in the neighbours' rows, run, and copy out the edges in one visit, while the band is in
            // the cache.
            pool.share(self.all.iter_mut().zip(&mut fresh).enumerate(), &|(i, (band, fresh))| {
                if let Some([_, bottom]) = i.checked_sub(1).map(|above| &edges[above]) {
                    band.patch.write_rows(0, bottom);
                }
                if let Some([top, _]) = edges.get(i + 1) {
                    band.patch.write_rows(band.own.end, top);
                }
                band.patch.run(burst);
                *fresh = band.edges();
            });
            std::mem::swap(&mut edges, &mut fresh);
            steps -= burst;
        }
    }

    /// Whether both yards have the same lights on. The halos are left out, since what is in them depends on
    /// the length of the last burst.
    pub fn is_same(&self, other: &Self) -> bool {
        self.all.iter().zip(&other.all).all(|(a, b)| a.patch.is_same(&b.patch, a.own.clone()))
    }

    pub fn population(&self) -> u64 {
        self.all.iter().map(|band| band.patch.population(band.own.clone())).sum()
    }

    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::blank(self.height, self.width);
        for band in &self.all {
            band.patch.store(band.own.clone(), &mut grid, band.top);
        }
        grid
    }
}
