//! Fuzzes the readers of OBJ, binary glTF and the game's own format for models.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| phasewing::fuzzing::model(bytes));
