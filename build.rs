//! `include_dir` cannot tell Cargo about the folders that it embeds.

fn main() {
    for folder in ["assets", "levels", "shaders"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
