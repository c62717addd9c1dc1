//! Warns where the track or the camera turns, pitches or rolls fast enough to make players ill.
//!
//! Rates are measured on the real path and the real camera, so whatever overlaps is added up. The
//! camera is measured on a straight track, so that a bend is never blamed on a move.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::{DVec3, EulerRot, dvec3};

use super::rounded;
use super::viewpoint::default_camera_pose;
use crate::content::format::CameraShot;
use crate::content::reader::{Problems, Span};
use crate::content::ride::{CameraMoveDef, IntervalIndex, TrackFrame};
use crate::content::{Level, Placed};

/// The names of the three axes, in the order in which angles and limits are stored here.
const AXIS_VERBS: [&str; 3] = ["turns", "pitches", "rolls"];
const PITCH_AXIS: usize = 1;

/// The fastest comfortable turn, pitch and roll of the track, in degrees a second. A roll can be
/// faster than the others, because it leaves the middle of the picture where it is.
const TRACK_LIMITS: [f64; 3] = [60.0, 60.0, 180.0];
/// The camera can turn and pitch faster, because it keeps the ship still for the eye to hold on to.
const CAMERA_LIMITS: [f64; 3] = [120.0, 120.0, 180.0];

/// Each bend or easing is measured in this many steps. A steep bend pitches fastest near its ends.
const STEPS_PER_BEND: u32 = 32;
const STEPS_PER_EASING: u32 = 16;
/// Rounding errors would swamp the rate over a shorter step than this.
const MIN_STEP_SECONDS: f64 = 1e-6;
/// The advice asks for this much more time than was measured, because steps miss the exact peak.
const ADVICE_MARGIN: f64 = 1.1;
/// A climb's pitch rate falls with the square of its length if it is gentle, and with the power 1.5
/// if it is steep. The advice assumes the worse.
const CLIMB_STRETCH_POWER: f64 = 1.0 / 1.5;
/// A launch turns the camera by about this many radians.
const LAUNCH_RADIANS: f64 = 2.6;
/// Moving the camera by about this many units turns it by a radian.
const UNITS_PER_RADIAN: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum RotationKind {
    Bend,
    Launch,
    Easing,
}

/// A range of beats in which one bend or camera move rotates the view.
struct Rotation {
    kind: RotationKind,
    span: Span,
    beats: Range<f64>,
    /// Roughly how far it rotates about each axis. It decides which of several takes the blame.
    size: DVec3,
}

impl Rotation {
    fn duration_beats(&self) -> f64 {
        self.beats.end - self.beats.start
    }
}

/// The moment at which a table most exceeds a limit.
struct Excess {
    kind: RotationKind,
    axis: usize,
    beat: f64,
    degrees_per_second: f64,
    /// How long the rotation would have to take to be comfortable.
    needed_beats: f64,
    is_overlapped: bool,
}

pub fn check_bends(level: &Level, problems: &mut Problems) {
    let mut rotations = Vec::new();
    for bend in &level.bends {
        let beats = bend.placement.beats(bend.duration_beats);
        let length = level.track.distance_at(beats.end) - bend.placement.distance;
        let size = dvec3(bend.turn, bend.climb / length, bend.roll).abs();
        rotations.push(Rotation {
            kind: RotationKind::Bend,
            span: bend.placement.span,
            beats,
            size,
        });
    }
    let angles_at = |beat: f64| {
        let frame = level.path.frame_at(level.track.distance_at(beat));
        dvec3(frame.heading, frame.pitch, frame.roll)
    };
    let meter = RateMeter {
        limits: TRACK_LIMITS,
        step_count: STEPS_PER_BEND,
        angles_at: &angles_at,
        judged_axes: &|_| [true; 3],
    };
    meter.check(level, &rotations, problems);
}

pub fn check_camera_moves(level: &Level, problems: &mut Problems) {
    let moves = &level.camera_moves;
    let rotations: Vec<Rotation> = moves.all.iter().flat_map(rotations_of_move).collect();
    let mut cut_beats: Vec<f64> = moves.all.iter().flat_map(cuts_of_move).collect();
    cut_beats.sort_by(f64::total_cmp);

    let angles_at = |beat: f64| {
        let pose = default_camera_pose(level, moves, beat, &TrackFrame::straight);
        DVec3::from(pose.rotation.to_euler(EulerRot::YXZ))
    };
    let judged_axes = |step: Range<f64>| {
        let next_cut = cut_beats.get(cut_beats.partition_point(|&cut| cut < step.start));
        if next_cut.is_some_and(|&cut| cut <= step.end) {
            return [false; 3];
        }
        // A fly-by whips round to follow the ship, which is the point of it.
        let is_flyby = [step.start, step.end]
            .into_iter()
            .flat_map(|beat| moves.in_progress_at(beat))
            .any(|camera_move| camera_move.shot == CameraShot::Flyby);
        [!is_flyby, !is_flyby, true]
    };
    let meter = RateMeter {
        limits: CAMERA_LIMITS,
        step_count: STEPS_PER_EASING,
        angles_at: &angles_at,
        judged_axes: &judged_axes,
    };
    meter.check(level, &rotations, problems);
}

