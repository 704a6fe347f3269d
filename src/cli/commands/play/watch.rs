//! The loop of `play`: a pass, and then a wait for a save or a key.
//!
//! A save sets the flag that every stopwatch checks, so it stops a build or a solver just as Ctrl-C does.
//! Each pass has a new watcher, so the files that we write between passes are no saves.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::pass::{Game, Pass};
use crate::{
    commands::{day_files, submit},
    model::{Input, Position, Stage, Status},
    plan,
    project::{
        PlayerCrate,
        saves::{self, Saves},
    },
    report::{Keyboard, Reporter},
    system::{clock::now, interrupt},
};

const TICK: Duration = Duration::from_millis(20);
/// The status line is drawn again this often, since a wait runs down and Ctrl-Z clears it.
const REDRAW: Duration = Duration::from_millis(500);

/// What ends the wait after a pass.
enum Next {
    Pass,
    /// A pass, after asking the site for whatever is missing.
    FetchAndPass,
    Quit,
}

struct Player<'a> {
    game: &'a Game<'a>,
    keyboard: Keyboard,
    reporter: &'a mut Reporter,
}

pub fn until_quit(game: &Game, player_crate: &PlayerCrate, reporter: &mut Reporter) -> Result<()> {
    let Game { project, puzzle, .. } = game;
    let source_folders = saves::source_folders(player_crate, reporter);
    let keyboard = Keyboard::open().context("cannot read the keyboard")?;
    let mut player = Player { game, keyboard, reporter };
    loop {
        let saves = Saves::watch(project, &source_folders)?;
        let next = player.pass_and_wait();
        drop(saves);
        match next {
            Next::Pass => {}
            Next::FetchAndPass => day_files::complete(project, puzzle, player.reporter),
            Next::Quit => return Ok(()),
        }
    }
}

impl Player<'_> {
    fn pass_and_wait(&mut self) -> Next {
        let Game { project, puzzle, .. } = *self.game;
        let open_part = plan::open_part(project, &puzzle);
        self.reporter.begin_pass(&puzzle, open_part);
        let Pass { stage, input, .. } =
            self.game.pass(open_part, self.reporter).unwrap_or_else(|error| {
                if !interrupt::must_stop() {
                    self.reporter.error(&error);
                }
                Pass { stage: Stage::NotRun, status: Status::NotDone, input: None }
            });

        if interrupt::is_work_cancelled() {
            self.keyboard.stop_listening();
            return Next::Pass;
        }

        let mut position = Position { puzzle, open_part, stage };
        self.keyboard.listen();
        let next = loop {
            if let Some(next) = self.step(&mut position, input.as_deref()) {
                break next;
            }
        };
        self.reporter.end_status();
        self.keyboard.stop_listening();
        next
    }

    /// Shows the status, and acts on a key or a save if one comes soon.
    fn step(&mut self, position: &mut Position, input: Option<&Input>) -> Option<Next> {
        self.reporter.status(position);
        let key = match self.next_key() {
            Ok(key) => key,
            Err(next) => return Some(next),
        };
        match (key, position.stage.clone()) {
            (Some('q' | '\x04'), _) => Some(Next::Quit),
            (Some('c'), Stage::Waiting { answer, .. }) => {
                position.stage = Stage::Ready { answer, has_failed_guess: false };
                None
            }
            (_, Stage::Waiting { answer, .. }) => self.send_when_allowed(position, input?, answer),
            (Some('r'), _) => Some(Next::FetchAndPass),
            (Some('s'), Stage::Ready { answer, .. })
                if self.is_meant(&answer, position.open_part?) =>
            {
                self.send_when_allowed(position, input?, answer)
            }
            _ => None,
        }
    }

    /// A save comes before any key, so that no answer is sent for code that has changed.
    fn next_key(&mut self) -> Result<Option<char>, Next> {
        let start = Instant::now();
        while start.elapsed() < REDRAW {
            thread::sleep(TICK);
            interrupt::die_if_pending();
            if interrupt::is_work_cancelled() {
                return Err(Next::Pass);
            }
            if let Some(key) = self.keyboard.key().map_err(|_| Next::Quit)? {
                return Ok(Some(key.to_ascii_lowercase()));
            }
        }
        Ok(None)
    }

    fn is_meant(&mut self, answer: &str, part: u8) -> bool {
        let qualms = plan::qualms_about(answer, self.game.project, &self.game.puzzle, part);
        self.keyboard.stop_listening();
        let is_meant = self.reporter.may_send_despite(&qualms);
        self.keyboard.listen();
        is_meant
    }

    fn send_when_allowed(
        &mut self,
        position: &mut Position,
        input: &Input,
        answer: String,
    ) -> Option<Next> {
        let Game { project, puzzle, .. } = self.game;
        let wait =
            || project.store().load().map_or(0, |answers| answers.wait_until.saturating_sub(now()));
        if let seconds @ 1.. = wait() {
            position.stage = Stage::Waiting { answer, seconds };
            return None;
        }
        let part = position.open_part?;
        let judged = submit::sendable(puzzle, &answer)
            .and_then(|answer| submit::judge(project, *puzzle, part, input, answer, self.reporter));
        // A second press during the request must not send anything.
        self.keyboard.listen();
        position.stage = match judged {
            Ok(Status::Fine) => return Some(Next::FetchAndPass),
            Ok(_) => Stage::Wrong(answer),
            Err(error) => {
                self.reporter.error(&error);
                // If the site has only now told us of a wait, the answer was not judged.
                match wait() {
                    0 => Stage::Ready { answer, has_failed_guess: false },
                    seconds => Stage::Waiting { answer, seconds },
                }
            }
        };
        None
    }
}
