//! Lays out the gallery's two egui panels: the list of effects, and the controls for the selected
//! effect and for themes.

use egui_macroquad::egui::{self, RichText, Ui};

use super::Gallery;
use super::parameter_editor::parameters_ui;
use crate::content::effects::GLOBALS_ID;
use crate::controls::TOUCH_TARGET_SIZE;
use crate::screens::panels::{
    MOUSE_TARGET_HEIGHT, MUTED, heading, panel_margins, set_scale, set_target_height,
};
use crate::screens::{Game, Screen};

// These three widths are in egui's points.
const EFFECT_LIST_WIDTH: f32 = 138.0;
const CONTROLS_WIDTH: f32 = 310.0;
/// In a narrower window, such as on a phone held upright, the controls go below the picture.
const MIN_WIDTH_FOR_SIDE_PANELS: f32 = 560.0;
/// When the controls are below the picture, they take this fraction of the window's height.
const CONTROLS_HEIGHT_FRACTION: f32 = 0.45;

/// Shows both panels, and records how much of the window they cover.
pub fn show(context: &egui::Context, gallery: &mut Gallery, game: &mut Game) {
    set_scale(context, 1.0);
    let is_touch = game.controls.has_touch_screen();
    set_target_height(context, if is_touch { TOUCH_TARGET_SIZE } else { MOUSE_TARGET_HEIGHT });
    let window = context.screen_rect();
    if window.width() < MIN_WIDTH_FOR_SIDE_PANELS {
        egui::TopBottomPanel::bottom("parameters below")
            .exact_height(window.height() * CONTROLS_HEIGHT_FRACTION)
            .resizable(false)
            .show(context, |ui| controls_ui(ui, gallery, game));
    } else {
        egui::SidePanel::right("parameters")
            .exact_width(CONTROLS_WIDTH)
            .resizable(false)
            .show(context, |ui| controls_ui(ui, gallery, game));
    }
    egui::SidePanel::left("effects")
        .resizable(false)
        .exact_width(EFFECT_LIST_WIDTH)
        .show(context, |ui| effect_list_ui(ui, gallery, game));
    gallery.panel_margins = panel_margins(context);
}

fn effect_list_ui(ui: &mut Ui, gallery: &mut Gallery, game: &Game) {
    heading(ui, "GALLERY");
    let label = if game.controls.has_keyboard() { "Leave (Esc)" } else { "Leave" };
    gallery.was_leave_clicked = ui.button(label).clicked();
    ui.separator();
    egui::ScrollArea::vertical().show(ui, |ui| {
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            for effect in game.library.effects.iter() {
                ui.selectable_value(&mut gallery.exhibit.effect, effect.id.clone(), &effect.id);
            }
        });
    });
}

fn controls_ui(ui: &mut Ui, gallery: &mut Gallery, game: &mut Game) {
    egui::ScrollArea::vertical().show(ui, |ui| {
        if let Some(effect) = game.library.effects.get(&gallery.exhibit.effect) {
            heading(ui, &effect.id.to_uppercase());
            ui.label(&effect.about);
            ui.label(RichText::new(&effect.job).color(MUTED));
            ui.separator();
            let seconds = gallery.animation_seconds;
            parameters_ui(ui, effect, &mut gallery.exhibit, seconds, &game.library);
        }
        ui.separator();
        ui.horizontal(|ui| {
            ui.checkbox(&mut gallery.is_animating, "Animate");
            // The global parameters are listed like an effect, but they cannot be turned off.
            ui.add_enabled(
                gallery.exhibit.effect != GLOBALS_ID,
                egui::Checkbox::new(&mut gallery.is_comparing, "Compare off and on"),
            );
        });
        base_theme_ui(ui, gallery, game);
        // A browser has no `--assets` option, so nothing there could load a saved theme.
        #[cfg(not(target_family = "wasm"))]
        save_theme_ui(ui, gallery, game);
    });
}

fn base_theme_ui(ui: &mut Ui, gallery: &mut Gallery, game: &mut Game) {
    heading(ui, "THEME");
    let no_theme_label = "the defaults";
    let previous_theme = gallery.base_theme.clone();
    egui::ComboBox::from_label("to start from")
        .selected_text(previous_theme.as_deref().unwrap_or(no_theme_label))
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut gallery.base_theme, None, no_theme_label);
            for name in game.library.themes.names() {
                ui.selectable_value(&mut gallery.base_theme, Some(name.to_owned()), name);
            }
        });
    if gallery.base_theme != previous_theme {
        gallery.reload(game);
    }
}

#[cfg(not(target_family = "wasm"))]
fn save_theme_ui(ui: &mut Ui, gallery: &mut Gallery, game: &Game) {
    ui.horizontal(|ui| {
        let name_field = egui::TextEdit::singleline(&mut gallery.new_theme_name);
        ui.add(name_field.char_limit(48).desired_width(160.0));
        let has_name = !gallery.new_theme_name.trim().is_empty();
        if ui.add_enabled(has_name, egui::Button::new("Save theme")).clicked() {
            gallery.save_status = save_theme(gallery, game);
            crate::failure::print_error(&gallery.save_status);
        }
    });
    let hint = "Saves the pink values of every effect. \
                Use the file with --assets, or paste its tables into a level.";
    ui.label(RichText::new(hint).small().color(MUTED));
    ui.label(&gallery.save_status);
}

/// Saves the overridden values as a theme, in the `--assets` folder if there is one and otherwise
/// in the player's data folder. Returns a message that gives the file's path or the error.
#[cfg(not(target_family = "wasm"))]
fn save_theme(gallery: &Gallery, game: &Game) -> String {
    let folder = game.options.assets.overlay_folder.as_deref().unwrap_or(game.data_folder.path());
    let result = super::theme_file::save(
        folder,
        &gallery.new_theme_name,
        gallery.base_theme.as_deref(),
        &gallery.exhibit.overrides,
        &game.library,
    );
    match result {
        Ok(path) => format!("saved {}", path.display()),
        Err(message) => message,
    }
}
