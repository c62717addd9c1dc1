//! The options, and the kinds of row that they are made of.

use std::ops::RangeInclusive;

use super::controls::controls;
use crate::content::tuning::Difficulty;
use crate::profile::{MAX_NAME_LETTERS, QualityChoice, Settings};
use crate::screens::Game;
use crate::screens::menu::{Question, Row, Sheet, Turn};

/// Picks one of the settings.
pub type Field<T> = fn(&mut Settings) -> &mut T;

fn read<T: Clone>(game: &Game, field: Field<T>) -> T {
    field(&mut game.settings.value.clone()).clone()
}

fn choice<T: Clone + PartialEq + 'static>(
    game: &Game,
    label: &str,
    field: Field<T>,
    choices: Vec<(T, String)>,
) -> Row {
    let now = read(game, field);
    let index = choices.iter().position(|(value, _)| *value == now).unwrap_or(0);
    Row::adjusts(label, &choices[index].1.clone(), move |game, side| {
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

pub fn switch(game: &Game, label: &str, field: Field<bool>) -> Row {
    choice(game, label, field, vec![(false, "Off".to_owned()), (true, "On".to_owned())])
}

fn slider(
    game: &Game,
    label: &str,
    field: Field<f64>,
    range: RangeInclusive<f64>,
    step: f64,
    show: fn(f64) -> String,
) -> Row {
    let (now, (least, most)) = (read(game, field), range.into_inner());
    let adjust = move |game: &mut Game, side: i32| {
        let next = ((now + step * f64::from(side)).clamp(least, most) * 100.0).round() / 100.0;
        game.change_settings(|settings| *field(settings) = next);
    };
    Row::adjusts(label, &show(now), adjust).meter(((now - least) / (most - least)) as f32)
}

pub fn percent(game: &Game, label: &str, field: Field<f64>, range: RangeInclusive<f64>) -> Row {
    let step = (range.end() - range.start()) / 10.0;
    slider(game, label, field, range, step, |share| format!("{:.0}%", share * 100.0))
}

pub fn difficulty(game: &Game) -> Row {
    let figures = game.library.tuning.at(game.settings.value.game.difficulty);
    let hint = format!(
        "{} shields, and enemy shots at {:.0}% speed.",
        figures.shield.0,
        figures.shot_speed * 100.0
    );
    let choices = named([Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]);
    choice(game, "Difficulty", |it| &mut it.game.difficulty, choices).hint(&hint)
}

/// The new name also goes on the score that was set at `time`, if any.
pub fn ask_name(game: &Game, time: Option<String>) -> Turn {
    let accept = Box::new(move |game: &mut Game, name: &str| {
        game.change_settings(|settings| name.clone_into(&mut settings.game.name));
        if let Some(time) = &time {
            game.change_progress(|progress| progress.sign(time, name));
        }
    });
    let text = game.settings.value.game.name.clone();
    Turn::Ask(Question {
        title: "YOUR NAME",
        text,
        most_letters: MAX_NAME_LETTERS,
        is_number: false,
        accept,
    })
}

pub fn options(_: &Game) -> Sheet {
    let rows = [
        Row::opens("Game", playing).hint("Difficulty, game speed, the ghost and your name."),
        Row::opens("Picture", picture)
            .hint("Fullscreen, quality, the camera, flashing and colours."),
        Row::opens("Sound", sound),
        Row::opens("Controls", controls).hint("Keys, mouse and gamepad."),
    ];
    Sheet::nested("Options", rows)
}

fn playing(game: &Game) -> Sheet {
    let rows = [
        difficulty(game),
        percent(game, "Game speed", |it| &mut it.game.speed, 0.5..=1.0)
            .hint("Slows everything down. Scores show the speed that they were set at."),
        switch(game, "Ghost", |it| &mut it.game.ghost).hint("Your best run flies beside you."),
        Row::new("Name", |game| ask_name(game, None))
            .value(&game.settings.value.game.name)
            .hint("It goes beside your scores."),
    ];
    Sheet::nested("Game", rows)
}

fn picture(game: &Game) -> Sheet {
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
        switch(game, "Fullscreen", |it| &mut it.display.fullscreen)
            .hint("F11 does this at any time."),
        choice(game, "Quality", |it| &mut it.display.quality, qualities)
            .hint("Auto steps down while frames are slow."),
        slider(
            game,
            "Field of view",
            |it| &mut it.comfort.field_of_view,
            46.0..=86.0,
            4.0,
            |it| format!("{it}°"),
        ),
        percent(game, "Shake", |it| &mut it.comfort.shake, 0.0..=1.0)
            .hint("How hard a hit jolts the camera."),
        percent(game, "Camera roll", |it| &mut it.comfort.camera_roll, 0.0..=1.0)
            .hint("How far the horizon leans in a turn."),
        percent(game, "Grid contrast", |it| &mut it.comfort.grid_contrast, 0.0..=1.0),
        switch(game, "Reduced flashing", |it| &mut it.comfort.reduced_flashing)
            .hint("Softens hit-flashes, bursts and glow."),
        choice(game, "Colours", |it| &mut it.comfort.colors, colors.collect())
            .hint("Team colours for each kind of colour blindness."),
    ];
    Sheet::nested("Picture", rows)
}

fn sound(game: &Game) -> Sheet {
    let rows = [
        percent(game, "Music", |it| &mut it.sound.music, 0.0..=1.0),
        percent(game, "Effects", |it| &mut it.sound.effects, 0.0..=1.0),
    ];
    Sheet::nested("Sound", rows)
}
