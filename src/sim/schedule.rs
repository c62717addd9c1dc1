//! The order in which the systems run in each tick. The order is part of the rules: it decides the
//! order of events, of entity ids and of random draws.

use super::systems::{
    beams, boss, boss_motion, cannon, contact, damage, despawn, enemy_weapons, flags, flight,
    lessons, movement, progress, strikes, visibility, volley,
};
use super::{Input, Sim};

impl Sim {
    /// Runs every system once. The clock has already been moved on to the new tick.
    pub(super) fn run_systems(&mut self, input: Input) {
        let Self { world, score, history, spawner, next_checkpoint, rng, events, .. } = self;
        let setup = &self.setup;
        let level = &*setup.level;
        let tuning = &*setup.level.tuning;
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
        boss::spawn_when_due(world, setup, now, history, score, events);
        boss_motion::pose_parts(world, level, now);
        boss::swap_part_teams(world, level, now);
        spawner.spawn_due(world, setup, now, history, score, events);
        beams::sweep_beams(world, now, events);
        visibility::hide_flyers(world);
        visibility::arm_roaming_hazards(world, now);

        // Shots in the air move. New ones are fired afterwards, so they first move in the next
        // tick, as does an enemy that starts to ram.
        cannon::steer_bolts(world, tuning);
        volley::steer_missiles(world, tuning);
        movement::apply_velocity(world);
        strikes::warn_of_boss_strikes(world, level, now, events);
        strikes::launch_rams(world, setup, now, events);
        enemy_weapons::fire_weapons(world, setup, now, rng, events);
        cannon::fire_cannon(world, input, tuning, events);
        volley::fire_volley(world, input, setup, now, score.link.team, events);

        // Collisions are resolved, the ship's shots first.
        damage::resolve_projectile_hits(world, setup, clock, history, score, events);
        boss::advance_phase(world, level, now, history, events);
        contact::resolve_ship_contacts(world, setup, clock, history, score, events);
        flags::pass_openings(world, level, clock, history, events);

        // The run moves on, or ends.
        lessons::advance_lessons(world, setup, now, history, score, events);
        flags::remove_unwanted_entities(world, history, score, events);
        despawn::despawn_passed_entities(world, tuning, now, score);
        beams::put_out_orphaned_beams(world);
        progress::pass_checkpoints(setup, now, history, next_checkpoint, score, events);
        self.outcome = progress::end_run_if_over(world, setup, now, score, events);
    }
}
