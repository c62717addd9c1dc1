//! The track as one strip: beats from left to right, in two panels.

use glam::{DVec2, Vec3Swizzles, dvec2};
use svg::Node;
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Title};

use super::text;
use crate::content::format::{Shape, Team};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, Level, Spot};
use crate::pilot::Solution;
use crate::sim::{Setup, Sim};

/// Pixels for each unit across or up the corridor.
const UNIT: f64 = 5.0;
pub const HEIGHT: f64 = 250.0;

/// One of the two views. Flying to the right, the ship's right is down the page.
pub struct Panel {
    top: f64,
    /// The axis of the corridor that it shows, and that axis's value at its top and bottom.
    axis: usize,
    span: [f64; 2],
}

pub const ABOVE: Panel = Panel { top: 36.0, axis: 0, span: [-CORRIDOR_HALF_WIDTH, CORRIDOR_HALF_WIDTH] };
pub const SIDE: Panel = Panel { top: 172.0, axis: 1, span: [CORRIDOR_HEIGHT, 0.0] };

impl Panel {
    fn height(&self) -> f64 {
        (self.span[1] - self.span[0]).abs() * UNIT
    }

    pub fn middle(&self) -> f64 {
        self.top + self.height() / 2.0
    }

    /// What lies outside the corridor is drawn at its edge.
    fn y(&self, point: DVec2) -> f64 {
        tidy(
            self.top
                + ((point[self.axis] - self.span[0]) / (self.span[1] - self.span[0])).clamp(0.0, 1.0) * self.height(),
        )
    }
}

fn tidy(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", tidy(width)).set("height", tidy(height))
}

struct Strip<'a> {
    level: &'a Level,
    group: Group,
    /// Pixels for each beat.
    scale: f64,
    /// Where each line of the file starts.
    line_starts: Vec<usize>,
}

pub fn draw(setup: &Setup, solution: Option<&Solution>, end: f64, scale: f64) -> Group {
    let level = &*setup.level;
    let line_starts = level.source.text.match_indices('\n').map(|(index, _)| index).collect();
    let mut strip = Strip { level, group: Group::new(), scale, line_starts };
    strip.rule(end);
    strip.things();
    if let Some(solution) = solution {
        strip.route(setup, solution);
    }
    strip.group
}

