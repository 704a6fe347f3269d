//! The mistakes that are made with the lights.

use itertools::Itertools;

use super::solver::{Edge, Lights, Lit, Update};
use crate::finder::mistakes::NamedMistake;
use crate::finder::mistakes::{
    catalogue::{Catalogue, Entry, List},
    life::{
        self, Offset,
        Side::{self, Bottom, Left, Right, Top},
    },
};

/// The sides that one slip tends to affect together.
const SIDES: [&[Side]; 9] = [
    &[Top],
    &[Bottom],
    &[Left],
    &[Right],
    &[Top, Left],
    &[Bottom, Right],
    &[Top, Bottom],
    &[Left, Right],
    &Side::ALL,
];
const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];

const LATE: [&str; 3] = [
    "corners-late",
    "The corners are lit after each step, but not before the first.",
    "Light them once before the first step too.",
];

pub fn catalogue(part: u8, steps: u64) -> Catalogue {
    let right = Lights::right(part, steps);
    let mut list = List::new(right.clone());
    if part == 2 {
        add_corner_timings(&mut list);
    }
    add_wrapping(&mut list);
    for passes_over_corners in [false, part == 2] {
        list.add_common(
            "in-place",
            "The grid is changed while it is still being read.",
            "Write each step into a new grid, and copy every row if you copy the old one.",
            |lights| lights.update = Update::InPlace { passes_over_corners },
        );
    }
    life::add_common(&mut list, |lights| *lights = Lights::right(3 - part, steps));
    if part == 2 {
        add_some_corners(&mut list);
    } else {
        list.add(
            "corners-in-part-1",
            "The corners are lit at the start of part 1 too.",
            "Light them only for part 2, and in a copy of the grid.",
            |lights| light(lights, &[0, 1, 2, 3], Lit::AtTheStart),
        );
    }
    add_edges(&mut list);
    life::add_neighbours(&mut list, &right.life, direction);
    life::add_rules(&mut list, &right.life, 0..=8, 0..=8);
    life::add_starts(&mut list, part);
    life::add_steps(&mut list, &right.life, (0..=2 * steps + 2).chain([10 * steps]));
    add_each_with_late_corners(&mut list);
    list.finish()
}

fn light(lights: &mut Lights, corners: &[usize], lit: Lit) {
    for &corner in corners {
        lights.corners[corner].lit = lit;
    }
}

fn set(lights: &mut Lights, sides: &[Side], edge: Edge) {
    for &side in sides {
        lights.edges[side as usize] = edge;
    }
}

fn add_corner_timings(list: &mut List<Lights>) {
    let all = |lit: Lit| move |lights: &mut Lights| light(lights, &[0, 1, 2, 3], lit);
    list.add_common(LATE[0], LATE[1], LATE[2], all(Lit::AfterEachStep));
    list.add_common(
        "corners-not-last",
        "The corners are lit before each step, but not after the last.",
        "Light them once more before you count.",
        all(Lit::BeforeEachStep),
    );
    list.add_common(
        "corners-once",
        "The corners are lit only at the start.",
        "Light them again after every step.",
        all(Lit::AtTheStart),
    );
    list.add(
        "corners-frozen",
        "The corners never change, but one that is off in the input is never lit.",
        "Light all four before the first step.",
        all(Lit::AsInTheInput),
    );
}

fn add_some_corners(list: &mut List<Lights>) {
    const CURE: &str = "Check all four pairs of indices, wherever you light the corners.";
    for corners in (1..=3).flat_map(|count| (0..4).combinations(count)) {
        let names = listed(corners.iter().map(|&corner| CORNERS[corner]));
        let subject =
            format!("The {names} {}", if corners.len() == 1 { "corner is" } else { "corners are" });
        for (lit, fault) in [
            (Lit::Never, "not stuck on"),
            (Lit::AfterEachStep, "not lit at the start"),
            (Lit::AtTheStart, "lit at the start, but not kept on"),
            (Lit::AsInTheInput, "never changed, but not lit at the start either"),
        ] {
            list.add("some-corners", &format!("{subject} {fault}."), CURE, |lights| {
                light(lights, &corners, lit);
            });
        }
    }
    for (corner, name) in CORNERS.iter().enumerate() {
        for (inset, beside) in [
            ([1, 0], "next to it in its column"),
            ([0, 1], "next to it in its row"),
            ([1, 1], "diagonally next to it"),
        ] {
            let fault = format!("The {name} corner is not stuck on, and the light {beside} is.");
            list.add("some-corners", &fault, CURE, |lights| lights.corners[corner].inset = inset);
        }
    }
    list.add(
        "some-corners",
        "The far corners are taken to lie one row and one column too early.",
        CURE,
        |lights| {
            for (corner, inset) in lights.corners.iter_mut().zip([[0, 0], [0, 1], [1, 0], [1, 1]]) {
                corner.inset = inset;
            }
        },
    );
}

