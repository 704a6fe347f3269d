//! The bit grid that all three puzzles start from.

use std::fmt;

use crate::LimitError;

/// The drawing, in `#` and `.`, of each possible byte of a row.
static EIGHT_CELLS: [[u8; 8]; 256] = {
    let mut table = [[b'.'; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (byte, bit) = (cell / 8, cell % 8);
        if byte >> bit & 1 == 1 {
            table[byte][bit] = b'#';
        }
        cell += 1;
    }
    table
};

/// A rectangle of live and dead cells, at least 1×1.
///
/// ```
/// # extern crate advent_automata_engines as advent_automata;
/// let grid: advent_automata::Grid = ".#.\n..#\n###".parse()?;
/// assert_eq!((grid.height(), grid.width(), grid.population()), (3, 3, 5));
/// assert!(grid.get(0, 1));
/// # Ok::<(), advent_automata::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    height: usize,
    width: usize,
    /// The cells, one bit each. Each row starts a new word, with column 0 in the lowest bit. Spare bits are
    /// clear.
    words: Vec<u64>,
}

impl Grid {
    /// The most rows, and the most columns, that an input may have.
    pub const MAX_SIDE: usize = 1 << 15;

    /// Makes a grid by asking `alive(row, column)` about each cell, in reading order.
    ///
    /// # Errors
    /// If a side is 0 or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(
        height: usize,
        width: usize,
        alive: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, LimitError> {
        if height.min(width) == 0 || height.max(width) > Self::MAX_SIDE {
            let limit = format_args!("a side has 1 to {} cells", Self::MAX_SIDE);
            return Err(LimitError::new(format_args!("a {height}×{width} grid"), limit));
        }
        Ok(Self::tabulate(height, width, alive))
    }

    /// Returns the number of rows.
    #[must_use]
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns the number of columns.
    #[must_use]
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether a cell is alive. Beyond the edge, none is.
    #[must_use]
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        row < self.height
            && column < self.width
            && self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    /// Returns the number of live cells.
    #[must_use]
    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Returns the `(row, column)` of each live cell, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        itertools::iproduct!(0..self.height, 0..self.width).filter(|&(y, x)| self.get(y, x))
    }

    /// Makes a grid from `words`, which must be laid out as the field `words` describes.
    pub(crate) fn from_words(height: usize, width: usize, words: Vec<u64>) -> Self {
        Self { height, width, words }
    }

    pub(crate) fn blank(height: usize, width: usize) -> Self {
        Self { height, width, words: vec![0; height * width.div_ceil(64)] }
    }

    pub(crate) fn tabulate(
        height: usize,
        width: usize,
        mut alive: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut grid = Self::blank(height, width);
        for y in 0..height {
            let row = grid.row_mut(y);
            for x in 0..width {
                row[x / 64] |= u64::from(alive(y, x)) << (x % 64);
            }
        }
        grid
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        let stride = self.width.div_ceil(64);
        &self.words[y * stride..][..stride]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.width.div_ceil(64);
        &mut self.words[y * stride..][..stride]
    }

    /// Displays one line per row, with `live` for a live cell and `.` for a dead one.
    #[must_use]
    pub fn drawn_with(&self, live: char) -> impl fmt::Display {
        struct Drawing<'a>(&'a Grid, char);
        impl fmt::Display for Drawing<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let Self(grid, live) = *self;
                let mut cells: Vec<u8> = Vec::new();
                for y in 0..grid.height {
                    cells.clear();
                    for byte in grid.row(y).iter().flat_map(|word| word.to_le_bytes()) {
                        cells.extend_from_slice(&EIGHT_CELLS[usize::from(byte)]);
                    }
                    let row = str::from_utf8(&cells[..grid.width]).map_err(|_| fmt::Error)?;
                    match live {
                        '#' => writeln!(f, "{row}")?,
                        _ => writeln!(f, "{}", row.replace('#', live.encode_utf8(&mut [0; 4])))?,
                    }
                }
                Ok(())
            }
        }
        Drawing(self, live)
    }
}

/// Draws one line per row, in `#` and `.`, each with its line feed.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.drawn_with('#').fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} grid\n{self}", self.height, self.width)
    }
}
