//! The inspector on the right of the window, with tabs for the selection, the level, its look and
//! its song.

mod form;
mod links;
mod model_picker;
mod schema;
mod song_tab;
mod values;
mod widgets;

use egui_macroquad::egui::{self, RichText, Ui};

use super::Editor;
use crate::editor::{ObjectKind, TomlPath, is_inside_pattern, phase_of};
use crate::screens::panels::{MUTED, heading};
use form::SchemaForm;
use schema::table_schema;
pub use schema::{MAX_NAME_LENGTH, inspector_schema};
pub use song_tab::SONG_KEYS;
pub use widgets::number_field;

const PANEL_WIDTH: f32 = 296.0;

#[derive(Clone, Copy, Hash, PartialEq)]
pub enum InspectorTab {
    Selection,
    Level,
    Look,
    Song,
}

const TAB_LABELS: [(InspectorTab, &str); 4] = [
    (InspectorTab::Selection, "Selection"),
    (InspectorTab::Level, "Level"),
    (InspectorTab::Look, "Look"),
    (InspectorTab::Song, "Song"),
];

impl Editor {
    pub(super) fn show_inspector_panel(&mut self, context: &egui::Context) {
        let panel = egui::SidePanel::right("inspector").resizable(false).exact_width(PANEL_WIDTH);
        panel.show(context, |ui| {
            // The problems take the bottom of the panel, and the tabs get the rest.
            self.show_problem_panel(ui);
            ui.add_space(6.0);
            self.show_tab_buttons(ui);

            // Each tab has an id of its own, and so keeps its own scroll position.
            let scroll_area = egui::ScrollArea::vertical().id_salt(self.inspector_tab);
            scroll_area.auto_shrink(false).show(ui, |ui| self.show_current_tab(ui));
        });
    }

    fn show_tab_buttons(&mut self, ui: &mut Ui) {
        ui.columns(TAB_LABELS.len(), |columns| {
            for (column, (tab, label)) in columns.iter_mut().zip(TAB_LABELS) {
                column.vertical_centered_justified(|ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.selectable_value(&mut self.inspector_tab, tab, label);
                });
            }
        });
    }

    fn show_current_tab(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        if self.session.draft.tree.is_none() {
            let note = "The file cannot be read as TOML. Click the error below to retype its line.";
            return show_note(ui, note);
        }
        match self.inspector_tab {
            InspectorTab::Selection => self.show_selection_tab(ui),
            InspectorTab::Level => self.show_level_tab(ui),
            InspectorTab::Look => self.show_look_tab(ui),
            InspectorTab::Song => self.show_song_tab(ui),
        }
    }

    /// Shows the top-level keys, except for those that the other tabs edit.
    fn show_level_tab(&mut self, ui: &mut Ui) {
        heading(ui, "LEVEL");
        let is_in_other_tab =
            |key: &str| matches!(key, "look" | "follow") || SONG_KEYS.contains(&key);
        self.show_form(ui, &[TomlPath::root()], |key| !is_in_other_tab(key) && !holds_objects(key));
    }

    fn show_look_tab(&mut self, ui: &mut Ui) {
        heading(ui, "LOOK");
        self.show_form(ui, &[TomlPath::root()], |key| key == "theme");
        show_note(ui, "What is set below is laid over the theme.");
        self.show_form(ui, &[TomlPath::top_level("look")], |_| true);
        heading(ui, "FOLLOW THE MUSIC");
        self.show_form(ui, &[TomlPath::top_level("follow")], |_| true);
    }

    fn show_selection_tab(&mut self, ui: &mut Ui) {
        let tables: Vec<TomlPath> = self.session.selection.iter().cloned().collect();
        let Some(first) = tables.first() else {
            heading(ui, "NOTHING SELECTED");
            let note = "Click a thing in the view or on the plan, or drag a box round several.";
            return show_note(ui, note);
        };

        let shared_kind = ObjectKind::from_path(first)
            .filter(|kind| tables.iter().all(|table| ObjectKind::from_path(table) == Some(*kind)));
        let name = shared_kind.map_or("things", ObjectKind::key).replace('_', " ").to_uppercase();
        let title = match (tables.len(), shared_kind, phase_of(first)) {
            (1, Some(ObjectKind::BossPart), _) => first.last_key().to_uppercase(),
            (1, Some(ObjectKind::BossPhase), Some(index)) => format!("{name} {}", index + 1),
            (1, ..) => name,
            (count, ..) => format!("{count} × {name}"),
        };
        heading(ui, &title);
        if is_inside_pattern(first) {
            show_note(ui, &format!("In the pattern “{}”", first.key_at(1)));
        } else if let Some(index) = phase_of(&first.parent()) {
            show_note(ui, &format!("In phase {}, whose start its beat counts from", index + 1));
        }
        self.show_selection_buttons(ui);
        ui.separator();

        let has_button_changed_selection = !self.session.selection.iter().eq(&tables);
        if has_button_changed_selection {
            return;
        }
        let Some(kind) = shared_kind else {
            let note =
                "They are of different kinds. They can be moved together, but share no keys.";
            return show_note(ui, note);
        };
        self.show_form(ui, &tables, |key| kind != ObjectKind::BossPhase || !holds_objects(key));
        match kind {
            ObjectKind::PlacedPattern => self.show_pattern_contents(ui, first),
            ObjectKind::BossPhase => {
                self.show_contents(ui, "IN THIS PHASE", first);
                self.show_boss_parts(ui);
            }
            ObjectKind::Boss | ObjectKind::BossPart => self.show_boss_parts(ui),
            _ => {}
        }
        self.show_flag_uses(ui);
    }

    fn show_selection_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let selection = &self.session.selection;
            let is_whole_fight = |table: &TomlPath| {
                matches!(
                    ObjectKind::from_path(table),
                    Some(ObjectKind::Boss | ObjectKind::BossPhase)
                )
            };
            let can_duplicate = !selection.iter().all(is_whole_fight);
            let can_group = selection
                .iter()
                .any(|table| table.key_at(0) != "boss" && !is_inside_pattern(table));

            if can_duplicate && ui.button("Duplicate").on_hover_text("Ctrl+D").clicked() {
                self.duplicate_selection();
            }
            if ui.button("Delete").on_hover_text("Delete").clicked() {
                self.delete_selection();
            }
            if can_group && ui.button("Make a pattern").on_hover_text("Ctrl+G").clicked() {
                self.open_pattern_dialog();
            }
        });
    }

    /// Shows a form for the keys that pass `shows_key`, and applies its edits to all of `tables`.
    /// There must be at least one table, and they must all have the same schema.
    fn show_form(&mut self, ui: &mut Ui, tables: &[TomlPath], shows_key: impl Fn(&str) -> bool) {
        let form = SchemaForm::new(&self.session.draft, tables);
        let schema = table_schema(&self.schema, &tables[0]);
        let edits = ui.push_id(tables, |ui| form.show(ui, schema, &shows_key)).inner;
        if !edits.is_empty() && !self.session.apply(&edits) {
            self.show_status(
                "That value is not of the kind that the level needs. Reset it with × first.",
            );
        }
    }
}

/// Whether a key of a level or a phase is one of its lists of objects.
fn holds_objects(key: &str) -> bool {
    ObjectKind::IN_ARRAYS.iter().any(|kind| kind.key() == key)
}

fn show_note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(MUTED));
}
