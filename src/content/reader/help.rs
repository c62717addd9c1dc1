//! Writes the `help` line of a diagnostic about an unknown name, a misplaced key or a wrong value.

use serde_json::Value as Schema;

use super::diagnostic::truncate_for_message;
use crate::content::format::COLOR_SCHEMA_FORMAT;

const MAX_CHOICES_LISTED: usize = 120;
/// The limit keeps errors quick to report: every unknown name is compared with each choice, and a
/// file can define any number of names.
const MAX_CHOICES_COMPARED: usize = 256;
/// A name is a likely typo for a choice that is this many edits away, even if the name is short.
const TYPO_EDITS: usize = 2;
/// A longer name is allowed one edit for each this many letters.
const LETTERS_PER_EDIT: usize = 3;
/// A name of at least this length also matches any choice that contains it.
const MIN_SUBSTRING_LETTERS: usize = 3;

/// Words of the format, each with the words that people often write in its place.
const SYNONYMS: [(&str, &[&str]); 21] = [
    ("ahead", &["z", "distance"]),
    ("angle", &["rotation", "rotate", "rot"]),
    ("beat", &["z", "at", "time", "start"]),
    ("box", &["wall", "cube", "block"]),
    ("bpm", &["tempo"]),
    ("count", &["times", "n", "number"]),
    ("ember", &["red", "orange", "fire", "amber"]),
    ("enemy", &["enemies"]),
    ("every", &["interval", "step", "spacing"]),
    ("health", &["hp", "life"]),
    ("height", &["h"]),
    ("ice", &["blue", "cyan"]),
    ("kind", &["type"]),
    ("length", &["beats", "duration"]),
    ("name", &["title"]),
    ("obstacle", &["wall", "walls", "gate"]),
    ("over", &["duration"]),
    ("pillar", &["cylinder", "column"]),
    ("shape", &["type", "kind"]),
    ("team", &["color", "colour", "side"]),
    ("width", &["w", "size"]),
];

/// Returns help for an unknown `name`: a "did you mean" if a choice is close, and the list of
/// choices.
pub fn suggest_choices<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().take(MAX_CHOICES_COMPARED).collect();
    if choices.is_empty() {
        return "none is defined".to_owned();
    }

    let listed: Vec<String> =
        choices.iter().copied().take(MAX_CHOICES_LISTED).map(truncate_for_message).collect();
    let mut list = listed.join(", ");
    if choices.len() > MAX_CHOICES_LISTED {
        list.push_str(", …");
    }

    match nearest_choice(name, choices) {
        Some(choice) => {
            format!("did you mean `{}`? The choices are: {list}", truncate_for_message(choice))
        }
        None => format!("the choices are: {list}"),
    }
}

/// Returns the choice that `name` is most likely a typo or a synonym for, if any is close enough.
pub fn nearest_choice<'a>(
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = truncate_for_message(name).to_lowercase();
    let (edits, choice) =
        choices.into_iter().map(|choice| (edit_distance(&name, choice), choice)).min()?;

    let letters = name.chars().count();
    let max_edits = (letters / LETTERS_PER_EDIT).max(TYPO_EDITS);
    (edits <= max_edits && edits < letters).then_some(choice)
}

/// Counts the edits from `name` to `choice`. A synonym counts as none, and a substring counts as
/// no worse than a typo.
fn edit_distance(name: &str, choice: &str) -> usize {
    if SYNONYMS.iter().any(|(word, synonyms)| *word == choice && synonyms.contains(&name)) {
        return 0;
    }
    let choice = truncate_for_message(choice);
    let edits = strsim::osa_distance(name, &choice);
    let is_substring = name.chars().count() >= MIN_SUBSTRING_LETTERS && choice.contains(name);
    if is_substring { edits.min(TYPO_EDITS) } else { edits }
}

