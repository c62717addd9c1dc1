//! The 3D view: the game's own picture of the level at the cursor, from either of two cameras.
//!
//! The *flight camera* is the one that the player has. The *free camera* orbits a point that moves
//! along the track with the cursor.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui_macroquad::egui::{self, Rect};
use glam::{Quat, UVec2, Vec3, vec3};

use super::track_space::TrackSpace;
use super::view_projection::ViewProjection;
use crate::content::Level;
use crate::render::{DrawOptions, Output, Quality};
use crate::screens::{Game, panels};
use crate::sim::{Moment, PhasePreview, RunSetup, Sim, StartPoint};
use crate::view::scene::{Camera, Scene, TrackCurve};
use crate::view::{Comfort, View};

/// A new scene is drawn on every frame for this long, so that the flash limiter can settle. After
/// that it is drawn once more, at full quality, and that picture is reused.
const SETTLE_SECONDS: f64 = 1.0;

/// The tangent of half of the free camera's vertical field of view.
const TAN_HALF_FOV: f32 = 0.42;
/// In a view narrower than this, the vertical field of view grows so that the horizontal one stays.
const MIN_ASPECT_RATIO: f32 = 1.3;
/// The free camera stays at least this many world units above the track's floor.
const MIN_EYE_HEIGHT: f32 = 0.5;
/// The free camera's pitch in radians, from nearly straight down to slightly upwards.
const PITCH_RANGE: RangeInclusive<f32> = -1.5..=0.2;
/// The free camera's distance from its target, in world units.
const DISTANCE_RANGE: RangeInclusive<f32> = 6.0..=160.0;
const RADIANS_PER_POINT_DRAGGED: f32 = 0.005;
/// Each notch of the wheel multiplies the free camera's distance by this.
const DISTANCE_FACTOR_PER_NOTCH: f32 = 0.87;

/// The free camera. Its angles are in radians, and its target is relative to the track at the
/// cursor, so the camera turns and rolls with the track.
#[derive(Clone, Copy, PartialEq)]
struct OrbitCamera {
    target: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self { target: vec3(0.0, 7.0, 0.0), yaw: 0.0, pitch: -0.17, distance: 30.0 }
    }
}

impl OrbitCamera {
    fn camera(&self, aspect: f32) -> Camera {
        let rotation = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch);
        let mut eye = self.target + rotation * Vec3::Z * self.distance;
        eye.y = eye.y.max(MIN_EYE_HEIGHT);
        let tan_half_fov = TAN_HALF_FOV * (MIN_ASPECT_RATIO / aspect).max(1.0);
        Camera { eye, rotation, tan_half_fov, aspect }
    }
}

/// Everything other than the level that decides what the view shows.
#[derive(PartialEq)]
struct SceneInputs {
    start: StartPoint,
    /// This is `None` when the flight camera is in use.
    free_camera: Option<OrbitCamera>,
    /// The pixels that the panels take at the window's left, right, top and bottom.
    margins: [u32; 4],
    /// The view's size in pixels.
    size: UVec2,
}

/// A scene, kept with what it was built from so that it is rebuilt only when that changes.
struct CachedScene {
    level: Arc<Level>,
    inputs: SceneInputs,
    scene: Scene,
}

pub struct Viewport {
    /// The part of the window that the view fills.
    pub rect: Rect,
    pub uses_free_camera: bool,
    free_camera: OrbitCamera,
    /// The time since the scene was last rebuilt.
    pub seconds_since_change: f64,
    /// Whether `picture` holds the last, full-quality drawing of the scene.
    is_picture_final: bool,
    cached_scene: Option<CachedScene>,
    /// The render target that the scene is drawn into, and that is copied to the window.
    picture: Option<Output>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            rect: Rect::NOTHING,
            uses_free_camera: true,
            free_camera: OrbitCamera::default(),
            seconds_since_change: 0.0,
            is_picture_final: false,
            cached_scene: None,
            picture: None,
        }
    }
}

impl Viewport {
    pub fn projection(&self, level: &Level, cursor_beat: f64) -> ViewProjection {
        // The scene has the camera as it is drawn, after the track and any camera move have turned
        // it.
        let (camera, curve) = match &self.cached_scene {
            Some(CachedScene { scene, .. }) => (scene.camera, scene.track.curve.clone()),
            None => (self.free_camera.camera(self.rect.aspect_ratio()), TrackCurve::default()),
        };
        let now = moment_before(level, cursor_beat);
        ViewProjection { rect: self.rect, camera, track: TrackSpace::new(curve), now, cursor_beat }
    }

