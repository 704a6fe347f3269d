//! Hints for the compile errors that every player meets, and that come from inside aoc-runner's macros.

use cargo_metadata::CompilerMessage;

use super::messages;

const LIFETIME_ERRORS: [&str; 4] = ["E0106", "E0261", "E0637", "E0726"];

const SECOND_GENERATOR: &str = "a generator serves both parts unless its attribute names one, and must \
    stand above its solvers; so for another in part 2, write `part1` in the first one's attribute and \
    `part2` in the second's, and give a named one its part too, as in `#[aoc_generator(day1, part1, fast)]`";

/// Pairs of what a macro says when it panics, and our hint for that.
const PANICS: [(&str, &str); 6] = [
    ("A generator is already defined", SECOND_GENERATOR),
    ("Generators must be defined before solutions", SECOND_GENERATOR),
    (
        "A solution is already defined",
        "a second solver for a part needs a name, as in `#[aoc(day1, part1, brute)]`",
    ),
    ("cannot find output type", "a generator needs a return type, such as `-> Vec<i64>`"),
    ("message: explicit panic", "a solver needs a return type, such as `-> i64`"),
    ("AlreadyConsumed", "`aoc_lib!` lists the solvers above it, so move every `mod` line above it"),
];

pub fn hint_for(error: &CompilerMessage) -> Option<&'static str> {
    let rendered = messages::rendered(error);
    let message = &error.message.message;
    let code = error.message.code.as_ref().map_or("", |code| &code.code);
    if message.ends_with(" panicked") && rendered.contains("aoc") {
        PANICS.into_iter().find(|(words, _)| rendered.contains(words)).map(|(_, hint)| hint)
    } else if LIFETIME_ERRORS.contains(&code) && rendered.contains("attribute macro `aoc") {
        Some(
            "a generator cannot return anything that borrows from the text, such as `Vec<&str>`; \
             return `Vec<String>`, or let the solvers take `&str`",
        )
    } else if code == "E0277" && message.contains("ArcStr: Borrow<") {
        Some(
            "this solver has no generator, so it gets the text as `&str`; a generator serves both \
             parts only if its attribute names none, and it must stand above its solvers",
        )
    } else {
        None
    }
}
