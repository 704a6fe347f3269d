//! The fields of a TOML file that people edit, with faults that name the line and the field.
//! serde would do this too, but it adds seconds to every first build.

use std::ops::Range;

use anyhow::{Error, Result, anyhow};
use toml_edit::{Document, Item, Key, TableLike};

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    text: &'a str,
    pub table: &'a dyn TableLike,
    /// The offset at which the table starts.
    start: usize,
}

pub fn parse(text: &str) -> Result<Document<&str>> {
    Document::parse(text).map_err(|error| fault(text, offset(error.span()), error.message()))
}

/// A whole number or a string, as text. The file's own line ends are no part of it.
pub fn text_of(item: &Item) -> Option<String> {
    match item.as_integer() {
        Some(number) => Some(number.to_string()),
        None => item.as_str().map(|text| text.replace("\r\n", "\n")),
    }
}

impl<'a> Fields<'a> {
    pub fn of(document: &'a Document<&'a str>) -> Self {
        Self { text: document.raw(), table: document.as_table(), start: 0 }
    }

    pub fn optional<T>(
        self,
        name: &str,
        expected: &str,
        read: impl Fn(&'a Item) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = || self.fault_in(name, &format!("must be {expected}"));
        self.table.get(name).map(|item| read(item).ok_or_else(wrong)).transpose()
    }

    pub fn get<T>(
        self,
        name: &str,
        expected: &str,
        read: impl Fn(&'a Item) -> Option<T>,
    ) -> Result<T> {
        self.optional(name, expected, read)?
            .ok_or_else(|| self.fault(&format!("`{name}` is missing")))
    }

    pub fn entries(self, name: &str) -> Result<impl Iterator<Item = Self> + use<'a>> {
        let tables = self.optional(
            name,
            &format!("written as [[{name}]] tables"),
            Item::as_array_of_tables,
        )?;
        Ok(tables.into_iter().flatten().map(move |table| Self {
            table,
            start: offset(table.span()),
            ..self
        }))
    }

    /// Refuses a field with any other name.
    pub fn allow_only(self, is_known: &dyn Fn(&str) -> bool) -> Result<()> {
        match self.table.iter().find(|(name, _)| !is_known(name)) {
            Some((unknown, _)) => Err(self.fault_in(unknown, "is not known")),
            None => Ok(()),
        }
    }

    pub fn fault(self, cause: &str) -> Error {
        fault(self.text, self.start, cause)
    }

    fn fault_in(self, name: &str, cause: &str) -> Error {
        fault(
            self.text,
            offset(self.table.key(name).and_then(Key::span)),
            &format!("`{name}` {cause}"),
        )
    }
}

fn offset(span: Option<Range<usize>>) -> usize {
    span.map_or(0, |span| span.start)
}

fn fault(text: &str, offset: usize, cause: &str) -> Error {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    anyhow!("line {line}: {}", cause.replace(char::is_control, " "))
}
