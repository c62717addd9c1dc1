//! A level with its patterns expanded and its names looked up: what the rules and the view read.

use std::ops::Deref;
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::format::{Gun, ObstacleShape, Palette, PickupKind, Pulse, SurfacePreset, Team};
use super::music::LevelMusic;
use super::reader::{SourceFile, Span};
use super::{Catalog, Look, Motion, TrackTimeline};

/// Each list of things is in order of beat.
#[derive(Debug)]
pub struct Level {
    pub source: SourceFile,
    pub name: String,
    pub length: f64,
    pub track: TrackTimeline,
    pub look: Look,
    pub music: LevelMusic,
    pub palettes: Catalog<Palette>,
    /// The palettes that the level itself defines, which a cue's theme leaves alone.
    pub own_palette_names: Vec<String>,
    pub presets: Catalog<SurfacePreset>,
    pub obstacles: Vec<Placed<ObstacleDef>>,
    pub(super) max_obstacle_depth: f64,
    pub enemies: Vec<Placed<EnemyDef>>,
    pub pickups: Vec<Placed<PickupKind>>,
    pub checkpoints: Vec<Placed<()>>,
    pub scenery: Vec<Placed<SceneryDef>>,
    pub cues: Vec<Placed<CueDef>>,
    pub boss: Option<BossDef>,
}

impl Level {
    /// The latest beat at which a run can still be going.
    pub fn last_beat(&self) -> f64 {
        self.length + self.boss.as_ref().map_or(0.0, |boss| boss.time_limit)
    }

    /// The obstacles that lie, at least in part, between two distances along the track, with their indices.
    pub fn obstacles_between(
        &self,
        from: f64,
        to: f64,
    ) -> impl Iterator<Item = (usize, &Placed<ObstacleDef>)> {
        let first = self
            .obstacles
            .partition_point(|it| it.placement.distance + self.max_obstacle_depth < from);
        (first..)
            .zip(&self.obstacles[first..])
            .take_while(move |(_, it)| {
                it.placement.distance <= to && it.placement.beat <= self.length
            })
            .filter(move |(_, it)| it.end_distance() >= from)
    }
}

/// Where one copy of a thing lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub beat: f64,
    /// Along the track.
    pub distance: f64,
    pub position: DVec2,
    /// Radians, before mirroring.
    pub angle: f64,
    pub mirrored: bool,
    pub team: Team,
    /// Shared by the enemies of one formation.
    pub formation_id: u32,
    /// The table that it was written in.
    pub span: Span,
    /// The `[[place]]` at the top of the file that it came through, if any.
    pub placed_by: Option<Span>,
}

impl Placement {
    /// -1 if mirrored, else 1.
    pub fn mirror_sign(&self) -> f64 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    pub fn position_at(&self, motion: &Motion, beat: f64) -> DVec2 {
        self.position + motion.offset_at(beat - self.beat) * dvec2(self.mirror_sign(), 1.0)
    }
}

/// One copy of something. Copies share their description.
#[derive(Debug, PartialEq)]
pub struct Placed<T> {
    pub placement: Placement,
    pub definition: Arc<T>,
}

impl<T> Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.definition
    }
}

#[derive(Debug, PartialEq)]
pub struct ObstacleDef {
    pub geometry: ObstacleGeometry,
    /// Radians a beat.
    pub spin: f64,
    pub motion: Motion,
    pub pulse: Option<Pulse>,
    pub health: Option<u32>,
    pub preset: usize,
    pub palette: usize,
}

/// An obstacle's solid, about its own centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObstacleGeometry {
    pub shape: ObstacleShape,
    pub size: DVec3,
    /// The band of an arch or ring.
    pub thickness: f64,
}

/// Where an obstacle's centre is across the track, and how it is turned and swollen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObstaclePose {
    pub center: DVec2,
    pub angle: f64,
    pub scale: f64,
}

impl Placed<ObstacleDef> {
    pub fn pose_at(&self, beat: f64) -> ObstaclePose {
        let beats = beat - self.placement.beat;
        ObstaclePose {
            center: self.placement.position_at(&self.motion, beat),
            angle: (self.placement.angle + self.spin * beats) * self.placement.mirror_sign(),
            scale: self.pulse.as_ref().map_or(1.0, |pulse| pulse.scale_at(beats)),
        }
    }

    pub fn is_static(&self) -> bool {
        self.motion.is_static() && self.spin == 0.0 && self.pulse.is_none()
    }

    /// The distance of its far face along the track.
    pub fn end_distance(&self) -> f64 {
        self.placement.distance + self.geometry.size.z
    }
}

/// What enemies and boss parts have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct CraftStats {
    pub model: usize,
    pub radius: f64,
    pub health: u32,
    pub score: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyDef {
    pub stats: CraftStats,
    pub hold_beats: f64,
    pub motion: Motion,
    pub gun: Option<Gun>,
    /// How many are in its formation; 1 if it flies alone.
    pub formation_size: u32,
}

impl Placed<EnemyDef> {
    /// The distance along the track at which the ship passes it.
    pub fn end_distance(&self, track: &TrackTimeline) -> f64 {
        track.distance_at(self.placement.beat + self.hold_beats)
    }
}

#[derive(Debug, PartialEq)]
pub struct SceneryDef {
    pub model: usize,
    pub scale: f64,
    pub palette: usize,
}

#[derive(Debug, PartialEq)]
pub struct CueDef {
    pub text: Option<String>,
    /// The theme that it fades to, if any.
    pub theme: Option<Arc<super::Theme>>,
    /// Only the parameters that it changes.
    pub look: Look,
    pub duration_beats: f64,
}

#[derive(Debug, PartialEq)]
pub struct BossDef {
    pub name: String,
    pub time_limit: f64,
    pub height: f64,
    pub parts: Vec<BossPartDef>,
    pub phases: Vec<BossPhaseDef>,
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub struct BossPartDef {
    pub stats: CraftStats,
    pub offset: DVec3,
    pub team: Team,
    pub armored: bool,
    /// The phase in which it can be harmed, if any.
    pub vulnerable_phase: Option<usize>,
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub struct BossPhaseDef {
    pub text: Option<String>,
    pub motion: Motion,
    /// Radians a beat.
    pub spin: f64,
    pub swap_every: Option<f64>,
    /// By part.
    pub guns: Vec<Option<Gun>>,
}
