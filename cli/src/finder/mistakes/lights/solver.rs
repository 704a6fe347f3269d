//! A plain solver for the lights, with a parameter for all that can go wrong.
//!
//! The yard, which is the grid of lights, lies in one flat array of bytes, inside a dark margin. So the
//! neighbours at one offset are the same array shifted, and counting them is one short loop.

use std::ops::Range;

use advent_automata::Grid;
use itertools::iproduct;

use crate::finder::mistakes::{
    catalogue::Solve,
    life::{Life, Living, Offset, Side},
};

#[derive(Clone, PartialEq)]
pub struct Lights {
    pub life: Life,
    /// How each edge behaves, in the order of `Side::ALL`.
    pub edges: [Edge; 4],
    /// How each corner behaves: top left, top right, bottom left and bottom right.
    pub corners: [Corner; 4],
    pub update: Update,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Plain,
    /// Lights live in one more row or column beyond the edge.
    Extra {
        is_counted: bool,
    },
    /// Lights spread beyond the edge without end.
    Open {
        is_counted: bool,
    },
    /// Beyond the edge lies the opposite edge.
    Wraps,
    /// Beyond the edge lies its own row or column again.
    Clamped,
    /// Beyond a row's end lies the start of the next row.
    Joined,
    /// The lights on the edge are not seen as neighbours.
    Unseen,
    /// The lights on the edge are not updated, and stay as they were.
    Frozen,
    /// The lights on the edge are not updated, and are dark in the new grid.
    Cleared,
    Uncounted,
    /// The yard lacks the row or column on this edge.
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Corner {
    pub lit: Lit,
    /// How many rows and columns too far in the solver takes the corner to be.
    pub inset: [usize; 2],
}

/// When a corner is turned on.
#[derive(Clone, Copy, PartialEq)]
pub enum Lit {
    Always,
    AfterEachStep,
    BeforeEachStep,
    AtTheStart,
    Never,
    /// The corner is never changed at all.
    AsInTheInput,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    IntoNewGrid,
    /// The grid is changed while it is read. Stuck corners are either passed over in the step, or lit again
    /// after it.
    InPlace {
        passes_over_corners: bool,
    },
}

/// Where the yard lies in the array.
struct Frame {
    pitch: usize,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Living for Lights {
    fn life(&mut self) -> &mut Life {
        &mut self.life
    }
}

impl Lights {
    pub fn right(part: u8, steps: u64) -> Self {
        let lit = if part == 2 { Lit::Always } else { Lit::Never };
        Self {
            life: Life::new(2, steps),
            edges: [Edge::Plain; 4],
            corners: [Corner { lit, inset: [0, 0] }; 4],
            update: Update::IntoNewGrid,
        }
    }

    /// Returns the frame with each edge moved out by what `lines` says, or in if that is negative.
    fn moved(&self, frame: &Frame, lines: impl Fn(Edge) -> isize) -> Frame {
        let [top, bottom, left, right] = self.edges.map(lines);
        let span = |span: &Range<usize>, before: isize, after: isize| {
            span.start.saturating_add_signed(-before)..span.end.saturating_add_signed(after)
        };
        Frame {
            pitch: frame.pitch,
            rows: span(&frame.rows, top, bottom),
            columns: span(&frame.columns, left, right),
        }
    }

    /// Returns how far lights can get beyond an open edge. A random grid spreads by at most half a cell a
    /// step.
    fn spread(&self) -> usize {
        usize::try_from(self.life.steps / 2 + 2).unwrap_or(usize::MAX)
    }

    fn sides_that_are(&self, edge: Edge) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.edges[side as usize] == edge)
    }

