//! What `check` tells the user after its table.

use std::{mem, path::Path};

use anyhow::Result;
use itertools::Itertools;

use super::{dispute::Dispute, retrial::Allowance, summary::Summary};
use crate::{
    descriptors::Mistake, files::Draft, paths::shown, puzzle::Question, report::ResultRow, terminal,
};

pub(super) struct Findings<'a> {
    rows: &'a mut [ResultRow],
    /// With JSON on standard output, the words for people go to standard error.
    is_beside_json: bool,
    gap: &'static str,
}

impl<'a> Findings<'a> {
    pub fn new(rows: &'a mut [ResultRow], is_beside_json: bool) -> Self {
        Self { gap: if rows.is_empty() { "" } else { "\n" }, rows, is_beside_json }
    }

    /// Explains each dispute, and saves the first input that shows one.
    pub fn explain(
        &mut self,
        disputes: &[Dispute],
        allowance: Allowance,
        mut output: Option<(&Path, Draft)>,
    ) -> Result<()> {
        let mut is_first = true;
        // Different answers come first, since a failure has already said what is wrong.
        let failures = disputes.iter().filter(|it| it.is_failure());
        for dispute in disputes.iter().filter(|it| !it.is_failure()).chain(failures) {
            let explanation = dispute.explain(allowance);
            let is_disputed = |row: &ResultRow| row.solver == dispute.solvers[1].name;
            self.blame(&dispute.question, &explanation.mistakes, is_disputed);
            self.tell(&explanation.story.join("\n"))?;
            let Some(rows) = explanation.rows.filter(|_| mem::take(&mut is_first)) else {
                continue;
            };
            if let Some((path, draft)) = output.take() {
                draft.fill(rows.as_bytes())?.commit()?;
                self.tell(&format!("That input is saved as {}.", shown(path)))?;
            } else {
                self.tell("To save that input, add -o FILE.")?;
            }
        }
        if let Some((path, _)) = output {
            terminal::note(format_args!(
                "{} is not written, since there is no input to save",
                shown(path)
            ));
        }
        Ok(())
    }

    /// Names the mistakes behind the answers that the site has rejected, unless a dispute has.
    pub fn explain_rejections(&mut self, rejections: &[(Question, String)]) -> Result<()> {
        for (question, answer) in rejections {
            let Question { puzzle, part, input, .. } = question;
            let mut rows =
                self.rows.iter().filter(|row| row.answers(question) && row.answer == *answer);
            let Some(known) = puzzle
                .descriptor
                .mistakes
                .filter(|_| rows.all(|row| row.mistakes.is_none() && !row.is_default))
            else {
                continue;
            };
            let mistakes = known.matching(input, *part, answer);
            self.blame(question, &mistakes, |row| row.answer == *answer);
            if !mistakes.is_empty() {
                let opening =
                    format!("{} part {part}: the site has rejected {answer}.", puzzle.name());
                self.tell(&format!("{opening}\n{}", Mistake::explain(&mistakes, answer)))?;
            }
        }
        Ok(())
    }

    pub fn sum_up(&mut self, summary: &Summary, is_random: bool) -> Result<()> {
        if let [ours, .., yours] = &*self.rows
            && yours.solver == "yours"
            && !yours.is_wrong()
        {
            self.tell(&format!("Your answer is the same as that of {}.", ours.solver))?;
        }
        self.tell(&summary.sentences(is_random))
    }

    fn blame(
        &mut self,
        question: &Question,
        mistakes: &[Mistake],
        is_meant: impl Fn(&ResultRow) -> bool,
    ) {
        let names = question
            .puzzle
            .descriptor
            .mistakes
            .map(|_| mistakes.iter().map(|it| it.name()).dedup().collect());
        for row in self.rows.iter_mut().filter(|row| row.answers(question) && is_meant(row)) {
            row.mistakes.clone_from(&names);
        }
    }

    fn tell(&mut self, text: &str) -> Result<()> {
        match text {
            "" => {}
            _ if self.is_beside_json => terminal::note(text),
            _ => terminal::line(format_args!("{}{text}", mem::replace(&mut self.gap, "\n")))?,
        }
        Ok(())
    }
}
