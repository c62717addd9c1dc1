//! Flying a level: pausing it, showing its result, and reloading it when it is saved.

mod attempt;
mod menus;
mod test_flight;

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Vec3, dvec3, vec2};

use super::menu::{MenuExit, MenuStack};
use super::style::draw_key_legend;
use super::{Game, Screen, TitleScreen, Transition, hud};
use crate::content::format::ObstacleShape;
use crate::content::tuning::Difficulty;
use crate::content::{Level, ObstacleGeometry};
use crate::controls::{InputAction, TouchLayout};
use crate::failure::{Failure, print_error};
use crate::render::{Align, Output};
use crate::sim::{Outcome, StartPoint};
use crate::storage::{FileWatcher, LevelRef};
use crate::view::scene::{MeshInstance, MeshSource, Scene};
use attempt::Attempt;
pub use test_flight::TestFlight;

/// The result waits this long, so that the end is seen and a key held in the last moment picks nothing.
const RESULT_DELAY: f32 = 1.3;

#[derive(Clone)]
pub struct FlightPlan {
    pub level: LevelRef,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub start_beat: f64,
    pub autopilot: bool,
    pub record_path: Option<PathBuf>,
    /// Quit when the run ends.
    pub quit_at_end: bool,
}

impl FlightPlan {
    /// At the player's difficulty.
    pub fn for_player(game: &Game, level: LevelRef, from: f64) -> Self {
        let seed = if let LevelRef::Endless(seed) = level { seed } else { game.options.seed };
        let difficulty = game.settings.value.game.difficulty;
        Self {
            level,
            seed,
            difficulty,
            start_beat: from,
            autopilot: false,
            record_path: None,
            quit_at_end: false,
        }
    }

    /// Start this before the level is first read.
    pub fn watch_level_file(&self) -> FileWatcher {
        FileWatcher::new(self.paths())
    }

    fn paths(&self) -> Vec<PathBuf> {
        if let LevelRef::File(path) = &self.level { vec![path.clone()] } else { Vec::new() }
    }

    fn music_paths(&self, level: &Level) -> Vec<PathBuf> {
        Vec::from_iter(self.level.music_file(level))
    }
}

fn start_at(beat: f64) -> StartPoint {
    StartPoint { beat, ..StartPoint::default() }
}

enum FlightState {
    Flying,
    /// With the frosted picture behind the menus, which is drawn only when it changes.
    Paused(MenuStack, Option<Output>),
    /// The level has been saved during a pause, so the picture is left clear to show it.
    Previewing(Option<Output>),
    Finished(MenuStack),
}

pub struct FlightScreen {
    plan: FlightPlan,
    level_watcher: FileWatcher,
    music_watcher: FileWatcher,
    attempt: Attempt,
    state: FlightState,
}

impl FlightScreen {
    pub fn new(game: &mut Game, plan: FlightPlan, level: Arc<Level>, watch: FileWatcher) -> Self {
        let music_watch = FileWatcher::new(plan.music_paths(&level));
        Self {
            attempt: Attempt::new(game, &plan, level, start_at(plan.start_beat)),
            plan,
            level_watcher: watch,
            music_watcher: music_watch,
            state: FlightState::Flying,
        }
    }

    fn restart(&mut self, game: &mut Game, level: Arc<Level>, start: StartPoint) {
        self.attempt.save_results(game, &self.plan);
        (self.attempt, self.state) =
            (Attempt::new(game, &self.plan, level, start), FlightState::Flying);
        game.controls.is_typing = false;
    }

    fn exit(&mut self, game: &mut Game, seconds: f64) -> Option<MenuExit> {
        let (controls, has_ended) = (&game.controls, self.attempt.sim.outcome().is_some());
        let is_pause = controls.was_pressed(InputAction::Pause);
        match &mut self.state {
            FlightState::Paused(menus, _) | FlightState::Finished(menus) if menus.is_nested() => {
                menus.update(game, seconds)
            }
            _ if controls.was_pressed(InputAction::Restart) => {
                Some(MenuExit::Restart(self.plan.start_beat))
            }
            FlightState::Paused(menus, _) | FlightState::Finished(menus) => {
                menus.update(game, seconds)
            }
            FlightState::Previewing(_) => is_pause.then_some(MenuExit::Closed),
            // The autopilot flies on, so that a designer can watch it while typing elsewhere.
            FlightState::Flying
                if !has_ended
                    && (is_pause || (controls.is_interrupted() && !self.plan.autopilot)) =>
            {
                self.state = FlightState::Paused(
                    MenuStack::new(game, menus::pause(&self.plan, &self.attempt)),
                    None,
                );
                None
            }
            FlightState::Flying => None,
        }
    }
}

/// Puts a pane of frosted glass just in front of the camera.
fn frost(scene: &mut Scene, level: &Level) {
    let pane = MeshSource::Form(ObstacleGeometry {
        shape: ObstacleShape::Box,
        size: dvec3(200.0, 200.0, 0.1),
        thickness: 0.0,
    });
    let camera = scene.camera;
    let transform = Affine3A::from_rotation_translation(
        camera.rotation,
        camera.eye + camera.rotation * Vec3::Z * -2.0,
    );
    let preset = Some(level.presets.builtin_index("glass"));
    scene.meshes.push(MeshInstance {
        preset,
        nearness: 0.0,
        ..MeshInstance::new(pane, transform, 0)
    });
    scene.look.set_number("refraction_frost", 0.6);
    scene.look.set_number("refraction_strength", 0.0);
}

