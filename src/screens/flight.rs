//! Flying a level: the run itself, its pause menu, its result, and reloading it when it is saved.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Vec3, dvec3, vec2};

use super::keeper::Job;
use super::menu::Menu;
use super::pace::Pace;
use super::style::{FLIGHT_KEYS, PINK, dim, heading, legend};
use super::{Game, Screen, Step, Title, hud, results};
use crate::content::format::Shape;
use crate::content::{Form, Level};
use crate::controls::Action;
use crate::failure::{Failure, tell};
use crate::pilot::{Autopilot, Pilot};
use crate::render::Output;
use crate::replay::Recorder;
use crate::sim::{Outcome, Sim, Start};
use crate::storage::{LevelRef, Watch};
use crate::view::scene::{Figure, Scene, Solid};
use crate::view::{View, ease};

/// The result's menu waits this long, so that a key held in the last moment picks nothing.
const RESULT_DELAY: f32 = 1.0;

pub struct FlightPlan {
    pub level: LevelRef,
    pub from: f64,
    pub autopilot: bool,
    pub record: Option<PathBuf>,
    /// Quit when the run ends.
    pub once: bool,
}

impl FlightPlan {
    pub fn of(level: LevelRef) -> Self {
        Self { level, from: 0.0, autopilot: false, record: None, once: false }
    }

    /// Start this before the level is first read.
    pub fn watch(&self) -> Watch {
        Watch::new(self.paths())
    }

    fn paths(&self) -> Vec<PathBuf> {
        if let LevelRef::File(path) = &self.level { vec![path.clone()] } else { Vec::new() }
    }

    fn start(&self) -> Start {
        Start { beat: self.from, ..Start::default() }
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Restart,
    Continue(f64),
    Title,
    Quit,
}

/// One attempt.
struct Run {
    sim: Sim,
    view: View,
    /// Taken when the replay is written.
    recorder: Option<Recorder>,
    autopilot: Autopilot,
    pace: Pace,
}

impl Run {
    fn new(game: &mut Game, level: Arc<Level>, start: Start) -> Self {
        game.controls.forget_presses();
        let start = Start { beat: start.beat.min(level.length), ..start };
        let sim = Sim::new(game.options.setup(level.clone(), &game.library, start));
        Self {
            view: View::new(game.library.clone(), level, sim.snapshot()),
            recorder: Some(Recorder::new(&sim, &game.library)),
            autopilot: Autopilot::default(),
            pace: Pace::default(),
            sim,
        }
    }

    fn tick(&mut self, game: &mut Game, by_autopilot: bool) {
        let input = if by_autopilot { self.autopilot.input(&self.sim) } else { game.controls.take_input() };
        self.sim.step(input);
        let seen = self.sim.snapshot();
        if let Some(recorder) = &mut self.recorder {
            recorder.record(input, &self.sim, &seen);
        }
        game.audio.answer(self.sim.events(), self.view.seen(), &seen);
        self.view.tick(seen, self.sim.events());
    }
}

pub struct Flight {
    plan: FlightPlan,
    watch: Watch,
    run: Run,
    /// The pause menu while the run goes on, and the result's once it has ended.
    menu: Option<Menu<Choice>>,
    /// The frosted picture behind the pause menu, which is drawn only once.
    still: Option<Output>,
    /// The level has been saved since the pause began, so the picture is left clear to show it.
    is_previewing: bool,
}

impl Flight {
    pub fn new(game: &mut Game, plan: FlightPlan, level: Arc<Level>, watch: Watch) -> Self {
        Self { run: Run::new(game, level, plan.start()), plan, watch, menu: None, still: None, is_previewing: false }
    }

    fn is_paused(&self) -> bool {
        self.menu.is_some() && self.run.sim.outcome().is_none()
    }

    fn restart(&mut self, game: &mut Game, level: Arc<Level>, start: Start) {
        self.keep_replay(game);
        (self.run, self.menu, self.still) = (Run::new(game, level, start), None, None);
    }

    fn keep_replay(&mut self, game: &Game) {
        let (sim, is_player) = (&self.run.sim, !self.plan.autopilot);
        let Some(recorder) = self.run.recorder.take() else { return };
        let is_whole =
            sim.setup().start == Start::default() && sim.outcome().is_some() && game.options.assets.overlay.is_none();
        game.keeper.keep(Job {
            recorder,
            report: sim.report(),
            level: sim.setup().level.clone(),
            asked: self.plan.record.clone(),
            last: is_player.then(|| game.home.last_replay()),
            best: (is_player && is_whole)
                .then(|| game.home.best_replay(&self.plan.level, game.options.difficulty.name())),
        });
    }

    fn pause(&mut self) {
        let items = [
            ("RESUME", Choice::Resume),
            ("RESTART", Choice::Restart),
            ("TITLE", Choice::Title),
            ("QUIT", Choice::Quit),
        ];
        (self.menu, self.is_previewing) = (Some(Menu::new(-30.0, items.into())), false);
    }

    fn result_menu(&self) -> Menu<Choice> {
        let sim = &self.run.sim;
        let passed = sim.setup().level.checkpoints.iter().map(|it| it.spot.beat).rfind(|beat| *beat <= sim.now().beat);
        let onwards = passed
            .filter(|_| sim.outcome() != Some(Outcome::Cleared))
            .map(|beat| ("FROM CHECKPOINT", Choice::Continue(beat)));
        let items =
            [Some(("RETRY", Choice::Restart)), onwards, Some(("TITLE", Choice::Title)), Some(("QUIT", Choice::Quit))];
        Menu::new(results::MENU_TOP, items.into_iter().flatten().collect())
    }

