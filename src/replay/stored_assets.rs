//! The game's data as a replay holds it, and how a later version of the game takes it back.
//!
//! The replay's files are laid over the game's own, so whatever has been added since is there, and
//! whatever has changed since is as it was.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::reader::{DiagnosticReport, SourceFile};
use crate::content::tuning::Tuning;
use crate::content::{AssetFiles, AssetLibrary, Level, TUNING_FILE, load_level};

/// With the tuning, the only data that the rules read.
const KINDS_FILE: &str = "assets/kinds.toml";

/// Files by path.
pub type Stored = Vec<(String, Vec<u8>)>;

pub fn gather(library: &AssetLibrary) -> Stored {
    let paths = library.files.paths().filter(|path| is_data(path));
    paths.map(|path| (path.to_owned(), as_stored(path, library).into_owned())).collect()
}

/// The kinds are written out in full, because a user's file of them only adds to the built-in one.
fn as_stored<'a>(path: &str, library: &'a AssetLibrary) -> Cow<'a, [u8]> {
    if path != KINDS_FILE {
        return library.files.bytes(path).into();
    }
    let file = BTreeMap::from([("kind", &*library.enemy_kinds)]);
    toml::to_string(&file).expect("kinds are read from TOML").into_bytes().into()
}

fn is_data(path: &str) -> bool {
    path.starts_with("assets/") && path.ends_with(".toml")
}

/// Loads a replay's level with its data. If the game can no longer read the stored models or
/// themes, its own stand in: the run is then the same, and only looks different.
pub fn restore(
    level: &str,
    stored: &Stored,
    own: &Arc<AssetLibrary>,
    same_rules: bool,
) -> Result<(Arc<AssetLibrary>, Level), DiagnosticReport> {
    let source = SourceFile::decode("level", level.as_bytes())?;
    let mut changed: Stored = stored
        .iter()
        .filter(|(path, bytes)| is_data(path) && as_stored(path, own) != &bytes[..])
        .cloned()
        .collect();
    if let Some(index) = changed.iter().position(|(path, _)| path == TUNING_FILE) {
        match updated_tuning(&changed[index].1, &own.files) {
            Ok(text) => changed[index].1 = text.into_bytes(),
            Err(report) if same_rules => return Err(report),
            // Under other rules it only sizes the HUD's meters.
            Err(_) => drop(changed.remove(index)),
        }
    }
    if changed.is_empty() {
        return Ok((own.clone(), load_level(&source, own)?.0));
    }

    let load = |is_used: &dyn Fn(&str) -> bool| {
        let mut files = own.files.clone();
        for (path, bytes) in changed.iter().filter(|(path, _)| is_used(path)) {
            files.insert(path.clone(), path.clone(), bytes.clone().into());
        }
        let library = AssetLibrary::load(files, &own.files)?;
        let (level, _) = load_level(&source, &library)?;
        Ok::<_, DiagnosticReport>((Arc::new(library), level))
    };
    let is_for_rules = |path: &str| [TUNING_FILE, KINDS_FILE].contains(&path);
    load(&|_| true).or_else(|first| {
        load(&|path| is_for_rules(path) || !own.files.contains(path))
            .or_else(|_| load(&is_for_rules))
            .or(Err(first))
    })
}

/// The game's own tuning, with the stored value for each figure that has one.
fn updated_tuning(stored: &[u8], own: &AssetFiles) -> Result<String, DiagnosticReport> {
    let stored = SourceFile::decode(TUNING_FILE, stored)?;
    let text = match (own.source(TUNING_FILE)?.text.parse(), stored.text.parse()) {
        (Ok(own), Ok(stored)) => overlaid(own, &stored).to_string(),
        // Reading it says what is wrong.
        _ => stored.text.to_string(),
    };
    Tuning::read(&SourceFile::new(TUNING_FILE, &text)).map(|_| text)
}

fn overlaid(mut own: toml::Table, stored: &toml::Table) -> toml::Table {
    fn overlay(own: &mut toml::Value, stored: Option<&toml::Value>) {
        let Some(stored) = stored else { return };
        match own {
            toml::Value::Table(table) => {
                table.iter_mut().for_each(|(key, own)| overlay(own, stored.get(key)))
            }
            toml::Value::Array(items) => {
                (0..).zip(items).for_each(|(index, own)| overlay(own, stored.get(index)))
            }
            _ => *own = stored.clone(),
        }
    }
    own.iter_mut().for_each(|(key, own)| overlay(own, stored.get(key)));
    own
}
