//! Adds moves, water and surfaces to a room, and says what the judge must then allow.

use super::room::{table, Builder};
use crate::oracle::{entries, number, vector, Vector};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_core::rules::Intent;
use toml::{Table, Value};

/// Every other room gets them, from numbers of its own, so that the rest is the same either way.
/// With `SUREFOOT_FUZZ_MOVES=0` none does, and with 2 each does, parkour and momentum included.
pub fn with_moves(mut room: Table, seed: u64) -> Table {
    let share = crate::setting("SUREFOOT_FUZZ_MOVES", 1);
    if share == 0 || share == 1 && seed.is_multiple_of(2) {
        return room;
    }
    let is_2d = room["world"].as_str() == Some("2d");
    let mut builder = Builder {
        random: &mut ChaCha8Rng::seed_from_u64(!seed),
        is_2d,
    };
    let character = room["character"].as_table_mut().unwrap();
    let is_player = character.keys().any(|script| script.starts_with("Player"));
    let moves = [
        (
            "Croucher",
            builder.fields([("height", 0.3, 1.4), ("speed_factor", 0.3, 1.0)]),
        ),
        ("Sprinter", builder.fields([("speed_factor", 1.0, 2.0)])),
        (
            "Dasher",
            builder.fields([
                ("distance", 1.0, 6.0),
                ("duration", 0.1, 0.4),
                ("cooldown", 0.0, 0.5),
            ]),
        ),
        (
            "Swimmer",
            builder.fields([
                ("swim_speed", 1.0, 4.0),
                ("float_depth", 0.4, 1.0),
                ("rise_speed", 0.0, 2.0),
            ]),
        ),
        ("LedgeGrabber", builder.fields([("shimmy_speed", 0.5, 3.0)])),
    ];
    for (script, fields) in moves {
        if is_player && (!is_2d || script != "LedgeGrabber") && builder.random.random_bool(0.8) {
            character.insert(script.into(), fields.into());
        }
    }
    // Few random solids have a ledge at the height of a jump's reach.
    if character.contains_key("LedgeGrabber") {
        let jump = number(&character["PlayerMovement"]["jump_height"]);
        let height = vector(&character["size"]).y;
        for _ in 0..4 {
            let top = jump + height * builder.number(0.3, 1.1);
            let size = [
                builder.number(1.0, 5.0),
                builder.number(0.1, top),
                builder.number(1.0, 5.0),
            ];
            let [x, _, z] = builder.place(1.0);
            let mut ledge = table([
                ("box", builder.vector(size)),
                ("at", builder.vector([x, top - 0.5 * size[1], z])),
            ]);
            builder.turn(&mut ledge, 15.0);
            if builder.random.random_bool(0.15) {
                builder.set_moving(&mut ledge, 0.7);
            }
            room["solid"].as_array_mut().unwrap().push(ledge.into());
        }
    }
    for solid in room["solid"].as_array_mut().unwrap() {
        let belt = [builder.number(-3.0, 3.0), 0.0, builder.number(-3.0, 3.0)];
        let keys: [(&str, Value); 3] = [
            ("slip_time", builder.number(0.05, 2.0).into()),
            ("conveyor", builder.vector(belt)),
            ("bounce", builder.number(2.0, 14.0).into()),
        ];
        let chosen = keys
            .into_iter()
            .filter(|_| builder.random.random_bool(0.08));
        solid
            .as_table_mut()
            .unwrap()
            .extend(chosen.map(|(key, value)| (key.into(), value)));
    }
    let pools: Vec<_> = (0..builder.random.random_range(0..3))
        .map(|_| {
            let size = [
                builder.number(2.0, 14.0),
                builder.number(0.5, 6.0),
                builder.number(2.0, 14.0),
            ];
            let at = builder.place(2.5);
            table([("box", builder.vector(size)), ("at", builder.vector(at))])
        })
        .collect();
    room.insert("water".into(), pools.into());
    if is_player && (share > 1 || seed % 4 == 3) {
        add_parkour(&mut room, &mut builder);
    }
    room
}

