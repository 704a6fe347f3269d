//! Lists a library's `#[aoc]` functions. The macros give each one a function on `Factory`, but they
//! make no list.
//!
//! This follows the `mod` declarations, as the compiler does. It reads tokens and not syntax, so
//! that it cannot stumble over code that only a newer compiler understands.

use std::{
    fs, mem,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The words that the `#[aoc]` macro does not accept as a solver's name.
const KEYWORDS: &str = "_ abstract as become box break const continue crate do else enum extern \
    false final fn for if impl in let loop macro match mod move mut override priv pub ref return \
    Self self static struct super trait true type typeof unsafe unsized use virtual where while yield";

#[derive(Default)]
pub struct Library {
    pub solvers: Vec<Registration>,
    pub files: Vec<PathBuf>,
}

/// A solver as its attribute declares it, such as `#[aoc(day18, part1, mine)]`.
#[derive(Clone, PartialEq)]
pub struct Registration {
    pub day: u8,
    pub part: u8,
    pub name: Option<String>,
    /// The `#[cfg]` attributes on which it depends.
    pub cfg: String,
    /// Whether its body is no more than `None` or `todo!()`.
    pub is_stub: bool,
}

impl Registration {
    pub fn new(day: u8, part: u8, name: Option<String>) -> Self {
        Self { day, part, name, cfg: String::new(), is_stub: false }
    }

    /// Returns a copy with only the day, the part and the name, which are all that the macros know of a
    /// solver.
    #[must_use]
    pub fn identity(&self) -> Self {
        Self::new(self.day, self.part, self.name.clone())
    }
}

/// The folders in which to look for the modules that some code declares.
#[derive(Clone, Copy)]
struct Folders<'a> {
    /// The folder for a module that is found by its name.
    by_name: &'a Path,
    /// The folder for a module with a `#[path]`.
    by_path: &'a Path,
}

impl Library {
    /// Finds the solvers in the file `root` and in all its modules. A file that is missing or has
    /// unbalanced brackets is left for the compiler to report.
    pub fn read(root: &Path) -> Self {
        let mut library = Self::default();
        library.read_file(root, root.parent().unwrap_or(root), String::new());
        library
    }

    /// Writes the source of a slice with a `Registered` for each solver. `library` is the crate's path.
    pub fn list(&self, library: &str) -> String {
        let entry = |Registration { day, part, name, cfg, is_stub }: &Registration| {
            let upper = name.as_deref().unwrap_or_default().to_uppercase();
            let lower =
                name.as_ref().map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
            let factory = format!("<{library}::Factory as {library}::Day{day}Part{part}{upper}>");
            format!(
                "    {cfg}Registered {{ day: {day}, part: {part}, name: {name:?}, is_stub: {is_stub}, \
                 generator: {factory}::day{day}_part{part}{lower} }},\n"
            )
        };
        format!("&[\n{}]", self.solvers.iter().map(entry).collect::<String>())
    }

    fn read_file(&mut self, file: &Path, by_name: &Path, cfg: String) {
        // A module may include itself. We stop here, and leave that for the compiler to report.
        if self.files.iter().filter(|read| *read == file).count() > 1 {
            return;
        }
        self.files.push(file.into());
        let text = fs::read_to_string(file).unwrap_or_default();
        // This runs after every edit, and most files are not worth splitting into tokens.
        let may_have_solver = text.contains("aoc(") || text.contains("aoc (");
        if may_have_solver || text.replace("mod tests", "").contains("mod ") {
            let folders = Folders { by_name, by_path: file.parent().unwrap_or(by_name) };
            self.read_items(text.parse().unwrap_or_default(), folders, cfg);
        }
    }

