//! Fuzzes reading a link, and checking the run in it.

#![no_main]

use phasewing::fuzzing::{link, link_seeds, write_corpus};

libfuzzer_sys::fuzz_target!(
    init: write_corpus(env!("CARGO_MANIFEST_DIR"), "link", link_seeds()),
    |bytes: &[u8]| link(bytes)
);
