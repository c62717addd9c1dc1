//! The page of a single level, and the rows that start a flight.

use std::rc::Rc;
use std::sync::Arc;

use super::editor::edit_a_copy_row;
use super::options::difficulty_row;
use super::practice::{PracticeStart, practice_starts};
use super::replays::watch_replay;
use super::stay_after;
use super::your_levels::{is_in_levels_folder, remove_row};
use crate::content::Level;
use crate::failure::Failure;
use crate::platform::DOWNLOAD;
use crate::profile::CampaignRun;
use crate::screens::cards::{self, Card};
use crate::screens::listing_card::Listing;
use crate::screens::medal_list::{self, MedalLine};
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::style::{format_duration, format_thousands};
use crate::screens::{FlightPlan, FlightScreen, FlightStart, Game, Transition, sharing};
use crate::storage::{LevelRef, exists};

/// A row that loads a level and opens its page.
pub fn level_page_row(label: &str, level_ref: LevelRef) -> MenuRow {
    MenuRow::new(label, move |game| {
        let Some(level) = load_or_show_errors(game, &level_ref) else { return MenuAction::Stay };
        let level_ref = level_ref.clone();
        MenuAction::Open(Rc::new(move |game| level_page(game, &level_ref, &level)))
    })
}

/// The page from which the player flies a level, practises it, or watches their best run of it.
pub fn level_page(game: &Game, level_ref: &LevelRef, level: &Arc<Level>) -> MenuPage {
    let score_id = level_ref.score_id(level);
    let mut rows = vec![
        start_flight_row("Fly", level_ref.clone(), FlightStart::default()),
        difficulty_row(game),
    ];

    let furthest_beat = game.progress.value.furthest_checkpoint(&score_id);
    let starts = practice_starts(level, furthest_beat);
    rows.extend(starts.into_iter().map(|start| practice_row(level_ref, level, start)));

    let difficulty = game.settings.value.game.difficulty;
    let best_run = game.best_run_file(level_ref, &score_id, difficulty);
    if exists(&best_run) {
        rows.push(MenuRow::new("Watch your best run", move |game| watch_replay(game, &best_run)));
    }
    rows.push(copy_link_row(level_ref.clone(), level.clone()));
    rows.extend(edit_a_copy_row(level_ref));
    if let LevelRef::File(path) = level_ref {
        let to_download = path.clone();
        let download = MenuRow::new("Download", move |game| {
            stay_after(game, sharing::download_level(&to_download))
        });
        rows.extend(DOWNLOAD.map(|_| download));
        rows.extend(is_in_levels_folder(game, path).then(|| remove_row(&level.name, path)));
    }

    let card = match level_ref {
        LevelRef::File(_) | LevelRef::InMemory(_) => {
            Some(own_level_card(game, level_ref, level, &score_id))
        }
        _ => level_card(game, &score_id),
    };
    MenuPage {
        card,
        backdrop: Some(level_ref.clone()),
        ..MenuPage::with_back_row(&level.name, rows)
    }
}

fn copy_link_row(level_ref: LevelRef, level: Arc<Level>) -> MenuRow {
    let row = MenuRow::new("Copy a link", move |game| {
        let file = if DOWNLOAD.is_some() {
            "Download it, and send that"
        } else {
            "Send its files instead"
        };
        let offer = |reason| Failure::CannotRun(format!("{reason}. {file}."));
        let result = sharing::copy_level_link(game, &level_ref, &level).map_err(offer);
        stay_after(game, result)
    });
    row.hint("With it, a friend can fly this level.")
}

/// The card of a level that is not the game's: its picture, its makers, and its best scores.
fn own_level_card(game: &Game, level_ref: &LevelRef, level: &Level, score_id: &str) -> Card {
    let scores = game.progress.value.scores(score_id, game.settings.value.game.difficulty);
    let listing = Listing {
        title: level.name.clone(),
        pictured_level: Some(level_ref.clone()),
        credits: level.credits.clone(),
        facts: scores.into_iter().map(|it| (it.name, format_thousands(it.points))).collect(),
    };
    listing.into_card(game)
}

/// The player's best score in a level at the current difficulty, as text.
pub fn best_score(game: &Game, score_id: &str) -> Option<String> {
    let scores = game.progress.value.scores(score_id, game.settings.value.game.difficulty);
    scores.first().map(|score| format_thousands(score.points))
}

/// A row that shows the time at which its start comes, after the name of any fork that it is on.
fn practice_row(level_ref: &LevelRef, level: &Level, practice: PracticeStart) -> MenuRow {
    let PracticeStart { label, fork, start } = practice;
    let time = format_duration(level.track.tempo.seconds_at(start.beat) as u32);
    start_flight_row(&label, level_ref.clone(), start)
        .value(format!("{fork}  {time}").trim_start())
        .hint("Start at this checkpoint. It sets no score, but a clear still counts.")
}

/// A row that flies the built-in level `id` from its start, as the next part of `run`.
pub fn start_run_row(label: &str, id: &str, run: CampaignRun) -> MenuRow {
    let level_ref = LevelRef::BuiltIn(id.to_owned());
    MenuRow::new(label, move |game| {
        let plan = FlightPlan::for_player(game, level_ref.clone(), FlightStart::default());
        start_flight(game, FlightPlan { campaign_run: run.clone(), ..plan })
    })
}

pub fn start_flight_row(label: &str, level_ref: LevelRef, start: FlightStart) -> MenuRow {
    MenuRow::new(label, move |game| {
        let plan = FlightPlan::for_player(game, level_ref.clone(), start.clone());
        start_flight(game, plan)
    })
}

pub fn start_flight(game: &mut Game, plan: FlightPlan) -> MenuAction {
    let watcher = plan.watch_level_file();
    let Some(level) = load_or_show_errors(game, &plan.level) else { return MenuAction::Stay };
    Transition::SwitchTo(Box::new(FlightScreen::new(game, plan, level, watcher))).into()
}

fn load_or_show_errors(game: &mut Game, level_ref: &LevelRef) -> Option<Arc<Level>> {
    match level_ref.load(&game.library) {
        Ok((level, _warnings)) => Some(level),
        Err(error) => {
            game.notices.level_error = Some(Failure::from(error));
            None
        }
    }
}

/// The card of a level's best scores at the current difficulty, if it has any.
pub fn scores_card(game: &Game, score_id: &str) -> Option<Card> {
    let difficulty = game.settings.value.game.difficulty;
    cards::best_scores(game.progress.value.scores(score_id, difficulty), difficulty)
}

/// The cards of a level's medals and of its best scores, if it has either.
pub fn level_card(game: &Game, score_id: &str) -> Option<Card> {
    let medals = game.campaign.medals_of(score_id).iter();
    let lines: Vec<_> =
        medals.map(|it| MedalLine::new(it, score_id, &game.progress.value)).collect();
    let medals_card = (!lines.is_empty()).then(|| medal_list::card(lines));
    cards::together(medals_card.into_iter().chain(scores_card(game, score_id)))
}
