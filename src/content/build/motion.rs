//! Turns a table's `slide`, `orbit` and `path` into a [`Motion`], and checks the path.

use crate::content::Motion;
use crate::content::format::{Located, MAX_PATH_TURN_RATE, Orbit, Slide, Waypoint};
use crate::content::reader::Problems;

/// A margin for rounding errors, so that a turn that is exactly on the limit is accepted.
const EPSILON_DEGREES: f64 = 1e-6;

pub fn resolve_motion(
    slide: Option<&Slide>,
    orbit: Option<&Orbit>,
    path: &[Located<Waypoint>],
    problems: &mut Problems,
) -> Motion {
    for (previous, next) in path.iter().zip(path.iter().skip(1)) {
        if problems.is_intact(previous.span) && problems.is_intact(next.span) {
            check_segment(previous, next, problems);
        }
    }
    let path = path.iter().map(|waypoint| waypoint.value.clone()).collect();
    Motion { slide: slide.cloned(), orbit: orbit.cloned(), path }
}

/// Reports a waypoint that is not later than the one before it, or that turns too fast from it.
fn check_segment(previous: &Waypoint, next: &Located<Waypoint>, problems: &mut Problems) {
    let beats = next.beat - previous.beat;
    let degrees = (next.angle - previous.angle).abs();
    if beats <= 0.0 {
        let message = "this point of the path is not later than the one before";
        problems.error(next.span, message, format!("give it a `beat` after {}", previous.beat));
    } else if degrees > MAX_PATH_TURN_RATE * beats + EPSILON_DEGREES {
        let message =
            format!("the path turns faster than the limit of {MAX_PATH_TURN_RATE} degrees a beat");
        problems.error(next.span, message, "give this point a later `beat`, or turn less");
    }
}

/// Returns one lap of a path, with a lap before it and a lap after it. Played from beat 0 to
/// `loop_beats`, it then ends as it began, and is smooth across the join.
pub fn close_loop(path: &[Waypoint], loop_beats: f64) -> Vec<Waypoint> {
    // A path that turns most of the way round carries on round, and does not unwind.
    let turned =
        path.first().zip(path.last()).map_or(0.0, |(first, last)| last.angle - first.angle);
    let degrees_per_lap = (turned / 360.0).round() * 360.0;
    let lap = |number: f64| {
        path.iter().map(move |point| Waypoint {
            beat: point.beat + number * loop_beats,
            angle: point.angle + number * degrees_per_lap,
            ..point.clone()
        })
    };
    [-1.0, 0.0, 1.0].into_iter().flat_map(lap).collect()
}
