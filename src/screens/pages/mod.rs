//! The pages of the menus. Each is a function that builds a [`MenuPage`] from the game's state.
//! This file has the title page, from which all the others are reached.

mod controls;
mod editor;
mod endless;
mod hangar;
mod levels;
mod options;
mod practice;
mod replays;
mod runs;
mod setting_rows;
mod songs;
mod stages;
mod your_levels;

pub use hangar::hangar;
pub use levels::{scores_card, start_run_row};
pub use options::{options, prompt_for_name};
pub use runs::{link_page, run_page_in_viewer, share_run_rows};
pub use songs::remember_song;
pub use your_levels::pack_page;

use super::menu::{MenuAction, MenuPage, MenuRow};
use super::{Gallery, Game, Transition, cards};
use crate::content::CampaignStage;
use crate::failure::Failure;
use crate::platform::{FILE_CHOOSER, IS_BROWSER};
use crate::profile::CampaignRun;
use crate::storage::LevelRef;

const CREDITS: [(&str, &str); 5] = [
    (
        "Code, stages, models and sound",
        "The Phasewing maintainers, under the MIT or Apache 2.0 licence.",
    ),
    (
        "Typefaces",
        "Orbitron and Tektur, by their Project Authors, under the SIL Open Font License.",
    ),
    ("Built with", "Rust, macroquad, hecs, kira, symphonia, fundsp, gilrs, egui, rand and serde."),
    ("The grid", "After methods by Ben Golus and Inigo Quilez."),
    ("The shading", "After the method that PolyKnight Games described for InnerSpace."),
];

pub fn title(game: &Game) -> MenuPage {
    let stage = suggested_stage(game);
    let rows = [
        start_run_row("Play", &stage.id, CampaignRun::default())
            .value(&stage.name)
            .hint(&stage.about),
        MenuRow::submenu("Stages", stages::stages).hint(
            "Fly a stage for its medals, practise from a checkpoint, or fly them all in one run.",
        ),
        MenuRow::submenu("Endless", |game| endless::endless(game, false))
            .hint("One life, a track built from a seed, and a new seed each day."),
        MenuRow::submenu("Songs", songs::songs).hint(songs::how_to_add(game)),
        MenuRow::submenu("Hangar", hangar).hint("The ships and colours that medals unlock."),
        MenuRow::submenu("Your levels", your_levels::your_levels)
            .hint("Levels and packs that you have made, or been given."),
        MenuRow::submenu("Replays", replays::replays)
            .hint("Your last run, and your best of each level."),
        MenuRow::submenu("Options", options),
        MenuRow::new("Gallery", |game| {
            Transition::SwitchTo(Box::new(Gallery::from_title(game))).into()
        })
        .hint("Every shader effect, with its sliders."),
        MenuRow::submenu("Editor", editor::editor).hint(if game.controls.has_keyboard() {
            "Build a level of your own, or change a copy of a stage."
        } else {
            "Build a level of your own. It needs a mouse and a keyboard."
        }),
    ];
    MenuPage {
        backdrop: Some(furthest_unlocked_level(game)),
        ..MenuPage::with_logo(rows.into_iter().chain(quit_row()))
    }
}

fn credits(_: &Game) -> MenuPage {
    MenuPage {
        card: Some(cards::text_sections("Phasewing", &CREDITS)),
        ..MenuPage::with_back_row("Credits", [])
    }
}

/// The stage that "Play" starts, which is the furthest that is unlocked. A new player is sent to
/// the tutorial instead, although the stage after it is unlocked from the start.
fn suggested_stage(game: &Game) -> &CampaignStage {
    let tutorial = &game.campaign.stages[0];
    let furthest_index = game.unlocked_stage_count() - 1;
    let is_new_player = furthest_index == 1 && !game.progress.value.is_cleared(&tutorial.id);
    if is_new_player { tutorial } else { &game.campaign.stages[furthest_index] }
}

/// The last stage of the campaign that the player can choose.
pub fn furthest_unlocked_level(game: &Game) -> LevelRef {
    LevelRef::BuiltIn(game.campaign.stages[game.unlocked_stage_count() - 1].id.clone())
}

/// The "Quit" row. There is none in a browser, where the player closes the tab instead.
pub fn quit_row() -> Option<MenuRow> {
    (!IS_BROWSER).then(|| MenuRow::new("Quit", |_| Transition::Quit.into()))
}

/// A row that opens the platform's file chooser. Only a browser has one.
fn open_file_row(game: &Game) -> Option<MenuRow> {
    let show_file_chooser = FILE_CHOOSER?;
    let row = MenuRow::new("Open a file", move |_| {
        show_file_chooser();
        MenuAction::Stay
    });
    Some(row.hint(if game.controls.has_touch_screen() {
        "A song, a level, a pack or a replay."
    } else {
        "Or drop a song, a level, a pack or a replay on the page, at any time."
    }))
}

/// A row that asks before it removes something. `page_count` is how many pages, above the list that
/// it was in, are then closed. `remove` returns what to tell the player.
fn removal_row(
    name: &str,
    warning: &str,
    page_count: usize,
    remove: impl Fn(&mut Game) -> Result<String, Failure> + Clone + 'static,
) -> MenuRow {
    let (title, warning) = (format!("Remove {name}?"), warning.to_owned());
    MenuRow::submenu("Remove", move |_| {
        let remove = remove.clone();
        let yes = MenuRow::new("Remove it", move |game| match remove(game) {
            Ok(message) => {
                game.notify(message);
                MenuAction::BackBy(page_count + 1)
            }
            Err(failure) => {
                game.show_error(failure);
                MenuAction::Back
            }
        });
        let no = MenuRow::new("Keep it", |_| MenuAction::Back);
        MenuPage::new(&title, [no.hint(&warning), yes.hint(&warning)])
    })
}

/// Shows the failure of something that a row has tried, and stays on the page.
fn stay_after(game: &mut Game, result: Result<(), Failure>) -> MenuAction {
    if let Err(failure) = result {
        game.show_error(failure);
    }
    MenuAction::Stay
}
