//! The gallery's egui widgets for an effect's parameters. Each widget is chosen from the
//! parameter's declared type and range, so a new parameter needs no code here.

use std::ops::RangeInclusive;

use egui_macroquad::egui::{self, RichText, Ui};
use glam::{Vec2, Vec3};

use crate::content::effects::{EffectParameter, ParameterType, ShaderEffect};
use crate::content::format::Color;
use crate::content::{AssetLibrary, Look, ParameterValue};
use crate::screens::panels::PINK;
use crate::view::exhibits::Exhibit;

/// The width of a slider, in egui's points.
const SLIDER_WIDTH: f32 = 92.0;
/// A slider is logarithmic if its maximum is more than this many times its default. On a linear
/// slider, all the useful values of such a parameter would be crowded at one end.
const LOGARITHMIC_SLIDER_RATIO: f32 = 15.0;
/// The smallest value above zero that a logarithmic slider can be dragged to.
const SMALLEST_LOGARITHMIC_VALUE: f64 = 0.001;
/// How much a vector's component changes for each point that the mouse drags it.
const DRAG_SPEED: f64 = 0.01;

/// Shows a row for each parameter of `effect` that the user can set, and stores their edits in the
/// exhibit's overrides. `seconds` is the time in the exhibit's animation.
pub fn parameters_ui(
    ui: &mut Ui,
    effect: &ShaderEffect,
    exhibit: &mut Exhibit,
    seconds: f64,
    library: &AssetLibrary,
) {
    // The values are read from the exhibit's scene, so that a slider moves when the exhibit
    // animates its parameter. They do not depend on the aspect ratio.
    let aspect_ratio = 1.0;
    let is_effect_on = true;
    let scene_values = exhibit.scene(library, seconds, aspect_ratio, is_effect_on).look;

    egui::Grid::new("parameters").num_columns(2).show(ui, |ui| {
        for parameter in effect.adjustable_parameters() {
            parameter_row(ui, parameter, &scene_values, &mut exhibit.overrides, library);
            ui.end_row();
        }
    });
}

/// Shows a parameter's name and its widget. The name is pink while the parameter is overridden,
/// and clicking it removes the override.
fn parameter_row(
    ui: &mut Ui,
    parameter: &EffectParameter,
    scene_values: &Look,
    overrides: &mut Look,
    library: &AssetLibrary,
) {
    let override_value = overrides.get(&parameter.key);
    let current_value =
        override_value.or(scene_values.get(&parameter.key)).unwrap_or(&parameter.default).clone();

    let mut name = RichText::new(&parameter.name);
    if override_value.is_some() {
        name = name.color(PINK);
    }
    let label = egui::Label::new(name).selectable(false).sense(egui::Sense::click());
    let tooltip = format!("{}\nClick to reset.", parameter.about);
    if ui.add(label).on_hover_text(tooltip).clicked() {
        overrides.remove(&parameter.key);
    }

    let mut edited_value = current_value.clone();
    ui.horizontal(|ui| value_widget(ui, parameter, &mut edited_value, library));
    if edited_value != current_value {
        overrides.set(&parameter.key, edited_value);
    }
}

fn value_widget(
    ui: &mut Ui,
    parameter: &EffectParameter,
    value: &mut ParameterValue,
    library: &AssetLibrary,
) {
    let [min, max] = parameter.range;
    let range = min as f32..=max as f32;
    match value {
        ParameterValue::Number(number) => {
            let default = parameter.default.components()[0];
            slider(ui, number, default, range);
        }
        ParameterValue::Vec3(color) if parameter.kind == ParameterType::Color => {
            color_picker(ui, color);
        }
        ParameterValue::Vec3(vector) => {
            drag_values(ui, <Vec3 as AsMut<[f32; 3]>>::as_mut(vector), range);
        }
        ParameterValue::Vec2(vector) => {
            drag_values(ui, <Vec2 as AsMut<[f32; 2]>>::as_mut(vector), range);
        }
        ParameterValue::Name(name) => {
            egui::ComboBox::from_id_salt(&parameter.key).selected_text(&**name).show_ui(ui, |ui| {
                for choice in library.choices_for(parameter) {
                    ui.selectable_value(name, choice.into(), choice);
                }
            });
        }
    }
}

fn slider(ui: &mut Ui, number: &mut f32, default: f32, range: RangeInclusive<f32>) {
    let max = *range.end();
    let is_default_small = default.abs() * LOGARITHMIC_SLIDER_RATIO < max;
    // A fraction that defaults to 0 is an amount that starts turned off, and its whole range is
    // useful.
    let is_fraction_turned_off = max <= 1.0 && default <= 0.0;

    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    ui.add(
        egui::Slider::new(number, range)
            .clamping(egui::SliderClamping::Edits)
            .logarithmic(is_default_small && !is_fraction_turned_off)
            .smallest_positive(SMALLEST_LOGARITHMIC_VALUE),
    );
}

fn color_picker(ui: &mut Ui, color: &mut Vec3) {
    let mut rgb8 = Color(*color).to_rgb8();
    if ui.color_edit_button_srgb(&mut rgb8).changed() {
        *color = Vec3::from(rgb8.map(f32::from)) / 255.0;
    }
    ui.label(String::from(Color(*color)));
}

fn drag_values(ui: &mut Ui, components: &mut [f32], range: RangeInclusive<f32>) {
    for component in components {
        ui.add(egui::DragValue::new(component).range(range.clone()).speed(DRAG_SPEED));
    }
}
