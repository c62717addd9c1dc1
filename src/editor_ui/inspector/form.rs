//! Builds a form for any table from its JSON Schema, so a key that is added to the level format
//! appears in the inspector with no work here.

use egui_macroquad::egui::collapsing_header::{CollapsingState, paint_default_icon};
use egui_macroquad::egui::{self, Align, Button, Layout, RichText, Ui, vec2};
use serde_json::Value as Json;

use super::schema::{MAX_NAME_LENGTH, is_collapsible, required_keys, tooltip};
use super::values::{entry_name_choices, initial_value};
use super::widgets::{WIDGET_COLUMN_WIDTH, show_value};
use crate::editor::{Draft, Edit, TomlPath, round_off_noise};
use crate::screens::panels::{MUTED, PINK, TEXT};

/// The form lists no more entries of an array than this. A longer one is better edited on the plan.
const MAX_ARRAY_ENTRIES: usize = 256;

const ROW_HEIGHT: f32 = 18.0;
const MIN_LABEL_WIDTH: f32 = 30.0;
/// The gap between a row's label and its widget.
const LABEL_GAP: f32 = 8.0;
const RESET_BUTTON_WIDTH: f32 = 14.0;
const NEW_NAME_FIELD_WIDTH: f32 = 120.0;

/// A form that shows the values of the first of its target tables, and edits all of them together.
/// Paths in a form are relative to a target.
pub struct SchemaForm<'a> {
    draft: &'a Draft,
    targets: &'a [TomlPath],
    /// The tables round the current widget that have required keys, each with a valid value. If a
    /// target lacks one of them, an edit inside that table creates it with this value first.
    required_parents: Vec<(TomlPath, Json)>,
    /// The edits that the designer has made in this frame.
    edits: Vec<Edit>,
}

/// One key of a table, or one entry of an array.
struct FormField<'a> {
    path: TomlPath,
    label: String,
    schema: &'a Json,
    /// Whether removing the field would make its table or array invalid.
    is_required: bool,
}

impl<'a> SchemaForm<'a> {
    pub fn new(draft: &'a Draft, targets: &'a [TomlPath]) -> Self {
        Self { draft, targets, required_parents: Vec::new(), edits: Vec::new() }
    }

    /// Shows the keys that pass `shows_key`, and returns the edits that the designer has made.
    pub fn show(
        mut self,
        ui: &mut Ui,
        schema: &Json,
        shows_key: &dyn Fn(&str) -> bool,
    ) -> Vec<Edit> {
        self.show_table(ui, &TomlPath::root(), schema, shows_key);
        self.edits
    }

    /// Shows a table's simple values first, and then its collapsible tables and arrays.
    fn show_table(
        &mut self,
        ui: &mut Ui,
        path: &TomlPath,
        schema: &Json,
        shows_key: &dyn Fn(&str) -> bool,
    ) {
        let properties = schema["properties"].as_object().into_iter().flatten();
        let mut fields: Vec<FormField<'_>> = properties
            .filter(|(key, _)| shows_key(key))
            .map(|(key, property)| FormField {
                path: path.key(key),
                label: key.clone(),
                schema: property,
                is_required: required_keys(schema).any(|required| required == key),
            })
            .collect();
        fields.sort_by_key(|field| is_collapsible(field.schema));
        for field in &fields {
            self.show_field(ui, field);
        }

        let entry_schema = &schema["additionalProperties"];
        if entry_schema.is_object() {
            self.show_named_entries(ui, path, entry_schema);
        }
    }

    /// Shows the entries of a table whose keys the designer chooses, such as a level's palettes,
    /// and a row for adding another.
    fn show_named_entries(&mut self, ui: &mut Ui, path: &TomlPath, entry_schema: &Json) {
        for entry in self.draft.child_paths(&self.absolute(path)) {
            let field = FormField {
                path: path.key(entry.last_key()),
                label: entry.last_key().to_owned(),
                schema: entry_schema,
                is_required: false,
            };
            self.show_field(ui, &field);
        }

        match entry_name_choices(self.draft, &self.absolute(path)) {
            Some(names) => self.show_new_entry_menu(ui, path, entry_schema, names),
            None => self.show_new_entry_field(ui, path, entry_schema),
        }
    }

