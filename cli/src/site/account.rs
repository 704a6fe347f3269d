//! One account's dealings with the site. All that the site says is recorded.

use std::path::Path;

use advent_automata::Options;
use anyhow::{Context, Result, bail, ensure};

use super::{
    article::{Article, articles_in},
    client::{Client, quote},
    reply::{self, Reply},
};
use crate::{
    answers::{AccountInput, Store},
    model::{Accepted, Date, InputName, Key, Listener, Notice, Puzzle, Rejection, Source, Verdict},
    project::inputs::Loaded,
    system::clock::now,
};

const PORTAL: &str = "if the network has a login page of its own, log in there and try again";

pub struct Account {
    client: Client,
    store: Store,
}

pub struct Download {
    pub text: String,
    pub digest: String,
}

pub struct Submission {
    pub verdict: Verdict,
    /// The date of the puzzle that the answer was sent to, or `None` if the verdict was known without sending.
    pub sent_to: Option<Date>,
}

impl Account {
    /// Finds the session token, and takes the lock that lets one command at a time use the site. It sends
    /// nothing yet, but fails if `answers.toml` cannot be written, since the site's replies would be lost.
    pub fn open(input_dir: &Path, store: Store, listener: &mut dyn Listener) -> Result<Self> {
        let client = Client::new(input_dir, listener)?;
        store.ensure_writable()?;
        Ok(Self { client, store })
    }

    /// Whether the last request failed for a reason that would hold for any other, such as a refused token.
    pub fn is_turned_away(&self) -> bool {
        self.client.is_turned_away
    }

    /// Returns the digest of this account's input, if it has been downloaded before.
    pub fn known_input(&self, puzzle: &Puzzle) -> Result<Option<String>> {
        let answers = self.store.load()?;
        let account = self.client.token.account_id();
        Ok(answers.input_of(puzzle.stored_name, &account).map(String::from))
    }

    pub fn download(&mut self, puzzle: &Puzzle, listener: &mut dyn Listener) -> Result<Download> {
        let page = self.client.input(puzzle.date()?, listener)?;
        let Some(Loaded { input, notices }) = as_input(puzzle, &page.text) else {
            let text = quote(&reply::plain_text(&page.text));
            bail!("the site sent something that is not an input: {text}\nhelp: {PORTAL}");
        };
        for notice in notices {
            if let Notice::OddSize { size, .. } = notice {
                bail!("the download seems to be cut short: it is {size}\nhelp: try again");
            }
        }
        // For a grid, the reader has already checked that the last row is whole.
        let is_whole = page.has_length || page.text.ends_with('\n') || puzzle.automaton().is_some();
        ensure!(is_whole, "the download seems to be cut short\nhelp: try again");

        let digest = puzzle.digest(&input);
        let account = self.client.token.account_id();
        let confirmed =
            AccountInput { puzzle: puzzle.stored_name.into(), account, digest: digest.clone() };
        self.store.confirm(&confirmed, listener)?;
        Ok(Download { text: page.text, digest })
    }

    /// Returns the recorded answers to all parts, or `None` unless the site has confirmed every one of them.
    pub fn all_recorded(&self, puzzle: &Puzzle, digest: &str) -> Result<Option<Vec<String>>> {
        let answers = self.store.load()?;
        let parts = if puzzle.date()?.is_last() { 1 } else { 2 };
        let sites_answer =
            |part: u8| answers.record(&puzzle.key(part, digest)).sites_answer().map(String::from);
        Ok((1..=parts).map(sites_answer).collect())
    }

    /// Reads the answers off the puzzle's page, part 1 first, and records them for `digest`.
    pub fn accepted_answers(
        &mut self,
        puzzle: &Puzzle,
        digest: &str,
        listener: &mut dyn Listener,
    ) -> Result<Vec<String>> {
        let page = self.puzzle_page(puzzle, listener)?;
        self.record_answers_on(&page, puzzle, digest, listener)
    }

    /// Fetches the text of the parts that the account can see. If the account's input is known, it also
    /// records the answers that the page shows.
    pub fn articles(
        &mut self,
        puzzle: &Puzzle,
        listener: &mut dyn Listener,
    ) -> Result<Vec<Article>> {
        let page = self.puzzle_page(puzzle, listener)?;
        if let Some(digest) = self.known_input(puzzle)? {
            self.record_answers_on(&page, puzzle, &digest, listener)?;
        }
        let articles = articles_in(&page, &puzzle.date()?.link());
        ensure!(
            !articles.is_empty(),
            "the page is not laid out as we expect\nhelp: read it at {}",
            puzzle.date()?.link()
        );
        Ok(articles)
    }

    fn puzzle_page(&mut self, puzzle: &Puzzle, listener: &mut dyn Listener) -> Result<String> {
        let page = self.client.puzzle(puzzle.date()?, listener)?.text;
        if reply::accepted_answers(&page).is_empty() && !reply::is_puzzle_page(&page) {
            let text = quote(&reply::plain_text(&page));
            bail!("the reply is not the puzzle's page: {text}\nhelp: {PORTAL}");
        }
        Ok(page)
    }

    fn record_answers_on(
        &self,
        page: &str,
        puzzle: &Puzzle,
        digest: &str,
        listener: &mut dyn Listener,
    ) -> Result<Vec<String>> {
        let shown = reply::accepted_answers(page);
        let answers: Vec<String> =
            shown.iter().filter_map(|answer| puzzle.checked_answer(answer).ok()).collect();
        ensure!(
            answers.len() == shown.len() && answers.len() <= puzzle.parts.len(),
            "the puzzle's page shows answers that do not fit this puzzle"
        );
        for (part, answer) in (1..).zip(&answers) {
            self.accept(&puzzle.key(part, digest), answer, listener)?;
        }
        Ok(answers)
    }

