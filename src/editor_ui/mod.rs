//! The level editor's window, drawn with egui. The edits themselves are made by [`crate::editor`].
//!
//! The *view* in the middle is the game's own 3D picture of the level. The *plan* below it is a
//! flat timeline of the track. The *cursor* is the beat that both of them show, like the playhead
//! of a video editor. So that the two are not confused, the arrow that the mouse moves is called
//! the *pointer*, except in egui's own `CursorIcon`. Lengths on the screen are in egui's points.

mod branch_bar;
mod commands;
mod dialogs;
mod files;
mod input;
mod inspector;
mod mouse;
mod object_drag;
mod own_files;
mod painting;
mod path_handles;
mod path_overlay;
mod picking;
mod plan;
mod problems;
mod regions;
mod shortcuts;
mod song_tools;
mod test_flight;
mod text_corrections;
mod toolbars;
mod track_space;
mod view_overlay;
mod view_projection;
mod viewport;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_macroquad::egui;
use macroquad::window::{screen_height, screen_width};

use crate::content::AssetLibrary;
use crate::content::reader::sanitize_for_terminal;
use crate::controls::{Button, PadButton};
use crate::editor::{
    BackgroundSolver, Clipboard, Draft, EditSession, FileOnDisk, LeftEdits, ObjectKind,
    ObjectTemplate, RecoveryFile, SnapGrid,
};
use crate::failure::{Failure, print_error};
use crate::screens::{Game, Screen, TestFlight, TitleScreen, Transition, panels};
use crate::sim::StartPoint;
use crate::storage::LevelRef;
use dialogs::Dialog;
use input::{InputEvent, InputQueue};
use inspector::{InspectorTab, inspector_schema};
use mouse::Pointer;
use own_files::OwnFiles;
use plan::PlanLayout;
use problems::RetypedLine;
use song_tools::SongTools;
use test_flight::TestPilot;
use viewport::Viewport;

/// The panels are laid out for a window of this size, and are scaled down in a smaller one.
const FULL_SCALE_WINDOW_SIZE: egui::Vec2 = egui::vec2(1100.0, 640.0);
const MIN_UI_SCALE: f32 = 0.5;
/// The scale changes in steps of 1/20, or 5%, and not smoothly, because egui has to draw its fonts
/// again at each new scale.
const UI_SCALE_DIVISIONS: f32 = 20.0;

/// After this long without input the editor counts as idle, and the frame rate drops.
const IDLE_AFTER_SECONDS: f64 = 1.5;
const STATUS_MESSAGE_SECONDS: f64 = 5.0;
/// The cursor can go this far past the end of the level, where there is room to add to it.
const SPARE_BEATS_AFTER_END: f64 = 16.0;

/// A level file that has been read and is ready to edit. This is a separate step from making the
/// [`Editor`], so that an unreadable file can be refused before a window opens.
pub struct OpenedLevel {
    /// Where the level is saved, and what was last seen there.
    file: FileOnDisk,
    /// The file's text in memory, parsed and loaded, from which editing starts.
    draft: Draft,
}

impl OpenedLevel {
    /// If the file does not exist, the level starts as `text_if_missing`.
    pub fn new(
        path: &Path,
        text_if_missing: &str,
        library: &Arc<AssetLibrary>,
    ) -> Result<Self, Failure> {
        let (file, text) = FileOnDisk::open(path, text_if_missing)?;
        let draft = Draft::open(LevelRef::File(path.to_owned()), text, library.clone())?;
        Ok(Self { file, draft })
    }
}

/// Where leaving the editor leads.
#[derive(Clone, Copy, PartialEq)]
enum ExitTarget {
    TitleScreen,
    Desktop,
}

/// Something that was asked for while the UI was being drawn, and is done in the next update.
enum DeferredAction {
    StartTestFlight(TestPilot),
    Exit(ExitTarget),
    /// This is deferred so that the dialog's text field first gets the characters typed before it.
    ConfirmDialog,
    /// This is deferred so that a focused text field first gets the characters typed before it.
    Save,
    CopyLink,
    Download,
}

/// A message that briefly replaces the hint at the bottom of the view.
struct StatusMessage {
    text: String,
    seconds_left: f64,
}

