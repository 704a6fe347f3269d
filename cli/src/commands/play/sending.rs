//! What one press of `s` does: it sends at most one answer, and only if the code, the examples and the input
//! have not changed since that answer was found.
//!
//! Every wait on the way reports its progress, and each report is a chance to look for the key `c`.

use anyhow::{Context, Error, Result};

use super::pass::{Game, Snapshot};
use crate::{
    commands::submit,
    model::{Event, Listener, Position, Stage, Status},
    report::Reporter,
    site::Account,
    system::{clock::now, interrupt, keyboard::Keyboard},
};

pub enum Sending {
    Right,
    Wrong,
    /// The files may have changed since the answer was found, so it has not been sent.
    Stale,
    CalledOff {
        key: char,
    },
    /// An error kept the site from judging the answer.
    Failed(Error),
}

/// A listener that passes all events on to the reporter, and cancels the sending if `c` or `q` is pressed.
struct KeyWatcher<'a> {
    keyboard: &'a mut Keyboard,
    reporter: &'a mut Reporter,
    called_off_by: Option<char>,
}

pub fn send(
    game: &Game,
    snapshot: &Snapshot,
    part: u8,
    answer: &str,
    keyboard: &mut Keyboard,
    reporter: &mut Reporter,
) -> Sending {
    let mut watcher = KeyWatcher { keyboard, reporter, called_off_by: None };
    let judged = watcher.judge(game, snapshot, part, answer);
    if watcher.called_off_by.is_some() {
        interrupt::set_work_cancelled(false);
    }
    // Discard the keys typed during the request, which were not meant for whatever comes after it.
    watcher.keyboard.listen();
    match (judged, watcher.called_off_by) {
        (Ok(Some(Status::Fine)), _) => Sending::Right,
        (Ok(Some(_)), _) => Sending::Wrong,
        (Err(error), _) if !error.is::<interrupt::CalledOff>() => Sending::Failed(error),
        (_, Some(key)) => Sending::CalledOff { key },
        _ => Sending::Stale,
    }
}

impl KeyWatcher<'_> {
    /// Waits until the site takes answers again, and sends this one. Returns `None` if the files have changed
    /// meanwhile.
    fn judge(
        &mut self,
        game: &Game,
        snapshot: &Snapshot,
        part: u8,
        answer: &str,
    ) -> Result<Option<Status>> {
        let Game { project, puzzle, .. } = *game;
        let answer = submit::sendable(&puzzle, answer)?;
        let input = snapshot.input.as_ref().context("there is no input")?;
        loop {
            let time = now();
            let seconds = project.store().load()?.wait_until.saturating_sub(time);
            let stage = Stage::Waiting { answer: answer.clone(), seconds };
            self.reporter.status(&Position {
                puzzle,
                open_part: Some(part),
                stage,
                has_examples_only: false,
            });
            if seconds == 0 {
                break;
            }
            interrupt::wait_until(|| {
                self.look_for_key();
                now() != time
            })?;
        }
        // Another command may hold the site's lock for long, so we look for changed files only once we have it.
        let account = Account::open(&project.input_dir, project.store(), self)?;
        if !game.still_has(snapshot, part, self) {
            return Ok(None);
        }
        submit::judge(account, puzzle, part, input, &answer, self).map(Some)
    }

    fn look_for_key(&mut self) {
        if let Some(key) = self.keyboard.any_of(&['c', 'q']) {
            self.called_off_by = Some(key);
            interrupt::set_work_cancelled(true);
        }
    }
}

impl Listener for KeyWatcher<'_> {
    fn hear(&mut self, event: Event) {
        if matches!(event, Event::Progress(_)) {
            self.look_for_key();
        }
        self.reporter.hear(event);
    }
}
