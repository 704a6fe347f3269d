//! The fast path, and what the reader says about particular inputs.

mod forms;
mod refusals;
mod wrappings;

use itertools::Itertools;

use super::*;
use crate::testing::{self, soup};

#[test]
fn the_fast_path_takes_clean_grids_on_every_level() {
    for (height, width) in
        itertools::iproduct!([1, 2, 9], [1, 2, 8, 31, 62, 63, 64, 65, 127, 128, 129, 200])
    {
        let grid = soup(height, width, 0.5, 7);
        for (live, end, last) in
            itertools::iproduct!(['#', 'O'], ["\n", "\r\n"], ["", "\r", "\n", "\r\n\n"])
        {
            let text = grid.drawn_with(live).to_string().lines().join(end) + last;
            for options in testing::levels() {
                assert_eq!(
                    clean::read(text.as_bytes(), options.simd).as_ref(),
                    Some(&grid),
                    "{text:?}"
                );
            }
        }
    }
}

#[test]
fn the_fast_path_checks_every_byte() {
    for (width, end) in itertools::iproduct!([3, 64, 100, 130], ["\n", "\r\n"]) {
        let text = soup(3, width, 0.5, 1).to_string().replace('\n', end);
        for (at, options) in itertools::iproduct!(0..text.len(), testing::levels().collect_vec()) {
            let mut bytes = text.clone().into_bytes();
            bytes[at] = b'x';
            assert_eq!(clean::read(&bytes, options.simd), None, "byte {at}");
        }
    }
}

type Refusal<'a> = (&'a str, Option<(usize, usize)>, &'a str);

