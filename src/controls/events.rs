//! Updates [`Controls`] from the raw events of the window and the gamepads.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use serde::Deserialize;

use super::{Button, Controls, FrameEvents, InputAction, InputDevice, MenuCommand, PadButton};

/// A stick that is pushed further than this is being moved on purpose, and is not just drifting.
const STICK_THRESHOLD: f64 = 0.6;
/// The mouse becomes the active device after moving this far, where the window is 2 units across.
/// An accidental nudge moves it less.
const MOUSE_TAKEOVER_DISTANCE: f32 = 0.15;
/// The wheel moves a menu at most once in this time, because a touchpad reports a single swipe as
/// dozens of wheel events.
const WHEEL_COOLDOWN_SECONDS: f64 = 0.08;
/// macOS reports the arrows and the function keys as characters in this range of Unicode.
const PRIVATE_USE_CHARACTERS: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// A change in a gamepad's state. In a browser it arrives as JSON from `web/page/pads.js`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// The left stick moved. Axis 0 points right and axis 1 points up, and `value` is from -1 to 1.
    Stick {
        axis: usize,
        value: f64,
    },
    Unplugged,
}

impl Controls {
    /// Records the mouse's position in this frame, in points from the top left of a window of
    /// `window_size`. A change of that size alone does not count as a move.
    pub fn set_mouse_position(&mut self, position: Vec2, window_size: Vec2) {
        let normalize = |position: Vec2| position / window_size.max(Vec2::ONE) * 2.0 - 1.0;
        let previous = self.mouse_position.replace(position).unwrap_or(position);
        let distance = normalize(previous).distance(normalize(position));
        let has_moved = distance > 0.0;
        self.frame.has_pointer_moved = has_moved;
        // A mouse that is lying still must not pull the pointer away from where a finger put it.
        if has_moved || self.active_device != InputDevice::Touch {
            self.pointer = normalize(position);
        }

        // The position jumps when the pointer first enters the window. Capping each step means that
        // one jump is never enough for the mouse to take over.
        self.mouse_travel += distance.min(MOUSE_TAKEOVER_DISTANCE / 2.0);
        if has_moved && self.mouse_travel > MOUSE_TAKEOVER_DISTANCE {
            self.active_device = InputDevice::Mouse;
        }
    }

    /// Handles an event from the gamepad with the id `pad`. A press or a firm push makes that
    /// gamepad the active one. Other events count only if they come from the active gamepad.
    pub fn handle_pad_event(&mut self, pad: usize, event: PadEvent) {
        let is_deliberate = match event {
            PadEvent::Pressed(_) => true,
            PadEvent::Stick { value, .. } => value.abs() > STICK_THRESHOLD,
            PadEvent::Released(_) | PadEvent::Unplugged => false,
        };
        if is_deliberate {
            if self.active_pad != Some(pad) {
                self.active_pad = Some(pad);
                self.reset_pad_state();
            }
            self.set_active_device(InputDevice::Pad);
        }
        if self.active_pad != Some(pad) {
            return;
        }

        match event {
            PadEvent::Pressed(button) => self.press(Button::Pad(button)),
            PadEvent::Released(button) => self.release(Button::Pad(button)),
            PadEvent::Stick { axis, value } => self.move_stick(axis, value),
            PadEvent::Unplugged => {
                self.reset_pad_state();
                self.active_pad = None;
                if self.active_device == InputDevice::Pad {
                    self.active_device = InputDevice::Keyboard;
                    self.frame.is_interrupted = true;
                }
            }
        }
    }

    /// Releases every gamepad button, and centres the stick.
    fn reset_pad_state(&mut self) {
        self.held.retain(|button| button.device() != InputDevice::Pad);
        self.stick = DVec2::ZERO;
        self.repeating = None;
    }

    /// Moves one axis of the stick. In menus, crossing the threshold acts like pressing the d-pad.
    fn move_stick(&mut self, axis: usize, value: f64) {
        let previous_direction = stick_direction(axis, self.stick[axis]);
        let direction = stick_direction(axis, value);
        self.stick[axis] = value;
        if direction != previous_direction {
            match direction {
                Some(command) => self.push_menu_command(command),
                None => self.repeating = None,
            }
        }
    }

