//! Flying a level: pausing it, showing its result, and reloading it when it is saved.

mod attempt;
mod sheets;
mod trial;

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Vec3, dvec3, vec2};

use super::menu::{Exit, Menus};
use super::style::legend;
use super::{Game, Lobby, Screen, Step, hud};
use crate::content::format::Shape;
use crate::content::tuning::Difficulty;
use crate::content::{Form, Level};
use crate::controls::{Action, TouchKeys};
use crate::failure::{Failure, tell};
use crate::render::{Align, Output};
use crate::sim::{Outcome, Start};
use crate::storage::{LevelRef, Watch};
use crate::view::scene::{Figure, Scene, Solid};
use attempt::Attempt;
pub use trial::Trial;

/// The result waits this long, so that the end is seen and a key held in the last moment picks nothing.
const RESULT_DELAY: f32 = 1.3;

#[derive(Clone)]
pub struct FlightPlan {
    pub level: LevelRef,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub from: f64,
    pub autopilot: bool,
    pub record: Option<PathBuf>,
    /// Quit when the run ends.
    pub once: bool,
}

impl FlightPlan {
    /// At the player's difficulty.
    pub fn for_player(game: &Game, level: LevelRef, from: f64) -> Self {
        let seed = if let LevelRef::Endless(seed) = level { seed } else { game.options.seed };
        let difficulty = game.settings.value.game.difficulty;
        Self { level, seed, difficulty, from, autopilot: false, record: None, once: false }
    }

    /// Start this before the level is first read.
    pub fn watch(&self) -> Watch {
        Watch::new(self.paths())
    }

    fn paths(&self) -> Vec<PathBuf> {
        if let LevelRef::File(path) = &self.level { vec![path.clone()] } else { Vec::new() }
    }

    fn music_paths(&self, level: &Level) -> Vec<PathBuf> {
        Vec::from_iter(self.level.music_file(level))
    }
}

fn start_at(beat: f64) -> Start {
    Start { beat, ..Start::default() }
}

enum State {
    Flying,
    /// With the frosted picture behind the menus, which is drawn only when it changes.
    Paused(Menus, Option<Output>),
    /// The level has been saved during a pause, so the picture is left clear to show it.
    Previewing(Option<Output>),
    Over(Menus),
}

pub struct Flight {
    plan: FlightPlan,
    watch: Watch,
    music_watch: Watch,
    attempt: Attempt,
    state: State,
}

impl Flight {
    pub fn new(game: &mut Game, plan: FlightPlan, level: Arc<Level>, watch: Watch) -> Self {
        let music_watch = Watch::new(plan.music_paths(&level));
        Self {
            attempt: Attempt::new(game, &plan, level, start_at(plan.from)),
            plan,
            watch,
            music_watch,
            state: State::Flying,
        }
    }

    fn restart(&mut self, game: &mut Game, level: Arc<Level>, start: Start) {
        self.attempt.close(game, &self.plan);
        (self.attempt, self.state) = (Attempt::new(game, &self.plan, level, start), State::Flying);
        game.controls.is_typing = false;
    }

    fn exit(&mut self, game: &mut Game, seconds: f64) -> Option<Exit> {
        let (controls, has_ended) = (&game.controls, self.attempt.sim.outcome().is_some());
        let is_pause = controls.was_pressed(Action::Pause);
        match &mut self.state {
            State::Paused(menus, _) | State::Over(menus) if menus.is_nested() => {
                menus.update(game, seconds)
            }
            _ if controls.was_pressed(Action::Restart) => Some(Exit::Restart(self.plan.from)),
            State::Paused(menus, _) | State::Over(menus) => menus.update(game, seconds),
            State::Previewing(_) => is_pause.then_some(Exit::Closed),
            // The autopilot flies on, so that a designer can watch it while typing elsewhere.
            State::Flying
                if !has_ended
                    && (is_pause || (controls.is_interrupted() && !self.plan.autopilot)) =>
            {
                self.state =
                    State::Paused(Menus::new(game, sheets::pause(&self.plan, &self.attempt)), None);
                None
            }
            State::Flying => None,
        }
    }
}

/// Puts a pane of frosted glass just in front of the camera.
fn frost(scene: &mut Scene, level: &Level) {
    let pane =
        Figure::Form(Form { shape: Shape::Box, size: dvec3(200.0, 200.0, 0.1), thickness: 0.0 });
    let camera = scene.camera;
    let transform = Affine3A::from_rotation_translation(
        camera.rotation,
        camera.eye + camera.rotation * Vec3::Z * -2.0,
    );
    let preset = Some(level.presets.index("glass"));
    scene.solids.push(Solid { preset, nearness: 0.0, ..Solid::new(pane, transform, 0) });
    scene.look.set_number("refraction_frost", 0.6);
    scene.look.set_number("refraction_strength", 0.0);
}

