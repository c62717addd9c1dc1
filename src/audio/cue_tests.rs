//! Tests of which sounds a run makes, and when.

use super::cues::{CuePitch, SoundCue};
use super::{MixerCommand, OfflineMixer, SAMPLE_RATE, Sound, Volumes, boss_cues, cues};
use crate::content::TICKS_PER_SECOND;
use crate::sim::{Event, Input, Sim};
use crate::testing::sim_for_level;

const IDLE: Input = Input { steer: [0, 0], fire: false, swap: false, volley: false, roll: false };
const FIRE: Input = Input { fire: true, ..IDLE };

/// A boss that the first shot to reach it destroys. It arrives four seconds in.
const BOSS: &str = "name = 'Boss'\nlength = 8\n[boss]\nname = 'Boss'\ny = 3\n\
    part.core = { model = 'core', radius = 3, health = 1 }\nphase = [{ destroy = ['core'] }]";

/// Starts a run of a level of format 2 that has `things` in it.
fn sim_with(things: &str) -> Sim {
    sim_for_level(&format!("format = 2\nname = 'Sounds'\nlength = 32\n{things}"))
}

/// Flies to the end and five seconds on. Returns every cue, with the seconds at which it plays.
fn record(mut sim: Sim, input: impl Fn(&Sim) -> Input) -> Vec<(f64, SoundCue)> {
    let level = sim.setup().level.clone();
    let mut timed_cues = Vec::new();
    let mut add = |tick: u32, cues: Vec<SoundCue>| {
        timed_cues.extend(cues.into_iter().map(|cue| (f64::from(tick) / TICKS_PER_SECOND, cue)));
    };
    while sim.outcome().is_none() {
        let previous = sim.snapshot();
        sim.step(input(&sim));
        add(sim.now().tick, cues::for_tick(&level, sim.events(), &previous, &sim.snapshot()));
    }
    for ticks in 1..=300 {
        add(sim.now().tick + ticks, boss_cues::for_death(&level, &sim.snapshot(), ticks));
    }
    timed_cues
}

fn times_of(sound: Sound, timed_cues: &[(f64, SoundCue)]) -> Vec<f64> {
    timed_cues.iter().filter(|(_, cue)| cue.sound == sound).map(|(time, _)| *time).collect()
}

/// Asserts that each of `sounds` plays, and that they first do so in this order.
#[track_caller]
fn assert_heard_in_order(sounds: &[Sound], timed_cues: &[(f64, SoundCue)]) {
    let mut heard = Vec::new();
    for (_, cue) in timed_cues {
        if sounds.contains(&cue.sound) && !heard.contains(&cue.sound) {
            heard.push(cue.sound);
        }
    }
    assert_eq!(heard, sounds);
}

#[test]
fn each_attack_has_sounds_of_its_own() {
    for (kind, sounds) in [
        ("beamer", &[Sound::AimWarning, Sound::BeamGuide, Sound::BeamLit][..]),
        ("thrower", &[Sound::AimWarning, Sound::WallThrown]),
        ("charger", &[Sound::AimWarning, Sound::Ram]),
    ] {
        let enemy = format!("enemy = [{{ beat = 8, kind = '{kind}', team = 'ice', hold = 12 }}]");
        let timed_cues = record(sim_with(&enemy), |_| IDLE);
        assert_heard_in_order(sounds, &timed_cues);
        assert!(times_of(Sound::EnemyFire, &timed_cues).is_empty(), "{kind}");
    }
}

#[test]
fn an_enemy_from_behind_is_heard_on_its_own_side() {
    for (x, side) in [(-6, -1.0), (6, 1.0)] {
        let enemy = format!("enemy = [{{ beat = 8, kind = 'dart', x = {x} }}]");
        let timed_cues = record(sim_with(&enemy), |_| IDLE);
        let (_, cue) = timed_cues.iter().find(|(_, cue)| cue.sound == Sound::Approach).unwrap();
        assert!(cue.pan * side > 0.5, "{cue:?} from x = {x}");
    }
}

#[test]
fn a_formation_from_behind_is_no_louder_than_one_enemy_on_each_side() {
    let energy_of = |pans: &[f32]| {
        let mut mixer = OfflineMixer::new(Volumes::default());
        for &pan in pans {
            mixer.execute(MixerCommand::PlaySound(SoundCue {
                pan,
                ..SoundCue::centered(Sound::Approach)
            }));
        }
        let mut tick_energy = || mixer.render_tick().iter().map(|it| it * it).sum::<f32>();
        (0..30).map(|_| tick_energy()).sum::<f32>()
    };
    assert!(energy_of(&[-0.8, 0.8]) > 1.5 * energy_of(&[0.8]));
    assert_eq!(energy_of(&[-0.8, 0.8].repeat(4)), energy_of(&[-0.8, 0.8]));
}

