//! A user with a home folder of their own.

use std::{
    env, fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

/// Examples from the puzzles, whose answers are published.
pub const GLIDER: &str = ".#.\n..#\n###\n";
pub const YARD: &str = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n";
pub const SCAN: &str = "O.O..OOO\nO.O...O.\nOOO...O.\nO.O...O.\nO.O..OOO\n";

/// The glider in a grid of the real inputs' size. It has the same answers, but is no example.
pub const START: &str =
    ".#......\n..#.....\n###.....\n........\n........\n........\n........\n........\n";

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Keeps a command from the solvers that the user may have added.
pub const OURS: &str = "--solver fast,reference";

pub struct User {
    home: TempDir,
    pub env: Vec<(&'static str, String)>,
    /// These are added to every command.
    pub words: Vec<String>,
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl User {
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap(), env: Vec::new(), words: Vec::new() }
    }

    /// Lets commands find cargo and the interpreters, but not the network.
    pub fn with_tools(mut self) -> Self {
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            self.env.push((name, env::home_dir().unwrap().join(folder).display().to_string()));
        }
        for name in [
            "PATH",
            "CARGO_HOME",
            "RUSTUP_HOME",
            "RUSTUP_TOOLCHAIN",
            "JAVA_HOME",
            "SSL_CERT_FILE",
            "PATHEXT",
            "TEMP",
        ] {
            self.env.extend(env::var(name).map(|value| (name, value)));
        }
        self.env.push(("CARGO_NET_OFFLINE", "true".into()));
        self
    }

    /// Sets the commands' clock to some seconds after the unlock of 2022's day 5.
    pub fn at(mut self, seconds: i64) -> Self {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs().cast_signed();
        self.env.push(("AUTOMATA_CLOCK_SHIFT", (1_670_216_400 + seconds - now).to_string()));
        self
    }

    pub fn having(tool: &str) -> Option<Self> {
        let user = Self::new().with_tools();
        let version = user.prepare(Command::new(tool)).arg("--version").output();
        if version.is_ok_and(|output| output.status.success()) {
            return Some(user);
        }
        leave_out(&format!("{tool} is not installed"));
        None
    }

    /// A user with a shell script `p`. In it, `solve PUZZLE PART` prints the right answer for its
    /// standard input. A script that keeps a log in the home folder must hide it, as `~/.log`, since the
    /// visible files beside it are watched.
    #[cfg(unix)]
    pub fn with_script(script: &str) -> Self {
        let mut user = Self::new().with_tools();
        user.env.push(("AUTOMATA", env!("CARGO_BIN_EXE_automata").into()));
        user.save_script("p", script);
        user
    }

    #[cfg(unix)]
    pub fn save_script(&self, file: &str, script: &str) -> &Self {
        let solve = r#"solve() { "$AUTOMATA" $1 -p $2 $3 -i - --json 2>/dev/null | sed 's/.*"answer":"\([0-9]*\)".*/\1/'; }"#;
        self.save(file, format!("{solve}\n{script}\n"))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.home.path().join(file)
    }

    pub fn save(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.prepare(Command::new(env!("CARGO_BIN_EXE_automata")));
        command.args(shlex::split(args).unwrap()).args(&self.words);
        command
    }

    pub fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(self.home.path());
        // No test can reach the real site or the real user's token.
        command.env_clear().env("HOME", self.home.path()).env("AUTOMATA_SITE_URL", "nowhere");
        // Windows cannot open a socket without this.
        command.envs(env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        command.env("USERPROFILE", self.home.path());
        command.envs(self.env.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Outcome {
        self.pipe("", args)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, args: &str) -> Outcome {
        let mut child = self.command(args).spawn().unwrap();
        // A refusal may come before the input is read.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }
}

/// Leaves out a test that lacks a tool. `.ci/run` installs the tools, and so allows no such gap.
pub fn leave_out(reason: &str) {
    assert!(env::var_os("AUTOMATA_TEST_EVERYTHING").is_none(), "{reason}");
    note_gap(reason);
}

/// Says past the harness's capture why a test checks nothing.
pub fn note_gap(reason: &str) {
    let test = std::thread::current().name().unwrap().to_owned();
    let note = format!("note: {test} is left out, since {reason}\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in {self:#?}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// A field that each result must have.
    #[track_caller]
    pub fn each(&self, field: &str) -> Vec<String> {
        let values = self.each_if_any(field);
        assert!(!values.contains(&"absent".into()), "a result has no {field:?} in {self:#?}");
        values
    }

    /// A field that some results have. For the others it reads `absent`.
    #[track_caller]
    pub fn each_if_any(&self, field: &str) -> Vec<String> {
        let text = |result: &Value| match result.get(field) {
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
            None => "absent".into(),
        };
        self.json()["results"].as_array().unwrap().iter().map(text).collect()
    }
}
