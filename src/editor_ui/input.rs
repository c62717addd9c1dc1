//! Keys and mouse in the order in which they happened. egui sums a frame's input up, which would
//! lose a drag that starts and ends within one slow frame.

use std::sync::LazyLock;

use egui_macroquad::egui::{self, Pos2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::controls::Button;

/// macroquad never ends a subscription, so every editor shares one.
static SUBSCRIPTION: LazyLock<usize> = LazyLock::new(register_input_subscriber);

#[derive(Clone, Copy, Default)]
pub struct Held {
    /// Ctrl, or Command on macOS.
    pub ctrl: bool,
    pub shift: bool,
}

#[derive(Clone, Copy)]
pub enum Event {
    Moved(Pos2),
    Pressed(MouseButton, Pos2, Held),
    Released,
    /// 1 for a notch away from the user.
    Wheel(f32, Held),
    Key(KeyCode, Held),
}

#[derive(Default)]
pub struct Input {
    pub held: Held,
    events: Vec<Event>,
    pixels_per_point: f32,
    /// It arrives just before its key.
    letter: Option<char>,
    /// X11 reports the modifiers as they were before a key, so egui is one key behind on Ctrl. It
    /// types the letter of a shortcut, and drops the first letter after one.
    egui_holds_ctrl: bool,
    stray: String,
    dropped: String,
}

impl Input {
    /// Whatever has queued up so far is passed over.
    pub fn new() -> Self {
        repeat_all_miniquad_input(&mut Self::default(), *SUBSCRIPTION);
        Self::default()
    }

    /// What has happened since the last call. It also puts egui right about Ctrl.
    pub fn take(&mut self, context: &egui::Context) -> Vec<Event> {
        self.pixels_per_point = context.pixels_per_point();
        repeat_all_miniquad_input(self, *SUBSCRIPTION);
        let (stray, dropped) = (std::mem::take(&mut self.stray), std::mem::take(&mut self.dropped));
        context.input_mut(|input| {
            input.modifiers.shift = self.held.shift;
            for letter in stray.chars().map(|letter| egui::Event::Text(letter.into())) {
                if let Some(index) = input.events.iter().rposition(|event| *event == letter) {
                    input.events.remove(index);
                }
            }
            if !dropped.is_empty() {
                let is_chord =
                    |event: &egui::Event| matches!(event, egui::Event::Key { modifiers, .. } if modifiers.command);
                let after = input.events.iter().rposition(is_chord).map_or(0, |chord| chord + 1);
                input.events.insert(after, egui::Event::Text(dropped));
            }
        });
        std::mem::take(&mut self.events)
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        egui::pos2(x, y) / self.pixels_per_point
    }

    fn note_modifiers(&mut self, key: KeyCode, modifiers: KeyMods, is_down: bool) {
        let (ctrl, is_ctrl_key) = match cfg!(target_os = "macos") {
            true => (modifiers.logo, matches!(key, KeyCode::LeftSuper | KeyCode::RightSuper)),
            false => (modifiers.ctrl, matches!(key, KeyCode::LeftControl | KeyCode::RightControl)),
        };
        self.held.ctrl = if is_ctrl_key { is_down } else { ctrl };
        self.held.shift = if matches!(key, KeyCode::LeftShift | KeyCode::RightShift) {
            is_down
        } else {
            modifiers.shift
        };
        self.egui_holds_ctrl = modifiers.ctrl;
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        // Each move of a drag loads the level again, so only the last of a run is kept.
        self.events.pop_if(|last| matches!(last, Event::Moved(_)));
        self.events.push(Event::Moved(self.point(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.push(Event::Pressed(button, self.point(x, y), self.held));
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.events.push(Event::Released);
    }

    /// Platforms disagree on the size of a notch.
    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.events.push(Event::Wheel(up.signum(), self.held));
        }
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _: bool) {
        self.letter = Some(letter);
        match (self.egui_holds_ctrl, modifiers.ctrl) {
            _ if letter.is_control() => {}
            (true, false) => self.dropped.push(letter),
            // Ctrl with Alt is AltGr, which does type.
            (false, true) if !modifiers.alt => self.stray.push(letter),
            _ => {}
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.note_modifiers(key, modifiers, true);
        let key = match (key, self.letter.take().map(Button::from_letter)) {
            (KeyCode::Unknown, Some(Button::Key(latin))) => latin,
            _ => key,
        };
        self.events.push(Event::Key(key, self.held));
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.note_modifiers(key, modifiers, false);
    }

    /// The window has lost the focus, and will not hear what is let go.
    fn window_minimized_event(&mut self) {
        self.held = Held::default();
        self.events.push(Event::Released);
    }
}
