//! Checks that the effects show in real levels, and not only in the gallery.
//!
//! A level places objects by the beat of the music on which the ship reaches them. Its `look` table
//! sets the effects' parameters.

use glam::Vec3;

use super::capture::Capture;
use super::picture::Picture;

const LEVEL_HEADER: &str = "name = 'Jobs'\nlength = 32\n";

/// Renders the frame at `beat` of a level, with no steering and no HUD. `level_body` is the level's
/// TOML after its name and length.
fn render_level(capture: &Capture, level_body: &str, beat: f32) -> Picture {
    capture.sandbox.write("level.toml", format!("{LEVEL_HEADER}{level_body}"));
    capture.render(&format!("shot level.toml --beat {beat} --pilot idle --no-hud"))
}

#[test]
fn the_rim_of_an_obstacle_brightens_as_the_ship_approaches() {
    let capture = Capture::new();
    let green_rim = "
        look.fresnel = { palette_tint = 0, rim_color = '#00ff00', strength = 0.8 }
        look.bloom.strength = 0\n";
    let level = format!("{green_rim}obstacle = [{{ beat = 8, x = 9, width = 6 }}]");
    let [far_rim, near_rim] = [4.0, 7.0].map(|beat| {
        let picture = render_level(&capture, &level, beat);
        let around_obstacle = picture.positions_within(0.505..0.9, 0.0..0.55);
        // Subtracting red from green tells the rim from the sunset behind it.
        around_obstacle
            .into_iter()
            .map(|position| picture.color_at(position))
            .map(|color| color.y - color.x)
            .fold(0.0, f32::max)
    });
    assert!(near_rim > far_rim + 0.15, "the rim is {near_rim} when near and {far_rim} when far");
}

/// The ship starts on the ice team, and can fly through walls of its own team. Such a wall shows
/// this by dissolving around the ship.
#[test]
fn only_a_wall_of_the_ships_own_team_dissolves_open() {
    let capture = Capture::new();
    let green_edge =
        "look.dissolve = { palette_tint = 0, edge_color = '#00ff00', edge_width = 0.2 }\n";
    let is_green = |color: Vec3| color.y > 0.7 && color.x.max(color.z) < 0.4;
    let [ice_edge_pixels, ember_edge_pixels] = ["ice", "ember"].map(|team| {
        let level = format!("{green_edge}obstacle = [{{ beat = 8, width = 24, team = '{team}' }}]");
        render_level(&capture, &level, 7.6).positions_where(is_green).len()
    });
    assert!(ice_edge_pixels > 50, "the ice wall has {ice_edge_pixels} pixels of glowing edge");
    assert_eq!(ember_edge_pixels, 0);
}

#[test]
fn turning_off_an_effect_changes_a_frame_of_a_level() {
    /// At this beat, all of the level's objects are in view.
    const BEAT: f32 = 4.3;

    let capture = Capture::new();
    let objects = "
        obstacle = [{ beat = 5, x = -7, width = 5 }, { beat = 5, x = 7, width = 6, team = 'ember' }]
        scenery = [
            { beat = 5.2, x = 18, model = 'palm' },
            { beat = 5.5, x = -24, model = 'temple' },
            { beat = 14, x = 20, model = 'tower' },
        ]
        checkpoint = [{ beat = 5.5 }]\n";
    let with_all_effects = render_level(&capture, objects, BEAT);
    let off_settings = [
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
    for setting in off_settings {
        let without_effect = render_level(&capture, &format!("{objects}look.{setting}"), BEAT);
        let changed_pixels = without_effect.differing_positions(&with_all_effects).len();
        assert!(changed_pixels > 20, "{setting} changes {changed_pixels} pixels");
    }
}