    /// Takes the space that the panels have left, and builds the scene at the start of `setup`.
    pub fn update(&mut self, context: &egui::Context, mut setup: RunSetup, game: &Game) {
        self.rect = context.available_rect();
        let margins = panels::panel_margins(context);
        let output = Output::Inset(margins);
        let level = setup.level.clone();
        let inputs = SceneInputs {
            start: setup.start,
            free_camera: self.uses_free_camera.then_some(self.free_camera),
            margins,
            size: output.size(),
        };
        let is_up_to_date =
            |cached: &CachedScene| cached.inputs == inputs && Arc::ptr_eq(&cached.level, &level);
        if self.cached_scene.as_ref().is_some_and(is_up_to_date) {
            return;
        }

        let camera = inputs.free_camera.map(|orbit| orbit.camera(output.aspect()));
        setup.start.beat = moment_before(&level, setup.start.beat).beat;
        let snapshot = Sim::preview(setup);
        let mut view = View::frozen(game.library.clone(), level.clone(), snapshot, camera);
        view.comfort = with_bends_shown(&game.settings.value.comfort);
        let scene = view.scene(1.0, output.aspect());
        self.cached_scene = Some(CachedScene { level, inputs, scene });
        self.seconds_since_change = 0.0;
    }

    pub fn draw(&mut self, game: &mut Game) {
        let Some(CachedScene { scene, inputs, .. }) = &self.cached_scene else { return };
        self.picture.take_if(|picture| picture.size() != inputs.size);
        let picture = self.picture.get_or_insert_with(|| Output::offscreen(inputs.size));

        let is_settled = self.seconds_since_change >= SETTLE_SECONDS;
        if !is_settled {
            game.draw_scene(scene, picture);
        } else if !self.is_picture_final {
            // This is drawn only once, so even a slow machine can afford high quality.
            let quality =
                game.settings.value.display.quality.fixed_quality().unwrap_or(Quality::High);
            game.renderer.draw(scene, DrawOptions::still(picture, quality));
        }
        self.is_picture_final = is_settled;
        game.renderer.blit(picture, &Output::Inset(inputs.margins));
    }

    pub fn reset_free_camera(&mut self) {
        self.free_camera = OrbitCamera::default();
    }

    /// Turns the free camera about its target, for a drag of `delta` points, and switches to it.
    pub fn orbit(&mut self, delta: egui::Vec2) {
        self.uses_free_camera |= delta != egui::Vec2::ZERO;
        self.free_camera.yaw -= delta.x * RADIANS_PER_POINT_DRAGGED;
        let pitch = self.free_camera.pitch - delta.y * RADIANS_PER_POINT_DRAGGED;
        self.free_camera.pitch = pitch.clamp(*PITCH_RANGE.start(), *PITCH_RANGE.end());
    }

    /// Moves the free camera so that its target follows a drag of `delta` points, and switches
    /// to it.
    pub fn pan(&mut self, delta: egui::Vec2) {
        self.uses_free_camera |= delta != egui::Vec2::ZERO;
        let camera = self.free_camera.camera(self.rect.aspect_ratio());
        let units_per_point =
            2.0 * camera.tan_half_fov * self.free_camera.distance / self.rect.height();
        self.free_camera.target += camera.rotation * vec3(-delta.x, delta.y, 0.0) * units_per_point;
    }

    /// Moves the free camera nearer for positive `notches` of the wheel, and switches to it.
    pub fn zoom(&mut self, notches: f32) {
        self.uses_free_camera = true;
        let distance = self.free_camera.distance * DISTANCE_FACTOR_PER_NOTCH.powf(notches);
        self.free_camera.distance = distance.clamp(*DISTANCE_RANGE.start(), *DISTANCE_RANGE.end());
    }
}

/// The player's comfort options, without those that would hide a bend from its designer.
fn with_bends_shown(comfort: &Comfort) -> Comfort {
    // With no camera roll at all, the track itself is drawn without its rolls.
    let camera_roll = if comfort.camera_roll == 0.0 { 1.0 } else { comfort.camera_roll };
    Comfort { flat_track: false, camera_roll, ..comfort.clone() }
}

/// The tick just before `beat`, when the ship has not yet passed the objects on that beat. But from
/// the level's end onwards, it is never a tick before the boss has come.
fn moment_before(level: &Level, beat: f64) -> Moment {
    let fight = PhasePreview::new(level, 0).filter(|_| beat >= level.length);
    let tick = level.track.tick_at_beat(beat).saturating_sub(1);
    Moment::at(level, tick.max(fight.map_or(0, |fight| fight.arrival.tick)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comfort_options_hide_no_bend_and_are_otherwise_kept() {
        let flat =
            Comfort { flat_track: true, camera_roll: 0.0, shake: 0.25, ..Comfort::default() };
        let shown = with_bends_shown(&flat);
        assert!(!shown.flat_track && shown.camera_roll > 0.0);
        assert_eq!(shown.shake, 0.25);
    }
}
