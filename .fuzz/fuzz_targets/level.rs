#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| phasewing::fuzzing::level(bytes));
