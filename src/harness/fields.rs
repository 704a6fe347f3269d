//! The fields of a TOML file that people edit, with faults that name the line and the field.
//! serde would do this too, but it adds seconds to every first build.

use anyhow::{Error, Result, anyhow};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::BigInt;

pub type Value<'a> = DeValue<'a>;

pub struct Document<'a> {
    text: &'a str,
    root: DeTable<'a>,
}

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    text: &'a str,
    table: &'a DeTable<'a>,
    /// The offset at which the table starts.
    pub start: usize,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let root = DeTable::parse(text).map_err(|error| {
            fault(text, error.span().map_or(0, |span| span.start), error.message())
        })?;
        Ok(Self { text, root: root.into_inner() })
    }

    pub fn fields(&'a self) -> Fields<'a> {
        Fields { text: self.text, table: &self.root, start: 0 }
    }
}

/// A whole number or a string, as text. The file's own line ends are no part of it.
pub fn text_of(value: &Value) -> Option<String> {
    match value.as_integer() {
        Some(number) => {
            Some(BigInt::parse_bytes(number.as_str().as_bytes(), number.radix())?.to_string())
        }
        None => value.as_str().map(|text| text.replace("\r\n", "\n")),
    }
}

pub fn number_of(value: &Value) -> Option<u64> {
    let number = value.as_integer()?;
    u64::from_str_radix(number.as_str(), number.radix()).ok()
}

impl<'a> Fields<'a> {
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.table.keys().map(|name| name.get_ref().as_ref())
    }

    pub fn optional<T>(
        self,
        name: &str,
        expected: &str,
        read: impl Fn(&'a Value<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = || self.fault_in(name, &format!("must be {expected}"));
        self.table.get(name).map(|value| read(value.get_ref()).ok_or_else(wrong)).transpose()
    }

    pub fn get<T>(
        self,
        name: &str,
        expected: &str,
        read: impl Fn(&'a Value<'a>) -> Option<T>,
    ) -> Result<T> {
        self.optional(name, expected, read)?
            .ok_or_else(|| self.fault(&format!("`{name}` is missing")))
    }

    pub fn entries(self, name: &str) -> Result<Vec<Self>> {
        let entry = |table: &'a Spanned<Value<'a>>| {
            Some(Self { table: table.get_ref().as_table()?, start: table.span().start, ..self })
        };
        // An inline array reads the same, but no table could be added to it.
        let has_headers = self.text[..self.start_of(name)].trim_end().ends_with("[[");
        let entries = self.optional(name, &format!("written as [[{name}]] tables"), |tables| {
            tables.as_array().filter(|_| has_headers)?.iter().map(entry).collect()
        })?;
        Ok(entries.unwrap_or_default())
    }

    /// Refuses a field with any other name.
    pub fn allow_only(self, is_known: &dyn Fn(&str) -> bool) -> Result<()> {
        match self.names().find(|name| !is_known(name)) {
            Some(unknown) => Err(self.fault_in(unknown, "is not known")),
            None => Ok(()),
        }
    }

    pub fn fault(self, cause: &str) -> Error {
        fault(self.text, self.start, cause)
    }

    fn fault_in(self, name: &str, cause: &str) -> Error {
        fault(self.text, self.start_of(name), &format!("`{name}` {cause}"))
    }

    fn start_of(self, name: &str) -> usize {
        self.table.get_key_value(name).map_or(self.start, |(key, _)| key.span().start)
    }
}

fn fault(text: &str, offset: usize, cause: &str) -> Error {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    anyhow!("line {line}: {}", cause.replace(char::is_control, " "))
}
