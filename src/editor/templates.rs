//! The ready-made objects that a click places. Each is only a starting point, since the inspector
//! can then change any of its keys.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, dvec2, dvec3};
use serde_json::{Value as Json, json};

use super::actions::extend_level_past;
use super::{Draft, Edit, ObjectKind, SnapGrid, TomlPath, phase_path, round_off_noise};

/// The width and height of an obstacle whose table leaves them out.
const DEFAULT_OBSTACLE_SIZE: DVec2 = dvec2(2.0, 10.0);
/// The width and height that stand in for those of any other object while it is being placed.
const NOMINAL_OBJECT_SIZE: DVec2 = dvec2(2.4, 2.4);
/// The values of `x` that a click can give a new object.
const X_RANGE: RangeInclusive<f64> = -100.0..=100.0;
/// The values of `y` that a click can give a new object.
const Y_RANGE: RangeInclusive<f64> = 0.0..=40.0;

/// The place in the level that the mouse points at. The plan shows only one of x and y at a time,
/// so a coordinate that the pointer does not decide is `None`.
#[derive(Clone, Copy)]
pub struct PointerPosition {
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub beat: f64,
}

impl PointerPosition {
    /// The movement from `start` to here, as (x, y, beat). It is 0 on an axis that either lacks.
    pub fn delta_from(self, start: Self) -> DVec3 {
        let difference = |to: Option<f64>, from: Option<f64>| match (to, from) {
            (Some(to), Some(from)) => to - from,
            _ => 0.0,
        };
        dvec3(difference(self.x, start.x), difference(self.y, start.y), self.beat - start.beat)
    }
}

/// An entry in the editor's list of objects to place.
#[derive(Clone, PartialEq)]
pub struct ObjectTemplate {
    pub name: String,
    pub tooltip: &'static str,
    pub kind: ObjectKind,
    /// The new object's table, without its beat. `x` and `y` follow the pointer only if the table
    /// has them, so a gate always spans the corridor.
    table: Json,
}

impl ObjectTemplate {
    /// The templates that every level offers, in the order of their buttons and number keys.
    pub fn built_in() -> Vec<Self> {
        use ObjectKind::*;
        vec![
            Self::new(
                "Ember gate",
                "A wall that only an ember ship passes.",
                Obstacle,
                json!({ "width": 24, "team": "ember" }),
            ),
            Self::new(
                "Ice gate",
                "A wall that only an ice ship passes.",
                Obstacle,
                json!({ "width": 24, "team": "ice" }),
            ),
            Self::new(
                "Block",
                "Something to fly round, over or under.",
                Obstacle,
                json!({ "x": 0, "y": 0, "width": 8, "height": 4, "depth": 2 }),
            ),
            Self::new(
                "Pillar",
                "From the ground to the ceiling.",
                Obstacle,
                json!({ "shape": "pillar", "x": 0, "width": 3, "depth": 3 }),
            ),
            Self::new(
                "Ring",
                "Something to fly through.",
                Obstacle,
                json!({ "shape": "ring", "x": 0, "y": 0, "width": 9, "height": 9 }),
            ),
            Self::new(
                "Spinner",
                "A bar that turns with the beat.",
                Obstacle,
                json!({ "x": 0, "y": 4, "width": 26, "height": 2, "spin": 45 }),
            ),
            Self::new(
                "Enemy",
                "A drone. Its kind and formation are in the inspector.",
                Enemy,
                json!({ "kind": "drone", "x": 0, "y": 3, "team": "ember" }),
            ),
            Self::new(
                "Pickup",
                "A gem, a shield, a charge or a gun.",
                Pickup,
                json!({ "kind": "gem", "x": 0, "y": 3 }),
            ),
            Self::new(
                "Scenery",
                "A model beside the track.",
                Scenery,
                json!({ "model": "pylon", "x": 18 }),
            ),
            Self::new("Checkpoint", "A lost run can go on from here.", Checkpoint, json!({})),
            Self::new("Speed", "A change of forward speed.", SpeedChange, json!({ "speed": 64 })),
            Self::new(
                "Cue",
                "A line of text, or a change of look.",
                Cue,
                json!({ "text": "Get ready" }),
            ),
            Self::new(
                "Bend",
                "A turn, a climb, a dive or a roll of the track.",
                Bend,
                json!({ "over": 8, "turn": 30 }),
            ),
            Self::new(
                "Camera",
                "A move, a zoom or a shake of the flight camera.",
                CameraMove,
                json!({ "over": 4, "back": 4 }),
            ),
            Self::new(
                "Terrain",
                "Cliffs, hills, a mesa or a tunnel along the track.",
                Terrain,
                json!({ "over": 8, "shape": "cliffs" }),
            ),
        ]
    }

