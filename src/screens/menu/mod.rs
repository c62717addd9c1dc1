//! Menus. A page is a function from the game's state to a [`Sheet`] of rows, so it never goes stale.

mod draw;
mod stack;
mod text_entry;

use std::rc::Rc;

use glam::{Vec2, Vec4};

pub use stack::MenuStack;
pub use text_entry::TextPrompt;

use super::style::PINK;
use super::{Game, Transition};
use crate::controls::InputAction;
use crate::render::Canvas;
use crate::storage::LevelRef;

pub type PageBuilder = Rc<dyn Fn(&Game) -> MenuPage>;
/// Draws beside the rows, about the given centre. It is told the seconds since its page opened.
pub type Card = Rc<dyn Fn(&mut Canvas<'_>, Vec2, f32)>;
/// It is given -1 for left and 1 for right or confirm.
type RowHandler = Box<dyn Fn(&mut Game, i32) -> MenuAction>;

/// What comes of choosing a row.
pub enum MenuAction {
    Stay,
    Open(PageBuilder),
    Back,
    EnterText(TextPrompt),
    /// Waits for a button to give to this action.
    Rebind(InputAction),
    Exit(MenuExit),
}

/// What the screen that holds the menus has to do.
pub enum MenuExit {
    /// The player has backed out of the first page.
    Closed,
    Transition(Transition),
    /// Fly the same level again from this beat.
    Restart(f64),
}

impl From<Transition> for MenuAction {
    fn from(step: Transition) -> Self {
        Self::Exit(MenuExit::Transition(step))
    }
}

pub struct MenuPage {
    /// None for the game's logo.
    pub title: Option<String>,
    pub color: Vec4,
    pub rows: Vec<MenuRow>,
    /// The row that is chosen when the page opens.
    pub initial_row: usize,
    /// These two are for rows that have none of their own.
    pub card: Option<Card>,
    pub backdrop: Option<LevelRef>,
}

impl MenuPage {
    pub fn new(title: &str, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        let rows = rows.into_iter().collect();
        Self {
            title: Some(title.to_uppercase()),
            color: PINK,
            rows,
            initial_row: 0,
            card: None,
            backdrop: None,
        }
    }

    /// With a last row that goes back.
    pub fn with_back_row(title: &str, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self::new(title, rows.into_iter().chain([MenuRow::new("Back", |_| MenuAction::Back)]))
    }
}

#[derive(Default)]
pub struct MenuRow {
    label: String,
    value: String,
    hint: String,
    /// How full its meter is, if it has one.
    meter_fraction: Option<f32>,
    is_adjustable: bool,
    /// None if it cannot be chosen.
    handler: Option<RowHandler>,
    pub card: Option<Card>,
    pub backdrop: Option<LevelRef>,
}

impl MenuRow {
    pub fn disabled(label: &str) -> Self {
        Self { label: label.to_uppercase(), ..Self::default() }
    }

    pub fn new(label: &str, act: impl Fn(&mut Game) -> MenuAction + 'static) -> Self {
        Self { handler: Some(Box::new(move |game, _| act(game))), ..Self::disabled(label) }
    }

    pub fn submenu(label: &str, page: impl Fn(&Game) -> MenuPage + 'static) -> Self {
        let page: PageBuilder = Rc::new(page);
        Self::new(label, move |_| MenuAction::Open(page.clone()))
    }

    /// A value that left and right step through.
    pub fn adjustable(label: &str, value: &str, step: impl Fn(&mut Game, i32) + 'static) -> Self {
        let act: RowHandler = Box::new(move |game, side| {
            step(game, side);
            MenuAction::Stay
        });
        Self { handler: Some(act), is_adjustable: true, ..Self::disabled(label) }.value(value)
    }

    pub fn value(self, value: &str) -> Self {
        Self { value: value.to_uppercase(), ..self }
    }

    /// A line or two that is shown while the row is chosen.
    pub fn hint(self, hint: &str) -> Self {
        Self { hint: hint.to_owned(), ..self }
    }

    pub fn meter(self, share: f32) -> Self {
        Self { meter_fraction: Some(share), ..self }
    }
}
