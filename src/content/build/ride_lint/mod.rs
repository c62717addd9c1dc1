//! Warns about bends and camera moves that are unfair, uncomfortable or pointless.
//!
//! Each warning is given at the table of the bend or the move, once however many copies it has.

mod blame;
mod comfort;
mod hidden_threats;
#[cfg(test)]
mod tests;
mod threats;
mod viewpoint;

use std::collections::HashSet;
use std::sync::Arc;

use super::lint::warn_if_late;
use crate::content::reader::Problems;
use crate::content::tuning::Tuning;
use crate::content::{Level, Placed};

/// Runs every check of the ride.
pub fn check_ride(level: &Level, tuning: &Tuning, problems: &mut Problems) {
    let moves = &level.camera_moves.all;
    if level.bends.is_empty() && moves.is_empty() {
        return;
    }
    check_late_or_duplicate(&level.bends, "a bend", level, problems);
    check_late_or_duplicate(moves, "a camera move", level, problems);
    check_without_effect(level, problems);
    comfort::check_bends(level, problems);
    comfort::check_camera_moves(level, problems);
    hidden_threats::check(level, tuning, problems);
}

/// Unlike other things, bends and moves have no place in the corridor. Two copies on one beat add
/// up, whatever `x` and `y` their patterns were placed at.
fn check_late_or_duplicate<T>(
    things: &[Placed<T>],
    noun: &str,
    level: &Level,
    problems: &mut Problems,
) {
    let mut seen = HashSet::new();
    for Placed { placement, definition } in things {
        // The ride goes on during a boss fight.
        if warn_if_late(placement, noun, level.last_beat(), problems) {
            continue;
        }
        if !seen.insert((Arc::as_ptr(definition), placement.beat.to_bits(), placement.mirrored)) {
            let message = format!("this puts {noun} exactly on top of its own copy");
            let help = "the copies add up: a `repeat` needs an `every`, \
                        and each placement of a pattern its own `beat`";
            problems.warning(placement.placed_by.unwrap_or(placement.span), message, help);
        }
    }
}

fn check_without_effect(level: &Level, problems: &mut Problems) {
    for bend in &level.bends {
        if [bend.turn, bend.climb, bend.roll] == [0.0; 3] {
            let help = "give it a `turn`, a `climb` or a `roll`";
            problems.warning(bend.placement.span, "this bend does nothing", help);
        }
    }
    for camera_move in &level.camera_moves.all {
        let changes_picture =
            camera_move.zoom != 1.0 || camera_move.roll != 0.0 || camera_move.shake != 0.0;
        if !camera_move.moves_the_eye() && !changes_picture {
            let help = "give it a `shot`, `x`, `y`, `back`, `orbit`, `zoom`, `roll` or `shake`";
            problems.warning(camera_move.placement.span, "this camera move does nothing", help);
        }
    }
}

/// Rounds a beat for a message.
fn rounded(beat: f64) -> f64 {
    (beat * 100.0).round() / 100.0
}
