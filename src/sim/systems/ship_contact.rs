//! What one contact does to the ship. It collects pickups, phases through hazards of its own team,
//! is hurt by all other hazards, and earns points for near misses and well-timed swaps.

use std::sync::Arc;

use super::contact::{Contact, ContactResult, OtherEntity};
use super::flags::set_flag;
use crate::content::RunHistory;
use crate::content::format::{PickupKind, Team};
use crate::content::tuning::seconds_to_ticks;
use crate::sim::components::{Cannon, Charge, Hazard, Pickup, Roll, Shield, TeamSwap, Upgrades};
use crate::sim::score::ScoreCategory;
use crate::sim::{BonusKind, Event, MAX_CHARGE, MAX_GUN_LEVEL, Moment, RunSetup, Score};

/// The ship's components and the run's resources that a contact reads or changes.
pub struct ContactResolver<'a> {
    pub ship_team: Team,
    pub roll: &'a Roll,
    pub shield: &'a mut Shield,
    pub charge: &'a mut Charge,
    pub swap: &'a mut TeamSwap,
    pub cannon: &'a mut Cannon,
    pub upgrades: &'a mut Upgrades,
    pub setup: &'a RunSetup,
    pub now: Moment,
    pub history: &'a mut Arc<RunHistory>,
    pub score: &'a mut Score,
    pub events: &'a mut Vec<Event>,
}

