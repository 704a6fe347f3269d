//! What the reader refuses, and how it words that.

use super::*;

#[test]
fn refusals_name_the_cause_and_the_place() {
    assert_refused(&[
        ("", None, "empty"),
        (" \r\n,,\n", None, "empty"),
        ("#.\0#", None, "binary"),
        ("Puzzle inputs differ by user.  Please log in.", None, "log in"),
        ("<!DOCTYPE html>\n<pre>\n#.\n", None, "HTML"),
        ("404 Not Found", Some((1, 1)), "no grid"),
        ("#x#\n...\n...", Some((1, 2)), "`x` is not a cell"),
        ("#x\n..\n..", Some((1, 2)), "`x` is not a cell"),
        ("XX.X\n....", Some((1, 1)), "`X` is not a cell"),
        ("My input is: #.#\n...\n...", Some((1, 1)), "beside other text"),
        ("#…#…\n#...#...", Some((1, 2)), "three dots"),
        ("O.O // the top row\n.O.\nO.O", Some((1, 1)), "beside other text"),
        ("Here is my input: `.#.`\n...\n...", Some((1, 1)), "beside other text"),
        ("# Day 17\n##\n...\n...", Some((2, 3)), "row 1 has 2 cells"),
        ("  #\n #\n#", Some((1, 3)), "a space may be meant"),
        ("solve([[0, 0, 0]] * 3)", Some((1, 19)), "may change the grid"),
        ("np.array([[0, 1]]).T", Some((1, 19)), "may change the grid"),
        ("Case #1: [[1,1]]\nCase #2: [[1,0]]", Some((2, 10)), "second grid"),
        ("[1,0],\n[[0,1],[1,1]]", Some((1, 1)), "not understood"),
        ("[[1,0],[0,1]],\n1,1]]", Some((2, 1)), "not understood"),
        ("[[1, 0],\n ...,\n [0, 1]]", Some((2, 2)), "cut short"),
        ("...\r...\r\n.\x1b.", Some((3, 2)), "`\\u{1b}` is not a cell"),
        ("..\n...\n...", Some((1, 3)), "row 1 has 2 cells, but row 2 has 3"),
        ("...\n.\n...", Some((2, 2)), "row 2 has 1 cell, but row 1 has 3"),
        ("...\n...\n....", Some((3, 5)), "row 3 has 4 cells"),
        ("0.1\n...", Some((1, 2)), "`.` is mixed with `0`"),
        ("0,1,0; 0,0,1", Some((1, 6)), "same separator"),
        ("0,1\n1 0", Some((2, 1)), "same separator"),
        ("# my grid\n# . # .\n# . . #", Some((2, 1)), "a 2×4 grid\n#.#.\n#..#\nor a 2×3"),
        ("// .#\n// #.\nkernel = [[1,1,1],[1,0,1]]", Some((3, 10)), "second grid"),
        ("// [[1, 1], [0, 0]]\nrows = ['#.', '..']", Some((2, 9)), "second grid"),
        ("###\n# Day 18\n###\n.#.", Some((3, 1)), "banner"),
        ("f()\n####\n## First half ##\n####\n\n####\ng()", Some((1, 1)), "no grid"),
        ("!Name: x\n O\n  O\nOOO", Some((2, 1)), "a space may be meant"),
        ("// [[1,0,1],[0,1,1]]\n##\n#.", Some((3, 1)), "second grid"),
        ("// .#\n// ##\n..\n#.", Some((3, 1)), "second grid"),
        ("> .#\n> ##\n\n1", Some((4, 1)), "answer after the grid"),
        ("#Life 1.06\n0 0\n0 1", None, "coordinates"),
        ("np.array([[1, 0]]) - 1", Some((1, 20)), "may change the grid"),
        ("np.array([[1, 0]]) == 0", Some((1, 20)), "may change the grid"),
        (&"a word\n".repeat(1 << 21), Some((1, 1)), "limit of a few MiB"),
        (&"[],\n".repeat(1 << 20), Some((1, 1)), "limit of a few MiB"),
        (&"слово\n".repeat(1 << 18), Some((1, 1)), "limit of a few MiB"),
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
        ("[[1,0],[0,1]],[1,1]]", Some((1, 14)), "not understood"),
        ("O.\n.O\n[[1,0],[0,1]]", Some((3, 1)), "second grid"),
        ("[[x,0],[0,1]]", Some((1, 3)), "`x` is not a cell"),
        ("[[1,0],[0,10]]", Some((1, 11)), "need commas"),
        ("[[1,0],[]]", Some((1, 9)), "empty"),
        ("[[1,0),[0,1]]", Some((1, 6)), "expected `]`"),
        ("[[True, Fa\n", Some((1, 9)), "cut short"),
        ("[[1 0 ... 1]\n [1 0 ... 1]]", Some((1, 7)), "cut short"),
        ("[[[1,0],[0,1]]]", Some((1, 2)), "three deep"),
        (&"[".repeat(100_000), Some((1, 1)), "no grid"),
        (&"#".repeat(Grid::MAX_SIDE + 1), Some((1, Grid::MAX_SIDE + 1)), "limit"),
        (&"#\n".repeat(Grid::MAX_SIDE + 1), Some((Grid::MAX_SIDE + 1, 2)), "limit"),
        (&("y\n".repeat(5000) + "#."), Some((1001, 1)), "limit"),
    ]);
}

