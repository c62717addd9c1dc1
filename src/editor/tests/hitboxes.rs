//! Tests that pickups and scenery are clicked where they are drawn.

use glam::dvec2;

use super::{EMPTY_LEVEL, open_session};
use crate::editor::{Hitbox, ObjectKind};
use crate::sim::Moment;

/// Returns the outline and the first clickable box of the level's first `kind`, at `beat`.
fn hitboxes_at(body: &str, kind: ObjectKind, beat: f64) -> [Hitbox; 2] {
    let draft = open_session(&format!("{EMPTY_LEVEL}{body}")).draft;
    let now = Moment::at(&draft.level, draft.level.track.tick_at_beat(beat));
    let instance = draft.instances.iter().find(|instance| instance.kind == kind).unwrap();
    [instance.hitbox(&draft.level, now).unwrap(), instance.clickable_hitboxes(&draft.level, now)[0]]
}

#[test]
fn hitboxes_follow_motion() {
    let things = [
        (ObjectKind::Pickup, "[[pickup]]\nbeat = 8"),
        (ObjectKind::Scenery, "[[scenery]]\nbeat = 8\nmodel = 'rock'"),
    ];
    for (kind, table) in things {
        let still = hitboxes_at(table, kind, 7.0);
        let moving = hitboxes_at(&format!("{table}\nslide = {{ x = 5, y = -2 }}"), kind, 7.0);
        for (still, moving) in still.iter().zip(moving) {
            let offset = moving.pose.center - still.pose.center;
            assert!(offset.abs_diff_eq(dvec2(-5.0, 2.0), 1e-9), "{offset}");
        }
    }
}

#[test]
fn the_hitboxes_of_grounded_scenery_stay_on_the_ground() {
    let scenery = "scenery = [{ beat = 32, model = 'rock', grounded = true }]";
    let bend = "bend = [{ beat = 0, over = 16, climb = 30, roll = 180 }]";
    let level = hitboxes_at(scenery, ObjectKind::Scenery, 30.0);
    let upside_down = hitboxes_at(&format!("{scenery}\n{bend}"), ObjectKind::Scenery, 30.0);
    for (level, upside_down) in level.iter().zip(upside_down) {
        // The floor is now the top of the corridor, which is 30 + 10 above the ground.
        let expected = dvec2(0.0, 40.0) - level.pose.center;
        assert!(upside_down.pose.center.abs_diff_eq(expected, 1e-6));
    }
}
