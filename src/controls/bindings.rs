//! The actions that a player can take in flight, and the buttons that are bound to them.

use std::collections::BTreeMap;

use macroquad::miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use super::{Button, InputDevice, PadButton};

/// Something that the player can do in flight by pressing a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputAction {
    Left,
    Right,
    Up,
    Down,
    Fire,
    /// Changes the ship's team.
    Swap,
    /// Fires a volley of homing missiles.
    Volley,
    Roll,
    Restart,
    Pause,
}

impl InputAction {
    /// The steering actions, in the order that prompts list their keys: W, A, S, D.
    pub const STEERING: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
    /// Every action except `Pause`, which is fixed so that a player can always reach the menu.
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

    /// Returns the buttons that the action has until the player changes them. Prompts name the
    /// first one on each device.
    fn default_buttons(self) -> Vec<Button> {
        let keys = self.default_keys().iter().copied().map(Button::Key);
        let mouse = self.default_mouse_button().map(Button::Mouse);
        let pad = self.default_pad_buttons().iter().copied().map(Button::Pad);
        keys.chain(mouse).chain(pad).collect()
    }

    fn default_keys(self) -> &'static [KeyCode] {
        match self {
            Self::Left => &[KeyCode::Left, KeyCode::A],
            Self::Right => &[KeyCode::Right, KeyCode::D],
            Self::Up => &[KeyCode::Up, KeyCode::W],
            Self::Down => &[KeyCode::Down, KeyCode::S],
            Self::Fire => &[KeyCode::Z, KeyCode::J, KeyCode::Space],
            Self::Swap => &[KeyCode::X, KeyCode::K],
            Self::Volley => &[KeyCode::C, KeyCode::L],
            Self::Roll => &[KeyCode::V, KeyCode::I],
            Self::Restart => &[KeyCode::R],
            Self::Pause => &[KeyCode::Escape],
        }
    }

    fn default_mouse_button(self) -> Option<MouseButton> {
        match self {
            Self::Fire => Some(MouseButton::Left),
            Self::Swap => Some(MouseButton::Right),
            Self::Volley => Some(MouseButton::Middle),
            _ => None,
        }
    }

    fn default_pad_buttons(self) -> &'static [PadButton] {
        match self {
            Self::Left => &[PadButton::DPadLeft],
            Self::Right => &[PadButton::DPadRight],
            Self::Up => &[PadButton::DPadUp],
            Self::Down => &[PadButton::DPadDown],
            Self::Fire => &[PadButton::RightTrigger2, PadButton::West],
            Self::Swap => &[PadButton::South, PadButton::LeftTrigger2],
            Self::Volley => &[PadButton::East, PadButton::RightTrigger],
            Self::Roll => &[PadButton::LeftTrigger, PadButton::North],
            Self::Restart => &[PadButton::Select],
            Self::Pause => &[PadButton::Start],
        }
    }
}

/// The buttons for each action. Only the actions that the player has rebound are stored, and the
/// others use their defaults.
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

    /// Returns the action that a button is bound to, if any.
    pub fn action_of(&self, button: Button) -> Option<InputAction> {
        if let Button::Touch(action) = button {
            return Some(action);
        }
        if InputAction::Pause.default_buttons().contains(&button) {
            return Some(InputAction::Pause);
        }
        InputAction::REBINDABLE.into_iter().find(|action| self.buttons(*action).contains(&button))
    }

    /// Makes `button` the action's only button on that device.
    ///
    /// If another action had the button, it loses it. If that leaves it with no button on the
    /// device, it is given the ones that `action` had there, so the two are swapped.
    pub fn bind(&mut self, action: InputAction, button: Button) {
        let is_on_same_device = |other: &Button| other.device() == button.device();
        let (replaced, mut kept): (Vec<_>, Vec<_>) =
            self.buttons(action).into_iter().partition(is_on_same_device);

        if let Some(previous_action) = self.action_of(button)
            && previous_action != action
        {
            let mut remaining = self.buttons(previous_action);
            remaining.retain(|other| *other != button);
            if !remaining.iter().any(is_on_same_device) {
                remaining.extend(replaced);
            }
            self.0.insert(previous_action, remaining);
        }
        kept.push(button);
        self.0.insert(action, kept);
    }
}
