//! A TOML file that people edit. Each fault in it is reported with its line.

use std::fmt;

use anyhow::{Error, Result, anyhow};
use engines::BigInt;
use serde::{
    Deserialize,
    de::{self, DeserializeOwned, Visitor},
};
pub use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

pub struct TomlFile<'a> {
    text: &'a str,
    root: Spanned<DeTable<'a>>,
}

/// A whole number or a string, as text. The file's own line ends are no part of it.
pub struct Text(pub String);

impl<'a> TomlFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut root = DeTable::parse(text).map_err(|error| with_line(text, &error))?;
        root.get_mut().iter_mut().for_each(|(_, value)| quote_long_numbers(value.get_mut()));
        Ok(Self { text, root })
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Deserializer::from(self.root.clone()))
            .map_err(|error| with_line(self.text, &error))
    }

    /// Refuses entries that are not written as `[[name]]`, since we could add no further one to those.
    pub fn ensure_entries_have_headers(&self) -> Result<()> {
        for (name, value) in self.root.get_ref() {
            let has_header = self.text[..name.span().start].trim_end().ends_with("[[");
            if (value.get_ref().is_array() || value.get_ref().is_table()) && !has_header {
                return Err(
                    self.fault(name, &format!("`{name}` must be written as [[{name}]] tables"))
                );
            }
        }
        Ok(())
    }

    /// Makes the error for something in the file that is wrong.
    pub fn fault<T>(&self, place: &Spanned<T>, cause: &str) -> Error {
        fault(self.text, place.span().start, cause)
    }
}

/// Turns each integer that does not fit an `i64` into a string. A nebula's answer may have more digits than
/// any integer that serde knows.
fn quote_long_numbers(value: &mut DeValue) {
    match value {
        DeValue::Integer(number) => {
            let whole = BigInt::parse_bytes(number.as_str().as_bytes(), number.radix());
            if let Some(long) = whole.filter(|whole| i64::try_from(whole).is_err()) {
                *value = DeValue::String(long.to_string().into());
            }
        }
        DeValue::Array(items) => {
            items.iter_mut().for_each(|item| quote_long_numbers(item.get_mut()));
        }
        DeValue::Table(fields) => {
            fields.iter_mut().for_each(|(_, field)| quote_long_numbers(field.get_mut()));
        }
        _ => {}
    }
}

fn with_line(text: &str, error: &toml::de::Error) -> Error {
    fault(text, error.span().map_or(0, |span| span.start), error.message())
}

fn fault(text: &str, offset: usize, cause: &str) -> Error {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    anyhow!("line {line}: {}", cause.replace(char::is_control, " "))
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor)
    }
}

struct TextVisitor;

impl Visitor<'_> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or text in quotes")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Text, E> {
        Ok(Text(number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Text, E> {
        Ok(Text(text.replace("\r\n", "\n")))
    }
}
