//! Draws what the plan shows of the music: the song's waveform and notes under the track, and the
//! changes of tempo on the ruler.

use egui_macroquad::egui::{
    Align2, Color32, CursorIcon, Mesh, Painter, Rangef, Rect, Stroke, Ui, pos2, vec2,
};

use super::{CAPTION_FONT, CORRIDOR_COLOR};
use crate::content::music::{Recording, SongPlayhead};
use crate::editor::timing::offset_seconds;
use crate::editor_ui::Editor;
use crate::editor_ui::regions::Region;
use crate::screens::panels::{ICE, NIGHT, SUCCESS, TEXT};

const PEAK_COLOR: Color32 = Color32::from_rgb(126, 92, 226);
const BASS_COLOR: Color32 = Color32::from_rgb(236, 120, 226);
/// The marks of the notes hang from the strip's top, by up to this many points.
const ONSET_MARK_HEIGHT: f32 = 11.0;
/// A note of this strength gets the longest mark.
const FULL_ONSET_STRENGTH: f32 = 5.0;
/// Marks that would be closer than this are left out, as they would only make a band.
const MIN_MARK_SPACING: f32 = 3.0;

impl Editor {
    /// Draws the waveform. It goes under the beat lines, so that the two can be compared.
    pub(super) fn draw_song(&self, ui: &Ui, painter: &Painter) {
        let level = &self.session.draft.level;
        let (Some(recording), Some(playhead)) = (level.music.recording(), level.song_playhead())
        else {
            return;
        };
        painter.rect_filled(self.plan.song_rect(), 0.0, CORRIDOR_COLOR);
        painter.add(self.waveform(recording, &playhead));
        self.draw_onsets(painter, &playhead);
        self.draw_loop_points(painter, &playhead);
        if self.is_hovering(ui, Region::Song) {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        }
    }

    /// Returns a column for each point of the plan's width: the wave's peaks, with its bass inside.
    fn waveform(&self, recording: &Recording, playhead: &SongPlayhead) -> Mesh {
        let area = self.plan.song_rect();
        let area = area.with_min_y(area.top() + ONSET_MARK_HEIGHT);
        let features = &recording.features;
        let mut mesh = Mesh::default();
        for column in 0..area.width() as u32 {
            let x = area.left() + column as f32;
            let [from, to] = [x, x + 1.0].map(|x| playhead.seconds_at(self.plan.x_to_beat(x)));
            // A column can be narrower than one measurement, so each range is widened to hold one.
            let outline = features.outline_in(from..to.max(from + 0.003));
            let frames = features.frames_in(from..to.max(from + 0.012));
            let peak = outline.iter().map(|point| point.peak).fold(0.0, f32::max);
            let bass = frames.iter().map(|frame| frame.bass).fold(0.0, f32::max);
            for (level, color) in [(peak, PEAK_COLOR), (bass.min(peak), BASS_COLOR)] {
                let size = vec2(1.0, area.height() * (level / features.loudest_peak).min(1.0));
                mesh.add_colored_rect(
                    Rect::from_center_size(pos2(x + 0.5, area.center().y), size),
                    color,
                );
            }
        }
        mesh
    }

    fn draw_onsets(&self, painter: &Painter, playhead: &SongPlayhead) {
        let draft = &self.session.draft;
        let (tempo, offset) = (&draft.level.track.tempo, offset_seconds(draft));
        let visible = self.plan.visible_beats();
        let first = tempo.seconds_at(visible.start) + offset;
        let last = (tempo.seconds_at(visible.end) + offset).min(playhead.loop_seconds.end);

        let onsets = self.song_tools.onsets();
        let onsets = &onsets[onsets.partition_point(|onset| onset.seconds < first)..];
        let top = self.plan.song_rect().top();
        let mut next_free_x = f32::NEG_INFINITY;
        for onset in onsets.iter().take_while(|onset| onset.seconds < last) {
            let x = self.plan.beat_to_x(tempo.beat_at(onset.seconds - offset));
            if x >= next_free_x {
                let height = ONSET_MARK_HEIGHT * (onset.strength / FULL_ONSET_STRENGTH).min(1.0);
                painter.vline(x, Rangef::new(top, top + height), Stroke::new(1.5, TEXT));
                next_free_x = x + MIN_MARK_SPACING;
            }
        }
    }

    fn draw_loop_points(&self, painter: &Painter, playhead: &SongPlayhead) {
        let area = self.plan.song_rect();
        let beats = &playhead.loop_beats;
        for (beat, text, align, inset) in [
            (beats.start, "LOOP", Align2::LEFT_BOTTOM, 4.0),
            (beats.end, "LOOP END", Align2::RIGHT_BOTTOM, -4.0),
        ] {
            let x = self.plan.beat_to_x(beat);
            painter.vline(x, area.y_range(), Stroke::new(1.0, SUCCESS));
            painter.text(pos2(x + inset, area.bottom()), align, text, CAPTION_FONT, SUCCESS);
        }
    }

    /// Marks each change of tempo with a line down the plan, and its tempo on the ruler.
    pub(super) fn draw_tempo_changes(&self, painter: &Painter) {
        let visible = self.plan.visible_beats();
        let ruler = self.plan.ruler_rect();
        let changes = self.session.draft.level.track.tempo.changes();
        let mut next_free_x = f32::NEG_INFINITY;
        for change in changes.iter().filter(|change| visible.contains(&change.beat)) {
            let x = self.plan.beat_to_x(change.beat);
            painter.vline(
                x,
                Rangef::new(ruler.top(), self.plan.rect.bottom()),
                Stroke::new(1.0, ICE),
            );
            if x >= next_free_x {
                let text = format!("{} bpm", (change.bpm * 100.0).round() / 100.0);
                let galley = painter.layout_no_wrap(text, CAPTION_FONT, NIGHT);
                let label =
                    Rect::from_min_size(pos2(x, ruler.top()), galley.size() + vec2(8.0, 4.0));
                painter.rect_filled(label, 0.0, ICE);
                painter.galley(label.min + vec2(4.0, 2.0), galley, NIGHT);
                next_free_x = label.right();
            }
        }
    }
}
