//! Lists the `#[aoc]` functions. The macros give each one a function on `Factory`, but no list.
//!
//! This follows the `mod` declarations from `lib.rs`, as the compiler does. It reads tokens and not
//! syntax, so that it cannot stumble over code that only a newer compiler understands.

use std::{
    env, fs, io, mem,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Writes the array that `src/runner/registry.rs` includes.
pub fn write_list() -> io::Result<()> {
    let mut entries: Vec<String> = Vec::new();
    read_file(Path::new("src/lib.rs"), Path::new("src"), String::new(), &mut entries);
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out_dir.join("solvers.rs"), format!("&[\n{}]\n", entries.concat()))
}

/// Where the modules that some code declares are found.
#[derive(Clone, Copy)]
struct Folders<'a> {
    /// For a module that is found by its name.
    by_name: &'a Path,
    /// For a module with a `#[path]`.
    by_path: &'a Path,
}

/// A file that is missing or has unbalanced brackets is left for the compiler to report.
fn read_file(file: &Path, by_name: &Path, cfg: String, entries: &mut Vec<String>) {
    println!("cargo::rerun-if-changed={}", file.display());
    let text = fs::read_to_string(file).unwrap_or_default();
    // This runs after every edit, and most files are not worth splitting into tokens.
    if text.contains("aoc") || text.replace("mod tests", "").contains("mod ") {
        let folders = Folders { by_name, by_path: file.parent().unwrap_or(by_name) };
        read_items(text.parse().unwrap_or_default(), folders, cfg, entries);
    }
}

/// `cfg` holds the `#[cfg]` attributes of the modules around `items`, which each entry repeats.
fn read_items(items: TokenStream, folders: Folders, mut cfg: String, entries: &mut Vec<String>) {
    let tokens: Vec<TokenTree> = items.into_iter().collect();
    let is = |at: usize, word: &str| match tokens.get(at) {
        Some(TokenTree::Group(_)) | None => false,
        Some(token) => token.to_string() == word,
    };
    let mut attributes: Vec<Attribute> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            if at >= 1 && is(at - 1, "#") {
                attributes.push(Attribute::new(group.stream()));
            } else if at >= 2 && is(at - 2, "#") && is(at - 1, "!") {
                cfg += &conditions(&[Attribute::new(group.stream())]);
            } else if group.delimiter() == Delimiter::Brace {
                attributes.clear();
            }
        } else if is(at, "fn") {
            let cfg = cfg.clone() + &conditions(&attributes);
            let solvers = mem::take(&mut attributes).into_iter().filter(|it| it.name == "aoc");
            entries.extend(solvers.filter_map(|solver| entry(&solver.arguments, &cfg)));
        } else if let (true, [name, body, ..]) = (is(at, "mod"), &tokens[at + 1..]) {
            let cfg = cfg.clone() + &conditions(&attributes);
            let path = mem::take(&mut attributes).into_iter().find(|it| it.name == "path");
            let path = path.map(|path| folders.by_path.join(path.arguments.trim_matches('"')));
            let name = name.to_string();
            read_module(
                folders.by_name.join(name.trim_start_matches("r#")),
                path,
                body,
                cfg,
                entries,
            );
        } else if is(at, ";") {
            attributes.clear();
        }
    }
}

fn read_module(
    folder: PathBuf,
    path: Option<PathBuf>,
    body: &TokenTree,
    cfg: String,
    entries: &mut Vec<String>,
) {
    match (body, path) {
        _ if cfg.contains("#[cfg(test)]") => {}
        (TokenTree::Group(inline), path) => {
            let folder = path.unwrap_or(folder);
            read_items(
                inline.stream(),
                Folders { by_name: &folder, by_path: &folder },
                cfg,
                entries,
            );
        }
        (_, Some(file)) => read_file(&file, file.parent().unwrap_or(&folder), cfg, entries),
        (_, None) => {
            let file = Some(folder.with_extension("rs")).filter(|file| file.is_file());
            read_file(&file.unwrap_or_else(|| folder.join("mod.rs")), &folder, cfg, entries);
        }
    }
}

/// `#[some::name(arguments)]` or `#[name = arguments]`.
#[derive(Default)]
struct Attribute {
    name: String,
    arguments: String,
}

impl Attribute {
    fn new(tokens: TokenStream) -> Self {
        let mut attribute = Self::default();
        for token in tokens {
            match token {
                TokenTree::Ident(name) => attribute.name = name.to_string(),
                TokenTree::Group(group) => attribute.arguments = group.stream().to_string(),
                TokenTree::Literal(value) => attribute.arguments = value.to_string(),
                TokenTree::Punct(_) => {}
            }
        }
        attribute
    }
}

fn conditions(attributes: &[Attribute]) -> String {
    let conditions = attributes.iter().filter(|attribute| attribute.name == "cfg");
    conditions.fold(String::new(), |all, cfg| format!("{all}#[cfg({})] ", cfg.arguments))
}

/// The entry for `day18, part1, mine`. The macro itself reports arguments of any other form.
fn entry(arguments: &str, cfg: &str) -> Option<String> {
    let mut words = arguments.split([',', ' ']).filter(|word| !word.is_empty());
    let day: u8 = words.next()?.strip_prefix("day")?.parse().ok()?;
    let part: u8 = words.next()?.strip_prefix("part")?.parse().ok()?;
    let name: Option<&str> = words.next();
    let upper = name.unwrap_or_default().to_uppercase();
    let lower = name.map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
    let function =
        format!("<Factory as crate::Day{day}Part{part}{upper}>::day{day}_part{part}{lower}");
    Some(format!("    {cfg}({day}, {part}, {name:?}, {function}),\n"))
}
