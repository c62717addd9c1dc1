//! Works out where the flight camera is, from the ship's position, the track and the level's moves.
//!
//! This keeps no state, so `check` can ask what a player would see at any beat. The view adds what
//! depends on the run: smoothing, keeping out of walls, and the shake of a hit.

use std::f64::consts::PI;

use glam::{DQuat, DVec2, DVec3, dvec2};

use super::TrackFrame;
use super::camera_moves::{CameraAdjustment, CameraMoves};
use crate::content::motion::smoothstep;
use crate::content::{Level, START_HEIGHT};

/// The vertical field of view in degrees, unless the player has chosen another.
pub const DEFAULT_FIELD_OF_VIEW: f64 = 58.0;

/// A frame that is narrower than this gets a taller field of view, so that the sides of the track
/// stay visible.
pub const MIN_UNCROPPED_ASPECT: f64 = 1.3;
/// The camera starts to turn after the ship when it is the first fraction of the way to the frame's
/// edge, and never lets it pass the second.
const SHIP_FRAMING_LIMITS: [f64; 2] = [0.73, 0.85];

/// The camera moves by these fractions of the ship's offset from its starting position, so that the
/// ship and its targets move about the frame. It follows more of the height, so that at the top of
/// the corridor it is still above the ship.
const FOLLOW_FRACTIONS: DVec2 = dvec2(0.62, 0.85);
/// The camera is above the ship, so that the ship does not hide what it is aiming at.
const HEIGHT_ABOVE_SHIP: f64 = 2.5;
const DISTANCE_BEHIND_SHIP: f64 = 9.0;
const PITCH_RADIANS: f64 = -0.09;
/// A moved camera keeps the point this far ahead of the ship in the same place in the frame.
const FRAMED_DISTANCE_AHEAD: f64 = 12.0;
/// A camera that has circled the ship by this many radians looks straight at it.
const FULL_AIM_ORBIT: f64 = 1.0;
/// The camera stays this far above the floor.
const MIN_HEIGHT: f64 = 1.0;

/// The camera anticipates a bend by comparing the track at the ship with the track this far ahead.
const LOOK_AHEAD_SECONDS: f64 = 0.8;
/// It turns towards the bend, leans into it, and rises to see over a crest or down a dive.
const TURN_INTO_BEND: Response = Response { gain: 0.4, limit: 0.24 };
const PITCH_INTO_BEND: Response = Response { gain: 0.3, limit: 0.14 };
const LEAN_INTO_BEND: Response = Response { gain: 0.55, limit: 0.26 };
const RISE_OVER_CREST: Response = Response { gain: 5.0, limit: 2.0 };

/// The field of view widens by up to this many degrees between these two speeds.
const SPEED_WIDENING_DEGREES: f64 = 16.0;
const SPEED_WIDENING_RANGE: [f64; 2] = [36.0, 170.0];
/// It widens by this many more in a vertical dive.
const DIVE_WIDENING_DEGREES: f64 = 20.0;

/// How strongly the camera answers a change of angle: in proportion to a small one, and levelling
/// off smoothly at a limit.
struct Response {
    gain: f64,
    limit: f64,
}

impl Response {
    fn to(&self, radians: f64) -> f64 {
        self.limit * libm::tanh(radians * self.gain / self.limit)
    }
}

/// Returns the x and y of the chase camera in track space, for a ship at that x and y.
pub fn chase_position(ship: DVec2) -> DVec2 {
    let ship_start = dvec2(0.0, START_HEIGHT);
    ship_start + (ship - ship_start) * FOLLOW_FRACTIONS + DVec2::Y * HEIGHT_ABOVE_SHIP
}

/// All that decides the camera's pose, apart from the level.
#[derive(Clone, Copy)]
pub struct CameraInputs<'a> {
    pub beat: f64,
    /// How far along the track the ship is.
    pub distance: f64,
    /// The ship's x and y.
    pub ship: DVec2,
    /// The camera's x and y before any bend or move. See [`chase_position`].
    pub chase_position: DVec2,
    /// The player's field of view, in degrees.
    pub field_of_view: f64,
    /// How much the player lets the camera roll, from 0 to 1.
    pub roll_scale: f64,
    /// Gives the frame at a distance along the track. Comfort options can differ from the level.
    pub frame_at: &'a dyn Fn(f64) -> TrackFrame,
}

/// The flight camera at one instant.
#[derive(Clone, Copy, Debug)]
pub struct CameraPose {
    /// The position in world space.
    pub eye: DVec3,
    /// The position in track space: x, y, and the distance behind the ship.
    pub track_eye: DVec3,
    /// With no rotation, the camera looks along -z.
    pub rotation: DQuat,
    /// The tangent of half the vertical field of view.
    pub tan_half_fov: f64,
    /// How hard the level's moves shake the camera. It is not applied yet.
    pub shake: f64,
}

impl CameraPose {
    pub fn new(level: &Level, inputs: CameraInputs<'_>) -> Self {
        Self::with_moves(level, &level.camera_moves, inputs)
    }

