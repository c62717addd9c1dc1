//! A loaded level, as the simulation and the view read it.
//!
//! Its repeats, formations and patterns are expanded into flat lists, and the names of its models,
//! palettes and presets are resolved to indices. Lengths are in world units.

use std::ops::{Deref, Range};
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::build::{LevelShaders, SpeedChange};
use super::format::{Gun, ObstacleShape, Palette, PickupKind, Pulse, SurfacePreset, Team};
use super::model::Model;
use super::music::{LevelMusic, MusicSignal};
use super::own_files::{FILE_HELP, LevelFolder, OwnFiles};
use super::reader::{DiagnosticReport, SourceFile, Span};
use super::ride::{BendDef, CameraMoves, TerrainDef, TerrainIndex, TrackPath};
use super::tuning::Tuning;
use super::{
    BossDef, Catalog, Condition, Credits, FlagSet, Flight, LessonDef, Look, Motion, SceneryDef,
    Theme, TrackTimeline,
};

/// A validated level. Each of its lists of [`Placed`] things is sorted by beat.
///
/// The lists hold the things of every fork. [`Level::as_flown`] gives the level that one run sees.
#[derive(Clone, Debug)]
pub struct Level {
    /// The text that the level was loaded from, which every [`Span`] in it points into.
    pub source: SourceFile,
    pub name: String,
    pub credits: Credits,
    /// The version of the format that the file states.
    pub format: u32,
    /// The figures of the rules for that format.
    pub tuning: Arc<Tuning>,
    /// The score that earns the best rank. With none, ranks go by hits and kills.
    pub par: Option<u64>,
    /// Whether the score and the gauges are shown.
    pub has_hud: bool,
    /// The names of the level's flags: those that something sets, in alphabetical order, and then
    /// any others.
    pub flags: Vec<String>,
    /// The flags that `path` was laid out for. Only [`Level::as_flown`] sets any.
    pub route_flags: FlagSet,
    /// The beat at which the level ends, or at which its boss arrives.
    pub length: f64,
    pub track: TrackTimeline,
    /// The table of each change in the track's tempo, in the same order.
    pub tempo_change_spans: Vec<Span>,
    /// The value of every effect parameter at the start, before any cue changes it.
    pub look: Look,
    /// The values that parameters are pulled towards, as far as each signal of the music is strong.
    pub followed_looks: Vec<(MusicSignal, Look)>,
    pub music: LevelMusic,
    /// The theme's palettes, with the level's own added or substituted.
    pub palettes: Catalog<Palette>,
    /// The names of the palettes that the level itself defines. A cue that fades to another theme
    /// leaves these unchanged.
    pub own_palette_names: Vec<String>,
    /// The built-in surface presets, with the level's own added or substituted.
    pub presets: Catalog<SurfacePreset>,
    /// The built-in models, followed by the level's own.
    pub models: Arc<Catalog<Arc<Model>>>,
    pub shaders: LevelShaders,
    /// The files that the level has taken from its folder, other than a recorded song.
    pub own_files: OwnFiles,
    pub obstacles: Vec<Placed<ObstacleDef>>,
    /// The greatest length of any obstacle along the track. It bounds how far back
    /// [`Level::obstacles_between`] has to search.
    pub(super) max_obstacle_depth: f64,
    pub enemies: Vec<Placed<EnemyDef>>,
    /// The indices of the flyers in `enemies`, in the order in which they appear.
    pub(super) flyer_order: Vec<usize>,
    pub pickups: Vec<Placed<PickupDef>>,
    pub checkpoints: Vec<Placed<()>>,
    pub scenery: Vec<Placed<SceneryDef>>,
    pub terrain: Vec<Placed<TerrainDef>>,
    /// Lets [`Level::terrain_between`] find terrain without a scan.
    pub(super) terrain_index: TerrainIndex,
    /// The editor shows these. The rules read only their sum, which is `track`.
    pub speed_changes: Vec<Placed<SpeedChange>>,
    pub cues: Vec<Placed<CueDef>>,
    pub bends: Vec<Placed<BendDef>>,
    /// Where the bends take the track in the world. The rules never read it.
    pub path: TrackPath,
    pub camera_moves: CameraMoves,
    pub boss: Option<Arc<BossDef>>,
    /// These follow one another from `length`. A level that has any has no boss.
    pub lessons: Arc<[LessonDef]>,
}

impl Level {
    /// Returns the latest beat that a run can reach, which includes the time limit of the boss or
    /// of each lesson.
    pub fn last_beat(&self) -> f64 {
        // A lesson is timed from its first whole beat, and ends in the first tick after its limit.
        let lesson_beats: f64 = self.lessons.iter().map(|lesson| lesson.time_limit + 2.0).sum();
        self.length + lesson_beats + self.boss.as_ref().map_or(0.0, |boss| boss.time_limit)
    }

