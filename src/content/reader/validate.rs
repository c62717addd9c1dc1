//! Checks a parsed TOML document against a schema from [`super::schema_of`].
//!
//! It also evens out how people type: names and keys go to lower case.

use std::borrow::Cow;

use serde_json::Value as Schema;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::diagnostic::truncate_for_message;
use super::help::{describe_expected, misplaced_key_help, nearest_choice};
use super::{Problems, Span, suggest_choices};
use crate::content::format::Color;

/// Removes whatever is wrong inside `document`.
pub fn validate(document: &mut Spanned<DeValue<'_>>, schema: &Schema, problems: &mut Problems) {
    Validator { top: schema, schema, key: None, span: Span::default(), problems }
        .value(document.get_mut());
}

/// The check of one value. Each method says whether what is left of the value can be kept.
struct Validator<'a> {
    top: &'a Schema,
    schema: &'a Schema,
    /// `None` for the whole file.
    key: Option<&'a str>,
    span: Span,
    problems: &'a mut Problems,
}

impl Validator<'_> {
    fn inner(
        &mut self,
        value: &mut Spanned<DeValue<'_>>,
        schema: &Schema,
        key: Option<&str>,
    ) -> bool {
        Validator { top: self.top, schema, key, span: value.span().into(), problems: self.problems }
            .value(value.get_mut())
    }

    fn value(&mut self, value: &mut DeValue<'_>) -> bool {
        let Some(kinds) = self.schema.get("type") else { return true };
        let allows = |kind: &str| {
            kinds == kind || kinds.as_array().is_some_and(|all| all.iter().any(|it| it == kind))
        };
        match value {
            DeValue::Table(table) if allows("object") => self.table(table),
            DeValue::Array(items) if allows("array") => self.array(items),
            DeValue::String(text) if allows("string") => self.text(text),
            DeValue::Boolean(_) if allows("boolean") => true,
            DeValue::Integer(_) | DeValue::Float(_) if allows("number") => {
                self.number(value, false)
            }
            DeValue::Integer(_) | DeValue::Float(_) if allows("integer") => {
                self.number(value, true)
            }
            DeValue::String(_) if allows("object") || allows("array") => {
                self.fail("cannot be text")
            }
            DeValue::String(_) => self.fail("cannot be in quotes"),
            DeValue::Integer(_) | DeValue::Float(_) => self.fail("cannot be a number"),
            DeValue::Boolean(_) => self.fail("cannot be true or false"),
            DeValue::Datetime(_) => self.fail("cannot be a date or time"),
            DeValue::Array(_) => self.fail("cannot be a list"),
            DeValue::Table(_) => self.fail("cannot be a single table"),
        }
    }

    fn subject(&self) -> String {
        self.key.map_or("this file".to_owned(), |key| format!("`{}`", truncate_for_message(key)))
    }

    fn fail(&mut self, problem: &str) -> bool {
        let help = format!(
            "write {}",
            describe_expected(self.schema, &truncate_for_message(self.key.unwrap_or_default()))
        );
        self.problems.error(self.span, format!("{} {problem}", self.subject()), help);
        false
    }

    fn table(&mut self, table: &mut DeTable<'_>) -> bool {
        let properties = self.schema["properties"].as_object();
        let known = || properties.into_iter().flat_map(|known| known.keys()).map(String::as_str);
        let required =
            self.schema["required"].as_array().into_iter().flatten().filter_map(Schema::as_str);
        if table.keys().any(|key| has_capitals(key.get_ref())) {
            let written = std::mem::take(table);
            self.merge(table, written);
        }
        let mut missing: Vec<&str> = required.filter(|name| !table.contains_key(*name)).collect();
        let (written, is_complete) = (table.len(), missing.is_empty());

        for (key, mut value) in std::mem::take(table) {
            let name = key.get_ref().as_ref();
            let others =
                || self.schema.get("additionalProperties").filter(|schema| *schema != false);
            if let Some(schema) = properties.and_then(|known| known.get(name)).or_else(others) {
                if self.inner(&mut value, schema, Some(name)) {
                    table.insert(key, value);
                }
                continue;
            }
            let mut help = String::new();
            if !self.problems.is_full() {
                // A misspelt key is one mistake, and not a missing key as well.
                let meant = nearest_choice(name, known());
                missing.retain(|required| Some(*required) != meant);
                help = match (meant, misplaced_key_help(name, self.schema, self.top)) {
                    (Some(meant), Some(place)) => {
                        format!("did you mean `{meant}`? If not, {place}")
                    }
                    (None, Some(place)) => place,
                    (_, None) => suggest_choices(name, known()),
                };
            }
            let place = self.key.map(|_| format!(" in {}", self.subject())).unwrap_or_default();
            self.problems.error(
                key.span().into(),
                format!("unknown key `{}`{place}", truncate_for_message(name)),
                help,
            );
        }
        for name in missing {
            let help = format!(
                "add `{name}`: {}",
                describe_expected(&self.schema["properties"][name], name)
            );
            self.problems.error(self.span, format!("{} has no `{name}`", self.subject()), help);
        }
        if !is_complete || table.len() < written {
            self.problems.mark_patched(self.span);
        }
        let most = self.schema["maxProperties"].as_u64().unwrap_or(u64::MAX);
        if table.len() as u64 > most {
            let message = format!("{} has more than the limit of {most} entries", self.subject());
            self.problems.error(self.span, message, "remove some");
            return false;
        }
        true
    }

    /// Moves `from`'s entries under their keys in lower case. `[[Enemy]]` and `[[enemy]]` are one list.
    fn merge<'i>(&mut self, into: &mut DeTable<'i>, from: DeTable<'i>) {
        for (mut key, value) in from {
            lower(key.get_mut());
            let Some(earlier) = into.get_mut(key.get_ref().as_ref()) else {
                into.insert(key, value);
                continue;
            };
            match (earlier.get_mut(), value.into_inner()) {
                (DeValue::Table(earlier), DeValue::Table(later)) => self.merge(earlier, later),
                (DeValue::Array(earlier), DeValue::Array(later))
                    if later.iter().all(|it| it.get_ref().is_table()) =>
                {
                    later.into_iter().for_each(|item| earlier.push(item));
                }
                _ => {
                    let message = format!(
                        "`{}` is set twice, in different letter case",
                        truncate_for_message(key.get_ref())
                    );
                    self.problems.error(key.span().into(), message, "set it once");
                }
            }
        }
    }

    fn array(&mut self, items: &mut DeArray<'_>) -> bool {
        let length = items.len();
        let least = self.schema["minItems"].as_u64().unwrap_or(0);
        let most = self.schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if !(least..=most).contains(&(length as u64)) {
            return self
                .fail(&format!("has {length} {}", if length == 1 { "entry" } else { "entries" }));
        }
        // Merged lists go back into the order of the file.
        items.sort_by_key(|item| item.span().start);
        for mut item in std::mem::replace(items, DeArray::new()) {
            if self.inner(&mut item, &self.schema["items"], self.key) {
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
                let what = self.key.unwrap_or_default();
                self.problems.unknown_name(
                    self.span,
                    what,
                    text,
                    names.iter().filter_map(Schema::as_str),
                );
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

    fn number(&mut self, value: &DeValue<'_>, must_be_whole: bool) -> bool {
        let number = match value {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(real) => real.as_str().parse().ok(),
            _ => None,
        };
        let least = self.schema["minimum"].as_f64().unwrap_or(f64::MIN);
        let most = self.schema["maximum"].as_f64().unwrap_or(f64::MAX);
        match number {
            Some(number) if !number.is_finite() => self.fail("is not a finite number"),
            Some(number) if number > most && self.key == Some("format") => {
                self.problems.error(
                    self.span,
                    "this file is in a newer `format`",
                    "it needs a newer version of the game",
                );
                false
            }
            Some(number) if (least..=most).contains(&number) => {
                !must_be_whole || number.fract() == 0.0 || self.fail("is not a whole number")
            }
            _ => self.fail("is out of range"),
        }
    }
}

fn has_capitals(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

fn lower(text: &mut Cow<'_, str>) {
    if has_capitals(text) {
        *text = text.to_lowercase().into();
    }
}
