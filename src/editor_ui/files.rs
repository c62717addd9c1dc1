//! Saves the level, reacts to changes that other programs make, and guards unsaved edits on exit.

use super::dialogs::Dialog;
use super::{DeferredAction, Editor, ExitTarget};
use crate::editor::SaveOutcome;
use crate::failure::{Failure, print_error};

impl Editor {
    pub(super) fn has_unsaved_edits(&self) -> bool {
        !self.file.is_saved(&self.session.draft.text)
    }

    /// Returns whether the level was saved. If it was not, the designer has been told why.
    pub(super) fn save(&mut self) -> bool {
        self.session.end_undo_step();
        match self.file.save(&self.session.draft.text) {
            Ok(SaveOutcome::Saved) => {
                self.recovery_file.discard();
                let path = self.file.path().display();
                let caveat = if self.session.draft.is_valid { "" } else { ", which has errors" };
                self.show_and_print_status(format!("Saved {path}{caveat}"));
                true
            }
            Ok(SaveOutcome::Conflict(bytes)) => {
                self.open_conflict_dialog(bytes);
                false
            }
            Err(error) => {
                self.show_and_print_status(format!("Not saved: {error}"));
                false
            }
        }
    }

    /// Looks for an external change to the level's file, and keeps the recovery file up to date.
    pub(super) fn poll_files(&mut self, elapsed_seconds: f64) {
        if self.is_offering_recovery() {
            return;
        }

        let can_be_interrupted =
            self.dialog.is_none() && self.test_flight.is_none() && !self.pointer.is_dragging();
        if can_be_interrupted {
            match self.file.poll_external_change(elapsed_seconds) {
                Some(bytes) if self.has_unsaved_edits() => self.open_conflict_dialog(bytes),
                Some(bytes) => self.load_external_change(bytes),
                None => {}
            }
        }

        let unsaved_text = self.has_unsaved_edits().then_some(&self.session.draft.text);
        if let Err(error) = self.recovery_file.update(unsaved_text, elapsed_seconds) {
            self.show_and_print_status(format!("Unsaved edits would not survive a crash: {error}"));
        }
    }

    /// Whether the designer has yet to decide about edits recovered from an earlier run. Until
    /// then the recovery file must be neither overwritten nor deleted.
    fn is_offering_recovery(&self) -> bool {
        matches!(self.dialog, Some(Dialog::RecoverEdits(_)))
    }

    /// Replaces the text with the file's new `bytes`, as a step that can be undone.
    pub(super) fn load_external_change(&mut self, bytes: Vec<u8>) {
        let message = match self.file.load_bytes(bytes) {
            Ok(text) => {
                self.session.replace_text(text);
                "Loaded the change that was made outside the editor".to_owned()
            }
            Err(error) => {
                let explanation = Failure::from(error).to_string();
                let first_line = explanation.lines().next().unwrap_or_default();
                format!("The changed file was not loaded: {first_line}")
            }
        };
        self.show_and_print_status(message);
    }

    fn open_conflict_dialog(&mut self, bytes: Vec<u8>) {
        print_error("The file has changed outside the editor");
        self.dialog = Some(Dialog::FileConflict(bytes));
    }

    /// Leaves the editor in the next update, or first asks what to do with unsaved edits.
    pub(super) fn request_exit(&mut self, target: ExitTarget) {
        if self.has_unsaved_edits() {
            print_error("There are unsaved edits");
            self.dialog = Some(Dialog::SaveBeforeExit(target));
        } else {
            self.deferred_action = Some(DeferredAction::Exit(target));
        }
    }

    /// Deletes the recovery file, unless its edits are still on offer. Those stay for next time.
    pub(super) fn discard_recovery_file_on_exit(&mut self) {
        if !self.is_offering_recovery() {
            self.recovery_file.discard();
        }
    }
}
