use itertools::Itertools;
use proptest::{prelude::*, sample::select};

use super::*;
use crate::testing::{self, soup};

/// One way to write a grid down.
#[derive(Clone, Debug)]
struct Form {
    symbols: [&'static str; 2],
    /// Before all; before a row, between its cells and after it; between rows; after all.
    layout: [&'static str; 6],
    line_ends: &'static [&'static str],
    encoding: fn(&str) -> Vec<u8>,
}

impl Form {
    fn text(&self, cells: &[Vec<String>]) -> String {
        let [head, open, between, close, next, tail] = self.layout;
        let rows = cells.iter().map(|row| format!("{open}{}{close}", row.join(between))).join(next);
        let mut ends = self.line_ends.iter().cycle();
        let text = format!("{head}{rows}{tail}");
        text.chars()
            .map(|c| if c == '\n' { (*ends.next().unwrap()).to_owned() } else { c.into() })
            .collect()
    }

    fn cells(&self, grid: &Grid) -> Vec<Vec<String>> {
        let row = |y| {
            (0..grid.width())
                .map(|x| self.symbols[usize::from(grid.get(y, x))].to_owned())
                .collect()
        };
        (0..grid.height()).map(row).collect()
    }

    fn read(&self, text: &str) -> Result<Grid, ParseError> {
        Ok(Grid::read(&(self.encoding)(text), &Options::new())?.grid)
    }
}

const WORDS: [[&str; 2]; 4] = [["0", "1"], ["false", "true"], ["False", "True"], ["FALSE", "TRUE"]];

fn form(
    symbols: Vec<[&'static str; 2]>,
    layouts: impl Strategy<Value = [&'static str; 6]>,
) -> impl Strategy<Value = Form> {
    let line_ends: [&[&str]; 4] = [&["\n"], &["\r\n"], &["\r"], &["\n", "\r", "\r\n"]];
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    (select(symbols), layouts, select(line_ends.to_vec()), select(encodings.to_vec())).prop_map(
        |(symbols, layout, line_ends, encoding)| Form { symbols, layout, line_ends, encoding },
    )
}

fn row_forms() -> impl Strategy<Value = Form> {
    let layouts = [
        select(
            &[
                "",
                "\n \n",
                ",,,\n",
                "Initial state:\n",
                "# My input, day 18\n\n",
                "```text\n",
                "Before any cycles:\n\nz=0, w=0\n",
            ][..],
        ),
        select(&["", "    ", "\t", "\u{A0}\u{3000}"][..]),
        select(&["", " ", "\t", ",", ", ", ";", "\u{A0}"][..]),
        select(&["", " \t", ",", "\u{200B}"][..]),
        select(&["\n", "\n\n"][..]),
        select(&["", "\n", "\n\n;;\n", "\n```\n", "\n```\nDoes this look right?"][..]),
    ];
    form(
        [[".", "#"], [".", "O"], [".", "o"], [".", "*"], ["\"0\"", "\"1\""]]
            .into_iter()
            .chain(WORDS)
            .collect(),
        layouts,
    )
}

fn list_forms() -> impl Strategy<Value = Form> {
    let layouts = vec![
        ["[", "[", ",", "]", ",", "]"],
        ["Input:\nsolution.solution([", "[", ", ", "]", ", ", "])\nOutput:\n100\n"],
        ["Solution.solution({", "{", ", ", "}", ", ", "}"],
        ["boolean[][] g = new boolean[][] {\n", "  new boolean[] {", ", ", "}", ",\n", ",\n};"],
        ["List.of(", "List.of(", ", ", ")", ", ", ");"],
        ["g = (", "(", ", ", ",)", ",  # a row\n", ",)"],
        ["let g: [[bool; 3]; 3] = [", "[", ", ", "]", ", /* [ */ ", "];"],
        ["fn main() {\n let g = vec![", "vec![", ", ", "]", ", // a row\n", "];\n}"],
        ["{\"grid\": [\n", "  [\n    ", ",\n    ", "\n  ]", ",\n", "\n]}"],
        ["[", "[ ", " ", "]", "\n ", "]"],
        ["```python\narray([", "[", ", ", "]", ",\n       ", "], dtype=int8)\n```"],
    ];
    form(
        [["0.", "1."], ["'.'", "'#'"], [".", "O"]].into_iter().chain(WORDS).collect(),
        select(layouts),
    )
}

fn string_forms() -> impl Strategy<Value = Form> {
    let layouts = vec![
        ["START = \"\"\"", "", "", "", "\n", "\"\"\"\n"],
        ["s = '''\\\n", "", "", "", "\n", "\n'''.strip()\nprint(solve(s))"],
        ["const START: &'static str = \"\\\n", "", "", "", "\n", "\";"],
        ["let s = \"", "", "", "", "\\n\\\n    ", "\";"],
        [
            "#[test]\nfn it_works() {\n  let s = r#\"\n",
            "    ",
            "",
            "",
            "\n",
            "\"#;\n  assert_eq!(f(s), 112);\n}",
        ],
        ["var yard = `\n", "", "", "", "\n", "`"],
        ["val yard = \"\"\"\n", "    |", "", "", "\n", "\n\"\"\".trimMargin()"],
        ["auto s = R\"(", "", "", "", "\n", ")\";"],
        [
            "{\"name\": \"mine\", \"input\": \"",
            "",
            "",
            "",
            "\\r\\n",
            "\\r\\n\", \"answer\": \"112\"}",
        ],
        ["String s = \"\" +\n", "    \"", "", "\\n\"", " +\n", ";"],
        ["s = (", "'", "", "\\n'", "  # a row\n", ")"],
        ["[", "\"", "", "\"", ", ", "]"],
        ["val start = listOf(\n", "    \"", "", "\"", ",\n", ")"],
        ["let rows = vec![", "\"", " ", "\".to_string()", ", // a row\n", ",\n];"],
        ["", "    '", "", "'", ",\n", ","],
        ["", "\"", "", "\"", "\n", "\n"],
    ];
    form(vec![[".", "#"], [".", "O"], ["0", "1"]], select(layouts))
}

fn comment_forms() -> impl Strategy<Value = Form> {
    let rows = vec![
        ["// the yard\n", "// ", "", "", "\n", "\nfn main() {}"],
        ["", "///", "", "", "\n", ""],
        ["#!/bin/sh\n# My input:\n#\n", "#   ", "", "", "\n", "\n#\n"],
        ["/**\n", " * ", "", "", "\n", "\n */\nclass Yard {}"],
        ["/*\n", "", "", "", "\n", "\n*/"],
        ["", "  -- ", " ", "", "\n", ""],
    ];
    let lists = vec![
        ["# Input:\n# count([", "[", ", ", "]", ",\n#   ", "])\n# Output:\n#     101"],
        ["/*\n * Solution.solution({", "{", ", ", "}", ",\n * ", "})\n */"],
        ["/* [", "[", ", ", "]", ",\n", "] */"],
    ];
    prop_oneof![form(vec![[".", "#"], [".", "O"]], select(rows)), form(WORDS.into(), select(lists))]
}

fn pasted_forms() -> impl Strategy<Value = Form> {
    prop_oneof![string_forms(), comment_forms()]
}

/// The first cell is dead, since a comment with only live cells is taken for a banner.
fn pasted_grids(widths: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Grid> {
    let with_dead_cell = |grid: Grid| {
        Grid::tabulate(grid.height(), grid.width(), |y, x| y + x > 0 && grid.get(y, x))
    };
    testing::grids(3..=6, widths).prop_map(with_dead_cell)
}

proptest! {
    #![proptest_config(testing::seeded(1500))]

    #[test]
    fn every_paste_from_code_reads_back(grid in pasted_grids(2..=70), form in pasted_forms()) {
        let text = form.text(&form.cells(&grid));
        prop_assert_eq!(form.read(&text), Ok(grid), "{}", text);
    }

    #[test]
    fn a_damaged_paste_is_refused(
        grid in pasted_grids(3..=8),
        form in pasted_forms(),
        (y, x) in (0..6_usize, 0..8_usize),
        stray in prop::option::weighted(0.8, "[^#Oo*.01]|[ -\"$-)+-\\-/2-NP-np-~\t\n]"),
    ) {
        let mut cells = form.cells(&grid);
        cells[y % grid.height()][x % grid.width()] = stray.unwrap_or_default();
        let text = form.text(&cells);
        prop_assert!(form.read(&text).is_err(), "{}", text);
    }

    #[test]
    fn short_and_empty_rows_of_a_cells_file_are_dead(grid in testing::grids(1..=8, 1..=70), form in row_forms(), damage in 0..8_usize) {
        let (height, width) = (grid.height(), grid.width());
        let grid = Grid::tabulate(height, width, |y, x| (y, x) == (height - 1, width - 1) || (y % 3 != 1 && grid.get(y, x)));
        let mut cells = grid.drawn_with('O').to_string().lines().map(|row| vec![row.trim_end_matches('.').to_owned()]).collect_vec();
        let form = Form { layout: ["!Name: x\n!\n", "", "", "", "\n", "\n"], line_ends: &form.line_ends[..1], ..form };
        prop_assert_eq!(form.read(&form.text(&cells)), Ok(grid));
        cells[damage % height].push("x".into());
        prop_assert!(form.read(&form.text(&cells)).is_err());
    }

    #[test]
    fn every_form_reads_back(grid in testing::grids(1..=6, 1..=70), form in prop_oneof![row_forms(), list_forms()]) {
        let text = form.text(&form.cells(&grid));
        prop_assert_eq!(form.read(&text), Ok(grid), "{}", text);
    }

    #[test]
    fn a_list_may_be_wrapped_anywhere(grid in testing::grids(1..=5, 1..=9), width in 1..40_usize, words in select(&WORDS[..])) {
        let layout = ["solution([", "[", ", ", "]", ", ", "])"];
        let form = Form { symbols: words, layout, line_ends: &["\n"], encoding: |text| text.into() };
        let wrapped = form.text(&form.cells(&grid)).chars().chunks(width).into_iter().map(String::from_iter).join("\r\n");
        prop_assert_eq!(form.read(&wrapped), Ok(grid), "{}", wrapped);
    }

    #[test]
    fn a_stray_or_dropped_cell_is_refused(
        grid in testing::grids(3..=5, 3..=8),
        form in prop_oneof![row_forms(), list_forms()],
        (y, x) in (0..5_usize, 0..8_usize),
        stray in prop::option::weighted(0.8, "[^#Oo*.01]|[ -\"$-)+-\\-/2-NP-np-~\t\n]"),
    ) {
        let mut cells = form.cells(&grid);
        let (row, x) = (&mut cells[y % grid.height()], x % grid.width());
        match stray {
            Some(stray) => row[x] = stray,
            None => drop(row.remove(x)),
        }
        let text = form.text(&cells);
        prop_assert!(form.read(&text).is_err(), "{}", text);
    }

    #[test]
    fn a_list_cut_short_is_refused(grid in testing::grids(2..=4, 2..=4), form in list_forms(), cut in any::<prop::sample::Index>()) {
        let form = Form { line_ends: &["\n"], ..form };
        let text = form.text(&form.cells(&grid));
        let inside = form.layout[0].len()..text.len() - form.layout[5].len();
        let text = &text[..inside.start + cut.index(inside.len())];
        prop_assert!(form.read(text).is_err(), "{}", text);
    }
}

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

#[test]
fn refusals_name_the_cause_and_the_place() {
    for (text, place, cause) in [
        ("", None, "empty"),
        (" \r\n,,\n", None, "empty"),
        ("#.\0#", None, "binary"),
        ("Puzzle inputs differ by user.  Please log in.", None, "log in"),
        ("<!DOCTYPE html>\n<pre>\n#.\n", None, "HTML"),
        ("404 Not Found", Some((1, 1)), "no grid"),
        ("#x#\n...\n...", Some((1, 2)), "`x` is not a cell"),
        ("#x\n..\n..", Some((1, 2)), "`x` is not a cell"),
        ("XX.X\n....", Some((1, 1)), "`X` is not a cell"),
        ("My input is: #.#\n...\n...", Some((1, 1)), "`M` is not a cell"),
        ("#…#…\n#...#...", Some((1, 2)), "three dots"),
        ("O.O // the top row\n.O.\nO.O", Some((1, 5)), "`/` is not a cell"),
        ("Here is my input: `.#.`\n...\n...", Some((1, 1)), "`H` is not a cell"),
        ("# Day 17\n##\n...\n...", Some((2, 3)), "row 1 has 2 cells"),
        ("  #\n #\n#", Some((1, 3)), "a space may be meant"),
        ("f([[0, 0, 0]] * 3)", Some((1, 15)), "changes the list"),
        ("np.array([[0, 1]]).T", Some((1, 19)), "changes the list"),
        ("Case #1: [[1,1]]\nCase #2: [[1,0]]", Some((2, 10)), "second grid"),
        ("[1,0],\n[[0,1],[1,1]]", Some((1, 1)), "second grid"),
        ("[[1,0],[0,1]],\n1,1]]", Some((2, 1)), "second grid"),
        ("[[1, 0],\n ...,\n [0, 1]]", Some((2, 2)), "cut short"),
        ("...\r...\r\n.\x1b.", Some((3, 2)), "`\\u{1b}` is not a cell"),
        ("..\n...\n...", Some((1, 3)), "row 1 has 2 cells, but row 2 has 3"),
        ("...\n.\n...", Some((2, 2)), "row 2 has 1 cell, but row 1 has 3"),
        ("...\n...\n....", Some((3, 5)), "row 3 has 4 cells"),
        ("0.0\n...", Some((1, 2)), "`.` is mixed with `0`"),
        ("#.#\nO..", Some((2, 1)), "`O` is mixed with `#`"),
        ("1,1,0\n1,,0,1", Some((2, 2)), "missing"),
        (",1,1\n1,1,", Some((2, 1)), "missing"),
        ("#  #\n# #", Some((1, 1)), "a space may be meant"),
        ("#.\n.#\n\n#.\n.#", Some((4, 1)), "two grids"),
        ("#.\n.#\nAfter 1 step:\n#.", Some((4, 1)), "second grid"),
        ("```\n#.\n```\n```\n#.\n```", Some((5, 1)), "second grid"),
        ("#.\n.#\nThat is all", Some((3, 1)), "text after the grid"),
        ("[[1,0],[0,1]]\n[[1,0],[0,1]]", Some((2, 1)), "second grid"),
        ("[[1],[0]]\n[[1],[0]]", Some((2, 1)), "second grid"),
        ("[[1,0],[0,1]],[1,1]]", Some((1, 15)), "second grid"),
        ("O.\n.O\n[[1,0],[0,1]]", Some((3, 1)), "second grid"),
        ("[[x,0],[0,1]]", Some((1, 3)), "`x` is not a cell"),
        ("[[1,0],[0,10]]", Some((1, 11)), "need commas"),
        ("[[1,0],[]]", Some((1, 9)), "empty"),
        ("[[1,0),[0,1]]", Some((1, 6)), "expected `]`"),
        ("[[True, Fa\n", Some((1, 9)), "cut short"),
        ("[[1 0 ... 1]\n [1 0 ... 1]]", Some((1, 7)), "cut short"),
        ("[[[1,0],[0,1]]]", Some((1, 2)), "three deep"),
        (&"[".repeat(100_000), Some((1, 33)), "limit of 32"),
        (&"#".repeat(Grid::MAX_SIDE + 1), Some((1, Grid::MAX_SIDE + 1)), "limit"),
        (&"#\n".repeat(Grid::MAX_SIDE + 1), Some((Grid::MAX_SIDE + 1, 2)), "limit"),
        (&("y\n".repeat(5000) + "#."), Some((1001, 1)), "limit"),
        ("print(solve(1))", Some((1, 1)), "code, but there is no grid"),
        ("def solve(rows):\n    ...\n", Some((1, 1)), "code, but there is no grid"),
        ("let a = b[c[0]];\nif ((1)) { [true, false] }", Some((1, 1)), "no grid"),
        ("steps = [(0, 1), (0, -1)]\nf(list(1))", Some((1, 1)), "no grid"),
        (
            &("graph = Graph()\n".repeat(9) + "graph.add([(0, 1), (1, 0)], [[1]])"),
            Some((1, 1)),
            "no grid",
        ),
        ("line = line.replace(\"..\", \"##\")", Some((1, 1)), "no grid"),
        ("version = \"1.0\"", Some((1, 1)), "no grid"),
        ("s = \"#.\\n\"\n  + \"..\\n\"\n  + last", Some((3, 3)), "changes the list"),
        ("s = \"#.\\n..\".strip('.')", Some((1, 13)), "changes the list"),
        ("3 * [[1, 0]]", Some((1, 1)), "changes the list"),
        ("g = 1 - np.array([[1, 0]])", Some((1, 3)), "changes the list"),
        ("np.array([[1, 0]], dtype=int).T", Some((1, 30)), "changes the list"),
        ("f(np.array([[1, 0]]).astype(int).T)", Some((1, 33)), "changes the list"),
        ("[\"#.\", \"..\"][::-1]", Some((1, 13)), "changes the list"),
        ("s = \"#.\\n..\\n\" * 2", Some((1, 16)), "changes the list"),
        ("[top, \"#.\", \"..\", \".#\"]", Some((1, 7)), "only a part"),
        ("[\"#.\", \"..\",", Some((1, 12)), "cut short"),
        ("\"#.\" + \".#\\n\" + \"..\" + \"##\"", Some((1, 8)), "split"),
        ("s = \"#.\\n..\\n\";\ns += \".#\";", Some((2, 6)), "loose row"),
        ("a = \"#.\\n..\"\nb = [[1, 0]]", Some((2, 5)), "second grid"),
        ("// #.\n// ..\nf()\n// .#\n// ..", Some((4, 1)), "second grid"),
        ("// #.#\n// .x.\n// ...", Some((2, 5)), "`x` is not a cell"),
        ("n/a,0,1\n0,1,0", Some((1, 1)), "`n` is not a cell"),
        ("true\tmissing\ntrue\tfalse", Some((1, 6)), "`m` is not a cell"),
        ("###\n.#.\n130", Some((3, 1)), "answer after the grid"),
        ("###\n.#.\n101", Some((3, 1)), "answer after the grid"),
        ("\0GITCRYPT\0abc", None, "git-crypt unlock"),
        ("version https://git-lfs.github.com/spec/v1\nsize 1", None, "git lfs pull"),
        ("#N glider\nx = 3, y = 3\nbo$2bo$3o!", None, "RLE"),
    ] {
        let error = text.parse::<Grid>().unwrap_err();
        assert!(
            error.to_string().contains(cause) && error.position() == place,
            "{text:?}\n{error}"
        );
    }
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
        ">>> g = [[1, 0, 1, 0],\n...      [0, 0, 0, 1]]\n>>> g[0][1]",
        "g = [[1, 0, 1, 0], \\\n [0, 0, 0, 1]]",
        "#.#.\n...#\nprint(solve(1))",
        "print(\"Answer: \" + solve([[1, 0, 1, 0], [0, 0, 0, 1]]))",
        "assertThat(solve({{1, 0, 1, 0}, {0, 0, 0, 1}})).isEqualTo(4);",
        "g = [[1, 0, 1, 0], [0, 0, 0, 1]]\nproduct([True, False])",
        "/*\n * * . * .\n * . . . *\n */",
        "val s = \"\"\"#.#.\n  |...#\"\"\".stripMargin",
        "s = dedent`\n  #.#.\n  ...#\n`.lstrip().split('\\n');",
        "$s = \"#.#.\\n\" .\n  \"...#\";",
        "s = <<~EOS\n  #.#.\n  ...#\nEOS",
        "a,b,c,d\n1,0,1,0\n0,0,0,1",
        "0,1,2,3\n1,0,1,0\n0,0,0,1",
        "Here's mine, and it's small:\n```\n#.#.\n...#\n```\nThat's all",
        "* Test 1 - `[[1, 0, 1, 0], [0, 0, 0, 1]]` -> 4\n* Test 2",
        "// [[1, 1], [0, 0]]\nsteps = [(0, 1), (0, -1)]\nrows = ['#.#.', '...#']",
        "arrayOf(intArrayOf(1, 0, 1, 0), intArrayOf(0, 0, 0, 1))",
        "def f():\n    \"\"\"The start:\n    #.#.\n    ...#\n    \"\"\"",
        "vec![vec![1u8, 0, 1, 0], vec![0, 0, 0, 1]]",
        "[[np.True_, np.False_, np.True_, np.False_], [False, False, False, True]]",
    ] {
        assert_eq!(text.parse::<Grid>(), "#.#.\n...#".parse(), "{text}");
    }
}

#[test]
fn an_invisible_character_is_no_indentation() {
    assert_eq!("\n\u{FEFF}##\n\u{200B}##\n##".parse(), Ok(Grid::tabulate(3, 2, |_, _| true)));
}

#[test]
fn the_caret_stands_under_the_fault_in_a_window_of_the_line() {
    let text = format!("{0}\n\t{1}x{1}", ".".repeat(101), ".".repeat(50));
    let expected = format!(
        "line 2, column 52: `x` is not a cell\n 2 | …{0}x{1}…\n   | {2}^\nhelp:",
        ".".repeat(36),
        ".".repeat(35),
        " ".repeat(37)
    );
    assert!(format!("{:#?}", text.parse::<Grid>().unwrap_err()).starts_with(&expected));
}

#[test]
fn skipped_lines_are_reported() {
    let note = |bytes: &[u8]| Grid::read(bytes, &Options::new()).unwrap().note();
    assert_eq!(note(b"\n#.\n\n"), None);
    assert_eq!(note(b"Entr\xE9e\n#.\xA0").unwrap(), "skipped line 1");
    assert_eq!(note(b"#### Day 18\n```\n#.\n```").unwrap(), "skipped lines 1-2, 4");
    assert_eq!(
        note(b"Input:\nf([[1],\n[0]])\nOutput:\n4").unwrap(),
        "skipped lines 1, 4-5, and passed over the code `f(…)`"
    );
    assert_eq!(note(b"np.rot90([[1, 0]], 3)").unwrap(), "passed over the code `np.rot90(…, 3)`");
    assert_eq!(note(b"[\"#.\", \"..\"]"), None);
    for call in ["flip([\n'#.',\n'..'\n])", "flip('''\n#.\n..\n''')"] {
        assert!(note(call.as_bytes()).unwrap().contains("the code `flip(…"), "{call}");
    }
    assert_eq!(note(b"// mine\n// #.\n// ..").unwrap(), "skipped line 1");
}

/// The other files hold grids, as examples or in tests. The user's own files may hold anything.
#[test]
fn the_projects_own_source_without_a_grid_is_refused() {
    let mut refused = 0;
    for folder in [
        "src/cubes",
        "src/nebula",
        "src/lights",
        "src/lights/tiles",
        "src/cli",
        "src/cli/site",
        "src/cli/commands",
        "build",
    ] {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let Ok(source) = std::fs::read_to_string(&path) else { continue };
            if [".#", "#.", "##", "O."].iter().any(|cells| source.contains(cells)) {
                continue;
            }
            let error = source.parse::<Grid>().expect_err(&path.to_string_lossy()).to_string();
            refused += usize::from(error.contains("no grid"));
        }
    }
    assert!(refused > 40, "{refused}");
}
