//! Saves the level, reacts to changes that other programs make, and guards unsaved edits on exit.

use super::dialogs::Dialog;
use super::{DeferredAction, Editor, ExitTarget};
use crate::editor::{LeftEdits, SaveOutcome};
use crate::failure::{Failure, print_error};
use crate::storage::FileError;

impl Editor {
    /// Whether closing the editor would lose anything.
    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.is_edited() || self.file.is_deleted()
    }

    fn is_edited(&self) -> bool {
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
        self.offer_left_edits();

        let can_be_interrupted =
            self.dialog.is_none() && self.test_flight.is_none() && !self.pointer.is_dragging();
        if can_be_interrupted {
            match self.file.poll_external_change(elapsed_seconds) {
                Some(bytes) if self.is_edited() => self.open_conflict_dialog(bytes),
                Some(bytes) => self.load_external_change(bytes),
                None => {}
            }
        }

        let unsaved_text = self.has_unsaved_edits().then_some(&self.session.draft.text);
        let result = self.recovery_file.update(unsaved_text, elapsed_seconds);
        self.report_recovery_error(result);
    }

    /// Brings the recovery file up to date at once, and returns whether that worked.
    pub(super) fn write_recovery_file(&mut self) -> bool {
        let result = self.recovery_file.write_now(&self.session.draft.text);
        let is_written = result.is_ok();
        self.report_recovery_error(result);
        is_written
    }

    fn report_recovery_error(&mut self, result: Result<(), FileError>) {
        if let Err(error) = result
            && !self.has_recovery_failed
        {
            self.has_recovery_failed = true;
            self.show_and_print_status(format!("Unsaved edits would not survive a crash: {error}"));
        }
    }

    /// Asks about the next of the edits that other editors have left, if there is any.
    pub(super) fn offer_left_edits(&mut self) {
        while self.dialog.is_none()
            && let Some(edits) = self.left_edits.pop()
        {
            if self.file.is_saved(&edits.text) {
                edits.delete();
                continue;
            }
            if edits.is_older_than_level {
                print_error("The file was saved after the unsaved edits were made");
            }
            self.dialog = Some(Dialog::RecoverEdits(edits));
        }
    }

    /// Takes `edits` over. Their file is deleted only once this editor has a copy of its own.
    pub(super) fn restore(&mut self, edits: LeftEdits) {
        // Restoring any others would replace these, so they wait until the next time.
        self.left_edits.clear();
        self.session.replace_text(edits.text.clone());
        self.show_and_print_status("Restored the unsaved edits".to_owned());
        if self.write_recovery_file() {
            edits.delete();
        }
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
        self.file.check_for_deletion();
        if self.has_unsaved_edits() {
            print_error("There are unsaved edits");
            self.dialog = Some(Dialog::SaveBeforeExit(target));
        } else {
            self.deferred_action = Some(DeferredAction::Exit(target));
        }
    }
}
