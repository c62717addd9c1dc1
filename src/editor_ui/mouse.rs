//! Handles clicks, drags and the wheel, which work alike in the view and on the plan.

use std::sync::Arc;

use egui_macroquad::egui::{self, Pos2, Rect};
use macroquad::miniquad::MouseButton;

use super::Editor;
use super::input::Modifiers;
use super::inspector::InspectorTab;
use super::object_drag::{GrabbedPart, ObjectDrag};
use super::path_handles::PointDrag;
use super::regions::Region;
use crate::editor::{Draft, ObjectInstance, ObjectKind, PathPoint, TomlPath, timing};

/// A press becomes a drag once the pointer has moved this many points.
const DRAG_THRESHOLD: f32 = 5.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;

/// The state of the mouse.
#[derive(Default)]
pub struct Pointer {
    pub position: Pos2,
    drag: Option<Drag>,
    last_press_position: Pos2,
    /// The time of the last press, in seconds on egui's clock.
    last_press_time: f64,
}

/// A mouse button that is held down. If it is released without moving, it was a click.
struct Drag {
    /// The region in which the button was pressed.
    region: Region,
    start: Pos2,
    /// Whether the pointer has ever been as far as [`DRAG_THRESHOLD`] from `start`.
    has_moved: bool,
    action: DragAction,
}

enum DragAction {
    /// Moves the cursor along the ruler or the overview.
    Scrub,
    /// Slides the song along the beats. This holds the draft from when the drag began.
    SlideSong(Arc<Draft>),
    /// Turns the free camera.
    Orbit,
    /// Moves the free camera sideways, or scrolls the plan.
    Pan,
    /// Selects the objects in a box, in addition to `already_selected`.
    BoxSelect { already_selected: Vec<TomlPath> },
    /// Moves the selection, or resizes it.
    Object(Box<ObjectDrag>),
    /// Moves a point of a path.
    Point(Box<PointDrag>),
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// The selection box that is being dragged out in `region`, if there is one.
    pub fn selection_box_in(&self, region: Region) -> Option<Rect> {
        let drag = self.drag.as_ref()?;
        let is_box = matches!(drag.action, DragAction::BoxSelect { .. });
        (is_box && drag.has_moved && drag.region == region)
            .then(|| Rect::from_two_pos(drag.start, self.position))
    }

    /// The point of a path that is being dragged, as it was when the drag began.
    pub fn dragged_point(&self) -> Option<&PathPoint> {
        match &self.drag.as_ref()?.action {
            DragAction::Point(drag) => Some(&drag.point),
            _ => None,
        }
    }

    /// Records a press, and returns whether it is the second of a double click.
    fn record_press(&mut self, position: Pos2, time: f64) -> bool {
        let is_double_click = self.last_press_position.distance(position) < DRAG_THRESHOLD
            && time - self.last_press_time < DOUBLE_CLICK_SECONDS;
        self.position = position;
        self.last_press_position = position;
        self.last_press_time = time;
        is_double_click
    }
}

impl Editor {
    pub(super) fn handle_button_press(
        &mut self,
        button: MouseButton,
        point: Pos2,
        modifiers: Modifiers,
        context: &egui::Context,
    ) {
        let Some(region) = self.region_at(point) else { return };
        if self.pointer.is_dragging() {
            return;
        }

        // A press outside egui's widgets ends any typing in them.
        context.memory_mut(egui::Memory::stop_text_input);
        self.focused_widget = None;
        self.session.end_undo_step();

        let is_double_click = self.pointer.record_press(point, context.input(|input| input.time));
        let action = match (button, region) {
            (MouseButton::Left, Region::Ruler | Region::Overview) => Some(DragAction::Scrub),
            (MouseButton::Left, Region::Song) => {
                self.is_playing = false;
                Some(DragAction::SlideSong(self.session.draft.clone()))
            }
            (MouseButton::Left, _) if self.active_template.is_some() => {
                self.place_template(region, point, modifiers)
            }
            (MouseButton::Left, _) => self.grab_at(region, point, modifiers, is_double_click),
            (MouseButton::Right, Region::View) => Some(DragAction::Orbit),
            _ => Some(DragAction::Pan),
        };
        self.pointer.drag =
            action.map(|action| Drag { region, start: point, has_moved: false, action });
        // Scrubbing moves the cursor at once, before the pointer moves.
        self.handle_pointer_move(point);
    }

    /// Adds an object from the active template, and starts to drag it. With Shift, the template
    /// stays active.
    fn place_template(
        &mut self,
        region: Region,
        point: Pos2,
        modifiers: Modifiers,
    ) -> Option<DragAction> {
        let center = self.template_center(region, point)?;
        let template = self.active_template.as_ref()?;
        let edits = template.edits_to_place(&self.session.draft, center);
        self.plan.lanes.reveal(template.kind);
        self.commit(&edits);
        if !modifiers.shift {
            self.active_template = None;
        }
        self.inspector_tab = InspectorTab::Selection;
        self.cursor_beat = center.z;
        self.is_playing = false;

        let drag =
            self.start_object_drag(region, point, self.session.first_selected_instance()?)?;
        Some(DragAction::Object(drag))
    }

