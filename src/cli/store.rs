//! `answers.toml` on disk. Each change locks it, reads it afresh and replaces it whole.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

use advent_automata::harness::decode;
use anyhow::{Context, Result, anyhow, ensure};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

use crate::{
    answers::{Accepted, AccountInput, Answers, Rejected, Source, format},
    descriptors::Descriptor,
    files,
    paths::shown,
};

const MAX_BYTES: usize = 16 << 20;

pub struct Store {
    pub path: PathBuf,
}

impl Store {
    pub fn in_folder(input_dir: &Path) -> Self {
        Self { path: input_dir.join("answers.toml") }
    }

    pub fn load(&self) -> Result<Answers> {
        Ok(self.read(false)?.0)
    }

    /// Keeps an answer, and returns the different one that it replaces. Only the site overrules the site.
    pub fn accept(&self, new: &Accepted) -> Result<Option<String>> {
        self.edit(|answers, document| {
            let Some(i) = answers.accepted.iter().position(|old| old.key == new.key) else {
                append(document, "answer", new.table());
                return Ok(None);
            };
            let old = &answers.accepted[i];
            if old.source == Source::Site && new.source == Source::User {
                ensure!(
                    old.value == new.value,
                    "the site accepted {} for this input\nhelp: to change that, edit {}",
                    old.value,
                    shown(&self.path)
                );
                return Ok(None);
            }
            set(&mut document["answer"][i]["value"], &new.value);
            set(&mut document["answer"][i]["source"], new.source.name());
            Ok((old.value != new.value).then(|| old.value.clone()))
        })
    }

    pub fn reject(&self, rejected: &Rejected) -> Result<()> {
        self.edit(|_, document| {
            append(document, "rejected", rejected.table());
            Ok(())
        })
    }

    pub fn confirm(&self, input: &AccountInput) -> Result<()> {
        self.edit(|answers, document| {
            if answers
                .inputs
                .iter()
                .rfind(|old| old.puzzle == input.puzzle && old.account == input.account)
                != Some(input)
            {
                append(document, "input", input.table());
            }
            Ok(())
        })
    }

    pub fn wait_until(&self, time: u64) -> Result<()> {
        self.edit(|_, document| {
            set(&mut document["wait_until"], i64::try_from(time)?);
            Ok(())
        })
    }

    /// Fails if a change could not be kept, so that a command can find out before it acts.
    pub fn ensure_writable(&self) -> Result<()> {
        self.read(true)?;
        files::Draft::new(&self.path).map(drop)
    }

    fn edit<T>(&self, change: impl FnOnce(&Answers, &mut DocumentMut) -> Result<T>) -> Result<T> {
        let _lock = files::lock(&self.path.with_extension("lock"))?;
        let (answers, mut document) = self.read(true)?;
        let before = document.to_string();
        let result = change(&answers, &mut document)?;
        let after = document.to_string();
        if after != before {
            files::write(&self.path, after.as_bytes())?;
        }
        Ok(result)
    }

    /// Bytes that are not UTF-8 do no harm in a comment, but writing the file back would lose them.
    fn read(&self, is_for_writing: bool) -> Result<(Answers, DocumentMut)> {
        let mut bytes = Vec::new();
        match File::open(&self.path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            read => drop(read.with_context(|| format!("cannot read {}", shown(&self.path)))?),
        }
        let parsed = (|| {
            ensure!(bytes.len() <= MAX_BYTES, "it is past the limit of {} MiB", MAX_BYTES >> 20);
            let (text, is_damaged) = decode(&bytes);
            ensure!(
                !(is_damaged && is_for_writing),
                "it cannot be changed until you save it as UTF-8"
            );
            let text = if text.trim().is_empty() { format::NEW_FILE } else { &text };
            format::parse(text, |puzzle| Descriptor::named(puzzle).answers_are_counts)
        })();
        parsed.map_err(|error| {
            anyhow!(
                "{}: {error}\nhelp: the file is left as it is; correct it or move it away",
                shown(&self.path)
            )
        })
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
