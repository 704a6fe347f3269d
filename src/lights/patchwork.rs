//! A yard in whichever form suits it: bands while it is busy all over, and tiles if much of it can
//! sleep. A light in a tile costs more than one in a band, so at least half must sleep.

use super::{
    Corners,
    bands::{self, Bands},
    cycle::Searched,
    step::STRIP,
    tiles::{BURST, Layout, OWN_LIGHTS, Tiles},
};
use crate::{Grid, crew::Crew, simd::Vector};

/// A smaller yard is only a few tiles, and keeping track of them would cost more than it saves.
const FEWEST_LIGHTS: u64 = 1 << 17;

/// Trying tiles costs as much as a hundred steps, and a random yard needs thousands to calm down.
const FIRST_TRIAL: u64 = 3000;

#[derive(Clone)]
pub(super) struct Patchwork<V: Vector> {
    simd: V::Simd,
    corners: Corners,
    /// The work of one step in bands.
    lights: u64,
    form: Form<V>,
}

#[derive(Clone)]
enum Form<V: Vector> {
    Bands(Bands<V>),
    Tiles(Tiles<V>),
}

/// A step costs by whole strips, and never less than its own overhead, which is some 64 rows.
pub(super) fn lights_stepped(grid: &Grid) -> u64 {
    (grid.height().max(64) * grid.width().next_multiple_of(STRIP)) as u64
}

fn tiles_pay(awake: usize, lights: u64) -> bool {
    2 * awake as u64 * OWN_LIGHTS < lights
}

impl<V: Vector> Patchwork<V> {
    pub fn new(simd: V::Simd, grid: &Grid, corners: Corners, crew: &Crew) -> Self {
        let lights = lights_stepped(grid);
        let layout = (lights >= FEWEST_LIGHTS)
            .then(|| Layout::sparse(grid, corners, |lit| tiles_pay(lit, lights)));
        let form = match layout.flatten() {
            Some(layout) => Form::Tiles(Tiles::new(simd, grid, layout)),
            None => Form::Bands(Bands::new(
                simd,
                grid,
                corners,
                bands::how_many(grid, crew.size()),
                crew,
            )),
        };
        Self { simd, corners, lights, form }
    }

    /// Returns the work done, in updates of one light.
    pub fn run(&mut self, steps: u64, crew: &Crew) -> u64 {
        match &mut self.form {
            Form::Bands(bands) => {
                bands.run(steps, crew);
                steps.saturating_mul(self.lights)
            }
            Form::Tiles(tiles) => tiles.run(steps, crew),
        }
    }

    pub fn population(&self) -> u64 {
        match &self.form {
            Form::Bands(bands) => bands.population(),
            Form::Tiles(tiles) => tiles.population(),
        }
    }

    pub fn to_grid(&self) -> Grid {
        match &self.form {
            Form::Bands(bands) => bands.to_grid(),
            Form::Tiles(tiles) => tiles.to_grid(),
        }
    }
}

impl<V: Vector> Searched for Patchwork<V> {
    fn is_same(&mut self, landmark: &Self) -> bool {
        match (&mut self.form, &landmark.form) {
            (Form::Bands(bands), Form::Bands(landmark)) => bands == landmark,
            (Form::Tiles(tiles), Form::Tiles(landmark)) => tiles.is_same(landmark),
            _ => false,
        }
    }

    fn stops_often(&self) -> bool {
        matches!(self.form, Form::Tiles(_))
    }

    /// Only a burst can tell which tiles would sleep, so one is tried on a copy.
    fn review(&mut self, done: u64) {
        if done < FIRST_TRIAL || self.lights < FEWEST_LIGHTS || self.stops_often() {
            return;
        }
        let grid = self.to_grid();
        let Some(layout) = Layout::sparse(&grid, self.corners, |_| true) else { return };
        let mut trial = Tiles::<V>::new(self.simd, &grid, layout);
        let tiles = trial.clone();
        trial.run(BURST, &Crew::ALONE);
        if tiles_pay(trial.awake(), self.lights) {
            self.form = Form::Tiles(tiles);
        }
    }
}
