//! Two compile errors that every player meets, and that point into the macros' own code.

use super::messages::Diagnostic;

const LIFETIME_ERRORS: [&str; 4] = ["E0106", "E0261", "E0637", "E0726"];

pub fn hint_for(diagnostic: &Diagnostic) -> Option<&'static str> {
    let code = diagnostic.code.as_deref()?;
    if LIFETIME_ERRORS.contains(&code) && diagnostic.rendered.contains("attribute macro `aoc") {
        Some(
            "a generator cannot return anything that borrows from the text, such as `Vec<&str>`; \
             return `Vec<String>`, or let the solvers take `&str`",
        )
    } else if code == "E0277" && diagnostic.message.contains("ArcStr: Borrow<") {
        Some(
            "this solver has no generator, so it gets the text as `&str`; a generator serves both \
             parts only if its attribute names none, and it must stand above its solvers",
        )
    } else {
        None
    }
}
