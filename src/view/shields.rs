//! Draws what keeps the ship's bolts from a craft: an escort's lattice, an armoured boss part's
//! shutter, and the cage round a sealed one. Each flares when it stops a shot.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, dvec3, vec3};

use super::entity_meshes::interpolated_position;
use super::light_lines::LightLine;
use super::scene::{Glow, MeshInstance, MeshSource, MeshStyle, Scene};
use super::{FrameTime, View};
use crate::content::ObstacleGeometry;
use crate::content::format::{ObstacleShape, PaletteShade};
use crate::sim::{EntityKind, EntitySnapshot};

/// A disc that is built large and drawn small, so that many cells of the lattice fit on it.
const LATTICE_DISC: ObstacleGeometry =
    ObstacleGeometry { shape: ObstacleShape::Ring, size: dvec3(9.0, 9.0, 0.2), thickness: 4.5 };
// These are in radii of the craft.
const LATTICE_RADIUS: f32 = 1.3;
const LATTICE_STANDOFF: f32 = 1.2;
const PROJECTOR_TIP: Vec3 = vec3(0.64, 0.64, 0.85);
const SHUTTER_RADIUS: f32 = 1.2;
const CAGE_RADIUS: f32 = 1.4;

const CAGE_RADIANS_PER_SECOND: f32 = 0.6;
/// A blocked shot is put down to a shield that is at most this far from it.
const MAX_BLOCK_GAP: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Shield {
    Lattice,
    Shutter,
    Cage,
}

impl View {
    fn shield_of(&self, entity: &EntitySnapshot) -> Option<Shield> {
        match entity.kind {
            EntityKind::Enemy(index) => {
                self.level.enemy(index as usize).has_lattice.then_some(Shield::Lattice)
            }
            EntityKind::Part(index) => {
                let part = &self.level.boss.as_ref()?.parts[index as usize];
                // Until its phase no shot of any kind harms a part, so its armour means nothing.
                let has_shutter = part.armored && entity.health_fraction.is_some();
                part.sealed.then_some(Shield::Cage).or(has_shutter.then_some(Shield::Shutter))
            }
            _ => None,
        }
    }

    /// Makes the shield that has just stopped `shot` flare, if it was a shield that did. Returns
    /// its craft and what the player should do, unless they have already done that.
    pub(super) fn flare_shield_near(
        &mut self,
        shot: &EntitySnapshot,
        seconds: f64,
    ) -> Option<(EntitySnapshot, &'static str)> {
        let reached = shot.position + shot.displacement;
        let gap = |craft: &EntitySnapshot| craft.position.distance(reached) - craft.radius;
        let shielded = self.snapshot.entities.iter().filter(|it| self.shield_of(it).is_some());
        let nearest = shielded.min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let craft = *nearest.filter(|craft| gap(craft) <= MAX_BLOCK_GAP)?;
        self.entity_animations.get_mut(&craft.id)?.start_shield_flare(seconds);

        let is_friendly = craft.team == self.snapshot.ship.team;
        let hint = match self.shield_of(&craft)? {
            Shield::Lattice => (!is_friendly).then_some("TAKE ITS TEAM"),
            Shield::Shutter => is_friendly.then_some("SWAP TEAM"),
            Shield::Cage => craft.health_fraction.map(|_| "VOLLEY ONLY"),
        };
        Some((craft, hint?))
    }

    /// Adds the shield of a craft, if it has one. `hull` is the craft's own mesh.
    pub(super) fn draw_shield(
        &self,
        scene: &mut Scene,
        craft: &EntitySnapshot,
        hull: &MeshInstance,
        now: &FrameTime,
    ) {
        let Some(shield) = self.shield_of(craft) else { return };
        let Some(animation) = self.entity_animations.get(&craft.id) else { return };
        let flare = animation.shield_flare(now);
        match shield {
            Shield::Lattice => draw_lattice(scene, craft, hull, animation.friendliness, flare),
            Shield::Shutter => {
                let color = scene.color(self.white_palette(), PaletteShade::Glow);
                let line = LightLine::new(color, (0.75 + 0.25 * flare) * (1.0 - hull.dissolve));
                draw_shutter(scene, craft, hull, line, animation.friendliness);
            }
            Shield::Cage => {
                let color = scene.color(self.white_palette(), PaletteShade::Glow);
                let angle = now.wrapped_seconds() * CAGE_RADIANS_PER_SECOND;
                let transform = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(craft.radius as f32 * CAGE_RADIUS),
                    Quat::from_rotation_y(angle) * Quat::from_rotation_x(0.5),
                    interpolated_position(craft, now),
                );
                let line = LightLine::new(color, (0.7 + 0.3 * flare) * (1.0 - hull.dissolve));
                draw_cage(scene, &transform, line, 0.2 + 0.14 * flare);
            }
        }
    }
}

