//! Checks a parsed TOML document against a schema from [`super::schema_of`].
//!
//! It also evens out how people type: names and keys go to lower case.

use std::borrow::Cow;

use serde_json::Value as Schema;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::diagnostic::clip;
use super::{Problems, Span};
use crate::content::format::Color;

/// Removes whatever is wrong inside `value`, and says whether the rest of it can be kept.
pub fn conform(value: &mut Spanned<DeValue<'_>>, schema: &Schema, key: &str, problems: &mut Problems) -> bool {
    let span = value.span().into();
    let mut check = Check { schema, key, span, problems };
    let value = value.get_mut();
    match value {
        _ if schema.get("type").is_none() => true,
        DeValue::Table(table) if check.allows("object") => check.table(table),
        DeValue::Array(items) if check.allows("array") => check.array(items),
        DeValue::String(text) if check.allows("string") => check.text(text),
        DeValue::Boolean(_) if check.allows("boolean") => true,
        DeValue::Integer(_) | DeValue::Float(_) if check.allows("number") || check.allows("integer") => {
            check.number(value)
        }
        _ => check.wrong_type(value),
    }
}

struct Check<'a> {
    schema: &'a Schema,
    key: &'a str,
    span: Span,
    problems: &'a mut Problems,
}

impl Check<'_> {
    fn allows(&self, kind: &str) -> bool {
        match &self.schema["type"] {
            Schema::Array(kinds) => kinds.iter().any(|allowed| allowed == kind),
            only => only == kind,
        }
    }

    fn fail(&mut self, problem: &str) -> bool {
        let help = format!("write {}", expected(self.schema, &clip(self.key)));
        self.problems.error(self.span, format!("`{}` {problem}", clip(self.key)), help);
        false
    }

    fn wrong_type(&mut self, value: &DeValue<'_>) -> bool {
        let found = match value {
            DeValue::String(_) => "text in quotes",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date or time",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a single table",
        };
        self.fail(&format!("cannot be {found}"))
    }

    fn table(&mut self, table: &mut DeTable<'_>) -> bool {
        let properties = self.schema["properties"].as_object();
        let others = self.schema.get("additionalProperties").filter(|schema| *schema != false);
        let required = self.schema["required"].as_array().into_iter().flatten();
        let mut missing: Vec<&str> = required.filter_map(Schema::as_str).collect();

        for (mut key, mut value) in std::mem::take(table) {
            lower(key.get_mut());
            let (name, span) = (key.get_ref().as_ref(), key.span().into());
            missing.retain(|required| *required != name);
            let Some(schema) = properties.and_then(|known| known.get(name)).or(others) else {
                let known = properties.into_iter().flat_map(|known| known.keys());
                self.problems.unknown(span, "key", name, known.map(String::as_str));
                continue;
            };
            if table.contains_key(name) {
                let message = format!("`{}` is set twice, in different letter case", clip(name));
                self.problems.error(span, message, "spell it one way");
            } else if conform(&mut value, schema, name, self.problems) {
                table.insert(key, value);
            }
        }
        for name in missing {
            let wanted = expected(&self.schema["properties"][name], name);
            let owner = clip(self.key);
            self.problems.error(self.span, format!("{owner} has no `{name}`"), format!("add `{name}`: {wanted}"));
        }
        let most = self.schema["maxProperties"].as_u64().unwrap_or(u64::MAX);
        table.len() as u64 <= most || self.fail(&format!("has more than the limit of {most} entries"))
    }

    fn array(&mut self, items: &mut DeArray<'_>) -> bool {
        let length = items.len();
        let least = self.schema["minItems"].as_u64().unwrap_or(0);
        let most = self.schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if !(least..=most).contains(&(length as u64)) {
            return self.fail(&format!("has {length} entries"));
        }
        for mut item in std::mem::replace(items, DeArray::new()) {
            if conform(&mut item, &self.schema["items"], self.key, self.problems) {
                items.push(item);
            }
        }
        items.len() as u64 >= least
    }

    fn text(&mut self, text: &mut Cow<'_, str>) -> bool {
        if let Some(names) = self.schema["enum"].as_array() {
            lower(text);
            let known = names.iter().any(|name| name == text.as_ref());
            if !known {
                self.problems.unknown(self.span, self.key, text, names.iter().filter_map(Schema::as_str));
            }
            return known;
        }
        if self.schema["format"] == "color-hex" {
            return Color::from_hex(text).is_some() || self.fail("is not a colour");
        }
        let length = text.chars().count() as u64;
        if length < self.schema["minLength"].as_u64().unwrap_or(0) {
            return self.fail("is empty");
        }
        length <= self.schema["maxLength"].as_u64().unwrap_or(u64::MAX) || self.fail("is too long")
    }

    fn number(&mut self, value: &DeValue<'_>) -> bool {
        let number = match value {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64),
            DeValue::Float(real) => real.as_str().parse().ok(),
            _ => None,
        };
        let Some(number) = number.filter(|number| number.is_finite()) else {
            return self.fail("is not a finite number");
        };
        let least = self.schema["minimum"].as_f64().unwrap_or(f64::MIN);
        let most = self.schema["maximum"].as_f64().unwrap_or(f64::MAX);
        if !(least..=most).contains(&number) {
            return self.fail("is out of range");
        }
        self.allows("number") || number.fract() == 0.0 || self.fail("is not a whole number")
    }
}

fn lower(text: &mut Cow<'_, str>) {
    if text.chars().any(char::is_uppercase) {
        *text = text.to_lowercase().into();
    }
}

/// What `schema` allows, in words.
fn expected(schema: &Schema, key: &str) -> String {
    let range = |least: &str, most: &str| match (schema[least].as_f64(), schema[most].as_f64()) {
        (Some(least), Some(most)) if least == most => format!("{least}"),
        (least, Some(most)) => format!("{} to {most}", least.unwrap_or(0.0)),
        (least, None) => format!("at least {}", least.unwrap_or(0.0)),
    };
    if schema["format"] == "color-hex" {
        return "a colour as \"#rrggbb\", or as [r, g, b] from 0 to 1".to_owned();
    }
    if let Some(names) = schema["enum"].as_array() {
        let names: Vec<String> = names.iter().map(ToString::to_string).collect();
        return format!("one of {}", names.join(", "));
    }
    match schema["type"].as_str().unwrap_or_default() {
        "number" => format!("a number ({}), without quotes", range("minimum", "maximum")),
        "integer" => format!("a whole number ({}), without quotes", range("minimum", "maximum")),
        "string" => format!("text in quotes ({} characters)", range("minLength", "maxLength")),
        "boolean" => "true or false, without quotes".to_owned(),
        "array" if schema["items"]["type"] == "object" => {
            format!("a list of {} tables, each starting with double brackets: [[{key}]]", range("minItems", "maxItems"))
        }
        "array" => format!("a list of {} values in square brackets", range("minItems", "maxItems")),
        _ => format!("one table, as {key} = {{ … }} or under a heading in single brackets"),
    }
}
