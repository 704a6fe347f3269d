//! The loop of `play`: a pass, and then a wait for a save or a key.
//!
//! A save sets the flag that every stopwatch checks, so it stops a build or a solver just as Ctrl-C does.
//! Each pass has a new watcher, so the files that we write between passes are no saves.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{
    pass::{Game, Grounds, Pass},
    sending::{self, Sent},
};
use crate::{
    commands::day_files,
    model::{Listener, Notice, Position, Qualm, Stage, Status},
    plan,
    project::{
        PlayerCrate,
        saves::{self, Saves},
    },
    report::{Keyboard, Reporter},
    system::interrupt,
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
    /// The part whose answer the player has chosen to send although the guessed example fails.
    guess_overruled_in: Option<u8>,
}

pub fn until_quit(game: &Game, player_crate: &PlayerCrate, reporter: &mut Reporter) -> Result<()> {
    let Game { project, puzzle, .. } = game;
    let source_folders = saves::source_folders(player_crate, reporter);
    let keyboard = Keyboard::open().context("cannot read the keyboard")?;
    let mut player = Player { game, keyboard, reporter, guess_overruled_in: None };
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
        let Pass { stage, grounds, .. } =
            self.game.pass(open_part, self.reporter).unwrap_or_else(|error| {
                if !interrupt::must_stop() {
                    self.reporter.error(&error);
                }
                Pass { stage: Stage::NotRun, status: Status::NotDone, grounds: None }
            });

        if interrupt::is_work_cancelled() {
            self.keyboard.stop_listening();
            return Next::Pass;
        }

        let mut position = Position { puzzle, open_part, stage };
        self.keyboard.listen();
        let next = loop {
            if let Some(next) = self.step(&mut position, grounds.as_ref()) {
                break next;
            }
        };
        self.reporter.end_status();
        self.keyboard.stop_listening();
        next
    }

    /// Shows the status, and acts on a key or a save if one comes soon.
    fn step(&mut self, position: &mut Position, grounds: Option<&Grounds>) -> Option<Next> {
        self.reporter.status(position);
        match self.next_key() {
            Err(next) => Some(next),
            Ok(Some('q' | '\x04')) => Some(Next::Quit),
            Ok(Some('r')) => Some(Next::FetchAndPass),
            Ok(Some('s')) => self.send(position, grounds?),
            Ok(_) => None,
        }
    }

    /// A save comes before any key.
    fn next_key(&mut self) -> Result<Option<char>, Next> {
        let start = Instant::now();
        while start.elapsed() < REDRAW {
            thread::sleep(TICK);
            interrupt::die_if_pending();
            if interrupt::is_work_cancelled() {
                self.keyboard.note_release();
                return Err(Next::Pass);
            }
            if let Some(key) = self.keyboard.key().map_err(|_| Next::Quit)? {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    fn send(&mut self, position: &mut Position, grounds: &Grounds) -> Option<Next> {
        let Stage::Ready { answer, has_failed_guess } = position.stage.clone() else { return None };
        let part = position.open_part?;
        self.keyboard.ignore_while_held('s');
        if !self.is_meant(&answer, part, has_failed_guess) {
            return None;
        }
        match sending::send(self.game, grounds, part, &answer, &mut self.keyboard, self.reporter) {
            Sent::Right => return Some(Next::FetchAndPass),
            Sent::Wrong => position.stage = Stage::Wrong(answer),
            Sent::Stale => {
                self.reporter.notice(Notice::AnswerIsStale);
                return Some(Next::Pass);
            }
            Sent::Failed(error) => self.reporter.error(&error),
            Sent::CalledOff { key: 'q' } => return Some(Next::Quit),
            Sent::CalledOff { .. } => {}
        }
        None
    }

    fn is_meant(&mut self, answer: &str, part: u8, has_failed_guess: bool) -> bool {
        let mut qualms = plan::qualms_about(answer, self.game.project, &self.game.puzzle, part);
        if has_failed_guess && self.guess_overruled_in != Some(part) {
            qualms.push(Qualm::GuessFails);
        }
        if qualms.is_empty() {
            return true;
        }
        self.keyboard.stop_listening();
        let is_meant = self.reporter.may_send_despite(&qualms);
        self.keyboard.listen();
        if is_meant && has_failed_guess {
            self.guess_overruled_in = Some(part);
        }
        is_meant
    }
}
