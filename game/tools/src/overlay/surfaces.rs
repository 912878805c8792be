//! Which surfaces are walked on, slid down or climbed, and the lines that show it.

use super::faces::{self, Face};

use fyrox::core::algebra::Vector3;
use surefoot_core::{
    geometry::{Convex, Hull, Shape},
    math::{to_engine, Vec3},
    motor::{Motor, Scratch},
    rules::Rules,
    tilt::Tilt,
    world::{Clock, Solid, World},
};

/// Lines float this far off their surface, in metres, so that it does not hide them.
const LIFT: f64 = 0.02;
/// A face whose normal's `y` is less than this is a wall.
const WALL: f64 = 0.05;
/// The most lines across one box, and across any other shape, in each direction.
const LINES_ACROSS_BOX: f64 = 24.0;
const LINES_ACROSS_OTHER: f64 = 96.0;
/// A shape with more faces than this has no one slope.
const MOST_RAMP_FACES: usize = 128;

/// What the player does on a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking {
    /// Stands, runs and jumps.
    Walkable,
    /// Slides down: it is at or past the slope limit.
    Sliding,
    /// Climbs and hangs.
    Climbable,
}

/// One line of a surface's marking, just off that surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceLine {
    /// Its ends, in the world.
    pub ends: [Vector3<f32>; 2],
    /// What it says of the surface.
    pub marking: Marking,
}

/// How steep a ramp is for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    /// From the level.
    pub degrees: f32,
    /// The least slope that slides, in degrees.
    pub limit: f32,
    /// What the player does on it.
    pub marking: Marking,
}

impl Marking {
    fn of(normal: Vec3, solid: &Solid, rules: &Rules) -> Option<Self> {
        let is_in_reach = rules
            .wall()
            .is_some_and(|wall| normal.y >= wall.least_normal_y);
        if solid.marks.one_way && normal.y < 0.5 {
            None
        } else if rules.footing.is_walkable(normal) {
            Some(Self::Walkable)
        } else if solid.marks.climbable && is_in_reach {
            Some(Self::Climbable)
        } else {
            (normal.y > WALL).then_some(Self::Sliding)
        }
    }

    /// The normals of the planes that cut its pattern, and their spacing in metres. Each has a
    /// pattern of its own, so that they differ in more than colour: squares, stripes, diamonds.
    fn pattern(self) -> (&'static [Vec3], f64) {
        const DIAGONALS: [Vec3; 2] = [Vec3::new(1.0, 1.0, 0.6), Vec3::new(1.0, -1.0, 0.6)];
        match self {
            Self::Walkable => (&[Vec3::X, Vec3::Z], 1.0),
            Self::Sliding => (&[Vec3::Y], 0.125),
            Self::Climbable => (&DIAGONALS, 0.5),
        }
    }
}

/// The frame of a body that stands on a face.
fn tilt_on(face: &Face, world: &World, rules: &Rules) -> Tilt {
    let middle = face.corners.iter().sum::<Vec3>() / face.corners.len() as f64;
    rules.tilt_at(
        world,
        Clock::default(),
        middle + face.normal * rules.hull.radius,
    )
}

pub(super) fn slope<'a>(
    world: &World,
    solids: impl Iterator<Item = &'a Solid>,
    rules: &Rules,
) -> Option<Slope> {
    let mut largest: Option<(f64, Vec3, Marking)> = None;
    for solid in solids {
        let mut count = 0;
        faces::of(solid, |face| {
            count += 1;
            if count > MOST_RAMP_FACES {
                return;
            }
            let normal = tilt_on(&face, world, rules).to_own(face.normal);
            let marking = Marking::of(normal, solid, rules).filter(|_| normal.y > WALL);
            let is_largest = largest.is_none_or(|(size, ..)| face.size() > size);
            if let Some(marking) = marking.filter(|_| is_largest) {
                largest = Some((face.size(), normal, marking));
            }
        });
        if count > MOST_RAMP_FACES {
            return None;
        }
    }
    let degrees = |normal_y: f64| normal_y.min(1.0).acos().to_degrees() as f32;
    largest.map(|(_, normal, marking)| Slope {
        degrees: degrees(normal.y),
        // The footing's limit is a hair under the inspector's.
        limit: (degrees(rules.footing.least_normal_y) * 10.0).round() / 10.0,
        marking,
    })
}

