//! The editor's modal dialogs. Enter gives a dialog's first answer, and Esc never loses any work.

use egui_macroquad::egui::{self, RichText, Ui};
use macroquad::miniquad::KeyCode;

use super::inspector::MAX_NAME_LENGTH;
use super::shortcuts::SHORTCUT_HELP;
use super::{DeferredAction, Editor, ExitTarget};
use crate::editor::{LeftEdits, TomlPath, actions};
use crate::screens::panels::{ICE, NIGHT, heading};

const DIALOG_WIDTH: f32 = 400.0;
const SHORTCUT_HELP_WIDTH: f32 = 560.0;

pub enum Dialog {
    /// The designer is leaving with unsaved edits.
    SaveBeforeExit(ExitTarget),
    /// Another program has put these bytes in the file, and there are unsaved edits.
    FileConflict(Vec<u8>),
    /// Another editor, which may have crashed, left these edits to the file unsaved.
    RecoverEdits(LeftEdits),
    /// The selection is to become a pattern. The string is the name that has been typed so far.
    NamePattern(String),
    ShortcutHelp,
}

#[derive(Clone, Copy, PartialEq)]
enum DialogAnswer {
    Confirm,
    /// Throws the unsaved edits away.
    Discard,
    Cancel,
}

struct DialogText {
    title: &'static str,
    message: &'static str,
    /// The answer and the label of each button, from left to right.
    buttons: &'static [(DialogAnswer, &'static str)],
}

impl Dialog {
    fn text(&self) -> DialogText {
        use DialogAnswer::*;
        match self {
            Self::SaveBeforeExit(_) => DialogText {
                title: "UNSAVED EDITS",
                message: "Save them before you go?",
                buttons: &[
                    (Confirm, "Save (Enter)"),
                    (Discard, "Discard them (D)"),
                    (Cancel, "Stay (Esc)"),
                ],
            },
            Self::FileConflict(_) => DialogText {
                title: "THE FILE HAS CHANGED",
                message: "Something else has saved this file, and you have unsaved edits. If you \
                          keep yours, your next save replaces that change. If you load the file, \
                          Undo brings yours back.",
                buttons: &[
                    (Confirm, "Keep my edits (Enter)"),
                    (Discard, "Discard mine and load the file (D)"),
                ],
            },
            Self::RecoverEdits(edits) if edits.is_older_than_level => DialogText {
                title: "OLDER UNSAVED EDITS WERE FOUND",
                message: "An editor left edits to this file unsaved, and the file has been saved \
                          since. Restoring them takes those newer changes out, though Undo brings \
                          them back.",
                buttons: &[
                    (Confirm, "Restore the older edits (Enter)"),
                    (Discard, "Keep the newer file (D)"),
                ],
            },
            Self::RecoverEdits(_) => DialogText {
                title: "UNSAVED EDITS WERE FOUND",
                message: "An editor left edits to this file unsaved. If you restore them, \
                          Undo brings back the file as it is now.",
                buttons: &[(Confirm, "Restore them (Enter)"), (Discard, "Discard them (D)")],
            },
            Self::NamePattern(_) => DialogText {
                title: "MAKE A PATTERN",
                message: "The selection becomes a pattern, which you can place again from the \
                          list on the left.",
                buttons: &[(Confirm, "Make it (Enter)"), (Cancel, "Cancel (Esc)")],
            },
            Self::ShortcutHelp => {
                DialogText { title: "KEYS", message: "", buttons: &[(Cancel, "Close (Esc)")] }
            }
        }
    }

    /// Shows the dialog, and returns the answer if one of its buttons was clicked.
    fn show(
        &mut self,
        context: &egui::Context,
        default_pattern_name: &str,
    ) -> Option<DialogAnswer> {
        let text = self.text();
        let frame =
            egui::Frame::popup(&context.style()).inner_margin(egui::Margin::symmetric(22, 14));
        let modal = egui::Modal::new(egui::Id::new(text.title))
            .frame(frame)
            .backdrop_color(NIGHT.gamma_multiply(0.6));

        let response = modal.show(context, |ui| {
            let is_help = matches!(self, Self::ShortcutHelp);
            ui.set_width(if is_help { SHORTCUT_HELP_WIDTH } else { DIALOG_WIDTH });
            heading(ui, text.title);
            if is_help {
                show_shortcut_table(ui);
            } else {
                ui.label(text.message);
            }
            if let Self::NamePattern(name) = self {
                let field = egui::TextEdit::singleline(name)
                    .char_limit(MAX_NAME_LENGTH)
                    .hint_text(default_pattern_name);
                ui.add(field).request_focus();
            }
            ui.add_space(10.0);
            show_answer_buttons(ui, text.buttons)
        });
        response.inner
    }
}

