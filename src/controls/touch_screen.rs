//! Lays out the buttons and the stick that are drawn on a touch screen.
//!
//! Positions are measured from the window's top left, in points. Unlike a pixel, a point is about
//! the same physical size on every screen.

use glam::{Vec2, vec2};

use super::InputAction;

/// Whatever a finger has to hit is at least this wide and this high.
pub const TOUCH_TARGET_SIZE: f32 = 44.0;
/// How far a thumb can move from the centre of the stick before it drags the stick along.
pub const TOUCH_STICK_RADIUS: f32 = 52.0;
/// The gaps between the resting stick and the left and bottom of the area for controls.
const STICK_MARGIN: Vec2 = vec2(40.0, 30.0);
/// A thumb cannot feel a button's edge, so a touch this far outside a button still presses it.
const HIT_TOLERANCE: f32 = 18.0;

/// Each button for flying: its action, how far its centre is to the left of and above the bottom
/// right of the area for controls, and its radius.
const FLIGHT_BUTTONS: [(InputAction, Vec2, f32); 4] = [
    (InputAction::Fire, vec2(58.0, 44.0), 40.0),
    (InputAction::Swap, vec2(148.0, 38.0), 38.0),
    (InputAction::Volley, vec2(122.0, 118.0), 30.0),
    (InputAction::Roll, vec2(48.0, 126.0), 30.0),
];
/// On a screen that is too low for Roll to clear the pause button, it moves to this offset.
const ROLL_OFFSET_ON_LOW_SCREEN: Vec2 = vec2(226.0, 30.0);
/// The button at the top right pauses in flight and goes back in menus. Its centre is inset from
/// the window's edges by this much.
const CORNER_BUTTON_INSET: f32 = 28.0;
const CORNER_BUTTON_RADIUS: f32 = TOUCH_TARGET_SIZE / 2.0;

/// The strips that are left for the HUD at the top and the bottom, in the HUD's own units. The
/// bottom one has two rows on an upright phone.
const HUD_TOP_HEIGHT: f32 = 92.0;
const HUD_ROW_HEIGHT: f32 = 72.0;
/// The HUD is shrunk until this many of its units fit across and down the window.
const MIN_LANDSCAPE_HUD_SIZE: Vec2 = vec2(960.0, 480.0);
const MIN_PORTRAIT_HUD_SIZE: Vec2 = vec2(560.0, 480.0);

/// Which touch controls the current screen of the game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TouchLayout {
    /// There are no buttons, and touches are left to act as the mouse, which is what egui needs.
    #[default]
    MouseEmulation,
    /// Taps and swipes work a menu that cannot be left.
    NoButtons,
    /// Taps and swipes work a menu, and a button in the corner goes back.
    BackButton,
    /// The same, with the button lower, where it does not cover the HUD.
    BackButtonUnderHud,
    /// There is a stick for steering, a button for each of the ship's actions, and one to pause.
    Flight,
}

/// A round button on the touch screen.
#[derive(Clone, Copy, Debug)]
pub struct TouchButton {
    pub action: InputAction,
    pub center: Vec2,
    pub radius: f32,
}

/// The window as a touch surface. The game updates this in every frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct TouchScreen {
    /// The size of the window, in points.
    pub size: Vec2,
    pub pixels_per_point: f32,
    pub layout: TouchLayout,
}

impl TouchScreen {
    /// Returns the layout's buttons. In flight they keep clear of the HUD, which fills the corners.
    pub fn buttons(&self) -> Vec<TouchButton> {
        let y_under_hud = HUD_TOP_HEIGHT * Self::hud_scale(self.size) + CORNER_BUTTON_RADIUS;
        match self.layout {
            TouchLayout::MouseEmulation | TouchLayout::NoButtons => Vec::new(),
            TouchLayout::BackButton => vec![self.corner_button(CORNER_BUTTON_INSET)],
            TouchLayout::BackButtonUnderHud => vec![self.corner_button(y_under_hud)],
            TouchLayout::Flight => {
                let pause = self.corner_button(y_under_hud);
                let mut buttons = vec![pause];
                let bottom_right = self.size - vec2(0.0, self.bottom_margin());
                for (action, offset, radius) in FLIGHT_BUTTONS {
                    let gap =
                        (bottom_right - offset).distance(pause.center) - radius - pause.radius;
                    let is_in_the_way = action == InputAction::Roll && gap < HIT_TOLERANCE;
                    let offset = if is_in_the_way { ROLL_OFFSET_ON_LOW_SCREEN } else { offset };
                    buttons.push(TouchButton { action, center: bottom_right - offset, radius });
                }
                buttons
            }
        }
    }

    /// Returns how many points a unit of the HUD covers, in a window of `size`.
    pub fn hud_scale(size: Vec2) -> f32 {
        let needed = if size.x < size.y { MIN_PORTRAIT_HUD_SIZE } else { MIN_LANDSCAPE_HUD_SIZE };
        (size / needed).min_element().min(1.0)
    }

    /// Returns where the centre of the stick is drawn while no thumb is steering.
    pub fn stick_rest_position(&self) -> Vec2 {
        let bottom = self.size.y - self.bottom_margin() - STICK_MARGIN.y;
        vec2(STICK_MARGIN.x + TOUCH_STICK_RADIUS, bottom - TOUCH_STICK_RADIUS)
    }

    /// Returns the action of the button that a new touch presses: the nearest one within reach.
    pub(super) fn action_near(&self, position: Vec2) -> Option<InputAction> {
        let distance_outside =
            |button: &TouchButton| button.center.distance(position) - button.radius;
        self.buttons()
            .into_iter()
            .filter(|button| distance_outside(button) < HIT_TOLERANCE)
            .min_by(|a, b| distance_outside(a).total_cmp(&distance_outside(b)))
            .map(|button| button.action)
    }

    /// Returns the action of the button that a finger has slid onto. There is no tolerance here, so
    /// a thumb that trembles between two buttons presses neither. Sliding never pauses the game.
    pub(super) fn action_slid_onto(&self, position: Vec2) -> Option<InputAction> {
        self.buttons()
            .into_iter()
            .filter(|button| button.action != InputAction::Pause)
            .find(|button| button.center.distance(position) < button.radius)
            .map(|button| button.action)
    }

    fn corner_button(&self, y: f32) -> TouchButton {
        TouchButton {
            action: InputAction::Pause,
            center: vec2(self.size.x - CORNER_BUTTON_INSET, y),
            radius: CORNER_BUTTON_RADIUS,
        }
    }

    fn bottom_margin(&self) -> f32 {
        let rows = if self.size.x < self.size.y { 2.0 } else { 1.0 };
        rows * HUD_ROW_HEIGHT * Self::hud_scale(self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buttons_fit_on_any_screen_without_overlapping() {
        let phones_and_a_tablet =
            [(844, 340), (568, 320), (568, 270), (320, 454), (390, 664), (1024, 1366)];
        for (width, height) in phones_and_a_tablet {
            let size = vec2(width as f32, height as f32);
            let screen = TouchScreen { size, pixels_per_point: 1.0, layout: TouchLayout::Flight };
            let buttons = screen.buttons();
            for (index, button) in buttons.iter().enumerate() {
                let distance_to_edge = button.center.min(size - button.center).min_element();
                assert!(distance_to_edge >= button.radius, "{size}: {button:?}");
                assert!(2.0 * button.radius >= TOUCH_TARGET_SIZE);
                for other in &buttons[..index] {
                    let distance = other.center.distance(button.center);
                    assert!(distance >= button.radius + other.radius, "{size}: {button:?}");
                }
            }
        }
    }
}
