//! Draws beams: first a harmless guide line, with the lane that the beam will sweep, and then the
//! beam itself.

use glam::{Vec2, Vec3, vec2};

use super::entity_meshes::interpolated_position;
use super::light_lines::{LightLine, add_chevron};
use super::math::{ease_out, progress_between};
use super::scene::{Glow, GlowShape, Scene};
use super::{FrameTime, View, smoothstep};
use crate::content::format::PaletteShade;
use crate::sim::EntitySnapshot;

/// A beam leaves its craft this many of the craft's radii in front of its centre.
const MUZZLE_RADII: f32 = 0.9;
/// There it has this fraction of the thickness that it has at the ship.
const MUZZLE_THICKNESS: f32 = 0.45;
/// It narrows to a point this far behind the ship, before it can fill the frame.
const OVERSHOOT: f32 = 3.0;
/// A beam that has just lit is flanked by a flare for this long.
const IGNITION_SECONDS: f32 = 0.3;
/// The marks of a beam of the ship's own team keep this fraction of their light.
const FRIENDLY_MARK_STRENGTH: f32 = 0.6;

/// This is enough for the longest sweep that a level can ask for.
const MAX_CHEVRONS: u32 = 64;
const CHEVRON_SPACING: f32 = 1.7;
const CHEVRON_SPEED: f32 = 5.0;
/// A lit beam has chevrons for this distance in front of it.
const LEAD_LENGTH: f32 = 6.0;

impl View {
    pub(super) fn draw_beam(&self, scene: &mut Scene, beam: &EntitySnapshot, now: &FrameTime) {
        let Some(animation) = self.entity_animations.get(&beam.id) else { return };
        let end = interpolated_position(beam, now);
        let craft = beam.extras.source_id.and_then(|id| self.snapshot.find(id));
        // Whatever can hurt is drawn, even if a damaged replay does not say where it comes from.
        let muzzle =
            craft.map_or(end - Vec3::Z * self.level.tuning.enemy.hold_distance as f32, |craft| {
                interpolated_position(craft, now) + Vec3::Z * craft.radius as f32 * MUZZLE_RADII
            });
        let mut painter = BeamPainter {
            color: scene.color(self.entity_palette(beam), PaletteShade::Glow),
            scene,
            muzzle,
            end,
            radius: beam.radius as f32,
            hostility: 1.0 - animation.friendliness,
            seconds: now.wrapped_seconds(),
        };
        if beam.extras.is_harmless {
            painter.draw_guide(beam.warning_glow, beam.extras.sweep);
        } else {
            let flare = 1.0 - progress_between(0.0, IGNITION_SECONDS, animation.seconds_lit(now));
            painter.draw_lit(flare, beam.displacement.truncate().as_vec2());
        }
    }
}

struct BeamPainter<'a> {
    scene: &'a mut Scene,
    muzzle: Vec3,
    /// Where the beam crosses the ship's plane, which is the only place where it can hurt.
    end: Vec3,
    radius: f32,
    color: Vec3,
    /// This is 0 if the beam is on the ship's team, and 1 if not.
    hostility: f32,
    seconds: f32,
}

