//! Finding the answers in what a program prints.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::{model::Unreadable, system::pattern};

/// A number, and the line that it was found in.
pub(super) type Found<'a> = (&'a str, &'a str);

static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:\b|_)part[ _#-]*(?:(1|one|a)|2|two|b)\b-?"));
static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?[1-9]\d?\d?(,\d{3})+(\.\d*)?$"));

/// The answer of a program that ran for one part only.
pub(super) fn last_number(output: &str) -> Result<Found<'_>, Unreadable> {
    let found = output.lines().rev().find_map(|line| Some((numbers(line).pop()?, line)));
    found.ok_or(Unreadable::NoNumber)
}

/// The answer to `part`, from a program that may have answered both.
pub(super) fn answer_to(
    output: &str,
    part: u8,
    is_only_one_asked: bool,
) -> Result<Found<'_>, Unreadable> {
    let labelled =
        |part: u8| output.lines().rev().find_map(|it| Some((after_label(it, part)?, it)));
    if let Some(found) = labelled(part) {
        return Ok(found);
    } else if labelled(3 - part).is_some() {
        return Err(Unreadable::OnlyOtherPartIsLabelled);
    }
    let lines = output.lines().rev().map(|line| (numbers(line), line));
    let last_two: Vec<(Vec<&str>, &str)> = lines.filter(|it| !it.0.is_empty()).take(2).collect();
    match &last_two[..] {
        [] => Err(Unreadable::NoNumber),
        // With nothing else to go by, `768,781` is two numbers.
        [(numbers, line)] => match numbers.iter().flat_map(|it| it.split(',')).collect_vec()[..] {
            [only] if is_only_one_asked => Ok((only, line)),
            [_] => Err(Unreadable::OnlyOneNumber),
            [first, second] => Ok((if part == 1 { first } else { second }, line)),
            _ => Err(Unreadable::SeveralNumbersInALine),
        },
        _ => {
            let (numbers, line) = &last_two[usize::from(2 - part)];
            Ok((numbers[numbers.len() - 1], line))
        }
    }
}

/// The first number after a label for `part`, and before any other label.
fn after_label(line: &str, part: u8) -> Option<&str> {
    // Most lines of a long output are drawings, and this is far quicker than the pattern.
    line.contains(['p', 'P']).then_some(())?;
    let is_part = LABEL.captures_iter(line).map(|label| label.get(1).is_some() == (part == 1));
    let mut texts = is_part.zip(LABEL.split(line).skip(1));
    texts.find_map(|(is_part, text)| numbers(text).first().copied().filter(|_| is_part))
}

/// The whole numbers in a line, `768.0` and `1,804` among them. A label's digit is none, and nor are
/// digits that touch a letter or have a fraction.
fn numbers(line: &str) -> Vec<&str> {
    fn number(word: &str) -> Option<&str> {
        let word = word.trim_end_matches(['.', '-']);
        let word = word.rsplit("..").next()?.trim_start_matches('.');
        // A dash is a minus sign only by itself, and at the start of a word.
        let word = word.rsplit_once('-').filter(|it| !it.0.is_empty()).map_or(word, |it| it.1);
        let word = word.strip_suffix(".0").unwrap_or(word);
        let digits = word.strip_prefix('-').unwrap_or(word);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b','))
            .then_some(word)
    }
    if !line.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let words = LABEL
        .split(line)
        .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"._-,".contains(c)));
    let words = words.map(|word| word.trim_matches(',')).flat_map(|word| {
        let is_one_number = word.contains(',') && THOUSANDS.is_match(word);
        word.split(move |c| c == ',' && !is_one_number)
    });
    words.filter_map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_parts_are_found_in_the_usual_ways_to_print_them() {
        for output in [
            "768\n781",
            "768 781",
            "(768, 781)",
            "768,781",
            "part1-768,part2-781",
            "day18\n#.#\n768\n\n781\ndone",
            "Part 1: 768\nPart 2: 781\nTook 3 s",
            "part two = 781 (12 ms)\nPART ONE -> 768 (3 ms)",
            "Day 18, part A: 768, part B: 781",
            "Part 1: 4\nPart 2: 17\nPart1: 768\nsolve_part_2 781.",
            "--- Part 1 ---\n768\n--- Part 2 ---\n781",
            "After 100 steps: 768\nAfter 100 steps...781\n12ms, or 0.012 s",
            "768.0\r\n781.0\r\n",
            "Part 1: 768\nPart 1 took 0.53 s\nPart 2: 781\nPart 2 took 71ms",
        ] {
            let found = [1, 2].map(|part| answer_to(output, part, false).map(|found| found.0));
            assert_eq!(found, [Ok("768"), Ok("781")], "{output}");
        }
    }

    #[test]
    fn a_comma_joins_only_thousands() {
        for (output, number) in [
            ("Part 2: 1,804, or so", "1,804"),
            ("290\n1,804.", "1,804"),
            ("Part 2: 290,1804", "290"),
            ("Part 2 took 1,804.5 ms, for 7", "7"),
        ] {
            assert_eq!(answer_to(output, 2, true).unwrap().0, number);
        }
    }

    #[test]
    fn a_single_number_answers_only_a_single_part() {
        assert_eq!(answer_to("On: -5\nbye", 2, true), Ok(("-5", "On: -5")));
        assert_eq!(last_number("1 2\n3 4 x5\n"), Ok(("4", "3 4 x5")));
        for (output, cause) in [
            ("768", Unreadable::OnlyOneNumber),
            ("1 2 3", Unreadable::SeveralNumbersInALine),
            ("Part 1: 768\n781", Unreadable::OnlyOtherPartIsLabelled),
            ("day18 3rd 1.5 apart", Unreadable::NoNumber),
        ] {
            assert_eq!(answer_to(output, 2, false), Err(cause), "{output}");
        }
    }
}
