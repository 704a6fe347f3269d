//! A panel: 52 columns of the yard with six of each neighbour, and which of its rows have changed.
//!
//! Rows are numbered from [`ABOVE`] rows above the yard, so that a tile may reach past the wall.
//! Between bursts, every halo is right.

use std::{hint::select_unpredictable, iter, mem, ops::Range};

use fearless_simd::prelude::*;

use super::HALO;
use crate::{
    Grid,
    lights::Corners,
    simd::{Vector, inlined},
};

/// The even columns of a row, or the odd ones. As bytes, vectors can load it from any row on.
pub(super) type Word = [u8; 4];

pub(super) const OWN_COLUMNS: usize = 64 - 2 * HALO;
/// The bits of the six columns of the west halo. They are three, since a word holds every other column.
const WEST_HALO: u32 = 0b111;
const EAST_HALO: u32 = WEST_HALO.reverse_bits();
const OWN: u32 = !(WEST_HALO | EAST_HALO);
/// The shift, in bits, from a column in one panel to the same column in the panel beside it.
const ACROSS: u32 = OWN.count_ones();

const ABOVE: usize = 2 * HALO;
/// The rows past the end of a tile that the widest vector may touch.
pub(super) const SLACK: usize = 16;

#[derive(Clone)]
pub(super) struct Panel {
    /// The first row that `words` holds. A panel stores only rows that have been near a light.
    top: usize,
    words: [Vec<Word>; 2],
    /// A bit for each pair of rows that has changed since it last ran.
    changed: Vec<u64>,
    pub is_awake: bool,
    /// The rows in which its own lights have changed near the west edge, and near the east edge.
    to_pass: [Vec<Range<usize>>; 2],
    /// The yard's rows, and the bits of the columns that are in the yard and that have stuck corners.
    yard: Range<usize>,
    inside: [u32; 2],
    stuck: [u32; 2],
}

/// Cuts a yard into panels, and marks every lit row as changed so that it runs in the first burst.
pub(super) fn cut(grid: &Grid, corners: Corners) -> Vec<Panel> {
    let (height, width) = (grid.height(), grid.width());
    let blank = |x: usize| {
        let columns = |holds: &dyn Fn(usize) -> bool| {
            let column = |bit: usize| (x * OWN_COLUMNS + bit).wrapping_sub(HALO);
            deal((0..64).map(|bit| u64::from(holds(column(bit))) << bit).sum())
        };
        Panel {
            top: 0,
            words: Default::default(),
            changed: vec![0; (height + 2 * ABOVE + SLACK) / 128 + 2],
            is_awake: false,
            to_pass: Default::default(),
            yard: ABOVE..ABOVE + height,
            inside: columns(&|column| column < width),
            stuck: columns(&|column| corners == Corners::Stuck && [0, width - 1].contains(&column)),
        }
    };
    let mut panels: Vec<Panel> = (0..width.div_ceil(OWN_COLUMNS)).map(blank).collect();
    for y in 0..height {
        let (row, is_end) = (grid.row(y), y == 0 || y == height - 1);
        if is_end || row.iter().fold(0, |any, word| any | word) != 0 {
            for (x, panel) in panels.iter_mut().enumerate() {
                let lights =
                    if x == 0 { row[0] << HALO } else { bits(row, x * OWN_COLUMNS - HALO) };
                let ([even, odd], stuck) =
                    (deal(lights), if is_end { panel.stuck } else { [0; 2] });
                panel.light(ABOVE + y, [even | stuck[0], odd | stuck[1]]);
            }
        }
    }
    panels
}

/// Passes changes both ways between two panels that have both run.
#[inline(always)]
pub(super) fn exchange<V: Vector>(simd: V::Simd, west: &mut Panel, east: &mut Panel) {
    while let Some(rows) = west.to_pass[1].pop() {
        east.adopt(simd, rows.clone(), west.words(rows.start), WEST_HALO, |_, _: V| ());
    }
    while let Some(rows) = east.to_pass[0].pop() {
        west.adopt(simd, rows.clone(), east.words(rows.start), EAST_HALO, |_, _: V| ());
    }
}

