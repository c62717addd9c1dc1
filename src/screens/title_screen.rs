//! The title and its menus, over the autopilot flying whichever level is in question.

use std::rc::Rc;

use super::menu::{MenuExit, MenuStack};
use super::style::dim_screen;
use super::timestep::FixedTimestep;
use super::{Game, Screen, Transition, pages};
use crate::audio::MusicState;
use crate::content::tuning::Difficulty;
use crate::controls::TouchLayout;
use crate::failure::Failure;
use crate::pilot::{Autopilot, Pilot};
use crate::render::Output;
use crate::sim::{RunSetup, Sim, StartPoint};
use crate::storage::LevelRef;
use crate::view::{View, smoothstep};

/// The sun stands this far to the right of the middle, as a share of the way to the edge of a wide window.
const PAN: f32 = 0.3;
/// One level gives way to the next through black, over this long each way. Passing over a row loads nothing.
const FADE_SECONDS: f32 = 0.22;

struct Backdrop {
    level: LevelRef,
    sim: Sim,
    view: View,
    autopilot: Autopilot,
    timestep: FixedTimestep,
}

impl Backdrop {
    fn new(game: &Game, level: LevelRef) -> Result<Self, Failure> {
        let (loaded, _) = level.load(&game.library)?;
        let setup = game.options.run_setup(loaded.clone(), &game.library, StartPoint::default());
        let sim = Sim::new(RunSetup { difficulty: Difficulty::Normal, ..setup });
        let mut view = View::new(game.library.clone(), loaded, sim.snapshot());
        view.camera_yaw = PAN;
        Ok(Self {
            level,
            sim,
            view,
            autopilot: Autopilot::default(),
            timestep: FixedTimestep::default(),
        })
    }

    fn advance(&mut self, seconds: f64) {
        for _ in 0..self.timestep.advance(seconds) {
            if self.sim.outcome().is_some() {
                self.view.tick_after_end();
            } else {
                self.sim.step(self.autopilot.next_input(&self.sim));
                self.view.tick(self.sim.snapshot(), self.sim.events());
            }
        }
    }
}

pub struct TitleScreen {
    /// Given to the game to hold when another screen takes over.
    menus: Option<MenuStack>,
    backdrop: Backdrop,
    /// A level that would not load, so that it is not tried in every frame.
    broken: Option<LevelRef>,
    /// From 0 to 1.
    darkness: f32,
}

impl TitleScreen {
    /// It opens on the page that it was last left from.
    pub fn new(game: &mut Game) -> Result<Self, Failure> {
        let mut menus =
            game.title_menus.take().unwrap_or_else(|| MenuStack::new(game, Rc::new(pages::title)));
        menus.refresh(game);
        let usual = Self::usual_level(game);
        let wanted = menus.backdrop().unwrap_or(&usual).clone();
        let backdrop = Backdrop::new(game, wanted).or_else(|_| Backdrop::new(game, usual))?;
        Ok(Self { menus: Some(menus), backdrop, broken: None, darkness: 1.0 })
    }

    /// The step from another screen to this one.
    pub fn transition(game: &mut Game) -> Transition {
        let lobby = Self::new(game);
        game.switch_or_show_error(lobby)
    }

    /// The furthest stage that is open.
    fn usual_level(game: &Game) -> LevelRef {
        LevelRef::BuiltIn(game.campaign[game.unlocked_stage_count() - 1].id.clone())
    }

    fn show(&mut self, game: &Game, level: LevelRef) {
        match Backdrop::new(game, level.clone()) {
            Ok(backdrop) => self.backdrop = backdrop,
            Err(_) => self.broken = Some(level),
        }
    }
}

impl Screen for TitleScreen {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        game.audio.sync_music(MusicState::for_title(&game.library));
        let Some(menus) = &mut self.menus else { return Transition::Stay };
        if !game.controls.menu_commands().is_empty() {
            game.notices.level_error = None;
        }
        let exit = menus.update(game, seconds);
        let wanted = menus.backdrop().filter(|level| Some(*level) != self.broken.as_ref());
        let wanted = wanted.unwrap_or(&self.backdrop.level).clone();
        let is_leaving =
            wanted != self.backdrop.level || self.backdrop.view.seconds_since_end() > 2.0;
        self.darkness = (self.darkness
            + seconds as f32 / if is_leaving { FADE_SECONDS } else { -FADE_SECONDS })
        .clamp(0.0, 1.0);
        if is_leaving && self.darkness == 1.0 {
            self.show(game, wanted);
        }
        self.backdrop.view.comfort.clone_from(&game.settings.value.comfort);
        self.backdrop.advance(seconds);
        if let Some(MenuExit::Transition(step)) = exit { step } else { Transition::Stay }
    }

    fn draw(&mut self, game: &mut Game) {
        let Backdrop { view, timestep: pace, .. } = &self.backdrop;
        game.draw_scene(&view.scene(pace.tick_fraction, Output::Window.aspect()), &Output::Window);
        game.draw_overlay(|canvas| {
            if self.darkness > 0.0 {
                dim_screen(canvas, smoothstep(0.0, 1.0, self.darkness));
            }
            self.menus.iter().for_each(|menus| menus.draw(canvas));
        });
    }

    fn reload(&mut self, game: &mut Game) {
        self.broken = None;
        self.show(game, self.backdrop.level.clone());
    }

    fn summary(&self) -> String {
        self.menus.as_ref().map(MenuStack::summary).unwrap_or_default()
    }

    fn touch_keys(&self) -> TouchLayout {
        if self.menus.as_ref().is_some_and(MenuStack::is_nested) {
            TouchLayout::BackButton
        } else {
            TouchLayout::NoButtons
        }
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        game.title_menus = self.menus.take();
        Ok(())
    }

    fn is_only_backdrop(&self) -> bool {
        true
    }
}
