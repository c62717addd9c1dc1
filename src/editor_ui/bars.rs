//! The rows of buttons: along the top, over the plan, and the things to place.

use egui_macroquad::egui::{self, Align, Button, Layout, RichText, Ui};

use super::Editor;
use super::form::number_box;
use super::questions::Question;
use crate::editor::{Path, Stamp};
use crate::screens::panels::{EMBER, MUTED, PINK, heading};

fn button(ui: &mut Ui, is_enabled: bool, text: &str, hint: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(text)).on_hover_text(hint).clicked()
}

fn step_choice(ui: &mut Ui, step: &mut f64, unit: &str, choices: &[f64]) {
    let name =
        |step: f64| if step == 0.0 { format!("any {unit}") } else { format!("{step} {unit}") };
    egui::ComboBox::from_id_salt(unit).width(78.0).selected_text(name(*step)).show_ui(ui, |ui| {
        for choice in choices {
            ui.selectable_value(step, *choice, name(*choice));
        }
    });
}

impl Editor {
    pub(super) fn top_bar(&mut self, context: &egui::Context) {
        egui::TopBottomPanel::top("top").exact_height(36.0).show(context, |ui| {
            ui.horizontal_centered(|ui| {
                ui.label(RichText::new("EDITOR").heading().color(PINK));
                ui.add_space(39.0);
                if button(ui, true, "Save", "Ctrl+S") {
                    self.save();
                }
                if button(ui, self.session.can_undo(), "Undo", "Ctrl+Z") {
                    self.session.undo();
                }
                if button(ui, self.session.can_redo(), "Redo", "Ctrl+Y") {
                    self.session.redo();
                }
                ui.separator();
                let lit = ui.visuals().selection.bg_fill;
                if ui
                    .add(Button::new("Fly (F5)").fill(lit))
                    .on_hover_text("Fly from the cursor, and come back")
                    .clicked()
                {
                    self.fly(false);
                }
                if button(ui, true, "Autopilot (F6)", "Watch the autopilot fly from the cursor") {
                    self.fly(true);
                }
                ui.separator();
                ui.selectable_value(&mut self.viewport.is_free, false, "Flight camera")
                    .on_hover_text("What the player sees (C)");
                let free = ui.selectable_label(self.viewport.is_free, "Free camera");
                if free
                    .on_hover_text("Drag with the right or middle button (C). Click here again to put it back.")
                    .clicked()
                    && std::mem::replace(&mut self.viewport.is_free, true)
                {
                    self.viewport.orbit = Default::default();
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.file_and_ways_out(ui));
            });
        });
    }

    fn file_and_ways_out(&mut self, ui: &mut Ui) {
        if button(ui, true, "Leave", "Ctrl+Q") {
            self.leave(self.way_out);
        }
        if button(ui, true, "Keys (F1)", "Every key, and what the mouse does") {
            self.question = Some(Question::Keys);
        }
        ui.separator();
        ui.label(match (self.is_unsaved(), self.document.exists()) {
            (true, _) => RichText::new("unsaved").color(EMBER),
            (false, true) => RichText::new("saved").color(MUTED),
            (false, false) => RichText::new("new").color(MUTED),
        });
        let path = self.document.path();
        let name =
            egui::Label::new(path.file_name().unwrap_or_default().to_string_lossy()).truncate();
        ui.add(name).on_hover_text(path.display().to_string());
    }

    pub(super) fn plan_bar(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            let run = Button::new(if self.is_playing { "Stop" } else { "Run" })
                .min_size(egui::vec2(44.0, 0.0));
            if ui.add(run).on_hover_text("Run the cursor forwards (Space)").clicked() {
                self.play_or_stop();
            }
            let mut beat = (self.cursor * 100.0).round() / 100.0;
            if ui
                .add_sized(
                    [76.0, 18.0],
                    number_box(&mut beat, 0.0..=self.last_beat()).prefix("beat "),
                )
                .changed()
            {
                self.seek(beat);
            }
            let level = &self.session.draft.level;
            let clock = |beat: f64| {
                let seconds = level.track.beats_to_seconds(beat) as u64;
                format!("{}:{:02}", seconds / 60, seconds % 60)
            };
            ui.label(
                RichText::new(format!("{} of {}", clock(self.cursor), clock(level.length)))
                    .color(MUTED),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (text, notch) in [(" + ", 2.0), (" − ", -2.0)] {
                    if button(ui, true, text, "Zoom the plan (Ctrl+wheel)") {
                        self.chart.zoom(
                            notch,
                            self.chart.rect.x_range().clamp(self.chart.x_of(self.cursor)),
                        );
                    }
                }
                ui.separator();
                ui.selectable_value(&mut self.chart.is_from_the_side, true, "From the side");
                ui.selectable_value(&mut self.chart.is_from_the_side, false, "From above");
                ui.separator();
                step_choice(ui, &mut self.snap.units, "unit", &[2.0, 1.0, 0.5, 0.25, 0.0]);
                step_choice(ui, &mut self.snap.beats, "beat", &[4.0, 1.0, 0.5, 0.25, 0.0]);
                ui.label(RichText::new("Snap to").color(MUTED));
            });
        });
    }

    pub(super) fn stamp_panel(&mut self, context: &egui::Context) {
        egui::SidePanel::left("stamps").resizable(false).exact_width(124.0).show(context, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    heading(ui, "PLACE");
                    for (number, stamp) in (1..).zip(Stamp::all()) {
                        self.stamp_button(
                            ui,
                            stamp,
                            if number < 10 { number.to_string() } else { String::new() },
                        );
                    }
                    heading(ui, "PATTERNS");
                    let patterns = self.session.draft.entries(&Path::top("pattern"));
                    if patterns.is_empty() {
                        ui.label(
                            RichText::new("Select some things and press Ctrl+G.")
                                .small()
                                .color(MUTED),
                        );
                    }
                    for pattern in patterns {
                        self.stamp_button(ui, Stamp::pattern(pattern.key_at(1)), String::new());
                    }
                });
            });
        });
    }

    fn stamp_button(&mut self, ui: &mut Ui, stamp: Stamp, key: String) {
        let is_held = self.stamp.as_ref() == Some(&stamp);
        let button = Button::new(&stamp.name)
            .shortcut_text(RichText::new(key).color(MUTED))
            .selected(is_held)
            .truncate();
        if ui.add(button).on_hover_text(stamp.hint).clicked() {
            self.stamp = (!is_held).then_some(stamp);
        }
    }
}
