//! The copies of files that a replay carries, and how they are loaded again. They are the game's
//! data files, and the level's own.
//!
//! The stored files are laid over the running game's own. So a later version of the game still has
//! everything that it has added, while everything that it has changed is as it was when recorded.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::format_v1::{BodyV1, StoredFiles};
use crate::content::own_files::OwnFiles;
use crate::content::reader::{DiagnosticReport, SourceFile};
use crate::content::tuning::Tuning;
use crate::content::{
    AssetFiles, AssetLibrary, ENTRANCES_FILE, FORMAT_FILES, Level, load_level_unlinted,
};
use crate::sim::RULES_VERSION;

/// A level's own files are stored under this, followed by their paths from its folder.
const OWN_FILE_PREFIX: &str = "level/";

/// Whether the simulation reads the file at `path`. The others change how a run looks or sounds.
fn affects_simulation(path: &str) -> bool {
    path == ENTRANCES_FILE || FORMAT_FILES.iter().any(|it| [it.tuning, it.kinds].contains(&path))
}

/// Copies the files that a replay of `level` stores.
pub fn collect_files(level: &Level, library: &AssetLibrary) -> StoredFiles {
    let paths = library.files.paths().filter(|path| is_data_file(path));
    let data_files =
        paths.map(|path| (path.to_owned(), bytes_to_store(path, library).into_owned()));
    let own_files = level.own_files.iter();
    let own_files =
        own_files.map(|(path, bytes)| (format!("{OWN_FILE_PREFIX}{path}"), bytes.into()));
    data_files.chain(own_files).collect()
}

/// Whether a replay may store the game's file at `path`. Its shaders and levels are never stored.
fn is_data_file(path: &str) -> bool {
    path.starts_with("assets/") && path.ends_with(".toml")
}

/// A file is stored as it is, except that the enemy kinds and the entrances are all written out
/// afresh. That is because a user's file of either holds only what it adds to the built-in ones.
fn bytes_to_store<'a>(path: &str, library: &'a AssetLibrary) -> Cow<'a, [u8]> {
    let mut formats = FORMAT_FILES.iter().zip(&library.formats);
    let text = if let Some((_, rules)) = formats.find(|(files, _)| files.kinds == path) {
        toml::to_string(&BTreeMap::from([("kind", &*rules.enemy_kinds)]))
    } else if path == ENTRANCES_FILE {
        toml::to_string(&BTreeMap::from([("entrance", &*library.entrances)]))
    } else {
        return library.files.bytes(path).into();
    };
    text.expect("these tables are read from TOML").into_bytes().into()
}

/// Loads a replay's level with the replay's data files. Returns the level and its library.
///
/// If the game can no longer read the stored models or themes, it uses its own. The run is then the
/// same, and only looks different.
pub fn load_stored_level(
    body: &BodyV1,
    game_library: &Arc<AssetLibrary>,
) -> Result<(Arc<AssetLibrary>, Level), DiagnosticReport> {
    let level_source = SourceFile::decode("level", body.level_text.as_bytes())?;
    let own_files: OwnFiles = (body.assets.iter())
        .filter_map(|(path, bytes)| Some((path.strip_prefix(OWN_FILE_PREFIX)?, &bytes[..])))
        .collect();
    let load_level = |library: &AssetLibrary| {
        let mut level = load_level_unlinted(&own_files, &level_source, library)?;
        // Older replays hold no score, and are then heard with the default track.
        level.load_score_from(&own_files).ok();
        Ok::<_, DiagnosticReport>(level)
    };
    let overrides = files_to_override(body, game_library)?;
    if overrides.is_empty() {
        return Ok((game_library.clone(), load_level(game_library)?));
    }

    // This loads the level with only those stored files whose paths `should_use` accepts.
    let load_with = |should_use: &dyn Fn(&str) -> bool| {
        let mut files = game_library.files.clone();
        for (path, bytes) in overrides.iter().filter(|(path, _)| should_use(path)) {
            files.insert(path.clone(), path.clone(), bytes.clone().into());
        }
        let library = AssetLibrary::load(files, &game_library.files)?;
        let level = load_level(&library)?;
        Ok::<_, DiagnosticReport>((Arc::new(library), level))
    };
    let game_lacks = |path: &str| !game_library.files.contains(path);

    // Each attempt uses fewer of the stored files. If all fail, the first one's errors are shown.
    load_with(&|_| true).or_else(|first_errors| {
        load_with(&|path| affects_simulation(path) || game_lacks(path))
            .or_else(|_| load_with(&affects_simulation))
            .or(Err(first_errors))
    })
}

/// The stored files that differ from the game's own, with the tuning brought up to date.
fn files_to_override(
    body: &BodyV1,
    game_library: &AssetLibrary,
) -> Result<StoredFiles, DiagnosticReport> {
    let mut overrides: StoredFiles = body
        .assets
        .iter()
        .filter(|(path, bytes)| {
            is_data_file(path) && bytes_to_store(path, game_library) != &bytes[..]
        })
        .cloned()
        .collect();

    for tuning_path in FORMAT_FILES.map(|files| files.tuning) {
        let Some(index) = overrides.iter().position(|(path, _)| path == tuning_path) else {
            continue;
        };
        let (_, tuning_bytes) = &mut overrides[index];
        match merge_tuning(tuning_path, tuning_bytes, &game_library.files) {
            Ok(text) => *tuning_bytes = text.into_bytes(),
            Err(errors) if body.metadata.rules_version == RULES_VERSION => return Err(errors),
            // A replay of other rules is not simulated. Its tuning only sizes the HUD's meters, so
            // the game's own will do.
            Err(_) => {
                overrides.remove(index);
            }
        }
    }
    Ok(overrides)
}

/// Returns the text of a valid tuning file. That is the replay's own if the game can read it, and
/// otherwise has the game's current keys, each with the replay's value if the replay has one.
fn merge_tuning(
    path: &str,
    stored_bytes: &[u8],
    game_files: &AssetFiles,
) -> Result<String, DiagnosticReport> {
    let stored = SourceFile::decode(path, stored_bytes)?;
    if Tuning::read(&stored).is_ok() {
        return Ok(stored.text.to_string());
    }
    let current = game_files.source(path)?;
    let text = match (current.text.parse::<toml::Table>(), stored.text.parse()) {
        (Ok(mut merged), Ok(stored_table)) => {
            overwrite_table(&mut merged, &stored_table);
            merged.to_string()
        }
        // Text that is not TOML is passed on, so that `Tuning::read` reports what is wrong with it.
        _ => stored.text.to_string(),
    };
    Tuning::read(&SourceFile::new(path, &text))?;
    Ok(text)
}

/// Overwrites each value in `target` with the one at the same path in `source`, if there is one.
/// It never adds a key or an array item.
fn overwrite_table(target: &mut toml::Table, source: &toml::Table) {
    for (key, value) in target {
        overwrite_value(value, source.get(key));
    }
}

fn overwrite_value(target: &mut toml::Value, source: Option<&toml::Value>) {
    let Some(source) = source else { return };
    match target {
        toml::Value::Table(table) => {
            if let Some(source_table) = source.as_table() {
                overwrite_table(table, source_table);
            }
        }
        toml::Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                overwrite_value(item, source.get(index));
            }
        }
        _ => *target = source.clone(),
    }
}
