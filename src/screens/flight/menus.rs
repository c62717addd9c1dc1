//! The menus that interrupt a flight, and the rows that they share with its result.

use std::rc::Rc;

use super::attempt::Attempt;
use super::{FlightPlan, FlightStart};
use crate::controls::{InputAction, InputDevice};
use crate::screens::menu::{MenuAction, MenuExit, MenuPage, MenuRow, PageBuilder};
use crate::screens::{Game, TitleScreen, cards, pages};
use crate::storage::LevelRef;

pub fn pause(plan: &FlightPlan, attempt: &Attempt) -> PageBuilder {
    let plan = plan.clone();
    let checkpoint = attempt.last_checkpoint();
    Rc::new(move |game| {
        let mut rows = vec![
            MenuRow::new("Resume", |_| MenuAction::Back),
            restart_row("Restart", &plan.start).hint(&restart_hint(game, &plan)),
        ];
        rows.extend(checkpoint.as_ref().map(checkpoint_row));
        rows.push(MenuRow::submenu("Options", pages::options));
        rows.extend(exit_rows(&plan));

        let card = cards::controls(game.controls.prompts());
        MenuPage { card, ..MenuPage::new("Paused", rows) }
    })
}

/// Returns the page that asks whether up should climb, the first time that the player flies the
/// tutorial. A finger on a touch screen moves the ship directly, so then there is nothing to ask.
pub fn climb_question(game: &mut Game, plan: &FlightPlan) -> Option<PageBuilder> {
    let is_tutorial = plan.level == LevelRef::BuiltIn(game.campaign.stages[0].id.clone());
    let is_unattended = plan.autopilot || plan.quit_at_end;
    let is_touch = game.controls.active_device() == InputDevice::Touch;
    if !is_tutorial || is_unattended || is_touch || game.settings.value.game.asked_about_climbing {
        return None;
    }
    game.change_settings(|settings| settings.game.asked_about_climbing = true);

    let answer_row = |label: &str, invert_y: bool| {
        MenuRow::new(label, move |game| {
            game.change_settings(move |settings| settings.controls.invert_y = invert_y);
            MenuAction::Back
        })
        .hint("You can change this later, under Options.")
    };
    Some(Rc::new(move |game| {
        let rows = [answer_row("Yes, up climbs", false), answer_row("No, up dives", true)];
        MenuPage {
            initial_row: usize::from(game.settings.value.controls.invert_y),
            card: cards::controls(game.controls.prompts()),
            ..MenuPage::new("Should up climb?", rows)
        }
    }))
}

pub(super) fn restart_row(label: &str, start: &FlightStart) -> MenuRow {
    let start = start.clone();
    MenuRow::new(label, move |_| MenuAction::Exit(MenuExit::Restart(start.clone())))
}

pub(super) fn checkpoint_row(start: &FlightStart) -> MenuRow {
    restart_row("From the checkpoint", start).hint("It sets no score, but a clear still counts.")
}

/// The hint of a row that restarts. It names the key for that, unless the player has a touch
/// screen.
pub(super) fn restart_hint(game: &Game, plan: &FlightPlan) -> String {
    if plan.campaign_run.stages_cleared > 0 {
        return "The total and the gun that you have carried here start again.".to_owned();
    }
    if game.controls.active_device() == InputDevice::Touch {
        return String::new();
    }
    let prompts = game.controls.prompts();
    let key = prompts.button_label(InputAction::Restart);
    let works_here = key == prompts.button_label_in_menu(InputAction::Restart);
    format!("{key} does this {}.", if works_here { "at any time" } else { "in flight" })
}

/// The rows that leave the flight. A flight started with `--once` offers no main menu.
pub(super) fn exit_rows(plan: &FlightPlan) -> Vec<MenuRow> {
    let mut rows = Vec::new();
    if !plan.quit_at_end {
        rows.push(MenuRow::new("Main menu", |game| {
            game.title_menus = None;
            TitleScreen::transition(game).into()
        }));
    }
    rows.extend(pages::quit_row());
    rows
}
