//! The usual rules for which number is which part's answer. They look at one run alone.

use super::numbers::Number;
use crate::model::Unreadable;

/// What one run of a program is known to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// The program is told the part, or the puzzle has only one.
    OnePart,
    /// It may answer one part or both, and the user has named the part.
    PartIsNamed,
    Unknown,
}

/// Standard error counts only if there is no number on standard output.
pub fn of_one_stream<'a>(numbers: &[&'a Number]) -> Vec<&'a Number> {
    let is_on_stderr = numbers.iter().all(|number| number.place.is_on_stderr);
    numbers.iter().copied().filter(|number| number.place.is_on_stderr == is_on_stderr).collect()
}

pub fn usual_pick<'a>(
    numbers: &[&'a Number],
    part: u8,
    scope: Scope,
) -> Result<&'a Number, Unreadable> {
    let numbers = of_one_stream(numbers);
    let last = *numbers.last().ok_or(Unreadable::NoNumber)?;
    if scope == Scope::OnePart {
        return Ok(last);
    }
    if let Some(labelled) = first_after_last_label(&numbers, part) {
        return Ok(labelled);
    }
    if numbers.iter().any(|number| number.label.is_some()) {
        return Err(Unreadable::OnlyOtherPart);
    }
    let on_line_before = numbers.iter().copied().rfind(|number| number.line != last.line);
    let both = match (on_line_before, &numbers[..]) {
        (Some(first), _) | (None, &[first, _]) => [first, last],
        (None, [_]) if scope == Scope::PartIsNamed => return Ok(last),
        (None, [_]) => return Err(Unreadable::OnlyOneNumber),
        (None, _) => return Err(Unreadable::SeveralNumbersInALine),
    };
    Ok(both[usize::from(part) - 1])
}

fn first_after_last_label<'a>(numbers: &[&'a Number], part: u8) -> Option<&'a Number> {
    let labelled = || numbers.iter().copied().filter(|number| number.label == Some(part));
    let line = labelled().next_back()?.line;
    labelled().find(|number| number.line == line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::program::output::numbers::numbers_of;

    fn picked(output: &str, part: u8, scope: Scope) -> Result<String, Unreadable> {
        let numbers = numbers_of(output);
        usual_pick(&numbers.iter().collect::<Vec<_>>(), part, scope).map(Number::value)
    }

    #[test]
    fn both_parts_are_found_in_the_usual_ways_to_print_them() {
        for output in [
            "768\n781",
            "768 781",
            "(768, 781)",
            "part1-768,part2-781",
            "day18\n#.#\n768\n\n781\ndone",
            "Part 1: 768\nPart 2: 781\nTook 3 s",
            "part two = 781 (12 ms)\nPART ONE -> 768 (3 ms)",
            "Day 18, part A: 768, part B: 781",
            "Part 1: 4\nPart 2: 17\nPart1: 768\nsolve_part_2 781.",
            "--- Part 1 ---\n768\n--- Part 2 ---\n781",
            "After 100 steps: 768\nAfter 100 steps...781\n12ms, or 0.012 s",
            "768.0\r\n781.0\r\n",
            "768\n781\nTime: 25 ms",
            "Part 1: 768\nPart 1 took 12 ms\nPart 2: 781\nPart 2 took 9 seconds.",
        ] {
            let found = [1, 2].map(|part| picked(output, part, Scope::Unknown).unwrap());
            assert_eq!(found, ["768", "781"], "{output}");
        }
    }

    #[test]
    fn a_comma_joins_only_thousands() {
        for (output, number) in [
            ("Part 2: 1,804, or so", "1804"),
            ("290\n1,804.", "1804"),
            ("Part 2: 290,1804", "290"),
            ("Part 2 took 1,804.5 ms, for 7", "7"),
        ] {
            assert_eq!(picked(output, 2, Scope::Unknown).unwrap(), number);
        }
    }

    #[test]
    fn a_single_number_answers_only_a_single_part() {
        assert_eq!(picked("On: -5\nbye", 2, Scope::PartIsNamed).unwrap(), "-5");
        assert_eq!(picked("1 2\n3 4 x5\n", 1, Scope::OnePart).unwrap(), "4");
        for (output, cause) in [
            ("768", Unreadable::OnlyOneNumber),
            ("1 2 3", Unreadable::SeveralNumbersInALine),
            ("Part 1: 768\n781", Unreadable::OnlyOtherPart),
            ("day18 3rd 1.5 apart", Unreadable::NoNumber),
        ] {
            assert_eq!(picked(output, 2, Scope::Unknown), Err(cause), "{output}");
        }
    }
}
