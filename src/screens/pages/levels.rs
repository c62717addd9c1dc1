//! Choosing what to fly: the stages, endless mode, and the page for one level.

use std::rc::Rc;
use std::sync::Arc;

use super::files::watch;
use super::options::difficulty;
use crate::content::{Level, Stage};
use crate::failure::Failure;
use crate::screens::menu::{Card, Question, Row, Sheet, Turn};
use crate::screens::{Flight, FlightPlan, Game, Step, cards};
use crate::storage::{LevelRef, daily_seed, exists, fresh_seed};

pub fn fly(game: &mut Game, level: LevelRef, from: f64) -> Turn {
    let plan = FlightPlan::for_player(game, level, from);
    let watch = plan.watch();
    load(game, &plan.level).map_or(Turn::Stay, |level| {
        Step::Go(Box::new(Flight::new(game, plan, level, watch))).into()
    })
}

/// Shows the level's errors if it has any.
fn load(game: &mut Game, level: &LevelRef) -> Option<Arc<Level>> {
    let loaded = level
        .load(&game.library)
        .map_err(|error| game.notices.in_level = Some(Failure::from(error)));
    loaded.ok().map(|(level, _)| level)
}

fn scores(game: &Game, id: &str) -> Option<Card> {
    let difficulty = game.settings.value.game.difficulty;
    cards::best_scores(game.progress.value.scores(id, difficulty), difficulty)
}

pub fn stages(game: &Game) -> Sheet {
    let row = |(index, stage): (usize, &Stage)| {
        let label =
            if index == 0 { stage.name.clone() } else { format!("{index}  {}", stage.name) };
        let (level, progress) = (LevelRef::BuiltIn(stage.id.clone()), &game.progress.value);
        let mut row = if index < game.stages_open() {
            let scores = progress.scores(&stage.id, game.settings.value.game.difficulty);
            let standing = match scores.first().and_then(|best| best.rank.as_ref()) {
                Some(rank) => format!("Rank {rank}"),
                None if progress.is_cleared(&stage.id) => "Cleared".to_owned(),
                None => String::new(),
            };
            level_row(&label, level.clone()).value(&standing).hint(&stage.about)
        } else {
            Row::inert(&label)
                .value("Locked")
                .hint(&format!("Clear {} to open it.", game.campaign[index - 1].name))
        };
        (row.backdrop, row.card) = (Some(level), scores(game, &stage.id));
        row
    };
    Sheet {
        first: game.stages_open() - 1,
        ..Sheet::nested("Stages", game.campaign.iter().enumerate().map(row))
    }
}

/// A row that opens the level's page.
pub fn level_row(label: &str, level: LevelRef) -> Row {
    Row::new(label, move |game| {
        let level = level.clone();
        load(game, &level).map_or(Turn::Stay, |loaded| {
            Turn::Open(Rc::new(move |game| briefing(game, &level, &loaded)))
        })
    })
}

fn briefing(game: &Game, level: &LevelRef, loaded: &Level) -> Sheet {
    let id = level.score_id(loaded);
    let start = |label: &str, from: f64| {
        let level = level.clone();
        Row::new(label, move |game| fly(game, level.clone(), from))
    };
    let mut rows = vec![start("Fly", 0.0), difficulty(game)];
    let reached = loaded
        .checkpoints
        .iter()
        .map(|it| it.spot.beat)
        .filter(|beat| *beat > 0.0 && *beat <= game.progress.value.reached(&id));
    for (number, beat) in (1..).zip(reached) {
        let seconds = loaded.track.seconds(beat) as u32;
        let is_boss_next =
            loaded.boss.is_some() && loaded.track.seconds(loaded.length - beat) < 8.0;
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
    let best = game.home.best_replay(level, game.settings.value.game.difficulty.name());
    if exists(&best) {
        rows.push(Row::new("Watch your best run", move |game| watch(game, &best)));
    }
    Sheet {
        card: scores(game, &id),
        backdrop: Some(level.clone()),
        ..Sheet::nested(&loaded.name, rows)
    }
}

pub fn endless(game: &Game) -> Sheet {
    let start = |label: &str, seed: u64| {
        let mut row = Row::new(label, move |game| fly(game, LevelRef::Endless(seed), 0.0));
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
        Row::new("Another seed", |game| {
            game.endless_seed = fresh_seed();
            Turn::Stay
        }),
        Row::new("Enter a seed", move |_| {
            let accept = Box::new(|game: &mut Game, text: &str| {
                game.endless_seed = text.parse().unwrap_or_default()
            });
            Turn::Ask(Question {
                title: "SEED",
                text: seed.to_string(),
                most_letters: 19,
                is_number: true,
                accept,
            })
        }),
        difficulty(game),
    ];
    Sheet { backdrop: Some(LevelRef::Endless(today)), ..Sheet::nested("Endless", rows) }
}
