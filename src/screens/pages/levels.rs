//! Choosing what to fly: the stages, endless mode, and the page for one level.

use std::rc::Rc;
use std::sync::Arc;

use super::files::watch_replay;
use super::options::difficulty_row;
use crate::content::{CampaignStage, Level};
use crate::failure::Failure;
use crate::screens::menu::{Card, MenuAction, MenuPage, MenuRow, TextPrompt};
use crate::screens::{FlightPlan, FlightScreen, Game, Transition, cards};
use crate::storage::{LevelRef, daily_seed, exists, random_seed};

pub fn start_flight(game: &mut Game, level: LevelRef, from: f64) -> MenuAction {
    let plan = FlightPlan::for_player(game, level, from);
    let watch = plan.watch_level_file();
    load(game, &plan.level).map_or(MenuAction::Stay, |level| {
        Transition::SwitchTo(Box::new(FlightScreen::new(game, plan, level, watch))).into()
    })
}

/// Shows the level's errors if it has any.
fn load(game: &mut Game, level: &LevelRef) -> Option<Arc<Level>> {
    let loaded = level
        .load(&game.library)
        .map_err(|error| game.notices.level_error = Some(Failure::from(error)));
    loaded.ok().map(|(level, _)| level)
}

fn scores(game: &Game, id: &str) -> Option<Card> {
    let difficulty = game.settings.value.game.difficulty;
    cards::best_scores(game.progress.value.scores(id, difficulty), difficulty)
}

pub fn stages(game: &Game) -> MenuPage {
    let row = |(index, stage): (usize, &CampaignStage)| {
        let label =
            if index == 0 { stage.name.clone() } else { format!("{index}  {}", stage.name) };
        let (level, progress) = (LevelRef::BuiltIn(stage.id.clone()), &game.progress.value);
        let mut row = if index < game.unlocked_stage_count() {
            let scores = progress.scores(&stage.id, game.settings.value.game.difficulty);
            let standing = match scores.first().and_then(|best| best.rank.as_ref()) {
                Some(rank) => format!("Rank {rank}"),
                None if progress.is_cleared(&stage.id) => "Cleared".to_owned(),
                None => String::new(),
            };
            level_page_row(&label, level.clone()).value(&standing).hint(&stage.about)
        } else {
            MenuRow::disabled(&label)
                .value("Locked")
                .hint(&format!("Clear {} to open it.", game.campaign[index - 1].name))
        };
        (row.backdrop, row.card) = (Some(level), scores(game, &stage.id));
        row
    };
    MenuPage {
        initial_row: game.unlocked_stage_count() - 1,
        ..MenuPage::with_back_row("Stages", game.campaign.iter().enumerate().map(row))
    }
}

/// A row that opens the level's page.
pub fn level_page_row(label: &str, level: LevelRef) -> MenuRow {
    MenuRow::new(label, move |game| {
        let level = level.clone();
        load(game, &level).map_or(MenuAction::Stay, |loaded| {
            MenuAction::Open(Rc::new(move |game| briefing(game, &level, &loaded)))
        })
    })
}

fn briefing(game: &Game, level: &LevelRef, loaded: &Level) -> MenuPage {
    let id = level.score_id(loaded);
    let start = |label: &str, from: f64| {
        let level = level.clone();
        MenuRow::new(label, move |game| start_flight(game, level.clone(), from))
    };
    let mut rows = vec![start("Fly", 0.0), difficulty_row(game)];
    let reached = loaded
        .checkpoints
        .iter()
        .map(|it| it.placement.beat)
        .filter(|beat| *beat > 0.0 && *beat <= game.progress.value.furthest_checkpoint(&id));
    for (number, beat) in (1..).zip(reached) {
        let seconds = loaded.track.beats_to_seconds(beat) as u32;
        let is_boss_next =
            loaded.boss.is_some() && loaded.track.beats_to_seconds(loaded.length - beat) < 8.0;
        let label = if is_boss_next {
            "Practise the boss".to_owned()
        } else {
            format!("Practise from {number}")
        };
        let hint = "Start at this checkpoint. It sets no score, but a clear still counts.";
        rows.push(
            start(&label, beat).value(&format!("{}:{:02}", seconds / 60, seconds % 60)).hint(hint),
        );
    }
    let best = game.home.best_replay_file(level, game.settings.value.game.difficulty.name());
    if exists(&best) {
        rows.push(MenuRow::new("Watch your best run", move |game| watch_replay(game, &best)));
    }
    MenuPage {
        card: scores(game, &id),
        backdrop: Some(level.clone()),
        ..MenuPage::with_back_row(&loaded.name, rows)
    }
}

pub fn endless(game: &Game) -> MenuPage {
    let start = |label: &str, seed: u64| {
        let mut row =
            MenuRow::new(label, move |game| start_flight(game, LevelRef::Endless(seed), 0.0));
        row.card = scores(game, &LevelRef::endless_score_id(seed));
        row
    };
    let (today, seed) = (daily_seed(), game.endless_seed);
    let date = format!("{}-{:02}-{:02}", today / 10_000, today / 100 % 100, today % 100);
    let rows = [
        start("Today's track", today)
            .value(&date)
            .hint("The same for everyone, until midnight UTC."),
        start("Fly a seed", seed)
            .value(&seed.to_string())
            .hint("The same seed always builds the same track."),
        MenuRow::new("Another seed", |game| {
            game.endless_seed = random_seed();
            MenuAction::Stay
        }),
        MenuRow::new("Enter a seed", move |_| {
            let accept = Box::new(|game: &mut Game, text: &str| {
                game.endless_seed = text.parse().unwrap_or_default()
            });
            MenuAction::EnterText(TextPrompt {
                title: "SEED",
                text: seed.to_string(),
                max_chars: 19,
                digits_only: true,
                on_accept: accept,
            })
        }),
        difficulty_row(game),
    ];
    MenuPage {
        backdrop: Some(LevelRef::Endless(today)),
        ..MenuPage::with_back_row("Endless", rows)
    }
}
