//! Lists every instance of every object, each with the table that it came from. This is how a click
//! in the window finds its way back to the level's text.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3, dvec2, dvec3};

use super::body::Body;
use super::object_kind::{part_path, phase_path};
use super::{Draft, ObjectKind, TomlPath};
use crate::content::model::Model;
use crate::content::{
    BossDef, Condition, EnemyDef, ObstacleDef, PickupDef, Placed, Placement, SceneryDef,
};
use crate::sim::PhasePreview;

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
    /// The beat on which a flyer appears. For anything else, it is the placement's own beat.
    pub start_beat: f64,
    /// The beat on which the ship has passed the instance. For a `[[place]]`, that is when it has
    /// passed all that the table places.
    pub end_beat: f64,
    /// Whether its `when` and `unless` hold for the flags that the designer has chosen.
    pub is_on_branch: bool,
    /// This is `None` if it has no shape, or was read from the text.
    pub(super) body: Option<Body>,
}

impl ObjectInstance {
    /// An instance with no size, that lasts from its placement's beat to `end_beat`.
    fn new(kind: ObjectKind, table: TomlPath, placement: Placement, end_beat: f64) -> Self {
        Self {
            kind,
            table,
            placed_by: None,
            placement,
            size: DVec3::ZERO,
            start_beat: placement.beat,
            end_beat,
            is_on_branch: true,
            body: None,
        }
    }

    /// The table that a click selects: the `[[place]]` if there is one, or else the object's own.
    pub fn top_level_table(&self) -> &TomlPath {
        self.placed_by.as_ref().unwrap_or(&self.table)
    }
}