impl Screen for FlightScreen {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        let has_new_music = self
            .music_watcher
            .has_changed(seconds, || self.plan.music_paths(&self.attempt.sim.setup().level));
        if self.level_watcher.has_changed(seconds, || self.plan.paths()) || has_new_music {
            self.reload(game);
        }
        match self.exit(game, seconds) {
            Some(MenuExit::Transition(step)) => return step,
            Some(MenuExit::Restart(beat)) => {
                self.restart(game, self.attempt.sim.setup().level.clone(), start_at(beat))
            }
            Some(MenuExit::Closed) if matches!(self.state, FlightState::Finished(_)) => {
                return TitleScreen::transition(game);
            }
            Some(MenuExit::Closed) => {
                self.state = FlightState::Flying;
                game.controls.clear_pending_presses();
                // This frame's time was spent in the pause.
                return Transition::Stay;
            }
            None => {}
        }
        if self.is_idle() {
            self.attempt.sync_music(game, 0.0);
            return Transition::Stay;
        }
        self.attempt.advance(game, seconds);
        if self.attempt.sim.outcome().is_some() {
            if self.plan.quit_at_end {
                return Transition::Quit;
            }
            self.attempt.save_results(game, &self.plan);
            if matches!(self.state, FlightState::Flying)
                && self.attempt.view.seconds_since_end() >= RESULT_DELAY
            {
                self.state = FlightState::Finished(MenuStack::new(
                    game,
                    menus::result(&self.plan, &self.attempt),
                ));
            }
        }
        Transition::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        let Attempt { sim, view, timestep: pace, ghost_path: ghost, .. } = &mut self.attempt;
        let is_restyled = view.comfort != game.settings.value.comfort;
        view.comfort.clone_from(&game.settings.value.comfort);
        let mut scene = view.scene(pace.tick_fraction, Output::Window.aspect());
        if let Some(path) = ghost.get().filter(|_| game.settings.value.game.ghost) {
            view.draw_ghost(&mut scene, path, pace.tick_fraction);
        }
        if matches!(self.state, FlightState::Paused(..)) {
            frost(&mut scene, view.level());
        }
        if let FlightState::Paused(_, still) | FlightState::Previewing(still) = &mut self.state {
            still.take_if(|still| is_restyled || still.size() != Output::Window.size());
            let still = still.get_or_insert_with(|| {
                let still = Output::offscreen(Output::Window.size());
                game.draw_scene(&scene, &still);
                still
            });
            game.renderer.blit(still, &Output::Window);
        } else {
            game.draw_scene(&scene, &Output::Window);
        }
        let prompts = game.controls.prompts();
        game.draw_overlay(|canvas| match &self.state {
            FlightState::Flying => hud::draw(
                canvas,
                view,
                &scene,
                pace.tick_fraction,
                sim.setup().max_shield(),
                &prompts,
            ),
            FlightState::Paused(menus, _) | FlightState::Finished(menus) => menus.draw(canvas),
            FlightState::Previewing(_) => {
                let [pause, restart] = [InputAction::Pause, InputAction::Restart]
                    .map(|action| prompts.button_label(action));
                let foot = canvas.size() * vec2(0.5, 1.0) - vec2(0.0, 44.0);
                draw_key_legend(
                    canvas,
                    foot,
                    Align::Center,
                    &[(&pause, "FLY ON"), (&restart, "RESTART")],
                );
            }
        });
    }

    /// Goes on from the same beat in the level as it now is, or else in the last good one.
    fn reload(&mut self, game: &mut Game) {
        let (level, warnings) = match self.plan.level.load(&game.library).map_err(Failure::from) {
            Ok(loaded) => loaded,
            Err(failure) => return print_error(game.notices.level_error.insert(failure)),
        };
        game.notices.level_error = None;
        self.music_watcher = FileWatcher::new(self.plan.music_paths(&level));
        if !warnings.diagnostics.is_empty() {
            print_error(warnings);
        }
        let (sim, was_paused) = (&self.attempt.sim, self.is_idle());
        let here = StartPoint {
            beat: sim.now().beat,
            position: sim.ship().position,
            team: sim.ship().team,
        };
        self.restart(
            game,
            level,
            if sim.outcome() == Some(Outcome::Cleared) {
                start_at(self.plan.start_beat)
            } else {
                here
            },
        );
        if was_paused {
            self.state = FlightState::Previewing(None);
        }
        let news = format!("reloaded the level at beat {:.1}", self.attempt.sim.now().beat);
        print_error(&news);
        game.notices.show_toast(news);
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        self.attempt.save_results(game, &self.plan);
        game.notices.level_error = None;
        if self.plan.quit_at_end {
            print_error(self.attempt.sim.report().summary());
        }
        Failure::unless_passed(
            !self.plan.quit_at_end || self.attempt.sim.outcome() == Some(Outcome::Cleared),
        )
    }

    fn summary(&self) -> String {
        match &self.state {
            FlightState::Paused(menus, _) | FlightState::Finished(menus) => menus.summary(),
            FlightState::Flying | FlightState::Previewing(_) => {
                format!("Flying {}", self.attempt.sim.setup().level.name)
            }
        }
    }

    fn touch_keys(&self) -> TouchLayout {
        match self.state {
            FlightState::Flying if self.attempt.sim.outcome().is_some() => TouchLayout::NoButtons,
            FlightState::Flying => TouchLayout::Flight,
            _ => TouchLayout::BackButton,
        }
    }

    fn is_idle(&self) -> bool {
        matches!(self.state, FlightState::Paused(..) | FlightState::Previewing(_))
    }

    fn is_only_backdrop(&self) -> bool {
        matches!(self.state, FlightState::Finished(_))
    }
}
