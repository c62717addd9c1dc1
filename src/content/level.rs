//! A level with its patterns expanded and its names looked up: what the rules and the view read.

use std::ops::Deref;
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::format::{Gun, Palette, PickupKind, Preset, Pulse, Shape, Team};
use super::music::Music;
use super::reader::{Source, Span};
use super::{Catalog, Look, Motion, Track};

/// Each list of things is in order of beat.
#[derive(Debug)]
pub struct Level {
    pub source: Source,
    pub name: String,
    pub length: f64,
    pub track: Track,
    pub look: Look,
    pub music: Music,
    pub palettes: Catalog<Palette>,
    /// The palettes that the level itself defines, which a cue's theme leaves alone.
    pub own_palettes: Vec<String>,
    pub presets: Catalog<Preset>,
    pub obstacles: Vec<Thing<Obstacle>>,
    pub(super) deepest_obstacle: f64,
    pub enemies: Vec<Thing<Enemy>>,
    pub pickups: Vec<Thing<PickupKind>>,
    pub checkpoints: Vec<Thing<()>>,
    pub scenery: Vec<Thing<Scenery>>,
    pub cues: Vec<Thing<Cue>>,
    pub boss: Option<Boss>,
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
    ) -> impl Iterator<Item = (usize, &Thing<Obstacle>)> {
        let first =
            self.obstacles.partition_point(|it| it.spot.distance + self.deepest_obstacle < from);
        (first..)
            .zip(&self.obstacles[first..])
            .take_while(move |(_, it)| it.spot.distance <= to && it.spot.beat <= self.length)
            .filter(move |(_, it)| it.end() >= from)
    }
}

/// Where one copy of a thing lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub beat: f64,
    /// Along the track.
    pub distance: f64,
    pub position: DVec2,
    /// Radians, before mirroring.
    pub angle: f64,
    pub mirrored: bool,
    pub team: Team,
    /// Shared by the enemies of one formation.
    pub formation: u32,
    /// The table that it was written in.
    pub span: Span,
    /// The `[[place]]` at the top of the file that it came through, if any.
    pub placed_by: Option<Span>,
}

impl Spot {
    /// -1 if mirrored, else 1.
    pub fn flip(&self) -> f64 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    pub fn moved(&self, motion: &Motion, beat: f64) -> DVec2 {
        self.position + motion.offset(beat - self.beat) * dvec2(self.flip(), 1.0)
    }
}

/// One copy of something. Copies share their description.
#[derive(Debug, PartialEq)]
pub struct Thing<T> {
    pub spot: Spot,
    pub what: Arc<T>,
}

impl<T> Deref for Thing<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.what
    }
}

#[derive(Debug, PartialEq)]
pub struct Obstacle {
    pub form: Form,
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
pub struct Form {
    pub shape: Shape,
    pub size: DVec3,
    /// The band of an arch or ring.
    pub thickness: f64,
}

/// Where an obstacle's centre is across the track, and how it is turned and swollen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub center: DVec2,
    pub angle: f64,
    pub scale: f64,
}

impl Thing<Obstacle> {
    pub fn pose(&self, beat: f64) -> Pose {
        let beats = beat - self.spot.beat;
        Pose {
            center: self.spot.moved(&self.motion, beat),
            angle: (self.spot.angle + self.spin * beats) * self.spot.flip(),
            scale: self.pulse.as_ref().map_or(1.0, |pulse| pulse.scale(beats)),
        }
    }

    pub fn is_still(&self) -> bool {
        self.motion.is_still() && self.spin == 0.0 && self.pulse.is_none()
    }

    /// The distance of its far face along the track.
    pub fn end(&self) -> f64 {
        self.spot.distance + self.form.size.z
    }
}

/// What enemies and boss parts have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Craft {
    pub model: usize,
    pub radius: f64,
    pub health: u32,
    pub score: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub craft: Craft,
    pub hold: f64,
    pub motion: Motion,
    pub gun: Option<Gun>,
    /// How many are in its formation; 1 if it flies alone.
    pub formation_size: u32,
}

impl Thing<Enemy> {
    /// The distance along the track at which the ship passes it.
    pub fn end(&self, track: &Track) -> f64 {
        track.distance(self.spot.beat + self.hold)
    }
}

#[derive(Debug, PartialEq)]
pub struct Scenery {
    pub model: usize,
    pub scale: f64,
    pub palette: usize,
}

#[derive(Debug, PartialEq)]
pub struct Cue {
    pub text: Option<String>,
    /// The theme that it fades to, if any.
    pub theme: Option<Arc<super::Theme>>,
    /// Only the parameters that it changes.
    pub look: Look,
    pub over: f64,
}

#[derive(Debug, PartialEq)]
pub struct Boss {
    pub name: String,
    pub time_limit: f64,
    pub height: f64,
    pub parts: Vec<Part>,
    pub phases: Vec<Phase>,
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub struct Part {
    pub craft: Craft,
    pub offset: DVec3,
    pub team: Team,
    pub armored: bool,
    /// The phase in which it can be harmed, if any.
    pub phase: Option<usize>,
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub struct Phase {
    pub text: Option<String>,
    pub motion: Motion,
    /// Radians a beat.
    pub spin: f64,
    pub swap_every: Option<f64>,
    /// By part.
    pub guns: Vec<Option<Gun>>,
}
