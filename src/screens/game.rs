//! [`Game`] holds everything that outlives a single screen: the assets, the renderer, the audio,
//! the input devices, and the player's settings and progress.

use std::path::PathBuf;
use std::sync::Arc;

use super::listing_card::LevelPicture;
use super::listings::Listings;
use super::menu::MenuStack;
use super::notices::Notices;
use super::replay_store::ReplayStore;
use super::window_canvas::WindowCanvas;
use super::{LaunchOptions, Screen, Transition, touch};
use crate::audio::Audio;
use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Campaign, Level, Reward, load_campaign};
use crate::controls::{Controls, Gamepads, InputDevice, TouchLayout, TouchScreen};
use crate::failure::{Failure, print_error};
use crate::profile::{Edit, Progress, SaveFile, Settings, medals};
use crate::render::{Canvas, DrawOptions, Output, QualityGovernor, Renderer};
use crate::storage::{DataFolder, FileWatcher, LevelRef, random_seed};
use crate::view::scene::Scene;

/// The state and the services that the frame loop passes to every [`Screen`].
pub struct Game {
    pub options: LaunchOptions,
    pub library: Arc<AssetLibrary>,
    pub renderer: Renderer,
    /// The governor chooses the graphics quality, from the settings and the recent frame times.
    pub governor: QualityGovernor,
    pub audio: Audio,
    pub controls: Controls,
    pub gamepads: Gamepads,
    /// The folder for the player's settings, progress, replays and own levels.
    pub data_folder: DataFolder,
    pub settings: SaveFile<Settings>,
    pub(super) progress: SaveFile<Progress>,
    pub(super) campaign: Campaign,
    /// The seed from which endless mode generates its level. The player can change it in a menu.
    pub(super) endless_seed: u64,
    /// The title screen's menus are kept here while another screen is shown, so that the player
    /// comes back to the page that they left.
    pub(super) title_menus: Option<MenuStack>,
    pub(super) replay_store: ReplayStore,
    pub(super) listings: Listings,
    pub(super) level_picture: LevelPicture,
    /// What the driver said of the last scene's own shaders, so that it is said only once.
    driver_errors: Option<DiagnosticReport>,
    /// A replay holds no recorded song, so that of this level borrows it from here.
    pub(super) last_flown_level: Option<Arc<Level>>,
    /// The toasts and error messages that are drawn over every screen.
    pub(super) notices: Notices,
    /// This watches the files in the `--assets` folder, so that they can be hot-reloaded.
    asset_watcher: FileWatcher,
}

impl Game {
    /// Loads the player's files and starts the renderer, audio and input. A window must be open.
    pub fn new(options: LaunchOptions, library: Arc<AssetLibrary>) -> Result<Self, Failure> {
        let data_folder = DataFolder::locate();
        let (mut settings, settings_notice) =
            SaveFile::<Settings>::open(data_folder.settings_file());
        let (progress, progress_notice) = SaveFile::open(data_folder.progress_file());

        options.overrides.apply(&mut settings.value);

        let fixed_quality = settings.value.display.quality.fixed_quality();
        let governor = QualityGovernor::new(fixed_quality, options.max_fps);
        let mut game = Self {
            asset_watcher: FileWatcher::new(options.assets.overlay_files()),
            renderer: Renderer::new(library.clone(), governor.settings().quality)?,
            governor,
            audio: Audio::start(),
            controls: Controls::default(),
            gamepads: Gamepads::open(),
            campaign: load_campaign(&library)?,
            // The seed is 0 unless `--seed` gives another, and endless mode should vary by default.
            endless_seed: if options.seed == 0 { random_seed() } else { options.seed },
            title_menus: None,
            last_flown_level: None,
            replay_store: ReplayStore::start(),
            listings: Listings::default(),
            level_picture: LevelPicture::default(),
            driver_errors: None,
            notices: Notices::default(),
            data_folder,
            settings,
            progress,
            options,
            library,
        };
        // The window has just opened in the state that the default settings describe.
        game.apply_settings(&Settings::default());
        for notice in [settings_notice, progress_notice].into_iter().flatten() {
            game.notify(notice);
        }
        Ok(game)
    }

    /// Shows `message` as a toast, and prints it to the terminal.
    pub fn notify(&mut self, message: String) {
        print_error(format_args!("note: {}", sanitize_for_terminal(&message)));
        self.notices.show_toast(message);
    }

