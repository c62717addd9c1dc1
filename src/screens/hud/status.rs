//! The top middle of the HUD: the progress through the level, or the state of its boss or lesson.

use glam::{Vec2, vec2};

use super::{Hud, LABEL_TEXT_SIZE, TOP_LABEL_Y, TOP_VALUE_Y, top_offset};
use crate::content::LessonDef;
use crate::render::Align;
use crate::screens::style::*;

const PROGRESS_BAR_SIZE: Vec2 = vec2(300.0, 4.0);
const BOSS_BAR_SIZE: Vec2 = vec2(PROGRESS_BAR_SIZE.x * 1.3, 9.0);
const MAX_CHECKPOINT_MARKS: usize = 32;
/// A boss's countdown turns amber when this few seconds are left.
const COUNTDOWN_WARNING_SECONDS: f64 = 15.0;

impl Hud<'_, '_> {
    /// Draws the level's name and progress or, during a boss fight, the boss's name and health.
    pub(super) fn draw_level_status(&mut self) {
        let level = self.view.level();
        let beat = level.track.beat_at_tick(self.view.snapshot().tick);
        let center = vec2(self.canvas_size.x / 2.0, 44.0 + top_offset(self.canvas_size));

        let boss_bar_size = self.boss_bar_size();
        let snapshot = self.view.snapshot();
        let mut title = level.name.clone();
        if let (Some(boss), Some(status)) = (&level.boss, snapshot.boss) {
            title.clone_from(&boss.name);
            let seconds_left = level.track.tempo.seconds_between(beat, level.last_beat());
            self.draw_boss_bar(center, status.health_fraction, seconds_left.max(0.0).ceil());
            if let Some(points) = level.boss_time_bonus(beat) {
                self.draw_time_bonus(points);
            }
        } else if let Some((craft, enemy)) = snapshot.mini_boss(level) {
            title = enemy.name.clone().unwrap_or_default();
            let health_fraction = craft.health_fraction.unwrap_or(1.0);
            draw_meter(self.canvas, center, boss_bar_size, health_fraction, PINK);
        } else if let Some((index, lesson)) = snapshot.lesson(level) {
            if lesson.goal.is_some() {
                let has_goal = |lesson: &&LessonDef| lesson.goal.is_some();
                let number = level.lessons[..=index].iter().filter(has_goal).count();
                title =
                    format!("Lesson {number} of {}", level.lessons.iter().filter(has_goal).count());
                self.draw_lesson_pips(center + vec2(0.0, 6.0), snapshot.lesson_count, lesson.count);
            }
        } else if level.is_endless() {
            // A progress bar would hardly move.
            let distance = format!("{:.1} KM", level.track.distance_at(beat) / 1000.0);
            let style = heading_style(20.0, WHITE).centered();
            self.canvas.text(&distance, center + vec2(0.0, 6.0), style);
        } else if level.lessons.is_empty() {
            self.draw_progress_bar(center, beat);
        }

        let style = label_style(12.0, MUTED).centered();
        let title_center = center - vec2(0.0, 19.0);
        self.canvas.text_fitted(&title.to_uppercase(), title_center, style, boss_bar_size.x);
    }

    /// Draws a pip for each time that the lesson's goal has to be met, and fills `done` of them.
    fn draw_lesson_pips(&mut self, center: Vec2, done: u32, needed: u32) {
        const SIZE: Vec2 = vec2(34.0, 11.0);
        for index in 0..needed {
            let offset = (SIZE.x + 10.0) * (index as f32 - (needed - 1) as f32 / 2.0);
            let fraction = if index < done { 1.0 } else { 0.0 };
            draw_meter(self.canvas, center + vec2(offset, 0.0), SIZE, fraction, self.team_color);
        }
    }

    /// On a phone the bar is shorter, to leave room for its countdown.
    fn boss_bar_size(&self) -> Vec2 {
        if self.canvas.is_small() { BOSS_BAR_SIZE.with_x(260.0) } else { BOSS_BAR_SIZE }
    }

    fn draw_boss_bar(&mut self, center: Vec2, health_fraction: f32, seconds_left: f64) {
        let size = self.boss_bar_size();
        // Most bosses are as pink as the bar, so it needs a dark backing.
        self.canvas.polygon(&slanted_rect(center, size + 8.0), NIGHT);
        draw_meter(self.canvas, center, size, health_fraction, PINK);
        let color = if seconds_left <= COUNTDOWN_WARNING_SECONDS { EMBER } else { MUTED };
        let countdown_left = center + vec2(size.x / 2.0 + 14.0, 0.0);
        self.canvas.text(
            &format_duration(seconds_left as u32),
            countdown_left,
            heading_style(19.0, color),
        );
    }

    /// Draws what beating the boss now would add. It takes the place of the link's slots, which a
    /// boss fight has no use for, so that it covers none of the boss.
    fn draw_time_bonus(&mut self, points: u32) {
        let right = self.canvas_size.x - MARGIN - 132.0;
        let style = label_style(LABEL_TEXT_SIZE, MUTED).aligned(Align::Right);
        self.canvas.text("TIME BONUS", vec2(right, TOP_LABEL_Y), style);
        let style = heading_style(22.0, EMBER).aligned(Align::Right);
        self.canvas.text(&format_thousands(points.into()), vec2(right, TOP_VALUE_Y), style);
    }

    /// Draws how much of the level has been flown, with a mark at each checkpoint.
    fn draw_progress_bar(&mut self, center: Vec2, beat: f64) {
        let level = self.view.level();
        let fraction_at = |beat: f64| (beat / level.length) as f32;
        draw_meter(self.canvas, center, PROGRESS_BAR_SIZE, fraction_at(beat), faded(WHITE, 0.9));

        let checkpoint_beats = level
            .checkpoints
            .iter()
            .map(|checkpoint| checkpoint.placement.beat)
            .filter(|checkpoint_beat| *checkpoint_beat <= level.length);
        for checkpoint_beat in checkpoint_beats.take(MAX_CHECKPOINT_MARKS) {
            let offset = PROGRESS_BAR_SIZE.x * (fraction_at(checkpoint_beat) - 0.5);
            let color = if checkpoint_beat <= beat { WHITE } else { PINK };
            self.canvas.polygon(&slanted_rect(center + vec2(offset, 0.0), vec2(3.0, 12.0)), color);
        }
    }
}
