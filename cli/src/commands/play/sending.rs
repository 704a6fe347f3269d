//! What one press of `s` does: it sends at most one answer, and only if the disk still gives that.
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

pub enum Sent {
    Right,
    Wrong,
    /// The answer may no longer be what the disk gives, so it has not been sent.
    Stale,
    CalledOff {
        key: char,
    },
    /// The site has not judged it.
    Failed(Error),
}

/// Passes all events on to the reporter, and calls the work off at a key.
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
) -> Sent {
    let mut watcher = KeyWatcher { keyboard, reporter, called_off_by: None };
    let judged = watcher.judge(game, snapshot, part, answer);
    if watcher.called_off_by.is_some() {
        interrupt::set_work_cancelled(false);
    }
    // What was typed during the request was not meant for whatever comes after it.
    watcher.keyboard.listen();
    match (judged, watcher.called_off_by) {
        (Ok(Some(Status::Fine)), _) => Sent::Right,
        (Ok(Some(_)), _) => Sent::Wrong,
        (Err(error), _) if !error.is::<interrupt::CalledOff>() => Sent::Failed(error),
        (_, Some(key)) => Sent::CalledOff { key },
        _ => Sent::Stale,
    }
}

impl KeyWatcher<'_> {
    /// Waits until the site takes an answer, and sends it. Returns `None` if the files have changed meanwhile.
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
        // Another command may hold the site for long, so the disk is looked at only once it is our turn.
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
