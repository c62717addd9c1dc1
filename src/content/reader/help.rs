//! What to write in place of a mistake.

use serde_json::Value as Schema;

use super::diagnostic::truncate_for_message;

const MAX_CHOICES_LISTED: usize = 120;
/// Comparing costs time for every problem, and a file can define any number of names.
const MAX_CHOICES_COMPARED: usize = 256;

/// Names in the format, and words that people reach for in their place.
const OTHER_WORDS: [(&str, &[&str]); 20] = [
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

/// What to write in place of `name`: the nearest choice if one is near, and the list of them.
pub fn suggest_choices<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().take(MAX_CHOICES_COMPARED).collect();
    let mut list = Vec::from_iter(
        choices.iter().take(MAX_CHOICES_LISTED).map(|choice| truncate_for_message(choice)),
    )
    .join(", ");
    if choices.len() > MAX_CHOICES_LISTED {
        list.push_str(", …");
    }
    match nearest_choice(name, choices.iter().copied()) {
        Some(choice) => {
            format!("did you mean `{}`? The choices are: {list}", truncate_for_message(choice))
        }
        None if choices.is_empty() => "none is defined".to_owned(),
        None => format!("the choices are: {list}"),
    }
}

/// The choice that `name` is most likely a slip for, if any.
pub fn nearest_choice<'a>(
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = truncate_for_message(name).to_lowercase();
    let letters = name.chars().count();
    let distance = |choice: &str| {
        let edits = strsim::osa_distance(&name, &truncate_for_message(choice));
        match () {
            _ if OTHER_WORDS
                .iter()
                .any(|(word, others)| *word == choice && others.contains(&name.as_str())) =>
            {
                0
            }
            _ if letters > 2 && truncate_for_message(choice).contains(&name) => edits.min(2),
            _ => edits,
        }
    };
    let (edits, choice) = choices.into_iter().map(|choice| (distance(choice), choice)).min()?;
    (edits <= (letters / 3).max(2) && edits < letters).then_some(choice)
}

/// Where `key` does belong, when it is not one of `table`'s: in a table inside it, or at the top.
pub fn misplaced_key_help(key: &str, table: &Schema, top: &Schema) -> Option<String> {
    let has_key = |schema: &Schema| schema["properties"].get(key).is_some();
    let inner = table["properties"]
        .as_object()?
        .iter()
        .filter(|(_, inner)| has_key(inner) || has_key(&inner["items"]));
    let inner: Vec<String> = inner.map(|(name, _)| format!("`{name}`")).collect();
    match &inner[..] {
        _ if has_key(top) => {
            Some("it belongs at the top of the file, before the first [heading]".to_owned())
        }
        [] => None,
        [only] => Some(format!("it belongs inside {only}")),
        [others @ .., last] => Some(format!("it belongs inside {} or {last}", others.join(", "))),
    }
}

/// What `schema` allows as the value of `key`, in words.
pub fn describe_expected(schema: &Schema, key: &str) -> String {
    let range = |least: &str, most: &str| match (schema[least].as_f64(), schema[most].as_f64()) {
        (Some(least), Some(most)) if least == most => format!("{least}"),
        (least, Some(most)) => format!("{} to {most}", least.unwrap_or(0.0)),
        (Some(least), None) => format!("at least {least}"),
        (None, None) => "any number of".to_owned(),
    };
    let bounds = match schema.get("minimum").or(schema.get("maximum")) {
        Some(_) => format!(" ({})", range("minimum", "maximum")),
        None => String::new(),
    };
    if schema["format"] == "color-hex" {
        return "a colour as \"#rrggbb\", or as [r, g, b] from 0 to 1".to_owned();
    }
    if let Some(names) = schema["enum"].as_array() {
        let names: Vec<String> = names.iter().map(ToString::to_string).collect();
        return format!("one of {}", names.join(", "));
    }
    match schema["type"].as_str().unwrap_or_default() {
        "number" => format!("a number{bounds}"),
        "integer" => format!("a whole number{bounds}"),
        "string" => format!("text in quotes ({} characters)", range("minLength", "maxLength")),
        "boolean" => "true or false".to_owned(),
        "array" if schema["items"]["type"] == "object" => format!(
            "{} tables, each under a heading in double brackets, or as {key} = [{{ … }}, {{ … }}]",
            range("minItems", "maxItems")
        ),
        "array" => format!("a list of {} values in square brackets", range("minItems", "maxItems")),
        _ if schema["additionalProperties"].is_object() => {
            format!(
                "a table for each under a name of its own, as {key}.NAME = {{ … }} or under a heading in single brackets"
            )
        }
        _ => {
            let first_key = schema["properties"].as_object().and_then(|keys| keys.keys().next());
            let inside = first_key.map_or("…".to_owned(), |first| format!("{first} = …"));
            format!("one table, as {key} = {{ {inside} }} or under a heading in single brackets")
        }
    }
}

/// The likely fix for a line that is not TOML, from the slips that people make when typing one.
pub fn syntax_help(line: &str, message: &str) -> &'static str {
    let (line, count) = (line.trim(), |character: char| line.matches(character).count());
    let values = || line.split('=').skip(1).map(str::trim);
    let is_bare = |value: &str| {
        value.starts_with(|first: char| first.is_alphabetic() || first == '#')
            && !value.starts_with("true")
            && !value.starts_with("false")
    };
    if message.contains("duplicate") && line.starts_with('[') {
        "start each thing with double brackets, as in [[obstacle]], and write any other heading once"
    } else if message.contains("duplicate") {
        "set each key once; a new thing needs a heading of its own, as in [[obstacle]]"
    } else if message.contains("carriage return") {
        "save the file with Unix or Windows line endings"
    } else if line.starts_with("```") {
        "remove this line, and the one like it that ends the code block"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes, as in team = \"ice\""
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}']) {
        "this line holds an invisible or non-breaking space; type it again"
    } else if line.contains(['−', '–']) {
        "use a plain hyphen for minus, as in x = -6"
    } else if line.contains("//") || line.contains(';') {
        "a comment starts with #, and a line ends with no semicolon"
    } else if count('"') % 2 == 1 {
        "close the quotes on this line"
    } else if line.contains('\\') {
        "write a backslash as \\\\, or put the text in single quotes"
    } else if count('{') != count('}') || count('[') != count(']') {
        "close each bracket and brace that is opened, on this line or above it"
    } else if line.starts_with('[') {
        "a heading stands alone on its line, with no spaces in its names, as in [[pattern.my-gate.obstacle]]"
    } else if values().any(is_bare) {
        "put names and colours in quotes, as in team = \"ice\"; true and false are lower case"
    } else if line.contains('{') {
        "inside braces, write key = value with commas between, as in repeat = { count = 4, every = 0.5 }"
    } else if count('=') > 1 {
        "put each key on a line of its own"
    } else if values().any(|value| {
        value.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
    }) {
        "write a plain number, with a point and no unit, commas or sums, as in 0.5 or 1200"
    } else {
        "each line is `key = value`, a [table], a [[thing]] or a # comment; look for an open bracket above it too"
    }
}
