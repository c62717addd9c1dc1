//! The pages of the menus.

mod controls;
#[cfg(not(target_family = "wasm"))]
mod editor;
mod files;
mod levels;
mod options;

pub use files::watch_replay;
pub use levels::start_flight;
pub use options::{options, prompt_for_name};

use super::menu::{MenuPage, MenuRow};
use super::{Gallery, Game, Transition, cards};
use crate::platform::IS_BROWSER;
use crate::storage::LevelRef;

const CREDITS: [(&str, &str); 5] = [
    (
        "Code, stages, models and sound",
        "The Phasewing maintainers, under the MIT or Apache 2.0 licence.",
    ),
    ("Typeface", "Orbitron, by the Orbitron Project Authors, under the SIL Open Font License."),
    ("Built with", "Rust, macroquad, hecs, kira, fundsp, gilrs, egui, rand and serde."),
    ("The grid", "After methods by Ben Golus and Inigo Quilez."),
    ("The shading", "After the method that PolyKnight Games described for InnerSpace."),
];

pub fn title(game: &Game) -> MenuPage {
    let is_cleared = |index: usize| game.progress.value.is_cleared(&game.campaign[index].id);
    let furthest = game.unlocked_stage_count() - 1;
    let next = &game.campaign[if furthest == 1 && !is_cleared(0) { 0 } else { furthest }];
    let level = LevelRef::BuiltIn(next.id.clone());
    let rows = [
        MenuRow::new("Play", move |game| start_flight(game, level.clone(), 0.0))
            .value(&next.name)
            .hint(&next.about),
        MenuRow::submenu("Stages", levels::stages)
            .hint("Choose a stage and a difficulty, or practise from a checkpoint."),
        MenuRow::submenu("Endless", levels::endless)
            .hint("One life, a track built from a seed, and a new seed each day."),
        MenuRow::submenu("Your levels", files::own_levels)
            .hint("Levels that you have made, or been given."),
        MenuRow::submenu("Replays", files::replays)
            .hint("Your last run, and your best of each level."),
        MenuRow::submenu("Options", options),
        MenuRow::new("Gallery", |game| {
            Transition::SwitchTo(Box::new(Gallery::from_title(game))).into()
        })
        .hint("Every shader effect, with its sliders."),
        // A page has nowhere to keep a designer's files, and no thread for the solver.
        #[cfg(not(target_family = "wasm"))]
        MenuRow::submenu("Editor", editor::editor)
            .hint("Build a level of your own, or change a copy of a stage."),
        MenuRow::submenu("Credits", |_| MenuPage {
            card: Some(cards::facts("Phasewing", &CREDITS)),
            ..MenuPage::with_back_row("Credits", [])
        }),
    ];
    let backdrop = Some(LevelRef::BuiltIn(game.campaign[furthest].id.clone()));
    MenuPage { title: None, backdrop, ..MenuPage::new("", rows.into_iter().chain(quit_row())) }
}

/// A page is left by closing its tab.
pub fn quit_row() -> Option<MenuRow> {
    (!IS_BROWSER).then(|| MenuRow::new("Quit", |_| Transition::Quit.into()))
}
