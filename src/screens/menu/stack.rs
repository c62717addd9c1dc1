//! The stack of open menu pages, and navigation through them by keyboard, gamepad, mouse or touch.

use glam::Vec2;

use super::calibration::Calibration;
use super::cursor::MenuCursor;
use super::draw::{draw_page, draw_page_legend};
use super::layout::{MenuLayout, PageShape};
use super::rebind::Rebind;
use super::text_entry::TextEntry;
use super::{Adjustment, MenuAction, MenuExit, MenuPage, MenuRow, PageBuilder};
use crate::audio::Sound;
use crate::controls::{InputDevice, MenuCommand, Prompts};
use crate::render::Canvas;
use crate::screens::Game;
use crate::screens::card_area::CardScroll;
use crate::screens::window_canvas::WindowCanvas;
use crate::storage::LevelRef;

/// The page is rebuilt this often, so that a list of files shows those that have been added.
const REFRESH_SECONDS: f32 = 2.0;

/// A modal dialog, which is drawn instead of the page and takes all input.
enum MenuDialog {
    TextEntry(TextEntry),
    Rebind(Rebind),
    Calibration(Calibration),
}

/// A page that the player can go back to, with the row that was selected in it.
struct ParentPage {
    builder: PageBuilder,
    cursor: MenuCursor,
}

pub struct MenuStack {
    /// The pages that lead to the current one, outermost first.
    parents: Vec<ParentPage>,
    /// The function that built `page`.
    builder: PageBuilder,
    page: MenuPage,
    cursor: MenuCursor,
    /// How long the current page has been open, which drives its animations.
    seconds_open: f32,
    dialog: Option<MenuDialog>,
    /// The labels of the active device's buttons, as of the last update.
    prompts: Prompts,
    card_scroll: CardScroll,
    /// Where the page's parts go, as of the last update.
    layout: MenuLayout,
}

impl MenuStack {
    pub fn new(game: &Game, builder: PageBuilder) -> Self {
        let page = builder(game);
        Self {
            parents: Vec::new(),
            builder,
            cursor: MenuCursor::at(page.initial_row),
            card_scroll: CardScroll::default(),
            layout: lay_out(&page, game),
            page,
            seconds_open: 0.0,
            dialog: None,
            prompts: game.controls.prompts(),
        }
    }

    fn selected_row(&self) -> &MenuRow {
        &self.page.rows[self.cursor.selected]
    }

    /// The level that the selected row, or else the page, wants shown behind the menu.
    pub fn backdrop(&self) -> Option<&LevelRef> {
        self.selected_row().backdrop.as_ref().or(self.page.backdrop.as_ref())
    }

    /// Whether a submenu or a dialog is open.
    pub fn is_nested(&self) -> bool {
        !self.parents.is_empty() || self.dialog.is_some()
    }

    /// Describes the open dialog, or else the page and its selected row, as in "SOUND: MUSIC 80%".
    pub fn summary(&self) -> String {
        let title = self.page.title.as_deref().unwrap_or("PHASEWING");
        let MenuRow { label, value, .. } = self.selected_row();
        match &self.dialog {
            Some(MenuDialog::TextEntry(entry)) => entry.summary(),
            Some(MenuDialog::Rebind(rebind)) => rebind.summary(),
            Some(MenuDialog::Calibration(calibration)) => calibration.summary(),
            None => format!("{title}: {label} {value}").trim_end().to_owned(),
        }
    }

    /// Rebuilds the current page from the game's state.
    pub fn refresh(&mut self, game: &Game) {
        self.page = (self.builder)(game);
        self.cursor.selected = self.cursor.selected.min(self.page.rows.len() - 1);
    }

