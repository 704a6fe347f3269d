//! Lists the registered solvers for the runner, and prepares the files that `cargo aoc` needs.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    {
        let library = solvers::list();
        cargo_aoc::prepare(&library);
    }
}

#[cfg(feature = "cli")]
mod solvers {
    use std::{env, fs, path::Path};

    use days::{Library, Registration};

    /// Writes the list that `src/lib.rs` includes, since the `#[aoc]` macros make none.
    pub fn list() -> Library {
        let library = Library::read("src/lib.rs".as_ref());
        for file in &library.files {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        refuse_twins(&library.solvers);
        let list = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("solvers.rs");
        fs::write(list, library.list("crate")).expect("cannot write the list of solvers");
        library
    }

    /// Reports two solvers with one name, for which the `#[aoc]` macro would only panic.
    fn refuse_twins(solvers: &[Registration]) {
        for (position, solver) in solvers.iter().enumerate() {
            let is_twin = |earlier: &Registration| {
                earlier.identity() == solver.identity() && earlier.cfg == solver.cfg
            };
            if solvers[..position].iter().any(is_twin) {
                let Registration { day, part, .. } = solver;
                println!(
                    "cargo::error=day {day} has two solvers for part {part} with the same name, or with none. \
                     Give one a name, as in #[aoc(day{day}, part{part}, mine)]. If it is for another puzzle, \
                     remove it, and `cargo automata new YEAR DAY` will find that a free day."
                );
            }
        }
    }
}

#[cfg(feature = "cli")]
mod cargo_aoc {
    use std::{env, fs, io, path::Path};

    use days::{Library, Row, read_calendar};

    /// Links each day's input to where `cargo aoc` looks for it. The links are ready in time because
    /// `cargo aoc` starts with `cargo check`, which runs this script.
    pub fn prepare(library: &Library) {
        let calendar = match read_calendar("".as_ref()) {
            Ok(calendar) => calendar,
            Err(cause) => return println!("cargo::error={cause}"),
        };
        // Release builds and the published package need none of this.
        let input_dir = Path::new("input");
        if env::var("PROFILE").as_deref() != Ok("debug") || !input_dir.join("0").is_dir() {
            return;
        }
        println!("cargo::rerun-if-changed=Cargo.lock");
        println!("cargo::rerun-if-changed=input/0");
        if let Err(error) = share_lock_file() {
            println!("cargo::warning=cannot prepare target/aoc for `cargo aoc`: {error}");
        }
        let has_solver = |day: u8| library.solvers.iter().any(|solver| solver.day == day);
        for row in Row::all(&calendar, has_solver) {
            let (day, link, file) = (row.day, row.link(), row.file());
            if link == file {
                if !input_dir.join(&file).exists() {
                    println!(
                        "cargo::warning=save input/{file} before `cargo aoc -d {day}`, or it will ask the site for year 0, even with -i"
                    );
                }
                continue;
            }
            // Watching a folder that does not exist would run this script on every build.
            let folder = input_dir.join(&file).with_file_name("");
            let folder = if folder.is_dir() { &folder } else { input_dir };
            println!("cargo::rerun-if-changed={}", folder.display());
            if row.link_is_taken(input_dir) {
                println!(
                    "cargo::warning=only `cargo aoc` reads input/{link}: move it to input/{file}"
                );
            } else if let Err(error) = point_link(&row, input_dir) {
                println!("cargo::warning=cannot link input/{link} to input/{file}: {error}");
            }
        }
    }

    /// Copies our lock file into the crates that `cargo aoc` generates, so that they use the versions that
    /// we have tested.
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
    fn point_link(row: &Row, input_dir: &Path) -> io::Result<()> {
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
}