fn show_answer_buttons(ui: &mut Ui, buttons: &[(DialogAnswer, &str)]) -> Option<DialogAnswer> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        for &(answer, label) in buttons {
            let button = egui::Button::new(label).selected(answer == DialogAnswer::Confirm);
            if ui.add(button).clicked() {
                clicked = Some(answer);
            }
        }
    });
    clicked
}

fn show_shortcut_table(ui: &mut Ui) {
    egui::Grid::new("keys").spacing([18.0, 3.0]).show(ui, |ui| {
        for (keys, effect) in SHORTCUT_HELP {
            ui.label(RichText::new(keys).color(ICE));
            ui.label(effect);
            ui.end_row();
        }
    });
}

impl Editor {
    pub(super) fn open_pattern_dialog(&mut self) {
        if self.session.selection.is_empty() {
            self.show_status("Select the things that the pattern should hold first.");
        } else {
            self.dialog = Some(Dialog::NamePattern(String::new()));
        }
    }

    /// Shows the open dialog, if there is one, and acts on a click of its buttons.
    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        match dialog.show(context, &self.unused_pattern_name()) {
            Some(answer) => self.act_on_answer(dialog, answer),
            None => self.dialog = Some(dialog),
        }
    }

    pub(super) fn handle_dialog_key(&mut self, key: KeyCode) {
        let has_text_field = matches!(self.dialog, Some(Dialog::NamePattern(_)));
        match key {
            KeyCode::Enter | KeyCode::KpEnter if has_text_field => {
                self.deferred_action = Some(DeferredAction::ConfirmDialog);
            }
            // If Tab has moved the focus to a button, then egui clicks that button instead.
            KeyCode::Enter | KeyCode::KpEnter if self.focused_widget.is_none() => {
                self.confirm_dialog();
            }
            KeyCode::D if !has_text_field => self.close_dialog(DialogAnswer::Discard),
            KeyCode::Escape => self.close_dialog(DialogAnswer::Cancel),
            _ => {}
        }
    }

    pub(super) fn confirm_dialog(&mut self) {
        self.close_dialog(DialogAnswer::Confirm);
    }

    fn close_dialog(&mut self, answer: DialogAnswer) {
        if let Some(dialog) = self.dialog.take() {
            self.act_on_answer(dialog, answer);
        }
    }

    fn act_on_answer(&mut self, dialog: Dialog, answer: DialogAnswer) {
        use DialogAnswer::*;
        match (dialog, answer) {
            (Dialog::SaveBeforeExit(target), Confirm) => {
                let was_saved = self.save();
                self.deferred_action = was_saved.then_some(DeferredAction::Exit(target));
            }
            (Dialog::SaveBeforeExit(target), Discard) => {
                self.deferred_action = Some(DeferredAction::Exit(target));
            }
            (Dialog::FileConflict(bytes), Confirm | Cancel) => {
                self.file.ignore_external_change(bytes);
            }
            (Dialog::FileConflict(bytes), Discard) => self.load_external_change(bytes),
            // Esc leaves older edits where they are, to be asked about again next time.
            (Dialog::RecoverEdits(edits), Cancel) if edits.is_older_than_level => {}
            (Dialog::RecoverEdits(edits), Confirm | Cancel) => self.restore(edits),
            (Dialog::RecoverEdits(edits), Discard) => edits.delete(),
            (Dialog::NamePattern(name), Confirm) => self.make_pattern(name),
            (Dialog::SaveBeforeExit(_) | Dialog::NamePattern(_) | Dialog::ShortcutHelp, _) => {}
        }
    }

    /// Makes a pattern of the selection. A blank name is replaced by the default one.
    fn make_pattern(&mut self, name: String) {
        let name = if name.trim().is_empty() { self.unused_pattern_name() } else { name };
        match actions::make_pattern(&self.session.draft, &self.session.selection, &name) {
            Ok(edits) => self.commit(&edits),
            Err(message) => self.show_status(message),
        }
    }

    /// The first of `pattern-1`, `pattern-2` and so on that the level does not have.
    fn unused_pattern_name(&self) -> String {
        let patterns = TomlPath::top_level("pattern");
        (1..)
            .map(|number| format!("pattern-{number}"))
            .find(|name| !self.session.draft.contains(&patterns.key(name)))
            .unwrap_or_default()
    }
}
