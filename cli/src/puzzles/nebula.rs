//! Google Foobar's Expanding Nebula.

use advent_automata::{Grid, Options, forms::SCAN, nebula};
use fastrand::Rng;

use super::{
    descriptor::{Descriptor, Scene, Shape},
    grids,
};

/// A person can follow this many previous states by hand.
pub const TRACEABLE: u64 = 12;

pub static NEBULA: Descriptor = Descriptor {
    shape: Shape { form: &SCAN, shortest_side: Some(3), keeps_promises: could_be_foobars },
    steps: None,
    has_dimensions: false,
    random: random_scan,
    random_of_size: |height, width, random| {
        random_scan_of_size(height.clamp(3, 9), width.clamp(3, 50), random)
    },
    solve,
    mistakes: None,
    next_step: |_, _| Vec::new(),
    scene: Scene::Nebula,
    formula: None,
};

/// Foobar promises an answer below a billion, and solvers rely on that.
fn could_be_foobars(scan: &Grid) -> bool {
    (1..1_000_000_000).contains(&count(scan))
}

fn solve(scan: &Grid, part: u8) -> Option<String> {
    let is_quick = scan.height().min(scan.width()) <= 12 && scan.height().max(scan.width()) <= 500;
    let count = (part == 1 && is_quick).then(|| nebula::count(scan, &Options::new()))?;
    Some(count.ok()?.to_string())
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

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a side is 3 to 50")]
fn random_scan(share: Option<f64>, random: &mut Rng) -> Grid {
    let [height, width] = [9, 50].map(|longest: u8| match share {
        Some(share) => (3.0 * (f64::from(longest) / 3.0).powf(share)).round() as usize,
        None => random.usize(3..=longest.into()),
    });
    random_scan_of_size(height, width, random)
}

/// Steps a random state, so that the scan has a past. A large scan then has far too many, and gas
/// rules most of them out. So the state is changed, cell by cell, wherever that loses no gas.
fn random_scan_of_size(height: usize, width: usize, random: &mut Rng) -> Grid {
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
