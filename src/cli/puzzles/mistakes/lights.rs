//! The lights, done wrong.

use advent_automata::lights::STEPS;
use itertools::iproduct;

use super::list::{Mistake, Mistakes, lives_on};
use crate::{model::Input, puzzles::grids::grid_of};

pub static LIGHTS: Mistakes = Mistakes {
    all: &[
        Mistake::CornersLate,
        Mistake::CornersNotLast,
        Mistake::CornersOnce,
        Mistake::Wraps,
        Mistake::NegativeIndex,
        Mistake::InPlace { passes_over_corners: false },
        Mistake::InPlace { passes_over_corners: true },
        Mistake::CountsItself,
        Mistake::OneStepShort,
        Mistake::OneStepLong,
        Mistake::OtherPart,
    ],
    solve,
};

fn solve(mistake: Mistake, input: &Input, part: u8) -> Option<usize> {
    use Mistake::{CornersLate, CornersNotLast, CornersOnce, InPlace, NegativeIndex, Wraps};
    let grid = grid_of(input.rows());
    let height = grid.height();
    let width = grid.width();
    let (part, steps) = mistake.task(part, input.settings.steps.unwrap_or(STEPS));
    let is_about_corners = matches!(mistake, CornersLate | CornersNotLast | CornersOnce);
    if height.max(width) > 100 || (is_about_corners && part == 1) {
        return None;
    }

    // The yard has a dark border, unless the mistake fills that from the opposite edge.
    let pitch = width + 2;
    let at = |y: usize, x: usize| y * pitch + x;
    let mut yard: Vec<u8> = vec![0; pitch * (height + 2)];
    grid.live_cells().for_each(|(y, x)| yard[at(y + 1, x + 1)] = 1);
    let corners = iproduct!([1, height], [1, width]).map(|(y, x)| at(y, x));
    let corners: Vec<usize> = corners.filter(|_| part == 2).collect();
    let light_corners = |yard: &mut [u8]| corners.iter().for_each(|&corner| yard[corner] = 1);

    if mistake != CornersLate {
        light_corners(&mut yard);
    }
    for step in 1..=steps {
        if matches!(mistake, Wraps | NegativeIndex) {
            let far = u8::from(mistake == Wraps);
            for y in 1..=height {
                (yard[at(y, 0)], yard[at(y, width + 1)]) =
                    (yard[at(y, width)], far * yard[at(y, 1)]);
            }
            for x in 0..pitch {
                (yard[at(0, x)], yard[at(height + 1, x)]) =
                    (yard[at(height, x)], far * yard[at(1, x)]);
            }
        }
        let before = yard.clone();
        for (y, x) in iproduct!(1..=height, 1..=width) {
            let read = if matches!(mistake, InPlace { .. }) { &yard } else { &before };
            let around = (y - 1..y + 2).flat_map(|y| &read[at(y, x - 1)..][..3]).sum();
            let is_passed_over =
                mistake == InPlace { passes_over_corners: true } && corners.contains(&at(y, x));
            yard[at(y, x)] =
                u8::from(is_passed_over || lives_on(mistake, read[at(y, x)] == 1, around));
        }
        if mistake != CornersOnce && (mistake, step) != (CornersNotLast, steps) {
            light_corners(&mut yard);
        }
    }
    Some(iproduct!(1..=height, 1..=width).filter(|&(y, x)| yard[at(y, x)] == 1).count())
}
