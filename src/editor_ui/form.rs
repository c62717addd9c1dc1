//! Controls for any table, made from its JSON Schema. A key that is added to the format appears here by itself.

use std::ops::RangeInclusive;

use egui_macroquad::egui::{self, Align, DragValue, Layout, RichText, Ui};
use serde_json::{Value as Json, json};

use crate::content::ParameterValue;
use crate::content::format::Color;
use crate::editor::actions::tidy;
use crate::editor::{Draft, Edit, Path, starter_boss};
use crate::screens::panels::{MUTED, PINK, TEXT};

/// Controls start this far from the panel's right edge, however deep their table is.
const CONTROL_WIDTH: f32 = 158.0;
/// A longer list is better edited on the plan.
const MOST_ENTRIES: usize = 256;

pub fn number_box(number: &mut f64, range: RangeInclusive<f64>) -> DragValue<'_> {
    let speed = ((range.end() - range.start()) / 300.0).min(0.1);
    let drag = DragValue::new(number).range(range).clamp_existing_to_range(false).speed(speed);
    // A decimal comma is taken too.
    let parse = |text: &str| {
        text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    };
    drag.custom_formatter(|number, _| tidy(number).to_string()).custom_parser(parse)
}

/// It shows the first of its targets, and edits them all. Its paths count from a target.
pub struct Form<'a> {
    draft: &'a Draft,
    targets: &'a [Path],
    /// The tables round the current control that cannot be empty, each with the least that it can hold.
    needed: Vec<(Path, Json)>,
    edits: Vec<Edit>,
}

/// One key, or one entry of a list.
struct Field<'s> {
    path: Path,
    name: String,
    schema: &'s Json,
    is_required: bool,
}

impl<'a> Form<'a> {
    pub fn new(draft: &'a Draft, targets: &'a [Path]) -> Self {
        Self { draft, targets, needed: Vec::new(), edits: Vec::new() }
    }

    pub fn show(mut self, ui: &mut Ui, schema: &Json, shows: impl Fn(&str) -> bool) -> Vec<Edit> {
        self.table(ui, &Path::default(), schema, &shows);
        self.edits
    }

    /// Plain values come first, and then the tables and lists that fold away.
    fn table(&mut self, ui: &mut Ui, path: &Path, schema: &Json, shows: &dyn Fn(&str) -> bool) {
        let field = |(key, inner): (&String, _)| Field {
            path: path.key(key),
            name: key.clone(),
            schema: inner,
            is_required: required(schema).any(|it| it == key),
        };
        let known =
            schema["properties"].as_object().into_iter().flatten().filter(|(key, _)| shows(key));
        let mut fields: Vec<Field<'_>> = known.map(field).collect();
        fields.sort_by_key(|field| folds(field.schema));
        fields.iter().for_each(|field| self.field(ui, field));

        let Some(inner) = schema.get("additionalProperties").filter(|it| it.is_object()) else {
            return;
        };
        for entry in self.draft.entries(&self.absolute(path)) {
            let name = entry.key_from_end(0).to_owned();
            self.field(
                ui,
                &Field { path: path.key(&name), name, schema: inner, is_required: false },
            );
        }
        ui.horizontal(|ui| {
            let id = ui.id().with("name");
            let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            ui.add(
                egui::TextEdit::singleline(&mut name)
                    .char_limit(64)
                    .hint_text("a new name")
                    .desired_width(120.0),
            );
            let new = path.key(name.trim());
            if ui
                .add_enabled(
                    !name.trim().is_empty() && !self.is_written(&new),
                    egui::Button::new("Add"),
                )
                .clicked()
            {
                self.set(&new, self.example(&new, inner));
                name.clear();
            }
            ui.data_mut(|data| data.insert_temp(id, name));
        });
    }