    /// Shows a menu of those `names` that the table lacks. Choosing one adds it.
    fn show_new_entry_menu(
        &mut self,
        ui: &mut Ui,
        path: &TomlPath,
        entry_schema: &Json,
        mut names: Vec<String>,
    ) {
        names.retain(|name| !self.is_written(&path.key(name)));
        egui::ComboBox::from_id_salt("new entry").selected_text("Add a part").show_ui(ui, |ui| {
            for name in names {
                if ui.selectable_label(false, &name).clicked() {
                    let new_path = path.key(&name);
                    self.set(&new_path, self.initial_value(&new_path, entry_schema));
                }
            }
        });
    }

    fn show_new_entry_field(&mut self, ui: &mut Ui, path: &TomlPath, entry_schema: &Json) {
        ui.horizontal(|ui| {
            // The form lasts for one frame, so egui remembers the name that is being typed.
            let memory_id = ui.id().with("name");
            let mut name: String = ui.data(|data| data.get_temp(memory_id)).unwrap_or_default();
            let name_field = egui::TextEdit::singleline(&mut name)
                .char_limit(MAX_NAME_LENGTH)
                .hint_text("a new name")
                .desired_width(NEW_NAME_FIELD_WIDTH);
            ui.add(name_field);

            let new_path = path.key(name.trim());
            let is_usable_name = !name.trim().is_empty() && !self.is_written(&new_path);
            if ui.add_enabled(is_usable_name, Button::new("Add")).clicked() {
                self.set(&new_path, self.initial_value(&new_path, entry_schema));
                name.clear();
            }
            ui.data_mut(|data| data.insert_temp(memory_id, name));
        });
    }

    fn show_array(&mut self, ui: &mut Ui, path: &TomlPath, schema: &Json) {
        let count = self.draft.child_paths(&self.absolute(path)).len();
        let is_at_minimum = count as u64 <= schema["minItems"].as_u64().unwrap_or(0);
        for index in 0..count.min(MAX_ARRAY_ENTRIES) {
            let field = FormField {
                path: path.index(index),
                label: (index + 1).to_string(),
                schema: &schema["items"],
                is_required: is_at_minimum,
            };
            self.show_field(ui, &field);
        }

        let has_room = (count as u64) < schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if ui.add_enabled(has_room, Button::new("Add one")).clicked() {
            let entry = match count.checked_sub(1) {
                Some(last) => self.copy_a_beat_later(&path.index(last)),
                None => self.initial_value(path, &schema["items"]),
            };
            self.edit_targets(path, |array| Edit::Append(array, vec![entry.clone()]));
        }
    }

    /// A copy of the value at `path`, with 1 added to its `beat` if it has one.
    fn copy_a_beat_later(&self, path: &TomlPath) -> Json {
        let mut copy = self.draft.value(&self.absolute(path));
        if let Some(beat) = copy["beat"].as_f64() {
            copy["beat"] = round_off_noise(beat + 1.0).into();
        }
        copy
    }

    fn show_field(&mut self, ui: &mut Ui, field: &FormField<'_>) {
        ui.push_id(&field.path, |ui| {
            if is_collapsible(field.schema) {
                self.show_collapsible(ui, field);
            } else {
                self.show_row(ui, field);
            }
        });
    }

    /// Shows a table or an array under a header that opens and closes it.
    fn show_collapsible(&mut self, ui: &mut Ui, field: &FormField<'_>) {
        let FormField { path, schema, .. } = field;
        let is_written = self.is_written(path);
        // An object's few tables start open. A level's patterns and palettes are too many for that.
        let is_target_in_array = self.targets[0].depth() > 1;
        let starts_open = is_written && is_target_in_array;
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.id(), starts_open);
        // An empty table in a look would mean nothing, so there it is added only with a parameter.
        let has_add_button =
            !is_written && schema["properties"].is_object() && !self.is_look_or_effect(path);

