//! The title, over the autopilot flying the first stage.

use std::sync::Arc;

use glam::{Vec2, vec2, vec4};

use super::menu::Menu;
use super::pace::Pace;
use super::style::*;
use super::{Flight, FlightPlan, Gallery, Game, Screen, Step, Theatre};
use crate::content::Level;
use crate::failure::Failure;
use crate::pilot::{Autopilot, Pilot};
use crate::render::{Canvas, Output, Text};
use crate::sim::{Sim, Start};
use crate::storage::LevelRef;
use crate::view::View;

const FIRST_STAGE: &str = "first-light";

#[derive(Clone, Copy)]
enum Choice {
    Fly,
    LastRun,
    Gallery,
    Quit,
}

pub struct Title {
    level: Arc<Level>,
    sim: Sim,
    view: View,
    autopilot: Autopilot,
    pace: Pace,
    menu: Menu<Choice>,
}

impl Title {
    pub fn new(game: &Game) -> Result<Self, Failure> {
        let (level, _) = LevelRef::BuiltIn(FIRST_STAGE.to_owned()).load(&game.library)?;
        let sim = Sim::new(game.options.setup(level.clone(), &game.library, Start::default()));
        let last_run = game.home.last_replay().exists().then_some(("LAST RUN", Choice::LastRun));
        let items =
            [Some(("FLY", Choice::Fly)), last_run, Some(("GALLERY", Choice::Gallery)), Some(("QUIT", Choice::Quit))];
        Ok(Self {
            view: View::new(game.library.clone(), level.clone(), sim.snapshot()),
            autopilot: Autopilot::default(),
            pace: Pace::default(),
            menu: Menu::new(130.0, items.into_iter().flatten().collect()),
            level,
            sim,
        })
    }

    /// The step from another screen to this one.
    pub fn go(game: &mut Game) -> Step {
        let title = Self::new(game);
        go_or_tell(game, title)
    }
}

fn go_or_tell(game: &mut Game, screen: Result<impl Screen + 'static, Failure>) -> Step {
    match screen {
        Ok(screen) => Step::Go(Box::new(screen)),
        Err(failure) => {
            game.notices.note(failure.to_string().lines().next().unwrap_or_default().to_owned());
            Step::Stay
        }
    }
}

impl Screen for Title {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Step {
        for _ in 0..self.pace.ticks(seconds) {
            let input = self.autopilot.input(&self.sim);
            self.sim.step(input);
            self.view.tick(self.sim.snapshot(), self.sim.events());
            if self.sim.outcome().is_some() {
                self.reload(game);
            }
        }
        match self.menu.update(game) {
            Some(Choice::Fly) => {
                let plan = FlightPlan::of(LevelRef::BuiltIn(FIRST_STAGE.to_owned()));
                let watch = plan.watch();
                Step::Go(Box::new(Flight::new(game, plan, self.level.clone(), watch)))
            }
            Some(Choice::LastRun) => {
                let theatre = Theatre::of_last_run(game);
                go_or_tell(game, theatre)
            }
            Some(Choice::Gallery) => Step::Go(Box::new(Gallery::from_title(game))),
            Some(Choice::Quit) => Step::Quit,
            None => Step::Stay,
        }
    }

    fn draw(&mut self, game: &mut Game) {
        game.draw_scene(&self.view.scene(self.pace.share, Output::Window.aspect()), &Output::Window);
        game.overlay(|canvas| {
            let size = canvas.size();
            canvas.shade(
                vec2(0.0, size.y / 2.0 + 20.0),
                vec2(size.x, size.y / 2.0 + 130.0),
                [faded(NIGHT, 0.0), faded(NIGHT, 0.72)],
            );
            canvas.shade(vec2(0.0, size.y / 2.0 + 130.0), size, [faded(NIGHT, 0.72), faded(NIGHT, 0.85)]);
            logo(canvas, size / 2.0 - vec2(0.0, 255.0));
            self.menu.draw(canvas);
            legend(canvas, size / 2.0 + vec2(0.0, 322.0), &FLIGHT_KEYS);
        });
    }

    fn reload(&mut self, game: &mut Game) {
        match Self::new(game) {
            Ok(fresh) => {
                (self.level, self.sim, self.view, self.autopilot) =
                    (fresh.level, fresh.sim, fresh.view, fresh.autopilot)
            }
            Err(failure) => game.notices.in_assets = Some(failure),
        }
    }
}

/// Half in each team's colour.
fn logo(canvas: &mut Canvas<'_>, center: Vec2) {
    let halves = [("PHASE", ICE), ("WING", EMBER)];
    let mut pen = center - vec2(canvas.width_of("PHASEWING", heading(104.0, WHITE)) / 2.0 + 8.0, 0.0);
    for (text, color) in halves {
        let style = heading(104.0, color);
        let shadow = vec4(0.62, 0.08, 0.62, 1.0);
        for depth in (1..=6).rev() {
            let halo = if depth == 6 { NIGHT } else { faded(NIGHT, 0.0) };
            canvas.text(text, pen + vec2(0.5, 1.0) * depth as f32, Text { colors: [shadow; 2], halo, ..style });
        }
        canvas.text(text, pen, Text { halo: faded(NIGHT, 0.0), ..style });
        pen.x += canvas.width_of(text, style) + style.tracking * style.size;
    }
    rule(canvas, center + vec2(0.0, 60.0), vec2(900.0, 2.0), PINK);
}
