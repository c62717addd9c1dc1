//! The game's access to files: the embedded data, the player's folder, levels by path or id, packs,
//! reads with a size limit, atomic writes, and watching for changes.

mod archive;
mod assets;
mod data_folder;
#[cfg_attr(target_family = "wasm", path = "disk.web.rs")]
mod disk;
#[cfg_attr(target_family = "wasm", path = "file_copy.web.rs")]
mod file_copy;
mod file_watcher;
mod files;
mod level_folder;
mod levels;
mod own_file_watcher;
mod pack;
mod pack_shelf;
#[cfg(not(target_family = "wasm"))]
mod safe_write;
mod seeds;
#[cfg(not(target_family = "wasm"))]
mod song_on_disk;
mod songs;

#[cfg(any(test, fuzzing))]
pub use archive::{Archive, ArchiveBuilder};
pub use archive::{MAX_PACK_BYTES, is_zip, split_at_zip};
pub use assets::AssetSource;
pub use data_folder::{DataFolder, sanitize_file_name};
pub use disk::modified_time;
pub use file_copy::FileLocation;
pub use file_watcher::FileWatcher;
#[cfg(not(target_family = "wasm"))]
pub use files::stream_atomically;
pub use files::{
    FileError, exists, file_holds, files_in, folders_in, has_extension, is_file, read_at_most,
    remove_file, unused_path, write_atomically, write_new,
};
pub use levels::{LevelInMemory, LevelRef, LoadError, OWN_LEVEL_PREFIX, is_daily, own_score_id};
pub use own_file_watcher::OwnFileWatcher;
pub use pack::{ListedLevel, Pack, file_stem, is_pack, is_pack_file, relative_name};
pub use pack_shelf::{remove_from_levels, zip_files};
pub use seeds::{daily_seed, random_seed};
pub use songs::{SongLevel, is_song, open_song};
