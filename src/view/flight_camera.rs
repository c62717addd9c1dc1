//! Places the track and the camera in a frame's scene, as the player's comfort options allow.

use glam::{DVec3, Quat, Vec3, vec3};

use super::scene::{Camera, SceneTrack};
use super::{FrameTime, View};
use crate::content::ride::{CameraInputs, CameraPose, MIN_UNCROPPED_ASPECT, TrackFrame};

/// The track is bent for this far ahead of the ship, times the frame's `range_scale`.
const BENT_DISTANCE_AHEAD: f64 = 480.0;
/// It is bent for this far behind, unless a camera move may look back at more.
const BENT_DISTANCE_BEHIND: f64 = 64.0;

const MAX_SHAKE_OFFSET: f32 = 0.22;
const MAX_SHAKE_ROLL_RADIANS: f32 = 0.012;
/// The rates of the shake's x, y and roll. They differ so that the motion looks irregular.
const SHAKE_RADIANS_PER_SECOND: [f64; 3] = [61.0, 47.0, 39.0];

impl View {
    fn is_track_straight(&self) -> bool {
        self.comfort.flat_track || self.is_route_straight()
    }

    /// Returns the frame that the player sees at a distance along the track.
    fn track_frame_at(&self, distance: f64, now: &FrameTime) -> TrackFrame {
        if self.is_track_straight() {
            return TrackFrame::straight(distance);
        }
        let frame = self.route_frame_at(distance, now);
        // If only the camera stayed level, left would no longer be left on a rolled track.
        if self.comfort.camera_roll == 0.0 { TrackFrame { roll: 0.0, ..frame } } else { frame }
    }

    /// Returns whether the camera may be anywhere but in its usual place behind the ship.
    pub(super) fn is_camera_directed(&self, now: &FrameTime) -> bool {
        let mut moves = self.level.camera_moves.in_progress_at(now.beat);
        self.free_camera.is_some() || moves.any(|camera_move| camera_move.moves_the_eye())
    }

    pub(super) fn scene_track(&self, now: &FrameTime, range_scale: f32) -> SceneTrack {
        if self.is_track_straight() {
            return SceneTrack::straight(now.distance);
        }
        let ahead = BENT_DISTANCE_AHEAD * f64::from(range_scale);
        let behind = if self.is_camera_directed(now) { ahead } else { BENT_DISTANCE_BEHIND };
        SceneTrack::bent(now.distance, -behind..ahead, |distance| {
            self.track_frame_at(distance, now)
        })
    }

    /// Returns the camera for a scene that shows the instant `now` on `track`, and the camera's
    /// position in track space. `shake_seconds` is the time that drives the shake.
    pub(super) fn camera(
        &self,
        now: &FrameTime,
        shake_seconds: f64,
        track: &SceneTrack,
        aspect: f32,
    ) -> (Camera, Vec3) {
        if let Some(camera) = self.free_camera {
            // The editor's camera is fixed to the track where the ship is.
            let eye = track.curve.transform_at(0.0).transform_point3(camera.eye);
            let rotation = track.curve.section_at(0.0).rotation() * camera.rotation;
            return (Camera { eye, rotation, ..camera }, camera.eye);
        }

        let follow = self.follow_camera_at(now);
        let inputs = CameraInputs {
            beat: now.beat,
            distance: now.distance,
            ship: self.ship_position(now).truncate().as_dvec2(),
            chase_position: follow.chase_position(),
            field_of_view: self.comfort.field_of_view,
            roll_scale: self.comfort.camera_roll,
            frame_at: &|distance| self.track_frame_at(distance, now),
        };
        let pose = CameraPose::new(&self.level, inputs);

        let shake = (follow.shake_strength() + pose.shake as f32) * self.comfort.shake as f32;
        let [shake_x, shake_y, shake_roll] =
            SHAKE_RADIANS_PER_SECOND.map(|rate| libm::sin(shake_seconds * rate) as f32 * shake);
        let roll = follow.lean_radians() * self.comfort.camera_roll as f32
            + shake_roll * MAX_SHAKE_ROLL_RADIANS;
        let kick = self.visual_effects.camera_kick(now) * self.comfort.shake as f32;
        let rotation = pose.rotation.as_quat();
        let from_origin: DVec3 = pose.eye - track.origin;
        let camera = Camera {
            eye: from_origin.as_vec3() + rotation * vec3(shake_x, shake_y, 0.0) * MAX_SHAKE_OFFSET,
            rotation: Quat::from_rotation_y(self.camera_yaw)
                * rotation
                * Quat::from_rotation_z(roll),
            tan_half_fov: pose.tan_half_fov as f32
                * (1.0 + kick)
                * (MIN_UNCROPPED_ASPECT as f32 / aspect).max(1.0),
            aspect,
        };
        (camera, pose.track_eye.as_vec3())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Input, Sim};
    use crate::testing::{builtin_library, setup_for_level};
    use crate::view::Comfort;
    use crate::view::scene::Scene;

    /// Returns the scene in the middle of a climbing, banked turn.
    fn scene_in_bend(comfort: Comfort) -> Scene {
        let setup = setup_for_level(
            "name = 'Bank'\nlength = 16\nbend = [{ beat = 0, turn = 60, climb = 30, roll = -80 }]",
        );
        let mut sim = Sim::new(setup.clone());
        while sim.now().beat < 2.0 {
            sim.step(Input::default());
        }
        let mut view = View::new(builtin_library(), setup.level, sim.snapshot());
        view.comfort = comfort;
        view.scene(1.0, 16.0 / 9.0)
    }

    fn horizon_tilt(scene: &Scene) -> f32 {
        (scene.camera.rotation * Vec3::X).y.abs()
    }

    #[test]
    fn less_camera_roll_tilts_the_horizon_less_and_none_keeps_it_level() {
        let [full, half, none] = [1.0, 0.5, 0.0]
            .map(|camera_roll| scene_in_bend(Comfort { camera_roll, ..Comfort::default() }));
        assert!(horizon_tilt(&full) > 0.6 && horizon_tilt(&half) < horizon_tilt(&full) - 0.2);
        assert!(horizon_tilt(&none) < 1e-5);
        assert!(none.track.forward().x > 0.3, "the track should still turn");
    }

    #[test]
    fn a_flat_track_is_straight_and_on_the_ground() {
        let scene = scene_in_bend(Comfort { flat_track: true, ..Comfort::default() });
        assert_eq!(scene.track.curve.to_scene(vec3(1.0, 2.0, -100.0)), vec3(1.0, 2.0, -100.0));
        assert!(horizon_tilt(&scene) < 1e-5);
    }
}
