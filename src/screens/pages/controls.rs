//! The options pages for the keyboard, the mouse and the gamepad.

use super::setting_rows::{percent_row, toggle_row};
use crate::controls::{Bindings, InputAction, InputDevice, Prompts};
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::{Game, cards};

pub fn controls_options(game: &Game) -> MenuPage {
    let rows = [
        MenuRow::submenu("Keys and buttons", bindings),
        toggle_row(game, "Auto-fire", |settings| &mut settings.controls.auto_fire),
        toggle_row(game, "Invert Y", |settings| &mut settings.controls.invert_y)
            .hint("Up dives and down climbs, on keys and sticks."),
        toggle_row(game, "Mouse steering", |settings| &mut settings.controls.mouse_steering)
            .hint("Move the mouse and the ship follows it, until you steer with a key."),
        percent_row(
            game,
            "Stick dead zone",
            |settings| &mut settings.controls.dead_zone,
            0.1..=0.5,
        )
        .hint("Raise it if the ship drifts."),
        toggle_row(game, "Rumble", |settings| &mut settings.controls.rumble),
    ];
    MenuPage {
        card: cards::controls(game.controls.prompts()),
        ..MenuPage::with_back_row("Controls", rows)
    }
}

/// The page on which actions are bound to keys and buttons.
fn bindings(game: &Game) -> MenuPage {
    let prompts = game.controls.prompts();
    let mut rows = Vec::from(InputAction::REBINDABLE.map(|action| binding_row(&prompts, action)));
    rows.push(MenuRow::new("Reset all", |game| {
        game.change_settings(|settings| settings.controls.buttons = Bindings::default());
        MenuAction::Stay
    }));
    MenuPage::with_back_row("Buttons", rows)
}

/// A row that rebinds `action`. It lists the gamepad's buttons while a gamepad is in use, and
/// otherwise the keys and mouse buttons.
fn binding_row(prompts: &Prompts, action: InputAction) -> MenuRow {
    let devices: &[InputDevice] = match prompts.device {
        InputDevice::Pad => &[InputDevice::Pad],
        _ => &[InputDevice::Keyboard, InputDevice::Mouse],
    };
    let button_labels: Vec<String> = devices
        .iter()
        .flat_map(|device| prompts.bindings.buttons_on_device(action, *device))
        .map(|button| button.label())
        .collect();
    MenuRow::new(&format!("{action:?}"), move |_| MenuAction::Rebind(action))
        .value(&button_labels.join(" / "))
        .hint("Choose it, then press a key, a mouse button or a pad's button.")
}