/// Returns help for a `key` that `table` does not allow, if the key would be valid at the top of
/// the file (`root`) or in a table nested directly inside this one. `accepts_value` says whether a
/// schema allows what the key is set to, since moving it would otherwise only give another error.
pub fn misplaced_key_help(
    key: &str,
    table: &Schema,
    root: &Schema,
    accepts_value: impl Fn(&Schema) -> bool,
) -> Option<String> {
    let properties = table["properties"].as_object()?;
    let allows_key = |schema: &Schema| schema["properties"].get(key).is_some_and(&accepts_value);
    if allows_key(root) {
        return Some("it belongs at the top of the file, before the first [heading]".to_owned());
    }

    let nested_tables: Vec<String> = properties
        .iter()
        .filter(|(_, property)| allows_key(property) || allows_key(&property["items"]))
        .map(|(name, _)| format!("`{name}`"))
        .collect();
    match nested_tables.as_slice() {
        [] => None,
        [only] => Some(format!("it belongs inside {only}")),
        [others @ .., last] => Some(format!("it belongs inside {} or {last}", others.join(", "))),
    }
}

/// Returns help for a table such as `[model.manta]`, which looks as if a level could define a model
/// in the way that it defines a palette.
pub fn own_file_help(key: &str, root: &Schema) -> Option<String> {
    let is_level = root["properties"].get("scenery").is_some();
    (is_level && key == "model").then(|| {
        "a model is a file of its own: put its `[[part]]` tables in NAME.toml beside the level, \
         and use it as model = \"NAME.toml\""
            .to_owned()
    })
}

/// Describes the values that `schema` allows for `key`, such as "a number (1 to 400)".
pub fn describe_expected(schema: &Schema, key: &str) -> String {
    if schema["format"] == COLOR_SCHEMA_FORMAT {
        return "a colour as \"#rrggbb\", or as [r, g, b] from 0 to 1".to_owned();
    }
    if let Some(names) = schema["enum"].as_array() {
        let names: Vec<String> = names.iter().map(ToString::to_string).collect();
        return format!("one of {}", names.join(", "));
    }

    match schema["type"].as_str().unwrap_or_default() {
        "number" => describe_number("a number", schema),
        "integer" => describe_number("a whole number", schema),
        "string" => {
            let length = describe_range(&schema["minLength"], &schema["maxLength"]);
            format!("text in quotes ({length} characters)")
        }
        "boolean" => "true or false".to_owned(),
        "array" => describe_array(schema, key),
        _ => describe_table(schema, key),
    }
}

fn describe_number(noun: &str, schema: &Schema) -> String {
    if schema.get("minimum").is_none() && schema.get("maximum").is_none() {
        return noun.to_owned();
    }
    format!("{noun} ({})", describe_range(&schema["minimum"], &schema["maximum"]))
}

fn describe_array(schema: &Schema, key: &str) -> String {
    let count = describe_range(&schema["minItems"], &schema["maxItems"]);
    if schema["items"]["type"] == "object" {
        format!(
            "{count} tables, each under a heading in double brackets, \
             or as {key} = [{{ … }}, {{ … }}]"
        )
    } else {
        format!("a list of {count} values in square brackets")
    }
}

fn describe_table(schema: &Schema, key: &str) -> String {
    let holds_named_tables = schema["additionalProperties"].is_object();
    if holds_named_tables {
        return format!(
            "named tables, each written as {key}.NAME = {{ … }} \
             or under a heading in single brackets"
        );
    }
    let first_key = schema["properties"].as_object().and_then(|keys| keys.keys().next());
    let example = first_key.map_or("…".to_owned(), |first_key| format!("{first_key} = …"));
    format!("one table, as {key} = {{ {example} }} or under a heading in single brackets")
}

/// Describes a pair of bounds from a schema, either of which may be absent.
fn describe_range(min: &Schema, max: &Schema) -> String {
    match (min.as_f64(), max.as_f64()) {
        (Some(min), Some(max)) if min == max => format!("{min}"),
        (min, Some(max)) => format!("{} to {max}", min.unwrap_or(0.0)),
        (Some(min), None) => format!("at least {min}"),
        (None, None) => "any number of".to_owned(),
    }
}
