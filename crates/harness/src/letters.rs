//! Reading an answer that is drawn in capital letters.

use itertools::Itertools;

/// The symbols that count as background, besides white space. People draw the letters in all sorts of
/// symbols, but the background in only a few.
const DARK: &str = ".0_-·░⬛";
const FONT_HEIGHTS: [usize; 2] = [6, 10];

/// Reads the letters in a drawing. Returns `None` unless every shape is a letter of the site's two fonts.
pub fn read(drawing: &str) -> Option<String> {
    let pixel =
        |symbol: char| if symbol.is_whitespace() || DARK.contains(symbol) { '.' } else { '#' };
    let rows: Vec<String> = drawing
        .lines()
        .map(|line| line.chars().map(pixel).collect::<String>())
        .filter(|row| row.contains('#'))
        .collect();
    if !FONT_HEIGHTS.contains(&rows.len()) {
        return None;
    }
    // `advent_ocr` wants a rectangle that is wider than it is high.
    let width = rows.iter().map(String::len).max()?.max(12);
    let image = rows.iter().map(|row| format!("{row:.<width$}")).join("\n");
    advent_ocr::ocr(&*image).filter(|letters| !letters.contains('?'))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HL: &str = "#..#.#\n#..#.#\n####.#\n#..#.#\n#..#.#\n#..#.####";

    #[test]
    fn letters_are_read_in_any_symbols_but_never_guessed() {
        for [lit, dark] in [["#", "."], ["█", " "], ["1", "0"], ["⬜", "⬛"]] {
            let drawing = format!("{dark}\n{}\n", HL.replace('#', lit).replace('.', dark));
            assert_eq!(read(&drawing).as_deref(), Some("HL"));
        }
        let tall = format!("{}######", "#\n".repeat(9));
        assert_eq!(read(&tall).as_deref(), Some("L"));
        assert_eq!([read(&HL.replace("####.#", "###..#")), read("###\n#..")], [None, None]);
    }
}
