//! The stack of open menu pages, and navigation through them by keyboard, gamepad, mouse or touch.

use glam::Vec2;

use super::calibration::Calibration;
use super::draw::{draw_page, draw_page_legend, draw_rebind_dialog};
use super::layout::MenuLayout;
use super::text_entry::TextEntry;
use super::{AdjustDirection, MenuAction, MenuExit, MenuPage, MenuRow, PageBuilder};
use crate::audio::Sound;
use crate::controls::{InputAction, InputDevice, MenuCommand, Prompts};
use crate::render::Canvas;
use crate::screens::{Game, touch, window_canvas};
use crate::storage::LevelRef;

/// The page is rebuilt this often, so that a list of files shows those that have been added.
const REFRESH_SECONDS: f32 = 2.0;
/// The canvas that a dialog needs. A dialog is never zoomed so far that this does not fit.
const DIALOG_SIZE: Vec2 = Vec2::new(860.0, 520.0);
/// The highlight closes its distance to the selected row at this rate, per second.
const HIGHLIGHT_FOLLOW_RATE: f32 = 24.0;

/// A modal dialog, which is drawn instead of the page and takes all input.
enum MenuDialog {
    TextEntry(TextEntry),
    /// The menu is waiting for a key or a button to bind to this action.
    Rebind(InputAction),
    Calibration(Calibration),
}

/// The selection and the scroll position in a page. Rows are counted from the top of the page.
#[derive(Clone, Copy)]
pub struct MenuCursor {
    pub selected: usize,
    pub first_visible: usize,
    /// Where the highlight is drawn. It glides towards `selected`, so it can be between rows.
    pub highlight_row: f32,
}

impl MenuCursor {
    fn at(row: usize) -> Self {
        Self { selected: row, first_visible: 0, highlight_row: row as f32 }
    }

    /// Scrolls just far enough to show the selected row, and moves the highlight towards it.
    fn follow_selection(&mut self, visible_rows: usize, seconds: f64) {
        let min_first_visible = self.selected.saturating_sub(visible_rows - 1);
        self.first_visible = self.first_visible.clamp(min_first_visible, self.selected);

        let blend = (seconds as f32 * HIGHLIGHT_FOLLOW_RATE).min(1.0);
        self.highlight_row += (self.selected as f32 - self.highlight_row) * blend;
    }

    /// Scrolls by `rows`, and moves the selection if it would go out of sight.
    fn scroll_by(&mut self, rows: isize, visible_rows: usize, row_count: usize) {
        let max_first_visible = row_count.saturating_sub(visible_rows);
        self.first_visible = self.first_visible.saturating_add_signed(rows).min(max_first_visible);
        let last_visible = self.first_visible + visible_rows - 1;
        self.selected = self.selected.clamp(self.first_visible, last_visible);
    }
}

/// A page that the player can go back to, with the row that was selected in it.
struct ParentPage {
    builder: PageBuilder,
    selected: usize,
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
    /// How much the menu is enlarged for a touch screen, as of the last update.
    zoom: f32,
}

impl MenuStack {
    pub fn new(game: &Game, builder: PageBuilder) -> Self {
        let page = builder(game);
        Self {
            parents: Vec::new(),
            builder,
            cursor: MenuCursor::at(page.initial_row),
            page,
            seconds_open: 0.0,
            dialog: None,
            prompts: game.controls.prompts(),
            zoom: touch::magnification(&game.controls),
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
            Some(MenuDialog::Rebind(_)) => format!("Press a key or a button for {label}"),
            Some(MenuDialog::Calibration(calibration)) => calibration.summary(),
            None => format!("{title}: {label} {value}").trim_end().to_owned(),
        }
    }

    fn layout(&self, canvas_size: Vec2) -> MenuLayout {
        MenuLayout::new(canvas_size, self.zoom, self.page.rows.len())
    }

    fn dialog_zoom(&self, canvas_size: Vec2) -> f32 {
        self.zoom.min((canvas_size / DIALOG_SIZE).min_element())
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

        let canvas_size = window_canvas::size();
        let pointer = window_canvas::pointer(&game.controls);
        let exit = match self.dialog.take() {
            Some(dialog) => {
                let zoom = self.dialog_zoom(canvas_size);
                self.dialog = dialog.update(game, pointer / zoom, canvas_size / zoom, seconds);
                self.refresh(game);
                None
            }
            None => self.handle_page_input(game, pointer / self.zoom, self.layout(canvas_size)),
        };

        self.cursor.follow_selection(self.layout(canvas_size).visible_rows, seconds);
        game.controls.is_typing = matches!(self.dialog, Some(MenuDialog::TextEntry(_)));
        self.prompts = game.controls.prompts();
        self.zoom = touch::magnification(&game.controls);
        exit
    }

