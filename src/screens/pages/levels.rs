//! The page of a single level, and the rows that start a flight.

use std::rc::Rc;
use std::sync::Arc;

use super::files::watch_replay;
use super::options::difficulty_row;
use super::practice::{PracticeStart, practice_starts};
use crate::content::Level;
use crate::failure::Failure;
use crate::profile::CampaignRun;
use crate::screens::cards::{self, Card};
use crate::screens::medal_list::{self, MedalLine};
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::style::format_duration;
use crate::screens::{FlightPlan, FlightScreen, FlightStart, Game, Transition};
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
fn level_page(game: &Game, level_ref: &LevelRef, level: &Level) -> MenuPage {
    let score_id = level_ref.score_id(level);
    let mut rows = vec![
        start_flight_row("Fly", level_ref.clone(), FlightStart::default()),
        difficulty_row(game),
    ];

    let furthest_beat = game.progress.value.furthest_checkpoint(&score_id);
    let starts = practice_starts(level, furthest_beat);
    rows.extend(starts.into_iter().map(|start| practice_row(level_ref, level, start)));

    let difficulty = game.settings.value.game.difficulty;
    let best_run = game.data_folder.best_replay_file(level_ref, difficulty.name());
    if exists(&best_run) {
        rows.push(MenuRow::new("Watch your best run", move |game| watch_replay(game, &best_run)));
    }
    MenuPage {
        card: level_card(game, &score_id),
        backdrop: Some(level_ref.clone()),
        ..MenuPage::with_back_row(&level.name, rows)
    }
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

fn start_flight(game: &mut Game, plan: FlightPlan) -> MenuAction {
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
