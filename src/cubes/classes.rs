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

pub(super) struct Classes {
    /// One more than the largest distance.
    distances: usize,
    /// `below[size * (distances + 1) + d]` counts the classes of `size` members, all below `d`.
    below: Vec<usize>,
    /// For each size in turn, a row a class: its rank with each distance added to it.
    with: Vec<u32>,
}

impl Classes {
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the memory budget keeps ranks small")]
    pub fn new(axes: usize, steps: usize) -> Self {
        let distances = steps + 1;
        let mut below = vec![1; (axes + 1) * (distances + 1)];
        for size in 1..=axes {
            let (smaller, row) = below[(size - 1) * (distances + 1)..].split_at_mut(distances + 1);
            row[0] = 0;
            for d in 1..=distances {
                row[d] = row[d - 1] + smaller[d];
            }
        }
        let mut classes = Self { distances, below, with: Vec::new() };
        let mut with = Vec::with_capacity(classes.first_row(axes) * distances);
        if axes > 0 {
            with.extend(0..distances as u32);
        }
        for size in 1..axes {
            let mut rank = 0;
            for largest in 0..distances {
                for rest in 0..classes.below(size - 1, largest + 1) {
                    // A smaller distance joins the rest, and a larger one goes last.
                    let rest = (classes.first_row(size - 1) + rest) * distances;
                    for d in 0..distances {
                        let head = if d < largest { with[rest + d] } else { rank };
                        with.push(classes.below(size + 1, d.max(largest)) as u32 + head);
                    }
                    rank += 1;
                }
            }
        }
        classes.with = with;
        classes
    }

    /// The number of classes with `size` members, all below `distance`.
    #[inline(always)]
    pub fn below(&self, size: usize, distance: usize) -> usize {
        self.below[size * (self.distances + 1) + distance]
    }

    /// For each class of `size` members, by rank: its rank with each distance added to it.
    #[inline(always)]
    pub fn extensions(&self, size: usize) -> std::slice::ChunksExact<'_, u32> {
        self.with[self.first_row(size) * self.distances..].chunks_exact(self.distances)
    }

    /// The number of planes in each class of `axes` members.
    #[inline(always)]
    pub fn weights(&self, axes: usize) -> Vec<u64> {
        let mut weights = vec![1];
        for size in 0..axes {
            let mut next = vec![0; self.below(size + 1, self.distances)];
            for (ranks, weight) in self.extensions(size).zip(weights) {
                for (distance, &rank) in ranks.iter().enumerate() {
                    next[rank as usize] += if distance == 0 { weight } else { 2 * weight };
                }
            }
            weights = next;
        }
        weights
    }

    /// The class of the plane at these extra coordinates, unless it is out of reach.
    pub fn rank(&self, coordinates: &[i64]) -> Option<usize> {
        coordinates.iter().enumerate().try_fold(0, |rank, (size, coordinate)| {
            let distance = usize::try_from(coordinate.unsigned_abs()).ok()?;
            Some(*self.extensions(size).nth(rank)?.get(distance)? as usize)
        })
    }

    #[inline(always)]
    fn first_row(&self, size: usize) -> usize {
        (0..size).map(|size| self.below(size, self.distances)).sum()
    }
}
