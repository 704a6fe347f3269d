//! What a line is, if it is no row: prose, a title or code.

use super::{text::is_in_word, words::words_of};

/// Whether a line may stand beside a list or string that has no name.
pub(super) fn is_prose(line: &str) -> bool {
    is_sentence(line) || is_label(line) || is_fence(line) || after_prompt(line) == Some("")
}

/// Returns what was typed in a line, if the line starts with the prompt of Python or of a notebook.
pub(super) fn after_prompt(line: &str) -> Option<&str> {
    let line = line.trim();
    let in_a_notebook = || Some(line.strip_prefix("In [")?.split_once("]:")?.1);
    line.strip_prefix(">>>").or_else(in_a_notebook).map(str::trim_start)
}

/// Returns the word of a line such as `#if 0` or `#[cfg(test)]`, which tells a compiler what to leave out.
pub(super) fn condition_in(line: &str) -> Option<&str> {
    let word = words_of(line.trim_start().strip_prefix('#')?).next()?;
    ["if", "ifdef", "ifndef", "elif", "else", "endif", "cfg"].contains(&word).then_some(word)
}

/// Whether a line is plain words that start with a capital or a number. Words in lower case may be code,
/// such as `map reverse`.
pub(super) fn is_sentence(line: &str) -> bool {
    let is_plain = |word: &str| {
        let bare = word.trim_matches(|c| ",.:;!?#\"()".contains(c));
        bare.starts_with(|c: char| c.is_alphanumeric() || !c.is_ascii())
            && bare.chars().all(|c| c.is_alphanumeric() || !c.is_ascii() || "'-".contains(c))
    };
    !line.trim_start().starts_with(|c: char| c.is_lowercase() || c.is_ascii_punctuation())
        && line.split_whitespace().all(is_plain)
}

pub(super) fn is_label(line: &str) -> bool {
    line.trim_end().ends_with(':')
}

pub(super) fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
}

/// Whether a line is a comment or a Markdown heading: `#`, a space, and words that are not just cells.
pub(super) fn is_title(line: &str) -> bool {
    let words =
        line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    let after_first = words.and_then(|words| words.strip_prefix(is_in_word));
    after_first.is_some_and(|rest| rest.contains(|c| is_in_word(c) && c != 'O' && c != 'o'))
}

/// Whether a line looks like code: a call or an index, a statement, or the edge of a block or of a block
/// comment.
pub(super) fn is_code(line: &str) -> bool {
    let line = line.trim();
    let mut heads = line.match_indices(['(', '[']).map(|(at, _)| &line[..at]);
    let has_call = heads.any(|head| head.ends_with(|c| is_in_word(c) || "![(".contains(c)));
    let keywords = ["const ", "let ", "val ", "var ", "class ", "import "];
    let is_statement = keywords.iter().any(|keyword| line.starts_with(keyword))
        || line.contains(" = \"")
        || (line.contains('=') && line.ends_with(';'));
    let is_edge = line.ends_with(['{', '}']) || ["/*", "/**", "*/"].contains(&line);
    has_call || is_statement || is_edge
}
