//! The files that `cargo aoc` needs. It starts with `cargo check`, which is when these are made.

use std::{env, fs, io, path::Path};

use crate::calendar::{CALENDAR, Row};

pub fn prepare() {
    // Release builds and the published package need none of this.
    let input_dir = Path::new("input");
    if env::var("PROFILE").as_deref() != Ok("debug") || !input_dir.join("0").is_dir() {
        return;
    }
    println!("cargo::rerun-if-changed=Cargo.lock");
    if let Err(error) = share_lock_file() {
        println!("cargo::warning=cannot copy Cargo.lock for `cargo aoc`: {error}");
    }
    println!("cargo::rerun-if-changed=input/0");
    for row in CALENDAR {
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

/// Points the day's link at the user's input, or else at the sample. It writes only on a change,
/// since each write makes cargo run this script again.
fn point(row: &Row, input_dir: &Path) -> io::Result<()> {
    let mut files = [row.file(), row.sample_file()].into_iter();
    let file = files.find(|file| input_dir.join(file).exists()).ok_or_else(|| {
        io::Error::other(format!("save that file, or run `automata fetch {}`", row.name))
    })?;
    let link = input_dir.join(row.link());
    #[cfg(unix)]
    {
        let target = Path::new("..").join(file);
        if fs::read_link(&link).ok().as_ref() != Some(&target) {
            if link.symlink_metadata().is_ok() {
                fs::remove_file(&link)?;
            }
            std::os::unix::fs::symlink(target, link)?;
        }
    }
    #[cfg(not(unix))]
    {
        let text = fs::read(input_dir.join(file))?;
        if fs::read(&link).ok().as_ref() != Some(&text) {
            fs::write(input_dir.join(row.twin()), &text)?;
            fs::write(link, text)?;
        }
    }
    Ok(())
}
