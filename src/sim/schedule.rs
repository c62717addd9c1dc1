//! The order in which the systems run in each tick. The order is part of the rules: it decides the
//! order of events, of entity ids and of random draws.

use super::systems::{
    boss, contact, damage, enemy_weapons, flight, movement, progress, ship_weapons, spawn,
};
use super::{Input, Sim};

impl Sim {
    /// Runs every system once. The clock has already been moved on to the new tick.
    pub(super) fn run_systems(&mut self, input: Input) {
        let Self { world, score, spawn_cursors, next_checkpoint, rng, events, .. } = self;
        let setup = &self.setup;
        let level = &*setup.level;
        let tuning = &*setup.tuning;
        let clock = self.clock;
        let now = clock.now;

        // The ship follows the player's input.
        flight::count_down_timers(world);
        flight::swap_team(world, input, tuning, now, events);
        flight::start_roll(world, input, tuning, events);
        flight::move_ship(world, input, tuning);

        // The level's entities move, and new ones come into sight.
        movement::scroll_with_track(world, now);
        movement::follow_paths(world, level, tuning, now);
        boss::spawn_when_due(world, setup, now, score, events);
        boss::move_root(world, setup, now);
        boss::swap_part_teams(world, level, now);
        movement::follow_parents(world);
        spawn::spawn_level_entities(world, setup, now, spawn_cursors, score);

        // Shots in the air move. New ones are fired afterwards, so they first move in the next
        // tick.
        ship_weapons::steer_projectiles(world, tuning);
        movement::apply_velocity(world);
        enemy_weapons::fire_weapons(world, setup, now, rng, events);
        ship_weapons::fire_cannon(world, input, tuning, events);
        ship_weapons::fire_volley(world, input, tuning, events);

        // Collisions are resolved, the ship's shots first.
        damage::resolve_projectile_hits(world, setup, clock, score, events);
        boss::advance_phase(world, level, now, events);
        contact::resolve_ship_contacts(world, setup, clock, score, events);

        // The run moves on, or ends.
        spawn::despawn_passed_entities(world);
        progress::pass_checkpoints(setup, now, next_checkpoint, events);
        self.outcome = progress::end_run_if_over(world, setup, now, score, events);
    }
}
