//! Lists the registered solvers for the runner, and prepares what `cargo aoc` needs.

#[cfg(feature = "cli")]
#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../src/calendar.rs"]
mod calendar;
#[cfg(feature = "cli")]
mod cargo_aoc;
#[cfg(feature = "cli")]
mod solvers;

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build");
    // Without optimisation, inlined functions share no stack slots, and a kernel would need
    // megabytes of stack. A few of them are then left as calls.
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    #[cfg(feature = "cli")]
    {
        solvers::write_list().expect("cannot write the list of solvers");
        cargo_aoc::prepare();
    }
}
