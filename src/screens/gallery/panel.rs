//! The gallery's panels. Every control follows from a parameter's declaration.

use egui_macroquad::egui::{self, RichText, Ui};
use glam::{Vec2, Vec3};

use super::Gallery;
use crate::content::effects::{EffectParameter, GLOBALS_ID, ParameterScope, ParameterType};
use crate::content::format::Color;
use crate::content::{AssetLibrary, ParameterValue};
use crate::screens::panels::{MUTED, PINK, heading, panel_margins};
use crate::screens::{Game, Screen};

const MIN_WIDTH_FOR_SIDE_PANELS: f32 = 560.0;

pub fn show(context: &egui::Context, gallery: &mut Gallery, game: &mut Game) {
    let library = game.library.clone();
    // On a phone held upright there is no room for a panel at each side.
    if context.screen_rect().width() < MIN_WIDTH_FOR_SIDE_PANELS {
        let panel = egui::TopBottomPanel::bottom("parameters below")
            .exact_height(context.screen_rect().height() * 0.45);
        panel.resizable(false).show(context, |ui| controls_ui(ui, gallery, game, &library));
    } else {
        let panel = egui::SidePanel::right("parameters").exact_width(310.0);
        panel.resizable(false).show(context, |ui| controls_ui(ui, gallery, game, &library));
    }
    egui::SidePanel::left("effects").resizable(false).exact_width(138.0).show(context, |ui| {
        heading(ui, "GALLERY");
        gallery.is_leaving = ui.button("Leave (Esc)").clicked();
        ui.separator();
        egui::ScrollArea::vertical().show(ui, |ui| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                for effect in library.effects.iter() {
                    ui.selectable_value(&mut gallery.exhibit.effect, effect.id.clone(), &effect.id);
                }
            });
        });
    });
    gallery.panel_margins = panel_margins(context);
}

fn controls_ui(ui: &mut Ui, gallery: &mut Gallery, game: &mut Game, library: &AssetLibrary) {
    egui::ScrollArea::vertical().show(ui, |ui| {
        parameters_ui(ui, gallery, library);
        ui.separator();
        ui.horizontal(|ui| {
            ui.checkbox(&mut gallery.is_playing, "Animate");
            ui.add_enabled(
                gallery.exhibit.effect != GLOBALS_ID,
                egui::Checkbox::new(&mut gallery.is_comparing, "Compare off and on"),
            );
        });
        base_theme_ui(ui, gallery, game);
        // In a browser, nothing could load the file.
        #[cfg(not(target_family = "wasm"))]
        save_theme_ui(ui, gallery, game);
    });
}

fn parameters_ui(ui: &mut Ui, gallery: &mut Gallery, library: &AssetLibrary) {
    let exhibit = &mut gallery.exhibit;
    let Some(effect) = library.effects.get(&exhibit.effect) else { return };
    // The exhibit's own look, so that a slider follows whatever is animated.
    let shown = exhibit.scene(library, gallery.seconds, 1.0, true).look;
    heading(ui, &effect.id.to_uppercase());
    ui.label(&effect.about);
    ui.label(RichText::new(&effect.job).color(MUTED));
    ui.separator();
    egui::Grid::new("parameters").num_columns(2).show(ui, |ui| {
        for parameter in
            effect.parameters.iter().filter(|parameter| parameter.scope != ParameterScope::Driven)
        {
            let held = exhibit.overrides.get(&parameter.key);
            let mut value =
                held.or(shown.get(&parameter.key)).unwrap_or(&parameter.default).clone();
            let name = if held.is_some() {
                RichText::new(&parameter.name).color(PINK)
            } else {
                RichText::new(&parameter.name)
            };
            let hint = format!("{}\nClick to reset.", parameter.about);
            if ui
                .add(egui::Label::new(name).selectable(false).sense(egui::Sense::click()))
                .on_hover_text(hint)
                .clicked()
            {
                exhibit.overrides.remove(&parameter.key);
            }
            let before = value.clone();
            ui.horizontal(|ui| parameter_widget(ui, parameter, &mut value, library));
            if value != before {
                exhibit.overrides.set(&parameter.key, value);
            }
            ui.end_row();
        }
    });
}

