//! The pages of the menus.

mod controls;
#[cfg(not(target_family = "wasm"))]
mod editor;
mod files;
mod levels;
mod options;

pub use files::watch;
pub use levels::fly;
pub use options::{ask_name, options};

use super::menu::{Row, Sheet};
use super::{Gallery, Game, Step, cards};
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

pub fn title(game: &Game) -> Sheet {
    let is_cleared = |index: usize| game.progress.value.is_cleared(&game.campaign[index].id);
    let furthest = game.stages_open() - 1;
    let next = &game.campaign[if furthest == 1 && !is_cleared(0) { 0 } else { furthest }];
    let level = LevelRef::BuiltIn(next.id.clone());
    let rows = [
        Row::new("Play", move |game| fly(game, level.clone(), 0.0))
            .value(&next.name)
            .hint(&next.about),
        Row::opens("Stages", levels::stages)
            .hint("Choose a stage and a difficulty, or practise from a checkpoint."),
        Row::opens("Endless", levels::endless)
            .hint("One life, a track built from a seed, and a new seed each day."),
        Row::opens("Your levels", files::own_levels)
            .hint("Levels that you have made, or been given."),
        Row::opens("Replays", files::replays).hint("Your last run, and your best of each level."),
        Row::opens("Options", options),
        Row::new("Gallery", |game| Step::Go(Box::new(Gallery::from_title(game))).into())
            .hint("Every shader effect, with its sliders."),
        // A page has nowhere to keep a designer's files, and no thread for the solver.
        #[cfg(not(target_family = "wasm"))]
        Row::opens("Editor", editor::editor)
            .hint("Build a level of your own, or change a copy of a stage."),
        Row::opens("Credits", |_| Sheet {
            card: Some(cards::facts("Phasewing", &CREDITS)),
            ..Sheet::nested("Credits", [])
        }),
    ];
    let backdrop = Some(LevelRef::BuiltIn(game.campaign[furthest].id.clone()));
    Sheet { title: None, backdrop, ..Sheet::new("", rows.into_iter().chain(quit())) }
}

/// A page is left by closing its tab.
pub fn quit() -> Option<Row> {
    (!IS_BROWSER).then(|| Row::new("Quit", |_| Step::Quit.into()))
}
