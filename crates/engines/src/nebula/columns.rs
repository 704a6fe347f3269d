//! A scan as short columns, and the sizes that can be afforded.

use crate::{Grid, LimitError};

/// A scan, transposed if need be so that its columns run along the short side. The rule is the same either
/// way.
#[derive(Debug)]
pub(super) struct Columns {
    pub is_turned: bool,
    pub height: usize,
    /// The scan's columns, with a bit set for each cell of gas. Like the columns of a previous state, they
    /// have row 0 in their highest bit.
    pub gas: Vec<u32>,
}

/// The least height at which a sweep lasts long enough to share among several threads.
pub(super) const SHARED_HEIGHT: usize = 19;

/// The limits on the size of a job. Its cost doubles with each cell of the short side, and grows as the
/// square of the long one, since the counts gain digits with each column.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    job: &'static str,
    max_height: usize,
    /// The largest allowed value of `2^short × long²`.
    work: u64,
}

pub(super) const COUNTING: Budget = Budget { job: "counting", max_height: 22, work: 1 << 35 };

pub(super) const SHOWING: Budget = Budget { job: "showing", max_height: 16, work: 1 << 28 };

impl Budget {
    fn max_length(self, height: usize) -> usize {
        // Columns that overflow the cache make each count cost several times as much.
        let work = if height > 14 { self.work / 8 } else { self.work };
        usize::try_from((work >> height).isqrt()).unwrap_or(usize::MAX)
    }
}

impl Columns {
    pub fn new(grid: &Grid, budget: Budget) -> Result<Self, LimitError> {
        let is_turned = grid.height() > grid.width();
        let (height, length) = (grid.height().min(grid.width()), grid.height().max(grid.width()));
        let refuse = |limit: String| {
            LimitError::new(
                format_args!("{} a {}×{} nebula", budget.job, grid.height(), grid.width()),
                limit,
            )
        };
        if height > budget.max_height {
            return Err(refuse(format!("its short side may be at most {}", budget.max_height)));
        }
        if length > budget.max_length(height) {
            let most = budget.max_length(height);
            return Err(refuse(format!(
                "with a short side of {height}, the long one may be at most {most}"
            )));
        }
        let mut gas: Vec<u32> = vec![0; length];
        for y in 0..grid.height() {
            if is_turned {
                gas[y] = (0..height).fold(0, |column, x| column << 1 | u32::from(grid.get(y, x)));
                continue;
            }
            for (columns, word) in gas.chunks_mut(64).zip(grid.row(y)) {
                for (x, column) in columns.iter_mut().enumerate() {
                    *column = *column << 1 | u32::from(word >> x & 1 == 1);
                }
            }
        }
        Ok(Self { is_turned, height, gas })
    }

    /// Whether two columns of a previous state give column `x` of the scan.
    pub fn steps_to(&self, left: usize, right: usize, x: usize) -> bool {
        let (odd, both) = (left ^ right, left & right);
        let exactly_one = (odd ^ odd >> 1) & !(both | both >> 1);
        exactly_one & ((1 << self.height) - 1) == self.gas[x] as usize
    }

    /// Returns the number of threads for the two halves of the scan. Each half gets its own if it is long
    /// enough, unless the columns are so tall that threads share each column instead.
    pub fn useful_threads(&self) -> usize {
        let length = self.gas.len() as u64;
        if self.height < SHARED_HEIGHT && (length * length) << self.height >= 1 << 24 {
            2
        } else {
            1
        }
    }
}