fn parameter_widget(
    ui: &mut Ui,
    parameter: &EffectParameter,
    value: &mut ParameterValue,
    library: &AssetLibrary,
) {
    let range = parameter.range[0] as f32..=parameter.range[1] as f32;
    let drag = |ui: &mut Ui, numbers: &mut [f32]| {
        for number in numbers {
            ui.add(egui::DragValue::new(number).range(range.clone()).speed(0.01));
        }
    };
    match value {
        ParameterValue::Number(number) => {
            // Where the default is small beside the range, a plain slider would be all one end.
            let is_wide = parameter.default.components()[0].abs() * 15.0 < *range.end()
                && (*range.end() > 1.0 || parameter.default.components()[0] > 0.0);
            ui.spacing_mut().slider_width = 92.0;
            let slider =
                egui::Slider::new(number, range.clone()).clamping(egui::SliderClamping::Edits);
            ui.add(slider.logarithmic(is_wide).smallest_positive(0.001));
        }
        ParameterValue::Vec3(color) if parameter.kind == ParameterType::Color => {
            let mut bytes = Color(*color).to_rgb8();
            if ui.color_edit_button_srgb(&mut bytes).changed() {
                *color = Vec3::from(bytes.map(f32::from)) / 255.0;
            }
            ui.label(String::from(Color(*color)));
        }
        ParameterValue::Vec3(triple) => drag(ui, <Vec3 as AsMut<[f32; 3]>>::as_mut(triple)),
        ParameterValue::Vec2(pair) => drag(ui, <Vec2 as AsMut<[f32; 2]>>::as_mut(pair)),
        ParameterValue::Name(name) => {
            egui::ComboBox::from_id_salt(&parameter.key).selected_text(&**name).show_ui(ui, |ui| {
                for choice in library.choices_for(parameter) {
                    ui.selectable_value(name, choice.into(), choice);
                }
            });
        }
    }
}

fn base_theme_ui(ui: &mut Ui, gallery: &mut Gallery, game: &mut Game) {
    heading(ui, "THEME");
    let before = gallery.base_theme.clone();
    egui::ComboBox::from_label("to start from")
        .selected_text(before.as_deref().unwrap_or("the defaults"))
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut gallery.base_theme, None, "the defaults");
            for name in game.library.themes.names() {
                ui.selectable_value(&mut gallery.base_theme, Some(name.to_owned()), name);
            }
        });
    if gallery.base_theme != before {
        gallery.reload(game);
    }
}

#[cfg(not(target_family = "wasm"))]
fn save_theme_ui(ui: &mut Ui, gallery: &mut Gallery, game: &Game) {
    ui.horizontal(|ui| {
        ui.add(
            egui::TextEdit::singleline(&mut gallery.theme_name).char_limit(48).desired_width(160.0),
        );
        if ui
            .add_enabled(!gallery.theme_name.trim().is_empty(), egui::Button::new("Save theme"))
            .clicked()
        {
            let folder =
                game.options.assets.overlay_folder.clone().unwrap_or(game.home.path().to_owned());
            let saved = super::theme_file::save(
                &folder,
                &gallery.theme_name,
                gallery.base_theme.as_deref(),
                &gallery.exhibit.overrides,
                &game.library,
            );
            gallery.save_status =
                saved.map_or_else(|why| why, |path| format!("saved {}", path.display()));
            crate::failure::print_error(&gallery.save_status);
        }
    });
    let advice = "Saves the pink values of every effect. Use the file with --assets, or paste its tables into a level.";
    ui.label(RichText::new(advice).small().color(MUTED));
    ui.label(&gallery.save_status);
}
