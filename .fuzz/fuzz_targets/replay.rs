//! Fuzzes reading, verifying and showing a replay.

#![no_main]

use phasewing::fuzzing::{replay, replay_bodies, write_corpus};

libfuzzer_sys::fuzz_target!(
    init: write_corpus(env!("CARGO_MANIFEST_DIR"), "replay", replay_bodies()),
    |bytes: &[u8]| replay(bytes)
);
