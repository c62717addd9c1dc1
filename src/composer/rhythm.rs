//! Makes a bar of gates, or of gems, that falls on the beats which the music hits hardest.

use super::toml_text::list;
use crate::content::music::analysis::best_by;

/// A half beat is used only if it is hit at least this hard, as a fraction of the hardest.
const MIN_RELATIVE_ACCENT: f32 = 0.45;
/// A swap earns most on a whole beat, so a gate goes between two only for a far stronger hit.
const OFF_BEAT_WEIGHT: f32 = 0.6;
/// Gems sweep from one side to the other in each bar, this far from the middle.
const GEM_REACH: f64 = 5.0;
const GEM_HEIGHTS: [f64; 2] = [3.0, 7.0];

/// The beats of one bar on which something comes, in order. The first is 0.
pub struct Rhythm {
    beats: Vec<f64>,
    /// Those of `beats` whose gate is of the other team from the gate before.
    swaps: Vec<f64>,
}

impl Rhythm {
    /// Takes the strongest of a bar's half beats that are at least `swap_gap` beats apart, counting
    /// round the bar's end too. Then it adds those that are at least `gap` from all of the others.
    pub fn strongest(accents: &[f32], swap_gap: f64, gap: f64) -> Self {
        let swaps = add_strongest(vec![0.0], accents, swap_gap);
        Self { beats: add_strongest(swaps.clone(), accents, gap), swaps }
    }

    /// Takes every whole beat, and the half beats that are hit hard, if they are `gap` beats apart.
    pub fn every_beat(accents: &[f32], gap: f64) -> Self {
        let whole_beats = (0..accents.len() / 2).map(|beat| beat as f64).collect();
        Self { beats: add_strongest(whole_beats, accents, gap), swaps: Vec::new() }
    }

    pub fn last_beat(&self) -> f64 {
        self.beats.last().copied().unwrap_or_default()
    }

    /// Returns whether each second bar has to swap its teams, for the gates to keep alternating.
    pub fn is_odd(&self) -> bool {
        self.swaps.len() % 2 == 1
    }

    /// Returns the body of a pattern that has `wall` on each beat.
    pub fn gates(&self, wall: &str) -> String {
        let place = |beat: &f64| {
            let swap_count = self.swaps.iter().filter(|swap| *swap <= beat).count();
            let swap_teams = if swap_count % 2 == 0 { ", swap_teams = true" } else { "" };
            format!("{{ beat = {beat}, pattern = {wall:?}{swap_teams} }}")
        };
        list("place", &Vec::from_iter(self.beats.iter().map(place)))
    }

    /// Returns the body of a pattern that has a gem on each beat, in an arc across the corridor.
    pub fn gems(&self, beats_per_bar: i64) -> String {
        let [low, high] = GEM_HEIGHTS;
        let gem = |beat: &f64| {
            let across = 2.0 * beat / beats_per_bar as f64 - 1.0;
            let [x, y] = [GEM_REACH * across, high - (high - low) * across * across]
                .map(|units| (2.0 * units).round() / 2.0 + 0.0);
            format!("{{ beat = {beat}, kind = \"gem\", x = {x}, y = {y} }}")
        };
        list("pickup", &Vec::from_iter(self.beats.iter().map(gem)))
    }
}

fn add_strongest(mut beats: Vec<f64>, accents: &[f32], min_gap: f64) -> Vec<f64> {
    let bar_beats = accents.len() as f64 / 2.0;
    let weighted = |half_beat: usize| {
        accents[half_beat] * if half_beat.is_multiple_of(2) { 1.0 } else { OFF_BEAT_WEIGHT }
    };
    let floor = MIN_RELATIVE_ACCENT * (0..accents.len()).map(weighted).fold(0.0, f32::max);
    loop {
        let has_room = |half_beat: &usize| {
            let mut distances = beats.iter().map(|beat| (*half_beat as f64 / 2.0 - beat).abs());
            distances.all(|distance| distance.min(bar_beats - distance) >= min_gap)
        };
        let candidates = (1..accents.len()).filter(|it| weighted(*it) > floor).filter(has_room);
        let Some(best) = best_by(candidates, |it| weighted(*it)) else { break };
        beats.push(best as f64 / 2.0);
    }
    beats.sort_by(f64::total_cmp);
    beats
}
