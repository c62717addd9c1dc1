//! The head-up display.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2};

use super::caption;
use super::style::*;
use crate::content::format::{PaletteShade, Team};
use crate::content::tuning::seconds_to_ticks;
use crate::controls::Prompts;
use crate::render::{Align, Canvas};
use crate::sim::MAX_CHARGE;
use crate::view::scene::Scene;
use crate::view::{View, smoothstep};

const PROGRESS: Vec2 = vec2(300.0, 4.0);
const LONGEST_BAR_SECONDS: f64 = 1200.0;
const MOST_BONUSES_LISTED: usize = 4;

struct Hud<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    view: &'a View,
    scene: &'a Scene,
    share: f64,
    size: Vec2,
    /// The ship's team's.
    color: Vec4,
}

/// `scene` is the view's picture at `share` of a tick. The ship started with `full_shield`.
pub fn draw(
    canvas: &mut Canvas<'_>,
    view: &View,
    scene: &Scene,
    share: f64,
    full_shield: u32,
    prompts: &Prompts,
) {
    let color =
        scene.color(view.team_palette(view.snapshot().ship.team), PaletteShade::Glow).extend(1.0);
    let mut hud = Hud { size: canvas.size(), canvas, view, scene, share, color };
    if view.snapshot().outcome.is_none() {
        hud.reticles();
    }
    hud.popups();
    hud.score();
    hud.progress();
    hud.shield(full_shield);
    hud.team();
    hud.charge();
    if let Some((text, opacity)) = view.caption() {
        caption::draw(canvas, text, opacity, prompts);
    }
}

impl Hud<'_, '_> {
    fn on_canvas(&self, point: Vec3) -> Option<Vec2> {
        self.scene.camera.project(point).map(|place| vec2(place.x, 1.0 - place.y) * self.size)
    }

    /// A bright line on a dark one, which shows against the sun too.
    fn stroke(&mut self, points: &[Vec2], color: Vec4) {
        for (width, color) in [(4.5, faded(NIGHT, 0.45)), (2.0, color)] {
            points.windows(2).for_each(|pair| self.canvas.line(pair[0], pair[1], width, color));
        }
    }

