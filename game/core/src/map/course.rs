//! The snapshot of a level that is mapped, and the sizes that a character gives its map.

use crate::{
    geometry::{Bounds, Shape},
    math::Vec3,
    rules::{MoveKind, Rules},
    world::{Clock, Mobility, NodeId, Solid, World},
};
use std::sync::Arc;

/// A platform's round is looked at this often, in seconds.
pub(super) const MOMENT: f64 = 0.2;
/// The most moments of one round at which a place is scouted.
const MOST_MOMENTS: usize = 16;

/// The sizes of a character's map, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The spacing of the places.
    pub cell: f64,
    /// How high the feet jump.
    pub jump_height: f64,
    /// The seconds that a jump takes over level ground.
    pub jump_time: f64,
    /// Nothing further over the feet, and nothing further off, is aimed at.
    pub reach: f64,
    pub range: f64,
}

impl Scale {
    pub fn of(rules: &Rules) -> Self {
        let (arc, hull) = (rules.mover.arc(), rules.hull);
        let jump_time = (2.0 * arc.speed / arc.gravity.max(0.1)).min(10.0);
        let jump_height = 0.25 * arc.speed * jump_time;
        // What a move can do is not known until it is played.
        let mut moves = rules.moves.infos();
        let margin = if moves.any(|info| info.kind != MoveKind::Holds) {
            2.0
        } else {
            1.0
        };
        Self {
            cell: (2.4 * hull.radius).max(0.3 * hull.height),
            jump_height,
            jump_time,
            reach: margin * jump_height + 1.25 * hull.height,
            range: margin * rules.mover.top_speed() * jump_time + hull.height,
        }
    }
}

/// A collider on a path.
#[derive(Clone, Debug)]
pub(super) struct Platform {
    pub collider: NodeId,
    pub body: NodeId,
    pub envelope: Bounds,
    /// In seconds.
    pub period: f64,
    /// Times at which it is in unlike places: first those at which it stops.
    pub moments: Vec<f64>,
}

/// A level that holds still, but for its platforms' paths.
#[derive(Clone, Debug)]
pub struct Course {
    pub world: World,
    pub rules: Rules,
    pub dt: f64,
    pub clock: Clock,
    /// Below this there is nothing to land on.
    pub floor: f64,
    pub scale: Scale,
    pub(super) platforms: Vec<Platform>,
}

impl Course {
    /// For a character that dies below `fall_limit`. Other characters are left out, and all else
    /// that has no path is held where it is.
    pub fn new(mut world: World, rules: &Rules, dt: f64, clock: Clock, fall_limit: f64) -> Self {
        world.retain(|solid| {
            solid.is_2d == rules.hull.is_2d && !matches!(solid.mobility, Mobility::Character { .. })
        });
        let loose = world
            .solids()
            .filter(|solid| !matches!(solid.mobility, Mobility::Fixed | Mobility::OnPath(_)));
        for mut solid in loose.cloned().collect::<Vec<_>>() {
            solid.mobility = match solid.mobility {
                Mobility::Dynamic { mass, .. } => Mobility::Dynamic {
                    before: solid.pose,
                    mass,
                    velocity: Vec3::ZERO,
                },
                _ => Mobility::Fixed,
            };
            world.put(solid);
        }
        let scale = Scale::of(rules);
        let lowest = world
            .solids()
            .map(|solid| solid.envelope().lowest_along(rules.up))
            .reduce(f64::min);
        let platform_of = |solid| Platform::of(solid, clock.now, scale.cell);
        Self {
            floor: (lowest.unwrap_or_default() - rules.hull.height).max(fall_limit),
            platforms: world.solids().filter_map(platform_of).collect(),
            world,
            rules: rules.clone(),
            dt,
            clock,
            scale,
        }
    }
}

impl Course {
    /// For a game in play, in which what is loose or is being moved is met as it comes.
    pub fn in_play(world: &World, rules: &Rules, dt: f64, clock: Clock, fall_limit: f64) -> Self {
        let mut world = world.clone();
        world.retain(stays);
        Self::new(world, rules, dt, clock, fall_limit)
    }

    /// Whether a course made [`Self::in_play`] still has all that bears on a way through `world`.
    pub fn is_true_of(&self, world: &World) -> bool {
        let matters = |solid: &&Solid| {
            let marks = solid.marks;
            stays(solid)
                && solid.is_2d == self.rules.hull.is_2d
                && (!marks.sensor || marks.hazard || marks.ladder || marks.water)
        };
        let surface = |world: &World, solid: &Solid| {
            world.surface_of(solid.collider).map(|(surface, _)| surface)
        };
        let is_same = |now: &Solid| {
            self.world.get(now.collider).is_some_and(|then| {
                let is_same_shape = match (&now.shape, &then.shape) {
                    (Shape::Mesh(now), Shape::Mesh(then)) => Arc::ptr_eq(now, then),
                    (now, then) => now.bounds() == then.bounds(),
                };
                let is_same_path = match (&now.mobility, &then.mobility) {
                    (Mobility::OnPath(now), Mobility::OnPath(then)) => now == then,
                    (now, then) => {
                        !matches!(now, Mobility::OnPath(_)) && !matches!(then, Mobility::OnPath(_))
                    }
                };
                is_same_shape
                    && is_same_path
                    && (now.pose, now.marks, now.groups) == (then.pose, then.marks, then.groups)
                    && surface(world, now) == surface(&self.world, then)
            })
        };
        let mut count = 0;
        world
            .solids()
            .filter(matters)
            .inspect(|_| count += 1)
            .all(is_same)
            && count == self.world.solids().filter(matters).count()
    }
}

/// Whether it is where it will be, or on a path that says so.
fn stays(solid: &Solid) -> bool {
    match solid.mobility {
        Mobility::Fixed | Mobility::OnPath(_) => true,
        Mobility::Driven { before } => before == solid.pose,
        Mobility::Dynamic { .. } | Mobility::Character { .. } => false,
    }
}

impl Platform {
    fn of(solid: &Solid, start: f64, cell: f64) -> Option<Self> {
        let Mobility::OnPath(path) = &solid.mobility else {
            return None;
        };
        let period = Some(path.repeat_time()).filter(|period| *period > 0.0)?;
        let corner = solid.shape.bounds().max;
        let corner_at = |time: f64| solid.pose_at(time).transform_point(corner);
        let times =
            (0..(period / MOMENT).ceil() as u32).map(|index| start + MOMENT * f64::from(index));
        let speed_at = |time: &f64| corner_at(*time).distance(corner_at(time + MOMENT));
        let length: f64 = times.clone().map(|time| speed_at(&time)).sum();
        let spacing = (1.5 * cell).max(length / MOST_MOMENTS as f64);
        let mut kept: Vec<(f64, Vec3)> = Vec::new();
        for time in times
            .clone()
            .filter(|time| speed_at(time) == 0.0)
            .chain(times)
        {
            let place = corner_at(time);
            if kept.len() < MOST_MOMENTS
                && kept
                    .iter()
                    .all(|(_, other)| other.distance(place) > spacing)
            {
                kept.push((time, place));
            }
        }
        Some(Self {
            collider: solid.collider,
            body: solid.body,
            envelope: solid.envelope(),
            period,
            moments: kept.into_iter().map(|(time, _)| time).collect(),
        })
    }
}
