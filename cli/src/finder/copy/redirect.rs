//! Rewrites the full paths in a text so that they lead into the copy. Such paths occur in commands, variables
//! and scripts, and all over a virtual environment.

use std::{
    env,
    path::{Path, PathBuf},
};

use crate::system::paths::below;

/// The ways in which a shell script may write the home folder.
const HOME: [&str; 5] = ["~", "$HOME", "${HOME}", "\"$HOME\"", "\"${HOME}\""];

pub struct Redirection {
    /// The folder in the copy that stands for the top of the file system.
    top: PathBuf,
    /// Each way to write one of the copied paths, paired with its path in the copy.
    spellings: Vec<(String, String)>,
}

impl Redirection {
    pub fn new(top: PathBuf, roots: &[PathBuf]) -> Self {
        let mut redirection = Self { top, spellings: Vec::new() };
        let home = env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
        for root in roots {
            let mut spellings = vec![root.clone()];
            if let Some(below_home) = home.as_ref().and_then(|home| root.strip_prefix(home).ok()) {
                spellings.extend(HOME.map(|home| Path::new(home).join(below_home)));
            }
            let stand_in = text_of(&redirection.stand_in(root));
            let pairs = spellings.iter().map(|spelling| (text_of(spelling), stand_in.clone()));
            redirection.spellings.extend(pairs);
        }
        redirection
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    pub fn stand_in(&self, path: &Path) -> PathBuf {
        below(&self.top, path)
    }

    /// Whether a file that is no text, and so cannot be changed, holds a full path of the program's.
    pub fn is_needed_in(&self, bytes: &[u8]) -> bool {
        self.spellings
            .iter()
            .any(|(root, _)| memchr::memmem::find(bytes, root.as_bytes()).is_some())
    }

    pub fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (root, stand_in) in &self.spellings {
            let places: Vec<usize> = text.match_indices(root).map(|(start, _)| start).collect();
            for start in places.into_iter().rev() {
                let end = start + root.len();
                if starts_a_path(&text[..start]) && !text[end..].starts_with(is_in_a_name) {
                    text.replace_range(start..end, stand_in);
                }
            }
        }
        text
    }
}

/// Whether a path can start right after the text `before`. A path may follow a short option directly, as in
/// `-I/home`.
fn starts_a_path(before: &str) -> bool {
    let word = before.rsplit(|symbol: char| !is_in_a_name(symbol)).next().unwrap_or_default();
    word.is_empty() || (word.starts_with('-') && word.len() <= 2)
}

fn is_in_a_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || "._-".contains(symbol)
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_whole_paths_are_redirected_and_only_once() {
        let redirection = Redirection::new("/copy".into(), &["/a/b/c".into(), "/a/b".into()]);
        for (text, redirected) in [
            ("#!/a/b/.venv/bin/python", "#!/copy/a/b/.venv/bin/python"),
            ("/a/b/c:/bin:/a/b", "/copy/a/b/c:/bin:/copy/a/b"),
            ("cc -I/a/b 'file:///a/b'", "cc -I/copy/a/b 'file:///copy/a/b'"),
            ("/a/bc /a/b.old /mnt/a/b ../a/b", "/a/bc /a/b.old /mnt/a/b ../a/b"),
        ] {
            assert_eq!(redirection.apply(text), redirected);
        }
    }
}
