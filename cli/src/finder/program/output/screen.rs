//! The lines that a terminal would show for a stream of bytes.

use anstyle_parse::{Params, Parser, Perform};

/// The most bytes that are kept of one line. The middle of a longer line is dropped.
const LONGEST_LINE: usize = 4096;
const BACKSPACE: u8 = 0x08;
const ESCAPE: u8 = 0x1b;

#[derive(Default)]
pub struct Screen {
    parser: Parser,
    line: Line,
}

#[derive(Default)]
struct Line {
    bytes: Vec<u8>,
    /// Whether the cursor has gone back, so that what comes next takes the place of what is there.
    is_overwritten: bool,
    /// Whether the cursor has left for another line.
    is_left: bool,
    /// Whether the parser has had a part of this line, and so may be in the middle of an escape sequence.
    has_controls: bool,
}

impl Screen {
    /// Calls `on_line` with each line that these bytes finish.
    pub fn feed(&mut self, mut bytes: &[u8], on_line: &mut impl FnMut(&[u8])) {
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            let piece = &bytes[..end];
            self.feed_within_line(piece.strip_suffix(b"\r").unwrap_or(piece), on_line);
            self.line.finish(on_line);
            if self.line.has_controls {
                // A sequence that is never ended must not swallow the lines after it.
                self.parser = Parser::default();
                self.line.has_controls = false;
            }
            bytes = &bytes[end + 1..];
        }
        self.feed_within_line(bytes, on_line);
    }

    /// Calls `on_line` with the last line, if that lacks its line feed.
    pub fn close(&mut self, on_line: &mut impl FnMut(&[u8])) {
        if !self.line.bytes.is_empty() {
            self.line.finish(on_line);
        }
    }

    fn feed_within_line(&mut self, bytes: &[u8], on_line: &mut impl FnMut(&[u8])) {
        self.line.has_controls |= memchr::memchr3(ESCAPE, b'\r', BACKSPACE, bytes).is_some();
        if !self.line.has_controls {
            return self.line.write(bytes);
        }
        for &byte in bytes {
            self.parser.advance(&mut self.line, byte);
            if self.line.is_left {
                self.line.finish(on_line);
            }
        }
    }
}

impl Line {
    fn write(&mut self, bytes: &[u8]) {
        if self.is_overwritten {
            self.bytes.clear();
            self.is_overwritten = false;
        }
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > LONGEST_LINE {
            let kept = LONGEST_LINE / 4;
            self.bytes.splice(kept..self.bytes.len() - kept, "…".bytes());
        }
    }

    fn finish(&mut self, on_line: &mut impl FnMut(&[u8])) {
        on_line(&self.bytes);
        self.bytes.clear();
        self.is_overwritten = false;
        self.is_left = false;
    }
}

impl Perform for Line {
    fn print(&mut self, symbol: char) {
        self.write(symbol.encode_utf8(&mut [0; 4]).as_bytes());
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\r' => self.is_overwritten = true,
            b'\t' => self.write(b"\t"),
            BACKSPACE => drop(self.bytes.pop()),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        let first = parameters.iter().flatten().next().copied().unwrap_or(0);
        match action {
            // To the first column.
            b'G' if first <= 1 => self.is_overwritten = true,
            // Back, or on to a later column.
            b'D' => self.bytes.truncate(self.bytes.len().saturating_sub(first.max(1).into())),
            b'C' | b'G' => self.write(b" "),
            // Erase the line, or all of it that is to the right of the cursor.
            b'K' if first > 0 || self.is_overwritten => self.bytes.clear(),
            // Earlier lines are kept even if the screen is cleared, since they were in sight once.
            b'A' | b'B' | b'E' | b'F' | b'H' | b'J' | b'f' => self.is_left = !self.bytes.is_empty(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_are_those_in_sight_however_the_bytes_are_cut() {
        for (printed, shown) in [
            ("841\r\n835", "841|835|"),
            ("step 100 \x1b[2K\x1b[G841\n", "841|"),
            ("10%\r20%\r\x1b[K\n\x1b[1;32m835\x1b[0m\n", "|835|"),
            ("99\x08\x08841\r\r\n", "841|"),
            ("841\x1b[2J\x1b[H835", "841|835|"),
            ("\x1b]0;title 7\x07█ 841\n", "█ 841|"),
            ("a\x1b]never ended\n841\n", "a|841|"),
        ] {
            for size in [1, 2, 3, 100] {
                let mut lines = Vec::new();
                let mut on_line = |line: &[u8]| lines.extend([line, b"|"].concat());
                let mut screen = Screen::default();
                for piece in printed.as_bytes().chunks(size) {
                    screen.feed(piece, &mut on_line);
                }
                screen.close(&mut on_line);
                assert_eq!(String::from_utf8_lossy(&lines), shown, "{printed:?} by {size}");
            }
        }
    }
}
