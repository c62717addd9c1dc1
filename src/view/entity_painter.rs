//! Adds each of the simulation's entities to a scene: its mesh or sprite, and the glows and markers
//! that help the player to judge where it is and what it is about to do.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec3, Vec3Swizzles, vec2};

use super::entity_meshes::interpolated_position;
use super::scene::{
    BlendSettings, Glow, GlowShape, MeshInstance, MeshSource, MeshStyle, Scene, Sprite, SpriteIcon,
};
use super::{FrameTime, View, smoothstep};
use crate::content::format::{PaletteShade, Team};
use crate::content::ride::RIBBON_HALF_WIDTH;
use crate::sim::{EntityKind, EntitySnapshot};

impl View {
    pub(super) fn draw_entities(&self, scene: &mut Scene, now: &FrameTime) {
        let missiles = self.snapshot.entities.iter().filter(|it| it.kind == EntityKind::Missile);
        let missile_targets: Vec<u32> = missiles.filter_map(|it| it.extras.source_id).collect();
        for entity in &self.snapshot.entities {
            match entity.kind {
                EntityKind::Bolt => self.draw_bolt(scene, entity, now),
                EntityKind::Missile => self.draw_missile(scene, entity, now),
                EntityKind::Beam(_) => self.draw_beam(scene, entity, now),
                _ => self.draw_entity(scene, entity, missile_targets.contains(&entity.id), now),
            }
        }
    }

    fn draw_entity(
        &self,
        scene: &mut Scene,
        entity: &EntitySnapshot,
        awaits_missile: bool,
        now: &FrameTime,
    ) {
        let Some(animation) = self.entity_animations.get(&entity.id) else { return };
        let palette = self.entity_palette(entity);
        let mut fade_in = animation.fade_in(entity.kind, now);
        if animation.attitude.is_some() || matches!(entity.kind, EntityKind::Part(_)) {
            fade_in *= self.visibility_near_camera(scene, entity, now);
        }
        let mesh = self.entity_mesh(entity, now).map(|mesh| MeshInstance {
            flash: animation.flash(now),
            dissolve: 1.0 - fade_in,
            ..mesh
        });
        let mesh = mesh.map(|mut mesh| {
            if entity.kind.is_enemy_craft() {
                mesh.transform = animation.with_recoil(mesh.transform, entity.radius as f32, now);
            }
            mesh
        });
        if let (EntityKind::Part(_), Some(mesh)) = (entity.kind, mesh)
            && let Some(meshes) = self.arriving_meshes(mesh, entity.id, now)
        {
            scene.meshes.extend(meshes);
            return;
        }
        let mut painter = EntityPainter {
            glow_color: scene.color(palette, PaletteShade::Glow),
            scene,
            entity,
            now,
            center: interpolated_position(entity, now),
            palette,
            fade_in,
            friendliness: animation.friendliness,
            is_locked_on: entity.is_locked_on || awaits_missile,
        };
        match (entity.kind, mesh) {
            (EntityKind::Obstacle(index), Some(mesh)) => {
                let width = self.level.obstacle(index as usize).geometry.size.x as f32;
                painter.draw_obstacle(mesh, width);
            }
            (EntityKind::Wall(_), Some(mesh)) => painter.draw_thrown_wall(mesh),
            (EntityKind::Pickup(_), Some(mesh)) => {
                painter.draw_pickup(mesh, self.gate_hoop(entity, now));
            }
            (_, Some(mesh)) => {
                let hull = painter.draw_enemy_craft(mesh, self.white_palette());
                self.draw_shield(scene, entity, &hull, now);
                self.draw_limb(scene, entity, now);
                self.draw_strike(scene, entity, now);
            }
            (_, None) => painter.draw_enemy_shot(),
        }
    }

    /// Returns how much to show of a craft that roams about the ship. It dissolves as it nears the
    /// camera, where it would blot out the view, but never while it is ahead and can hurt.
    fn visibility_near_camera(
        &self,
        scene: &Scene,
        craft: &EntitySnapshot,
        now: &FrameTime,
    ) -> f32 {
        /// It is gone at the first gap between its hull and the camera, and whole at the second.
        const FADE_GAPS: [f32; 2] = [3.0, 7.5];

        let (center, radius) = (interpolated_position(craft, now), craft.radius as f32);
        let gap = center.distance(scene.track_eye) - radius;
        let is_ahead = 1.0 - smoothstep(0.0, radius, center.z);
        let is_edited = f32::from(u8::from(self.free_camera.is_some()));
        smoothstep(FADE_GAPS[0], FADE_GAPS[1], gap).max(is_ahead).max(is_edited)
    }
}

