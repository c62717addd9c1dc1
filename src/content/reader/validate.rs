//! Validates a parsed TOML document against a schema from [`super::schema_of`].
//!
//! Validation edits the document. It removes each invalid value after reporting it, and it converts
//! keys and enum values to lower case so that letter case does not matter in a file.

use std::borrow::Cow;

use serde_json::Value as Schema;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::diagnostic::truncate_for_message;
use super::help::{describe_expected, misplaced_key_help, nearest_choice, own_file_help};
use super::{Problems, Span, suggest_choices};
use crate::content::format::{COLOR_SCHEMA_FORMAT, Color};

/// Reports and removes everything in `document` that `schema` does not allow.
pub fn validate(document: &mut DeValue<'_>, schema: &Schema, problems: &mut Problems) {
    let mut validator =
        Validator { root_schema: schema, schema, key: None, span: Span::default(), problems };
    validator.check_value(document);
}

/// Validates one value. Tables and arrays make another validator for each of their children.
///
/// Each `check_` method returns `true` if the value can stay in the document, perhaps with some of
/// its children removed.
struct Validator<'a> {
    /// The schema of the whole file.
    root_schema: &'a Schema,
    /// The schema of this value.
    schema: &'a Schema,
    /// The key that the value is written under, or `None` if the value is the whole file.
    key: Option<&'a str>,
    span: Span,
    problems: &'a mut Problems,
}

impl<'a> Validator<'a> {
    fn check_value(&mut self, value: &mut DeValue<'_>) -> bool {
        // A schema without a type allows any value.
        let schema = self.schema;
        if schema.get("type").is_none() {
            return true;
        }
        let allows = |type_name: &str| allows_type(schema, type_name);

        match value {
            DeValue::Table(table) if allows("object") => self.check_table(table),
            DeValue::Array(items) if allows("array") => self.check_array(items),
            DeValue::String(text) if allows("string") => self.check_string(text),
            DeValue::Boolean(_) if allows("boolean") => true,
            DeValue::Integer(_) | DeValue::Float(_) if allows("number") || allows("integer") => {
                self.check_number(value, allows("number"))
            }
            DeValue::String(_) if allows("object") || allows("array") => {
                self.reject("cannot be text")
            }
            DeValue::String(_) => self.reject("cannot be in quotes"),
            DeValue::Integer(_) | DeValue::Float(_) => self.reject("cannot be a number"),
            DeValue::Boolean(_) => self.reject("cannot be true or false"),
            DeValue::Datetime(_) => self.reject("cannot be a date or time"),
            DeValue::Array(_) => self.reject("cannot be a list"),
            DeValue::Table(_) => self.reject("cannot be a single table"),
        }
    }

    fn check_child(
        &mut self,
        child: &mut Spanned<DeValue<'_>>,
        schema: &Schema,
        key: Option<&str>,
    ) -> bool {
        let mut validator = Validator {
            root_schema: self.root_schema,
            schema,
            key,
            span: child.span().into(),
            problems: self.problems,
        };
        validator.check_value(child.get_mut())
    }

    fn check_table(&mut self, table: &mut DeTable<'_>) -> bool {
        if table.keys().any(|key| has_uppercase(key.get_ref())) {
            let entries = std::mem::take(table);
            self.merge_with_lowercase_keys(table, entries);
        }

        let mut missing_keys: Vec<&str> =
            self.required_keys().filter(|key| !table.contains_key(*key)).collect();
        let mut is_intact = missing_keys.is_empty();

        // The table is emptied, and only its valid entries are put back.
        for (key, mut value) in std::mem::take(table) {
            let name: &str = key.get_ref();
            let Some(schema) = self.schema_for_key(name) else {
                let intended_key = self.report_unknown_key(name, key.span().into(), &value);
                // A misspelt key is one mistake, so it is not also reported as missing.
                missing_keys.retain(|missing| Some(*missing) != intended_key);
                is_intact = false;
                continue;
            };
            if self.check_child(&mut value, schema, Some(name)) {
                table.insert(key, value);
            } else {
                is_intact = false;
            }
        }

        for key in missing_keys {
            let expected = describe_expected(&self.schema["properties"][key], key);
            let message = format!("{} has no `{key}`", self.subject());
            self.problems.error(self.span, message, format!("add `{key}`: {expected}"));
        }
        if !is_intact {
            self.problems.mark_patched(self.span);
        }

        let max = self.schema["maxProperties"].as_u64().unwrap_or(u64::MAX);
        if table.len() as u64 > max {
            let message = format!("{} has more than the limit of {max} entries", self.subject());
            self.problems.error(self.span, message, "remove some");
            return false;
        }
        true
    }