        let header = ui.horizontal(|ui| {
            state.show_toggle_button(ui, paint_default_icon);
            if self.show_label(ui, field).clicked() {
                state.toggle(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if has_add_button && ui.small_button("+").on_hover_text("Add it").clicked() {
                    self.set(path, self.initial_value(path, schema));
                    state.set_open(true);
                }
                self.show_reset_button(ui, field);
            });
        });

        state.show_body_indented(&header.response, ui, |ui| {
            let has_required_keys = required_keys(schema).next().is_some();
            if has_required_keys {
                self.required_parents.push((path.clone(), self.initial_value(path, schema)));
            }
            if schema["type"] == "array" {
                self.show_array(ui, path, schema);
            } else {
                self.show_table(ui, path, schema, &|_| true);
            }
            if has_required_keys {
                self.required_parents.pop();
            }
        });
    }

    /// Shows a simple value as a label, a widget and a reset button.
    fn show_row(&mut self, ui: &mut Ui, field: &FormField<'_>) {
        ui.horizontal(|ui| {
            // The label takes the spare width, so that widgets line up however deep their table is.
            let label_width = ui.available_width() - WIDGET_COLUMN_WIDTH - LABEL_GAP;
            let label_size = vec2(label_width.max(MIN_LABEL_WIDTH), ROW_HEIGHT);
            ui.allocate_ui_with_layout(label_size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(label_size);
                self.show_label(ui, field);
            });

            match show_value(ui, self.draft, &self.absolute(&field.path), field.schema) {
                Some(new) if new == "" && !field.is_required => self.remove(&field.path),
                Some(new) => self.set(&field.path, new),
                None => {}
            }

            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.show_reset_button(ui, field);
            });
        });
    }

    /// Shows a field's label, which is pink if the field is written in the file.
    fn show_label(&self, ui: &mut Ui, field: &FormField<'_>) -> egui::Response {
        let pale_pink = PINK.lerp_to_gamma(TEXT, 0.35);
        let color = if self.is_written(&field.path) { pale_pink } else { MUTED };
        let label = egui::Label::new(RichText::new(&field.label).color(color))
            .truncate()
            .selectable(false)
            .sense(egui::Sense::CLICK);
        let response = ui.add(label);
        match tooltip(field.schema) {
            Some(text) => response.on_hover_text(text),
            None => response,
        }
    }

    /// Shows the × that removes a field from the file, if it is written there and is optional.
    fn show_reset_button(&mut self, ui: &mut Ui, field: &FormField<'_>) {
        if field.is_required || !self.is_written(&field.path) {
            return;
        }
        let button = Button::new(RichText::new("×").color(MUTED))
            .small()
            .frame(false)
            .min_size(vec2(RESET_BUTTON_WIDTH, 0.0));
        if ui.add(button).on_hover_text("Take it out of the file").clicked() {
            self.remove(&field.path);
        }
    }

    /// Whether `path` is a look, or the table of one effect inside a look.
    fn is_look_or_effect(&self, path: &TomlPath) -> bool {
        let path = self.absolute(path);
        path.key_at(0) == "follow"
            || path.last_key() == "look"
            || path.parent().last_key() == "look"
    }

    /// The path from the root of the file to `path` in the first target.
    fn absolute(&self, path: &TomlPath) -> TomlPath {
        self.targets[0].join(path)
    }

    fn is_written(&self, path: &TomlPath) -> bool {
        self.draft.contains(&self.absolute(path))
    }

    fn initial_value(&self, path: &TomlPath, schema: &Json) -> Json {
        initial_value(self.draft, &self.absolute(path), schema)
    }

    fn set(&mut self, path: &TomlPath, value: Json) {
        self.edit_targets(path, |absolute| Edit::Set(absolute, value.clone()));
    }

    fn remove(&mut self, path: &TomlPath) {
        self.edit_targets(path, Edit::Remove);
    }

    /// Records an edit of `path` in every target. `make_edit` is given each absolute path.
    fn edit_targets(&mut self, path: &TomlPath, make_edit: impl Fn(TomlPath) -> Edit) {
        for (parent, value) in &self.required_parents {
            for target in self.targets {
                self.edits.push(Edit::SetIfMissing(target.join(parent), value.clone()));
            }
        }
        for target in self.targets {
            self.edits.push(make_edit(target.join(path)));
        }
    }
}
