//! From keys, mouse, pads and fingers to commands for menus, and to one [`crate::sim::Input`] a tick.

mod bindings;
mod button;
mod events;
#[cfg_attr(target_family = "wasm", path = "pads.web.rs")]
mod pads;
mod ship_input;
#[cfg(test)]
mod tests;
mod touch;
#[cfg(target_os = "linux")]
mod x11;

use glam::{DVec2, Vec2};
use macroquad::miniquad::{KeyCode, MouseButton};

pub use bindings::{Bindings, InputAction, Prompts};
pub use button::{Button, InputDevice, PadButton};
use events::PadEvent;
pub use pads::Gamepads;
use touch::Finger;
pub use touch::{TOUCH_STICK_RADIUS, TouchLayout, TouchScreen};

use crate::content::format::table;

/// A held direction repeats in menus after the first of these, and then after each of the second.
const REPEAT_SECONDS: [f64; 2] = [0.4, 0.09];

table! {
    /// The player's choices about controls.
    pub struct ControlSettings {
        invert_y: bool,
        auto_fire: bool,
        mouse_steering: bool = true,
        /// The share of a stick's travel that does nothing.
        #[schemars(range(min = 0.1, max = 0.5))]
        dead_zone: f64 = 0.2,
        rumble: bool = true,
        buttons: Bindings,
    }
}

/// What a menu is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    Click,
    Erase,
    Type(char),
}

#[derive(Default)]
pub struct Controls {
    pub settings: ControlSettings,
    /// While text is being entered, letters are only letters.
    pub is_typing: bool,
    pub touch_screen: TouchScreen,
    /// In the order in which they went down.
    held: Vec<Button>,
    /// Those of `held` that have no code, so that their release does not say which it was.
    held_without_code: Vec<Button>,
    /// Pressed and not yet taken by a tick. A frame may hold no tick, or a whole tap.
    pending_presses: Vec<InputAction>,
    key_steering: [f64; 2],
    /// The pad that was last used on purpose. The others are ignored, however they drift.
    active_pad: Option<usize>,
    stick: DVec2,
    /// From -1 at the window's top left to 1 at its bottom right.
    mouse: Option<Vec2>,
    /// Likewise: where the mouse is, or where a finger last pointed.
    pointer: Vec2,
    /// How far the pointer has gone since anything else steered.
    pointer_travel: f32,
    fingers: Vec<Finger>,
    active_device: InputDevice,
    /// The direction that is held, and the seconds until it repeats.
    repeating: Option<(MenuCommand, f64)>,
    /// Seconds until the wheel counts again.
    wheel_wait: f64,
    frame: FrameEvents,
}

/// What has happened in this frame.
#[derive(Default)]
struct FrameEvents {
    buttons: Vec<Button>,
    commands: Vec<MenuCommand>,
    /// It arrives just before its key.
    letter: Option<char>,
    has_pointer_moved: bool,
    is_interrupted: bool,
}

impl Controls {
    /// `seconds` have passed since the last.
    pub fn begin_frame(&mut self, seconds: f64) {
        self.frame = FrameEvents::default();
        self.wheel_wait -= seconds;
        if let Some((command, wait)) = &mut self.repeating {
            *wait -= seconds.min(REPEAT_SECONDS[1]);
            if *wait <= 0.0 {
                *wait = REPEAT_SECONDS[1];
                self.frame.commands.push(*command);
            }
        }
    }

    pub fn menu_commands(&self) -> &[MenuCommand] {
        &self.frame.commands
    }

    pub fn buttons_pressed(&self) -> &[Button] {
        &self.frame.buttons
    }

    pub fn was_pressed(&self, action: InputAction) -> bool {
        self.frame
            .buttons
            .iter()
            .any(|button| self.settings.buttons.action_of(*button) == Some(action))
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

    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    pub fn is_pointer_in_use(&self) -> bool {
        self.active_device == InputDevice::Mouse || self.pointer_travel > 0.0
    }

    pub fn has_pointer_moved(&self) -> bool {
        self.frame.has_pointer_moved
    }

    /// The window lost the focus, or the pad in use was unplugged.
    pub fn is_interrupted(&self) -> bool {
        self.frame.is_interrupted
    }

    pub fn prompts(&self) -> Prompts {
        Prompts { device: self.active_device, bindings: self.settings.buttons.clone() }
    }

    /// The pad to shake, if there is one and the player likes that.
    pub fn pad_to_rumble(&self) -> Option<usize> {
        self.active_pad.filter(|_| self.active_device == InputDevice::Pad && self.settings.rumble)
    }

    /// Menus answer to these whatever the bindings, and to the player's own steering and fire keys.
    fn menu_command_of(&self, button: Button) -> Option<MenuCommand> {
        Some(match button {
            Button::Key(KeyCode::Left) | Button::Pad(PadButton::DPadLeft) => MenuCommand::Left,
            Button::Key(KeyCode::Right) | Button::Pad(PadButton::DPadRight) => MenuCommand::Right,
            Button::Key(KeyCode::Up) | Button::Pad(PadButton::DPadUp) => MenuCommand::Up,
            Button::Key(KeyCode::Down) | Button::Pad(PadButton::DPadDown) => MenuCommand::Down,
            Button::Key(KeyCode::Enter | KeyCode::KpEnter) | Button::Pad(PadButton::South) => {
                MenuCommand::Confirm
            }
            Button::Key(KeyCode::Escape) | Button::Pad(PadButton::East | PadButton::Start) => {
                MenuCommand::Back
            }
            Button::Key(KeyCode::Backspace) | Button::Pad(PadButton::West) => MenuCommand::Erase,
            Button::Mouse(MouseButton::Left) => MenuCommand::Click,
            Button::Mouse(MouseButton::Right) | Button::Touch(InputAction::Pause) => {
                MenuCommand::Back
            }
            _ if self.is_typing || button.device() != InputDevice::Keyboard => return None,
            _ => match self.settings.buttons.action_of(button)? {
                InputAction::Left => MenuCommand::Left,
                InputAction::Right => MenuCommand::Right,
                InputAction::Up => MenuCommand::Up,
                InputAction::Down => MenuCommand::Down,
                InputAction::Fire => MenuCommand::Confirm,
                _ => return None,
            },
        })
    }

    fn push_menu_command(&mut self, command: MenuCommand) {
        self.frame.commands.push(command);
        let repeats = matches!(
            command,
            MenuCommand::Left
                | MenuCommand::Right
                | MenuCommand::Up
                | MenuCommand::Down
                | MenuCommand::Erase
        );
        self.repeating = repeats.then_some((command, REPEAT_SECONDS[0]));
    }
}