    /// Handles a press of the left button on a handle, an object or empty space.
    fn grab_at(
        &mut self,
        region: Region,
        point: Pos2,
        modifiers: Modifiers,
        is_double_click: bool,
    ) -> Option<DragAction> {
        if let Some(handle) = self.resize_handle_at(region, point) {
            let mut drag = self.start_object_drag(region, point, self.resizable_instance()?)?;
            drag.part = GrabbedPart::Handle(handle);
            return Some(DragAction::Object(drag));
        }

        if region == Region::View
            && let Some(drag) = self.start_point_drag(point, modifiers.shift)
        {
            self.is_playing = false;
            return Some(DragAction::Point(Box::new(drag)));
        }

        let draft = self.session.draft.clone();
        let extends_selection = modifiers.shift || modifiers.ctrl;
        let mut hits = self.edit_region(region).instances_at(&draft, point);

        let moves_in_depth = |hit: &&&ObjectInstance| {
            (hit.flyer().is_some() || hit.kind == ObjectKind::BossPart)
                && self.session.selection.iter().eq([&hit.table])
        };
        if region == Region::View
            && modifiers.shift
            && let Some(instance) = hits.iter().find(moves_in_depth)
        {
            self.is_playing = false;
            let mut drag = self.start_object_drag(region, point, instance)?;
            drag.part = GrabbedPart::Depth(point);
            return Some(DragAction::Object(drag));
        }

        // A selected object is grabbed even if it is behind others. The list is rotated to start
        // with it, so that repeated clicks go through all of the objects in turn.
        let selected_hit = hits.iter().position(|hit| self.session.is_selected(hit));
        let grabs_selection = selected_hit.is_some() && !extends_selection;
        if let Some(index) = selected_hit.filter(|_| grabs_selection) {
            hits.rotate_left(index);
        }

        // Scenery is all over the view, so it counts as empty space until a click has selected it.
        let grabbed = hits.first().filter(|hit| grabs_selection || !is_scenery(hit));
        let Some(&instance) = grabbed else {
            let mut already_selected = Vec::new();
            if extends_selection {
                already_selected.extend(self.session.selection.iter().cloned());
            }
            return Some(DragAction::BoxSelect { already_selected });
        };

        self.is_playing = false;
        let table = instance.top_level_table().clone();
        if extends_selection {
            let toggled = &self.session.selection ^ &[table].into();
            self.select(toggled);
            return None;
        }
        if region == Region::Plan {
            self.cursor_beat = instance.placement.beat;
        }

        // Pressing on the selection must not change it yet, because it may be about to be dragged.
        let mut select_on_click = None;
        if is_double_click && instance.placed_by.is_some() {
            self.select([instance.table.clone()]);
        } else if !grabs_selection {
            self.select([table]);
        } else if self.session.selection.len() > 1 {
            select_on_click = Some(table);
        } else if !is_double_click {
            select_on_click = next_object_behind(instance, &hits);
        }

        let mut drag = self.start_object_drag(region, point, instance)?;
        drag.select_on_click = select_on_click;
        if let Some(end) = self.bar_end_of(instance, region, point) {
            drag.part = GrabbedPart::BarEnd(end);
        }
        Some(DragAction::Object(drag))
    }

    pub(super) fn handle_pointer_move(&mut self, point: Pos2) {
        let delta = point - self.pointer.position;
        self.pointer.position = point;
        let Some(mut drag) = self.pointer.drag.take() else { return };
        drag.has_moved |= point.distance(drag.start) >= DRAG_THRESHOLD;

        match &drag.action {
            DragAction::Scrub => self.scrub(drag.region, point.x),
            DragAction::Orbit => self.viewport.orbit(delta),
            DragAction::Pan if drag.region == Region::View => self.viewport.pan(delta),
            DragAction::Pan => self.plan.scroll(-delta.x, self.max_cursor_beat()),
            _ if !drag.has_moved => {}
            DragAction::SlideSong(base) => {
                let [from, to] = [drag.start.x, point.x].map(|x| self.plan.x_to_beat(x));
                self.session.apply_to(base, &[timing::slide_song(base, from, to)]);
            }
            DragAction::BoxSelect { already_selected } => {
                let selection_box = Rect::from_two_pos(drag.start, point);
                self.select_in_box(drag.region, selection_box, already_selected);
            }
            DragAction::Object(object) => {
                self.drag_object(object, drag.region, ignore_small_movement(drag.start, point));
            }
            DragAction::Point(held) => {
                self.drag_point(held, drag.start, ignore_small_movement(drag.start, point));
            }
        }
        self.pointer.drag = Some(drag);
    }

