//! Lists every instance of every object, each with the table that it came from. This is how a click
//! in the window finds its way back to the level's text.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, dvec2, dvec3};

use super::object_kind::objects_in;
use super::{Hitbox, ObjectKind, TomlPath, TomlTree, scenery_hitboxes};
use crate::content::model::Model;
use crate::content::{AssetLibrary, Level, Placed, Placement};
use crate::sim::{Moment, enemy_position, pickup_position};

/// The side of the cube in which a pickup can be clicked, in world units.
const PICKUP_SIZE: f64 = 2.2;
/// The smallest size of an instance that is read straight from the text, in world units.
const MIN_TEXT_INSTANCE_SIZE: f64 = 2.0;
/// A scenery model counts as reaching at least this far from its origin on each axis.
const MIN_MODEL_EXTENT: f32 = 0.5;

/// One copy of an object on the track.
#[derive(Clone, Debug)]
pub struct ObjectInstance {
    pub kind: ObjectKind,
    /// The table that defines the object.
    pub table: TomlPath,
    /// The top-level `[[place]]` that put this instance on the track, if it is part of a pattern.
    pub placed_by: Option<TomlPath>,
    /// Where the instance is. The position is that of its centre, on its own beat.
    pub placement: Placement,
    /// Width, height and depth, in world units.
    pub size: DVec3,
    /// The beat on which the ship has passed the instance. For a `[[place]]`, that is when it has
    /// passed all that the table places.
    pub end_beat: f64,
    /// The index in the loaded level's list for this kind, or `None` if it was read from the text.
    level_index: Option<usize>,
}

impl ObjectInstance {
    /// The table that a click selects: the `[[place]]` if there is one, or else the object's own.
    pub fn top_level_table(&self) -> &TomlPath {
        self.placed_by.as_ref().unwrap_or(&self.table)
    }

    /// The instance's shape at `now`, or `None` if it is out of sight or has no shape.
    pub fn hitbox(&self, level: &Level, now: Moment) -> Option<Hitbox> {
        let index = self.level_index?;
        if !self.kind.has_shape()
            || self.end_beat < now.beat
            || self.placement.distance > level.track.horizon_at(now.beat)
        {
            return None;
        }

        let distance_ahead = self.placement.distance - now.distance;
        let center = match self.kind {
            ObjectKind::Obstacle => {
                let obstacle = &level.obstacles[index];
                return Some(Hitbox {
                    geometry: obstacle.geometry,
                    pose: obstacle.pose_at(now.beat),
                    near_z: distance_ahead,
                    rigid_at_z: None,
                });
            }
            ObjectKind::Enemy => enemy_position(&level.enemies[index], level, &level.tuning, now),
            ObjectKind::Pickup => pickup_position(&level.pickups[index], now),
            ObjectKind::Scenery => {
                return Some(scenery_hitboxes::whole(&level.scenery[index], self.size, level, now));
            }
            _ => return None,
        };
        let hitbox = Hitbox::cuboid(center.xy(), self.size, center.z - self.size.z / 2.0);
        Some(Hitbox { rigid_at_z: Some(center.z), ..hitbox })
    }

    /// The shapes that a click can hit. Scenery has a box for each part of its model, because one
    /// box round the whole model would be mostly air. Anything else has just its hitbox.
    pub fn clickable_hitboxes(
        &self,
        level: &Level,
        library: &AssetLibrary,
        now: Moment,
    ) -> Vec<Hitbox> {
        let Some(hitbox) = self.hitbox(level, now) else { return Vec::new() };
        match self.level_index {
            Some(index) if self.kind == ObjectKind::Scenery => {
                scenery_hitboxes::parts(&level.scenery[index], level, library, now)
            }
            _ => vec![hitbox],
        }
    }
}

/// Lists the instances in order of beat. `level` is `None` if the text has errors, and then each
/// top-level object has one rough instance, so that it can still be selected and repaired.
pub fn collect_instances(
    tree: &TomlTree,
    level: Option<&Level>,
    library: &AssetLibrary,
) -> Vec<ObjectInstance> {
    let mut instances = level.map_or_else(Vec::new, |level| loaded_instances(tree, level, library));

    let pattern_ends = placed_pattern_ends(&instances);

    let mut tables = objects_in(tree, &TomlPath::root());
    let boss = TomlPath::top_level("boss");
    if tree.get(&boss).is_some() {
        tables.push(boss);
    }
    for table in tables {
        let Some(kind) = ObjectKind::from_path(&table) else { continue };
        // A loaded level keeps no placement for these kinds.
        let is_only_in_text = matches!(kind, ObjectKind::PlacedPattern | ObjectKind::Boss);
        if is_only_in_text || level.is_none() {
            let mut instance = instance_from_text(tree, library, kind, table);
            if let Some(&end_beat) = pattern_ends.get(&instance.table) {
                instance.end_beat = instance.end_beat.max(end_beat);
            }
            instances.push(instance);
        }
    }

    instances.sort_by(|a, b| a.placement.beat.total_cmp(&b.placement.beat));
    instances
}

/// Maps each top-level `[[place]]` to the beat on which the last thing that it places ends.
fn placed_pattern_ends(instances: &[ObjectInstance]) -> HashMap<TomlPath, f64> {
    let mut ends = HashMap::new();
    for instance in instances {
        if let Some(place) = &instance.placed_by {
            let end = ends.entry(place.clone()).or_insert(instance.end_beat);
            *end = instance.end_beat.max(*end);
        }
    }
    ends
}

