//! The panel on the right: the selection, the level itself, and its look.

use egui_macroquad::egui::{self, Align, Layout, RichText, Ui};

use super::Editor;
use super::form::Form;
use crate::editor::{Kind, Path};
use crate::screens::panels::{MUTED, heading};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    Selection,
    #[default]
    Level,
    Look,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    /// The line of the file that is being retyped, counted from 1, and what it says so far.
    pub retyping: Option<(usize, String)>,
}

impl Inspector {
    pub fn follow_selection(&mut self) {
        self.tab = Tab::Selection;
    }
}

fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).color(MUTED));
}

impl Editor {
    pub(super) fn side_panel(&mut self, context: &egui::Context) {
        egui::SidePanel::right("inspector").resizable(false).exact_width(296.0).show(context, |ui| {
            self.problem_panel(ui);
            ui.add_space(6.0);
            ui.columns(3, |columns| {
                let tabs = [(Tab::Selection, "Selection"), (Tab::Level, "Level"), (Tab::Look, "Look")];
                for (ui, (tab, name)) in columns.iter_mut().zip(tabs) {
                    ui.vertical_centered_justified(|ui| ui.selectable_value(&mut self.inspector.tab, tab, name));
                }
            });
            egui::ScrollArea::vertical().id_salt(self.inspector.tab as u8).auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                match self.inspector.tab {
                    _ if self.session.draft.outline.is_none() => {
                        note(ui, "The file cannot be read as TOML. Click the error below to retype its line.");
                    }
                    Tab::Selection => self.inspect_selection(ui),
                    Tab::Level => {
                        heading(ui, "LEVEL");
                        let is_elsewhere = |key: &str| key == "look" || Kind::LISTED.iter().any(|it| it.key() == key);
                        self.form(ui, vec![Path::default()], "", |key| !is_elsewhere(key));
                    }
                    Tab::Look => {
                        heading(ui, "LOOK");
                        self.form(ui, vec![Path::default()], "", |key| key == "theme");
                        note(ui, "What is set below is laid over the theme.");
                        self.form(ui, vec![Path::top("look")], "look", |_| true);
                    }
                }
            });
        });
    }

    /// The keys that `shows` allows, of the tables at `targets`, whose schema is under `key` at the top.
    fn form(&mut self, ui: &mut Ui, targets: Vec<Path>, key: &str, shows: impl Fn(&str) -> bool) {
        let (draft, schema) = (self.session.draft.clone(), self.schema.clone());
        let schema =
            schema["properties"].get(key).map_or(&*schema, |it| it.get("items").unwrap_or(it));
        let edits =
            ui.push_id(&targets, |ui| Form::new(&draft, &targets).show(ui, schema, shows)).inner;
        if !edits.is_empty() && !self.session.apply(&edits) {
            self.show_news(
                "That value is not of the kind that the level needs. Reset it with × first.",
            );
        }
    }

    fn inspect_selection(&mut self, ui: &mut Ui) {
        let tables = Vec::from_iter(self.session.selection.iter().cloned());
        let Some(first) = tables.first().cloned() else {
            heading(ui, "NOTHING SELECTED");
            return note(
                ui,
                "Click a thing in the view or on the plan, or drag a box round several.",
            );
        };
        let kind = Kind::at(&first)
            .filter(|kind| tables.iter().all(|table| Kind::at(table) == Some(*kind)));
        let name = kind.map_or("things", Kind::key).replace('_', " ").to_uppercase();
        heading(ui, &if tables.len() == 1 { name } else { format!("{} × {name}", tables.len()) });
        if first.depth() > 2 {
            note(ui, format!("In the pattern “{}”", first.key_at(1)));
        }
        ui.horizontal(|ui| {
            if ui.button("Duplicate").on_hover_text("Ctrl+D").clicked() {
                self.duplicate();
            }
            if ui.button("Delete").on_hover_text("Delete").clicked() {
                self.delete();
            }
            if ui.button("Make a pattern").on_hover_text("Ctrl+G").clicked() {
                self.ask_for_pattern_name();
            }
        });
        ui.separator();
        match kind {
            // A button has just changed what is selected.
            _ if !self.session.selection.iter().eq(&tables) => {}
            Some(kind) => {
                self.form(ui, tables, kind.key(), |_| true);
                if kind == Kind::Place {
                    self.list_pattern(ui, &first);
                }
            }
            None => note(
                ui,
                "They are of different kinds. They can be moved together, but share no keys.",
            ),
        }
    }

    fn list_pattern(&mut self, ui: &mut Ui, place: &Path) {
        let draft = self.session.draft.clone();
        let name = draft.value(&place.key("pattern"));
        heading(ui, "IN THIS PATTERN");
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for table in
                draft.things_in(&Path::top("pattern").key(name.as_str().unwrap_or_default()))
            {
                let beat = draft.number(&table, "beat").unwrap_or(0.0);
                if ui
                    .button(format!("{} at beat {beat}", table.key_at(2).replace('_', " ")))
                    .clicked()
                {
                    self.select([table]);
                }
            }
        });
    }
}
