//! Divides a song into sections, such as its verses and choruses, and says which are alike.

use std::ops::Range;

use super::beat_grid::BeatGrid;
use super::features::{Chroma, FeatureFrame, SongFeatures};
use super::key::correlation;
use super::onsets::{Onset, best_by, mean};
use super::tempo::RhythmCurves;

const MIN_SECTION_BARS: usize = 4;
const MAX_SECTION_BARS: usize = 16;
/// A boundary is judged by how much the bars on its two sides differ, over this many of each.
const NOVELTY_BARS: usize = 4;
/// A boundary must be this many times as marked as the song's average bar line to pay its way.
const BOUNDARY_COST: f32 = 0.9;
/// Sections are mostly four, eight or sixteen bars long. Any other length costs this much more.
const ODD_LENGTH_COST: f32 = 0.7;
/// Two sections are alike if they differ by less than this fraction of what the average two do, or
/// by less than [`ALIKE_DIFFERENCE`] in any case.
const ALIKE_FRACTION: f32 = 0.38;
const ALIKE_DIFFERENCE: f32 = 1.5;
/// Unrelated chords make two bars as different as this many decibels do.
const HARMONY_DECIBELS: f32 = 4.0;
/// A song's sections are spread from quiet to loud over at least this range, so that an even song
/// is not made out to be dramatic.
const MIN_RANGE_DECIBELS: f32 = 5.0;

#[derive(Clone, Debug)]
pub struct SongSection {
    /// Its beats, counted from the song's first bar. They are a whole number of bars.
    pub beats: Range<i64>,
    /// Sections that are alike, as the choruses are, share this number. The first has 0.
    pub part: usize,
    /// Its mean level, in decibels below full scale.
    pub decibels: f32,
    /// How much is going on, from 0 for the song's calmest section to 1 for its fullest.
    pub intensity: f32,
    pub onsets_per_second: f32,
    /// How hard each half beat of its bars is hit, on average. A clear hit is about 3.
    pub accents: Vec<f32>,
}

/// What one bar sounds like.
struct Bar {
    /// The levels of the bass, the middle, the treble and the kick drum, in decibels.
    levels: [f32; 4],
    chroma: Chroma,
}

pub struct SectionFinder<'a> {
    pub features: &'a SongFeatures,
    pub curves: &'a RhythmCurves,
    pub onsets: &'a [Onset],
    pub grid: &'a BeatGrid,
    pub beats_per_bar: i64,
}

impl SectionFinder<'_> {
    /// Returns sections that cover the first `bar_count` bars.
    pub fn find(&self, bar_count: usize) -> Vec<SongSection> {
        let loudest = self.features.frames.iter().map(FeatureFrame::level).fold(0.0, f32::max);
        let bars: Vec<Bar> = (0..bar_count).map(|bar| self.measure_bar(bar, loudest)).collect();
        let spans = split(&bars);
        let parts = label_parts(&bars, &spans);

        // The treble counts most: a chorus is often no louder than its verse, but it is brighter.
        let fullness = |span: &Range<usize>| {
            let [bass, mid, treble, kick] = mean_levels(&bars[span.clone()]);
            0.2 * bass + 0.3 * mid + 0.35 * treble + 0.15 * kick
        };
        let mut by_bar: Vec<f32> =
            spans.iter().flat_map(|span| std::iter::repeat_n(fullness(span), span.len())).collect();
        by_bar.sort_by(f32::total_cmp);
        // The calmest tenth is left out, or one fade to silence would make all the rest seem full.
        let (calm, full) = (by_bar[bar_count / 10], by_bar[bar_count - 1]);
        let range = (full - calm).max(MIN_RANGE_DECIBELS);

        let describe = |(span, part): (&Range<usize>, usize)| {
            let intensity = (1.0 - (full - fullness(span)) / range).clamp(0.0, 1.0);
            self.describe(span, part, intensity)
        };
        spans.iter().zip(parts).map(describe).collect()
    }

    fn seconds_of(&self, bars: &Range<usize>) -> Range<f64> {
        let at = |bar: usize| self.grid.seconds_at((bar as i64 * self.beats_per_bar) as f64);
        at(bars.start)..at(bars.end)
    }

    fn measure_bar(&self, bar: usize, loudest: f32) -> Bar {
        /// Levels more than 46 dB under the song's loudest moment all count as silence.
        const FLOOR: f32 = 0.005;
        let seconds = self.seconds_of(&(bar..bar + 1));
        let frames = self.features.frames_in(seconds.clone());
        let measures: [fn(&FeatureFrame) -> f32; 4] =
            [|it| it.bass, |it| it.mid, |it| it.treble, |it| it.kick];
        Bar {
            levels: measures.map(|it| decibels(rms(frames.iter().map(it)) + FLOOR * loudest)),
            chroma: self.features.chroma_in(seconds),
        }
    }

    fn describe(&self, bars: &Range<usize>, part: usize, intensity: f32) -> SongSection {
        let seconds = self.seconds_of(bars);
        let beats = bars.start as i64 * self.beats_per_bar..bars.end as i64 * self.beats_per_bar;
        let accent = |half_beat: i64| {
            let downbeats = beats.clone().step_by(self.beats_per_bar as usize);
            let times =
                downbeats.map(|it| self.grid.seconds_at(it as f64 + half_beat as f64 / 2.0));
            mean(times.map(|time| self.curves.weighted.peak_near(time)))
        };
        let onsets_by = |time: f64| self.onsets.partition_point(|onset| onset.seconds < time);
        let onset_count = onsets_by(seconds.end) - onsets_by(seconds.start);
        let frames = self.features.frames_in(seconds.clone());
        SongSection {
            part,
            decibels: decibels(rms(frames.iter().map(FeatureFrame::level))),
            intensity,
            onsets_per_second: onset_count as f32 / (seconds.end - seconds.start) as f32,
            accents: (0..2 * self.beats_per_bar).map(accent).collect(),
            beats,
        }
    }
}