#[test]
fn refusals_of_code_and_of_other_formats() {
    assert_refused(&[
        ("print(solve(1))", Some((1, 1)), "code, but there is no grid"),
        ("def solve(rows):\n    ...\n", Some((1, 1)), "code, but there is no grid"),
        ("let a = b[c[0]];\nif ((1)) { [true, false] }", Some((1, 1)), "no grid"),
        ("steps = [(0, 1), (0, -1)]\nf(list(1))", Some((1, 1)), "no grid"),
        ("line = line.replace(\"..\", \"##\")", Some((1, 8)), "not understood"),
        ("version = \"1.0\"", Some((1, 1)), "no grid"),
        ("s = \"#.\\n\"\n  + \"..\\n\"\n  + last", Some((3, 3)), "may change the grid"),
        ("s = \"#.\\n..\".strip('.')", Some((1, 13)), "may change the grid"),
        ("3 * [[1, 0]]", Some((1, 3)), "may change the grid"),
        ("g = 1 - np.array([[1, 0]])", Some((1, 7)), "may change the grid"),
        ("np.array([[1, 0]], dtype=int).T", Some((1, 30)), "may change the grid"),
        ("solve(np.array([[1, 0]]).T)", Some((1, 25)), "may change the grid"),
        ("[\"#.\", \"..\"][::-1]", Some((1, 13)), "may change the grid"),
        ("s = \"#.\\n..\\n\" * 2", Some((1, 16)), "may change the grid"),
        ("[top, \"#.\", \"..\", \".#\"]", Some((1, 5)), "not understood"),
        ("[\"#.\", \"..\",", Some((1, 12)), "cut short"),
        ("\"#.\" + \".#\\n\" + \"..\" + \"##\"", Some((1, 8)), "split"),
        ("s = \"#.\\n..\\n\";\ns += \".#\";", Some((2, 1)), "may change the grid"),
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
    ]);
}

#[test]
fn what_a_compiler_or_a_console_may_read_otherwise_is_refused() {
    assert_refused(&[
        ("int g[][2] = {\n#if 0\n{1, 1},\n#endif\n{0, 1}};", Some((2, 1)), "leave out"),
        ("int g[][2] = {{1, 1},\n# ifdef X\n{0, 1},\n# endif\n};", Some((2, 1)), "leave out"),
        ("char *g[] = {\"#.\", \"..\",\n#if 0\n\".#\",\n#endif\n};", Some((2, 1)), "leave out"),
        ("let g = [[1, 0],\n  #[cfg(test)]\n  [0, 1]];", Some((2, 3)), "leave out"),
        ("g = [\n \"#.\"\n \"..\",\n \".#\",\n]", Some((3, 2)), "split between two strings"),
        ("g = ['#.',\n '..'\n '.#']", Some((3, 2)), "split between two strings"),
        ("[1, 0]\n[0, 1, 1]\n[0, 1]", Some((2, 9)), "row 2 has 3 cells"),
        ("[x, 0]\n[0, 1]\n[1, 1]", Some((1, 1)), "not understood"),
        ("[1, 0]\n[0, 1]\n[x, 1]", Some((3, 1)), "not understood"),
        ("[1, 0]\n[0, 1]\n\n[1, 1]\n[0, 0]", Some((4, 1)), "second grid"),
        ("[1, 0]\n[0, 1] * [2]", Some((2, 8)), "not understood"),
        ("1.000e+01 0.0\n0.0 1.0", Some((1, 6)), "`e` is not a cell"),
        (">>> g\n[[1, 0], [0, 1]]\n>>> g.pop()", Some((3, 1)), "not understood"),
        ("x = flip(\n{\"grid\": [[1, 0], [0, 1]]}\n)", Some((1, 1)), "not understood"),
    ]);
}

