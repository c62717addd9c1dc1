//! Menu rows that show and change one of the player's settings: choices, toggles and sliders.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use crate::profile::Settings;
use crate::screens::Game;
use crate::screens::menu::{Adjustment, MenuRow};

/// How many presses take a percentage from one end of its range to the other.
const PERCENT_STEPS: f64 = 10.0;

/// Selects the field of [`Settings`] that a row reads and writes.
pub type SettingField<T> = fn(&mut Settings) -> &mut T;

fn current_value<T: Clone>(game: &Game, field: SettingField<T>) -> T {
    // `field` needs a mutable reference, so it is given a copy of the settings.
    field(&mut game.settings.value.clone()).clone()
}

/// A row that cycles through `choices`, each of which is a value and its label.
pub fn choice_row<T: Clone + PartialEq + 'static>(
    game: &Game,
    label: &str,
    field: SettingField<T>,
    choices: Vec<(T, String)>,
) -> MenuRow {
    let current = current_value(game, field);
    let index = choices.iter().position(|(value, _)| *value == current).unwrap_or(0);
    let current_label = choices[index].1.clone();
    MenuRow::adjustable(label, &current_label, move |game, adjustment| {
        let new_index = match adjustment {
            Adjustment::Previous => (index + choices.len() - 1) % choices.len(),
            Adjustment::Next | Adjustment::SetTo(_) => (index + 1) % choices.len(),
        };
        let (new_value, _) = choices[new_index].clone();
        game.change_settings(move |settings| *field(settings) = new_value.clone());
    })
}

/// A row that cycles through the variants of an enum, which are labelled with their names.
pub fn enum_row<T: Copy + Debug + PartialEq + 'static>(
    game: &Game,
    label: &str,
    field: SettingField<T>,
    variants: &[T],
) -> MenuRow {
    let choices = variants.iter().map(|variant| (*variant, format!("{variant:?}"))).collect();
    choice_row(game, label, field, choices)
}

pub fn toggle_row(game: &Game, label: &str, field: SettingField<bool>) -> MenuRow {
    choice_row(game, label, field, vec![(false, "Off".to_owned()), (true, "On".to_owned())])
}

/// A row that moves a number through `range` by `step` at a time, with a meter under it.
pub fn slider_row(
    game: &Game,
    label: &str,
    field: SettingField<f64>,
    range: RangeInclusive<f64>,
    step: f64,
    format_value: fn(f64) -> String,
) -> MenuRow {
    let current = current_value(game, field);
    let (min, max) = range.into_inner();
    let on_adjust = move |game: &mut Game, adjustment| {
        let stepped = match adjustment {
            Adjustment::Previous => current - step,
            Adjustment::Next => current + step,
            Adjustment::SetTo(fraction) => {
                min + (f64::from(fraction) * (max - min) / step).round() * step
            }
        };
        // Rounding to hundredths keeps floating-point error out of the settings file.
        let new_value = (stepped.clamp(min, max) * 100.0).round() / 100.0;
        game.change_settings(move |settings| *field(settings) = new_value);
    };
    let fraction = (current - min) / (max - min);
    MenuRow::adjustable(label, &format_value(current), on_adjust).meter(fraction as f32)
}

/// A slider for a fraction, which is shown as a percentage.
pub fn percent_row(
    game: &Game,
    label: &str,
    field: SettingField<f64>,
    range: RangeInclusive<f64>,
) -> MenuRow {
    let step = (range.end() - range.start()) / PERCENT_STEPS;
    slider_row(game, label, field, range, step, |fraction| format!("{:.0}%", fraction * 100.0))
}
