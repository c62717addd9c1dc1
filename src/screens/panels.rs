//! Styles egui to match the game, for the panels of the gallery and the editor.

use std::sync::Arc;

use egui_macroquad::egui::{self, FontFamily, FontId, RichText, Stroke, Ui};

pub use super::colors::panel::*;
use crate::render::{FALLBACK_TYPEFACE, SystemFonts, TYPEFACE};

/// The name under which the game's typeface is registered with egui.
const GAME_FONT_NAME: &str = "game";
const FALLBACK_FONT_NAME: &str = "fallback";
/// How far one notch of the mouse wheel scrolls, in points.
const POINTS_PER_WHEEL_NOTCH: f32 = 40.0;
/// egui-macroquad divides the wheel's movement by this, which suits Windows.
const EGUI_WHEEL_DIVISOR: f32 = 90.0;

/// The height of a button or a slider, in points. This is egui's own, which suits a mouse.
pub const MOUSE_TARGET_HEIGHT: f32 = 18.0;

/// The game's own typeface, at `size` points.
pub fn game_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(GAME_FONT_NAME.into()))
}

/// Gives egui the game's fonts and colours. Call it when a screen with panels opens.
pub fn set_up_egui() {
    egui_macroquad::cfg(|context| {
        context.set_fonts(font_definitions());
        set_scale(context, 1.0);
        set_target_height(context, MOUSE_TARGET_HEIGHT);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // X11 and the browser report 1 for a notch, so the division has to be undone there.
            if cfg!(any(target_os = "linux", target_family = "wasm")) {
                options.line_scroll_speed = POINTS_PER_WHEEL_NOTCH * EGUI_WHEEL_DIVISOR;
            }
        });
        context.style_mut(|style| {
            style.text_styles.insert(egui::TextStyle::Heading, game_font(16.0));
            style.text_styles.insert(egui::TextStyle::Small, FontId::proportional(11.0));
            style.spacing.item_spacing.y = 5.0;
            style.spacing.button_padding.x = 7.0;
            style.interaction.selectable_labels = false;
            style.visuals = visuals();
        });
    });

    // An empty frame discards the input that egui has queued since it was last shown.
    egui_macroquad::ui(|_| {});
    egui_macroquad::draw();
}

/// Makes each of egui's points `scale` times as large as one of the screen's.
pub fn set_scale(context: &egui::Context, scale: f32) {
    // egui-miniquad tells egui of the screen's scale only if it changes, and not at the start.
    let known_to_egui = context.native_pixels_per_point().unwrap_or(1.0);
    context.set_zoom_factor(scale * macroquad::window::screen_dpi_scale() / known_to_egui);
}

pub fn set_target_height(context: &egui::Context, points: f32) {
    context.style_mut(|style| style.spacing.interact_size.y = points);
}

fn font_definitions() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let font_data = Arc::new(egui::FontData::from_static(TYPEFACE));
    fonts.font_data.insert(GAME_FONT_NAME.to_owned(), font_data);
    fonts.families.insert(FontFamily::Name(GAME_FONT_NAME.into()), vec![GAME_FONT_NAME.to_owned()]);
    let fallback_data = Arc::new(egui::FontData::from_static(FALLBACK_TYPEFACE));
    fonts.font_data.insert(FALLBACK_FONT_NAME.to_owned(), fallback_data);
    for family in fonts.families.values_mut() {
        family.push(FALLBACK_FONT_NAME.to_owned());
    }
    fonts
}

/// Gives egui any of the system's fonts that it needs for the characters in `text`.
pub fn add_fonts_for(text: &str, system_fonts: &mut SystemFonts, context: &egui::Context) {
    use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};

    let characters =
        std::collections::BTreeSet::from_iter(text.chars().filter(|it| !it.is_ascii()));
    for character in characters {
        let is_missing = !context.fonts(|fonts| fonts.has_glyph(&FontId::default(), character));
        let Some((file, index)) =
            is_missing.then(|| system_fonts.new_file_with(character)).flatten()
        else {
            continue;
        };
        let families = [FontFamily::Proportional, FontFamily::Monospace, game_font(0.0).family];
        let families =
            families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        let data = egui::FontData { index, ..egui::FontData::from_owned(file) };
        context.add_font(FontInsert::new(&format!("for {character}"), data, families.into()));
    }
}

fn visuals() -> egui::Visuals {
    let border = Stroke::new(1.0, BORDER);
    let mut visuals = egui::Visuals::dark();
    visuals.panel_fill = NIGHT;
    visuals.window_fill = WINDOW_FILL;
    visuals.window_stroke = border;
    visuals.override_text_color = Some(TEXT);
    visuals.selection.bg_fill = SELECTION_FILL;
    visuals.selection.stroke.color = PINK;
    visuals.extreme_bg_color = TEXT_FIELD_FILL;
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = border;
    widgets.noninteractive.weak_bg_fill = NIGHT;
    widgets.inactive.bg_fill = BORDER;
    widgets.inactive.weak_bg_fill = BUTTON_FILL;
    for widget in [&mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
        widget.bg_fill = ACTIVE_FILL;
        widget.weak_bg_fill = BORDER;
        widget.bg_stroke.color = PINK;
    }
    visuals
}

/// Adds a pink section heading, with space above and below it.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).heading().color(PINK));
    ui.add_space(4.0);
}

/// How many pixels the panels shown so far in this frame cover at the window's left, right, top
/// and bottom.
pub fn panel_margins(context: &egui::Context) -> [u32; 4] {
    let free = context.available_rect();
    let screen = context.screen_rect();
    let margins =
        [free.left(), screen.right() - free.right(), free.top(), screen.bottom() - free.bottom()];
    margins.map(|points| (points * context.pixels_per_point()) as u32)
}