#[test]
fn the_gun_is_heard_going_up_and_down_and_its_shots_change_with_it() {
    let things = "pickup = [{ beat = 4, kind = 'gun', y = 3 }, { beat = 8, kind = 'gun', y = 3 }]\n\
                  obstacle = [{ beat = 16, width = 24 }]";
    let timed_cues = record(sim_with(things), |_| FIRE);
    let sounds = [Sound::Fire, Sound::GunUp, Sound::FireTwin, Sound::FireSpread, Sound::GunDown];
    assert_heard_in_order(&sounds, &timed_cues);
    assert!(times_of(Sound::Pickup, &timed_cues).is_empty());
}

#[test]
fn a_broken_link_a_link_and_a_perfect_swap_are_heard() {
    let things = "enemy = [\
        { beat = 6, kind = 'drone', y = 3, team = 'ice' },\
        { beat = 8, kind = 'drone', y = 3, team = 'ember', repeat = { count = 3, every = 2 } }]\n\
        obstacle = [{ beat = 21, width = 24, team = 'ember' }]";
    let timed_cues = record(sim_with(things), |sim| Input {
        swap: sim.now().tick + 1 == sim.setup().level.track.tick_at_beat(20.0),
        ..FIRE
    });
    assert_heard_in_order(&[Sound::LinkBroken, Sound::Link, Sound::PerfectSwap], &timed_cues);
}

#[test]
fn a_door_makes_one_sound_however_much_vanishes_with_it() {
    let things = "pickup = [{ beat = 8, kind = 'gem', y = 3, sets = 'open' }]\n\
        obstacle = [{ beat = 10, unless = 'open', repeat = { count = 8, every = 0.25 } }]";
    let mut sim = sim_with(things);
    let mut previous = sim.snapshot();
    while !sim.events().iter().any(|event| matches!(event, Event::Vanished { .. })) {
        assert_eq!(sim.outcome(), None, "nothing vanished");
        previous = sim.snapshot();
        sim.step(IDLE);
    }
    let cues = cues::for_tick(&sim.setup().level, sim.events(), &previous, &sim.snapshot());
    assert_eq!(Vec::from_iter(cues.iter().map(|cue| cue.sound)), [Sound::Pickup, Sound::Flag]);
}

#[test]
fn a_volley_is_heard_as_a_rising_run_within_a_tick_of_each_sixteenth() {
    // At this tempo the sixteenths fall between ticks.
    const BPM: f64 = 131.0;
    let things = format!(
        "bpm = {BPM}\npickup = [{{ beat = 4, kind = 'charge', y = 3 }}]\n\
         enemy = [{{ beat = 8, kind = 'dart', y = 6, hold = 12, \
                     formation = {{ shape = 'ring', count = 8, spacing = 4 }} }}]"
    );
    let volley_at_beat_10 = |sim: &Sim| Input { volley: sim.now().beat > 10.1, ..IDLE };
    let mut landings = record(sim_with(&things), volley_at_beat_10);
    landings.retain(|(_, cue)| cue.sound == Sound::VolleyLanding);
    assert_eq!(landings.len(), 8);

    let sixteenth_seconds = 60.0 / BPM / 4.0;
    let first_sixteenth = (landings[0].0 / sixteenth_seconds).round();
    let mut previous_note = i32::MIN;
    for (index, (seconds, cue)) in (0..).zip(landings) {
        let CuePitch::AboveTonic(note) = cue.pitch else { panic!("{cue:?} is not in the key") };
        assert!(note > previous_note);
        previous_note = note;

        let mut mixer = OfflineMixer::new(Volumes::default());
        mixer.execute(MixerCommand::PlaySound(cue));
        let onset = mixer.render_tick().iter().step_by(2).position(|it| it.abs() > 0.05).unwrap();
        let heard_at = seconds + onset as f64 / f64::from(SAMPLE_RATE);
        let delay = heard_at - (first_sixteenth + f64::from(index)) * sixteenth_seconds;
        assert!((0.0..0.02).contains(&delay), "landing {index} is {delay} s late");
    }
}

#[test]
fn every_boss_has_an_entrance_and_a_death_that_the_fanfare_waits_for() {
    for (format, time_bonuses) in [(1, 0), (2, 1)] {
        let timed_cues = record(sim_for_level(&format!("format = {format}\n{BOSS}")), |_| FIRE);
        assert_eq!(times_of(Sound::BossSiren, &timed_cues), [2.0, 3.0]);
        assert_eq!(times_of(Sound::BossGather, &timed_cues), [4.0]);
        assert_eq!(times_of(Sound::TimeBonus, &timed_cues).len(), time_bonuses);

        let last_hit = times_of(Sound::BossRumble, &timed_cues)[0];
        for (sound, delay) in [(Sound::BossBurst, 2.8), (Sound::Fanfare, 4.2)] {
            let [time] = times_of(sound, &timed_cues)[..] else { panic!("{sound:?} is not once") };
            assert!((time - last_hit - delay).abs() < 0.01, "{sound:?} at {time}");
        }
    }
}

#[test]
fn a_level_with_no_boss_has_its_fanfare_at_once() {
    let timed_cues = record(sim_with(""), |_| IDLE);
    assert_eq!(times_of(Sound::Fanfare, &timed_cues), [16.0]);
}
