//! The screen on which a level is flown. It pauses, restarts and shows the result, and it reloads
//! the level whenever its file, or one that it names, is saved.

mod attempt;
mod menus;
mod plan;
mod result_menu;
mod saving;
mod start;
#[cfg(target_family = "wasm")]
mod suspended_run;
mod test_flight;

use std::sync::Arc;

use glam::{Affine3A, Vec3, dvec3, vec2};

use super::menu::{MenuExit, MenuStack};
use super::song_loader::SongLoader;
use super::style::draw_key_legend;
use super::{Game, Screen, TitleScreen, Transition};
use crate::composer::SongRequest;
use crate::content::effects::param;
use crate::content::format::ObstacleShape;
use crate::content::tuning::Difficulty;
use crate::content::{Level, ObstacleGeometry};
use crate::controls::{InputAction, Prompts, TouchLayout};
use crate::failure::{Failure, print_error};
use crate::profile::CampaignRun;
use crate::render::{Align, Canvas, DrawOptions, Output};
use crate::sim::{Outcome, StartPoint};
use crate::storage::{FileWatcher, LevelRef, OwnFileWatcher};
use crate::view::scene::{MeshAnchor, MeshInstance, MeshSource, Scene};
use attempt::Attempt;
pub use plan::FlightPlan;
pub use start::FlightStart;
pub use test_flight::TestFlight;

/// The result appears this long after the run ends, so that the player sees the end, and a key
/// that was pressed in the last moment does not choose a row.
const RESULT_DELAY_SECONDS: f32 = 1.3;

/// What the flight screen is doing. While the scene is still, it is drawn once into `cached_scene`,
/// which is then copied to the window in each frame.
enum FlightState {
    Flying,
    /// The pause menu is open, over the scene behind frosted glass.
    Paused {
        menus: MenuStack,
        cached_scene: Option<Output>,
    },
    /// The level was saved during a pause. The game is still paused, but with no menu and no
    /// frosted glass, so that the designer can see the change.
    Previewing {
        cached_scene: Option<Output>,
    },
    /// The run is over, and the menu with its result is open.
    Finished {
        menus: MenuStack,
    },
}

pub struct FlightScreen {
    plan: FlightPlan,
    level_watcher: FileWatcher,
    own_file_watcher: OwnFileWatcher,
    attempt: Attempt,
    state: FlightState,
    /// The difficulty in the player's settings when the plan's was last chosen. The two can differ,
    /// as they do in a race.
    difficulty_setting: Difficulty,
}

impl FlightScreen {
    /// `level` is the plan's level, loaded after [`FlightPlan::watch_level_file`] returned
    /// `level_watcher`.
    pub fn new(
        game: &mut Game,
        plan: FlightPlan,
        level: Arc<Level>,
        level_watcher: FileWatcher,
    ) -> Self {
        let start = plan.start.in_level(&level);
        let attempt = Attempt::new(game, &plan, level, start);
        let mut screen = Self::with_attempt(game, plan, attempt, level_watcher);
        if let Some(page) = menus::climb_question(game, &screen.plan) {
            let menus = MenuStack::new(game, page);
            screen.state = FlightState::Paused { menus, cached_scene: None };
        }
        screen
    }

    fn with_attempt(
        game: &Game,
        plan: FlightPlan,
        attempt: Attempt,
        level_watcher: FileWatcher,
    ) -> Self {
        Self {
            own_file_watcher: plan.watch_own_files(attempt.level()),
            plan,
            level_watcher,
            attempt,
            state: FlightState::Flying,
            difficulty_setting: game.settings.value.game.difficulty,
        }
    }

    fn pause(&mut self, game: &Game) {
        let menus = MenuStack::new(game, menus::pause(&self.plan, &self.attempt));
        self.state = FlightState::Paused { menus, cached_scene: None };
    }

    /// Saves the current attempt and begins another, with nothing carried over from earlier stages.
    fn restart(&mut self, game: &mut Game, level: Arc<Level>, start: StartPoint) {
        self.attempt.save_results(game, &self.plan);
        self.plan.campaign_run = CampaignRun::default();
        self.attempt = Attempt::new(game, &self.plan, level, start);
        self.state = FlightState::Flying;
        game.controls.is_typing = false;
    }

    /// Restarts at the player's request, at any difficulty that they have chosen meanwhile. A song
    /// has a level for each difficulty, so that may need another screen to make one.
    fn fly_again(&mut self, game: &mut Game, start: &FlightStart) -> Transition {
        self.attempt.save_results(game, &self.plan);
        let setting = game.settings.value.game.difficulty;
        let previous_setting = std::mem::replace(&mut self.difficulty_setting, setting);
        if setting != previous_setting && setting != self.plan.difficulty {
            if let LevelRef::Song(song) = &self.plan.level {
                let request = SongRequest::unsaved(&song.song_path, setting, song.seed);
                match SongLoader::new(game, request) {
                    Ok(loader) => return Transition::SwitchTo(Box::new(loader)),
                    Err(failure) => game.show_error(failure),
                }
            } else {
                self.plan.difficulty = setting;
                // A ghost from another difficulty would be no fair race.
                self.plan.rival = None;
            }
        }
        let level = self.attempt.level().clone();
        let start = start.in_level(&level);
        self.restart(game, level, start);
        Transition::Stay
    }

