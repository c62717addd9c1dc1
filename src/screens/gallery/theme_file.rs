//! Saves the parameter values that were changed in the gallery as a theme's TOML file.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, InlineTable, Item, Table};

use crate::content::effects::{EffectParameter, ParameterScope, ParameterType};
use crate::content::format::Color;
use crate::content::reader::{MAX_FILE_BYTES, SourceFile};
use crate::content::{AssetLibrary, Look, ParameterValue};
use crate::storage::{read_at_most, sanitize_file_name, write_atomically};

/// Writes `changes` to `assets/themes/NAME.toml` under `folder`. Returns the file's path, or an
/// error message for the user.
///
/// If a theme of that name exists, in `folder` or in the library, its text is edited so that its
/// other values and its comments are kept. Otherwise the new theme inherits from `base_theme`.
pub fn save(
    folder: &Path,
    name: &str,
    base_theme: Option<&str>,
    changes: &Look,
    library: &AssetLibrary,
) -> Result<PathBuf, String> {
    let file_stem = sanitize_file_name(&name.trim().to_lowercase());
    let asset_path = format!("assets/themes/{file_stem}.toml");
    let path = folder.join(&asset_path);
    let existing_bytes = if path.exists() {
        read_at_most(&path, MAX_FILE_BYTES).map_err(|error| error.to_string())?
    } else {
        // This is empty if the library has no such theme either.
        library.files.bytes(&asset_path).to_vec()
    };

    let invalid_file_error = || format!("{} has an error, so it was left as it is", path.display());
    let mut document = SourceFile::decode(&asset_path, &existing_bytes)
        .ok()
        .and_then(|source| source.text.parse::<DocumentMut>().ok())
        .ok_or_else(invalid_file_error)?;
    if let Some(base_theme) = base_theme
        && existing_bytes.is_empty()
    {
        document["base"] = base_theme.into();
    }

    for effect in library.effects.iter() {
        for parameter in effect.parameters.iter().filter(|parameter| belongs_in_theme(parameter)) {
            let Some(value) = changes.get(&parameter.key) else { continue };
            let table = effect_table(&mut document, &effect.id).ok_or_else(invalid_file_error)?;
            replace_value(&mut table[&parameter.name], to_toml_value(parameter.kind, value));
        }
    }
    write_atomically(&path, document.to_string().as_bytes()).map_err(|error| error.to_string())?;
    Ok(path)
}

/// Per-object parameters, such as how far an object has dissolved, are left out of a theme. In the
/// gallery they only pose the object on show.
fn belongs_in_theme(parameter: &EffectParameter) -> bool {
    parameter.is_settable_in_look() && parameter.scope != ParameterScope::Instance
}

/// Returns the `[look.EFFECT]` table, which is added if it is missing. Returns `None` if the file
/// uses either key for something that is not a table.
fn effect_table<'a>(document: &'a mut DocumentMut, effect_id: &str) -> Option<&'a mut Item> {
    let look_table = get_or_insert_table(document.as_item_mut(), "look")?;
    get_or_insert_table(look_table, effect_id).filter(|item| item.is_table_like())
}

/// Returns the item at `key`, after inserting an empty table there if there is none. Returns `None`
/// if `parent` is not a table.
fn get_or_insert_table<'a>(parent: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    let empty_table = if parent.is_table() {
        // An implicit table gets no `[header]` line until it has values of its own.
        let mut table = Table::new();
        table.set_implicit(true);
        table.into()
    } else {
        // An inline table can contain only other inline tables.
        InlineTable::new().into()
    };
    Some(parent.as_table_like_mut()?.entry(key).or_insert(empty_table))
}

/// Sets `item` to `new_value`, and keeps any spacing and comment around the old value.
fn replace_value(item: &mut Item, mut new_value: toml_edit::Value) {
    if let Some(old_value) = item.as_value() {
        *new_value.decor_mut() = old_value.decor().clone();
    }
    *item = new_value.into();
}

fn to_toml_value(kind: ParameterType, value: &ParameterValue) -> toml_edit::Value {
    // The conversion goes through text, because a cast would turn 0.1 into 0.10000000149.
    let to_f64 = |number: &f32| number.to_string().parse::<f64>().unwrap_or_default();
    match value {
        ParameterValue::Vec3(color) if kind == ParameterType::Color => {
            String::from(Color(*color)).into()
        }
        ParameterValue::Name(name) => (**name).into(),
        ParameterValue::Number(number) => to_f64(number).into(),
        ParameterValue::Vec2(_) | ParameterValue::Vec3(_) => {
            value.components().iter().map(to_f64).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::effects::param;
    use crate::storage::AssetSource;
    use crate::testing::builtin_library;

    #[test]
    fn a_saved_theme_loads_with_its_changes_over_its_base() {
        let folder = tempfile::tempdir().unwrap();
        let library = builtin_library();
        let mut changes = Look::default();
        changes.write(param::BLOOM_STRENGTH, 0.1);
        changes.write(param::GRID_COLOR, glam::vec3(1.0, 0.0, 0.0));

        // The `../` in the name must not take the file out of the themes folder.
        let path = save(folder.path(), "../Mine", Some("venom"), &changes, &library).unwrap();
        assert_eq!(path, folder.path().join("assets/themes/---mine.toml"));
        assert!(std::fs::read_to_string(path).unwrap().contains("strength = 0.1\n"));

        let reloaded = AssetSource { overlay_folder: Some(folder.path().into()) }.load().unwrap();
        let mut expected = library.themes["venom"].look.clone();
        expected.overlay(&changes);
        assert_eq!(reloaded.themes["---mine"].look, expected);
    }

    #[test]
    fn saving_over_a_theme_keeps_the_rest_of_its_text() {
        let folder = tempfile::tempdir().unwrap();
        let library = builtin_library();
        let mut changes = Look::default();
        changes.write(param::GRID_SPACING, 6.5);

        let path = save(folder.path(), "sunset", Some("sunset"), &changes, &library).unwrap();
        let saved_text = std::fs::read_to_string(path).unwrap();

        let original_text = library.files.source("assets/themes/sunset.toml").unwrap().text;
        let original_spacing = library.themes["sunset"].look.read(param::GRID_SPACING);
        let original_line = format!("grid_spacing = {original_spacing}");
        assert_ne!(saved_text, *original_text);
        assert_eq!(saved_text, original_text.replace(&original_line, "grid_spacing = 6.5"));
    }
}
