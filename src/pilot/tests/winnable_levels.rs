//! Builds levels round a random run, so that each is known to have a route, and has the solver look
//! for one.

use std::fmt::Write;

use glam::{DVec2, dvec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::content::SHIP_RADIUS;
use crate::content::format::Team;
use crate::pilot::precise::find_impasse;
use crate::pilot::{Route, solve};
use crate::sim::{Input, Outcome, RunSetup, Sim};
use crate::testing::setup_for_level;

/// At the default tempo a beat is 30 ticks.
const TICKS_PER_BEAT: f64 = 30.0;
const LENGTH_BEATS: f64 = 28.0;
const FIRST_BEAT: f64 = 5.0;
/// A gap leaves the run between these amounts of room on each side.
const MARGINS: std::ops::Range<f64> = 0.03..0.3;

/// A level, and a run that clears it without a hit.
struct Builder {
    rng: Xoshiro256PlusPlus,
    text: String,
    speed: f64,
    inputs: Vec<Input>,
    /// The ship's position and team after each number of ticks.
    track: Vec<(DVec2, Team)>,
    last_flag: Option<String>,
    /// The name of each kind of piece that the level has.
    pieces: Vec<&'static str>,
}

/// Returns the inputs of a pilot who holds fire, and in turn rests, drifts or steers flat out.
fn random_inputs(rng: &mut Xoshiro256PlusPlus) -> Vec<Input> {
    let mut inputs = Vec::new();
    while inputs.len() < (LENGTH_BEATS * TICKS_PER_BEAT) as usize {
        let steer = match rng.random_range(0..3) {
            0 => [0, 0],
            1 => [(); 2].map(|()| rng.random_range(-60..=60)),
            _ => [[-100, 100][rng.random_range(0..2)], rng.random_range(-1..=1) * 100],
        };
        let held = Input { steer, fire: true, ..Input::default() };
        inputs.push(Input { swap: rng.random_bool(0.3), roll: rng.random_bool(0.3), ..held });
        inputs.extend(std::iter::repeat_n(held, rng.random_range(15..60)));
    }
    inputs
}

fn is_cleared_without_a_hit(setup: &RunSetup, inputs: &[Input]) -> bool {
    let mut sim = Sim::new(setup.clone());
    inputs.iter().for_each(|input| sim.step(*input));
    sim.outcome() == Some(Outcome::Cleared) && sim.score().hits == 0
}

impl Builder {
    fn build(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (format, speed) =
            (rng.random_range(1..=2), [30.0, 48.0, 48.0, 80.0][seed as usize % 4]);
        let text =
            format!("format = {format}\nname = 'R'\nlength = {LENGTH_BEATS}\nspeed = {speed}\n");
        let inputs = random_inputs(&mut rng);
        let mut sim = Sim::new(setup_for_level(&text));
        let mut track = vec![(sim.ship().position, sim.ship().team)];
        for input in &inputs {
            sim.step(*input);
            track.push((sim.ship().position, sim.ship().team));
        }

        let mut builder = Self { rng, text, speed, inputs, track, last_flag: None, pieces: vec![] };
        let mut beat = FIRST_BEAT;
        while beat < LENGTH_BEATS - 2.0 {
            beat = builder.add_piece(beat) + builder.rng.random_range(0.6..2.5);
        }
        builder
    }

    /// Adds something at `beat`, and returns the beat at which it ends.
    fn add_piece(&mut self, beat: f64) -> f64 {
        match self.rng.random_range(0..10) {
            0 | 1 => self.door(beat),
            2 | 3 => self.enemy_in_gap(beat),
            4 => return self.fork(beat),
            5 => self.wall_of_own_team(beat),
            6 => self.flag(beat),
            7 => self.sliding_gap(beat),
            _ => {
                let depth = [0.5, 1.0, 3.0][self.rng.random_range(0..3)];
                let margin = self.rng.random_range(MARGINS);
                let wall = self.wall_with_gap(beat, depth, margin);
                self.keep_if_flown("narrow gap", &wall);
            }
        }
        beat
    }

    /// Adds `tables` to the level if the run still clears it, and returns whether it does.
    fn keep_if_flown(&mut self, piece: &'static str, tables: &str) -> bool {
        let text = format!("{}{tables}", self.text);
        let is_flown = is_cleared_without_a_hit(&setup_for_level(&text), &self.inputs);
        if is_flown {
            self.text = text;
            self.pieces.push(piece);
        }
        is_flown
    }

    fn beats_in(&self, distance: f64) -> f64 {
        distance / self.speed * 60.0 / TICKS_PER_BEAT
    }

    /// Returns the corners of the box that the ship sweeps while it passes a thing of this depth.
    fn swept_box(&self, beat: f64, depth: f64) -> [DVec2; 2] {
        let mut corners = [DVec2::MAX, DVec2::MIN];
        let sample_count = (20.0 * (depth + 1.0)) as u32;
        for sample in 0..=sample_count {
            let z = (depth + 1.0) * f64::from(sample) / f64::from(sample_count) - SHIP_RADIUS;
            let tick = (beat + self.beats_in(z)) * TICKS_PER_BEAT;
            let [from, to] = [0, 1].map(|next| self.track[tick as usize + next].0);
            let position = from.lerp(to, tick.fract());
            // The ship is round, so less of it is level with a thing that it is just outside.
            let outside = (-z).max(z - depth).max(0.0);
            let radius = (SHIP_RADIUS * SHIP_RADIUS - outside * outside).max(0.0).sqrt();
            corners = [corners[0].min(position - radius), corners[1].max(position + radius)];
        }
        corners
    }

    fn wall_with_gap(&self, beat: f64, depth: f64, margin: f64) -> String {
        let [min, max] = self.swept_box(beat, depth);
        let (min, max) = (min - margin, max + margin);
        let sides = [
            [dvec2(-20.0, -5.0), dvec2(min.x, 15.0)],
            [dvec2(max.x, -5.0), dvec2(20.0, 15.0)],
            [dvec2(-20.0, -5.0), dvec2(20.0, min.y)],
            [dvec2(-20.0, max.y), dvec2(20.0, 15.0)],
        ];
        sides.map(|corners| block(beat, corners, depth, "")).concat()
    }

    fn sliding_gap(&mut self, beat: f64) {
        let slide = format!("slide = {{ x = {} }}\ndepth =", self.rng.random_range(1..=4));
        [0.15, 0.3, 0.6].into_iter().any(|margin| {
            let wall = self.wall_with_gap(beat, 1.0, margin).replace("depth =", &slide);
            self.keep_if_flown("sliding gap", &wall)
        });
    }

    /// Tries `tables` with less and less health, until the run's shots are enough.
    fn keep_with_most_health(&mut self, piece: &'static str, tables: impl Fn(u32) -> String) {
        [16, 8, 4, 2, 1].into_iter().any(|health| self.keep_if_flown(piece, &tables(health)));
    }

    fn door(&mut self, beat: f64) {
        let margin = self.rng.random_range(0.5..2.5);
        let [min, max] = self.swept_box(beat, 1.0);
        let wall = self.wall_with_gap(beat, 1.0, margin);
        let keys = |health| format!("health = {health}");
        let door = |health| block(beat, [min - margin, max + margin], 1.0, &keys(health));
        self.keep_with_most_health("door", |health| format!("{wall}{}", door(health)));
    }

    /// Puts an enemy in a gap: one that has to be shot, or one that only just leaves a way past.
    fn enemy_in_gap(&mut self, beat: f64) {
        let [min, max] = self.swept_box(beat, 1.0);
        let (center, radius) = (min.midpoint(max), self.rng.random_range(0.8..2.5));
        let kind = format!("k{}", self.pieces.len());
        let enemy = |at: DVec2, health: u32| {
            format!(
                "[[enemy]]\nbeat = {beat}\nkind = '{kind}'\nx = {}\ny = {}\n\
                 [kind.{kind}]\nmodel = 'mine'\nradius = {radius}\nhealth = {health}\n",
                at.x, at.y
            )
        };
        if self.rng.random() {
            let wall = self.wall_with_gap(beat, 1.0, radius / 2.0);
            self.keep_with_most_health("enemy to shoot", |it| wall.clone() + &enemy(center, it));
            return;
        }
        let margin = self.rng.random_range(MARGINS);
        let wall = self.wall_with_gap(beat, 1.0, margin + 0.2);
        let side = DVec2::X * if self.rng.random() { 1.0 } else { -1.0 };
        (0..12).any(|step| {
            let at = center + side * (radius + SHIP_RADIUS + 0.1 * f64::from(step));
            self.keep_if_flown("enemy to pass", &(wall.clone() + &enemy(at, 9000)))
        });
    }

    /// Divides the corridor, and closes the far end of the side that the run does not take.
    fn fork(&mut self, beat: f64) -> f64 {
        let end_beat = (beat + self.rng.random_range(2.0..9.0)).min(LENGTH_BEATS - 1.5);
        let depth = (end_beat - beat) / self.beats_in(1.0) + 1.0;
        let [min, max] = self.swept_box(beat, depth);
        let is_run_on_right = min.x > -max.x;
        let [divider_x, far_x] =
            if is_run_on_right { [min.x - 0.6, -12.0] } else { [max.x + 0.6, 12.0] };
        let width = (far_x - divider_x).abs();
        if divider_x.abs() > 9.0 {
            return beat;
        }

        let across = |a: f64, b: f64| [dvec2(a.min(b), -5.0), dvec2(a.max(b), 15.0)];
        let divider = block(beat, across(divider_x - 0.5, divider_x + 0.5), depth, "");
        let dead_end = match self.rng.random_range(0..3) {
            0 => block(end_beat, across(divider_x, far_x), 1.0, ""),
            1 => block(end_beat, across(divider_x, far_x), 1.0, "health = 90"),
            _ => String::from_iter((0..(width / 2.0) as u32).flat_map(|column| {
                let x = divider_x + (far_x - divider_x).signum() * (1.4 + 2.0 * f64::from(column));
                [1.0, 3.0, 5.0, 7.0, 9.0].map(|y| {
                    format!("[[enemy]]\nbeat = {end_beat}\nkind = 'tough'\nx = {x}\ny = {y}\n")
                })
            })),
        };
        let is_kind_new = dead_end.contains("tough") && !self.text.contains("[kind.tough]");
        let kind = "[kind.tough]\nmodel = 'mine'\nradius = 1.2\nhealth = 200\n";
        let tables = divider + &dead_end + if is_kind_new { kind } else { "" };
        if self.keep_if_flown("fork", &tables) { end_beat } else { beat }
    }

    fn wall_of_own_team(&mut self, beat: f64) {
        let team = self.track[(beat * TICKS_PER_BEAT) as usize].1.name();
        let corners = [dvec2(-12.0, 0.0), dvec2(12.0, 10.0)];
        self.keep_if_flown("team wall", &block(beat, corners, 1.0, &format!("team = '{team}'")));
    }

    /// Adds a gem that sets a flag, or the next time a wall that only this flag takes away.
    fn flag(&mut self, beat: f64) {
        if let Some(flag) = self.last_flag.take() {
            let corners = [dvec2(-12.0, 0.0), dvec2(12.0, 10.0)];
            self.keep_if_flown("flag", &block(beat, corners, 1.0, &format!("unless = '{flag}'")));
            return;
        }
        let flag = format!("f{}", self.pieces.len());
        let DVec2 { x, y } = self.track[(beat * TICKS_PER_BEAT) as usize].0;
        let gem =
            format!("[[pickup]]\nbeat = {beat}\nkind = 'gem'\nx = {x}\ny = {y}\nsets = '{flag}'\n");
        self.last_flag = self.keep_if_flown("gem", &gem).then_some(flag);
    }
}

/// Returns the table of a box between two corners, with any more `keys`.
fn block(beat: f64, [min, max]: [DVec2; 2], depth: f64, keys: &str) -> String {
    let (x, y, size) = (min.x.midpoint(max.x), min.y, max - min);
    let mut table = format!("[[obstacle]]\nbeat = {beat}\nx = {x}\ny = {y}\ndepth = {depth}\n");
    writeln!(table, "width = {}\nheight = {}\n{keys}", size.x, size.y).unwrap();
    table
}

/// `PHASEWING_SOLVER_LEVELS=1000` tries that many, for the figure in `docs/level-tools.md`.
#[test]
fn the_solver_finds_99_in_100_routes_and_never_denies_one() {
    let count = std::env::var("PHASEWING_SOLVER_LEVELS").map_or(100, |it| it.parse().unwrap());
    let try_level = |seed: u64| {
        let Builder { text, pieces, inputs, .. } = Builder::build(seed);
        let setup = setup_for_level(&text);
        assert!(is_cleared_without_a_hit(&setup, &inputs));
        assert!(find_impasse(&setup, Route::default()).is_none(), "level {seed}:\n{text}");

        let solution = solve(&setup, |_| {});
        assert_eq!(solution.found_route(), is_cleared_without_a_hit(&setup, &solution.inputs));
        if !solution.found_route() {
            println!("level {seed}: {}", solution.summary(&setup.level));
        }
        (solution.found_route(), pieces)
    };
    let results: Vec<_> = (0..count).into_par_iter().map(try_level).collect();

    let found = results.iter().filter(|(is_found, _)| *is_found).count() as u64;
    println!("the solver found {found} of {count} routes");
    for piece in
        ["narrow gap", "sliding gap", "door", "enemy to shoot", "enemy to pass", "fork", "flag"]
    {
        let levels = results.iter().filter(|(_, pieces)| pieces.contains(&piece)).count() as u64;
        println!("{levels} levels have: {piece}");
        assert!(levels >= count / 10, "too few levels have: {piece}");
    }
    assert!(100 * found >= 99 * count);
}
