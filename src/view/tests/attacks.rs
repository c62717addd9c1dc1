//! Tests that flyers, beams, thrown walls and strikes are announced, and drawn where they hurt.

use glam::Vec3;

use super::Run;
use crate::content::format::Team;
use crate::sim::{EntityKind, Event, Input};
use crate::view::scene::{GlowQuad, GlowShape, MeshSource, MeshStyle, SpriteIcon};

/// Starts a level of format 2, in which the ship holds its fire.
fn watch(body: &str) -> Run {
    let mut run = Run::new(&format!("format = 2\n{body}"));
    run.is_firing = false;
    run
}

fn is_ship_hit(event: &Event) -> bool {
    matches!(event, Event::ShipHit { .. })
}

/// Returns the centre of each ring of light that lies in the ship's plane.
fn marks_in_ships_plane(run: &Run) -> Vec<Vec3> {
    let mut glows = run.scene().glows;
    glows.retain(|glow| matches!(glow.shape, GlowShape::Ring { .. }) && glow.center.z == 0.0);
    glows.iter().map(|glow| glow.center).collect()
}

/// Flies until the ship is hit, and checks that its place was marked for the last half second.
fn assert_marked_before_the_hit(mut run: Run) {
    let mut marked_ticks = 0;
    while !run.sim.events().iter().any(is_ship_hit) {
        assert_eq!(run.sim.outcome(), None, "the ship was never hit");
        let ship = run.sim.ship().position.as_vec2().extend(0.0);
        let is_marked = marks_in_ships_plane(&run).iter().any(|mark| mark.distance(ship) < 0.5);
        marked_ticks = if is_marked { marked_ticks + 1 } else { 0 };
        run.tick();
    }
    assert!(marked_ticks >= 30, "the place was marked for {marked_ticks} ticks");
}

#[test]
fn a_beam_a_ram_and_a_fist_each_mark_where_they_will_hit() {
    assert_marked_before_the_hit(watch(
        "length = 20
        [[enemy]]
        beat = 4
        kind = 'beamer'
        team = 'ember'
        gun = { every = 4, beam = { x = 0, beats = 1 } }",
    ));
    assert_marked_before_the_hit(watch("length = 20\nenemy = [{ beat = 4, kind = 'charger' }]"));
    assert_marked_before_the_hit(watch(
        "length = 2
        [boss]
        name = 'Puncher'
        y = 3
        part.fist = { model = 'turret', health = 4 }
        [[boss.phase]]
        destroy = ['fist']
        move.fist = [{ beat = 5 }, { beat = 6, z = -26 }, { beat = 7 }]",
    ));
}

#[test]
fn only_a_lit_beam_of_the_other_team_has_a_white_heart() {
    let has_white_heart = |run: &Run| {
        let glows = run.scene().glows;
        glows.iter().any(|it| it.color == Vec3::ONE && matches!(it.quad, GlowQuad::Streak { .. }))
    };
    for (team, can_hurt) in [("ember", true), ("ice", false)] {
        let mut run = watch(&format!(
            "length = 20\nenemy = [{{ beat = 4, kind = 'beamer', team = '{team}' }}]"
        ));
        run.fly_until(|event| matches!(event, Event::EnemyFired { .. }));
        assert!(!has_white_heart(&run), "the guide is harmless");
        run.fly_until(|event| matches!(event, Event::BeamLit { .. }));
        assert_eq!(has_white_heart(&run), can_hurt, "{team}");
    }
}

#[test]
fn a_thrown_wall_is_drawn_at_its_full_size_when_it_hits() {
    let mut run = watch("length = 20\nenemy = [{ beat = 4, kind = 'thrower', team = 'ember' }]");
    run.fly_until(is_ship_hit);
    let entities = run.sim.snapshot().entities;
    assert!(entities.iter().any(|entity| matches!(entity.kind, EntityKind::Wall(_))));

    let meshes = run.scene().meshes;
    let wall = meshes.iter().find(|mesh| matches!(mesh.mesh, MeshSource::Obstacle(_))).unwrap();
    assert!(matches!(wall.style, MeshStyle::TeamWall { team: Team::Ember, .. }));
    assert_eq!((wall.dissolve, wall.transform.matrix3.x_axis.length()), (0.0, 1.0));
    assert!(wall.transform.translation.z.abs() < 1.5, "{wall:?}");
}

