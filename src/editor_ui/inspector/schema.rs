//! Reads what the inspector needs from the level format's JSON Schema.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::content::effects::SURFACE_SHADER_ID;
use crate::content::key_that_names;
use crate::content::music::SONG_EXTENSIONS;
use crate::content::own_files::{MAX_OWN_BYTES, OWN_FILE_EXTENSIONS, extension_of};
use crate::content::reader::SourceFile;
use crate::editor::{Draft, ObjectKind, TomlPath, round_off_noise};
use crate::storage::{files_in, folders_in, is_song, read_at_most, relative_name};

/// The level format allows this many characters in the name of a pattern, a palette and the like.
pub const MAX_NAME_LENGTH: usize = 64;
/// A number whose schema gives no limit is kept between minus this and plus this.
const DEFAULT_NUMBER_LIMIT: f64 = 1e9;

/// The keyword that marks a number as one to show a slider for.
const SLIDER_KEYWORD: &str = "x-slider";

/// The schema of a level, with the built-in names as examples, and the parameters of its own
/// shaders. The examples also have the songs, models, themes and shaders that are beside
/// `level_file`.
pub fn inspector_schema(draft: &Draft, level_file: &Path) -> Json {
    let mut schema = draft.library.schema_for_editors();
    let mut names_by_key: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let folder =
        level_file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    for (name, path) in files_beside(folder) {
        let text = || SourceFile::decode("", &read_at_most(&path, MAX_OWN_BYTES).ok()?).ok();
        let key = match extension_of(&name).unwrap_or_default().as_str() {
            "obj" | "glb" => "model",
            "glsl" => "shader",
            "toml" => match text().and_then(|source| key_that_names(&source.text)) {
                Some(key) => key,
                None => continue,
            },
            _ if is_song(&path) => "music",
            _ => continue,
        };
        names_by_key.entry(key).or_default().push(name);
    }

    let parameters = draft.level.shaders.parameters.iter().map(|parameter| {
        let mut schema = parameter.schema();
        schema[SLIDER_KEYWORD] = true.into();
        (parameter.name.clone(), schema)
    });
    add_own_names(&mut schema, &names_by_key, &parameters.collect());
    schema
}

/// Lists the files in a folder and in the folders directly inside it, with their paths from there.
fn files_beside(folder: &Path) -> Vec<(String, PathBuf)> {
    /// A level may have been saved among any number of other files.
    const MAX_FILES: usize = 500;

    let extensions = || OWN_FILE_EXTENSIONS.into_iter().chain(SONG_EXTENSIONS);
    let folders = [folder.to_owned()].into_iter().chain(folders_in(folder));
    let paths =
        folders.flat_map(|it| extensions().flat_map(move |extension| files_in(&it, extension)));
    paths.take(MAX_FILES).map(|path| (relative_name(&path, folder), path)).collect()
}

/// Puts the level's own files first among the examples for each key, and gives the `shader` table
/// of each look its `parameters`.
fn add_own_names(schema: &mut Json, names_by_key: &BTreeMap<&str, Vec<String>>, parameters: &Json) {
    let Json::Object(children) = schema else { return };
    for (key, child) in children {
        if key == SURFACE_SHADER_ID && child["type"] == "object" {
            child["properties"] = parameters.clone();
            child["additionalProperties"] = false.into();
        } else if let Some(names) = names_by_key.get(key.trim_start_matches("victory_"))
            && child["type"] == "string"
        {
            let built_in = child["examples"].as_array().cloned().unwrap_or_default();
            child["examples"] =
                names.iter().map(|name| Json::from(&**name)).chain(built_in).collect();
        } else {
            add_own_names(child, names_by_key, parameters);
        }
    }
}

pub fn has_slider(schema: &Json) -> bool {
    schema[SLIDER_KEYWORD] == true
}

/// The part of `level_schema` that describes an object, a top-level table, or the root itself.
pub fn table_schema<'a>(level_schema: &'a Json, table: &TomlPath) -> &'a Json {
    match ObjectKind::from_path(table) {
        Some(kind) => kind.schema_in(level_schema),
        None => level_schema["properties"].get(table.key_at(0)).unwrap_or(level_schema),
    }
}

/// The keys that a table must have.
pub fn required_keys(schema: &Json) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Json::as_str)
}

/// Whether a value is shown as a collapsible section. Tables and arrays are, except for an array of
/// a fixed count of numbers, which fits in one row.
pub fn is_collapsible(schema: &Json) -> bool {
    let is_vector = schema["items"]["type"] == "number"
        && schema["maxItems"].is_u64()
        && schema["minItems"] == schema["maxItems"];
    schema["type"] == "object" || (schema["type"] == "array" && !is_vector)
}

pub fn is_color(schema: &Json) -> bool {
    schema["format"] == "color-hex"
}

/// Whether a string may be any text, so that its examples are only suggestions. A string that is
/// limited to the length of a name must be one of its examples.
pub fn is_free_text(schema: &Json) -> bool {
    schema["maxLength"].as_u64().is_some_and(|max| max > MAX_NAME_LENGTH as u64)
}

/// The values that a number may have.
pub fn number_range(schema: &Json) -> RangeInclusive<f64> {
    let min = schema["minimum"].as_f64().unwrap_or(-DEFAULT_NUMBER_LIMIT);
    let max = schema["maximum"].as_f64().unwrap_or(DEFAULT_NUMBER_LIMIT);
    min..=max
}

/// A key's description, range and default, one to a line, or `None` if it has none of them.
pub fn tooltip(schema: &Json) -> Option<String> {
    let format_value = |value: &Json| match value.as_f64() {
        Some(number) => round_off_noise(number).to_string(),
        None => value.to_string(),
    };

    let mut lines = Vec::new();
    if let Some(description) = schema["description"].as_str() {
        lines.push(description.replace('\n', " "));
    }
    if let (Some(min), Some(max)) = (schema.get("minimum"), schema.get("maximum")) {
        lines.push(format!("From {} to {}.", format_value(min), format_value(max)));
    }
    if let Some(default) = schema.get("default") {
        lines.push(format!("Its default is {}.", format_value(default)));
    }
    Some(lines.join("\n")).filter(|text| !text.is_empty())
}