    fn corners_in(&self, frame: &Frame) -> Vec<(usize, Lit)> {
        let place = |(position, corner): (usize, &Corner)| {
            let along = |span: &Range<usize>, is_far: bool, inset: usize| {
                if is_far { span.end - 1 - inset } else { span.start + inset }
            };
            let y = along(&frame.rows, position >= 2, corner.inset[0]);
            let x = along(&frame.columns, position % 2 == 1, corner.inset[1]);
            (y * frame.pitch + x, corner.lit)
        };
        self.corners.iter().enumerate().map(place).collect()
    }

    /// Returns the lights as their neighbours see them, with what lies beyond each edge.
    fn as_seen(&self, yard: &[u8], frame: &Frame) -> Vec<u8> {
        let mut seen = yard.to_vec();
        let Frame { pitch, rows, columns } = frame;
        // Columns come first, so that a row which is copied takes its ends along.
        for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
            let (outwards, across) = match side {
                Side::Left => (-1, columns.len().cast_signed()),
                Side::Right => (1, columns.len().cast_signed()),
                Side::Top => (-pitch.cast_signed(), rows.len().cast_signed()),
                Side::Bottom => (pitch.cast_signed(), rows.len().cast_signed()),
            };
            let to_opposite = -outwards * (across - 1);
            let to_source = match self.edges[side as usize] {
                Edge::Wraps => to_opposite,
                Edge::Clamped => 0,
                Edge::Joined => to_opposite + outwards * pitch.cast_signed(),
                _ => continue,
            };
            for at in frame.line_with_ends(side) {
                seen[at.wrapping_add_signed(outwards)] = seen[at.wrapping_add_signed(to_source)];
            }
        }
        for at in self.sides_that_are(Edge::Unseen).flat_map(|side| frame.line_with_ends(side)) {
            seen[at] = 0;
        }
        seen
    }

    /// Returns the yard after one step. `room` is 1 wherever a light can live.
    fn step(&self, yard: &[u8], frame: &Frame, room: &[u8]) -> Vec<u8> {
        /// The amount that a lit light adds to its own count, so that one number holds its state and its
        /// count.
        const ON: u8 = 16;
        let seen = self.as_seen(yard, frame);
        let mut states: Vec<u8> = yard.iter().map(|light| light.wrapping_mul(ON)).collect();
        let reach = frame.pitch + 1;
        for &offset in &self.life.neighbours {
            add(&mut states[reach..], &seen[frame.shifted(reach, offset)..]);
        }
        let mut next = vec![0; yard.len()];
        let survivals = self.life.survivals.iter().map(|count| count + ON);
        for state in self.life.births.iter().copied().chain(survivals) {
            light_where(&mut next, &states, state, room);
        }
        for at in self.sides_that_are(Edge::Frozen).flat_map(|side| frame.line_with_ends(side)) {
            next[at] = yard[at];
        }
        next
    }

    fn step_in_place(&self, yard: &mut [u8], frame: &Frame, passed_over: &[(usize, Lit)]) {
        for at in frame.cells() {
            if !passed_over.iter().any(|&(corner, lit)| corner == at && lit != Lit::Never) {
                let count = self
                    .life
                    .neighbours
                    .iter()
                    .map(|&offset| yard[frame.shifted(at, offset)])
                    .sum();
                yard[at] = self.life.lives_on(yard[at] == 1, count).into();
            }
        }
    }

    /// Returns the array and the yard's frame in it, after all the steps.
    fn run(&self, start: &Grid) -> (Vec<u8>, Frame) {
        let steps = usize::try_from(self.life.steps).unwrap_or(usize::MAX);
        let is_open = self.edges.iter().any(|edge| matches!(edge, Edge::Open { .. }));
        let margin = if is_open { self.spread() + 2 } else { 3 };
        let input = Frame {
            pitch: start.width() + 2 * margin,
            rows: margin..margin + start.height(),
            columns: margin..margin + start.width(),
        };
        let frame = self.moved(&input, |edge| -isize::from(edge == Edge::Gone));
        let mut yard = vec![0; input.pitch * (start.height() + 2 * margin)];
        let mut room = yard.clone();
        let living = self.moved(&frame, |edge| match edge {
            Edge::Extra { .. } => 1,
            Edge::Open { .. } => self.spread().cast_signed(),
            Edge::Cleared => -1,
            _ => 0,
        });
        for at in living.cells() {
            room[at] = 1;
        }
        for (y, x) in
            start.live_cells().filter(|&cell| self.life.reads(cell, start.height(), start.width()))
        {
            if frame.rows.contains(&(y + margin)) && frame.columns.contains(&(x + margin)) {
                yard[(y + margin) * frame.pitch + x + margin] = 1;
            }
        }
        if self.life.is_carried_over {
            for _ in 0..steps {
                yard = self.step(&yard, &frame, &room);
            }
        }

        let corners = self.corners_in(&frame);
        let light_corners = |yard: &mut [u8], when: &[Lit]| {
            for (at, _) in corners.iter().filter(|(_, lit)| when.contains(lit)) {
                yard[*at] = 1;
            }
        };
        light_corners(&mut yard, &[Lit::Always, Lit::AtTheStart]);
        for _ in 0..steps {
            light_corners(&mut yard, &[Lit::BeforeEachStep]);
            if let Update::InPlace { passes_over_corners } = self.update {
                self.step_in_place(
                    &mut yard,
                    &frame,
                    if passes_over_corners { &corners } else { &[] },
                );
            } else {
                let mut next = self.step(&yard, &frame, &room);
                for &(at, _) in corners.iter().filter(|(_, lit)| *lit == Lit::AsInTheInput) {
                    next[at] = yard[at];
                }
                yard = next;
            }
            light_corners(&mut yard, &[Lit::Always, Lit::AfterEachStep]);
        }
        (yard, frame)
    }
}