/// The editor's screen. Each file in this module adds the methods for one part of the window.
pub struct Editor {
    /// The level's text as it has been edited so far, with the selection and the undo history.
    session: EditSession,
    /// Where that text is saved, and what was last seen there.
    file: FileOnDisk,
    /// A copy of any unsaved edits, in case the editor crashes.
    recovery_file: RecoveryFile,
    /// Whether the designer has been told that the copy cannot be written.
    has_recovery_failed: bool,
    /// What other editors have left unsaved, and the designer has yet to be asked about.
    left_edits: Vec<LeftEdits>,
    own_files: OwnFiles,
    solver: BackgroundSolver,
    /// The JSON Schema of a level, from which the inspector builds its widgets.
    schema: serde_json::Value,

    cursor_beat: f64,
    /// Whether the cursor is moving forwards in time with the music.
    is_playing: bool,
    song_tools: SongTools,
    snap: SnapGrid,
    /// The template that the next click places. Without one, a click selects.
    active_template: Option<ObjectTemplate>,
    clipboard: Clipboard,

    input: InputQueue,
    pointer: Pointer,
    /// The widget that had the keyboard focus at the end of the last frame.
    focused_widget: Option<egui::Id>,
    seconds_since_input: f64,

    viewport: Viewport,
    plan: PlanLayout,
    /// The index of the flag whose switch is under the pointer.
    hovered_flag: Option<usize>,
    inspector_tab: InspectorTab,
    /// The line with an error that the designer is retyping in the panel of problems.
    retyped_line: Option<RetypedLine>,
    dialog: Option<Dialog>,
    status_message: Option<StatusMessage>,

    deferred_action: Option<DeferredAction>,
    /// While there is a test flight, it takes over the whole window.
    test_flight: Option<TestFlight>,
    /// Where the Leave button and its shortcuts lead.
    exit_target: ExitTarget,
}

impl Editor {
    pub fn new(game: &Game, OpenedLevel { file, draft }: OpenedLevel) -> Self {
        panels::set_up_egui();
        let recovery_stem = game.data_folder.recovery_stem(file.path());
        let editor_id = crate::platform::now().timestamp_micros().unsigned_abs();
        let schema = inspector_schema(&draft, file.path());
        let mut editor = Self {
            own_files: OwnFiles::new(&draft),
            session: EditSession::new(draft),
            recovery_file: RecoveryFile::new(&recovery_stem, editor_id),
            has_recovery_failed: false,
            left_edits: LeftEdits::find_all(&recovery_stem, file.path()),
            file,
            solver: BackgroundSolver::default(),
            schema,
            cursor_beat: 0.0,
            is_playing: false,
            song_tools: SongTools::default(),
            snap: SnapGrid { units: Some(1.0), beats: Some(0.5) },
            active_template: None,
            clipboard: Clipboard::default(),
            input: InputQueue::new(),
            pointer: Pointer::default(),
            focused_widget: None,
            seconds_since_input: 0.0,
            viewport: Viewport::default(),
            plan: PlanLayout::default(),
            hovered_flag: None,
            inspector_tab: InspectorTab::Level,
            retyped_line: None,
            dialog: None,
            status_message: None,
            deferred_action: None,
            test_flight: None,
            exit_target: ExitTarget::Desktop,
        };
        editor.offer_left_edits();
        editor
    }

    /// Makes leaving the editor go to the title screen, instead of ending the program.
    pub fn with_exit_to_title(self) -> Self {
        Self { exit_target: ExitTarget::TitleScreen, ..self }
    }

    /// Moves the cursor, and scrolls the plan to keep it in sight.
    pub fn seek(&mut self, beat: f64) {
        self.cursor_beat = beat.clamp(0.0, self.max_cursor_beat());
        self.plan.scroll_to_show(self.cursor_beat);
    }

