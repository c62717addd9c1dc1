//! The two menus of a flight: the pause menu, and the result that is shown when the run ends.

use std::rc::Rc;

use glam::Vec4;

use super::attempt::Attempt;
use super::{FlightPlan, FlightStart};
use crate::controls::{InputAction, InputDevice};
use crate::screens::menu::{MenuAction, MenuExit, MenuPage, MenuRow, PageBuilder};
use crate::screens::style::{EMBER, ICE, PINK};
use crate::screens::{Game, TitleScreen, cards, pages, result_card};
use crate::sim::{Outcome, RunReport};
use crate::storage::LevelRef;

pub fn pause(plan: &FlightPlan, attempt: &Attempt) -> PageBuilder {
    let plan = plan.clone();
    let checkpoint = attempt.last_checkpoint();
    Rc::new(move |game| {
        let mut rows =
            vec![MenuRow::new("Resume", |_| MenuAction::Back), restart_row("Restart", &plan.start)];
        rows.extend(checkpoint.as_ref().map(checkpoint_row));
        rows.push(MenuRow::submenu("Options", pages::options));
        rows.extend(exit_rows(&plan));

        let card = cards::controls(game.controls.prompts());
        MenuPage { card: Some(card), ..MenuPage::new("Paused", rows) }
    })
}

/// The result menu. Call this after the attempt's results have been saved, so that it can show
/// where the score ranks.
pub fn result(plan: &FlightPlan, attempt: &Attempt) -> PageBuilder {
    let run = FinishedRun {
        plan: plan.clone(),
        report: attempt.sim.report(),
        level_name: attempt.level().name.clone(),
        checkpoint: attempt.last_checkpoint(),
        score_id: attempt.score_id.clone(),
        score_time: attempt.score_time.clone(),
    };
    Rc::new(move |game| run.result_page(game))
}

/// What the result menu needs from an [`Attempt`], copied so that the page can own it.
struct FinishedRun {
    plan: FlightPlan,
    report: RunReport,
    level_name: String,
    checkpoint: Option<FlightStart>,
    score_id: String,
    score_time: Option<String>,
}

impl FinishedRun {
    fn result_page(&self, game: &Game) -> MenuPage {
        let best_scores = game.progress.value.scores(&self.score_id, self.plan.difficulty);
        let score_index =
            best_scores.iter().position(|score| Some(&score.time) == self.score_time.as_ref());

        let mut rows = Vec::new();
        if self.report.outcome == Some(Outcome::Cleared) {
            rows.extend(next_stage_row(game, &self.plan.level));
        } else {
            rows.extend(self.checkpoint.as_ref().map(checkpoint_row));
        }
        rows.push(restart_row("Fly again", &self.plan.start).hint(&restart_key_hint(game)));
        if let Some(index) = score_index {
            let time = self.score_time.clone();
            let row = MenuRow::new("Name", move |game| pages::prompt_for_name(game, time.clone()));
            rows.push(row.value(&best_scores[index].name));
        }
        if !self.plan.autopilot {
            rows.push(MenuRow::new("Watch the replay", |game| {
                pages::watch_replay(game, &game.data_folder.last_replay_file())
            }));
        }
        rows.extend(exit_rows(&self.plan));

        let note = match score_index {
            Some(0) => "YOUR BEST YET".to_owned(),
            Some(index) => format!("NUMBER {} OF YOUR BEST", index + 1),
            None => String::new(),
        };
        let card = result_card::run_result(self.report.clone(), self.card_title(), note);
        let (title, title_color) = self.title_and_color(game);
        MenuPage { title_color, card: Some(card), ..MenuPage::new(title, rows) }
    }

    fn title_and_color(&self, game: &Game) -> (&'static str, Vec4) {
        let is_final_stage =
            stage_index(game, &self.plan.level) == Some(game.campaign.stages.len() - 1);
        match self.report.outcome {
            Some(Outcome::Cleared) if is_final_stage => ("All clear", ICE),
            Some(Outcome::Cleared) => ("Cleared", ICE),
            Some(Outcome::Timeout) => ("Out of time", EMBER),
            _ => ("Destroyed", PINK),
        }
    }

    fn card_title(&self) -> String {
        let difficulty = self.plan.difficulty.name();
        match self.plan.level {
            LevelRef::Endless(track) => format!("Seed {}, {difficulty}", track.seed),
            _ => format!("{}, {difficulty}", self.level_name),
        }
    }
}

fn restart_row(label: &str, start: &FlightStart) -> MenuRow {
    let start = start.clone();
    MenuRow::new(label, move |_| MenuAction::Exit(MenuExit::Restart(start.clone())))
}

fn checkpoint_row(start: &FlightStart) -> MenuRow {
    restart_row("From the checkpoint", start).hint("It sets no score, but a clear still counts.")
}

/// The hint that names the restart key. It is empty on a touch screen, which has no such button.
fn restart_key_hint(game: &Game) -> String {
    if game.controls.active_device() == InputDevice::Touch {
        return String::new();
    }
    let key = game.controls.prompts().button_label(InputAction::Restart);
    format!("{key} does this at any time.")
}

/// The rows that leave the flight. A flight started with `--once` offers no main menu.
fn exit_rows(plan: &FlightPlan) -> Vec<MenuRow> {
    let mut rows = Vec::new();
    if !plan.quit_at_end {
        rows.push(MenuRow::new("Main menu", |game| TitleScreen::transition(game).into()));
    }
    rows.extend(pages::quit_row());
    rows
}

/// The row that starts the stage after `level`, if there is one and it is unlocked.
fn next_stage_row(game: &Game, level: &LevelRef) -> Option<MenuRow> {
    let unlocked_stages = &game.campaign.stages[..game.unlocked_stage_count()];
    let next_stage = unlocked_stages.get(stage_index(game, level)? + 1)?;
    Some(pages::start_stage_row("Next stage", next_stage))
}

/// Where `level` comes in the campaign, if it is one of its stages.
fn stage_index(game: &Game, level: &LevelRef) -> Option<usize> {
    game.campaign.stages.iter().position(|stage| *level == LevelRef::BuiltIn(stage.id.clone()))
}
