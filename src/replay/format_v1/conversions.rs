//! Conversions between the game's types and the replay format's.
//!
//! No `match` here has a wildcard arm, and no struct is built or taken apart with `..`. So when one
//! of the game's types gains a variant or a field, this file stops compiling until someone decides
//! how a replay stores it, and what an older replay means without it. Snapshots are converted in
//! the same way, by `recorded_frames`.

use super::frame::{BonusKindV1, EntityKindV1, EventV1, PickupKindV1, ShooterV1};
use super::report::{RankV1, ReportV1, ScoreBreakdownV1};
use super::{DifficultyV1, InputV1, OutcomeV1, TeamV1};
use crate::content::Shooter;
use crate::content::format::{PickupKind, Team};
use crate::content::tuning::Difficulty;
use crate::sim::{BonusKind, EntityKind, Event, Input, Outcome, Rank, RunReport, ScoreBreakdown};

/// Implements `From` in both directions between two enums whose variants have no fields and the
/// same names. The list has to name every variant of both.
macro_rules! convert_enum {
    ($game:ident, $stored:ident, [$($variant:ident),+]) => {
        impl From<$game> for $stored {
            fn from(value: $game) -> Self {
                match value {
                    $($game::$variant => Self::$variant,)+
                }
            }
        }

        impl From<$stored> for $game {
            fn from(value: $stored) -> Self {
                match value {
                    $($stored::$variant => Self::$variant,)+
                }
            }
        }
    };
}

convert_enum!(
    BonusKind,
    BonusKindV1,
    [NearMiss, LateSwap, Formation, ShieldLeft, Link, PerfectSwap, BossTime]
);
convert_enum!(Difficulty, DifficultyV1, [Normal, Easy, Hard]);
convert_enum!(Outcome, OutcomeV1, [Cleared, Destroyed, Timeout]);
convert_enum!(PickupKind, PickupKindV1, [Shield, Charge, Gem, Gun, Plating, Rapid, Payload]);
convert_enum!(Rank, RankV1, [S, A, B, C]);
convert_enum!(Team, TeamV1, [Neutral, Ice, Ember]);

impl From<Input> for InputV1 {
    fn from(input: Input) -> Self {
        let Input { steer: [steer_right, steer_up], fire, swap, volley, roll } = input;
        let bit_if = |is_pressed: bool, bit: u8| if is_pressed { bit } else { 0 };
        let buttons = bit_if(fire, Self::FIRE)
            | bit_if(swap, Self::SWAP)
            | bit_if(volley, Self::VOLLEY)
            | bit_if(roll, Self::ROLL);
        Self { steer_right, steer_up, buttons }
    }
}

impl From<InputV1> for Input {
    fn from(input: InputV1) -> Self {
        let InputV1 { steer_right, steer_up, buttons } = input;
        Self {
            steer: [steer_right, steer_up],
            fire: buttons & InputV1::FIRE != 0,
            swap: buttons & InputV1::SWAP != 0,
            volley: buttons & InputV1::VOLLEY != 0,
            roll: buttons & InputV1::ROLL != 0,
        }
    }
}

impl From<EntityKind> for EntityKindV1 {
    fn from(kind: EntityKind) -> Self {
        match kind {
            EntityKind::Obstacle(index) => Self::Obstacle(index),
            EntityKind::Enemy(index) => Self::Enemy(index),
            EntityKind::Part(index) => Self::BossPart(index),
            EntityKind::Pickup(index) => Self::Pickup(index),
            EntityKind::EnemyShot(index) => Self::EnemyShot(index),
            EntityKind::PartShot(index) => Self::BossPartShot(index),
            EntityKind::Bolt => Self::Bolt,
            EntityKind::Missile => Self::Missile,
            EntityKind::Wall(shooter) => Self::Wall(shooter.into()),
            EntityKind::Beam(shooter) => Self::Beam(shooter.into()),
        }
    }
}