/// Lists the instances in order of beat. If the text has errors, each top-level object has one
/// rough instance, so that it can still be selected and repaired.
pub fn collect_instances(draft: &Draft) -> Vec<ObjectInstance> {
    let mut instances = if draft.is_valid { loaded_instances(draft) } else { Vec::new() };
    let pattern_ends = placed_pattern_ends(&instances);

    let mut tables: Vec<(TomlPath, f64)> =
        draft.objects_in(&TomlPath::root()).into_iter().map(|table| (table, 0.0)).collect();
    let boss = TomlPath::top_level("boss");
    if draft.contains(&boss) {
        tables.push((boss, 0.0));
    }
    if let Some(phase) = &draft.phase {
        let of_phase = draft.objects_in(&phase_path(phase.stance.phase_index));
        tables.extend(of_phase.into_iter().map(|table| (table, phase.delay_beats)));
    }
    for (table, delay_beats) in tables {
        let Some(kind) = ObjectKind::from_path(&table) else { continue };
        // A loaded level keeps no placement for these kinds.
        let is_only_in_text = matches!(kind, ObjectKind::PlacedPattern | ObjectKind::Boss);
        if is_only_in_text || !draft.is_valid {
            let mut instance = instance_from_text(draft, kind, table, delay_beats);
            if let Some(&end_beat) = pattern_ends.get(&instance.table) {
                instance.end_beat = instance.end_beat.max(end_beat);
            }
            instances.push(instance);
        }
    }

    let flags = draft.branch.flags_in(&draft.level);
    for instance in &mut instances {
        instance.is_on_branch = instance.placement.condition.holds(flags);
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
    draft: &Draft,
    kind: ObjectKind,
    table: TomlPath,
    delay_beats: f64,
) -> ObjectInstance {
    let number_at = |path: TomlPath| draft.value(&path).as_f64().unwrap_or(0.0);
    let flag_at = |key: &str| {
        let name = draft.value(&table.key(key)).as_str().map(str::to_owned);
        draft.level.flags_named(name.as_slice()).unwrap_or_default()
    };
    let beat = match kind {
        ObjectKind::Boss => number_at(TomlPath::top_level("length")),
        _ => number_at(table.key("beat")) + delay_beats,
    };
    let placement = Placement {
        beat,
        position: dvec2(number_at(table.key("x")), number_at(table.key("y"))),
        condition: Condition { when: flag_at("when"), unless: flag_at("unless") },
        ..Placement::default()
    };
    let size = dvec3(number_at(table.key("width")), number_at(table.key("height")), 0.0);
    let end_beat = beat + draft.duration(&table).unwrap_or(0.0).max(0.0);
    ObjectInstance {
        size: size.max(DVec3::splat(MIN_TEXT_INSTANCE_SIZE)),
        ..ObjectInstance::new(kind, table, placement, end_beat)
    }
}

/// Lists the instances that loading the level made, with its repeats and patterns expanded.
fn loaded_instances(draft: &Draft) -> Vec<ObjectInstance> {
    use ObjectKind::*;
    let level = &*draft.level;
    let mut list = InstanceList {
        draft,
        tables: object_tables_by_offset(draft),
        phase_delay: None,
        instances: Vec::new(),
    };
    list.add_obstacles(&level.obstacles);
    list.add_enemies(&level.enemies);
    list.add_pickups(&level.pickups);
    list.add_scenery(&level.scenery);
    list.add_spans(Checkpoint, &level.checkpoints, |()| 0.0);
    list.add_spans(SpeedChange, &level.speed_changes, |change| change.duration_beats);
    list.add_spans(Cue, &level.cues, |cue| cue.duration_beats);
    list.add_spans(Bend, &level.bends, |bend| bend.duration_beats);
    list.add_spans(CameraMove, &level.camera_moves.all, |shot| shot.duration_beats);
    list.add_spans(Terrain, &level.terrain, |terrain| terrain.duration_beats);

    if let (Some(boss), Some(phase)) = (&level.boss, &draft.phase) {
        let things = &boss.phases[phase.stance.phase_index].things;
        list.phase_delay = Some(phase.delay_beats);
        list.add_obstacles(&things.obstacles);
        list.add_enemies(&things.enemies);
        list.add_pickups(&things.pickups);
        list.add_scenery(&things.scenery);
        list.add_spans(Cue, &things.cues, |cue| cue.duration_beats);
        list.add_spans(Bend, &things.bends, |bend| bend.duration_beats);
        list.add_spans(CameraMove, &things.camera_moves, |shot| shot.duration_beats);
        list.add_spans(Terrain, &things.terrain, |terrain| terrain.duration_beats);
        list.add_phase_and_parts(boss, phase);
    }
    list.instances
}

/// Turns the lists of a loaded level into instances.
struct InstanceList<'a> {
    draft: &'a Draft,
    /// The result of [`object_tables_by_offset`].
    tables: HashMap<usize, TomlPath>,
    /// The beat that things count from, while those of a boss phase are being added.
    phase_delay: Option<f64>,
    instances: Vec<ObjectInstance>,
}