impl Screen for Flight {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Step {
        let has_new_music = self
            .music_watch
            .has_changed(seconds, || self.plan.music_paths(&self.attempt.sim.setup().level));
        if self.watch.has_changed(seconds, || self.plan.paths()) || has_new_music {
            self.reload(game);
        }
        match self.exit(game, seconds) {
            Some(Exit::Step(step)) => return step,
            Some(Exit::Restart(beat)) => {
                self.restart(game, self.attempt.sim.setup().level.clone(), start_at(beat))
            }
            Some(Exit::Closed) if matches!(self.state, State::Over(_)) => return Lobby::go(game),
            Some(Exit::Closed) => {
                self.state = State::Flying;
                game.controls.forget_presses();
                // This frame's time was spent in the pause.
                return Step::Stay;
            }
            None => {}
        }
        if self.is_idle() {
            self.attempt.lead_music(game, 0.0);
            return Step::Stay;
        }
        self.attempt.advance(game, seconds);
        if self.attempt.sim.outcome().is_some() {
            if self.plan.once {
                return Step::Quit;
            }
            self.attempt.close(game, &self.plan);
            if matches!(self.state, State::Flying) && self.attempt.view.aftermath() >= RESULT_DELAY
            {
                self.state =
                    State::Over(Menus::new(game, sheets::result(&self.plan, &self.attempt)));
            }
        }
        Step::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        let Attempt { sim, view, pace, ghost, .. } = &mut self.attempt;
        let is_restyled = view.comfort != game.settings.value.comfort;
        view.comfort.clone_from(&game.settings.value.comfort);
        let mut scene = view.scene(pace.share, Output::Window.aspect());
        if let Some(path) = ghost.get().filter(|_| game.settings.value.game.ghost) {
            view.draw_ghost(&mut scene, path, pace.share);
        }
        if matches!(self.state, State::Paused(..)) {
            frost(&mut scene, view.level());
        }
        if let State::Paused(_, still) | State::Previewing(still) = &mut self.state {
            still.take_if(|still| is_restyled || still.size() != Output::Window.size());
            let still = still.get_or_insert_with(|| {
                let still = Output::picture(Output::Window.size());
                game.draw_scene(&scene, &still);
                still
            });
            game.renderer.copy(still, &Output::Window);
        } else {
            game.draw_scene(&scene, &Output::Window);
        }
        let prompts = game.controls.prompts();
        game.overlay(|canvas| match &self.state {
            State::Flying => {
                hud::draw(canvas, view, &scene, pace.share, sim.setup().full_shield(), &prompts)
            }
            State::Paused(menus, _) | State::Over(menus) => menus.draw(canvas),
            State::Previewing(_) => {
                let [pause, restart] =
                    [Action::Pause, Action::Restart].map(|action| prompts.name(action));
                let foot = canvas.size() * vec2(0.5, 1.0) - vec2(0.0, 44.0);
                legend(canvas, foot, Align::Center, &[(&pause, "FLY ON"), (&restart, "RESTART")]);
            }
        });
    }

    /// Goes on from the same beat in the level as it now is, or else in the last good one.
    fn reload(&mut self, game: &mut Game) {
        let (level, warnings) = match self.plan.level.load(&game.library).map_err(Failure::from) {
            Ok(loaded) => loaded,
            Err(failure) => return tell(game.notices.in_level.insert(failure)),
        };
        game.notices.in_level = None;
        self.music_watch = Watch::new(self.plan.music_paths(&level));
        if !warnings.diagnostics.is_empty() {
            tell(warnings);
        }
        let (sim, was_paused) = (&self.attempt.sim, self.is_idle());
        let here =
            Start { beat: sim.now().beat, position: sim.ship().position, team: sim.ship().team };
        self.restart(
            game,
            level,
            if sim.outcome() == Some(Outcome::Cleared) { start_at(self.plan.from) } else { here },
        );
        if was_paused {
            self.state = State::Previewing(None);
        }
        let news = format!("reloaded the level at beat {:.1}", self.attempt.sim.now().beat);
        tell(&news);
        game.notices.note(news);
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        self.attempt.close(game, &self.plan);
        game.notices.in_level = None;
        if self.plan.once {
            tell(self.attempt.sim.report().summary());
        }
        Failure::unless(!self.plan.once || self.attempt.sim.outcome() == Some(Outcome::Cleared))
    }

    fn summary(&self) -> String {
        match &self.state {
            State::Paused(menus, _) | State::Over(menus) => menus.summary(),
            State::Flying | State::Previewing(_) => {
                format!("Flying {}", self.attempt.sim.setup().level.name)
            }
        }
    }

    fn touch_keys(&self) -> TouchKeys {
        match self.state {
            State::Flying if self.attempt.sim.outcome().is_some() => TouchKeys::None,
            State::Flying => TouchKeys::Flying,
            _ => TouchKeys::Back,
        }
    }

    fn is_idle(&self) -> bool {
        matches!(self.state, State::Paused(..) | State::Previewing(_))
    }

    fn only_waits(&self) -> bool {
        matches!(self.state, State::Over(_))
    }
}
