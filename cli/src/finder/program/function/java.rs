//! Compiling a Java solution once, together with our caller.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    exec::process::tool,
    model::{Exit, LastLines, Listener},
    system::pattern,
};

const PUBLIC_CLASS: &str = r"(?m)^\s*public\s+(?:(?:final|abstract)\s+)*class\s+(\w+)";

pub fn compile(
    java: &str,
    file: &str,
    source: &str,
    classes: &Path,
    listener: &mut dyn Listener,
) -> Result<()> {
    // The compiler wants a file to be named after its public class, and people's seldom are.
    let public_class = pattern(PUBLIC_CLASS).captures(source).map(|found| found[1].to_owned());
    let copy = classes.join(format!("{}.java", public_class.as_deref().unwrap_or("Solution")));
    let caller = classes.join("CallSolution.java");
    fs::create_dir(classes)?;
    fs::write(&copy, source)?;
    fs::write(&caller, include_str!("CallSolution.java"))?;

    let mut javac = compiler(java);
    javac.args(["-encoding", "UTF-8", "-Xmaxerrs", "3"]);
    javac.arg("-sourcepath").arg(Path::new(".").join(file).with_file_name(""));
    javac.arg("-d").args([classes, &copy, &caller]);
    let run = tool::run_quietly(javac, listener)?;
    let words = (run.stdout + &run.stderr).replace(&*copy.to_string_lossy(), file);
    let has_no_compiler = words.contains("Module jdk.compiler not found")
        || words.contains("Unrecognized option: -m");
    ensure!(!has_no_compiler, "`{java}` has no compiler\nhelp: install a JDK");
    ensure!(run.exit == Exit::SUCCESS, "{file} does not compile{}", LastLines::of(&[&words]));
    Ok(())
}

/// Returns the compiler that belongs to this `java`. From Java 9 on, it may be there only as a module.
fn compiler(java: &str) -> Command {
    if let Some(javac) = javac_beside(java) {
        return Command::new(javac);
    }
    let mut command = Command::new(java);
    command.args(["-m", "jdk.compiler/com.sun.tools.javac.Main"]);
    command
}

/// Finds the `javac` that is installed with this `java`. In Java 8, `java` may be that of the `jre` inside the
/// JDK.
fn javac_beside(java: &str) -> Option<PathBuf> {
    let found = which::which(java).ok()?;
    let real = dunce::canonicalize(&found).ok()?;
    let name = format!("javac{}", env::consts::EXE_SUFFIX);
    let places = [real.with_file_name(&name), real.with_file_name("../../bin").join(&name)];
    places.into_iter().find(|javac| javac.is_file())
}

/// Returns the full names of the classes in a folder and below it. `package` is the prefix for that folder's
/// classes, such as `com.example.`.
pub fn class_names(folder: &Path, package: &str) -> Vec<String> {
    let names = |entry: fs::DirEntry| {
        let name = format!("{package}{}", entry.file_name().to_string_lossy());
        match name.strip_suffix(".class") {
            Some(class) => vec![class.into()],
            None => class_names(&entry.path(), &format!("{name}.")),
        }
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(names).collect()
}