impl Panel {
    /// Returns the words from row `y` on. The panel must hold that row.
    #[inline(always)]
    pub fn words(&self, y: usize) -> [&[Word]; 2] {
        [&self.words[0][y - self.top..], &self.words[1][y - self.top..]]
    }

    /// Returns the lights of row `y` without the halo. A row that the panel does not hold is dark.
    pub fn row(&self, y: usize) -> [u32; 2] {
        let word =
            |words: &Vec<Word>| words.get(y.wrapping_sub(self.top)).copied().unwrap_or_default();
        self.words.each_ref().map(|words| u32::from_ne_bytes(word(words)) & OWN)
    }

    fn held(&self) -> Range<usize> {
        self.top..self.top + self.words[0].len()
    }

    /// Makes room for `rows`, and for all of a tile around them.
    #[inline(always)]
    fn hold(&mut self, rows: Range<usize>) {
        let needed = rows.start.saturating_sub(2 * HALO + 1)..rows.end + 2 * HALO + 1 + SLACK;
        if needed.start < self.top || needed.end > self.held().end {
            self.grow(needed);
        }
    }

    #[cold]
    fn grow(&mut self, needed: Range<usize>) {
        let held = if self.held().is_empty() { needed.start..needed.start } else { self.held() };
        let (extra, most) = (held.len() / 2, self.yard.end + 4 * SLACK);
        let start =
            if needed.start < held.start { needed.start.saturating_sub(extra) } else { held.start };
        let end = if needed.end > held.end {
            needed.end.max(most.min(needed.end + extra))
        } else {
            held.end
        };
        for words in &mut self.words {
            words.reserve_exact(end - start - words.len());
            words.splice(0..0, iter::repeat_n(Word::default(), held.start - start));
            words.resize(end - start, Word::default());
        }
        self.top = start;
    }

    #[inline]
    fn light(&mut self, y: usize, lights: [u32; 2]) {
        if lights != [0; 2] {
            self.hold(y..y + 1);
            self.words[0][y - self.top] = lights[0].to_ne_bytes();
            self.words[1][y - self.top] = lights[1].to_ne_bytes();
            self.changed[y / 128] |= 1 << (y / 2 % 64);
            self.is_awake = true;
        }
    }

    pub fn wake_all_lit(&mut self) {
        for y in self.held() {
            self.light(y, self.words(y).map(|words| u32::from_ne_bytes(words[0])));
        }
    }