impl ContactResolver<'_> {
    pub fn resolve(&mut self, contact: &Contact, other: &mut OtherEntity) -> ContactResult {
        let mut result = ContactResult::Keep;
        if let Some(pickup) = other.pickup {
            result = self.collect_pickup(contact, pickup, other);
        } else if let Some(hazard) = other.hazard {
            if other.team == self.ship_team {
                self.phase_through(contact, hazard, other);
            } else {
                result = self.meet_hostile(contact, other);
            }
        }

        if result == ContactResult::Keep && contact.is_passed && !other.touchable.is_spent {
            other.touchable.is_spent = true;
            if other.hazard.is_some_and(|hazard| hazard.is_worth_points) {
                self.award_near_miss(other.touchable.closest_gap);
            }
        }
        result
    }

    /// Collects a pickup that is in reach, unless the ship was destroyed earlier in this tick.
    fn collect_pickup(
        &mut self,
        contact: &Contact,
        Pickup { kind, reach }: Pickup,
        other: &OtherEntity,
    ) -> ContactResult {
        let tuning = &self.setup.level.tuning;
        if !contact.is_within(reach) || self.shield.remaining == 0 {
            return ContactResult::Keep;
        }

        let mut points = 0;
        match kind {
            PickupKind::Shield => self.restore_shield(),
            PickupKind::Charge => self.charge.add(MAX_CHARGE),
            PickupKind::Gun if self.cannon.level < MAX_GUN_LEVEL => {
                self.set_gun_level(self.cannon.level + 1);
            }
            _ if self.upgrades.add(kind) => {
                if kind == PickupKind::Plating {
                    self.restore_shield();
                }
            }
            // A gun or an upgrade that the ship has no use for is as good as a gem.
            _ => points = self.score.award(ScoreCategory::Gems, tuning.score.gem.0, tuning),
        }
        self.events.push(Event::PickedUp { id: contact.id.0, kind, points });
        self.set_flag_of(contact, other);
        ContactResult::Despawn
    }

    fn restore_shield(&mut self) {
        if self.shield.remaining < self.setup.max_shield(*self.upgrades) {
            self.shield.remaining += 1;
            self.score.unscored_shields += u32::from(self.score.is_boss_only);
        }
    }

    fn set_gun_level(&mut self, level: u32) {
        self.cannon.level = level;
        self.events.push(Event::GunChanged { level });
    }

    fn set_flag_of(&mut self, contact: &Contact, other: &OtherEntity) {
        if let Some(sets) = other.sets {
            set_flag(self.history, sets, contact.id, self.now, self.events);
        }
    }

    /// Rewards the ship the first time that it touches a hazard of its own team.
    fn phase_through(&mut self, contact: &Contact, hazard: Hazard, other: &mut OtherEntity) {
        if !contact.is_touching() || other.touchable.is_spent {
            return;
        }
        other.touchable.is_spent = true;
        self.events.push(Event::Phased { id: contact.id.0 });
        self.charge.add(hazard.phase_charge);
        if !hazard.is_wall {
            return;
        }

        let tuning = &self.setup.level.tuning;
        self.score.obstacles_phased += 1;
        if hazard.is_worth_points {
            self.score.award(ScoreCategory::Phases, tuning.score.phase.0, tuning);
            self.score.extend_chain();
        }
        if let Some(swap_tick) = self.swap.last_swap_tick.take() {
            self.judge_swap(swap_tick, hazard);
        }
        self.set_flag_of(contact, other);
    }

    /// Pays a bonus if the swap that took the ship through a wall was on the beat, or failing that,
    /// at the last moment.
    fn judge_swap(&mut self, swap_tick: u32, wall: Hazard) {
        let tuning = &self.setup.level.tuning;
        let track = &self.setup.level.track;
        let worth = |points: u32| if wall.is_worth_points { points } else { 0 };

        let swap_beat = track.beat_at_tick(swap_tick);
        if let Some(rules) = &tuning.perfect_swap
            && self.now.beat - swap_beat <= rules.reach_beats
        {
            let base_points = worth(rules.points.0);
            if track.tempo.seconds_between(swap_beat, swap_beat.round()).abs() <= rules.window {
                self.score.perfect_swaps += 1;
                self.charge.add(rules.charge.0);
                let points = self.score.award(ScoreCategory::PerfectSwaps, base_points, tuning);
                self.events.push(Event::Bonus { kind: BonusKind::PerfectSwap, points });
                return;
            }
            self.score.miss(ScoreCategory::PerfectSwaps, base_points, tuning);
        }

        if self.now.tick - swap_tick <= seconds_to_ticks(tuning.score.late_swap_window) {
            let base_points = worth(tuning.score.late_swap.0);
            let points = self.score.award(ScoreCategory::LateSwaps, base_points, tuning);
            self.events.push(Event::Bonus { kind: BonusKind::LateSwap, points });
        }
    }

    /// Handles a hazard that is not of the ship's team. It is deflected, hits, or misses.
    fn meet_hostile(&mut self, contact: &Contact, other: &mut OtherEntity) -> ContactResult {
        let tuning = &self.setup.level.tuning;
        if other.is_enemy_shot && self.roll.is_rolling() && contact.is_within(tuning.roll.reach) {
            self.events.push(Event::Deflected { id: contact.id.0 });
            return ContactResult::Despawn;
        }

        let is_ship_vulnerable = self.shield.invulnerable_ticks == 0;
        if !contact.is_touching() {
            // Flying close while invulnerable risks nothing, so it is no near miss.
            if is_ship_vulnerable {
                other.touchable.closest_gap = other.touchable.closest_gap.min(contact.gap);
            }
            return ContactResult::Keep;
        }

        other.touchable.is_spent = true;
        if !is_ship_vulnerable {
            return ContactResult::Keep;
        }
        // A level of lessons cannot be lost.
        let fewest_shields = u32::from(!self.setup.level.lessons.is_empty());
        self.shield.remaining = self.shield.remaining.saturating_sub(1).max(fewest_shields);
        self.shield.invulnerable_ticks = seconds_to_ticks(tuning.ship.grace);
        self.score.take_hit(tuning);
        self.events.push(Event::ShipHit { by: other.kind });
        if self.cannon.level > 0 {
            self.set_gun_level(self.cannon.level - 1);
        }
        if other.is_enemy_shot { ContactResult::Despawn } else { ContactResult::Keep }
    }

    /// Pays a bonus if an entity that the ship has just passed came close enough. A ship that
    /// crashed into something else on its way past is invulnerable, and earns nothing.
    fn award_near_miss(&mut self, closest_gap: f64) {
        let tuning = &self.setup.level.tuning;
        if closest_gap <= tuning.score.near_miss_margin && self.shield.invulnerable_ticks == 0 {
            self.score.near_misses += 1;
            let points =
                self.score.award(ScoreCategory::NearMisses, tuning.score.near_miss.0, tuning);
            self.score.extend_chain();
            self.events.push(Event::Bonus { kind: BonusKind::NearMiss, points });
        }
    }
}
