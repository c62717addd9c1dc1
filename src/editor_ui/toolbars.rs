//! The rows of buttons: the top bar, the bar above the plan, and the templates on the left.

use egui_macroquad::egui::{self, Align, Button, Layout, RichText, Ui, vec2};

use super::dialogs::Dialog;
use super::inspector::number_field;
use super::shortcuts::TEMPLATE_KEYS;
use super::test_flight::TestPilot;
use super::{DeferredAction, Editor};
use crate::editor::{ObjectTemplate, TomlPath};
use crate::platform::IS_BROWSER;
use crate::screens::panels::{EMBER, MUTED, PINK, heading};

const TOP_BAR_HEIGHT: f32 = 36.0;
/// This gap after the title lines the Save button up with the left edge of the view.
const TITLE_GAP: f32 = 39.0;
const TEMPLATE_PANEL_WIDTH: f32 = 124.0;
/// The button has a fixed width, so that nothing moves when "Run" changes to "Stop".
const PLAY_BUTTON_WIDTH: f32 = 44.0;
const BEAT_FIELD_SIZE: egui::Vec2 = vec2(76.0, 18.0);
const SNAP_MENU_WIDTH: f32 = 78.0;

/// The steps that the snap menus offer. `None` turns snapping off.
const UNIT_STEPS: [Option<f64>; 5] = [Some(2.0), Some(1.0), Some(0.5), Some(0.25), None];
const BEAT_STEPS: [Option<f64>; 8] = [
    Some(4.0),
    Some(1.0),
    Some(0.5),
    Some(1.0 / 3.0),
    Some(0.25),
    Some(1.0 / 6.0),
    Some(0.125),
    None,
];
const PLAYBACK_SPEEDS: [f64; 4] = [1.0, 0.75, 0.5, 0.25];
const SPEED_MENU_WIDTH: f32 = 54.0;
/// A zoom button zooms as far as this many notches of the wheel.
const ZOOM_BUTTON_NOTCHES: f32 = 2.0;

