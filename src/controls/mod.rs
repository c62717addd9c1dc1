//! From keys, mouse, pads and fingers to commands for menus, and to one [`crate::sim::Input`] a tick.

mod bindings;
mod button;
mod events;
mod flying;
#[cfg_attr(target_family = "wasm", path = "pads.web.rs")]
mod pads;
#[cfg(test)]
mod tests;
mod touch;
#[cfg(target_os = "linux")]
mod x11;

use glam::{DVec2, Vec2};
use macroquad::miniquad::{KeyCode, MouseButton};

pub use bindings::{Action, Bindings, Prompts};
pub use button::{Button, Device, Pad};
use events::PadEvent;
pub use pads::Pads;
use touch::Finger;
pub use touch::{STICK_REACH, TouchKeys, TouchScreen};

use crate::content::format::table;

/// A held direction repeats in menus after the first of these, and then after each of the second.
const REPEAT_SECONDS: [f64; 2] = [0.4, 0.09];

table! {
    /// The player's choices about controls.
    pub struct Handling {
        invert_y: bool,
        auto_fire: bool,
        mouse_steering: bool = true,
        /// The share of a stick's travel that does nothing.
        #[schemars(range(min = 0.1, max = 0.5))]
        dead_zone: f64 = 0.2,
        rumble: bool = true,
        buttons: Bindings,
    }
}

/// What a menu is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    Click,
    Erase,
    Type(char),
}

#[derive(Default)]
pub struct Controls {
    pub handling: Handling,
    /// While text is being entered, letters are only letters.
    pub is_typing: bool,
    pub touch_screen: TouchScreen,
    /// In the order in which they went down.
    held: Vec<Button>,
    /// Those of `held` that have no code, so that their release does not say which it was.
    held_by_letter: Vec<Button>,
    /// Pressed and not yet taken by a tick. A frame may hold no tick, or a whole tap.
    latched: Vec<Action>,
    key_steer: [f64; 2],
    /// The pad that was last used on purpose. The others are ignored, however they drift.
    pad: Option<usize>,
    stick: DVec2,
    /// From -1 at the window's top left to 1 at its bottom right.
    mouse: Option<Vec2>,
    /// Likewise: where the mouse is, or where a finger last pointed.
    pointer: Vec2,
    /// How far the pointer has gone since anything else steered.
    pointer_travel: f32,
    fingers: Vec<Finger>,
    device: Device,
    /// The direction that is held, and the seconds until it repeats.
    repeating: Option<(Command, f64)>,
    /// Seconds until the wheel counts again.
    wheel_wait: f64,
    frame: Frame,
}

/// What has happened in this frame.
#[derive(Default)]
struct Frame {
    buttons: Vec<Button>,
    commands: Vec<Command>,
    /// It arrives just before its key.
    letter: Option<char>,
    has_pointer_moved: bool,
    is_interrupted: bool,
}

impl Controls {
    /// `seconds` have passed since the last.
    pub fn begin_frame(&mut self, seconds: f64) {
        self.frame = Frame::default();
        self.wheel_wait -= seconds;
        if let Some((command, wait)) = &mut self.repeating {
            *wait -= seconds.min(REPEAT_SECONDS[1]);
            if *wait <= 0.0 {
                *wait = REPEAT_SECONDS[1];
                self.frame.commands.push(*command);
            }
        }
    }

    pub fn commands(&self) -> &[Command] {
        &self.frame.commands
    }

    pub fn buttons_pressed(&self) -> &[Button] {
        &self.frame.buttons
    }

    pub fn was_pressed(&self, action: Action) -> bool {
        self.frame
            .buttons
            .iter()
            .any(|button| self.handling.buttons.action_of(*button) == Some(action))
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    pub fn is_clicking(&self) -> bool {
        self.is_held(Button::Mouse(MouseButton::Left))
    }

    pub fn device(&self) -> Device {
        self.device
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    pub fn is_pointer_in_use(&self) -> bool {
        self.device == Device::Mouse || self.pointer_travel > 0.0
    }

    pub fn has_pointer_moved(&self) -> bool {
        self.frame.has_pointer_moved
    }

    /// The window lost the focus, or the pad in use was unplugged.
    pub fn is_interrupted(&self) -> bool {
        self.frame.is_interrupted
    }

    pub fn prompts(&self) -> Prompts {
        Prompts { device: self.device, bindings: self.handling.buttons.clone() }
    }

    /// The pad to shake, if there is one and the player likes that.
    pub fn pad_to_rumble(&self) -> Option<usize> {
        self.pad.filter(|_| self.device == Device::Pad && self.handling.rumble)
    }

    /// Menus answer to these whatever the bindings, and to the player's own steering and fire keys.
    fn command_of(&self, button: Button) -> Option<Command> {
        Some(match button {
            Button::Key(KeyCode::Left) | Button::Pad(Pad::DPadLeft) => Command::Left,
            Button::Key(KeyCode::Right) | Button::Pad(Pad::DPadRight) => Command::Right,
            Button::Key(KeyCode::Up) | Button::Pad(Pad::DPadUp) => Command::Up,
            Button::Key(KeyCode::Down) | Button::Pad(Pad::DPadDown) => Command::Down,
            Button::Key(KeyCode::Enter | KeyCode::KpEnter) | Button::Pad(Pad::South) => {
                Command::Confirm
            }
            Button::Key(KeyCode::Escape) | Button::Pad(Pad::East | Pad::Start) => Command::Back,
            Button::Key(KeyCode::Backspace) | Button::Pad(Pad::West) => Command::Erase,
            Button::Mouse(MouseButton::Left) => Command::Click,
            Button::Mouse(MouseButton::Right) | Button::Touch(Action::Pause) => Command::Back,
            _ if self.is_typing || button.device() != Device::Keyboard => return None,
            _ => match self.handling.buttons.action_of(button)? {
                Action::Left => Command::Left,
                Action::Right => Command::Right,
                Action::Up => Command::Up,
                Action::Down => Command::Down,
                Action::Fire => Command::Confirm,
                _ => return None,
            },
        })
    }

    fn command(&mut self, command: Command) {
        self.frame.commands.push(command);
        let repeats = matches!(
            command,
            Command::Left | Command::Right | Command::Up | Command::Down | Command::Erase
        );
        self.repeating = repeats.then_some((command, REPEAT_SECONDS[0]));
    }
}
