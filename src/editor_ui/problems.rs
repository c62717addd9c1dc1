//! The panel below the inspector, which lists errors and warnings and the solver's result.

use egui_macroquad::egui::text::LayoutJob;
use egui_macroquad::egui::{self, Align, Color32, FontId, Layout, RichText, TextFormat, Ui};

use super::Editor;
use super::inspector::InspectorTab;
use super::painting::{BODY_FONT, SMALL_FONT};
use crate::content::reader::{Diagnostic, Severity};
use crate::editor::{Draft, ObjectKind};
use crate::screens::panels::{EMBER, ERROR, MUTED, SUCCESS, TEXT};

const MAX_LISTED_PROBLEMS: usize = 100;

/// The height of the panel when it holds only the solver's status.
const EMPTY_PANEL_HEIGHT: f32 = 34.0;
const ROW_HEIGHT: f32 = 58.0;
const MAX_PANEL_HEIGHT: f32 = 220.0;
/// The space for the coloured dot beside the solver's status.
const STATUS_DOT_SPACE: egui::Vec2 = egui::vec2(10.0, 14.0);
const STATUS_DOT_RADIUS: f32 = 4.0;

/// Going to an object that blocks the solver stops this far before it, so that it is still ahead.
const BEATS_BEFORE_BLOCKER: f64 = 0.25;

/// A line of the file that is being retyped. This is how the designer repairs what the inspector
/// cannot, such as bad syntax or a misspelt key.
pub struct RetypedLine {
    /// The first line of the file is number 1.
    line_number: usize,
    text: String,
}

impl Editor {
    pub(super) fn show_problem_panel(&mut self, ui: &mut Ui) {
        let (problems, unlisted_count) = self.problems_to_list();
        let row_count = problems.len() + usize::from(self.retyped_line.is_some());
        let height = (EMPTY_PANEL_HEIGHT + ROW_HEIGHT * row_count as f32).min(MAX_PANEL_HEIGHT);

        let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 8));
        let panel = egui::TopBottomPanel::bottom("problems").frame(frame).exact_height(height);
        panel.show_inside(ui, |ui| {
            self.show_solver_status(ui);
            self.show_retyped_line(ui);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    for problem in &problems {
                        if ui.selectable_label(false, problem_text(problem)).clicked() {
                            self.go_to_problem(problem);
                        }
                    }
                    if unlisted_count > 0 {
                        ui.label(format!("… and {unlisted_count} more"));
                    }
                });
            });
        });
    }

    /// Returns the problems to list, with errors first, and the number that are left out.
    fn problems_to_list(&self) -> (Vec<Diagnostic>, usize) {
        let draft = &self.session.draft;
        let mut all: Vec<&Diagnostic> = draft.report.diagnostics.iter().collect();
        if let Some(route) = self.solver.current_route().filter(|_| draft.is_valid) {
            all.extend(&route.blockers.diagnostics);
        }

        let mut listed: Vec<_> = all.iter().copied().take(MAX_LISTED_PROBLEMS).cloned().collect();
        listed.sort_by_key(|problem| problem.severity != Severity::Error);
        let unlisted_count = all.len() - listed.len() + draft.report.omitted;
        (listed, unlisted_count)
    }

    /// Shows what the solver has found. If it is stuck, a click moves the cursor to that beat.
    fn show_solver_status(&mut self, ui: &mut Ui) {
        let (text, color) = self.solver_status();
        ui.horizontal(|ui| {
            let (_, dot_rect) = ui.allocate_space(STATUS_DOT_SPACE);
            ui.painter().circle_filled(dot_rect.center(), STATUS_DOT_RADIUS, color);

            let label = egui::Label::new(RichText::new(text).color(color))
                .selectable(false)
                .sense(egui::Sense::CLICK);
            let was_clicked = ui.add(label).clicked();
            if let Some(beat) = self.solver.stuck_beat().filter(|_| was_clicked) {
                self.seek(beat);
            }
        });
    }

    fn solver_status(&self) -> (String, Color32) {
        if !self.session.draft.is_valid {
            ("The level has errors".to_owned(), ERROR)
        } else if let Some(beat) = self.solver.progress_beat() {
            (format!("Looking for a route… beat {beat:.0}"), MUTED)
        } else if let Some(beat) = self.solver.stuck_beat() {
            (format!("No route found past beat {beat}"), ERROR)
        } else if self.solver.current_route().is_some() {
            ("There is a route without a hit".to_owned(), SUCCESS)
        } else {
            ("The solver could not run".to_owned(), MUTED)
        }
    }

    /// Selects the object that a problem is in, or else opens the inspector's tab for its key. If
    /// the level did not load, it also offers the problem's line to be retyped.
    fn go_to_problem(&mut self, problem: &Diagnostic) {
        let draft = self.session.draft.clone();
        let path = draft.path_of_problem(problem).unwrap_or_default();
        let enclosing_object = (1..=path.depth())
            .rev()
            .map(|depth| path.prefix(depth))
            .find(|prefix| ObjectKind::from_path(prefix).is_some());

        if let Some(table) = enclosing_object {
            self.select([table]);
            // In a level that has loaded, the only errors are the solver's.
            let is_from_solver = draft.is_valid && problem.severity == Severity::Error;
            match self.solver.stuck_beat() {
                Some(beat) if is_from_solver => self.seek(beat - BEATS_BEFORE_BLOCKER),
                _ => self.seek_to_selection(),
            }
        } else if super::inspector::SONG_KEYS.contains(&path.key_at(0)) {
            self.inspector_tab = InspectorTab::Song;
        } else if matches!(path.key_at(0), "look" | "follow") {
            self.inspector_tab = InspectorTab::Look;
        } else {
            self.inspector_tab = InspectorTab::Level;
        }

        let can_be_retyped = !draft.is_valid && Draft::is_in_level_text(problem);
        self.retyped_line = can_be_retyped.then(|| RetypedLine {
            line_number: problem.line,
            text: draft.text[draft.line_range(problem.line)].to_owned(),
        });
    }

    /// Shows the field in which a line is retyped, for as long as that line has an error.
    fn show_retyped_line(&mut self, ui: &mut Ui) {
        let draft = self.session.draft.clone();
        self.retyped_line
            .take_if(|line| draft.report.errors().all(|error| error.line != line.line_number));
        let Some(RetypedLine { line_number, text }) = &mut self.retyped_line else { return };

        let prompt = format!("Retype line {line_number}, and press Enter:");
        ui.label(RichText::new(prompt).small().color(MUTED));
        let field =
            ui.add(egui::TextEdit::singleline(text).code_editor().desired_width(f32::INFINITY));
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let mut level_text = draft.text.to_string();
            level_text.replace_range(draft.line_range(*line_number), text);
            self.session.replace_text(level_text.into());
        }
    }
}

/// Lays a problem out as its location and message, with its help on a second line.
fn problem_text(problem: &Diagnostic) -> LayoutJob {
    let location = if Draft::is_in_level_text(problem) {
        format!("Line {}  ", problem.line)
    } else {
        format!("{}:{}  ", problem.file, problem.line)
    };
    let severity_color = if problem.severity == Severity::Error { ERROR } else { EMBER };

    let mut job = LayoutJob::default();
    let mut append = |text: &str, font: FontId, color: Color32| {
        job.append(text, 0.0, TextFormat::simple(font, color));
    };
    append(&location, BODY_FONT, severity_color);
    append(&format!("{}\n", problem.message), BODY_FONT, TEXT);
    append(&problem.help, SMALL_FONT, MUTED);
    job
}
