//! What keys and buttons do.

use egui_macroquad::egui;
use glam::{DVec3, dvec3};
use macroquad::miniquad::KeyCode;

use super::input::{Event, Held};
use super::questions::Question;
use super::{Editor, Request, Way};
use crate::editor::actions::{self, Clip};
use crate::editor::{Edit, Path, Saved, Stamp};
use crate::failure::Failure;

pub const KEYS: [(&str, &str); 19] = [
    ("1 to 9", "Take up a thing to place. Hold Shift to place several"),
    ("Click, Shift+click", "Select, and add to the selection. Click again for what lies behind"),
    ("Double click", "Select a thing inside a placed pattern"),
    ("Drag", "Move or resize, or select with a box on empty ground"),
    ("Arrows", "Move the selection across and up"),
    ("Page Up, Page Down", "Move the selection later and earlier"),
    ("Ctrl+A, Delete", "Select everything; delete"),
    ("Ctrl+D", "Duplicate"),
    ("Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, and paste at the cursor"),
    ("Ctrl+G", "Make a pattern of the selection"),
    ("T", "Swap ice and ember"),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ("Ctrl+S, Ctrl+Q", "Save; leave"),
    ("Wheel, comma, full stop", "Move the cursor. Home and End go to the ends"),
    ("Space", "Run the cursor forwards, and stop it"),
    ("Right drag, middle drag", "Turn and slide the camera, or scroll the plan"),
    ("Ctrl+wheel", "Zoom the view or the plan"),
    ("C", "Change between the free camera and the flight camera"),
    ("F5, F6", "Fly from the cursor, or watch the autopilot, and come back"),
];

const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};

impl Editor {
    pub(super) fn answer(&mut self, event: Event, context: &egui::Context) {
        match event {
            Event::Moved(at) => self.drag_to(at),
            Event::Released => self.let_go(),
            Event::Key(key, _) if self.question.is_some() => self.answer_by_key(key),
            Event::Key(key, held) => self.press_key(key, held, context),
            _ if self.question.is_some() || self.request.is_some() => {}
            Event::Pressed(button, at, held) if is_uncovered(context, at) => {
                self.press(button, at, held, context)
            }
            Event::Wheel(notch, held) if is_uncovered(context, self.pointer.at) => {
                self.turn_wheel(notch, held)
            }
            Event::Pressed(..) | Event::Wheel(..) => {}
        }
    }

    fn press_key(&mut self, key: KeyCode, held: Held, context: &egui::Context) {
        let (draft, steps) = (self.session.draft.clone(), self.snap.steps().max(DVec3::splat(0.1)));
        match (held.ctrl, key) {
            (_, KeyCode::Escape) if self.pointer.is_dragging() => self.cancel_drag(),
            _ if self.pointer.is_dragging() => {}
            (true, KeyCode::S) if self.focus.is_some() => self.request = Some(Request::Save),
            (true, KeyCode::S) => drop(self.save()),
            (true, KeyCode::Q) => self.leave(self.way_out),
            (_, KeyCode::F1) => self.question = Some(Question::Keys),
            (_, KeyCode::F5) => self.fly(false),
            (_, KeyCode::F6) => self.fly(true),
            _ if self.focus.is_some() || context.memory(egui::Memory::any_popup_open) => {}

            (true, KeyCode::Z) if !held.shift => self.session.undo(),
            (true, KeyCode::Y | KeyCode::Z) => self.session.redo(),
            (true, KeyCode::A) => self.select(draft.things_in(&Path::default())),
            (true, KeyCode::D) => self.duplicate(),
            (true, KeyCode::G) => self.ask_for_pattern_name(),
            (true, KeyCode::C | KeyCode::X) => self.copy(key == KeyCode::X),
            (true, KeyCode::V) => self.perform(&self.clip.paste(self.snapped_cursor())),
            (true, _) => {}

            (_, KeyCode::Delete | KeyCode::Backspace) => self.delete(),
            (_, KeyCode::T) => self.perform(&actions::swap_teams(&draft, &self.session.selection)),
            (_, KeyCode::C) => self.viewport.is_free = !self.viewport.is_free,
            (_, KeyCode::Space) => self.play_or_stop(),
            (_, KeyCode::Home) => self.seek(0.0),
            (_, KeyCode::End) => self.seek(draft.level.length),
            (_, KeyCode::Left) if self.session.selection.is_empty() => self.step_cursor(-1.0, held),
            (_, KeyCode::Right) if self.session.selection.is_empty() => self.step_cursor(1.0, held),
            (_, KeyCode::Comma) => self.step_cursor(-1.0, held),
            (_, KeyCode::Period) => self.step_cursor(1.0, held),
            (_, KeyCode::Left) => self.nudge(dvec3(-steps.x, 0.0, 0.0)),
            (_, KeyCode::Right) => self.nudge(dvec3(steps.x, 0.0, 0.0)),
            (_, KeyCode::Down) => self.nudge(dvec3(0.0, -steps.y, 0.0)),
            (_, KeyCode::Up) => self.nudge(dvec3(0.0, steps.y, 0.0)),
            (_, KeyCode::PageDown) => self.nudge(dvec3(0.0, 0.0, -steps.z)),
            (_, KeyCode::PageUp) => self.nudge(dvec3(0.0, 0.0, steps.z)),
            (_, KeyCode::Escape) if self.stamp.is_some() => self.stamp = None,
            (_, KeyCode::Escape) if !self.session.selection.is_empty() => self.select([]),
            (_, KeyCode::Escape) if self.way_out == Way::Title => self.leave(Way::Title),
            _ => {
                let digit = DIGITS.iter().position(|digit| *digit == key);
                self.stamp = digit
                    .and_then(|digit| Stamp::all().into_iter().nth(digit))
                    .or(self.stamp.take());
            }
        }
    }

