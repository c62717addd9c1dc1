//! The dialog for entering a name or a number. The player types it, or picks its characters from
//! an on-screen keyboard with a gamepad, the mouse or a finger.

use glam::{Vec2, vec2};

use crate::audio::Sound;
use crate::controls::{InputDevice, MenuCommand, Prompts, TOUCH_TARGET_SIZE};
use crate::render::{Align, Canvas};
use crate::screens::Game;
use crate::screens::style::*;

const NUMBER_CHARACTERS: &str = "1234567890";
const NAME_CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-";
const MAX_KEYS_PER_ROW: usize = 13;
/// The distance between the centres of neighbouring keys, if there is room.
const MAX_KEY_SPACING: Vec2 = vec2(60.0, 50.0);
const KEY_GAP: f32 = 8.0;
/// The height of the title and the text, which are above the keyboard, if there is room.
const MAX_HEADER_HEIGHT: f32 = 205.0;

/// Where the parts of the dialog go. On a phone the keyboard has fewer keys to a row.
#[derive(Clone, Copy)]
struct KeyboardLayout {
    keys_per_row: usize,
    spacing: Vec2,
    /// The middle of the keyboard's top edge.
    top: Vec2,
    header_height: f32,
}

impl KeyboardLayout {
    fn new(canvas_size: Vec2, key_count: usize) -> Self {
        let keys_that_fit = (canvas_size.x / TOUCH_TARGET_SIZE) as usize;
        let keys_per_row = keys_that_fit.clamp(1, key_count.min(MAX_KEYS_PER_ROW));
        let width = (canvas_size.x / keys_per_row as f32).min(MAX_KEY_SPACING.x);
        let is_low = canvas_size.y < 2.0 * MAX_HEADER_HEIGHT;
        let spacing = vec2(width, if is_low { TOUCH_TARGET_SIZE } else { MAX_KEY_SPACING.y });

        let height = key_count.div_ceil(keys_per_row) as f32 * spacing.y;
        let top_y = (canvas_size.y / 2.0 + 25.0).min(canvas_size.y - height - KEY_GAP);
        let header_height = top_y.min(MAX_HEADER_HEIGHT);
        Self { keys_per_row, spacing, top: vec2(canvas_size.x / 2.0, top_y), header_height }
    }

    fn key_center(self, index: usize) -> Vec2 {
        let column = (index % self.keys_per_row) as f32 - (self.keys_per_row - 1) as f32 / 2.0;
        let row = (index / self.keys_per_row) as f32 + 0.5;
        self.top + vec2(column, row) * self.spacing
    }

    /// The point that is this fraction of the way from the keyboard up to the top of the header.
    fn in_header(self, fraction: f32) -> Vec2 {
        self.top - vec2(0.0, self.header_height * fraction)
    }
}

/// What to ask the player for, and what to do with the answer.
pub struct TextPrompt {
    pub title: &'static str,
    /// The text that is shown at first. The first character that the player enters replaces it.
    pub initial_text: String,
    pub max_chars: usize,
    pub digits_only: bool,
    pub on_accept: AcceptHandler,
}

/// Receives the text that was entered, which is trimmed and never empty.
type AcceptHandler = Box<dyn Fn(&mut Game, &str)>;

/// An open [`TextPrompt`].
pub struct TextEntry {
    prompt: TextPrompt,
    text: String,
    /// Whether the player has added or erased anything yet.
    is_edited: bool,
    /// The on-screen keys, each as the command that it sends. The last two are DEL and OK.
    keys: Vec<MenuCommand>,
    selected_key: usize,
}

impl TextEntry {
    pub fn new(prompt: TextPrompt) -> Self {
        let characters = if prompt.digits_only { NUMBER_CHARACTERS } else { NAME_CHARACTERS };
        let mut keys: Vec<MenuCommand> = characters.chars().map(MenuCommand::Type).collect();
        keys.extend([MenuCommand::Erase, MenuCommand::Confirm]);
        let ok_key = keys.len() - 1;
        Self {
            text: prompt.initial_text.clone(),
            prompt,
            is_edited: false,
            keys,
            selected_key: ok_key,
        }
    }

    pub fn summary(&self) -> String {
        format!("{}: {}", self.prompt.title, self.text)
    }

