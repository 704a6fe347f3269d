//! One account's dealings with the site. All that the site says is recorded.

use std::path::Path;

use advent_automata::Options;
use anyhow::{Context, Result, bail, ensure};

use super::{
    client::Client,
    reply::{self, Reply},
};
use crate::{
    answers::{Accepted, AccountInput, Key, Rejected, Source, Verdict},
    dates::now,
    inputs::Loaded,
    puzzle::Puzzle,
    store::Store,
    terminal,
};

const PORTAL: &str = "if the network has a login page of its own, log in there and try again";

pub struct Account {
    client: Client,
    store: Store,
}

pub struct Submission {
    pub verdict: Verdict,
    pub was_sent: bool,
}

impl Account {
    /// Sends nothing yet, but fails if what the site says could not be kept.
    pub fn open(input_dir: &Path) -> Result<Self> {
        let (client, store) = (Client::new(input_dir)?, Store::in_folder(input_dir));
        store.ensure_writable()?;
        Ok(Self { client, store })
    }

    /// Whether the last request failed for a reason that would hold for any other.
    pub fn is_turned_away(&self) -> bool {
        self.client.is_turned_away.get()
    }

    /// The digest of this account's input, if it has been downloaded before.
    pub fn known_input(&self, puzzle: &Puzzle) -> Result<Option<String>> {
        Ok(self
            .store
            .load()?
            .input_of(&puzzle.stored_name(), &self.client.token.fingerprint())
            .map(String::from))
    }

    /// This account's input, and its digest.
    pub fn download(&self, puzzle: &Puzzle) -> Result<(String, String)> {
        let page = self.client.input(puzzle.date()?)?;
        let loaded = Loaded::new(puzzle, String::new(), page.text.as_bytes(), &Options::new());
        // A reader would take many other things for an input, such as a lone `0`.
        let is_clean = |it: &Loaded| {
            puzzle.descriptor.read.is_none()
                || it.input.rows().lines().eq(page.text.trim_end().lines())
        };
        let is_plausible = !page.text.trim().is_empty() && !reply::is_web_page(&page.text);
        let Some(Loaded { input, odd_size, .. }) =
            loaded.ok().filter(|it| is_plausible && is_clean(it))
        else {
            let text = self.client.quote(&reply::plain_text(&page.text));
            bail!("the site sent something that is not an input: {text}\nhelp: {PORTAL}");
        };
        if let Some(size) = odd_size {
            bail!("the download seems to be cut short: it is {size}\nhelp: try again");
        }
        // A reader has seen that the last row is whole.
        let is_whole =
            page.has_length || page.text.ends_with('\n') || puzzle.descriptor.read.is_some();
        ensure!(is_whole, "the download seems to be cut short\nhelp: try again");
        let (account, digest) = (self.client.token.fingerprint(), puzzle.digest(&input));
        self.store.confirm(&AccountInput {
            puzzle: puzzle.stored_name(),
            account,
            digest: digest.clone(),
        })?;
        Ok((page.text, digest))
    }

    /// The answers of a day that the site has nothing more to say about.
    pub fn all_recorded(&self, puzzle: &Puzzle, digest: &str) -> Result<Option<Vec<String>>> {
        let (known, parts) = (self.store.load()?, if puzzle.date()?.is_last() { 1 } else { 2 });
        let accepted = |part: u8| {
            known.accepted(&puzzle.key(part, digest)).filter(|it| it.source == Source::Site)
        };
        Ok((1..=parts).map(|part| accepted(part).map(|it| it.value.clone())).collect())
    }

    /// The answers that the site has accepted, part 1 first. They are recorded for `digest`.
    pub fn solved(&self, puzzle: &Puzzle, digest: &str) -> Result<Vec<String>> {
        let page = self.client.puzzle(puzzle.date()?)?.text;
        let shown = reply::accepted_answers(&page);
        if shown.is_empty() && !reply::is_puzzle_page(&page) {
            let text = self.client.quote(&reply::plain_text(&page));
            bail!("the reply is not the puzzle's page: {text}\nhelp: {PORTAL}");
        }
        let answers: Option<Vec<String>> =
            shown.iter().map(|it| puzzle.checked_answer(it).ok()).collect();
        let answers = answers.filter(|answers| answers.len() <= puzzle.parts.len());
        let answers =
            answers.context("the puzzle's page shows answers that do not fit this puzzle")?;
        for (part, value) in (1..).zip(&answers) {
            self.accept(puzzle.key(part, digest), value)?;
        }
        Ok(answers)
    }

    /// Judges `answer`, sending it only if there is no other way to know.
    pub fn submit(&self, puzzle: &Puzzle, key: &Key, answer: &str) -> Result<Submission> {
        let judged = |was_sent| {
            Ok(Submission { verdict: self.store.load()?.verdict(key, answer), was_sent })
        };
        let known = self.store.load()?;
        let is_settled =
            known.accepted(key).is_some_and(|accepted| accepted.source == Source::Site);
        if is_settled || matches!(known.verdict(key, answer), Verdict::Rejected { .. }) {
            return judged(false);
        }
        if let wait @ 1.. = known.wait_until.saturating_sub(now()) {
            bail!("the site has set a wait, so nothing was sent\nhelp: try again in {wait} s");
        }
        let own = self
            .known_input(puzzle)?
            .map_or_else(|| self.download(puzzle).map(|(_, digest)| digest), Ok)?;
        ensure!(
            own == key.digest,
            "your file is not this account's input, so nothing was sent\nhelp: `fetch {} --force` replaces it",
            puzzle.name()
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

        match reply::verdict(&self.client.answer(puzzle.date()?, key.part, answer)?.text) {
            Reply::Right => self
                .accept(key.clone(), answer)
                .context("the site accepted the answer, but it is not recorded")?,
            Reply::Wrong { hint, wait } => {
                let rejected = Rejected { key: key.clone(), value: answer.into(), hint };
                self.store
                    .reject(&rejected)
                    .context("the site rejected the answer, but it is not recorded")?;
                if wait > 0 {
                    self.store.wait_until(now() + wait + 1)?;
                    terminal::note(format_args!("the site takes no answer for {wait} s"));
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

    fn accept(&self, key: Key, value: &str) -> Result<()> {
        let accepted = Accepted { key, value: value.into(), source: Source::Site };
        if let Some(old) = self.store.accept(&accepted)? {
            let Key { puzzle, part, .. } = accepted.key;
            terminal::note(format_args!(
                "{puzzle} part {part}: the site's {} replaces the recorded {old}",
                accepted.value
            ));
        }
        Ok(())
    }
}
