//! Makes levels by walking the schema, so that every key is covered, at both ends of its range too.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::testing::builtin_library;

/// The names of the level's own kinds, palettes, presets, patterns and boss parts.
const NAMES: [&str; 3] = ["a", "b", "c"];

pub fn levels() -> impl Strategy<Value = String> {
    values(&builtin_library().schema_for_editors(), "").prop_map(|mut level| {
        mend(&mut level, "");
        toml::to_string(&level).unwrap()
    })
}

fn values(schema: &Value, key: &str) -> BoxedStrategy<Value> {
    if let Some(choices) = schema["enum"].as_array() {
        return select(choices.clone()).boxed();
    }
    match schema["type"].as_str() {
        Some("object") => tables(schema),
        Some("array") => {
            let least = schema["minItems"].as_u64().unwrap_or(0) as usize;
            let most = schema["maxItems"].as_u64().unwrap_or(3).min(3) as usize;
            prop::collection::vec(values(&schema["items"], key), least..=most)
                .prop_map(Value::from)
                .boxed()
        }
        Some("string") => match (key, schema["examples"].as_array()) {
            ("pattern" | "destroy", _) => select(NAMES.map(Value::from).to_vec()).boxed(),
            ("kind" | "palette" | "preset", Some(names)) => {
                select([names, &[json!(NAMES[0])][..]].concat()).boxed()
            }
            (_, Some(names)) => select(names.clone()).boxed(),
            _ => "(?s).{1,12}".prop_map(Value::from).boxed(),
        },
        Some("number") => numbers(schema, key).prop_map(Value::from).boxed(),
        Some("integer") => numbers(schema, key).prop_map(|number| json!(number.round())).boxed(),
        Some("boolean") => any::<bool>().prop_map(Value::from).boxed(),
        _ => "#[0-9a-f]{6}".prop_map(Value::from).boxed(),
    }
}

fn tables(schema: &Value) -> BoxedStrategy<Value> {
    let entry = |key: &str, schema: &Value, is_required: bool| {
        let value = values(schema, key);
        let chance = if key == "look" { 0.1 } else { 0.5 };
        let value = if is_required {
            value.prop_map(Some).boxed()
        } else {
            prop::option::weighted(chance, value).boxed()
        };
        (Just(key.to_owned()), value)
    };
    let is_required = |key: &str, inner: &Value| {
        let holds_names = inner["additionalProperties"].is_object() && key != "gun";
        holds_names
            || schema["required"].as_array().is_some_and(|required| required.contains(&json!(key)))
    };
    let entries: Vec<_> = match schema["properties"].as_object() {
        Some(keys) => {
            keys.iter().map(|(key, inner)| entry(key, inner, is_required(key, inner))).collect()
        }
        None => {
            NAMES.iter().map(|name| entry(name, &schema["additionalProperties"], true)).collect()
        }
    };
    entries
        .prop_map(|entries| {
            entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
        })
        .boxed()
}

fn numbers(schema: &Value, key: &str) -> impl Strategy<Value = f64> + use<> {
    let [least, most] = ["minimum", "maximum"].map(|end| schema[end].as_f64().unwrap());
    // Only these are kept short of their limits, so that a level is quick to play and seldom refused.
    let most = match key {
        "length" | "time_limit" => 24.0,
        "count" if most > 64.0 => 4.0,
        "beat" | "every" => most.min(1024.0),
        _ => most,
    };
    let modest = (-12.0..12.0f64)
        .prop_map(move |number| if number < least { least - number.min(0.0) } else { number });
    prop_oneof![1 => Just(least), 1 => Just(most), 2 => least..=most, 6 => modest]
        .prop_map(move |number| number.clamp(least, most))
}

/// Follows the rules between keys, which the schema cannot state.
fn mend(value: &mut Value, key: &str) {
    let number = |table: &Value, key: &str, default: f64| table[key].as_f64().unwrap_or(default);
    let mut surplus: Vec<&str> = Vec::new();
    match (key, &mut *value) {
        ("path", Value::Array(points)) => {
            points.sort_by(|a, b| number(a, "beat", 0.0).total_cmp(&number(b, "beat", 0.0)));
            points.dedup_by_key(|point| number(point, "beat", 0.0));
        }
        ("phase", Value::Array(phases)) => {
            for (index, phase) in phases.iter_mut().enumerate() {
                phase["destroy"] = json!([NAMES[index]]);
                if let Some(Value::Object(guns)) = phase.get_mut("gun") {
                    guns.retain(|part, _| part.as_str() >= NAMES[index]);
                }
            }
        }
        ("pattern", Value::Object(patterns)) => {
            for (name, pattern) in patterns {
                if let Some(Value::Array(places)) = pattern.get_mut("place") {
                    places.retain(|place| place["pattern"].as_str() > Some(name));
                }
            }
        }
        ("obstacle", obstacle @ Value::Object(_)) => {
            let is_hollow = obstacle["shape"] == "ring" || obstacle["shape"] == "arch";
            let room = number(obstacle, "width", 2.0).min(number(obstacle, "height", 10.0)) / 2.0;
            surplus.extend(
                (!is_hollow || number(obstacle, "thickness", 0.0) >= room).then_some("thickness"),
            );
            if obstacle["team"] == "ice" || obstacle["team"] == "ember" {
                surplus.extend(["preset", "palette"]);
            }
        }
        // It needs a recording, which these levels do not have.
        ("", _) => surplus.push("music_key"),
        ("formation", formation) if formation["shape"] == "trail" => surplus.push("spacing"),
        ("formation", formation) if formation["shape"] != "vee" => surplus.push("every"),
        (_, part) if part["team"] != "ice" && part["team"] != "ember" => surplus.push("armored"),
        _ => {}
    }
    match value {
        Value::Object(table) => {
            table.retain(|key, _| !surplus.contains(&key.as_str()));
            table.iter_mut().for_each(|(key, inner)| mend(inner, key));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mend(item, key)),
        _ => {}
    }
}
