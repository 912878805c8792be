//! Random closed rooms with a random character, as trials without input.

use rand::{seq::IndexedRandom, Rng};
use rand_chacha::ChaCha8Rng;
use toml::{Table, Value};

/// From the room's middle to its walls, and from its floor to its ceiling, in metres.
pub const HALF_WIDTH: f64 = 6.0;
pub const HEIGHT: f64 = 9.0;

pub(super) struct Builder<'a> {
    pub random: &'a mut ChaCha8Rng,
    pub is_2d: bool,
}

pub(super) fn table<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

impl Builder<'_> {
    /// Often a round number, as designers type: those make surfaces meet exactly.
    pub fn number(&mut self, low: f64, high: f64) -> f64 {
        let scale = if self.random.random_bool(0.3) && high - low > 1.0 {
            2.0
        } else {
            1000.0
        };
        ((self.random.random_range(low..high) * scale).round() / scale).clamp(low, high)
    }

    pub fn vector(&self, parts: [f64; 3]) -> Value {
        parts[..if self.is_2d { 2 } else { 3 }].to_vec().into()
    }

    pub fn place(&mut self, highest: f64) -> [f64; 3] {
        [
            self.number(-5.0, 5.0),
            self.number(0.0, highest),
            self.number(-5.0, 5.0),
        ]
    }

    fn shell(&self) -> Vec<Table> {
        let (side, middle) = (2.0 * HALF_WIDTH + 2.0, HEIGHT / 2.0);
        let mut slabs = vec![
            ([side, 1.0, side], [0.0, -0.5, 0.0]),
            ([side, 1.0, side], [0.0, HEIGHT + 0.5, 0.0]),
        ];
        for way in [-HALF_WIDTH - 0.5, HALF_WIDTH + 0.5] {
            slabs.push(([1.0, HEIGHT + 2.0, side], [way, middle, 0.0]));
            slabs.extend((!self.is_2d).then_some(([side, HEIGHT + 2.0, 1.0], [0.0, middle, way])));
        }
        slabs
            .into_iter()
            .map(|(size, at)| table([("box", self.vector(size)), ("at", self.vector(at))]))
            .collect()
    }

    /// A crumpled sheet in 3D, and loose triangles in 2D.
    fn mesh(&mut self) -> Table {
        let (cell, roughness) = (self.number(0.4, 1.6), self.number(0.01, 0.9));
        let mut points = Vec::new();
        for (x, z) in
            (0..4).flat_map(|x| (0..4).map(move |z| (f64::from(x) * cell, f64::from(z) * cell)))
        {
            let bump = self.number(-roughness, roughness);
            points.push(self.vector(if self.is_2d {
                [x, 0.5 * z + bump, 0.0]
            } else {
                [x, bump, z]
            }));
        }
        let corners = (0..3).flat_map(|x| (0..3).map(move |z| 4 * x + z));
        let triangles: Vec<_> = corners
            .flat_map(|near| {
                [
                    vec![near, near + 1, near + 4],
                    vec![near + 4, near + 1, near + 5],
                ]
            })
            .collect();
        table([
            ("points", points.into()),
            (
                "triangles",
                triangles[..if self.is_2d { 5 } else { 18 }].to_vec().into(),
            ),
        ])
    }

    fn turn(&mut self, solid: &mut Table, most_tilt: f64) {
        for (key, most, chance) in [
            ("tilt", most_tilt, 0.5),
            ("pitch", most_tilt, 0.25),
            ("yaw", 180.0, 0.6),
        ] {
            if (key == "tilt" || !self.is_2d) && self.random.random_bool(chance) {
                solid.insert(key.into(), self.number(-most, most).into());
            }
        }
    }

    fn solid(&mut self, may_move: bool) -> Table {
        let mut solid = match self.random.random_range(0..10) {
            0 => table([("ball", self.number(0.1, 1.8).into())]),
            1 if !self.is_2d => table([(
                "cylinder",
                vec![self.number(0.05, 1.6), self.number(0.1, 4.0)].into(),
            )]),
            2 | 3 => self.mesh(),
            kind => {
                let size = [
                    self.number(0.02, 5.0),
                    self.number(0.02, if kind < 6 { 0.6 } else { 4.0 }),
                    self.number(0.02, 5.0),
                ];
                table([("box", self.vector(size))])
            }
        };
        let highest = *[0.3, 1.5, 5.0].choose(self.random).unwrap();
        let at = self.place(highest);
        solid.insert("at".into(), self.vector(at));
        self.turn(&mut solid, 90.0);
        for (key, chance) in [
            ("climbable", if self.is_2d { 0.0 } else { 0.35 }),
            ("one_way", 0.06),
        ] {
            if self.random.random_bool(chance) {
                solid.insert(key.into(), true.into());
            }
        }
        if may_move && self.random.random_bool(0.3) {
            self.set_moving(&mut solid, 0.7);
        } else if may_move && !solid.contains_key("points") && self.random.random_bool(0.1) {
            solid.insert("mass".into(), self.number(1.0, 200.0).into());
        }
        solid
    }

    /// `rise` is the most that it goes up or down for each 1.5 m that it goes sideways.
    fn set_moving(&mut self, solid: &mut Table, rise: f64) {
        let offset = |builder: &mut Self, scale: f64| {
            let mut part = |most: f64| builder.number(-1.0, 1.0) * most * scale;
            let parts = [part(1.5), part(rise), part(1.5)];
            builder.vector(parts)
        };
        if self.random.random_bool(0.5) {
            solid.insert("velocity".into(), offset(self, 1.0));
        } else {
            let waypoints: Vec<_> = (0..self.random.random_range(1..4))
                .map(|_| offset(self, 3.0))
                .collect();
            let fastest = *[3.0, 3.0, 25.0].choose(self.random).unwrap();
            let mut route = self.fields([
                ("speed", 0.2, fastest),
                ("wait", 0.0, 1.5),
                ("easing", 0.0, 1.0),
            ]);
            route.insert("waypoints".into(), waypoints.into());
            solid.insert("route".into(), route.into());
        }
        if !self.is_2d && self.random.random_bool(0.3) {
            solid.insert("spin".into(), self.number(-90.0, 90.0).into());
        }
    }

    /// What designers build: a flight of stairs, or a V of two slabs.
    fn structure(&mut self) -> Vec<Table> {
        let [x, _, z] = self.place(1.0);
        if self.random.random_bool(0.5) {
            let (rise, tread, width) = (
                self.number(0.05, 0.5),
                self.number(0.1, 0.7),
                self.number(0.5, 4.0),
            );
            let step = |index: f64| {
                table([
                    ("box", self.vector([tread, rise * index, width])),
                    (
                        "at",
                        self.vector([x + tread * index, 0.5 * rise * index, z]),
                    ),
                ])
            };
            return (1..7).map(f64::from).map(step).collect();
        }
        let (tilt, height, pitch) = (
            self.number(30.0, 80.0),
            self.number(0.0, 1.5),
            self.number(-30.0, 30.0),
        );
        let (sin, cos) = tilt.to_radians().sin_cos();
        let slab = |side: f64| {
            let mut slab = table([
                ("box", self.vector([3.0, 0.1, 6.0])),
                ("at", self.vector([x + side * 1.4 * cos, height + sin, z])),
                ("tilt", (side * tilt).into()),
            ]);
            slab.extend((!self.is_2d).then(|| ("pitch".to_owned(), pitch.into())));
            slab
        };
        vec![slab(1.0), slab(-1.0)]
    }

    /// It stays between the floor and the ceiling, which it would otherwise lead through.
    fn ladder(&mut self, may_move: bool) -> Table {
        let (height, [x, foot, z]) = (self.number(1.0, 6.0), self.place(2.0));
        let mut ladder = table([
            ("box", self.vector([0.8, height, 0.2])),
            ("at", self.vector([x, foot + height / 2.0 - 0.2, z])),
        ]);
        self.turn(&mut ladder, 15.0);
        if may_move && self.random.random_bool(0.3) {
            self.set_moving(&mut ladder, 0.0);
        }
        ladder
    }

    pub fn fields<const N: usize>(&mut self, ranges: [(&str, f64, f64); N]) -> Table {
        ranges
            .into_iter()
            .map(|(key, low, high)| (key.to_owned(), self.number(low, high).into()))
            .collect()
    }
}

