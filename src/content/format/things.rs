//! The tables for the things that a level or a pattern puts on the track: `[[obstacle]]`,
//! `[[enemy]]`, `[[pickup]]` and the rest.

use super::{
    Gun, Located, LookTable, MAX_BEATS, MAX_DEPTH, MAX_THINGS, MIN_DEPTH, NameRef, Orbit, Pulse,
    Slide, Team, Waypoint, WholeNumber, choice, table, thing_table,
};

/// The table of any thing, or of a `place`. Each can depend on flags.
pub trait ThingTable {
    fn when(&self) -> Option<&NameRef>;
    fn unless(&self) -> Option<&NameRef>;
}

choice! {
    /// The shape of an obstacle.
    pub enum ObstacleShape {
        /// A block.
        Box,
        /// An upright column.
        Pillar,
        /// A point above a rectangular base.
        Pyramid,
        /// Two pyramids, base to base.
        Diamond,
        /// Two legs and a round top, open below.
        Arch,
        /// A hoop that faces the player.
        Ring,
    }
}

table! {
    /// Makes copies of a thing, each one step on from the last.
    #[schemars(extend("required" = ["count"]))]
    pub struct Repeat {
        /// The number of copies, including the first.
        #[schemars(range(min = 1, max = MAX_THINGS))]
        count: WholeNumber = WholeNumber(1),
        /// The beats from one copy to the next.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        every: f64 = 1.0,
        /// The distance added to x with each copy.
        #[schemars(range(min = -1000, max = 1000))]
        dx: f64,
        /// The distance added to y with each copy.
        #[schemars(range(min = -1000, max = 1000))]
        dy: f64,
        /// The degrees added to the angle of an obstacle or scenery with each copy.
        #[schemars(range(min = -360, max = 360))]
        turn: f64,
        /// Flips x in every second copy.
        mirror: bool,
        /// Swaps ice and ember in every second copy.
        swap_teams: bool,
    }
}

/// The keys of a [`Repeat`] that mean nothing for a thing that has no position and no team.
const NON_TIMING_KEYS: &[&str] = &["dx", "dy", "turn", "mirror", "swap_teams"];

/// Returns a schema transform that removes `keys` from a table, so that writing one is an error.
/// Each kind of thing uses it to forbid the keys of `repeat` that would have no effect on it.
pub(super) fn without_keys(keys: &[&str]) -> impl FnMut(&mut schemars::Schema) {
    move |schema| {
        if let Some(serde_json::Value::Object(properties)) = schema.get_mut("properties") {
            properties.retain(|key, _| !keys.contains(&key.as_str()));
        }
    }
}

/// Does what [`without_keys`] does, to the tables in a list.
fn items_without_keys(keys: &[&str]) -> impl FnMut(&mut schemars::Schema) {
    move |schema| {
        if let Some(Ok(items)) = schema.get_mut("items").map(<&mut schemars::Schema>::try_from) {
            without_keys(keys)(items);
        }
    }
}

thing_table! {
    /// A wall, pillar or gate. The ship passes through one of its own team, and loses a shield to
    /// any other.
    #[schemars(extend("required" = ["beat"]))]
    pub struct ObstacleTable {
        /// The beat at which the ship reaches the obstacle's near face.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The shape, which is stretched to fill `width`, `height` and `depth`.
        shape: ObstacleShape,
        /// The position of the centre across the track. The corridor runs from -12 to 12.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// The height of the underside. The corridor runs from 0 to 10.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64,
        /// The size across the track.
        #[schemars(range(min = 0.1, max = 1000))]
        width: f64 = 2.0,
        /// The size from bottom to top.
        #[schemars(range(min = 0.1, max = 1000))]
        height: f64 = 10.0,
        /// The size along the track.
        #[schemars(range(min = MIN_DEPTH, max = MAX_DEPTH))]
        depth: Located<f64> = Located::without_span(1.0),
        /// The size along the track as the beats that the ship takes to pass it, in place of
        /// `depth`.
        #[schemars(range(min = 0.01, max = 1024))]
        depth_beats: Option<f64>,
        /// The width of an arch's or ring's band. If left out, it is an eighth of the smaller of
        /// `width` and `height`.
        #[schemars(range(min = 0.1, max = 500))]
        thickness: Option<Located<f64>>,
        /// The obstacle's team. Ice and ember obstacles are see-through lattices.
        team: Team,
        /// The rotation about the centre as the ship arrives, in degrees anticlockwise.
        #[schemars(range(min = -360, max = 360))]
        angle: f64,
        /// How fast the obstacle rotates, in degrees a beat anticlockwise.
        #[schemars(range(min = -360, max = 360))]
        spin: f64,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        pulse: Option<Pulse>,
        /// The points that the obstacle moves through.
        #[schemars(length(max = 256), transform = items_without_keys(&["z"]))]
        path: Vec<Located<Waypoint>>,
        /// The damage that breaks the obstacle. If left out, it cannot be shot away.
        #[schemars(range(min = 1, max = 10_000))]
        health: Option<WholeNumber>,
        /// A model that a neutral obstacle is drawn as, stretched to fill `width`, `height` and
        /// `depth`. Only the `shape` collides.
        model: Option<NameRef>,
        /// The surface preset of a neutral obstacle. If left out, a `model` keeps its own.
        preset: NameRef = NameRef::new("panel"),
        /// The palette of a neutral obstacle.
        palette: NameRef = NameRef::new("neutral"),
        repeat: Repeat,
        /// A flag to set when the obstacle is broken, or when the ship flies through it: on its
        /// team, or through the opening of an arch or a ring.
        sets: Option<NameRef>,
    }
}

