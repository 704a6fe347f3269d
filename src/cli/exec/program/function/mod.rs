//! Foobar calls a function, so its solutions read and print nothing. A small program does that for them.

use std::{fs, path::Path, process::Command};

use advent_automata::harness::decode;
use anyhow::{Result, ensure};

use crate::{
    exec::process::tool,
    model::{Exit, Language, LastLines, Listener, Notice},
    system::pattern,
};

/// The caller prints the function's result on a last line, after this.
pub const RESULT: &str = "The function returned ";

pub struct Caller {
    pub words: Vec<String>,
    pub language: Language,
}

const PYTHON_FUNCTION: &str = r"(?m)^(def\s+(solution|answer)\s*\(|(solution|answer)\s*=\s*lambda)";
const JAVA_FUNCTION: &str = r"\b(solution|answer)\s*\(\s*(final\s+)?boolean\b";
const JAVA_CLASS: &str = r"(?m)^\s*public\s+(?:(?:final|abstract)\s+)*class\s+(\w+)";

/// `words` are an interpreter with its options, and then the source file.
pub fn caller(
    words: &[String],
    scratch: &Path,
    listener: &mut dyn Listener,
) -> Result<Option<Caller>> {
    let [interpreter @ .., file] = words else { return Ok(None) };
    let extension = Path::new(file).extension().and_then(|extension| extension.to_str());
    let (Some(language @ ("py" | "java")), Ok(bytes)) = (extension, fs::read(file)) else {
        return Ok(None);
    };
    let (source, _) = decode(&bytes);
    if language == "py" && pattern(PYTHON_FUNCTION).is_match(&source) {
        let caller = scratch.join("call.py");
        fs::write(&caller, include_str!("call.py"))?;
        let words = [interpreter, &[text(&caller), file.clone(), RESULT.into()]].concat();
        Ok(Some(Caller { words, language: Language::Python }))
    } else if language == "java" && pattern(JAVA_FUNCTION).is_match(&source) {
        let classes = scratch.join("classes");
        compile(&interpreter[0], file, &source, &classes, listener)?;
        let call = ["-cp", &text(&classes), "CallSolution", RESULT].map(String::from);
        let words = [interpreter, &call, &class_names(&classes, "")].concat();
        Ok(Some(Caller { words, language: Language::Java }))
    } else {
        listener.notice(Notice::NoFoobarFunction(file.clone()));
        Ok(None)
    }
}

/// Compiles once, with the compiler that belongs to the user's `java`.
fn compile(
    java: &str,
    file: &str,
    source: &str,
    classes: &Path,
    listener: &mut dyn Listener,
) -> Result<()> {
    // The compiler wants a file to be named after its public class, and people's seldom are.
    let name =
        pattern(JAVA_CLASS).captures(source).map_or("Solution".into(), |found| found[1].to_owned());
    let [copy, caller] = [&name, "CallSolution"].map(|name| classes.join(format!("{name}.java")));
    fs::create_dir(classes)?;
    fs::write(&copy, source)?;
    fs::write(&caller, include_str!("CallSolution.java"))?;

    let mut javac = Command::new(java);
    javac.args([
        "-m",
        "jdk.compiler/com.sun.tools.javac.Main",
        "-encoding",
        "UTF-8",
        "-Xmaxerrs",
        "3",
    ]);
    javac.arg("-sourcepath").arg(Path::new(".").join(file).with_file_name(""));
    javac.arg("-d").args([classes, &copy, &caller]);
    let run = tool::run_quietly(javac, listener)?;
    let words = (run.stdout + &run.stderr).replace(&text(&copy), file);
    ensure!(
        !words.contains("Module jdk.compiler not found"),
        "`{java}` has no compiler\nhelp: install a JDK"
    );
    ensure!(run.exit == Exit::SUCCESS, "{file} does not compile{}", LastLines::of(&[&words]));
    Ok(())
}

fn class_names(folder: &Path, package: &str) -> Vec<String> {
    let names = |entry: fs::DirEntry| {
        let name = format!("{package}{}", entry.file_name().to_string_lossy());
        match name.strip_suffix(".class") {
            Some(class) => vec![class.into()],
            None => class_names(&entry.path(), &format!("{name}.")),
        }
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(names).collect()
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into()
}
