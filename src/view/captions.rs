//! The words that a level shows over the picture: a caption low in the frame, and a title high in
//! it.

use super::{View, smoothstep};
use crate::content::{CueDef, Level, Placed};

const FADE_IN_SECONDS: f32 = 0.2;
const FADE_OUT_SECONDS: f32 = 0.4;

/// Words that are shown from one beat until another.
struct TimedText {
    text: String,
    start_beat: f64,
    end_beat: f64,
}

impl TimedText {
    fn new(text: &str, start_beat: f64, duration_beats: f64) -> Self {
        Self { text: text.to_owned(), start_beat, end_beat: start_beat + duration_beats }
    }

    fn seconds_shown(&self, level: &Level, beat: f64) -> f32 {
        level.track.tempo.seconds_between(self.start_beat, beat) as f32
    }

    /// Returns the opacity at `beat`, or `None` if the words cannot be seen.
    fn opacity(&self, level: &Level, beat: f64) -> Option<f32> {
        let seconds_left = level.track.tempo.seconds_between(beat, self.end_beat) as f32;
        let fade_in = smoothstep(0.0, FADE_IN_SECONDS, self.seconds_shown(level, beat));
        let opacity = fade_in.min(smoothstep(-FADE_OUT_SECONDS, 0.0, seconds_left));
        (opacity > 0.0).then_some(opacity)
    }
}

/// The latest caption, and the latest title with its subtitle.
#[derive(Default)]
pub struct Captions {
    caption: Option<TimedText>,
    title: Option<(TimedText, Option<String>)>,
}

impl Captions {
    pub fn start_cue(&mut self, cue: &Placed<CueDef>) {
        let timed = |text| TimedText::new(text, cue.placement.beat, cue.duration_beats);
        match (&cue.title, &cue.text) {
            (Some(title), subtitle) => self.title = Some((timed(title), subtitle.clone())),
            (None, Some(text)) => self.caption = Some(timed(text)),
            (None, None) => {}
        }
    }

    /// Shows `text` in place of any earlier caption.
    pub fn show(&mut self, text: &str, start_beat: f64, duration_beats: f64) {
        self.caption = Some(TimedText::new(text, start_beat, duration_beats));
    }
}

/// A title, for the HUD to draw.
pub struct Title<'a> {
    pub text: &'a str,
    pub subtitle: Option<&'a str>,
    pub opacity: f32,
    /// How long it has been showing.
    pub seconds: f32,
}

impl View {
    /// Returns the line of text that the level is showing, and its opacity. A lesson's own text
    /// shows whenever no cue has anything to say.
    pub fn caption(&self) -> Option<(&str, f32)> {
        // The last phase's cues go on after the boss is dead, but have nothing left to say.
        if self.boss_death.is_some() {
            return None;
        }
        let caption = self.look_animator.captions.caption.as_ref();
        let of_cue =
            caption.and_then(|it| Some((&*it.text, it.opacity(&self.level, self.beat())?)));
        of_cue.or_else(|| {
            let (_, lesson) = self.snapshot.lesson(&self.level)?;
            let &(_, start_tick) = self.snapshot.history.phases_begun.last()?;
            let seconds_shown = self.seconds_since_tick(start_tick, 0.0);
            Some((lesson.text.as_deref()?, smoothstep(0.0, FADE_OUT_SECONDS, seconds_shown)))
        })
    }

    pub fn title(&self, tick_fraction: f64) -> Option<Title<'_>> {
        let (title, subtitle) = self.look_animator.captions.title.as_ref()?;
        let beat = self.frame_time(tick_fraction).beat;
        Some(Title {
            text: &title.text,
            subtitle: subtitle.as_deref(),
            opacity: title.opacity(&self.level, beat)?,
            seconds: title.seconds_shown(&self.level, beat),
        })
    }
}
