//! Conway Cubes, done wrong.

use advent_automata::cubes::STEPS;
use hashbrown::{HashMap, HashSet};
use itertools::iproduct;

use super::list::{Mistake, Mistakes, lives_on};
use crate::{model::Input, puzzles::grids::grid_of};

pub static CUBES: Mistakes = Mistakes {
    all: &[
        Mistake::NoGrowth,
        Mistake::SmallBox { margin: 1 },
        Mistake::SmallBox { margin: 2 },
        Mistake::SmallBox { margin: 3 },
        Mistake::SmallBox { margin: 4 },
        Mistake::SmallBox { margin: 5 },
        Mistake::CountsItself,
        Mistake::OneStepShort,
        Mistake::OneStepLong,
        Mistake::OtherPart,
    ],
    solve,
};

fn solve(mistake: Mistake, input: &Input, part: u8) -> Option<usize> {
    let grid = grid_of(input.rows());
    let small = |number: usize| i8::try_from(number).ok().filter(|&number| number <= 8);
    let sides = [small(grid.height())?, small(grid.width())?, 1, 1];
    let (part, steps) = mistake.task(part, STEPS);
    let margins: [i8; 4] = match mistake {
        Mistake::NoGrowth => [0, 0, 100, 100],
        Mistake::SmallBox { margin } => [margin; 4],
        _ => [100; 4],
    };
    let is_inside =
        |cube: [i8; 4]| (0..4).all(|i| (-margins[i]..sides[i] + margins[i]).contains(&cube[i]));
    let reach = i8::from(part == 2);

    let cubes = grid.live_cells().map(|(y, x)| Some([small(y)?, small(x)?, 0, 0]));
    let mut active: HashSet<[i8; 4]> = cubes.collect::<Option<_>>()?;
    for _ in 0..steps {
        let mut around: HashMap<[i8; 4], u8> = HashMap::new();
        for &[y, x, z, w] in &active {
            iproduct!(y - 1..y + 2, x - 1..x + 2, z - 1..z + 2, w - reach..=w + reach)
                .for_each(|cube| *around.entry(cube.into()).or_default() += 1);
        }
        around.retain(|cube, count| {
            is_inside(*cube) && lives_on(mistake, active.contains(cube), *count)
        });
        active = around.into_keys().collect();
    }
    Some(active.len())
}
