//! The package that we generate in a crate's build folder, whose program calls the crate's solvers.
//!
//! Cargo takes the lock file, the patches and the profiles only from the package at the top. So ours
//! gets copies of the workspace's.

use std::{fs, path::Path};

use anyhow::Result;
use cargo_metadata::{Dependency, Edition, semver::Version};
use days::{Library, Registration};
use toml_edit::{Array, DocumentMut, InlineTable, Item, value};

use super::metadata::Metadata;
use crate::{
    exec::{WITH_SETTINGS_SOURCE, WORKER_SOURCES},
    system::files,
};

/// The first Rust with edition 2021. Cargo refuses a `rust-version` that is older than the package's edition.
const HAS_EDITION_2021: Version = Version::new(1, 56, 0);

/// The start of our package's manifest, in which `season` is the player's crate. The worker's own code is a
/// separate library, so that an edit to the crate does not compile it again.
const TOP: &str = "\
[package]
name = 'automata-season'
version = '0.0.0'
edition = '2021'

[workspace]

[dependencies]
automata-worker.path = 'worker'

[dependencies.season]
";

const WORKER: &str = "\
[package]
name = 'automata-worker'
version = '0.0.0'
edition = '2021'

[dependencies]
";

/// Writes our package into `folder`, except for the worker's `main`. `workspace` is the manifest at the top
/// of the crate's workspace.
pub fn generate(
    folder: &Path,
    metadata: &Metadata,
    workspace: &DocumentMut,
    features: &[String],
) -> Result<()> {
    let mut worker: DocumentMut = WORKER.parse()?;
    worker["dependencies"]["aoc-runner"] =
        metadata.aoc_runner.as_ref().map_or(value("0.3"), same_dependency);
    write_if_changed(&folder.join("worker/Cargo.toml"), worker.to_string().as_bytes())?;
    for (name, text) in WORKER_SOURCES {
        write_if_changed(&folder.join("worker/src").join(name), text.as_bytes())?;
    }

    let mut top = top_manifest(metadata, workspace, features)?;
    top["dependencies"]["aoc-runner"] = worker["dependencies"]["aoc-runner"].clone();
    write_if_changed(&folder.join("Cargo.toml"), top.to_string().as_bytes())?;
    write_if_changed(&folder.join("src/lib.rs"), b"")?;
    // Cargo adds our two packages to our `Cargo.lock`, so we keep an untouched copy, `their.lock`, to see
    // when the player's has changed.
    if let Ok(lock) = fs::read(metadata.workspace_folder.join("Cargo.lock"))
        && write_if_changed(&folder.join("their.lock"), &lock)?
    {
        files::write(&folder.join("Cargo.lock"), &lock)?;
    }
    Ok(())
}

/// Writes the worker's `main`. In our checkout, that also passes `--steps` and the like on to the generators.
pub fn write_program(
    folder: &Path,
    name: &str,
    solvers: &[Registration],
    is_checkout: bool,
) -> Result<()> {
    let list = Library { solvers: solvers.into(), files: Vec::new() }.list("season");
    // A library whose solvers are behind a feature that is off may have no `aoc_lib!`, and so no `YEAR`.
    let year = if solvers.is_empty() { "0" } else { "season::YEAR" };
    let mut main =
        include_str!("../templates/main.rs.in").replace("$LIST", &list).replace("$YEAR", year);
    if is_checkout {
        write_if_changed(&folder.join("src/with_settings.rs"), WITH_SETTINGS_SOURCE.as_bytes())?;
        main += include_str!("../templates/checkout.rs.in");
    }
    let server = if is_checkout { "with_settings::server" } else { "serve::Server::new" };
    let main = main.replace("$SERVER", server);
    write_if_changed(&folder.join(format!("src/bin/{name}.rs")), main.as_bytes())?;
    Ok(())
}

fn top_manifest(
    metadata: &Metadata,
    workspace: &DocumentMut,
    features: &[String],
) -> Result<DocumentMut> {
    let mut top: DocumentMut = TOP.parse()?;
    let season = &mut top["dependencies"]["season"];
    season["package"] = value(&metadata.name);
    season["path"] = value(&*metadata.folder.to_string_lossy());
    season["features"] = value(features.iter().collect::<Array>());

    // Resolver 3 chooses only versions that the compiler is new enough for.
    let named = ["workspace", "package"]
        .into_iter()
        .find_map(|table| workspace.get(table)?.get("resolver")?.as_str());
    let usual = if metadata.edition >= Edition::E2024 { "3" } else { "2" };
    top["workspace"]["resolver"] = value(named.unwrap_or(usual));
    if let Some(version) =
        metadata.rust_version.as_ref().filter(|version| **version >= HAS_EDITION_2021)
    {
        top["package"]["rust-version"] = value(version.to_string());
    }

    for table in ["cargo-features", "profile", "patch"] {
        if let Some(theirs) = workspace.get(table) {
            top[table] = theirs.clone();
        }
    }
    let registries = top.get_mut("patch").and_then(Item::as_table_like_mut);
    for (_, registry) in registries.into_iter().flat_map(|table| table.iter_mut()) {
        for (_, patch) in
            registry.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut())
        {
            if let Some(path) = patch.get("path").and_then(Item::as_str) {
                patch["path"] = value(&*metadata.workspace_folder.join(path).to_string_lossy());
            }
        }
    }
    Ok(top)
}

/// Returns a manifest entry for the same source and version as `dependency`. The worker must use the very
/// `aoc-runner` that the crate does, or their traits would differ.
fn same_dependency(dependency: &Dependency) -> Item {
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    let mut table = InlineTable::new();
    if let Some(path) = &dependency.path {
        table.insert("path", path.as_str().into());
    } else if let Some(source) = git {
        let (url, reference) = source.split_once('?').unwrap_or((source, ""));
        table.insert("git", url.into());
        if let Some((kind, name)) = reference.split_once('=') {
            table.insert(kind, name.replace("%2F", "/").into());
        }
    } else {
        table.insert("version", dependency.req.to_string().into());
    }
    value(table)
}

/// Writes a file only if its contents differ, and returns whether they did. A new time on a file would make
/// cargo compile it again.
pub(super) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<bool> {
    let has_changed = fs::read(path).ok().as_deref() != Some(contents);
    if has_changed {
        files::write(path, contents)?;
    }
    Ok(has_changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargo_features_come_along_and_a_rust_version_is_compared_as_one() {
        let workspace = "cargo-features = ['profile-rustflags']\n[profile.release]\nrustflags = []";
        for (version, is_kept) in [("1.100.0", true), ("1.56.1", true), ("1.9.0", false)] {
            let metadata = Metadata {
                id: cargo_metadata::PackageId { repr: String::new() },
                name: "mine".into(),
                version: "0.1.0".into(),
                folder: "mine".into(),
                workspace_folder: "mine".into(),
                target: "mine/target".into(),
                edition: Edition::E2021,
                rust_version: version.parse().ok(),
                features: Vec::new(),
                aoc_runner: None,
                helpers: Vec::new(),
                members: Vec::new(),
            };
            let top =
                top_manifest(&metadata, &workspace.parse().unwrap(), &[]).unwrap().to_string();
            assert!(top.starts_with("cargo-features"), "{top}");
            assert_eq!(top.contains(version), is_kept, "{top}");
        }
    }
}
