//! Turns input from the keyboard, mouse, gamepads and touch screen into [`MenuCommand`]s for menus,
//! and into one [`crate::sim::Input`] for each tick of flight.
//!
//! [`Controls`] holds all the state. Its methods are divided among the submodules by topic.

mod bindings;
mod button;
mod events;
pub mod keyboard_layout;
mod menu_input;
#[cfg_attr(target_family = "wasm", path = "pads.web.rs")]
mod pads;
mod prompts;
mod ship_input;
#[cfg(test)]
mod tests;
mod touch;
mod touch_screen;
#[cfg(target_os = "linux")]
mod x11;

use glam::{DVec2, Vec2};
use macroquad::miniquad::MouseButton;

pub use bindings::{Bindings, InputAction};
pub use button::{Button, InputDevice, PadButton};
use events::PadEvent;
pub use menu_input::MenuCommand;
use menu_input::RepeatingCommand;
pub use pads::Gamepads;
pub use prompts::Prompts;
use touch::Finger;
pub use touch_screen::{TOUCH_STICK_RADIUS, TOUCH_TARGET_SIZE, TouchLayout, TouchScreen};

use crate::content::format::table;

table! {
    /// The `[controls]` table of the player's settings.
    #[schemars(rename = "Handling")]
    pub struct ControlSettings {
        /// Swaps up and down for keys and sticks. Steering by mouse is never inverted.
        invert_y: bool,
        /// Fires all the time, with no need to hold the button.
        auto_fire: bool,
        /// Lets the ship follow the mouse pointer.
        mouse_steering: bool = true,
        /// The fraction of a gamepad stick's travel, from its centre, that does not steer.
        #[schemars(range(min = 0.1, max = 0.5))]
        dead_zone: f64 = 0.2,
        rumble: bool = true,
        buttons: Bindings,
    }
}

/// The state of every input device.
///
/// Each frame starts with [`Self::begin_frame`]. Then the window's and the gamepads' events are
/// passed in, and the screens read the results.
#[derive(Default)]
pub struct Controls {
    pub settings: ControlSettings,
    /// A screen sets this while text is being entered. Letter keys then type, and no longer
    /// navigate menus.
    pub is_typing: bool,
    pub touch_screen: TouchScreen,
    /// The device that steers the ship, and whose buttons are named in prompts.
    active_device: InputDevice,

    /// The buttons that are down, in the order in which they were pressed.
    held: Vec<Button>,
    /// The held keys that have no key code, and are known only by the letter that they typed. A
    /// release event for one of them does not say which it was.
    held_without_code: Vec<Button>,
    /// Actions that were pressed and have not yet reached a tick. They wait here because a frame
    /// may run no tick at all, or may contain both the press and the release.
    pending_presses: Vec<InputAction>,
    /// The steering from held keys, right and up, which ramps up over a few ticks.
    key_steering: [f64; 2],

    /// The id of the gamepad that was last used on purpose. All others are ignored, so that their
    /// sticks' drift cannot steer.
    active_pad: Option<usize>,
    /// The position of the active gamepad's left stick, right and up, each from -1 to 1.
    stick: DVec2,

    /// The mouse's last reported position, in points from the window's top left.
    mouse_position: Option<Vec2>,
    /// Where the mouse or a finger last pointed, from -1 at the window's top left to 1 at its
    /// bottom right.
    pointer: Vec2,
    /// How far the mouse has moved since a device was last made the active one.
    mouse_travel: f32,
    /// The seconds until the mouse wheel can move a menu again.
    wheel_cooldown: f64,

    /// Whether a finger has been used at any time. A phone stays a phone when a gamepad is used.
    has_touch_screen: bool,
    fingers: Vec<Finger>,
    repeating: Option<RepeatingCommand>,
    frame: FrameEvents,
}

