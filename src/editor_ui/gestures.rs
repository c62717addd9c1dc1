//! Clicking and dragging, which work alike in the view and on the plan. Positions are (x, y, beat).

use std::sync::Arc;

use egui_macroquad::egui::{self, Pos2, Rect};
use glam::DVec3;
use macroquad::miniquad::MouseButton;

use super::Editor;
use super::input::Held;
use crate::editor::{Draft, Kind, Path, Piece, actions};

/// A drag leaves an axis of the screen alone until it has gone this many points along it.
const SLACK: f32 = 5.0;
const HANDLE_REACH: f32 = 6.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;

/// A picture of the level that can be pointed at.
pub trait Surface {
    /// What lies under a point, the likeliest first.
    fn hits<'a>(&self, draft: &'a Draft, at: Pos2) -> Vec<&'a Piece>;

    fn within<'a>(&self, draft: &'a Draft, band: Rect) -> Vec<&'a Piece>;

    /// A point in the level, level with `piece` or else with the cursor. An axis that is not shown is NaN.
    fn locate(&self, draft: &Draft, at: Pos2, piece: Option<&Piece>) -> Option<DVec3>;

    /// Those that resize an obstacle, if it is in sight.
    fn handles(&self, draft: &Draft, piece: &Piece) -> Vec<Handle>;
}

#[derive(Clone, Copy)]
pub struct Handle {
    pub at: Pos2,
    /// Which sides it pulls, and how they are turned.
    pub sides: DVec3,
    pub angle: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    View,
    Plan,
    Ruler,
    Overview,
}

enum Grip {
    Scrub,
    Turn,
    Slide,
    /// With what was selected before, and stays so.
    Band(Vec<Path>),
    Thing(Box<Grasp>),
}

struct Grasp {
    base: Arc<Draft>,
    piece: Piece,
    origin: DVec3,
    handle: Option<Handle>,
    /// What is selected if this turns out to be a click.
    on_click: Option<Path>,
}

struct Drag {
    zone: Zone,
    from: Pos2,
    has_moved: bool,
    grip: Grip,
}

#[derive(Default)]
pub struct Pointer {
    pub at: Pos2,
    drag: Option<Drag>,
    /// Where and when.
    last_press: (Pos2, f64),
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn band_in(&self, zone: Zone) -> Option<Rect> {
        let drag = self
            .drag
            .as_ref()
            .filter(|drag| drag.zone == zone && matches!(drag.grip, Grip::Band(_)))?;
        drag.has_moved.then(|| Rect::from_two_pos(drag.from, self.at))
    }
}

impl Editor {
    pub(super) fn zone_at(&self, at: Pos2) -> Option<Zone> {
        let zones = [
            (Zone::View, self.viewport.rect),
            (Zone::Overview, self.chart.overview()),
            (Zone::Ruler, self.chart.ruler()),
            (Zone::Plan, self.chart.rect),
        ];
        zones.into_iter().find(|(_, rect)| rect.contains(at)).map(|(zone, _)| zone)
    }

    pub(super) fn surface(&self, zone: Zone) -> Box<dyn Surface> {
        match zone {
            Zone::View => Box::new(self.viewport.sight(&self.session.draft.level, self.cursor)),
            _ => Box::new(self.chart),
        }
    }

    /// The copy of the one selected obstacle that has the handles: the first from the cursor on, or else the last.
    pub(super) fn resizable(&self) -> Option<&Piece> {
        let table = self.session.selection.first().filter(|_| self.session.selection.len() == 1)?;
        let copies = || self.session.draft.pieces_of(table).filter(|piece| piece.table == *table);
        let is_resizable = Kind::at(table) == Some(Kind::Obstacle)
            && self.stamp.is_none()
            && self.session.draft.is_valid;
        copies()
            .find(|piece| piece.end >= self.cursor)
            .or_else(|| copies().last())
            .filter(|_| is_resizable)
    }

    pub(super) fn handle_at(&self, zone: Zone, at: Pos2) -> Option<Handle> {
        let handles = self.surface(zone).handles(&self.session.draft, self.resizable()?);
        handles.into_iter().find(|handle| handle.at.distance(at) <= HANDLE_REACH)
    }

    /// Where the stamp that is held would land.
    pub(super) fn landing(&self, zone: Zone, at: Pos2) -> Option<DVec3> {
        let pointed = self.surface(zone).locate(&self.session.draft, at, None)?;
        Some(self.stamp.as_ref()?.landing(pointed, self.snap))
    }

