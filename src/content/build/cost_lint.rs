//! Warns of what is within the limits, but will be slow to draw or to test.

use super::limits::{Extent, all_extents, first_crowded};
use crate::content::reader::{Problems, Span, format_thousands};
use crate::content::{Level, ObstacleDef, Placed, TICKS_PER_SECOND};

/// The area that fills the frame, in square units, for a thing that is a typical way ahead.
const FRAME_AREA: f64 = 20_000.0;
/// How many times over the things of one stretch may cover the frame, and how many faces they may
/// have between them. The busiest stage has a small fraction of each.
const MAX_OVERDRAW: f64 = 100.0;
const MAX_FACES: u64 = 300_000;
/// The pilots plan round each obstacle in each tick in which the ship is beside it. A million of
/// those take about a second if the obstacle moves, and a fifth of that if it does not.
const MAX_MOVING_OBSTACLE_TICKS: f64 = 1_000_000.0;
const COST_OF_A_STILL_OBSTACLE: f64 = 0.2;
const MAX_HOURS: f64 = 3.0;

pub fn check(level: &Level, problems: &mut Problems) {
    check_drawing(level, problems);
    check_planning(level, problems);

    let hours = level.track.tempo.seconds_at(level.length) / 3600.0;
    if hours > MAX_HOURS {
        let message = format!("this level lasts {hours:.0} hours, and will be slow to test");
        let help =
            "`smoke`, `map` and `check --solve` fly all of it: lower `length`, or raise `bpm`";
        problems.warning(Span::default(), message, help);
    }
}

fn check_drawing(level: &Level, problems: &mut Problems) {
    let face_counts = Vec::from_iter(level.models.values().map(|model| model.face_count() as u64));
    let faces = |extent: &Extent| extent.model.map_or(0, |model| face_counts[model]);
    let area = |extent: &Extent| extent.area.min(FRAME_AREA) as u64;
    let cover = format!("cover the frame more than {MAX_OVERDRAW} times over");
    let detail = format!("have more than {} faces", format_thousands(MAX_FACES));

    let crowded = all_extents(level).find_map(|extents| {
        let by_area = first_crowded(&extents, (MAX_OVERDRAW * FRAME_AREA) as u64, &area);
        let by_faces = || first_crowded(&extents, MAX_FACES, &faces).map(|it| (it, &detail));
        by_area.map(|placement| (placement, &cover)).or_else(by_faces)
    });
    if let Some((placement, cause)) = crowded {
        let beat = placement.beat;
        let help =
            format!("the things in sight near beat {beat:.0} {cause}: make fewer, or smaller");
        problems.warning(placement.span, "this will be slow to draw", help);
    }
}

fn check_planning(level: &Level, problems: &mut Problems) {
    let track = &level.track;
    let cost_of = |obstacle: &Placed<ObstacleDef>| {
        let end_beat = track.beat_at_distance(obstacle.end_distance()).min(level.last_beat());
        let seconds = track.tempo.seconds_between(obstacle.placement.beat, end_beat).max(0.0);
        seconds
            * TICKS_PER_SECOND
            * if obstacle.is_static() { COST_OF_A_STILL_OBSTACLE } else { 1.0 }
    };
    let costs = Vec::from_iter(level.obstacles.iter().map(|it| (cost_of(it), it.placement.span)));
    let total: f64 = costs.iter().map(|(cost, _)| cost).sum();
    let costliest = costs.iter().max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, span)) = costliest.filter(|_| total > MAX_MOVING_OBSTACLE_TICKS) {
        let help = "the pilots plan round each obstacle for as long as the ship is beside it: \
                    lower `depth`, or make fewer that move";
        problems.warning(*span, "this will be slow for `sim`, `smoke` and the solver", help);
    }
}
