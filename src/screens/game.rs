//! [`Game`] holds everything that outlives a single screen: the assets, the renderer, the audio,
//! the input devices, and the player's settings and progress.

use std::sync::Arc;

use super::listing_card::LevelPicture;
use super::listings::Listings;
use super::menu::MenuStack;
use super::notices::Notices;
use super::replay_store::ReplayStore;
use super::{LaunchOptions, Screen, Transition, touch};
use crate::audio::Audio;
use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
use crate::content::{AssetLibrary, Campaign, Level, Reward, load_campaign};
use crate::controls::{Controls, Gamepads, InputDevice, TouchLayout, TouchScreen};
use crate::failure::{Failure, print_error};
use crate::profile::{Progress, SaveFile, Settings, medals};
use crate::render::{Canvas, DrawOptions, Output, QualityGovernor, Renderer};
use crate::storage::{DataFolder, FileWatcher, random_seed};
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

        // The overrides are set on the value directly, so that they are not saved.
        if let Some(difficulty) = options.overrides.difficulty {
            settings.value.game.difficulty = difficulty;
        }
        if let Some(quality) = options.overrides.quality {
            settings.value.display.quality = quality;
        }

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
    pub fn change_settings(&mut self, edit: impl Fn(&mut Settings)) {
        let previous = self.settings.value.clone();
        if let Err(error) = self.settings.change(edit) {
            self.notify(error);
        }
        self.apply_settings(&previous);
    }

    /// Puts the current settings into effect. The window and the governor are left alone unless
    /// their settings differ from `previous`.
    fn apply_settings(&mut self, previous: &Settings) {
        let Settings { display, sound, controls, .. } = &self.settings.value;
        if display.fullscreen != previous.display.fullscreen {
            macroquad::window::set_fullscreen(display.fullscreen);
            if cfg!(windows) && !display.fullscreen {
                // On Windows, miniquad would leave the window as large as the screen.
                let size = self.options.window_size;
                macroquad::miniquad::window::set_window_size(size.x, size.y);
            }
        }
        if *display != previous.display {
            self.governor =
                QualityGovernor::new(display.quality.fixed_quality(), self.options.max_fps);
        }
        self.audio.set_volumes(sound.music, sound.effects);
        self.audio.delay_seconds = sound.offset_ms / 1000.0;
        self.controls.settings = controls.clone();
    }

    /// Edits the player's progress and saves it. The player is told if it cannot be saved.
    pub(super) fn change_progress(&mut self, edit: impl Fn(&mut Progress)) {
        if let Err(error) = self.progress.change(edit) {
            self.notify(error);
        }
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
    pub(super) fn lock_on(&self, reward: &Reward) -> Option<usize> {
        medals::lock_on(reward, &self.campaign, &self.progress.value)
    }

    /// Returns the index in `level`'s rules of the player's ship. That is the standard ship if the
    /// one in their settings is locked, or is not part of those rules.
    pub(super) fn chosen_ship(&self, level: &Level) -> usize {
        let index = level.tuning.ship_index(&self.settings.value.game.ship);
        let reward = Reward::Ship(level.tuning.ship_type(index).name.clone());
        if self.lock_on(&reward).is_some() { 0 } else { index }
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
        self.renderer.draw_overlay(&Output::Window, draw);
    }

    /// Sets the layout of the on-screen buttons, which respond to touches from the next frame on.
    /// They are drawn only while the player is using a touch screen.
    pub fn show_touch_controls(&mut self, layout: TouchLayout) {
        macroquad::input::simulate_mouse_with_touch(layout == TouchLayout::MouseEmulation);
        let pixels_per_point = macroquad::window::screen_dpi_scale();
        let size = Output::Window.size().as_vec2() / pixels_per_point;
        self.controls.touch_screen = TouchScreen { size, pixels_per_point, layout };
        if self.controls.active_device() == InputDevice::Touch {
            self.renderer
                .draw_overlay(&Output::Window, |canvas| touch::draw(canvas, &self.controls));
        }
    }

    /// Collects any new errors from the replay store and the renderer, ages the toasts, and draws
    /// all of the notices.
    pub fn draw_notices(&mut self, elapsed_seconds: f64) {
        if let Some(message) = self.replay_store.next_message() {
            self.notices.show_toast(message);
        }
        if let Some(report) = self.renderer.take_shader_errors() {
            let failure = Failure::from(report);
            print_error(&failure);
            self.notices.asset_error = Some(failure);
        }
        self.notices.advance(elapsed_seconds);

        let zoom = touch::magnification(&self.controls);
        self.renderer.draw_overlay(&Output::Window, |canvas| {
            canvas.with_zoom(zoom, |canvas| self.notices.draw(canvas))
        });
    }

    /// Waits for the replays that are still being written. Call this before the process exits.
    pub fn finish(self) -> Result<(), Failure> {
        self.replay_store.finish()
    }
}
