//! Takes in what the window and the pads report.

use glam::{DVec2, Vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use serde::Deserialize;

use super::{Button, Controls, FrameEvents, InputAction, InputDevice, MenuCommand, PadButton};

/// A stick pushed this far is meant, and no drift.
const FIRM_PUSH: f64 = 0.6;
/// The pointer takes over after going this far, in halves of the window. A knock on the desk does not.
const POINTER_TAKES_OVER: f32 = 0.15;
/// A touchpad reports one stroke as dozens of turns of a wheel, so a menu takes one in this many seconds.
const WHEEL_SECONDS: f64 = 0.08;
/// macOS types these for the arrows and the function keys.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// The left stick: axis 0 is right and 1 is up.
    Stick {
        axis: usize,
        value: f64,
    },
    Unplugged,
}

impl Controls {
    /// `place` runs from -1 at the window's top left to 1 at its bottom right.
    pub fn set_mouse_position(&mut self, place: Vec2) {
        let moved = self.mouse.replace(place).map_or(0.0, |before| before.distance(place));
        if moved > 0.0 || self.active_device != InputDevice::Touch {
            self.pointer = place;
        }
        self.frame.has_pointer_moved = moved > 0.0;
        // The first report is a jump from nowhere.
        self.pointer_travel += moved.min(POINTER_TAKES_OVER / 2.0);
        if moved > 0.0 && self.pointer_travel > POINTER_TAKES_OVER {
            self.active_device = InputDevice::Mouse;
        }
    }

    pub fn handle_pad_event(&mut self, pad: usize, event: PadEvent) {
        let is_meant = match event {
            PadEvent::Pressed(_) => true,
            PadEvent::Stick { value, .. } => value.abs() > FIRM_PUSH,
            PadEvent::Released(_) | PadEvent::Unplugged => false,
        };
        if is_meant {
            if self.active_pad.replace(pad) != Some(pad) {
                self.let_go_of_pad();
            }
            self.set_active_device(InputDevice::Pad);
        }
        match event {
            _ if self.active_pad != Some(pad) => {}
            PadEvent::Pressed(button) => self.press(Button::Pad(button)),
            PadEvent::Released(button) => self.release(Button::Pad(button)),
            PadEvent::Stick { axis, value } => self.push_stick(axis, value),
            PadEvent::Unplugged => {
                self.let_go_of_pad();
                self.active_pad = None;
                if self.active_device == InputDevice::Pad {
                    (self.active_device, self.frame.is_interrupted) = (InputDevice::Keyboard, true);
                }
            }
        }
    }

    fn let_go_of_pad(&mut self) {
        self.held.retain(|button| button.device() != InputDevice::Pad);
        (self.stick, self.repeating) = (DVec2::ZERO, None);
    }

    fn push_stick(&mut self, axis: usize, value: f64) {
        let direction = |value: f64| {
            let [less, more] =
                [[MenuCommand::Left, MenuCommand::Right], [MenuCommand::Down, MenuCommand::Up]]
                    [axis];
            (value.abs() > FIRM_PUSH).then_some(if value > 0.0 { more } else { less })
        };
        match (direction(std::mem::replace(&mut self.stick[axis], value)), direction(value)) {
            (before, now) if before == now => {}
            (_, Some(command)) => self.push_menu_command(command),
            (_, None) => self.repeating = None,
        }
    }

    /// Makes it the device that steers, and that prompts name.
    pub fn set_active_device(&mut self, device: InputDevice) {
        (self.active_device, self.pointer_travel) = (device, 0.0);
    }

    pub(super) fn press(&mut self, button: Button) {
        let (action, command) =
            (self.settings.buttons.action_of(button), self.menu_command_of(button));
        // A hand on the keyboard may fire while the other steers with the mouse.
        let joins_mouse = self.active_device == InputDevice::Mouse
            && button.device() == InputDevice::Keyboard
            && action.is_some_and(|action| !InputAction::STEERING.contains(&action));
        if !joins_mouse {
            self.set_active_device(button.device());
        }
        self.held.retain(|held| *held != button);
        self.held.push(button);
        self.frame.buttons.push(button);
        self.pending_presses.retain(|earlier| Some(*earlier) != action);
        self.pending_presses.extend(action);
        command.into_iter().for_each(|command| self.push_menu_command(command));
    }

    pub(super) fn release(&mut self, button: Button) {
        self.held.retain(|held| *held != button);
        if self.repeating.map(|(command, _)| command) == self.menu_command_of(button) {
            self.repeating = None;
        }
    }

    /// Lets go of each key with no code, unless it types one of `letters_down`.
    pub(super) fn release_letters_except(&mut self, letters_down: &[char]) {
        let is_up = |button: &mut Button| {
            letters_down.iter().all(|letter| Button::from_letter(*letter) != *button)
        };
        for button in Vec::from_iter(self.held_without_code.extract_if(.., is_up)) {
            self.release(button);
        }
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, letter: char, _: KeyMods, is_repeat: bool) {
        self.frame.letter = Some(letter);
        // A key still held from flying types nothing.
        if self.is_typing && !is_repeat && !letter.is_control() && !PRIVATE_USE.contains(&letter) {
            self.frame.commands.push(MenuCommand::Type(letter));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        let button = match (key, self.frame.letter.take()) {
            (KeyCode::Unknown, Some(letter)) => Button::from_letter(letter),
            _ => Button::Key(key),
        };
        if key == KeyCode::Unknown && !self.held_without_code.contains(&button) {
            self.held_without_code.push(button);
        }
        if !is_repeat {
            self.press(button);
        } else if !self.held.contains(&button) {
            self.held.push(button);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        match key {
            #[cfg(target_os = "linux")]
            KeyCode::Unknown if self.held_without_code.len() > 1 => {
                self.release_letters_except(&super::x11::letters_down())
            }
            KeyCode::Unknown => self.release_letters_except(&[]),
            _ => self.release(Button::Key(key)),
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.press(Button::Mouse(button));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.release(Button::Mouse(button));
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 && self.wheel_wait <= 0.0 {
            self.wheel_wait = WHEEL_SECONDS;
            self.frame.commands.push(if up > 0.0 { MenuCommand::Up } else { MenuCommand::Down });
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.handle_touch(phase, finger, Vec2::new(x, y));
    }

    /// This is how a loss of focus arrives. The keys' releases will go to another window.
    fn window_minimized_event(&mut self) {
        (self.held, self.held_without_code, self.pending_presses, self.repeating) =
            Default::default();
        self.fingers.clear();
        self.frame = FrameEvents { is_interrupted: true, ..FrameEvents::default() };
    }

    /// With no window manager, being given the focus is reported as losing it and getting it back at once.
    fn window_restored_event(&mut self) {
        self.frame.is_interrupted = false;
    }
}
