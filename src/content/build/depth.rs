//! Turns an obstacle's `depth_beats` into a depth, which depends on the speed where it stands.

use std::collections::HashMap;
use std::sync::Arc;

use crate::content::format::{MAX_DEPTH, MIN_DEPTH, ObstacleTable};
use crate::content::reader::Problems;
use crate::content::{ObstacleDef, Placed, TrackTimeline};

/// Depths are rounded to thousandths, so that copies at one speed are the same and share a mesh.
const STEPS_PER_UNIT: f64 = 1000.0;

pub fn read_depth_beats(table: &ObstacleTable, problems: &mut Problems) -> Option<f64> {
    if table.depth_beats.is_some() && table.depth.has_span() {
        let message = "this obstacle has both a `depth` and a `depth_beats`";
        problems.error(table.depth.span, message, "remove one of them");
    }
    table.depth_beats
}

/// Gives each obstacle that has a `depth_beats` the depth that the ship takes so long to pass. The
/// obstacles' beats count from `origin_beat`.
pub fn resolve_depths(
    obstacles: &mut [Placed<ObstacleDef>],
    origin_beat: f64,
    track: &TrackTimeline,
) {
    let mut resolved = HashMap::new();
    for obstacle in obstacles {
        let Some(beats) = obstacle.depth_beats else { continue };
        let beat = origin_beat + obstacle.placement.beat;
        let distance = track.distance_at(beat + beats) - track.distance_at(beat);
        let steps = (distance.clamp(MIN_DEPTH, MAX_DEPTH) * STEPS_PER_UNIT).round();

        let key = (obstacle.placement.span.start, steps as u64);
        let definition = resolved.entry(key).or_insert_with(|| {
            let mut definition = ObstacleDef::clone(&obstacle.definition);
            definition.geometry.size.z = steps / STEPS_PER_UNIT;
            Arc::new(definition)
        });
        obstacle.definition = definition.clone();
    }
}