    /// Loads the level's own score from `folder`, if it names one, and keeps the file with its
    /// others.
    pub fn load_score_from(&mut self, folder: &dyn LevelFolder) -> Result<(), DiagnosticReport> {
        let Some(file) = self.music.file.clone().filter(|file| file.is_score) else {
            return Ok(());
        };
        let score = self.own_files.take_from(folder, &file.path);
        let score = score.map_err(|reason| file.error(reason, FILE_HELP, &self.source))?;
        self.music.load_score(&score.source()?)
    }

    /// Returns whether the level is too long for anyone to be expected to reach its end.
    pub fn is_endless(&self) -> bool {
        const LONGEST_STAGE_SECONDS: f64 = 1200.0;
        self.track.tempo.seconds_at(self.length) > LONGEST_STAGE_SECONDS
    }

    /// Returns the bonus for beating the boss at `beat`, or `None` if the level has no such bonus.
    pub fn boss_time_bonus(&self, beat: f64) -> Option<u32> {
        let (boss, rules) = (self.boss.as_ref()?, self.tuning.quick_kill.as_ref()?);
        let share_left = ((self.last_beat() - beat) / boss.time_limit).clamp(0.0, 1.0);
        Some((f64::from(rules.boss_time.0) * share_left) as u32)
    }

    /// Lists the obstacles that overlap the stretch between two distances along the track, each
    /// with its index in `obstacles`. Obstacles past the level's `length` are left out.
    pub fn obstacles_between(
        &self,
        from: f64,
        to: f64,
    ) -> impl Iterator<Item = (usize, &Placed<ObstacleDef>)> {
        let first_candidate = self.obstacles.partition_point(|obstacle| {
            obstacle.placement.distance + self.max_obstacle_depth < from
        });
        (first_candidate..)
            .zip(&self.obstacles[first_candidate..])
            .take_while(move |(_, obstacle)| {
                obstacle.placement.distance <= to && obstacle.placement.beat <= self.length
            })
            .filter(move |(_, obstacle)| obstacle.end_distance() >= from)
    }
}

/// What sets one copy of a thing apart from the others: where it is, and which team it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub beat: f64,
    /// The distance from the start of the track that the ship has flown by `beat`.
    pub distance: f64,
    /// The position across the track (x) and above the ground (y), before any motion is added.
    pub position: DVec2,
    /// The rotation in radians, before mirroring.
    pub angle: f64,
    /// Whether the thing's rotation and sideways motion are reversed. `position` is already
    /// mirrored.
    pub mirrored: bool,
    pub team: Team,
    /// A number that the enemies of one formation share.
    pub formation_id: u32,
    pub condition: Condition,
    /// The flag that the thing sets, if any.
    pub sets: FlagSet,
    /// The table in the level's text that defines the thing.
    pub span: Span,
    /// The outermost `[[place]]` table that put the thing here, if it is part of a pattern.
    pub placed_by: Option<Span>,
}

impl Placement {
    /// Returns -1 if the thing is mirrored and 1 if not, as a factor for x offsets and angles.
    pub fn mirror_sign(&self) -> f64 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    /// Returns the beats that a thing covers if it lasts for `duration_beats`.
    pub fn beats(&self, duration_beats: f64) -> Range<f64> {
        self.beat..self.beat + duration_beats
    }

    /// Returns where `motion` has moved the thing to at the given beat of the level.
    pub fn position_at(&self, motion: &Motion, beat: f64) -> DVec2 {
        self.position + motion.offset_at(beat - self.beat) * dvec2(self.mirror_sign(), 1.0)
    }

    /// Returns the thing's rotation in radians at the given beat of the level, after mirroring.
    /// `spin` is in radians per beat.
    pub fn angle_at(&self, motion: &Motion, spin: f64, beat: f64) -> f64 {
        let elapsed_beats = beat - self.beat;
        (self.angle + spin * elapsed_beats + motion.angle_at(elapsed_beats)) * self.mirror_sign()
    }
}

/// One copy of a thing on the track. It dereferences to its definition.
#[derive(Debug, PartialEq)]
pub struct Placed<T> {
    pub placement: Placement,
    /// The properties that are shared by all the copies made from one table.
    pub definition: Arc<T>,
}

impl<T> Clone for Placed<T> {
    fn clone(&self) -> Self {
        Self { placement: self.placement, definition: self.definition.clone() }
    }
}

impl<T> Placed<T> {
    /// Returns the same thing, `beats` later on the track.
    pub fn delayed(&self, beats: f64, track: &TrackTimeline) -> Self {
        let beat = self.placement.beat + beats;
        let placement = Placement { beat, distance: track.distance_at(beat), ..self.placement };
        Self { placement, definition: self.definition.clone() }
    }
}

impl<T> Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.definition
    }
}

/// The definition of a wall, pillar or gate.
#[derive(Clone, Debug, PartialEq)]
pub struct ObstacleDef {
    pub geometry: ObstacleGeometry,
    /// The depth in beats, if the level gives it so. `geometry` has the depth that this comes to.
    pub depth_beats: Option<f64>,
    /// The rate of rotation about the track's direction, in radians per beat.
    pub spin: f64,
    pub motion: Motion,
    pub pulse: Option<Pulse>,
    /// The damage that breaks the obstacle, or `None` if it is indestructible.
    pub health: Option<u32>,
    /// The model that is drawn in place of the shape, as an index into
    /// [`Level::models`]. The rules never read it.
    pub model: Option<usize>,
    /// An index into [`Level::presets`], or `None` if the model keeps its own presets.
    pub preset: Option<usize>,
    /// An index into [`Level::palettes`].
    pub palette: usize,
}

