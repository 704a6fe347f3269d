//! Tiles of any height, laid end to end so that one plain loop steps them all.
//!
//! A row is a word of even columns and a word of odd ones, each in an array of its own. So the
//! rows above and below are just loads from one word further on, and no lane ever moves. Each
//! result is stored where the row above it was, which is the one that is no longer needed:
//!
//! ```text
//! before    a b c d e f g h        two tiles, a to d and e to h
//! after     B C ? ? F G            each step moves the rows up, and spoils one at each end
//! ```
//!
//! Where two tiles meet, or a shift carries a bit into the next row, only halo is spoilt.

use std::ops::Range;

use super::{
    HALO,
    panel::{Panel, SLACK, Word, load, store},
};
use crate::{
    lights::rule::{column, link, next},
    simd::{Pair, Vector, inlined},
};

/// The number of rows at which a batch is full. They take 8 KiB, which leaves room in the first-level cache
/// for the panels that they come from.
const FULL: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Batch {
    /// The even columns and the odd ones.
    words: [Vec<Word>; 2],
    tiles: Vec<Tile>,
    /// The tiles that reach past a wall.
    at_walls: Vec<Tile>,
}

#[derive(Clone)]
struct Tile {
    panel: usize,
    /// The tile's rows in the panel, including the halo.
    rows: Range<usize>,
    /// The index of the tile's first row in the batch.
    start: usize,
}

impl Batch {
    /// Adds the tiles of panel number `x`.
    #[inline]
    pub fn add(&mut self, panel: &mut Panel, x: usize) {
        panel.cut_tiles(|panel, rows| {
            let tile = Tile { panel: x, rows: rows.clone(), start: self.words[0].len() };
            for (ours, theirs) in self.words.iter_mut().zip(panel.words(rows.start)) {
                ours.extend_from_slice(&theirs[..rows.len()]);
            }
            if panel.reaches_a_wall(&rows) {
                self.at_walls.push(tile.clone());
            }
            self.tiles.push(tile);
        });
    }

    pub fn is_full(&self) -> bool {
        self.words[0].len() >= FULL
    }

    /// Runs the tiles, and gives them back to their panels. Returns the number of rows that ran.
    #[inline(always)]
    pub fn run<V: Vector>(&mut self, simd: V::Simd, panels: &mut [Panel], steps: usize) -> usize {
        let [even, odd] = &mut self.words;
        let length = even.len();
        even.extend([Word::default(); SLACK]);
        odd.extend([Word::default(); SLACK]);
        for done in 1..=steps {
            step::<V>(simd, even, odd, length.saturating_sub(2 * done));
            for Tile { panel, rows, start } in &self.at_walls {
                let unspoilt = *start..start + rows.len() - 2 * done;
                let words = [&mut even[unspoilt.clone()], &mut odd[unspoilt]];
                panels[*panel].keep_walls(words, rows.start + done);
            }
        }
        for Tile { panel, rows, start } in self.tiles.drain(..) {
            let own = start + HALO - steps;
            panels[panel].take_back::<V>(
                simd,
                rows.start + HALO..rows.end - HALO,
                [&even[own..], &odd[own..]],
            );
        }
        self.at_walls.clear();
        even.clear();
        odd.clear();
        length
    }
}

/// Puts at each index below `count` the next state of the row after it.
#[inline(always)]
fn step<V: Vector>(simd: V::Simd, even: &mut [Word], odd: &mut [Word], count: usize) {
    let (rows, zero) = (2 * V::LEN, V::zero(simd));
    let dark = Pair { ones: zero, twos: zero };
    let sum = inlined!(|words: &[Word]| {
        let [above, here, below]: [V; 3] =
            [load(simd, words), load(simd, &words[1..]), load(simd, &words[2..])];
        (here, column(link(above, here), here, below))
    });
    for y in (0..count).step_by(rows) {
        let (even, odd) = (&mut even[y..y + rows + 2], &mut odd[y..y + rows + 2]);
        let ((left, b), (right, c)) = (sum(even), sum(odd));
        let [left, right] = next([left, right], [c.to_the_left(dark), b, c, b.to_the_right(dark)]);
        store(left, even);
        store(right, odd);
    }
}
