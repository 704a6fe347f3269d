//! The files that `cargo aoc` needs. It starts with `cargo check`, which is when these are made.

use std::{collections::BTreeSet, env, fs, io, path::Path};

use crate::calendar::{CALENDAR, Row};

/// Criterion uses these only for its reports.
const REPORTING: [&str; 7] = [
    "ciborium",
    "criterion-plot",
    "plotters",
    "plotters-backend",
    "plotters-svg",
    "tinytemplate",
    "zerocopy",
];

/// Cargo sets this variable when it builds a crate that `cargo aoc` has generated.
const MARK: &str = "ADVENT_AUTOMATA_FOR_CARGO_AOC";

/// Whether the library is being built for such a crate, which needs only the days and their engines.
pub fn is_building() -> bool {
    println!("cargo::rerun-if-env-changed={MARK}");
    env::var_os(MARK).is_some()
}

pub fn prepare(out_dir: &Path, mut days: BTreeSet<u8>) {
    // Release builds and the published package need none of this.
    let input_dir = Path::new("input");
    if env::var("PROFILE").as_deref() != Ok("debug") || !input_dir.join("0").is_dir() {
        return;
    }
    for watched in ["Cargo.lock", "Cargo.toml", "input/0"] {
        println!("cargo::rerun-if-changed={watched}");
    }
    if let Err(error) = share_lock_file().and_then(|()| share_build(out_dir)) {
        println!("cargo::warning=cannot prepare target/aoc for `cargo aoc`: {error}");
    }
    for row in CALENDAR {
        days.remove(&row.day);
        let file = input_dir.join(row.file());
        // Watching a folder that does not exist would run this script on every build.
        let folder = file.parent().filter(|folder| folder.is_dir()).unwrap_or(input_dir);
        println!("cargo::rerun-if-changed={}", folder.display());
        let (link, file) = (row.link(), row.file());
        if row.link_is_taken(input_dir) {
            println!("cargo::warning=only `cargo aoc` reads input/{link}: move it to input/{file}");
        } else if let Err(error) = point(row, input_dir) {
            println!("cargo::warning=cannot link input/{link} to input/{file}: {error}");
        }
    }
    for day in days.iter().filter(|day| !input_dir.join(format!("0/day{day}.txt")).exists()) {
        println!(
            "cargo::warning=save input/0/day{day}.txt before `cargo aoc -d {day}`, or it will ask the site for year 0, even with -i"
        );
    }
}

/// Starts the crates that `cargo aoc` generates from our lock file. They then use the versions that
/// we have tested and built, and cargo adds what else they need.
fn share_lock_file() -> io::Result<()> {
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    for generated in ["aoc-autobuild", "aoc-autobench"] {
        let folder = Path::new("target/aoc").join(generated);
        let (ours, theirs) = (Path::new("Cargo.lock"), folder.join("Cargo.lock"));
        if changed(ours) > changed(&theirs) {
            fs::create_dir_all(folder)?;
            fs::write(theirs, fs::read(ours)?)?;
        }
    }
    Ok(())
}

/// Gives those crates our release profile and our build folder, so that they reuse what is built,
/// and sets the mark. The file lies just above them, where it touches no other crate.
fn share_build(out_dir: &Path) -> io::Result<()> {
    let manifest = fs::read_to_string("Cargo.toml")?;
    let profile = &manifest[manifest.find("[profile.release.package]").unwrap_or(manifest.len())..];
    let reporting =
        REPORTING.map(|name| format!("[profile.release.package.{name}]\nopt-level = 0\n"));
    // The script's output is in BUILD/debug/build/PACKAGE/out. Cargo reads `build-dir` from 1.91 on.
    let build = out_dir.ancestors().find(|folder| folder.ends_with("debug")).and_then(Path::parent);
    let build = build.and_then(Path::to_str).filter(|path| !path.contains(['\'', '{', '}']));
    let build = build.map(|path| format!("build.build-dir = '{path}'\n")).unwrap_or_default();
    fs::create_dir_all("target/aoc/.cargo")?;
    // Its `main` only calls our library, but is built again after each edit.
    fs::create_dir_all("target/aoc/aoc-autobuild/.cargo")?;
    fs::write(
        "target/aoc/aoc-autobuild/.cargo/config.toml",
        "profile.release.package.aoc-autobuild = { opt-level = 0, incremental = true }\n",
    )?;
    let config = format!("env.{MARK} = '1'\n{build}{profile}\n{}", reporting.concat());
    fs::write("target/aoc/.cargo/config.toml", config)
}

/// Points the day's link at the user's input, or else at the sample. It writes only on a change,
/// since each write makes cargo run this script again.
fn point(row: &Row, input_dir: &Path) -> io::Result<()> {
    let mut files = [row.file(), row.sample_file()].into_iter();
    let file = files.find(|file| input_dir.join(file).exists()).ok_or_else(|| {
        io::Error::other(format!("save that file, or run `cargo automata fetch {}`", row.name))
    })?;
    let (link, target) = (input_dir.join(row.link()), Path::new("..").join(&file));
    let is_right = match fs::read_link(&link) {
        Ok(old) => old == target,
        Err(_) => fs::read(&link).ok() == Some(fs::read(input_dir.join(&file))?),
    };
    if is_right {
        return Ok(());
    } else if link.symlink_metadata().is_ok() {
        fs::remove_file(&link)?;
    }
    #[cfg(unix)]
    if std::os::unix::fs::symlink(target, &link).is_ok() {
        return Ok(());
    }
    let text = fs::read(input_dir.join(file))?;
    fs::write(input_dir.join(row.copy_marker()), &text)?;
    fs::write(link, text)
}