pub(super) fn lines(
    world: &World,
    solids: &[&Solid],
    rules: &Rules,
    budget: usize,
) -> Vec<SurfaceLine> {
    let mut scratch = Scratch::default();
    let mut probe = rules.motor(world, Clock::default(), &mut scratch, Vec3::ZERO);
    probe.hull = Hull::round(0.002, true);
    let mut lines = Vec::new();
    let sparsenesses: &[f64] = if rules.hull.is_2d {
        &[1.0]
    } else {
        &[1.0, 2.0, 4.0, 16.0]
    };
    for &sparseness in sparsenesses {
        lines.clear();
        for solid in solids {
            faces::of(solid, |face| {
                if lines.len() > budget {
                    return;
                }
                let tilt = tilt_on(&face, world, rules);
                let Some(marking) = Marking::of(tilt.to_own(face.normal), solid, rules) else {
                    return;
                };
                let line = |from: Vec3, to: Vec3| {
                    let ends = [from, to].map(|end| to_engine(end + face.normal * LIFT));
                    lines.push(SurfaceLine { ends, marking });
                };
                if solid.is_2d {
                    open_stretches(face, &mut probe, line);
                } else {
                    hatch(face, &solid.shape, marking, tilt, sparseness, line);
                }
            });
        }
        if lines.len() <= budget {
            break;
        }
    }
    lines.truncate(budget);
    lines
}

/// Cuts a face with planes that are fixed in the world, so that a mesh's lines join up.
fn hatch(
    face: Face,
    shape: &Shape,
    marking: Marking,
    tilt: Tilt,
    sparseness: f64,
    mut line: impl FnMut(Vec3, Vec3),
) {
    let is_box = matches!(shape, Shape::Convex(Convex::Box { .. }));
    if is_box {
        face.edges().for_each(|(from, to)| line(from, to));
    }
    let (normals, spacing) = marking.pattern();
    let most_lines = if is_box {
        LINES_ACROSS_BOX
    } else {
        LINES_ACROSS_OTHER
    };
    let width = 2.0 * shape.bounds().half().max_element();
    let power_of_two = |length: f64| length.max(1e-3).log2().ceil().exp2();
    let spacing = spacing
        .min(power_of_two(0.25 * width))
        .max(power_of_two(width / most_lines))
        * sparseness;
    for normal in normals.iter().map(|normal| tilt.to_world(*normal)) {
        // Off the round numbers, where edges and the editor's own grid lie.
        let level = |point: Vec3| point.dot(normal) / spacing - 0.49;
        let levels = face.corners.iter().map(|corner| level(*corner));
        let first = levels.clone().fold(f64::MAX, f64::min).ceil() as i64;
        let last = levels.fold(f64::MIN, f64::max).floor() as i64;
        for plane in (first..=last).map(|plane| plane as f64) {
            let mut crossings = face.edges().filter_map(|(from, to)| {
                let (start, end) = (level(from) - plane, level(to) - plane);
                ((start < 0.0) != (end < 0.0)).then(|| from.lerp(to, start / (start - end)))
            });
            if let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                line(from, to);
            }
        }
    }
}

/// The stretches of a 2D side that nothing covers, as the tile above covers the one below.
fn open_stretches(side: Face, probe: &mut Motor, mut line: impl FnMut(Vec3, Vec3)) {
    let steps = (side.size() * 4.0).ceil().clamp(1.0, 256.0);
    let at = |step: f64| side.corners[0].lerp(side.corners[1], step / steps);
    let mut start = None;
    for step in (0..=steps as u32).map(f64::from) {
        let is_open = step < steps && probe.fits(at(step + 0.5) + side.normal * LIFT);
        if is_open {
            start = start.or(Some(step));
        } else if let Some(start) = start.take() {
            line(at(start), at(step));
        }
    }
}
