//! Files: the embedded data, reading within limits, atomic writes, and watching for changes.

mod assets;
#[cfg_attr(target_family = "wasm", path = "disk.web.rs")]
mod disk;
mod files;
mod home;
mod levels;
mod seeds;
mod watch;

pub use assets::Assets;
pub use disk::{exists, written};
pub use files::{FileError, files_in, read_at_most, write_atomically, write_new};
pub use home::{Home, file_safe};
pub use levels::{LevelRef, LoadError};
pub use seeds::{daily_seed, fresh_seed};
pub use watch::Watch;
