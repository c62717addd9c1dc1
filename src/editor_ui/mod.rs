//! The level editor's window: the game's view over a plan of the track, between egui's panels.

mod bars;
mod chart;
mod commands;
mod form;
mod gestures;
mod input;
mod inspector;
mod overlay;
mod plan;
mod problems;
mod questions;
mod sight;
mod viewport;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use egui_macroquad::egui;

use crate::audio::MusicState;
use crate::content::AssetLibrary;
use crate::content::reader::sanitize_for_terminal;
use crate::controls::{Button, PadButton};
use crate::editor::actions::{Clip, Snap};
use crate::editor::{Document, Draft, Kind, Recovery, Route, Scout, Session, Stamp};
use crate::failure::{Failure, print_error};
use crate::screens::{Game, Screen, TestFlight, TitleScreen, Transition, panels};
use crate::sim::{Snapshot, StartPoint};
use crate::storage::{LevelRef, files_in};
use chart::Chart;
use gestures::Pointer;
use input::Input;
use inspector::Inspector;
use questions::Question;
use viewport::Viewport;

/// The panels are laid out for a window of this size, and shrink in a smaller one.
const LEAST_ROOM: egui::Vec2 = egui::vec2(1100.0, 640.0);
/// With no input for this long, frames come slowly.
const RESTLESS_SECONDS: f64 = 1.5;
const NEWS_SECONDS: f64 = 5.0;
const RUN_UP_SECONDS: f64 = 2.0;

/// A file that is ready to be edited. It is opened before any window is, so that it can be refused without one.
pub struct OpenedLevel(Document, Draft);

impl OpenedLevel {
    /// A file that does not exist starts as `if_missing`.
    pub fn new(
        path: &Path,
        if_missing: &str,
        library: &Arc<AssetLibrary>,
    ) -> Result<Self, Failure> {
        let (document, text) = Document::open(path, if_missing)?;
        Ok(Self(document, Draft::open(LevelRef::File(path.to_owned()), text, library.clone())?))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Title,
    Quit,
}

/// What the panels ask for, to be done at the start of the next frame.
enum Request {
    Fly {
        autopilot: bool,
    },
    Leave(Way),
    /// These two wait for a text field to take in the letters that were typed just before.
    Accept,
    Save,
}

pub struct Editor {
    session: Session,
    document: Document,
    recovery: Recovery,
    scout: Scout,
    schema: Rc<serde_json::Value>,
    /// The beat that is shown.
    cursor: f64,
    is_playing: bool,
    snap: Snap,
    /// What the next click lays down.
    stamp: Option<Stamp>,
    clip: Clip,
    input: Input,
    pointer: Pointer,
    /// The widget that had the keyboard at the end of the last frame.
    focus: Option<egui::Id>,
    viewport: Viewport,
    chart: Chart,
    inspector: Inspector,
    question: Option<Question>,
    request: Option<Request>,
    trial: Option<TestFlight>,
    /// The latest, with the seconds that it has left.
    news: (String, f64),
    quiet_seconds: f64,
    way_out: Way,
}

/// With the built-in names as examples, and the recordings that lie beside `file`.
fn schema_for(library: &AssetLibrary, file: &Path) -> Rc<serde_json::Value> {
    let (mut schema, folder) = (library.schema_for_editors(), file.with_file_name("."));
    let recordings = ["ogg", "wav"].into_iter().flat_map(|extension| files_in(&folder, extension));
    if let Some(names) = schema["properties"]["music"]["examples"].as_array_mut() {
        names.extend(recordings.filter_map(|path| Some(path.file_name()?.to_str()?.into())));
    }
    Rc::new(schema)
}

impl Editor {
    pub fn new(game: &Game, OpenedLevel(document, draft): OpenedLevel) -> Self {
        panels::set_up_egui();
        let (recovery, left_over) = Recovery::open(game.home.recovery_file(document.path()));
        Self {
            question: left_over.filter(|text| *text != draft.text).map(Question::Recover),
            schema: schema_for(&draft.library, document.path()),
            cursor: 0.0,
            session: Session::new(draft),
            scout: Scout::default(),
            is_playing: false,
            snap: Snap { units: 1.0, beats: 0.5 },
            stamp: None,
            clip: Clip::default(),
            input: Input::new(),
            pointer: Pointer::default(),
            focus: None,
            viewport: Viewport::default(),
            chart: Chart::default(),
            inspector: Inspector::default(),
            request: None,
            trial: None,
            news: Default::default(),
            quiet_seconds: 0.0,
            way_out: Way::Quit,
            document,
            recovery,
        }
    }

    pub fn with_exit_to_title(self) -> Self {
        Self { way_out: Way::Title, ..self }
    }

    /// Moves the cursor, and scrolls the plan to keep it in sight.
    pub fn seek(&mut self, beat: f64) {
        self.cursor = beat.clamp(0.0, self.last_beat());
        self.chart.reveal(self.cursor);
    }

    /// The cursor can go some way past the level's end, where there is room to build on.
    fn last_beat(&self) -> f64 {
        let draft = &self.session.draft;
        let threats = draft.pieces.iter().rev().filter(|piece| piece.kind != Kind::Scenery);
        threats.take(1).map(|piece| piece.spot.beat).fold(draft.level.last_beat(), f64::max).ceil()
            + 16.0
    }

    fn is_unsaved(&self) -> bool {
        !self.document.holds(&self.session.draft.text)
    }

    fn show_news(&mut self, news: impl Into<String>) {
        self.news = (news.into(), NEWS_SECONDS);
    }

    /// News of the file goes to the terminal too.
    fn announce(&mut self, news: String) {
        print_error(sanitize_for_terminal(&news));
        self.show_news(news);
    }