fn add_wrapping(list: &mut List<Lights>) {
    const WRAPS: &str = "Count a neighbour beyond an edge as off.";
    const NEGATIVE: &str =
        "Check that an index is at least 0, and not only that it is not too large.";
    let wrap = |sides: &'static [Side]| move |lights: &mut Lights| set(lights, sides, Edge::Wraps);
    list.add_common("wraps", "The yard wraps around at all four edges.", WRAPS, wrap(&Side::ALL));
    list.add_common(
        "negative-index",
        "Index -1 reaches the last row or column, as it does in Python.",
        NEGATIVE,
        wrap(&[Top, Left]),
    );
    list.add("wraps", "The yard wraps around from top to bottom.", WRAPS, wrap(&[Top, Bottom]));
    list.add("wraps", "The yard wraps around from side to side.", WRAPS, wrap(&[Left, Right]));
    list.add(
        "negative-index",
        "Row -1 reaches the last row, as it does in Python.",
        NEGATIVE,
        wrap(&[Top]),
    );
    list.add(
        "negative-index",
        "Column -1 reaches the last column, as it does in Python.",
        NEGATIVE,
        wrap(&[Left]),
    );
    for (sides, fault) in [
        (&[Left, Right][..], "In a flat array, a row's end is next to the following row's start."),
        (&[Left], "In a flat array, a row's start sees the end of the row before it."),
        (&[Right], "In a flat array, a row's end sees the start of the row after it."),
    ] {
        let cure = "Check the column against both edges before you work out the index.";
        list.add("rows-joined", fault, cure, |lights| set(lights, sides, Edge::Joined));
    }
}

fn add_edges(list: &mut List<Lights>) {
    const LOOPS: &str =
        "Check the bounds of the loops over the yard: they run from 0 to its size less one.";
    const BOUNDS: &str =
        "An index is inside the yard from 0 to its size less one: check your < and <=.";
    for sides in SIDES {
        let lines = format!("the {}", listed(sides.iter().map(|side| side.line())));
        let mut add = |name: &'static str, fault: String, cure: &str, edge: Edge| {
            list.add(name, &fault, cure, |lights| set(lights, sides, edge));
        };
        add(
            "lost-edge",
            format!("The lights of {lines} are not seen as neighbours."),
            BOUNDS,
            Edge::Unseen,
        );
        add(
            "lost-edge",
            format!("The lights of {lines} are not updated, and stay as they were."),
            LOOPS,
            Edge::Frozen,
        );
        add(
            "lost-edge",
            format!("The lights of {lines} are not updated, and go dark."),
            LOOPS,
            Edge::Cleared,
        );
        add(
            "lost-edge",
            format!("The lights of {lines} are not counted at the end."),
            LOOPS,
            Edge::Uncounted,
        );
        add("lost-edge", format!("The yard is too small, and lacks {lines}."), LOOPS, Edge::Gone);
        for is_counted in [true, false] {
            let uncounted = if is_counted { "" } else { ", though they are not counted" };
            let fault = format!("Lights can live in one more line beyond {lines}{uncounted}.");
            add("extra-edge", fault, BOUNDS, Edge::Extra { is_counted });
            // A check of the bounds is left out for both axes or for neither.
            if sides.len() == 4 || sides == [Top, Left] || sides == [Bottom, Right] {
                let fault = format!("Lights spread without end beyond {lines}{uncounted}.");
                add(
                    "no-edge",
                    fault,
                    "Let no light come on outside the yard.",
                    Edge::Open { is_counted },
                );
            }
        }
        let fault =
            format!("A neighbour beyond {lines} is moved back inside, and so counted twice.");
        add("clamped-edge", fault, "Pass over a neighbour beyond an edge.", Edge::Clamped);
    }
}

/// Adds each mistake once more, combined with `corners-late`. That is the commonest mistake in public code,
/// and the author's own input may well have hidden it.
fn add_each_with_late_corners(list: &mut List<Lights>) {
    for position in 0..list.entries.len() {
        let Entry { words, solver, .. } = &list.entries[position];
        let mut solver = solver.clone();
        for corner in solver.corners.iter_mut().filter(|corner| corner.lit == Lit::Always) {
            corner.lit = Lit::AfterEachStep;
        }
        let late = NamedMistake {
            name: LATE[0],
            fault: LATE[1].into(),
            cure: LATE[2].into(),
            twins: Vec::new(),
        };
        let words = vec![words[0].clone(), late];
        list.push(Entry { words, is_common: false, solver });
    }
}

fn direction([down, right, ..]: Offset) -> String {
    let vertical = if down < 0 { "up" } else { "down" };
    let horizontal = if right < 0 { "to the left" } else { "to the right" };
    match (down, right) {
        (_, 0) => format!("straight {vertical}"),
        (0, _) => horizontal.into(),
        _ => format!("{vertical} and {horizontal}"),
    }
}

/// Joins names as `a`, `a and b`, or `a, b and c`.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match &names.collect_vec()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        names => names.concat(),
    }
}
