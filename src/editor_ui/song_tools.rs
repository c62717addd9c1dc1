//! The editor's tools for working to a song: playing it, finding or tapping its tempo, placing
//! things in time with it, and taking one that is dropped on the window.

use std::sync::Arc;

use super::Editor;
use super::inspector::InspectorTab;
use crate::audio::MusicState;
use crate::content::music::Recording;
use crate::content::music::analysis::{Onset, SongAnalysis};
use crate::editor::timing::{self, TappedBeat};
use crate::editor::{Edit, ObjectTemplate, PointerPosition, TomlPath};
use crate::screens::Game;

/// A tap that comes this long after the last starts a new count.
const MAX_TAP_GAP_SECONDS: f64 = 3.0;

pub struct SongTools {
    /// How fast the cursor runs, where 1 is the level's own tempo.
    pub playback_speed: f64,
    pub has_metronome: bool,
    /// The times in the song at which the designer has tapped.
    pub taps: Vec<f64>,
    /// The level's recording, and what was found in it. There is nothing to find in a silent one.
    analysed: Option<(Arc<Recording>, Option<SongAnalysis>)>,
    /// What a key placed last, and where. A key that is held down must not pile things on one beat.
    last_placed: Option<(ObjectTemplate, f64)>,
}

impl Default for SongTools {
    fn default() -> Self {
        Self {
            playback_speed: 1.0,
            has_metronome: false,
            taps: Vec::new(),
            analysed: None,
            last_placed: None,
        }
    }
}

impl SongTools {
    pub fn analysis(&self) -> Option<&SongAnalysis> {
        self.analysed.as_ref()?.1.as_ref()
    }

    pub fn onsets(&self) -> &[Onset] {
        self.analysis().map_or(&[], |analysis| &analysis.onsets)
    }

    pub fn tapped_beat(&self) -> Option<TappedBeat> {
        TappedBeat::fit(&self.taps, self.onsets())
    }
}

impl Editor {
    /// Analyses the level's recording, if it is not the one that was analysed last.
    pub(super) fn update_analysis(&mut self) {
        let recording = self.session.draft.level.music.recording();
        let analysed = self.song_tools.analysed.as_ref().map(|(recording, _)| recording);
        if recording.map(Arc::as_ptr) != analysed.map(Arc::as_ptr) {
            self.song_tools.analysed =
                recording.map(|it| (it.clone(), SongAnalysis::new(&it.features)));
            self.song_tools.taps.clear();
        }
    }

    /// Plays the music at the cursor's beat. It is muffled while the cursor stands still.
    pub(super) fn sync_music(&self, game: &Game) {
        let SongTools { playback_speed, has_metronome, .. } = self.song_tools;
        let speed = if self.is_playing { playback_speed } else { 0.0 };
        let state = MusicState::for_level(&self.session.draft.level, self.cursor_beat, speed);
        game.audio.sync_music(if has_metronome && self.is_playing {
            state.with_metronome()
        } else {
            state
        });
    }

    pub(super) fn find_tempo(&mut self) {
        let Some(analysis) = self.song_tools.analysis().filter(|analysis| analysis.has_beat) else {
            return self.show_status("No steady beat was found. Run the song, and tap B to it.");
        };
        self.retime(&timing::follow_analysis(&self.session.draft, analysis));
        let tempo = &self.session.draft.level.track.tempo;
        let changes = match tempo.changes().len() {
            0 => String::new(),
            1 => ", and changes tempo once".to_owned(),
            count => format!(", and changes tempo {count} times"),
        };
        self.show_status(format!("The song is at {} bpm{changes}.", tempo.starting_bpm()));
    }

    /// The first press starts the song, and each later one marks a beat of it.
    pub(super) fn tap_beat(&mut self) {
        self.inspector_tab = InspectorTab::Song;
        if !self.is_playing {
            self.song_tools.taps.clear();
            return self.toggle_playback();
        }
        let seconds = self.song_seconds_at_cursor();
        let taps = &mut self.song_tools.taps;
        if taps.last().is_some_and(|last| !(0.0..MAX_TAP_GAP_SECONDS).contains(&(seconds - last))) {
            taps.clear();
        }
        taps.push(seconds);
    }

    pub(super) fn use_tapped_tempo(&mut self) {
        if let Some(tapped) = self.song_tools.tapped_beat() {
            self.retime(&tapped.edits(&self.session.draft));
            self.song_tools.taps.clear();
        }
    }

    /// Applies edits to the tempo or the offset, and keeps the cursor at its place in the song.
    fn retime(&mut self, edits: &[Edit]) {
        let song_seconds = self.song_seconds_at_cursor();
        self.commit(edits);
        let draft = &self.session.draft;
        self.seek(draft.level.track.tempo.beat_at(song_seconds - timing::offset_seconds(draft)));
    }

    fn song_seconds_at_cursor(&self) -> f64 {
        let draft = &self.session.draft;
        draft.level.track.tempo.seconds_at(self.cursor_beat) + timing::offset_seconds(draft)
    }

    /// Places a thing on the beat of the grid that is nearest to the running cursor.
    pub(super) fn place_at_cursor(&mut self, template: ObjectTemplate) {
        let pointer = PointerPosition { x: None, y: None, beat: self.cursor_beat };
        let center = template.center_for(pointer, self.snap);
        let placed = Some((template.clone(), center.z));
        if std::mem::replace(&mut self.song_tools.last_placed, placed.clone()) != placed {
            self.plan.lanes.reveal(template.kind);
            self.commit(&template.edits_to_place(&self.session.draft, center));
        }
    }

    /// Forgets the last placing, so that another run over the same beat can place there again.
    pub(super) fn forget_last_placed(&mut self) {
        self.song_tools.last_placed = None;
    }

    /// Makes a song that is beside the level its music, and lines the level up with it.
    pub(super) fn use_song(&mut self, name: String) {
        self.commit(&[Edit::Set(TomlPath::top_level("music"), name.into())]);
        self.inspector_tab = InspectorTab::Song;
        if self.session.draft.is_valid {
            self.update_analysis();
            self.find_tempo();
        }
    }
}
