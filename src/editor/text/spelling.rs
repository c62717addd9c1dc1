//! New keys and values, written as the built-in levels write them.

use serde_json::Value as Json;

pub const INDENT: &str = "    ";

pub fn key(key: &str) -> String {
    toml_edit::Key::new(key).to_string()
}

/// `start`, which is already spelled and may be empty, and then `keys`, with dots between.
pub fn header<'a>(start: &str, keys: impl IntoIterator<Item = &'a str>) -> String {
    let start = (!start.is_empty()).then(|| start.to_owned());
    Vec::from_iter(start.into_iter().chain(keys.into_iter().map(key))).join(".")
}

/// On one line.
pub fn value(json: &Json) -> String {
    match json {
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(value)).join(", ")),
        Json::Object(table) if !table.is_empty() => {
            let entries =
                table.iter().map(|(name, inner)| format!("{} = {}", key(name), value(inner)));
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        }
        Json::Object(_) | Json::Null => "{}".to_owned(),
        Json::String(text) => toml_edit::Value::from(text).to_string(),
        Json::Bool(truth) => truth.to_string(),
        Json::Number(number) => match number.as_f64().unwrap_or_default() {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).to_string(),
            real => toml_edit::Value::from(real).to_string(),
        },
    }
}

/// A `key = value` that starts a line. A list of tables has a line for each.
pub fn statement(name: &str, json: &Json) -> String {
    match json.as_array().filter(|items| items.iter().any(Json::is_object)) {
        Some(items) => {
            let lines: String =
                items.iter().map(|item| format!("{INDENT}{},\n", value(item))).collect();
            format!("{} = [\n{lines}]", key(name))
        }
        None => format!("{} = {}", key(name), value(json)),
    }
}

/// A blank line, then `header` and a line for each of a table's entries. It goes at the end of a line.
pub fn section(header: &str, table: &Json) -> String {
    let lines = table
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, inner)| format!("\n{}", statement(name, inner)));
    format!("\n\n{header}{}", String::from_iter(lines))
}