    fn choice(&mut self, game: &Game) -> Option<Choice> {
        let (controls, has_ended) = (&game.controls, self.run.sim.outcome().is_some());
        if controls.was_pressed(Action::Restart) {
            return Some(Choice::Restart);
        }
        match &mut self.menu {
            _ if has_ended && controls.was_pressed(Action::Pause) => Some(Choice::Title),
            Some(_) if controls.was_pressed(Action::Pause) => Some(Choice::Resume),
            Some(menu) => menu.update(game),
            None => {
                // The autopilot flies on, so that a designer can watch it while typing elsewhere.
                if !has_ended
                    && (controls.was_pressed(Action::Pause) || (controls.has_lost_focus() && !self.plan.autopilot))
                {
                    self.pause();
                }
                None
            }
        }
    }

    /// Puts a pane of frosted glass just in front of the camera.
    fn frost(scene: &mut Scene, level: &Level) {
        let pane = Figure::Form(Form { shape: Shape::Box, size: dvec3(200.0, 200.0, 0.1), thickness: 0.0 });
        let transform = Affine3A::from_rotation_translation(
            scene.camera.rotation,
            scene.camera.eye + scene.camera.rotation * Vec3::Z * -2.0,
        );
        scene.solids.push(Solid {
            preset: Some(level.presets.index("glass")),
            nearness: 0.0,
            ..Solid::new(pane, transform, 0)
        });
        scene.look.set_number("refraction_frost", 0.6);
        scene.look.set_number("refraction_strength", 0.0);
    }
}

impl Screen for Flight {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Step {
        if self.watch.has_changed(seconds, || self.plan.paths()) {
            self.reload(game);
        }
        let level = self.run.sim.setup().level.clone();
        match self.choice(game) {
            Some(Choice::Resume) => {
                (self.menu, self.still) = (None, None);
                game.controls.forget_presses();
            }
            Some(Choice::Restart) => self.restart(game, level, self.plan.start()),
            Some(Choice::Continue(beat)) => self.restart(game, level, Start { beat, ..Start::default() }),
            Some(Choice::Title) if !self.plan.once => return Title::go(game),
            Some(Choice::Title | Choice::Quit) => return Step::Quit,
            None => {}
        }
        if self.is_paused() {
            return Step::Stay;
        }
        for _ in 0..self.run.pace.ticks(seconds) {
            if self.run.sim.outcome().is_none() {
                self.run.tick(game, self.plan.autopilot);
            } else {
                self.run.view.coast();
            }
        }
        if self.run.sim.outcome().is_some() {
            if self.plan.once {
                return Step::Quit;
            }
            self.keep_replay(game);
            if self.menu.is_none() && self.run.view.aftermath() >= RESULT_DELAY {
                self.menu = Some(self.result_menu());
            }
        }
        Step::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        let (is_paused, Run { sim, view, pace, .. }) = (self.is_paused(), &self.run);
        let mut scene = view.scene(pace.share, Output::Window.aspect());
        if is_paused {
            self.still.take_if(|still| still.size() != Output::Window.size());
            let still = self.still.get_or_insert_with(|| {
                let still = Output::picture(Output::Window.size());
                if !self.is_previewing {
                    Self::frost(&mut scene, view.level());
                }
                game.draw_scene(&scene, &still);
                still
            });
            game.renderer.copy(still, &Output::Window);
        } else {
            game.draw_scene(&scene, &Output::Window);
        }
        game.overlay(|canvas| {
            let (center, result_shown) = (canvas.size() / 2.0, ease(0.6, RESULT_DELAY, view.aftermath()));
            if is_paused && self.is_previewing {
                return legend(canvas, vec2(center.x, 2.0 * center.y - 44.0), &[("ESC", "FLY ON"), ("R", "RESTART")]);
            } else if is_paused {
                dim(canvas, 0.5);
                canvas.text("PAUSED", center - vec2(0.0, 130.0), heading(56.0, PINK).centered());
                legend(canvas, center + vec2(0.0, 210.0), &FLIGHT_KEYS);
            } else if result_shown < 1.0 {
                hud::draw(canvas, view, &scene, pace.share, sim.setup().full_shield());
            }
            if result_shown > 0.0 {
                results::draw(canvas, &sim.report(), result_shown);
            }
            self.menu.iter().for_each(|menu| menu.draw(canvas));
        });
    }

    /// Goes on from the same beat in the level as it now is, or else in the last good one.
    fn reload(&mut self, game: &mut Game) {
        let loaded = self.plan.level.load(&game.library).map_err(Failure::from);
        let (level, warnings) = match loaded {
            Ok(loaded) => loaded,
            Err(failure) => return tell(game.notices.in_level.insert(failure)),
        };
        game.notices.in_level = None;
        if !warnings.diagnostics.is_empty() {
            tell(warnings);
        }
        let (sim, was_paused) = (&self.run.sim, self.is_paused());
        let here = Start { beat: sim.now().beat, position: sim.ship().position, team: sim.ship().team };
        self.restart(game, level, if sim.outcome() == Some(Outcome::Cleared) { self.plan.start() } else { here });
        if was_paused {
            self.pause();
            self.is_previewing = true;
        }
        let news = format!("reloaded the level at beat {:.1}", self.run.sim.now().beat);
        tell(&news);
        game.notices.note(news);
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        self.keep_replay(game);
        game.notices.in_level = None;
        if self.plan.once {
            tell(self.run.sim.report().summary());
        }
        Failure::unless(!self.plan.once || self.run.sim.outcome() == Some(Outcome::Cleared))
    }

    fn is_idle(&self) -> bool {
        self.is_paused()
    }
}
