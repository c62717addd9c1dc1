//! A proptest strategy for random valid levels.
//!
//! The strategy is built by walking the level schema, so it covers every key, including new ones,
//! and both ends of each range. A second pass then fixes whatever breaks a rule between keys.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::content::format::{MAX_PATH_TURN_RATE, ObstacleTable};
use crate::testing::builtin_library;

/// The names that a generated level gives its own kinds, palettes, presets, patterns, entrances,
/// flags and boss parts. They are in alphabetical order.
const OWN_NAMES: [&str; 3] = ["a", "b", "c"];
/// No list is longer than this, so that each boss phase can have a part of its own to destroy.
const MAX_LIST_LENGTH: usize = OWN_NAMES.len();
/// The key that the functions here are given for the top level of the file.
const ROOT_KEY: &str = "";
/// The lists of tables that only change what the player sees.
const RIDE_KEYS: [&str; 2] = ["bend", "camera"];

/// Returns a strategy for the text of a level. A level may exceed a limit, but has no other error.
pub fn level_texts() -> impl Strategy<Value = String> {
    level_values().prop_map(|level| toml::to_string(&level).unwrap())
}

/// Returns a strategy for two texts of one level: first with no bends or camera moves, and then
/// with as many as fit at its top level and in each pattern. It places at least one pattern.
pub fn level_texts_without_and_with_ride() -> impl Strategy<Value = [String; 2]> {
    let schema = builtin_library().schema_for_editors();
    let ride = RIDE_KEYS.map(|key| {
        let table = value_strategy(&schema["properties"][key]["items"], key);
        prop::collection::vec(table, 1..=2).prop_map(Value::from)
    });
    let rides = prop::collection::vec(ride, OWN_NAMES.len() + 1);

    (level_values(), rides).prop_map(|(mut level, rides)| {
        if level["place"].as_array().is_none_or(Vec::is_empty) {
            level["place"] = json!([{ "beat": 1, "pattern": OWN_NAMES[0] }]);
        }
        let mut pointers = OWN_NAMES.map(|name| format!("/pattern/{name}")).to_vec();
        pointers.push(String::new());
        for (pointer, ride) in pointers.iter().zip(rides) {
            for (key, tables) in RIDE_KEYS.into_iter().zip(ride) {
                level.pointer_mut(pointer).unwrap()[key] = tables;
            }
        }
        keep_within_overlap_limit(&mut level);

        let mut plain_level = level.clone();
        for pointer in &pointers {
            let table = plain_level.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
            table.retain(|key, _| !RIDE_KEYS.contains(&key.as_str()));
        }
        [plain_level, level].map(|level| toml::to_string(&level).unwrap())
    })
}

fn level_values() -> impl Strategy<Value = Value> {
    value_strategy(&builtin_library().schema_for_editors(), ROOT_KEY).prop_map(|mut level| {
        enforce_rules_between_keys(&mut level, ROOT_KEY);
        keep_lessons_short_and_apart_from_a_boss(&mut level);
        keep_forks_and_phases_on_one_timeline(&mut level);
        keep_within_overlap_limit(&mut level);
        level
    })
}

/// A level cannot have both. Lessons are cut short, because a random pilot may never pass one.
fn keep_lessons_short_and_apart_from_a_boss(level: &mut Value) {
    if level.get("boss").is_some() {
        level.as_object_mut().unwrap().remove("lesson");
    }
    for lesson in level.get_mut("lesson").and_then(Value::as_array_mut).into_iter().flatten() {
        lesson["tries"] = json!(2);
        lesson["loop"] = json!(lesson["loop"].as_f64().unwrap_or(8.0).min(8.0));
    }
}

/// Returns the pointer to the level's boss phases or, if it has no boss, to its lessons.
fn phases_pointer(level: &Value) -> &'static str {
    if level.get("boss").is_some() { "/boss/phase" } else { "/lesson" }
}

/// A fork cannot change the speed, and a boss phase can neither do that nor have a checkpoint. So a
/// level either has those in its patterns, or places its patterns in forks and phases.
fn keep_forks_and_phases_on_one_timeline(level: &mut Value) {
    fn remove_keys(table: Option<&mut Value>, keys: &[&str]) {
        match table {
            Some(Value::Object(table)) => table.retain(|key, _| !keys.contains(&key.as_str())),
            Some(Value::Array(list)) => list.iter_mut().for_each(|it| remove_keys(Some(it), keys)),
            _ => {}
        }
    }

    let patterns = OWN_NAMES.map(|name| format!("/pattern/{name}"));
    let has_forks = level["name"].as_str().unwrap().len().is_multiple_of(2);
    for pointer in patterns {
        if has_forks {
            remove_keys(level.pointer_mut(&pointer), &["speed_change", "checkpoint"]);
        } else {
            remove_keys(level.pointer_mut(&format!("{pointer}/place")), &["when", "unless"]);
        }
    }
    if !has_forks {
        remove_keys(level.get_mut("place"), &["when", "unless"]);
        remove_keys(level.pointer_mut(phases_pointer(level)), &["place"]);
    }
}

