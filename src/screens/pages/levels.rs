//! The pages that start a flight: the list of stages, the page of a single level, and endless mode.

use std::rc::Rc;
use std::sync::Arc;

use super::files::watch_replay;
use super::options::difficulty_row;
use super::practice::{PracticeStart, practice_starts};
use crate::content::{CampaignStage, EndlessTrack, Level};
use crate::failure::Failure;
use crate::screens::cards::{self, Card};
use crate::screens::menu::{MenuAction, MenuPage, MenuRow, TextPrompt};
use crate::screens::style::format_duration;
use crate::screens::{FlightPlan, FlightScreen, FlightStart, Game, Transition};
use crate::storage::{LevelRef, daily_seed, exists, random_seed};

/// Any number with this many digits fits in a `u64`.
const MAX_SEED_DIGITS: usize = 19;

/// The "Stages" page. It opens with the furthest unlocked stage selected.
pub fn stages(game: &Game) -> MenuPage {
    let rows = (0..game.campaign.stages.len()).map(|index| stage_row(game, index));
    MenuPage {
        initial_row: game.unlocked_stage_count() - 1,
        ..MenuPage::with_back_row("Stages", rows)
    }
}

fn stage_row(game: &Game, index: usize) -> MenuRow {
    let stage = &game.campaign.stages[index];
    let level = LevelRef::BuiltIn(stage.id.clone());
    let is_tutorial = index == 0;
    let label = if is_tutorial { stage.name.clone() } else { format!("{index}  {}", stage.name) };

    let row = if index < game.unlocked_stage_count() {
        level_page_row(&label, level.clone()).value(&best_result(game, stage)).hint(&stage.about)
    } else {
        let hint = format!("Clear {} to open it.", game.campaign.stages[index - 1].name);
        MenuRow::disabled(&label).value("Locked").hint(&hint)
    };
    row.backdrop(level).card(scores_card(game, &stage.id))
}

/// The rank of the best score at the current difficulty, or else whether the stage is cleared.
fn best_result(game: &Game, stage: &CampaignStage) -> String {
    let progress = &game.progress.value;
    let scores = progress.scores(&stage.id, game.settings.value.game.difficulty);
    match scores.first().and_then(|best| best.rank.as_ref()) {
        Some(rank) => format!("Rank {rank}"),
        None if progress.is_cleared(&stage.id) => "Cleared".to_owned(),
        None => String::new(),
    }
}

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
        card: scores_card(game, &score_id),
        backdrop: Some(level_ref.clone()),
        ..MenuPage::with_back_row(&level.name, rows)
    }
}

/// A row that shows the time at which its start comes, after the name of any fork that it is on.
fn practice_row(level_ref: &LevelRef, level: &Level, practice: PracticeStart) -> MenuRow {
    let PracticeStart { label, fork, start } = practice;
    let time = format_duration(level.track.beats_to_seconds(start.beat) as u32);
    start_flight_row(&label, level_ref.clone(), start)
        .value(format!("{fork}  {time}").trim_start())
        .hint("Start at this checkpoint. It sets no score, but a clear still counts.")
}

/// The "Endless" page.
pub fn endless(game: &Game, is_classic: bool) -> MenuPage {
    let track = |seed| EndlessTrack { seed, is_classic };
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
        difficulty_row(game),
    ];
    MenuPage {
        backdrop: Some(LevelRef::Endless(track(today))),
        ..MenuPage::with_back_row("Endless", rows)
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

/// A row that flies `stage` from its start, and shows its name and description.
pub fn start_stage_row(label: &str, stage: &CampaignStage) -> MenuRow {
    start_flight_row(label, LevelRef::BuiltIn(stage.id.clone()), FlightStart::default())
        .value(&stage.name)
        .hint(&stage.about)
}

fn start_flight_row(label: &str, level_ref: LevelRef, start: FlightStart) -> MenuRow {
    MenuRow::new(label, move |game| {
        let plan = FlightPlan::for_player(game, level_ref.clone(), start.clone());
        let watcher = plan.watch_level_file();
        let Some(level) = load_or_show_errors(game, &plan.level) else { return MenuAction::Stay };
        Transition::SwitchTo(Box::new(FlightScreen::new(game, plan, level, watcher))).into()
    })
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
fn scores_card(game: &Game, score_id: &str) -> Option<Card> {
    let difficulty = game.settings.value.game.difficulty;
    cards::best_scores(game.progress.value.scores(score_id, difficulty), difficulty)
}
