//! Scans of the nebula such as Foobar sets, and their previous states.

use advent_automata::{Grid, Options, nebula, specs::SCAN};
use fastrand::Rng;

use super::grids;

/// The most previous states that a person can follow by hand.
pub const TRACEABLE: u64 = 12;

/// Whether a scan's answer is from 1 to below a billion. Foobar promises that, and solvers rely on it.
pub(super) fn could_be_foobars(scan: &Grid) -> bool {
    (1..1_000_000_000).contains(&count(scan))
}

/// Returns the number of previous states, or `u64::MAX` if it is too large or cannot be counted.
pub fn count(scan: &Grid) -> u64 {
    let count = nebula::count(scan, &Options::new()).ok();
    count.and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX)
}

/// Returns all the previous states of a scan, or none if a person could not trace them.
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

/// Makes a random scan of this size whose answer is within Foobar's limits.
///
/// The scan is one step after a random state, so it has at least one previous state. A large scan then has far
/// too many, and cells with gas rule most of them out. So we flip cells of the state one by one, and keep each
/// flip that leaves the scan with no less gas.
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
