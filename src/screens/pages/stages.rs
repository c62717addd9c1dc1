//! The lists of the campaign's stages and of the classic ones.

use super::endless::endless;
use super::levels::{level_card, level_page_row, scores_card, start_run_row};
use crate::content::CampaignStage;
use crate::profile::{CAMPAIGN_SCORE_ID, CampaignRun};
use crate::screens::Game;
use crate::screens::menu::{MenuPage, MenuRow};
use crate::storage::LevelRef;

/// The "Stages" page. It opens with the furthest unlocked stage selected.
pub fn stages(game: &Game) -> MenuPage {
    let first_stage = &game.campaign.stages[1];
    let mut rows = Vec::new();
    for (index, stage) in game.campaign.stages.iter().enumerate() {
        let earned =
            stage.medals.iter().map(|it| game.progress.value.has_medal(&stage.id, &it.name));
        let level = LevelRef::BuiltIn(stage.id.clone());
        rows.push(stage_row(game, index, level).medals(earned.collect()));
    }
    rows.extend([
        start_run_row("Campaign run", &first_stage.id, CampaignRun::default())
            .value(&best_result(game, CAMPAIGN_SCORE_ID))
            .hint("Every stage in turn, with one total and one gun. A restart ends the run.")
            .backdrop(LevelRef::BuiltIn(first_stage.id.clone()))
            .card(scores_card(game, CAMPAIGN_SCORE_ID)),
        MenuRow::submenu("Classic", classic_stages)
            .hint("The stages and the endless track of the first release, on their straight road."),
    ]);
    MenuPage {
        initial_row: game.unlocked_stage_count() - 1,
        ..MenuPage::with_back_row("Stages", rows)
    }
}

fn classic_stages(game: &Game) -> MenuPage {
    let row = |(index, stage): (usize, &CampaignStage)| {
        let level = LevelRef::BuiltIn(stage.id.clone()).classic_version(&game.library)?;
        Some(stage_row(game, index, level))
    };
    let stages = game.campaign.stages.iter().enumerate().filter_map(row);
    let endless_row = MenuRow::submenu("Endless", |game| endless(game, true));
    MenuPage::with_back_row("Classic", stages.chain([endless_row]))
}

/// The row of `level`, which is the stage with this index or its classic version. The classic
/// one is also open once the classic one before it has been cleared.
fn stage_row(game: &Game, index: usize, level: LevelRef) -> MenuRow {
    let stages = &game.campaign.stages;
    let (stage, id) = (&stages[index], level.name());
    let is_tutorial = index == 0;
    let label = if is_tutorial { stage.name.clone() } else { format!("{index}  {}", stage.name) };

    let follows_clear =
        || game.progress.value.is_cleared(&id.replace(&stage.id, &stages[index - 1].id));
    let row = if index < game.unlocked_stage_count() || follows_clear() {
        let hint = if id == stage.id { stage.about.as_str() } else { "" };
        level_page_row(&label, level.clone()).value(&best_result(game, &id)).hint(hint)
    } else {
        let hint = format!("Clear {} to open it.", stages[index - 1].name);
        MenuRow::disabled(&label).value("Locked").hint(&hint)
    };
    row.backdrop(level).card(level_card(game, &id))
}

/// The rank of the best score at the current difficulty, or else whether the level is cleared.
fn best_result(game: &Game, score_id: &str) -> String {
    let progress = &game.progress.value;
    let scores = progress.scores(score_id, game.settings.value.game.difficulty);
    match scores.first().and_then(|best| best.rank.as_ref()) {
        Some(rank) => format!("Rank {rank}"),
        None if progress.is_cleared(score_id) => "Cleared".to_owned(),
        None => String::new(),
    }
}