/// Removes bends, camera moves and terrain until the level has no more of each than may overlap.
/// Nested repeats would otherwise take many levels past that limit, and they would never be played.
fn keep_within_overlap_limit(level: &mut Value) {
    const MAX_OVERLAP: f64 = 16.0;

    let repeat_count = |table: &Value| table["repeat"]["count"].as_f64().unwrap_or(1.0);
    // A pattern places only later ones, so each is fully counted by the time that it is visited.
    let mut copies = vec![(String::new(), 1.0)];
    copies.extend(OWN_NAMES.map(|name| (format!("/pattern/{name}"), 0.0)));
    for index in 0..copies.len() {
        let (pointer, copy_count) = copies[index].clone();
        for place in level.pointer(&pointer).unwrap()["place"].as_array().into_iter().flatten() {
            let placed = OWN_NAMES.iter().position(|name| place["pattern"] == *name).unwrap();
            copies[placed + 1].1 += copy_count * repeat_count(place);
        }
    }

    for key in RIDE_KEYS.into_iter().chain(["terrain"]) {
        let mut room = MAX_OVERLAP;
        for (pointer, copy_count) in &copies {
            if let Some(Value::Array(tables)) = level.pointer_mut(&format!("{pointer}/{key}")) {
                tables.retain(|table| {
                    let count = copy_count * repeat_count(table);
                    let fits = count <= room;
                    room -= if fits { count } else { 0.0 };
                    fits
                });
            }
        }

        // A phase can loop, so it gets one short table of each, and none from patterns.
        let patterns_have_some =
            OWN_NAMES.iter().any(|it| level["pattern"][it][key][0].is_object());
        let phases = level.pointer_mut(phases_pointer(level)).and_then(Value::as_array_mut);
        for phase in phases.into_iter().flatten() {
            let phase = phase.as_object_mut().unwrap();
            if patterns_have_some {
                phase.remove("place");
            }
            if let Some(Value::Array(tables)) = phase.get_mut(key) {
                tables.truncate(1);
                tables.iter_mut().for_each(|table| table["over"] = json!(1));
            }
        }
    }
}

/// Returns a strategy for the values that `schema` allows under `key`.
fn value_strategy(schema: &Value, key: &str) -> BoxedStrategy<Value> {
    if let Some(choices) = schema["enum"].as_array() {
        return select(choices.clone()).boxed();
    }
    match schema["type"].as_str() {
        Some("object") => table_strategy(schema),
        Some("array") => array_strategy(schema, key),
        Some("string") => string_strategy(schema, key),
        Some("number") => number_strategy(schema, key).prop_map(Value::from).boxed(),
        Some("integer") => {
            number_strategy(schema, key).prop_map(|number| json!(number.round())).boxed()
        }
        Some("boolean") => any::<bool>().prop_map(Value::from).boxed(),
        // Only a colour has more than one type.
        _ => "#[0-9a-f]{6}".prop_map(Value::from).boxed(),
    }
}

fn array_strategy(schema: &Value, key: &str) -> BoxedStrategy<Value> {
    let min = schema["minItems"].as_u64().unwrap_or(0) as usize;
    let max = schema["maxItems"].as_u64().unwrap_or(u64::MAX).min(MAX_LIST_LENGTH as u64) as usize;
    let items = value_strategy(&schema["items"], key);
    prop::collection::vec(items, min..=max).prop_map(Value::from).boxed()
}

/// Returns a strategy for a name that exists if `key` takes a name, and for any text otherwise.
fn string_strategy(schema: &Value, key: &str) -> BoxedStrategy<Value> {
    if matches!(key, "pattern" | "destroy" | "parent" | "sets" | "when" | "unless") {
        return select(OWN_NAMES.map(Value::from).to_vec()).boxed();
    }
    let Some(built_in_names) = schema["examples"].as_array() else {
        return "(?s).{1,12}".prop_map(Value::from).boxed();
    };
    let mut names = built_in_names.clone();
    if matches!(key, "kind" | "palette" | "preset" | "entrance") {
        names.push(json!(OWN_NAMES[0]));
    }
    select(names).boxed()
}

