//! Keeps `input/0/`, where `cargo aoc` looks, pointing at the user's inputs or else the samples.

use std::{env, fs, io, path::Path};

#[allow(dead_code, reason = "only the library reads the samples")]
#[path = "src/slots.rs"]
mod slots;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Without optimisation, inlined functions share no stack slots, and a kernel would need
    // megabytes of stack. A few of them are then left as calls.
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=unoptimised");
    }

    // `cargo aoc` starts with `cargo check`. Release builds and the package need no links.
    let input_dir = Path::new("input");
    if env::var("PROFILE").as_deref() != Ok("debug") || !input_dir.join("0").is_dir() {
        return;
    }
    println!("cargo::rerun-if-changed=Cargo.lock");
    if let Err(error) = share_lock_file() {
        println!("cargo::warning=cannot copy Cargo.lock for `cargo aoc`: {error}");
    }
    println!("cargo::rerun-if-changed=input/0");
    for slot in slots::SLOTS {
        let file = input_dir.join(slot.file);
        println!("cargo::rerun-if-changed={}", file.parent().unwrap_or(input_dir).display());
        let link = slot.link(input_dir);
        if slot.link_is_taken(input_dir) {
            println!(
                "cargo::warning=`cargo aoc` reads {}: move it to {}",
                link.display(),
                file.display()
            );
        } else if let Err(error) = point(slot, input_dir) {
            println!("cargo::warning=cannot update {}: {error}", link.display());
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

/// Writes only on a change, since each write makes cargo run this script again.
fn point(slot: &slots::Slot, input_dir: &Path) -> io::Result<()> {
    let file = if input_dir.join(slot.file).exists() { slot.file } else { slot.sample_file };
    let link = slot.link(input_dir);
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
            fs::write(slot.twin(input_dir), &text)?;
            fs::write(link, text)?;
        }
    }
    Ok(())
}