impl From<EntityKindV1> for EntityKind {
    fn from(kind: EntityKindV1) -> Self {
        match kind {
            EntityKindV1::Obstacle(index) => Self::Obstacle(index),
            EntityKindV1::Enemy(index) => Self::Enemy(index),
            EntityKindV1::BossPart(index) => Self::Part(index),
            EntityKindV1::Pickup(index) => Self::Pickup(index),
            EntityKindV1::EnemyShot(index) => Self::EnemyShot(index),
            EntityKindV1::BossPartShot(index) => Self::PartShot(index),
            EntityKindV1::Bolt => Self::Bolt,
            EntityKindV1::Missile => Self::Missile,
            EntityKindV1::Wall(shooter) => Self::Wall(shooter.into()),
            EntityKindV1::Beam(shooter) => Self::Beam(shooter.into()),
        }
    }
}

impl From<Shooter> for ShooterV1 {
    fn from(shooter: Shooter) -> Self {
        match shooter {
            Shooter::Enemy(index) => Self::Enemy(index),
            Shooter::Part { part, phase } => Self::BossPart { part, phase },
        }
    }
}

impl From<ShooterV1> for Shooter {
    fn from(shooter: ShooterV1) -> Self {
        match shooter {
            ShooterV1::Enemy(index) => Self::Enemy(index),
            ShooterV1::BossPart { part, phase } => Self::Part { part, phase },
        }
    }
}

impl From<Event> for EventV1 {
    fn from(event: Event) -> Self {
        match event {
            Event::Swapped { team } => Self::Swapped { team: team.into() },
            Event::Rolled => Self::Rolled,
            Event::Fired => Self::Fired,
            Event::VolleyFired => Self::VolleyFired,
            Event::ShipHit { by } => Self::ShipHit { by: by.into() },
            Event::Phased { id } => Self::Phased { id },
            Event::Deflected { id } => Self::Deflected { id },
            Event::PickedUp { id, kind, points } => {
                Self::PickedUp { id, kind: kind.into(), points }
            }
            Event::Bonus { kind, points } => Self::Bonus { kind: kind.into(), points },
            Event::Blocked { shot } => Self::Blocked { shot },
            Event::Damaged { id, double } => Self::Damaged { id, double },
            Event::Destroyed { id, points } => Self::Destroyed { id, points },
            Event::Aiming { id } => Self::Aiming { id },
            Event::EnemyFired { id } => Self::EnemyFired { id },
            Event::Checkpoint { index } => Self::Checkpoint { index },
            Event::PhaseBegan { index } => Self::PhaseBegan { index },
            Event::Ended { outcome } => Self::Ended { outcome: outcome.into() },
            Event::Approaching { id } => Self::Approaching { id },
            Event::Rammed { id } => Self::Rammed { id },
            Event::BeamLit { id } => Self::BeamLit { id },
            Event::VolleyLanded { index } => Self::VolleyLanded { index },
            Event::GunChanged { level } => Self::GunChanged { level },
            Event::LinkBroken => Self::LinkBroken,
            Event::FlagSet { index, by } => Self::FlagSet { index, by },
            Event::Vanished { id } => Self::Vanished { id },
            Event::LessonBegan { index } => Self::LessonBegan { index },
            Event::LessonPassed => Self::LessonPassed,
        }
    }
}