    /// Adds the solvers among `items`, and follows their `mod` declarations. `cfg` holds the `#[cfg]`
    /// attributes of the modules around `items`.
    fn read_items(&mut self, items: TokenStream, folders: Folders, mut cfg: String) {
        let tokens: Vec<TokenTree> = items.into_iter().collect();
        let is = |at: usize, word: &str| match tokens.get(at) {
            Some(TokenTree::Group(_)) | None => false,
            Some(token) => token.to_string() == word,
        };
        let mut attributes: Vec<Attribute> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                if at >= 1 && is(at - 1, "#") {
                    attributes.extend(Attribute::all_in(group.stream(), ""));
                } else if at >= 2 && is(at - 2, "#") && is(at - 1, "!") {
                    cfg += &conditions(&Attribute::all_in(group.stream(), ""));
                } else if group.delimiter() == Delimiter::Brace {
                    attributes.clear();
                }
            } else if is(at, "fn") {
                let cfg = cfg.clone() + &conditions(&attributes);
                let solvers = mem::take(&mut attributes)
                    .into_iter()
                    .filter(|attribute| attribute.name == "aoc");
                self.solvers.extend(
                    solvers.filter_map(|solver| solver.registration(&cfg, is_stub(&tokens[at..]))),
                );
            } else if is(at, "mod")
                && let [name, body, ..] = &tokens[at + 1..]
            {
                let cfg = cfg.clone() + &conditions(&attributes);
                let path = mem::take(&mut attributes)
                    .into_iter()
                    .find(|attribute| attribute.name == "path");
                let path = path.map(|path| path.arguments.to_string());
                let path = path.map(|path| folders.by_path.join(path.trim_matches('"')));
                let folder = folders.by_name.join(name.to_string().trim_start_matches("r#"));
                self.read_module(folder, path, body, cfg);
            } else if is(at, ";") {
                attributes.clear();
            }
        }
    }

    fn read_module(
        &mut self,
        folder: PathBuf,
        path: Option<PathBuf>,
        body: &TokenTree,
        cfg: String,
    ) {
        match (body, path) {
            _ if cfg.contains("#[cfg(test)]") => {}
            (TokenTree::Group(inline), path) => {
                let folder = path.unwrap_or(folder);
                let folders = Folders { by_name: &folder, by_path: &folder };
                self.read_items(inline.stream(), folders, cfg);
            }
            (_, Some(file)) => self.read_file(&file, file.parent().unwrap_or(&folder), cfg),
            (_, None) => {
                let file = Some(folder.with_extension("rs")).filter(|file| file.is_file());
                self.read_file(&file.unwrap_or_else(|| folder.join("mod.rs")), &folder, cfg);
            }
        }
    }
}

/// An attribute, written as `#[some::name(arguments)]` or `#[name = arguments]`.
#[derive(Default)]
struct Attribute {
    name: String,
    arguments: TokenStream,
    /// The conditions of the `cfg_attr` around it.
    cfg: String,
}

impl Attribute {
    /// Returns the attribute in a pair of square brackets, or those that a `cfg_attr` stands for.
    fn all_in(tokens: impl IntoIterator<Item = TokenTree>, cfg: &str) -> Vec<Self> {
        let mut attribute = Self { cfg: cfg.into(), ..Self::default() };
        for token in tokens {
            match token {
                TokenTree::Ident(name) => attribute.name = name.to_string(),
                TokenTree::Group(group) => attribute.arguments = group.stream(),
                TokenTree::Literal(_) => attribute.arguments = token.into(),
                TokenTree::Punct(_) => {}
            }
        }
        if attribute.name != "cfg_attr" {
            return vec![attribute];
        }
        let arguments: Vec<TokenTree> = attribute.arguments.into_iter().collect();
        let mut parts = arguments.split(|token| token.to_string() == ",").map(<[_]>::to_vec);
        let condition: TokenStream = parts.next().into_iter().flatten().collect();
        let cfg = format!("{cfg}#[cfg({condition})] ");
        parts.flat_map(|part| Self::all_in(part, &cfg)).collect()
    }

