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
#[cfg(not(target_family = "wasm"))]
mod song_copy;
#[cfg(not(target_family = "wasm"))]
mod song_on_disk;
mod songs;

pub use assets::AssetSource;
pub use data_folder::{DataFolder, sanitize_file_name};
pub use disk::{exists, modified_time};
pub use file_watcher::FileWatcher;
#[cfg(not(target_family = "wasm"))]
pub use files::stream_atomically;
pub use files::{FileError, files_in, read_at_most, write_atomically, write_new};
pub use levels::{LevelRef, LoadError, OWN_LEVEL_PREFIX};
pub use seeds::{daily_seed, random_seed};
#[cfg(not(target_family = "wasm"))]
pub use song_copy::SongLocation;
pub use songs::{SongLevel, is_song, open_song};