    /// Prints `failure` to the terminal, and shows its first line as a toast.
    pub fn show_error(&mut self, failure: Failure) {
        print_error(&failure);
        let message = failure.to_string();
        self.notices.show_toast(message.lines().next().unwrap_or_default().to_owned());
    }

    /// Returns the transition to `screen`. If the screen could not be created, the current one
    /// stays, and the error is shown.
    pub(super) fn switch_or_show_error(
        &mut self,
        screen: Result<impl Screen + 'static, Failure>,
    ) -> Transition {
        match screen {
            Ok(screen) => Transition::SwitchTo(Box::new(screen)),
            Err(failure) => {
                self.show_error(failure);
                Transition::Stay
            }
        }
    }

    /// Edits the settings, saves them and puts them into effect. If they cannot be saved, the
    /// player is told, and the change lasts until the game quits.
    pub fn change_settings(&mut self, edit: impl Edit<Settings>) {
        let previous = self.settings.value.clone();
        if let Err(reason) = self.settings.change(edit) {
            self.report_unsaved("your settings", &reason);
        }
        self.options.overrides.drop_changed(&self.settings.value);
        self.apply_settings(&previous);
    }

    /// Takes up the settings and the progress that another window or tab has saved.
    pub fn reload_saves(&mut self) {
        let previous = self.settings.value.clone();
        self.progress.reload();
        self.settings.reload();
        self.options.overrides.apply(&mut self.settings.value);
        // Another window's going fullscreen is no reason for this one to.
        self.settings.value.display.fullscreen = previous.display.fullscreen;
        self.apply_settings(&previous);
    }

    fn report_unsaved(&mut self, subject: &'static str, reason: &str) {
        let message = self.notices.show_unsaved(subject, reason);
        print_error(format_args!("note: {}", sanitize_for_terminal(&message)));
    }

    /// Puts the current settings into effect. The window and the governor are left alone unless
    /// their settings differ from `previous`.
    fn apply_settings(&mut self, previous: &Settings) {
        let Settings { display, sound, controls, .. } = &self.settings.value;
        if display.fullscreen != previous.display.fullscreen {
            crate::platform::set_fullscreen(display.fullscreen, self.options.window_size);
        }
        if *display != previous.display {
            self.governor =
                QualityGovernor::new(display.quality.fixed_quality(), self.options.max_fps);
        }
        self.renderer.expect_quality_changes(display.quality.fixed_quality().is_none());
        self.audio.set_volumes(sound.music, sound.effects);
        self.audio.delay_seconds = sound.offset_ms / 1000.0;
        self.controls.settings = controls.clone();
    }

    /// Edits the player's progress and saves it. The player is told if it cannot be saved.
    pub(super) fn change_progress(&mut self, edit: impl Edit<Progress>) {
        if let Err(reason) = self.progress.change(edit) {
            self.report_unsaved("your progress and scores", &reason);
        }
    }

    /// Returns the file for the player's best run of `level`, whose scores are under `score_id`.
    pub(super) fn best_run_file(
        &self,
        level: &LevelRef,
        score_id: &str,
        difficulty: Difficulty,
    ) -> PathBuf {
        // A run that an earlier version filed by the level's path goes on being used while it is a
        // run of the level that is at that path now.
        if let LevelRef::File(path) = level {
            let file = self.data_folder.best_replay_file_by_path(path, difficulty.name());
            if self.listings.run(&file).is_some_and(|run| run.own_score_id == score_id) {
                return file;
            }
        }
        self.data_folder.best_replay_file(score_id, difficulty.name())
    }

    /// Returns how many stages, counted from the first, the player may choose. Clearing a stage
    /// unlocks the next. The first stage is an optional tutorial, so the second is never locked.
    pub(super) fn unlocked_stage_count(&self) -> usize {
        let last_cleared_index = self
            .campaign
            .stages
            .iter()
            .rposition(|stage| self.progress.value.is_cleared(&stage.id));
        let last_unlocked_index = last_cleared_index.unwrap_or(0) + 1;
        (last_unlocked_index + 1).min(self.campaign.stages.len())
    }

    /// Returns how many medals `reward` takes, if the player does not have that many yet.
    pub(super) fn medals_to_unlock(&self, reward: &Reward) -> Option<usize> {
        medals::medals_to_unlock(reward, &self.campaign, &self.progress.value)
    }

