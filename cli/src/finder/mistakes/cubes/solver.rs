//! A plain solver for Conway Cubes, with a parameter for all that can go wrong.
//!
//! Each active cube adds one to the count of every cube that sees it. The counts lie in one flat array,
//! which is large enough for all the steps.

use std::{array, ops::RangeInclusive};

use advent_automata::Grid;
use itertools::Itertools;

use crate::finder::mistakes::{
    catalogue::Solve,
    life::{Life, Living},
};

#[derive(Clone, PartialEq)]
pub struct Cubes {
    pub life: Life,
    /// The low and the high wall of each axis.
    pub walls: [[Wall; 2]; 4],
}

/// A limit on one side of an axis, beyond which no cube becomes active.
#[derive(Clone, Copy, PartialEq)]
pub enum Wall {
    None,
    /// The wall stands this many cubes from the input.
    Margin(usize),
    /// The wall moves out with each step, but one step late.
    Late,
    /// The wall stands at the outermost active cube.
    Tight,
}

/// The shape of the array, in which a cube is an index.
struct Space {
    /// The input's size on each axis, and the room before and after it.
    input: [usize; 4],
    margins: [usize; 4],
    strides: [usize; 4],
    volume: usize,
}

impl Living for Cubes {
    fn life(&mut self) -> &mut Life {
        &mut self.life
    }
}

impl Cubes {
    pub fn right(part: u8, steps: u64) -> Self {
        Self { life: Life::new(2 + usize::from(part), steps), walls: [[Wall::None; 2]; 4] }
    }

    /// Returns the cubes that are active after one step. `counts` is scratch space, all zeros before and
    /// after.
    fn step(life: &Life, active: &[usize], space: &Space, counts: &mut [u8]) -> Vec<usize> {
        /// The amount that an active cube adds to its own count, to mark itself as active.
        const ACTIVE: u8 = 128;
        let shift = |offset: &[i8; 4]| -> isize {
            (0..4).map(|axis| isize::from(offset[axis]) * space.strides[axis].cast_signed()).sum()
        };
        let shifts: Vec<isize> = life.neighbours.iter().map(shift).collect();
        let mut touched = active.to_vec();
        for &cube in active {
            counts[cube] = ACTIVE;
        }
        for &cube in active {
            for shift in &shifts {
                let seeing = cube.wrapping_add_signed(-shift);
                if counts[seeing] == 0 {
                    touched.push(seeing);
                }
                counts[seeing] += 1;
            }
        }
        touched.retain(|&cube| {
            let count = std::mem::take(&mut counts[cube]);
            life.lives_on(count >= ACTIVE, count % ACTIVE)
        });
        touched
    }

    /// Returns the coordinates on an axis at which cubes may be active after step `number`, counted from 1.
    fn within_walls(
        &self,
        axis: usize,
        number: usize,
        active: &[usize],
        space: &Space,
    ) -> RangeInclusive<usize> {
        let outermost = || {
            let coordinates = active.iter().map(|&cube| space.coordinate(cube, axis));
            coordinates.minmax().into_option().unwrap_or_default()
        };
        let first = space.margins[axis];
        let last = first + space.input[axis] - 1;
        let low = match self.walls[axis][0] {
            Wall::None => 0,
            Wall::Margin(margin) => first.saturating_sub(margin),
            Wall::Late => first.saturating_sub(number - 1),
            Wall::Tight => outermost().0,
        };
        let high = match self.walls[axis][1] {
            Wall::None => usize::MAX,
            Wall::Margin(margin) => last + margin,
            Wall::Late => last + number - 1,
            Wall::Tight => outermost().1,
        };
        low..=high
    }
}

impl Solve for Cubes {
    fn solve(&self, start: &Grid) -> usize {
        let steps = usize::try_from(self.life.steps).unwrap_or(usize::MAX);
        let steps_before = if self.life.is_carried_over { steps } else { 0 };
        let space = Space::new(start, self.life.dims, steps_before + steps);
        let mut counts = vec![0; space.volume];
        let cells =
            start.live_cells().filter(|&cell| self.life.reads(cell, start.height(), start.width()));
        let mut active: Vec<usize> = cells.map(|(y, x)| space.cube_of(y, x)).collect();

        let part_1 = Life::new(3, self.life.steps);
        for _ in 0..steps_before {
            active = Self::step(&part_1, &active, &space, &mut counts);
        }
        for number in 1..=steps {
            let mut next = Self::step(&self.life, &active, &space, &mut counts);
            for axis in (0..4).filter(|&axis| self.walls[axis] != [Wall::None; 2]) {
                let allowed = self.within_walls(axis, number, &active, &space);
                next.retain(|&cube| allowed.contains(&space.coordinate(cube, axis)));
            }
            active = next;
        }
        active.len()
    }
}

impl Space {
    fn new(start: &Grid, dims: usize, steps: usize) -> Self {
        let input = [start.height(), start.width(), 1, 1];
        let margins = array::from_fn(|axis| if axis < dims { steps } else { 0 });
        let mut strides = [0; 4];
        let mut volume = 1;
        for axis in 0..4 {
            strides[axis] = volume;
            volume *= input[axis] + 2 * margins[axis];
        }
        Self { input, margins, strides, volume }
    }

    fn cube_of(&self, y: usize, x: usize) -> usize {
        (0..4).map(|axis| ([y, x, 0, 0][axis] + self.margins[axis]) * self.strides[axis]).sum()
    }

    fn coordinate(&self, cube: usize, axis: usize) -> usize {
        cube / self.strides[axis] % (self.input[axis] + 2 * self.margins[axis])
    }
}
