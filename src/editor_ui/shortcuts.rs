//! The keyboard shortcuts, and the table that describes them to the designer.

use egui_macroquad::egui;
use glam::DVec3;
use macroquad::miniquad::KeyCode;

use super::dialogs::Dialog;
use super::input::Modifiers;
use super::test_flight::TestPilot;
use super::{DeferredAction, Editor, ExitTarget};
use crate::editor::{ObjectTemplate, TomlPath};

/// The rows of the F1 dialog: some keys or a mouse gesture, and what that does.
pub const SHORTCUT_HELP: [(&str, &str); 25] = [
    ("1 to 9", "Take up a thing to place. Hold Shift to place several"),
    ("Click, Shift+click", "Select, and add to the selection. Click again for what lies behind"),
    ("Double click", "Select a thing inside a placed pattern"),
    ("Drag", "Move, resize, or stretch a bar by its end. On empty ground, select with a box"),
    ("Shift+drag", "Move a point of a path, the selected flyer or the selected boss part in depth"),
    ("P, or drag a curve", "Add a point to the selection's path"),
    ("Right click", "Remove a point of a path"),
    ("Arrows", "Move the selection across and up"),
    ("Page Up, Page Down", "Move the selection later and earlier"),
    ("Ctrl+A, Delete", "Select everything; delete"),
    ("Ctrl+D", "Duplicate"),
    ("Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, and paste at the cursor"),
    ("Ctrl+G", "Make a pattern of the selection"),
    ("T", "Swap ice and ember"),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ("Ctrl+S, Ctrl+Q", "Save; leave"),
    ("Wheel, comma, full stop", "Move the cursor. Home and End go to the ends"),
    ("Space", "Run the cursor forwards, and stop it"),
    ("1 to 9, while it runs", "Place that thing at the cursor, on the nearest beat of the grid"),
    ("B, Enter", "Tap the song's beat; use the tempo that was tapped"),
    ("M", "Turn the metronome on and off"),
    ("Right drag, middle drag", "Turn and slide the camera, or scroll the plan"),
    ("Ctrl+wheel", "Zoom the view or the plan"),
    ("C", "Change between the free camera and the flight camera"),
    ("F5, F6", "Fly from the cursor, or watch the autopilot, and come back"),
];

/// The keys that choose the first few built-in templates, in order.
pub const TEMPLATE_KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};

impl Editor {
    /// Handles a key press while no dialog is open.
    pub(super) fn handle_key(
        &mut self,
        key: KeyCode,
        modifiers: Modifiers,
        context: &egui::Context,
    ) {
        if self.pointer.is_dragging() {
            if key == KeyCode::Escape {
                self.cancel_drag();
            }
            return;
        }

        let is_typing = self.focused_widget.is_some();
        match key {
            KeyCode::S if modifiers.ctrl && is_typing => {
                self.deferred_action = Some(DeferredAction::Save);
            }
            KeyCode::S if modifiers.ctrl => {
                self.save();
            }
            KeyCode::Q if modifiers.ctrl => self.request_exit(self.exit_target),
            KeyCode::F1 => self.dialog = Some(Dialog::ShortcutHelp),
            KeyCode::F5 => self.request_test_flight(TestPilot::Player),
            KeyCode::F6 => self.request_test_flight(TestPilot::Autopilot),
            // All other keys belong to a text field or a menu while one is in use.
            _ if is_typing || context.memory(egui::Memory::any_popup_open) => {}
            _ if modifiers.ctrl => self.handle_key_with_ctrl(key, modifiers),
            _ => self.handle_key_without_ctrl(key, modifiers),
        }
    }

    fn handle_key_with_ctrl(&mut self, key: KeyCode, modifiers: Modifiers) {
        match key {
            KeyCode::Z if !modifiers.shift => self.session.undo(),
            KeyCode::Y | KeyCode::Z => self.session.redo(),
            KeyCode::A => self.select(self.session.draft.objects_in(&TomlPath::root())),
            KeyCode::D => self.duplicate_selection(),
            KeyCode::G => self.open_pattern_dialog(),
            KeyCode::C => {
                self.copy_selection();
            }
            KeyCode::X => self.cut_selection(),
            KeyCode::V => self.paste_at_cursor(),
            _ => {}
        }
    }

    fn handle_key_without_ctrl(&mut self, key: KeyCode, modifiers: Modifiers) {
        let has_selection = !self.session.selection.is_empty();
        match key {
            KeyCode::Delete | KeyCode::Backspace => self.delete_selection(),
            KeyCode::T => self.swap_selected_teams(),
            KeyCode::P => self.add_point_at_cursor(),
            KeyCode::C => self.viewport.uses_free_camera = !self.viewport.uses_free_camera,

            KeyCode::Space => self.toggle_playback(),
            KeyCode::B => self.tap_beat(),
            KeyCode::Enter | KeyCode::KpEnter => self.use_tapped_tempo(),
            KeyCode::M => self.song_tools.has_metronome = !self.song_tools.has_metronome,
            KeyCode::Home => self.seek(0.0),
            KeyCode::End => self.seek(self.session.draft.level.length),
            KeyCode::Comma => self.step_cursor(-1.0, modifiers),
            KeyCode::Period => self.step_cursor(1.0, modifiers),
            KeyCode::Left if !has_selection => self.step_cursor(-1.0, modifiers),
            KeyCode::Right if !has_selection => self.step_cursor(1.0, modifiers),

            KeyCode::Left => self.nudge_selection(DVec3::NEG_X),
            KeyCode::Right => self.nudge_selection(DVec3::X),
            KeyCode::Down => self.nudge_selection(DVec3::NEG_Y),
            KeyCode::Up => self.nudge_selection(DVec3::Y),
            KeyCode::PageDown => self.nudge_selection(DVec3::NEG_Z),
            KeyCode::PageUp => self.nudge_selection(DVec3::Z),

            KeyCode::Escape if self.active_template.is_some() => self.active_template = None,
            KeyCode::Escape if has_selection => self.select([]),
            KeyCode::Escape if self.exit_target == ExitTarget::TitleScreen => {
                self.request_exit(ExitTarget::TitleScreen);
            }
            _ => match template_for_key(key) {
                Some(template) if self.is_playing => self.place_at_cursor(template),
                Some(template) => self.active_template = Some(template),
                None => {}
            },
        }
    }
}

fn template_for_key(key: KeyCode) -> Option<ObjectTemplate> {
    let index = TEMPLATE_KEYS.iter().position(|template_key| *template_key == key)?;
    ObjectTemplate::built_in().into_iter().nth(index)
}
