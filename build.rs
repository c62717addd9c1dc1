//! Makes Cargo rebuild the game when its data files change. The `include_dir!` macro embeds these
//! folders in the binary, but it cannot tell Cargo that the build depends on them.

fn main() {
    for folder in ["assets", "levels", "shaders"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