/// Chooses the boundaries that are most marked in all, by dynamic programming.
fn split(bars: &[Bar]) -> Vec<Range<usize>> {
    let novelty = |bar: usize| {
        let reach = NOVELTY_BARS.min(bar).min(bars.len() - bar);
        let across = |reach: usize| difference(&bars[bar - reach..bar], &bars[bar..bar + reach]);
        // The wide view finds the change, and the narrow one says on which bar it comes.
        if reach == 0 { 0.0 } else { across(reach) + 0.5 * across(reach.min(2)) }
    };
    let novelties: Vec<f32> = (0..=bars.len()).map(novelty).collect();
    let usual = mean(novelties.iter().copied()).max(ALIKE_DIFFERENCE);

    // For each bar line, this is the best score for ending a section there, and where it starts.
    let mut best: Vec<(f32, usize)> = vec![(0.0, 0)];
    for (end, novelty) in novelties.iter().enumerate().skip(1) {
        let starts = end.saturating_sub(MAX_SECTION_BARS)..end;
        let scores = starts.map(|start| {
            let length = end - start;
            let cost = match length {
                _ if length < MIN_SECTION_BARS => f32::INFINITY,
                // A song can start with a pickup, and end on a last chord of any length.
                _ if start == 0 || end == bars.len() => ODD_LENGTH_COST / 2.0,
                8 | 16 => 0.0,
                4 | 12 => ODD_LENGTH_COST / 3.0,
                _ => ODD_LENGTH_COST,
            };
            (best[start].0 + novelty / usual - BOUNDARY_COST - cost, start)
        });
        best.push(best_by(scores, |(score, _)| *score).unwrap_or_default());
    }

    let mut spans = Vec::new();
    let mut end = bars.len();
    while end > 0 {
        spans.push(best[end].1..end);
        end = best[end].1;
    }
    spans.reverse();
    spans
}

/// Gives each section the part of the earlier one that it is most like, or else a new part.
fn label_parts(bars: &[Bar], spans: &[Range<usize>]) -> Vec<usize> {
    /// A section is compared with this many before it, which bounds the time for a long mix.
    const MEMORY: usize = 24;
    let earlier = |index: usize| index.saturating_sub(MEMORY)..index;
    let between = |a: usize, b: usize| difference(&bars[spans[a].clone()], &bars[spans[b].clone()]);
    let usual = mean((0..spans.len()).flat_map(|a| earlier(a).map(move |b| between(a, b))));
    let limit = (ALIKE_FRACTION * usual).max(ALIKE_DIFFERENCE);

    let mut parts: Vec<usize> = Vec::new();
    let mut part_count = 0;
    for index in 0..spans.len() {
        match best_by(earlier(index), |other| -between(index, *other)) {
            Some(other) if between(index, other) < limit => parts.push(parts[other]),
            _ => {
                parts.push(part_count);
                part_count += 1;
            }
        }
    }
    parts
}

/// Returns how unlike two runs of bars are, in decibels. Their chords are compared bar by bar.
fn difference(a: &[Bar], b: &[Bar]) -> f32 {
    let levels = mean_levels(a).into_iter().zip(mean_levels(b)).map(|(a, b)| a - b);
    let chords = a.iter().zip(b).map(|(a, b)| 1.0 - correlation(&a.chroma, &b.chroma));
    rms(levels) + HARMONY_DECIBELS * mean(chords)
}

fn mean_levels(bars: &[Bar]) -> [f32; 4] {
    std::array::from_fn(|band| mean(bars.iter().map(|bar| bar.levels[band])))
}

fn rms(values: impl Iterator<Item = f32>) -> f32 {
    mean(values.map(|value| value * value)).sqrt()
}

fn decibels(amplitude: f32) -> f32 {
    20.0 * libm::log10f(amplitude.max(1e-6))
}