    /// Handles this frame's input. Returns anything that the screen has to act on.
    pub fn update(&mut self, game: &mut Game, seconds: f64) -> Option<MenuExit> {
        let refreshes_so_far = (self.seconds_open / REFRESH_SECONDS).floor();
        self.seconds_open += seconds as f32;
        if (self.seconds_open / REFRESH_SECONDS).floor() > refreshes_so_far {
            self.refresh(game);
        }

        let window = WindowCanvas::current(&game.controls);
        let pointer = window.pointer(&game.controls);
        let exit = match self.dialog.take() {
            Some(dialog) => {
                self.dialog = dialog.update(game, pointer, window.size, seconds);
                self.refresh(game);
                None
            }
            None => {
                self.drag(pointer, game.controls.drag().y * window.units_per_point);
                self.handle_page_input(game, pointer / self.layout.zoom)
            }
        };

        game.notices.keep_above_menu();
        self.layout = lay_out(&self.page, game);
        self.cursor.follow_selection(self.layout.visible_rows, self.page.rows.len(), seconds);
        game.controls.is_typing = matches!(self.dialog, Some(MenuDialog::TextEntry(_)));
        self.prompts = game.controls.prompts();
        exit
    }

    /// Scrolls the cards or the rows with a finger that came down at `start`.
    fn drag(&mut self, start: Vec2, distance_down: f32) {
        let has_card = self.selected_row().card.is_some() || self.page.card.is_some();
        if !(has_card && self.card_scroll.drag(self.layout.cards, start, distance_down)) {
            self.cursor.scroll -= distance_down / self.layout.row_size.y;
        }
    }

    fn row_at(&self, point: Vec2) -> Option<usize> {
        let row = (self.cursor.scroll + self.layout.rows_above(point)?) as usize;
        (row < self.page.rows.len()).then_some(row)
    }

    fn handle_page_input(&mut self, game: &mut Game, pointer: Vec2) -> Option<MenuExit> {
        let is_touch = game.controls.active_device() == InputDevice::Touch;
        self.cursor.is_touched =
            is_touch && (self.cursor.is_touched || game.controls.has_pointer_moved());
        if game.controls.has_pointer_moved()
            && let Some(row) = self.row_at(pointer)
            && row != self.cursor.selected
        {
            self.cursor.selected = row;
            game.audio.play(Sound::Menu);
        }

        for command in game.controls.menu_commands().to_vec() {
            let Some(action) = self.handle_command(command, game, pointer) else {
                continue;
            };
            game.audio.play(Sound::Menu);
            let exit = self.apply_action(action, game);
            if exit.is_some() || self.dialog.is_some() {
                return exit;
            }
        }
        None
    }

    /// Moves the cursor or runs a row's handler. Returns `None` for a command that makes no sound:
    /// a swipe, or one that means nothing here.
    fn handle_command(
        &mut self,
        command: MenuCommand,
        game: &mut Game,
        pointer: Vec2,
    ) -> Option<MenuAction> {
        let row_count = self.page.rows.len();
        let is_touch = game.controls.active_device() == InputDevice::Touch;
        let is_adjustable = self.selected_row().is_adjustable;
        match command {
            // A swipe has scrolled the page already, and must not move a slider that it crosses.
            MenuCommand::Up | MenuCommand::Down | MenuCommand::Left | MenuCommand::Right
                if is_touch =>
            {
                None
            }
            MenuCommand::Up => {
                self.cursor.selected = (self.cursor.selected + row_count - 1) % row_count;
                Some(MenuAction::Stay)
            }
            MenuCommand::Down => {
                self.cursor.selected = (self.cursor.selected + 1) % row_count;
                Some(MenuAction::Stay)
            }
            MenuCommand::Left if is_adjustable => {
                Some(self.activate_row(game, Adjustment::Previous))
            }
            MenuCommand::Right if is_adjustable => Some(self.activate_row(game, Adjustment::Next)),
            MenuCommand::Confirm => Some(self.activate_row(game, Adjustment::Next)),
            MenuCommand::Click => {
                self.cursor.selected = self.row_at(pointer)?;
                let is_slider = self.selected_row().meter_fraction.is_some();
                Some(self.activate_row(game, self.layout.adjustment_at(pointer, is_slider)?))
            }
            MenuCommand::Back => Some(MenuAction::Back),
            _ => None,
        }
    }

