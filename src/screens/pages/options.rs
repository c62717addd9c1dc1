//! The options, and the kinds of row that they are made of.

use std::ops::RangeInclusive;

use super::controls::controls;
use crate::content::tuning::Difficulty;
use crate::profile::{MAX_NAME_CHARS, QualityChoice, Settings};
use crate::screens::Game;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow, TextPrompt};

/// Picks one of the settings.
pub type SettingField<T> = fn(&mut Settings) -> &mut T;

fn read<T: Clone>(game: &Game, field: SettingField<T>) -> T {
    field(&mut game.settings.value.clone()).clone()
}

fn choice_row<T: Clone + PartialEq + 'static>(
    game: &Game,
    label: &str,
    field: SettingField<T>,
    choices: Vec<(T, String)>,
) -> MenuRow {
    let now = read(game, field);
    let index = choices.iter().position(|(value, _)| *value == now).unwrap_or(0);
    MenuRow::adjustable(label, &choices[index].1.clone(), move |game, side| {
        let (next, _) = &choices[(index as i32 + side).rem_euclid(choices.len() as i32) as usize];
        game.change_settings(|settings| *field(settings) = next.clone());
    })
}

fn named<T: std::fmt::Debug>(values: impl IntoIterator<Item = T>) -> Vec<(T, String)> {
    values
        .into_iter()
        .map(|value| (format!("{value:?}"), value))
        .map(|(name, value)| (value, name))
        .collect()
}

pub fn toggle_row(game: &Game, label: &str, field: SettingField<bool>) -> MenuRow {
    choice_row(game, label, field, vec![(false, "Off".to_owned()), (true, "On".to_owned())])
}

fn slider_row(
    game: &Game,
    label: &str,
    field: SettingField<f64>,
    range: RangeInclusive<f64>,
    step: f64,
    show: fn(f64) -> String,
) -> MenuRow {
    let (now, (least, most)) = (read(game, field), range.into_inner());
    let adjust = move |game: &mut Game, side: i32| {
        let next = ((now + step * f64::from(side)).clamp(least, most) * 100.0).round() / 100.0;
        game.change_settings(|settings| *field(settings) = next);
    };
    MenuRow::adjustable(label, &show(now), adjust).meter(((now - least) / (most - least)) as f32)
}

pub fn percent_row(
    game: &Game,
    label: &str,
    field: SettingField<f64>,
    range: RangeInclusive<f64>,
) -> MenuRow {
    let step = (range.end() - range.start()) / 10.0;
    slider_row(game, label, field, range, step, |share| format!("{:.0}%", share * 100.0))
}

pub fn difficulty_row(game: &Game) -> MenuRow {
    let figures = game.library.tuning.for_difficulty(game.settings.value.game.difficulty);
    let hint = format!(
        "{} shields, and enemy shots at {:.0}% speed.",
        figures.shield.0,
        figures.shot_speed * 100.0
    );
    let choices = named([Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]);
    choice_row(game, "Difficulty", |it| &mut it.game.difficulty, choices).hint(&hint)
}

/// The new name also goes on the score that was set at `time`, if any.
pub fn prompt_for_name(game: &Game, time: Option<String>) -> MenuAction {
    let accept = Box::new(move |game: &mut Game, name: &str| {
        game.change_settings(|settings| name.clone_into(&mut settings.game.name));
        if let Some(time) = &time {
            game.change_progress(|progress| progress.set_score_name(time, name));
        }
    });
    let text = game.settings.value.game.name.clone();
    MenuAction::EnterText(TextPrompt {
        title: "YOUR NAME",
        text,
        max_chars: MAX_NAME_CHARS,
        digits_only: false,
        on_accept: accept,
    })
}

pub fn options(_: &Game) -> MenuPage {
    let rows = [
        MenuRow::submenu("Game", playing).hint("Difficulty, game speed, the ghost and your name."),
        MenuRow::submenu("Picture", picture)
            .hint("Fullscreen, quality, the camera, flashing and colours."),
        MenuRow::submenu("Sound", sound),
        MenuRow::submenu("Controls", controls).hint("Keys, mouse and gamepad."),
    ];
    MenuPage::with_back_row("Options", rows)
}

fn playing(game: &Game) -> MenuPage {
    let rows = [
        difficulty_row(game),
        percent_row(game, "Game speed", |it| &mut it.game.speed, 0.5..=1.0)
            .hint("Slows everything down. Scores show the speed that they were set at."),
        toggle_row(game, "Ghost", |it| &mut it.game.ghost).hint("Your best run flies beside you."),
        MenuRow::new("Name", |game| prompt_for_name(game, None))
            .value(&game.settings.value.game.name)
            .hint("It goes beside your scores."),
    ];
    MenuPage::with_back_row("Game", rows)
}

fn picture(game: &Game) -> MenuPage {
    let qualities = named([
        QualityChoice::Auto,
        QualityChoice::Low,
        QualityChoice::Medium,
        QualityChoice::High,
    ]);
    let colors = ["standard"]
        .into_iter()
        .chain(game.library.color_sets.names())
        .map(|it| (it.to_owned(), it.to_owned()));
    let rows = [
        toggle_row(game, "Fullscreen", |it| &mut it.display.fullscreen)
            .hint("F11 does this at any time."),
        choice_row(game, "Quality", |it| &mut it.display.quality, qualities)
            .hint("Auto steps down while frames are slow."),
        slider_row(
            game,
            "Field of view",
            |it| &mut it.comfort.field_of_view,
            46.0..=86.0,
            4.0,
            |it| format!("{it}°"),
        ),
        percent_row(game, "Shake", |it| &mut it.comfort.shake, 0.0..=1.0)
            .hint("How hard a hit jolts the camera."),
        percent_row(game, "Camera roll", |it| &mut it.comfort.camera_roll, 0.0..=1.0)
            .hint("How far the horizon leans in a turn."),
        percent_row(game, "Grid contrast", |it| &mut it.comfort.grid_contrast, 0.0..=1.0),
        toggle_row(game, "Reduced flashing", |it| &mut it.comfort.reduced_flashing)
            .hint("Softens hit-flashes, bursts and glow."),
        choice_row(game, "Colours", |it| &mut it.comfort.colors, colors.collect())
            .hint("Team colours for each kind of colour blindness."),
    ];
    MenuPage::with_back_row("Picture", rows)
}

fn sound(game: &Game) -> MenuPage {
    let rows = [
        percent_row(game, "Music", |it| &mut it.sound.music, 0.0..=1.0),
        percent_row(game, "Effects", |it| &mut it.sound.effects, 0.0..=1.0),
    ];
    MenuPage::with_back_row("Sound", rows)
}