    fn row_at(&self, point: Vec2, layout: MenuLayout) -> Option<usize> {
        let row = self.cursor.first_visible + layout.visible_row_at(point)?;
        (row < self.page.rows.len()).then_some(row)
    }

    fn handle_page_input(
        &mut self,
        game: &mut Game,
        pointer: Vec2,
        layout: MenuLayout,
    ) -> Option<MenuExit> {
        if game.controls.has_pointer_moved()
            && let Some(row) = self.row_at(pointer, layout)
            && row != self.cursor.selected
        {
            self.cursor.selected = row;
            game.audio.play(Sound::Menu);
        }

        for command in game.controls.menu_commands().to_vec() {
            let Some(action) = self.handle_command(command, game, pointer, layout) else {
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
        layout: MenuLayout,
    ) -> Option<MenuAction> {
        let row_count = self.page.rows.len();
        let is_touch = game.controls.active_device() == InputDevice::Touch;
        let is_adjustable = self.selected_row().is_adjustable;
        match command {
            // A swipe drags the list with the finger, so swiping up shows later rows.
            MenuCommand::Up | MenuCommand::Down if is_touch => {
                let rows = if command == MenuCommand::Up { 1 } else { -1 };
                self.cursor.scroll_by(rows, layout.visible_rows, row_count);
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
                Some(self.activate_row(game, AdjustDirection::Previous))
            }
            MenuCommand::Right if is_adjustable => {
                Some(self.activate_row(game, AdjustDirection::Next))
            }
            MenuCommand::Confirm => Some(self.activate_row(game, AdjustDirection::Next)),
            MenuCommand::Click => {
                self.cursor.selected = self.row_at(pointer, layout)?;
                let direction = if layout.is_on_left_arrow(pointer) {
                    AdjustDirection::Previous
                } else {
                    AdjustDirection::Next
                };
                Some(self.activate_row(game, direction))
            }
            MenuCommand::Back => Some(MenuAction::Back),
            _ => None,
        }
    }

    /// Runs the selected row's handler, and rebuilds the page to show what it changed.
    fn activate_row(&mut self, game: &mut Game, direction: AdjustDirection) -> MenuAction {
        let action = match &self.selected_row().handler {
            Some(handler) => handler(game, direction),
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
                self.cursor = MenuCursor::at(parent.selected.min(self.page.rows.len() - 1));
            }
            MenuAction::EnterText(prompt) => {
                self.dialog = Some(MenuDialog::TextEntry(TextEntry::new(prompt)));
            }
            MenuAction::Rebind(action) => self.dialog = Some(MenuDialog::Rebind(action)),
            MenuAction::Calibrate => {
                self.dialog = Some(MenuDialog::Calibration(Calibration::default()))
            }
            MenuAction::Exit(exit) => return Some(exit),
        }
        None
    }

    /// Opens a page as a submenu of the current one.
    pub fn open(&mut self, game: &Game, builder: PageBuilder) {
        let selected = self.cursor.selected;
        self.parents.push(ParentPage { builder: self.builder.clone(), selected });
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
        if let Some(dialog) = &self.dialog {
            canvas.with_zoom(self.dialog_zoom(canvas.size()), |canvas| match dialog {
                MenuDialog::TextEntry(entry) => entry.draw(canvas, &self.prompts),
                MenuDialog::Rebind(action) => draw_rebind_dialog(canvas, *action),
                MenuDialog::Calibration(calibration) => calibration.draw(canvas, &self.prompts),
            });
            return;
        }

        let layout = self.layout(canvas.size());
        let can_go_back = !self.parents.is_empty();
        canvas.with_zoom(layout.zoom, |canvas| {
            draw_page(canvas, layout, &self.page, self.cursor, self.seconds_open);
            draw_page_legend(canvas, layout, &self.prompts, self.selected_row(), can_go_back);
        });
        if let Some(draw_card) = self.selected_row().card.as_ref().or(self.page.card.as_ref()) {
            canvas.with_zoom(layout.card_zoom, |canvas| {
                draw_card(canvas, layout.card_center, self.seconds_open)
            });
        }
    }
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
            Self::Rebind(_) if game.controls.was_pressed(InputAction::Pause) => None,
            Self::Rebind(action) => {
                let pressed = game.controls.buttons_pressed();
                let Some(&button) = pressed.iter().find(|button| button.can_be_bound()) else {
                    return Some(self);
                };
                game.change_settings(|settings| settings.controls.buttons.bind(action, button));
                None
            }
        }
    }
}