    /// Returns the site's verdict on `answer`, and sends the answer only if there is no other way to know.
    pub fn submit(
        &mut self,
        puzzle: &Puzzle,
        key: &Key,
        answer: &str,
        listener: &mut dyn Listener,
    ) -> Result<Submission> {
        let mut sent_to = None;
        if !self.judge_without_sending(puzzle, key, answer, listener)? {
            self.send(puzzle, key, answer, listener)?;
            sent_to = Some(puzzle.date()?);
        }
        // Whatever the site has said, now or before, is in the store.
        Ok(Submission { verdict: self.store.load()?.record(key).verdict(answer), sent_to })
    }

    /// Looks in the store and then on the puzzle's page, and returns whether the site's verdict is now known.
    /// It fails if the answer must not be sent, as during the wait that follows a wrong one.
    fn judge_without_sending(
        &mut self,
        puzzle: &Puzzle,
        key: &Key,
        answer: &str,
        listener: &mut dyn Listener,
    ) -> Result<bool> {
        let answers = self.store.load()?;
        let record = answers.record(key);
        if record.sites_answer().is_some() || matches!(record.verdict(answer), Verdict::Rejected(_))
        {
            return Ok(true);
        }
        if let wait @ 1.. = answers.wait_until.saturating_sub(now()) {
            bail!("the site has set a wait, so nothing was sent\nhelp: try again in {wait} s");
        }

        let known_input = self.known_input(puzzle)?;
        let is_familiar = known_input.is_some();
        let accounts_input = match known_input {
            Some(digest) => digest,
            None => self.download(puzzle, listener)?.digest,
        };
        ensure!(
            accounts_input == key.digest,
            "your file is not this account's input, so nothing was sent\n\
             help: `fetch {} --force` replaces it",
            puzzle.name()
        );

        // If the part has been solved elsewhere since, the site says so, and no harm is done.
        let first_part = answers.record(&Key { part: 1, ..key.clone() });
        let is_open = key.part == 1 || first_part.sites_answer().is_some();
        if is_familiar && is_open && record.accepted.is_none() {
            return Ok(false);
        }

        let open_part = self.accepted_answers(puzzle, &key.digest, listener)?.len() + 1;
        let part = usize::from(key.part);
        if part < open_part {
            return Ok(true);
        }
        ensure!(
            part == open_part,
            "part {part} is still locked, so nothing was sent\nhelp: submit part {open_part} first"
        );
        Ok(false)
    }

    /// Sends the answer, and records what the site says.
    fn send(
        &mut self,
        puzzle: &Puzzle,
        key: &Key,
        answer: &str,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        // A verdict that is lost would let the same wrong answer be sent again.
        let room = self
            .store
            .reserve_room()
            .context("the verdict could not be kept, so nothing was sent")?;
        let page = self.client.answer(puzzle.date()?, key.part, answer, listener)?;
        drop(room);
        match reply::to_answer(&page.text) {
            Reply::Right => self
                .accept(key, answer, listener)
                .context("the site accepted the answer, but it is not recorded"),
            Reply::Wrong { bound, wait } => {
                self.store
                    .reject(key, &Rejection { value: answer.into(), bound }, listener)
                    .context("the site rejected the answer, but it is not recorded")?;
                if wait > 0 {
                    self.store.wait_until(now() + wait + 1, listener)?;
                    listener.notice(Notice::Note(format!("the site takes no answer for {wait} s")));
                }
                Ok(())
            }
            Reply::TooSoon { wait } => {
                self.store.wait_until(now() + wait + 1, listener)?;
                bail!(
                    "the site did not judge the answer, since it came too soon after another\n\
                     help: wait {wait} s and try again"
                )
            }
            // The part may have been solved elsewhere in the meantime.
            Reply::WrongLevel => {
                let solved = self.accepted_answers(puzzle, &key.digest, listener)?.len();
                let part = usize::from(key.part);
                ensure!(
                    solved >= part,
                    "the site did not judge the answer: part {part} is not the level to solve"
                );
                Ok(())
            }
            Reply::Other(message) => bail!(
                "the site's reply is not understood, so nothing is recorded: {}",
                quote(&message)
            ),
        }
    }

    fn accept(&self, key: &Key, answer: &str, listener: &mut dyn Listener) -> Result<()> {
        let accepted = Accepted { value: answer.into(), source: Source::Site };
        if let Some(old) = self.store.accept(key, &accepted, listener)? {
            let Key { puzzle, part, .. } = key;
            listener.notice(Notice::Note(format!(
                "{puzzle} part {part}: the site's {answer} replaces the recorded {old}"
            )));
        }
        Ok(())
    }
}

/// Reads downloaded text as an input. Returns `None` if it is something else, such as a network's login page.
fn as_input(puzzle: &Puzzle, text: &str) -> Option<Loaded> {
    if text.trim().is_empty() || reply::is_web_page(text) {
        return None;
    }
    let loaded = Loaded::new(puzzle, InputName::Generated, text.into(), &Options::new()).ok()?;
    // The grid's reader would take many other things for an input, such as a lone `0`.
    let is_plain =
        puzzle.automaton().is_none() || loaded.input.rows().lines().eq(text.trim_end().lines());
    is_plain.then_some(loaded)
}
