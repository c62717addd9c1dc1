//! What the unit tests share.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::content::reader::{DiagnosticReport, SourceFile};
use crate::content::{AssetLibrary, Level, load_level};
use crate::replay::Replay;
use crate::sim::{RunSetup, Sim, StartPoint};
use crate::storage::AssetSource;

pub fn builtin_library() -> Arc<AssetLibrary> {
    static LIBRARY: LazyLock<Arc<AssetLibrary>> =
        LazyLock::new(|| AssetSource::default().load().unwrap());
    LIBRARY.clone()
}

pub fn load_level_text(text: &str) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    load_level(&SourceFile::new("level.toml", text), &builtin_library())
}

pub fn setup_for_level(text: &str) -> RunSetup {
    let (level, _) = load_level_text(text).unwrap_or_else(|report| panic!("{report}"));
    RunSetup {
        level: Arc::new(level),
        tuning: builtin_library().tuning.clone(),
        difficulty: Default::default(),
        seed: 0,
        start: StartPoint::default(),
    }
}

pub fn sim_for_level(text: &str) -> Sim {
    Sim::new(setup_for_level(text))
}

/// The sample that was recorded under a version of the rules.
pub fn sample_replay(rules: u32) -> Replay {
    let path = format!("{}/tests/samples/replays/rules-{rules}.replay", env!("CARGO_MANIFEST_DIR"));
    Replay::open(path.as_ref(), &builtin_library()).unwrap_or_else(|failure| panic!("{failure}"))
}

/// The same cases in every run.
pub fn seeded_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..Config::default() }
}
