//! Formats new keys and values as TOML, in the style of the built-in levels.

use serde_json::Value as Json;

pub const INDENT: &str = "    ";
/// Whole numbers smaller than this are written as integers. An `f64` holds all of them exactly.
const INTEGER_LIMIT: f64 = 1e15;

/// Formats a key, with quotes if it needs them.
pub fn format_key(key: &str) -> String {
    toml_edit::Key::new(key).to_string()
}

/// Joins `keys` onto `parent` with dots. `parent` is already formatted, and may be empty.
pub fn format_dotted_keys(parent: &str, keys: &[&str]) -> String {
    let mut parts = Vec::new();
    if !parent.is_empty() {
        parts.push(parent.to_owned());
    }
    parts.extend(keys.iter().copied().map(format_key));
    parts.join(".")
}

/// Formats a value on one line, with any tables in it inline.
pub fn format_value(value: &Json) -> String {
    match value {
        Json::Array(items) => {
            let items: Vec<String> = items.iter().map(format_value).collect();
            format!("[{}]", items.join(", "))
        }
        Json::Object(table) if !table.is_empty() => {
            let entries: Vec<String> =
                table.iter().map(|(key, value)| format_inline_entry(key, value)).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        Json::Object(_) | Json::Null => "{}".to_owned(),
        Json::String(text) => toml_edit::Value::from(text).to_string(),
        Json::Bool(boolean) => boolean.to_string(),
        Json::Number(number) => format_number(number.as_f64().unwrap_or_default()),
    }
}

fn format_number(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < INTEGER_LIMIT {
        (number as i64).to_string()
    } else {
        toml_edit::Value::from(number).to_string()
    }
}

/// Formats `key = value` on one line.
pub fn format_inline_entry(key: &str, value: &Json) -> String {
    format!("{} = {}", format_key(key), format_value(value))
}

/// Formats a `key = value` that starts its own line. An array of tables gets a line for each table.
pub fn format_statement(key: &str, value: &Json) -> String {
    match value.as_array() {
        Some(items) if items.iter().any(Json::is_object) => {
            let lines: String =
                items.iter().map(|item| format!("{INDENT}{},\n", format_value(item))).collect();
            format!("{} = [\n{lines}]", format_key(key))
        }
        _ => format_inline_entry(key, value),
    }
}

/// Formats a blank line, `header`, and a line for each entry of `table`. The result starts with a
/// newline and does not end with one, so it is to be inserted at the end of a line.
pub fn format_section(header: &str, table: &Json) -> String {
    let mut section = format!("\n\n{header}");
    for (key, value) in table.as_object().into_iter().flatten() {
        section.push('\n');
        section += &format_statement(key, value);
    }
    section
}
