//! Corrects what egui's text fields receive, where egui-miniquad misreads the keyboard.
//!
//! - X11 reports the modifiers as they were before each key, so egui is one key late in seeing Ctrl
//!   go down or up. It types the letter of a shortcut, and drops the first letter after it.
//! - Windows reports AltGr as Ctrl with Alt. egui drops what that types, and runs a shortcut.
//! - Except on X11, keys are known by position, so Ctrl+Z would not be on the key that says Z.

use egui_macroquad::egui::{self, Event};
use macroquad::miniquad::window::clipboard_get;
use macroquad::miniquad::{KeyCode, KeyMods};

#[derive(Default)]
pub struct TextCorrections {
    /// Whether egui believes that Ctrl is down.
    egui_sees_ctrl: bool,
    /// The characters of this frame that egui will type, although they were shortcuts.
    wrongly_typed: String,
    /// The characters of this frame that egui will drop, although they were typed.
    wrongly_dropped: String,
    /// The keys of this frame for which egui will run the wrong shortcut, each with the shortcut
    /// that was meant, if one was.
    misread_keys: Vec<(KeyCode, Option<Event>)>,
}

impl TextCorrections {
    /// Call this whenever a key goes down or up.
    pub fn note_modifiers(&mut self, reported: KeyMods) {
        self.egui_sees_ctrl = reported.ctrl;
    }

    /// Notes a press of the key at `position`, which the keyboard's layout labels as `printed`.
    pub fn note_press(&mut self, position: KeyCode, printed: KeyCode, reported: KeyMods) {
        let has_command = if cfg!(target_os = "macos") { reported.logo } else { reported.ctrl };
        if reported.ctrl && reported.alt {
            self.misread_keys.push((position, None));
        } else if has_command && printed != position {
            self.misread_keys.push((position, shortcut_event(printed, reported.shift)));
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
        // The newest goes first, so that no search can find an event that was corrected already.
        let mut end = events.len();
        for (position, meant) in self.misread_keys.drain(..).rev() {
            let index = events[..end].iter().rposition(|event| is_shortcut_of(position, event));
            let wrong_events = index.map_or(end..end, |index| index..index + 1);
            end = wrong_events.start;
            events.splice(wrong_events, meant);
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

/// Returns the event that egui-miniquad makes of `key` with Ctrl, or with Command on macOS.
fn shortcut_event(key: KeyCode, shift: bool) -> Option<Event> {
    match key {
        KeyCode::X => Some(Event::Cut),
        KeyCode::C => Some(Event::Copy),
        // It pastes by typing what is on the clipboard.
        KeyCode::V => clipboard_get().map(Event::Text),
        // The two libraries name keys alike, except that miniquad's `Key1` is egui's `1`.
        _ => Some(Event::Key {
            key: egui::Key::from_name(format!("{key:?}").trim_start_matches("Key"))?,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers { shift, ..egui::Modifiers::COMMAND },
        }),
    }
}

fn is_shortcut_of(key: KeyCode, event: &Event) -> bool {
    match (shortcut_event(key, false), event) {
        (Some(Event::Key { key: expected, .. }), Event::Key { key, pressed, modifiers, .. }) => {
            *key == expected && *pressed && (modifiers.command || modifiers.ctrl)
        }
        (expected, _) => expected.as_ref() == Some(event),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_gr_types_its_letter_and_runs_no_shortcut() {
        let alt_gr = KeyMods { ctrl: true, alt: true, ..KeyMods::default() };
        let mut corrections = TextCorrections::default();
        corrections.note_modifiers(alt_gr);
        corrections.note_press(KeyCode::X, KeyCode::X, alt_gr);
        corrections.note_character('ź', alt_gr);

        let mut events = vec![Event::Cut];
        corrections.correct(&mut events);
        assert_eq!(events, [Event::Text("ź".to_owned())]);
    }

    #[test]
    fn shortcuts_follow_the_letters_of_dvorak_and_of_qwertz() {
        use KeyCode::*;
        let command = KeyMods { ctrl: true, logo: true, ..KeyMods::default() };
        let [ctrl_b, ctrl_i, ctrl_q, ctrl_y, ctrl_z] =
            [B, I, Q, Y, Z].map(|key| shortcut_event(key, false).unwrap());
        // Each case has the positions and letters of the keys, what egui got, and what was meant.
        let cases = [
            (vec![(I, C), (B, X)], vec![ctrl_i, ctrl_b], vec![Event::Copy, Event::Cut]),
            (vec![(X, Q)], vec![Event::Cut], vec![ctrl_q]),
            (vec![(Slash, Z)], vec![], vec![ctrl_z.clone()]),
            (vec![(Y, Z), (Z, Y)], vec![ctrl_y.clone(), ctrl_z.clone()], vec![ctrl_z, ctrl_y]),
        ];
        for (presses, mut events, meant) in cases {
            let mut corrections = TextCorrections::default();
            for (position, printed) in presses {
                corrections.note_press(position, printed, command);
            }
            corrections.correct(&mut events);
            assert_eq!(events, meant);
        }
    }
}
