//! The dialog that waits for a key or a button, and binds it to an action.

use glam::vec2;

use crate::controls::{Button, InputAction, InputDevice, MenuCommand, Prompts};
use crate::render::{Align, Canvas};
use crate::screens::Game;
use crate::screens::style::*;

/// A button that confirms or goes back in menus is bound only if it is held for this long. A tap is
/// far more likely the second half of a double click, or a wish to leave.
const HOLD_SECONDS: f64 = 0.7;

pub struct Rebind {
    action: InputAction,
    /// One of the menus' own buttons, and how long it has been held.
    held: Option<(Button, f64)>,
    /// Why the last button that was pressed has not been bound.
    explanation: String,
}

impl Rebind {
    pub fn new(action: InputAction) -> Self {
        Self { action, held: None, explanation: String::new() }
    }

    pub fn summary(&self) -> String {
        let prompt = format!("Press a key or a button for {}", self.action_name());
        if self.explanation.is_empty() { prompt } else { format!("{prompt}. {}", self.explanation) }
    }

    fn action_name(&self) -> String {
        format!("{:?}", self.action).to_uppercase()
    }

    /// Handles this frame's input. Returns the dialog if it is still open.
    pub fn update(mut self, game: &mut Game, seconds: f64) -> Option<Self> {
        if game.controls.was_pressed(InputAction::Pause) {
            return None;
        }
        if let Some(&button) = game.controls.buttons_pressed().first() {
            let needs_holding = matches!(
                button.menu_command(),
                Some(MenuCommand::Confirm | MenuCommand::Click | MenuCommand::Back)
            );
            if let Some(reason) = button.reason_not_to_bind() {
                self.explanation = reason.to_owned();
            } else if needs_holding {
                self.explanation = format!("To use {}, hold it down.", button.label());
                self.held = Some((button, 0.0));
            } else {
                self.bind(game, button);
                return None;
            }
        }

        let Some((button, held_seconds)) = self.held.take() else { return Some(self) };
        if !game.controls.is_held(button) {
            return (button.menu_command() != Some(MenuCommand::Back)).then_some(self);
        }
        if held_seconds >= HOLD_SECONDS {
            self.bind(game, button);
            return None;
        }
        self.held = Some((button, held_seconds + seconds));
        Some(self)
    }

    /// Binds `button`, and tells the player if that takes it from another action.
    fn bind(&self, game: &mut Game, button: Button) {
        let action = self.action;
        let previous_action = game.controls.settings.buttons.action_of(button);
        game.change_settings(move |settings| settings.controls.buttons.bind(action, button));

        let Some(loser) = previous_action.filter(|previous| *previous != action) else { return };
        let prompts = Prompts { device: button.device(), ..game.controls.prompts() };
        let (label, new_label) = (button.label(), prompts.button_label(loser));
        game.notify(format!("{label} has moved from {loser:?}, which is now {new_label}."));
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, prompts: &Prompts) {
        let center = canvas.size() / 2.0;
        let width = canvas.size().x - 2.0 * MARGIN;
        dim_screen(canvas, 0.82);
        let style = label_style(16.0, MUTED).centered();
        canvas.text_wrapped("PRESS A KEY OR A BUTTON FOR", center - vec2(0.0, 70.0), style, width);
        let style = heading_style(64.0, PINK).centered();
        canvas.text_fitted(&self.action_name(), center, style, width);
        if let Some((_, held_seconds)) = self.held {
            let fraction = (held_seconds / HOLD_SECONDS) as f32;
            draw_meter(canvas, center + vec2(0.0, 42.0), vec2(220.0, 4.0), fraction, ICE);
        }
        let style = label_style(14.0, EMBER).centered();
        canvas.text_wrapped(&self.explanation, center + vec2(0.0, 68.0), style, width);

        if prompts.device != InputDevice::Touch {
            let legend = [(prompts.confirm_and_back_labels()[1], "CANCEL")];
            draw_key_legend(canvas, center + vec2(0.0, 110.0), Align::Center, &legend);
        }
    }
}
