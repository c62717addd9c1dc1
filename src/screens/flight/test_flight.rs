//! A flight inside the editor, to try the level that is being edited. It saves no replay, score or
//! progress.

use std::path::Path;
use std::sync::Arc;

use glam::vec2;
use macroquad::miniquad::KeyCode;

use super::attempt::Attempt;
use super::{FlightPlan, FlightStart, RESULT_DELAY_SECONDS};
use crate::content::Level;
use crate::controls::{Button, Controls, InputAction};
use crate::profile::CampaignRun;
use crate::render::{Align, Output};
use crate::screens::Game;
use crate::screens::style::draw_key_legend;
use crate::sim::StartPoint;
use crate::storage::LevelRef;

/// The editor starts a test flight with F5, or with F6 for the autopilot. Either key also ends one.
const TEST_FLIGHT_KEYS: [Button; 2] = [Button::Key(KeyCode::F5), Button::Key(KeyCode::F6)];

pub struct TestFlight {
    plan: FlightPlan,
    attempt: Attempt,
}

impl TestFlight {
    /// Starts to fly `level`, which is the editor's current version of the file at `path`.
    pub fn new(
        game: &mut Game,
        path: &Path,
        level: Arc<Level>,
        start: StartPoint,
        autopilot: bool,
    ) -> Self {
        let plan = FlightPlan {
            level: LevelRef::File(path.to_owned()),
            seed: game.options.seed,
            difficulty: game.options.difficulty,
            start: FlightStart {
                beat: start.beat,
                flags: level.flag_names(start.flags),
                boss_phase: start.boss_phase,
            },
            autopilot,
            campaign_run: CampaignRun::default(),
            record_path: None,
            quit_at_end: false,
            rival: None,
        };
        Self { attempt: Attempt::new(game, &plan, level, start), plan }
    }

    /// Flies on for `seconds`. Returns `None` while the flight goes on, and a one-line summary once
    /// it has ended or the designer has stopped it.
    pub fn update(&mut self, game: &mut Game, seconds: f64) -> Option<String> {
        if game.controls.was_pressed(InputAction::Restart) {
            let setup = self.attempt.sim.setup().clone();
            self.attempt = Attempt::new(game, &self.plan, setup.level, setup.start);
        }
        self.attempt.advance(game, seconds);

        let is_over = self.attempt.view.seconds_since_end() >= RESULT_DELAY_SECONDS;
        (is_over || self.is_stop_requested(&game.controls)).then(|| self.summary())
    }

    fn is_stop_requested(&self, controls: &Controls) -> bool {
        controls.was_pressed(InputAction::Pause)
            || controls.buttons_pressed().iter().any(|button| TEST_FLIGHT_KEYS.contains(button))
            || self.attempt.is_interrupted(controls)
    }

    fn summary(&self) -> String {
        let report = self.attempt.sim.report();
        let start_beat = self.attempt.sim.setup().start.beat;
        let hits = match report.hits {
            1 => "1 hit".to_owned(),
            count => format!("{count} hits"),
        };
        format!("Flew from beat {start_beat:.1} to {:.1}, with {hits}", report.beat)
    }

    pub fn draw(&mut self, game: &mut Game) {
        let Attempt { view, timestep, .. } = &mut self.attempt;
        view.comfort.clone_from(&game.settings.value.comfort);
        let scene = view.scene(timestep.tick_fraction, Output::Window.aspect());
        game.draw_scene(&scene, &Output::Window);

        let prompts = game.controls.prompts();
        let stop_key = if self.plan.autopilot { "F6" } else { "F5" };
        let restart_key = prompts.button_label(InputAction::Restart);
        let beat = format!("{:03.0}", view.beat().floor());
        let legend = [(stop_key, "EDIT"), (&restart_key, "AGAIN"), (&beat, "BEAT")];
        game.draw_overlay(|canvas| {
            self.attempt.draw_hud(canvas, &scene, &prompts);
            let legend_center = vec2(canvas.size().x / 2.0, canvas.size().y - 30.0);
            draw_key_legend(canvas, legend_center, Align::Center, &legend);
        });
    }
}
