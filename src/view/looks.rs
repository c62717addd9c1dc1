//! Drives parameters over game time: a level's cues fade them, and events jolt them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Instant, ease};
use crate::content::format::{Color, Palette, SHADES};
use crate::content::{Cue, Level, Library, Look, Thing, Value};

type Strip = [Color; SHADES];

struct Tween<T> {
    from: T,
    to: T,
    beat: f64,
    over: f64,
}

impl<T> Tween<T> {
    fn share(&self, beat: f64) -> f32 {
        if beat >= self.beat + self.over {
            1.0
        } else {
            ease(0.0, 1.0, ((beat - self.beat) / self.over.max(1e-6)) as f32)
        }
    }
}

impl Tween<Value> {
    fn at(&self, beat: f64) -> Value {
        self.from.towards(&self.to, self.share(beat))
    }
}

impl Tween<Strip> {
    fn at(&self, beat: f64) -> Strip {
        std::array::from_fn(|shade| {
            Color(self.from[shade].0.lerp(self.to[shade].0, self.share(beat)))
        })
    }
}

/// The look depends on the beat alone, apart from reactions, so a run can start anywhere.
pub struct Looks {
    base: Look,
    /// The latest tween of each parameter and of each palette.
    parameters: BTreeMap<Arc<str>, Tween<Value>>,
    palettes: BTreeMap<usize, Tween<Strip>>,
    next_cue: usize,
    /// The latest text, and the beats at which it appears and goes.
    caption: Option<(String, f64, f64)>,
    /// When each event last happened, in seconds.
    reactions: BTreeMap<&'static str, f64>,
}

impl Looks {
    pub fn new(level: &Level) -> Self {
        Self {
            base: level.look.clone(),
            parameters: BTreeMap::new(),
            palettes: BTreeMap::new(),
            next_cue: 0,
            caption: None,
            reactions: BTreeMap::new(),
        }
    }

    pub fn advance(&mut self, level: &Level, beat: f64) {
        while let Some(cue) = level.cues.get(self.next_cue).filter(|cue| cue.spot.beat <= beat) {
            self.start(cue, level);
            self.next_cue += 1;
        }
    }

    fn start(&mut self, cue: &Thing<Cue>, level: &Level) {
        let (beat, over) = (cue.spot.beat, cue.over);
        if let Some(text) = &cue.text {
            self.say(text, beat, over);
        }
        let theme_look = cue
            .theme
            .iter()
            .flat_map(|theme| theme.look.iter())
            .filter(|(key, _)| cue.look.get(key).is_none());
        for (key, to) in theme_look.chain(cue.look.iter()) {
            let from = self
                .parameters
                .get(key)
                .map(|tween| tween.at(beat))
                .or(self.base.get(key).cloned());
            self.parameters.insert(
                key.clone(),
                Tween { from: from.unwrap_or(to.clone()), to: to.clone(), beat, over },
            );
        }
        for (name, to) in cue.theme.iter().flat_map(|theme| theme.palettes.iter()) {
            if let Some((index, _, own)) =
                level.palettes.get_full(name).filter(|_| !level.own_palettes.contains(name))
            {
                let from =
                    self.palettes.get(&index).map_or(Palette::strip(own), |tween| tween.at(beat));
                self.palettes.insert(index, Tween { from, to: to.strip(), beat, over });
            }
        }
    }

    pub fn say(&mut self, text: &str, beat: f64, beats: f64) {
        self.caption = Some((text.to_owned(), beat, beat + beats));
    }

    /// `event` is one of the names in `assets/reactions.toml`.
    pub fn react(&mut self, event: &'static str, seconds: f64) {
        self.reactions.insert(event, seconds);
    }

    pub fn at(&self, library: &Library, now: &Instant) -> Look {
        let mut look = self.base.clone();
        for (key, tween) in &self.parameters {
            look.set(key, tween.at(now.beat));
        }
        for (event, seconds) in &self.reactions {
            let Some(reaction) = library.reactions.get(*event) else { continue };
            let left = (1.0 - now.since(*seconds) / reaction.seconds).max(0.0);
            for (key, jolt) in reaction.look.iter().filter(|_| left > 0.0) {
                if let Some(resting) = look.get(key) {
                    look.set(key, resting.towards(jolt, left * left));
                }
            }
        }
        look
    }

    pub fn tint(&self, palettes: &mut [Strip], beat: f64) {
        for (index, tween) in &self.palettes {
            palettes[*index] = tween.at(beat);
        }
    }

    pub fn caption(&self, level: &Level, beat: f64) -> Option<(&str, f32)> {
        let (text, from, to) = self.caption.as_ref()?;
        let seconds = |beats: f64| level.track.seconds(beats) as f32;
        let strength =
            ease(0.0, 0.2, seconds(beat - from)).min(ease(-0.3, 0.0, seconds(to - beat)));
        (strength > 0.0).then_some((text, strength))
    }
}
