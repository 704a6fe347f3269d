//! Lists the registered solvers for the runner, and prepares what `cargo aoc` needs.

#[cfg(feature = "cli")]
#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../src/harness/attributes.rs"]
mod attributes;
#[cfg(feature = "cli")]
#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../src/calendar.rs"]
mod calendar;
#[cfg(feature = "cli")]
mod cargo_aoc;
#[cfg(feature = "cli")]
mod registry;

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build");
    // Without optimisation, inlined functions share no stack slots, and a kernel would need
    // megabytes of stack. A few of them are then left as calls.
    if env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    #[cfg(feature = "cli")]
    if cargo_aoc::is_building() {
        println!("cargo::rustc-cfg=for_cargo_aoc");
    } else {
        let library = attributes::Library::read("src/lib.rs".as_ref());
        for file in &library.files {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        let out_dir = std::path::PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
        registry::write(&library, &out_dir).expect("cannot write the list of solvers");
        cargo_aoc::prepare(&out_dir, library.solvers.iter().map(|solver| solver.day).collect());
    }
}
