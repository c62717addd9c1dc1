//! The things that a level or a pattern lays along the track.

use super::*;

choice! {
    pub enum ObstacleShape {
        Box,
        Pillar,
        Pyramid,
        Diamond,
        Arch,
        Ring,
    }
}

table! {
    /// Makes copies of a thing, each a step on from the last.
    #[schemars(extend("required" = ["count"]))]
    pub struct Repeat {
        /// How many in all, the first included.
        #[schemars(range(min = 1, max = MAX_THINGS))]
        count: WholeNumber = WholeNumber(1),
        /// Beats from one copy to the next.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        every: f64 = 1.0,
        /// Added to x with each copy.
        #[schemars(range(min = -1000, max = 1000))]
        dx: f64,
        /// Added to y with each copy.
        #[schemars(range(min = -1000, max = 1000))]
        dy: f64,
        /// Degrees added to an obstacle's or scenery's angle with each copy.
        #[schemars(range(min = -360, max = 360))]
        turn: f64,
        /// Flips x in every second copy.
        mirror: bool,
        /// Swaps ice and ember in every second copy.
        swap_teams: bool,
    }
}

const ALL_BUT_TIMING: &[&str] = &["dx", "dy", "turn", "mirror", "swap_teams"];

/// Takes the keys that would mean nothing for a thing out of its `repeat`.
fn without(keys: &[&str]) -> impl FnMut(&mut schemars::Schema) {
    move |schema| {
        if let Some(serde_json::Value::Object(properties)) = schema.get_mut("properties") {
            properties.retain(|key, _| !keys.contains(&key.as_str()));
        }
    }
}

table! {
    /// A wall, pillar or gate. One of the ship's team lets it through; any other costs a shield.
    #[schemars(extend("required" = ["beat"]))]
    pub struct ObstacleTable {
        /// When the ship reaches its near face.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// Its form, which fills the stated width, height and depth.
        shape: ObstacleShape,
        /// Its centre. The corridor runs from -12 to 12.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// Its underside. The corridor runs from 0 to 10.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64,
        /// Its size across the track.
        #[schemars(range(min = 0.1, max = 1000))]
        width: f64 = 2.0,
        /// Its size upwards.
        #[schemars(range(min = 0.1, max = 1000))]
        height: f64 = 10.0,
        /// Its size along the track.
        #[schemars(range(min = 0.1, max = 100_000))]
        depth: f64 = 1.0,
        /// The width of an arch's or ring's band. Left out, an eighth of the smaller of width and height.
        #[schemars(range(min = 0.1, max = 500))]
        thickness: Option<Located<f64>>,
        /// Whose it is. Ice and ember obstacles are see-through lattices.
        team: Team,
        /// Degrees turned about its centre at its own beat, anticlockwise.
        #[schemars(range(min = -360, max = 360))]
        angle: f64,
        /// Degrees turned each beat, anticlockwise.
        #[schemars(range(min = -360, max = 360))]
        spin: f64,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        pulse: Option<Pulse>,
        /// Points that it moves through.
        #[schemars(length(max = 256))]
        path: Vec<Located<Waypoint>>,
        /// The damage that breaks it. Left out, it cannot be shot away.
        #[schemars(range(min = 1, max = 10_000))]
        health: Option<WholeNumber>,
        /// The surface preset of a neutral obstacle.
        preset: NameRef = NameRef::new("panel"),
        /// The palette of a neutral obstacle.
        palette: NameRef = NameRef::new("neutral"),
        repeat: Repeat,
    }
}

choice! {
    pub enum FormationShape {
        Row,
        Column,
        Trail,
        Vee,
        Ring,
    }
}

table! {
    /// Several enemies around one position. Destroying them all earns a bonus.
    pub struct Formation {
        /// Side by side, stacked, one behind another, a V pointing at the player, or a circle.
        shape: FormationShape,
        /// How many.
        #[schemars(range(min = 2, max = 64))]
        count: WholeNumber = WholeNumber(3),
        /// The gap from one to the next, or a ring's radius. A trail has none.
        #[schemars(range(min = 0.1, max = 100))]
        spacing: Located<f64> = Located::without_span(3.5),
        /// Beats from one rank of a trail or vee to the next.
        #[schemars(range(min = 0, max = 64))]
        every: Located<f64> = Located::without_span(0.25),
    }
}

