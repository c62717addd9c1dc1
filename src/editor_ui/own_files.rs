//! Keeps the editor up to date with the files that a level names, takes in dropped ones, and passes
//! the level on with them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_macroquad::egui;

use super::Editor;
use super::inspector::inspector_schema;
use crate::content::effects::EffectParameter;
use crate::content::own_files::{OWN_FILE_EXTENSIONS, file_names_in};
use crate::editor::Draft;
use crate::platform::IS_BROWSER;
use crate::render::SystemFonts;
use crate::screens::{Game, panels, sharing};
use crate::storage::{FileLocation, ListedLevel, OwnFileWatcher, has_extension, is_song};

pub struct OwnFiles {
    watcher: OwnFileWatcher,
    /// The text, the names in it and the shaders' parameters that were last looked at.
    text: Arc<str>,
    names: BTreeSet<String>,
    shader_parameters: Vec<EffectParameter>,
    system_fonts: SystemFonts,
    may_need_fonts: bool,
}

impl OwnFiles {
    pub fn new(draft: &Draft) -> Self {
        let names = file_names_in(&draft.text);
        Self {
            watcher: OwnFileWatcher::new(&draft.file, &draft.level, names.clone()),
            text: draft.text.clone(),
            names,
            shader_parameters: draft.level.shaders.parameters.clone(),
            system_fonts: SystemFonts::default(),
            may_need_fonts: true,
        }
    }

    /// Gives the panels the fonts for whatever scripts the level is written in.
    pub fn add_fonts(&mut self, draft: &Draft, context: &egui::Context) {
        if std::mem::take(&mut self.may_need_fonts) {
            panels::add_fonts_for(&draft.text, &mut self.system_fonts, context);
        }
    }

    /// Call this when egui has been set up afresh, which drops the fonts that were added.
    pub fn forget_fonts(&mut self) {
        (self.system_fonts, self.may_need_fonts) = (SystemFonts::default(), true);
    }
}

impl Editor {
    pub(super) fn poll_own_files(&mut self, elapsed_seconds: f64) {
        if self.pointer.is_dragging() {
            return;
        }
        if self.own_files.watcher.has_changed(elapsed_seconds) {
            self.session.reload();
            self.show_and_print_status("Loaded the change to the level's own files".to_owned());
        }

        let (draft, own) = (&self.session.draft, &mut self.own_files);
        if !Arc::ptr_eq(&draft.text, &own.text) {
            (own.text, own.may_need_fonts) = (draft.text.clone(), true);
            let names = file_names_in(&draft.text);
            if names != own.names {
                own.watcher = OwnFileWatcher::new(&draft.file, &draft.level, names.clone());
                own.names = names;
            }
        }
        if draft.level.shaders.parameters != own.shader_parameters {
            own.shader_parameters.clone_from(&draft.level.shaders.parameters);
            self.schema = inspector_schema(draft, self.file.path());
        }
    }

    /// Copies dropped models, shaders, themes and songs beside the level. A song becomes its music.
    pub(super) fn take_dropped(&mut self, paths: &[PathBuf]) {
        let is_usable = |path: &&PathBuf| {
            let is_level = has_extension(path, "toml") && ListedLevel::read(path).is_some();
            let is_own_file = OWN_FILE_EXTENSIONS.iter().any(|it| has_extension(path, it));
            is_song(path) || (is_own_file && !is_level)
        };
        let mut status =
            "Only a song, a model, a shader or a theme can be dropped on the editor.".to_owned();
        let mut song_name = None;
        for path in paths.iter().filter(is_usable) {
            let location =
                FileLocation::choose(path, self.file.path().parent().unwrap_or(Path::new("")));
            if let Err(error) = location.copy_from(path) {
                return self.show_and_print_status(format!("The file was not copied: {error}"));
            }
            status = format!("The level can now use {}", location.name);
            song_name = is_song(path).then_some(location.name).or(song_name);
        }
        self.schema = inspector_schema(&self.session.draft, self.file.path());
        self.show_and_print_status(status);
        if let Some(name) = song_name {
            self.use_song(name);
        }
    }

    pub(super) fn copy_link(&mut self, game: &mut Game) {
        let draft = self.session.draft.clone();
        if !draft.is_valid {
            return self.show_status(
                "The level has errors, and cannot be shared until they are put right.",
            );
        }
        if let Err(reason) = sharing::copy_level_link(game, &draft.file, &draft.level) {
            let file =
                if IS_BROWSER { "Download it, and send that" } else { "Send its files instead" };
            self.show_and_print_status(format!("No link was copied: {reason}. {file}."));
        }
    }

    /// Saves the level, and has the browser download it. A save that the browser's storage refuses
    /// is still kept in memory, and is then all the more worth downloading.
    pub(super) fn download(&mut self) {
        self.save();
        if self.dialog.is_none()
            && let Err(failure) = sharing::download_level(self.file.path())
        {
            self.show_and_print_status(failure.to_string());
        }
    }
}
