//! The commands on the selection and the cursor, which shortcuts, buttons and the mouse all share.

use glam::DVec3;

use super::Editor;
use super::input::Modifiers;
use super::inspector::InspectorTab;
use crate::editor::{BEATS_PER_BAR, Branch, Clipboard, Edit, TomlPath, actions, phase_of};

/// A key moves the selection by at least this many units or beats, even with snapping off.
const MIN_NUDGE: f64 = 0.1;

impl Editor {
    /// Replaces the selection, and shows it in the inspector. If it is in a boss phase, that
    /// phase is shown.
    pub(super) fn select(&mut self, tables: impl IntoIterator<Item = TomlPath>) {
        self.session.selection = tables.into_iter().collect();
        self.inspector_tab = InspectorTab::Selection;
        if let Some(phase_index) = self.session.selection.iter().find_map(phase_of) {
            self.session.set_branch(Branch { phase_index, ..self.session.draft.branch.clone() });
        }
    }

    /// Applies `edits` as one undo step, or tells the designer that they cannot be made.
    pub(super) fn commit(&mut self, edits: &[Edit]) {
        if !self.session.commit(edits) {
            self.show_status("That cannot be done until the errors in the file are put right.");
        }
    }

    pub(super) fn delete_selection(&mut self) {
        self.commit(&actions::delete(&self.session.selection));
    }

    pub(super) fn duplicate_selection(&mut self) {
        self.commit(&actions::duplicate(&self.session.draft, &self.session.selection));
        self.seek_to_selection();
    }

    pub(super) fn swap_selected_teams(&mut self) {
        self.commit(&actions::swap_teams(&self.session.draft, &self.session.selection));
    }

    /// Returns whether anything was copied. If nothing was, the clipboard keeps what it had.
    pub(super) fn copy_selection(&mut self) -> bool {
        let copied = Clipboard::copy(&self.session.draft, &self.session.selection);
        if copied.is_empty() {
            self.show_status(
                "Select things to copy. Those in a pattern or a phase can only be duplicated.",
            );
            return false;
        }
        self.clipboard = copied;
        true
    }

    pub(super) fn cut_selection(&mut self) {
        if self.copy_selection() {
            self.delete_selection();
        }
    }

    pub(super) fn paste_at_cursor(&mut self) {
        self.commit(&self.clipboard.paste(self.snap.round_beat(self.cursor_beat)));
    }

    /// Moves the selection by one step of the grid. `direction` is a unit vector in (x, y, beat).
    pub(super) fn nudge_selection(&mut self, direction: DVec3) {
        let delta = direction * self.snap.steps().max(DVec3::splat(MIN_NUDGE));
        self.commit(&actions::translate(&self.session.draft, &self.session.selection, delta));
        if delta.z != 0.0 {
            self.seek_to_selection();
        }
    }

    /// Moves the cursor to the first selected object, if there is one.
    pub(super) fn seek_to_selection(&mut self) {
        if let Some(instance) = self.session.first_selected_instance() {
            self.seek(instance.placement.beat);
        }
    }

    /// Moves the cursor to the next whole beat, or with Shift to the next bar. It goes forwards if
    /// `direction` is positive, and otherwise backwards.
    pub(super) fn step_cursor(&mut self, direction: f32, modifiers: Modifiers) {
        let step_beats = if modifiers.shift { f64::from(BEATS_PER_BAR) } else { 1.0 };
        let steps = self.cursor_beat / step_beats;
        let next_step = if direction > 0.0 { steps.floor() + 1.0 } else { steps.ceil() - 1.0 };
        self.seek(next_step * step_beats);
    }

    /// Starts or stops the cursor. It stops on the grid.
    pub(super) fn toggle_playback(&mut self) {
        self.is_playing = !self.is_playing;
        self.forget_last_placed();
        let beat = self.cursor_beat;
        self.seek(if self.is_playing { beat } else { self.snap.round_beat(beat) });
    }
}
