//! What all screens share.

use std::sync::Arc;

use glam::UVec2;

use super::keeper::Keeper;
use super::notices::Notices;
use crate::audio::Audio;
use crate::content::tuning::Difficulty;
use crate::content::{Level, Library};
use crate::controls::Controls;
use crate::failure::{Failure, tell};
use crate::render::{Canvas, Frame, Output, Quality, QualityGovernor, Renderer};
use crate::sim::{Setup, Start};
use crate::storage::{Assets, Home, Watch};
use crate::view::scene::Scene;

/// The choices made on the command line.
#[derive(Clone)]
pub struct Options {
    pub assets: Assets,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub size: UVec2,
    /// None leaves it to the frame time.
    pub quality: Option<Quality>,
    pub max_fps: u32,
}

impl Options {
    pub fn setup(&self, level: Arc<Level>, library: &Library, start: Start) -> Setup {
        Setup { level, tuning: library.tuning.clone(), difficulty: self.difficulty, seed: self.seed, start }
    }
}

pub struct Game {
    pub options: Options,
    pub library: Arc<Library>,
    pub renderer: Renderer,
    pub governor: QualityGovernor,
    pub audio: Audio,
    pub controls: Controls,
    pub home: Home,
    pub(super) keeper: Keeper,
    pub(super) notices: Notices,
    watch: Watch,
}

impl Game {
    pub fn new(options: Options, library: Arc<Library>) -> Result<Self, Failure> {
        Ok(Self {
            watch: Watch::new(options.assets.overlay_files()),
            renderer: Renderer::new(library.clone())?,
            governor: QualityGovernor::new(options.quality),
            audio: Audio::start(),
            controls: Controls::default(),
            home: Home::find(),
            keeper: Keeper::start(),
            notices: Notices::default(),
            options,
            library,
        })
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

    pub fn draw_notices(&mut self, seconds: f64) {
        self.notices.advance(seconds, self.keeper.news());
        self.renderer.overlay(&Output::Window, |canvas| self.notices.draw(canvas));
    }

    /// Waits for the replays that are still being written.
    pub fn finish(self) -> Result<(), Failure> {
        self.keeper.finish()
    }
}
