//! Menus. A page is a function from the game's state to a [`Sheet`] of rows, so it never goes stale.

mod draw;
mod entry;
mod stack;

use std::rc::Rc;

use glam::{Vec2, Vec4};

pub use entry::Question;
pub use stack::Menus;

use super::style::PINK;
use super::{Game, Step};
use crate::controls::Action;
use crate::render::Canvas;
use crate::storage::LevelRef;

pub type Page = Rc<dyn Fn(&Game) -> Sheet>;
/// Draws beside the rows, about the given centre. It is told the seconds since its page opened.
pub type Card = Rc<dyn Fn(&mut Canvas<'_>, Vec2, f32)>;
/// It is given -1 for left and 1 for right or confirm.
type Act = Box<dyn Fn(&mut Game, i32) -> Turn>;

/// What comes of choosing a row.
pub enum Turn {
    Stay,
    Open(Page),
    Back,
    Ask(Question),
    /// Waits for a button to give to this action.
    Bind(Action),
    Exit(Exit),
}

/// What the screen that holds the menus has to do.
pub enum Exit {
    /// The player has backed out of the first page.
    Closed,
    Step(Step),
    /// Fly the same level again from this beat.
    Restart(f64),
}

impl From<Step> for Turn {
    fn from(step: Step) -> Self {
        Self::Exit(Exit::Step(step))
    }
}

pub struct Sheet {
    /// None for the game's logo.
    pub title: Option<String>,
    pub color: Vec4,
    pub rows: Vec<Row>,
    /// The row that is chosen when the page opens.
    pub first: usize,
    /// These two are for rows that have none of their own.
    pub card: Option<Card>,
    pub backdrop: Option<LevelRef>,
}

impl Sheet {
    pub fn new(title: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        let rows = rows.into_iter().collect();
        Self {
            title: Some(title.to_uppercase()),
            color: PINK,
            rows,
            first: 0,
            card: None,
            backdrop: None,
        }
    }

    /// With a last row that goes back.
    pub fn nested(title: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self::new(title, rows.into_iter().chain([Row::new("Back", |_| Turn::Back)]))
    }
}

#[derive(Default)]
pub struct Row {
    label: String,
    value: String,
    hint: String,
    /// How full its meter is, if it has one.
    share: Option<f32>,
    is_adjustable: bool,
    /// None if it cannot be chosen.
    act: Option<Act>,
    pub card: Option<Card>,
    pub backdrop: Option<LevelRef>,
}

impl Row {
    pub fn inert(label: &str) -> Self {
        Self { label: label.to_uppercase(), ..Self::default() }
    }

    pub fn new(label: &str, act: impl Fn(&mut Game) -> Turn + 'static) -> Self {
        Self { act: Some(Box::new(move |game, _| act(game))), ..Self::inert(label) }
    }

    pub fn opens(label: &str, page: impl Fn(&Game) -> Sheet + 'static) -> Self {
        let page: Page = Rc::new(page);
        Self::new(label, move |_| Turn::Open(page.clone()))
    }

    /// A value that left and right step through.
    pub fn adjusts(label: &str, value: &str, step: impl Fn(&mut Game, i32) + 'static) -> Self {
        let act: Act = Box::new(move |game, side| {
            step(game, side);
            Turn::Stay
        });
        Self { act: Some(act), is_adjustable: true, ..Self::inert(label) }.value(value)
    }

    pub fn value(self, value: &str) -> Self {
        Self { value: value.to_uppercase(), ..self }
    }

    /// A line or two that is shown while the row is chosen.
    pub fn hint(self, hint: &str) -> Self {
        Self { hint: hint.to_owned(), ..self }
    }

    pub fn meter(self, share: f32) -> Self {
        Self { share: Some(share), ..self }
    }
}
