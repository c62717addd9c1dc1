//! Fuzzes reading, verifying and showing a replay.

#![no_main]

use std::path::Path;

/// The fuzzer would never find a valid replay by chance, so the corpus starts from real ones.
fn write_seed_corpus() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/replay");
    std::fs::create_dir_all(&corpus).unwrap();
    for (number, body) in phasewing::fuzzing::replay_bodies().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), body).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(
    init: write_seed_corpus(),
    |body: &[u8]| phasewing::fuzzing::replay(body)
);