    fn reload_if_files_changed(&mut self, game: &mut Game, seconds: f64) {
        let has_own_file_changed = self.own_file_watcher.has_changed(seconds);
        let has_level_changed = self.level_watcher.has_changed(seconds, || self.plan.level_files());
        if has_own_file_changed || has_level_changed {
            self.reload(game);
        }
    }

    /// Handles the pause and restart buttons, and passes other input to the open menu. Returns
    /// what the player has asked this screen to do, if anything.
    fn handle_menu_input(&mut self, game: &mut Game, seconds: f64) -> Option<MenuExit> {
        let is_pause_pressed = game.controls.was_pressed(InputAction::Pause);
        let is_restart_pressed = match self.state {
            FlightState::Paused { .. } | FlightState::Finished { .. } => {
                game.controls.was_pressed_in_menu(InputAction::Restart)
            }
            _ => game.controls.was_pressed(InputAction::Restart),
        };
        match &mut self.state {
            // In a submenu, the restart key may be part of a name or a new binding.
            FlightState::Paused { menus, .. } | FlightState::Finished { menus }
                if menus.is_nested() =>
            {
                menus.update(game, seconds)
            }
            _ if is_restart_pressed => Some(MenuExit::Restart(self.plan.start.clone())),
            FlightState::Paused { menus, .. } | FlightState::Finished { menus } => {
                menus.update(game, seconds)
            }
            FlightState::Previewing { .. } => is_pause_pressed.then_some(MenuExit::Closed),
            FlightState::Flying => {
                let should_pause = is_pause_pressed || self.attempt.is_interrupted(&game.controls);
                if should_pause && !self.attempt.has_ended() {
                    self.pause(game);
                }
                None
            }
        }
    }

    /// Draws `scene` in the window, by way of the cache if the game is paused. `is_cache_stale`
    /// says that the scene may look different from when it was cached.
    fn draw_scene(&mut self, game: &mut Game, scene: &Scene, is_cache_stale: bool) {
        let (FlightState::Paused { cached_scene, .. } | FlightState::Previewing { cached_scene }) =
            &mut self.state
        else {
            game.draw_scene(scene, &Output::Window);
            return;
        };
        cached_scene.take_if(|cached| is_cache_stale || cached.size() != Output::Window.size());
        let cached = cached_scene.get_or_insert_with(|| {
            let target = Output::offscreen(Output::Window.size());
            game.renderer.draw(scene, DrawOptions::still(&target, game.governor.settings()));
            game.report_driver_errors(scene);
            target
        });
        game.renderer.blit(cached, &Output::Window);
    }
}

fn draw_preview_legend(canvas: &mut Canvas<'_>, prompts: &Prompts) {
    let pause = prompts.button_label(InputAction::Pause);
    let restart = prompts.button_label(InputAction::Restart);
    let center = vec2(canvas.size().x / 2.0, canvas.size().y - 44.0);
    draw_key_legend(canvas, center, Align::Center, &[(&pause, "FLY ON"), (&restart, "RESTART")]);
}

/// Blurs the scene behind the pause menu, with a pane of frosted glass just in front of the camera.
fn add_frosted_glass(scene: &mut Scene, level: &Level) {
    let pane = MeshSource::Obstacle(ObstacleGeometry {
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
        anchor: MeshAnchor::Scene,
        nearness: 0.0,
        ..MeshInstance::new(pane, transform, 0)
    });
    scene.look.write(param::REFRACTION_FROST, 0.6);
    scene.look.write(param::REFRACTION_STRENGTH, 0.0);
}

impl Screen for FlightScreen {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        self.reload_if_files_changed(game, seconds);

        match self.handle_menu_input(game, seconds) {
            Some(MenuExit::Transition(transition)) => return transition,
            Some(MenuExit::Restart(start)) => return self.fly_again(game, &start),
            Some(MenuExit::Closed) if matches!(self.state, FlightState::Finished { .. }) => {
                return TitleScreen::transition(game);
            }
            Some(MenuExit::Closed) => {
                self.state = FlightState::Flying;
                game.controls.clear_pending_presses();
                // This frame's time was spent in the pause, so the run does not advance by it.
                return Transition::Stay;
            }
            None => {}
        }

        if self.is_idle() {
            self.attempt.sync_music(game, 0.0);
            return Transition::Stay;
        }
        self.attempt.advance(game, seconds);
        self.attempt.save_new_progress(game, &self.plan);

