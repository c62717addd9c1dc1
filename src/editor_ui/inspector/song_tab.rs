//! The inspector's Song tab: the keys that tie a level to its music, and the tools that set them.

use egui_macroquad::egui::{Button, Ui};

use super::{Editor, show_note};
use crate::editor::timing::{self, MIN_TAPS};
use crate::editor::{TomlPath, round_off_noise};
use crate::screens::panels::heading;

/// The top-level keys that only this tab shows.
pub const SONG_KEYS: [&str; 5] =
    ["music_offset", "music_offset_seconds", "music_loop", "music_key", "tempo_change"];

impl Editor {
    pub(super) fn show_song_tab(&mut self, ui: &mut Ui) {
        heading(ui, "SONG");
        let has_recording = self.session.draft.level.music.recording().is_some();
        if has_recording {
            show_note(ui, "Drag the waveform under the plan to line it up with the beats.");
        } else {
            show_note(ui, "Drop a song on the window, or name one that is beside the level.");
        }
        ui.horizontal(|ui| self.show_tempo_buttons(ui, has_recording));
        self.show_taps(ui);
        ui.separator();

        let shows_key = |key: &str| matches!(key, "music" | "bpm") || SONG_KEYS.contains(&key);
        self.show_form(ui, &[TomlPath::root()], shows_key);
    }

    fn show_tempo_buttons(&mut self, ui: &mut Ui, has_recording: bool) {
        let find = ui.add_enabled(has_recording, Button::new("Find the tempo"));
        if find
            .on_hover_text("Set the tempo, its changes, the offset and the key from the song")
            .clicked()
        {
            self.find_tempo();
        }
        if ui
            .button("Tap (B)")
            .on_hover_text("Run the song, and tap on each of its beats")
            .clicked()
        {
            self.tap_beat();
        }

        let beat = round_off_noise(self.snap.round_beat(self.cursor_beat));
        let edit = timing::add_tempo_change(&self.session.draft, beat);
        let change = ui.add_enabled(edit.is_some(), Button::new("Change here"));
        if change.on_hover_text("Add a change of tempo at the cursor").clicked() {
            self.commit(edit.as_slice());
        }
    }

    fn show_taps(&mut self, ui: &mut Ui) {
        let count = self.song_tools.taps.len();
        match self.song_tools.tapped_beat() {
            Some(tapped) => {
                let label = format!("Use {:.2} bpm, from {count} taps (Enter)", tapped.bpm);
                if ui.button(label).clicked() {
                    self.use_tapped_tempo();
                }
            }
            None if count > 0 => {
                show_note(ui, &format!("Keep tapping: it takes {MIN_TAPS} or more."))
            }
            None => {}
        }
    }
}
