//! The title screen: the main menus, over a backdrop in which the autopilot flies the level that
//! the selected row or page is about.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::dropped::main_file;
use super::listing_card::LevelPicture;
use super::menu::{MenuExit, MenuStack, PageBuilder};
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
use crate::storage::{LevelRef, has_extension};
use crate::view::{View, smoothstep};

/// The backdrop's camera is turned this many radians to the left, which moves the ship and the sun
/// to the right of the menu.
const CAMERA_YAW: f32 = 0.3;
/// The backdrop takes this long to fade out before it changes, and as long to fade in again. The
/// next level is loaded only once it is dark, so moving quickly past a row loads nothing.
const FADE_SECONDS: f32 = 0.22;
/// The backdrop starts again this long after its run has ended.
const RESTART_DELAY_SECONDS: f32 = 2.0;

/// A silent run by the autopilot, which is shown behind the menus.
struct Backdrop {
    level: LevelRef,
    sim: Sim,
    view: View,
    autopilot: Autopilot,
    timestep: FixedTimestep,
    /// Whether the picture for the level's card has yet to be taken. The game's own have no card.
    needs_picture: bool,
}

impl Backdrop {
    fn new(game: &Game, level: LevelRef) -> Result<Self, Failure> {
        let source = level.source(&game.library)?;
        let loaded = Arc::new(level.load_without_music(&source, &game.library)?.0);
        let start = StartPoint { ship_type: game.chosen_ship(&loaded), ..StartPoint::default() };
        let setup = game.options.run_setup(loaded.clone(), start);
        let sim = Sim::new(RunSetup { difficulty: Difficulty::Normal, ..setup });
        let mut view = View::new(game.library.clone(), loaded, sim.snapshot());
        view.camera_yaw = CAMERA_YAW;
        Ok(Self {
            needs_picture: matches!(level, LevelRef::File(_) | LevelRef::InMemory(_)),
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
    /// This is `None` only after the screen has closed and moved its menus into the [`Game`].
    menus: Option<MenuStack>,
    backdrop: Backdrop,
    /// The last level that failed to load as a backdrop, so that it is not tried in every frame.
    unloadable_level: Option<LevelRef>,
    /// How far the backdrop has faded out, from 0 (fully visible) to 1 (hidden).
    darkness: f32,
}

impl TitleScreen {
    /// Opens on the page that the player was on when they last left the title screen.
    pub fn new(game: &mut Game) -> Result<Self, Failure> {
        let mut menus =
            game.title_menus.take().unwrap_or_else(|| MenuStack::new(game, Rc::new(pages::title)));
        menus.refresh(game);

        let fallback_level = pages::furthest_unlocked_level(game);
        let level = menus.backdrop().unwrap_or(&fallback_level).clone();
        let backdrop =
            Backdrop::new(game, level).or_else(|_| Backdrop::new(game, fallback_level))?;
        Ok(Self { menus: Some(menus), backdrop, unloadable_level: None, darkness: 1.0 })
    }

    /// Opens on `page`, from which going back leads to the main menu.
    pub fn at_page(game: &mut Game, page: PageBuilder) -> Result<Self, Failure> {
        let mut menus = MenuStack::new(game, Rc::new(pages::title));
        menus.open(game, page);
        game.title_menus = Some(menus);
        Self::new(game)
    }

    /// The transition that another screen returns to go back to the title.
    pub fn transition(game: &mut Game) -> Transition {
        let title_screen = Self::new(game);
        game.switch_or_show_error(title_screen)
    }

    /// Starts the backdrop on `level`. The old backdrop stays if that level cannot be loaded.
    fn load_backdrop(&mut self, game: &Game, level: LevelRef) {
        match Backdrop::new(game, level.clone()) {
            Ok(backdrop) => self.backdrop = backdrop,
            Err(_) => self.unloadable_level = Some(level),
        }
    }

    /// Flies the backdrop on. It fades out and is replaced if its run is over, or if the menus
    /// have requested a different level or ship.
    fn update_backdrop(&mut self, game: &Game, requested_level: Option<LevelRef>, seconds: f64) {
        let next_level = requested_level
            .filter(|level| Some(level) != self.unloadable_level.as_ref())
            .unwrap_or_else(|| self.backdrop.level.clone());
        let is_over = self.backdrop.view.seconds_since_end() > RESTART_DELAY_SECONDS;
        let setup = self.backdrop.sim.setup();
        let has_ship_changed = setup.start.ship_type != game.chosen_ship(&setup.level);

        let fade_step = seconds as f32 / FADE_SECONDS;
        if is_over || has_ship_changed || next_level != self.backdrop.level {
            self.darkness = (self.darkness + fade_step).min(1.0);
            if self.darkness == 1.0 {
                self.load_backdrop(game, next_level);
            }
        } else {
            self.darkness = (self.darkness - fade_step).max(0.0);
        }

        self.backdrop.view.comfort.clone_from(&game.settings.value.comfort);
        self.backdrop.advance(seconds);
    }
}

impl Screen for TitleScreen {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        game.audio.sync_music(MusicState::for_title(&game.library));
        let Some(menus) = &mut self.menus else { return Transition::Stay };

        // Any input dismisses the error of a level that failed to load.
        if !game.controls.menu_commands().is_empty() {
            game.notices.level_error = None;
        }
        let exit = menus.update(game, seconds);
        let requested_level = menus.backdrop().cloned();
        self.update_backdrop(game, requested_level, seconds);

        match exit {
            Some(MenuExit::Transition(transition)) => transition,
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, game: &mut Game) {
        if std::mem::take(&mut self.backdrop.needs_picture) {
            LevelPicture::take(game, &self.backdrop.level, &self.backdrop.sim.setup().level);
        }
        let Backdrop { view, timestep, .. } = &self.backdrop;
        let scene = view.scene(timestep.tick_fraction, Output::Window.aspect());
        game.draw_scene(&scene, &Output::Window);
        game.draw_overlay(|canvas| {
            if self.darkness > 0.0 {
                dim_screen(canvas, smoothstep(0.0, 1.0, self.darkness));
            }
            if let Some(menus) = &self.menus {
                menus.draw(canvas);
            }
        });
    }

    fn reload(&mut self, game: &mut Game) {
        self.unloadable_level = None;
        self.load_backdrop(game, self.backdrop.level.clone());
    }

    fn take_dropped_files(&mut self, game: &mut Game, paths: &[PathBuf]) -> Option<Transition> {
        let on_level_dropped = self.menus.as_ref()?.page().on_level_dropped?;
        let level = main_file(paths).filter(|path| has_extension(path, "toml"))?;
        Some(on_level_dropped(game, level))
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
