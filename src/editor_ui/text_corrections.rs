//! Corrects what egui's text fields receive, where egui-miniquad misreads the keyboard.
//!
//! - X11 reports the modifiers as they were before each key, so egui is one key late in seeing Ctrl
//!   go down or up. It types the letter of a shortcut, and drops the first letter after it.
//! - Windows reports AltGr as Ctrl with Alt. egui drops what that types, and runs a shortcut.
//! - Except on X11, keys are known by position, so Ctrl+Z would not be on the key that says Z.

use egui_macroquad::egui::{self, Event};
use macroquad::miniquad::{KeyCode, KeyMods};

use crate::controls::{Button, keyboard_layout};

#[derive(Default)]
pub struct TextCorrections {
    /// Whether egui believes that Ctrl is down.
    egui_sees_ctrl: bool,
    /// The characters of this frame that egui will type, although they were shortcuts.
    wrongly_typed: String,
    /// The characters of this frame that egui will drop, although they were typed.
    wrongly_dropped: String,
    /// The keys that were pressed with AltGr in this frame.
    alt_gr_keys: Vec<KeyCode>,
}

impl TextCorrections {
    pub fn note_key(&mut self, key: KeyCode, reported: KeyMods, is_down: bool) {
        self.egui_sees_ctrl = reported.ctrl;
        if is_down && reported.ctrl && reported.alt {
            self.alt_gr_keys.push(key);
        }
    }

    pub fn note_character(&mut self, character: char, modifiers: KeyMods) {
        if character.is_control() {
            return;
        }
        let is_shortcut = modifiers.ctrl && !modifiers.alt;
        if self.egui_sees_ctrl && !is_shortcut {
            self.wrongly_dropped.push(character);
        } else if !self.egui_sees_ctrl && is_shortcut {
            self.wrongly_typed.push(character);
        }
    }

    pub fn correct(&mut self, events: &mut Vec<Event>) {
        for character in std::mem::take(&mut self.wrongly_typed).chars() {
            remove_last(events, |event| *event == Event::Text(character.into()));
        }
        for key in self.alt_gr_keys.drain(..) {
            remove_last(events, |event| match (key, event) {
                (KeyCode::X, Event::Cut) | (KeyCode::C, Event::Copy) => true,
                // egui-miniquad pastes by typing what is on the clipboard.
                (KeyCode::V, Event::Text(text)) => {
                    macroquad::miniquad::window::clipboard_get().as_ref() == Some(text)
                }
                (_, Event::Key { modifiers, pressed, .. }) => {
                    *pressed && modifiers.ctrl && modifiers.alt
                }
                _ => false,
            });
        }
        for event in events.iter_mut() {
            if let Event::Key { key, .. } = event {
                *key = key_by_letter(*key).unwrap_or(*key);
            }
        }

        if !self.wrongly_dropped.is_empty() {
            let last_shortcut = events.iter().rposition(
                |event| matches!(event, Event::Key { modifiers, .. } if modifiers.command),
            );
            let index = last_shortcut.map_or(0, |index| index + 1);
            events.insert(index, Event::Text(std::mem::take(&mut self.wrongly_dropped)));
        }
    }
}

fn remove_last(events: &mut Vec<Event>, is_wrong: impl Fn(&Event) -> bool) {
    if let Some(index) = events.iter().rposition(is_wrong) {
        events.remove(index);
    }
}

/// Returns the letter that is on the key in the position of `key`, if that is a letter's position.
fn key_by_letter(key: egui::Key) -> Option<egui::Key> {
    let Button::Key(position) = Button::from_letter(key.name().parse().ok()?) else { return None };
    egui::Key::from_name(&format!("{:?}", keyboard_layout::shortcut_key(position)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_gr_types_its_letter_and_runs_no_shortcut() {
        let alt_gr = KeyMods { ctrl: true, alt: true, ..KeyMods::default() };
        let mut corrections = TextCorrections::default();
        corrections.note_key(KeyCode::X, alt_gr, true);
        corrections.note_character('ź', alt_gr);

        let mut events = vec![Event::Cut];
        corrections.correct(&mut events);
        assert_eq!(events, [Event::Text("ź".to_owned())]);
    }
}
