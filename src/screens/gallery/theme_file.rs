//! Saves the gallery's values as a theme.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table};

use crate::content::effects::{ParameterScope, ParameterType};
use crate::content::format::Color;
use crate::content::reader::{MAX_FILE_BYTES, SourceFile};
use crate::content::{AssetLibrary, Look, ParameterValue};
use crate::storage::{read_at_most, sanitize_file_name, write_atomically};

/// Writes `folder/assets/themes/NAME.toml`. A theme of that name keeps all that is not in `changes`,
/// its comments too.
pub fn save(
    folder: &Path,
    name: &str,
    base: Option<&str>,
    changes: &Look,
    library: &AssetLibrary,
) -> Result<PathBuf, String> {
    let key = format!("assets/themes/{}.toml", sanitize_file_name(&name.trim().to_lowercase()));
    let path = folder.join(&key);
    let bytes = if path.exists() {
        read_at_most(&path, MAX_FILE_BYTES).map_err(|error| error.to_string())?
    } else {
        library.files.bytes(&key).to_vec()
    };
    let parsed = SourceFile::decode(&key, &bytes)
        .ok()
        .and_then(|source| source.text.parse::<DocumentMut>().ok());
    let unusable = || format!("{} has an error, so it was left as it is", path.display());
    let mut document = parsed.ok_or_else(unusable)?;
    if let Some(base) = base.filter(|_| bytes.is_empty()) {
        document["base"] = base.into();
    }

    for effect in library.effects.iter() {
        // What the gallery holds for one object, such as a dissolve, is no part of a theme.
        for parameter in effect
            .parameters
            .iter()
            .filter(|it| it.is_settable_in_look() && it.scope != ParameterScope::Instance)
        {
            let Some(value) = changes.get(&parameter.key) else { continue };
            let looks = child_table(document.as_item_mut(), "look").ok_or_else(unusable)?;
            let slot = &mut child_table(looks, &effect.id)
                .filter(|it| it.is_table_like())
                .ok_or_else(unusable)?[&parameter.name];
            let mut written = to_toml_value(parameter.kind, value);
            if let Some(old) = slot.as_value() {
                *written.decor_mut() = old.decor().clone();
            }
            *slot = written.into();
        }
    }
    write_atomically(&path, document.to_string().as_bytes()).map_err(|error| error.to_string())?;
    Ok(path)
}

fn child_table<'a>(parent: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    let mut table = Table::new();
    table.set_implicit(true);
    let empty = if parent.is_table() { table.into() } else { toml_edit::InlineTable::new().into() };
    Some(parent.as_table_like_mut()?.entry(key).or_insert(empty))
}

fn to_toml_value(kind: ParameterType, value: &ParameterValue) -> toml_edit::Value {
    // Through text, so that 0.1 is not written as 0.10000000149.
    let short = |number: &f32| number.to_string().parse::<f64>().unwrap_or_default();
    match value {
        ParameterValue::Vec3(color) if kind == ParameterType::Color => {
            String::from(Color(*color)).into()
        }
        ParameterValue::Name(name) => (**name).into(),
        ParameterValue::Number(number) => short(number).into(),
        ParameterValue::Vec2(_) | ParameterValue::Vec3(_) => {
            value.components().iter().map(short).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::effects::param;
    use crate::storage::AssetSource;

    #[test]
    fn a_saved_theme_loads_with_its_changes_over_its_base() {
        let (folder, library) = (tempfile::tempdir().unwrap(), crate::testing::builtin_library());
        let mut changes = Look::default();
        changes.write(param::BLOOM_STRENGTH, 0.1);
        changes.set("grid_color", ParameterValue::Vec3(glam::vec3(1.0, 0.0, 0.0)));
        let path = save(folder.path(), "../Mine", Some("venom"), &changes, &library).unwrap();
        assert_eq!(path, folder.path().join("assets/themes/---mine.toml"));
        assert!(std::fs::read_to_string(path).unwrap().contains("strength = 0.1\n"));

        let mut expected = library.themes["venom"].look.clone();
        expected.overlay(&changes);
        assert_eq!(
            AssetSource { overlay_folder: Some(folder.path().into()) }.load().unwrap().themes["---mine"].look,
            expected
        );
    }

    #[test]
    fn saving_over_a_theme_keeps_the_rest_of_it() {
        let (folder, library) = (tempfile::tempdir().unwrap(), crate::testing::builtin_library());
        let mut changes = Look::default();
        changes.write(param::GRID_SPACING, 6.5);
        let saved = std::fs::read_to_string(
            save(folder.path(), "sunset", Some("sunset"), &changes, &library).unwrap(),
        )
        .unwrap();
        let original = library.files.source("assets/themes/sunset.toml").unwrap().text;
        let spacing = library.themes["sunset"].look.read(param::GRID_SPACING);
        assert_ne!(saved, *original);
        assert_eq!(
            saved,
            original.replace(&format!("grid_spacing = {spacing}"), "grid_spacing = 6.5")
        );
    }
}