impl From<EventV1> for Event {
    fn from(event: EventV1) -> Self {
        match event {
            EventV1::Swapped { team } => Self::Swapped { team: team.into() },
            EventV1::Rolled => Self::Rolled,
            EventV1::Fired => Self::Fired,
            EventV1::VolleyFired => Self::VolleyFired,
            EventV1::ShipHit { by } => Self::ShipHit { by: by.into() },
            EventV1::Phased { id } => Self::Phased { id },
            EventV1::Deflected { id } => Self::Deflected { id },
            EventV1::PickedUp { id, kind, points } => {
                Self::PickedUp { id, kind: kind.into(), points }
            }
            EventV1::Bonus { kind, points } => Self::Bonus { kind: kind.into(), points },
            EventV1::Blocked { shot } => Self::Blocked { shot },
            EventV1::Damaged { id, double } => Self::Damaged { id, double },
            EventV1::Destroyed { id, points } => Self::Destroyed { id, points },
            EventV1::Aiming { id } => Self::Aiming { id },
            EventV1::EnemyFired { id } => Self::EnemyFired { id },
            EventV1::Checkpoint { index } => Self::Checkpoint { index },
            EventV1::PhaseBegan { index } => Self::PhaseBegan { index },
            EventV1::Ended { outcome } => Self::Ended { outcome: outcome.into() },
            EventV1::Approaching { id } => Self::Approaching { id },
            EventV1::Rammed { id } => Self::Rammed { id },
            EventV1::BeamLit { id } => Self::BeamLit { id },
            EventV1::VolleyLanded { index } => Self::VolleyLanded { index },
            EventV1::GunChanged { level } => Self::GunChanged { level },
            EventV1::LinkBroken => Self::LinkBroken,
            EventV1::FlagSet { index, by } => Self::FlagSet { index, by },
            EventV1::Vanished { id } => Self::Vanished { id },
            EventV1::LessonBegan { index } => Self::LessonBegan { index },
            EventV1::LessonPassed => Self::LessonPassed,
        }
    }
}

impl From<RunReport> for ReportV1 {
    fn from(report: RunReport) -> Self {
        let RunReport {
            outcome,
            ticks,
            beat,
            score,
            breakdown,
            hits,
            kills,
            targets,
            phases,
            near_misses,
            best_chain,
            shield,
            charge,
            rank,
            links,
            perfect_swaps,
            checkpoints,
            gun,
            par,
            flags,
            points_left,
            checksum,
        } = report;
        Self {
            outcome: outcome.map(Into::into),
            ticks,
            beat,
            score,
            breakdown: breakdown.into(),
            hits,
            kills,
            targets,
            phases,
            near_misses,
            best_chain,
            shield,
            charge,
            rank: rank.map(Into::into),
            links,
            perfect_swaps,
            checkpoints,
            gun,
            par,
            flags,
            points_left: points_left.into(),
            checksum,
        }
    }
}

impl From<ReportV1> for RunReport {
    fn from(report: ReportV1) -> Self {
        let ReportV1 {
            outcome,
            ticks,
            beat,
            score,
            breakdown,
            hits,
            kills,
            targets,
            phases,
            near_misses,
            best_chain,
            shield,
            charge,
            rank,
            links,
            perfect_swaps,
            checkpoints,
            gun,
            par,
            flags,
            points_left,
            checksum,
        } = report;
        Self {
            outcome: outcome.map(Into::into),
            ticks,
            beat,
            score,
            breakdown: breakdown.into(),
            hits,
            kills,
            targets,
            phases,
            near_misses,
            best_chain,
            shield,
            charge,
            rank: rank.map(Into::into),
            links,
            perfect_swaps,
            checkpoints,
            gun,
            par,
            flags,
            points_left: points_left.into(),
            checksum,
        }
    }
}

impl From<ScoreBreakdown> for ScoreBreakdownV1 {
    fn from(breakdown: ScoreBreakdown) -> Self {
        let ScoreBreakdown {
            enemies,
            boss,
            obstacles,
            phases,
            near_misses,
            late_swaps,
            formations,
            gems,
            clear,
            links,
            perfect_swaps,
            boss_time,
        } = breakdown;
        Self {
            enemies,
            boss,
            obstacles,
            phases,
            near_misses,
            late_swaps,
            formations,
            gems,
            clear,
            links,
            perfect_swaps,
            boss_time,
        }
    }
}

impl From<ScoreBreakdownV1> for ScoreBreakdown {
    fn from(breakdown: ScoreBreakdownV1) -> Self {
        let ScoreBreakdownV1 {
            enemies,
            boss,
            obstacles,
            phases,
            near_misses,
            late_swaps,
            formations,
            gems,
            clear,
            links,
            perfect_swaps,
            boss_time,
        } = breakdown;
        Self {
            enemies,
            boss,
            obstacles,
            phases,
            near_misses,
            late_swaps,
            formations,
            gems,
            clear,
            links,
            perfect_swaps,
            boss_time,
        }
    }
}