table! {
    /// A craft to shoot. `hold`, `slide`, `orbit` and `gun` replace its kind's.
    #[schemars(extend("required" = ["beat"]))]
    pub struct EnemyTable {
        /// When the ship reaches it, if it does not hold.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// A built-in kind, or one of the level's own.
        kind: NameRef = NameRef::new("drone"),
        /// Its centre, across.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// Its centre, up.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64 = 3.0,
        /// Whose it is. It takes double damage from the other team.
        team: Team,
        /// Beats for which it keeps ahead of the ship, which then passes it at `beat + hold`.
        #[schemars(range(min = 0, max = 256))]
        hold: Option<f64>,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        /// Points that it moves through.
        #[schemars(length(max = 256))]
        path: Vec<Located<Waypoint>>,
        gun: Option<Gun>,
        formation: Option<Located<Formation>>,
        #[schemars(transform = without(&["turn"]))]
        repeat: Repeat,
    }
}

choice! {
    pub enum PickupKind {
        Shield,
        Charge,
        Gem,
    }
}

table! {
    /// Something to fly through, on either team.
    #[schemars(extend("required" = ["beat"]))]
    pub struct PickupTable {
        /// When the ship reaches it.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// Restores one shield, fills the volley's charge, or scores.
        kind: PickupKind,
        /// Its centre, across.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// Its centre, up.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64 = 3.0,
        #[schemars(transform = without(&["turn", "swap_teams"]))]
        repeat: Repeat,
    }
}

table! {
    /// A glass gate from which a lost run can go on.
    #[schemars(extend("required" = ["beat"]))]
    pub struct CheckpointTable {
        /// When the ship passes it.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        #[schemars(transform = without(ALL_BUT_TIMING))]
        repeat: Repeat,
    }
}

table! {
    /// A model beside the track. Nothing collides with it.
    #[schemars(extend("required" = ["beat", "model"]))]
    pub struct SceneryTable {
        /// When the ship passes it.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// Which model.
        model: NameRef,
        /// Its foot, across. Keep it outside the corridor.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64 = 18.0,
        /// Its foot, up.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64,
        /// Multiplies its size.
        #[schemars(range(min = 0.1, max = 50))]
        scale: f64 = 1.0,
        /// Degrees turned about its upright axis.
        #[schemars(range(min = -360, max = 360))]
        angle: f64,
        /// Its colours.
        palette: NameRef = NameRef::new("scenery"),
        /// Adds its mirror image across the track.
        both_sides: bool,
        #[schemars(transform = without(&["swap_teams"]))]
        repeat: Repeat,
    }
}

table! {
    /// A change of forward speed. Things stay on their beats, so they move further apart.
    #[schemars(extend("required" = ["beat", "speed"]))]
    pub struct SpeedChangeTable {
        /// When it starts.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The new speed, in units a second.
        #[schemars(range(min = 1, max = 400))]
        speed: f64 = 48.0,
        /// Beats taken to reach it.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        over: f64 = 4.0,
        #[schemars(transform = without(ALL_BUT_TIMING))]
        repeat: Repeat,
    }
}

table! {
    /// A line of text, a change of look, or both. Cues never change the rules.
    #[schemars(extend("required" = ["beat"]))]
    pub struct CueTable {
        /// When it starts.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// A line to show.
        #[schemars(length(min = 1, max = 120))]
        text: Option<String>,
        /// A theme to fade to.
        theme: Option<NameRef>,
        /// Parameters to fade to, over the theme if there is one.
        look: LookTable,
        /// Beats that the text stays and the fade takes.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        over: f64 = 4.0,
        #[schemars(transform = without(ALL_BUT_TIMING))]
        repeat: Repeat,
    }
}

table! {
    /// Lays a pattern on the track.
    #[schemars(extend("required" = ["pattern", "beat"]))]
    pub struct PlaceTable {
        /// The pattern's name.
        pattern: NameRef,
        /// Where the pattern's beat 0 falls.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// Added to every x, after mirroring.
        #[schemars(range(min = -1000, max = 1000))]
        x: f64,
        /// Added to every y.
        #[schemars(range(min = -1000, max = 1000))]
        y: f64,
        /// Flips x, and with it angles and sideways motion.
        mirror: bool,
        /// Swaps ice and ember.
        swap_teams: bool,
        repeat: Repeat,
    }
}
