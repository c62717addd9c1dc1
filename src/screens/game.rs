//! What all screens share.

use std::sync::Arc;

use glam::UVec2;

use super::menu::MenuStack;
use super::notices::Notices;
use super::replay_store::ReplayStore;
use super::{Screen, Transition, touch};
use crate::audio::Audio;
use crate::content::reader::sanitize_for_terminal;
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, CampaignStage, Level, load_campaign};
use crate::controls::{Controls, Gamepads, InputDevice, TouchLayout, TouchScreen};
use crate::failure::{Failure, print_error};
use crate::profile::{Progress, QualityChoice, SaveFile, Settings};
use crate::render::{Canvas, DrawOptions, Output, QualityGovernor, Renderer};
use crate::sim::{RunSetup, StartPoint};
use crate::storage::{AssetSource, DataFolder, FileWatcher, random_seed};
use crate::view::scene::Scene;

/// The choices made on the command line.
#[derive(Clone)]
pub struct LaunchOptions {
    pub assets: AssetSource,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub window_size: UVec2,
    pub max_fps: u32,
    pub overrides: SettingOverrides,
}

/// Those that stand in for the player's settings, if they were given.
#[derive(Clone, Copy)]
pub struct SettingOverrides {
    pub difficulty: Option<Difficulty>,
    pub quality: Option<QualityChoice>,
}

impl LaunchOptions {
    pub fn run_setup(
        &self,
        level: Arc<Level>,
        library: &AssetLibrary,
        start: StartPoint,
    ) -> RunSetup {
        RunSetup {
            level,
            tuning: library.tuning.clone(),
            difficulty: self.difficulty,
            seed: self.seed,
            start,
        }
    }
}

pub struct Game {
    pub options: LaunchOptions,
    pub library: Arc<AssetLibrary>,
    pub renderer: Renderer,
    pub governor: QualityGovernor,
    pub audio: Audio,
    pub controls: Controls,
    pub pads: Gamepads,
    pub home: DataFolder,
    pub settings: SaveFile<Settings>,
    pub(super) progress: SaveFile<Progress>,
    pub(super) campaign: Vec<CampaignStage>,
    pub(super) endless_seed: u64,
    /// The title's menus, while another screen is up.
    pub(super) title_menus: Option<MenuStack>,
    pub(super) replay_store: ReplayStore,
    pub(super) notices: Notices,
    asset_watcher: FileWatcher,
}

impl Game {
    pub fn new(options: LaunchOptions, library: Arc<AssetLibrary>) -> Result<Self, Failure> {
        let home = DataFolder::locate();
        let (mut settings, about_settings) = SaveFile::<Settings>::open(home.settings_file());
        let (progress, about_progress) = SaveFile::open(home.progress_file());
        let Settings { game, display, .. } = &mut settings.value;
        game.difficulty = options.overrides.difficulty.unwrap_or(game.difficulty);
        display.quality = options.overrides.quality.unwrap_or(display.quality);
        let governor = QualityGovernor::new(display.quality.fixed_quality(), options.max_fps);
        let mut game = Self {
            asset_watcher: FileWatcher::new(options.assets.overlay_files()),
            renderer: Renderer::new(library.clone(), governor.settings().quality)?,
            governor,
            audio: Audio::start(),
            controls: Controls::default(),
            pads: Gamepads::open(),
            campaign: load_campaign(&library)?,
            endless_seed: if options.seed == 0 { random_seed() } else { options.seed },
            title_menus: None,
            replay_store: ReplayStore::start(),
            notices: Notices::default(),
            home,
            settings,
            progress,
            options,
            library,
        };
        game.apply_settings(&Settings::default());
        about_settings.into_iter().chain(about_progress).for_each(|notice| game.notify(notice));
        Ok(game)
    }

    /// On the screen and in the terminal.
    pub fn notify(&mut self, news: String) {
        print_error(format_args!("note: {}", sanitize_for_terminal(&news)));
        self.notices.show_toast(news);
    }

