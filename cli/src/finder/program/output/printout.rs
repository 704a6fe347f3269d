//! What is worth keeping of all that a program prints on one stream.
//!
//! An answer may stand in the middle of millions of debug lines. But those come in few kinds, which
//! differ only in their digits. So it is enough to keep the last lines of each kind.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::screen::Screen;

/// How many lines of each kind are kept. This is enough for a line after each step of both parts.
const LINES_OF_A_KIND: usize = 256;
/// The most kinds of line that are told apart. Further lines fall into two kinds: with and without "part".
const MOST_KINDS: usize = 1000;
const LAST_LINES: usize = 100;

#[derive(Default)]
pub struct Printout {
    screen: Screen,
    kept: Kept,
    pub bytes: usize,
}

#[derive(Default)]
struct Kept {
    count: u64,
    with_digits: HashMap<u64, Latest>,
    all: Latest,
}

/// The latest lines, each with its position among all.
#[derive(Default)]
struct Latest(VecDeque<(u64, Vec<u8>)>);

impl Printout {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        self.screen.feed(bytes, &mut |line| self.kept.take(line));
    }

    pub fn close(&mut self) {
        self.screen.close(&mut |line| self.kept.take(line));
    }

    /// Returns the kept lines that have digits, in the order in which they were printed.
    pub fn lines_with_digits(&self) -> Vec<String> {
        let mut lines: Vec<&(u64, Vec<u8>)> =
            self.kept.with_digits.values().flat_map(|latest| &latest.0).collect();
        lines.sort_unstable();
        lines.into_iter().map(|(_, line)| String::from_utf8_lossy(line).into()).collect()
    }

    /// Returns the last lines as one text.
    pub fn tail(&self) -> String {
        let lines = self.kept.all.0.iter();
        lines.map(|(_, line)| String::from_utf8_lossy(line).into_owned() + "\n").collect()
    }
}

impl Kept {
    fn take(&mut self, line: &[u8]) {
        self.count += 1;
        self.all.push(self.count, line, LAST_LINES);
        let Some(mut kind) = kind_of(line) else { return };
        if self.with_digits.len() >= MOST_KINDS && !self.with_digits.contains_key(&kind) {
            kind = line.windows(4).any(|word| word.eq_ignore_ascii_case(b"part")).into();
        }
        self.with_digits.entry(kind).or_default().push(self.count, line, LINES_OF_A_KIND);
    }
}

/// Returns a line's kind: a hash of its letters, the places of its numbers, and the set of its other symbols.
/// Returns `None` for a line without digits.
fn kind_of(line: &[u8]) -> Option<u64> {
    if !line.iter().any(u8::is_ascii_digit) {
        return None;
    }
    let mut hash: u64 = 0;
    let mut symbols: u64 = 0;
    let mut was_digit = false;
    for &byte in line {
        let is_digit = byte.is_ascii_digit();
        if byte.is_ascii_alphabetic() {
            hash = hash.wrapping_mul(31).wrapping_add(byte.into());
        } else if !is_digit {
            symbols |= 1 << (byte % 64);
        } else if !was_digit {
            hash = hash.wrapping_mul(31).wrapping_add(1);
        }
        was_digit = is_digit;
    }
    Some(hash ^ symbols.rotate_left(7))
}

impl Latest {
    fn push(&mut self, position: u64, line: &[u8], most: usize) {
        // The oldest line's memory is used again, or a flood of lines would spend most of its time allocating.
        let oldest = if self.0.len() == most { self.0.pop_front() } else { None };
        let (_, mut buffer) = oldest.unwrap_or_default();
        buffer.clear();
        buffer.extend_from_slice(line);
        self.0.push_back((position, buffer));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_outlasts_a_flood_in_little_memory() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word =
            || std::iter::repeat_with(|| random.char('a'..='o')).take(8).collect::<String>();
        let mut printout = Printout::default();
        for answer in ["841", "Part 2: 835", ""] {
            for step in 0..20_000 {
                printout.feed(format!("({step}, 7)\n{} {step}\n#..#\n", word()).as_bytes());
                if step == 100 {
                    printout.feed(format!("{answer}\n").as_bytes());
                }
            }
        }
        let lines = printout.lines_with_digits();
        assert!(lines.len() < 2000);
        let position = |answer| lines.iter().position(|line| line == answer).unwrap();
        assert!(position("841") < position("Part 2: 835"));
    }
}
