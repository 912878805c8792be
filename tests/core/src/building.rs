//! A building as one mesh, such as a level editor exports: rooms with tiled floors, skirtings, door
//! frames, pillars, and stairs with nosings. The benchmark and the random walks share it.

use std::f32::consts::TAU;
use toml::Table;

/// The side of a room, in metres.
const ROOM: f32 = 6.0;
const HEIGHT: f32 = 4.0;

pub(crate) type Point = [f32; 3];

#[derive(Default)]
pub struct Mesh {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    fn quad(&mut self, corners: [Point; 4]) {
        let first = self.points.len() as u32;
        self.points.extend(corners);
        self.triangles
            .extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
    }

    /// Sweeps an outline between two ends. `place` takes its two numbers and an end to a point.
    fn sweep(
        &mut self,
        outline: &[[f32; 2]],
        [from, to]: [f32; 2],
        place: impl Fn(f32, f32, f32) -> Point,
    ) {
        for pair in outline.windows(2) {
            let ([a, b], [c, d]) = (pair[0], pair[1]);
            self.quad([
                place(a, b, from),
                place(a, b, to),
                place(c, d, to),
                place(c, d, from),
            ]);
        }
    }

    /// One face of a wall with a wide doorway. `place` takes a distance from the wall's middle
    /// plane, a height and a distance along it.
    fn wall(&mut self, place: impl Fn(f32, f32, f32) -> Point + Copy) {
        let skirted = [
            [0.16, 0.0],
            [0.16, 0.12],
            [0.14, 0.16],
            [0.1, 0.18],
            [0.1, HEIGHT],
        ];
        let frame = [
            [0.1, 1.75],
            [0.18, 1.72],
            [0.18, 1.62],
            [0.15, 1.6],
            [0.0, 1.6],
        ];
        for side in [-1.0, 1.0] {
            self.sweep(&skirted, [1.72 * side, 0.5 * ROOM * side], place);
            self.sweep(&frame, [0.0, 3.2], |out, along, height| {
                place(out, height, along * side)
            });
        }
        self.sweep(
            &[
                [0.0, 3.1],
                [0.18, 3.1],
                [0.18, 3.2],
                [0.1, 3.25],
                [0.1, HEIGHT],
            ],
            [-1.75, 1.75],
            place,
        );
        self.sweep(&[[0.15, 0.0], [0.1, 0.02], [0.0, 0.02]], [-1.6, 1.6], place);
    }

    /// Five steps up, a landing, and five down.
    fn stairs(&mut self, place: impl Fn(f32, f32, f32) -> Point + Copy) {
        for way in [-1.0, 1.0] {
            for step in (0..5).map(|step| step as f32) {
                let (front, top) = (1.7 - 0.28 * step, 0.17 * (step + 1.0));
                let back = if step == 4.0 { 0.0 } else { front - 0.28 };
                let outline = [
                    [front, top - 0.17],
                    [front, top - 0.04],
                    [front + 0.03, top - 0.04],
                    [front + 0.03, top - 0.01],
                    [front + 0.02, top],
                    [back, top],
                ];
                self.sweep(&outline, [1.0, 2.0], |along, height, across| {
                    place(along * way, height, across)
                });
                for side in [1.0, 2.0] {
                    self.quad(
                        [[front, 0.0], [front, top], [back, top], [back, 0.0]]
                            .map(|[along, height]| place(along * way, height, side)),
                    );
                }
            }
        }
    }

    fn pillar(&mut self, place: impl Fn(f32, f32, f32) -> Point + Copy) {
        let outline = [[0.42, 0.0], [0.42, 0.1], [0.3, 0.22], [0.3, HEIGHT]];
        for side in (0..12).map(|side| side as f32) {
            let ends = [side, side + 1.0].map(|side| side * TAU / 12.0);
            self.sweep(&outline, ends, |radius, height, turn| {
                place(1.7 + radius * turn.cos(), height, 1.7 + radius * turn.sin())
            });
        }
    }

    fn room(&mut self, [x, z]: [f32; 2], has_stairs: bool) {
        let at = |along: f32, height: f32, across: f32| [x + along, height, z + across];
        let tiles: Vec<_> = (-3..=3).map(|tile| [tile as f32, 0.0]).collect();
        for row in tiles.windows(2) {
            self.sweep(&tiles, [row[0][0], row[1][0]], at);
        }
        self.sweep(&[[3.0, HEIGHT], [-3.0, HEIGHT]], [-3.0, 3.0], at);
        for side in [-1.0, 1.0] {
            self.wall(|out, height, along| at(side * (0.5 * ROOM - out), height, along));
            self.wall(|out, height, along| at(along, height, side * (0.5 * ROOM - out)));
        }
        if has_stairs {
            self.stairs(at)
        } else {
            self.pillar(at)
        }
    }
}

/// Of each room, along X and Z.
pub(crate) fn middles(rooms: u32) -> impl Iterator<Item = [f32; 2]> {
    let place = move |index: u32| ROOM * (index as f32 - (rooms / 2) as f32);
    (0..rooms * rooms).map(move |index| [index / rooms, index % rooms].map(place))
}

/// `rooms` by `rooms` of them, the middle one at the origin, inside a plain outer wall.
pub fn building(rooms: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for (middle, index) in middles(rooms).zip(0..) {
        mesh.room(middle, (index / rooms + index % rooms).is_multiple_of(2));
    }
    let low = -ROOM * ((rooms / 2) as f32 + 0.5);
    let high = low + ROOM * rooms as f32;
    mesh.sweep(
        &[
            [low, low],
            [low, high],
            [high, high],
            [high, low],
            [low, low],
        ],
        [0.0, HEIGHT],
        |x, z, height| [x, height, z],
    );
    mesh
}

/// With the usual character in it.
pub fn as_trial(Mesh { points, triangles }: Mesh) -> Table {
    let text = format!(
        "world = '3d'\nseconds = 1\ncharacter = {{ feet = [0, 0, 0], PlayerMovement = {{}} }}\n\
         solid = [{{ at = [0, 0, 0], points = {points:?}, triangles = {triangles:?} }}]"
    );
    text.parse().unwrap()
}
