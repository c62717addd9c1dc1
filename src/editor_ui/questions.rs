//! What the editor stops to ask. Enter gives the first answer, and Esc one that loses nothing.

use std::sync::Arc;

use egui_macroquad::egui::{self, RichText, Ui};
use macroquad::miniquad::KeyCode;

use super::commands::KEYS;
use super::{Editor, Request, Way};
use crate::editor::{Path, actions};
use crate::failure::print_error;
use crate::screens::panels::{ICE, NIGHT, heading};

pub enum Question {
    Leave(Way),
    /// The file now holds these bytes, and there are unsaved edits.
    Conflict(Vec<u8>),
    /// An earlier editor left this text unsaved.
    Recover(Arc<str>),
    PatternName(String),
    Keys,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

impl Question {
    /// Its title, its text and its answers.
    fn wording(&self) -> (&'static str, &'static str, &'static [(Answer, &'static str)]) {
        use Answer::*;
        match self {
            Self::Leave(_) => (
                "UNSAVED EDITS",
                "Save them before you go?",
                &[(Yes, "Save (Enter)"), (No, "Discard them (D)"), (Cancel, "Stay (Esc)")],
            ),
            Self::Conflict(_) => (
                "THE FILE HAS CHANGED",
                "Something else has saved this file, and you have unsaved edits. If you keep yours, your next save \
                 replaces that change. If you load the file, Undo brings yours back.",
                &[(Yes, "Keep my edits (Enter)"), (No, "Discard mine and load the file (D)")],
            ),
            Self::Recover(_) => (
                "UNSAVED EDITS WERE FOUND",
                "The editor ended last time with edits to this file unsaved. If you restore them, Undo brings back \
                 the file as it is now.",
                &[(Yes, "Restore them (Enter)"), (No, "Discard them (D)")],
            ),
            Self::PatternName(_) => (
                "MAKE A PATTERN",
                "The selection becomes a pattern, which you can place again from the list on the left.",
                &[(Yes, "Make it (Enter)"), (Cancel, "Cancel (Esc)")],
            ),
            Self::Keys => ("KEYS", "", &[(Cancel, "Close (Esc)")]),
        }
    }
}

impl Editor {
    pub(super) fn ask_before_leaving(&mut self, way: Way) {
        print_error("There are unsaved edits");
        self.question = Some(Question::Leave(way));
    }

    pub(super) fn ask_about_conflict(&mut self, bytes: Vec<u8>) {
        print_error("The file has changed outside the editor");
        self.question = Some(Question::Conflict(bytes));
    }

    pub(super) fn ask_for_pattern_name(&mut self) {
        if self.session.selection.is_empty() {
            return self.show_news("Select the things that the pattern should hold first.");
        }
        self.question = Some(Question::PatternName(String::new()));
    }

    pub(super) fn ask(&mut self, context: &egui::Context) {
        let (usual_name, mut given) =
            (self.question.as_ref().map(|_| self.free_pattern_name()), None);
        let Some(question) = &mut self.question else { return };
        let (title, text, answers) = question.wording();
        let frame =
            egui::Frame::popup(&context.style()).inner_margin(egui::Margin::symmetric(22, 14));
        let modal = egui::Modal::new(egui::Id::new(title))
            .frame(frame)
            .backdrop_color(NIGHT.gamma_multiply(0.6));
        modal.show(context, |ui| {
            ui.set_width(if matches!(question, Question::Keys) { 560.0 } else { 400.0 });
            heading(ui, title);
            match question {
                Question::Keys => keys(ui),
                _ => drop(ui.label(text)),
            }
            if let Question::PatternName(name) = question {
                let edit = egui::TextEdit::singleline(name)
                    .char_limit(64)
                    .hint_text(usual_name.unwrap_or_default());
                ui.add(edit).request_focus();
            }
            ui.add_space(10.0);
            ui.horizontal(|ui| {
                for (answer, label) in answers {
                    if ui.add(egui::Button::new(*label).selected(*answer == Answer::Yes)).clicked()
                    {
                        given = Some(*answer);
                    }
                }
            });
        });
        given.into_iter().for_each(|answer| self.settle(answer));
    }

    pub(super) fn answer_by_key(&mut self, key: KeyCode) {
        let is_naming = matches!(self.question, Some(Question::PatternName(_)));
        match key {
            // The field has yet to see this frame's letters, and Tab may have chosen another button.
            KeyCode::Enter | KeyCode::KpEnter if is_naming => self.request = Some(Request::Accept),
            KeyCode::Enter | KeyCode::KpEnter if self.focus.is_none() => self.settle(Answer::Yes),
            KeyCode::D if !is_naming => self.settle(Answer::No),
            KeyCode::Escape => self.settle(Answer::Cancel),
            _ => {}
        }
    }

    pub(super) fn accept(&mut self) {
        self.settle(Answer::Yes);
    }

    fn settle(&mut self, answer: Answer) {
        let Some(question) = self.question.take() else { return };
        match (question, answer) {
            (Question::Leave(way), Answer::Yes | Answer::No) => {
                self.request = (answer == Answer::No || self.save()).then_some(Request::Leave(way));
            }
            (Question::Conflict(bytes), Answer::No) => self.take_up(bytes),
            (Question::Conflict(bytes), _) => self.document.pass_over(bytes),
            (Question::Recover(_), Answer::No) => self.recovery.discard(),
            (Question::Recover(text), _) => {
                self.session.replace(text);
                self.announce("Restored the unsaved edits".to_owned());
            }
            (Question::PatternName(name), Answer::Yes) => {
                let name = if name.trim().is_empty() { self.free_pattern_name() } else { name };
                match actions::make_pattern(&self.session.draft, &self.session.selection, &name) {
                    Ok(edits) => self.perform(&edits),
                    Err(why) => self.show_news(why),
                }
            }
            (Question::Leave(_) | Question::PatternName(_) | Question::Keys, _) => {}
        }
    }

    fn free_pattern_name(&self) -> String {
        let mut names = (1..).map(|number| format!("pattern-{number}"));
        names
            .find(|name| !self.session.draft.has(&Path::top("pattern").key(name)))
            .unwrap_or_default()
    }
}

fn keys(ui: &mut Ui) {
    egui::Grid::new("keys").spacing([18.0, 3.0]).show(ui, |ui| {
        for (keys, effect) in KEYS {
            ui.label(RichText::new(keys).color(ICE));
            ui.label(effect);
            ui.end_row();
        }
    });
}