    fn start_at(&self, beat: f64) -> StartPoint {
        Route::start_at(self.scout.route.as_ref(), beat, &self.session.draft.level.track)
    }

    /// Placing a thing puts the cursor on it, and a flight from there would never see it.
    fn takeoff(&self) -> StartPoint {
        let draft = &self.session.draft;
        let is_on_it = draft
            .pieces
            .iter()
            .any(|it| (it.spot.beat - self.cursor).abs() < 0.01 && self.session.is_selected(it));
        let run_up =
            if is_on_it { draft.level.track.seconds_to_beats(RUN_UP_SECONDS).ceil() } else { 0.0 };
        self.start_at((self.cursor - run_up).clamp(0.0, draft.level.length))
    }

    /// The music runs with the cursor, and is muffled while that stands still.
    fn conduct(&self, game: &Game) {
        let level = &self.session.draft.level;
        let seen = Snapshot {
            tick: level.track.tick_at_beat(self.cursor),
            chain: u32::MAX,
            ..Snapshot::default()
        };
        game.audio.sync_music(MusicState::for_run(level, &seen, 0.0, f64::from(self.is_playing)));
    }

    fn keep_up_with_files(&mut self, seconds: f64) {
        // The old copy has to last until the designer has answered for it.
        if matches!(self.question, Some(Question::Recover(_))) {
            return;
        }
        let is_free =
            self.question.is_none() && self.trial.is_none() && !self.pointer.is_dragging();
        if let Some(bytes) = is_free.then(|| self.document.outside_change(seconds)).flatten() {
            if self.is_unsaved() { self.ask_about_conflict(bytes) } else { self.take_up(bytes) }
        }
        let unsaved = self.is_unsaved().then_some(&self.session.draft.text);
        if let Err(error) = self.recovery.keep(unsaved, seconds) {
            self.announce(format!("Unsaved edits would not survive a crash: {error}"));
        }
    }

    fn show(&mut self, context: &egui::Context, game: &mut Game) {
        let room = context.screen_rect().size() * context.zoom_factor() / LEAST_ROOM;
        context.set_zoom_factor((room.min_elem().clamp(0.5, 1.0) * 20.0).floor() / 20.0);
        for event in self.input.take(context) {
            self.quiet_seconds = 0.0;
            self.answer(event, context);
        }
        self.top_bar(context);
        self.side_panel(context);
        self.plan_panel(context);
        self.stamp_panel(context);
        let setup = game.options.run_setup(
            self.session.draft.level.clone(),
            &game.library,
            self.start_at(self.cursor),
        );
        self.viewport.frame(context, setup, game);
        egui::CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(context, |ui| self.draw_overlay(ui));
        self.ask(context);

        // All that is typed in one field, or done in one drag, is undone at once.
        let focus = context.memory(egui::Memory::focused);
        let is_busy = self.pointer.is_dragging() || context.input(|input| input.pointer.any_down());
        let has_left_field =
            std::mem::replace(&mut self.focus, focus) != focus && !self.pointer.is_dragging();
        if has_left_field || (focus.is_none() && !is_busy) {
            self.session.end_step();
        }
    }
}

impl Screen for Editor {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        self.keep_up_with_files(seconds);
        if let Some(trial) = &mut self.trial {
            if let Some(summary) = trial.update(game, seconds) {
                self.trial = None;
                self.announce(summary);
                // The keys that flew the ship are no edits.
                panels::set_up_egui();
                (self.input, self.quiet_seconds) = (Input::new(), 0.0);
            }
            return Transition::Stay;
        }
        // A pad cannot edit, but it can get out.
        if game.controls.buttons_pressed().contains(&Button::Pad(PadButton::East)) {
            self.leave(self.way_out);
        }
        let level = self.session.draft.level.clone();
        match self.request.take() {
            Some(Request::Fly { autopilot }) => {
                self.trial = Some(TestFlight::new(
                    game,
                    self.document.path(),
                    level.clone(),
                    self.takeoff(),
                    autopilot,
                ));
            }
            Some(Request::Leave(way)) => {
                // Edits that have not been answered for stay where they are, for next time.
                if !matches!(self.question, Some(Question::Recover(_))) {
                    self.recovery.discard();
                }
                return if way == Way::Title {
                    TitleScreen::transition(game)
                } else {
                    Transition::Quit
                };
            }
            Some(Request::Save) => drop(self.save()),
            Some(Request::Accept) => self.accept(),
            None => {}
        }
        if self.is_playing {
            self.seek(self.cursor + level.track.seconds_to_beats(seconds));
            self.is_playing = self.cursor < level.last_beat();
        }
        // The flight camera rides on the route, so a new one in the middle of a drag would jolt it.
        let settling = if self.pointer.is_dragging() { 0.0 } else { seconds };
        self.scout
            .follow(game.options.run_setup(level, &game.library, StartPoint::default()), settling);
        self.conduct(game);
        self.viewport.age += seconds;
        self.quiet_seconds += seconds;
        self.news.1 -= seconds;
        Transition::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        if let Some(trial) = &mut self.trial {
            return trial.draw(game);
        }
        egui_macroquad::ui(|context| self.show(context, game));
        self.viewport.draw(game);
        egui_macroquad::draw();
    }

    fn summary(&self) -> String {
        "Editor".to_owned()
    }

    fn reload(&mut self, game: &mut Game) {
        self.pointer = Pointer::default();
        self.session.use_library(game.library.clone());
        (self.schema, self.trial) = (schema_for(&game.library, self.document.path()), None);
    }

    fn on_quit_requested(&mut self) -> bool {
        self.trial = None;
        self.leave(Way::Quit);
        false
    }

    fn is_idle(&self) -> bool {
        self.trial.is_none() && !self.is_playing && self.quiet_seconds > RESTLESS_SECONDS
    }
}