    /// The template that places one of the level's own patterns.
    pub fn for_pattern(name: &str) -> Self {
        let table = json!({ "pattern": name });
        Self::new(name, "One of this level's patterns.", ObjectKind::PlacedPattern, table)
    }

    fn new(name: &str, tooltip: &'static str, kind: ObjectKind, table: Json) -> Self {
        Self { name: name.to_owned(), tooltip, kind, table }
    }

    /// The new object's width and height, in world units.
    pub fn size(&self) -> DVec2 {
        let default = match self.kind {
            ObjectKind::Obstacle => DEFAULT_OBSTACLE_SIZE,
            _ => NOMINAL_OBJECT_SIZE,
        };
        dvec2(
            self.table["width"].as_f64().unwrap_or(default.x),
            self.table["height"].as_f64().unwrap_or(default.y),
        )
    }

    /// Where a click at `pointer` would put the new object's centre, as (x, y, beat).
    pub fn center_for(&self, pointer: PointerPosition, snap: SnapGrid) -> DVec3 {
        // It is the table's `y` that snaps to the grid, not the height of the centre.
        let center_above_y = self.center_above_y();
        let pointed = dvec3(pointer.x.unwrap_or(0.0), pointer.y.unwrap_or(0.0), pointer.beat);
        let snapped = snap.round(pointed - DVec3::Y * center_above_y);

        let x = self.coordinate("x", pointer.x.is_some().then_some(snapped.x), X_RANGE);
        let y = self.coordinate("y", pointer.y.is_some().then_some(snapped.y), Y_RANGE);
        dvec3(x, y + center_above_y, snapped.z.max(0.0))
    }

    /// Chooses the new object's `x` or `y`, given the value that the pointer asks for, if any.
    fn coordinate(&self, key: &str, pointed: Option<f64>, range: RangeInclusive<f64>) -> f64 {
        let Some(template_value) = self.table[key].as_f64() else { return 0.0 };
        pointed.map_or(template_value, |value| value.clamp(*range.start(), *range.end()))
    }

    /// The edits that add the object with its centre at (x, y, beat), and that lengthen the level
    /// if it ends before then. During a boss fight, it goes into the phase that is shown.
    pub fn edits_to_place(&self, draft: &Draft, center: DVec3) -> Vec<Edit> {
        let (parent, beat) =
            self.place_in_phase(draft, center.z).unwrap_or((TomlPath::root(), center.z));
        let mut table = json!({ "beat": round_off_noise(beat) });
        for (key, value) in self.table.as_object().into_iter().flatten() {
            table[key] = match key.as_str() {
                "x" => round_off_noise(center.x).into(),
                "y" => round_off_noise(center.y - self.center_above_y()).into(),
                _ => value.clone(),
            };
        }

        let mut edits = Vec::new();
        edits.extend(extend_level_past(draft, center.z));
        edits.push(Edit::Append(parent.key(self.kind.key()), vec![table]));
        edits
    }

    /// The table of the phase that is under way at `beat`, and that beat within the phase's loop.
    /// Returns `None` if there is no such phase, or if a phase cannot hold this kind of object.
    fn place_in_phase(&self, draft: &Draft, beat: f64) -> Option<(TomlPath, f64)> {
        draft.schema_of(ObjectKind::BossPhase)["properties"].get(self.kind.key())?;
        let phase = draft.phase.filter(|phase| beat > phase.delay_beats)?;
        let index = phase.stance.phase_index;
        let elapsed = beat - phase.delay_beats;
        let loop_beats = draft.level.boss.as_ref()?.phases[index].loop_beats;
        Some((phase_path(index), loop_beats.map_or(elapsed, |lap| elapsed % lap)))
    }

    /// How far the object's centre is above its `y`, which for obstacles and scenery is the bottom.
    fn center_above_y(&self) -> f64 {
        match self.kind {
            ObjectKind::Obstacle | ObjectKind::Scenery => self.size().y / 2.0,
            _ => 0.0,
        }
    }
}

/// The table that a new boss starts with: one part and one phase, which is the smallest real fight.
pub fn boss_template() -> Json {
    json!({
        "name": "Guardian",
        "part": { "core": { "model": "core", "radius": 3, "team": "ember", "health": 120 } },
        "phase": [{
            "destroy": ["core"],
            "slide": { "x": 6, "period": 8 },
            "gun": { "core": { "every": 2 } },
        }],
    })
}
