//! The module holds `data/`, so it is stale when that changes.

fn main() {
    println!("cargo::rerun-if-changed=../data");
}
