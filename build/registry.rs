//! The lists that `src/harness/registry.rs` includes.

use std::{fs, io, path::Path};

use crate::attributes::{Library, Registration, fingerprint};

pub fn write(library: &Library, out_dir: &Path) -> io::Result<()> {
    refuse_twins(&library.solvers);
    let stubs = library.solvers.iter().filter(|solver| solver.is_stub && solver.name.is_none());
    let stubs: Vec<(u8, u8)> = stubs.map(|solver| (solver.day, solver.part)).collect();
    let sources: Vec<(&Path, u64)> =
        library.files.iter().map(|file| (&**file, fingerprint(file))).collect();
    fs::write(out_dir.join("solvers.rs"), library.list("crate"))?;
    fs::write(out_dir.join("stubs.rs"), format!("&{stubs:?}"))?;
    fs::write(out_dir.join("sources.rs"), format!("&{sources:?}"))
}

/// The macro would panic, and would not say that the days of two years have met.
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
