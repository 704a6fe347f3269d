//! The session token, from wherever other tools keep it, and how it is kept out of all else.

use std::{
    collections::HashSet,
    env, fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use anyhow::{Error, Result, anyhow, bail, ensure};
use directories::{BaseDirs, ProjectDirs};
use harness::decode;

use super::{paths::shown, sha256};

const VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];
const RENEW: &str = "log in to adventofcode.com and copy the browser's `session` cookie";

/// The length of the shortest piece of a token that we treat as the token. Pieces count since a line may
/// have been cut in the middle of a token.
const PIECE: usize = 16;

/// Every run of `PIECE` characters in every token that we can find, and not only in the one in use.
static PIECES: LazyLock<HashSet<Vec<u8>>> = LazyLock::new(|| {
    let tokens: Vec<Token> = Token::in_each_place().flatten().flatten().collect();
    let pieces = tokens.iter().flat_map(|token| token.secret.as_bytes().windows(PIECE));
    pieces.map(Vec::from).collect()
});

/// A session token for adventofcode.com. It has no `Debug` or `Display`, so that it cannot be printed by
/// mistake.
pub struct Token {
    secret: String,
    /// The variable or file that it came from.
    origin: String,
}

impl Token {
    pub fn find() -> Result<Self> {
        Self::in_each_place().find_map(Result::transpose).unwrap_or_else(|| {
            bail!("no session token was found\nhelp: {RENEW} into AOC_SESSION, or give it to `cargo aoc credentials`")
        })
    }

    fn in_each_place() -> impl Iterator<Item = Result<Option<Self>>> {
        let variables = VARIABLES
            .iter()
            .map(|&name| Self::new(&env::var_os(name).unwrap_or_default().to_string_lossy(), name));
        variables.chain(files().into_iter().map(|file| Self::read(&file)))
    }

    fn read(file: &Path) -> Result<Option<Self>> {
        let origin = shown(file);
        let bytes = match fs::read(file) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            read => {
                read.map_err(|error| anyhow!("cannot read the session token in {origin}: {error}"))?
            }
        };
        // A parser's own message would quote the line.
        let damaged = || anyhow!("{origin} does not hold a session token\nhelp: {RENEW} there");
        let (text, _) = decode(&bytes);
        if file.ends_with("token") {
            // aocd reads only the first word of its file, so that a comment may follow.
            return Self::new(text.split_whitespace().next().unwrap_or_default(), &origin);
        }
        if file.extension().is_none_or(|extension| extension != "toml") {
            return Self::new(&text, &origin);
        }
        let credentials = toml_edit::Document::parse(&*text).map_err(|_| damaged())?;
        credentials
            .get("session")
            .map_or(Ok(None), |item| Self::new(item.as_str().ok_or_else(damaged)?, &origin))
    }

    fn new(pasted: &str, origin: &str) -> Result<Option<Self>> {
        let is_wrapping = |c: char| c.is_whitespace() || "\"';".contains(c);
        let secret = pasted.trim_matches(is_wrapping);
        let secret = secret.strip_prefix("session=").unwrap_or(secret).trim_matches(is_wrapping);
        let is_plain = secret.chars().all(could_be_in_a_token);
        ensure!(
            is_plain,
            "the session token in {origin} has characters that no token has\nhelp: {RENEW} there"
        );
        Ok((!secret.is_empty()).then(|| Self { secret: secret.into(), origin: origin.into() }))
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.secret)
    }

    /// Returns a hash of the token, which tells one login from another and is of no use for logging in.
    pub fn account_id(&self) -> String {
        sha256(&format!("advent-automata account {}", self.secret))[..16].into()
    }

    pub fn refused(&self, trouble: &str) -> Error {
        anyhow!("{trouble}\nhelp: the token came from {}; to renew it, {RENEW} there", self.origin)
    }
}

/// Returns `text` with `[token]` in place of each word that holds a piece of a token.
pub fn redact(text: &str) -> String {
    let mut redacted = text.to_owned();
    for word in words_with_a_token(text) {
        redacted = redacted.replacen(word, "[token]", 1);
    }
    redacted
}

pub fn is_in(text: &str) -> bool {
    words_with_a_token(text).next().is_some()
}

/// Removes every environment variable that holds a token from those that `command` inherits.
pub fn withhold_from(command: &mut Command) {
    for (name, value) in env::vars_os() {
        if VARIABLES.iter().any(|known| name == *known) || is_in(&value.to_string_lossy()) {
            command.env_remove(name);
        }
    }
}

fn words_with_a_token(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|symbol: char| !could_be_in_a_token(symbol));
    words.filter(|word| word.as_bytes().windows(PIECE).any(|piece| PIECES.contains(piece)))
}

fn could_be_in_a_token(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "-_".contains(symbol)
}

/// Returns the paths at which cargo-aoc, aoc-cli and aocd keep a token, in that order.
fn files() -> Vec<PathBuf> {
    let base = BaseDirs::new();
    let at_home = |path: &str| Some(base.as_ref()?.home_dir().join(path));
    let named = |variable: &str| {
        let path = PathBuf::from(env::var_os(variable).filter(|path| !path.is_empty())?);
        path.strip_prefix("~").map_or(Some(path.clone()), |rest| at_home(rest.to_str()?))
    };
    let aocd =
        named("AOCD_CONFIG_DIR").or_else(|| named("AOCD_DIR")).or_else(|| at_home(".config/aocd"));
    let cargo_aoc = ProjectDirs::from("com.github", "gobanos", "cargo-aoc");
    [
        cargo_aoc.map(|folders| folders.config_dir().join("credentials.toml")),
        at_home(".adventofcode.session"),
        base.as_ref().map(|base| base.config_dir().join("adventofcode.session")),
        aocd.map(|folder| folder.join("token")),
    ]
    .into_iter()
    .flatten()
    .collect()
}