/// Lists the parts of a move in which it rotates the camera: its easings, and a launch's swing.
fn rotations_of_move(camera_move: &Placed<CameraMoveDef>) -> Vec<Rotation> {
    let span = camera_move.placement.span;
    let beats = camera_move.placement.beats(camera_move.duration_beats);
    let (ease_in, ease_out) = camera_move.fitted_easing_beats();
    let swing = camera_move.orbit.abs() + camera_move.offset.length() / UNITS_PER_RADIAN;
    let size = dvec3(swing, swing, camera_move.roll.abs());
    let easing = |beats| Rotation { kind: RotationKind::Easing, span, beats, size };

    let mut rotations = vec![easing(beats.end - ease_out..beats.end)];
    match camera_move.shot {
        CameraShot::Chase => rotations.push(easing(beats.start..beats.start + ease_in)),
        CameraShot::Launch => {
            let size = dvec3(LAUNCH_RADIANS, LAUNCH_RADIANS, 0.0);
            rotations.push(Rotation { kind: RotationKind::Launch, span, beats, size });
        }
        CameraShot::Flyby => {}
    }
    rotations.retain(|rotation| !rotation.beats.is_empty() && rotation.size != DVec3::ZERO);
    rotations
}

/// Lists the beats at which a move makes the camera jump.
fn cuts_of_move(camera_move: &Placed<CameraMoveDef>) -> impl Iterator<Item = f64> {
    let beats = camera_move.placement.beats(camera_move.duration_beats);
    let cuts_in = camera_move.ease_in_beats == 0.0 || camera_move.shot != CameraShot::Chase;
    let cuts_out = camera_move.ease_out_beats == 0.0;
    [cuts_in.then_some(beats.start), cuts_out.then_some(beats.end)].into_iter().flatten()
}

/// Measures how fast the track or the camera rotates.
struct RateMeter<'a> {
    limits: [f64; 3],
    step_count: u32,
    /// Gives the turn, pitch and roll at a beat, in radians.
    angles_at: &'a dyn Fn(f64) -> DVec3,
    /// Says on which axes the change over a range of beats counts.
    judged_axes: &'a dyn Fn(Range<f64>) -> [bool; 3],
}

impl RateMeter<'_> {
    fn check(&self, level: &Level, rotations: &[Rotation], problems: &mut Problems) {
        let intervals: Vec<Range<f64>> =
            rotations.iter().map(|rotation| rotation.beats.clone()).collect();
        let index = IntervalIndex::new(&intervals);

        let mut worst_by_table: BTreeMap<Span, Excess> = BTreeMap::new();
        for rotation in rotations {
            for (beat, axis, degrees_per_second) in self.rates_over_limit(level, &rotation.beats) {
                let involved = index.containing(beat).iter().map(|&index| &rotations[index]);
                let involved = involved.filter(|other| other.size[axis] > 0.0);
                let own_rate = |other: &Rotation| other.size[axis] / other.duration_beats();
                let fastest = involved.clone().max_by(|a, b| own_rate(a).total_cmp(&own_rate(b)));
                let Some(culprit) = fastest else { continue };

                let mut stretch = degrees_per_second / self.limits[axis];
                if culprit.kind == RotationKind::Bend && axis == PITCH_AXIS {
                    stretch = libm::pow(stretch, CLIMB_STRETCH_POWER);
                }
                let needed_beats = culprit.duration_beats() * stretch * ADVICE_MARGIN;
                let worst = worst_by_table.get(&culprit.span);
                if worst.is_none_or(|worst| needed_beats > worst.needed_beats) {
                    let (kind, is_overlapped) = (culprit.kind, involved.count() > 1);
                    let excess = Excess {
                        kind,
                        axis,
                        beat,
                        degrees_per_second,
                        needed_beats,
                        is_overlapped,
                    };
                    worst_by_table.insert(culprit.span, excess);
                }
            }
        }
        for (span, excess) in worst_by_table {
            self.warn(span, &excess, problems);
        }
    }

    /// Lists the beat, the axis and the degrees a second of each step in `beats` that is too fast.
    fn rates_over_limit(&self, level: &Level, beats: &Range<f64>) -> Vec<(f64, usize, f64)> {
        let step_beats = (beats.end - beats.start) / f64::from(self.step_count);
        let mut rates = Vec::new();

        let mut start = beats.start;
        let mut start_angles = (self.angles_at)(start);
        for step in 1..=self.step_count {
            let step_seconds = level.track.tempo.seconds_in(step_beats, start);
            if start >= level.last_beat() || step_seconds < MIN_STEP_SECONDS {
                break;
            }
            let end = beats.start + step_beats * f64::from(step);
            let end_angles = (self.angles_at)(end);
            for (axis, limit) in self.limits.into_iter().enumerate() {
                // The camera's angles wrap round, so the change is taken the short way.
                let change = (end_angles[axis] - start_angles[axis] + PI).rem_euclid(TAU) - PI;
                let rate = change.abs().to_degrees() / step_seconds;
                if rate > limit && (self.judged_axes)(start..end)[axis] {
                    rates.push((start.midpoint(end), axis, rate));
                }
            }
            (start, start_angles) = (end, end_angles);
        }
        rates
    }

    fn warn(&self, span: Span, excess: &Excess, problems: &mut Problems) {
        let subject = if excess.kind == RotationKind::Bend { "track" } else { "camera" };
        let verb = AXIS_VERBS[excess.axis];
        let beats = excess.needed_beats.ceil();
        let advice = match excess.kind {
            RotationKind::Bend | RotationKind::Launch => format!("raise `over` to {beats}"),
            RotationKind::Easing => format!(
                "give `ease_in` and `ease_out` {beats} each, or 0 for a cut, \
                 and make `over` at least their sum"
            ),
        };
        let overlap = if excess.is_overlapped { ", and let it overlap no others" } else { "" };
        let help = format!(
            "it reaches {:.0} degrees a second at beat {}, and the limit is {}: {advice}{overlap}",
            excess.degrees_per_second.ceil(),
            rounded(excess.beat),
            self.limits[excess.axis],
        );
        problems.warning(span, format!("the {subject} {verb} faster than is comfortable"), help);
    }
}
