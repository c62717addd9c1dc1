//! The operations on selected objects. Each returns the edits that carry it out, and changes
//! nothing by itself. Positions and movements are (x, y, beat).

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value as Json, json};

use super::clipboard::top_level_objects;
use super::session::Selection;
use super::snap::round_off_beat;
use super::{
    BEATS_PER_BAR, Clipboard, Draft, Edit, ObjectInstance, ObjectKind, SnapGrid, TomlPath,
    is_inside_pattern, round_off_noise,
};

const POSITION_KEYS: [&str; 3] = ["x", "y", "beat"];
const SIZE_KEYS: [&str; 3] = ["width", "height", "depth"];

/// Resizing makes nothing smaller than this many world units, even with snapping off.
const MIN_SIZE: f64 = 0.1;
/// When resizing moves an obstacle's centre, the movement is kept to three decimal places.
const CENTER_ROUNDING_SCALE: f64 = 1000.0;
/// Moving the boss makes the level no shorter than this many beats.
const MIN_LEVEL_BEATS: f64 = 1.0;
/// Duplicates start about this many beats after the last of their originals.
const DUPLICATE_GAP_BEATS: f64 = 2.0;

/// One end of the span of beats that an object lasts for, from `beat` to `beat + over`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpanEnd {
    Start,
    End,
}

/// The position that an object's table gives it, before any pattern or repeat moves it.
pub fn written_position(draft: &Draft, table: &TomlPath) -> DVec3 {
    POSITION_KEYS.map(|key| draft.number(table, key).unwrap_or(0.0)).into()
}

/// Adds `amount` to a number in an object's table, within the range that the schema allows.
/// Returns `None` if the object has no such key, or if the number would not change.
fn add_to_number(draft: &Draft, table: &TomlPath, key: &str, amount: f64) -> Option<Edit> {
    let schema = &draft.schema_of(ObjectKind::from_path(table)?)["properties"][key];
    let min = schema["minimum"].as_f64()?;
    let max = schema["maximum"].as_f64()?;

    let old = draft.number(table, key)?;
    let is_in_beats = matches!(key, "beat" | "over" | "depth_beats");
    let round = if is_in_beats { round_off_beat } else { round_off_noise };
    let new = round(old + amount).clamp(min, max);
    let has_changed = round_off_noise(amount) != 0.0 && new != old;
    has_changed.then(|| Edit::Set(table.key(key), new.into()))
}

/// Moves the selected objects. They all stop when the earliest reaches beat 0, and so keep their
/// spacing.
pub fn translate(draft: &Draft, selection: &Selection, mut delta: DVec3) -> Vec<Edit> {
    let beats_from_start = draft.first_beat(selection).max(0.0);
    delta.z = delta.z.max(-beats_from_start);

    let mut edits = Vec::new();
    for table in selection {
        match ObjectKind::from_path(table) {
            Some(ObjectKind::Boss) => edits.extend(move_boss(draft, delta.z)),
            Some(kind) if kind.has_position() => {
                for (key, amount) in POSITION_KEYS.into_iter().zip(delta.to_array()) {
                    edits.extend(add_to_number(draft, table, key, amount));
                }
            }
            _ => edits.extend(add_to_number(draft, table, "beat", delta.z)),
        }
    }
    edits
}

/// Moves a flyer or a boss part about `distance` further from the ship, onto the grid.
pub fn move_in_depth(
    draft: &Draft,
    instance: &ObjectInstance,
    distance: f64,
    snap: SnapGrid,
) -> Option<Edit> {
    let (key, old) = match instance.flyer() {
        // A flyer's `ahead` may come from its kind or from the tuning, and not from its table.
        Some(enemy) => ("ahead", enemy.flight.as_ref()?.ahead),
        None => ("behind", draft.number(&instance.table, "behind")?),
    };
    let change = snap.in_units().snap_delta(DVec3::Z * old, DVec3::Z * distance).z;
    let limits = &draft.schema_of(instance.kind)["properties"][key];
    let new = round_off_noise(old + change)
        .clamp(limits["minimum"].as_f64()?, limits["maximum"].as_f64()?);
    (new != old).then(|| Edit::Set(instance.table.key(key), new.into()))
}

/// Moves the boss by changing the level's length, since the fight starts where the level ends.
fn move_boss(draft: &Draft, beats: f64) -> Option<Edit> {
    let path = TomlPath::top_level("length");
    let new_length = round_off_noise(draft.value(&path).as_f64()? + beats).max(MIN_LEVEL_BEATS);
    (beats != 0.0).then(|| Edit::Set(path, new_length.into()))
}

