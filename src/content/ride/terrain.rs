//! The terrain that lines the track, and an index that finds the terrain in sight.

use std::ops::Range;

use glam::{DVec2, dvec2};

use super::frame::PIVOT_HEIGHT;
use super::interval_index::IntervalIndex;
use crate::content::format::{TerrainShape, TerrainSide};
use crate::content::{Level, Placed, TrackTimeline};

/// Terrain at beat 0 reaches this far behind the start, so that the camera starts within it too.
const LEAD_IN_LENGTH: f64 = 96.0;

/// The definition of a stretch of tunnel or land, which nothing collides with.
#[derive(Debug, PartialEq)]
pub struct TerrainDef {
    pub duration_beats: f64,
    pub shape: TerrainShape,
    /// The side that it is on before any mirroring.
    pub side: TerrainSide,
    /// The distance from the track's middle to the walls, or to a mesa's edges.
    pub gap: f64,
    /// The height of the top or the roof above the floor, or how far down a mesa reaches.
    pub height: f64,
    /// How uneven the surface is, from 0 to 1.
    pub roughness: f64,
    /// An index into [`Level::palettes`].
    pub palette: usize,
    /// An index into [`Level::presets`].
    pub preset: usize,
}

/// Returns the half width and half height of a tunnel's oval, about the middle of the corridor.
pub fn tunnel_radii(gap: f64, height: f64) -> DVec2 {
    /// The tube is made large enough to hold this offset from its centre, which is the top corner
    /// of the chase camera's room with a margin for the ribs.
    const CLEARANCE: DVec2 = dvec2(13.2, 9.2);

    let asked = dvec2(gap, height - PIVOT_HEIGHT).max(CLEARANCE);
    asked * (CLEARANCE / asked).length().max(1.0)
}

impl Placed<TerrainDef> {
    /// Returns the distances along the track that the terrain covers.
    pub fn distances(&self, track: &TrackTimeline) -> Range<f64> {
        let beats = self.placement.beats(self.duration_beats);
        let start =
            if beats.start == 0.0 { -LEAD_IN_LENGTH } else { track.distance_at(beats.start) };
        start..track.distance_at(beats.end)
    }
}

/// Where each of a level's stretches of terrain lies along the track.
#[derive(Clone, Debug)]
pub struct TerrainIndex {
    distances: Vec<Range<f64>>,
    intervals: IntervalIndex,
}

impl TerrainIndex {
    /// Indexes `terrain`, which must be sorted by beat.
    pub fn new(terrain: &[Placed<TerrainDef>], track: &TrackTimeline) -> Self {
        let distances: Vec<_> = terrain.iter().map(|stretch| stretch.distances(track)).collect();
        Self { intervals: IntervalIndex::new(&distances), distances }
    }
}

impl Level {
    /// Lists the terrain that overlaps the stretch between two distances along the track.
    pub fn terrain_between(&self, from: f64, to: f64) -> impl Iterator<Item = &Placed<TerrainDef>> {
        let TerrainIndex { distances, intervals } = &self.terrain_index;
        let started_by = |distance: f64| distances.partition_point(|range| range.start <= distance);
        let in_progress = intervals.containing(from).iter().copied();
        in_progress.chain(started_by(from)..started_by(to)).map(|index| &self.terrain[index])
    }
}
