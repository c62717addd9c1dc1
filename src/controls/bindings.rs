//! Which buttons do what, and what to call them in prompts.

use std::collections::BTreeMap;

use macroquad::miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use super::{Button, Device, Pad};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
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

impl Action {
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

    fn defaults(self) -> Vec<Button> {
        use KeyCode::*;
        let (keys, mouse, pad): (&[KeyCode], _, &[Pad]) = match self {
            Self::Left => (&[Left, A], None, &[Pad::DPadLeft]),
            Self::Right => (&[Right, D], None, &[Pad::DPadRight]),
            Self::Up => (&[Up, W], None, &[Pad::DPadUp]),
            Self::Down => (&[Down, S], None, &[Pad::DPadDown]),
            Self::Fire => {
                (&[Z, J, Space], Some(MouseButton::Left), &[Pad::RightTrigger2, Pad::West])
            }
            Self::Swap => (&[X, K], Some(MouseButton::Right), &[Pad::South, Pad::LeftTrigger2]),
            Self::Volley => (&[C, L], Some(MouseButton::Middle), &[Pad::East, Pad::RightTrigger]),
            Self::Roll => (&[V, I], None, &[Pad::LeftTrigger, Pad::North]),
            Self::Restart => (&[R], None, &[Pad::Select]),
            Self::Pause => (&[Escape], None, &[Pad::Start]),
        };
        let keys = keys.iter().copied().map(Button::Key);
        keys.chain(mouse.map(Button::Mouse)).chain(pad.iter().copied().map(Button::Pad)).collect()
    }
}

/// Only the actions that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Bindings(
    #[schemars(with = "BTreeMap<String, Vec<String>>")] BTreeMap<Action, Vec<Button>>,
);

impl Bindings {
    fn buttons(&self, action: Action) -> Vec<Button> {
        self.0.get(&action).cloned().unwrap_or_else(|| action.defaults())
    }

    pub fn on(&self, action: Action, device: Device) -> Vec<Button> {
        self.buttons(action).into_iter().filter(|button| button.device() == device).collect()
    }

    pub fn action_of(&self, button: Button) -> Option<Action> {
        if let Button::Touch(action) = button {
            return Some(action);
        }
        if Action::Pause.defaults().contains(&button) {
            return Some(Action::Pause);
        }
        Action::REBINDABLE.into_iter().find(|action| self.buttons(*action).contains(&button))
    }

    /// Makes `button` the action's only one on its device. An action that this would leave with none
    /// there takes the ones that were freed.
    pub fn bind(&mut self, action: Action, button: Button) {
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
    pub device: Device,
    pub bindings: Bindings,
}

impl Prompts {
    /// A mouse has too few buttons for everything, so the keyboard's stand in.
    pub fn name(&self, action: Action) -> String {
        if self.device == Device::Touch {
            return Button::Touch(action).label();
        }
        let first =
            [self.device, Device::Keyboard].map(|device| self.bindings.on(action, device)).concat();
        first.first().map_or("NOT SET".to_owned(), |button| button.label())
    }

    pub fn steering(&self) -> String {
        let keys = Action::STEERING.map(|action| self.name(action));
        match self.device {
            Device::Mouse => "MOUSE".to_owned(),
            Device::Pad | Device::Touch => "STICK".to_owned(),
            Device::Keyboard if keys == ["UP", "LEFT", "DOWN", "RIGHT"] => "ARROWS".to_owned(),
            Device::Keyboard => keys.join(" "),
        }
    }

    /// What a level's text shows for `{word}`, if that is a control.
    pub fn for_word(&self, word: &str) -> Option<String> {
        let word = word.to_lowercase();
        let action = Action::REBINDABLE
            .into_iter()
            .find(|action| format!("{action:?}").to_lowercase() == word);
        action
            .map(|action| self.name(action))
            .or_else(|| (word == "steer").then(|| self.steering()))
    }

    /// For menus: to choose, and to go back.
    pub fn confirm_and_back(&self) -> [&'static str; 2] {
        match self.device {
            Device::Keyboard => ["ENTER", "ESC"],
            Device::Mouse => ["L CLICK", "R CLICK"],
            Device::Pad => ["A", "B"],
            Device::Touch => ["TAP", "X"],
        }
    }
}