/// Resizes an obstacle by dragging some of its sides by `delta`. The opposite sides stay still.
///
/// On each of the obstacle's own axes, `sides` is -1 or 1 for the side that is dragged, or 0 for
/// neither. `angle` is the obstacle's rotation as it is shown, in radians.
pub fn resize(
    draft: &Draft,
    obstacle: &ObjectInstance,
    angle: f64,
    sides: DVec3,
    delta: DVec3,
    snap: SnapGrid,
) -> Vec<Edit> {
    if sides.z != 0.0 && draft.contains(&obstacle.table.key("depth_beats")) {
        return resize_in_beats(draft, &obstacle.table, delta.z, snap).into_iter().collect();
    }
    let snap = snap.in_units();
    let track = &draft.level.track;
    let depth_delta =
        track.distance_at(obstacle.end_beat + delta.z) - track.distance_at(obstacle.end_beat);
    let local_delta = DVec2::from_angle(-angle).rotate(delta.xy()).extend(depth_delta);

    let min_size = snap.steps().max(DVec3::splat(MIN_SIZE)).min(obstacle.size);
    let growth = snap.snap_delta(obstacle.size, local_delta * sides).max(min_size - obstacle.size);

    let center_delta = DVec2::from_angle(angle).rotate(growth.xy() * sides.xy() / 2.0);
    let center_delta = (center_delta * CENTER_ROUNDING_SCALE).round() / CENTER_ROUNDING_SCALE;
    // In an obstacle's table, x is its centre but y is its bottom.
    let position_changes = [
        ("x", center_delta.x * obstacle.placement.mirror_sign()),
        ("y", center_delta.y - growth.y / 2.0),
    ];

    let size_changes = SIZE_KEYS.into_iter().zip(growth.to_array());
    size_changes
        .chain(position_changes)
        .filter_map(|(key, amount)| add_to_number(draft, &obstacle.table, key, amount))
        .collect()
}

/// Lengthens an obstacle whose depth is given in beats, so that the depth lands on the grid.
fn resize_in_beats(draft: &Draft, table: &TomlPath, beats: f64, snap: SnapGrid) -> Option<Edit> {
    let depth = draft.number(table, "depth_beats")?;
    let growth = snap.snap_delta(DVec3::Z * depth, DVec3::Z * beats).z;
    add_to_number(draft, table, "depth_beats", growth.max(snap.steps().z.min(depth) - depth))
}

/// Moves one end of an object's span by about `beats`, onto the grid. The other end stays still.
pub fn move_span_end(
    draft: &Draft,
    table: &TomlPath,
    end: SpanEnd,
    beats: f64,
    snap: SnapGrid,
) -> Vec<Edit> {
    let (Some(kind), Some(duration)) = (ObjectKind::from_path(table), draft.duration(table)) else {
        return Vec::new();
    };
    // A span that cannot shrink to nothing stops at one step, so that its end stays on the grid.
    let shortest = match draft.schema_of(kind)["properties"]["over"]["minimum"].as_f64() {
        Some(minimum) if minimum > 0.0 => minimum.max(snap.steps().z),
        _ => 0.0,
    };
    let spare_beats = (duration - shortest).max(0.0);

    let start = written_position(draft, table).z;
    let snapped_from = |beat: f64| snap.snap_delta(DVec3::Z * beat, DVec3::Z * beats).z;
    let (delay, growth) = match end {
        SpanEnd::Start => {
            let delay = snapped_from(start).min(spare_beats).max(-start);
            (delay, -delay)
        }
        SpanEnd::End => (0.0, snapped_from(start + duration).max(-spare_beats)),
    };
    [("beat", delay), ("over", growth)]
        .into_iter()
        .filter_map(|(key, amount)| add_to_number(draft, table, key, amount))
        .collect()
}

/// Deletes the selected objects.
pub fn delete(selection: &Selection) -> Vec<Edit> {
    let mut edits: Vec<Edit> = selection.iter().cloned().map(Edit::Remove).collect();

    // A pattern that exists only through headers such as `[[pattern.gates.obstacle]]` would vanish
    // with its last object, although the level may still place it. It is kept as an empty table.
    let patterns: Selection = selection
        .iter()
        .filter(|table| is_inside_pattern(table))
        .map(|table| TomlPath::top_level("pattern").key(table.key_at(1)))
        .collect();
    edits.extend(patterns.into_iter().map(|pattern| Edit::SetIfMissing(pattern, json!({}))));
    edits
}