    fn required_keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.schema["required"].as_array().into_iter().flatten().filter_map(Schema::as_str)
    }

    fn known_keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str())
    }

    /// Returns the schema for one of this table's keys, or `None` if the key is not allowed.
    fn schema_for_key(&self, key: &str) -> Option<&'a Schema> {
        let schema_for_other_keys =
            || self.schema.get("additionalProperties").filter(|schema| *schema != false);
        self.schema["properties"].get(key).or_else(schema_for_other_keys)
    }

    /// Reports a key that this table does not allow. Returns the key that was probably meant.
    fn report_unknown_key(
        &mut self,
        key: &str,
        key_span: Span,
        value: &Spanned<DeValue<'_>>,
    ) -> Option<&'a str> {
        let mut message = format!("unknown key `{}`", truncate_for_message(key));
        if self.key.is_some() {
            message += &format!(" in {}", self.subject());
        }

        // Finding a suggestion is slow, and is wasted on a problem that will only be counted.
        if self.problems.is_full() {
            self.problems.error(key_span, message, "");
            return None;
        }

        let intended_key = nearest_choice(key, self.known_keys());
        let is_table = value.get_ref().is_table();
        if self.key.is_none()
            && is_table
            && let Some(help) = own_file_help(key, self.root_schema)
        {
            self.problems.error(key_span, message, help);
            return None;
        }
        let move_help = misplaced_key_help(key, self.schema, self.root_schema, |it| {
            has_type(it, value.get_ref())
        });
        let help = match (intended_key, move_help) {
            (Some(intended_key), Some(move_help)) => {
                format!("did you mean `{intended_key}`? If not, {move_help}")
            }
            (None, Some(move_help)) => move_help,
            (_, None) => suggest_choices(key, self.known_keys()),
        };
        self.problems.error(key_span, message, help);
        intended_key
    }

    /// Moves `entries` into `target` under lower-case keys. Tables, and lists of tables, whose keys
    /// differ only in case are merged, so `[[Enemy]]` and `[[enemy]]` make one list.
    fn merge_with_lowercase_keys<'i>(&mut self, target: &mut DeTable<'i>, entries: DeTable<'i>) {
        for (mut key, value) in entries {
            make_lowercase(key.get_mut());
            let Some(existing) = target.get_mut(key.get_ref().as_ref()) else {
                target.insert(key, value);
                continue;
            };
            match (existing.get_mut(), value.into_inner()) {
                (DeValue::Table(existing), DeValue::Table(added)) => {
                    self.merge_with_lowercase_keys(existing, added);
                }
                (DeValue::Array(existing), DeValue::Array(added))
                    if added.iter().all(|item| item.get_ref().is_table()) =>
                {
                    for item in added {
                        existing.push(item);
                    }
                }
                _ => {
                    let name = truncate_for_message(key.get_ref());
                    let message = format!("`{name}` is set twice, in different letter case");
                    self.problems.error(key.span().into(), message, "set it once");
                }
            }
        }
    }

    fn check_array(&mut self, items: &mut DeArray<'_>) -> bool {
        let length = items.len() as u64;
        let min = self.schema["minItems"].as_u64().unwrap_or(0);
        let max = self.schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if !(min..=max).contains(&length) {
            let noun = if length == 1 { "entry" } else { "entries" };
            return self.reject(&format!("has {length} {noun}"));
        }

        // A list that was merged from keys in different letter case goes back into file order.
        items.sort_by_key(|item| item.span().start);

        // The array is emptied, and only its valid items are put back.
        for mut item in std::mem::replace(items, DeArray::new()) {
            if self.check_child(&mut item, &self.schema["items"], self.key) {
                items.push(item);
            }
        }
        items.len() as u64 >= min
    }

    fn check_string(&mut self, text: &mut Cow<'_, str>) -> bool {
        if let Some(choices) = self.schema["enum"].as_array() {
            make_lowercase(text);
            return self.check_choice(text, choices);
        }
        if self.schema["format"] == COLOR_SCHEMA_FORMAT {
            return match Color::from_hex(text) {
                Some(_) => true,
                None => self.reject("is not a colour"),
            };
        }

        let length = text.chars().count() as u64;
        if length < self.schema["minLength"].as_u64().unwrap_or(0) {
            return self.reject("is empty");
        }
        if length > self.schema["maxLength"].as_u64().unwrap_or(u64::MAX) {
            return self.reject("is too long");
        }
        true
    }

    fn check_choice(&mut self, text: &str, choices: &[Schema]) -> bool {
        if choices.iter().any(|choice| choice == text) {
            return true;
        }
        let noun = self.key.unwrap_or_default();
        let choices = choices.iter().filter_map(Schema::as_str);
        self.problems.unknown_name(self.span, noun, text, choices);
        false
    }

    fn check_number(&mut self, value: &DeValue<'_>, allows_fraction: bool) -> bool {
        let Some(number) = parse_number(value) else {
            return self.reject("is out of range");
        };
        let min = self.schema["minimum"].as_f64().unwrap_or(f64::MIN);
        let max = self.schema["maximum"].as_f64().unwrap_or(f64::MAX);

        if !number.is_finite() {
            return self.reject("is not a finite number");
        }
        if number > max && self.key == Some("format") {
            let help = "it needs a newer version of the game";
            self.problems.error(self.span, "this file is in a newer `format`", help);
            return false;
        }
        if !(min..=max).contains(&number) {
            return self.reject("is out of range");
        }
        if !allows_fraction && number.fract() != 0.0 {
            return self.reject("is not a whole number");
        }
        true
    }

    /// Reports the value as invalid, and returns `false`. `reason` completes a sentence that starts
    /// with the value's key, such as "`speed` is out of range".
    fn reject(&mut self, reason: &str) -> bool {
        let key = truncate_for_message(self.key.unwrap_or_default());
        let help = format!("write {}", describe_expected(self.schema, &key));
        self.problems.error(self.span, format!("{} {reason}", self.subject()), help);
        false
    }

    /// Returns the words that a message uses for this value.
    fn subject(&self) -> String {
        match self.key {
            Some(key) => format!("`{}`", truncate_for_message(key)),
            None => "this file".to_owned(),
        }
    }
}

/// Returns whether `value` is of a type that `schema` allows, whatever its size or its contents.
fn has_type(schema: &Schema, value: &DeValue<'_>) -> bool {
    match value {
        DeValue::Table(_) => allows_type(schema, "object"),
        DeValue::Array(_) => allows_type(schema, "array"),
        DeValue::String(_) => allows_type(schema, "string"),
        DeValue::Boolean(_) => allows_type(schema, "boolean"),
        DeValue::Integer(_) | DeValue::Float(_) => {
            allows_type(schema, "number") || allows_type(schema, "integer")
        }
        DeValue::Datetime(_) => false,
    }
}

fn allows_type(schema: &Schema, type_name: &str) -> bool {
    match &schema["type"] {
        Schema::Array(types) => types.iter().any(|allowed| allowed == type_name),
        only => only == type_name,
    }
}

/// Returns the value of a TOML number, or `None` for an integer that does not fit in 64 bits.
fn parse_number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(integer) => {
            let integer = i64::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            Some(integer as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

fn has_uppercase(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

/// Converts `text` to lower case, allocating only if it has to change.
fn make_lowercase(text: &mut Cow<'_, str>) {
    if has_uppercase(text) {
        *text = text.to_lowercase().into();
    }
}
