//! The pause menu and the result.

use std::rc::Rc;

use super::FlightPlan;
use super::attempt::Attempt;
use crate::controls::{Action, Device};
use crate::screens::menu::{Exit, Page, Row, Sheet, Turn};
use crate::screens::style::{EMBER, ICE, PINK};
use crate::screens::{Game, Lobby, cards, pages};
use crate::sim::Outcome;
use crate::storage::LevelRef;

fn restart(label: &str, beat: f64) -> Row {
    Row::new(label, move |_| Turn::Exit(Exit::Restart(beat)))
}

fn ways_out(is_once: bool) -> impl Iterator<Item = Row> {
    let leave = (!is_once).then(|| Row::new("Main menu", |game| Lobby::go(game).into()));
    leave.into_iter().chain(pages::quit())
}

pub fn pause(plan: &FlightPlan, attempt: &Attempt) -> Page {
    let (from, is_once, checkpoint) = (plan.from, plan.once, attempt.checkpoint());
    Rc::new(move |game| {
        let rows = [
            Some(Row::new("Resume", |_| Turn::Back)),
            Some(restart("Restart", from)),
            checkpoint.map(|beat| {
                restart("From the checkpoint", beat)
                    .hint("It sets no score, but a clear still counts.")
            }),
            Some(Row::opens("Options", pages::options)),
        ];
        let sheet = Sheet::new("Paused", rows.into_iter().flatten().chain(ways_out(is_once)));
        Sheet { card: Some(cards::controls(game.controls.prompts())), ..sheet }
    })
}

pub fn result(plan: &FlightPlan, attempt: &Attempt) -> Page {
    let (report, plan, checkpoint) = (attempt.sim.report(), plan.clone(), attempt.checkpoint());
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
        let again = match game.controls.device() {
            Device::Touch => String::new(),
            _ => {
                format!("{} does this at any time.", game.controls.prompts().name(Action::Restart))
            }
        };
        let time = scored_at.clone();
        let rows = [
            onwards,
            Some(restart("Fly again", plan.from).hint(&again)),
            place.map(|place| {
                Row::new("Name", move |game| pages::ask_name(game, time.clone()))
                    .value(&scores[place].name)
            }),
            (!plan.autopilot).then(|| {
                Row::new("Watch the replay", |game| pages::watch(game, &game.home.last_replay()))
            }),
        ];
        let sheet = Sheet::new(title, rows.into_iter().flatten().chain(ways_out(plan.once)));
        Sheet { color, card: Some(cards::result(report.clone(), subject.clone(), note)), ..sheet }
    })
}

fn next_stage(game: &Game, level: &LevelRef) -> Option<Row> {
    let index =
        game.campaign.iter().position(|stage| *level == LevelRef::BuiltIn(stage.id.clone()))?;
    let next = game.campaign[..game.stages_open()].get(index + 1)?;
    let level = LevelRef::BuiltIn(next.id.clone());
    Some(
        Row::new("Next stage", move |game| pages::fly(game, level.clone(), 0.0))
            .value(&next.name)
            .hint(&next.about),
    )
}
