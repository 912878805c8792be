//! A picture of an explored level: from above, or from the side in 2D.

use super::{DiscoveryKind, Exploration};
use fyrox::core::algebra::Vector3;
use surefoot_core::{
    geometry::{Bounds, Hull},
    map::{Course, Player},
    math::{from_engine, to_engine, Vec2, Vec3},
    tilt::Tilt,
    tolerance::RAY_RADIUS,
};

/// The picture's longer side, in pixels, and the side of the squares in which solids are sampled.
const SIZE: f64 = 1200.0;
const GRAIN: usize = 3;

type Colour = [u8; 3];
const VOID: Colour = [18, 20, 28];
const SOLID: [Colour; 2] = [[58, 60, 68], [125, 127, 135]];
const GROUND: [Colour; 2] = [[36, 120, 70], [190, 235, 150]];
const HOLD: Colour = [70, 150, 235];
const TRAP: Colour = [225, 50, 50];
const JUMP: Colour = [240, 200, 60];
const ROUTE: Colour = [255, 255, 255];
const UNREACHED: Colour = [255, 140, 30];
const TRESPASS: Colour = [220, 80, 230];

/// The digits, each three dots wide and five high, from the top left.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];

/// What the picture shows beside the map.
#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub is_2d: bool,
    tilt: Tilt,
    bounds: Bounds,
    /// Pixels for each metre.
    scale: f64,
    size: [usize; 2],
    /// For each square, row by row: how high the solid there is, from 0 to 1.
    solids: Vec<Option<f32>>,
    start: Vec3,
    route: Vec<Vector3<f32>>,
}

impl Backdrop {
    /// It is seen from above the frame that the course, `start` and `places` are in.
    pub fn of(
        course: &Course,
        tilt: Tilt,
        start: Vec3,
        places: impl Iterator<Item = Vec3>,
        route: Vec<Vector3<f32>>,
    ) -> Self {
        let (is_2d, world) = (course.rules.hull.is_2d, &course.world);
        let reached = Bounds::of(places.chain([start]));
        // What was not reached is shown too, unless it would make the rest tiny.
        let near = reached.grown(2.0 * reached.half().max_element() + 20.0);
        let sensors = world
            .solids()
            .filter(|solid| solid.marks.sensor && !solid.marks.hazard)
            .map(|solid| solid.envelope());
        let bounds = sensors
            .filter(|bounds| near.contains(bounds))
            .fold(reached, |all, one| all.union(&one));
        let bounds =
            bounds.grown(course.scale.reach.min(10.0) + 0.02 * bounds.half().max_element());
        let mut backdrop = Self {
            is_2d,
            tilt,
            bounds,
            scale: 1.0,
            size: [0; 2],
            solids: Vec::new(),
            start,
            route,
        };
        let extent = (backdrop.pixel(bounds.max) - backdrop.pixel(bounds.min)).abs();
        backdrop.scale = SIZE / extent.max_element();
        backdrop.size = (extent * backdrop.scale)
            .to_array()
            .map(|side| (side as usize).max(1).next_multiple_of(GRAIN));

        let (mut scratch, mut outcome) = Default::default();
        let mut player = Player::on(course, &mut scratch, &mut outcome);
        let [columns, rows] = backdrop.size.map(|side| side / GRAIN);
        let (height, tip) = (2.0 * bounds.half().y, Hull::round(RAY_RADIUS, is_2d));
        for square in 0..columns * rows {
            let [across, down] = [square % columns, square / columns]
                .map(|index| (index as f64 + 0.5) * GRAIN as f64 / backdrop.scale);
            backdrop.solids.push(player.ask(course.clock, |motor| {
                if is_2d {
                    let point = Vec3::new(bounds.min.x + across, bounds.max.y - down, 0.0);
                    let region = tip.bounds(point);
                    let is_inside = motor
                        .solids_in(&region)
                        .any(|part| tip.separation(point, &part.shape).distance < 0.0);
                    return is_inside.then_some(0.5);
                }
                let hit = motor.ray(
                    Vec3::new(bounds.min.x + across, bounds.max.y, bounds.min.z + down),
                    Vec3::NEG_Y,
                    height,
                )?;
                Some((1.0 - hit.distance / height) as f32)
            }));
        }
        backdrop
    }

    /// +X is to the right. From above, -Z is up.
    fn pixel(&self, at: Vec3) -> Vec2 {
        let down = if self.is_2d {
            self.bounds.max.y - at.y
        } else {
            at.z - self.bounds.min.z
        };
        Vec2::new(at.x - self.bounds.min.x, down) * self.scale
    }
}

