//! The mistakes that are made with Conway Cubes.

use itertools::{Itertools, iproduct};

use super::solver::{Cubes, Wall};
use crate::finder::mistakes::{
    catalogue::{Catalogue, List},
    life::{self, AXES, Offset},
};

const GROW: &str = "Let the space grow by one cube on every side in each cycle.";
const LEAVE_ROOM: &str = "Leave a margin of at least 6 cubes on both sides of every axis.";

pub fn catalogue(part: u8, steps: u64) -> Catalogue {
    let right = Cubes::right(part, steps);
    let dims = right.life.dims;
    let mut list = List::new(right.clone());
    list.add_common("no-growth", "x and y stay within the input.", GROW, |cubes| {
        cubes.walls[..2].fill([Wall::Margin(0); 2]);
    });
    for margin in 1..=5 {
        let fault = "The active cubes reach the walls of a box that is too small.";
        list.add_common("small-box", fault, LEAVE_ROOM, |cubes| {
            cubes.walls[..dims].fill([Wall::Margin(margin); 2]);
        });
    }
    life::add_common(&mut list, |cubes| *cubes = Cubes::right(3 - part, steps));
    list.add(
        "lonely-survive",
        "An active cube with no active neighbour is never visited, and stays.",
        "Visit the active cubes too, and not only their neighbours, or start each cycle with an empty set.",
        |cubes| cubes.life.survivals.insert(0, 0),
    );
    add_walls(&mut list, dims);
    life::add_neighbours(&mut list, &right.life, |offset| position(offset, dims));
    life::add_rules(&mut list, &right.life, 1..=10, 1..=10);
    life::add_starts(&mut list, part);
    life::add_steps(&mut list, &right.life, 0..=2 * steps);
    list.finish()
}

fn add_walls(list: &mut List<Cubes>, dims: usize) {
    let all: Vec<usize> = [1, 0, 2, 3].into_iter().take(dims).collect();
    let mut groups = vec![all.clone(), all[..2].into(), all[2..].into()];
    groups.extend(all.iter().map(|&axis| vec![axis]));
    let ends: [(&[usize], &str); 3] =
        [(&[0, 1], "both sides"), (&[0], "the low side"), (&[1], "the high side")];
    for (axes, (ends, side)) in iproduct!(groups, ends) {
        let place = format!("{side} of {}", axes.iter().map(|&axis| AXES[axis]).join(" and "));
        let mut add = |name: &'static str, fault: String, cure: &str, wall: Wall| {
            list.add(name, &fault, cure, |cubes| {
                for (&axis, &end) in iproduct!(&axes, ends) {
                    cubes.walls[axis][end] = wall;
                }
            });
        };
        add(
            "no-growth",
            format!("The space never grows past the input on {place}."),
            GROW,
            Wall::Margin(0),
        );
        add(
            "no-growth",
            format!("No cube beyond the outermost active one is visited on {place}."),
            GROW,
            Wall::Tight,
        );
        add(
            "small-box",
            format!("The space grows one cycle late on {place}."),
            "Let it grow before each cycle, and not after.",
            Wall::Late,
        );
        for margin in 1..=5 {
            add(
                "small-box",
                format!("The box has a margin of only {margin} on {place}."),
                LEAVE_ROOM,
                Wall::Margin(margin),
            );
        }
    }
}

/// Describes an offset, as in `at (x, y, z) = (1, 0, -1)`. x counts the input's columns, and y its rows.
fn position([y, x, z, w]: Offset, dims: usize) -> String {
    let names = ["x", "y", "z", "w"][..dims].join(", ");
    format!("at ({names}) = ({})", [x, y, z, w][..dims].iter().join(", "))
}