pub fn random_room(random: &mut ChaCha8Rng) -> Table {
    let script = *[
        "PlayerMovement",
        "PlayerMovement",
        "PlayerMovement",
        "PlayerMovement",
        "Player2D",
        "Player2D",
        "RunnerJump",
        "Controller2D",
    ]
    .choose(random)
    .unwrap();
    let tick_rate = *[30, 60, 60, 120, 240].choose(random).unwrap();
    let mut builder = Builder {
        random,
        is_2d: script != "PlayerMovement",
    };
    let mut fields = builder.fields([("slope_limit", 25.0, 70.0), ("step_height", 0.0, 0.6)]);
    let own = match script {
        "PlayerMovement" => builder.fields([
            ("run_speed", 1.0, 12.0),
            ("jump_height", 0.3, 4.0),
            ("gravity_multiplier", 0.8, 4.0),
            ("input_smoothing", 0.0, 0.08),
        ]),
        "Player2D" => builder.fields([
            ("move_speed", 1.0, 14.0),
            ("jump_height", 1.0, 5.0),
            ("time_to_jump_apex", 0.25, 0.6),
            ("acceleration_time_grounded", 0.0, 0.1),
        ]),
        "Controller2D" => builder.fields([("skin_width", 0.001, 0.1)]),
        _ => builder.fields([
            ("run_speed", 0.5, 4.0),
            ("jump_speed", 5.0, 16.0),
            ("max_lag", 20.0, 60.0),
        ]),
    };
    fields.extend(own);

    let width = builder.number(0.3, 1.1);
    let size = vec![width, width + builder.number(0.0, 1.4)];
    let feet = builder.place(5.0);
    let mut character = table([
        ("feet", builder.vector(feet)),
        ("size", size.into()),
        (script, fields.into()),
    ]);
    for (add_on, fits) in [
        ("WallClimber", !builder.is_2d),
        ("LadderClimber", script.starts_with("Player")),
    ] {
        if fits && builder.random.random_bool(0.6) {
            character.insert(
                add_on.into(),
                builder.fields([("climb_speed", 0.5, 4.0)]).into(),
            );
        }
    }
    let may_move = builder.random.random_bool(0.4);
    let mut solids = builder.shell();
    for _ in 0..builder
        .random
        .random_range(3..if builder.is_2d { 9 } else { 22 })
    {
        solids.push(builder.solid(may_move));
    }
    for _ in 0..builder.random.random_range(0..3) {
        solids.extend(builder.structure());
    }
    for _ in 0..builder.random.random_range(0..4) {
        solids.push(builder.trim());
    }
    let ladders: Vec<_> = (0..builder.random.random_range(0..4))
        .map(|_| builder.ladder(may_move))
        .collect();
    table([
        ("world", if builder.is_2d { "2d" } else { "3d" }.into()),
        ("seconds", 1.into()),
        ("tick_rate", tick_rate.into()),
        ("character", character.into()),
        ("solid", solids.into()),
        ("ladder", ladders.into()),
    ])
}

pub fn is_floor_of_room(solid: &Table) -> bool {
    solid
        .get("box")
        .is_some_and(|size| crate::oracle::vector(size).x == 2.0 * HALF_WIDTH + 2.0)
}

/// A random room of fixed boxes alone, each solid from all sides.
pub fn room_of_boxes(random: &mut ChaCha8Rng) -> Table {
    let mut room = random_room(random);
    room.remove("ladder");
    let solids = room["solid"].as_array_mut().unwrap();
    solids.retain(|solid| solid.get("box").is_some());
    for solid in solids.iter_mut().filter_map(Value::as_table_mut) {
        solid.retain(|key, _| !["one_way", "velocity", "route", "spin", "mass"].contains(&key));
    }
    room
}
