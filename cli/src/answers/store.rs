//! `answers.toml` on disk. Each change locks it, reads it afresh and replaces it whole.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness::{
    Registry,
    answers::{FILE, Stored},
};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

use super::{AccountInput, Answers, entries};
use crate::{
    model::{Accepted, Key, Listener, Rejection, Source},
    system::{files, git, paths::shown, token},
};

pub struct Store {
    /// The registry, which tells which puzzle each name in the file means.
    registry: Registry,
    pub path: PathBuf,
}

impl Store {
    pub fn in_folder(input_dir: &Path, registry: Registry) -> Self {
        Self { registry, path: input_dir.join(FILE) }
    }

    pub fn load(&self) -> Result<Answers> {
        Ok(Stored::read(&self.path, self.registry)?.answers)
    }

    /// Stores an answer, and returns the different one that it replaces. An answer that the site has
    /// accepted can be replaced only by another from the site.
    pub fn accept(
        &self,
        key: &Key,
        new: &Accepted,
        listener: &mut dyn Listener,
    ) -> Result<Option<String>> {
        ensure!(!token::is_in(&new.value), "that is your session token, which is never stored");
        self.edit(listener, |answers, document| {
            let Some(at) = answers.position_of(key) else {
                append(document, "answer", entries::accepted_table(key, new));
                return Ok(None);
            };
            let (_, old) = &answers.accepted[at];
            if old.source == Source::Site && new.source == Source::User {
                ensure!(
                    old.value == new.value,
                    "the site accepted {} for this input\nhelp: to change that, edit {}",
                    old.value,
                    shown(&self.path)
                );
                return Ok(None);
            }
            set(&mut document["answer"][at]["value"], &new.value);
            set(&mut document["answer"][at]["source"], new.source.name());
            Ok((old.value != new.value).then(|| old.value.clone()))
        })
    }

    pub fn reject(
        &self,
        key: &Key,
        rejection: &Rejection,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        self.edit(listener, |_, document| {
            append(document, "rejected", entries::rejected_table(key, rejection));
            Ok(())
        })
    }

    pub fn confirm(&self, input: &AccountInput, listener: &mut dyn Listener) -> Result<()> {
        self.edit(listener, |answers, document| {
            if answers.input_of(&input.puzzle, &input.account) != Some(&input.digest) {
                append(document, "input", entries::input_table(input));
            }
            Ok(())
        })
    }

    pub fn wait_until(&self, time: u64, listener: &mut dyn Listener) -> Result<()> {
        self.edit(listener, |_, document| {
            set(&mut document["wait_until"], i64::try_from(time)?);
            Ok(())
        })
    }

    /// Fails if a change could not be kept, so that a command can find out before it acts.
    pub fn ensure_writable(&self) -> Result<()> {
        self.read_to_edit()?;
        files::Draft::new(&self.path)?;
        Ok(())
    }

    /// Takes up the room on the disk that one more verdict needs, until the result is dropped.
    pub fn reserve_room(&self) -> Result<files::Draft> {
        /// The bytes that one verdict may need: the longest answer that is sent, with its entry and a wait.
        const ONE_VERDICT: usize = 8192;
        let (_, document) = self.read_to_edit()?;
        // Random bytes take up their room even on a disk that compresses.
        let length = document.to_string().len() + ONE_VERDICT;
        let filling: Vec<u8> = std::iter::repeat_with(|| fastrand::u8(..)).take(length).collect();
        files::Draft::new(&self.path)?.fill(&filling)
    }

    fn edit<T>(
        &self,
        listener: &mut dyn Listener,
        change: impl FnOnce(&Answers, &mut DocumentMut) -> Result<T>,
    ) -> Result<T> {
        let lock = self.path.with_extension("lock");
        git::ignore(&lock)?;
        git::ignore(&self.path)?;
        let _held = files::lock(&lock, &mut listener.waiting_for(&lock))?;
        let (answers, mut document) = self.read_to_edit()?;
        let before = document.to_string();
        let result = change(&answers, &mut document)?;
        let after = document.to_string();
        if after != before {
            files::write(&self.path, after.as_bytes())?;
        }
        Ok(result)
    }

    fn read_to_edit(&self) -> Result<(Answers, DocumentMut)> {
        let Stored { answers, text } = Stored::read(&self.path, self.registry)?;
        let cannot_change = || format!("{} cannot be changed", shown(&self.path));
        let text = text.context("save it as UTF-8").with_context(cannot_change)?;
        Ok((answers, text.parse().with_context(cannot_change)?))
    }
}

fn append(document: &mut DocumentMut, name: &str, table: Table) {
    let tables = document.entry(name).or_insert(ArrayOfTables::new().into());
    tables.as_array_of_tables_mut().expect("parsing has checked this").push(table);
}

/// Changes a value but not the comment beside it.
fn set(item: &mut Item, new: impl Into<Value>) {
    let mut new = new.into();
    if let Some(old) = item.as_value() {
        new.decor_mut().clone_from(old.decor());
    }
    *item = new.into();
}
