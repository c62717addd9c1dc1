//! What the unit tests share.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::content::reader::{Report, Source};
use crate::content::{Level, Library, load_level};
use crate::replay::Replay;
use crate::sim::{Setup, Sim, Start};
use crate::storage::Assets;

pub fn library() -> Arc<Library> {
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Assets::default().load().unwrap());
    LIBRARY.clone()
}

pub fn load(text: &str) -> Result<(Level, Report), Report> {
    load_level(&Source::new("level.toml", text), &library())
}

pub fn setup(text: &str) -> Setup {
    let (level, _) = load(text).unwrap_or_else(|report| panic!("{report}"));
    Setup {
        level: Arc::new(level),
        tuning: library().tuning.clone(),
        difficulty: Default::default(),
        seed: 0,
        start: Start::default(),
    }
}

pub fn sim(text: &str) -> Sim {
    Sim::new(setup(text))
}

/// The sample that was recorded under a version of the rules.
pub fn stored_replay(rules: u32) -> Replay {
    let path = format!("{}/tests/samples/replays/rules-{rules}.replay", env!("CARGO_MANIFEST_DIR"));
    Replay::open(path.as_ref(), &library()).unwrap_or_else(|failure| panic!("{failure}"))
}

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..Config::default() }
}
