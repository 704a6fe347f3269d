//! Checks a declaration such as `grid = [[1, 0], [0, 1]]`. It leaves its value as it is written, as long as
//! nothing else uses its name.

use super::{
    Grid,
    error::{KEEP_ONLY, Result, not_understood, refuse},
    line::is_sentence,
    text::{before, is_in_word, last_line, lines, skip_space},
    words::{ends_in_test_call, is_declaring, words_of},
};

/// Refuses a declaration unless its value is sure to stay as it is written. `head` is all the text before
/// the `=`, and `tail` is all after the value.
pub(super) fn check(head: &str, grid: &Grid, tail: &str) -> Result<()> {
    let line = last_line(head).rsplit('{').next().unwrap_or(head);
    let declaration = line.trim_start().trim_start_matches(">>>").trim_end_matches(':').trim();
    let above = before(head, line);
    let is_typed = words_of(declaration).nth(1).is_some();
    let name = match name_in(declaration, is_typed) {
        Some(name) if !leads_on(above) => name,
        _ => return not_understood(line.trim_start()),
    };
    check_sizes(declaration, grid)?;
    check_end(tail, is_typed)?;
    match lines(above).chain(lines(tail)).find_map(|line| use_of(name, line)) {
        Some(place) => refuse(place, &format!("this code may change the grid\n{KEEP_ONLY}")),
        None => Ok(()),
    }
}

/// Whether the last code in `above` is unfinished, so that the declaration is a part of it.
fn leads_on(above: &str) -> bool {
    let code = lines(above).map(|line| line.split(['#', '/']).next().unwrap_or(line).trim());
    code.filter(|code| !code.is_empty()).last().is_some_and(|code| code.ends_with(['=', ',', '\\']))
}

/// Returns the name that is declared. A declaration must have one name, alone or among known keywords and
/// types.
fn name_in(declaration: &str, is_typed: bool) -> Option<&str> {
    let signs = if is_typed { "$@ \t:;&*'<>[]()" } else { "$@" };
    if declaration.contains(|c| !is_in_word(c) && !signs.contains(c)) {
        return None;
    }
    let words: Vec<&str> = words_of(declaration).filter(|word| !is_number(word)).collect();
    let names: Vec<&str> = words.iter().copied().filter(|word| !is_declaring(word)).collect();
    match names[..] {
        [name] if !is_typed || words.len() > 1 => Some(name),
        // The name is a type's name too, as in `let list`.
        [] if !declaration.contains(':') => words.last().copied(),
        _ => None,
    }
}

fn is_number(word: &str) -> bool {
    word.parse::<usize>().is_ok()
}

/// Refuses a declared size, as in `int grid[4][4]`, that differs from the grid's. C would fill up an array
/// that is declared larger than its value.
fn check_sizes(declaration: &str, grid: &Grid) -> Result<()> {
    let sizes = declaration.split('[').skip(1).map(|after| after.split(']').next().unwrap_or(""));
    for (size, side) in sizes.zip([grid.height(), grid.width()]) {
        if size.trim().parse::<usize>().is_ok_and(|size| size != side) {
            return refuse(size, &format!("the grid is not of this size\n{KEEP_ONLY}"));
        }
    }
    Ok(())
}

/// Checks that the declaration ends after its value: with `;`, or with a line that the next one does not
/// continue.
fn check_end(tail: &str, is_typed: bool) -> Result<()> {
    let next = skip_space(tail);
    let is_on_a_new_line =
        before(tail, next).contains(['\r', '\n']) && !tail.trim_start().starts_with('\\');
    let starts_afresh = next.starts_with(is_in_word)
        || [">>>", "```"].iter().any(|start| next.starts_with(start))
        // Without a type, it may be a field of a table that the brace closes.
        || (is_typed && next.starts_with('}'));
    let is_ended = next.is_empty() || next.starts_with(';') || (is_on_a_new_line && starts_afresh);
    if is_ended { Ok(()) } else { not_understood(next) }
}

/// Returns the place where a line of code uses `name`, other than as the argument of a test case's call.
fn use_of<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    if skip_space(line).is_empty() || (is_sentence(line) && !line.contains('(')) {
        return None;
    }
    words_of(line).filter(|word| *word == name).find(|word| {
        let left = before(line, word);
        let right = &line[left.len() + name.len()..];
        !(left.strip_suffix('(').is_some_and(ends_in_test_call) && right.starts_with(')'))
    })
}
