//! What can be done to a selection, as edits of the text. Positions are (x, y, beat).

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value as Json, json};

use super::session::Selection;
use super::{Draft, Edit, Kind, Path, Piece};

pub const AXES: [&str; 3] = ["x", "y", "beat"];
const SIZES: [&str; 3] = ["width", "height", "depth"];

/// The steps that things move by; 0 for none.
#[derive(Clone, Copy, PartialEq)]
pub struct Snap {
    pub units: f64,
    pub beats: f64,
}

impl Snap {
    pub fn round(self, position: DVec3) -> DVec3 {
        let steps = self.steps();
        (position / steps).round() * steps
    }

    /// With snapping off, still no finer than anyone would type.
    pub fn steps(self) -> DVec3 {
        DVec3::new(self.units, self.units, self.beats).max(DVec3::splat(0.01))
    }

    /// The move nearest to `by` that takes `from` onto the grid. An axis that moves by less than half
    /// a step stays as it is, on the grid or not.
    pub fn stride(self, from: DVec3, by: DVec3) -> DVec3 {
        DVec3::select(self.round(by).cmpeq(DVec3::ZERO), DVec3::ZERO, self.round(from + by) - from)
    }
}

/// Without the dust that sums of fractions gather.
pub fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

pub fn position(draft: &Draft, table: &Path) -> DVec3 {
    AXES.map(|key| draft.number(table, key).unwrap_or(0.0)).into()
}

/// Adds to a number of a thing, if it has one, and keeps it in its range.
fn add(draft: &Draft, table: &Path, key: &str, amount: f64) -> Option<Edit> {
    let (old, schema) =
        (draft.number(table, key)?, &draft.schema_of(Kind::at(table)?)["properties"][key]);
    let new = tidy(old + amount).clamp(schema["minimum"].as_f64()?, schema["maximum"].as_f64()?);
    (tidy(amount) != 0.0 && new != old).then(|| Edit::Set(table.key(key), new.into()))
}

fn first_beat(draft: &Draft, selection: &Selection) -> f64 {
    selection.iter().filter_map(|table| draft.number(table, "beat")).reduce(f64::min).unwrap_or(0.0)
}

/// They keep their spacing when the first reaches beat 0.
pub fn shift(draft: &Draft, selection: &Selection, by: DVec3) -> Vec<Edit> {
    let by = by.with_z(by.z.max(-first_beat(draft, selection).max(0.0)));
    let moves =
        |table| match Kind::at(table) {
            Some(Kind::Boss) => {
                let length = draft.value(&Path::top("length")).as_f64().filter(|_| by.z != 0.0);
                Vec::from_iter(length.map(|length| {
                    Edit::Set(Path::top("length"), tidy(length + by.z).max(1.0).into())
                }))
            }
            _ => AXES
                .iter()
                .zip(by.to_array())
                .filter_map(|(key, amount)| add(draft, table, key, amount))
                .collect(),
        };
    selection.iter().flat_map(moves).collect()
}

/// Pulls an obstacle's `sides`, which are -1, 0 or 1 on each of its own axes, and leaves the opposite
/// ones where they are. `angle` is how it is turned as it is seen.
pub fn resize(
    draft: &Draft,
    piece: &Piece,
    angle: f64,
    sides: DVec3,
    by: DVec3,
    snap: Snap,
) -> Vec<Edit> {
    let (track, turn) = (&draft.level.track, DVec2::from_angle(angle));
    let along = track.distance_at(piece.end + by.z) - track.distance_at(piece.end);
    let pulled = DVec2::from_angle(-angle).rotate(by.xy()).extend(along) * sides;
    let snap = Snap { beats: snap.units, ..snap };
    let growth = snap
        .stride(piece.size, pulled)
        .max(snap.steps().max(DVec3::splat(0.1)).min(piece.size) - piece.size);
    let center = (turn.rotate(growth.xy() * sides.xy() / 2.0) * 1000.0).round() / 1000.0;
    let moves = [("x", center.x * piece.spot.mirror_sign()), ("y", center.y - growth.y / 2.0)];
    let changes = SIZES.into_iter().zip(growth.to_array()).chain(moves);
    changes.filter_map(|(key, amount)| add(draft, &piece.table, key, amount)).collect()
}

/// A pattern that is written only as its things' headers would go with the last of them, so it is kept.
pub fn delete(selection: &Selection) -> Vec<Edit> {
    let patterns: Selection =
        selection.iter().filter(|table| table.depth() > 2).map(|table| table.cut(2)).collect();
    let kept = patterns.into_iter().map(|pattern| Edit::Ensure(pattern, json!({})));
    selection.iter().cloned().map(Edit::Remove).chain(kept).collect()
}

