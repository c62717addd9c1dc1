//! Gives the things of each boss phase and lesson the same warnings as a level's own.
//!
//! Nobody knows when a phase will begin, so each is judged alone, as if it began the fight.

use super::{lint, ride_lint};
use crate::content::reader::Problems;
use crate::content::ride::CameraMoves;
use crate::content::{Level, PhaseThings, Placed, RunHistory};

pub fn check(level: &Level, problems: &mut Problems) {
    let phases = level.phase_things().enumerate();
    let mut phases = phases.filter(|(_, things)| **things != PhaseThings::default()).peekable();
    if phases.peek().is_none() {
        return;
    }
    let bare = without_own_things(level);
    let arrival_tick = level.track.tick_at_beat(level.length);

    for (phase_index, things) in phases {
        let phases_begun = vec![(phase_index, arrival_tick)];
        let mut fight = bare.copy_as_flown(&RunHistory { phases_begun, ..RunHistory::default() });
        // A loop is unrolled a little way past the time limit, which is not the designer's doing.
        fight.bends.retain(|bend| bend.placement.beat <= level.last_beat());
        fight.camera_moves.all.retain(|it| it.placement.beat <= level.last_beat());
        fight.camera_moves = CameraMoves::new(fight.camera_moves.all);
        ride_lint::check_ride(&fight, &level.tuning, problems);

        // The other checks look only as far as a level's end, so the fight is made into a level.
        let delay_beats = level.track.first_whole_beat_from(arrival_tick);
        let stretch = Level {
            length: level.last_beat(),
            boss: None,
            lessons: [].into(),
            obstacles: delayed(&things.obstacles, delay_beats, level),
            enemies: delayed(&things.enemies, delay_beats, level),
            pickups: delayed(&things.pickups, delay_beats, level),
            ..fight
        };
        lint::check_placement(&stretch, problems);
        ride_lint::check_ride(&stretch, &level.tuning, problems);
    }
}

fn without_own_things(level: &Level) -> Level {
    Level {
        obstacles: Vec::new(),
        enemies: Vec::new(),
        flyer_order: Vec::new(),
        pickups: Vec::new(),
        checkpoints: Vec::new(),
        scenery: Vec::new(),
        terrain: Vec::new(),
        cues: Vec::new(),
        bends: Vec::new(),
        camera_moves: CameraMoves::default(),
        ..level.clone()
    }
}

fn delayed<T>(things: &[Placed<T>], beats: f64, level: &Level) -> Vec<Placed<T>> {
    things.iter().map(|thing| thing.delayed(beats, &level.track)).collect()
}