    pub(super) fn press(&mut self, button: Button) {
        let action = self.settings.buttons.action_of(button);
        // A player may fire from the keyboard while steering with the mouse. Such a key must not
        // take the steering away from the mouse.
        let keeps_mouse_active = self.active_device == InputDevice::Mouse
            && button.device() == InputDevice::Keyboard
            && action.is_some_and(|action| !InputAction::STEERING.contains(&action));
        if !keeps_mouse_active {
            self.set_active_device(button.device());
        }

        self.frame.pressed_buttons.push(button);
        move_to_end(&mut self.held, button);
        if let Some(action) = action {
            move_to_end(&mut self.pending_presses, action);
        }
        if let Some(command) = self.menu_command_of(button) {
            self.push_menu_command(command);
        }
    }

    pub(super) fn release(&mut self, button: Button) {
        self.held.retain(|held| *held != button);
        let command = self.menu_command_of(button);
        self.repeating.take_if(|repeating| Some(repeating.command) == command);
    }

    /// Releases each held key that has no key code, unless it types one of `letters_still_down`.
    pub(super) fn release_letters_except(&mut self, letters_still_down: &[char]) {
        let is_released = |button: &mut Button| {
            letters_still_down.iter().all(|letter| Button::from_letter(*letter) != *button)
        };
        let released = Vec::from_iter(self.held_without_code.extract_if(.., is_released));
        for button in released {
            self.release(button);
        }
    }
}

/// Returns the menu direction in which one axis of a stick points, if it is past the threshold.
fn stick_direction(axis: usize, value: f64) -> Option<MenuCommand> {
    const DIRECTIONS: [[MenuCommand; 2]; 2] =
        [[MenuCommand::Left, MenuCommand::Right], [MenuCommand::Down, MenuCommand::Up]];
    let [negative, positive] = DIRECTIONS[axis];
    (value.abs() > STICK_THRESHOLD).then_some(if value > 0.0 { positive } else { negative })
}

/// Makes `item` the last element of `list`, and removes any earlier copy of it.
fn move_to_end<T: PartialEq>(list: &mut Vec<T>, item: T) {
    list.retain(|other| *other != item);
    list.push(item);
}

impl EventHandler for Controls {
    // The trait requires these two, but only input events are passed on to `Controls`.
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, letter: char, _: KeyMods, is_repeat: bool) {
        self.frame.typed_letter = Some(letter);
        let is_printable = !letter.is_control() && !PRIVATE_USE_CHARACTERS.contains(&letter);
        // Repeats are ignored, so that a key that is still held from flying types nothing.
        if self.is_typing && is_printable && !is_repeat {
            self.frame.menu_commands.push(MenuCommand::Type(letter));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        let button = match (key, self.frame.typed_letter.take()) {
            (KeyCode::Unknown, Some(letter)) => Button::from_letter(letter),
            _ => Button::Key(key),
        };
        if key == KeyCode::Unknown && !self.held_without_code.contains(&button) {
            self.held_without_code.push(button);
        }

        if !is_repeat {
            self.press(button);
        } else if !self.held.contains(&button) {
            // The key is down though it was taken to be up, as after a loss of focus.
            self.held.push(button);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        match key {
            // The event does not say which of the keys with no code came up, so X11 is asked.
            #[cfg(target_os = "linux")]
            KeyCode::Unknown if self.held_without_code.len() > 1 => {
                self.release_letters_except(&super::x11::letters_down());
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
        if up != 0.0 && self.wheel_cooldown <= 0.0 {
            self.wheel_cooldown = WHEEL_COOLDOWN_SECONDS;
            let command = if up > 0.0 { MenuCommand::Up } else { MenuCommand::Down };
            self.frame.menu_commands.push(command);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, finger_id: u64, x: f32, y: f32) {
        self.handle_touch(phase, finger_id, Vec2::new(x, y));
    }

    /// miniquad reports a loss of focus with this event. Everything is released now, because the
    /// real release events will go to another window.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.held_without_code.clear();
        self.pending_presses.clear();
        self.fingers.clear();
        self.repeating = None;
        self.frame = FrameEvents { is_interrupted: true, ..FrameEvents::default() };
    }

    /// With no window manager, gaining the focus is reported as losing it and at once regaining it.
    /// That should not pause the game, so an interruption in the same frame is cancelled.
    fn window_restored_event(&mut self) {
        self.frame.is_interrupted = false;
        self.frame.has_regained_focus = true;
    }
}
