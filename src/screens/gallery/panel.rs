//! The gallery's panels. Every control follows from a parameter's declaration.

use egui_macroquad::egui::{self, RichText, Ui};
use glam::{Vec2, Vec3};

use super::Gallery;
use crate::content::effects::{GLOBAL, Kind, Parameter, Scope};
use crate::content::format::Color;
use crate::content::{Library, Value};
use crate::screens::panels::{MUTED, PINK, heading, margins};
use crate::screens::{Game, Screen};

const NARROWEST_WITH_SIDES: f32 = 560.0;

pub fn show(context: &egui::Context, gallery: &mut Gallery, game: &mut Game) {
    let library = game.library.clone();
    // On a phone held upright there is no room for a panel at each side.
    if context.screen_rect().width() < NARROWEST_WITH_SIDES {
        let panel = egui::TopBottomPanel::bottom("parameters below")
            .exact_height(context.screen_rect().height() * 0.45);
        panel.resizable(false).show(context, |ui| controls(ui, gallery, game, &library));
    } else {
        let panel = egui::SidePanel::right("parameters").exact_width(310.0);
        panel.resizable(false).show(context, |ui| controls(ui, gallery, game, &library));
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
    gallery.margins = margins(context);
}

fn controls(ui: &mut Ui, gallery: &mut Gallery, game: &mut Game, library: &Library) {
    egui::ScrollArea::vertical().show(ui, |ui| {
        parameters(ui, gallery, library);
        ui.separator();
        ui.horizontal(|ui| {
            ui.checkbox(&mut gallery.is_playing, "Animate");
            ui.add_enabled(
                gallery.exhibit.effect != GLOBAL,
                egui::Checkbox::new(&mut gallery.is_comparing, "Compare off and on"),
            );
        });
        theme(ui, gallery, game);
        // In a browser, nothing could load the file.
        #[cfg(not(target_family = "wasm"))]
        saving(ui, gallery, game);
    });
}

fn parameters(ui: &mut Ui, gallery: &mut Gallery, library: &Library) {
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
            effect.parameters.iter().filter(|parameter| parameter.scope != Scope::Driven)
        {
            let held = exhibit.held.get(&parameter.key);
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
                exhibit.held.remove(&parameter.key);
            }
            let before = value.clone();
            ui.horizontal(|ui| control(ui, parameter, &mut value, library));
            if value != before {
                exhibit.held.set(&parameter.key, value);
            }
            ui.end_row();
        }
    });
}

fn control(ui: &mut Ui, parameter: &Parameter, value: &mut Value, library: &Library) {
    let range = parameter.range[0] as f32..=parameter.range[1] as f32;
    let drag = |ui: &mut Ui, numbers: &mut [f32]| {
        for number in numbers {
            ui.add(egui::DragValue::new(number).range(range.clone()).speed(0.01));
        }
    };
    match value {
        Value::Number(number) => {
            // Where the default is small beside the range, a plain slider would be all one end.
            let is_wide = parameter.default.numbers()[0].abs() * 15.0 < *range.end()
                && (*range.end() > 1.0 || parameter.default.numbers()[0] > 0.0);
            ui.spacing_mut().slider_width = 92.0;
            let slider =
                egui::Slider::new(number, range.clone()).clamping(egui::SliderClamping::Edits);
            ui.add(slider.logarithmic(is_wide).smallest_positive(0.001));
        }
        Value::Triple(color) if parameter.kind == Kind::Color => {
            let mut bytes = Color(*color).bytes();
            if ui.color_edit_button_srgb(&mut bytes).changed() {
                *color = Vec3::from(bytes.map(f32::from)) / 255.0;
            }
            ui.label(String::from(Color(*color)));
        }
        Value::Triple(triple) => drag(ui, <Vec3 as AsMut<[f32; 3]>>::as_mut(triple)),
        Value::Pair(pair) => drag(ui, <Vec2 as AsMut<[f32; 2]>>::as_mut(pair)),
        Value::Name(name) => {
            egui::ComboBox::from_id_salt(&parameter.key).selected_text(&**name).show_ui(ui, |ui| {
                for choice in library.choices_for(parameter) {
                    ui.selectable_value(name, choice.into(), choice);
                }
            });
        }
    }
}

fn theme(ui: &mut Ui, gallery: &mut Gallery, game: &mut Game) {
    heading(ui, "THEME");
    let before = gallery.base.clone();
    egui::ComboBox::from_label("to start from")
        .selected_text(before.as_deref().unwrap_or("the defaults"))
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut gallery.base, None, "the defaults");
            for name in game.library.themes.names() {
                ui.selectable_value(&mut gallery.base, Some(name.to_owned()), name);
            }
        });
    if gallery.base != before {
        gallery.reload(game);
    }
}

#[cfg(not(target_family = "wasm"))]
fn saving(ui: &mut Ui, gallery: &mut Gallery, game: &Game) {
    ui.horizontal(|ui| {
        ui.add(
            egui::TextEdit::singleline(&mut gallery.save_as).char_limit(48).desired_width(160.0),
        );
        if ui
            .add_enabled(!gallery.save_as.trim().is_empty(), egui::Button::new("Save theme"))
            .clicked()
        {
            let folder =
                game.options.assets.overlay.clone().unwrap_or(game.home.folder().to_owned());
            let saved = super::theme_file::save(
                &folder,
                &gallery.save_as,
                gallery.base.as_deref(),
                &gallery.exhibit.held,
                &game.library,
            );
            gallery.news = saved.map_or_else(|why| why, |path| format!("saved {}", path.display()));
            crate::failure::tell(&gallery.news);
        }
    });
    let advice = "Saves the pink values of every effect. Use the file with --assets, or paste its tables into a level.";
    ui.label(RichText::new(advice).small().color(MUTED));
    ui.label(&gallery.news);
}