    /// Returns the solver that this `#[aoc]` attribute declares. Like the macro, this looks only at
    /// identifiers. The macro reports a wrong day or part.
    fn registration(self, cfg: &str, is_stub: bool) -> Option<Registration> {
        let words = self.arguments.into_iter().filter(|token| matches!(token, TokenTree::Ident(_)));
        let mut words = words.map(|word| word.to_string());
        Some(Registration {
            day: words.next()?.strip_prefix("day")?.parse().ok()?,
            part: words.next()?.strip_prefix("part")?.parse().ok()?,
            name: words.next().filter(|name| !KEYWORDS.split(' ').any(|keyword| keyword == name)),
            cfg: self.cfg + cfg,
            is_stub,
        })
    }
}

/// Whether the function that `tokens` start with has only `None`, `todo!()` or `unimplemented!()` as its
/// body.
fn is_stub(tokens: &[TokenTree]) -> bool {
    let body = tokens.iter().find_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    });
    let text: String = body.into_iter().flatten().take(5).map(|token| token.to_string()).collect();
    ["None", "todo!()", "unimplemented!()"].contains(&text.trim_end_matches(';'))
}

fn conditions(attributes: &[Attribute]) -> String {
    let conditions =
        attributes.iter().filter(|attribute| attribute.name == "cfg" && attribute.cfg.is_empty());
    conditions.fold(String::new(), |all, cfg| format!("{all}#[cfg({})] ", cfg.arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(files: &[(&str, &str)]) -> Library {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Library::read(&folder.path().join("lib.rs"))
    }

    fn found(library: &Library) -> Vec<String> {
        let describe = |Registration { day, part, name, cfg, .. }: &Registration| {
            format!("{cfg}{day} {part} {}", name.as_deref().unwrap_or("-"))
        };
        library.solvers.iter().map(describe).collect()
    }

    #[test]
    fn modules_are_followed_as_the_compiler_follows_them() {
        let library = read(&[
            ("lib.rs", "mod a; pub mod b { mod r#in; } #[path = \"x/y.rs\"] mod c; mod lost;"),
            ("a.rs", "\u{FEFF}#[aoc(day1, part1)] fn f() {} mod deep;"),
            ("a/deep/mod.rs", "#[aoc_runner_derive::aoc(day02, part2, Mine)] pub fn f() {}"),
            ("b/in.rs", "#[aoc(day3, part1)] #[inline] #[aoc(day3, part2)] fn both() {}"),
            ("x/y.rs", "mod z; #[path = \"y.rs\"] mod itself;"),
            ("x/z.rs", "// #[aoc(day4, part1)]\nfn f() { \"#[aoc(day4, part2)] fn\"; }"),
            ("undeclared.rs", "#[aoc(day5, part1)] fn f() {}"),
        ]);
        assert_eq!(found(&library), ["1 1 -", "2 2 Mine", "3 1 -", "3 2 -"]);
    }

    #[test]
    fn conditions_are_kept_and_names_are_read_as_the_macro_reads_them() {
        let source = r#"
            #[aoc(day1, part1, loop)] fn a() {}
            #[aoc(day1, part2, "quoted")] fn b() {}
            #[cfg(unix)] mod m { #[cfg(x)] #[aoc(day2, part1)] fn c() {} }
            #[cfg(y)] struct S {}
            #[cfg_attr(z, inline, aoc(day3, part1, wrapped))] fn d() {}
            #[cfg(test)] mod tests { #[aoc(day4, part1)] fn e() {} }"#;
        let library = read(&[("lib.rs", source)]);
        let expected = ["1 1 -", "1 2 -", "#[cfg(unix)] #[cfg(x)] 2 1 -", "#[cfg(z)] 3 1 wrapped"];
        assert_eq!(found(&library), expected);
        assert!(library.list("x").contains("x::Day3Part1WRAPPED>::day3_part1_wrapped"));
    }
}
