//! Maps buttons to the commands that menus understand, and repeats a command while it is held.

use macroquad::miniquad::{KeyCode, MouseButton};

use super::{Button, Controls, InputAction, InputDevice, PadButton};

/// A held command first repeats after the delay, and then at the interval.
const REPEAT_DELAY_SECONDS: f64 = 0.4;
const REPEAT_INTERVAL_SECONDS: f64 = 0.09;

/// An instruction to a menu, from any input device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    Left,
    Right,
    Up,
    Down,
    /// Chooses the selected row.
    Confirm,
    Back,
    /// A mouse click or a tap, at [`Controls::pointer`].
    Click,
    /// Deletes the last character in a text field.
    Erase,
    /// Adds a character to a text field.
    Type(char),
}

impl MenuCommand {
    fn repeats_while_held(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down | Self::Erase)
    }
}

/// A command whose button or stick is being held.
pub(super) struct RepeatingCommand {
    pub command: MenuCommand,
    seconds_until_repeat: f64,
}

impl Controls {
    /// Returns the command that a button gives in menus. Some buttons are fixed, whatever the
    /// bindings. The keys that the player steers and fires with work as well, except while typing.
    pub(super) fn menu_command_of(&self, button: Button) -> Option<MenuCommand> {
        if let Some(command) = button.menu_command() {
            return Some(command);
        }
        if self.is_typing || button.device() != InputDevice::Keyboard {
            return None;
        }
        match self.settings.buttons.action_of(button)? {
            InputAction::Left => Some(MenuCommand::Left),
            InputAction::Right => Some(MenuCommand::Right),
            InputAction::Up => Some(MenuCommand::Up),
            InputAction::Down => Some(MenuCommand::Down),
            InputAction::Fire => Some(MenuCommand::Confirm),
            _ => None,
        }
    }

    /// Adds a command to this frame's. It ends any earlier repeat, and may start one of its own.
    pub(super) fn push_menu_command(&mut self, command: MenuCommand) {
        self.frame.menu_commands.push(command);
        self.repeating = command
            .repeats_while_held()
            .then_some(RepeatingCommand { command, seconds_until_repeat: REPEAT_DELAY_SECONDS });
    }

    pub(super) fn repeat_held_command(&mut self, elapsed_seconds: f64) {
        let Some(repeating) = &mut self.repeating else { return };
        // The time is capped so that one slow frame cannot turn a tap into a repeat.
        repeating.seconds_until_repeat -= elapsed_seconds.min(REPEAT_INTERVAL_SECONDS);
        if repeating.seconds_until_repeat <= 0.0 {
            repeating.seconds_until_repeat = REPEAT_INTERVAL_SECONDS;
            self.frame.menu_commands.push(repeating.command);
        }
    }
}

impl Button {
    /// Returns the command that this button always gives in menus, whatever it is bound to.
    pub fn menu_command(self) -> Option<MenuCommand> {
        use Button::{Key, Mouse, Pad, Touch};
        Some(match self {
            Key(KeyCode::Left) | Pad(PadButton::DPadLeft) => MenuCommand::Left,
            Key(KeyCode::Right) | Pad(PadButton::DPadRight) => MenuCommand::Right,
            Key(KeyCode::Up) | Pad(PadButton::DPadUp) => MenuCommand::Up,
            Key(KeyCode::Down) | Pad(PadButton::DPadDown) => MenuCommand::Down,
            Key(KeyCode::Enter | KeyCode::KpEnter) | Pad(PadButton::South) => MenuCommand::Confirm,
            Key(KeyCode::Escape) | Pad(PadButton::East | PadButton::Start) => MenuCommand::Back,
            Key(KeyCode::Backspace) | Pad(PadButton::West) => MenuCommand::Erase,
            Mouse(MouseButton::Left) => MenuCommand::Click,
            Mouse(MouseButton::Right) | Touch(InputAction::Pause) => MenuCommand::Back,
            _ => return None,
        })
    }
}
