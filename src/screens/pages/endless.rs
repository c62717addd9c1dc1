//! The page that starts endless mode.

use super::levels::{scores_card, start_flight_row};
use super::options::difficulty_row;
use crate::content::EndlessTrack;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow, TextPrompt};
use crate::screens::{FlightStart, Game, sharing};
use crate::storage::{LevelRef, daily_seed, random_seed};

/// Any number with this many digits fits in a `u64`.
const MAX_SEED_DIGITS: usize = 19;

pub fn endless(game: &Game, is_classic: bool) -> MenuPage {
    let track = move |seed| EndlessTrack { seed, is_classic };
    let seed_row = |label: &str, seed: u64| {
        start_flight_row(label, LevelRef::Endless(track(seed)), FlightStart::default())
            .card(scores_card(game, &LevelRef::endless_score_id(track(seed))))
    };
    // The daily seed's digits are the date, as YYYYMMDD.
    let today = daily_seed();
    let date = format!("{}-{:02}-{:02}", today / 10_000, today / 100 % 100, today % 100);
    let seed = game.endless_seed;

    let rows = [
        seed_row("Today's track", today)
            .value(&date)
            .hint("The same for everyone, until midnight UTC."),
        seed_row("Fly a seed", seed)
            .value(&seed.to_string())
            .hint("The same seed always builds the same track."),
        MenuRow::new("Another seed", |game| {
            game.endless_seed = random_seed();
            MenuAction::Stay
        }),
        MenuRow::new("Enter a seed", move |_| prompt_for_seed(seed)),
        MenuRow::new("Copy a link", move |game| {
            sharing::copy_seed_link(game, track(seed));
            MenuAction::Stay
        })
        .hint("With it, a friend can fly this seed."),
        difficulty_row(game),
    ];
    MenuPage {
        backdrop: Some(LevelRef::Endless(track(today))),
        ..MenuPage::with_back_row(if is_classic { "Classic endless" } else { "Endless" }, rows)
    }
}

fn prompt_for_seed(current_seed: u64) -> MenuAction {
    MenuAction::EnterText(TextPrompt {
        title: "SEED",
        initial_text: current_seed.to_string(),
        max_chars: MAX_SEED_DIGITS,
        digits_only: true,
        on_accept: Box::new(|game, text| game.endless_seed = text.parse().unwrap_or_default()),
    })
}
