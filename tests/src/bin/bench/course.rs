//! The benchmark's courses and what its characters are asked to do, the same for both sides.

use fyrox::core::algebra::{Isometry3, UnitQuaternion, Vector3};

pub const TICKS: u32 = 600;
pub const DT: f32 = 1.0 / 60.0;
pub const SPEED: f32 = 5.0;
pub const RADIUS: f32 = 0.35;
pub const HEIGHT: f32 = 1.8;
const STARTS: u32 = 15;

#[derive(Clone)]
pub enum Block {
    Cuboid {
        size: Vector3<f32>,
        pose: Isometry3<f32>,
    },
    Cylinder {
        radius: f32,
        height: f32,
        at: Vector3<f32>,
    },
    Mesh {
        points: Vec<Vector3<f32>>,
        triangles: Vec<[u32; 3]>,
    },
}

#[derive(Clone)]
pub struct Course {
    pub name: &'static str,
    pub blocks: Vec<Block>,
    /// Characters are dropped from this far above the ground's mean height.
    pub drop_height: f32,
    /// They start on a grid of this many places each way, six metres apart.
    pub starts: u32,
}

fn cuboid(size: [f32; 3], at: Vector3<f32>, rotation: UnitQuaternion<f32>) -> Block {
    Block::Cuboid {
        size: size.into(),
        pose: Isometry3::from_parts(at.into(), rotation),
    }
}

pub fn floor(side: f32) -> Block {
    cuboid(
        [side, 1.0, side],
        Vector3::y() * -0.5,
        UnitQuaternion::identity(),
    )
}

impl Course {
    pub fn flat() -> Self {
        Self {
            name: "flat",
            blocks: vec![floor(200.0)],
            drop_height: 0.02,
            starts: STARTS,
        }
    }

    /// A square of `cells` by `cells` metres.
    pub fn terrain(cells: u32) -> Self {
        let (row, half) = (cells + 1, cells as f32 / 2.0);
        let point = |index: u32| {
            let (x, z) = ((index / row) as f32 - half, (index % row) as f32 - half);
            Vector3::new(x, 0.8 * (0.3 * x).sin() * (0.25 * z).cos(), z)
        };
        let corners = (0..cells).flat_map(|x| (0..cells).map(move |z| x * row + z));
        let triangles = corners.flat_map(|near| {
            [
                [near, near + 1, near + row],
                [near + row, near + 1, near + row + 1],
            ]
        });
        let mesh = Block::Mesh {
            points: (0..row * row).map(point).collect(),
            triangles: triangles.collect(),
        };
        Self {
            name: "terrain",
            blocks: vec![mesh],
            drop_height: 0.9,
            starts: STARTS,
        }
    }

    /// `rooms` by `rooms` of them, six metres apart, as one mesh.
    pub fn building(rooms: u32) -> Self {
        Self::indoors("building", core_tests::building::building(rooms), rooms)
    }

    /// The same, with finely rounded props in each room.
    pub fn furnished(rooms: u32) -> Self {
        Self::indoors("furnished", core_tests::furniture::furnished(rooms), rooms)
    }

    fn indoors(name: &'static str, mesh: core_tests::building::Mesh, rooms: u32) -> Self {
        Self {
            name,
            blocks: vec![Block::Mesh {
                points: mesh.points.into_iter().map(Vector3::from).collect(),
                triangles: mesh.triangles,
            }],
            drop_height: 0.02,
            starts: STARTS.min(rooms),
        }
    }

    /// `plots` by `plots` obstacles, six metres apart.
    pub fn town(plots: u32) -> Self {
        let mut blocks = vec![floor(200.0f32.max(6.0 * plots as f32 + 80.0))];
        let upright = UnitQuaternion::identity();
        for (i, j) in (0..plots).flat_map(|i| (0..plots).map(move |j| (i, j))) {
            let [x, z] = [i, j].map(|index| 6.0 * index as f32 - 3.0 * (plots - 1) as f32);
            let at = |along: f32, height: f32| Vector3::new(x + along, height, z);
            match (i + j) % 4 {
                0 => blocks.push(cuboid(
                    [2.0; 3],
                    at(0.0, 1.0),
                    UnitQuaternion::new(Vector3::y() * (0.3 * i as f32 + 0.7 * j as f32)),
                )),
                1 => blocks.push(Block::Cylinder {
                    radius: 0.6,
                    height: 3.0,
                    at: at(0.0, 1.5),
                }),
                2 => blocks.extend((0..5).map(|step| {
                    let top = 0.2 * (step + 1) as f32;
                    cuboid(
                        [0.3, top, 2.0],
                        at(0.3 * (step as f32 - 2.0), 0.5 * top),
                        upright,
                    )
                })),
                _ => blocks.push(cuboid(
                    [3.0, 0.4, 2.0],
                    at(0.0, 0.55),
                    UnitQuaternion::new(Vector3::z() * 30f32.to_radians()),
                )),
            }
        }
        Self {
            name: "town",
            blocks,
            drop_height: 0.02,
            starts: STARTS,
        }
    }

    /// When the places run out, characters start again from the first.
    pub fn start(&self, character: u32) -> Vector3<f32> {
        let place = |index: u32| 6.0 * ((index % self.starts) as f32 - (self.starts / 2) as f32);
        Vector3::new(
            place(character),
            self.drop_height,
            place(character / self.starts),
        )
    }
}

/// The horizontal unit vector that a character heads along.
pub fn heading(character: u32, tick: u32) -> Vector3<f32> {
    let (sin, cos) = (2.399963 * f64::from(character) + 0.5 * f64::from(tick) / 60.0).sin_cos();
    Vector3::new(cos as f32, 0.0, sin as f32)
}

/// Ticks since a character last started a jump.
pub fn jump_phase(character: u32, tick: u32) -> u32 {
    (tick + 7 * character) % 180
}

/// One side's run of a course.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// Seconds for each tick, for all characters together.
    pub ticks: Vec<f64>,
    pub characters: u32,
    /// Metres over the ground, for all characters together.
    pub distance: f64,
}

impl Run {
    pub fn mean_tick(&self) -> f64 {
        self.ticks.iter().sum::<f64>() / self.ticks.len() as f64
    }

    pub fn micros_each(&self) -> f64 {
        self.mean_tick() * 1e6 / f64::from(self.characters)
    }

    pub fn metres_each(&self) -> f64 {
        self.distance / f64::from(self.characters)
    }

    /// The quickest whole run.
    pub fn best(runs: &[Self]) -> &Self {
        runs.iter()
            .min_by(|a, b| a.mean_tick().total_cmp(&b.mean_tick()))
            .expect("at least one run")
    }

    /// Runs repeat exactly, so each tick's least time over them leaves out the machine's hiccups.
    pub fn worst_tick(runs: &[Self]) -> f64 {
        let least = |tick: usize| {
            runs.iter()
                .map(|run| run.ticks[tick])
                .fold(f64::MAX, f64::min)
        };
        (0..runs[0].ticks.len()).map(least).fold(0.0, f64::max)
    }
}
