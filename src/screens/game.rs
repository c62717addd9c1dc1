//! What all screens share.

use std::sync::Arc;

use glam::UVec2;

use super::keeper::Keeper;
use super::menu::Menus;
use super::notices::Notices;
use super::{Screen, Step, touch};
use crate::audio::Audio;
use crate::content::reader::printable;
use crate::content::tuning::Difficulty;
use crate::content::{Level, Library, Stage, campaign};
use crate::controls::{Controls, Device, Pads, TouchKeys, TouchScreen};
use crate::failure::{Failure, tell};
use crate::profile::{Kept, Progress, QualityChoice, Settings};
use crate::render::{Canvas, Frame, Output, QualityGovernor, Renderer};
use crate::sim::{Setup, Start};
use crate::storage::{Assets, Home, Watch, fresh_seed};
use crate::view::scene::Scene;

/// The choices made on the command line.
#[derive(Clone)]
pub struct Options {
    pub assets: Assets,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub size: UVec2,
    pub max_fps: u32,
    pub overrides: Overrides,
}

/// Those that stand in for the player's settings, if they were given.
#[derive(Clone, Copy)]
pub struct Overrides {
    pub difficulty: Option<Difficulty>,
    pub quality: Option<QualityChoice>,
}

impl Options {
    pub fn setup(&self, level: Arc<Level>, library: &Library, start: Start) -> Setup {
        Setup {
            level,
            tuning: library.tuning.clone(),
            difficulty: self.difficulty,
            seed: self.seed,
            start,
        }
    }
}

pub struct Game {
    pub options: Options,
    pub library: Arc<Library>,
    pub renderer: Renderer,
    pub governor: QualityGovernor,
    pub audio: Audio,
    pub controls: Controls,
    pub pads: Pads,
    pub home: Home,
    pub settings: Kept<Settings>,
    pub(super) progress: Kept<Progress>,
    pub(super) campaign: Vec<Stage>,
    pub(super) endless_seed: u64,
    /// The title's menus, while another screen is up.
    pub(super) left_menus: Option<Menus>,
    pub(super) keeper: Keeper,
    pub(super) notices: Notices,
    watch: Watch,
}

impl Game {
    pub fn new(options: Options, library: Arc<Library>) -> Result<Self, Failure> {
        let home = Home::find();
        let (mut settings, about_settings) = Kept::<Settings>::open(home.settings());
        let (progress, about_progress) = Kept::open(home.progress());
        let Settings { game, display, .. } = &mut settings.value;
        game.difficulty = options.overrides.difficulty.unwrap_or(game.difficulty);
        display.quality = options.overrides.quality.unwrap_or(display.quality);
        let mut game = Self {
            watch: Watch::new(options.assets.overlay_files()),
            renderer: Renderer::new(library.clone())?,
            governor: QualityGovernor::new(None),
            audio: Audio::start(),
            controls: Controls::default(),
            pads: Pads::open(),
            campaign: campaign(&library)?,
            endless_seed: if options.seed == 0 { fresh_seed() } else { options.seed },
            left_menus: None,
            keeper: Keeper::start(),
            notices: Notices::default(),
            home,
            settings,
            progress,
            options,
            library,
        };
        game.apply_settings(&Settings::default());
        about_settings.into_iter().chain(about_progress).for_each(|notice| game.tell(notice));
        Ok(game)
    }

    /// On the screen and in the terminal.
    pub fn tell(&mut self, news: String) {
        tell(format_args!("note: {}", printable(&news)));
        self.notices.note(news);
    }

    pub(super) fn go_or_tell(&mut self, screen: Result<impl Screen + 'static, Failure>) -> Step {
        screen.map(|screen| Step::Go(Box::new(screen))).unwrap_or_else(|failure| {
            self.notices.note(failure.to_string().lines().next().unwrap_or_default().to_owned());
            Step::Stay
        })
    }

    pub fn change_settings(&mut self, edit: impl Fn(&mut Settings)) {
        let before = self.settings.value.clone();
        self.settings.change(edit).unwrap_or_else(|why| self.tell(why));
        self.apply_settings(&before);
    }

    fn apply_settings(&mut self, before: &Settings) {
        let Settings { display, sound, controls, .. } = &self.settings.value;
        if display.fullscreen != before.display.fullscreen {
            macroquad::window::set_fullscreen(display.fullscreen);
            if cfg!(windows) && !display.fullscreen {
                // There, miniquad would leave the window as large as the screen.
                macroquad::miniquad::window::set_window_size(
                    self.options.size.x,
                    self.options.size.y,
                );
            }
        }
        if *display != before.display {
            self.governor = QualityGovernor::new(display.quality.fixed());
        }
        self.audio.set_volumes(sound.music, sound.effects);
        self.controls.handling = controls.clone();
    }

    pub(super) fn change_progress(&mut self, edit: impl Fn(&mut Progress)) {
        self.progress.change(edit).unwrap_or_else(|why| self.tell(why));
    }

    /// How many of the campaign's levels can be chosen: all up to the one after the last that is cleared.
    pub(super) fn stages_open(&self) -> usize {
        let last =
            self.campaign.iter().rposition(|stage| self.progress.value.is_cleared(&stage.id));
        (last.unwrap_or(0) + 2).min(self.campaign.len())
    }

    /// Takes up changes under `--assets`, and says whether there is a new library. Whatever is
    /// broken stays as it last worked.
    pub fn reload_changed_files(&mut self, seconds: f64) -> bool {
        if !self.watch.has_changed(seconds, || self.options.assets.overlay_files()) {
            return false;
        }
        let loaded = self.options.assets.load().map_err(Failure::from);
        let is_new = loaded.is_ok();
        let outcome = loaded.and_then(|library| {
            self.library = library.clone();
            Ok(self.renderer.reload(library)?)
        });
        self.notices.in_assets = outcome.err();
        match &self.notices.in_assets {
            Some(failure) => tell(failure),
            None => tell("reloaded the assets"),
        }
        is_new
    }

    pub fn draw_scene(&mut self, scene: &Scene, output: &Output) {
        self.renderer.draw(scene, Frame::whole(output, self.governor.quality()));
    }

    pub fn overlay(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) {
        self.renderer.overlay(&Output::Window, draw);
    }

    /// Draws them if the player is using a touch screen. They answer from the next frame on.
    pub fn offer_touch_keys(&mut self, shows: TouchKeys) {
        macroquad::input::simulate_mouse_with_touch(shows == TouchKeys::AsMouse);
        let pixels_per_point = macroquad::window::screen_dpi_scale();
        let size = Output::Window.size().as_vec2() / pixels_per_point;
        self.controls.touch_screen = TouchScreen { size, pixels_per_point, shows };
        if self.controls.device() == Device::Touch {
            self.renderer.overlay(&Output::Window, |canvas| touch::draw(canvas, &self.controls));
        }
    }

    pub fn draw_notices(&mut self, seconds: f64) {
        self.keeper.news().into_iter().for_each(|news| self.notices.note(news));
        self.notices.advance(seconds);
        let zoom = touch::magnification(&self.controls);
        self.renderer.overlay(&Output::Window, |canvas| {
            canvas.magnified(zoom, |canvas| self.notices.draw(canvas))
        });
    }

    /// Waits for the replays that are still being written.
    pub fn finish(self) -> Result<(), Failure> {
        self.keeper.finish()
    }
}
