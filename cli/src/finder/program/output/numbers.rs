//! Finds the whole numbers in a program's lines. Each gets a `Place`, by which it can be found in another run.

use std::{collections::HashMap, sync::LazyLock};

use itertools::Itertools;
use regex_lite::Regex;

use crate::system::pattern;

static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:\b|_)part[ _#-]*(?:(1|one|a)|2|two|b)\b-?"));
static PART_IN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:(?:part[_-]?|\bp|[_\d]p|1[78][_-])(?:(1|one|a)|2|two|b)|1[78](?:(a)|b))(?:\.\w+|/.*)?$",
    )
});
static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?[1-9]\d?\d?(,\d{3})+(\.\d*)?$"));

/// The most numbers that a line may have. A line with more is taken for a row of a grid and ignored, unless it
/// is the last line, which may be a list that ends in the answer.
const MOST_IN_A_LINE: usize = 7;

const UNITS_OF_TIME: [&str; 14] = [
    "s",
    "sec",
    "secs",
    "second",
    "seconds",
    "ms",
    "msec",
    "millis",
    "milliseconds",
    "us",
    "µs",
    "microseconds",
    "ns",
    "nanoseconds",
];

#[derive(Clone, Debug)]
pub struct Number {
    /// The number as it was printed, with any commas between its thousands.
    pub written: String,
    pub place: Place,
    /// The part that the nearest label before it in its line names.
    pub label: Option<u8>,
    /// The position of its line among those with digits.
    pub line: usize,
    /// The start of that line, to quote.
    pub quote: String,
}

/// Where a number stands, in terms that stay the same from one input to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub wording: Wording,
    /// How many later numbers have the same `Wording`.
    pub from_end: usize,
}

/// The text around a number, without its digits. It is the same in `step 1: 40` and `step 2: 37`, for example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wording {
    pub is_on_stderr: bool,
    /// The letters before the number in its line, with a sign for each number and each label among them.
    lead: String,
    numbers_in_line: usize,
}

impl Number {
    pub fn value(&self) -> String {
        self.written.replace(',', "")
    }

    /// Whether it is `count`, whatever zeros it is padded with.
    pub fn is(&self, count: &str) -> bool {
        self.value().trim_start_matches('0') == count.trim_start_matches('0')
    }

    /// Reads `768,781` as two numbers.
    pub fn split_at_commas(&self) -> Vec<Self> {
        let piece = |(position, written): (usize, &str)| {
            let mut piece = Self { written: written.into(), ..self.clone() };
            piece.place.wording.lead += &"#".repeat(position);
            piece
        };
        self.written.split(',').enumerate().map(piece).collect()
    }
}

/// Returns the part that a command's words name, as `part2.py`, `p2.js` and `day18b.py` do.
pub fn part_in_name(words: &[String]) -> Option<u8> {
    let names = words.iter().flat_map(|word| PART_IN_NAME.captures_iter(word));
    names
        .map(|name| if name.get(1).or(name.get(2)).is_some() { 1 } else { 2 })
        .all_equal_value()
        .ok()
}

