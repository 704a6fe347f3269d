//! Writes random grids down in every form, and reads them back.

use itertools::Itertools;
use proptest::{prelude::*, sample::select};

use crate::reader::*;
use crate::testing;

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
            "\"#;\n  assert_eq!(part1(s), 112);\n}",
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

/// Plain rows in every margin, under every heading, and in every wrapping.
fn surrounded_forms() -> impl Strategy<Value = Form> {
    let around = vec![
        ["", ""],
        ["My input(3x3):\n", "\n"],
        ["me@pc:~/aoc(main)$ cat in.txt\n", ""],
        ["# Day 18\n", ""],
        ["# Day 18\n# my input\n\n", ""],
        ["##\n# Day 18\n##\n", ""],
        ["* Day 18\n", ""],
        ["![my yard](yard.png)\n\n", ""],
        ["```\n", "\n```"],
        ["/*\n", "\n*/"],
        ["import sys\n", "\nprint(solve(1))"],
    ];
    let margins = vec!["", "  ", "// ", "-- ", "> ", "% ", "# ", " * "];
    let layouts = (select(around), select(margins), select(vec!["", " ", ",", ", ", "\t"]));
    let layouts =
        layouts.prop_map(|([head, tail], margin, gap)| [head, margin, gap, "", "\n", tail]);
    form(vec![[".", "#"], [".", "*"], [".", "O"], ["0", "1"], ["0.0", "1.0"]], layouts).prop_filter(
        "the same text is another grid with a live first column, or has no cells to tell apart",
        |Form { symbols: [dead, _], layout: [_, margin, gap, ..], .. }| {
            !matches!((*dead, margin.trim(), *gap), (".", "#" | "*", " ") | ("0.0", _, ""))
        },
    )
}

/// Some are two cells wide, and some have a first row or column that is all live or all dead.
fn awkward_grids() -> impl Strategy<Value = Grid> {
    let edge = || prop::option::of(any::<bool>());
    (testing::grids(2..=5, 2..=5), edge(), edge()).prop_map(|(grid, top, left)| {
        Grid::tabulate(grid.height(), grid.width(), |y, x| {
            left.filter(|_| x == 0).or(top.filter(|_| y == 0)).unwrap_or(grid.get(y, x))
        })
    })
}

/// Every row and the first column have both kinds of cell.
fn ordinary_grids() -> impl Strategy<Value = Grid> {
    testing::grids(3..=6, 3..=8).prop_map(|grid| {
        Grid::tabulate(grid.height(), grid.width(), |y, x| {
            if x < 2 { (y + x) % 2 == 1 } else { grid.get(y, x) }
        })
    })
}

proptest! {
    #![proptest_config(testing::seeded(9000))]

    #[test]
    fn an_awkward_grid_is_read_as_itself_or_refused(
        grid in awkward_grids(),
        form in prop_oneof![3 => surrounded_forms(), 1 => row_forms(), 1 => list_forms(), 1 => pasted_forms()],
    ) {
        let text = form.text(&form.cells(&grid));
        prop_assert!(form.read(&text).ok().is_none_or(|read| read == grid), "{}", text);
    }

    #[test]
    fn an_ordinary_grid_is_not_refused(grid in ordinary_grids(), form in surrounded_forms()) {
        let text = form.text(&form.cells(&grid));
        prop_assert_eq!(form.read(&text), Ok(grid), "{}", text);
    }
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
    fn a_list_may_be_wrapped_anywhere(grid in testing::grids(1..=5, 1..=9), width in 8..40_usize, words in select(&WORDS[..])) {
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
