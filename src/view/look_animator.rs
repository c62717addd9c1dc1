//! Drives parameters over game time: a level's cues fade them, and events jolt them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{FrameTime, smoothstep};
use crate::content::format::{Color, Palette, SHADE_COUNT};
use crate::content::{AssetLibrary, CueDef, Level, Look, ParameterValue, Placed};

type PaletteColors = [Color; SHADE_COUNT];

struct Tween<T> {
    from: T,
    to: T,
    start_beat: f64,
    duration_beats: f64,
}

impl<T> Tween<T> {
    fn progress(&self, beat: f64) -> f32 {
        if beat >= self.start_beat + self.duration_beats {
            1.0
        } else {
            smoothstep(0.0, 1.0, ((beat - self.start_beat) / self.duration_beats.max(1e-6)) as f32)
        }
    }
}

impl Tween<ParameterValue> {
    fn value_at(&self, beat: f64) -> ParameterValue {
        self.from.lerp(&self.to, self.progress(beat))
    }
}

impl Tween<PaletteColors> {
    fn value_at(&self, beat: f64) -> PaletteColors {
        std::array::from_fn(|shade| {
            Color(self.from[shade].0.lerp(self.to[shade].0, self.progress(beat)))
        })
    }
}

/// The look depends on the beat alone, apart from reactions, so a run can start anywhere.
pub struct LookAnimator {
    base: Look,
    /// The latest tween of each parameter and of each palette.
    parameter_tweens: BTreeMap<Arc<str>, Tween<ParameterValue>>,
    palette_tweens: BTreeMap<usize, Tween<PaletteColors>>,
    next_cue: usize,
    /// The latest text, and the beats at which it appears and goes.
    caption: Option<(String, f64, f64)>,
    /// When each event last happened, in seconds.
    reaction_start_seconds: BTreeMap<&'static str, f64>,
}

impl LookAnimator {
    pub fn new(level: &Level) -> Self {
        Self {
            base: level.look.clone(),
            parameter_tweens: BTreeMap::new(),
            palette_tweens: BTreeMap::new(),
            next_cue: 0,
            caption: None,
            reaction_start_seconds: BTreeMap::new(),
        }
    }

    pub fn advance(&mut self, level: &Level, beat: f64) {
        while let Some(cue) = level.cues.get(self.next_cue).filter(|cue| cue.placement.beat <= beat)
        {
            self.start_cue(cue, level);
            self.next_cue += 1;
        }
    }

    fn start_cue(&mut self, cue: &Placed<CueDef>, level: &Level) {
        let (beat, over) = (cue.placement.beat, cue.duration_beats);
        if let Some(text) = &cue.text {
            self.show_caption(text, beat, over);
        }
        let theme_look = cue
            .theme
            .iter()
            .flat_map(|theme| theme.look.iter())
            .filter(|(key, _)| cue.look.get(key).is_none());
        for (key, to) in theme_look.chain(cue.look.iter()) {
            let from = self
                .parameter_tweens
                .get(key)
                .map(|tween| tween.value_at(beat))
                .or(self.base.get(key).cloned());
            self.parameter_tweens.insert(
                key.clone(),
                Tween {
                    from: from.unwrap_or(to.clone()),
                    to: to.clone(),
                    start_beat: beat,
                    duration_beats: over,
                },
            );
        }
        for (name, to) in cue.theme.iter().flat_map(|theme| theme.palettes.iter()) {
            if let Some((index, _, own)) =
                level.palettes.get_full(name).filter(|_| !level.own_palette_names.contains(name))
            {
                let from = self
                    .palette_tweens
                    .get(&index)
                    .map_or(Palette::shade_colors(own), |tween| tween.value_at(beat));
                self.palette_tweens.insert(
                    index,
                    Tween { from, to: to.shade_colors(), start_beat: beat, duration_beats: over },
                );
            }
        }
    }

    pub fn show_caption(&mut self, text: &str, beat: f64, beats: f64) {
        self.caption = Some((text.to_owned(), beat, beat + beats));
    }

    /// `event` is one of the names in `assets/reactions.toml`.
    pub fn start_reaction(&mut self, event: &'static str, seconds: f64) {
        self.reaction_start_seconds.insert(event, seconds);
    }

    pub fn look_at_time(&self, library: &AssetLibrary, now: &FrameTime) -> Look {
        let mut look = self.base.clone();
        for (key, tween) in &self.parameter_tweens {
            look.set(key, tween.value_at(now.beat));
        }
        for (event, seconds) in &self.reaction_start_seconds {
            let Some(reaction) = library.reactions.get(*event) else { continue };
            let left = (1.0 - now.seconds_since(*seconds) / reaction.seconds).max(0.0);
            for (key, jolt) in reaction.look.iter().filter(|_| left > 0.0) {
                if let Some(resting) = look.get(key) {
                    look.set(key, resting.lerp(jolt, left * left));
                }
            }
        }
        look
    }

    pub fn apply_palette_tweens(&self, palettes: &mut [PaletteColors], beat: f64) {
        for (index, tween) in &self.palette_tweens {
            palettes[*index] = tween.value_at(beat);
        }
    }

    pub fn caption(&self, level: &Level, beat: f64) -> Option<(&str, f32)> {
        let (text, from, to) = self.caption.as_ref()?;
        let seconds = |beats: f64| level.track.beats_to_seconds(beats) as f32;
        let strength = smoothstep(0.0, 0.2, seconds(beat - from)).min(smoothstep(
            -0.3,
            0.0,
            seconds(to - beat),
        ));
        (strength > 0.0).then_some((text, strength))
    }
}
