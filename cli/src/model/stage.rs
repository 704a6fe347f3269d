//! Where a player stands after a pass of `play`.

use super::{Verdict, objection::Objection, outcome::Failure, puzzle::Puzzle, trial::Trial};

/// The player's progress on a puzzle, as the status line of `play` shows it.
pub struct Position {
    pub puzzle: Puzzle,
    /// The first part without an accepted answer, if there is one.
    pub open_part: Option<u8>,
    pub stage: Stage,
    /// Whether the player has switched the input off.
    pub has_examples_only: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// Nothing was run: the crate does not compile, or another error has been reported.
    NotRun,
    NotWritten,
    ExampleFails,
    /// Only examples were to be run, and none of the player's own fails.
    Examples {
        count: usize,
        has_failed_guess: bool,
    },
    NoInput,
    SolverFails,
    /// The answer is a drawing whose letters we cannot read.
    UnreadDrawing,
    /// The answer is known to be wrong.
    Wrong(String),
    /// The answer is ready to send. No other stage lets one be sent.
    Ready {
        answer: String,
        has_failed_guess: bool,
    },
    /// The answer will be sent once the site's wait is over.
    Waiting {
        answer: String,
        seconds: u64,
    },
    /// Every answer is the accepted one.
    Solved,
}

impl Stage {
    /// Whether one of the player's own examples fails, in which case the real input is not run.
    pub fn is_blocked_by(examples: &[Trial]) -> bool {
        examples.iter().any(|trial| Objection::about_example(trial).is_some())
    }

    pub fn after_only(examples: &[Trial]) -> Self {
        if Self::is_blocked_by(examples) {
            Self::ExampleFails
        } else if examples
            .iter()
            .any(|trial| trial.has_failure(|failure| *failure == Failure::NotWritten))
        {
            Self::NotWritten
        } else {
            Self::Examples {
                count: examples.len(),
                has_failed_guess: examples.iter().any(Trial::is_a_failed_guess),
            }
        }
    }

    /// Returns the stage after a pass over the examples and the real input. `on_input` is the open part's
    /// trial, or those of all parts if none is open.
    pub fn after(examples: &[Trial], on_input: &[Trial], open_part: Option<u8>) -> Self {
        if Self::is_blocked_by(examples) {
            return Self::ExampleFails;
        }
        let worst = on_input.iter().max_by_key(|trial| trial.status());
        let Some(attempt) = worst.and_then(|trial| trial.attempts().next()) else {
            return Self::NoInput;
        };
        // The site has accepted nothing for an open part, so a recorded answer can only be the user's own.
        let differs_from_record = matches!(attempt.verdict(), Verdict::Differs { .. });
        match attempt.outcome {
            Err(Failure::NotWritten) => Self::NotWritten,
            Err(_) => Self::SolverFails,
            Ok(_) if attempt.trial.question.input.is_sample => Self::NoInput,
            Ok(answer) if attempt.is_wrong() && !(open_part.is_some() && differs_from_record) => {
                Self::Wrong(answer.value().into())
            }
            Ok(_) if open_part.is_none() => Self::Solved,
            Ok(answer) if answer.is_an_unread_drawing() => Self::UnreadDrawing,
            Ok(answer) => Self::Ready {
                answer: answer.value().into(),
                has_failed_guess: examples.iter().any(Trial::is_a_failed_guess),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::{
        Expectation, InputName,
        fixtures::{answer, trial},
    };

    fn failing_example(name: InputName) -> [Trial; 1] {
        let mut example = trial(&[answer("1")]);
        example.question.expectation = Expectation::Published("2".into());
        Arc::make_mut(&mut example.question.input).name = name;
        [example]
    }

    #[test]
    fn only_the_players_own_example_stands_in_the_way() {
        let on_input = [trial(&[answer("7")])];
        let own = failing_example(InputName::Example(1));
        assert_eq!(Stage::after(&own, &on_input, Some(1)), Stage::ExampleFails);
        let guessed = failing_example(InputName::GuessedExample(1));
        let ready = Stage::Ready { answer: "7".into(), has_failed_guess: true };
        assert_eq!(Stage::after(&guessed, &on_input, Some(1)), ready);
    }

    #[test]
    fn a_day_is_not_solved_while_a_part_fails() {
        let [right, broken] =
            [answer("7"), Err(Failure::ReturnedNone)].map(|outcome| trial(&[outcome]));
        assert_eq!(Stage::after(&[], &[right.clone(), right.clone()], None), Stage::Solved);
        assert_eq!(Stage::after(&[], &[broken, right], None), Stage::SolverFails);
    }
}
