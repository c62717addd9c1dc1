//! The integration tests. Most run the `phasewing` binary as a user would, and a few check the
//! repository itself. They are all modules of one crate, so that they are linked only once.

mod designer;
mod editor;
mod effects;
mod flying;
mod frozen;
mod imports;
mod line_length;
mod music;
mod replays;
mod sharing;
mod support;
#[cfg(target_os = "linux")]
mod windows;
