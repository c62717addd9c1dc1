//! Decides which values the inspector shows and offers for a key. Paths here start at the root.

use serde_json::{Value as Json, json};

use super::schema::{is_color, number_range, required_keys};
use crate::content::ParameterValue;
use crate::content::effects::SURFACE_SHADER_ID;
use crate::content::format::NO_ENTRANCE;
use crate::editor::{Draft, FlagRole, ObjectKind, TomlPath, boss_template};

/// The values that a key starts with when it is added and its schema has no default.
const INITIAL_COLOR: &str = "#ff2bd6";
const INITIAL_TEXT: &str = "Text";
const INITIAL_NUMBER: f64 = 2.0;
const INITIAL_LOOP_BEATS: f64 = 16.0;

/// The value that a key has in effect: what is written, or else the theme's, or else its default.
/// It is null if the key has none of those.
pub fn effective_value(draft: &Draft, path: &TomlPath, schema: &Json) -> Json {
    match draft.value(path) {
        Json::Null => look_parameter(draft, path).unwrap_or_else(|| schema["default"].clone()),
        written => written,
    }
}

/// If `path` ends in `look.EFFECT.PARAMETER`, this is that parameter's value in the level's look,
/// which the theme decides unless the level overrides it.
fn look_parameter(draft: &Draft, path: &TomlPath) -> Option<Json> {
    if path.key_from_end(2) != "look" && path.key_from_end(3) != "follow" {
        return None;
    }
    let parameters = match path.key_from_end(1) {
        SURFACE_SHADER_ID => &draft.level.shaders.parameters,
        effect => &draft.library.effects.get(effect)?.parameters,
    };
    let parameter = parameters.iter().find(|parameter| parameter.name == path.last_key())?;
    Some(match draft.level.look.get(&parameter.key)? {
        ParameterValue::Name(name) => json!(**name),
        ParameterValue::Number(number) => json!(number),
        vector => json!(vector.components()),
    })
}

/// The strings to offer for a key: the names that the level itself defines, then the schema's.
pub fn string_choices(draft: &Draft, path: &TomlPath, schema: &Json) -> Vec<String> {
    let listed = schema.get("enum").or(schema.get("examples")).and_then(Json::as_array);
    let schema_names: Vec<String> =
        listed.into_iter().flatten().filter_map(Json::as_str).map(str::to_owned).collect();
    if schema["type"] != "string" || schema.get("enum").is_some() {
        return schema_names;
    }

    if names_flag(path) {
        return draft.level.flags.clone();
    }
    if path.last_key() == "parent" {
        let mut parts = part_names(draft);
        parts.retain(|part| part != path.key_from_end(1));
        return parts;
    }
    if path.last_key() == "destroy" || path.parent().last_key() == "destroy" {
        return part_names(draft);
    }

    // A key such as `pattern` or `palette` names an entry of the top-level table of the same name.
    let mut names = entry_names(draft, &TomlPath::top_level(path.last_key()));
    names.retain(|name| !schema_names.contains(name));
    names.extend(schema_names);
    if path.last_key() == "entrance" {
        names.push(NO_ENTRANCE.to_owned());
    }
    names
}

/// Whether a key holds the name of a flag. Any name will do, since naming a flag creates it.
pub fn names_flag(path: &TomlPath) -> bool {
    FlagRole::ALL.iter().any(|role| role.key() == path.last_key())
}

/// The keys that a table of named entries can have, or `None` if the designer invents them. A
/// phase's `gun` and `move` are keyed by the boss's parts.
pub fn entry_name_choices(draft: &Draft, path: &TomlPath) -> Option<Vec<String>> {
    let is_in_phase = ObjectKind::from_path(&path.parent()) == Some(ObjectKind::BossPhase);
    (is_in_phase && matches!(path.last_key(), "gun" | "move")).then(|| part_names(draft))
}

fn part_names(draft: &Draft) -> Vec<String> {
    entry_names(draft, &TomlPath::top_level("boss").key("part"))
}

fn entry_names(draft: &Draft, table: &TomlPath) -> Vec<String> {
    draft.child_paths(table).iter().map(|entry| entry.last_key().to_owned()).collect()
}

/// A simple value that the schema allows, for a key or an array entry that is being added.
pub fn initial_value(draft: &Draft, path: &TomlPath, schema: &Json) -> Json {
    if *path == TomlPath::top_level("boss") {
        return boss_template();
    }
    if path.parent() == TomlPath::top_level("entrance") {
        let off_to_the_side = |beat: f64| json!([{ "beat": beat, "x": 50, "y": 8 }]);
        return json!({ "arrive": off_to_the_side(-2.5), "leave": off_to_the_side(2.5) });
    }
    if let Some(default) = schema.get("default") {
        return default.clone();
    }
    if is_color(schema) {
        return INITIAL_COLOR.into();
    }

    match schema["type"].as_str() {
        Some("object") => required_keys(schema)
            .map(|key| (key, initial_value(draft, &path.key(key), &schema["properties"][key])))
            .collect(),
        Some("array") => {
            let min_items = schema["minItems"].as_u64().unwrap_or(0);
            (0..min_items).map(|_| initial_value(draft, path, &schema["items"])).collect()
        }
        Some("string") => {
            let choices = string_choices(draft, path, schema);
            choices.first().map_or(INITIAL_TEXT, String::as_str).into()
        }
        Some("boolean") => true.into(),
        _ => {
            let number = match path.last_key() {
                "beat" => 0.0,
                "ahead" => draft.level.tuning.enemy.hold_distance,
                "loop" => INITIAL_LOOP_BEATS,
                "par" => draft.level.par.map_or(INITIAL_NUMBER, |par| par as f64),
                _ => INITIAL_NUMBER,
            };
            let range = number_range(schema);
            number.clamp(*range.start(), *range.end()).into()
        }
    }
}