impl Strip<'_> {
    fn x(&self, beat: f64) -> f64 {
        tidy(beat * self.scale)
    }

    fn across(&mut self, beat: f64, class: &str) {
        for panel in [ABOVE, SIDE] {
            let line = Line::new()
                .set("x1", self.x(beat))
                .set("x2", self.x(beat))
                .set("y1", panel.top)
                .set("y2", panel.top + panel.height());
            self.group.append(line.set("class", class));
        }
    }

    fn mark(&mut self, beat: f64, words: &str) {
        self.across(beat, "mark moving");
        self.group.append(text(words, self.x(beat) + 3.0, SIDE.top + SIDE.height() + 13.0));
    }

    /// The corridor, and a line for every beat if there is room.
    fn rule(&mut self, end: f64) {
        for panel in [ABOVE, SIDE] {
            self.group.append(rectangle(0.0, panel.top, self.x(end), panel.height()).set("class", "corridor"));
        }
        let step = ((12.0 / self.scale).ceil() as u32).next_power_of_two();
        for beat in (0..=end as u32).step_by(step as usize) {
            self.across(beat.into(), if beat % (4 * step) == 0 { "bar" } else { "beat" });
            if beat % (4 * step) == 0 {
                self.group.append(text(&beat.to_string(), self.x(beat.into()) + 2.0, ABOVE.top - 5.0));
            }
        }
    }

    fn thing(&self, what: &str, spot: &Spot, class: String) -> Group {
        let line = self.line_starts.partition_point(|start| *start < spot.span.start) + 1;
        Group::new()
            .set("class", class)
            .add(Title::new(format!("{what} at beat {}, line {line}", tidy(spot.beat * 10.0) / 10.0)))
    }

    /// What moves is dashed, and drawn where it is as the ship arrives.
    fn things(&mut self) {
        let level = self.level;
        let class = |team: Team, is_hollow: bool, is_still: bool| {
            format!(
                "{} {} {}",
                team.name(),
                if is_hollow { "hollow" } else { "thing" },
                if is_still { "" } else { "moving" }
            )
        };
        for obstacle in &level.obstacles {
            let (spot, form, pose) = (&obstacle.spot, &obstacle.form, obstacle.pose(obstacle.spot.beat));
            let (turn, half) = (DVec2::from_angle(pose.angle).abs(), form.size.xy() * pose.scale / 2.0);
            let reach = dvec2(turn.dot(half), turn.dot(dvec2(half.y, half.x)));
            let beats = level.track.beats(form.size.z / level.track.speed(spot.beat));
            let is_hollow = matches!(form.shape, Shape::Arch | Shape::Ring);
            let name = format!("{} {:?}", spot.team.name(), form.shape).to_lowercase();
            let mut group = self.thing(&name, spot, class(spot.team, is_hollow, obstacle.is_still()));
            for panel in [ABOVE, SIDE] {
                let [from, to] = [pose.center - reach, pose.center + reach].map(|corner| panel.y(corner));
                group.append(rectangle(self.x(spot.beat), from.min(to), self.x(beats).max(3.0), (to - from).abs()));
            }
            self.group.append(group);
        }
        for enemy in &level.enemies {
            let (spot, place) = (&enemy.spot, enemy.spot.moved(&enemy.motion, enemy.spot.beat));
            let mut group = self.thing(
                &format!("{} enemy", spot.team.name()),
                spot,
                class(spot.team, false, enemy.motion.is_still()),
            );
            for panel in [ABOVE, SIDE] {
                group.append(self.circle(spot.beat, panel.y(place), enemy.craft.radius * UNIT * 0.7));
                if enemy.hold > 0.0 {
                    group.append(
                        rectangle(self.x(spot.beat), panel.y(place), self.x(enemy.hold), 0.1)
                            .set("stroke-dasharray", "1 4"),
                    );
                }
            }
            self.group.append(group);
        }
        for pickup in &level.pickups {
            let group = self.thing(&format!("{:?}", *pickup.what).to_lowercase(), &pickup.spot, "prize".to_owned());
            let dots = [ABOVE, SIDE].map(|panel| self.circle(pickup.spot.beat, panel.y(pickup.spot.position), 2.5));
            self.group.append(dots.into_iter().fold(group, Group::add));
        }
        for checkpoint in &level.checkpoints {
            self.mark(checkpoint.spot.beat, "checkpoint");
        }
        for (beat, words) in level.cues.iter().filter_map(|cue| Some((cue.spot.beat, cue.text.as_ref()?))) {
            self.group.append(text(words, self.x(beat), ABOVE.top - 19.0));
        }
        self.mark(level.length, &level.boss.as_ref().map_or("end".to_owned(), |boss| format!("boss: {}", boss.name)));
    }

    fn circle(&self, beat: f64, y: f64, radius: f64) -> Circle {
        Circle::new().set("cx", self.x(beat)).set("cy", y).set("r", tidy(radius))
    }

    fn route(&mut self, setup: &Setup, solution: &Solution) {
        let mut sim = Sim::new(setup.clone());
        let mut legs = vec![(sim.ship().team, vec![(0.0, sim.ship().position)])];
        for input in &solution.inputs {
            sim.step(*input);
            let (point, last) = ((self.x(sim.now().beat), sim.ship().position), legs.len() - 1);
            let (team, points) = &mut legs[last];
            if sim.ship().team != *team {
                points.push(point);
                legs.push((sim.ship().team, vec![point]));
            } else if point.0 - points[points.len() - 1].0 >= 2.0 {
                points.push(point);
            }
        }
        for (panel, (team, points)) in [ABOVE, SIDE].iter().flat_map(|panel| legs.iter().map(move |leg| (panel, leg))) {
            let points: Vec<String> = points.iter().map(|(x, place)| format!("{x},{}", panel.y(*place))).collect();
            self.group
                .append(Polyline::new().set("class", format!("{} route", team.name())).set("points", points.join(" ")));
        }
        if !solution.is_route() {
            for panel in [ABOVE, SIDE] {
                self.group
                    .append(self.circle(sim.now().beat, panel.y(sim.ship().position), 9.0).set("class", "mark hollow"));
            }
        }
    }
}
