//! The buttons in the inspector that lead to related objects: the contents of a pattern, the parts
//! of a boss, and the objects that share a flag with the selection.

use egui_macroquad::egui::{Align, Layout, RichText, Ui};

use crate::editor::{FlagRole, TomlPath};
use crate::editor_ui::Editor;
use crate::editor_ui::branch_bar::{MAX_LISTED_USES, describe_flag_use};
use crate::editor_ui::painting::flag_color;
use crate::screens::panels::heading;

impl Editor {
    /// Lists the objects of the pattern that the `[[place]]` table names.
    pub(super) fn show_pattern_contents(&mut self, ui: &mut Ui, place: &TomlPath) {
        let name = self.session.draft.value(&place.key("pattern"));
        let pattern = TomlPath::top_level("pattern").key(name.as_str().unwrap_or_default());
        self.show_contents(ui, "IN THIS PATTERN", &pattern);
    }

    /// Lists the objects of a pattern or a phase, if it has any.
    pub(super) fn show_contents(&mut self, ui: &mut Ui, title: &str, parent: &TomlPath) {
        let draft = self.session.draft.clone();
        let describe = |table: TomlPath| {
            let kind_name = table.parent().last_key().replace('_', " ");
            let beat = draft.number(&table, "beat").unwrap_or(0.0);
            (format!("{kind_name} at beat {beat}"), table)
        };
        let links: Vec<_> = draft.objects_in(parent).into_iter().map(describe).collect();
        if !links.is_empty() {
            heading(ui, title);
            self.show_links(ui, links);
        }
    }

    /// Lists the boss's parts, because some may be hidden behind others in the view.
    pub(super) fn show_boss_parts(&mut self, ui: &mut Ui) {
        let parts = self.session.draft.child_paths(&TomlPath::top_level("boss").key("part"));
        heading(ui, "PARTS");
        self.show_links(ui, parts.into_iter().map(|part| (part.last_key().to_owned(), part)));
    }

    /// For each flag of the selection, lists what sets it and what depends on it.
    pub(super) fn show_flag_uses(&mut self, ui: &mut Ui) {
        let draft = self.session.draft.clone();
        for flag in self.flags_of_selection().iter() {
            ui.add_space(6.0);
            let title = format!("The flag “{}”", draft.level.flags[flag]);
            ui.label(RichText::new(title).color(flag_color(flag)));
            for role in FlagRole::ALL {
                let links = role.instances(&draft, flag).take(MAX_LISTED_USES).map(|instance| {
                    (describe_flag_use(&draft, role, instance), instance.top_level_table().clone())
                });
                if self.show_links(ui, links) {
                    self.seek_to_selection();
                }
            }
        }
    }

    /// Shows a button for each table, which selects it. Returns whether one was clicked.
    fn show_links(
        &mut self,
        ui: &mut Ui,
        links: impl IntoIterator<Item = (String, TomlPath)>,
    ) -> bool {
        let mut was_clicked = false;
        for (label, table) in links {
            let button =
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| ui.button(label));
            if button.inner.clicked() {
                self.select([table]);
                was_clicked = true;
            }
        }
        was_clicked
    }
}
