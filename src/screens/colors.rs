//! Every colour of the user interface, in sRGB.
//!
//! The constants here are for the HUD and the menus, which are drawn on a canvas over the scene.
//! Those in [`panel`] are for egui.

use glam::{Vec4, vec4};

/// Ordinary text.
pub const WHITE: Vec4 = vec4(0.97, 0.95, 1.0, 1.0);
/// Secondary text, such as labels and the menu rows that are not selected.
pub const MUTED: Vec4 = vec4(0.76, 0.68, 0.92, 1.0);
/// The main accent: highlights, outlines and headings.
pub const PINK: Vec4 = vec4(1.0, 0.24, 0.78, 1.0);
/// The cyan accent, named after the ice team.
pub const ICE: Vec4 = vec4(0.0, 0.9, 1.0, 1.0);
/// The amber accent, named after the ember team.
pub const EMBER: Vec4 = vec4(1.0, 0.62, 0.11, 1.0);
/// The red of a warning, which is also that of neutral shots.
pub const DANGER: Vec4 = vec4(1.0, 0.16, 0.1, 1.0);
/// The near-black violet behind text.
pub const NIGHT: Vec4 = vec4(0.025, 0.005, 0.08, 1.0);
/// The purple sides of the logo's raised letters.
pub const LOGO_SHADOW: Vec4 = vec4(0.62, 0.08, 0.62, 1.0);

/// The colours of the egui panels in the gallery and the editor. Pink and ice are the game's own.
/// The others are shades chosen for small text on an opaque background.
pub mod panel {
    use egui_macroquad::egui::Color32;
    use glam::Vec4;

    pub const PINK: Color32 = to_egui(super::PINK);
    pub const ICE: Color32 = to_egui(super::ICE);
    pub const EMBER: Color32 = Color32::from_rgb(255, 159, 28);
    pub const TEXT: Color32 = Color32::from_rgb(226, 216, 246);
    /// Secondary text, such as help.
    pub const MUTED: Color32 = Color32::from_rgb(165, 148, 208);
    pub const SUCCESS: Color32 = Color32::from_rgb(110, 240, 160);
    pub const ERROR: Color32 = Color32::from_rgb(255, 96, 116);
    /// The background of a panel.
    pub const NIGHT: Color32 = Color32::from_rgb(13, 5, 32);
    pub const BORDER: Color32 = Color32::from_rgb(58, 32, 104);
    pub const WINDOW_FILL: Color32 = Color32::from_rgb(20, 8, 46);
    pub const SELECTION_FILL: Color32 = Color32::from_rgb(150, 28, 128);
    pub const TEXT_FIELD_FILL: Color32 = Color32::from_rgb(36, 19, 70);
    pub const BUTTON_FILL: Color32 = Color32::from_rgb(42, 22, 80);
    /// The background of a widget that is hovered, pressed or open.
    pub const ACTIVE_FILL: Color32 = Color32::from_rgb(84, 46, 146);

    const fn to_egui(color: Vec4) -> Color32 {
        let [red, green, blue, _] = color.to_array();
        Color32::from_rgb(to_byte(red), to_byte(green), to_byte(blue))
    }

    const fn to_byte(channel: f32) -> u8 {
        (channel as f64 * 255.0).round() as u8
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn the_shared_accents_round_to_the_nearest_byte() {
            assert_eq!(PINK, Color32::from_rgb(255, 61, 199));
            assert_eq!(ICE, Color32::from_rgb(0, 229, 255));
        }
    }
}
