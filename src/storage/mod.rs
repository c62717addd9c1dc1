//! The game's access to files: the embedded data, the player's folder, levels by path or id, reads
//! with a size limit, atomic writes, and watching for changes.

mod assets;
mod data_folder;
#[cfg_attr(target_family = "wasm", path = "disk.web.rs")]
mod disk;
mod file_watcher;
mod files;
mod levels;
mod seeds;

pub use assets::AssetSource;
pub use data_folder::{DataFolder, sanitize_file_name};
pub use disk::{exists, modified_time};
pub use file_watcher::FileWatcher;
#[cfg(not(target_family = "wasm"))]
pub use files::stream_atomically;
pub use files::{FileError, files_in, read_at_most, write_atomically, write_new};
pub use levels::{LevelRef, LoadError, OWN_LEVEL_PREFIX};
pub use seeds::{daily_seed, random_seed};
