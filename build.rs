//! Makes Cargo rebuild the game when its data files change, and gives a Windows build its manifest.

const WINDOWS_MANIFEST: &str = "packaging/phasewing.exe.manifest";

fn main() {
    // The `include_dir!` macro embeds these folders in the binary, but it cannot tell Cargo that
    // the build depends on them.
    for path in ["assets", "levels", "shaders", WINDOWS_MANIFEST] {
        println!("cargo::rerun-if-changed={path}");
    }
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_manifest::embed_manifest_file(WINDOWS_MANIFEST).expect("the manifest is readable");
    }
}