    /// Handles this frame's input. Returns the dialog unless it has been accepted or cancelled.
    pub fn update(mut self, game: &mut Game, pointer: Vec2, canvas_size: Vec2) -> Option<Self> {
        let layout = KeyboardLayout::new(canvas_size, self.keys.len());
        let hovered_key = (0..self.keys.len()).find(|key| {
            (pointer - layout.key_center(*key)).abs().cmple(layout.spacing / 2.0).all()
        });
        if game.controls.has_pointer_moved()
            && let Some(key) = hovered_key
        {
            self.selected_key = key;
        }

        let has_several_rows = self.keys.len() > layout.keys_per_row;
        for command in game.controls.menu_commands().to_vec() {
            game.audio.play(Sound::Menu);
            if let MenuCommand::Type(_) = command {
                // Selecting OK lets a player who is typing finish with Enter.
                self.selected_key = self.keys.len() - 1;
            }
            // A click or a confirmation presses an on-screen key, which sends its own command.
            let command = match (command, hovered_key) {
                (MenuCommand::Click, Some(key)) => self.keys[key],
                (MenuCommand::Confirm, _) => self.keys[self.selected_key],
                _ => command,
            };

            match command {
                MenuCommand::Left => self.move_selection(-1),
                MenuCommand::Right => self.move_selection(1),
                MenuCommand::Up if has_several_rows => {
                    self.move_selection(-(layout.keys_per_row as isize))
                }
                MenuCommand::Down if has_several_rows => {
                    self.move_selection(layout.keys_per_row as isize)
                }
                MenuCommand::Type(character) => self.append(character),
                MenuCommand::Erase => {
                    self.text.pop();
                    self.is_edited = true;
                }
                MenuCommand::Confirm if !self.text.trim().is_empty() => {
                    (self.prompt.on_accept)(game, self.text.trim());
                    return None;
                }
                MenuCommand::Back => return None,
                _ => {}
            }
        }
        Some(self)
    }

    /// Moves the selection by `offset` keys, wrapping round at either end.
    fn move_selection(&mut self, offset: isize) {
        let key_count = self.keys.len() as isize;
        self.selected_key = (self.selected_key as isize + offset).rem_euclid(key_count) as usize;
    }

    fn append(&mut self, character: char) {
        if self.prompt.digits_only && !character.is_ascii_digit() {
            return;
        }
        if !self.is_edited {
            self.text.clear();
            self.is_edited = true;
        }
        if self.text.chars().count() < self.prompt.max_chars {
            self.text.push(character);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, prompts: &Prompts) {
        /// The text keeps this far from each side, which is clear of a phone's back button.
        const TEXT_MARGIN: f32 = 56.0;
        let center = canvas.size() / 2.0;
        let layout = KeyboardLayout::new(canvas.size(), self.keys.len());
        dim_screen(canvas, 0.85);

        let title_style = label_style(16.0, MUTED).centered();
        canvas.text(self.prompt.title, layout.in_header(0.85), title_style);
        let text_with_caret = format!("{}_", self.text);
        let text_size = (layout.header_height / 3.5).min(52.0).min(canvas.size().x / 14.0);
        let style = heading_style(text_size, if self.is_edited { ICE } else { MUTED }).centered();
        let text_width = (canvas.size().x - 2.0 * TEXT_MARGIN).min(860.0);
        canvas.text_fitted(&text_with_caret, layout.in_header(0.5), style, text_width);
        draw_faded_line(canvas, layout.in_header(0.25), vec2(900.0, 2.0), PINK);

        self.draw_keyboard(canvas, layout);

        if prompts.device != InputDevice::Touch {
            let [confirm, back] = prompts.confirm_and_back_labels();
            let erase = if prompts.device == InputDevice::Pad { "X" } else { "BACKSPACE" };
            let entries = [(confirm, "CHOOSE"), (erase, "ERASE"), (back, "CANCEL")];
            draw_key_legend(canvas, center + vec2(0.0, 240.0), Align::Center, &entries);
        }
    }

    fn draw_keyboard(&self, canvas: &mut Canvas<'_>, layout: KeyboardLayout) {
        for (index, key) in self.keys.iter().enumerate() {
            let center = layout.key_center(index);
            let is_selected = index == self.selected_key;
            let fill = faded(PINK, if is_selected { 0.8 } else { 0.12 });
            canvas.polygon(&slanted_rect(center, layout.spacing - KEY_GAP), fill);

            let (label, text_size) = match key {
                MenuCommand::Type(character) => (character.to_string(), 20.0),
                MenuCommand::Erase => ("DEL".to_owned(), 13.0),
                _ => ("OK".to_owned(), 16.0),
            };
            let style = heading_style(text_size, if is_selected { WHITE } else { MUTED });
            canvas.text(&label, center, style.centered());
        }
    }
}
