//! Finds the files that a script names. Outside the script's project, only those files are copied.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::folders::{absolute, is_a_tool, is_shared};

const DATA: [&str; 6] = ["txt", "in", "input", "dat", "csv", "md"];
const LARGEST_SCRIPT: u64 = 1 << 20;
/// How many folders above a script are searched, since it may add one to the places that it imports from.
const MOST_LEVELS_UP: usize = 3;

/// Whether a file may be a script: a text file of at most `LARGEST_SCRIPT` bytes. A compiled program is not
/// one, and nor is a file of data such as `input.txt`.
pub fn is_script(path: &Path) -> bool {
    let mut start = Vec::new();
    path.extension().is_none_or(|extension| !DATA.iter().any(|data| extension == *data))
        && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_SCRIPT)
        && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok()
        && !start.contains(&0)
}

/// Returns the existing files and folders that the words of `script` could name, if it runs in `here`.
pub fn named_in(script: &Path, here: &Path) -> Vec<PathBuf> {
    let bytes = fs::read(script).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let code = text.lines().filter(|line| !is_a_comment(line)).join("\n");
    let folders = [here, &script.with_file_name("")];
    let mut named = Vec::new();
    for word in words_in(&code).filter(|word| !is_a_tool(word.as_ref(), here)) {
        // A folder needs a slash, since many a variable is called `data` or `code`.
        let paths = folders.map(|folder| absolute(folder, word.as_ref()));
        named.extend(
            paths
                .into_iter()
                .filter(|path| path.is_file() || (word.contains('/') && path.is_dir())),
        );
        named.extend(as_import(word, script));
    }
    // A name in quotes may have spaces, or be joined to the path of a folder above.
    let above =
        script.ancestors().skip(2).take(MOST_LEVELS_UP).take_while(|folder| !is_shared(folder));
    let above = above.collect_vec();
    for quoted in code.split(['\'', '"']).skip(1).step_by(2).filter(|text| could_be_a_name(text)) {
        named.extend(
            folders
                .map(|folder| absolute(folder, quoted.as_ref()))
                .into_iter()
                .filter(|path| path.is_file()),
        );
        named.extend(
            above
                .iter()
                .map(|folder| absolute(folder, quoted.as_ref()))
                .filter(|path| path.exists()),
        );
    }
    named
}

/// Returns the pieces of a text that could be paths, such as the `../lib` in `-I../lib` or `.:../lib`.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let is_a_gap = |symbol: char| !symbol.is_alphanumeric() && !"._-/".contains(symbol);
    let without_option =
        |word| str::strip_prefix(word, '-').and_then(|rest| rest.get(1..)).unwrap_or(word);
    text.split(is_a_gap)
        .map(without_option)
        .filter(|word| word.contains(char::is_alphabetic))
        .unique()
}

fn could_be_a_name(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric) && !text.contains('\n')
}

fn is_a_comment(line: &str) -> bool {
    ["# ", "//", "-- ", "* "].iter().any(|sign| line.trim_start().starts_with(sign))
}

/// Returns what `word` could import: a source file in the script's own language, a Python package, or the
/// `node_modules` that has a package of that name.
fn as_import(word: &str, script: &Path) -> Vec<PathBuf> {
    let Some(language) = script.extension() else { return Vec::new() };
    let module = if word.contains('/') { word.into() } else { word.replace('.', "/") };
    let package = module.split('/').next().unwrap_or_default();
    if package.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (levels_up, folder) in script.ancestors().skip(1).enumerate() {
        if levels_up <= MOST_LEVELS_UP {
            let source = absolute(folder, module.as_ref()).with_extension(language);
            found.extend(source.is_file().then_some(source));
            let is_a_package =
                language == "py" && folder.join(package).join("__init__.py").exists();
            found.extend(is_a_package.then(|| absolute(folder, package.as_ref())));
        }
        let packages = folder.join("node_modules");
        let is_javascript = ["js", "mjs", "cjs", "ts"].iter().any(|name| language == *name);
        if is_javascript && !package.starts_with('.') && packages.join(package).is_dir() {
            found.push(packages);
        }
    }
    found
}
