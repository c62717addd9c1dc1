//! Systems that sweep beams across the corridor, and put them out.

use glam::DVec2;
use hecs::Entity;

use crate::sim::components::{Beam, Body, EntityId, OutOfView, Touchable};
use crate::sim::world::World;
use crate::sim::{Event, Moment};

impl Beam {
    /// Returns where the beam crosses the ship's plane. Its guide line waits where it will start.
    pub fn position_at(&self, beat: f64) -> DVec2 {
        let lit_beats = (beat - self.lit_beat).max(0.0);
        let center = self.sweep[0].lerp(self.sweep[1], lit_beats / (self.end_beat - self.lit_beat));
        center + DVec2::from_angle(self.spin * lit_beats).rotate(self.offset)
    }

    /// Returns how far the beam moves after it lights, for as long as its path is nearly straight.
    pub fn straight_sweep(&self) -> DVec2 {
        const MAX_TURN_RADIANS: f64 = 0.7;

        let beats = (self.end_beat - self.lit_beat).min(MAX_TURN_RADIANS / self.spin.abs());
        self.position_at(self.lit_beat + beats) - self.position_at(self.lit_beat)
    }
}

/// Moves each beam, lights those whose guide line has run, and despawns those that are over.
pub fn sweep_beams(world: &mut World, now: Moment, events: &mut Vec<Event>) {
    let (mut lit, mut over) = (Vec::new(), Vec::new());
    for (entity, &id, beam, body, touchable) in
        world.query_mut::<(Entity, &EntityId, &Beam, &mut Body, Option<&Touchable>)>()
    {
        body.move_to(beam.position_at(now.beat).extend(0.0));
        if now.beat > beam.end_beat {
            over.push(entity);
        } else if now.beat >= beam.lit_beat && touchable.is_none() {
            lit.push((id, entity));
        }
    }

    lit.sort_unstable();
    for (EntityId(id), entity) in lit {
        world.set_component(entity, Some(Touchable::default()));
        events.push(Event::BeamLit { id });
    }
    for entity in over {
        world.despawn_if_alive(entity);
    }
}

/// Despawns each beam whose craft has been destroyed, has left the view or has been passed.
pub fn put_out_orphaned_beams(world: &mut World) {
    let beams: Vec<(Entity, Entity)> = world
        .query_mut::<(Entity, &Beam)>()
        .into_iter()
        .map(|(it, beam)| (it, beam.source))
        .collect();
    for (entity, source) in beams {
        let source = world.query_one_mut::<(&Body, Option<&OutOfView>)>(source);
        if !matches!(source, Ok((body, None)) if body.position.z > 0.0) {
            world.despawn_if_alive(entity);
        }
    }
}
