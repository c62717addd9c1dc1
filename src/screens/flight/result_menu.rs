//! The menu that is shown when a run ends.

use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec4;

use super::attempt::Attempt;
use super::menus::{checkpoint_row, exit_rows, restart_hint, restart_row};
use super::{FlightPlan, FlightStart};
use crate::content::Medal;
use crate::failure::Failure;
use crate::profile::{CAMPAIGN_SCORE_ID, Earnings, medals};
use crate::replay::Replay;
use crate::screens::medal_list::MedalLine;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow, PageBuilder};
use crate::screens::replay_store::SavedRun;
use crate::screens::style::{EMBER, ICE, PINK, format_thousands};
use crate::screens::{Game, ReplayViewer, Transition, pages, result_card};
use crate::sim::{Outcome, RunReport};
use crate::storage::LevelRef;

/// Call this after the attempt's results have been saved, so that it can show what they earned.
pub fn build(plan: &FlightPlan, attempt: &Attempt) -> PageBuilder {
    let run = FinishedRun {
        plan: plan.clone(),
        report: attempt.sim.report(),
        level_name: attempt.level().name.clone(),
        checkpoint: attempt.last_checkpoint(),
        score_id: attempt.score_id.clone(),
        earnings: attempt.earnings.clone(),
        saved_run: attempt.saved_run.clone(),
    };
    Rc::new(move |game| {
        let is_ending = game.campaign.ending.as_ref() == Some(&run.score_id);
        if is_ending { run.closing_page(game) } else { run.result_page(game) }
    })
}

/// Returns the run that has just ended, under the name that the player has now. They are asked for
/// that only after the run has been saved.
fn open_run(game: &Game, saved_run: &SavedRun) -> Result<Arc<Replay>, Failure> {
    game.replay_store.flush();
    let bytes = saved_run.get().ok_or("this run is too large for a replay".to_owned());
    let mut replay =
        bytes.and_then(|bytes| Replay::read(bytes, &game.library)).map_err(Failure::CannotRun)?;
    replay.set_pilot(&game.settings.value.game.name);
    Ok(Arc::new(replay))
}

/// Opens the run in a viewer, from which the player comes back to this menu.
fn watch(game: &mut Game, saved_run: &SavedRun) -> MenuAction {
    match open_run(game, saved_run).and_then(|replay| ReplayViewer::new(game, replay, 0.0)) {
        Ok(viewer) => Transition::Push(Box::new(viewer)).into(),
        Err(failure) => {
            game.show_error(failure);
            MenuAction::Stay
        }
    }
}

/// What the menu needs from an [`Attempt`], copied so that the page can own it.
struct FinishedRun {
    plan: FlightPlan,
    report: RunReport,
    level_name: String,
    checkpoint: Option<FlightStart>,
    score_id: String,
    earnings: Earnings,
    saved_run: SavedRun,
}

impl FinishedRun {
    fn result_page(&self, game: &Game) -> MenuPage {
        let score_time = &self.earnings.score_time;
        let best_scores = game.progress.value.scores(&self.score_id, self.plan.difficulty);
        let score_index = best_scores.iter().position(|it| Some(&it.time) == score_time.as_ref());

        let mut rows = Vec::new();
        if self.report.outcome == Some(Outcome::Cleared) {
            rows.extend(self.onward_row(game));
        } else {
            rows.extend(self.checkpoint.as_ref().map(checkpoint_row));
        }
        rows.push(restart_row("Fly again", &self.plan.start).hint(&restart_hint(game, &self.plan)));
        for reward in &self.earnings.new_rewards {
            rows.push(MenuRow::submenu("Unlocked", pages::hangar).value(reward.name()));
        }
        if let Some(index) = score_index {
            let time = score_time.clone();
            let row = MenuRow::new("Name", move |game| pages::prompt_for_name(game, time.clone()));
            rows.push(row.value(&best_scores[index].name));
        }
        if !self.plan.autopilot {
            let [to_watch, to_share] = [self.saved_run.clone(), self.saved_run.clone()];
            rows.push(MenuRow::new("Watch the replay", move |game| watch(game, &to_watch)));
            rows.extend(pages::share_run_rows(Rc::new(move |game| open_run(game, &to_share))));
        }
        rows.extend(exit_rows(&self.plan));

        let medals = game.campaign.medals_of(&self.score_id).iter();
        let medals = medals.map(|medal| self.medal_line(game, medal)).collect();
        let note = self.note(score_index);
        let card = result_card::run_result(self.report.clone(), self.card_title(), note, medals);
        let (title, title_color) = self.title_and_color(game);
        MenuPage { title_color, card: Some(card), ..MenuPage::new(title, rows) }
    }

