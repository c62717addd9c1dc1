//! Warns about bends and camera moves that keep the player from seeing a threat in time.
//!
//! It steps through the level in time, so that all the threats in sight share one camera.

use std::collections::BTreeSet;

use super::blame::{NearBend, move_strength};
use super::rounded;
use super::threats::{SECONDS_IN_SIGHT, Threat, ThreatTarget, list_threats};
use super::viewpoint::{FrameAt, Obstruction, Viewpoint};
use crate::content::format::CameraShot;
use crate::content::reader::{LineIndex, Problems, Span};
use crate::content::ride::{CameraMoveDef, CameraMoves, LIFT_RAMP_LENGTH, TrackFrame};
use crate::content::tuning::Tuning;
use crate::content::{Level, Placed};

/// The time between two looks at the threats.
const STEP_SECONDS: f64 = 0.1;
/// A level with so many threats that it would need more looks than this is checked in longer steps,
/// so that it still loads quickly. Every threat gets at least one look.
const MAX_LOOKS: f64 = 300_000.0;
/// A threat counts as in view on a straight track if it is within this fraction of the frame. All
/// things leave the frame as they pass, and any bend makes some leave a moment sooner.
const CLEAR_VIEW_FRACTION: f64 = 0.6;

pub fn check(level: &Level, tuning: &Tuning, problems: &mut Problems) {
    let lines = LineIndex::new(&level.source);
    let mut checker = Checker { level, tuning, problems, lines, reported: BTreeSet::new() };
    let mut threats = list_threats(level);
    checker.check_shots(&mut threats);
    checker.check_sight(&mut threats);
}

struct Checker<'a> {
    level: &'a Level,
    tuning: &'a Tuning,
    problems: &'a mut Problems,
    lines: LineIndex,
    /// The tables that already have a warning.
    reported: BTreeSet<Span>,
}

