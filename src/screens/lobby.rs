//! The title and its menus, over the autopilot flying whichever level is in question.

use std::rc::Rc;

use super::menu::{Exit, Menus};
use super::pace::Pace;
use super::style::dim;
use super::{Game, Screen, Step, pages};
use crate::audio::Playing;
use crate::content::tuning::Difficulty;
use crate::controls::TouchKeys;
use crate::failure::Failure;
use crate::pilot::{Autopilot, Pilot};
use crate::render::Output;
use crate::sim::{Setup, Sim, Start};
use crate::storage::LevelRef;
use crate::view::{View, ease};

/// The sun stands this far to the right of the middle, as a share of the way to the edge of a wide window.
const PAN: f32 = 0.3;
/// One level gives way to the next through black, over this long each way. Passing over a row loads nothing.
const FADE_SECONDS: f32 = 0.22;

struct Backdrop {
    level: LevelRef,
    sim: Sim,
    view: View,
    autopilot: Autopilot,
    pace: Pace,
}

impl Backdrop {
    fn new(game: &Game, level: LevelRef) -> Result<Self, Failure> {
        let (loaded, _) = level.load(&game.library)?;
        let setup = game.options.setup(loaded.clone(), &game.library, Start::default());
        let sim = Sim::new(Setup { difficulty: Difficulty::Normal, ..setup });
        let mut view = View::new(game.library.clone(), loaded, sim.snapshot());
        view.pan = PAN;
        Ok(Self { level, sim, view, autopilot: Autopilot::default(), pace: Pace::default() })
    }

    fn advance(&mut self, seconds: f64) {
        for _ in 0..self.pace.ticks(seconds) {
            if self.sim.outcome().is_some() {
                self.view.coast();
            } else {
                self.sim.step(self.autopilot.input(&self.sim));
                self.view.tick(self.sim.snapshot(), self.sim.events());
            }
        }
    }
}

pub struct Lobby {
    /// Given to the game to hold when another screen takes over.
    menus: Option<Menus>,
    backdrop: Backdrop,
    /// A level that would not load, so that it is not tried in every frame.
    broken: Option<LevelRef>,
    /// From 0 to 1.
    darkness: f32,
}

impl Lobby {
    /// It opens on the page that it was last left from.
    pub fn new(game: &mut Game) -> Result<Self, Failure> {
        let mut menus =
            game.left_menus.take().unwrap_or_else(|| Menus::new(game, Rc::new(pages::title)));
        menus.refresh(game);
        let usual = Self::usual_level(game);
        let wanted = menus.backdrop().unwrap_or(&usual).clone();
        let backdrop = Backdrop::new(game, wanted).or_else(|_| Backdrop::new(game, usual))?;
        Ok(Self { menus: Some(menus), backdrop, broken: None, darkness: 1.0 })
    }

    /// The step from another screen to this one.
    pub fn go(game: &mut Game) -> Step {
        let lobby = Self::new(game);
        game.go_or_tell(lobby)
    }

    /// The furthest stage that is open.
    fn usual_level(game: &Game) -> LevelRef {
        LevelRef::BuiltIn(game.campaign[game.stages_open() - 1].id.clone())
    }

    fn show(&mut self, game: &Game, level: LevelRef) {
        match Backdrop::new(game, level.clone()) {
            Ok(backdrop) => self.backdrop = backdrop,
            Err(_) => self.broken = Some(level),
        }
    }
}

impl Screen for Lobby {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Step {
        game.audio.follow(Playing::title(&game.library));
        let Some(menus) = &mut self.menus else { return Step::Stay };
        if !game.controls.commands().is_empty() {
            game.notices.in_level = None;
        }
        let exit = menus.update(game, seconds);
        let wanted = menus.backdrop().filter(|level| Some(*level) != self.broken.as_ref());
        let wanted = wanted.unwrap_or(&self.backdrop.level).clone();
        let is_leaving = wanted != self.backdrop.level || self.backdrop.view.aftermath() > 2.0;
        self.darkness = (self.darkness
            + seconds as f32 / if is_leaving { FADE_SECONDS } else { -FADE_SECONDS })
        .clamp(0.0, 1.0);
        if is_leaving && self.darkness == 1.0 {
            self.show(game, wanted);
        }
        self.backdrop.view.comfort.clone_from(&game.settings.value.comfort);
        self.backdrop.advance(seconds);
        if let Some(Exit::Step(step)) = exit { step } else { Step::Stay }
    }

    fn draw(&mut self, game: &mut Game) {
        let Backdrop { view, pace, .. } = &self.backdrop;
        game.draw_scene(&view.scene(pace.share, Output::Window.aspect()), &Output::Window);
        game.overlay(|canvas| {
            if self.darkness > 0.0 {
                dim(canvas, ease(0.0, 1.0, self.darkness));
            }
            self.menus.iter().for_each(|menus| menus.draw(canvas));
        });
    }

    fn reload(&mut self, game: &mut Game) {
        self.broken = None;
        self.show(game, self.backdrop.level.clone());
    }

    fn summary(&self) -> String {
        self.menus.as_ref().map(Menus::summary).unwrap_or_default()
    }

    fn touch_keys(&self) -> TouchKeys {
        if self.menus.as_ref().is_some_and(Menus::is_nested) {
            TouchKeys::Back
        } else {
            TouchKeys::None
        }
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        game.left_menus = self.menus.take();
        Ok(())
    }

    fn only_waits(&self) -> bool {
        true
    }
}
