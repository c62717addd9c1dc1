//! Remembers when the things that the HUD animates last happened: a slot filled, a link made or
//! broken, a change of multiplier or gun, and a perfect swap.

use super::{SECONDS_PER_TICK, View};
use crate::content::format::Team;
use crate::sim::{BonusKind, Event, LinkSlots, Snapshot};

/// How a link came to an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkEnding {
    Made(Team),
    /// These are the slots that were lost.
    Broken(LinkSlots),
}

/// The tick in which each thing last happened, if it has since the view began.
#[derive(Debug, Default)]
pub struct HudEvents {
    pub slot_filled: Option<u32>,
    pub link_ended: Option<(u32, LinkEnding)>,
    pub multiplier_raised: Option<u32>,
    pub gun_raised: Option<u32>,
    pub gun_lowered: Option<u32>,
    pub perfect_swap: Option<u32>,
}

impl HudEvents {
    /// Notes one tick's events, given the snapshots from before and after the tick.
    pub(super) fn record(&mut self, events: &[Event], previous: &Snapshot, current: &Snapshot) {
        let tick = current.tick;
        // A link's events do not name a team, but they follow the kill that caused them.
        let mut killed_team = Team::Neutral;
        for event in events {
            match *event {
                Event::Destroyed { id, .. } => {
                    killed_team = previous.find(id).map_or(Team::Neutral, |entity| entity.team);
                }
                Event::Bonus { kind: BonusKind::Link, .. } => {
                    self.link_ended = Some((tick, LinkEnding::Made(killed_team)));
                }
                Event::LinkBroken => {
                    let kills = previous.link.kills.max(1);
                    let lost = LinkSlots { team: killed_team.opposite(), kills };
                    self.link_ended = Some((tick, LinkEnding::Broken(lost)));
                }
                Event::Bonus { kind: BonusKind::PerfectSwap, .. } => self.perfect_swap = Some(tick),
                Event::GunChanged { level } if level > previous.ship.gun_level => {
                    self.gun_raised = Some(tick);
                }
                Event::GunChanged { .. } => self.gun_lowered = Some(tick),
                _ => {}
            }
        }
        if current.link != previous.link && current.link.kills > 0 {
            self.slot_filled = Some(tick);
        }
        if current.multiplier > previous.multiplier {
            self.multiplier_raised = Some(tick);
        }
    }
}

impl View {
    pub fn hud_events(&self) -> &HudEvents {
        &self.hud_events
    }

    /// Returns the age in a frame of something that happened in `tick`.
    pub fn seconds_since_tick(&self, tick: u32, tick_fraction: f64) -> f32 {
        ((f64::from(self.clock.now.tick - tick) + tick_fraction) * SECONDS_PER_TICK) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Input;
    use crate::testing::sim_for_level;

    /// Shoots down a line of drones of these teams, and returns how each link ended.
    fn link_endings(teams: &[&str]) -> Vec<LinkEnding> {
        let drone = |(index, team)| {
            format!("[[enemy]]\nbeat = {}\nkind = 'drone'\ny = 3\nteam = '{team}'\n", 8 + 2 * index)
        };
        let drones: String = teams.iter().enumerate().map(drone).collect();
        let mut sim = sim_for_level(&format!("format = 2\nname = 'Links'\nlength = 32\n{drones}"));

        let mut hud_events = HudEvents::default();
        let mut endings = Vec::new();
        while sim.outcome().is_none() {
            let previous = sim.snapshot();
            sim.step(Input { fire: true, ..Input::default() });
            hud_events.record(sim.events(), &previous, &sim.snapshot());
            endings.extend(hud_events.link_ended.take().map(|(_, ending)| ending));
        }
        endings
    }

    #[test]
    fn the_hud_learns_the_team_of_a_link_and_the_slots_that_a_break_lost() {
        let lost = LinkSlots { team: Team::Ice, kills: 2 };
        assert_eq!(
            link_endings(&["ice", "ice", "ember", "ember", "ember"]),
            [LinkEnding::Broken(lost), LinkEnding::Made(Team::Ember)]
        );
    }
}