fn table_strategy(schema: &Value) -> BoxedStrategy<Value> {
    let mut entries = Vec::new();
    if let Some(properties) = schema["properties"].as_object() {
        for (key, property) in properties {
            entries.push(entry_strategy(key, property, is_always_present(schema, key)));
        }
    } else {
        // The table holds named definitions, such as `[pattern.NAME]`.
        for name in OWN_NAMES {
            entries.push(entry_strategy(name, &schema["additionalProperties"], true));
        }
    }
    entries
        .prop_map(|entries| {
            entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
        })
        .boxed()
}

/// Returns whether every generated table has `key`. Besides the required keys, the tables of named
/// definitions are always present, so that [`OWN_NAMES`] can be used anywhere.
fn is_always_present(table_schema: &Value, key: &str) -> bool {
    let is_required =
        table_schema["required"].as_array().is_some_and(|required| required.contains(&json!(key)));
    // A boss phase's `gun` and `move` are keyed by name too, but nothing refers to their entries.
    let holds_definitions = table_schema["properties"][key]["additionalProperties"].is_object()
        && !matches!(key, "gun" | "move");
    is_required || holds_definitions
}

/// Returns a strategy for one key of a table, with `None` as the value if the key is left out.
fn entry_strategy(
    key: &str,
    schema: &Value,
    is_always_present: bool,
) -> (Just<String>, BoxedStrategy<Option<Value>>) {
    let value = value_strategy(schema, key);
    let optional_value = if is_always_present {
        value.prop_map(Some).boxed()
    } else {
        // A look has a great many keys, so it is generated less often.
        let probability = if matches!(key, "look" | "follow") { 0.1 } else { 0.5 };
        prop::option::weighted(probability, value).boxed()
    };
    (Just(key.to_owned()), optional_value)
}

/// Returns a strategy that favours small numbers, but also tries both ends of the range.
fn number_strategy(schema: &Value, key: &str) -> impl Strategy<Value = f64> + use<> {
    let min = schema["minimum"].as_f64().unwrap();
    let schema_max = schema["maximum"].as_f64().unwrap();

    // These keys stay below their limits, so that a level is quick to play and is seldom refused.
    let max = match key {
        "length" | "time_limit" => 24.0,
        // A gun's or a formation's `count` stops at 64, so this matches only a repeat's.
        "count" if schema_max > 64.0 => 4.0,
        "beat" | "every" => schema_max.min(1024.0),
        _ => schema_max,
    };

    // A negative number that is below the range is reflected into it.
    let small = (-12.0..12.0f64)
        .prop_map(move |number| if number < min { min - number.min(0.0) } else { number });
    prop_oneof![1 => Just(min), 1 => Just(max), 2 => min..=max, 6 => small]
        .prop_map(move |number| number.clamp(min, max))
}

/// Changes `value`, and everything inside it, to follow the rules that the schema cannot express.
fn enforce_rules_between_keys(value: &mut Value, key: &str) {
    match (key, &mut *value) {
        ("path", Value::Array(waypoints)) => {
            put_waypoints_in_order(waypoints);
            slow_down_turns(waypoints);
        }
        ("arrive" | "leave", Value::Array(points)) => {
            let sign = if key == "arrive" { -1.0 } else { 1.0 };
            for point in points.iter_mut() {
                point["beat"] = json!(point["beat"].as_f64().unwrap().abs().max(0.01) * sign);
            }
            put_waypoints_in_order(points);
        }
        ("tempo_change", Value::Array(changes)) => {
            put_waypoints_in_order(changes);
            changes.retain(|change| change["beat"] != 0.0);
        }
        ("phase", Value::Array(phases)) => {
            destroy_one_part_per_phase(phases);
            phases.iter_mut().for_each(fit_paths_to_loop);
        }
        ("part", Value::Object(parts)) => {
            // A part hangs only from one that comes before it in the alphabet.
            for (name, part) in parts {
                if part["parent"].as_str() >= Some(name) {
                    part.as_object_mut().unwrap().remove("parent");
                }
            }
        }
        // A lattice needs a team, and the level's own kind may have one.
        ("enemy", Value::Object(enemy)) => {
            let may_have_lattice = enemy.get("kind").is_some_and(|it| it == "escort" || it == "a");
            if may_have_lattice && enemy.get("team").is_none_or(|team| team == "neutral") {
                enemy.insert("team".to_owned(), json!("ember"));
            }
        }
        ("pattern", Value::Object(patterns)) => remove_pattern_cycles(patterns),
        _ => {}
    }

    let forbidden = forbidden_keys(value, key);
    match value {
        Value::Object(table) => {
            table.retain(|child_key, _| !forbidden.contains(&child_key.as_str()));
            for (child_key, child) in table {
                enforce_rules_between_keys(child, child_key);
            }
        }
        Value::Array(items) => {
            for item in items {
                enforce_rules_between_keys(item, key);
            }
        }
        _ => {}
    }
}

