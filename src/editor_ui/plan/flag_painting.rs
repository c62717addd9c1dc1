//! Draws flags on the plan: a pennant where each is set, a dot of its colour on what depends on
//! it, and lines between the two for a flag that the designer is looking at.

use egui_macroquad::egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::MAX_DRAWN_INSTANCES;
use crate::content::FlagSet;
use crate::editor::{FlagRole, ObjectInstance};
use crate::editor_ui::Editor;
use crate::editor_ui::painting::{SMALL_FONT, flag_color};
use crate::screens::panels::NIGHT;

const POLE_HEIGHT: f32 = 17.0;
const PENNANT_SIZE: f32 = 8.0;
/// The dot on a thing that depends on a flag is filled for `when`, and hollow for `unless`.
const DOT_RADIUS: f32 = 3.0;
/// No more objects than this are joined to a flag by lines.
const MAX_LINKS: usize = 64;

impl Editor {
    pub(super) fn draw_flags_on_plan(&self, painter: &Painter) {
        let draft = &self.session.draft;
        if draft.level.flags.is_empty() {
            return;
        }
        let rects: Vec<_> = self.plan.clickable_rects(draft).take(MAX_DRAWN_INSTANCES).collect();
        let hovered = self.hovered_flag.map_or(FlagSet::default(), FlagSet::of);
        for flag in (self.flags_of_selection() | hovered).iter() {
            self.draw_links(painter, flag, &rects);
        }

        let mut last_formation = None;
        for &(instance, rect) in &rects {
            let placement = &instance.placement;
            let dependencies = [FlagRole::When, FlagRole::Unless]
                .into_iter()
                .flat_map(|role| role.flags_of(placement).iter().map(move |flag| (role, flag)));
            for (index, (role, flag)) in dependencies.enumerate() {
                let center = rect.left_top() + vec2(index as f32 * 2.5 * DOT_RADIUS, 0.0);
                let color = flag_color(flag);
                let fill = if role == FlagRole::When { color } else { NIGHT };
                painter.circle(center, DOT_RADIUS, fill, Stroke::new(1.0, color));
            }

            // A formation sets its flag as one.
            if let Some(flag) = placement.sets.iter().next()
                && last_formation.replace(placement.formation_id) != Some(placement.formation_id)
            {
                draw_pennant(painter, rect.center(), flag, &draft.level.flags[flag]);
            }
        }
    }

    /// The flags that the selection sets or depends on.
    pub(in crate::editor_ui) fn flags_of_selection(&self) -> FlagSet {
        let mut flags = FlagSet::default();
        for instance in &self.session.draft.instances {
            let own = instance.placement.sets | instance.placement.condition.flags();
            if !own.is_empty() && self.session.is_selected(instance) {
                flags |= own;
            }
        }
        flags
    }

    /// Joins the first thing that sets a flag to each object that depends on it. Either end may be
    /// out of sight.
    fn draw_links(&self, painter: &Painter, flag: usize, rects: &[(&ObjectInstance, Rect)]) {
        let draft = &self.session.draft;
        let anchor = |instance: &ObjectInstance| {
            let is_match = |other: &ObjectInstance| match &instance.placed_by {
                Some(place) if instance.placement.sets.is_empty() => other.table == *place,
                _ => std::ptr::eq(other, instance),
            };
            match rects.iter().find(|(other, _)| is_match(other)) {
                Some((_, rect)) => rect.left_center(),
                None => self.plan.project(instance.placement.beat, instance.placement.position),
            }
        };
        let Some(setter) = FlagRole::Sets.instances(draft, flag).next() else { return };
        let dependents =
            FlagRole::When.instances(draft, flag).chain(FlagRole::Unless.instances(draft, flag));
        for dependent in dependents.take(MAX_LINKS) {
            let stroke = Stroke::new(1.0, flag_color(flag).gamma_multiply(0.8));
            painter.line_segment([anchor(setter), anchor(dependent)], stroke);
        }
    }
}

fn draw_pennant(painter: &Painter, foot: Pos2, flag: usize, name: &str) {
    let color = flag_color(flag);
    let top = foot - vec2(0.0, POLE_HEIGHT);
    painter.line_segment([foot, top], Stroke::new(1.0, color));
    let tip = top + vec2(PENNANT_SIZE, PENNANT_SIZE / 2.0);
    let cloth = vec![top, tip, top + vec2(0.0, PENNANT_SIZE)];
    painter.add(Shape::convex_polygon(cloth, color, Stroke::NONE));
    painter.text(tip + vec2(3.0, 0.0), Align2::LEFT_CENTER, name, SMALL_FONT, color);
}