    fn list(&mut self, ui: &mut Ui, path: &Path, schema: &Json) {
        let count = self.draft.entries(&self.absolute(path)).len();
        let is_required = count as u64 <= schema["minItems"].as_u64().unwrap_or(0);
        for index in 0..count.min(MOST_ENTRIES) {
            self.field(
                ui,
                &Field {
                    path: path.index(index),
                    name: format!("{}", index + 1),
                    schema: &schema["items"],
                    is_required,
                },
            );
        }
        let has_room = (count as u64) < schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if ui.add_enabled(has_room, egui::Button::new("Add one")).clicked() {
            let last = count
                .checked_sub(1)
                .map(|last| self.draft.value(&self.absolute(&path.index(last))));
            let mut entry = last.unwrap_or_else(|| self.example(path, &schema["items"]));
            if let Some(beat) = entry["beat"].as_f64().filter(|_| count > 0) {
                entry["beat"] = tidy(beat + 1.0).into();
            }
            self.edit(|target| Edit::Append(target.join(path), vec![entry.clone()]));
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &Field<'_>) {
        ui.push_id(&field.path, |ui| {
            if folds(field.schema) { self.fold(ui, field) } else { self.row(ui, field) }
        });
    }

    fn fold(&mut self, ui: &mut Ui, field: &Field<'_>) {
        let Field { path, schema, .. } = field;
        let is_written = self.is_written(path);
        // What a thing already has is worth seeing at once. A level's patterns and palettes are many.
        let starts_open = is_written && self.targets[0].depth() > 1;
        let mut state = egui::collapsing_header::CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.id(),
            starts_open,
        );
        let can_be_added =
            !is_written && schema["properties"].is_object() && !self.is_in_look(path);
        let header = ui.horizontal(|ui| {
            state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
            if self.label(ui, field).clicked() {
                state.toggle(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if can_be_added && ui.small_button("+").on_hover_text("Add it").clicked() {
                    self.set(path, self.example(path, schema));
                    state.set_open(true);
                }
                self.reset_button(ui, field);
            });
        });
        state.show_body_indented(&header.response, ui, |ui| {
            let depth = self.needed.len();
            if required(schema).next().is_some() {
                self.needed.push((path.clone(), self.example(path, schema)));
            }
            if schema["type"] == "array" {
                self.list(ui, path, schema)
            } else {
                self.table(ui, path, schema, &|_| true)
            }
            self.needed.truncate(depth);
        });
    }