/// What has happened in the current frame. It is cleared when the next one begins.
#[derive(Default)]
struct FrameEvents {
    pressed_buttons: Vec<Button>,
    menu_commands: Vec<MenuCommand>,
    /// The latest character typed. miniquad reports it just before the key that typed it, so it
    /// identifies a key that has no code.
    typed_letter: Option<char>,
    has_pointer_moved: bool,
    /// How far a finger has dragged a menu, in points.
    drag: Vec2,
    is_interrupted: bool,
    has_regained_focus: bool,
}

impl Controls {
    /// Clears the previous frame's events, and advances the timers by that frame's length.
    pub fn begin_frame(&mut self, elapsed_seconds: f64) {
        self.frame = FrameEvents::default();
        self.wheel_cooldown -= elapsed_seconds;
        self.repeat_held_command(elapsed_seconds);
    }

    /// Returns this frame's commands for menus, in order.
    pub fn menu_commands(&self) -> &[MenuCommand] {
        &self.frame.menu_commands
    }

    /// Returns the buttons that went down in this frame, in order.
    pub fn buttons_pressed(&self) -> &[Button] {
        &self.frame.pressed_buttons
    }

    /// Returns whether a button that is bound to `action` went down in this frame.
    pub fn was_pressed(&self, action: InputAction) -> bool {
        let bindings = &self.settings.buttons;
        self.buttons_pressed().iter().any(|button| bindings.action_of(*button) == Some(action))
    }

    /// Does the same as [`Self::was_pressed`] while a menu is open. A button that works menus, such
    /// as Enter, then does only that, whatever it is bound to.
    pub fn was_pressed_in_menu(&self, action: InputAction) -> bool {
        let bindings = &self.settings.buttons;
        let mut buttons = self.buttons_pressed().iter();
        buttons.any(|it| bindings.action_of(*it) == Some(action) && it.menu_command().is_none())
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    pub fn is_left_mouse_held(&self) -> bool {
        self.is_held(Button::Mouse(MouseButton::Left))
    }

    pub fn active_device(&self) -> InputDevice {
        self.active_device
    }

    /// Makes `device` the one that steers the ship, and whose buttons are named in prompts.
    pub fn set_active_device(&mut self, device: InputDevice) {
        self.active_device = device;
        self.has_touch_screen |= device == InputDevice::Touch;
        self.mouse_travel = 0.0;
    }

    pub fn has_touch_screen(&self) -> bool {
        self.has_touch_screen
    }

    /// Returns whether a hint may name a key, going by the device that is in use.
    pub fn has_keyboard(&self) -> bool {
        matches!(self.active_device, InputDevice::Keyboard | InputDevice::Mouse)
    }

    /// Returns how far a finger has dragged a menu in this frame, in points.
    pub fn drag(&self) -> Vec2 {
        self.frame.drag
    }

    /// Returns whether the player has come back to the window or the tab in this frame.
    pub fn has_regained_focus(&self) -> bool {
        self.frame.has_regained_focus
    }

    /// Returns where the mouse or a finger last pointed, from -1 at the window's top left to 1 at
    /// its bottom right.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Returns whether the mouse is the active device, or has moved since another one was used.
    pub fn is_pointer_in_use(&self) -> bool {
        self.active_device == InputDevice::Mouse || self.mouse_travel > 0.0
    }

    /// Returns whether the pointer moved in this frame.
    pub fn has_pointer_moved(&self) -> bool {
        self.frame.has_pointer_moved
    }

    /// Returns whether, in this frame, the window lost the focus or the active gamepad was
    /// unplugged. Either one should pause the game.
    pub fn is_interrupted(&self) -> bool {
        self.frame.is_interrupted
    }

    pub fn prompts(&self) -> Prompts {
        Prompts { device: self.active_device, bindings: self.settings.buttons.clone() }
    }

    /// Returns the id of the gamepad that the player is using, unless rumble is turned off.
    pub fn pad_to_rumble(&self) -> Option<usize> {
        self.active_pad.filter(|_| self.active_device == InputDevice::Pad && self.settings.rumble)
    }
}
