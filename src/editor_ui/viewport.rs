//! The game's own picture of the level at the cursor, and its two cameras.

use std::sync::Arc;

use egui_macroquad::egui::{self, Rect};
use glam::{Quat, Vec3, vec3};

use super::sight::Sight;
use crate::content::Level;
use crate::render::{DrawOptions, Output, Quality};
use crate::screens::{Game, panels};
use crate::sim::{Input, Moment, RunSetup, Sim, StartPoint};
use crate::view::View;
use crate::view::scene::{Camera, Scene};

/// A boss is shown after at most this much of its entrance.
const BOSS_SECONDS: f64 = 2.6;
/// A picture is drawn again and again for this long, until the flash limit has stopped dimming it.
const SETTLE_SECONDS: f64 = 1.0;

/// The free camera circles a point that moves along with the cursor.
#[derive(Clone, Copy, PartialEq)]
pub struct Orbit {
    target: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: vec3(0.0, 7.0, 0.0), yaw: 0.0, pitch: -0.17, distance: 30.0 }
    }
}

impl Orbit {
    fn camera(&self, aspect: f32) -> Camera {
        let rotation = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch);
        let eye = self.target + rotation * Vec3::Z * self.distance;
        let half_height = 0.42 * (1.3 / aspect).max(1.0);
        Camera { eye: eye.with_y(eye.y.max(0.5)), rotation, tan_half_fov: half_height, aspect }
    }
}

struct Shown {
    level: Arc<Level>,
    from: (StartPoint, Option<Orbit>, [u32; 4], glam::UVec2),
    scene: Scene,
}

pub struct Viewport {
    pub rect: Rect,
    pub is_free: bool,
    pub orbit: Orbit,
    /// Seconds since the picture last changed.
    pub age: f64,
    was_settled: bool,
    shown: Option<Shown>,
    picture: Option<Output>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            rect: Rect::NOTHING,
            is_free: true,
            orbit: Orbit::default(),
            age: 0.0,
            was_settled: false,
            shown: None,
            picture: None,
        }
    }
}

/// The tick just before `beat`, when what stands on that beat has not yet been passed.
fn moment_before(level: &Level, beat: f64) -> Moment {
    Moment::at(level, level.track.tick_at_beat(beat).saturating_sub(1))
}

/// Motion follows from the beat alone, so nothing is played up to it, apart from a boss's entrance.
fn run_at(setup: RunSetup) -> Sim {
    let (level, now) = (setup.level.clone(), moment_before(&setup.level, setup.start.beat));
    let is_fight = level.boss.is_some() && now.beat > level.length;
    let beat = if is_fight {
        level.length.max(now.beat - level.track.seconds_to_beats(BOSS_SECONDS))
    } else {
        now.beat
    };
    let mut sim = Sim::new(RunSetup { start: StartPoint { beat, ..setup.start }, ..setup });
    while sim.now().tick < now.tick && sim.outcome().is_none() {
        sim.step(Input::default());
    }
    sim
}

impl Viewport {
    pub fn sight(&self, level: &Level, cursor: f64) -> Sight {
        let flight = self.shown.as_ref().filter(|_| !self.is_free).map(|shown| shown.scene.camera);
        let camera = flight.unwrap_or_else(|| self.orbit.camera(self.rect.aspect_ratio()));
        Sight { rect: self.rect, camera, now: moment_before(level, cursor), cursor }
    }

    /// Takes the room that the panels leave, and works out the picture of `setup` at its start.
    pub fn frame(&mut self, context: &egui::Context, setup: RunSetup, game: &Game) {
        self.rect = context.available_rect();
        let margins = panels::panel_margins(context);
        let (level, output) = (setup.level.clone(), Output::Inset(margins));
        let from = (setup.start, self.is_free.then_some(self.orbit), margins, output.size());
        if self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.from == from && Arc::ptr_eq(&shown.level, &level))
        {
            return;
        }
        let camera = from.1.map(|orbit| orbit.camera(output.aspect()));
        let mut view =
            View::frozen(game.library.clone(), level.clone(), run_at(setup).snapshot(), camera);
        view.comfort.clone_from(&game.settings.value.comfort);
        (self.shown, self.age) =
            (Some(Shown { level, from, scene: view.scene(1.0, output.aspect()) }), 0.0);
    }

    pub fn draw(&mut self, game: &mut Game) {
        let Some(Shown { scene, from: (.., margins, size), .. }) = &self.shown else { return };
        self.picture.take_if(|picture| picture.size() != *size);
        let picture = self.picture.get_or_insert_with(|| Output::offscreen(*size));
        let is_settled = self.age >= SETTLE_SECONDS;
        if !is_settled {
            game.draw_scene(scene, picture);
        } else if !self.was_settled {
            // One frame can take its time, however slow the machine.
            let quality =
                game.settings.value.display.quality.fixed_quality().unwrap_or(Quality::High);
            game.renderer.draw(scene, DrawOptions::full(picture, quality));
        }
        self.was_settled = is_settled;
        game.renderer.blit(picture, &Output::Inset(*margins));
    }

    pub fn turn(&mut self, by: egui::Vec2) {
        self.is_free |= by != egui::Vec2::ZERO;
        self.orbit.yaw -= by.x * 0.005;
        self.orbit.pitch = (self.orbit.pitch - by.y * 0.005).clamp(-1.5, 0.2);
    }

    pub fn slide(&mut self, by: egui::Vec2) {
        let camera = self.orbit.camera(self.rect.aspect_ratio());
        let units_a_point = 2.0 * camera.tan_half_fov * self.orbit.distance / self.rect.height();
        self.is_free |= by != egui::Vec2::ZERO;
        self.orbit.target += camera.rotation * vec3(-by.x, by.y, 0.0) * units_a_point;
    }

    pub fn zoom(&mut self, notch: f32) {
        self.is_free = true;
        self.orbit.distance = (self.orbit.distance * 0.87f32.powf(notch)).clamp(6.0, 160.0);
    }
}
