//! A flight of a level that is being edited. It keeps nothing: no replay, score or progress.

use std::path::Path;
use std::sync::Arc;

use glam::vec2;
use macroquad::miniquad::KeyCode;

use super::attempt::Attempt;
use super::{FlightPlan, RESULT_DELAY};
use crate::content::Level;
use crate::controls::{Button, InputAction};
use crate::render::{Align, Output};
use crate::screens::style::draw_key_legend;
use crate::screens::{Game, hud};
use crate::sim::StartPoint;
use crate::storage::LevelRef;

pub struct TestFlight {
    plan: FlightPlan,
    attempt: Attempt,
}

impl TestFlight {
    pub fn new(
        game: &mut Game,
        file: &Path,
        level: Arc<Level>,
        start: StartPoint,
        autopilot: bool,
    ) -> Self {
        let (seed, difficulty) = (game.options.seed, game.options.difficulty);
        let file = LevelRef::File(file.to_owned());
        let plan = FlightPlan {
            level: file,
            seed,
            difficulty,
            start_beat: start.beat,
            autopilot,
            record_path: None,
            quit_at_end: false,
        };
        Self { attempt: Attempt::new(game, &plan, level, start), plan }
    }

    /// Once it is over or has been left, a line on how it went.
    pub fn update(&mut self, game: &mut Game, seconds: f64) -> Option<String> {
        if game.controls.was_pressed(InputAction::Restart) {
            let setup = self.attempt.sim.setup().clone();
            self.attempt = Attempt::new(game, &self.plan, setup.level, setup.start);
        }
        self.attempt.advance(game, seconds);
        let controls = &game.controls;
        let is_left = controls.was_pressed(InputAction::Pause)
            || [KeyCode::F5, KeyCode::F6]
                .iter()
                .any(|key| controls.buttons_pressed().contains(&Button::Key(*key)))
            || (controls.is_interrupted() && !self.plan.autopilot);
        (is_left || self.attempt.view.seconds_since_end() >= RESULT_DELAY).then(|| {
            let (report, from) = (self.attempt.sim.report(), self.attempt.sim.setup().start.beat);
            let hits =
                if report.hits == 1 { "1 hit".to_owned() } else { format!("{} hits", report.hits) };
            format!("Flew from beat {from:.1} to {:.1}, with {hits}", report.beat)
        })
    }

    pub fn draw(&mut self, game: &mut Game) {
        let Attempt { sim, view, timestep: pace, .. } = &mut self.attempt;
        view.comfort.clone_from(&game.settings.value.comfort);
        let (scene, prompts) =
            (view.scene(pace.tick_fraction, Output::Window.aspect()), game.controls.prompts());
        game.draw_scene(&scene, &Output::Window);
        game.draw_overlay(|canvas| {
            hud::draw(canvas, view, &scene, pace.tick_fraction, sim.setup().max_shield(), &prompts);
            let (foot, beat) = (
                canvas.size() * vec2(0.5, 1.0) - vec2(0.0, 30.0),
                format!("{:03.0}", view.beat().floor()),
            );
            let (back, again) = (
                if self.plan.autopilot { "F6" } else { "F5" },
                prompts.button_label(InputAction::Restart),
            );
            draw_key_legend(
                canvas,
                foot,
                Align::Center,
                &[(back, "EDIT"), (&again, "AGAIN"), (&beat, "BEAT")],
            );
        });
    }
}
