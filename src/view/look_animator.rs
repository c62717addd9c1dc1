//! Animates a level's look, which is the set of values for every shader parameter, along with its
//! palettes and its caption.
//!
//! Three things change the look. A cue is placed at a beat in the level, and fades to new values or
//! shows a caption. The level's `follow` table ties values to the music. A reaction, from
//! `assets/reactions.toml`, sets values at once when a gameplay event happens, and then eases them
//! back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::captions::Captions;
use super::{FrameTime, smoothstep};
use crate::content::format::{Color, SHADE_COUNT};
use crate::content::{AssetLibrary, CueDef, Level, Look, ParameterValue, Placed};

/// This floor keeps a tween with no duration from dividing by zero.
const MIN_TWEEN_BEATS: f64 = 1e-6;

type PaletteColors = [Color; SHADE_COUNT];

/// An eased fade from one value to another, timed in beats.
struct Tween<T> {
    from: T,
    to: T,
    start_beat: f64,
    duration_beats: f64,
}

impl<T> Tween<T> {
    /// Returns a tween that starts at the cue's beat and lasts as long as the cue.
    fn for_cue(cue: &Placed<CueDef>, from: T, to: T) -> Self {
        Self { from, to, start_beat: cue.placement.beat, duration_beats: cue.duration_beats }
    }

    fn eased_progress(&self, beat: f64) -> f32 {
        if beat >= self.start_beat + self.duration_beats {
            return 1.0;
        }
        let progress = (beat - self.start_beat) / self.duration_beats.max(MIN_TWEEN_BEATS);
        smoothstep(0.0, 1.0, progress as f32)
    }
}

impl Tween<ParameterValue> {
    fn value_at(&self, beat: f64) -> ParameterValue {
        self.from.lerp(&self.to, self.eased_progress(beat))
    }
}

impl Tween<PaletteColors> {
    fn value_at(&self, beat: f64) -> PaletteColors {
        let progress = self.eased_progress(beat);
        std::array::from_fn(|shade| Color(self.from[shade].0.lerp(self.to[shade].0, progress)))
    }
}

/// The cues and reactions that have started. A cue's effect depends only on the beat, so a run that
/// starts part-way through a level looks the same as one that flew there.
pub struct LookAnimator {
    /// The level's look before any cue.
    base_look: Look,
    /// The latest tween of each parameter, by the parameter's key.
    parameter_tweens: BTreeMap<Arc<str>, Tween<ParameterValue>>,
    /// The latest tween of each palette, by the palette's index.
    palette_tweens: BTreeMap<usize, Tween<PaletteColors>>,
    /// The index of the level's first cue that has not started.
    next_cue_index: usize,
    pub captions: Captions,
    /// The game time at which each reaction last started, by the reaction's name.
    reaction_start_seconds: BTreeMap<&'static str, f64>,
}

impl LookAnimator {
    pub fn new(level: &Level) -> Self {
        Self {
            base_look: level.look.clone(),
            parameter_tweens: BTreeMap::new(),
            palette_tweens: BTreeMap::new(),
            next_cue_index: 0,
            captions: Captions::default(),
            reaction_start_seconds: BTreeMap::new(),
        }
    }

    /// Starts every cue up to `beat` that has not started yet.
    pub fn start_due_cues(&mut self, level: &Level, beat: f64) {
        while let Some(cue) = level.cues.get(self.next_cue_index)
            && cue.placement.beat <= beat
        {
            self.captions.start_cue(cue);
            self.start_parameter_tweens(cue);
            self.start_palette_tweens(cue, level);
            self.next_cue_index += 1;
        }
    }

    /// Fades to the cue's own values, and to those of its theme that the cue does not override.
    fn start_parameter_tweens(&mut self, cue: &Placed<CueDef>) {
        let theme_values = cue
            .theme
            .iter()
            .flat_map(|theme| theme.look.iter())
            .filter(|(key, _)| cue.look.get(key).is_none());
        for (key, target) in theme_values.chain(cue.look.iter()) {
            // An unfinished tween is taken over where it has got to, so the value does not jump.
            let current = match self.parameter_tweens.get(key) {
                Some(tween) => tween.value_at(cue.placement.beat),
                None => self.base_look.get(key).unwrap_or(target).clone(),
            };
            self.parameter_tweens.insert(key.clone(), Tween::for_cue(cue, current, target.clone()));
        }
    }

    /// Fades to the palettes of the cue's theme, except for those that the level defines itself.
    fn start_palette_tweens(&mut self, cue: &Placed<CueDef>, level: &Level) {
        let Some(theme) = &cue.theme else { return };
        for (name, target) in theme.palettes.iter() {
            if level.own_palette_names.contains(name) {
                continue;
            }
            let Some((index, _, base_palette)) = level.palettes.get_full(name) else { continue };
            let current = match self.palette_tweens.get(&index) {
                Some(tween) => tween.value_at(cue.placement.beat),
                None => base_palette.shade_colors(),
            };
            self.palette_tweens.insert(index, Tween::for_cue(cue, current, target.shade_colors()));
        }
    }

    /// Starts, or restarts, the reaction that has this name in `assets/reactions.toml`.
    pub fn start_reaction(&mut self, name: &'static str, start_seconds: f64) {
        self.reaction_start_seconds.insert(name, start_seconds);
    }

    /// Returns the level's look with the cues applied, then the music, and the reactions on top.
    /// `music_amount` scales how far the look follows the music, from 0 to 1.
    pub fn look_at_time(
        &self,
        level: &Level,
        library: &AssetLibrary,
        now: &FrameTime,
        music_amount: f32,
    ) -> Look {
        let mut look = self.base_look.clone();
        for (key, tween) in &self.parameter_tweens {
            look.set(key, tween.value_at(now.beat));
        }
        for (signal, target) in &level.followed_looks {
            look.blend_towards(target, music_amount * level.music_signal(*signal, now.beat));
        }
        for (&name, &start_seconds) in &self.reaction_start_seconds {
            let Some(reaction) = library.reactions.get(name) else { continue };
            let fraction_left = 1.0 - now.seconds_since(start_seconds) / reaction.seconds;
            if fraction_left > 0.0 {
                look.blend_towards(&reaction.look, fraction_left * fraction_left);
            }
        }
        look
    }

    /// Overwrites each palette that a cue has changed with its colours at `beat`.
    pub fn apply_palette_tweens(&self, palettes: &mut [PaletteColors], beat: f64) {
        for (&index, tween) in &self.palette_tweens {
            palettes[index] = tween.value_at(beat);
        }
    }
}
