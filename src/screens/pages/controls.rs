//! The options for keys, mouse and gamepad.

use super::options::{percent, switch};
use crate::controls::{Action, Bindings, Device};
use crate::screens::menu::{Row, Sheet, Turn};
use crate::screens::{Game, cards};

pub fn controls(game: &Game) -> Sheet {
    let rows = [
        Row::opens("Keys and buttons", buttons),
        switch(game, "Auto-fire", |it| &mut it.controls.auto_fire),
        switch(game, "Invert Y", |it| &mut it.controls.invert_y)
            .hint("Up dives and down climbs, on keys and sticks."),
        switch(game, "Mouse steering", |it| &mut it.controls.mouse_steering)
            .hint("Move the mouse and the ship follows it, until you steer with a key."),
        percent(game, "Stick dead zone", |it| &mut it.controls.dead_zone, 0.1..=0.5)
            .hint("Raise it if the ship drifts."),
        switch(game, "Rumble", |it| &mut it.controls.rumble),
    ];
    Sheet {
        card: Some(cards::controls(game.controls.prompts())),
        ..Sheet::nested("Controls", rows)
    }
}

fn buttons(game: &Game) -> Sheet {
    let prompts = game.controls.prompts();
    let devices = if prompts.device == Device::Pad {
        &[Device::Pad][..]
    } else {
        &[Device::Keyboard, Device::Mouse]
    };
    let rows = Action::REBINDABLE.map(|action| {
        let buttons = devices.iter().flat_map(|device| prompts.bindings.on(action, *device));
        let names: Vec<String> = buttons.map(|button| button.label()).collect();
        let row = Row::new(&format!("{action:?}"), move |_| Turn::Bind(action));
        row.value(&names.join(" / "))
            .hint("Choose it, then press a key, a mouse button or a pad's button.")
    });
    let reset = Row::new("Reset all", |game| {
        game.change_settings(|settings| settings.controls.buttons = Bindings::default());
        Turn::Stay
    });
    Sheet::nested("Buttons", rows.into_iter().chain([reset]))
}