fn put_waypoints_in_order(waypoints: &mut Vec<Value>) {
    let beat_of = |waypoint: &Value| waypoint["beat"].as_f64().unwrap_or(0.0);
    waypoints.sort_by(|a, b| beat_of(a).total_cmp(&beat_of(b)));
    waypoints.dedup_by_key(|waypoint| beat_of(waypoint));
}

/// Changes each waypoint's angle, if need be, so that the turn to it is within the limit.
fn slow_down_turns(waypoints: &mut [Value]) {
    let number = |waypoint: &Value, key: &str| waypoint[key].as_f64().unwrap_or(0.0);
    for index in 1..waypoints.len() {
        let [previous, next] = [&waypoints[index - 1], &waypoints[index]];
        let max_turn = MAX_PATH_TURN_RATE * (number(next, "beat") - number(previous, "beat"));
        let start = number(previous, "angle");
        let angle = number(next, "angle").clamp(start - max_turn, start + max_turn);
        waypoints[index]["angle"] = json!(angle);
    }
}

/// Makes each phase destroy the next part, and removes guns from parts that are already destroyed.
fn destroy_one_part_per_phase(phases: &mut [Value]) {
    for (phase, destroyed_part) in phases.iter_mut().zip(OWN_NAMES) {
        phase["destroy"] = json!([destroyed_part]);
        if let Some(Value::Object(guns)) = phase.get_mut("gun") {
            guns.retain(|part, _| part.as_str() >= destroyed_part);
        }
    }
}

/// Puts a phase's keyframes in order, and removes the points that lie outside its loop.
fn fit_paths_to_loop(phase: &mut Value) {
    let lap = phase["loop"].as_f64().map_or(f64::MIN..f64::MAX, |beats| 0.0..beats);
    let paths = OWN_NAMES.map(|name| format!("/move/{name}"));
    for pointer in paths.iter().map(String::as_str).chain(["/path"]) {
        if let Some(Value::Array(points)) = phase.pointer_mut(pointer) {
            points.retain(|point| lap.contains(&point["beat"].as_f64().unwrap()));
            put_waypoints_in_order(points);
            slow_down_turns(points);
        }
    }
}

/// Lets each pattern place only those that come after it in the alphabet.
fn remove_pattern_cycles(patterns: &mut serde_json::Map<String, Value>) {
    for (name, pattern) in patterns {
        if let Some(Value::Array(places)) = pattern.get_mut("place") {
            places.retain(|place| place["pattern"].as_str() > Some(name));
        }
    }
}

/// Lists the keys that would be errors in `table`, given its other keys.
fn forbidden_keys(table: &Value, key: &str) -> Vec<&'static str> {
    let has_team = table["team"] == "ice" || table["team"] == "ember";
    match key {
        "obstacle" => {
            let mut keys = if has_team { vec!["model", "preset", "palette"] } else { Vec::new() };
            if !has_valid_thickness(table) {
                keys.push("thickness");
            }
            if table.get("depth").is_some() {
                keys.push("depth_beats");
            }
            keys
        }
        "terrain" if table["shape"] == "tunnel" || table["shape"] == "mesa" => vec!["side"],
        // The first two need a recording, which generated levels do not have.
        ROOT_KEY if table.get("music_offset").is_some() => {
            vec!["music_key", "music_loop", "music_offset_seconds"]
        }
        ROOT_KEY => vec!["music_key", "music_loop"],
        "formation" if table["shape"] == "trail" => vec!["spacing"],
        "formation" if table["shape"] != "vee" => vec!["every"],
        "speed_change" => vec!["when", "unless"],
        // Generated levels have no files, so no preset has a shader and no look can set one.
        _ if table.get("shader").is_some() => vec!["shader"],
        // A boss's parts and guns have their own names as keys, so these apply to any other table.
        _ if table.get("wall").is_some() => vec!["beam"],
        _ if !has_team || table["sealed"] == true => vec!["armored"],
        _ => Vec::new(),
    }
}

fn has_valid_thickness(obstacle: &Value) -> bool {
    let defaults = ObstacleTable::default();
    let width = obstacle["width"].as_f64().unwrap_or(defaults.width);
    let height = obstacle["height"].as_f64().unwrap_or(defaults.height);
    let thickness = obstacle["thickness"].as_f64().unwrap_or(0.0);
    let is_hollow = obstacle["shape"] == "ring" || obstacle["shape"] == "arch";
    is_hollow && thickness < width.min(height) / 2.0
}