    /// The cursor's limit, which is past the level's end, its song's, and its last object other
    /// than scenery.
    fn max_cursor_beat(&self) -> f64 {
        let draft = &self.session.draft;
        let mut last_beat = draft.level.last_beat();
        if let Some(song) = draft.level.song_playhead() {
            last_beat = last_beat.max(song.loop_beats.end);
        }
        let last_instance =
            draft.instances.iter().rfind(|instance| instance.kind != ObjectKind::Scenery);
        if let Some(instance) = last_instance {
            last_beat = last_beat.max(instance.placement.beat);
        }
        last_beat.ceil() + SPARE_BEATS_AFTER_END
    }

    fn show_status(&mut self, text: impl Into<String>) {
        self.status_message =
            Some(StatusMessage { text: text.into(), seconds_left: STATUS_MESSAGE_SECONDS });
    }

    /// Shows a status message, and prints it to the terminal too.
    fn show_and_print_status(&mut self, text: String) {
        print_error(sanitize_for_terminal(&text));
        self.show_status(text);
    }

    fn advance_timers(&mut self, elapsed_seconds: f64) {
        self.viewport.seconds_since_change += elapsed_seconds;
        self.seconds_since_input += elapsed_seconds;
        if let Some(message) = &mut self.status_message {
            message.seconds_left -= elapsed_seconds;
        }
        self.status_message.take_if(|message| message.seconds_left <= 0.0);
    }

    /// Handles one frame's input, and builds its UI.
    fn run_ui(&mut self, context: &egui::Context, game: &mut Game) {
        scale_ui_to_window(context);
        self.own_files.add_fonts(&self.session.draft, context);
        for event in self.input.take_events(context) {
            self.seconds_since_input = 0.0;
            self.handle_event(event, context);
        }

        // egui gives each panel its space in this order, and the view gets what is left.
        self.show_top_bar(context);
        self.show_inspector_panel(context);
        self.show_plan_panel(context);
        self.show_template_panel(context);
        self.show_branch_bar(context);

        let level = self.session.draft.level.clone();
        let start = self.start_point_at(self.cursor_beat);
        self.viewport.update(context, game.options.run_setup(level, start), game);
        egui::CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(context, |ui| self.draw_view_overlay(ui));

        self.show_dialog(context);
        self.end_undo_step_after_interaction(context);
    }

    fn handle_event(&mut self, event: InputEvent, context: &egui::Context) {
        let accepts_mouse_at = |position| {
            self.dialog.is_none()
                && self.deferred_action.is_none()
                && !is_under_popup(context, position)
        };
        match event {
            InputEvent::PointerMoved(position) => self.handle_pointer_move(position),
            InputEvent::ButtonReleased => self.handle_button_release(),
            InputEvent::KeyPressed(key, _) if self.dialog.is_some() => self.handle_dialog_key(key),
            InputEvent::KeyPressed(key, modifiers) => self.handle_key(key, modifiers, context),
            InputEvent::ButtonPressed(button, position, modifiers) => {
                if accepts_mouse_at(position) {
                    self.handle_button_press(button, position, modifiers, context);
                }
            }
            InputEvent::WheelTurned(notches, modifiers) => {
                if accepts_mouse_at(self.pointer.position) {
                    self.handle_wheel(notches, modifiers);
                }
            }
        }
    }

    /// Ends the undo step once the designer has left a text field or let go of the mouse. So all
    /// that is typed in one field, or done in one drag, is undone at once.
    fn end_undo_step_after_interaction(&mut self, context: &egui::Context) {
        let focused_widget = context.memory(egui::Memory::focused);
        let has_focus_moved = focused_widget != self.focused_widget;
        self.focused_widget = focused_widget;

        let is_in_widget =
            focused_widget.is_some() || context.input(|input| input.pointer.any_down());
        if !self.pointer.is_dragging() && (has_focus_moved || !is_in_widget) {
            self.session.end_undo_step();
        }
    }
}

fn scale_ui_to_window(context: &egui::Context) {
    let window_size = egui::vec2(screen_width(), screen_height());
    let scale = (window_size / FULL_SCALE_WINDOW_SIZE).min_elem().clamp(MIN_UI_SCALE, 1.0);
    panels::set_scale(context, (scale * UI_SCALE_DIVISIONS).floor() / UI_SCALE_DIVISIONS);
}