    pub(super) fn press(
        &mut self,
        button: MouseButton,
        at: Pos2,
        held: Held,
        context: &egui::Context,
    ) {
        let Some(zone) = self.zone_at(at).filter(|_| !self.pointer.is_dragging()) else { return };
        context.memory_mut(egui::Memory::stop_text_input);
        self.session.end_step();
        let now = context.input(|input| input.time);
        let (last_at, last_time) = std::mem::replace(&mut self.pointer.last_press, (at, now));
        let is_double = last_at.distance(at) < SLACK && now - last_time < DOUBLE_CLICK_SECONDS;
        let grip = match (button, zone) {
            (MouseButton::Left, Zone::Ruler | Zone::Overview) => Some(Grip::Scrub),
            (MouseButton::Left, _) if self.stamp.is_some() => self.lay_down(zone, at, held),
            (MouseButton::Left, _) => self.take_hold(zone, at, held, is_double),
            (MouseButton::Right, Zone::View) => Some(Grip::Turn),
            _ => Some(Grip::Slide),
        };
        (self.pointer.at, self.focus) = (at, None);
        self.pointer.drag = grip.map(|grip| Drag { zone, from: at, has_moved: false, grip });
        self.drag_to(at);
    }

    fn lay_down(&mut self, zone: Zone, at: Pos2, held: Held) -> Option<Grip> {
        let landing = self.landing(zone, at)?;
        self.perform(&self.stamp.as_ref()?.edits(&self.session.draft, landing));
        self.stamp.take_if(|_| !held.shift);
        self.inspector.follow_selection();
        (self.cursor, self.is_playing) = (landing.z, false);
        let piece =
            self.session.draft.pieces.iter().find(|piece| self.session.is_selected(piece))?.clone();
        self.grasp(zone, at, piece, None, None)
    }

    fn take_hold(&mut self, zone: Zone, at: Pos2, held: Held, is_double: bool) -> Option<Grip> {
        if let Some(handle) = self.handle_at(zone, at) {
            return self.grasp(zone, at, self.resizable()?.clone(), Some(handle), None);
        }
        let (draft, adds) = (self.session.draft.clone(), held.shift || held.ctrl);
        let hits = self.surface(zone).hits(&draft, at);
        let chosen =
            hits.iter().position(|piece| self.session.is_selected(piece)).filter(|_| !adds);
        // Scenery is all over the view, so it has to be clicked before it can be dragged.
        let first = hits
            .get(chosen.unwrap_or(0))
            .filter(|piece| chosen.is_some() || piece.kind != Kind::Scenery);
        let Some(&piece) = first else {
            return Some(Grip::Band(
                self.session.selection.iter().filter(|_| adds).cloned().collect(),
            ));
        };
        self.is_playing = false;
        if zone == Zone::Plan && !adds {
            self.cursor = piece.spot.beat;
        }
        let mut on_click = None;
        if adds {
            let toggled = &self.session.selection ^ &[piece.owner().clone()].into();
            self.select(toggled);
            return None;
        } else if is_double && piece.place.is_some() {
            self.select([piece.table.clone()]);
        } else if chosen.is_none() {
            self.select([piece.owner().clone()]);
        } else if self.session.selection.len() > 1 {
            on_click = Some(piece.owner().clone());
        } else if !is_double {
            let behind = hits.iter().cycle().skip(chosen.unwrap_or(0)).take(hits.len());
            let mut others =
                behind.filter(|it| it.kind != Kind::Scenery || piece.kind == Kind::Scenery);
            on_click = others.find(|it| it.owner() != piece.owner()).map(|it| it.owner().clone());
        }
        self.grasp(zone, at, piece.clone(), None, on_click)
    }

    fn grasp(
        &self,
        zone: Zone,
        at: Pos2,
        piece: Piece,
        handle: Option<Handle>,
        on_click: Option<Path>,
    ) -> Option<Grip> {
        let base = self.session.draft.clone();
        let origin = self.surface(zone).locate(&base, at, Some(&piece))?;
        Some(Grip::Thing(Box::new(Grasp { base, piece, origin, handle, on_click })))
    }

