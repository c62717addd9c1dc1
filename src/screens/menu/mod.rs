//! The menu system.
//!
//! A [`MenuPage`] is a list of [`MenuRow`]s, and each row holds a closure that says what choosing
//! it does. A page is built from the game's state by a function, which is called again after every
//! change, so what it shows never goes stale. A [`MenuStack`] holds the open pages and handles
//! input. The pages themselves are in `screens::pages`.

mod calibration;
mod cursor;
mod draw;
mod layout;
mod rebind;
mod stack;
mod text_entry;

use std::path::Path;
use std::rc::Rc;

use glam::Vec4;

pub use stack::MenuStack;
pub use text_entry::TextPrompt;

use super::cards::Card;
use super::style::PINK;
use super::{FlightStart, Game, Transition};
use crate::controls::InputAction;
use crate::storage::LevelRef;

/// Builds a page from the game's current state.
pub type PageBuilder = Rc<dyn Fn(&Game) -> MenuPage>;

/// Runs when a row is chosen or adjusted. Only adjustable rows use the adjustment.
type RowHandler = Box<dyn Fn(&mut Game, Adjustment) -> MenuAction>;

/// How the player is changing a row's value. Confirming a row counts as `Next`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Previous,
    Next,
    /// A meter was clicked, this far along it from 0 to 1.
    SetTo(f32),
}

/// What the menu should do after a row has been chosen.
pub enum MenuAction {
    Stay,
    /// Opens a submenu.
    Open(PageBuilder),
    /// Closes the current page.
    Back,
    /// Closes this many pages, as when what they are about has been removed.
    BackBy(usize),
    /// Opens a dialog in which the player enters a name or a number.
    EnterText(TextPrompt),
    /// Waits for a key or a button, and binds it to this action.
    Rebind(InputAction),
    /// Opens the dialog that finds the player's audio offset.
    Calibrate,
    Exit(MenuExit),
}

/// A request that the menu passes up to the screen that owns it.
pub enum MenuExit {
    /// The player has gone back from the first page.
    Closed,
    Transition(Transition),
    /// The player wants to fly the same level again, from here.
    Restart(FlightStart),
}

impl From<Transition> for MenuAction {
    fn from(transition: Transition) -> Self {
        Self::Exit(MenuExit::Transition(transition))
    }
}

pub struct MenuPage {
    /// A page with no title shows the game's logo instead.
    pub title: Option<String>,
    pub title_color: Vec4,
    /// There is always at least one row.
    pub rows: Vec<MenuRow>,
    /// The index of the row that is selected when the page opens.
    pub initial_row: usize,
    /// The card beside the rows, unless the selected row has its own.
    pub card: Option<Card>,
    /// The level that the title screen shows behind the page, unless the selected row has its own.
    pub backdrop: Option<LevelRef>,
    /// What to do with a level that is dropped while the page is open, in place of flying it.
    pub on_level_dropped: Option<fn(&mut Game, &Path) -> Transition>,
}

impl MenuPage {
    pub fn new(title: &str, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self { title: Some(title.to_uppercase()), ..Self::with_logo(rows) }
    }

    /// A page that shows the game's logo in place of a title.
    pub fn with_logo(rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self {
            title: None,
            title_color: PINK,
            rows: rows.into_iter().collect(),
            initial_row: 0,
            card: None,
            backdrop: None,
            on_level_dropped: None,
        }
    }

    /// A page with a "Back" row added after `rows`.
    pub fn with_back_row(title: &str, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self::new(title, rows.into_iter().chain([MenuRow::new("Back", |_| MenuAction::Back)]))
    }
}

/// One line of a menu, with its label on the left and any value on the right.
#[derive(Default)]
pub struct MenuRow {
    label: String,
    value: String,
    hint: String,
    meter_fraction: Option<f32>,
    /// For each of a stage's medals, whether it has been earned.
    medals: Vec<bool>,
    /// Whether left and right change the value.
    is_adjustable: bool,
    /// A row with no handler is disabled.
    handler: Option<RowHandler>,
    card: Option<Card>,
    backdrop: Option<LevelRef>,
}

impl MenuRow {
    /// A dimmed row, which can be selected but does nothing.
    pub fn disabled(label: &str) -> Self {
        Self { label: label.to_uppercase(), ..Self::default() }
    }

    /// A row that calls `on_choose` when it is confirmed or clicked.
    pub fn new(label: &str, on_choose: impl Fn(&mut Game) -> MenuAction + 'static) -> Self {
        Self { handler: Some(Box::new(move |game, _| on_choose(game))), ..Self::disabled(label) }
    }

    /// A row that opens another page.
    pub fn submenu(label: &str, build_page: impl Fn(&Game) -> MenuPage + 'static) -> Self {
        let builder: PageBuilder = Rc::new(build_page);
        Self::new(label, move |_| MenuAction::Open(builder.clone()))
    }

    /// A row that shows `value` between two arrows, and calls `on_adjust` to change it.
    pub fn adjustable(
        label: &str,
        value: &str,
        on_adjust: impl Fn(&mut Game, Adjustment) + 'static,
    ) -> Self {
        let handler: RowHandler = Box::new(move |game, adjustment| {
            on_adjust(game, adjustment);
            MenuAction::Stay
        });
        Self { handler: Some(handler), is_adjustable: true, ..Self::disabled(label) }.value(value)
    }

    /// Sets the text at the row's right end.
    pub fn value(self, value: &str) -> Self {
        Self { value: value.to_uppercase(), ..self }
    }

    /// Sets the line or two of help that is shown while the row is selected.
    pub fn hint(self, hint: &str) -> Self {
        Self { hint: hint.to_owned(), ..self }
    }

    /// Adds a bar under an adjustable row's value, filled by `fraction`, from 0 to 1.
    pub fn meter(self, fraction: f32) -> Self {
        Self { meter_fraction: Some(fraction), ..self }
    }

    /// Adds a star for each medal at the row's right end, which is solid where `medals` is true.
    pub fn medals(self, medals: Vec<bool>) -> Self {
        Self { medals, ..self }
    }

    /// Sets the card that is shown while the row is selected.
    pub fn card(self, card: Option<Card>) -> Self {
        Self { card, ..self }
    }

    /// Sets the level that the title screen shows while the row is selected.
    pub fn backdrop(self, level: LevelRef) -> Self {
        Self { backdrop: Some(level), ..self }
    }
}
