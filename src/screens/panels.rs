//! egui in the game's colours, for the gallery and the editor.

use std::sync::Arc;

use egui_macroquad::egui::{self, Color32, FontFamily, FontId, RichText, Stroke, Ui};

use crate::render::TYPEFACE;

pub const TEXT: Color32 = Color32::from_rgb(226, 216, 246);
pub const MUTED: Color32 = Color32::from_rgb(165, 148, 208);
pub const PINK: Color32 = Color32::from_rgb(255, 61, 199);
pub const ICE: Color32 = Color32::from_rgb(0, 229, 255);
pub const EMBER: Color32 = Color32::from_rgb(255, 159, 28);
pub const SUCCESS: Color32 = Color32::from_rgb(110, 240, 160);
pub const ERROR: Color32 = Color32::from_rgb(255, 96, 116);
pub const NIGHT: Color32 = Color32::from_rgb(13, 5, 32);

pub fn game_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("game".into()))
}

/// Dresses egui to suit the game, and drops the input that it has queued since it was last shown.
pub fn set_up_egui() {
    egui_macroquad::cfg(|context| {
        let mut fonts = egui::FontDefinitions::default();
        fonts.font_data.insert("game".to_owned(), Arc::new(egui::FontData::from_static(TYPEFACE)));
        fonts.families.insert(FontFamily::Name("game".into()), vec!["game".to_owned()]);
        context.set_fonts(fonts);
        context.set_zoom_factor(1.0);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // egui-macroquad divides the wheel's turn by 90, which suits Windows. X11 and the page report 1 for a notch.
            if cfg!(any(target_os = "linux", target_family = "wasm")) {
                options.line_scroll_speed = 40.0 * 90.0;
            }
        });
        context.style_mut(|style| {
            style.text_styles.insert(egui::TextStyle::Heading, game_font(16.0));
            style.text_styles.insert(egui::TextStyle::Small, FontId::proportional(11.0));
            style.spacing.item_spacing.y = 5.0;
            style.spacing.button_padding.x = 7.0;
            style.interaction.selectable_labels = false;
            let (visuals, line) =
                (&mut style.visuals, Stroke::new(1.0, Color32::from_rgb(58, 32, 104)));
            *visuals = egui::Visuals::dark();
            visuals.panel_fill = NIGHT;
            visuals.window_fill = Color32::from_rgb(20, 8, 46);
            visuals.window_stroke = line;
            visuals.override_text_color = Some(TEXT);
            visuals.selection.bg_fill = Color32::from_rgb(150, 28, 128);
            visuals.selection.stroke.color = PINK;
            visuals.extreme_bg_color = Color32::from_rgb(36, 19, 70);
            visuals.slider_trailing_fill = true;
            visuals.widgets.noninteractive.bg_stroke = line;
            visuals.widgets.noninteractive.weak_bg_fill = NIGHT;
            visuals.widgets.inactive.bg_fill = line.color;
            visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(42, 22, 80);
            for widget in [
                &mut visuals.widgets.hovered,
                &mut visuals.widgets.active,
                &mut visuals.widgets.open,
            ] {
                (widget.bg_fill, widget.weak_bg_fill) =
                    (Color32::from_rgb(84, 46, 146), line.color);
                widget.bg_stroke.color = PINK;
            }
        });
    });
    egui_macroquad::ui(|_| {});
    egui_macroquad::draw();
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).heading().color(PINK));
    ui.add_space(4.0);
}

/// What the panels so far take of the window at its left, right, top and bottom, in pixels.
pub fn panel_margins(context: &egui::Context) -> [u32; 4] {
    let (free, screen) = (context.available_rect(), context.screen_rect());
    let margins =
        [free.left(), screen.right() - free.right(), free.top(), screen.bottom() - free.bottom()];
    margins.map(|margin| (margin * context.pixels_per_point()) as u32)
}
