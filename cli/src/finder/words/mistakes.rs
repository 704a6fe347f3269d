//! The words for known mistakes.

use itertools::Itertools;

use crate::finder::{finding::RejectedAnswer, mistakes::NamedMistake};

/// Says which mistakes *would* give an answer. It claims no more, since a match can be chance.
pub fn would_give(answer: &str, mistakes: &[NamedMistake]) -> String {
    let explain = |mistake: &NamedMistake| {
        format!(
            "{answer} is what the mistake `{}` would give:\n{}",
            mistake.name,
            explained(mistake)
        )
    };
    mistakes.iter().map(explain).join("\n")
}

/// Says what is wrong and how to mend it, in indented lines.
pub fn explained(NamedMistake { fault, cure, twins, .. }: &NamedMistake) -> String {
    const MOST_TWINS: usize = 3;
    let mut lines = vec![fault.clone()];
    if !twins.is_empty() {
        lines.push(
            "Our inputs cannot tell that from a mirror image or a near twin, so it may also be:"
                .into(),
        );
        lines.extend(twins.iter().take(MOST_TWINS).map(|twin| format!("- {twin}")));
    }
    if twins.len() > MOST_TWINS {
        lines.push(format!("- One of {} more like these.", twins.len() - MOST_TWINS));
    }
    lines.push(cure.clone());
    lines.iter().map(|line| format!("    {line}")).join("\n")
}

pub fn rejected_answer(
    RejectedAnswer { question, answer, mistakes, .. }: &RejectedAnswer,
) -> String {
    if mistakes.is_empty() {
        return String::new();
    }
    format!(
        "{} part {}: the site has rejected {answer}.\n{}",
        question.puzzle.name(),
        question.part,
        would_give(answer, mistakes)
    )
}
