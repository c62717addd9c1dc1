//! The widgets that edit a single value. Each `show_` function returns the new value if the
//! designer has just changed it.

use std::ops::RangeInclusive;

use egui_macroquad::egui::text::{CCursor, CCursorRange};
use egui_macroquad::egui::{self, ComboBox, DragValue, Ui};
use glam::Vec3;
use serde_json::Value as Json;

use super::model_picker::show_model_picker;
use super::schema::{has_slider, is_color, is_free_text, number_range};
use super::values::{effective_value, initial_value, names_flag, string_choices};
use crate::content::format::Color;
use crate::editor::{Draft, TomlPath, round_off_noise};

/// The width of the column that holds each row's widget and its reset button.
pub const WIDGET_COLUMN_WIDTH: f32 = 158.0;
const RESET_BUTTON_SPACE: f32 = 26.0;
const WIDGET_WIDTH: f32 = WIDGET_COLUMN_WIDTH - RESET_BUTTON_SPACE;
/// egui adds this much to the width that is asked for a text field.
const TEXT_FIELD_MARGIN: f32 = 8.0;
/// The space that a text field leaves for the menu of suggestions beside it.
const SUGGESTION_MENU_SPACE: f32 = 38.0;
const HEX_WIDTH: f32 = 72.0;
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
            if path.last_key() == "model" {
                show_model_picker(ui, draft, value.as_str(), &choices, WIDGET_WIDTH).map(Json::from)
            } else if choices.is_empty() || is_free_text(schema) || names_flag(path) {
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
        _ if has_slider(schema) => show_slider(ui, schema, &value),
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

/// Shows a colour picker's button, and the colour's hex code in a field that can be typed in.
fn show_color(ui: &mut Ui, value: Json) -> Option<Json> {
    let mut rgb = serde_json::from_value::<Color>(value).unwrap_or_default().to_rgb8();
    ui.spacing_mut().item_spacing.x = TIGHT_SPACING;
    let was_picked = ui.color_edit_button_srgb(&mut rgb).changed();
    let hex = String::from(Color(Vec3::from(rgb.map(f32::from)) / 255.0));

    // A code that is half typed is not a colour yet, so egui keeps it while it is being typed.
    let id = ui.id().with("hex");
    let typed = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|it| it.has_focus(id)));
    let mut text: String = typed.unwrap_or_else(|| hex.clone());
    let mut field = egui::TextEdit::singleline(&mut text).id(id).desired_width(HEX_WIDTH).show(ui);
    if field.response.gained_focus() {
        let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        field.state.cursor.set_char_range(Some(whole));
        field.state.store(ui.ctx(), id);
    }
    let typed_color = parse_color(&text).filter(|_| field.response.changed());
    ui.data_mut(|data| data.insert_temp(id, text));
    typed_color.map(String::from).or(was_picked.then_some(hex)).map(Json::from)
}

/// Reads a colour as people type or paste it: `#ff2bd6`, `FF2BD6`, `#f2d` or `rgb(255, 43, 214)`.
fn parse_color(text: &str) -> Option<Color> {
    let text = text.trim().trim_matches(['"', '#']);
    let channels = text.trim_start_matches("rgb(").trim_end_matches(')').split(',');
    let channels: Option<Vec<u8>> =
        channels.map(|channel| channel.trim().parse::<u8>().ok()).collect();
    if let Some(&[red, green, blue]) = channels.as_deref() {
        return Some(Color(Vec3::from([red, green, blue].map(f32::from)) / 255.0));
    }
    let repeats = if text.len() == "rgb".len() { 2 } else { 1 };
    let digits =
        String::from_iter(text.chars().flat_map(|digit| std::iter::repeat_n(digit, repeats)));
    Color::from_hex(&format!("#{digits}"))
}

fn show_slider(ui: &mut Ui, schema: &Json, value: &Json) -> Option<Json> {
    let mut number = value.as_f64().unwrap_or(0.0);
    ui.spacing_mut().item_spacing.x = TIGHT_SPACING;
    ui.spacing_mut().slider_width = WIDGET_WIDTH - VECTOR_COMPONENT_WIDTH - 2.0 * TIGHT_SPACING;
    let slider = egui::Slider::new(&mut number, number_range(schema)).show_value(false);
    let was_dragged = ui.add(slider.clamping(egui::SliderClamping::Edits)).changed();
    let typed = show_number(ui, schema, value, VECTOR_COMPONENT_WIDTH);
    typed.or(was_dragged.then(|| round_off_noise(number).into()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_however_it_is_typed() {
        for text in
            ["#ff22dd", " FF22DD ", "#f2d", "\"#ff22dd\"", "rgb(255, 34, 221)", "255,34,221"]
        {
            assert_eq!(parse_color(text).map(String::from).as_deref(), Some("#ff22dd"), "{text}");
        }
        for text in ["", "#ff22d", "pink", "256,0,0", "é2"] {
            assert_eq!(parse_color(text), None, "{text}");
        }
    }
}