impl BeamPainter<'_> {
    /// Draws the warning. `progress` reaches 1 as the beam lights.
    fn draw_guide(&mut self, progress: f32, sweep: Vec2) {
        const LINE_RADIUS: f32 = 0.07;
        const RAIL_RADIUS: f32 = 0.035;
        /// The lane is laid out from its start in this first part of the warning.
        const UNROLL_FRACTION: f32 = 0.4;

        let strength = self.mark_strength() * (0.55 + 0.45 * progress);
        let line = LightLine::new(self.color, strength);
        line.add(self.scene, [self.muzzle, self.end], [LINE_RADIUS; 2]);
        let charge_radius = self.radius * (0.6 + 1.8 * progress);
        self.scene.glows.push(Glow::disc(self.muzzle, charge_radius, self.color, strength));
        self.add_ring(self.radius * (2.4 - 1.4 * progress), strength);

        let lane = sweep * ease_out(progress_between(0.0, UNROLL_FRACTION, progress));
        let Some(direction) = lane.try_normalize() else { return };
        for side in [-1.0, 1.0] {
            let start = self.end + (direction.perp() * side * self.radius).extend(0.0);
            line.add(self.scene, [start, start + lane.extend(0.0)], [RAIL_RADIUS; 2]);
        }
        self.add_chevrons(direction, lane.length(), strength);
    }

    /// Draws the beam. `flare` falls from 1 to 0 after it lights, and `step` is its last move.
    fn draw_lit(&mut self, flare: f32, step: Vec2) {
        const HUM_RADIANS_PER_SECOND: f32 = 37.0;
        /// The heart is thin, so that most of the beam's width shows the colour of its team.
        const HEART_RADII: f32 = 0.3;

        // As with shots, only a beam that can hurt has a halo and a white heart.
        let hum = 1.0 + 0.07 * libm::sinf(self.seconds * HUM_RADIANS_PER_SECOND);
        let halo_radii = (2.1 + 1.5 * flare) * hum;
        let body = LightLine::new(self.color, 0.42 + 0.48 * self.hostility);
        self.add_layer(LightLine::new(self.color, 0.8 * self.hostility), halo_radii, 0);
        self.add_layer(body.with_shape(GlowShape::Beam), 1.1, 1);
        self.add_layer(LightLine::new(Vec3::ONE, self.hostility), HEART_RADII * hum, 2);

        let strength = self.mark_strength();
        let muzzle_radius = self.radius * (2.6 + 2.0 * flare) * hum;
        self.scene.glows.push(Glow::disc(self.muzzle, muzzle_radius, self.color, strength));
        self.add_ring(self.radius * 1.15, strength);
        self.add_pulses(strength);
        if let Some(direction) = step.try_normalize() {
            self.add_chevrons(direction, LEAD_LENGTH, strength);
        }

        // The light on the floor shows the beam's lane and height.
        let [near, far] = [self.end, self.muzzle].map(|point| point.with_y(0.0));
        let axes = [(near - far) * 0.7, Vec3::X * self.radius * 2.5];
        self.scene.decals.push(Glow::flat(near.lerp(far, 0.35), axes, self.color, 0.7 * strength));
    }

    /// Adds one layer of the beam, `radii` times as thick as the part that hurts.
    fn add_layer(&mut self, line: LightLine, radii: f32, layer: u32) {
        let line = line.on_layer(layer);
        let radius = self.radius * radii;
        let tip = self.end + (self.end - self.muzzle).normalize_or_zero() * OVERSHOOT;
        line.add(self.scene, [self.muzzle, self.end], [radius * MUZZLE_THICKNESS, radius]);
        line.add(self.scene, [self.end, tip], [radius, 0.0]);
    }

    /// Adds rings that race down the beam, which show its direction and depth.
    fn add_pulses(&mut self, strength: f32) {
        const COUNT: u32 = 4;
        const TRIPS_PER_SECOND: f32 = 1.5;

        for index in 0..COUNT {
            let along = (self.seconds * TRIPS_PER_SECOND + index as f32 / COUNT as f32).fract();
            let radius = self.radius * 1.5 * (MUZZLE_THICKNESS + (1.0 - MUZZLE_THICKNESS) * along);
            let strength = strength * (1.0 - smoothstep(0.75, 1.0, along));
            let center = self.muzzle.lerp(self.end, along);
            self.scene.glows.push(Glow::ring(center, radius, 0.09, self.color, strength));
        }
    }

    /// Adds arrowheads that march away from the beam's end, the way that it sweeps.
    fn add_chevrons(&mut self, direction: Vec2, length: f32, strength: f32) {
        let size = vec2(0.22, 0.42) * self.radius.min(1.5);
        let first = self.radius + (self.seconds * CHEVRON_SPEED) % CHEVRON_SPACING;
        let distances = (0..MAX_CHEVRONS).map(|index| first + index as f32 * CHEVRON_SPACING);
        for distance in distances.take_while(|distance| *distance < length) {
            let center = self.end + (direction * distance).extend(0.0);
            let from_ends = (distance - self.radius).min(length - distance);
            let from_ship = center.distance(self.scene.frame.ship_position);
            let visibility = smoothstep(0.0, 1.0, from_ends) * smoothstep(1.0, 2.0, from_ship);
            let line = LightLine::new(self.color, strength * visibility);
            add_chevron(self.scene, line, center, direction, size);
        }
    }

    fn add_ring(&mut self, radius: f32, strength: f32) {
        self.scene.glows.push(Glow::ring(self.end, radius, 0.1, self.color, strength));
    }

    fn mark_strength(&self) -> f32 {
        FRIENDLY_MARK_STRENGTH + (1.0 - FRIENDLY_MARK_STRENGTH) * self.hostility
    }
}