/// Draws a disc of the team's lattice. It burns away as `openness` rises to 1, and leaves its rim.
fn draw_lattice(
    scene: &mut Scene,
    craft: &EntitySnapshot,
    hull: &MeshInstance,
    openness: f32,
    flare: f32,
) {
    let craft_radius = craft.radius as f32;
    let radius = craft_radius * LATTICE_RADIUS * (1.0 + 0.08 * flare);
    // The lattice stops shots whichever way the craft has turned, so it always faces the ship.
    let hull_center = Vec3::from(hull.transform.translation);
    let center = hull_center + Vec3::Z * craft_radius * LATTICE_STANDOFF;
    let scale = Vec3::splat(2.0 * radius / LATTICE_DISC.size.x as f32);
    let transform = Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, center);
    let dissolve = hull.dissolve.max(openness);
    if dissolve < 1.0 {
        scene.meshes.push(MeshInstance {
            style: MeshStyle::TeamWall { team: craft.team, friendliness: 0.0 },
            flash: 0.6 * flare,
            dissolve,
            ..MeshInstance::new(MeshSource::Obstacle(LATTICE_DISC), transform, hull.palette)
        });
    }

    let color = scene.color(hull.palette, PaletteShade::Glow);
    let strength = (1.0 - hull.dissolve) * (1.0 - 0.65 * openness);
    let rim_center = center + Vec3::Z * 0.3;
    scene.glows.push(Glow::ring(rim_center, radius * 1.08, 0.07 + 0.1 * flare, color, strength));
    let line = LightLine::new(color, 1.0 - dissolve);
    for quarter in 0..4 {
        let turn = Vec2::from_angle(FRAC_PI_2 * quarter as f32);
        let corner = turn.rotate(PROJECTOR_TIP.truncate());
        let tip = hull.transform.transform_point3(corner.extend(PROJECTOR_TIP.z));
        let on_rim = center + (corner.normalize() * radius).extend(0.0);
        line.add(scene, [tip, on_rim], [0.1, 0.3]);
    }
}

/// Draws the blades of an iris, which close over a part as `closedness` rises to 1.
fn draw_shutter(
    scene: &mut Scene,
    craft: &EntitySnapshot,
    hull: &MeshInstance,
    line: LightLine,
    closedness: f32,
) {
    const BLADE_COUNT: u32 = 8;
    const BLADE_RADIUS: f32 = 0.2;
    /// The opening's radius, as a fraction of the rim's, when it is open and when it is shut.
    const OPENINGS: [f32; 2] = [0.93, 0.12];

    let radius = craft.radius as f32;
    let center = Vec3::from(hull.transform.translation) + Vec3::Z * radius;
    let opening = OPENINGS[0] + (OPENINGS[1] - OPENINGS[0]) * closedness;
    let point = |angle: f32, fraction: f32| {
        center + (Vec2::from_angle(angle) * radius * SHUTTER_RADIUS * fraction).extend(0.0)
    };
    for blade in 0..BLADE_COUNT {
        let [angle, next_angle] = [blade, blade + 1].map(|it| TAU * it as f32 / BLADE_COUNT as f32);
        line.add(scene, [point(angle, 1.0), point(next_angle, 1.0)], [BLADE_RADIUS; 2]);
        // Each blade's edge is a tangent to the opening.
        let tip = point(angle + libm::acosf(opening), opening);
        line.add(scene, [point(angle, 1.0), tip], [BLADE_RADIUS; 2]);
    }
}

/// Draws the edges of an icosahedron, whose corners `transform` takes from the unit sphere.
fn draw_cage(scene: &mut Scene, transform: &Affine3A, line: LightLine, line_radius: f32) {
    const GOLDEN_RATIO: f32 = 1.618_034;
    /// Neighbouring corners are 1.05 apart, and all others at least 1.7.
    const MAX_EDGE_LENGTH: f32 = 1.1;

    let corners: [Vec3; 12] = std::array::from_fn(|index| {
        let sign = |bit: usize| if index & bit == 0 { 1.0 } else { -1.0 };
        let mut corner = [0.0, sign(1), sign(2) * GOLDEN_RATIO];
        corner.rotate_left(index / 4);
        Vec3::from(corner).normalize()
    });
    for (index, &start) in corners.iter().enumerate() {
        for &end in corners[..index].iter().filter(|end| end.distance(start) < MAX_EDGE_LENGTH) {
            let ends = [start, end].map(|corner| transform.transform_point3(corner));
            line.add(scene, ends, [line_radius; 2]);
        }
    }
}