/// Whether a menu or a colour picker covers a point of the window. Tooltips do not count.
fn is_under_popup(context: &egui::Context, position: egui::Pos2) -> bool {
    context
        .layer_id_at(position)
        .is_some_and(|layer| !matches!(layer.order, egui::Order::Background | egui::Order::Tooltip))
}

impl Screen for Editor {
    fn update(&mut self, game: &mut Game, elapsed_seconds: f64) -> Transition {
        self.poll_files(elapsed_seconds);
        if let Some(flight) = &mut self.test_flight {
            if let Some(summary) = flight.update(game, elapsed_seconds) {
                self.end_test_flight(summary);
            }
            return Transition::Stay;
        }

        self.poll_own_files(elapsed_seconds);

        // A gamepad cannot edit, but a player who came here with one must be able to leave.
        if game.controls.buttons_pressed().contains(&Button::Pad(PadButton::East)) {
            self.request_exit(self.exit_target);
        }

        let level = self.session.draft.level.clone();
        match self.deferred_action.take() {
            Some(DeferredAction::StartTestFlight(pilot)) => self.start_test_flight(game, pilot),
            Some(DeferredAction::Exit(target)) => {
                self.recovery_file.discard();
                return match target {
                    ExitTarget::TitleScreen => TitleScreen::transition(game),
                    ExitTarget::Desktop => Transition::Quit,
                };
            }
            Some(DeferredAction::ConfirmDialog) => self.confirm_dialog(),
            Some(DeferredAction::Save) => {
                self.save();
            }
            Some(DeferredAction::CopyLink) => self.copy_link(game),
            Some(DeferredAction::Download) => self.download(),
            None => {}
        }

        if self.is_playing {
            let seconds = elapsed_seconds * self.song_tools.playback_speed;
            self.seek(level.track.tempo.beat_after(self.cursor_beat, seconds));
            // A song plays on past the level's end, so that things can be placed to the rest of it.
            let song_end = level.song_playhead().map_or(0.0, |song| song.loop_beats.end);
            self.is_playing = self.cursor_beat < level.last_beat().max(song_end);
        }

        // The flight camera follows the solver's route, so a new route would jolt it in the middle
        // of a drag. No time passes for the solver until the drag ends, so it starts no search.
        let solver_seconds = if self.pointer.is_dragging() { 0.0 } else { elapsed_seconds };
        let start = StartPoint { flags: self.start_point_at(0.0).flags, ..StartPoint::default() };
        let setup = game.options.run_setup(level, start);
        self.solver.update(setup, solver_seconds);

        self.update_analysis();
        self.sync_music(game);
        self.advance_timers(elapsed_seconds);
        Transition::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        if let Some(flight) = &mut self.test_flight {
            return flight.draw(game);
        }
        egui_macroquad::ui(|context| self.run_ui(context, game));
        self.viewport.draw(game);
        egui_macroquad::draw();
    }

    fn summary(&self) -> String {
        if self.test_flight.is_some() { "Editor, flying" } else { "Editor" }.to_owned()
    }

    fn reload(&mut self, game: &mut Game) {
        // A drag or a flight in progress would refer to the old library.
        self.pointer = Pointer::default();
        self.test_flight = None;
        self.session.set_library(game.library.clone());
        self.schema = inspector_schema(&self.session.draft, self.file.path());
    }

    /// The editor is never replaced by a dropped file, which would lose its unsaved edits.
    fn take_dropped_files(&mut self, _: &mut Game, paths: &[PathBuf]) -> Option<Transition> {
        if self.test_flight.is_none() && self.dialog.is_none() {
            self.take_dropped(paths);
        }
        Some(Transition::Stay)
    }

    #[cfg(target_family = "wasm")]
    fn is_editing(&self) -> bool {
        true
    }

    fn save_work(&mut self, _: &mut Game) {
        if self.has_unsaved_edits() {
            self.write_recovery_file();
        }
    }

    fn on_quit_requested(&mut self) -> bool {
        self.test_flight = None;
        self.request_exit(ExitTarget::Desktop);
        false
    }

    fn is_idle(&self) -> bool {
        self.test_flight.is_none()
            && !self.is_playing
            && self.seconds_since_input > IDLE_AFTER_SECONDS
    }
}
