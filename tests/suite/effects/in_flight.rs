//! The effects at their jobs in a level.

use glam::Vec3;

use super::capture::*;

const LEVEL: &str = "name = 'Jobs'\nlength = 32\n";

fn shot(studio: &Capture, things: &str, beat: f32) -> Picture {
    studio.desk.write("level.toml", format!("{LEVEL}{things}"));
    studio.picture(&format!("shot level.toml --beat {beat} --pilot idle --no-hud"))
}

#[test]
fn an_obstacles_rim_brightens_as_it_nears() {
    let studio = Capture::new();
    let look = "
        look.fresnel = { palette_tint = 0, rim_color = '#00ff00', strength = 0.8 }
        look.bloom.strength = 0\n";
    let level = format!("{look}obstacle = [{{ beat = 8, x = 9, width = 6 }}]");
    let [far, near] = [4.0, 7.0].map(|beat| {
        let picture = shot(&studio, &level, beat);
        picture
            .positions_within(0.505..0.9, 0.0..0.55)
            .iter()
            .map(|at| picture.color_at(*at))
            .map(|it| it.y - it.x)
            .fold(0.0, f32::max)
    });
    assert!(near > far + 0.15, "{near} near and {far} far");
}

#[test]
fn only_a_wall_of_the_ships_team_dissolves_open() {
    let studio = Capture::new();
    let [own, other] = ["ice", "ember"].map(|team| {
        let look =
            "look.dissolve = { palette_tint = 0, edge_color = '#00ff00', edge_width = 0.2 }\n";
        let picture = shot(
            &studio,
            &format!("{look}obstacle = [{{ beat = 8, width = 24, team = '{team}' }}]"),
            7.6,
        );
        picture.positions_where(|color: Vec3| color.y > 0.7 && color.x.max(color.z) < 0.4).len()
    });
    assert!(own > 50 && other == 0, "{own} and {other}");
}

#[test]
fn each_effect_on_the_scene_shows_in_flight() {
    let studio = Capture::new();
    let things = "
        obstacle = [{ beat = 5, x = -7, width = 5 }, { beat = 5, x = 7, width = 6, team = 'ember' }]
        scenery = [
            { beat = 5.2, x = 18, model = 'palm' },
            { beat = 5.5, x = -24, model = 'temple' },
            { beat = 14, x = 20, model = 'tower' },
        ]
        checkpoint = [{ beat = 5.5 }]\n";
    let usual = shot(&studio, things, 4.3);
    let switches = [
        "uv-scroll.scroll_speed = [0, 0]",
        "sway.wind_strength = 0",
        "triplanar.strength = 0",
        "fog.density = 0",
        "heat-haze.amount = 0",
        "refraction.strength = 0",
        "bloom.strength = 0",
        "screen.vignette = 0",
        "view-shading.amount = 0",
        "colored-shadow.strength = 0",
        "shadow-rim.strength = 0",
        "distance-detail = { near = 4999, far = 5000 }",
        "vertex-ao.strength = 0",
        "metal.reflection = 0",
    ];
    for switch in switches {
        let changed =
            shot(&studio, &format!("{things}look.{switch}"), 4.3).differing_positions(&usual).len();
        assert!(changed > 20, "{switch} changes {changed} pixels");
    }
}
