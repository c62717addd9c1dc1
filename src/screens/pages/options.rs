//! The Options page, and its Game, Picture and Sound pages.

use super::controls::controls_options;
use super::setting_rows::{choice_row, enum_row, percent_row, slider_row, toggle_row};
use crate::content::Reward;
use crate::content::format::FORMAT_VERSION;
use crate::content::tuning::Difficulty;
use crate::profile::{MAX_AUDIO_OFFSET_MS, MAX_NAME_CHARS, QualityChoice};
use crate::screens::Game;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow, TextPrompt};
use crate::view::STANDARD_COLORS;

pub fn options(_: &Game) -> MenuPage {
    let rows = [
        MenuRow::submenu("Game", game_options)
            .hint("Difficulty, game speed, the ghost and your name."),
        MenuRow::submenu("Picture", picture_options)
            .hint("Fullscreen, quality, the camera, flashing and colours."),
        MenuRow::submenu("Sound", sound_options),
        MenuRow::submenu("Controls", controls_options).hint("Auto-fire, steering and buttons."),
        MenuRow::submenu("Credits", super::credits),
    ];
    MenuPage::with_back_row("Options", rows)
}

fn game_options(game: &Game) -> MenuPage {
    let rows = [
        difficulty_row(game),
        percent_row(game, "Game speed", |settings| &mut settings.game.speed, 0.5..=1.0)
            .hint("Slows everything down. Scores show the speed that they were set at."),
        toggle_row(game, "Ghost", |settings| &mut settings.game.ghost)
            .hint("Your best run flies beside you."),
        MenuRow::new("Name", |game| prompt_for_name(game, None))
            .value(&game.settings.value.game.name)
            .hint("It goes beside your scores."),
    ];
    MenuPage::with_back_row("Game", rows)
}

fn picture_options(game: &Game) -> MenuPage {
    let qualities =
        [QualityChoice::Auto, QualityChoice::Low, QualityChoice::Medium, QualityChoice::High];
    let color_set_names = [STANDARD_COLORS]
        .into_iter()
        .chain(game.library.color_sets.names())
        .filter(|name| game.medals_to_unlock(&Reward::Colors((*name).to_owned())).is_none());
    let color_sets = color_set_names.map(|name| (name.to_owned(), name.to_owned())).collect();

    let rows = [
        toggle_row(game, "Fullscreen", |settings| &mut settings.display.fullscreen)
            .hint(if game.controls.has_keyboard() { "F11 does this at any time." } else { "" }),
        enum_row(game, "Quality", |settings| &mut settings.display.quality, &qualities)
            .hint("Auto finds the best picture that stays smooth."),
        field_of_view_row(game),
        percent_row(game, "Shake", |settings| &mut settings.comfort.shake, 0.0..=1.0)
            .hint("How hard a hit jolts the camera."),
        percent_row(game, "Camera roll", |settings| &mut settings.comfort.camera_roll, 0.0..=1.0)
            .hint("How far the horizon leans. At 0 it stays level."),
        toggle_row(game, "Flat track", |settings| &mut settings.comfort.flat_track)
            .hint("Takes out turns, dives and rolls. It changes no run."),
        percent_row(
            game,
            "Grid contrast",
            |settings| &mut settings.comfort.grid_contrast,
            0.0..=1.0,
        ),
        toggle_row(game, "Reduced flashing", |settings| &mut settings.comfort.reduced_flashing)
            .hint("Softens hit-flashes, bursts and glow."),
        choice_row(game, "Colours", |settings| &mut settings.comfort.colors, color_sets).hint(
            "Team colours for each kind of colour blindness, and those that you have unlocked.",
        ),
    ];
    MenuPage::with_back_row("Picture", rows)
}

fn field_of_view_row(game: &Game) -> MenuRow {
    const STEP_DEGREES: f64 = 4.0;
    slider_row(
        game,
        "Field of view",
        |settings| &mut settings.comfort.field_of_view,
        46.0..=86.0,
        STEP_DEGREES,
        |degrees| format!("{degrees}°"),
    )
}

fn sound_options(game: &Game) -> MenuPage {
    let rows = [
        percent_row(game, "Music", |settings| &mut settings.sound.music, 0.0..=1.0),
        percent_row(game, "Effects", |settings| &mut settings.sound.effects, 0.0..=1.0),
        audio_offset_row(game),
        MenuRow::new("Calibrate", |_| MenuAction::Calibrate)
            .hint("Tap along to a click, and the audio offset is set for you."),
    ];
    MenuPage::with_back_row("Sound", rows)
}

fn audio_offset_row(game: &Game) -> MenuRow {
    const STEP_MS: f64 = 5.0;
    slider_row(
        game,
        "Audio offset",
        |settings| &mut settings.sound.offset_ms,
        -MAX_AUDIO_OFFSET_MS..=MAX_AUDIO_OFFSET_MS,
        STEP_MS,
        |milliseconds| format!("{milliseconds:+} ms"),
    )
    .hint("Raise it if the music comes after the gates, as it does in wireless headphones.")
}

/// The row that sets the difficulty. The pages that start a flight show it too.
pub fn difficulty_row(game: &Game) -> MenuRow {
    let rules = game.library.rules_of_format(FORMAT_VERSION);
    let tuning = rules.tuning.for_difficulty(game.settings.value.game.difficulty);
    let hint = format!(
        "{} shields, and enemy shots at {:.0}% speed.",
        tuning.shield.0,
        tuning.shot_speed * 100.0
    );
    let difficulties = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    enum_row(game, "Difficulty", |settings| &mut settings.game.difficulty, &difficulties)
        .hint(&hint)
}

/// Asks for the name to put on future scores. If `score_time` is given, the existing score with
/// that timestamp gets the new name too.
pub fn prompt_for_name(game: &Game, score_time: Option<String>) -> MenuAction {
    MenuAction::EnterText(TextPrompt {
        title: "YOUR NAME",
        initial_text: game.settings.value.game.name.clone(),
        max_chars: MAX_NAME_CHARS,
        digits_only: false,
        on_accept: Box::new(move |game, name| {
            let name = name.to_owned();
            if let Some(time) = score_time.clone() {
                let name = name.clone();
                game.change_progress(move |progress| progress.set_score_name(&time, &name));
            }
            game.change_settings(move |settings| settings.game.name.clone_from(&name));
        }),
    })
}
