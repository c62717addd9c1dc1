//! One type for the buttons of every input device, with their labels on screen and their names in
//! the settings file.

use macroquad::miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use super::{InputAction, keyboard_layout};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    Keyboard,
    Mouse,
    Pad,
    Touch,
}

/// A gamepad button, named as in gilrs. `LeftTrigger` and `RightTrigger` are the bumpers, and the
/// variants that end in 2 are the analogue triggers.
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

/// Anything that the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Button {
    Key(KeyCode),
    /// A key that has no key code on X11, and is known only by what it types, such as `é` or `ж`.
    Letter(char),
    Mouse(MouseButton),
    Pad(PadButton),
    /// The touch screen's button for this action.
    Touch(InputAction),
}

/// The keys that can be bound. Shift is left out, because tapping it turns on Sticky Keys in
/// Windows. The letters must come first and in order, because [`Button::from_letter`] indexes them.
#[rustfmt::skip]
const BINDABLE_KEYS: [KeyCode; 95] = {
    use KeyCode::*;
    [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
        KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter,
        // F11 is missing because it switches fullscreen.
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F12,
        Space, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal,
        LeftBracket, Backslash, RightBracket, GraveAccent, World1, World2,
        Escape, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up,
        PageUp, PageDown, Home, End, LeftControl, LeftAlt, RightControl, RightAlt,
    ]
};

/// What the keys A to Z type in the Latin layout, and in the standard Russian layout.
const LETTERS_BY_LAYOUT: [&str; 2] = ["abcdefghijklmnopqrstuvwxyz", "фисвуапршолдьтщзйкыегмцчня"];

/// The mouse buttons that can be bound, with their labels.
const MOUSE_BUTTONS: [(MouseButton, &str); 3] = [
    (MouseButton::Left, "L CLICK"),
    (MouseButton::Right, "R CLICK"),
    (MouseButton::Middle, "M CLICK"),
];

/// Every gamepad button, with its label. The labels follow the most common gamepads, Xbox's.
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
    /// Returns the key that typed `letter`. A Cyrillic letter gives the Latin key that it shares,
    /// so the default bindings work in either layout.
    pub fn from_letter(letter: char) -> Self {
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        let index_in_alphabet = LETTERS_BY_LAYOUT
            .iter()
            .find_map(|letters| letters.chars().position(|known| known == letter));
        match index_in_alphabet {
            Some(index) => Self::Key(BINDABLE_KEYS[index]),
            None => Self::Letter(letter),
        }
    }

    /// Returns every button that has a name in the settings file. A [`Self::Letter`] has none, and
    /// is saved as the letter itself.
    fn all_named() -> impl Iterator<Item = Self> {
        let keys = BINDABLE_KEYS.map(Self::Key);
        let mouse = MOUSE_BUTTONS.map(|(button, _)| Self::Mouse(button));
        let pad = PAD_BUTTONS.map(|(button, _)| Self::Pad(button));
        keys.into_iter().chain(mouse).chain(pad)
    }

    /// Returns why the button cannot be bound to an action, if it cannot.
    pub fn reason_not_to_bind(self) -> Option<&'static str> {
        match self {
            Self::Letter(letter) if !letter.is_control() => None,
            Self::Key(KeyCode::LeftShift | KeyCode::RightShift) => {
                Some("Shift cannot be used, because tapping it turns on Sticky Keys.")
            }
            Self::Key(KeyCode::F11) => Some("F11 is kept for fullscreen."),
            _ if Self::all_named().any(|named| named == self) => None,
            _ => Some("The game cannot use that one."),
        }
    }

    pub fn device(self) -> InputDevice {
        match self {
            Self::Key(_) | Self::Letter(_) => InputDevice::Keyboard,
            Self::Mouse(_) => InputDevice::Mouse,
            Self::Pad(_) => InputDevice::Pad,
            Self::Touch(_) => InputDevice::Touch,
        }
    }

    /// Returns the name that the player sees in menus and prompts, in capitals.
    pub fn label(self) -> String {
        if let Self::Key(key) = self
            && let Some(character) = keyboard_layout::character_on(key)
        {
            return character.to_uppercase().to_string();
        }
        let fixed_label = match self {
            Self::Key(KeyCode::Escape) => Some("ESC"),
            Self::Key(KeyCode::Apostrophe) => Some("'"),
            Self::Key(KeyCode::GraveAccent) => Some("`"),
            Self::Key(KeyCode::Slash) => Some("/"),
            Self::Key(KeyCode::World1 | KeyCode::World2) => Some("<"),
            Self::Mouse(button) => find_label(&MOUSE_BUTTONS, button),
            Self::Pad(button) => find_label(&PAD_BUTTONS, button),
            _ => None,
        };
        match fixed_label {
            Some(label) => label.to_owned(),
            // For example, `Key1` is shown as "1", and `Kp1` as "NUM 1".
            None => String::from(self).replace("Key", "").replace("Kp", "Num ").to_uppercase(),
        }
    }
}

fn find_label<T: PartialEq>(labels: &[(T, &'static str)], button: T) -> Option<&'static str> {
    labels.iter().find(|(labelled, _)| *labelled == button).map(|(_, label)| *label)
}

/// Gives the button's name in the settings file, such as `Space`, `MouseLeft` or `PadSouth`.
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

/// Parses a name from the settings file, in any letter case. A single character means its key.
impl TryFrom<String> for Button {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all_named()
            .find(|button| String::from(*button).eq_ignore_ascii_case(&name))
            .or_else(|| name.parse::<char>().ok().map(Self::from_letter))
            .ok_or_else(|| format!("no key or button is called {name:?}"))
    }
}