    /// Returns the pose that the camera would have if `moves` were the level's own.
    pub fn with_moves(level: &Level, moves: &CameraMoves, inputs: CameraInputs<'_>) -> Self {
        let CameraInputs { beat, distance, frame_at, .. } = inputs;
        let moves = moves.adjustment_at(beat, distance, &level.track);
        let speed = level.track.speed_at(beat);
        let at_ship = frame_at(distance);
        // The distance comes from the timeline, so that it is smooth even where the speed jumps.
        let later_beat = level.track.tempo.beat_after(beat, LOOK_AHEAD_SECONDS);
        let look_ahead = level.track.distance_at(later_beat) - level.track.distance_at(beat);
        let ahead = frame_at(distance + look_ahead);

        let rise = RISE_OVER_CREST.to(at_ship.pitch - ahead.pitch).max(0.0);
        let chase_eye = (inputs.chase_position + DVec2::Y * rise).extend(DISTANCE_BEHIND_SHIP);
        let ship = inputs.ship.extend(0.0);
        let (track_eye, aim_at_ship) = moved_eye(chase_eye, ship, &moves);

        let to_world = |point: DVec3| frame_at(distance - point.z).to_world(point.truncate());
        let eye = to_world(track_eye);
        let target = to_world(ship - DVec3::Z * FRAMED_DISTANCE_AHEAD * (1.0 - aim_at_ship));
        let chase_rotation = chase_rotation(at_ship, ahead, inputs.roll_scale);
        let angles_from = |eye: DVec3| yaw_and_pitch(chase_rotation.inverse() * (target - eye));
        // The chase camera does not look straight at the target, and a moved one misses it by the
        // same angles, until it leaves the chase altogether.
        let miss =
            (dvec2(0.0, PITCH_RADIANS) - angles_from(to_world(chase_eye))) * (1.0 - aim_at_ship);
        let aimed_angles = angles_from(eye) + miss;

        let fov_degrees = inputs.field_of_view + widening_degrees(speed, at_ship.pitch);
        let tan_half_fov = libm::tan(fov_degrees.to_radians() / 2.0) / moves.zoom;
        let ship_angles = yaw_and_pitch(chase_rotation.inverse() * (to_world(ship) - eye));
        let angles = aimed_angles + turn_to_keep_in_frame(ship_angles - aimed_angles, tan_half_fov);
        let rotation = chase_rotation
            * DQuat::from_rotation_y(angles.x)
            * DQuat::from_rotation_x(angles.y)
            * DQuat::from_rotation_z(scaled_roll(moves.roll, inputs.roll_scale));

        Self { eye, track_eye, rotation, tan_half_fov, shake: moves.shake }
    }
}

/// Applies the level's moves to the chase camera's position. Also returns how far they take it out
/// of the chase, from 0 to 1, at which it looks straight at the ship.
fn moved_eye(chase_eye: DVec3, ship: DVec3, moves: &CameraAdjustment) -> (DVec3, f64) {
    let mut eye = ship + DQuat::from_rotation_y(moves.orbit) * (chase_eye + moves.offset - ship);
    let angle_from_behind = ((moves.orbit + PI).rem_euclid(2.0 * PI) - PI).abs();
    let mut aim_at_ship = smoothstep((angle_from_behind / FULL_AIM_ORBIT).min(1.0));
    if let Some((position, weight)) = moves.fixed_position {
        eye = eye.lerp(position, weight);
        aim_at_ship = aim_at_ship.max(weight);
    }
    (eye.with_y(eye.y.max(MIN_HEIGHT)), aim_at_ship)
}

/// Returns the orientation of the track at the ship, turned and leaning into the bend ahead.
fn chase_rotation(at_ship: TrackFrame, ahead: TrackFrame, roll_scale: f64) -> DQuat {
    let turn_ahead = ahead.heading - at_ship.heading;
    let lean = -LEAN_INTO_BEND.to(turn_ahead) * roll_scale;
    let frame = TrackFrame {
        heading: at_ship.heading + TURN_INTO_BEND.to(turn_ahead),
        pitch: at_ship.pitch + PITCH_INTO_BEND.to(ahead.pitch - at_ship.pitch),
        roll: scaled_roll(at_ship.roll, roll_scale) + lean,
        ..at_ship
    };
    frame.rotation()
}

/// Scales a small roll by `scale`. Half a turn and a whole one are kept as they are, or the camera
/// would be left at an angle to the controls. At a scale of 0 there is no roll at all.
fn scaled_roll(roll: f64, scale: f64) -> f64 {
    if scale == 0.0 { 0.0 } else { roll - (1.0 - scale) * libm::sin(2.0 * roll) / 2.0 }
}

/// Returns the yaw and the pitch that the camera must add to keep the ship in the narrowest frame.
/// A bend or a zoom could otherwise lose a ship that is at the edge of the corridor.
fn turn_to_keep_in_frame(ship_angles: DVec2, tan_half_fov: f64) -> DVec2 {
    let excess = |angle: f64, tan_edge: f64| {
        let [start, limit] = SHIP_FRAMING_LIMITS.map(|fraction| fraction * libm::atan(tan_edge));
        let past_start = (angle.abs() - start).max(0.0);
        let allowed = Response { gain: 1.0, limit: limit - start }.to(past_start);
        (past_start - allowed).copysign(angle)
    };
    dvec2(
        excess(ship_angles.x, tan_half_fov * MIN_UNCROPPED_ASPECT),
        excess(ship_angles.y, tan_half_fov),
    )
}

/// Returns the angles to the left of -z and above it at which `direction` points.
fn yaw_and_pitch(direction: DVec3) -> DVec2 {
    let yaw = libm::atan2(-direction.x, -direction.z);
    dvec2(yaw, libm::atan2(direction.y, libm::hypot(direction.x, direction.z)))
}

/// Returns how much wider than usual the view is, which is how speed and dives are felt.
fn widening_degrees(speed: f64, pitch: f64) -> f64 {
    let [slow, fast] = SPEED_WIDENING_RANGE;
    let for_speed = smoothstep(((speed - slow) / (fast - slow)).clamp(0.0, 1.0));
    SPEED_WIDENING_DEGREES * for_speed + DIVE_WIDENING_DEGREES * libm::sin(-pitch).max(0.0)
}