#[test]
fn a_flyer_from_behind_is_announced_on_its_side_and_faces_the_way_that_it_flies() {
    let mut run = watch("length = 20\nenemy = [{ beat = 8, kind = 'dart', x = 6 }]");
    run.fly_until(|event| matches!(event, Event::Approaching { .. }));
    run.wait(0.3);
    let warnings = run.view.approach_warnings(1.0);
    assert!(warnings.len() == 1 && warnings[0].direction.x > 0.5 && warnings[0].opacity == 1.0);

    while run.sim.snapshot().entities[0].position.z < 10.0 {
        run.tick();
    }
    assert!(run.view.approach_warnings(1.0).is_empty());
    let nose = |run: &Run| run.whole_model("dart").unwrap().transform.matrix3.z_axis.normalize();
    assert!(nose(&run).z < 0.0, "it flies away from the camera: {}", nose(&run));
    run.wait(9.5 - run.sim.now().beat as f32);
    assert!(nose(&run).z > 0.9, "in its place it faces the ship: {}", nose(&run));
}

#[test]
fn an_escorts_lattice_is_open_to_a_ship_of_its_own_team() {
    for (team, is_shut) in [("ember", true), ("ice", false)] {
        let mut run = watch(&format!(
            "length = 20\nenemy = [{{ beat = 4, kind = 'escort', team = '{team}' }}]"
        ));
        run.wait(4.2);
        let meshes = run.scene().meshes;
        let has_lattice = meshes.iter().any(|it| matches!(it.style, MeshStyle::TeamWall { .. }));
        assert_eq!(has_lattice, is_shut, "{team}");
    }
}

#[test]
fn the_ships_shots_are_gone_soon_after_the_run_ends() {
    let mut run = Run::new("format = 2\nlength = 2");
    run.wait(2.1);
    assert!(run.whole_model("bolt").is_some());
    run.wait(0.5);
    assert!(run.whole_model("bolt").is_none());
}

#[test]
fn a_wall_that_comes_from_behind_a_boss_is_outlined_from_two_seconds_away() {
    let mut run = watch(
        "length = 2
        [boss]
        name = 'Screen'
        part.body = { model = 'core', radius = 9 }
        [[boss.phase]]
        destroy = ['body']
        obstacle = [{ beat = 8, width = 24, team = 'ember' }]",
    );
    run.wait(7.0);
    assert!(run.view.hidden_obstacles(1.0).is_empty());
    run.wait(1.0);
    let hidden = run.view.hidden_obstacles(1.0);
    assert_eq!((hidden.len(), hidden[0].team, hidden[0].opacity), (1, Team::Ember, 1.0));
    run.wait(1.8);
    assert!(run.view.hidden_obstacles(1.0).is_empty(), "it is now in front of the boss");
}

#[test]
fn each_shield_says_how_to_get_past_it() {
    let boss = |key: &str| {
        format!(
            "length = 2\n[boss]\nname = 'Hard'\ny = 3\nphase = [{{ destroy = ['core'] }}]\n\
             part.core = {{ model = 'core', team = 'ice', {key} = true }}"
        )
    };
    let escort = "length = 20\nenemy = [{ beat = 4, kind = 'escort', team = 'ember' }]".to_owned();
    for (level, hint) in
        [(boss("armored"), "SWAP TEAM"), (boss("sealed"), "VOLLEY ONLY"), (escort, "TAKE ITS TEAM")]
    {
        let mut run = watch(&level);
        run.wait(5.0);
        run.is_firing = true;
        run.fly_until(|event| matches!(event, Event::Blocked { .. }));
        assert_eq!(Vec::from_iter(run.view.popups(1.0).map(|popup| popup.label)), [Some(hint)]);
    }
}

#[test]
fn a_volleys_targets_stay_marked_and_its_points_are_one_number() {
    let mut run = watch(
        "length = 20
        pickup = [{ beat = 2, kind = 'charge' }]
        [[enemy]]
        beat = 6
        kind = 'dart'
        y = 6
        hold = 12
        formation = { shape = 'ring', count = 8, spacing = 5 }",
    );
    run.wait(7.0);
    run.sim.step(Input { volley: true, ..Input::default() });
    run.view.tick(run.sim.snapshot(), run.sim.events());
    assert_eq!(run.scene().sprites.iter().filter(|it| it.icon == SpriteIcon::LockOn).count(), 8);

    run.fly_until(|event| matches!(event, Event::Bonus { .. }));
    let points = run.view.popups(1.0).filter(|popup| popup.label.is_none()).map(|it| it.points);
    assert_eq!(Vec::from_iter(points.map(u64::from)), [run.sim.score().breakdown.enemies]);
}
