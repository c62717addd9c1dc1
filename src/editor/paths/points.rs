//! The points of a path, and the edits that move, add and remove them.

use glam::{DMat2, DVec3, Vec3Swizzles};
use serde_json::{Value as Json, json};

use super::MotionPath;
use crate::content::Motion;
use crate::editor::{Draft, Edit, ObjectKind, SnapGrid, TomlPath, round_off_noise};

const OFFSET_KEYS: [&str; 3] = ["x", "y", "z"];
/// A path's first point comes with one at rest this many beats to each side. Alone, it would shift
/// the whole flight.
const ANCHOR_BEATS: f64 = 2.0;
/// A new point's numbers are kept to one decimal place.
const ROUNDING_SCALE: f64 = 10.0;

/// One waypoint, where one copy of its object passes it.
#[derive(Clone, Debug)]
pub struct PathPoint {
    pub table: TomlPath,
    /// The `beat` in its table.
    pub beat: f64,
    /// The `x`, `y` and `z` in its table.
    pub offset: DVec3,
    /// Its x, y and distance ahead of the ship.
    pub position: DVec3,
    /// This turns a change in `offset` into a movement. It undoes a mirror or a parent's turn.
    axes: DMat2,
}

impl PathPoint {
    /// The edits that move the point by about `movement`, so that its numbers are on the grid.
    pub fn edits_to_move(&self, draft: &Draft, movement: DVec3, snap: SnapGrid) -> Vec<Edit> {
        let change = (self.axes.inverse() * movement.xy()).extend(movement.z);
        let change = snap.in_units().snap_delta(self.offset, change);

        let schema = &draft.schema_of(ObjectKind::Enemy)["properties"]["path"]["items"];
        let edit_axis = |(axis, key): (usize, &str)| {
            let limits = &schema["properties"][key];
            let new = round_off_noise(self.offset[axis] + change[axis])
                .clamp(limits["minimum"].as_f64()?, limits["maximum"].as_f64()?);
            (change[axis] != 0.0).then(|| Edit::Set(self.table.key(key), new.into()))
        };
        OFFSET_KEYS.into_iter().enumerate().filter_map(edit_axis).collect()
    }

    /// The edit that removes the point, and with the last point its array too.
    pub fn edit_to_remove(&self, draft: &Draft) -> Edit {
        let array = self.table.parent();
        let is_last = draft.child_paths(&array).len() == 1;
        Edit::Remove(if is_last { array } else { self.table.clone() })
    }
}

impl MotionPath {
    /// The points that are written, in order.
    pub fn points(&self, draft: &Draft) -> Vec<PathPoint> {
        let point_of = |table: TomlPath| {
            let written = draft.value(&table);
            self.point(table, &written)
        };
        draft.child_paths(&self.array).into_iter().map(point_of).collect()
    }

    fn point(&self, table: TomlPath, written: &Json) -> PathPoint {
        let number = |key: &str| written[key].as_f64().unwrap_or(0.0);
        let beat = number("beat");
        PathPoint {
            table,
            beat,
            offset: OFFSET_KEYS.map(number).into(),
            position: self.position_at(beat),
            axes: self.axes_at(beat),
        }
    }

    /// The point at one of the path's own beats, with the edits that add it if it is not there yet.
    /// A new point lies on the curve as it is.
    pub fn point_at(&self, draft: &Draft, beat: f64) -> (PathPoint, Vec<Edit>) {
        let beat = round_off_noise(self.loop_beats.map_or(beat, |lap| beat.rem_euclid(lap)));
        let points = self.points(draft);
        let index = points.partition_point(|point| point.beat < beat);
        if let Some(point) = points.get(index).filter(|point| point.beat == beat) {
            return (point.clone(), Vec::new());
        }

        let Some(neighbour) = points.get(index).or(points.last()) else {
            return self.first_points(beat);
        };
        let mut written = self.waypoint_at(beat);
        if let ease @ Json::String(_) = draft.value(&neighbour.table.key("ease")) {
            written["ease"] = ease;
        }
        let point = self.point(self.array.index(index), &written);
        (point, vec![Edit::Insert(self.array.clone(), index, written)])
    }

    fn first_points(&self, beat: f64) -> (PathPoint, Vec<Edit>) {
        let beats: Vec<f64> = [beat - ANCHOR_BEATS, beat, beat + ANCHOR_BEATS]
            .into_iter()
            .map(round_off_noise)
            .filter(|beat| self.loop_beats.is_none_or(|lap| (0.0..lap).contains(beat)))
            .collect();
        let index = beats.partition_point(|&other| other < beat);
        let written: Vec<Json> = beats.iter().map(|beat| json!({ "beat": beat })).collect();
        let point = self.point(self.array.index(index), &json!({ "beat": beat }));
        (point, vec![Edit::Append(self.array.clone(), written)])
    }

    /// The table of a waypoint that has the path's present values at `beat`.
    fn waypoint_at(&self, beat: f64) -> Json {
        let path = Motion { path: self.waypoints().into(), ..Motion::default() };
        let offset = path.offset_at(beat);
        let values = [
            ("x", offset.x),
            ("y", offset.y),
            ("z", path.depth_at(beat)),
            ("angle", path.angle_at(beat).to_degrees()),
        ];
        let mut table = json!({ "beat": beat });
        for (key, value) in values {
            let rounded = (value * ROUNDING_SCALE).round() / ROUNDING_SCALE;
            if rounded != 0.0 {
                table[key] = rounded.into();
            }
        }
        table
    }
}
