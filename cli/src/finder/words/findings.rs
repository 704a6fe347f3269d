//! The words for one finding.

use std::path::Path;

use itertools::Itertools;

use super::{
    mistakes::{explained, would_give},
    sketch,
};
use crate::{
    finder::{
        finding::{Comparison, Cutoff, Diagnosis, Dispute, Finding, Naming, Shrunk, TimedScan},
        mistakes::NamedMistake,
    },
    model::{Answer, Automaton, Backend, LineEnds, Question},
    report::{
        headline,
        units::{counted, quoted, time},
    },
    system::paths::path_text,
};

/// Describes the findings about a program's one number, if they have told neither its part nor its mistake.
pub fn neither_part(findings: &[Finding]) -> String {
    let is_for_either = |finding: &&Finding| finding.dispute.is_for_either_part();
    let findings = findings.iter().filter(is_for_either).collect_vec();
    let Some(first) =
        findings.first().filter(|_| findings.iter().all(|finding| finding.is_a_dead_end()))
    else {
        return String::new();
    };
    let Dispute { question, comparison, .. } = &first.dispute;
    let right = findings.iter().map(|Finding { dispute, .. }| {
        format!("{} for part {}", dispute.comparison.trusted.text, dispute.question.part)
    });
    format!(
        "{}, on {}: the program {}, but the right answers are {}.\n\
         No mistake that we know fits either part. To get a small input that shows the bug, add -p 1 or -p 2.",
        question.puzzle.name(),
        question.input.name.title(),
        comparison.suspect.as_ref().map(says).unwrap_or_default(),
        right.format(" and ")
    )
}

/// Describes a finding, without repeating what the `earlier` one about the same suspect has said. `saved_as`
/// is the file of `-o`, if this finding's input goes there.
pub fn finding(finding: &Finding, earlier: Option<&Finding>, saved_as: Option<&Path>) -> String {
    let Finding { dispute, diagnosis, right_with, naming } = finding;
    let Question { puzzle, part, input, .. } = &dispute.question;
    let mut lines = vec![format!(
        "{} part {part}, on {}: {}",
        puzzle.name(),
        input.name.title(),
        what_each_says(dispute, &dispute.comparison)
    )];
    if let Some(repeated) = earlier.and_then(|earlier| as_before(finding, earlier)) {
        lines.push(repeated);
        return lines.join("\n");
    }
    match diagnosis {
        // The failure's own message has said all that there is to say.
        Diagnosis::AlwaysFails if right_with.is_none() => return String::new(),
        Diagnosis::CannotRetest if dispute.is_about_a_failure() => return String::new(),
        Diagnosis::CannotRetest | Diagnosis::AlwaysFails => {}
        Diagnosis::TooSlow(right) if puzzle.automaton() == Some(Automaton::Nebula) => {
            lines.extend(too_slow_for_foobar(input.rows(), right));
        }
        Diagnosis::TooSlow(_) => lines.push("An input that is too slow is not shrunk.".into()),
        Diagnosis::NotReproduced if dispute.suspect.is_a_program() => lines.push(
            "They agree when the function is called afresh, in a process of its own.\n\
             So look at what is kept between calls, such as a cache that depends on the scan's size."
                .into(),
        ),
        Diagnosis::NotReproduced => lines.push(
            "They agree when they are asked afresh about the same grid as plain rows.\n\
             So look at how the text is parsed, and at what is kept between calls."
                .into(),
        ),
        Diagnosis::PartIsUnknown => return String::new(),
        Diagnosis::Shrunk(shrunk) => lines.extend(shrinking(dispute, shrunk)),
    }
    match right_with {
        Some(ends) if *ends == LineEnds::CLEAN => lines.push(
            "The program is right if each row ends in a plain line feed, and the file holds nothing else.\n\
             So look at how it treats a carriage return, and the start and the end of the file."
                .into(),
        ),
        Some(_) => lines.push(
            "The program is right if the last row has no line feed.\n\
             So it seems to take the end of the file for one more row."
                .into(),
        ),
        None => {}
    }
    if let (Some(rows), Backend::Foobar(language)) =
        (finding.smallest_input(), &dispute.suspect.backend)
        && (matches!(diagnosis, Diagnosis::Shrunk(_)) || is_tiny(rows))
    {
        lines.push("Here it is as a list, to paste into a test:".into());
        lines.push(sketch::as_list(rows, *language));
    }
    lines.extend(naming_lines(dispute, naming));
    if matches!(diagnosis, Diagnosis::Shrunk(shrunk) if !shrunk.next_step.is_empty()) {
        let lead =
            if *naming == Naming::NothingFits { "No mistake that we know fits. " } else { "" };
        lines.push(format!("{lead}{}", how_to_compare(&dispute.question, saved_as)));
    }
    lines.join("\n")
}

fn as_before(finding: &Finding, earlier: &Finding) -> Option<String> {
    let part = earlier.dispute.question.part;
    match (&finding.naming, &earlier.naming, &finding.diagnosis) {
        (Naming::Proven { mistakes, .. }, Naming::Proven { mistakes: before, .. }, _) => {
            (names(mistakes) == names(before))
                .then(|| format!("As in part {part}, the cause is {}.", names(mistakes)))
        }
        (Naming::NothingFits, _, Diagnosis::Shrunk(shrunk)) => {
            let comparison = shrunk.comparison.as_ref()?;
            let is_the_same = earlier.smallest_input() == Some(&shrunk.rows)
                && finding.right_with == earlier.right_with;
            let each = what_each_says(&finding.dispute, comparison);
            is_the_same.then(|| format!("On the small grid of part {part}, {each}"))
        }
        _ => None,
    }
}