#[test]
fn code_is_refused_at_the_first_thing_that_is_not_understood() {
    assert_refused(&[
        ("np.logical_not([[1, 0], [1, 1]])", Some((1, 1)), "keep only the grid"),
        ("g = np.rot90(\n  [[1, 0], [1, 1]]\n)", Some((1, 5)), "not understood"),
        ("g = [[1, 0], [1, 1]]\ng[1][1] = 0", Some((2, 1)), "may change the grid"),
        ("g = [[1, 0], [1, 1]]\nfor row in g:\n  row.pop()", Some((2, 12)), "may change"),
        ("g = np.array([[1, 0], [1, 1]]) // 2", Some((1, 32)), "not understood"),
        ("int g[3][2] = {{1, 0}, {1, 1}};", Some((1, 7)), "not of this size"),
        ("g[0] = [[1, 0], [1, 1]]", Some((1, 1)), "not understood"),
        ("top, bottom = [[1, 0], [1, 1]]", Some((1, 1)), "not understood"),
        ("transpose\n  [[1, 0], [1, 1]]", Some((1, 1)), "not understood"),
        ("[reversedList(1, 0), reversedList(1, 1)]", Some((1, 1)), "no grid"),
        ("solve([[1, 0], [1, 1]], invert=True)", Some((1, 23)), "not understood"),
        ("s = flip(`The start:\n#.\n..\n`)", Some((4, 1)), "is not a cell"),
    ]);
}

#[test]
fn a_margin_is_on_every_row_or_on_none() {
    for (sign, rows) in itertools::iproduct!(["//", "--", "%", ">", "#"], ["#..", "#.", "1,0"]) {
        for is_marked in (1..7).map(|mask| move |row: usize| mask >> row & 1 == 1) {
            let line = |row| if is_marked(row) { format!("{sign} {rows}") } else { rows.into() };
            let text = (0..3).map(line).join("\n");
            assert!(text.parse::<Grid>().is_err(), "{text}");
        }
    }
    for text in ["#.\n.#\n/* .. */", "/* .. */\n#.\n.#", "// #.\n-- .#", "/*\n..\n*/\n#."] {
        assert!(text.parse::<Grid>().is_err(), "{text}");
    }
}

#[test]
fn too_many_lines_are_refused_however_they_end() {
    for line in ["\n", "#.\r\n", "x\r"] {
        assert_refused(&[(&line.repeat((1 << 22) + 1), None, "limit of 4,194,304 lines")]);
    }
}

#[test]
fn a_unicode_line_break_is_refused_wherever_it_matters() {
    for mark in ["\u{B}", "\u{C}", "\u{85}", "\u{2028}", "\u{2029}"] {
        for (text, column) in [
            ("# . .|. # .", 6),
            ("#|.|#", 2),
            ("#..|.#.", 4),
            ("My scan|.#\n#.\n..", 8),
            ("[[1, 0], // first|[0, 1],\n[1, 1]]", 18),
        ] {
            assert_refused(&[(&text.replace('|', mark), Some((1, column)), "is a line break")]);
        }
        for text in ["#.|\n.#|", "|\n#.\n.#", "[[1, 0],|[0, 1]]", "My|scan\n#.\n.#"] {
            let grid: Grid = text.replace('|', mark).parse().unwrap();
            assert_eq!(grid.to_string(), "#.\n.#\n", "{text}");
        }
    }
}