    /// Runs the selected row's handler, and rebuilds the page to show what it changed.
    fn activate_row(&mut self, game: &mut Game, adjustment: Adjustment) -> MenuAction {
        let action = match &self.selected_row().handler {
            Some(handler) => handler(game, adjustment),
            None => MenuAction::Stay,
        };
        self.refresh(game);
        action
    }

    fn apply_action(&mut self, action: MenuAction, game: &Game) -> Option<MenuExit> {
        match action {
            MenuAction::Stay => {}
            MenuAction::Open(builder) => self.open(game, builder),
            MenuAction::BackBy(count) => {
                return (0..count).find_map(|_| self.apply_action(MenuAction::Back, game));
            }
            MenuAction::Back => {
                let Some(parent) = self.parents.pop() else { return Some(MenuExit::Closed) };
                self.show_page(game, parent.builder);
                let selected = parent.cursor.selected.min(self.page.rows.len() - 1);
                self.cursor =
                    MenuCursor { scroll: parent.cursor.scroll, ..MenuCursor::at(selected) };
            }
            MenuAction::EnterText(prompt) => {
                self.dialog = Some(MenuDialog::TextEntry(TextEntry::new(prompt)));
            }
            MenuAction::Rebind(action) => {
                self.dialog = Some(MenuDialog::Rebind(Rebind::new(action)))
            }
            MenuAction::Calibrate => {
                self.dialog = Some(MenuDialog::Calibration(Calibration::default()))
            }
            MenuAction::Exit(exit) => return Some(exit),
        }
        None
    }

    /// Opens a page as a submenu of the current one.
    pub fn open(&mut self, game: &Game, builder: PageBuilder) {
        self.parents.push(ParentPage { builder: self.builder.clone(), cursor: self.cursor });
        self.show_page(game, builder);
    }

    pub fn page(&self) -> &MenuPage {
        &self.page
    }

    /// Replaces the current page, and leaves its parents as they are.
    fn show_page(&mut self, game: &Game, builder: PageBuilder) {
        let parents = std::mem::take(&mut self.parents);
        *self = Self { parents, ..Self::new(game, builder) };
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        match &self.dialog {
            Some(MenuDialog::TextEntry(entry)) => entry.draw(canvas, &self.prompts),
            Some(MenuDialog::Rebind(rebind)) => rebind.draw(canvas, &self.prompts),
            Some(MenuDialog::Calibration(calibration)) => calibration.draw(canvas, &self.prompts),
            None => canvas.with_zoom(self.layout.zoom, |canvas| self.draw_page_and_card(canvas)),
        }
    }

    fn draw_page_and_card(&self, canvas: &mut Canvas<'_>) {
        let can_go_back = !self.parents.is_empty();
        draw_page(canvas, self.layout, &self.page, self.cursor, self.seconds_open);
        draw_page_legend(canvas, self.layout, &self.prompts, self.selected_row(), can_go_back);
        if let Some(card) = self.selected_row().card.as_ref().or(self.page.card.as_ref()) {
            self.card_scroll.draw(canvas, self.layout.cards, card, self.seconds_open);
        }
    }
}

fn lay_out(page: &MenuPage, game: &Game) -> MenuLayout {
    let window = WindowCanvas::current(&game.controls);
    let notice_height = game.notices.height_above_menu();
    if !window.is_handheld {
        return MenuLayout::desktop(window.size, notice_height);
    }
    let has_card = page.card.is_some() || page.rows.iter().any(|row| row.card.is_some());
    let shape = PageShape { row_count: page.rows.len(), has_card };
    MenuLayout::handheld(window.size, notice_height, shape)
}

impl MenuDialog {
    /// Handles this frame's input. Returns the dialog if it is still open.
    fn update(
        self,
        game: &mut Game,
        pointer: Vec2,
        canvas_size: Vec2,
        seconds: f64,
    ) -> Option<Self> {
        match self {
            Self::Calibration(it) => it.update(game, seconds).map(Self::Calibration),
            Self::TextEntry(entry) => entry.update(game, pointer, canvas_size).map(Self::TextEntry),
            Self::Rebind(rebind) => rebind.update(game, seconds).map(Self::Rebind),
        }
    }
}