fn mixed([low, high]: [Colour; 2], share: f32) -> Colour {
    std::array::from_fn(|part| {
        (f32::from(low[part])
            + (f32::from(high[part]) - f32::from(low[part])) * share.clamp(0.0, 1.0)) as u8
    })
}

pub(super) struct Picture {
    pub size: [usize; 2],
    pub pixels: Vec<Colour>,
}

impl Picture {
    pub fn of(exploration: &Exploration) -> Self {
        let backdrop = &exploration.backdrop;
        let (size @ [width, height], pixel) = (backdrop.size, |at| {
            backdrop.pixel(backdrop.tilt.to_own(from_engine(at)))
        });
        let solid_at = |index: usize| {
            backdrop.solids[index / width / GRAIN * (width / GRAIN) + index % width / GRAIN]
        };
        let pixels = (0..width * height)
            .map(|index| solid_at(index).map_or(VOID, |share| mixed(SOLID, share)));
        let mut picture = Self {
            size,
            pixels: pixels.collect(),
        };

        let height_of = |patch: &super::Patch| patch.at.dot(&to_engine(backdrop.tilt.up()));
        let mut patches = exploration.patches.clone();
        patches.sort_by(|a, b| {
            (a.is_trap.cmp(&b.is_trap)).then(height_of(a).total_cmp(&height_of(b)))
        });
        let heights = patches.iter().map(height_of);
        let (low, high) = (
            heights.clone().fold(f32::MAX, f32::min),
            heights.fold(f32::MIN, f32::max),
        );
        for patch in patches {
            let half = 0.5 * f64::from(patch.width) * backdrop.scale + 0.5;
            let (colour, half) = match patch {
                _ if patch.is_trap => (TRAP, half),
                _ if patch.is_ground => (
                    mixed(GROUND, (height_of(&patch) - low) / (high - low).max(1.0)),
                    half,
                ),
                _ => (HOLD, 0.5 * half),
            };
            picture.fill(
                pixel(patch.at),
                Vec2::new(half, if backdrop.is_2d { half.min(2.5) } else { half }),
                colour,
            );
        }
        for [from, to] in &exploration.jumps {
            picture.line([pixel(*from), pixel(*to)], 0.5, JUMP);
        }
        for pair in backdrop.route.windows(2) {
            picture.line([pixel(pair[0]), pixel(pair[1])], 1.0, ROUTE);
        }
        picture.fill(backdrop.pixel(backdrop.start), Vec2::splat(5.0), ROUTE);
        for (number, discovery) in (1..).zip(&exploration.discoveries) {
            let colour = match discovery.kind {
                DiscoveryKind::Trap => TRAP,
                DiscoveryKind::Unreached => UNREACHED,
                DiscoveryKind::Trespass => TRESPASS,
            };
            picture.label(pixel(discovery.at), number, colour);
        }
        picture
    }

    fn fill(&mut self, middle: Vec2, half: Vec2, colour: Colour) {
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] = [-1.0, 1.0].map(|side| {
                ((middle[axis] + side * half[axis]).round() as usize).min(self.size[axis])
            });
            low..high
        });
        for row in rows {
            self.pixels[row * self.size[0]..][columns.clone()].fill(colour);
        }
    }

    fn line(&mut self, [from, to]: [Vec2; 2], half_width: f64, colour: Colour) {
        let dots = from.distance(to).min(4.0 * SIZE) as u32 + 1;
        for dot in 0..=dots {
            self.fill(
                from.lerp(to, f64::from(dot) / f64::from(dots)),
                Vec2::splat(half_width),
                colour,
            );
        }
    }

    fn label(&mut self, middle: Vec2, number: u32, colour: Colour) {
        const DOT: f64 = 3.0;
        let text = number.to_string();
        let half = Vec2::new(2.0 * text.len() as f64 + 0.5, 3.5) * DOT;
        self.fill(middle, half + 2.0, ROUTE);
        self.fill(middle, half, colour);
        for (place, digit) in (0..).zip(text.bytes()) {
            for dot in
                (0..15).filter(|dot| DIGITS[usize::from(digit - b'0')] >> (14 - dot) & 1 == 1)
            {
                let offset = Vec2::new(f64::from(4 * place + dot % 3), f64::from(dot / 3)) + 1.5;
                self.fill(middle - half + offset * DOT, Vec2::splat(0.5 * DOT), VOID);
            }
        }
    }
}
