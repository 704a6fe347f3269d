//! A scan as short columns, and the sizes that can be afforded.

use crate::{Grid, LimitError};

/// A scan, turned if need be so that its columns are the short way. The rule does not care.
#[derive(Debug)]
pub(super) struct Columns {
    pub is_turned: bool,
    pub height: usize,
    /// Like the columns of a previous state, these have row 0 in their highest bit.
    pub gas: Vec<u32>,
}

/// From this height a sweep lasts long enough to give to several threads.
pub(super) const SHARED_HEIGHT: usize = 19;

/// What a job may spend. Its cost doubles with each cell of the short side, and grows as the square
/// of the long one, since the counts lengthen as they go.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    job: &'static str,
    max_height: usize,
    /// The most `2^short × long²`.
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

    /// One for each half, if they are long enough, unless the columns are so tall that threads
    /// share each one instead.
    pub fn useful_threads(&self) -> usize {
        let length = self.gas.len() as u64;
        if self.height < SHARED_HEIGHT && (length * length) << self.height >= 1 << 24 {
            2
        } else {
            1
        }
    }
}
