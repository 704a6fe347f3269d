//! The settings that a player's own packages get, beyond the copied profiles.

use toml_edit::{DocumentMut, Item, TableLike};

use super::metadata::Metadata;

/// The profile settings that a package can override, with cargo's defaults for `dev` and for `release`.
const USUAL: [(&str, [&str; 2]); 7] = [
    ("opt-level", ["0", "3"]),
    ("debug", ["true", "false"]),
    ("strip", ["false", "false"]),
    ("debug-assertions", ["true", "false"]),
    ("overflow-checks", ["true", "false"]),
    ("incremental", ["true", "false"]),
    ("codegen-units", ["256", "16"]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Debug,
    /// An optimised build in which an integer that overflows causes a panic.
    Checked,
    Timed,
}

/// Returns cargo's arguments for a kind of build. `workspace` is the manifest with the player's profiles.
pub fn arguments(kind: Kind, workspace: &DocumentMut, metadata: &Metadata) -> Vec<String> {
    let name = if kind == Kind::Debug { "dev" } else { "release" };
    let profile = workspace.get("profile").and_then(|profiles| profiles.get(name));
    let mut arguments = vec![format!("--profile={name}")];
    for package in metadata.own_packages() {
        let spec = spec_in(profile, package);
        let settings = settings(kind, profile, spec, metadata.members.contains(package));
        let argument =
            |(key, value)| format!("--config=profile.{name}.package.{spec:?}.{key}={value}");
        arguments.extend(settings.into_iter().map(argument));
    }
    arguments
}

/// Returns the key by which a profile names a package, such as `itoa@1.0.14`, or else its plain name.
/// Cargo refuses two keys for one package.
fn spec_in<'a>(profile: Option<&'a Item>, package: &'a str) -> &'a str {
    let overrides = profile.and_then(|profile| profile.get("package")?.as_table_like());
    let mut specs = overrides.into_iter().flat_map(TableLike::iter).map(|(spec, _)| spec);
    specs.find(|spec| spec.split(['@', ':']).next() == Some(package)).unwrap_or(package)
}

fn settings(
    kind: Kind,
    profile: Option<&Item>,
    package: &str,
    is_member: bool,
) -> Vec<(&'static str, String)> {
    let overrides = |name: &str| profile?.get("package")?.get(name)?.as_table_like();
    let value_in = |table: Option<&dyn TableLike>, key: &str| {
        Some(table?.get(key)?.as_value()?.clone().decorated("", "").to_string())
    };
    let mut settings = Vec::new();
    for (key, [dev, release]) in USUAL {
        let chosen = value_in(profile.and_then(Item::as_table_like), key);
        let value = match (key, kind) {
            // A setting that the profile gives this package by name is kept. Our engines have such settings.
            _ if value_in(overrides(package), key).is_some() => continue,
            ("debug" | "debug-assertions", Kind::Debug) => "true".into(),
            ("overflow-checks", Kind::Debug | Kind::Checked) => chosen.unwrap_or("true".into()),
            // Overrides for `"*"` skip the members of a workspace. The player's packages are not members of
            // our generated one, so we must undo those overrides for them.
            _ if is_member && value_in(overrides("*"), key).is_some() => {
                chosen.unwrap_or((if kind == Kind::Debug { dev } else { release }).into())
            }
            _ => continue,
        };
        settings.push((key, value));
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_set_for_all_dependencies_leaves_the_players_crate_alone() {
        let profile: DocumentMut =
            "opt-level = 1 # Mine.\n[package.'*']\nopt-level = 3\noverflow-checks = false\nstrip = true".parse().unwrap();
        let of = |kind, is_member| {
            let settings = settings(kind, Some(profile.as_item()), "mine", is_member);
            itertools::join(settings.iter().map(|(key, value)| format!("{key}={value}")), " ")
        };
        let debug = "opt-level=1 debug=true strip=false debug-assertions=true overflow-checks=true";
        assert_eq!(of(Kind::Debug, true), debug);
        assert_eq!(of(Kind::Timed, true), "opt-level=1 strip=false overflow-checks=false");
        assert_eq!(of(Kind::Checked, false), "overflow-checks=true");
    }
}