/// Momentum, the moves along and over walls, and low walls for them.
fn add_parkour(room: &mut Table, builder: &mut Builder) {
    let character = room["character"].as_table_mut().unwrap();
    let moves = [
        ("AirJumper", builder.fields([("height", 0.3, 1.5)])),
        (
            "Slider",
            builder.fields([("braking", 6.0, 12.0), ("end_speed", 1.0, 4.0)]),
        ),
        (
            "WallJumper",
            builder.fields([
                ("slide_speed", 0.5, 4.0),
                ("away_speed", 2.0, 6.0),
                ("height", 0.3, 1.5),
            ]),
        ),
        (
            "WallRunner",
            builder.fields([
                ("speed", 3.0, 6.0),
                ("duration", 0.3, 1.5),
                ("jump_height", 0.3, 1.5),
            ]),
        ),
        (
            "Vaulter",
            builder.fields([("max_height", 0.8, 1.6), ("max_depth", 0.3, 1.5)]),
        ),
    ];
    for (script, fields) in moves.into_iter().take(if builder.is_2d { 2 } else { 5 }) {
        if builder.random.random_bool(0.8) {
            character.insert(script.into(), fields.into());
        }
    }
    let ledges = table([("turns_corners", true.into())]);
    character.insert("LedgeGrabber".into(), ledges.into());
    let Some(Value::Table(mover)) = character.get_mut("PlayerMovement") else {
        return;
    };
    let momentum = builder.fields([
        ("acceleration", 10.0, 60.0),
        ("braking", 40.0, 80.0),
        ("air_acceleration", 5.0, 40.0),
        ("turn_radius", 0.2, 2.0),
    ]);
    mover.extend(
        momentum
            .into_iter()
            .filter(|(key, _)| key == "braking" || builder.random.random_bool(0.6)),
    );
    for _ in 0..4 {
        let size = [
            builder.number(2.0, 6.0),
            builder.number(0.4, 1.5),
            builder.number(0.05, 2.0),
        ];
        let [x, _, z] = builder.place(1.0);
        let mut wall = table([
            ("box", builder.vector(size)),
            ("at", builder.vector([x, 0.5 * size[1], z])),
        ]);
        builder.turn(&mut wall, 5.0);
        room["solid"].as_array_mut().unwrap().push(wall.into());
    }
}

pub fn with_random_buttons(intent: Intent, random: &mut ChaCha8Rng) -> Intent {
    let press = |intent: Intent, name| intent.with_button(name, random.random_bool(0.25));
    ["crouch", "sprint", "dash"].into_iter().fold(intent, press)
}

/// What a solid does to a body on it.
#[derive(Clone, Copy, Default)]
pub struct Surface {
    pub is_ice: bool,
    /// In metres a second.
    pub belt_speed: f64,
    pub bounce: f64,
}

/// What a room's moves and surfaces may do, with speeds in metres a second.
pub struct Allowances {
    pub sprint_factor: f64,
    pub dash_speed: f64,
    /// Of a swimmer, and of a body that hangs.
    pub swim_speed: f64,
    pub hang_speed: f64,
    /// Of a vault, upright, and of a run along a wall.
    pub vault_speed: f64,
    pub wall_run_speed: f64,
    /// The highest that a jump in the air or from a wall rises, in metres.
    pub leap_height: f64,
    /// The heights that the body may have.
    pub heights: [f64; 3],
    /// By each solid's number, counted from 1.
    surfaces: Vec<Surface>,
    /// The middle and half size of each box of water.
    pools: Vec<(Vector, Vector)>,
}

impl Allowances {
    pub fn of(room: &Table, radius: f64, height: f64) -> Self {
        let field = |script: &str, key: &str, usual| {
            let fields = room["character"].get(script)?;
            Some(fields.get(key).map_or(usual, number))
        };
        let surface = |solid: &Table| Surface {
            is_ice: solid.contains_key("slip_time"),
            belt_speed: solid
                .get("conveyor")
                .map_or(0.0, |belt| vector(belt).norm()),
            bounce: solid.get("bounce").map_or(0.0, number),
        };
        let dash = field("Dasher", "distance", 4.0).zip(field("Dasher", "duration", 0.2));
        let least = radius
            * if room["world"].as_str() == Some("2d") {
                0.5
            } else {
                2.0
            };
        let pool = |pool: &Table| (vector(&pool["at"]), 0.5 * vector(&pool["box"]));
        Self {
            sprint_factor: field("Sprinter", "speed_factor", 1.6).unwrap_or(1.0),
            dash_speed: dash.map_or(0.0, |(distance, duration)| distance / duration),
            swim_speed: field("Swimmer", "swim_speed", 3.0).map_or(0.0, |speed| speed.max(2.0)),
            hang_speed: field("LedgeGrabber", "shimmy_speed", 1.5)
                .map_or(0.0, |speed| speed + 2.0 * height),
            vault_speed: 3.3 * height,
            wall_run_speed: field("WallRunner", "speed", 6.0).unwrap_or(0.0),
            leap_height: [
                ("AirJumper", "height"),
                ("WallJumper", "height"),
                ("WallRunner", "jump_height"),
            ]
            .into_iter()
            .filter_map(|(script, key)| field(script, key, 1.5))
            .fold(0.0, f64::max),
            heights: [
                height,
                field("Croucher", "height", 1.0).map_or(height, |low| low.max(least).min(height)),
                field("Slider", "braking", 4.0).map_or(height, |_| (0.55 * height).max(least)),
            ],
            surfaces: entries(room, "solid").map(surface).collect(),
            pools: entries(room, "water").map(pool).collect(),
        }
    }

    /// The most that any of these solids does.
    pub fn of_solids(&self, numbers: impl Iterator<Item = usize>) -> Surface {
        numbers
            .map(|number| self.surfaces[number - 1])
            .fold(Surface::default(), |all, one| Surface {
                is_ice: all.is_ice || one.is_ice,
                belt_speed: all.belt_speed.max(one.belt_speed),
                bounce: all.bounce.max(one.bounce),
            })
    }

    pub fn is_near_water(&self, point: Vector, margin: f64) -> bool {
        let is_near =
            |(middle, half): &(Vector, Vector)| ((point - middle).abs() - half).max() < margin;
        self.pools.iter().any(is_near)
    }
}
