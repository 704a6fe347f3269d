//! Scans of the nebula such as Foobar sets, and their previous states.

use advent_automata::{Grid, Options, nebula, specs::SCAN};
use fastrand::Rng;

use super::grids;

/// A person can follow this many previous states by hand.
pub const TRACEABLE: u64 = 12;

/// Whether a scan's answer is from 1 to below a billion. Foobar promises that, and solvers rely on it.
pub(super) fn could_be_foobars(scan: &Grid) -> bool {
    (1..1_000_000_000).contains(&count(scan))
}

/// The number of previous states, or the largest number if it is more.
pub fn count(scan: &Grid) -> u64 {
    let count = nebula::count(scan, &Options::new()).ok();
    count.and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX)
}

/// All the previous states of a scan, if a person could trace them.
pub fn traceable_states(scan: &Grid) -> Vec<String> {
    if count(scan) > TRACEABLE || scan.width() > 16 {
        return Vec::new();
    }
    let states = nebula::previous_states(scan, &Options::new());
    states.into_iter().flatten().map(|state| grids::rows_of(&SCAN, &state)).collect()
}

/// Makes a scan of a random size, or else of the size that is `share` of the way from 3×3 to 9×50.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a side is 3 to 50")]
pub(super) fn random_scan(share: Option<f64>, random: &mut Rng) -> Grid {
    let [height, width] = [9, 50].map(|longest: u8| match share {
        Some(share) => (3.0 * (f64::from(longest) / 3.0).powf(share)).round() as usize,
        None => random.usize(3..=longest.into()),
    });
    random_scan_of_size(height, width, random)
}

/// Steps a random state, so that the scan has a past. A large scan then has far too many, and gas
/// rules most of them out. So the state is changed, cell by cell, wherever that loses no gas.
pub(super) fn random_scan_of_size(height: usize, width: usize, random: &mut Rng) -> Grid {
    let mut previous = grids::tabulate(height + 1, width + 1, |_, _| random.u8(..4) == 0);
    let mut scan = nebula::reference::step(&previous);
    while !could_be_foobars(&scan) {
        let flipped = (random.usize(..=height), random.usize(..=width));
        let changed = grids::tabulate(height + 1, width + 1, |y, x| {
            previous.get(y, x) != ((y, x) == flipped)
        });
        let stepped = nebula::reference::step(&changed);
        // Now and then a loss is accepted, so that the search cannot get stuck.
        if stepped.population() >= scan.population() || random.u8(..100) == 0 {
            previous = changed;
            scan = stepped;
        }
    }
    scan
}
