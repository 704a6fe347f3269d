//! All the code that may stand around a list or string. Nothing in these lists can change a grid.

use super::text::is_in_word;

#[rustfmt::skip]
const CONSTRUCTORS: &[&str] = &[
    "array", "np.array", "numpy.array", "np.asarray", "np.matrix", "list", "tuple", "c",
    "List.of", "Arrays.asList", "listOf", "mutableListOf", "arrayOf", "intArrayOf", "booleanArrayOf",
    "Array", "List", "Seq", "Vector", "vec!", "String::from", "dedent", "textwrap.dedent", "indoc!",
];

#[rustfmt::skip]
const METHODS: &[&str] = &[
    ".strip()", ".lstrip()", ".rstrip()", ".trim()", ".trimIndent()", ".stripIndent()",
    ".trimMargin()", ".stripMargin()", ".stripMargin",
    ".lines()", ".splitlines()", ".split()", r#".split("\n")"#, r".split('\n')",
    ".to_string()", ".to_owned()", ".into()", ".to_vec()", ".tolist()",
];

/// The functions that a test case passes its grid to.
#[rustfmt::skip]
const TEST_CALLS: &[&str] = &[
    "solution", "solution.solution", "Solution.solution", "answer", "solution.answer", "Answer.answer",
    "solve", "count", "part1", "part2",
];

/// The keywords and types of declarations, in any letter case.
#[rustfmt::skip]
const DECLARING: &[&str] = &[
    "let", "mut", "var", "val", "const", "constexpr", "auto", "local", "my", "new",
    "static", "final", "pub", "public", "private", "readonly", "export",
    "bool", "boolean", "byte", "char", "int", "integer", "number", "str", "string",
    "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64",
    "array", "list", "tuple", "vec", "vector", "std",
];

/// Returns the constructor that `text` starts with, and the text from its bracket or quote on.
pub(super) fn take_constructor(text: &str) -> Option<(&str, &str)> {
    if text.starts_with('&') {
        return Some(text.split_at(1));
    }
    let named = CONSTRUCTORS.iter().find_map(|name| {
        let after = text.strip_prefix(name)?;
        let openers = if name.ends_with('!') { "([{" } else { "(`" };
        after.trim_start_matches(' ').starts_with(|c| openers.contains(c)).then_some(after)
    });
    let after = named.or_else(|| after_array_type(text))?;
    Some((&text[..text.len() - after.len()], after.trim_start_matches(' ')))
}

/// Returns the text from the brace on, in Java's `new boolean[][] {` or Go's `[][]int{`.
fn after_array_type(text: &str) -> Option<&str> {
    const LONGEST: usize = 24;
    let is_in_type = |byte: &u8| byte.is_ascii_alphanumeric() || b"[] ".contains(byte);
    let (name, after) = text.split_at(text.bytes().take(LONGEST).take_while(is_in_type).count());
    (after.starts_with('{') && name.contains("[]") && words_of(name).all(is_declaring))
        .then_some(after)
}

/// Skips any of the known methods, such as `.trim()`.
pub(super) fn skip_methods(mut text: &str) -> &str {
    while let Some(after) = METHODS.iter().find_map(|method| text.trim_start().strip_prefix(method))
    {
        text = after;
    }
    text
}

/// Returns the name, with its dots, that `head` ends in.
pub(super) fn last_name(head: &str) -> &str {
    &head[head.trim_end_matches(|c| is_in_word(c) || c == '.').len()..]
}

pub(super) fn ends_in_constructor(head: &str) -> bool {
    CONSTRUCTORS.contains(&last_name(head))
}

pub(super) fn is_of_numpy(constructor: &str) -> bool {
    constructor == "array" || constructor.starts_with("np.") || constructor.starts_with("numpy.")
}

pub(super) fn ends_in_test_call(head: &str) -> bool {
    TEST_CALLS.contains(&last_name(head))
}

pub(super) fn is_declaring(word: &str) -> bool {
    DECLARING.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}