    fn row(&mut self, ui: &mut Ui, field: &Field<'_>) {
        let shown = match self.draft.value(&self.absolute(&field.path)) {
            Json::Null => {
                self.inherited(&field.path).unwrap_or_else(|| field.schema["default"].clone())
            }
            written => written,
        };
        ui.horizontal(|ui| {
            let size = egui::vec2((ui.available_width() - CONTROL_WIDTH - 8.0).max(30.0), 18.0);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                self.label(ui, field);
            });
            match self.control(ui, field, &shown) {
                Some(new) if new == "" && !field.is_required => {
                    self.edit(|target| Edit::Remove(target.join(&field.path)))
                }
                Some(new) => self.set(&field.path, new),
                None => {}
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.reset_button(ui, field));
        });
    }

    /// Pink if it is written in the file.
    fn label(&self, ui: &mut Ui, Field { path, name, schema, .. }: &Field<'_>) -> egui::Response {
        let color = if self.is_written(path) { PINK.lerp_to_gamma(TEXT, 0.35) } else { MUTED };
        let label = egui::Label::new(RichText::new(name).color(color))
            .truncate()
            .selectable(false)
            .sense(egui::Sense::CLICK);
        let response = ui.add(label);
        match hint(schema) {
            hint if hint.is_empty() => response,
            hint => response.on_hover_text(hint),
        }
    }

    fn reset_button(&mut self, ui: &mut Ui, field: &Field<'_>) {
        let button = egui::Button::new(RichText::new("×").color(MUTED))
            .small()
            .frame(false)
            .min_size(egui::vec2(14.0, 0.0));
        if !field.is_required
            && self.is_written(&field.path)
            && ui.add(button).on_hover_text("Take it out of the file").clicked()
        {
            self.edit(|target| Edit::Remove(target.join(&field.path)));
        }
    }

    /// The new value, if it has been changed.
    fn control(
        &self,
        ui: &mut Ui,
        Field { path, schema, .. }: &Field<'_>,
        shown: &Json,
    ) -> Option<Json> {
        let (names, width) = (self.names(path, schema), CONTROL_WIDTH - 26.0);
        match schema["type"].as_str() {
            Some("string") if !names.is_empty() && !is_free_text(schema) => {
                let current = shown.as_str().unwrap_or("none").to_lowercase();
                choice(
                    ui,
                    egui::ComboBox::from_id_salt("choice").width(width).selected_text(&current),
                    &current,
                    names,
                )
            }
            Some("boolean") => {
                let mut is_on = *shown == true;
                ui.checkbox(&mut is_on, "").changed().then_some(is_on.into())
            }
            Some("string") => {
                let mut text = shown.as_str().unwrap_or_default().to_owned();
                let most = schema["maxLength"].as_u64().unwrap_or(1000) as usize;
                let width = width - if names.is_empty() { 8.0 } else { 46.0 };
                ui.spacing_mut().item_spacing.x = 2.0;
                let is_typed = ui
                    .add(
                        egui::TextEdit::singleline(&mut text).char_limit(most).desired_width(width),
                    )
                    .changed();
                let offer = egui::ComboBox::from_id_salt("choice").width(0.0);
                let chosen = if names.is_empty() { None } else { choice(ui, offer, &text, names) };
                chosen.or(is_typed.then(|| text.into()))
            }
            _ if shown.is_null() => {
                ui.button("not set").clicked().then(|| self.example(path, schema))
            }
            _ if schema["format"] == "color-hex" => {
                let mut bytes =
                    serde_json::from_value::<Color>(shown.clone()).unwrap_or_default().to_rgb8();
                let has_changed = ui.color_edit_button_srgb(&mut bytes).changed();
                let hex = String::from(Color(glam::Vec3::from(bytes.map(f32::from)) / 255.0));
                ui.label(RichText::new(&hex).color(MUTED));
                has_changed.then(|| hex.into())
            }
            Some("array") => {
                let count = schema["maxItems"].as_u64().unwrap_or(0) as usize;
                let mut numbers = Vec::from_iter((0..count).map(|index| shown[index].clone()));
                ui.spacing_mut().item_spacing.x = 2.0;
                let changes = numbers
                    .iter_mut()
                    .filter_map(|it| number(ui, &schema["items"], it, 42.0).map(|new| *it = new));
                (changes.count() > 0).then(|| numbers.into())
            }
            _ => number(ui, schema, shown, 72.0),
        }
    }

    /// Those that a key can take: the schema's, and the level's own.
    fn names(&self, path: &Path, schema: &Json) -> Vec<String> {
        let listed = schema
            .get("enum")
            .or(schema.get("examples"))
            .and_then(Json::as_array)
            .into_iter()
            .flatten();
        let mut names: Vec<String> = listed.filter_map(Json::as_str).map(str::to_owned).collect();
        if schema["type"] == "string" && schema.get("enum").is_none() {
            let is_part = [0, 1].iter().any(|step| path.key_from_end(*step) == "destroy");
            let holder = if is_part {
                Path::top("boss").key("part")
            } else {
                Path::top(path.key_from_end(0))
            };
            let own = self
                .draft
                .entries(&holder)
                .into_iter()
                .map(|entry| entry.key_from_end(0).to_owned());
            let own: Vec<String> = own.filter(|name| !names.contains(name)).collect();
            names.splice(0..0, own);
        }
        names
    }

    /// A value that the schema allows, to start from.
    fn example(&self, path: &Path, schema: &Json) -> Json {
        match schema["type"].as_str() {
            _ if self.absolute(path) == Path::top("boss") => starter_boss(),
            _ if schema.get("default").is_some() => schema["default"].clone(),
            _ if schema["format"] == "color-hex" => "#ff2bd6".into(),
            Some("object") => required(schema)
                .map(|key| (key, self.example(&path.key(key), &schema["properties"][key])))
                .collect(),
            Some("array") => (0..schema["minItems"].as_u64().unwrap_or(0))
                .map(|_| self.example(path, &schema["items"]))
                .collect(),
            Some("string") => {
                self.names(path, schema).into_iter().next().unwrap_or("Text".to_owned()).into()
            }
            Some("boolean") => true.into(),
            _ => {
                let wanted: f64 = if path.key_from_end(0) == "beat" { 0.0 } else { 2.0 };
                wanted.clamp(*range(schema).start(), *range(schema).end()).into()
            }
        }
    }

    /// What a parameter of a look is when it is left out, which the theme decides.
    fn inherited(&self, path: &Path) -> Option<Json> {
        let path = Some(self.absolute(path)).filter(|path| path.key_from_end(2) == "look")?;
        let parameters = &self.draft.library.effects.get(path.key_from_end(1))?.parameters;
        let parameter = parameters.iter().find(|it| it.name == path.key_from_end(0))?;
        Some(match self.draft.level.look.get(&parameter.key)? {
            ParameterValue::Name(name) => json!(**name),
            ParameterValue::Number(number) => json!(number),
            several => json!(several.components()),
        })
    }

    fn is_in_look(&self, path: &Path) -> bool {
        [0, 1].iter().any(|step| self.absolute(path).key_from_end(*step) == "look")
    }

    fn absolute(&self, path: &Path) -> Path {
        self.targets[0].join(path)
    }

    fn is_written(&self, path: &Path) -> bool {
        self.draft.has(&self.absolute(path))
    }

    fn set(&mut self, path: &Path, value: Json) {
        self.edit(|target| Edit::Set(target.join(path), value.clone()));
    }

    fn edit(&mut self, edit: impl Fn(&Path) -> Edit) {
        for (path, least) in &self.needed {
            self.edits.extend(
                self.targets.iter().map(|target| Edit::Ensure(target.join(path), least.clone())),
            );
        }
        self.edits.extend(self.targets.iter().map(edit));
    }
}

