//! The space after some steps, a plane at a time.

use std::fmt;

use super::classes::Classes;
use crate::Grid;

/// Every plane of the space that is parallel to the start, from [`slices`](super::slices).
pub struct Slices {
    pub(super) axes: usize,
    pub(super) steps: usize,
    pub(super) classes: Classes,
    pub(super) grids: Vec<Grid>,
}

impl Slices {
    /// Returns how far anything can have spread from the start. Row and column `margin` of a slice are the
    /// start's first, and extra coordinates run from `-margin` to `margin`.
    #[must_use]
    pub fn margin(&self) -> usize {
        self.steps
    }

    /// Returns the slice at `[z]`, `[z, w]` and so on, with one coordinate for each dimension past the
    /// second. Returns `None` for any other number of coordinates, or past the margin, where nothing is
    /// active.
    #[must_use]
    pub fn get(&self, coordinates: &[i64]) -> Option<&Grid> {
        let rank = (coordinates.len() == self.axes).then(|| self.classes.rank(coordinates))??;
        self.grids.get(rank)
    }
}

impl fmt::Debug for Slices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slices")
            .field("margin", &self.steps)
            .field("grids", &self.grids)
            .finish_non_exhaustive()
    }
}
