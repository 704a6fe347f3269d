//! The words at the end of a check.

use itertools::Itertools;

use crate::{
    finder::{
        finding::TimedScan,
        tally::{Conclusion, Tally},
    },
    model::Status,
    report::units::{counted, time},
};

/// Says on how many generated inputs a program has agreed too.
pub fn confirmed(inputs: u32) -> String {
    if inputs == 0 {
        return "There was no time to try the program on other inputs, where a bug may still show.\n\
                --random 5 tries five."
            .into();
    }
    format!(
        "Where the program agrees, it also does so on {}.",
        counted(inputs.into(), "generated input")
    )
}

/// Names the scan that took a right program the longest. The first scan's time includes its start.
pub fn slowest_scan(tally: &Tally) -> String {
    let later = tally.timed_scans.iter().skip(1).max_by_key(|scan| scan.time);
    let slowest = later.or(tally.timed_scans.first()).filter(|_| tally.status == Status::Fine);
    slowest.map(|scan| format!("At its slowest, {}.", took(scan))).unwrap_or_default()
}

pub fn took(scan: &TimedScan) -> String {
    format!("a scan of {}×{} took {}", scan.height, scan.width, time(scan.time))
}

/// Counts the questions by what they have come to. `inputs_agreed` is `Confirmation::inputs_agreed`.
pub fn summary(tally: &Tally, is_a_hunt: bool, inputs_agreed: Option<u32>) -> String {
    let total: usize = tally.counts.values().sum();
    let line = |(conclusion, count): (&Conclusion, &usize)| {
        let words = match conclusion {
            Conclusion::Correct => "correct",
            Conclusion::PartlyAsked => "with a solver left out",
            Conclusion::Wrong => "wrong or disputed",
            Conclusion::Failed => "with a solver that failed",
            Conclusion::Uncheckable => "could not be checked",
            Conclusion::Agreed if is_a_hunt => "agreed by all solvers",
            Conclusion::Agreed if inputs_agreed == Some(0) => {
                "agreed on this input, with no other tried"
            }
            Conclusion::Agreed => "agreed by all solvers, with no recorded answer",
            Conclusion::Unchecked => "unchecked, with no other answer to compare",
        };
        format!("{count} of {total} {words}")
    };
    let mut lines = tally.counts.iter().map(line).collect_vec();
    if tally.was_interrupted {
        lines.push("The check was interrupted, so this summary is partial.".into());
    }
    lines.join("\n")
}
