//! Names buttons for on-screen hints, to match the player's device and bindings.

use super::{Bindings, Button, InputAction, InputDevice};

/// Provides the button labels for one input device.
#[derive(Clone, Default)]
pub struct Prompts {
    pub device: InputDevice,
    pub bindings: Bindings,
}

impl Prompts {
    /// Returns the label of the action's first button on the device. If it has none there, as is
    /// common on a mouse, this gives its key on the keyboard.
    pub fn button_label(&self, action: InputAction) -> String {
        self.first_label(action, |_| true)
    }

    /// Does the same while a menu is open, where the buttons that work menus do only that.
    pub fn button_label_in_menu(&self, action: InputAction) -> String {
        self.first_label(action, |button| button.menu_command().is_none())
    }

    fn first_label(&self, action: InputAction, is_usable: fn(&Button) -> bool) -> String {
        if self.device == InputDevice::Touch {
            return Button::Touch(action).label();
        }
        let first_on =
            |device| self.bindings.buttons_on_device(action, device).into_iter().find(is_usable);
        match first_on(self.device).or_else(|| first_on(InputDevice::Keyboard)) {
            Some(button) => button.label(),
            None => "NOT SET".to_owned(),
        }
    }

    /// Returns one label for all of steering, such as "ARROWS" or "W A S D".
    pub fn steering_label(&self) -> String {
        let keys = InputAction::STEERING.map(|action| self.button_label(action));
        match self.device {
            InputDevice::Mouse => "MOUSE".to_owned(),
            InputDevice::Pad | InputDevice::Touch => "STICK".to_owned(),
            InputDevice::Keyboard if keys == ["UP", "LEFT", "DOWN", "RIGHT"] => "ARROWS".to_owned(),
            InputDevice::Keyboard => keys.join(" "),
        }
    }

    /// Returns the label that replaces a placeholder in a level's text, such as `{fire}` or
    /// `{steer}`. `name` is the word between the braces. Returns `None` if it names no control.
    pub fn label_for_placeholder(&self, name: &str) -> Option<String> {
        let name = name.to_lowercase();
        if name == "steer" {
            return Some(self.steering_label());
        }
        InputAction::REBINDABLE
            .into_iter()
            .find(|action| format!("{action:?}").to_lowercase() == name)
            .map(|action| self.button_label(action))
    }

    /// Returns the labels of the buttons that confirm and go back in menus, which are fixed.
    pub fn confirm_and_back_labels(&self) -> [&'static str; 2] {
        match self.device {
            InputDevice::Keyboard => ["ENTER", "ESC"],
            InputDevice::Mouse => ["L CLICK", "R CLICK"],
            InputDevice::Pad => ["A", "B"],
            InputDevice::Touch => ["TAP", "X"],
        }
    }
}
