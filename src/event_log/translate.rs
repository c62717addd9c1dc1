//! Turns the simulation's events into the log's, which name things of the level and not entities.

use super::entry::{LogEvent, ThingName, bonus_name};
use crate::content::Level;
use crate::content::reader::Span;
use crate::sim::{EntityKind, EntitySnapshot, Event, Snapshot};
use crate::view::View;

/// The shape of the frame that a kill's `screen` is measured in.
const FRAME_ASPECT: f32 = 16.0 / 9.0;

/// Translates the events of the tick that `view` has just been given.
pub struct TickTranslator<'a> {
    /// The level as it is written, which the indices in events refer to.
    pub level: &'a Level,
    pub view: &'a View,
    /// The snapshot of the tick before, which still has the entities that this tick removed.
    pub previous: &'a Snapshot,
}

impl<'a> TickTranslator<'a> {
    /// Returns the log's event, and the table in the level's text that it is about. Returns `None`
    /// for an event that is too slight to log, such as a single shot.
    pub fn translate(&self, event: Event) -> Option<(LogEvent<'a>, Option<Span>)> {
        let level = self.level;
        let span_of = |id: u32| self.entity(id)?.kind.source_span(level);
        Some(match event {
            Event::Swapped { team } => (LogEvent::Swap { team }, None),
            Event::Rolled => (LogEvent::Roll, None),
            Event::VolleyFired => (LogEvent::Volley, None),
            Event::ShipHit { by } => {
                let shield = self.view.snapshot().ship.shield;
                (LogEvent::Hit { thing: by.into(), shield }, by.source_span(level))
            }
            Event::Phased { id } => match self.entity(id)?.kind.into() {
                thing @ (ThingName::Obstacle | ThingName::Wall) => {
                    (LogEvent::Phase { thing }, span_of(id))
                }
                thing => (LogEvent::Absorb { thing }, span_of(id)),
            },
            Event::Destroyed { id, points } => (self.destruction(id, points)?, span_of(id)),
            Event::PickedUp { id, kind, points } => {
                (LogEvent::Pickup { kind, points }, span_of(id))
            }
            Event::GunChanged { level } => (LogEvent::Gun { level }, None),
            Event::Bonus { kind, points } => {
                (LogEvent::Bonus { kind: bonus_name(kind), points }, None)
            }
            Event::LinkBroken => (LogEvent::LinkBroken, None),
            Event::FlagSet { index, by } => {
                (LogEvent::Flag { name: &level.flags[index as usize] }, span_of(by))
            }
            Event::Checkpoint { index } => {
                (LogEvent::Checkpoint, Some(level.checkpoints[index as usize].placement.span))
            }
            Event::PhaseBegan { index } => {
                let span = level.boss.as_ref()?.phases[index as usize].span;
                (LogEvent::BossPhase { phase: index + 1 }, Some(span))
            }
            Event::LessonBegan { index } => {
                (LogEvent::Lesson { lesson: index + 1 }, Some(level.lessons[index as usize].span))
            }
            Event::LessonPassed => (LogEvent::LessonPassed, None),
            // The log writes its own last line, because a recording can stop before its run ends.
            Event::Ended { .. }
            | Event::Fired
            | Event::Deflected { .. }
            | Event::Blocked { .. }
            | Event::Damaged { .. }
            | Event::Aiming { .. }
            | Event::EnemyFired { .. }
            | Event::Approaching { .. }
            | Event::Rammed { .. }
            | Event::BeamLit { .. }
            | Event::VolleyLanded { .. }
            | Event::Vanished { .. } => return None,
        })
    }

    /// Returns `None` for a boss part that was not shot, but fell with the part that it hung from.
    fn destruction(&self, id: u32, points: u32) -> Option<LogEvent<'a>> {
        let Some(entity) = self.entity(id) else {
            // An enemy that appears in the line of fire can die before any snapshot has shown it.
            let thing = ThingName::Enemy;
            return Some(LogEvent::Kill { thing, team: None, points, screen: None });
        };
        match entity.kind {
            EntityKind::Obstacle(_) => return Some(LogEvent::Break { points }),
            EntityKind::Part(index) => {
                // Shots can only harm a part that some phase exposes.
                self.level.boss.as_ref()?.parts[index as usize].vulnerable_phase?;
            }
            _ => {}
        }
        Some(LogEvent::Kill {
            thing: entity.kind.into(),
            team: Some(entity.team),
            points,
            screen: self.view.screen_footprint(entity, FRAME_ASPECT).map(Into::into),
        })
    }

    fn entity(&self, id: u32) -> Option<&'a EntitySnapshot> {
        self.view.snapshot().find(id).or(self.previous.find(id))
    }
}
