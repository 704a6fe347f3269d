//! The textbook count for the nebula, as a baseline for ours. It takes a count for every profile
//! across the scan, cell by cell. Its counts have 32 bits, which is enough for Foobar's answers.

use advent_automata::Grid;

/// A profile is what is left of the old column, and then the new column so far. Each cell shifts
/// the oldest bit out at the top, and a new one in at the bottom.
pub fn count(scan: &Grid) -> u32 {
    let height = scan.height();
    let half: usize = 2 << height;
    let (mut ways, mut next) = (vec![1_u32; 2 * half], vec![0_u32; 2 * half]);
    // The gas in the two cells of a block that stay in the profile.
    let kept: Vec<u32> =
        (0..half).map(|i| u32::from(i >> height == 1) + u32::from(i & 1 == 1)).collect();
    for x in 0..scan.width() {
        for y in 0..height {
            let (has_gas, (without, with)) = (scan.get(y, x), ways.split_at(half));
            let fitting = |gas: u32, ways: u32| if (gas == 1) == has_gas { ways } else { 0 };
            let old = kept.iter().zip(without.iter().zip(with));
            for (pair, (&gas, (&without, &with))) in next.as_chunks_mut::<2>().0.iter_mut().zip(old)
            {
                *pair = [gas, gas + 1]
                    .map(|gas| fitting(gas, without).wrapping_add(fitting(gas + 1, with)));
            }
            std::mem::swap(&mut ways, &mut next);
        }
        // The old column's last cell has had its say, and the next column's first is free.
        for (i, pair) in next.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            *pair = [ways[i].wrapping_add(ways[half + i]); 2];
        }
        std::mem::swap(&mut ways, &mut next);
    }
    ways.iter().step_by(2).fold(0, |sum, &ways| sum.wrapping_add(ways))
}