    /// Calls `visit` with the rows of each tile, and forgets the changes. A change can spread by a
    /// halo's width, and the tile needs a halo around that.
    #[inline(always)]
    pub fn cut_tiles(&mut self, mut visit: impl FnMut(&Self, Range<usize>)) {
        let mut tile: Option<Range<usize>> = None;
        for i in self.top / 128..self.held().end.div_ceil(128).min(self.changed.len()) {
            let mut pairs = mem::take(&mut self.changed[i]);
            while pairs != 0 {
                // Changes whose tiles would overlap share one.
                let first = pairs.trailing_zeros();
                let near = [1, 2, 4, 4]
                    .into_iter()
                    .fold(u128::from(pairs >> first), |it, by| it | it << by);
                let start = 128 * i + 2 * first as usize - 2 * HALO;
                let rows = start..start + 2 * near.trailing_ones() as usize + 2;
                pairs &= u64::MAX.unbounded_shl(first + near.trailing_ones());
                match &mut tile {
                    Some(last) if rows.start < last.end => last.end = rows.end,
                    _ => tile.replace(rows).into_iter().for_each(|last| visit(self, last)),
                }
            }
        }
        if let Some(last) = tile {
            visit(self, last);
        }
        self.is_awake = false;
        // At a wall, there is no neighbouring panel to have taken these changes.
        self.to_pass.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn reaches_a_wall(&self, rows: &Range<usize>) -> bool {
        rows.start <= self.yard.start
            || rows.end >= self.yard.end
            || self.inside != [u32::MAX; 2]
            || self.stuck != [0; 2]
    }

    /// Turns off what lies past a wall, and lights the stuck corners, in a tile's rows from `top` on.
    pub fn keep_walls(&self, tile: [&mut [Word]; 2], top: usize) {
        for ((words, inside), stuck) in tile.into_iter().zip(self.inside).zip(self.stuck) {
            if inside != u32::MAX {
                for word in &mut *words {
                    *word = (u32::from_ne_bytes(*word) & inside).to_ne_bytes();
                }
            }
            let Range { start, end } = self.yard;
            for (y, keep, set) in
                [(start - 1, 0, 0), (end, 0, 0), (start, !0, stuck), (end - 1, !0, stuck)]
            {
                if let Some(word) = words.get_mut(y.wrapping_sub(top)) {
                    *word = (u32::from_ne_bytes(*word) & keep | set).to_ne_bytes();
                }
            }
        }
    }

    /// Takes the own lights of `rows` from a tile that has run.
    #[inline(always)]
    pub fn take_back<V: Vector>(&mut self, simd: V::Simd, rows: Range<usize>, tile: [&[Word]; 2]) {
        let (edges, zero) =
            ([EAST_HALO >> ACROSS, WEST_HALO << ACROSS].map(in_both_halves), V::zero(simd));
        let mut near_edges = [(usize::MAX, 0); 2];
        let note = inlined!(|y: usize, change: V| {
            for ((first, end), edge) in near_edges.iter_mut().zip(edges) {
                let has_changed = !(change & edge).same(zero);
                *first = (*first).min(select_unpredictable(has_changed, y, usize::MAX));
                *end = select_unpredictable(has_changed, y + 2 * V::LEN, *end);
            }
        });
        self.adopt(simd, rows.clone(), tile, OWN, note);
        for (to_pass, (first, end)) in self.to_pass.iter_mut().zip(near_edges) {
            if first < end {
                to_pass.push(first..end.min(rows.end));
            }
        }
    }

    /// Copies `columns` of `rows` into this panel. Its own columns come from a tile, and those of a halo
    /// from the panel beside it. `note` is called with the first row of each vector, and with what has
    /// changed in it.
    #[inline(always)]
    fn adopt<V: Vector>(
        &mut self,
        simd: V::Simd,
        rows: Range<usize>,
        from: [&[Word]; 2],
        columns: u32,
        mut note: impl FnMut(usize, V),
    ) {
        self.hold(rows.clone());
        let (width, held) = (2 * V::LEN, rows.start - self.top);
        // The changes in 128 rows fill a word.
        for done in (0..rows.len()).step_by(128) {
            let (left, mut unchanged) = (128.min(rows.len() - done), 0);
            let (length, [even, odd]) = (left.next_multiple_of(width), &mut self.words);
            let (even, odd) =
                (&mut even[held + done..][..length], &mut odd[held + done..][..length]);
            let ours = even.chunks_exact_mut(width).zip(odd.chunks_exact_mut(width));
            let theirs = from[0][done..][..length]
                .chunks_exact(width)
                .zip(from[1][done..][..length].chunks_exact(width));
            for (i, (ours, theirs)) in ours.zip(theirs).enumerate() {
                let mut taken = V::splat(simd, in_both_halves(columns));
                // Past the end of a tile's own rows lies its halo, but a panel's rows are all right.
                if columns == OWN && left < (i + 1) * width {
                    taken = V::lane_numbers(simd)
                        .simd_lt((left / 2 % V::LEN) as u64)
                        .select(taken, V::zero(simd));
                }
                let take = inlined!(|ours: &mut [Word], theirs: &[Word]| {
                    let (old, new): (V, V) = (load(simd, ours), load(simd, theirs));
                    let new = match columns {
                        WEST_HALO => new >> ACROSS,
                        EAST_HALO => new << ACROSS,
                        _ => new,
                    };
                    let change = (old ^ new) & taken;
                    store(old ^ change, ours);
                    change
                });
                let change = take(ours.0, theirs.0) | take(ours.1, theirs.1);
                note(rows.start + done + i * width, change);
                unchanged |= change.simd_eq(0).to_bitmask() << (i * V::LEN);
            }
            let (pairs, first) =
                (!unchanged & u64::MAX >> (64 - length / 2), rows.start / 2 + done / 2);
            self.changed[first / 64] |= pairs << (first % 64);
            self.changed[first / 64 + 1] |= pairs >> 1 >> (63 - first % 64);
            self.is_awake |= pairs != 0;
        }
    }

    /// Returns a row in which the panels' own lights differ.
    pub fn difference(&self, other: &Self) -> Option<usize> {
        self.held().chain(other.held()).find(|&y| self.row(y) != other.row(y))
    }

    /// Does the same as [`Self::difference`], but looks only where rows have just changed.
    pub fn difference_in_busy_rows(&self, other: &Self) -> Option<usize> {
        let busy = self.changed.iter().enumerate().take(if self.is_awake { usize::MAX } else { 0 });
        let firsts = busy
            .filter(|it| *it.1 != 0)
            .map(|(i, pairs)| 128 * i + 2 * pairs.trailing_zeros() as usize);
        firsts.flat_map(|y| y..y + 2 * HALO).find(|&y| self.row(y) != other.row(y))
    }

    pub fn population(&self) -> u64 {
        let own = self.words.iter().flatten().map(|&word| u32::from_ne_bytes(word) & OWN);
        own.map(|word| u64::from(word.count_ones())).sum()
    }

    /// Turns on in `grid` the lights of panel number `x`.
    pub fn paste(&self, grid: &mut Grid, x: usize) {
        let (word, bit) = (x * OWN_COLUMNS / 64, x * OWN_COLUMNS % 64);
        for y in self.held().filter(|&y| self.row(y) != [0; 2]) {
            let (lights, row) = (gather(self.row(y)) >> HALO, grid.row_mut(y - ABOVE));
            row[word] |= lights << bit;
            if let Some(next) = row.get_mut(word + 1) {
                *next |= lights >> 1 >> (63 - bit);
            }
        }
    }
}

/// Loads a vector from the start of `words`. Each lane holds the words of two rows.
#[inline(always)]
pub(super) fn load<V: Vector>(simd: V::Simd, words: &[Word]) -> V {
    V::from_bytes(V::ByteVector::from_slice(simd, words[..2 * V::LEN].as_flattened()))
}

#[inline(always)]
pub(super) fn store<V: Vector>(lights: V, words: &mut [Word]) {
    lights.to_bytes().store_slice(words[..2 * V::LEN].as_flattened_mut());
}

fn in_both_halves(bits: u32) -> u64 {
    u64::from(bits) << 32 | u64::from(bits)
}

/// Returns the 64 lights of a row from column `x` on.
fn bits(row: &[u64], x: usize) -> u64 {
    let word = |i: usize| row.get(x / 64 + i).copied().unwrap_or(0);
    word(0) >> (x % 64) | word(1) << 1 << (63 - x % 64)
}

/// The five rounds that deal a word's even bits to its low half and its odd bits to its high half. Each
/// swaps the middle two of every four groups of `size` bits; `mask` picks the second group.
const ROUNDS: [(u32, u64); 5] = [
    (1, 0x2222_2222_2222_2222),
    (2, 0x0C0C_0C0C_0C0C_0C0C),
    (4, 0x00F0_00F0_00F0_00F0),
    (8, 0x0000_FF00_0000_FF00),
    (16, 0x0000_0000_FFFF_0000),
];

fn swap_groups(word: u64, (size, mask): (u32, u64)) -> u64 {
    let differing = (word ^ (word >> size)) & mask;
    word ^ differing ^ (differing << size)
}

/// Splits 64 columns into the even and the odd ones.
#[expect(clippy::cast_possible_truncation, reason = "these are the two halves")]
fn deal(lights: u64) -> [u32; 2] {
    let dealt = ROUNDS.into_iter().fold(lights, swap_groups);
    [dealt as u32, (dealt >> 32) as u32]
}

/// Undoes [`deal`].
fn gather([even, odd]: [u32; 2]) -> u64 {
    ROUNDS.into_iter().rfold(u64::from(odd) << 32 | u64::from(even), swap_groups)
}
