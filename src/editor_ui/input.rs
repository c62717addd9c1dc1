//! Collects keyboard and mouse events in the order in which they happened.
//!
//! The view and the plan cannot use egui's input, because that sums up each frame, and so would
//! lose a drag that starts and ends within one slow frame.

use std::sync::LazyLock;

use egui_macroquad::egui::{self, Pos2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::text_corrections::TextCorrections;
use crate::controls::{Button, keyboard_layout};
use crate::platform::Stopwatch;

/// macroquad cannot end a subscription to input, so every editor that is opened shares this one.
static SUBSCRIBER_ID: LazyLock<usize> = LazyLock::new(register_input_subscriber);

/// How far miniquad says that the wheel has moved for one notch. A trackpad reports each stroke as
/// dozens of smaller moves.
const WHEEL_NOTCH: f32 = cfg_select! {
    windows => 120.0,
    target_os = "macos" => 10.0,
    _ => 1.0,
};
/// A move after a pause this long is a notch, however small. macOS reports a slow one as tiny.
const WHEEL_PAUSE_SECONDS: f64 = 0.15;

/// The modifier keys that are held down.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    /// This is the Command key on macOS.
    pub ctrl: bool,
    pub shift: bool,
}

#[derive(Clone, Copy)]
pub enum InputEvent {
    PointerMoved(Pos2),
    ButtonPressed(MouseButton, Pos2, Modifiers),
    /// A mouse button was released, or the window lost the focus.
    ButtonReleased,
    /// The number is 1 for a notch away from the user, and -1 for one towards them.
    WheelTurned(f32, Modifiers),
    KeyPressed(KeyCode, Modifiers),
}

/// Receives miniquad's events, and queues them for the editor.
#[derive(Default)]
pub struct InputQueue {
    events: Vec<InputEvent>,
    modifiers: Modifiers,
    pixels_per_point: f32,
    /// The last character typed. miniquad sends it just before the press of the key that typed it.
    last_character: Option<char>,
    /// How far the wheel has moved since its last notch.
    wheel_travel: f32,
    since_wheel_moved: Option<Stopwatch>,
    text_corrections: TextCorrections,
}

impl InputQueue {
    /// Makes an empty queue, and discards the events that macroquad has collected so far.
    pub fn new() -> Self {
        repeat_all_miniquad_input(&mut Self::default(), *SUBSCRIBER_ID);
        Self::default()
    }

    /// Returns the events since the last call. It also corrects egui's input for this frame where
    /// egui is wrong about the modifier keys.
    pub fn take_events(&mut self, context: &egui::Context) -> Vec<InputEvent> {
        self.pixels_per_point = context.pixels_per_point();
        repeat_all_miniquad_input(self, *SUBSCRIBER_ID);
        context.input_mut(|input| {
            input.modifiers.shift = self.modifiers.shift;
            self.text_corrections.correct(&mut input.events);
        });
        std::mem::take(&mut self.events)
    }

    fn pixels_to_points(&self, x: f32, y: f32) -> Pos2 {
        egui::pos2(x, y) / self.pixels_per_point
    }

    /// On X11, `reported` is the state from before this key, so for a modifier key itself the
    /// state is taken from `is_down`.
    fn update_modifiers(&mut self, key: KeyCode, reported: KeyMods, is_down: bool) {
        let (reported_ctrl, ctrl_keys) = if cfg!(target_os = "macos") {
            (reported.logo, [KeyCode::LeftSuper, KeyCode::RightSuper])
        } else {
            // Windows reports AltGr, which types characters such as @, as Ctrl with Alt.
            (reported.ctrl && !reported.alt, [KeyCode::LeftControl, KeyCode::RightControl])
        };
        let shift_keys = [KeyCode::LeftShift, KeyCode::RightShift];

        self.modifiers.ctrl = if ctrl_keys.contains(&key) { is_down } else { reported_ctrl };
        self.modifiers.shift = if shift_keys.contains(&key) { is_down } else { reported.shift };
        self.text_corrections.note_modifiers(reported);
    }

    /// Turns moves of the wheel into notches. `pause_seconds` is the time since the last move.
    fn move_wheel(&mut self, distance: f32, pause_seconds: f64) {
        self.wheel_travel += distance;
        let follows_pause = pause_seconds > WHEEL_PAUSE_SECONDS;
        if distance != 0.0 && (follows_pause || self.wheel_travel.abs() >= WHEEL_NOTCH) {
            self.wheel_travel = 0.0;
            self.events.push(InputEvent::WheelTurned(distance.signum(), self.modifiers));
        }
    }
}

impl EventHandler for InputQueue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        // Each move during a drag loads the level again, so consecutive moves are merged into one.
        self.events.pop_if(|last| matches!(last, InputEvent::PointerMoved(_)));
        self.events.push(InputEvent::PointerMoved(self.pixels_to_points(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let position = self.pixels_to_points(x, y);
        self.events.push(InputEvent::ButtonPressed(button, position, self.modifiers));
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.events.push(InputEvent::ButtonReleased);
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        let pause = self.since_wheel_moved.replace(Stopwatch::start());
        self.move_wheel(y, pause.map_or(f64::INFINITY, |it| it.elapsed().as_secs_f64()));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _is_repeat: bool) {
        self.last_character = Some(character);
        self.text_corrections.note_character(character, modifiers);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _is_repeat: bool) {
        self.update_modifiers(key, modifiers, true);
        let printed_key = keyboard_layout::shortcut_key(key);
        self.text_corrections.note_press(key, printed_key, modifiers);
        // On a keyboard layout such as Russian, a letter key is known only by what it types.
        let key = match (key, self.last_character.take().map(Button::from_letter)) {
            (KeyCode::Unknown, Some(Button::Key(latin_key))) => latin_key,
            _ => printed_key,
        };
        self.events.push(InputEvent::KeyPressed(key, self.modifiers));
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.update_modifiers(key, modifiers, false);
    }

    /// miniquad calls this when the window loses the focus. The window will not hear of keys and
    /// buttons being released after that, so they all count as released now.
    fn window_minimized_event(&mut self) {
        self.modifiers = Modifiers::default();
        self.events.push(InputEvent::ButtonReleased);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_on_a_trackpad_counts_by_its_length_and_not_by_its_events() {
        let mut queue = InputQueue::default();
        for _ in 0..40 {
            queue.move_wheel(WHEEL_NOTCH / 16.0, 0.01);
        }
        assert_eq!(queue.events.len(), 2);

        queue.move_wheel(WHEEL_NOTCH / 16.0, 1.0);
        assert_eq!(queue.events.len(), 3, "a move after a pause is a notch");
    }

    #[test]
    fn alt_gr_is_not_ctrl() {
        let mut queue = InputQueue::default();
        let alt_gr = KeyMods { ctrl: true, alt: true, ..KeyMods::default() };
        queue.key_down_event(KeyCode::Q, alt_gr, false);
        assert!(matches!(queue.events[..], [InputEvent::KeyPressed(_, held)] if !held.ctrl));
    }
}