    /// The page that follows the credits.
    fn closing_page(&self, game: &Game) -> MenuPage {
        let mut rows = exit_rows(&self.plan);
        let run = &self.plan.campaign_run;
        if run.stages_cleared > 1 {
            let rank = run.rank(game.campaign.run_length());
            let label = rank.map_or("Total".to_owned(), |rank| format!("Total, rank {rank:?}"));
            rows.push(MenuRow::disabled(&label).value(&format_thousands(run.score)));
        }
        let card = pages::scores_card(game, CAMPAIGN_SCORE_ID);
        MenuPage { title_color: EMBER, card, ..MenuPage::new("The end", rows) }
    }

    /// The row that goes on to the next stage or to the ending, with the campaign run so far.
    fn onward_row(&self, game: &Game) -> Option<MenuRow> {
        let next_index = game.campaign.stage_index(&self.score_id)? + 1;
        let run = self.earnings.campaign_run.clone();
        if next_index == game.campaign.stages.len() {
            return Some(pages::start_run_row(
                "Into the light",
                game.campaign.ending.as_ref()?,
                run,
            ));
        }
        let stage = game.campaign.stages[..game.unlocked_stage_count()].get(next_index)?;
        let carried =
            if run.stages_cleared > 0 { "Your total and your gun go with you." } else { "" };
        let row = pages::start_run_row("Next stage", &stage.id, run);
        Some(row.value(&stage.name).hint(&format!("{} {carried}", stage.about)))
    }

    fn medal_line(&self, game: &Game, medal: &Medal) -> MedalLine {
        let is_new = self.earnings.new_medals.contains(&medal.name);
        let status =
            if is_new { Some("New".to_owned()) } else { medals::tally(medal, &self.report) };
        MedalLine { status, ..MedalLine::new(medal, &self.score_id, &game.progress.value) }
    }

    /// The line under the score. `score_index` is the score's place among the player's best.
    fn note(&self, score_index: Option<usize>) -> String {
        if let Some(rival) = &self.plan.rival {
            let name = rival.pilot().unwrap_or("the ghost".to_owned()).to_uppercase();
            let gap = format_thousands(self.report.score.abs_diff(rival.report.score));
            return match self.report.score.cmp(&rival.report.score) {
                Ordering::Greater => format!("{gap} OVER {name}"),
                Ordering::Equal => format!("LEVEL WITH {name}"),
                Ordering::Less => format!("{gap} UNDER {name}"),
            };
        }
        let carried_score = self.plan.campaign_run.score;
        match score_index {
            _ if carried_score > 0 => {
                format!("TOTAL {}", format_thousands(carried_score + self.report.score))
            }
            Some(0) => "YOUR BEST YET".to_owned(),
            Some(index) => format!("NUMBER {} OF YOUR BEST", index + 1),
            None => String::new(),
        }
    }

    fn title_and_color(&self, game: &Game) -> (&'static str, Vec4) {
        let stage_index = game.campaign.stage_index(&self.score_id);
        let is_final_stage = stage_index == Some(game.campaign.run_length());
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
