//! Anything that can be pressed, and its names.

use macroquad::miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use super::InputAction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    Keyboard,
    Mouse,
    Pad,
    Touch,
}

/// A gamepad's buttons, by gilrs's names. A trigger with no number is a bumper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftTrigger,
    RightTrigger,
    LeftTrigger2,
    RightTrigger2,
    LeftThumb,
    RightThumb,
    Select,
    Start,
    DPadLeft,
    DPadRight,
    DPadUp,
    DPadDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Button {
    Key(KeyCode),
    /// A key that X11 names only by what it types, such as `é` or `ж`.
    Letter(char),
    Mouse(MouseButton),
    Pad(PadButton),
    /// One that is drawn on a touch screen.
    Touch(InputAction),
}

/// Every key that has a code, but for Shift: tapping it sets off Windows' sticky keys.
#[rustfmt::skip]
const KEYS: [KeyCode; 95] = {
    use KeyCode::*;
    [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9, KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F12,
        Space, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash, RightBracket,
        GraveAccent, World1, World2, Escape, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up,
        PageUp, PageDown, Home, End, LeftControl, LeftAlt, RightControl, RightAlt,
    ]
};

const MOUSE_BUTTONS: [(MouseButton, &str); 3] = [
    (MouseButton::Left, "L CLICK"),
    (MouseButton::Right, "R CLICK"),
    (MouseButton::Middle, "M CLICK"),
];

/// With the names that they have on the commonest pads.
const PAD_BUTTONS: [(PadButton, &str); 16] = [
    (PadButton::South, "A"),
    (PadButton::East, "B"),
    (PadButton::West, "X"),
    (PadButton::North, "Y"),
    (PadButton::LeftTrigger, "LB"),
    (PadButton::RightTrigger, "RB"),
    (PadButton::LeftTrigger2, "LT"),
    (PadButton::RightTrigger2, "RT"),
    (PadButton::LeftThumb, "L3"),
    (PadButton::RightThumb, "R3"),
    (PadButton::Select, "SELECT"),
    (PadButton::Start, "START"),
    (PadButton::DPadLeft, "D-PAD LEFT"),
    (PadButton::DPadRight, "D-PAD RIGHT"),
    (PadButton::DPadUp, "D-PAD UP"),
    (PadButton::DPadDown, "D-PAD DOWN"),
];

impl Button {
    /// The key that typed `letter`. On a Cyrillic layout, that is the Latin key on the same cap.
    pub fn from_letter(letter: char) -> Self {
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        let alphabets = ["abcdefghijklmnopqrstuvwxyz", "фисвуапршолдьтщзйкыегмцчня"];
        let alphabetical =
            alphabets.iter().find_map(|letters| letters.chars().position(|known| known == letter));
        alphabetical.map_or(Self::Letter(letter), |index| Self::Key(KEYS[index]))
    }

    fn named() -> impl Iterator<Item = Self> {
        let (mouse, pad) =
            (MOUSE_BUTTONS.map(|it| Self::Mouse(it.0)), PAD_BUTTONS.map(|it| Self::Pad(it.0)));
        KEYS.map(Self::Key).into_iter().chain(mouse).chain(pad)
    }

    pub fn can_be_bound(self) -> bool {
        matches!(self, Self::Letter(letter) if !letter.is_control())
            || Self::named().any(|known| known == self)
    }

    pub fn device(self) -> InputDevice {
        match self {
            Self::Key(_) | Self::Letter(_) => InputDevice::Keyboard,
            Self::Mouse(_) => InputDevice::Mouse,
            Self::Pad(_) => InputDevice::Pad,
            Self::Touch(_) => InputDevice::Touch,
        }
    }

    /// As the player is shown it.
    pub fn label(self) -> String {
        let listed = match self {
            Self::Key(KeyCode::Escape) => Some("ESC"),
            Self::Mouse(button) => MOUSE_BUTTONS.iter().find(|it| it.0 == button).map(|it| it.1),
            Self::Pad(button) => PAD_BUTTONS.iter().find(|it| it.0 == button).map(|it| it.1),
            _ => None,
        };
        listed.map_or_else(
            || String::from(self).replace("Key", "").replace("Kp", "Num ").to_uppercase(),
            str::to_owned,
        )
    }
}

/// As a settings file spells it.
impl From<Button> for String {
    fn from(button: Button) -> Self {
        match button {
            Button::Key(key) => format!("{key:?}"),
            Button::Letter(letter) => letter.into(),
            Button::Mouse(button) => format!("Mouse{button:?}"),
            Button::Pad(button) => format!("Pad{button:?}"),
            Button::Touch(action) => format!("{action:?}"),
        }
    }
}

impl TryFrom<String> for Button {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let named = Self::named().find(|known| String::from(*known).eq_ignore_ascii_case(&name));
        named
            .or(name.parse().ok().map(Self::from_letter))
            .ok_or_else(|| format!("no key or button is called {name:?}"))
    }
}
