//! The list of errors and warnings, and what the solver has found.

use egui_macroquad::egui::text::LayoutJob;
use egui_macroquad::egui::{self, Align, FontId, Layout, RichText, TextFormat, Ui};

use super::Editor;
use super::inspector::Tab;
use crate::content::reader::{Diagnostic, Severity};
use crate::editor::Kind;
use crate::screens::panels::{EMBER, ERROR, MUTED, SUCCESS, TEXT};

const MOST_SHOWN: usize = 100;

impl Editor {
    pub(super) fn problem_panel(&mut self, ui: &mut Ui) {
        let draft = self.session.draft.clone();
        let blockers = self
            .scout
            .verdict()
            .filter(|_| draft.is_valid)
            .map(|route| &route.blockers.diagnostics);
        let all = || draft.report.diagnostics.iter().chain(blockers.into_iter().flatten());
        let mut problems: Vec<Diagnostic> = all().take(MOST_SHOWN).cloned().collect();
        problems.sort_by_key(|problem| problem.severity != Severity::Error);
        let more = all().count() - problems.len() + draft.report.omitted;

        let rows = problems.len() + usize::from(self.inspector.retyping.is_some());
        let height = (34.0 + 58.0 * rows as f32).min(220.0);
        let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 8));
        egui::TopBottomPanel::bottom("problems").frame(frame).exact_height(height).show_inside(
            ui,
            |ui| {
                self.verdict(ui);
                self.retype_line(ui);
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        for problem in &problems {
                            if ui.selectable_label(false, wording(problem)).clicked() {
                                self.go_to(problem);
                            }
                        }
                        if more > 0 {
                            ui.label(format!("… and {more} more"));
                        }
                    });
                });
            },
        );
    }

    fn verdict(&mut self, ui: &mut Ui) {
        let stuck = self.scout.verdict().map(|route| route.stuck);
        let (text, color) = match (self.scout.searching, stuck) {
            _ if !self.session.draft.is_valid => ("The level has errors".to_owned(), ERROR),
            (Some(beat), _) => (format!("Looking for a route… beat {beat:.0}"), MUTED),
            (_, Some(Some(beat))) => (format!("No route found past beat {beat}"), ERROR),
            (_, Some(None)) => ("There is a route without a hit".to_owned(), SUCCESS),
            (None, None) => ("The solver could not run".to_owned(), MUTED),
        };
        ui.horizontal(|ui| {
            let lamp = ui.allocate_space(egui::vec2(10.0, 14.0)).1;
            ui.painter().circle_filled(lamp.center(), 4.0, color);
            let label = egui::Label::new(RichText::new(text).color(color))
                .selectable(false)
                .sense(egui::Sense::CLICK);
            if let (true, Some(Some(beat))) = (ui.add(label).clicked(), stuck) {
                self.seek(beat);
            }
        });
    }

    fn go_to(&mut self, problem: &Diagnostic) {
        let draft = self.session.draft.clone();
        let subject = draft.subject_of(problem).unwrap_or_default();
        match (1..=subject.depth())
            .map(|depth| subject.cut(depth))
            .find(|path| Kind::at(path).is_some())
        {
            Some(table) => {
                self.select([table]);
                let is_blocker = draft.is_valid && problem.severity == Severity::Error;
                match self.scout.verdict().and_then(|route| route.stuck).filter(|_| is_blocker) {
                    Some(beat) => self.seek(beat - 0.25),
                    None => self.seek_selection(),
                }
            }
            None => {
                self.inspector.tab =
                    if subject.key_at(0) == "look" { Tab::Look } else { Tab::Level }
            }
        }
        // No control can mend bad syntax or a misspelt key.
        self.inspector.retyping = (!draft.is_valid && problem.file.is_empty())
            .then(|| (problem.line, draft.text[draft.line(problem.line)].to_owned()));
    }

    fn retype_line(&mut self, ui: &mut Ui) {
        let draft = self.session.draft.clone();
        self.inspector
            .retyping
            .take_if(|(line, _)| draft.report.errors().all(|error| error.line != *line));
        let Some((line, typed)) = &mut self.inspector.retyping else { return };
        ui.label(
            RichText::new(format!("Retype line {line}, and press Enter:")).small().color(MUTED),
        );
        let edit =
            ui.add(egui::TextEdit::singleline(typed).code_editor().desired_width(f32::INFINITY));
        if edit.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let mut text = draft.text.to_string();
            text.replace_range(draft.line(*line), typed);
            self.session.replace(text.into());
        }
    }
}

fn wording(problem: &Diagnostic) -> LayoutJob {
    let color = if problem.severity == Severity::Error { ERROR } else { EMBER };
    let file = if problem.file.is_empty() { "Line " } else { &format!("{}:", problem.file) };
    let parts = [
        (format!("{file}{}  ", problem.line), 12.5, color),
        (format!("{}\n", problem.message), 12.5, TEXT),
        (problem.help.clone(), 11.0, MUTED),
    ];
    let mut job = LayoutJob::default();
    for (text, size, color) in parts {
        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(size), color));
    }
    job
}