/// Ice and ember change places, and what was neutral becomes ember.
pub fn swap_teams(draft: &Draft, selection: &Selection) -> Vec<Edit> {
    let swap = |table: &Path| match Kind::at(table)? {
        Kind::Place => Some(toggle(draft, table.key("swap_teams"))),
        Kind::Obstacle | Kind::Enemy => {
            let is_ember = draft
                .value(&table.key("team"))
                .as_str()
                .is_some_and(|it| it.eq_ignore_ascii_case("ember"));
            Some(Edit::Set(table.key("team"), if is_ember { "ice" } else { "ember" }.into()))
        }
        _ => None,
    };
    selection.iter().filter_map(swap).collect()
}

fn toggle(draft: &Draft, path: Path) -> Edit {
    let is_on = draft.value(&path) == true;
    Edit::Set(path, (!is_on).into())
}

/// Things lifted out of a level, by the list that each came from.
#[derive(Default)]
pub struct Clip {
    lists: BTreeMap<Path, Vec<Json>>,
    first_beat: f64,
}

impl Clip {
    /// Of those at the top of the file: the beats of a pattern's things count from elsewhere.
    pub fn copy(draft: &Draft, selection: &Selection) -> Self {
        Self::of(draft, &top_level(selection))
    }

    fn of(draft: &Draft, selection: &Selection) -> Self {
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for table in selection {
            let value = draft.value(table);
            if value.is_object() && Kind::at(table) != Some(Kind::Boss) {
                lists.entry(table.parent()).or_default().push(value);
            }
        }
        Self { lists, first_beat: first_beat(draft, selection) }
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// With the first of them at `beat`.
    pub fn paste(&self, beat: f64) -> Vec<Edit> {
        self.starting_at(beat).map(|(list, tables)| Edit::Append(list.clone(), tables)).collect()
    }

    fn starting_at(&self, beat: f64) -> impl Iterator<Item = (&Path, Vec<Json>)> {
        let moved = move |table: &Json| {
            let mut table = table.clone();
            table["beat"] =
                tidy(table["beat"].as_f64().unwrap_or(0.0) - self.first_beat + beat).into();
            table
        };
        self.lists.iter().map(move |(list, tables)| (list, tables.iter().map(moved).collect()))
    }
}

fn top_level(selection: &Selection) -> Selection {
    selection.iter().filter(|table| table.depth() == 2).cloned().collect()
}

/// The copies start a whole number of beats later, at least two after the last of the originals.
pub fn duplicate(draft: &Draft, selection: &Selection) -> Vec<Edit> {
    let clip = Clip::of(draft, selection);
    let written = selection.iter().filter_map(|table| draft.number(table, "beat"));
    let placed = draft
        .pieces
        .iter()
        .filter(|piece| selection.contains(piece.owner()))
        .map(|piece| piece.spot.beat);
    let last = written.chain(placed).fold(clip.first_beat, f64::max);
    clip.paste(clip.first_beat + (last - clip.first_beat).round() + 2.0)
}

/// Moves the selected things into a new pattern, and places that where they were.
pub fn make_pattern(draft: &Draft, selection: &Selection, name: &str) -> Result<Vec<Edit>, String> {
    let (name, selection) = (name.trim().to_lowercase(), top_level(selection));
    let (pattern, clip) = (Path::top("pattern").key(&name), Clip::of(draft, &selection));
    if clip.is_empty() {
        return Err("Select things that are not inside a pattern already.".to_owned());
    } else if name.is_empty() || draft.has(&pattern) {
        return Err("Give the pattern a name that no other has.".to_owned());
    }
    let lists =
        clip.starting_at(0.0).map(|(list, tables)| (list.key_at(0).to_owned(), Json::from(tables)));
    let place = json!({ "pattern": name, "beat": clip.first_beat });
    let additions =
        [Edit::Set(pattern, lists.collect()), Edit::Append(Path::top("place"), vec![place])];
    Ok(delete(&selection).into_iter().chain(additions).collect())
}

/// Lengthens a level with no boss so that it goes on for a bar past `beat`.
pub fn make_room(draft: &Draft, beat: f64) -> Option<Edit> {
    let length = Path::top("length");
    let is_short = draft.value(&length).as_f64()? < beat && !draft.has(&Path::top("boss"));
    is_short.then(|| Edit::Set(length, ((beat / 4.0).ceil() * 4.0 + 4.0).into()))
}