    /// Returns the index in `level`'s rules of the player's ship. That is the standard ship if the
    /// one in their settings is locked, or is not part of those rules.
    pub(super) fn chosen_ship(&self, level: &Level) -> usize {
        let index = level.tuning.ship_index(&self.settings.value.game.ship);
        let reward = Reward::Ship(level.tuning.ship_type(index).name.clone());
        if self.medals_to_unlock(&reward).is_some() { 0 } else { index }
    }

    /// Reloads the assets if a file in the `--assets` folder has changed, and returns whether
    /// [`Self::library`] was replaced.
    ///
    /// If a data file has an error, the old library stays. If a shader does not compile, the
    /// library is replaced but that shader keeps its last good code. Both errors are shown.
    pub fn reload_changed_assets(&mut self, elapsed_seconds: f64) -> bool {
        let list_files = || self.options.assets.overlay_files();
        if !self.asset_watcher.has_changed(elapsed_seconds, list_files) {
            return false;
        }

        let loaded = self.options.assets.load().map_err(Failure::from);
        let has_new_library = loaded.is_ok();
        let result = loaded.and_then(|library| {
            self.library = library.clone();
            Ok(self.renderer.reload(library)?)
        });
        self.notices.asset_error = result.err();
        match &self.notices.asset_error {
            Some(failure) => print_error(failure),
            None => print_error("reloaded the assets"),
        }
        has_new_library
    }

    /// Draws `scene` over the whole of `output`, at the quality that the governor has chosen.
    pub fn draw_scene(&mut self, scene: &Scene, output: &Output) {
        self.renderer.draw(scene, DrawOptions::full(output, self.governor.settings()));
        self.report_driver_errors(scene);
    }

    /// Tells the player if the driver has newly refused a shader of `scene`, which has been drawn.
    pub(super) fn report_driver_errors(&mut self, scene: &Scene) {
        let errors = self.renderer.surface_shader_errors(scene);
        if let Some(report) = errors.as_ref().filter(|_| errors != self.driver_errors) {
            print_error(report);
            self.show_shader_errors(report);
        }
        self.driver_errors = errors;
    }

    /// Says that a level's own shader is not being used, if `report` has an error.
    pub(super) fn show_shader_errors(&mut self, report: &DiagnosticReport) {
        if let Some(error) = report.errors().next() {
            let (file, line, message) = (&error.file, error.line, error.message.replace('`', "'"));
            self.notify(format!("Drawn without its shader. {file}:{line}: {message}"));
        }
    }

    /// Draws 2D user interface over whatever is in the window.
    pub fn draw_overlay(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) {
        WindowCanvas::current(&self.controls).draw(&mut self.renderer, draw);
    }

    /// Sets the layout of the on-screen buttons, which respond to touches from the next frame on.
    /// They are drawn only while the player is using a touch screen.
    pub fn show_touch_controls(&mut self, layout: TouchLayout) {
        macroquad::input::simulate_mouse_with_touch(layout == TouchLayout::MouseEmulation);
        let pixels_per_point = macroquad::window::screen_dpi_scale();
        let size = Output::Window.size().as_vec2() / pixels_per_point;
        self.controls.touch_screen = TouchScreen { size, pixels_per_point, layout };
        if self.controls.active_device() == InputDevice::Touch {
            WindowCanvas::current(&self.controls)
                .draw(&mut self.renderer, |canvas| touch::draw(canvas, &self.controls));
        }
    }

    /// Collects any new errors from the replay store and the renderer, ages the toasts, and draws
    /// all of the notices.
    pub fn draw_notices(&mut self, elapsed_seconds: f64) {
        if let Some(reason) = self.replay_store.next_failure() {
            self.report_unsaved("the replay", &reason);
        }
        if let Some(report) = self.renderer.take_shader_errors() {
            let failure = Failure::from(report);
            print_error(&failure);
            self.notices.asset_error = Some(failure);
        }
        self.notices.advance(elapsed_seconds);
        WindowCanvas::current(&self.controls)
            .draw(&mut self.renderer, |canvas| self.notices.draw(canvas));
    }

    /// Tries once more to write what could not be saved. The player has been told of it already.
    pub fn retry_saves(&mut self) {
        self.settings.flush().ok();
        self.progress.flush().ok();
    }

    /// Waits for the replays that are still being written. Call this before the process exits.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.retry_saves();
        self.replay_store.finish()
    }
}
