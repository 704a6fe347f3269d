//! How a file of plain rows ends its lines. A program may have a bug that shows only with those.

use std::borrow::Cow;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineEnds {
    has_byte_order_mark: bool,
    between_rows: &'static str,
    after_last_row: Cow<'static, str>,
}

impl LineEnds {
    /// A line feed after each row, as in clean rows.
    pub const CLEAN: Self = Self {
        has_byte_order_mark: false,
        between_rows: "\n",
        after_last_row: Cow::Borrowed("\n"),
    };
    pub const NONE_AFTER_LAST_ROW: Self =
        Self { has_byte_order_mark: false, between_rows: "\n", after_last_row: Cow::Borrowed("") };

    /// Finds the line ends of a file. `file` is its bytes, and `text` is its text without any byte order mark.
    pub fn of(text: &str, file: &[u8]) -> Self {
        let rows = text.trim_end_matches(['\r', '\n']);
        let first_end = rows.find(['\r', '\n']).map_or("", |at| &rows[at..]);
        Self {
            has_byte_order_mark: file.starts_with(BYTE_ORDER_MARK.as_bytes()),
            between_rows: ["\r\n", "\r"]
                .into_iter()
                .find(|end| first_end.starts_with(end))
                .unwrap_or("\n"),
            after_last_row: text[rows.len()..].to_owned().into(),
        }
    }

    /// Writes clean rows with these line ends.
    pub fn apply<'a>(&self, rows: &'a str) -> Cow<'a, [u8]> {
        if *self == Self::CLEAN || rows.is_empty() {
            return rows.as_bytes().into();
        }
        let start = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let middle = rows.trim_end_matches('\n').replace('\n', self.between_rows);
        format!("{start}{middle}{}", self.after_last_row).into_bytes().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_rows_get_the_same_ends() {
        for file in ["#.\n.#\n", "#.\n.#", "#.\r\n.#\r\n\r\n", "#.\r.#", "\u{FEFF}#.\r\n.#\n"] {
            let ends = LineEnds::of(file.trim_start_matches(BYTE_ORDER_MARK), file.as_bytes());
            assert_eq!(ends.apply("..\n..\n"), file.replace('#', ".").as_bytes());
        }
    }
}
