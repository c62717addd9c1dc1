//! The page of one run, from a replay or a link, and the rows that pass a run on.

use std::rc::Rc;
use std::sync::Arc;

use super::editor::edit_a_copy_row;
use super::levels::{level_page, start_flight};
use super::stay_after;
use crate::failure::Failure;
use crate::replay::Replay;
use crate::replay::link::Link;
use crate::screens::cards::Card;
use crate::screens::listing_card::Listing;
use crate::screens::listings::ListedRun;
use crate::screens::menu::{MenuPage, MenuRow, PageBuilder};
use crate::screens::style::format_thousands;
use crate::screens::{FlightPlan, Game, ReplayViewer, sharing};
use crate::sim::Outcome;
use crate::storage::LevelRef;

/// Fetches the run that a row is about, when the row is chosen.
type RunSource = Rc<dyn Fn(&Game) -> Result<Arc<Replay>, Failure>>;

/// The page that a link opens at.
pub fn link_page(Link { level_ref, level, run }: Link) -> PageBuilder {
    match run {
        Some(replay) => Rc::new(move |game| run_page(game, &replay, &level_ref, None)),
        None => Rc::new(move |game| level_page(game, &level_ref, &level)),
    }
}

/// `level_ref` is what [`Replay::level_ref`] gives, which is too slow to ask at every rebuild.
pub fn run_page(
    game: &Game,
    replay: &Arc<Replay>,
    level_ref: &LevelRef,
    remove: Option<MenuRow>,
) -> MenuPage {
    let to_watch = replay.clone();
    let watch = MenuRow::new("Watch", move |game| {
        let viewer = ReplayViewer::new(game, to_watch.clone(), 0.0);
        game.switch_or_show_error(viewer.map(ReplayViewer::returning_to_title)).into()
    });
    let rows = [watch].into_iter().chain(run_rows(replay, level_ref)).chain(remove);
    // The game's own levels have no picture, but the backdrop shows them all the same.
    let pictured = Some(level_ref.clone()).filter(|it| matches!(it, LevelRef::InMemory(_)));
    MenuPage {
        card: Some(run_card(game, "The run", &ListedRun::from(&**replay), pictured)),
        backdrop: Some(level_ref.clone()),
        ..MenuPage::with_back_row(&replay.level.name, rows)
    }
}

/// The page that the viewer opens over a replay.
pub fn run_page_in_viewer(game: &Game, replay: Arc<Replay>) -> PageBuilder {
    let level_ref = replay.level_ref(&game.library);
    Rc::new(move |game| MenuPage {
        card: Some(run_card(game, "The run", &ListedRun::from(&*replay), None)),
        ..MenuPage::with_back_row(&replay.level.name, run_rows(&replay, &level_ref))
    })
}

fn run_rows(replay: &Arc<Replay>, level_ref: &LevelRef) -> Vec<MenuRow> {
    let rival = replay.clone();
    let race = if replay.first_tick() == 0 {
        MenuRow::new("Race the ghost", move |game| {
            let plan = FlightPlan::for_race(game, rival.clone());
            start_flight(game, plan)
        })
        .hint("Fly the same level at the same difficulty, beside this run.")
    } else {
        MenuRow::disabled("Race the ghost").hint("This run does not start at the beginning.")
    };
    let shared = replay.clone();
    let mut rows = vec![race];
    rows.extend(share_run_rows(Rc::new(move |_| Ok(shared.clone()))));
    rows.extend(edit_a_copy_row(level_ref));
    rows
}

pub fn share_run_rows(source: RunSource) -> [MenuRow; 2] {
    let source_of_link = source.clone();
    let copy = MenuRow::new("Copy a link", move |game| {
        let result = source_of_link(game).and_then(|replay| {
            let offer =
                |reason| Failure::CannotRun(format!("{reason}. Save the replay, and send that."));
            sharing::copy_run_link(game, &replay).map_err(offer)
        });
        stay_after(game, result)
    });
    let save = MenuRow::new("Save the replay", move |game| {
        let result = source(game).and_then(|replay| sharing::save_replay(game, &replay));
        stay_after(game, result)
    });
    [
        copy.hint("With it, a friend can watch this run or race its ghost."),
        save.hint("Keeps it under Replays, as a file that you can send."),
    ]
}

pub fn run_card(
    game: &Game,
    title: &str,
    run: &ListedRun,
    pictured_level: Option<LevelRef>,
) -> Card {
    let report = &run.report;
    let outcome = match report.outcome {
        Some(Outcome::Cleared) => "Cleared".to_owned(),
        Some(Outcome::Timeout) => "Out of time".to_owned(),
        Some(Outcome::Destroyed) => format!("Destroyed at beat {:.0}", report.beat),
        None => format!("Left at beat {:.0}", report.beat),
    };
    let facts = [
        ("Level", Some(run.level_name.clone())),
        ("Pilot", run.pilot.clone()),
        ("Difficulty", Some(run.difficulty.name().to_owned())),
        ("Score", Some(format_thousands(report.score))),
        ("Rank", report.rank.map(|rank| format!("{rank:?}"))),
        ("Result", Some(outcome)),
        ("Start", run.head_start.clone()),
    ];
    let facts = facts.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)));
    let listing = Listing {
        title: title.to_owned(),
        pictured_level,
        facts: facts.collect(),
        ..Listing::default()
    };
    listing.into_card(game)
}
