//! What cargo reports of a build.

use std::path::PathBuf;

use cargo_metadata::{Artifact, CompilerMessage, Message, PackageId};

#[derive(Default)]
pub struct Messages {
    pub from_compiler: Vec<CompilerMessage>,
    artifacts: Vec<Artifact>,
}

impl Messages {
    /// Reads cargo's JSON messages from its output. Other lines, such as those that a macro prints, are skipped.
    pub fn parse(stdout: &str) -> Self {
        let mut messages = Self::default();
        for message in Message::parse_stream(stdout.as_bytes()).flatten() {
            match message {
                Message::CompilerMessage(message) => messages.from_compiler.push(message),
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                _ => {}
            }
        }
        messages
    }

    /// Returns the path of a package's library, and whether it was left from an earlier build.
    pub fn library_of(&self, package: &PackageId) -> Option<(PathBuf, bool)> {
        self.artifacts.iter().filter(|artifact| artifact.package_id == *package).find_map(
            |artifact| {
                let library =
                    artifact.filenames.iter().find(|file| file.extension() == Some("rlib"))?;
                Some((library.into(), artifact.fresh))
            },
        )
    }

    pub fn executable(&self) -> Option<PathBuf> {
        self.artifacts.iter().find_map(|artifact| Some(artifact.executable.clone()?.into()))
    }

    /// Returns the compiler's messages, without the old warnings that cargo repeats for a package that it has
    /// not compiled again.
    pub fn news(&self) -> impl Iterator<Item = &CompilerMessage> {
        let is_fresh = |package| self.library_of(package).is_some_and(|(_, is_fresh)| is_fresh);
        self.from_compiler.iter().filter(move |message| !is_fresh(&message.package_id))
    }
}

/// Returns a message as the compiler would print it, in colour.
pub fn rendered(message: &CompilerMessage) -> &str {
    message.message.rendered.as_deref().unwrap_or_default()
}