impl Solve for Lights {
    fn solve(&self, start: &Grid) -> usize {
        let (yard, frame) = self.run(start);
        let counted = self.moved(&frame, |edge| match edge {
            Edge::Extra { is_counted: true } => 1,
            Edge::Open { is_counted: true } => self.spread().cast_signed(),
            Edge::Uncounted => -1,
            _ => 0,
        });
        counted.cells().filter(|&at| yard[at] == 1).count()
    }
}

// These two loops take nearly all the time. They have no branch, so that the compiler vectorises them.

fn add(sums: &mut [u8], lights: &[u8]) {
    for (sum, light) in sums.iter_mut().zip(lights) {
        *sum = sum.wrapping_add(*light);
    }
}

fn light_where(lights: &mut [u8], states: &[u8], wanted: u8, room: &[u8]) {
    for ((light, state), room) in lights.iter_mut().zip(states).zip(room) {
        *light |= u8::from(*state == wanted) & room;
    }
}

impl Frame {
    /// Returns the indices of the frame's cells, in reading order.
    fn cells(&self) -> impl Iterator<Item = usize> {
        iproduct!(self.rows.clone(), self.columns.clone()).map(|(y, x)| y * self.pitch + x)
    }

    /// Returns the indices of the outermost row or column on a side, and of one more cell at each of its ends.
    fn line_with_ends(&self, side: Side) -> impl Iterator<Item = usize> {
        let Self { pitch, rows, columns } = self;
        let with_ends = |span: &Range<usize>| span.start - 1..span.end + 1;
        let (ys, xs) = match side {
            Side::Top => (rows.start..rows.start + 1, with_ends(columns)),
            Side::Bottom => (rows.end - 1..rows.end, with_ends(columns)),
            Side::Left => (with_ends(rows), columns.start..columns.start + 1),
            Side::Right => (with_ends(rows), columns.end - 1..columns.end),
        };
        iproduct!(ys, xs).map(move |(y, x)| y * pitch + x)
    }

    fn shifted(&self, at: usize, [down, right, ..]: Offset) -> usize {
        at.wrapping_add_signed(isize::from(down) * self.pitch.cast_signed() + isize::from(right))
    }
}