fn names(mistakes: &[NamedMistake]) -> String {
    mistakes.iter().map(|mistake| format!("`{}`", mistake.name)).join(" and ")
}

/// Whether a scan has at most nine cells. Even trying every state gets through such a scan, so a function that
/// times out on it is stuck.
fn is_tiny(rows: &str) -> bool {
    rows.matches(['O', '.']).count() <= 9
}

/// Returns the lines about a function that has timed out on `rows`. `right` are the scans that it got right
/// before that.
fn too_slow_for_foobar(rows: &str, right: &[TimedScan]) -> Vec<String> {
    const SHOWN: usize = 6;
    if is_tiny(rows) {
        return vec!["This scan is tiny, so look for a loop that never ends.".into()];
    }
    let mut lines = Vec::new();
    if right.is_empty() {
        lines.push("--random 20 tries smaller scans first, and shows how its time grows.".into());
    } else {
        lines.push(format!(
            "It was right on {}, and its time grew like this:",
            counted(right.len() as u64, "scan")
        ));
        let mut records: Vec<&TimedScan> = Vec::new();
        for scan in right {
            if records.last().is_none_or(|record| scan.time > record.time) {
                records.push(scan);
            }
        }
        lines.extend(records.into_iter().tail(SHOWN).map(|scan| {
            format!("    {:<6} {:>9}", format!("{}×{}", scan.height, scan.width), time(scan.time))
        }));
    }
    lines.push(
        "It is too slow for Foobar, whose scans go up to 9×50.\n\
         Do not visit the previous states one by one. Go column by column, along the long side, and keep\n\
         only the number of ways to reach each pattern of the last column."
            .into(),
    );
    lines
}

fn naming_lines(dispute: &Dispute, naming: &Naming) -> Option<String> {
    let answer = dispute.comparison.suspect.as_ref().ok()?;
    Some(match naming {
        Naming::NothingFits if dispute.suspect.is_typed() => {
            "None of the common mistakes would give that. Try --with on your program.".into()
        }
        Naming::TooLarge => {
            "We look for known mistakes only up to the puzzle's own size and steps.".into()
        }
        Naming::NoList | Naming::NothingFits => return None,
        Naming::WouldGive(mistakes) if dispute.suspect.is_typed() => format!(
            "{}\nThat may be a coincidence. To confirm it, check your program with --with.",
            would_give(&answer.text, mistakes)
        ),
        Naming::WouldGive(mistakes) => would_give(&answer.text, mistakes),
        Naming::Proven { mistakes, inputs } => format!(
            "It has the {} {}, which predicted its answers on {}:\n{}",
            if mistakes.len() == 1 { "mistake" } else { "mistakes" },
            names(mistakes),
            counted(*inputs as u64, "fresh input"),
            mistakes.iter().map(explained).join("\n")
        ),
        Naming::Interrupted(names) if names.is_empty() => {
            "The search for its mistake was interrupted.".into()
        }
        Naming::Interrupted(names) => format!(
            "The search for its mistake was interrupted. These fit so far, but may do so by chance: {}.",
            names.join(", ")
        ),
    })
}

fn how_to_compare(question: &Question, saved_as: Option<&Path>) -> String {
    let name = question.puzzle.automaton().map_or("", Automaton::name);
    let file = saved_as.map_or("FILE".into(), |path| quoted(&path_text(path)));
    format!(
        "Print your grid after one step, and compare it with:\n    \
         automata show {name} -p {} -i {file} --steps 1",
        question.part
    )
}

fn shrinking(dispute: &Dispute, shrunk: &Shrunk) -> Vec<String> {
    let mut lines = Vec::new();
    match shrunk.cutoff {
        Some(Cutoff::OutOfTime { runs }) => lines.push(format!(
            "Shrinking ran out of time after {}. --shrink SECONDS gives it more.",
            counted(runs.into(), "run")
        )),
        Some(Cutoff::Interrupted { runs }) => lines.push(format!(
            "Shrinking was interrupted after {}. A smaller input may show it too.",
            counted(runs.into(), "run")
        )),
        Some(Cutoff::NoUsableCopy) => lines
            .push("It gets no more inputs of ours, so the search for its bug ends here.".into()),
        None => {}
    }
    if let Some(comparison) = &shrunk.comparison {
        lines.push(format!(
            "They still differ on {}",
            sketch::describe(&shrunk.rows, &shrunk.next_step)
        ));
        lines.push(format!("On that grid, {}", what_each_says(dispute, comparison)));
    }
    if !shrunk.previous_states.is_empty() {
        lines.push("These are all of its previous states:".into());
        lines.push(sketch::gallery(&shrunk.previous_states));
    }
    lines
}

fn what_each_says(dispute: &Dispute, comparison: &Comparison) -> String {
    let Dispute { question, trusted, suspect, .. } = dispute;
    if trusted.is_referee()
        && let Backend::Typed(yours) = &suspect.backend
    {
        return format!("{} is right, and yours is {yours}.", comparison.trusted.text);
    }
    let suspect_did = match &comparison.suspect {
        Ok(answer) => says(answer),
        Err(failure) => headline(failure, question).trim_end_matches('.').into(),
    };
    format!("{} {}, but {} {suspect_did}.", trusted.name, says(&comparison.trusted), suspect.name)
}

fn says(answer: &Answer) -> String {
    let value = answer.value();
    match &answer.line {
        _ if answer.is_an_unread_drawing() => format!("says\n{value}\n"),
        Some(line) => format!("says {value}, in the line `{line}`"),
        None => format!("says {value}"),
    }
}
