//! Which buttons do what, and what to call them in prompts.

use std::collections::BTreeMap;

use macroquad::miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use super::{Button, InputDevice, PadButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputAction {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Swap,
    Volley,
    Roll,
    Restart,
    Pause,
}

impl InputAction {
    pub const STEERING: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
    /// All but `Pause`, which has to stay where a lost player will look for it.
    pub const REBINDABLE: [Self; 9] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Fire,
        Self::Swap,
        Self::Volley,
        Self::Roll,
        Self::Restart,
    ];

    fn default_buttons(self) -> Vec<Button> {
        use KeyCode::*;
        let (keys, mouse, pad): (&[KeyCode], _, &[PadButton]) = match self {
            Self::Left => (&[Left, A], None, &[PadButton::DPadLeft]),
            Self::Right => (&[Right, D], None, &[PadButton::DPadRight]),
            Self::Up => (&[Up, W], None, &[PadButton::DPadUp]),
            Self::Down => (&[Down, S], None, &[PadButton::DPadDown]),
            Self::Fire => (
                &[Z, J, Space],
                Some(MouseButton::Left),
                &[PadButton::RightTrigger2, PadButton::West],
            ),
            Self::Swap => {
                (&[X, K], Some(MouseButton::Right), &[PadButton::South, PadButton::LeftTrigger2])
            }
            Self::Volley => {
                (&[C, L], Some(MouseButton::Middle), &[PadButton::East, PadButton::RightTrigger])
            }
            Self::Roll => (&[V, I], None, &[PadButton::LeftTrigger, PadButton::North]),
            Self::Restart => (&[R], None, &[PadButton::Select]),
            Self::Pause => (&[Escape], None, &[PadButton::Start]),
        };
        let keys = keys.iter().copied().map(Button::Key);
        keys.chain(mouse.map(Button::Mouse)).chain(pad.iter().copied().map(Button::Pad)).collect()
    }
}

/// Only the actions that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Bindings(
    #[schemars(with = "BTreeMap<String, Vec<String>>")] BTreeMap<InputAction, Vec<Button>>,
);

impl Bindings {
    fn buttons(&self, action: InputAction) -> Vec<Button> {
        self.0.get(&action).cloned().unwrap_or_else(|| action.default_buttons())
    }

    pub fn buttons_on_device(&self, action: InputAction, device: InputDevice) -> Vec<Button> {
        self.buttons(action).into_iter().filter(|button| button.device() == device).collect()
    }

    pub fn action_of(&self, button: Button) -> Option<InputAction> {
        if let Button::Touch(action) = button {
            return Some(action);
        }
        if InputAction::Pause.default_buttons().contains(&button) {
            return Some(InputAction::Pause);
        }
        InputAction::REBINDABLE.into_iter().find(|action| self.buttons(*action).contains(&button))
    }

    /// Makes `button` the action's only one on its device. An action that this would leave with none
    /// there takes the ones that were freed.
    pub fn bind(&mut self, action: InputAction, button: Button) {
        let device = button.device();
        let (freed, mut own): (Vec<_>, Vec<_>) =
            self.buttons(action).into_iter().partition(|it| it.device() == device);
        if let Some(other) = self.action_of(button).filter(|other| *other != action) {
            let mut others = self.buttons(other);
            others.retain(|it| *it != button);
            if others.iter().all(|it| it.device() != device) {
                others.extend(freed);
            }
            self.0.insert(other, others);
        }
        own.push(button);
        self.0.insert(action, own);
    }
}

/// The names of the buttons on the device in use.
#[derive(Clone, Default)]
pub struct Prompts {
    pub device: InputDevice,
    pub bindings: Bindings,
}

impl Prompts {
    /// A mouse has too few buttons for everything, so the keyboard's stand in.
    pub fn button_label(&self, action: InputAction) -> String {
        if self.device == InputDevice::Touch {
            return Button::Touch(action).label();
        }
        let first = [self.device, InputDevice::Keyboard]
            .map(|device| self.bindings.buttons_on_device(action, device))
            .concat();
        first.first().map_or("NOT SET".to_owned(), |button| button.label())
    }

    pub fn steering_label(&self) -> String {
        let keys = InputAction::STEERING.map(|action| self.button_label(action));
        match self.device {
            InputDevice::Mouse => "MOUSE".to_owned(),
            InputDevice::Pad | InputDevice::Touch => "STICK".to_owned(),
            InputDevice::Keyboard if keys == ["UP", "LEFT", "DOWN", "RIGHT"] => "ARROWS".to_owned(),
            InputDevice::Keyboard => keys.join(" "),
        }
    }

    /// What a level's text shows for `{word}`, if that is a control.
    pub fn label_for_placeholder(&self, word: &str) -> Option<String> {
        let word = word.to_lowercase();
        let action = InputAction::REBINDABLE
            .into_iter()
            .find(|action| format!("{action:?}").to_lowercase() == word);
        action
            .map(|action| self.button_label(action))
            .or_else(|| (word == "steer").then(|| self.steering_label()))
    }

    /// For menus: to choose, and to go back.
    pub fn confirm_and_back_labels(&self) -> [&'static str; 2] {
        match self.device {
            InputDevice::Keyboard => ["ENTER", "ESC"],
            InputDevice::Mouse => ["L CLICK", "R CLICK"],
            InputDevice::Pad => ["A", "B"],
            InputDevice::Touch => ["TAP", "X"],
        }
    }
}