/// Swaps the ice and ember teams of the selected objects. A neutral object becomes ember.
pub fn swap_teams(draft: &Draft, selection: &Selection) -> Vec<Edit> {
    let swap = |table: &TomlPath| match ObjectKind::from_path(table)? {
        ObjectKind::PlacedPattern => Some(toggle(draft, table.key("swap_teams"))),
        ObjectKind::Obstacle | ObjectKind::Enemy | ObjectKind::BossPart => {
            let old_team = draft.value(&table.key("team"));
            let is_ember = old_team.as_str().is_some_and(|team| team.eq_ignore_ascii_case("ember"));
            let new_team = if is_ember { "ice" } else { "ember" };
            Some(Edit::Set(table.key("team"), new_team.into()))
        }
        _ => None,
    };
    selection.iter().filter_map(swap).collect()
}

fn toggle(draft: &Draft, path: TomlPath) -> Edit {
    let is_on = draft.value(&path) == true;
    Edit::Set(path, (!is_on).into())
}

/// Adds copies of the selected objects after the originals. The copies are a whole number of beats
/// later, so they keep the originals' rhythm.
pub fn duplicate(draft: &Draft, selection: &Selection) -> Vec<Edit> {
    let copies = Clipboard::copy_including_patterns(draft, selection);
    if copies.is_empty() {
        return selection.iter().filter_map(|table| duplicate_part(draft, table)).collect();
    }

    // Repeats and placed patterns reach beyond the beat that is written in their table.
    let written_beats = selection.iter().filter_map(|table| draft.number(table, "beat"));
    let instance_beats = draft
        .instances
        .iter()
        .filter(|instance| selection.contains(instance.top_level_table()))
        .map(|instance| instance.placement.beat);
    let first_beat = copies.first_beat;
    let last_beat = written_beats.chain(instance_beats).fold(first_beat, f64::max);

    // Bends and camera moves that overlap add up, so a copy waits until its original has ended.
    let end_of = |table: &TomlPath| Some(draft.number(table, "beat")? + draft.duration(table)?);
    let last_end = selection.iter().filter_map(end_of).fold(first_beat, f64::max);

    let delay = (last_beat - first_beat).round() + DUPLICATE_GAP_BEATS;
    copies.paste(first_beat + delay.max(round_off_noise(last_end - first_beat).ceil()))
}

/// Adds a copy of a boss part beside it, under the first free name such as `tail-2`. The copy of a
/// link of a chain follows its original, and so lengthens the chain.
fn duplicate_part(draft: &Draft, table: &TomlPath) -> Option<Edit> {
    const SIDE_STEP: f64 = 3.0;

    ObjectKind::from_path(table).filter(|kind| *kind == ObjectKind::BossPart)?;
    let name = table.last_key();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    let mut paths = (2..).map(|number: u32| table.parent().key(&format!("{stem}-{number}")));
    let path = paths.find(|path| !draft.contains(path))?;

    let mut part = draft.value(table);
    if draft.number(table, "lag")? > 0.0 {
        part["parent"] = name.into();
    } else {
        let x = draft.number(table, "x")?;
        part["x"] = round_off_noise(x - SIDE_STEP.copysign(x)).into();
    }
    Some(Edit::Set(path, part))
}

/// Moves the selected objects into a new pattern, and places that pattern where they were.
/// An error is a message for the designer.
pub fn make_pattern(draft: &Draft, selection: &Selection, name: &str) -> Result<Vec<Edit>, String> {
    let selection = top_level_objects(selection);
    let objects = Clipboard::copy(draft, &selection);
    if objects.is_empty() {
        return Err("Select things that are not inside a pattern or the boss.".to_owned());
    }

    let name = name.trim().to_lowercase();
    let pattern_path = TomlPath::top_level("pattern").key(&name);
    if name.is_empty() || draft.contains(&pattern_path) {
        return Err("Give the pattern a name that no other has.".to_owned());
    }

    let pattern: Json = objects
        .moved_to(0.0)
        .map(|(array, tables)| (array.key_at(0).to_owned(), Json::from(tables)))
        .collect();
    let place = json!({ "pattern": name, "beat": objects.first_beat });

    let mut edits = delete(&selection);
    edits.push(Edit::Set(pattern_path, pattern));
    edits.push(Edit::Append(TomlPath::top_level("place"), vec![place]));
    Ok(edits)
}

/// If `beat` is past the level's end, lengthens the level to go on for at least a bar after it.
/// A level with a boss is left alone, because its length is when the fight starts.
pub fn extend_level_past(draft: &Draft, beat: f64) -> Option<Edit> {
    let length_path = TomlPath::top_level("length");
    let is_too_short = draft.value(&length_path).as_f64()? < beat;
    let has_boss = draft.contains(&TomlPath::top_level("boss"));

    let bar = f64::from(BEATS_PER_BAR);
    let new_length = (beat / bar).ceil() * bar + bar;
    (is_too_short && !has_boss).then(|| Edit::Set(length_path, new_length.into()))
}
