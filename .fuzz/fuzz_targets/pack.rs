//! Fuzzes reading a zip, and listing the levels in it.

#![no_main]

use phasewing::fuzzing::{pack, pack_seeds, write_corpus};

libfuzzer_sys::fuzz_target!(
    init: write_corpus(env!("CARGO_MANIFEST_DIR"), "pack", pack_seeds()),
    |bytes: &[u8]| pack(bytes)
);
