//! Makes the command that starts our *caller*, a small program that calls the user's Foobar function.

use std::{fs, path::Path};

use anyhow::Result;
use harness::decode;

use super::{java, session::RESULT};
use crate::{
    finder::program::command::extension,
    model::{Language, Listener, Notice},
    system::pattern,
};

const PYTHON_FUNCTION: &str = r"(?m)^(def\s+(solution|answer)\s*\(|(solution|answer)\s*=\s*lambda)";
const JAVA_FUNCTION: &str = r"\b(solution|answer)\s*\(\s*(final\s+)?boolean\b";

pub const RENAME: &str =
    "if it is a solution for Foobar, rename the function that takes the scan to `solution`";

pub struct Caller {
    pub words: Vec<String>,
    pub language: Language,
    pub divides: bool,
}

/// Makes the command that calls a Foobar function. `words` are an interpreter with its options, and then the
/// source file. Returns `None` for any other command, and for a file without such a function.
pub fn caller(
    words: &[String],
    work_folder: &Path,
    listener: &mut dyn Listener,
) -> Result<Option<Caller>> {
    let [interpreter @ .., file] = words else { return Ok(None) };
    let (language, function) = match extension(file.as_ref()).as_str() {
        "py" => (Language::Python, PYTHON_FUNCTION),
        "java" => (Language::Java, JAVA_FUNCTION),
        _ => return Ok(None),
    };
    let Ok(bytes) = fs::read(file) else { return Ok(None) };
    let (source, _) = decode(&bytes);
    if !pattern(function).is_match(&source) {
        listener.notice(Notice::Note(format!(
            "{file} has no function `solution` or `answer`, so it runs as a program\nhelp: {RENAME}"
        )));
        return Ok(None);
    }

    let mut words = interpreter.to_vec();
    match language {
        Language::Python => {
            let script = work_folder.join("call.py");
            fs::write(&script, include_str!("call.py"))?;
            words.extend([script.to_string_lossy().into(), file.clone(), RESULT.into()]);
        }
        Language::Java => {
            let classes = work_folder.join("classes");
            java::compile(&interpreter[0], file, &source, &classes, listener)?;
            words.extend(
                ["-cp", &classes.to_string_lossy(), "CallSolution", RESULT].map(String::from),
            );
            words.extend(java::class_names(&classes, ""));
        }
    }
    Ok(Some(Caller { words, language, divides: divides(&source) }))
}

/// Whether Python source has a `/` whose meaning depends on the version.
fn divides(source: &str) -> bool {
    let strings_and_comments = pattern(r#"(?s:""".*?"""|'''.*?''')|".*?"|'.*?'|#.*|//"#);
    let code = strings_and_comments.replace_all(source, "");
    code.contains('/') && !pattern("__future__.*division").is_match(&code)
}
