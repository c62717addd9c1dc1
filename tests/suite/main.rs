//! Tests of the `phasewing` binary, as its users meet it. They are one crate, to be linked once.

mod designer;
mod editor;
mod effects;
mod flying;
mod frozen;
mod music;
mod replays;
mod support;
