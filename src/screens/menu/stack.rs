//! The open pages, and moving about in them by key, pad or mouse.

use glam::Vec2;

use super::draw::{self, MenuLayout};
use super::text_entry::TextEntry;
use super::{MenuAction, MenuExit, MenuPage, MenuRow, PageBuilder};
use crate::audio::Sound;
use crate::controls::{InputAction, InputDevice, MenuCommand, Prompts};
use crate::render::{Canvas, Output};
use crate::screens::{Game, touch};
use crate::storage::LevelRef;

/// A page is made again this often, to show files that have been dropped in a folder.
const REFRESH_SECONDS: f32 = 2.0;
/// What a question needs of the canvas.
const MODAL_SIZE: Vec2 = Vec2::new(860.0, 520.0);

enum Modal {
    Typing(TextEntry),
    Binding(InputAction),
}

pub struct MenuStack {
    /// The pages under this one, each with its chosen row.
    below: Vec<(PageBuilder, usize)>,
    page: PageBuilder,
    sheet: MenuPage,
    chosen: usize,
    /// The first row in sight.
    top: usize,
    /// Where the highlight is, in rows. It glides to the chosen one.
    highlight: f32,
    age: f32,
    modal: Option<Modal>,
    prompts: Prompts,
    zoom: f32,
}

impl MenuStack {
    pub fn new(game: &Game, page: PageBuilder) -> Self {
        let sheet = page(game);
        let (chosen, prompts) = (sheet.initial_row, game.controls.prompts());
        Self {
            below: Vec::new(),
            page,
            sheet,
            chosen,
            top: 0,
            highlight: chosen as f32,
            age: 0.0,
            modal: None,
            prompts,
            zoom: touch::magnification(&game.controls),
        }
    }

    fn row(&self) -> &MenuRow {
        &self.sheet.rows[self.chosen]
    }

    /// The level that the page is about, if any.
    pub fn backdrop(&self) -> Option<&LevelRef> {
        self.row().backdrop.as_ref().or(self.sheet.backdrop.as_ref())
    }

    /// Whether a further page or a question is open.
    pub fn is_nested(&self) -> bool {
        !self.below.is_empty() || self.modal.is_some()
    }

    /// The page and its chosen row, or the question that is open.
    pub fn summary(&self) -> String {
        let (title, MenuRow { label, value, .. }) =
            (self.sheet.title.as_deref().unwrap_or("PHASEWING"), self.row());
        match &self.modal {
            Some(Modal::Typing(entry)) => entry.summary(),
            Some(Modal::Binding(_)) => format!("Press a key or a button for {label}"),
            None => format!("{title}: {label} {value}").trim_end().to_owned(),
        }
    }

    fn layout(&self, size: Vec2) -> MenuLayout {
        MenuLayout::new(size, self.zoom, self.sheet.rows.len())
    }

    fn modal_zoom(&self, size: Vec2) -> f32 {
        self.zoom.min((size / MODAL_SIZE).min_element())
    }

    pub fn refresh(&mut self, game: &Game) {
        self.sheet = (self.page)(game);
        self.chosen = self.chosen.min(self.sheet.rows.len() - 1);
    }

    pub fn update(&mut self, game: &mut Game, seconds: f64) -> Option<MenuExit> {
        let before = self.age;
        self.age += seconds as f32;
        if (before / REFRESH_SECONDS).floor() < (self.age / REFRESH_SECONDS).floor() {
            self.refresh(game);
        }
        let size = Canvas::size_for(Output::Window.size());
        let pointer = (game.controls.pointer() * 0.5 + 0.5) * size;
        let exit = match self.modal.take() {
            Some(modal) => {
                let zoom = self.modal_zoom(size);
                self.modal = answer(modal, game, pointer / zoom, size / zoom);
                self.refresh(game);
                None
            }
            None => self.browse(game, pointer / self.zoom, self.layout(size)),
        };
        self.top = self
            .top
            .clamp(self.chosen.saturating_sub(self.layout(size).rows_shown - 1), self.chosen);
        self.highlight += (self.chosen as f32 - self.highlight) * (seconds as f32 * 24.0).min(1.0);
        game.controls.is_typing = matches!(self.modal, Some(Modal::Typing(_)));
        (self.prompts, self.zoom) = (game.controls.prompts(), touch::magnification(&game.controls));
        exit
    }

