//! The card that describes a pack, a level or a run in a list: a picture, who made it, and scores.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};

use super::Game;
use super::card_area::CardAnchor;
use super::cards::{CONTENT_WIDTH, Card, EMPTY_HEIGHT, TO_RIGHT_END, body_style, draw_frame};
use super::style::*;
use crate::content::{Credits, Level};
use crate::render::{Align, DrawOptions, Output, TextStyle};
use crate::sim::{Sim, StartPoint};
use crate::storage::LevelRef;
use crate::view::View;

const PICTURE_SIZE: Vec2 = vec2(CONTENT_WIDTH, 176.0);
/// The picture has this many pixels to a unit of the canvas, which is sharp up to 1440 lines.
const PICTURE_PIXELS_PER_UNIT: f32 = 2.0;
const PICTURE_GAP: f32 = 20.0;
const FACT_HEIGHT: f32 = 28.0;
const FACT_LABEL_WIDTH: f32 = 170.0;
const ABOUT_LINE_HEIGHT: f32 = 20.0;
const MAX_ABOUT_LINES: usize = 4;
const MAX_FACTS: usize = 8;

/// The picture of the level that was last shown behind the menus. Cards share it with the title
/// screen, which draws it once it has loaded that level.
#[derive(Clone, Default)]
pub struct LevelPicture(Rc<RefCell<Option<(LevelRef, Output)>>>);

impl LevelPicture {
    /// Draws `level` from just before something that is about a third of the way through it.
    pub fn take(game: &mut Game, level_ref: &LevelRef, level: &Arc<Level>) {
        /// The picture is taken this many units before that thing, so that it fills the frame well.
        const DISTANCE_AHEAD: f64 = 26.0;

        let obstacle = level.obstacles.iter().find(|it| it.placement.beat >= level.length / 3.0);
        let beat = obstacle.map_or(level.length / 3.0, |obstacle| {
            level.track.beat_at_distance((obstacle.placement.distance - DISTANCE_AHEAD).max(0.0))
        });
        let start = StartPoint { beat: beat.min(level.length), ..StartPoint::default() };
        let snapshot = Sim::preview(game.options.run_setup(level.clone(), start));
        let view = View::frozen(game.library.clone(), level.clone(), snapshot, None);

        let size: UVec2 = (PICTURE_SIZE * PICTURE_PIXELS_PER_UNIT).as_uvec2();
        let picture = Output::offscreen(size);
        let scene = view.scene(1.0, picture.aspect());
        let quality = game.governor.settings().quality;
        game.renderer.draw(&scene, DrawOptions::still(&picture, quality));
        game.level_picture.0.replace(Some((level_ref.clone(), picture)));
    }
}

#[derive(Default)]
pub struct Listing {
    pub title: String,
    /// The level to show a picture of. It has to be the row's or the page's backdrop too.
    pub pictured_level: Option<LevelRef>,
    pub credits: Credits,
    /// Lines with a label on the left and a value on the right, such as a level and its score.
    pub facts: Vec<(String, String)>,
}

impl Listing {
    pub fn into_card(self, game: &Game) -> Card {
        let Self { title, pictured_level, credits, facts } = self;
        let makers = [("By", credits.author), ("Music", credits.artist)];
        let makers = makers.into_iter().filter_map(|(label, name)| Some((label.to_owned(), name?)));
        let facts = Vec::from_iter(makers.chain(facts).take(MAX_FACTS));
        let about = credits.about.unwrap_or_default().replace(char::is_whitespace, " ");
        let level_picture = game.level_picture.clone();

        Rc::new(move |canvas, column, _| {
            let about_style = TextStyle { tracking: 0.03, ..TextStyle::new(13.0, MUTED) };
            let mut about_lines = canvas.wrap(&about, about_style, CONTENT_WIDTH);
            about_lines.retain(|line| !line.is_empty());
            if about_lines.len() > MAX_ABOUT_LINES {
                about_lines.truncate(MAX_ABOUT_LINES);
                about_lines[MAX_ABOUT_LINES - 1].push('…');
            }
            let picture_height =
                if pictured_level.is_some() { PICTURE_SIZE.y + PICTURE_GAP } else { 0.0 };
            let about_height = (ABOUT_LINE_HEIGHT * about_lines.len() as f32 + 6.0)
                * f32::from(!about_lines.is_empty());
            let height =
                EMPTY_HEIGHT + picture_height + about_height + FACT_HEIGHT * facts.len() as f32;
            let mut left = draw_frame(canvas, column, CardAnchor::Middle, height, &title);

            if let Some(level) = &pictured_level {
                let top_left = left + vec2(0.0, PICTURE_GAP);
                canvas.gradient_rect(top_left, top_left + PICTURE_SIZE, [NIGHT, faded(PINK, 0.2)]);
                if let Some((_, picture)) =
                    level_picture.0.borrow().as_ref().filter(|it| it.0 == *level)
                {
                    canvas.picture(picture, top_left, PICTURE_SIZE);
                }
            }
            left.y += picture_height;
            for (index, line) in (1..).zip(&about_lines) {
                canvas.text(
                    line,
                    left + vec2(0.0, 4.0 + ABOUT_LINE_HEIGHT * index as f32),
                    about_style,
                );
            }
            left.y += about_height;
            for (label, value) in &facts {
                left.y += FACT_HEIGHT;
                let value_style = body_style(14.0, WHITE).aligned(Align::Right);
                let label_width = canvas.text_width(&label.to_uppercase(), label_style(11.0, ICE));
                let value_width = CONTENT_WIDTH - label_width.min(FACT_LABEL_WIDTH) - PICTURE_GAP;
                canvas.text_fitted(value, left + TO_RIGHT_END, value_style, value_width);
                let used_width =
                    canvas.text_width(value, value_style).min(value_width) + PICTURE_GAP;
                let label_room = CONTENT_WIDTH - used_width;
                canvas.text_fitted(&label.to_uppercase(), left, label_style(11.0, ICE), label_room);
            }
        })
    }
}
