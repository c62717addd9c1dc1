//! Reads what the inspector needs from the level format's JSON Schema.

use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::Value as Json;

use crate::content::AssetLibrary;
use crate::content::music::SONG_EXTENSIONS;
use crate::editor::{ObjectKind, TomlPath, round_off_noise};
use crate::storage::files_in;

/// The level format allows this many characters in the name of a pattern, a palette and the like.
pub const MAX_NAME_LENGTH: usize = 64;
/// A number whose schema gives no limit is kept between minus this and plus this.
const DEFAULT_NUMBER_LIMIT: f64 = 1e9;

/// The schema of a level, with the built-in names as examples. The examples for `music` also
/// include the recordings that are in the same folder as `level_file`.
pub fn inspector_schema(library: &AssetLibrary, level_file: &Path) -> Json {
    let mut schema = library.schema_for_editors();
    let folder = level_file.with_file_name(".");
    let recordings = SONG_EXTENSIONS.into_iter().flat_map(|extension| files_in(&folder, extension));
    if let Some(examples) = schema["properties"]["music"]["examples"].as_array_mut() {
        examples.extend(recordings.filter_map(|path| Some(path.file_name()?.to_str()?.into())));
    }
    schema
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
