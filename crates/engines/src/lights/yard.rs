//! The choice between bands and tiles, and a yard in whichever was chosen.

use super::{
    Corners,
    bands::{self, Bands},
    cycle::Searched,
    step::STRIP,
    tiles::{BURST, Tiles},
};
use crate::{Grid, pool::Pool, simd::Vector};

/// The size of the smallest yard that may run as tiles. In a smaller yard, keeping track of changes would
/// cost more than it saves.
const FEWEST_LIGHTS_FOR_TILES: u64 = 1 << 17;

/// The first step at which a yard in bands may try tiles. Trying tiles costs as much as dozens of steps,
/// and a random yard needs thousands to calm down.
const FIRST_TRIAL: u64 = 3000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    /// Every light is stepped, in this many bands.
    Bands(usize),
    /// Only the lights near a change are stepped.
    Tiles,
}

/// Returns the method that a job starts with. The only change after that is in [`Yard::reconsider`].
pub(super) fn choose(start: &Grid, threads: usize) -> Method {
    let lights = lights_stepped(start);
    // Nothing is known yet about what will sleep, except that the dark parts will.
    let mut lit = (0..start.height()).step_by(64).scan(0, |lit, top| {
        let rows = (top..start.height().min(top + 64)).map(|y| start.row(y));
        let mut any: Vec<u64> = vec![0; start.width().div_ceil(64)];
        rows.for_each(|row| any.iter_mut().zip(row).for_each(|(any, word)| *any |= word));
        *lit += 64 * 64 * any.iter().filter(|&&word| word != 0).count() as u64;
        Some(*lit)
    });
    if lights >= FEWEST_LIGHTS_FOR_TILES && lit.all(|lit| tiles_pay(lit, lights)) {
        Method::Tiles
    } else {
        Method::Bands(bands::how_many(start, threads))
    }
}

/// Whether tiles would be faster than bands. A light in a tile costs more than one in a band, so more than
/// half of the lights must sleep.
fn tiles_pay(awake: u64, lights: u64) -> bool {
    2 * awake < lights
}

/// Returns the cost of one step in bands, in lights. The width counts in whole strips, and the height as at
/// least 64 rows, which is about a step's own overhead.
pub(super) fn lights_stepped(grid: &Grid) -> u64 {
    (grid.height().max(64) * grid.width().next_multiple_of(STRIP)) as u64
}

#[derive(Clone)]
pub(super) struct Yard<V: Vector> {
    simd: V::Simd,
    corners: Corners,
    /// The work of one step in bands.
    lights: u64,
    storage: Storage<V>,
}

#[derive(Clone)]
enum Storage<V: Vector> {
    Bands(Bands<V>),
    Tiles(Tiles<V>),
}

impl<V: Vector> Yard<V> {
    pub fn new(simd: V::Simd, grid: &Grid, corners: Corners, method: Method, pool: &Pool) -> Self {
        let storage = match method {
            Method::Bands(count) => Storage::Bands(Bands::new(simd, grid, corners, count, pool)),
            Method::Tiles => Storage::Tiles(Tiles::new(simd, grid, corners)),
        };
        Self { simd, corners, lights: lights_stepped(grid), storage }
    }

    /// Advances the yard by `steps`, and returns the work done, in updates of one light.
    pub fn run(&mut self, steps: u64, pool: &Pool) -> u64 {
        match &mut self.storage {
            Storage::Bands(bands) => {
                bands.run(steps, pool);
                steps.saturating_mul(self.lights)
            }
            Storage::Tiles(tiles) => tiles.run(steps, pool),
        }
    }

    pub fn population(&self) -> u64 {
        match &self.storage {
            Storage::Bands(bands) => bands.population(),
            Storage::Tiles(tiles) => tiles.population(),
        }
    }

    pub fn to_grid(&self) -> Grid {
        match &self.storage {
            Storage::Bands(bands) => bands.to_grid(),
            Storage::Tiles(tiles) => tiles.to_grid(),
        }
    }
}

impl<V: Vector> Searched for Yard<V> {
    fn is_same(&mut self, landmark: &Self) -> bool {
        match (&mut self.storage, &landmark.storage) {
            (Storage::Bands(bands), Storage::Bands(landmark)) => bands.is_same(landmark),
            (Storage::Tiles(tiles), Storage::Tiles(landmark)) => tiles.is_same(landmark),
            _ => false,
        }
    }

    fn stops_often(&self) -> bool {
        matches!(self.storage, Storage::Tiles(_))
    }

    /// Switches from bands to tiles if the yard has calmed down. Only running a burst shows which lights
    /// would sleep in the next, so two bursts are tried on a copy.
    fn reconsider(&mut self, done: u64) {
        if done < FIRST_TRIAL || self.lights < FEWEST_LIGHTS_FOR_TILES || self.stops_often() {
            return;
        }
        let tiles = Tiles::<V>::new(self.simd, &self.to_grid(), self.corners);
        let mut trial = tiles.clone();
        trial.run(2 * BURST, &Pool::ALONE);
        if tiles_pay(trial.lights_run(), self.lights) {
            self.storage = Storage::Tiles(tiles);
        }
    }
}
