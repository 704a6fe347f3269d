//! Tells the kernels whether they are built without optimisation.
//!
//! Without optimisation, inlined functions share no stack slots, and a kernel would need megabytes of
//! stack. So a few of them are then left as calls.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