    pub(super) fn drag_to(&mut self, at: Pos2) {
        let step = at - std::mem::replace(&mut self.pointer.at, at);
        let Some(mut drag) = self.pointer.drag.take() else { return };
        drag.has_moved |= at.distance(drag.from) >= SLACK;
        match (&drag.grip, drag.zone) {
            (Grip::Scrub, Zone::Overview) => {
                let share = (at.x - self.chart.rect.left()) / self.chart.rect.width();
                self.seek((f64::from(share) * self.last_beat()).round());
            }
            (Grip::Scrub, _) if self.chart.rect.x_range().contains(at.x) => self.point_cursor(at),
            (Grip::Scrub, _) => {
                self.step_cursor(f64::from(at.x - self.chart.rect.center().x), Held::default())
            }
            (Grip::Turn, _) => self.viewport.turn(step),
            (Grip::Slide, Zone::View) => self.viewport.slide(step),
            (Grip::Slide, _) => self.chart.scroll(-step.x, self.last_beat()),
            _ if !drag.has_moved => {}
            (Grip::Band(kept), zone) => {
                let draft = self.session.draft.clone();
                let caught = self.surface(zone).within(&draft, Rect::from_two_pos(drag.from, at));
                // A box round a stretch of track is meant for what is on it.
                let has_others = caught.iter().any(|piece| piece.kind != Kind::Scenery);
                let caught =
                    caught.into_iter().filter(|piece| piece.kind != Kind::Scenery || !has_others);
                self.select(caught.map(|piece| piece.owner().clone()).chain(kept.iter().cloned()));
            }
            (Grip::Thing(grasp), zone) => {
                let firm = |to: f32, from: f32| if (to - from).abs() < SLACK { from } else { to };
                self.carry(
                    grasp,
                    zone,
                    egui::pos2(firm(at.x, drag.from.x), firm(at.y, drag.from.y)),
                );
            }
        }
        self.pointer.drag = Some(drag);
    }

    fn carry(&mut self, Grasp { base, piece, origin, handle, .. }: &Grasp, zone: Zone, at: Pos2) {
        let Some(to) = self.surface(zone).locate(base, at, Some(piece)) else { return };
        let mut by = DVec3::select((to - *origin).is_nan_mask(), DVec3::ZERO, to - *origin);
        let edits = if let Some(handle) = handle {
            actions::resize(base, piece, handle.angle, handle.sides, by, self.snap)
        } else {
            let is_own_table = self.session.selection.contains(&piece.table);
            by.x *= if is_own_table { piece.spot.mirror_sign() } else { 1.0 };
            by = if piece.kind.is_solid() { by } else { DVec3::Z * by.z };
            by = self.snap.stride(
                actions::position(base, if is_own_table { &piece.table } else { piece.owner() }),
                by,
            );
            if zone == Zone::Plan {
                self.cursor = actions::tidy(piece.spot.beat + by.z).max(0.0);
            }
            actions::shift(base, &self.session.selection, by)
        };
        self.session.apply_to(base, &edits);
    }

    pub(super) fn let_go(&mut self) {
        let Some(Drag { zone, from, has_moved, grip }) = self.pointer.drag.take() else { return };
        self.session.end_step();
        match grip {
            _ if has_moved => {}
            Grip::Turn | Grip::Slide => self.stamp = None,
            Grip::Thing(grasp) => grasp.on_click.into_iter().for_each(|table| self.select([table])),
            Grip::Band(kept) => {
                let scenery = self
                    .surface(zone)
                    .hits(&self.session.draft, from)
                    .first()
                    .map(|it| it.owner().clone());
                scenery.iter().for_each(|_| self.inspector.follow_selection());
                self.session.selection = kept.into_iter().chain(scenery).collect();
                if zone == Zone::Plan {
                    self.point_cursor(from);
                }
            }
            Grip::Scrub => {}
        }
    }

    pub(super) fn cancel_drag(&mut self) {
        self.pointer.drag = None;
        self.session.cancel_step();
    }

    fn point_cursor(&mut self, at: Pos2) {
        self.cursor =
            self.snap.round(DVec3::Z * self.chart.beat_at(at.x)).z.clamp(0.0, self.last_beat());
    }

    pub(super) fn turn_wheel(&mut self, notch: f32, held: Held) {
        match self.zone_at(self.pointer.at) {
            _ if self.pointer.is_dragging() => {}
            Some(Zone::View) if held.ctrl => self.viewport.zoom(notch),
            Some(_) if held.ctrl => self.chart.zoom(notch, self.pointer.at.x),
            Some(_) => self.step_cursor(notch.into(), held),
            None => {}
        }
    }
}