    /// Where the ship will be in one second and in two.
    fn reticles(&mut self) {
        let (ship, speed) = (self.view.ship_position_at(self.share), self.view.speed().max(20.0));
        let color = self.color.lerp(WHITE, 0.35);
        if let Some(near) = self.on_canvas(ship - Vec3::Z * speed) {
            for side in [-1.0, 1.0] {
                self.stroke(
                    &[vec2(17.0, -13.0), vec2(26.0, 0.0), vec2(17.0, 13.0)]
                        .map(|point| near + point * side),
                    color,
                );
            }
        }
        if let Some(far) = self.on_canvas(ship - Vec3::Z * speed * 2.0) {
            for axis in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                self.stroke(&[far + axis * 5.0, far + axis * 10.0], color);
            }
        }
    }

    fn popups(&mut self) {
        let mut listed = 0;
        for popup in self.view.popups(self.share) {
            let color = self
                .scene
                .color(popup.palette, PaletteShade::Glow)
                .extend(1.0 - smoothstep(0.6, 1.0, popup.progress));
            let points = if popup.points > 0 {
                format!("+{}", format_thousands(popup.points.into()))
            } else {
                String::new()
            };
            if let Some(point) = popup.position {
                let Some(at) = self.on_canvas(point) else { continue };
                self.canvas.text(
                    &points,
                    at - vec2(0.0, 12.0 + 34.0 * popup.progress.sqrt()),
                    heading_style(15.0, color).centered(),
                );
            } else if listed < MOST_BONUSES_LISTED {
                let slide = 14.0 * (1.0 - smoothstep(0.0, 0.12, popup.progress));
                self.canvas.text(
                    &format!("{} {points}", popup.label),
                    vec2(MARGIN + slide, 112.0 + 24.0 * listed as f32),
                    heading_style(15.0, color),
                );
                listed += 1;
            }
        }
    }

    fn score(&mut self) {
        let seen = self.view.snapshot();
        self.canvas.text("SCORE", vec2(MARGIN + 6.0, 32.0), label_style(11.0, MUTED));
        self.canvas.text(
            &format_thousands(seen.score),
            vec2(MARGIN, 64.0),
            heading_style(34.0, self.color),
        );

        let (right, is_chained) = (self.size.x - MARGIN, seen.multiplier > 1);
        self.canvas.text(
            &format!("CHAIN {}", seen.chain),
            vec2(right, 32.0),
            label_style(11.0, MUTED).aligned(Align::Right),
        );
        let style = heading_style(34.0, if is_chained { PINK } else { faded(MUTED, 0.6) })
            .aligned(Align::Right);
        self.canvas.text(&format!("×{}", seen.multiplier), vec2(right - 6.0, 64.0), style);
    }

    fn progress(&mut self) {
        let (level, center) = (self.view.level(), vec2(self.size.x / 2.0, 44.0));
        let beat = level.track.beat_at_tick(self.view.snapshot().tick);
        let title = match (&level.boss, self.view.snapshot().boss) {
            (Some(boss), Some(status)) => {
                draw_meter(
                    self.canvas,
                    center,
                    vec2(PROGRESS.x * 1.3, 9.0),
                    status.health_fraction,
                    PINK,
                );
                let left = level.track.beats_to_seconds(level.last_beat() - beat).max(0.0).ceil();
                let color = if left <= 15.0 { EMBER } else { MUTED };
                self.canvas.text(
                    &format!("{left}"),
                    center + vec2(PROGRESS.x * 0.65 + 14.0, 0.0),
                    label_style(13.0, color),
                );
                &boss.name
            }
            // Its bar would hardly move.
            _ if level.track.beats_to_seconds(level.length) > LONGEST_BAR_SECONDS => {
                let flown = format!("{:.1} KM", level.track.distance_at(beat) / 1000.0);
                self.canvas.text(
                    &flown,
                    center + vec2(0.0, 6.0),
                    heading_style(20.0, WHITE).centered(),
                );
                &level.name
            }
            _ => {
                draw_meter(
                    self.canvas,
                    center,
                    PROGRESS,
                    (beat / level.length) as f32,
                    faded(WHITE, 0.9),
                );
                for checkpoint in
                    level.checkpoints.iter().filter(|it| it.placement.beat <= level.length).take(32)
                {
                    let at = center
                        + vec2(
                            PROGRESS.x * ((checkpoint.placement.beat / level.length) as f32 - 0.5),
                            0.0,
                        );
                    self.canvas.polygon(
                        &slanted_rect(at, vec2(3.0, 12.0)),
                        if checkpoint.placement.beat <= beat { WHITE } else { PINK },
                    );
                }
                &level.name
            }
        };
        self.canvas.text_fitted(
            &title.to_uppercase(),
            center - vec2(0.0, 19.0),
            label_style(12.0, MUTED).centered(),
            PROGRESS.x * 1.3,
        );
    }

    fn pips(&mut self, first: Vec2, step: f32, size: Vec2, filled: u32, count: u32, color: Vec4) {
        for index in 0..count {
            draw_meter(
                self.canvas,
                first + vec2(step * index as f32, 0.0),
                size,
                f32::from(index < filled),
                color,
            );
        }
    }

    fn shield(&mut self, full: u32) {
        let (shield, y) = (self.view.snapshot().ship.shield, self.size.y - 38.0);
        let color = if shield == 1 { PINK } else { WHITE };
        self.canvas.text(
            "SHIELD",
            vec2(MARGIN + 6.0, y - 24.0),
            label_style(11.0, if shield == 1 { PINK } else { MUTED }),
        );
        let step = 62.0f32.min(260.0 / full as f32);
        self.pips(
            vec2(MARGIN + step / 2.0 - 2.0, y),
            step,
            vec2(step - 8.0, 14.0),
            shield,
            full.max(shield),
            color,
        );
    }

    /// The team's name and pattern, under how soon the ship can roll again.
    fn team(&mut self) {
        let ship = &self.view.snapshot().ship;
        let mark = vec2(MARGIN + 16.0, self.size.y - 94.0);
        let (name, style) = (ship.team.name().to_uppercase(), heading_style(18.0, self.color));
        if ship.team == Team::Ice {
            let corners: [Vec2; 7] = std::array::from_fn(|corner| {
                mark + Vec2::from_angle(TAU * (corner as f32 + 0.5) / 6.0) * 10.0
            });
            self.stroke(&corners, self.color);
        } else {
            for rise in [-4.0, 4.0] {
                self.stroke(
                    &[vec2(-9.0, 4.0), vec2(0.0, -4.0), vec2(9.0, 4.0)]
                        .map(|point| mark + point + vec2(0.0, rise)),
                    self.color,
                );
            }
        }
        self.canvas.text(&name, mark + vec2(19.0, 0.0), style);
        if ship.roll_cooldown > 0 {
            let ready = 1.0
                - ship.roll_cooldown as f32
                    / seconds_to_ticks(self.view.library().tuning.roll.cooldown) as f32;
            draw_meter(self.canvas, mark + vec2(40.0, -20.0), vec2(100.0, 3.0), ready, MUTED);
        }
    }

    fn charge(&mut self) {
        let (charge, right, y) =
            (self.view.snapshot().ship.charge, self.size.x - MARGIN, self.size.y - 38.0);
        let (text, color) =
            if charge == MAX_CHARGE { ("VOLLEY READY", WHITE) } else { ("VOLLEY", MUTED) };
        self.canvas.text(
            text,
            vec2(right, y - 24.0),
            label_style(11.0, color).aligned(Align::Right),
        );
        self.pips(vec2(right - 10.0, y), -23.0, vec2(16.0, 14.0), charge, MAX_CHARGE, self.color);
    }
}
