//! What the real inputs of our three puzzles look like, and their worked examples.

use harness::{InputSpec, Origin, WorkedExample};

const GLIDER: &str = ".#.\n..#\n###\n";
const SMALL_YARD: &str = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n";
const WITH_CORNERS_ON: &str = "##.#.#\n...##.\n#....#\n..#...\n#.#..#\n####.#\n";

pub static SCAN: InputSpec = InputSpec {
    name: "nebula",
    origin: Origin::Foobar,
    sample: include_str!("../input/foobar/nebula.sample.txt"),
    live: 'O',
    side: None,
    examples: &[
        WorkedExample::new(&["O.O\n.O.\nO.O\n"], 1, "4"),
        WorkedExample::new(&["O.O..OOO\nO.O...O.\nOOO...O.\nO.O...O.\nO.O..OOO\n"], 1, "254"),
        WorkedExample::new(&["OO.O.O.OO.\nOO....OOO.\nOO.......O\n.O....OO..\n"], 1, "11567"),
    ],
};

pub static START: InputSpec = InputSpec {
    name: "cubes",
    origin: Origin::Advent { year: 2020, day: 17 },
    sample: include_str!("../input/2020/day17.sample.txt"),
    live: '#',
    side: Some(8),
    examples: &[WorkedExample::new(&[GLIDER], 1, "112"), WorkedExample::new(&[GLIDER], 2, "848")],
};

pub static YARD: InputSpec = InputSpec {
    name: "lights",
    origin: Origin::Advent { year: 2015, day: 18 },
    sample: include_str!("../input/2015/day18.sample.txt"),
    live: '#',
    side: Some(100),
    examples: &[
        WorkedExample { steps: Some(4), ..WorkedExample::new(&[SMALL_YARD], 1, "4") },
        WorkedExample {
            steps: Some(5),
            ..WorkedExample::new(&[SMALL_YARD, WITH_CORNERS_ON], 2, "17")
        },
    ],
};