    fn scrub(&mut self, region: Region, x: f32) {
        let plan_rect = self.plan.rect;
        if region == Region::Overview {
            let fraction = (x - plan_rect.left()) / plan_rect.width();
            self.seek((f64::from(fraction) * self.max_cursor_beat()).round());
        } else if plan_rect.x_range().contains(x) {
            self.move_cursor_to_plan_x(x);
        } else {
            // Dragging past an end of the ruler steps the cursor that way, which scrolls the plan.
            self.step_cursor(x - plan_rect.center().x, Modifiers::default());
        }
    }

    /// Moves the cursor to the nearest beat of the grid, without scrolling the plan.
    fn move_cursor_to_plan_x(&mut self, x: f32) {
        let beat = self.snap.round_beat(self.plan.x_to_beat(x));
        self.cursor_beat = beat.clamp(0.0, self.max_cursor_beat());
    }

    fn select_in_box(&mut self, region: Region, selection_box: Rect, also_select: &[TomlPath]) {
        let draft = self.session.draft.clone();
        let mut caught = self.edit_region(region).instances_in(&draft, selection_box);
        // A box round a stretch of track is meant for the objects on it, not the scenery beside it.
        if !caught.iter().all(|instance| is_scenery(instance)) {
            caught.retain(|instance| !is_scenery(instance));
        }
        let tables = caught.into_iter().map(ObjectInstance::top_level_table);
        self.select(tables.chain(also_select).cloned());
    }

    pub(super) fn handle_button_release(&mut self) {
        let Some(drag) = self.pointer.drag.take() else { return };
        self.session.end_undo_step();
        if drag.has_moved {
            return;
        }

        // The pointer did not move, so this was a click.
        match drag.action {
            DragAction::Scrub => {}
            DragAction::SlideSong(_) => self.move_cursor_to_plan_x(drag.start.x),
            DragAction::Orbit if self.active_template.is_none() => self.remove_point_at(drag.start),
            DragAction::Orbit | DragAction::Pan => self.active_template = None,
            DragAction::Point(held) => self.seek(held.level_beat),
            DragAction::BoxSelect { already_selected } => {
                self.click_empty_space(drag.region, drag.start, already_selected);
            }
            DragAction::Object(object) => {
                if let Some(table) = object.select_on_click {
                    self.select([table]);
                }
            }
        }
    }

    /// Selects only `already_selected` and any scenery at `point`. On the plan, it also moves the
    /// cursor there.
    fn click_empty_space(&mut self, region: Region, point: Pos2, already_selected: Vec<TomlPath>) {
        self.session.selection = already_selected.into_iter().collect();
        let hits = self.edit_region(region).instances_at(&self.session.draft, point);
        if let Some(scenery) = hits.first() {
            self.session.selection.insert(scenery.top_level_table().clone());
            self.inspector_tab = InspectorTab::Selection;
        }
        if region == Region::Plan {
            self.move_cursor_to_plan_x(point.x);
        }
    }

    /// Ends the drag, and puts back whatever it has moved or resized.
    pub(super) fn cancel_drag(&mut self) {
        self.pointer.drag = None;
        self.session.cancel_undo_step();
    }

    pub(super) fn handle_wheel(&mut self, notches: f32, modifiers: Modifiers) {
        if self.pointer.is_dragging() {
            return;
        }
        match self.region_at(self.pointer.position) {
            Some(Region::View) if modifiers.ctrl => self.viewport.zoom(notches),
            Some(_) if modifiers.ctrl => self.plan.zoom(notches, self.pointer.position.x),
            Some(_) => self.step_cursor(notches, modifiers),
            None => {}
        }
    }
}

fn is_scenery(instance: &ObjectInstance) -> bool {
    instance.kind == ObjectKind::Scenery
}

/// The first of `hits` that is a different object from `current`. It is scenery only if `current`
/// is too.
fn next_object_behind(current: &ObjectInstance, hits: &[&ObjectInstance]) -> Option<TomlPath> {
    hits.iter()
        .filter(|hit| is_scenery(current) || !is_scenery(hit))
        .map(|hit| hit.top_level_table())
        .find(|table| *table != current.top_level_table())
        .cloned()
}

/// Keeps each axis of `point` at `start` until it has moved by [`DRAG_THRESHOLD`], so that a drag
/// along one axis does not disturb the other.
fn ignore_small_movement(start: Pos2, point: Pos2) -> Pos2 {
    let axis =
        |start: f32, end: f32| if (end - start).abs() < DRAG_THRESHOLD { start } else { end };
    egui::pos2(axis(start.x, point.x), axis(start.y, point.y))
}
