//! The "Hangar" page, on which the player chooses from the ships and palettes that medals unlock.

use crate::content::Reward;
use crate::content::format::FORMAT_VERSION;
use crate::profile::medals;
use crate::screens::Game;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::storage::LevelRef;
use crate::view::STANDARD_COLORS;

pub fn hangar(game: &Game) -> MenuPage {
    let tuning = &game.library.rules_of_format(FORMAT_VERSION).tuning;
    let ships = tuning
        .ship_types()
        .map(|ship| reward_row(game, &ship.name, Reward::Ship(ship.name.clone()), &ship.about));

    let rewards = game.campaign.unlocks.iter().map(|unlock| unlock.reward.clone());
    let color_sets = rewards.filter(|reward| matches!(reward, Reward::Colors(_)));
    let palettes =
        [Reward::Colors(STANDARD_COLORS.to_owned())].into_iter().chain(color_sets).map(|reward| {
            let label = format!("{} colours", reward.name());
            reward_row(game, &label, reward, "The colours of both teams, in every level.")
        });

    let total: usize = game.campaign.stages.iter().map(|stage| stage.medals.len()).sum();
    let earned = medals::count_earned(&game.campaign, &game.progress.value);
    let count_row = MenuRow::disabled("Medals")
        .value(&format!("{earned} of {total}"))
        .hint("The list of stages says what each needs.");
    MenuPage {
        backdrop: Some(LevelRef::BuiltIn(game.campaign.stages[0].id.clone())),
        ..MenuPage::with_back_row("Hangar", ships.chain(palettes).chain([count_row]))
    }
}

/// A row that puts `reward` to use, or says how many medals it takes.
fn reward_row(game: &Game, label: &str, reward: Reward, hint: &str) -> MenuRow {
    if let Some(medal_count) = game.medals_to_unlock(&reward) {
        let plural = if medal_count == 1 { "" } else { "s" };
        return MenuRow::disabled(label).value(&format!("{medal_count} medal{plural}")).hint(hint);
    }
    let settings = &game.settings.value;
    let is_chosen = match &reward {
        Reward::Ship(name) => *name == settings.game.ship,
        Reward::Colors(name) => *name == settings.comfort.colors,
    };
    let row = MenuRow::new(label, move |game| {
        let reward = reward.clone();
        game.change_settings(move |settings| match &reward {
            Reward::Ship(name) => settings.game.ship.clone_from(name),
            Reward::Colors(name) => settings.comfort.colors.clone_from(name),
        });
        MenuAction::Stay
    });
    row.value(if is_chosen { "Chosen" } else { "" }).hint(hint)
}
