//! The textbook count for the nebula, as a baseline for ours. It takes a count for every profile
//! across the scan, cell by cell. Its counts have 32 bits, which is enough for Foobar's answers.

use advent_automata::Grid;
use fearless_simd::{Level, dispatch};

/// Counts the previous states of `scan`, modulo 2^32. The compiler vectorises the loop. We stop at AVX2,
/// since the compiler's code for AVX-512 is six times slower.
pub fn count(scan: &Grid) -> u32 {
    let level = Level::new();
    #[cfg(target_arch = "x86_64")]
    let level = level.as_avx2().map_or(level, Level::Avx2);
    dispatch!(level, _ => count_inlined(scan))
}

/// Does the work of `count`, with the caller's instruction set. A profile is what is left of the old
/// column, and then the new column so far. Each cell shifts the oldest bit out at the top, and a new one in
/// at the bottom.
#[inline(always)]
fn count_inlined(scan: &Grid) -> u32 {
    let height = scan.height();
    let half: usize = 2 << height;
    let (mut ways, mut next) = (vec![1_u32; 2 * half], vec![0_u32; 2 * half]);
    // The gas in the two cells of a block that stay in the profile.
    let kept: Vec<u32> =
        (0..half).map(|i| u32::from(i >> height == 1) + u32::from(i & 1 == 1)).collect();
    for x in 0..scan.width() {
        for y in 0..height {
            let (without, with) = ways.split_at(half);
            let if_one = u32::from(scan.get(y, x)).wrapping_neg();
            let (pairs, _) = next[..2 * half].as_chunks_mut::<2>();
            for i in 0..half {
                // Masks for a block whose other two cells have no gas, one cell of it, or two.
                let none = !(u32::from(kept[i] == 1).wrapping_neg() ^ if_one);
                let (one, two) = (!(u32::from(kept[i] == 0).wrapping_neg() ^ if_one), !if_one);
                pairs[i][0] = (without[i] & none).wrapping_add(with[i] & one);
                pairs[i][1] = (without[i] & one).wrapping_add(with[i] & two);
            }
            std::mem::swap(&mut ways, &mut next);
        }
        // The old column's last cell is no longer needed, and the next column's first may be either value.
        for (i, pair) in next.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            *pair = [ways[i].wrapping_add(ways[half + i]); 2];
        }
        std::mem::swap(&mut ways, &mut next);
    }
    ways.iter().step_by(2).fold(0, |sum, &ways| sum.wrapping_add(ways))
}