#[test]
fn rows_are_filled_up_only_under_a_comment_that_is_no_command() {
    for command in ["!head scan.txt", "! pbpaste", "!./make", "!Rscript make.R", "!cat my.cells"] {
        for rows in ["\nO.\n.O", "O.\n\n.O", "O.\nO"] {
            assert_refused(&[(&format!("{command}\n{rows}"), Some((1, 1)), "notebook's command")]);
        }
        assert_eq!(format!("{command}\nO.\n.O").parse::<Grid>().unwrap().to_string(), "#.\n.#\n");
    }
    for header in ["!Name: x", "!Glider", "! my.cells", "!", "!cat my.cells\r\n!Name: my"] {
        let grid: Grid = format!("{header}\r\n\r\nO.\r\nO").parse().unwrap();
        assert_eq!(grid.to_string(), "..\n#.\n#.\n", "{header}");
    }
}

#[test]
fn a_bare_hash_that_may_be_a_comment_is_no_cell() {
    assert_refused(&[
        ("[['.','#', #\n'.'],['#','#', #\n'.']]", Some((1, 12)), "start a comment"),
        ("[['.','#' #\n],['#','#' #\n]]", Some((1, 11)), "start a comment"),
        ("[[ #\n'.','#'],[ #\n'#','#']]", Some((1, 4)), "start a comment"),
        ("[[., #, # .\n.], [#, #, # .\n.]]", Some((1, 9)), "start a comment"),
        ("[[1, 0, #\n1], [0, 0, #\n1]]", Some((1, 9)), "start a comment"),
        ("'.', '#', #\n'#', '.', #", Some((1, 11)), "start a comment"),
    ]);
    for text in ["[[#, .], [., #\n]]", "[[#\n.] [. #]]", "\"#\",.\n.,#"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), "#.\n.#\n", "{text}");
    }
}

#[test]
fn a_label_beside_the_first_row_is_refused_however_narrow_that_is() {
    for rows in
        [".\n#\n.", ".#\n#.\n..", ". #\n# .", "1,0\n0,1", "O.\n.O", "true\nfalse", "#.#\n..."]
    {
        let (first, rest) = rows.split_once('\n').unwrap();
        for line in ["Scan: {}", "My scan is {}", "scan={}", "Scan: `{}`", "{} <- first"] {
            let text = format!("{}\n{rest}", line.replace("{}", first));
            assert!(text.parse::<Grid>().is_err(), "{text}");
        }
        for heading in ["Here is the scan.", "Look at scan.txt", "Test #2:", "Part 1:"] {
            assert_eq!(format!("{heading}\n{rows}").parse::<Grid>(), rows.parse(), "{heading}");
        }
    }
    for text in ["Scan: #\n.", "Scan: .#\n#.\n..", "// Scan: .#\n// #.\n// .."] {
        let refusal = text.parse::<Grid>().unwrap_err().to_string();
        assert!(refusal.contains("a row of the grid beside other text"), "{refusal}");
    }
}

#[test]
fn what_is_not_utf_8_says_so() {
    for bytes in [&b"#\xB7#\n..."[..], b"#\0.\0\n\0"] {
        assert!(Grid::read(bytes, &Options::new()).unwrap_err().to_string().contains("UTF-8"));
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

/// The other files hold grids, as examples or in tests. The user's own files may hold anything.
#[test]
fn the_projects_own_source_without_a_grid_is_refused() {
    let mut refused = 0;
    for folder in ["src/cubes", "src/nebula", "src/lights", "src/lights/tiles"] {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let Ok(source) = std::fs::read_to_string(&path) else { continue };
            if [".#", "#.", "##", "O."].iter().any(|cells| source.contains(cells)) {
                continue;
            }
            source.parse::<Grid>().expect_err(&path.to_string_lossy());
            refused += 1;
        }
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn no_error_or_note_quotes_a_session_token() {
    let token = "53616c7465645f5f".repeat(8);
    for text in [
        token.clone(),
        format!("session={token}\n"),
        format!(".#.\n..#{token}\n###\n"),
        format!("key_{token} = [[1, 0], [0, 1]]"),
    ] {
        let quoted = match Grid::read(text.as_bytes(), &Options::new()) {
            Ok(reading) => reading.note().unwrap(),
            Err(error) => error.to_string(),
        };
        assert!(quoted.contains("xxxx") && !quoted.contains("5361"), "{quoted}");
    }
}
