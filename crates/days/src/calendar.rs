//! Reads the table in `src/calendar.rs` without compiling it.
//!
//! So `fetch`, `new` and `read` need no build, and work while a day does not compile.

use std::{fs, path::Path};

use proc_macro2::{TokenStream, TokenTree};

use crate::{Origin, Row};

/// The path of the calendar within our checkout.
pub const CALENDAR_FILE: &str = "src/calendar.rs";

/// Returns the rows of the checkout in `folder`, or else a message that names the faulty one.
pub fn read_calendar(folder: &Path) -> Result<Vec<Row>, String> {
    let source = fs::read_to_string(folder.join(CALENDAR_FILE)).map_err(|error| error.to_string());
    source.and_then(|source| rows_in(&source)).map_err(|cause| format!("{CALENDAR_FILE}: {cause}"))
}

fn rows_in(source: &str) -> Result<Vec<Row>, String> {
    let tokens: TokenStream = source.parse().map_err(|_| "a bracket or a quote is not closed")?;
    let mut table = tokens.into_iter().skip_while(|token| token.to_string() != "CALENDAR");
    table.find(|token| token.to_string() == "=");
    let table = table.find_map(inside).ok_or("it has no `CALENDAR`")?;
    let mut rows: Vec<Row> = Vec::new();
    for fields in table.into_iter().filter_map(inside) {
        let row = row_of(&fields).ok_or_else(|| {
            format!(
                "row {} must be written out like the others, with a day from 1 to 25",
                rows.len() + 1
            )
        })?;
        // Two rows with the same day would need the same link in `input/0`.
        if rows.iter().any(|earlier| earlier.day == row.day) {
            return Err(format!("two rows have the day {}", row.day));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn row_of(fields: &TokenStream) -> Option<Row> {
    let number = |fields: &TokenStream, name: &str| -> Option<u16> {
        value_of(fields, name).pop()?.to_string().parse().ok()
    };
    let origin = value_of(fields, "origin").pop()?;
    let origin = match origin.to_string().as_str() {
        "Foobar" => Origin::Foobar,
        "Unknown" => Origin::Unknown,
        _ => {
            let date = inside(origin)?;
            Origin::Advent {
                year: number(&date, "year")?,
                day: number(&date, "day")?.try_into().ok()?,
            }
        }
    };
    let name = value_of(fields, "name").pop()?.to_string();
    let name = name.strip_prefix('"')?.strip_suffix('"')?.to_owned().leak();
    let day = number(fields, "day").filter(|day| (1..=25).contains(day))?;
    Some(Row { day: day.try_into().ok()?, name, origin })
}

/// Returns the tokens of one of a struct's fields, from its colon up to the next comma.
fn value_of(fields: &TokenStream, name: &str) -> Vec<TokenTree> {
    let from_name = fields.clone().into_iter().skip_while(|token| token.to_string() != name);
    from_name.skip(1).take_while(|token| token.to_string() != ",").collect()
}

fn inside(token: TokenTree) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(table: &str) -> Result<Vec<Row>, String> {
        rows_in(&format!("/// CALENDAR = [x]\npub const CALENDAR: &[Row] = &[\n{table}\n];"))
    }

    #[test]
    fn rows_are_read_however_they_are_laid_out() {
        let table = r#"
            Row { day: 5, name: "nebula", origin: Origin::Foobar },
            // Row { day: 2, name: "gone", origin: Origin::Foobar },
            Row {
                origin: Origin::Advent { day: 5, year: 2017 },
                name: "2017/day5",
                day: 1,
            }"#;
        let expected = [
            Row { day: 5, name: "nebula", origin: Origin::Foobar },
            Row { day: 1, name: "2017/day5", origin: Origin::Advent { year: 2017, day: 5 } },
        ];
        assert_eq!(rows(table).unwrap(), expected);
    }

    #[test]
    fn a_faulty_row_is_named() {
        let row = |day: &str| format!("Row {{ day: {day}, name: \"a\", origin: Origin::Foobar }},");
        for (second, cause) in [("1", "two rows have the day 1"), ("26", "row 2"), ("N", "row 2")] {
            assert!(rows(&(row("1") + &row(second))).unwrap_err().starts_with(cause));
        }
    }
}
