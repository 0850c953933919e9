//! `include_dir!` cannot tell Cargo what it read, so a new file would go unnoticed.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