choice! {
    /// How the enemies of a formation are laid out.
    pub enum FormationShape {
        Row,
        Column,
        Trail,
        Vee,
        Ring,
    }
}

table! {
    /// Makes several enemies around one position. Destroying them all earns a bonus.
    pub struct Formation {
        /// The layout: side by side, stacked, one behind another, a V pointing at the player, or a
        /// circle.
        shape: FormationShape,
        /// The number of enemies.
        #[schemars(range(min = 2, max = 64))]
        count: WholeNumber = WholeNumber(3),
        /// The distance from one enemy to the next, or a ring's radius. A trail does not use it.
        #[schemars(range(min = 0.1, max = 100))]
        spacing: Located<f64> = Located::without_span(3.5),
        /// The beats from one rank of a trail or vee to the next. Enemies that fly with the ship
        /// can also arrive this far apart in the other shapes.
        #[schemars(range(min = 0, max = 64))]
        every: Located<f64> = Located::without_span(0.25),
    }
}

thing_table! {
    /// A craft to shoot. `entrance`, `ahead`, `hold`, `slide`, `orbit` and `gun` each replace the
    /// setting that its kind has.
    #[schemars(extend("required" = ["beat"]))]
    pub struct EnemyTable {
        /// The beat at which the ship reaches the enemy, unless it has a `hold`. One that flies
        /// with the ship is in its place ahead at this beat.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The name of a built-in kind of enemy, or of one that the level defines.
        kind: NameRef = NameRef::new("drone"),
        /// The position of the centre across the track.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// The height of the centre.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64 = 3.0,
        /// The enemy's team. It takes double damage from the opposite team.
        team: Team,
        /// The name of an entrance, by which the enemy flies in and out, or `none`.
        entrance: Option<NameRef>,
        /// Makes the enemy fly with the ship, this far ahead of it.
        #[schemars(range(min = 8, max = 200))]
        ahead: Option<f64>,
        /// The beats for which the enemy flies ahead of the ship. At `beat + hold` it leaves, or
        /// the ship passes it.
        #[schemars(range(min = 0, max = 256))]
        hold: Option<f64>,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        /// The points that the enemy moves through.
        #[schemars(length(max = 256))]
        path: Vec<Located<Waypoint>>,
        gun: Option<Gun>,
        formation: Option<Located<Formation>>,
        #[schemars(transform = without_keys(&["turn"]))]
        repeat: Repeat,
        /// A flag to set when the enemy is destroyed, or all of its formation.
        sets: Option<NameRef>,
    }
}

choice! {
    /// What a pickup gives the player.
    pub enum PickupKind {
        /// Restores one shield.
        Shield,
        /// Fills the volley's charge.
        Charge,
        /// Scores points.
        Gem,
        /// Raises the level of the ship's gun.
        Gun,
        /// Makes room for one more shield, and fills it.
        Plating,
        /// Makes the gun fire faster.
        Rapid,
        /// Makes the volley's missiles do more damage.
        Payload,
    }
}

