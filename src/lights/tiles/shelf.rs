//! One row of tiles, and how changes pass from tile to tile. Between bursts, every halo is right.

use std::{mem, ops::Range};

use super::{
    HALO, HEIGHT, WIDTH,
    layout::{self, Layout},
};
use crate::{
    Grid,
    lights::patch::Patch,
    simd::{Vector, inlined, vectorized},
};

/// A bit of a row's words stands for two columns, so these are the six at each side.
const WEST_HALO: u64 = 0b111;
const EAST_HALO: u64 = WEST_HALO.reverse_bits();
/// The bits from a column in one tile to the same column in the tile beside it.
const ACROSS: u32 = 58;
const _: () = assert!(HALO == 6 && 2 * ACROSS as usize == WIDTH - 2 * HALO);

#[derive(Clone)]
pub(super) struct Shelf<V: Vector> {
    simd: V::Simd,
    /// The rows of each tile that are not halo.
    own_rows: Range<usize>,
    /// A tile takes no memory until it has had a light on.
    pub tiles: Vec<Patch<V>>,
    /// The tiles that have changed since they last ran, as a list and as flags.
    pub awake: Vec<usize>,
    is_awake: Vec<bool>,
    /// The tiles that have just run, each with the columns in which it changed.
    changes: Vec<(usize, u64)>,
    /// A tile runs in here, so that it can be compared with what it was.
    spare: Patch<V>,
}

/// Runs a burst on some shelves, each while the one above it is still in the cache.
pub(super) fn sweep<V: Vector>(shelves: &mut [Shelf<V>], steps: u64) {
    for y in 0..shelves.len() {
        let shelf = &mut shelves[y];
        if !shelf.awake.is_empty() {
            vectorized!(shelf.simd, shelf.run(steps));
        }
        if y > 0 {
            stitch(shelves, y);
        }
    }
}

/// Passes changes both ways between shelf `y` and the one above it.
#[inline]
pub(super) fn stitch<V: Vector>(shelves: &mut [Shelf<V>], y: usize) {
    let [upper, lower] = &mut shelves[y - 1..=y] else { unreachable!("these are two shelves") };
    for &x in &upper.awake {
        if lower.tiles[x].copy_rows(0, &upper.tiles[x], HEIGHT - 2 * HALO, HALO) {
            lower.wake(x);
        }
    }
    for &x in &lower.awake {
        if upper.tiles[x].copy_rows(HEIGHT - HALO, &lower.tiles[x], HALO, HALO) {
            upper.wake(x);
        }
    }
}

impl<V: Vector> Shelf<V> {
    pub fn new(simd: V::Simd, grid: &Grid, layout: &Layout, y: usize) -> Self {
        let (rows, across) = (&layout.rows[y], layout.columns.len());
        let tile = |x: usize| {
            let mut tile = Patch::blank(simd, layout.shape(y, x));
            if layout.is_lit[y * across + x] {
                tile.load(&layout::cut(grid, rows, &layout.columns[x]), 0);
            }
            tile
        };
        let mut shelf = Self {
            simd,
            own_rows: rows.own.clone(),
            tiles: (0..across).map(tile).collect(),
            awake: Vec::new(),
            is_awake: vec![false; across],
            changes: Vec::new(),
            spare: Patch::blank(simd, layout.shape(y, 0)),
        };
        shelf.wake_all();
        shelf
    }

    pub fn wake_all(&mut self) {
        for x in 0..self.tiles.len() {
            if !self.tiles[x].is_blank() {
                self.wake(x);
            }
        }
    }

    #[inline]
    fn wake(&mut self, x: usize) {
        if !mem::replace(&mut self.is_awake[x], true) {
            self.awake.push(x);
        }
    }

    /// The columns of tile `x` that are not halo.
    #[inline]
    fn own_columns(&self, x: usize) -> u64 {
        let halo = |bits: u64, has_neighbour: bool| if has_neighbour { bits } else { 0 };
        !(halo(WEST_HALO, x > 0) | halo(EAST_HALO, x + 1 < self.tiles.len()))
    }

    #[inline(always)]
    fn run(&mut self, steps: u64) {
        // All tiles run before any is written to, since each needs its halo as it was.
        for i in 0..self.awake.len() {
            let x = self.awake[i];
            self.is_awake[x] = false;
            self.spare.copy_of(&self.tiles[x]);
            self.spare.run(steps);
            let columns = self.own_columns(x);
            self.changes
                .push((x, self.tiles[x].adopt(&self.spare, self.own_rows.clone(), columns)));
        }
        self.awake.clear();
        while let Some((x, changed)) = self.changes.pop() {
            if changed != 0 {
                self.wake(x);
            }
            if changed << ACROSS & EAST_HALO != 0 && x > 0 {
                let [west, tile] = &mut self.tiles[x - 1..=x] else {
                    unreachable!("these are two tiles")
                };
                west.copy_columns(EAST_HALO, tile, inlined!(|lights: V| lights << ACROSS));
                self.wake(x - 1);
            }
            if let (true, [tile, east, ..]) =
                (changed >> ACROSS & WEST_HALO != 0, &mut self.tiles[x..])
            {
                east.copy_columns(WEST_HALO, tile, inlined!(|lights: V| lights >> ACROSS));
                self.wake(x + 1);
            }
        }
    }

    pub fn population(&self) -> u64 {
        let lit = self.tiles.iter().enumerate().filter(|(_, tile)| !tile.is_blank());
        lit.map(|(x, tile)| tile.population(self.own_rows.clone(), self.own_columns(x))).sum()
    }
}
