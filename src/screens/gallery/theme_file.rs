//! Saves the gallery's values as a theme.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table};

use crate::content::effects::{Kind, Scope};
use crate::content::format::Color;
use crate::content::reader::{MAX_FILE_BYTES, Source};
use crate::content::{Library, Look, Value};
use crate::storage::{file_safe, read_at_most, write_atomically};

/// Writes `folder/assets/themes/NAME.toml`. A theme of that name keeps all that is not in `changes`,
/// its comments too.
pub fn save(
    folder: &Path,
    name: &str,
    base: Option<&str>,
    changes: &Look,
    library: &Library,
) -> Result<PathBuf, String> {
    let key = format!("assets/themes/{}.toml", file_safe(&name.trim().to_lowercase()));
    let path = folder.join(&key);
    let bytes = if path.exists() {
        read_at_most(&path, MAX_FILE_BYTES).map_err(|error| error.to_string())?
    } else {
        library.files.bytes(&key).to_vec()
    };
    let parsed = Source::decode(&key, &bytes)
        .ok()
        .and_then(|source| source.text.parse::<DocumentMut>().ok());
    let unusable = || format!("{} has an error, so it was left as it is", path.display());
    let mut document = parsed.ok_or_else(unusable)?;
    if let Some(base) = base.filter(|_| bytes.is_empty()) {
        document["base"] = base.into();
    }

    for effect in library.effects.iter() {
        // What the gallery holds for one object, such as a dissolve, is no part of a theme.
        for parameter in
            effect.parameters.iter().filter(|it| it.is_in_looks() && it.scope != Scope::Instance)
        {
            let Some(value) = changes.get(&parameter.key) else { continue };
            let looks = child(document.as_item_mut(), "look").ok_or_else(unusable)?;
            let slot = &mut child(looks, &effect.id)
                .filter(|it| it.is_table_like())
                .ok_or_else(unusable)?[&parameter.name];
            let mut written = written(parameter.kind, value);
            if let Some(old) = slot.as_value() {
                *written.decor_mut() = old.decor().clone();
            }
            *slot = written.into();
        }
    }
    write_atomically(&path, document.to_string().as_bytes()).map_err(|error| error.to_string())?;
    Ok(path)
}

fn child<'a>(parent: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    let mut table = Table::new();
    table.set_implicit(true);
    let empty = if parent.is_table() { table.into() } else { toml_edit::InlineTable::new().into() };
    Some(parent.as_table_like_mut()?.entry(key).or_insert(empty))
}

fn written(kind: Kind, value: &Value) -> toml_edit::Value {
    // Through text, so that 0.1 is not written as 0.10000000149.
    let short = |number: &f32| number.to_string().parse::<f64>().unwrap_or_default();
    match value {
        Value::Triple(color) if kind == Kind::Color => String::from(Color(*color)).into(),
        Value::Name(name) => (**name).into(),
        Value::Number(number) => short(number).into(),
        Value::Pair(_) | Value::Triple(_) => value.numbers().iter().map(short).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Assets;

    #[test]
    fn a_saved_theme_loads_with_its_changes_over_its_base() {
        let (folder, library) = (tempfile::tempdir().unwrap(), crate::testing::library());
        let mut changes = Look::default();
        changes.set_number("bloom_strength", 0.1);
        changes.set("grid_color", Value::Triple(glam::vec3(1.0, 0.0, 0.0)));
        let path = save(folder.path(), "../Mine", Some("venom"), &changes, &library).unwrap();
        assert_eq!(path, folder.path().join("assets/themes/---mine.toml"));
        assert!(std::fs::read_to_string(path).unwrap().contains("strength = 0.1\n"));

        let mut expected = library.themes["venom"].look.clone();
        expected.overlay(&changes);
        assert_eq!(
            Assets { overlay: Some(folder.path().into()) }.load().unwrap().themes["---mine"].look,
            expected
        );
    }

    #[test]
    fn saving_over_a_theme_keeps_the_rest_of_it() {
        let (folder, library) = (tempfile::tempdir().unwrap(), crate::testing::library());
        let mut changes = Look::default();
        changes.set_number("grid_spacing", 6.5);
        let saved = std::fs::read_to_string(
            save(folder.path(), "sunset", Some("sunset"), &changes, &library).unwrap(),
        )
        .unwrap();
        let original = library.files.source("assets/themes/sunset.toml").unwrap().text;
        let spacing = library.themes["sunset"].look.number("grid_spacing");
        assert_ne!(saved, *original);
        assert_eq!(
            saved,
            original.replace(&format!("grid_spacing = {spacing}"), "grid_spacing = 6.5")
        );
    }
}