        if self.attempt.has_ended() {
            if self.plan.quit_at_end {
                return Transition::Quit;
            }
            self.attempt.save_results(game, &self.plan);
            let is_result_due = self.attempt.view.seconds_since_end() >= RESULT_DELAY_SECONDS;
            if is_result_due && matches!(self.state, FlightState::Flying) {
                let menus = MenuStack::new(game, result_menu::build(&self.plan, &self.attempt));
                self.state = FlightState::Finished { menus };
            }
        }
        Transition::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        let Attempt { view, timestep, ghost_path, .. } = &mut self.attempt;
        let settings = &game.settings.value;
        let has_comfort_changed = view.comfort != settings.comfort;
        view.comfort.clone_from(&settings.comfort);

        let mut scene = view.scene(timestep.tick_fraction, Output::Window.aspect());
        if (settings.game.ghost || self.plan.rival.is_some())
            && let Some(path) = ghost_path.get()
        {
            view.draw_ghost(&mut scene, path, timestep.tick_fraction);
        }
        if matches!(self.state, FlightState::Paused { .. }) {
            add_frosted_glass(&mut scene, view.level());
        }
        self.draw_scene(game, &scene, has_comfort_changed);

        let prompts = game.controls.prompts();
        game.draw_overlay(|canvas| match &self.state {
            FlightState::Flying => self.attempt.draw_hud(canvas, &scene, &prompts),
            FlightState::Paused { menus, .. } | FlightState::Finished { menus } => {
                menus.draw(canvas)
            }
            FlightState::Previewing { .. } => draw_preview_legend(canvas, &prompts),
        });
    }

    /// Loads the level again and goes on from the same beat with the same flags, or from the plan's
    /// start if the level had been cleared. If the level has errors, they are shown and the old
    /// version flies on.
    fn reload(&mut self, game: &mut Game) {
        let (level, warnings) = match self.plan.level.load(&game.library).map_err(Failure::from) {
            Ok(loaded) => loaded,
            Err(failure) => {
                print_error(&failure);
                game.notices.level_error = Some(failure);
                self.own_file_watcher = self.plan.watch_own_files(self.attempt.level());
                return;
            }
        };
        game.notices.level_error = None;
        self.own_file_watcher = self.plan.watch_own_files(&level);
        if !warnings.diagnostics.is_empty() {
            print_error(warnings);
        }

        let was_paused = self.is_idle();
        let sim = &self.attempt.sim;
        if sim.outcome() == Some(Outcome::Cleared) {
            let start = self.plan.start.in_level(&level);
            self.restart(game, level, start);
        } else {
            let flag_log = self.attempt.flag_log();
            let start = StartPoint {
                position: sim.ship().position,
                team: sim.ship().team,
                boss_phase: sim.setup().start.boss_phase,
                ..flag_log.start_at(self.attempt.level(), sim.now().beat).in_level(&level)
            };
            self.restart(game, level, start);
            self.attempt.flags_before_reload = flag_log;
        }
        if was_paused {
            self.state = FlightState::Previewing { cached_scene: None };
        }

        let message = format!("reloaded the level at beat {:.1}", self.attempt.sim.now().beat);
        print_error(&message);
        game.notices.show_toast(message);
    }

    fn save_work(&mut self, game: &mut Game) {
        self.attempt.save_replay_so_far(game, &self.plan);
        #[cfg(target_family = "wasm")]
        self.suspend_run();
    }

    /// With `--once`, this prints the run's summary, and fails unless the level was cleared.
    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        self.attempt.save_results(game, &self.plan);
        game.notices.level_error = None;
        if !self.plan.quit_at_end {
            return Ok(());
        }
        print_error(self.attempt.sim.report().summary());
        Failure::unless_passed(self.attempt.sim.outcome() == Some(Outcome::Cleared))
    }

    fn summary(&self) -> String {
        match &self.state {
            FlightState::Paused { menus, .. } | FlightState::Finished { menus } => menus.summary(),
            FlightState::Flying | FlightState::Previewing { .. } => {
                let verb = if self.plan.rival.is_some() { "Racing a ghost in" } else { "Flying" };
                format!("{verb} {}", self.attempt.level().name)
            }
        }
    }

    fn touch_keys(&self) -> TouchLayout {
        match self.state {
            FlightState::Flying if self.attempt.has_ended() => TouchLayout::NoButtons,
            FlightState::Flying => TouchLayout::Flight,
            _ => TouchLayout::BackButton,
        }
    }

    fn is_idle(&self) -> bool {
        matches!(self.state, FlightState::Paused { .. } | FlightState::Previewing { .. })
    }

    fn is_only_backdrop(&self) -> bool {
        matches!(self.state, FlightState::Finished { .. })
    }
}
