//! What cargo reports of a build, as JSON.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::metadata::text;

#[derive(Default)]
pub struct Messages {
    pub diagnostics: Vec<Diagnostic>,
    pub artifacts: Vec<Artifact>,
}

pub struct Diagnostic {
    /// The folder of the package that it is about.
    pub package: PathBuf,
    /// As the compiler would print it, in colour.
    pub rendered: String,
    pub code: Option<String>,
    pub message: String,
}

pub struct Artifact {
    pub package: PathBuf,
    pub library: Option<PathBuf>,
    pub executable: Option<PathBuf>,
    /// Whether it was left from an earlier build.
    pub is_fresh: bool,
}

impl Messages {
    /// Other lines, such as those that a macro prints, are passed over.
    pub fn parse(stdout: &str) -> Self {
        let mut messages = Self::default();
        for message in stdout.lines().filter_map(|line| line.parse::<Value>().ok()) {
            let Some(package) =
                message["manifest_path"].as_str().and_then(|path| Path::new(path).parent())
            else {
                continue;
            };
            match message["reason"].as_str() {
                Some("compiler-message") => {
                    messages.diagnostics.push(diagnostic(package, &message["message"]));
                }
                Some("compiler-artifact") => messages.artifacts.push(artifact(package, &message)),
                _ => {}
            }
        }
        messages
    }

    pub fn library_in(&self, package: &Path) -> Option<&Artifact> {
        self.artifacts
            .iter()
            .find(|artifact| artifact.package == package && artifact.library.is_some())
    }

    pub fn executable(&self) -> Option<&PathBuf> {
        self.artifacts.iter().find_map(|artifact| artifact.executable.as_ref())
    }

    /// Cargo repeats the warnings of a package that it has not compiled again.
    pub fn news(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| {
            self.library_in(&diagnostic.package).is_none_or(|library| !library.is_fresh)
        })
    }
}

fn diagnostic(package: &Path, message: &Value) -> Diagnostic {
    Diagnostic {
        package: package.into(),
        rendered: text(&message["rendered"]).unwrap_or_default(),
        code: text(&message["code"]["code"]),
        message: text(&message["message"]).unwrap_or_default(),
    }
}

fn artifact(package: &Path, message: &Value) -> Artifact {
    let files = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
    Artifact {
        package: package.into(),
        library: files.map(PathBuf::from).find(|file| file.extension() == Some("rlib".as_ref())),
        executable: text(&message["executable"]).map(PathBuf::from),
        is_fresh: message["fresh"] == true,
    }
}