    pub(super) fn switch_or_show_error(
        &mut self,
        screen: Result<impl Screen + 'static, Failure>,
    ) -> Transition {
        screen.map(|screen| Transition::SwitchTo(Box::new(screen))).unwrap_or_else(|failure| {
            self.notices
                .show_toast(failure.to_string().lines().next().unwrap_or_default().to_owned());
            Transition::Stay
        })
    }

    pub fn change_settings(&mut self, edit: impl Fn(&mut Settings)) {
        let before = self.settings.value.clone();
        self.settings.change(edit).unwrap_or_else(|why| self.notify(why));
        self.apply_settings(&before);
    }

    fn apply_settings(&mut self, before: &Settings) {
        let Settings { display, sound, controls, .. } = &self.settings.value;
        if display.fullscreen != before.display.fullscreen {
            macroquad::window::set_fullscreen(display.fullscreen);
            if cfg!(windows) && !display.fullscreen {
                // There, miniquad would leave the window as large as the screen.
                macroquad::miniquad::window::set_window_size(
                    self.options.window_size.x,
                    self.options.window_size.y,
                );
            }
        }
        if *display != before.display {
            self.governor =
                QualityGovernor::new(display.quality.fixed_quality(), self.options.max_fps);
        }
        self.audio.set_volumes(sound.music, sound.effects);
        self.controls.settings = controls.clone();
    }

    pub(super) fn change_progress(&mut self, edit: impl Fn(&mut Progress)) {
        self.progress.change(edit).unwrap_or_else(|why| self.notify(why));
    }

    /// How many of the campaign's levels can be chosen: all up to the one after the last that is cleared.
    pub(super) fn unlocked_stage_count(&self) -> usize {
        let last =
            self.campaign.iter().rposition(|stage| self.progress.value.is_cleared(&stage.id));
        (last.unwrap_or(0) + 2).min(self.campaign.len())
    }

    /// Takes up changes under `--assets`, and says whether there is a new library. Whatever is
    /// broken stays as it last worked.
    pub fn reload_changed_files(&mut self, seconds: f64) -> bool {
        if !self.asset_watcher.has_changed(seconds, || self.options.assets.overlay_files()) {
            return false;
        }
        let loaded = self.options.assets.load().map_err(Failure::from);
        let is_new = loaded.is_ok();
        let outcome = loaded.and_then(|library| {
            self.library = library.clone();
            Ok(self.renderer.reload(library)?)
        });
        self.notices.asset_error = outcome.err();
        match &self.notices.asset_error {
            Some(failure) => print_error(failure),
            None => print_error("reloaded the assets"),
        }
        is_new
    }

    pub fn draw_scene(&mut self, scene: &Scene, output: &Output) {
        self.renderer.draw(scene, DrawOptions::full(output, self.governor.settings()));
    }

    pub fn draw_overlay(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) {
        self.renderer.draw_overlay(&Output::Window, draw);
    }

    /// Draws them if the player is using a touch screen. They answer from the next frame on.
    pub fn show_touch_keys(&mut self, shows: TouchLayout) {
        macroquad::input::simulate_mouse_with_touch(shows == TouchLayout::MouseEmulation);
        let pixels_per_point = macroquad::window::screen_dpi_scale();
        let size = Output::Window.size().as_vec2() / pixels_per_point;
        self.controls.touch_screen = TouchScreen { size, pixels_per_point, layout: shows };
        if self.controls.active_device() == InputDevice::Touch {
            self.renderer
                .draw_overlay(&Output::Window, |canvas| touch::draw(canvas, &self.controls));
        }
    }

    pub fn draw_notices(&mut self, seconds: f64) {
        self.replay_store.next_message().into_iter().for_each(|news| self.notices.show_toast(news));
        if let Some(report) = self.renderer.take_shader_errors() {
            let failure = Failure::from(report);
            print_error(&failure);
            self.notices.asset_error = Some(failure);
        }
        self.notices.advance(seconds);
        let zoom = touch::magnification(&self.controls);
        self.renderer.draw_overlay(&Output::Window, |canvas| {
            canvas.with_zoom(zoom, |canvas| self.notices.draw(canvas))
        });
    }

    /// Waits for the replays that are still being written.
    pub fn finish(self) -> Result<(), Failure> {
        self.replay_store.finish()
    }
}
