//! Solvers as a user might write them: one with a bug, and one that is not finished.

use aoc_runner_derive::aoc;

use super::lights::*;

/// The bug is that the yard wraps around at its edges.
#[aoc(day18, part1, Mine)]
fn part1_mine(yard: &Yard) -> usize {
    let (height, width) = (yard.grid.height(), yard.grid.width());
    let mut on: Vec<bool> =
        (0..height * width).map(|i| yard.grid.get(i / width, i % width)).collect();
    for _ in 0..yard.steps {
        let at = |y: usize, x: usize| usize::from(on[y % height * width + x % width]);
        let next = |y: usize, x: usize| {
            let block: usize =
                (0..9).map(|i| at(y + height - 1 + i / 3, x + width - 1 + i % 3)).sum();
            block == 3 || (block == 4 && at(y, x) == 1)
        };
        on = (0..height * width).map(|i| next(i / width, i % width)).collect();
    }
    on.into_iter().filter(|&light| light).count()
}

#[aoc(day18, part2, Mine)]
fn part2_mine(_: &Yard) -> usize {
    todo!()
}

mod with_its_own_generator {
    use aoc_runner_derive::{aoc, aoc_generator};

    #[aoc_generator(day17, part1, own)]
    fn parse(text: &str) -> usize {
        text.len()
    }

    #[aoc(day17, part1, own)]
    fn part1(length: &usize) -> Result<usize, String> {
        Err(format!("{length} bytes are too many"))
    }
}

// Neither of these is compiled into the program, so neither may be listed.
#[cfg(any())]
#[aoc(day18, part1, switched_off)]
fn switched_off(_: &Yard) -> usize {
    0
}

#[cfg(test)]
mod tests {
    #[aoc_runner_derive::aoc(day25, part1)]
    fn only_in_tests(_: &str) -> usize {
        0
    }
}
