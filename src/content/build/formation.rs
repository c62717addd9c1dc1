//! Lays out the members of an enemy formation.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use crate::content::format::{Formation, FormationShape, Located};
use crate::content::reader::Problems;

/// A ring's first member is at the top, a quarter of a turn anticlockwise from the x axis.
const RING_START_TURNS: f64 = 0.25;

/// Where one member of a formation is, relative to the beat and position in the enemy's table.
#[derive(Default)]
pub struct MemberOffset {
    pub beats: f64,
    pub position: DVec2,
}

/// Returns the offset of the member with the given index, counted from 0.
pub fn member_offset(formation: &Formation, member: u32) -> MemberOffset {
    let index = f64::from(member);
    let count = f64::from(formation.count.0);
    let spacing = formation.spacing.value;
    let beats_between_ranks = formation.every.value;
    // The shapes that have no ranks arrive all at once, unless they are told otherwise.
    let stagger = if formation.every.has_span() { index * beats_between_ranks } else { 0.0 };
    let steps_from_middle = index - (count - 1.0) / 2.0;

    match formation.shape {
        FormationShape::Row => {
            MemberOffset { beats: stagger, position: dvec2(steps_from_middle * spacing, 0.0) }
        }
        FormationShape::Column => {
            MemberOffset { beats: stagger, position: dvec2(0.0, steps_from_middle * spacing) }
        }
        FormationShape::Trail => {
            MemberOffset { beats: index * beats_between_ranks, position: DVec2::ZERO }
        }
        FormationShape::Vee => MemberOffset {
            beats: steps_from_middle.abs() * beats_between_ranks,
            position: dvec2(steps_from_middle * spacing, 0.0),
        },
        FormationShape::Ring => {
            let angle = TAU * (index / count + RING_START_TURNS);
            MemberOffset { beats: stagger, position: DVec2::from_angle(angle) * spacing }
        }
    }
}

/// Reports a `spacing` or an `every` that is written for a shape that does not use it.
pub fn check_keys(formation: &Located<Formation>, is_flyer: bool, problems: &mut Problems) {
    if !problems.is_intact(formation.span) {
        return;
    }
    let uses_spacing = formation.shape != FormationShape::Trail;
    let uses_every =
        is_flyer || matches!(formation.shape, FormationShape::Trail | FormationShape::Vee);

    if !uses_spacing && formation.spacing.has_span() {
        let help = "space it out with `every`";
        problems.error(formation.spacing.span, "a trail has no `spacing`", help);
    }
    if !uses_every && formation.every.has_span() {
        let help = "remove it, use `repeat`, or give the enemy an `entrance`";
        problems.error(formation.every.span, "only a trail or a vee has an `every`", help);
    }
}
