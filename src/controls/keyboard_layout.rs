//! Finds what is printed on a key.
//!
//! On Windows, on macOS and in a browser, a key code names a position on a US keyboard. That suits
//! flying, as W, A, S and D stay under one hand. But prompts and the editor's shortcuts have to go
//! by the letters. On X11 the key codes are the letters already.

use macroquad::miniquad::KeyCode;

use super::Button;
use crate::platform::CHARACTER_AT_POSITION;

/// The keys whose characters vary with the layout, by rows, from the left. A key's index here is
/// how the platform is asked about it.
#[rustfmt::skip]
const POSITIONS: [KeyCode; 36] = {
    use KeyCode::*;
    [
        Minus, Equal,
        Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket,
        A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backslash,
        Z, X, C, V, B, N, M, Comma, Period, Slash,
    ]
};

/// Returns the character that `key` types with no modifier, if the platform says so.
pub fn character_on(key: KeyCode) -> Option<char> {
    let index = POSITIONS.iter().position(|position| *position == key)?;
    CHARACTER_AT_POSITION(index).filter(|it| !it.is_control() && !it.is_whitespace())
}

/// Returns the key code that a shortcut should take `key` for.
pub fn shortcut_key(key: KeyCode) -> KeyCode {
    shortcut_key_with(key, character_on(key))
}

fn shortcut_key_with(key: KeyCode, character: Option<char>) -> KeyCode {
    match character.map(Button::from_letter) {
        Some(Button::Key(letter_key)) => letter_key,
        Some(Button::Letter(',')) => KeyCode::Comma,
        Some(Button::Letter('.')) => KeyCode::Period,
        // In any other script, shortcuts stay where they are on a US keyboard.
        _ => key,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_follow_latin_letters_and_otherwise_stay_in_place() {
        use KeyCode::*;
        let cases = [
            (Y, 'z', Z),
            (Q, 'a', A),
            (Semicolon, 'm', M),
            (M, ',', Comma),
            (Z, 'я', Z),
            (S, 'σ', S),
        ];
        for (position, character, expected) in cases {
            assert_eq!(shortcut_key_with(position, Some(character)), expected);
        }
    }
}