fn assert_refused(cases: &[Refusal]) {
    let mut wrong = cases.iter().filter_map(|(text, place, cause)| match text.parse::<Grid>() {
        Err(error) if error.to_string().contains(cause) && error.position() == *place => None,
        outcome => Some(format!("{:.200}\n{outcome:?}", format!("{text:?}"))),
    });
    let wrong = wrong.join("\n\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn things_that_people_paste() {
    for text in [
        "# Day 17\n#\n# my input\n#.#.\n...#",
        "##########\n# Day 17\n##########\n#.#.\n...#",
        "#one\nMy input :(\nExample (top left is (0, 0)):\n#.#.\n...#",
        "```\n#.#.\n...#\n```\nThanks....",
        "[[#, ., #, .], [., ., ., #]]",
        "[[# . # .]\n [. . . #]]",
        "[[\n#,\n.,\n#,\n.\n], [\n.,\n.,\n.,\n#\n]]",
        "Test #1: solution([[1, 0, 1, 0], [0, 0, 0, 1]]).",
        ">>> g = [[1, 0, 1, 0],\n...      [0, 0, 0, 1]]\n>>> solution(g)",
        "g = [[1, 0, 1, 0], \\\n [0, 0, 0, 1]]",
        "#.#.\n...#\nprint(solve(1))",
        "/* #.#.\n   ...#\n*/",
        "print(\"Answer: \" + solve([[1, 0, 1, 0], [0, 0, 0, 1]]))",
        "assertThat(solve({{1, 0, 1, 0}, {0, 0, 0, 1}})).isEqualTo(4);",
        "g = [[1, 0, 1, 0], [0, 0, 0, 1]]\nproduct([True, False])",
        "/*\n * * . * .\n * . . . *\n */",
        "val s = \"\"\"#.#.\n  |...#\"\"\".stripMargin",
        "s = dedent`\n  #.#.\n  ...#\n`.lstrip().split('\\n');",
        "$s = \"#.#.\\n\" .\n  \"...#\";",
        "a,b,c,d\n1,0,1,0\n0,0,0,1",
        "0,1,2,3\n1,0,1,0\n0,0,0,1",
        "Here's mine, and it's small:\n```\n#.#.\n...#\n```\nThat's all",
        "// [1, 1]\nsteps = [(0, 1), (0, -1)]\nrows = ['#.#.', '...#']",
        "g = [[1, 0, 1, 0],\n  # [1, 1, 1, 1],\n  [0, 0, 0, 1]]",
        "1.0,0.0,1.0,0.0\n0.0,0.0,0.0,1.0",
        "fn main() {\n    // #.#.\n    // ...#\n}",
        "Grid:\n* s = \"\"\"\n* 1010\n* 0001\n* \"\"\"",
        "# #,.,#,.\n# .,.,.,#",
        "#   # . # .\n#   . . . #",
        "# Input:\n# # . # .\n# . . . #\nprint(solve(1))",
        "![My yard](yard.png)\n\nO.O.\n...O",
        "assert solution([[1, 0, 1, 0], [0, 0, 0, 1]]) == 0",
        "arrayOf(intArrayOf(1, 0, 1, 0), intArrayOf(0, 0, 0, 1))",
        "solve(new int[][] {{1, 0, 1, 0}, {0, 0, 0, 1}} // mine\n)",
        "vec![vec![1u8, 0, 1, 0], vec![0, 0, 0, 1]]",
        "[[np.True_, np.False_, np.True_, np.False_], [False, False, False, True]]",
    ] {
        assert_eq!(text.parse::<Grid>(), "#.#.\n...#".parse(), "{text}");
    }
}

#[test]
fn grids_as_consoles_print_them() {
    let [zero, one] = ["0", "1"].map(|digit| format!("{digit}.000000000000000000e+00"));
    for text in [
        ">>> g\n[[True, False, True], [False, False, True]]",
        ">>> g.reverse()\n>>> print(g)\n[[1 0 1]\n [0 0 1]]\n>>> ",
        "In [3]: g\nOut[3]: \narray([[1, 0, 1],\n       [0, 0, 1]])\n\nIn [4]:",
        "[1, 0, 1]\n[0, 0, 1]",
        "My scan:\r\n  ['#', '.', '#']\r\n  ['.', '.', '#']\r\n",
        "[true false true]\n[false false true]",
        &format!("{one} {zero} {one}\n{zero} {zero} {one}\n"),
        "1.000000,0.000000,1.000000\n0.000000,0.000000,1.000000",
        "Here it is:\n```json\n{\"grid\": [[1, 0, 1], [0, 0, 1]]}\n```",
        "g := [][]int{{1, 0, 1}, {0, 0, 1}}",
        "var g = [][]bool{\n\t{true, false, true},\n\t{false, false, true},\n}",
        "g := []string{\n\t\"#.#\",\n\t\"..#\",\n}",
        "#ifndef G\nint g[][3] = {{1, 0, 1},\n{0, 0, 1}};\n#endif",
        "g = [[1, 0, 1],\n  # if in doubt, ask\n  [0, 0, 1]]",
    ] {
        assert_eq!(text.parse::<Grid>(), "#.#\n..#".parse(), "{text}");
    }
}

#[test]
fn skipped_lines_are_reported() {
    let note = |bytes: &[u8]| Grid::read(bytes, &Options::new()).unwrap().note();
    assert_eq!(note(b"\n#.\n\n"), None);
    assert_eq!(note(b"Entr\xE9e\n#.\xA0").unwrap(), "skipped line 1");
    assert_eq!(note(b"#### Day 18\n```\n#.\n```").unwrap(), "skipped lines 1-2, 4");
    assert_eq!(
        note(b"Input:\ng = [[1],\n[0]]\nOutput:\n4").unwrap(),
        "skipped lines 1, 4-5, and passed over the code `g = …`"
    );
    assert_eq!(note(b"[\"#.\", \"..\"]"), None);
    assert_eq!([note(b"solution.solution([[1]])"), note(b"Solution.solution({{1}}")], [None, None]);
    assert_eq!(note(b"// mine\n// #.\n// ..").unwrap(), "skipped line 1");
}