    pub(super) fn select(&mut self, tables: impl IntoIterator<Item = Path>) {
        self.session.selection = tables.into_iter().collect();
        self.inspector.follow_selection();
    }

    pub(super) fn perform(&mut self, edits: &[Edit]) {
        if !self.session.perform(edits) {
            self.show_news("That cannot be done until the errors in the file are put right.");
        }
    }

    pub(super) fn delete(&mut self) {
        self.perform(&actions::delete(&self.session.selection));
    }

    pub(super) fn duplicate(&mut self) {
        self.perform(&actions::duplicate(&self.session.draft, &self.session.selection));
        self.seek_selection();
    }

    fn copy(&mut self, cuts: bool) {
        let clip = Clip::copy(&self.session.draft, &self.session.selection);
        if clip.is_empty() {
            return self.show_news(
                "Select things to copy. Those inside a pattern can only be duplicated.",
            );
        }
        self.clip = clip;
        if cuts {
            self.delete();
        }
    }

    fn nudge(&mut self, by: DVec3) {
        self.perform(&actions::shift(&self.session.draft, &self.session.selection, by));
        if by.z != 0.0 {
            self.seek_selection();
        }
    }

    pub(super) fn seek_selection(&mut self) {
        let first = self.session.draft.pieces.iter().find(|piece| self.session.is_selected(piece));
        first.map(|piece| piece.spot.beat).into_iter().for_each(|beat| self.seek(beat));
    }

    pub(super) fn snapped_cursor(&self) -> f64 {
        self.snap.round(DVec3::Z * self.cursor).z
    }

    /// By a beat, or with Shift by a bar.
    pub(super) fn step_cursor(&mut self, direction: f64, held: Held) {
        let step = if held.shift { 4.0 } else { 1.0 };
        let next = if direction > 0.0 {
            (self.cursor / step).floor() + 1.0
        } else {
            (self.cursor / step).ceil() - 1.0
        };
        self.seek(next * step);
    }

    pub(super) fn play_or_stop(&mut self) {
        self.is_playing = !self.is_playing;
        self.seek(if self.is_playing { self.cursor } else { self.snapped_cursor() });
    }

    pub(super) fn fly(&mut self, autopilot: bool) {
        if self.session.draft.is_valid {
            self.session.end_step();
            (self.request, self.is_playing) = (Some(Request::Fly { autopilot }), false);
        } else {
            self.show_news("The level has errors, and cannot be flown until they are put right.");
        }
    }

    /// Says whether the file now holds the text.
    pub(super) fn save(&mut self) -> bool {
        self.session.end_step();
        match self.document.save(&self.session.draft.text) {
            Ok(Saved::Yes) => {
                self.recovery.discard();
                let caveat = if self.session.draft.is_valid { "" } else { ", which has errors" };
                self.announce(format!("Saved {}{caveat}", self.document.path().display()));
                return true;
            }
            Ok(Saved::ChangedOutside(bytes)) => self.ask_about_conflict(bytes),
            Err(error) => self.announce(format!("Not saved: {error}")),
        }
        false
    }

    /// The file's new bytes replace the text, as a step that can be undone.
    pub(super) fn take_up(&mut self, bytes: Vec<u8>) {
        match self.document.take_up(bytes) {
            Ok(text) => {
                self.session.replace(text);
                self.announce("Loaded the change that was made outside the editor".to_owned());
            }
            Err(error) => {
                let failure = Failure::from(error).to_string();
                self.announce(format!(
                    "The changed file was not loaded: {}",
                    failure.lines().next().unwrap_or_default()
                ));
            }
        }
    }

    pub(super) fn leave(&mut self, way: Way) {
        if self.is_unsaved() {
            self.ask_before_leaving(way)
        } else {
            self.request = Some(Request::Leave(way))
        }
    }
}

/// Whether no menu or colour picker lies over a point.
fn is_uncovered(context: &egui::Context, at: egui::Pos2) -> bool {
    context
        .layer_id_at(at)
        .is_none_or(|layer| matches!(layer.order, egui::Order::Background | egui::Order::Tooltip))
}