impl Editor {
    pub(super) fn show_top_bar(&mut self, context: &egui::Context) {
        egui::TopBottomPanel::top("top").exact_height(TOP_BAR_HEIGHT).show(context, |ui| {
            ui.horizontal_centered(|ui| {
                ui.label(RichText::new("EDITOR").heading().color(PINK));
                ui.add_space(TITLE_GAP);
                self.show_save_and_undo_buttons(ui);
                ui.separator();
                self.show_test_flight_buttons(ui);
                ui.separator();
                self.show_camera_buttons(ui);
                ui.separator();
                // On the plan's own bar, this menu would jump whenever it changed the plan's
                // height.
                self.show_lane_menu(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.show_leave_and_help_buttons(ui);
                    ui.separator();
                    self.show_file_status(ui);
                });
            });
        });
    }

    fn show_save_and_undo_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Save").on_hover_text("Ctrl+S").clicked() {
            self.save();
        }
        let undo = ui.add_enabled(self.session.can_undo(), Button::new("Undo"));
        if undo.on_hover_text("Ctrl+Z").clicked() {
            self.session.undo();
        }
        let redo = ui.add_enabled(self.session.can_redo(), Button::new("Redo"));
        if redo.on_hover_text("Ctrl+Y").clicked() {
            self.session.redo();
        }
    }

    fn show_test_flight_buttons(&mut self, ui: &mut Ui) {
        let highlight = ui.visuals().selection.bg_fill;
        let fly = ui.add(Button::new("Fly (F5)").fill(highlight));
        if fly.on_hover_text("Fly from the cursor, and come back").clicked() {
            self.request_test_flight(TestPilot::Player);
        }
        let autopilot = ui.button("Autopilot (F6)");
        if autopilot.on_hover_text("Watch the autopilot fly from the cursor").clicked() {
            self.request_test_flight(TestPilot::Autopilot);
        }
    }

    fn show_camera_buttons(&mut self, ui: &mut Ui) {
        let viewport = &mut self.viewport;
        ui.selectable_value(&mut viewport.uses_free_camera, false, "Flight camera")
            .on_hover_text("What the player sees (C)");

        let free_camera = ui.selectable_label(viewport.uses_free_camera, "Free camera");
        let tooltip = "Drag with the right or middle button (C). Click here again to put it back.";
        if free_camera.on_hover_text(tooltip).clicked() {
            if viewport.uses_free_camera {
                viewport.reset_free_camera();
            }
            viewport.uses_free_camera = true;
        }
    }

    fn show_leave_and_help_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Leave").on_hover_text("Ctrl+Q").clicked() {
            self.request_exit(self.exit_target);
        }
        if ui.button("Keys (F1)").on_hover_text("Every key, and what the mouse does").clicked() {
            self.dialog = Some(Dialog::ShortcutHelp);
        }
        ui.menu_button("Share", |ui| {
            let download = IS_BROWSER.then_some(("Download", DeferredAction::Download));
            for (label, action) in
                [("Copy a link", DeferredAction::CopyLink)].into_iter().chain(download)
            {
                if ui.button(label).clicked() {
                    self.deferred_action = Some(action);
                    ui.close_menu();
                }
            }
        });
    }

    fn show_file_status(&self, ui: &mut Ui) {
        let status = if self.has_unsaved_edits() {
            RichText::new("unsaved").color(EMBER)
        } else if self.file.exists() {
            RichText::new("saved").color(MUTED)
        } else {
            RichText::new("new").color(MUTED)
        };
        ui.label(status);

        let path = self.file.path();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        ui.add(egui::Label::new(file_name).truncate()).on_hover_text(path.display().to_string());
    }

    pub(super) fn show_plan_toolbar(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            self.show_playback_controls(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.show_zoom_button(ui, " + ", ZOOM_BUTTON_NOTCHES);
                self.show_zoom_button(ui, " − ", -ZOOM_BUTTON_NOTCHES);
                ui.separator();
                ui.selectable_value(&mut self.plan.is_side_view, true, "From the side");
                ui.selectable_value(&mut self.plan.is_side_view, false, "From above");
                ui.separator();
                show_snap_menu(ui, &mut self.snap.units, "unit", &UNIT_STEPS);
                show_snap_menu(ui, &mut self.snap.beats, "beat", &BEAT_STEPS);
                ui.label(RichText::new("Snap to").color(MUTED));
                // The time comes last, so that it is what gives way in a narrow window.
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.show_time(ui));
            });
        });
    }

    fn show_playback_controls(&mut self, ui: &mut Ui) {
        let label = if self.is_playing { "Stop" } else { "Run" };
        let play = ui.add(Button::new(label).min_size(vec2(PLAY_BUTTON_WIDTH, 0.0)));
        if play.on_hover_text("Run the cursor forwards (Space)").clicked() {
            self.toggle_playback();
        }

        // The field shows two decimal places at most.
        let mut beat = (self.cursor_beat * 100.0).round() / 100.0;
        let beat_field = number_field(&mut beat, 0.0..=self.max_cursor_beat()).prefix("beat ");
        if ui.add_sized(BEAT_FIELD_SIZE, beat_field).changed() {
            self.seek(beat);
        }
        self.show_listening_controls(ui);
    }

    fn show_time(&self, ui: &mut Ui) {
        let level = &self.session.draft.level;
        let format_time = |from: f64, to: f64| {
            let seconds = level.track.tempo.seconds_between(from, to) as u64;
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        let time = if self.cursor_beat > level.length && level.boss.is_some() {
            format!("{} into the boss", format_time(level.length, self.cursor_beat))
        } else {
            format!("{} of {}", format_time(0.0, self.cursor_beat), format_time(0.0, level.length))
        };
        ui.add(egui::Label::new(RichText::new(time).color(MUTED)).truncate());
    }

    fn show_listening_controls(&mut self, ui: &mut Ui) {
        let label = |speed: f64| format!("{}%", 100.0 * speed);
        let speed = &mut self.song_tools.playback_speed;
        let menu = egui::ComboBox::from_id_salt("speed").width(SPEED_MENU_WIDTH);
        let response = menu.selected_text(label(*speed)).show_ui(ui, |ui| {
            for choice in PLAYBACK_SPEEDS {
                ui.selectable_value(speed, choice, label(choice));
            }
        });
        response.response.on_hover_text("How fast the cursor runs");
        ui.toggle_value(&mut self.song_tools.has_metronome, "Metronome")
            .on_hover_text("A click on each beat, while the cursor runs (M)");
    }

    /// The button zooms about the cursor, or about the nearest edge if that is out of sight.
    fn show_zoom_button(&mut self, ui: &mut Ui, label: &str, notches: f32) {
        if ui.button(label).on_hover_text("Zoom the plan (Ctrl+wheel)").clicked() {
            let anchor_x = self.plan.rect.x_range().clamp(self.plan.beat_to_x(self.cursor_beat));
            self.plan.zoom(notches, anchor_x);
        }
    }

    pub(super) fn show_template_panel(&mut self, context: &egui::Context) {
        let panel =
            egui::SidePanel::left("templates").resizable(false).exact_width(TEMPLATE_PANEL_WIDTH);
        panel.show(context, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                let layout = Layout::top_down_justified(Align::Min);
                ui.with_layout(layout, |ui| self.show_template_list(ui));
            });
        });
    }

    fn show_template_list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        heading(ui, "PLACE");
        for (number, template) in (1..).zip(ObjectTemplate::built_in()) {
            let has_shortcut = number <= TEMPLATE_KEYS.len();
            let shortcut = if has_shortcut { number.to_string() } else { String::new() };
            self.show_template_button(ui, template, &shortcut);
        }

        heading(ui, "PATTERNS");
        let patterns = self.session.draft.child_paths(&TomlPath::top_level("pattern"));
        if patterns.is_empty() {
            ui.label(RichText::new("Select some things and press Ctrl+G.").small().color(MUTED));
        }
        for pattern in patterns {
            self.show_template_button(ui, ObjectTemplate::for_pattern(pattern.last_key()), "");
        }
    }

    /// A click makes the template the active one, and a second click turns it off again.
    fn show_template_button(&mut self, ui: &mut Ui, template: ObjectTemplate, shortcut: &str) {
        let is_active = self.active_template.as_ref() == Some(&template);
        let button = Button::new(&template.name)
            .shortcut_text(RichText::new(shortcut).color(MUTED))
            .selected(is_active)
            .truncate();
        if ui.add(button).on_hover_text(template.tooltip).clicked() {
            self.active_template = if is_active { None } else { Some(template) };
        }
    }
}

/// Shows the drop-down menu for one step of the snap grid, whose unit is named `unit`.
fn show_snap_menu(ui: &mut Ui, step: &mut Option<f64>, unit: &str, choices: &[Option<f64>]) {
    let label = |step: Option<f64>| match step {
        Some(step) if step < 1.0 => format!("1/{} {unit}", (1.0 / step).round()),
        Some(step) => format!("{step} {unit}"),
        None => format!("any {unit}"),
    };
    let menu = egui::ComboBox::from_id_salt(unit).width(SNAP_MENU_WIDTH);
    menu.selected_text(label(*step)).show_ui(ui, |ui| {
        for choice in choices {
            ui.selectable_value(step, *choice, label(*choice));
        }
    });
}