/// Returns the whole numbers in some lines. It leaves out a label's digit, a time, a piece of a path, the
/// messages of `make`, and digits that touch a letter or have a fraction.
pub fn numbers_in(lines: &[String], is_on_stderr: bool) -> Vec<Number> {
    let mut numbers = Vec::new();
    let is_makes = |text: &str| text.starts_with("make:") || text.starts_with("make[");
    for (line, text) in lines.iter().enumerate().filter(|(_, text)| !is_makes(text)) {
        let first_of_line = numbers.len();
        let mut lead = String::new();
        for (label, section) in sections(text) {
            let words = words(section);
            lead.extend(label.map(|part| if part == 1 { '①' } else { '②' }));
            for (position, word) in words.iter().enumerate() {
                let is_a_time = words.get(position + 1).is_some_and(|next| is_unit_of_time(next));
                if let Some(written) = whole_number(word).filter(|_| !is_a_time) {
                    let wording = Wording { is_on_stderr, lead: lead.clone(), numbers_in_line: 0 };
                    let place = Place { wording, from_end: 0 };
                    let quote = format!("{:.200}", text.trim());
                    numbers.push(Number { written: written.into(), place, label, line, quote });
                }
                if word.contains(|symbol: char| symbol.is_ascii_digit()) {
                    lead.push('#');
                } else if !is_unit_of_time(word) {
                    lead.extend(word.chars().filter(|symbol| symbol.is_alphabetic()));
                }
            }
        }
        let in_line = numbers.len() - first_of_line;
        for number in &mut numbers[first_of_line..] {
            number.place.wording.numbers_in_line = in_line;
        }
        if in_line > MOST_IN_A_LINE && line + 1 < lines.len() {
            numbers.truncate(first_of_line);
        }
    }
    let mut later: HashMap<Wording, usize> = HashMap::new();
    for number in numbers.iter_mut().rev() {
        let count = later.entry(number.place.wording.clone()).or_default();
        number.place.from_end = *count;
        *count += 1;
    }
    numbers
}

/// Splits a line at its labels, and pairs each piece with the part that the label before it names.
fn sections(line: &str) -> Vec<(Option<u8>, &str)> {
    // Most lines have no label, and this is far quicker than the pattern.
    if !line.to_ascii_lowercase().contains("part") {
        return vec![(None, line)];
    }
    let parts = LABEL.captures_iter(line).map(|label| if label.get(1).is_some() { 1 } else { 2 });
    [None].into_iter().chain(parts.map(Some)).zip(LABEL.split(line)).collect()
}

/// Splits a text into words, and leaves out paths. A comma separates two words, unless it stands between the
/// thousands of a number.
fn words(text: &str) -> Vec<&str> {
    let is_a_gap = |symbol: char| !symbol.is_alphanumeric() && !"._-,".contains(symbol);
    let mut words = Vec::new();
    let is_a_path = |piece: &str| {
        piece.contains('/')
            && piece.contains(|symbol: char| symbol.is_alphabetic() || symbol == '.')
            && !piece.contains([':', '='])
    };
    let pieces = text.split(' ').filter(|piece| !is_a_path(piece));
    for word in pieces.flat_map(|piece| piece.split(is_a_gap)).map(|word| word.trim_matches(',')) {
        let has_thousands = word.contains(',') && word.len() < 100 && THOUSANDS.is_match(word);
        words.extend(word.split(|symbol| symbol == ',' && !has_thousands));
    }
    words.retain(|word| !word.is_empty());
    words
}

fn is_unit_of_time(word: &str) -> bool {
    UNITS_OF_TIME.contains(&word.trim_end_matches('.'))
}

/// Returns the whole number in a word, if it has one. `768.0`, `steps...768` and `part1-768` all give `768`.
fn whole_number(word: &str) -> Option<&str> {
    let word = word.trim_end_matches(['.', '-']);
    let word = word.rsplit("..").next()?.trim_start_matches('.');
    // A dash is a minus sign only at the start of a word.
    let word = match word.rsplit_once('-') {
        Some((before, after)) if !before.is_empty() => after,
        _ => word,
    };
    let word = word.strip_suffix(".0").unwrap_or(word);
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    (is_number && !digits.is_empty()).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_tell_the_part() {
        let part =
            |command: &str| part_in_name(&command.split(' ').map(String::from).collect_vec());
        for command in
            ["python3 part2.py", "./day18_part_two", "p2.js", "18b.rb", "day17-2.go", "part2/run"]
        {
            assert_eq!(part(command), Some(2), "{command}");
        }
        assert_eq!(["Day17Part1.java", "day18a.py"].map(part), [Some(1); 2]);
        for command in
            ["python2 day18.py", "solution_2.py", "step2.py", "sh part1.sh part2.sh", "2020/17.py"]
        {
            assert_eq!(part(command), None, "{command}");
        }
    }
}
