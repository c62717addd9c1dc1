//! The things that a click lays down. Each is only a start: the inspector reaches every key.

use glam::{DVec2, DVec3, dvec2};
use serde_json::{Value as Json, json};

use super::actions::{Snap, make_room, tidy};
use super::{Draft, Edit, Kind, Path};

#[derive(Clone, PartialEq)]
pub struct Stamp {
    pub name: String,
    pub hint: &'static str,
    pub kind: Kind,
    /// Of `x` and `y`, only those that are written here follow the pointer.
    pub table: Json,
}

impl Stamp {
    pub fn all() -> Vec<Self> {
        let stamp =
            |name: &str, kind, table, hint| Self { name: name.to_owned(), hint, kind, table };
        let gate = |team| json!({ "width": 24, "team": team });
        let ring = json!({ "shape": "ring", "x": 0, "y": 0, "width": 9, "height": 9 });
        let spinner = json!({ "x": 0, "y": 4, "width": 26, "height": 2, "spin": 45 });
        let block = json!({ "x": 0, "y": 0, "width": 8, "height": 4, "depth": 2 });
        let pillar = json!({ "shape": "pillar", "x": 0, "width": 3, "depth": 3 });
        let enemy = json!({ "kind": "drone", "x": 0, "y": 3, "team": "ember" });
        vec![
            stamp(
                "Ember gate",
                Kind::Obstacle,
                gate("ember"),
                "A wall that only an ember ship passes.",
            ),
            stamp("Ice gate", Kind::Obstacle, gate("ice"), "A wall that only an ice ship passes."),
            stamp("Block", Kind::Obstacle, block, "Something to fly round, over or under."),
            stamp("Pillar", Kind::Obstacle, pillar, "From the ground to the ceiling."),
            stamp("Ring", Kind::Obstacle, ring, "Something to fly through."),
            stamp("Spinner", Kind::Obstacle, spinner, "A bar that turns with the beat."),
            stamp(
                "Enemy",
                Kind::Enemy,
                enemy,
                "A drone. Its kind and formation are in the inspector.",
            ),
            stamp(
                "Pickup",
                Kind::Pickup,
                json!({ "kind": "gem", "x": 0, "y": 3 }),
                "A gem, a shield or a charge.",
            ),
            stamp(
                "Scenery",
                Kind::Scenery,
                json!({ "model": "pylon", "x": 18 }),
                "A model beside the track.",
            ),
            stamp("Checkpoint", Kind::Checkpoint, json!({}), "A lost run can go on from here."),
            stamp("Speed", Kind::SpeedChange, json!({ "speed": 64 }), "A change of forward speed."),
            stamp(
                "Cue",
                Kind::Cue,
                json!({ "text": "Get ready" }),
                "A line of text, or a change of look.",
            ),
        ]
    }

    pub fn pattern(name: &str) -> Self {
        let hint = "One of this level's patterns.";
        Self { name: name.to_owned(), hint, kind: Kind::Place, table: json!({ "pattern": name }) }
    }

    /// Its width and height.
    pub fn size(&self) -> DVec2 {
        let usual = if self.kind == Kind::Obstacle { dvec2(2.0, 10.0) } else { DVec2::splat(2.4) };
        dvec2(
            self.table["width"].as_f64().unwrap_or(usual.x),
            self.table["height"].as_f64().unwrap_or(usual.y),
        )
    }

    /// Where its centre lands for a pointer at (x, y, beat). An axis that the pointer says nothing of is NaN.
    pub fn landing(&self, pointer: DVec3, snap: Snap) -> DVec3 {
        let lift = self.lift();
        let wanted = snap.round(pointer - DVec3::Y * lift);
        let axis = |key: &str, wanted: f64, least: f64, most: f64| match self.table[key].as_f64() {
            Some(usual) if wanted.is_nan() => usual,
            Some(_) => wanted.clamp(least, most),
            None => 0.0,
        };
        DVec3::new(
            axis("x", wanted.x, -100.0, 100.0),
            axis("y", wanted.y, 0.0, 40.0) + lift,
            wanted.z.max(0.0),
        )
    }

    /// Lays it down with its centre at (x, y, beat).
    pub fn edits(&self, draft: &Draft, landing: DVec3) -> Vec<Edit> {
        let mut table = json!({ "beat": tidy(landing.z) });
        for (key, value) in self.table.as_object().into_iter().flatten() {
            table[key] = match key.as_str() {
                "x" => tidy(landing.x).into(),
                "y" => tidy(landing.y - self.lift()).into(),
                _ => value.clone(),
            };
        }
        make_room(draft, landing.z)
            .into_iter()
            .chain([Edit::Append(Path::top(self.kind.key()), vec![table])])
            .collect()
    }

    /// From its `y` up to its centre.
    fn lift(&self) -> f64 {
        if matches!(self.kind, Kind::Obstacle | Kind::Scenery) { self.size().y / 2.0 } else { 0.0 }
    }
}

/// The least that is a fight.
pub fn starter_boss() -> Json {
    json!({
        "name": "Guardian",
        "part": { "core": { "model": "core", "radius": 3, "team": "ember", "health": 120 } },
        "phase": [{ "destroy": ["core"], "slide": { "x": 6, "period": 8 }, "gun": { "core": { "every": 2 } } }],
    })
}
