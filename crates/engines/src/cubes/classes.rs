//! Numbering the planes that differ.
//!
//! Mirrors and swaps leave only a multiset of distances from the start: (z, w) = (−2, 1) is in the
//! class {1, 2}. Classes are ranked by their largest member first:
//!
//! ```text
//! rank    0    1    2    3    4    5    6
//! class  0,0  0,1  1,1  0,2  1,2  2,2  0,3  …
//! ```
//!
//! So those that `t` steps can reach come first, and a rank means the same plane at every step.

/// The tables that give each class its rank. Classes of up to two members need no table, since their ranks
/// are plain arithmetic.
pub(super) struct Classes {
    /// One more than the largest distance.
    distances: usize,
    /// The results of [`Self::below`], at `below[size - 3][distance]`.
    below: Vec<Vec<usize>>,
    /// The results of [`Self::extensions`], at `with[size - 2]`.
    with: Vec<Vec<u32>>,
}

impl Classes {
    #[inline(always)]
    pub fn new(axes: usize, steps: usize) -> Self {
        let mut classes = Self { distances: steps + 1, below: Vec::new(), with: Vec::new() };
        for size in 3..=axes {
            classes.tabulate(size);
        }
        classes
    }

    /// Adds the tables that lead to classes of `size` members.
    #[expect(clippy::cast_possible_truncation, reason = "the memory budget keeps ranks small")]
    fn tabulate(&mut self, size: usize) {
        // 1. A class is its largest member and a class of the others, none of which is larger.
        let mut below: Vec<usize> = vec![0];
        for largest in 0..self.distances {
            below.push(below[largest] + self.below(size - 1, largest + 1));
        }

        // 2. So a rank is the number of classes with a smaller largest member, plus the rank of the
        //    others. Add each distance to each class of one member fewer, in order of rank.
        let mut with: Vec<u32> = Vec::new();
        let mut rank = 0;
        for largest in 0..self.distances {
            for rest in 0..self.below(size - 2, largest + 1) {
                for added in 0..self.distances {
                    // A smaller distance joins the rest. Any other is the new largest member.
                    let others =
                        if added < largest { self.with(size - 2, rest, added) } else { rank };
                    with.push((below[added.max(largest)] + others) as u32);
                }
                rank += 1;
            }
        }
        self.below.push(below);
        self.with.push(with);
    }

    /// Returns the number of classes with `size` members, all below `distance`.
    #[inline(always)]
    pub fn below(&self, size: usize, distance: usize) -> usize {
        match size {
            0 => 1,
            1 => distance,
            2 => Self::of_two(0, distance),
            _ => self.below[size - 3][distance],
        }
    }

    /// Returns the rank of the class of two distances.
    #[inline(always)]
    pub const fn of_two(a: usize, b: usize) -> usize {
        if a < b { b * (b + 1) / 2 + a } else { a * (a + 1) / 2 + b }
    }

    /// Returns, for each class of `size` members, the ranks that it gets when each distance in turn is
    /// added to it. `size` must be two or more.
    #[inline(always)]
    pub fn extensions(&self, size: usize) -> impl Iterator<Item = &[u32]> {
        self.with[size - 2].chunks_exact(self.distances)
    }

    /// Returns the rank of a class of `size` members with `distance` added to it.
    #[inline(always)]
    fn with(&self, size: usize, rank: usize, distance: usize) -> usize {
        match size {
            0 => distance,
            1 => Self::of_two(rank, distance),
            _ => self.with[size - 2][rank * self.distances + distance] as usize,
        }
    }

    /// Returns the number of planes in each class of `axes` members.
    #[inline(always)]
    pub fn weights(&self, axes: usize) -> Vec<u128> {
        let first = if axes == 0 { 0..1 } else { 0..self.distances };
        let mut weights: Vec<u128> = first.map(|distance| sides(distance).into()).collect();
        for size in 1..axes {
            let mut longer = vec![0; self.below(size + 1, self.distances)];
            for (rank, &weight) in weights.iter().enumerate() {
                for distance in 0..self.distances {
                    longer[self.with(size, rank, distance)] += weight * u128::from(sides(distance));
                }
            }
            weights = longer;
        }
        weights
    }

    /// Returns the class of the plane at these extra coordinates, unless it is out of reach.
    pub fn rank(&self, coordinates: &[i64]) -> Option<usize> {
        coordinates.iter().enumerate().try_fold(0, |rank, (size, coordinate)| {
            let distance = usize::try_from(coordinate.unsigned_abs()).ok()?;
            (distance < self.distances).then(|| self.with(size, rank, distance))
        })
    }
}

/// Returns the number of coordinates at a distance from the start.
#[inline(always)]
pub(super) const fn sides(distance: usize) -> u32 {
    if distance == 0 { 1 } else { 2 }
}
