//! What the lights and the cubes have in common: the neighbours, the rule, the steps and reading the input.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::catalogue::{List, Solve};

/// The way from a cell to a neighbour: rows down, columns to the right, z and w.
pub type Offset = [i8; 4];

pub const SELF: Offset = [0; 4];
/// The names of the axes, in the order in which an `Offset` has them.
pub const AXES: [&str; 4] = ["y", "x", "z", "w"];

#[derive(Clone, PartialEq)]
pub struct Life {
    pub dims: usize,
    /// The offsets of a cell's neighbours, sorted. An offset that is there twice counts twice.
    pub neighbours: Vec<Offset>,
    /// The counts of live neighbours at which a dead cell comes alive, and a live one stays so.
    pub births: Vec<u8>,
    pub survivals: Vec<u8>,
    pub steps: u64,
    /// The side of the input whose outermost row or column is not read, and so starts dead.
    pub unread: Option<Side>,
    /// Whether the start is what part 1 has ended with.
    pub is_carried_over: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// A puzzle's solver, which has a `Life` among its parameters.
pub trait Living: Solve + Clone + PartialEq + 'static {
    fn life(&mut self) -> &mut Life;
}

impl Life {
    pub fn new(dims: usize, steps: u64) -> Self {
        let reach = |axis: usize| if axis < dims { -1..=1 } else { 0..=0 };
        let all = iproduct!(reach(0), reach(1), reach(2), reach(3)).map(Offset::from);
        Self {
            dims,
            neighbours: all.filter(|&offset| offset != SELF).collect(),
            births: vec![3],
            survivals: vec![2, 3],
            steps,
            unread: None,
            is_carried_over: false,
        }
    }

    /// Whether the cell at this place of an input of this size is read.
    pub fn reads(&self, (y, x): (usize, usize), height: usize, width: usize) -> bool {
        match self.unread {
            None => true,
            Some(Side::Top) => y > 0,
            Some(Side::Bottom) => y + 1 < height,
            Some(Side::Left) => x > 0,
            Some(Side::Right) => x + 1 < width,
        }
    }

    pub fn lives_on(&self, is_alive: bool, count: u8) -> bool {
        if is_alive { &self.survivals } else { &self.births }.contains(&count)
    }

    fn count_too(&mut self, offset: Offset) {
        let place = self.neighbours.partition_point(|&earlier| earlier < offset);
        self.neighbours.insert(place, offset);
    }

    fn leave_out(&mut self, is_left_out: impl Fn(Offset) -> bool) {
        self.neighbours.retain(|&offset| !is_left_out(offset));
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub fn line(self) -> &'static str {
        match self {
            Self::Top => "first row",
            Self::Bottom => "last row",
            Self::Left => "first column",
            Self::Right => "last column",
        }
    }
}

/// Adds the common mistakes that both puzzles share. `other_part` makes the right solver of the other part.
pub fn add_common<S: Living>(list: &mut List<S>, other_part: impl FnOnce(&mut S)) {
    list.add_common(
        "counts-itself",
        "A cell counts as its own neighbour.",
        "Leave out the offset that is 0 on every axis.",
        |solver| solver.life().count_too(SELF),
    );
    list.add_common(
        "one-step-short",
        "There is one step too few.",
        "Check the bounds of the loop, and count after the last step.",
        |solver| solver.life().steps = solver.life().steps.saturating_sub(1),
    );
    list.add_common(
        "one-step-long",
        "There is one step too many.",
        "Check the bounds of the loop. The start is no step.",
        |solver| solver.life().steps += 1,
    );
    list.add_common(
        super::catalogue::OTHER_PART,
        "It is the answer to the other part.",
        "Check which part you ran, and which answer you copied.",
        other_part,
    );
}

pub fn add_steps<S: Living>(list: &mut List<S>, right: &Life, tried: impl Iterator<Item = u64>) {
    list.add(
        "wrong-steps",
        "No step changes anything, so the answer is the count of the start.",
        "Check that the loop runs, and that each step's result takes the place of the old grid.",
        |solver| solver.life().steps = 0,
    );
    for steps in tried {
        list.add(
            "wrong-steps",
            &format!("The number of steps is {steps}, and not {}.", right.steps),
            "Check the bounds of the loop. The number may be left over from the example.",
            |solver| solver.life().steps = steps,
        );
    }
}

pub fn add_starts<S: Living>(list: &mut List<S>, part: u8) {
    if part == 2 {
        list.add(
            "carried-over",
            "Part 2 starts from the cells that part 1 has ended with.",
            "Read the input again for part 2, or give part 1 a deep copy.",
            |solver| solver.life().is_carried_over = true,
        );
    }
    for side in Side::ALL {
        list.add(
            "unread-edge",
            &format!("The {} of the input is not read, so its cells start dead.", side.line()),
            "Check the bounds of the loops that read the input, and what you strip from it.",
            |solver| solver.life().unread = Some(side),
        );
    }
}

