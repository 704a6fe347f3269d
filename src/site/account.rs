//! One account's dealings with the site. All that the site says is recorded.

use std::{path::Path, time::SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use num_bigint::BigUint;

use super::{
    client::Client,
    reply::{self, Reply},
};
use crate::{
    Grid, Options,
    runner::{
        Advent, Puzzle,
        answers::{Accepted, AccountInput, Key, Rejected, Source, Store, Verdict, digest},
    },
};

pub struct Account<'a> {
    client: Client,
    store: Store,
    /// Hears of whatever the user should know along the way.
    note: &'a dyn Fn(String),
}

pub struct Submission {
    pub verdict: Verdict,
    pub was_sent: bool,
}

impl<'a> Account<'a> {
    /// Sends nothing yet, but fails if what the site says could not be kept.
    pub fn open(input_dir: &Path, note: &'a dyn Fn(String)) -> Result<Self> {
        let (client, store) = (Client::new(input_dir)?, Store::in_folder(input_dir));
        store.load()?;
        store.ensure_writable()?;
        Ok(Self { client, store, note })
    }

    /// The digest of this account's grid, if it has been downloaded before.
    pub fn known_grid(&self, puzzle: &Puzzle) -> Result<Option<String>> {
        Ok(self.store.load()?.input_of(puzzle, &self.client.token.fingerprint()).map(String::from))
    }

    /// This account's input, and the digest of its grid.
    pub fn download(&self, puzzle: &Puzzle) -> Result<(String, String)> {
        let advent = advent(puzzle)?;
        let page = self.client.input(advent)?;
        let reading = Grid::read(page.text.as_bytes(), &Options::new()).ok();
        // The reader would take many other things for a grid, such as a lone `0`.
        let is_plain = page.text.chars().all(|c| "#.\r\n".contains(c));
        let Some(grid) = reading.map(|reading| reading.grid).filter(|_| is_plain) else {
            bail!(
                "the site sent something that is not a grid: {}",
                self.client.quote(&reply::plain_text(&page.text))
            );
        };
        ensure!(
            page.is_framed || (grid.height(), grid.width()) == advent.size,
            "the download seems to be cut short\nhelp: try again"
        );
        let input = AccountInput {
            puzzle: puzzle.name,
            account: self.client.token.fingerprint(),
            grid: digest(&grid),
        };
        self.store.confirm(&input)?;
        Ok((page.text, input.grid))
    }

    /// The answers that the site has accepted, part 1 first. They are recorded for `grid`.
    pub fn solved(&self, puzzle: &Puzzle, grid: &str) -> Result<Vec<BigUint>> {
        let page = self.client.puzzle(advent(puzzle)?)?;
        let answers = reply::accepted_answers(&page.text)
            .filter(|answers| answers.len() <= puzzle.parts.len());
        let answers =
            answers.context("the puzzle page shows answers that do not fit this puzzle")?;
        for (&part, value) in puzzle.parts.iter().zip(&answers) {
            self.accept(Key { puzzle: puzzle.name, part, grid: grid.into() }, value.clone())?;
        }
        Ok(answers)
    }

    /// Judges `answer`, sending it only if there is no other way to know.
    pub fn submit(&self, puzzle: &Puzzle, key: &Key, answer: &BigUint) -> Result<Submission> {
        let judged = |was_sent| {
            Ok(Submission { verdict: self.store.load()?.verdict(key, answer), was_sent })
        };
        let known = self.store.load()?;
        if matches!(known.verdict(key, answer), Verdict::Rejected { .. }) {
            return judged(false);
        }
        if let wait @ 1.. = known.wait_until.saturating_sub(now()) {
            bail!("the site has set a wait, so nothing was sent\nhelp: try again in {wait} s");
        }
        let own = self
            .known_grid(puzzle)?
            .map_or_else(|| self.download(puzzle).map(|(_, grid)| grid), Ok)?;
        ensure!(
            own == key.grid,
            "your file is not this account's input, so nothing was sent\nhelp: `automata fetch {} --force` replaces it",
            puzzle.name
        );

        let (part, solved) = (usize::from(key.part), self.solved(puzzle, &own)?.len());
        if solved >= part || known.verdict(key, answer).is_wrong() {
            return judged(false);
        }
        ensure!(
            solved + 1 == part,
            "part {part} is still locked, so nothing was sent\nhelp: submit part {} first",
            solved + 1
        );

        match reply::verdict(&self.client.answer(advent(puzzle)?, key.part, answer)?.text) {
            Reply::Right => self
                .accept(key.clone(), answer.clone())
                .context("the site accepted the answer, but it is not recorded")?,
            Reply::Wrong { hint, wait } => {
                let rejected = Rejected { key: key.clone(), value: answer.clone(), hint };
                self.store
                    .reject(&rejected)
                    .context("the site rejected the answer, but it is not recorded")?;
                if wait > 0 {
                    self.store.wait_until(now() + wait + 1)?;
                    (self.note)(format!("the site takes no answer for {wait} s"));
                }
            }
            Reply::TooSoon { wait } => {
                self.store.wait_until(now() + wait + 1)?;
                bail!(
                    "the site did not judge the answer, since it came too soon after another\nhelp: wait {wait} s and try again"
                );
            }
            // The part may have been solved elsewhere in the meantime.
            Reply::WrongLevel => ensure!(
                self.solved(puzzle, &own)?.len() >= part,
                "the site did not judge the answer: part {part} is not the level to solve"
            ),
            Reply::Other(message) => bail!(
                "the site's reply is not understood, so nothing is recorded: {}",
                self.client.quote(&message)
            ),
        }
        judged(true)
    }

    fn accept(&self, key: Key, value: BigUint) -> Result<()> {
        let accepted = Accepted { key, value, source: Source::Site };
        if let Some(old) = self.store.accept(&accepted)? {
            let Key { puzzle, part, .. } = accepted.key;
            (self.note)(format!(
                "{puzzle} part {part}: the site's {} replaces the recorded {old}",
                accepted.value
            ));
        }
        Ok(())
    }
}

/// The puzzle's place on the site.
pub fn advent(puzzle: &Puzzle) -> Result<Advent> {
    let name = puzzle.name;
    puzzle.advent.ok_or_else(|| anyhow!("{name} is not on adventofcode.com\nhelp: keep its answer with `automata record {name} ANSWER`"))
}

/// In seconds since 1970.
fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
