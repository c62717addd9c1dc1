//! The options for keys, mouse and gamepad.

use super::options::{percent_row, toggle_row};
use crate::controls::{Bindings, InputAction, InputDevice};
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::{Game, cards};

pub fn controls(game: &Game) -> MenuPage {
    let rows = [
        MenuRow::submenu("Keys and buttons", buttons),
        toggle_row(game, "Auto-fire", |it| &mut it.controls.auto_fire),
        toggle_row(game, "Invert Y", |it| &mut it.controls.invert_y)
            .hint("Up dives and down climbs, on keys and sticks."),
        toggle_row(game, "Mouse steering", |it| &mut it.controls.mouse_steering)
            .hint("Move the mouse and the ship follows it, until you steer with a key."),
        percent_row(game, "Stick dead zone", |it| &mut it.controls.dead_zone, 0.1..=0.5)
            .hint("Raise it if the ship drifts."),
        toggle_row(game, "Rumble", |it| &mut it.controls.rumble),
    ];
    MenuPage {
        card: Some(cards::controls(game.controls.prompts())),
        ..MenuPage::with_back_row("Controls", rows)
    }
}

fn buttons(game: &Game) -> MenuPage {
    let prompts = game.controls.prompts();
    let devices = if prompts.device == InputDevice::Pad {
        &[InputDevice::Pad][..]
    } else {
        &[InputDevice::Keyboard, InputDevice::Mouse]
    };
    let rows = InputAction::REBINDABLE.map(|action| {
        let buttons =
            devices.iter().flat_map(|device| prompts.bindings.buttons_on_device(action, *device));
        let names: Vec<String> = buttons.map(|button| button.label()).collect();
        let row = MenuRow::new(&format!("{action:?}"), move |_| MenuAction::Rebind(action));
        row.value(&names.join(" / "))
            .hint("Choose it, then press a key, a mouse button or a pad's button.")
    });
    let reset = MenuRow::new("Reset all", |game| {
        game.change_settings(|settings| settings.controls.buttons = Bindings::default());
        MenuAction::Stay
    });
    MenuPage::with_back_row("Buttons", rows.into_iter().chain([reset]))
}
