//! The widgets that edit a single value. Each `show_` function returns the new value if the
//! designer has just changed it.

use std::ops::RangeInclusive;

use egui_macroquad::egui::{self, ComboBox, DragValue, RichText, Ui};
use glam::Vec3;
use serde_json::Value as Json;

use super::schema::{is_color, is_free_text, number_range};
use super::values::{effective_value, initial_value, names_flag, string_choices};
use crate::content::format::Color;
use crate::editor::{Draft, TomlPath, round_off_noise};
use crate::screens::panels::MUTED;

/// The width of the column that holds each row's widget and its reset button.
pub const WIDGET_COLUMN_WIDTH: f32 = 158.0;
const RESET_BUTTON_SPACE: f32 = 26.0;
const WIDGET_WIDTH: f32 = WIDGET_COLUMN_WIDTH - RESET_BUTTON_SPACE;
/// egui adds this much to the width that is asked for a text field.
const TEXT_FIELD_MARGIN: f32 = 8.0;
/// The space that a text field leaves for the menu of suggestions beside it.
const SUGGESTION_MENU_SPACE: f32 = 38.0;
const NUMBER_WIDTH: f32 = 72.0;
const VECTOR_COMPONENT_WIDTH: f32 = 42.0;
/// The gap between widgets that share a row.
const TIGHT_SPACING: f32 = 2.0;
const MAX_MENU_HEIGHT: f32 = 360.0;

/// The limit on the characters in a string whose schema gives none.
const DEFAULT_MAX_TEXT_LENGTH: u64 = 1000;
/// Dragging a number by this many points crosses its whole range, unless that would be too fast.
const POINTS_TO_CROSS_RANGE: f64 = 300.0;
const MAX_CHANGE_PER_POINT: f64 = 0.1;

/// A number that can be dragged or typed, with a decimal point or a decimal comma. A value that is
/// already out of `range` is left alone until it is edited.
pub fn number_field(number: &mut f64, range: RangeInclusive<f64>) -> DragValue<'_> {
    let speed = ((range.end() - range.start()) / POINTS_TO_CROSS_RANGE).min(MAX_CHANGE_PER_POINT);
    let parse = |text: &str| {
        text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    };
    DragValue::new(number)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .custom_formatter(|number, _| round_off_noise(number).to_string())
        .custom_parser(parse)
}

/// Shows whichever widget suits the schema of the value at `path`, which starts at the root.
pub fn show_value(ui: &mut Ui, draft: &Draft, path: &TomlPath, schema: &Json) -> Option<Json> {
    let value = effective_value(draft, path, schema);
    match schema["type"].as_str() {
        Some("string") => {
            let choices = string_choices(draft, path, schema);
            if choices.is_empty() || is_free_text(schema) || names_flag(path) {
                show_text(ui, schema, &value, choices)
            } else {
                show_choice(ui, &value, choices)
            }
        }
        Some("boolean") => {
            let mut is_checked = value == true;
            ui.checkbox(&mut is_checked, "").changed().then_some(is_checked.into())
        }
        _ if value.is_null() => {
            ui.button("not set").clicked().then(|| initial_value(draft, path, schema))
        }
        _ if is_color(schema) => show_color(ui, value),
        Some("array") => show_vector(ui, schema, &value),
        _ => show_number(ui, schema, &value, NUMBER_WIDTH),
    }
}

/// Shows a drop-down menu for a string that must be one of `choices`.
fn show_choice(ui: &mut Ui, value: &Json, choices: Vec<String>) -> Option<Json> {
    let current = value.as_str().unwrap_or("not set").to_lowercase();
    let menu = ComboBox::from_id_salt("choice").width(WIDGET_WIDTH).selected_text(&current);
    show_menu(ui, menu, &current, choices)
}

/// Shows a text field, with a small menu beside it if there are any `suggestions`.
fn show_text(ui: &mut Ui, schema: &Json, value: &Json, suggestions: Vec<String>) -> Option<Json> {
    let has_menu = !suggestions.is_empty();
    let menu_space = if has_menu { SUGGESTION_MENU_SPACE } else { 0.0 };
    let max_length = schema["maxLength"].as_u64().unwrap_or(DEFAULT_MAX_TEXT_LENGTH);
    ui.spacing_mut().item_spacing.x = TIGHT_SPACING;

    let mut text = value.as_str().unwrap_or_default().to_owned();
    let field = egui::TextEdit::singleline(&mut text)
        .char_limit(max_length as usize)
        .desired_width(WIDGET_WIDTH - TEXT_FIELD_MARGIN - menu_space);
    let was_typed_in = ui.add(field).changed();

    let menu = ComboBox::from_id_salt("choice").width(0.0);
    let chosen = if has_menu { show_menu(ui, menu, &text, suggestions) } else { None };
    chosen.or(was_typed_in.then(|| text.into()))
}

fn show_menu(ui: &mut Ui, menu: ComboBox, current: &str, choices: Vec<String>) -> Option<Json> {
    let mut chosen = None;
    menu.height(MAX_MENU_HEIGHT).truncate().show_ui(ui, |ui| {
        for choice in choices {
            if ui.selectable_label(choice == current, &choice).clicked() {
                chosen = Some(choice.into());
            }
        }
    });
    chosen
}

/// Shows a colour picker's button, with the colour's hex code beside it.
fn show_color(ui: &mut Ui, value: Json) -> Option<Json> {
    let mut rgb = serde_json::from_value::<Color>(value).unwrap_or_default().to_rgb8();
    let has_changed = ui.color_edit_button_srgb(&mut rgb).changed();
    let hex = String::from(Color(Vec3::from(rgb.map(f32::from)) / 255.0));
    ui.label(RichText::new(&hex).color(MUTED));
    has_changed.then(|| hex.into())
}

/// Shows an array of a fixed count of numbers, side by side.
fn show_vector(ui: &mut Ui, schema: &Json, value: &Json) -> Option<Json> {
    let count = schema["maxItems"].as_u64().unwrap_or(0) as usize;
    let mut components: Vec<Json> = (0..count).map(|index| value[index].clone()).collect();
    let mut has_changed = false;
    ui.spacing_mut().item_spacing.x = TIGHT_SPACING;
    for component in &mut components {
        if let Some(new) = show_number(ui, &schema["items"], component, VECTOR_COMPONENT_WIDTH) {
            *component = new;
            has_changed = true;
        }
    }
    has_changed.then(|| components.into())
}

fn show_number(ui: &mut Ui, schema: &Json, value: &Json, width: f32) -> Option<Json> {
    let old = round_off_noise(value.as_f64().unwrap_or(0.0));
    let mut edited = old;
    ui.spacing_mut().interact_size.x = width;
    let was_edited = ui.add(number_field(&mut edited, number_range(schema))).changed();

    let new = if schema["type"] == "integer" { edited.round() } else { round_off_noise(edited) };
    (was_edited && new != old).then(|| new.into())
}