impl InstanceList<'_> {
    /// Adds an instance with no size or length for each thing, and lets `complete` fill it in.
    fn add<T>(
        &mut self,
        kind: ObjectKind,
        things: &[Placed<T>],
        mut complete: impl FnMut(&mut ObjectInstance, Placed<T>),
    ) {
        let level = &self.draft.level;
        for thing in things {
            let thing = match self.phase_delay {
                Some(delay) if thing.placement.beat + delay > level.last_beat() => break,
                Some(delay) => thing.delayed(delay, &level.track),
                None => thing.clone(),
            };
            let placement = thing.placement;
            let Some(table) = self.tables.get(&placement.span.start) else { continue };
            let mut instance = ObjectInstance::new(kind, table.clone(), placement, placement.beat);
            instance.placed_by =
                placement.placed_by.and_then(|span| self.tables.get(&span.start).cloned());
            complete(&mut instance, thing);
            self.instances.push(instance);
        }
    }

    fn add_obstacles(&mut self, obstacles: &[Placed<ObstacleDef>]) {
        let track = &self.draft.level.track;
        self.add(ObjectKind::Obstacle, obstacles, |instance, obstacle| {
            instance.size = obstacle.geometry.size;
            instance.end_beat = track.beat_at_distance(obstacle.end_distance());
            instance.body = Some(Body::Obstacle(obstacle));
        });
    }

    fn add_enemies(&mut self, enemies: &[Placed<EnemyDef>]) {
        self.add(ObjectKind::Enemy, enemies, |instance, enemy| {
            instance.size = DVec3::splat(2.0 * enemy.stats.radius);
            instance.start_beat = enemy.first_beat();
            instance.end_beat = enemy.last_beat();
            instance.body = Some(Body::Enemy(enemy));
        });
    }

    fn add_pickups(&mut self, pickups: &[Placed<PickupDef>]) {
        self.add(ObjectKind::Pickup, pickups, |instance, pickup| {
            instance.size = DVec3::splat(PICKUP_SIZE);
            instance.body = Some(Body::Pickup(pickup));
        });
    }

    fn add_scenery(&mut self, scenery: &[Placed<SceneryDef>]) {
        let models = &self.draft.level.models;
        let mut sizes = HashMap::new();
        self.add(ObjectKind::Scenery, scenery, |instance, scenery| {
            let model = scenery.model;
            instance.size =
                *sizes.entry(model).or_insert_with(|| model_size(&models[model])) * scenery.scale;
            // Scenery is placed by its base, but an instance's position is its centre.
            instance.placement.position += DVec2::Y * instance.size.y / 2.0;
            instance.body = Some(Body::Scenery(scenery));
        });
    }

    fn add_spans<T>(&mut self, kind: ObjectKind, things: &[Placed<T>], beats: fn(&T) -> f64) {
        self.add(kind, things, |instance, thing| instance.end_beat += beats(&thing));
    }

    /// Adds an instance for each lap of the phase, and one for each part that is still there.
    fn add_phase_and_parts(&mut self, boss: &BossDef, phase: &PhasePreview) {
        let PhasePreview { stance, delay_beats, .. } = *phase;
        let (start, end) = (self.draft.level.length, self.draft.level.last_beat());
        let lap_beats = boss.phases[stance.phase_index].loop_beats.unwrap_or(boss.time_limit);
        let lap_starts = (0..).map(|lap| delay_beats + f64::from(lap) * lap_beats);
        for beat in lap_starts.take_while(|&beat| beat < end) {
            self.instances.push(ObjectInstance::new(
                ObjectKind::BossPhase,
                phase_path(stance.phase_index),
                Placement { beat, ..Placement::default() },
                end.min(beat + lap_beats),
            ));
        }

        for (index, part) in boss.parts.iter().enumerate() {
            if phase.has_part(boss, index) {
                let placement = Placement { beat: start, team: part.team, ..Placement::default() };
                let table = part_path(&part.name);
                self.instances.push(ObjectInstance {
                    size: DVec3::splat(2.0 * part.stats.radius),
                    body: Some(Body::BossPart { index, stance }),
                    ..ObjectInstance::new(ObjectKind::BossPart, table, placement, end)
                });
            }
        }
    }
}

/// Maps the byte offset of each object's table, which is what a [`Placement`] records, to its path.
fn object_tables_by_offset(draft: &Draft) -> HashMap<usize, TomlPath> {
    let mut parents = draft.child_paths(&TomlPath::top_level("pattern"));
    parents.extend(draft.phase.map(|phase| phase_path(phase.stance.phase_index)));
    parents.push(TomlPath::root());
    parents
        .iter()
        .flat_map(|parent| draft.objects_in(parent))
        .filter_map(|table| Some((draft.tree.as_ref()?.get(&table)?.offset(), table)))
        .collect()
}

/// The size of a box that holds a model, with the model's origin at the centre of its bottom face.
fn model_size(model: &Model) -> DVec3 {
    let points = model.parts.iter().flat_map(|part| &part.points);
    let extent = points.fold(Vec3::splat(MIN_MODEL_EXTENT), |max, point| max.max(point.abs()));
    extent.as_dvec3() * dvec3(2.0, 1.0, 2.0)
}
