//! The module holds `data/`, so it is stale when that changes.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rerun-if-changed=../../data");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