fn required(schema: &Json) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Json::as_str)
}

/// Whether it is a table or a list. A pair or triple of numbers is one row.
fn folds(schema: &Json) -> bool {
    let is_vector = schema["items"]["type"] == "number"
        && schema["maxItems"].is_u64()
        && schema["minItems"] == schema["maxItems"];
    schema["type"] == "object" || (schema["type"] == "array" && !is_vector)
}

/// Whether its examples are only suggestions. A name, which is short, has to be one of them.
fn is_free_text(schema: &Json) -> bool {
    schema["maxLength"].as_u64().is_some_and(|most| most > 64)
}

fn choice(ui: &mut Ui, menu: egui::ComboBox, current: &str, names: Vec<String>) -> Option<Json> {
    let list = |ui: &mut Ui| {
        names.into_iter().filter(|name| ui.selectable_label(name == current, name).clicked()).last()
    };
    menu.height(360.0).truncate().show_ui(ui, list).inner?.map(Json::from)
}

fn range(schema: &Json) -> RangeInclusive<f64> {
    schema["minimum"].as_f64().unwrap_or(-1e9)..=schema["maximum"].as_f64().unwrap_or(1e9)
}

fn number(ui: &mut Ui, schema: &Json, shown: &Json, width: f32) -> Option<Json> {
    let before = tidy(shown.as_f64().unwrap_or(0.0));
    let mut number = before;
    ui.spacing_mut().interact_size.x = width;
    let has_changed = ui.add(number_box(&mut number, range(schema))).changed();
    let number = if schema["type"] == "integer" { number.round() } else { tidy(number) };
    (has_changed && number != before).then(|| number.into())
}

fn hint(schema: &Json) -> String {
    let word = |value: &Json| {
        value.as_f64().map_or_else(|| value.to_string(), |number| tidy(number).to_string())
    };
    let about = schema["description"].as_str().map(|text| text.replace('\n', " "));
    let range = schema
        .get("minimum")
        .zip(schema.get("maximum"))
        .map(|(least, most)| format!("From {} to {}.", word(least), word(most)));
    let default = schema.get("default").map(|default| format!("Its default is {}.", word(default)));
    Vec::from_iter([about, range, default].into_iter().flatten()).join("\n")
}
