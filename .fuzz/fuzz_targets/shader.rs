//! Fuzzes the reader of surface shaders, and its promise that every loop ends.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| phasewing::fuzzing::shader(bytes));
