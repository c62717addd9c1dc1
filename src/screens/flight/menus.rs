//! The pause menu and the result.

use std::rc::Rc;

use super::FlightPlan;
use super::attempt::Attempt;
use crate::controls::{InputAction, InputDevice};
use crate::screens::menu::{MenuAction, MenuExit, MenuPage, MenuRow, PageBuilder};
use crate::screens::style::{EMBER, ICE, PINK};
use crate::screens::{Game, TitleScreen, cards, pages};
use crate::sim::Outcome;
use crate::storage::LevelRef;

fn restart(label: &str, beat: f64) -> MenuRow {
    MenuRow::new(label, move |_| MenuAction::Exit(MenuExit::Restart(beat)))
}

fn ways_out(is_once: bool) -> impl Iterator<Item = MenuRow> {
    let leave =
        (!is_once).then(|| MenuRow::new("Main menu", |game| TitleScreen::transition(game).into()));
    leave.into_iter().chain(pages::quit_row())
}

pub fn pause(plan: &FlightPlan, attempt: &Attempt) -> PageBuilder {
    let (from, is_once, checkpoint) =
        (plan.start_beat, plan.quit_at_end, attempt.last_checkpoint_beat());
    Rc::new(move |game| {
        let rows = [
            Some(MenuRow::new("Resume", |_| MenuAction::Back)),
            Some(restart("Restart", from)),
            checkpoint.map(|beat| {
                restart("From the checkpoint", beat)
                    .hint("It sets no score, but a clear still counts.")
            }),
            Some(MenuRow::submenu("Options", pages::options)),
        ];
        let sheet = MenuPage::new("Paused", rows.into_iter().flatten().chain(ways_out(is_once)));
        MenuPage { card: Some(cards::controls(game.controls.prompts())), ..sheet }
    })
}

pub fn result(plan: &FlightPlan, attempt: &Attempt) -> PageBuilder {
    let (report, plan, checkpoint) =
        (attempt.sim.report(), plan.clone(), attempt.last_checkpoint_beat());
    let (score_id, scored_at) = (attempt.score_id.clone(), attempt.scored_at.clone());
    let subject = match plan.level {
        LevelRef::Endless(seed) => format!("Seed {seed}, {}", plan.difficulty.name()),
        _ => format!("{}, {}", attempt.sim.setup().level.name, plan.difficulty.name()),
    };
    Rc::new(move |game| {
        let scores = game.progress.value.scores(&score_id, plan.difficulty);
        let place = scores.iter().position(|score| Some(&score.time) == scored_at.as_ref());
        let note = match place {
            Some(0) => "YOUR BEST YET".to_owned(),
            Some(place) => format!("NUMBER {} OF YOUR BEST", place + 1),
            None => String::new(),
        };
        let is_cleared = report.outcome == Some(Outcome::Cleared);
        let is_last =
            plan.level == LevelRef::BuiltIn(game.campaign[game.campaign.len() - 1].id.clone());
        let (title, color) = match report.outcome {
            Some(Outcome::Cleared) => (if is_last { "All clear" } else { "Cleared" }, ICE),
            Some(Outcome::Timeout) => ("Out of time", EMBER),
            _ => ("Destroyed", PINK),
        };
        let onwards = match checkpoint {
            _ if is_cleared => next_stage(game, &plan.level),
            Some(beat) => Some(
                restart("From the checkpoint", beat)
                    .hint("It sets no score, but a clear still counts."),
            ),
            None => None,
        };
        let again = match game.controls.active_device() {
            InputDevice::Touch => String::new(),
            _ => {
                format!(
                    "{} does this at any time.",
                    game.controls.prompts().button_label(InputAction::Restart)
                )
            }
        };
        let time = scored_at.clone();
        let rows = [
            onwards,
            Some(restart("Fly again", plan.start_beat).hint(&again)),
            place.map(|place| {
                MenuRow::new("Name", move |game| pages::prompt_for_name(game, time.clone()))
                    .value(&scores[place].name)
            }),
            (!plan.autopilot).then(|| {
                MenuRow::new("Watch the replay", |game| {
                    pages::watch_replay(game, &game.home.last_replay_file())
                })
            }),
        ];
        let sheet =
            MenuPage::new(title, rows.into_iter().flatten().chain(ways_out(plan.quit_at_end)));
        MenuPage {
            color,
            card: Some(cards::run_result(report.clone(), subject.clone(), note)),
            ..sheet
        }
    })
}

fn next_stage(game: &Game, level: &LevelRef) -> Option<MenuRow> {
    let index =
        game.campaign.iter().position(|stage| *level == LevelRef::BuiltIn(stage.id.clone()))?;
    let next = game.campaign[..game.unlocked_stage_count()].get(index + 1)?;
    let level = LevelRef::BuiltIn(next.id.clone());
    Some(
        MenuRow::new("Next stage", move |game| pages::start_flight(game, level.clone(), 0.0))
            .value(&next.name)
            .hint(&next.about),
    )
}
