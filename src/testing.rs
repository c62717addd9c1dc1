//! Helpers that the unit tests of several modules share.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::content::own_files::OwnFiles;
use crate::content::reader::{DiagnosticReport, SourceFile};
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level, load_level, load_level_in};
use crate::replay::Replay;
use crate::sim::{RunSetup, Sim, StartPoint};
use crate::storage::AssetSource;

/// Returns the assets that are embedded in the binary. They are loaded once, for all tests.
pub fn builtin_library() -> Arc<AssetLibrary> {
    static LIBRARY: LazyLock<Arc<AssetLibrary>> =
        LazyLock::new(|| AssetSource::default().load().unwrap());
    LIBRARY.clone()
}

/// Loads `text` as the file `level.toml`, and returns the level and its warnings, or its errors.
pub fn load_level_text(text: &str) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    load_level(&SourceFile::new("level.toml", text), &builtin_library())
}

/// Like [`load_level_text`], for a level that has `files` beside it.
pub fn load_level_with_files(
    text: &str,
    files: &[(&str, &[u8])],
) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    let files = OwnFiles::from_iter(files.iter().copied());
    load_level_in(&files, &SourceFile::new("level.toml", text), &builtin_library())
}

/// Returns the setup for a run of the level in `text`, from its start, with seed 0 and the default
/// difficulty. It panics if the level is invalid.
pub fn setup_for_level(text: &str) -> RunSetup {
    let (level, _warnings) = load_level_text(text).unwrap_or_else(|errors| panic!("{errors}"));
    RunSetup {
        level: Arc::new(level),
        difficulty: Difficulty::default(),
        seed: 0,
        start: StartPoint::default(),
    }
}

/// Starts a run of the level in `text`, as set up by [`setup_for_level`].
pub fn sim_for_level(text: &str) -> Sim {
    Sim::new(setup_for_level(text))
}

/// Opens the replay in `tests/samples/replays` that was recorded under this version of the rules.
pub fn sample_replay(rules_version: u32) -> Replay {
    let repository = env!("CARGO_MANIFEST_DIR");
    let path = format!("{repository}/tests/samples/replays/rules-{rules_version}.replay");
    Replay::open(path.as_ref(), &builtin_library()).unwrap_or_else(|failure| panic!("{failure}"))
}

/// Returns a proptest configuration with a fixed seed, so that every run tries the same cases.
pub fn seeded_config(cases: u32) -> Config {
    const SEED: u64 = 1984;
    Config { cases, rng_seed: RngSeed::Fixed(SEED), failure_persistence: None, ..Config::default() }
}