/// Makes an instance from the numbers in an object's table alone. It has no hitbox.
fn instance_from_text(
    tree: &TomlTree,
    library: &AssetLibrary,
    kind: ObjectKind,
    table: TomlPath,
) -> ObjectInstance {
    let number_at = |path: TomlPath| tree.value(&path).as_f64().unwrap_or(0.0);
    let beat = match kind {
        ObjectKind::Boss => number_at(TomlPath::top_level("length")),
        _ => number_at(table.key("beat")),
    };
    let position = dvec2(number_at(table.key("x")), number_at(table.key("y")));
    let size = dvec3(number_at(table.key("width")), number_at(table.key("height")), 0.0);
    let over_schema =
        &library.level_schema["properties"][kind.key()]["items"]["properties"]["over"];
    let duration = tree.value(&table.key("over")).as_f64().or(over_schema["default"].as_f64());
    ObjectInstance {
        kind,
        table,
        placed_by: None,
        placement: Placement { beat, position, ..Placement::default() },
        size: size.max(DVec3::splat(MIN_TEXT_INSTANCE_SIZE)),
        end_beat: beat + duration.unwrap_or(0.0).max(0.0),
        level_index: None,
    }
}

/// Lists the instances that loading the level made, with its repeats and patterns expanded.
fn loaded_instances(tree: &TomlTree, level: &Level, library: &AssetLibrary) -> Vec<ObjectInstance> {
    let tables = object_tables_by_offset(tree);
    let mut instances = Vec::new();
    let mut add = |kind, index, placement: Placement, size, end_beat| {
        let Some(table) = tables.get(&placement.span.start) else { return };
        instances.push(ObjectInstance {
            kind,
            table: table.clone(),
            placed_by: placement.placed_by.and_then(|span| tables.get(&span.start).cloned()),
            placement,
            size,
            end_beat,
            level_index: Some(index),
        });
    };

    for (index, obstacle) in level.obstacles.iter().enumerate() {
        let end_beat = level.track.beat_at_distance(obstacle.end_distance());
        add(ObjectKind::Obstacle, index, obstacle.placement, obstacle.geometry.size, end_beat);
    }
    for (index, enemy) in level.enemies.iter().enumerate() {
        let size = DVec3::splat(2.0 * enemy.stats.radius);
        let end_beat = enemy.placement.beat + enemy.hold_beats;
        add(ObjectKind::Enemy, index, enemy.placement, size, end_beat);
    }
    for (index, pickup) in level.pickups.iter().enumerate() {
        let size = DVec3::splat(PICKUP_SIZE);
        add(ObjectKind::Pickup, index, pickup.placement, size, pickup.placement.beat);
    }
    let mut model_sizes = HashMap::new();
    for (index, scenery) in level.scenery.iter().enumerate() {
        let model = &library.models[scenery.model];
        let unscaled_size = *model_sizes.entry(scenery.model).or_insert_with(|| model_size(model));
        let size = unscaled_size * scenery.scale;
        // Scenery is placed by its base, but an instance's position is its centre.
        let position = scenery.placement.position + DVec2::Y * size.y / 2.0;
        let placement = Placement { position, ..scenery.placement };
        add(ObjectKind::Scenery, index, placement, size, placement.beat);
    }
    let shapeless = [
        (ObjectKind::Checkpoint, spans(&level.checkpoints, |()| 0.0)),
        (ObjectKind::SpeedChange, spans(&level.speed_changes, |change| change.duration_beats)),
        (ObjectKind::Cue, spans(&level.cues, |cue| cue.duration_beats)),
        (ObjectKind::Bend, spans(&level.bends, |bend| bend.duration_beats)),
        (ObjectKind::CameraMove, spans(&level.camera_moves.all, |shot| shot.duration_beats)),
        (ObjectKind::Terrain, spans(&level.terrain, |terrain| terrain.duration_beats)),
    ];
    for (kind, spans) in shapeless {
        for (index, (placement, end_beat)) in spans.into_iter().enumerate() {
            add(kind, index, placement, DVec3::ZERO, end_beat);
        }
    }
    instances
}

/// Lists each thing's placement with the beat on which it ends.
fn spans<T>(things: &[Placed<T>], duration_beats: impl Fn(&T) -> f64) -> Vec<(Placement, f64)> {
    let end_beat = |thing: &Placed<T>| thing.placement.beat + duration_beats(thing);
    things.iter().map(|thing| (thing.placement, end_beat(thing))).collect()
}

/// Maps the byte offset of each object's table, which is what a [`Placement`] records, to its path.
fn object_tables_by_offset(tree: &TomlTree) -> HashMap<usize, TomlPath> {
    let mut parents = tree.child_paths(&TomlPath::top_level("pattern"));
    parents.push(TomlPath::root());
    parents
        .iter()
        .flat_map(|parent| objects_in(tree, parent))
        .filter_map(|table| Some((tree.get(&table)?.offset(), table)))
        .collect()
}

/// The size of a box that holds a model, with the model's origin at the centre of its bottom face.
fn model_size(model: &Model) -> DVec3 {
    let points = model.parts.iter().flat_map(|part| &part.points);
    let extent = points.fold(Vec3::splat(MIN_MODEL_EXTENT), |max, point| max.max(point.abs()));
    extent.as_dvec3() * dvec3(2.0, 1.0, 2.0)
}