/// Adds the mistakes in the rule. `births` and `survivals` are the counts of live neighbours at which a wrong
/// outcome is tried, for a dead cell and for a live one.
pub fn add_rules<S: Living>(
    list: &mut List<S>,
    right: &Life,
    births: RangeInclusive<u8>,
    survivals: RangeInclusive<u8>,
) {
    const CURE: &str =
        "A live cell stays with 2 or 3 live neighbours, and a dead one comes alive with exactly 3.";
    let mut add = |fault: &str, births: &[u8], survivals: &[u8]| {
        list.add("wrong-rule", fault, CURE, |solver| {
            solver.life().births = births.into();
            solver.life().survivals = survivals.into();
        });
    };
    let toggled = |counts: &[u8], count: u8| -> Vec<u8> {
        (0..=u8::MAX).filter(|other| counts.contains(other) != (*other == count)).collect()
    };
    let with =
        |count: u8| format!("with {count} live neighbour{}", if count == 1 { "" } else { "s" });
    for count in births {
        let does = if right.births.contains(&count) { "stays dead" } else { "comes alive too" };
        add(
            &format!("A dead cell {} {does}.", with(count)),
            &toggled(&right.births, count),
            &right.survivals,
        );
    }
    for count in survivals {
        let does = if right.survivals.contains(&count) { "dies" } else { "stays alive too" };
        add(
            &format!("A live cell {} {does}.", with(count)),
            &right.births,
            &toggled(&right.survivals, count),
        );
    }

    let most = u8::try_from(right.neighbours.len()).unwrap_or(u8::MAX);
    let from = |least: u8| (least..=most).collect_vec();
    add("A dead cell comes alive with 3 or more live neighbours.", &from(3), &[2, 3]);
    add("A dead cell comes alive with 2 live neighbours, and not with 3.", &[2], &[2, 3]);
    add("A dead cell comes alive with 4 live neighbours, and not with 3.", &[4], &[2, 3]);
    add("A live cell never dies of too many neighbours.", &[3], &from(2));
    add("A live cell never dies of too few neighbours.", &[3], &[0, 1, 2, 3]);
    add("A live cell never dies.", &[3], &from(0));
    add("A live cell always dies.", &[3], &[]);
    add("A live cell stays with 3 or 4 live neighbours, and not with 2.", &[3], &[3, 4]);
    add("The rules for live and dead cells are swapped.", &[2, 3], &[3]);
}

/// Adds the mistakes in which cells count as neighbours. `describe` names an offset, as in "up and to the
/// left".
pub fn add_neighbours<S: Living>(
    list: &mut List<S>,
    right: &Life,
    describe: impl Fn(Offset) -> String,
) {
    const CURE: &str =
        "Check your list of offsets, or the bounds and the test in the loops that make them.";
    for &missing in &right.neighbours {
        let fault = format!("The neighbour {} is never counted.", describe(missing));
        list.add("neighbour-missing", &fault, CURE, |solver| {
            solver.life().leave_out(|offset| offset == missing);
        });
    }
    // Nobody types out the eighty offsets of four dimensions.
    if right.dims <= 3 {
        for (&missing, &doubled) in
            iproduct!(&right.neighbours, right.neighbours.iter().chain([&SELF]))
        {
            let instead = match doubled {
                SELF => "the cell itself is counted".into(),
                _ => format!("the one {} is counted twice", describe(doubled)),
            };
            let fault =
                format!("The neighbour {} is never counted, and {instead}.", describe(missing));
            list.add(
                "neighbour-twice",
                &fault,
                "One offset is mistyped as another: check its signs.",
                |solver| {
                    solver.life().leave_out(|offset| offset == missing);
                    solver.life().count_too(doubled);
                },
            );
        }
    }

    let mut add = |which: &str, is_left_out: &dyn Fn(Offset) -> bool| {
        let fault = format!("The neighbours {which} are never counted.");
        list.add("many-neighbours-missing", &fault, CURE, |solver| {
            solver.life().leave_out(is_left_out);
        });
    };
    let dims = right.dims;
    let zeros = |offset: Offset| offset[..dims].iter().filter(|step| step.signum() == 0).count();
    add("whose offset is 0 on any axis", &|offset| zeros(offset) > 0);
    add("that touch only by an edge or a corner", &|offset| zeros(offset) < dims - 1);
    add("whose offset is the same on all axes", &|offset| offset[..dims].iter().all_equal());
    add("whose offsets add up to 0", &|offset| offset.iter().sum::<i8>() == 0);
    for step in [1, -1] {
        add(&format!("whose offset is {step:+} on any axis"), &|offset| offset.contains(&step));
    }
    for (axis, name) in AXES.iter().enumerate().take(dims) {
        for step in [1, -1] {
            add(&format!("at {name} {step:+}"), &|offset| offset[axis] == step);
        }
        add(&format!("with the same {name}"), &|offset| offset[axis] == 0);
        add(&format!("with another {name}"), &|offset| offset[axis] != 0);
        add(&format!("that differ only in {name}"), &|offset| {
            offset[axis] != 0 && zeros(offset) == dims - 1
        });
    }
}