impl Checker<'_> {
    /// Warns about launches and fly-bys while a threat is active. The controls make no sense from
    /// their angles, even if the threat happens to be in the frame.
    fn check_shots(&mut self, threats: &mut [Threat<'_>]) {
        threats.sort_by(|a, b| a.active_beats.start.total_cmp(&b.active_beats.start));
        // The moves are in order too, so a threat that is over before one is over before the rest.
        let mut remaining = threats.iter().peekable();
        for camera_move in &self.level.camera_moves.all {
            let shot = match camera_move.shot {
                CameraShot::Chase => continue,
                CameraShot::Launch => "launch",
                CameraShot::Flyby => "flyby",
            };
            let beats = camera_move.placement.beats(camera_move.duration_beats);
            while remaining.next_if(|threat| threat.active_beats.end <= beats.start).is_some() {}
            let Some(threat) = remaining.peek() else { return };
            let span = camera_move.placement.span;
            if threat.active_beats.start < beats.end && self.reported.insert(span) {
                let help = format!(
                    "{} needs the chase camera from beat {} to beat {}: \
                     keep the shot out of those beats, or move the threat",
                    self.describe(threat),
                    round_down(threat.active_beats.start),
                    round_up(threat.active_beats.end),
                );
                self.problems.warning(
                    span,
                    format!("this `{shot}` plays while a threat arrives"),
                    help,
                );
            }
        }
    }

    fn check_sight(&mut self, threats: &mut [Threat<'_>]) {
        let level = self.level;
        threats.sort_by(|a, b| a.watched_beats.start.total_cmp(&b.watched_beats.start));
        let step_seconds = step_seconds(level, threats);

        let mut upcoming = threats.iter().peekable();
        let mut upcoming_bends = level.bends.iter().peekable();
        let mut watched: Vec<&Threat<'_>> = Vec::new();
        let mut near_bends: Vec<NearBend<'_>> = Vec::new();
        let mut beat = 0.0;
        loop {
            watched.retain(|threat| threat.watched_beats.end > beat);
            if watched.is_empty() {
                let Some(next) = upcoming.peek() else { return };
                beat = next.watched_beats.start.max(beat);
            }
            while let Some(threat) = upcoming.next_if(|next| next.watched_beats.start <= beat) {
                watched.extend(threat.watched_beats.contains(&beat).then_some(threat));
            }

            // A roll can lift the track from some way off, and so hide things from there.
            let reach = level.track.horizon_at(beat) + LIFT_RAMP_LENGTH;
            while let Some(bend) = upcoming_bends.next_if(|next| next.placement.distance <= reach) {
                let end_distance =
                    level.track.distance_at(bend.placement.beat + bend.duration_beats);
                near_bends.push(NearBend { bend, end_distance });
            }
            let behind = level.track.distance_at(beat) - LIFT_RAMP_LENGTH;
            near_bends.retain(|near| near.end_distance >= behind);

            if !near_bends.is_empty() || level.camera_moves.in_progress_at(beat).next().is_some() {
                self.look_at(&watched, &near_bends, beat);
            }
            beat = level.track.tempo.beat_after(beat, step_seconds);
        }
    }

    /// Warns about the first of `threats` that is hidden at `beat`.
    fn look_at(&mut self, threats: &[&Threat<'_>], near_bends: &[NearBend<'_>], beat: f64) {
        let level = self.level;
        let targets: Vec<ThreatTarget> =
            threats.iter().map(|threat| threat.target_at(level, self.tuning, beat)).collect();
        let far_distance = targets.iter().map(|target| target.distance).fold(0.0, f64::max);

        let bent: FrameAt<'_> = &|distance| level.path.frame_at(distance);
        let no_moves = CameraMoves::default();
        let view = Viewpoint::new(level, &level.camera_moves, bent, beat, far_distance);
        let mut plain_view = None;
        for (threat, target) in threats.iter().zip(&targets) {
            let Some(obstruction) = view.obstruction(target, 1.0) else { continue };
            let plain_view = plain_view.get_or_insert_with(|| {
                Viewpoint::new(level, &no_moves, &TrackFrame::straight, beat, far_distance)
            });
            if plain_view.obstruction(target, CLEAR_VIEW_FRACTION).is_some() {
                continue;
            }

            // A move is to blame if the threat shows without any, and otherwise a bend is.
            let shows_without_moves = || {
                let view = Viewpoint::new(level, &no_moves, bent, beat, far_distance);
                view.obstruction(target, 1.0).is_none()
            };
            let sighting = Sighting { threat, obstruction, beat };
            let moves = level.camera_moves.in_progress_at(beat);
            match moves.max_by(|a, b| move_strength(a).total_cmp(&move_strength(b))) {
                Some(culprit) if shows_without_moves() => self.blame_move(culprit, &sighting),
                _ => self.blame_bend(near_bends, [view.eye_distance, target.distance], &sighting),
            }
            return;
        }
    }

    fn blame_move(&mut self, culprit: &Placed<CameraMoveDef>, sighting: &Sighting<'_>) {
        if self.reported.insert(culprit.placement.span) {
            let beats = &sighting.threat.watched_beats;
            let help = format!(
                "{}: make the move smaller, or keep it out of beats {} to {}",
                self.describe_sighting(sighting),
                round_down(beats.start),
                round_up(beats.end),
            );
            self.problems.warning(culprit.placement.span, "this camera move hides a threat", help);
        }
    }

    /// Blames the bend that does most between the two `distances`: the camera's and the threat's.
    fn blame_bend(&mut self, bends: &[NearBend<'_>], distances: [f64; 2], sighting: &Sighting<'_>) {
        let strongest = bends
            .iter()
            .map(|near| (near.bend, near.effect(distances, sighting.obstruction)))
            .filter(|(_, (strength, _))| *strength > 0.0)
            .max_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b));
        let (bend, advice) = if let Some((bend, (_, key))) = strongest {
            let beats = bend.placement.beats(bend.duration_beats);
            let is_wall = sighting.obstruction == Obstruction::Wall;
            let widen = if is_wall { "widen the terrain, " } else { "" };
            let advice = format!(
                "lessen `{key}`, raise `over`, {widen}or keep threats out of beats {} to {}",
                round_down(beats.start),
                round_up(self.level.track.tempo.beat_after(beats.end, SECONDS_IN_SIGHT)),
            );
            (bend, advice)
        } else {
            // With no bend on the way, the cause is the lift that keeps a roll out of the ground.
            let gap = |near: &NearBend<'_>| {
                (near.bend.placement.distance - distances[1]).max(distances[0] - near.end_distance)
            };
            let rolls = bends.iter().filter(|near| near.bend.roll != 0.0);
            let Some(nearest) = rolls.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return };
            let advice = "the track lifts off the ground to roll, so move the threat, \
                          or first `climb` by 12 with a long, gentle bend";
            (nearest.bend, advice.to_owned())
        };
        if self.reported.insert(bend.placement.span) {
            let help = format!("{}: {advice}", self.describe_sighting(sighting));
            self.problems.warning(bend.placement.span, "this bend hides a threat", help);
        }
    }

    fn describe(&self, threat: &Threat<'_>) -> String {
        let (noun, span, beat) = threat.identity(self.level);
        let line = self.lines.line_of(span);
        format!("the {noun} on line {line}, at beat {},", rounded(beat))
    }

    fn describe_sighting(&self, sighting: &Sighting<'_>) -> String {
        let place = match sighting.obstruction {
            Obstruction::BehindCamera => "behind the camera",
            Obstruction::OutOfFrame => "out of the frame",
            Obstruction::Floor => "behind the track's floor",
            Obstruction::Wall => "behind a wall of the terrain",
        };
        let threat = self.describe(sighting.threat);
        format!("{threat} is {place} at beat {}", rounded(sighting.beat))
    }
}

/// A threat that could not be seen, with why and when.
struct Sighting<'a> {
    threat: &'a Threat<'a>,
    obstruction: Obstruction,
    beat: f64,
}

fn step_seconds(level: &Level, threats: &[Threat<'_>]) -> f64 {
    /// The longest step is a little less than a threat's time in sight, so it cannot jump one.
    const MAX_STEP_SECONDS: f64 = SECONDS_IN_SIGHT - STEP_SECONDS;

    let watched_beats = threats.iter().map(|threat| &threat.watched_beats);
    let seconds = watched_beats.map(|it| level.track.tempo.seconds_between(it.start, it.end));
    (seconds.map(|seconds| seconds.max(0.0)).sum::<f64>() / MAX_LOOKS)
        .clamp(STEP_SECONDS, MAX_STEP_SECONDS)
}

/// Ranges in advice are rounded outwards, to quarter beats, so that following them is enough.
fn round_down(beat: f64) -> f64 {
    (beat * 4.0).floor() / 4.0
}

fn round_up(beat: f64) -> f64 {
    (beat * 4.0).ceil() / 4.0
}