/// An obstacle's shape and size, before it is moved, rotated or scaled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObstacleGeometry {
    pub shape: ObstacleShape,
    /// The full width (x), height (y) and length along the track (z).
    pub size: DVec3,
    /// The width of the band of an arch or a ring. Other shapes ignore it.
    pub thickness: f64,
}

impl ObstacleGeometry {
    /// Returns the `thickness` of an arch or a ring that is given none.
    pub fn default_thickness(width: f64, height: f64) -> f64 {
        width.min(height) / 8.0
    }
}

/// An obstacle's transform in the track's cross-section at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObstaclePose {
    pub center: DVec2,
    /// The rotation in radians, anticlockwise as the player sees it.
    pub angle: f64,
    /// The factor that a pulse applies to the width and height.
    pub scale: f64,
}

impl Placed<ObstacleDef> {
    /// Returns the obstacle's pose at the given beat of the level.
    pub fn pose_at(&self, beat: f64) -> ObstaclePose {
        let elapsed_beats = beat - self.placement.beat;
        ObstaclePose {
            center: self.placement.position_at(&self.motion, beat),
            angle: self.placement.angle_at(&self.motion, self.spin, beat),
            scale: self.pulse.as_ref().map_or(1.0, |pulse| pulse.scale_at(elapsed_beats)),
        }
    }

    /// Returns whether the obstacle has the same pose at every beat.
    pub fn is_static(&self) -> bool {
        self.motion.is_static() && self.spin == 0.0 && self.pulse.is_none()
    }

    /// Returns the distance along the track of the obstacle's far face.
    pub fn end_distance(&self) -> f64 {
        self.placement.distance + self.geometry.size.z
    }
}

/// The properties that enemies and boss parts have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct CraftStats {
    /// An index into [`Level::models`].
    pub model: usize,
    /// The radius of the collision sphere.
    pub radius: f64,
    pub health: u32,
    /// The points for destroying the craft, before the multiplier.
    pub score: u32,
}

/// The definition of an enemy: its kind's settings, with the level's overrides applied.
#[derive(Clone, Debug, PartialEq)]
pub struct EnemyDef {
    pub stats: CraftStats,
    /// How long the enemy flies along ahead of the ship before it leaves or is passed.
    pub hold_beats: f64,
    /// How it flies with the ship, or `None` if it waits at its place on the track.
    pub flight: Option<Flight>,
    /// Whether only shots of its own team can harm it.
    pub has_lattice: bool,
    pub motion: Motion,
    pub gun: Option<Gun>,
    /// The number of enemies in its formation, which is 1 if it flies alone.
    pub formation_size: u32,
    /// The name of a mini-boss, which is shown with a warning and a health bar.
    pub name: Option<String>,
}

impl Placed<EnemyDef> {
    /// Returns the beat at which a flyer appears, or the `beat` of any other enemy.
    pub fn first_beat(&self) -> f64 {
        self.placement.beat + self.flight.as_ref().map_or(0.0, |flight| flight.lifetime_beats.start)
    }

    /// Returns the beat at which a flyer is gone, or at which the ship passes any other enemy.
    pub fn last_beat(&self) -> f64 {
        let flight = self.flight.as_ref();
        self.placement.beat + flight.map_or(self.hold_beats, |flight| flight.lifetime_beats.end)
    }

    /// Returns the distance that the ship has flown by [`Self::last_beat`].
    pub fn end_distance(&self, track: &TrackTimeline) -> f64 {
        track.distance_at(self.last_beat())
    }
}

/// The definition of an item that the ship collects.
#[derive(Debug, PartialEq)]
pub struct PickupDef {
    pub kind: PickupKind,
    /// Whether it is a hoop to fly through, which is collected within [`super::GATE_RADIUS`].
    pub is_gate: bool,
    /// The name of a gate, if it is not that of what it gives.
    pub label: Option<String>,
    pub motion: Motion,
}

impl Placed<PickupDef> {
    /// Returns where the pickup is as the ship reaches it.
    pub fn arrival_position(&self) -> DVec2 {
        self.placement.position_at(&self.motion, self.placement.beat)
    }
}

/// The definition of a cue, which shows a line of text, fades the look, or does both.
#[derive(Debug, PartialEq)]
pub struct CueDef {
    pub text: Option<String>,
    /// If there is one, it is shown large, with `text` under it.
    pub title: Option<String>,
    /// The theme to fade to.
    pub theme: Option<Arc<Theme>>,
    /// The parameters to fade to, which take priority over the theme's.
    pub look: Look,
    /// How long the text stays and the fade takes.
    pub duration_beats: f64,
}