/// Draws one entity into a scene.
struct EntityPainter<'a> {
    scene: &'a mut Scene,
    entity: &'a EntitySnapshot,
    now: &'a FrameTime,
    /// The entity's position in track space.
    center: Vec3,
    palette: usize,
    glow_color: Vec3,
    /// How far the entity has faded in since it spawned, from 0 to 1.
    fade_in: f32,
    /// This is 1 if the entity is on the ship's team and 0 if not, and in between after a swap.
    friendliness: f32,
    /// Whether a volley would go for the entity, or has a missile that is yet to land on it.
    is_locked_on: bool,
}

impl EntityPainter<'_> {
    fn draw_obstacle(&mut self, mesh: MeshInstance, width: f32) {
        const MAX_MARKED_WIDTH: f32 = 30.0;

        self.scene.meshes.push(mesh);
        // The marker follows the mesh's exact pose from side to side.
        self.center = Vec3::from(mesh.transform.translation).with_z(self.center.z);
        let marker_radius = width.min(MAX_MARKED_WIDTH) * 0.62 + 1.5;
        let marker_strength = 0.25 + 0.35 * mesh.nearness;
        self.add_ground_marker(GlowShape::Disc, marker_radius, marker_strength);
    }

    fn draw_thrown_wall(&mut self, mesh: MeshInstance) {
        let MeshSource::Obstacle(geometry) = mesh.mesh else { return };
        self.draw_obstacle(mesh, geometry.size.x as f32 * (1.0 - self.entity.extras.shrink));
    }

    /// Draws an enemy or a part of a boss, and returns its mesh as it was drawn.
    fn draw_enemy_craft(
        &mut self,
        mut mesh: MeshInstance,
        target_marker_palette: usize,
    ) -> MeshInstance {
        const RING_MARKER_STRENGTH: f32 = 0.75;
        const DISC_MARKER_STRENGTH: f32 = 0.5;
        /// A boss is under fire for a long time, so its flash lets its shape and its team show.
        const BOSS_FLASH: f32 = 0.55;

        mesh.dissolves_behind_ship = self.is_behind_ship();
        self.fade_in *= self.passing_visibility();
        mesh.dissolve = 1.0 - self.fade_in;
        if matches!(self.entity.kind, EntityKind::Part(_)) {
            mesh.flash *= BOSS_FLASH;
        }
        if let Some(opacity) = self.pass_through_opacity() {
            mesh.style = MeshStyle::Blend(BlendSettings::translucent(opacity));
            // A full flash would make a see-through hull a flat grey.
            mesh.flash *= opacity;
        }
        self.scene.meshes.push(mesh);

        let radius = self.entity.radius as f32;
        let relevance = self.marker_relevance();
        if relevance > 0.0 {
            let ring = GlowShape::Ring { band_width: 0.3 };
            self.add_ground_marker(ring, radius * 1.5, RING_MARKER_STRENGTH * relevance);
            self.add_ground_marker(GlowShape::Disc, radius * 1.3, DISC_MARKER_STRENGTH * relevance);
        }
        if self.entity.warning_glow > 0.0 {
            self.add_firing_warning();
        }
        let is_boss_weak_point = matches!(self.entity.kind, EntityKind::Part(_))
            && self.entity.health_fraction.is_some();
        if self.is_locked_on || is_boss_weak_point {
            self.add_target_marker(target_marker_palette);
        }
        mesh
    }

    /// Returns how much of a craft's ground marker to show. A boss has so many parts that they
    /// would carpet the floor, so a part has one only while it can be shot or is coming at the
    /// ship.
    fn marker_relevance(&self) -> f32 {
        const FADE_DISTANCES: [f32; 2] = [10.0, 18.0];
        /// Under the camera a marker is huge, and a string of them going by would be a strobe.
        const BEHIND_FADE_DISTANCES: [f32; 2] = [-4.0, 0.0];

        if !matches!(self.entity.kind, EntityKind::Part(_)) {
            return 1.0;
        }
        let ramp = |[start, end]: [f32; 2]| smoothstep(start, end, self.distance_ahead());
        let can_be_shot = self.entity.health_fraction.is_some();
        ramp(BEHIND_FADE_DISTANCES) * if can_be_shot { 1.0 } else { 1.0 - ramp(FADE_DISTANCES) }
    }

    /// A craft of the ship's team turns translucent as it comes close, to show that the ship can
    /// fly through it. Returns its opacity, or `None` if it is drawn solid.
    fn pass_through_opacity(&self) -> Option<f32> {
        const FADE_START_DISTANCE: f32 = 16.0;
        const FADE_END_DISTANCE: f32 = 4.0;
        const MAX_TRANSPARENCY: f32 = 0.7;
        const VANISH_DISTANCE_BEHIND: f32 = 5.0;

        let distance = self.distance_ahead();
        let closeness = 1.0 - smoothstep(FADE_END_DISTANCE, FADE_START_DISTANCE, distance);
        let fade = self.friendliness * closeness;
        let visibility = smoothstep(-VANISH_DISTANCE_BEHIND, 0.0, distance);
        (fade > 0.0).then_some((1.0 - MAX_TRANSPARENCY * fade) * visibility)
    }

    /// Warns that a craft is about to fire, with a halo that swells and a ring that closes on it.
    fn add_firing_warning(&mut self) {
        let radius = self.entity.radius as f32;
        let progress = self.entity.warning_glow;
        // The halo stays smaller than the hull, whose flash it would otherwise hide.
        let halo_radius = radius * (0.3 + 0.55 * progress);
        let halo_strength = 0.4 + 0.6 * progress;
        self.add_halo(radius * 1.1, halo_radius, halo_strength);

        let ring_radius = radius * (2.2 - 1.1 * progress);
        let ring_strength = progress * self.overlay_visibility();
        let ring = Glow::disc(self.center, ring_radius, self.glow_color, ring_strength);
        self.scene.glows.push(ring.with_shape(GlowShape::Ring { band_width: 0.08 }));
    }

    /// Marks a craft as a target. The marker is still if the ship's homing missiles are locked on
    /// to the craft, and otherwise it turns slowly.
    fn add_target_marker(&mut self, palette: usize) {
        const MIN_RADIUS_PIXELS: f32 = 15.0;
        const SPIN_RADIANS_PER_SECOND: f32 = 0.5;

        let craft_radius = self.entity.radius as f32;
        // The brackets frame the hull from its middle, so the craft's own shots pass in front.
        let center = self.center;
        let min_radius = MIN_RADIUS_PIXELS * self.scene.pixel_size_at(center);
        let angle = if self.is_locked_on {
            FRAC_PI_4
        } else {
            self.now.wrapped_seconds() * SPIN_RADIANS_PER_SECOND
        };
        self.add_sprite(Sprite {
            icon: SpriteIcon::LockOn,
            center,
            radius: (craft_radius * 1.15).max(min_radius),
            angle,
            palette,
            opacity: self.overlay_visibility(),
            outline_scale: 0.6,
        });
    }

    fn draw_pickup(&mut self, mesh: MeshInstance, hoop: Option<MeshInstance>) {
        const HALO_Z_OFFSET: f32 = -1.0;
        const HALO_RADIUS: f32 = 2.6;
        const HALO_STRENGTH: f32 = 0.5;
        const MARKER_RADIUS: f32 = 1.6;
        const MARKER_STRENGTH: f32 = 0.6;

        self.fade_in *= self.passing_visibility();
        for mut mesh in [mesh].into_iter().chain(hoop) {
            mesh.dissolves_behind_ship = self.is_behind_ship();
            mesh.dissolve = 1.0 - self.fade_in;
            self.scene.meshes.push(mesh);
        }
        self.add_halo(HALO_Z_OFFSET, HALO_RADIUS, HALO_STRENGTH);
        self.add_ground_marker(GlowShape::Disc, MARKER_RADIUS, MARKER_STRENGTH);
    }

    fn draw_enemy_shot(&mut self) {
        const MIN_RADIUS_PIXELS: f32 = 7.5;
        const SPIN_RADIANS_PER_SECOND: f32 = 4.0;
        const VANISH_Z: f32 = 1.6;
        const HALO_RADII: f32 = 2.8;
        const HALO_STRENGTH: f32 = 0.9;
        const MARKER_RADIUS: f32 = 0.9;
        const MARKER_STRENGTH: f32 = 0.55;

        // Each team has its own shape, so that a player need not rely on colour.
        let icon = match self.entity.team {
            Team::Ice => SpriteIcon::Orb,
            Team::Ember => SpriteIcon::Star,
            Team::Neutral => SpriteIcon::Cross,
        };
        let min_radius = MIN_RADIUS_PIXELS * self.scene.pixel_size_at(self.center);
        // A shot fades as it passes the ship, before it can fill the frame. A harmless shot is
        // fainter, and starts to fade sooner.
        let full_opacity = 1.0 - 0.5 * self.friendliness;
        let fade_start_z = -0.5 - 4.5 * self.friendliness;
        // The angle depends on the position too, so that the shots of a burst do not spin in step.
        let angle_offset = self.center.xy().length() * 0.1;
        let radius = (self.entity.radius as f32 * 1.15).max(min_radius);
        self.add_sprite(Sprite {
            icon,
            center: self.center,
            radius,
            angle: self.now.wrapped_seconds() * SPIN_RADIANS_PER_SECOND + angle_offset,
            palette: self.palette,
            opacity: full_opacity * (1.0 - smoothstep(fade_start_z, VANISH_Z, self.center.z)),
            outline_scale: 1.0,
        });
        // A shot is dangerous as soon as it is fired, so its light does not fade in.
        self.fade_in = self.passing_visibility();
        if self.friendliness < 1.0 {
            self.add_halo(-radius, radius * HALO_RADII, HALO_STRENGTH * (1.0 - self.friendliness));
        }
        self.add_ground_marker(GlowShape::Disc, MARKER_RADIUS, MARKER_STRENGTH);
    }

    /// Lights the ground straight below the entity, which shows its height as a shadow would. A
    /// distant marker is stretched along the track, to make up for foreshortening.
    fn add_ground_marker(&mut self, shape: GlowShape, radius: f32, strength: f32) {
        const MAX_UNSTRETCHED_HALF_LENGTH: f32 = 3.0;
        const DOUBLE_LENGTH_DISTANCE: f32 = 28.0;

        // In the air the floor is seldom seen edge on, and it ends at the ribbon's edges.
        let in_air = self.scene.track.ribbon_opacity_at(self.center.z);
        let edge = RIBBON_HALF_WIDTH as f32;
        let stretch = 1.0 + self.distance_ahead().abs() / DOUBLE_LENGTH_DISTANCE * (1.0 - in_air);
        let half_width = radius - (radius - edge).max(0.0) * in_air;
        let radii = vec2(half_width, radius.min(MAX_UNSTRETCHED_HALF_LENGTH) * stretch);
        let on_floor = 1.0 - in_air * smoothstep(edge - 1.0, edge + 1.0, self.center.x.abs());
        let strength = strength * self.fade_in * on_floor;
        let disc = Glow::ground_disc(self.center, radii, self.glow_color, strength);
        self.scene.decals.push(disc.with_shape(shape));
    }

    /// Adds a sprite, thinning its outline if the sprite is large on screen.
    fn add_sprite(&mut self, mut sprite: Sprite) {
        /// The outline grows with the sprite up to this radius, and then keeps its width.
        const OUTLINE_LIMIT_RADIUS_PIXELS: f32 = 14.0;

        let limit = OUTLINE_LIMIT_RADIUS_PIXELS * self.scene.pixel_size_at(sprite.center);
        sprite.outline_scale *= (limit / sprite.radius).min(1.0);
        self.scene.sprites.push(sprite);
    }

    /// Adds a disc of light, `z_offset` closer to the camera than the entity.
    fn add_halo(&mut self, z_offset: f32, radius: f32, strength: f32) {
        let strength = strength * self.overlay_visibility();
        if strength > 0.0 {
            let center = self.center + Vec3::Z * z_offset;
            self.scene.glows.push(Glow::disc(center, radius, self.glow_color, strength));
        }
    }

    /// Returns how much of the entity's halos, rings and marks to show. They fade out as it comes
    /// near, because they would otherwise spread over the ship.
    fn overlay_visibility(&self) -> f32 {
        const FADE_START_DISTANCE: f32 = 14.0;
        const FADE_END_DISTANCE: f32 = 3.0;

        self.fade_in * smoothstep(FADE_END_DISTANCE, FADE_START_DISTANCE, self.distance_ahead())
    }

    /// Returns a value that falls from 1 to 0 as soon as the ship has left the entity behind. An
    /// entity that is overtaking the ship stays, because the player has yet to deal with it.
    fn passing_visibility(&self) -> f32 {
        const VANISH_DISTANCE: f32 = 2.0;

        if self.entity.displacement.z >= 0.0 {
            return 1.0;
        }
        let clearance = -self.distance_ahead() - self.entity.radius as f32;
        1.0 - smoothstep(0.0, VANISH_DISTANCE, clearance)
    }

    fn distance_ahead(&self) -> f32 {
        -self.center.z
    }

    fn is_behind_ship(&self) -> bool {
        self.distance_ahead() < 0.0
    }
}