    fn browse(&mut self, game: &mut Game, pointer: Vec2, layout: MenuLayout) -> Option<MenuExit> {
        let hovered = |menus: &Self| {
            layout
                .row_at(pointer)
                .map(|row| row + menus.top)
                .filter(|row| *row < menus.sheet.rows.len())
        };
        if let Some(row) =
            hovered(self).filter(|row| game.controls.has_pointer_moved() && *row != self.chosen)
        {
            self.chosen = row;
            game.audio.play(Sound::Menu);
        }
        for command in game.controls.menu_commands().to_vec() {
            let count = self.sheet.rows.len();
            let turn = match (command, hovered(self)) {
                // A swipe drags the list along.
                (MenuCommand::Up | MenuCommand::Down, _)
                    if game.controls.active_device() == InputDevice::Touch =>
                {
                    let top = if command == MenuCommand::Up {
                        self.top + 1
                    } else {
                        self.top.saturating_sub(1)
                    };
                    self.top = top.min(count.saturating_sub(layout.rows_shown));
                    self.chosen = self.chosen.clamp(self.top, self.top + layout.rows_shown - 1);
                    continue;
                }
                (MenuCommand::Up | MenuCommand::Down, _) => {
                    self.chosen = (self.chosen
                        + if command == MenuCommand::Up { count - 1 } else { 1 })
                        % count;
                    MenuAction::Stay
                }
                (MenuCommand::Left, _) if self.row().is_adjustable => self.act(game, -1),
                (MenuCommand::Right, _) if self.row().is_adjustable => self.act(game, 1),
                (MenuCommand::Confirm, _) => self.act(game, 1),
                (MenuCommand::Click, Some(row)) => {
                    self.chosen = row;
                    self.act(game, if layout.is_on_lower_half(pointer) { -1 } else { 1 })
                }
                (MenuCommand::Back, _) => MenuAction::Back,
                _ => continue,
            };
            game.audio.play(Sound::Menu);
            let exit = self.take(turn, game);
            if exit.is_some() || self.modal.is_some() {
                return exit;
            }
        }
        None
    }

    fn act(&mut self, game: &mut Game, side: i32) -> MenuAction {
        let turn = self.row().handler.as_ref().map_or(MenuAction::Stay, |act| act(game, side));
        self.refresh(game);
        turn
    }

    fn take(&mut self, turn: MenuAction, game: &Game) -> Option<MenuExit> {
        match turn {
            MenuAction::Stay => {}
            MenuAction::Open(page) => {
                let mut below = std::mem::take(&mut self.below);
                below.push((self.page.clone(), self.chosen));
                *self = Self { below, ..Self::new(game, page) };
            }
            MenuAction::Back => {
                let Some((page, chosen)) = self.below.pop() else { return Some(MenuExit::Closed) };
                let (below, fresh) = (std::mem::take(&mut self.below), Self::new(game, page));
                let chosen = chosen.min(fresh.sheet.rows.len() - 1);
                *self = Self { below, chosen, highlight: chosen as f32, ..fresh };
            }
            MenuAction::EnterText(question) => {
                self.modal = Some(Modal::Typing(TextEntry::new(question)))
            }
            MenuAction::Rebind(action) => self.modal = Some(Modal::Binding(action)),
            MenuAction::Exit(exit) => return Some(exit),
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (layout, modal_zoom) = (self.layout(canvas.size()), self.modal_zoom(canvas.size()));
        match &self.modal {
            Some(Modal::Typing(entry)) => {
                canvas.with_zoom(modal_zoom, |canvas| entry.draw(canvas, &self.prompts))
            }
            Some(Modal::Binding(action)) => {
                canvas.with_zoom(modal_zoom, |canvas| draw::binding(canvas, *action))
            }
            None => {
                let place = draw::MenuCursor {
                    top: self.top,
                    chosen: self.chosen,
                    highlight: self.highlight,
                    age: self.age,
                };
                canvas.with_zoom(layout.zoom, |canvas| {
                    draw::sheet(canvas, layout, &self.sheet, place);
                    draw::keys(canvas, layout, &self.prompts, self.row(), !self.below.is_empty());
                });
                if let Some(card) = self.row().card.as_ref().or(self.sheet.card.as_ref()) {
                    canvas
                        .with_zoom(layout.card_zoom, |canvas| card(canvas, layout.card, self.age));
                }
            }
        }
    }
}

/// Gives the question back if it is still open.
fn answer(modal: Modal, game: &mut Game, pointer: Vec2, size: Vec2) -> Option<Modal> {
    match modal {
        Modal::Typing(entry) => entry.update(game, pointer, size).map(Modal::Typing),
        Modal::Binding(_) if game.controls.was_pressed(InputAction::Pause) => None,
        Modal::Binding(action) => {
            let Some(button) =
                game.controls.buttons_pressed().iter().copied().find(|it| it.can_be_bound())
            else {
                return Some(modal);
            };
            game.change_settings(|settings| settings.controls.buttons.bind(action, button));
            None
        }
    }
}
