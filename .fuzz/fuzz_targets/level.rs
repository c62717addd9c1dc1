//! Fuzzes the readers of levels and scenarios, and the simulation of any level that loads.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| phasewing::fuzzing::level(bytes));
