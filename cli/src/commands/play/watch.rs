//! The loop of `play`: a pass, and then a wait for a save or a key.
//!
//! A save sets the flag that `interrupt::must_stop` reads, so it stops a build or a solver just as Ctrl-C
//! does. Each pass has a new watcher, so the files that we write between passes do not count as saves.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{
    day_after,
    pass::{Game, Pass},
    puzzle_on,
    sending::{self, Sending},
    start_day,
};
use crate::{
    commands::{day_files, examples::drop_guesses, read},
    model::{Date, Listener, Notice, Objection, Position, Question, Stage, Status},
    plan,
    project::{PlayerCrate, saves::Saves},
    report::Reporter,
    system::{interrupt, keyboard::Keyboard},
};

const TICK: Duration = Duration::from_millis(20);
/// How often the status line is drawn again, since a wait runs down and Ctrl-Z clears the line.
const REDRAW: Duration = Duration::from_millis(500);

/// What to do once the wait after a pass ends.
enum Next {
    Pass,
    /// A pass, after asking the site for whatever is missing.
    FetchAndPass,
    /// Like `FetchAndPass`, but first drop the guessed examples that the accepted solver contradicts.
    Accepted {
        contradicted: Vec<Question>,
    },
    Day(Date),
    Quit,
}

struct Watch<'a> {
    game: Game<'a>,
    keyboard: Keyboard,
    reporter: &'a mut Reporter,
    /// The part whose answer the player has chosen to send although the guessed example fails.
    guess_overruled_in: Option<u8>,
}

pub fn until_quit(game: Game, player_crate: &PlayerCrate, reporter: &mut Reporter) -> Result<()> {
    let project = game.project;
    let keyboard = Keyboard::open().context("cannot read the keyboard")?;
    let mut watch = Watch { game, keyboard, reporter, guess_overruled_in: None };
    loop {
        let saves = Saves::watch(project, player_crate, &watch.game.puzzle, watch.reporter)?;
        let next = watch.pass_and_wait();
        drop(saves);
        match next {
            Next::Pass => {}
            Next::Accepted { contradicted } => {
                drop_guesses(project, &contradicted, watch.reporter);
                day_files::complete(project, &watch.game.puzzle, watch.reporter);
            }
            Next::FetchAndPass => {
                day_files::complete(project, &watch.game.puzzle, watch.reporter);
            }
            Next::Day(date) => match puzzle_on(date, player_crate, watch.reporter) {
                Ok(puzzle) => {
                    start_day(project, player_crate, &puzzle, watch.reporter);
                    watch.game.puzzle = puzzle;
                    watch.guess_overruled_in = None;
                }
                Err(error) => watch.reporter.error(&error),
            },
            Next::Quit => return Ok(()),
        }
    }
}

impl Watch<'_> {
    fn pass_and_wait(&mut self) -> Next {
        let Game { project, puzzle, has_examples_only, .. } = self.game;
        let open_part = plan::open_part(project, &puzzle);
        self.reporter.begin_pass(&puzzle, open_part);
        let pass = self.game.pass(open_part, self.reporter).unwrap_or_else(|error| {
            if !interrupt::must_stop() {
                self.reporter.error(&error);
            }
            Pass {
                stage: Stage::NotRun,
                status: Status::NotDone,
                snapshot: None,
                failed_guesses: Vec::new(),
            }
        });

        if interrupt::is_work_cancelled() {
            self.keyboard.stop_listening();
            return Next::Pass;
        }

        // The stars may have been earned in a browser. Dropping a guess is a save, so a new pass follows.
        if pass.stage == Stage::Solved && plan::has_first_star(project, &puzzle) {
            drop_guesses(project, &pass.failed_guesses, self.reporter);
        }
        let mut position =
            Position { puzzle, open_part, stage: pass.stage.clone(), has_examples_only };
        self.keyboard.listen();
        let next = loop {
            if let Some(next) = self.step(&mut position, &pass) {
                break next;
            }
        };
        self.reporter.end_status();
        self.keyboard.stop_listening();
        next
    }

    /// Shows the status, and acts on a key or a save if one comes soon.
    fn step(&mut self, position: &mut Position, pass: &Pass) -> Option<Next> {
        self.reporter.status(position);
        match self.next_key() {
            Err(next) => Some(next),
            Ok(Some('q' | '\x04')) => Some(Next::Quit),
            Ok(Some('r')) => Some(Next::FetchAndPass),
            Ok(Some('s')) => self.send(position, pass),
            Ok(Some('e')) => {
                self.game.has_examples_only ^= true;
                Some(Next::Pass)
            }
            Ok(Some('t')) => {
                self.attempt(|game, reporter| read::show(game.project, &game.puzzle, reporter));
                None
            }
            Ok(Some('n')) => self.attempt(|game, _| day_after(&game.puzzle)).map(Next::Day),
            Ok(_) => None,
        }
    }

    /// Runs the action of a key. If that fails, it prints the error and returns `None`, so that `play` goes on.
    fn attempt<T>(&mut self, action: impl FnOnce(&Game, &mut Reporter) -> Result<T>) -> Option<T> {
        action(&self.game, self.reporter).inspect_err(|error| self.reporter.error(error)).ok()
    }

    /// Waits up to `REDRAW` for a key. Returns `Err` with what to do next if a file is saved, which takes
    /// priority over any key, or if the keyboard cannot be read.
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

    fn send(&mut self, position: &mut Position, pass: &Pass) -> Option<Next> {
        let snapshot = pass.snapshot.as_ref()?;
        let Stage::Ready { answer, has_failed_guess } = position.stage.clone() else { return None };
        let part = position.open_part?;
        self.keyboard.ignore_while_held('s');
        if !self.is_meant(&answer, part, has_failed_guess) {
            return None;
        }
        match sending::send(&self.game, snapshot, part, &answer, &mut self.keyboard, self.reporter)
        {
            Sending::Right => {
                return Some(Next::Accepted { contradicted: pass.failed_guesses.clone() });
            }
            Sending::Wrong => position.stage = Stage::Wrong(answer),
            Sending::Stale => {
                self.reporter.notice(Notice::Note(
                    "nothing was sent, since the code, the input or an example has changed".into(),
                ));
                return Some(Next::Pass);
            }
            Sending::Failed(error) => self.reporter.error(&error),
            Sending::CalledOff { key: 'q' } => return Some(Next::Quit),
            Sending::CalledOff { .. } => {}
        }
        None
    }

    fn is_meant(&mut self, answer: &str, part: u8, has_failed_guess: bool) -> bool {
        let mut objections =
            plan::objections_to(answer, self.game.project, &self.game.puzzle, part);
        if has_failed_guess && self.guess_overruled_in != Some(part) {
            objections.push(Objection::GuessFails);
        }
        if objections.is_empty() {
            return true;
        }
        self.keyboard.stop_listening();
        let is_meant = self.reporter.may_send_despite(&objections);
        self.keyboard.listen();
        if is_meant && has_failed_guess {
            self.guess_overruled_in = Some(part);
        }
        is_meant
    }
}