thing_table! {
    /// An item that the ship collects by flying through it, on either team.
    #[schemars(extend("required" = ["beat"]))]
    pub struct PickupTable {
        /// The beat at which the ship reaches the pickup.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// What the pickup gives: one shield, a full charge for the volley, points, a better gun,
        /// or an upgrade.
        kind: PickupKind,
        /// Puts the pickup in a labelled hoop, 8 wide, and gives it to a ship that flies through.
        gate: bool,
        /// The name on a gate's label, such as that of the road that it chooses.
        #[schemars(length(min = 1, max = 24))]
        label: Option<String>,
        /// The position of the centre across the track.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// The height of the centre.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64 = 3.0,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        /// The points that the pickup moves through.
        #[schemars(length(max = 256), transform = items_without_keys(&["z"]))]
        path: Vec<Located<Waypoint>>,
        #[schemars(transform = without_keys(&["turn", "swap_teams"]))]
        repeat: Repeat,
        /// A flag to set when the pickup is taken.
        sets: Option<NameRef>,
    }
}

thing_table! {
    /// A glass gate from which the player can continue after losing.
    #[schemars(extend("required" = ["beat"]))]
    pub struct CheckpointTable {
        /// The beat at which the ship passes the checkpoint.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        #[schemars(transform = without_keys(NON_TIMING_KEYS))]
        repeat: Repeat,
    }
}

thing_table! {
    /// A model beside the track. Nothing collides with it.
    #[schemars(extend("required" = ["beat", "model"]))]
    pub struct SceneryTable {
        /// The beat at which the ship passes the model.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The model to draw: a built-in name, or an .obj, .glb or .toml file in the level's
        /// folder.
        model: NameRef,
        /// The position of the model's base across the track. Keep it outside the corridor.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64 = 18.0,
        /// The height of the model's base.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64,
        /// The factor that multiplies the model's size.
        #[schemars(range(min = 0.1, max = 50))]
        scale: f64 = 1.0,
        /// The rotation about the model's vertical axis, in degrees.
        #[schemars(range(min = -360, max = 360))]
        angle: f64,
        /// How fast the model rotates about its vertical axis, in degrees a beat.
        #[schemars(range(min = -360, max = 360))]
        spin: f64,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        /// Makes the model swell and shrink about its base, in every direction.
        pulse: Option<Pulse>,
        /// The points that the model moves through.
        #[schemars(length(max = 256), transform = items_without_keys(&["z"]))]
        path: Vec<Located<Waypoint>>,
        /// Stands the model upright on the ground, however high or rolled the track is. Its `y` is
        /// then measured from the ground.
        grounded: bool,
        /// The palette that colours the model.
        palette: NameRef = NameRef::new("scenery"),
        /// A surface preset for the whole model. If left out, the model keeps its own.
        preset: Option<NameRef>,
        /// Adds a mirror image on the other side of the track.
        both_sides: bool,
        #[schemars(transform = without_keys(&["swap_teams"]))]
        repeat: Repeat,
    }
}

thing_table! {
    /// A change of forward speed. Things stay on their beats, so at a higher speed they lie further
    /// apart.
    #[schemars(extend("required" = ["beat", "speed"]))]
    pub struct SpeedChangeTable {
        /// The beat at which the change starts.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The new speed, in units a second.
        #[schemars(range(min = 1, max = 400))]
        speed: f64 = 48.0,
        /// The beats taken to reach the new speed.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        over: f64 = 4.0,
        #[schemars(transform = without_keys(NON_TIMING_KEYS))]
        repeat: Repeat,
    }
}

thing_table! {
    /// Shows a line of text, changes the look, or does both. Cues never affect gameplay.
    #[schemars(extend("required" = ["beat"]))]
    pub struct CueTable {
        /// The beat at which the cue starts.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// A line of text to show.
        #[schemars(length(min = 1, max = 120))]
        text: Option<String>,
        /// A few words to show large, high in the frame. The cue's `text` then goes under them.
        #[schemars(length(min = 1, max = 60))]
        title: Option<String>,
        /// A theme to fade to. The level's own theme brings back the level's `look` with it.
        theme: Option<NameRef>,
        /// Effect parameters to fade to. They take priority over the cue's `theme`.
        look: LookTable,
        /// The beats for which the text stays, and that the fade takes.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        over: f64 = 4.0,
        #[schemars(transform = without_keys(NON_TIMING_KEYS))]
        repeat: Repeat,
    }
}

thing_table! {
    /// Puts a copy of a pattern on the track.
    #[schemars(extend("required" = ["pattern", "beat"]))]
    pub struct PlaceTable {
        /// The name of the pattern.
        pattern: NameRef,
        /// The beat at which the pattern's own beat 0 falls.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The distance added to every x in the pattern, after mirroring.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// The distance added to every y in the pattern.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64,
        /// Flips x, and with it angles and sideways motion.
        mirror: bool,
        /// Swaps ice and ember.
        swap_teams: bool,
        repeat: Repeat,
    }
}
