//! The snapshot of a level that is planned in.

use super::{Scale, Simulator};
use crate::{
    geometry::{Bounds, Convex, Polygon, Shape},
    math::{Pose, Vec3},
    motor::Scratch,
    rules::{Outcome, Rules},
    tolerance::TOUCH,
    world::{Clock, Filter, Groups, Marks, Mobility, NodeId, Solid, World},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{cell::RefCell, mem::discriminant, sync::Arc};

/// A platform's round is looked at this often, in seconds.
pub(crate) const MOMENT: f64 = 0.2;
/// The most moments of one round at which a place is scouted.
const MOST_MOMENTS: usize = 16;

/// A collider on a path.
#[derive(Clone, Debug)]
pub(crate) struct Platform {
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
    pub fall_limit: f64,
    pub scale: Scale,
    /// Round every collider.
    pub bounds: Bounds,
    platforms: FxHashMap<NodeId, Platform>,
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
        let envelopes = || world.solids().map(Solid::envelope);
        let lowest = envelopes()
            .map(|envelope| envelope.lowest_along(rules.up))
            .reduce(f64::min);
        let platform_of =
            |solid: &Solid| Some((solid.collider, Platform::of(solid, clock.now, scale.cell)?));
        Self {
            floor: (lowest.unwrap_or_default() - rules.hull.height).max(fall_limit),
            bounds: envelopes().fold(Bounds::EMPTY, |all, one| all.union(&one)),
            platforms: world.solids().filter_map(platform_of).collect(),
            fall_limit,
            world,
            rules: rules.clone(),
            dt,
            clock,
            scale,
        }
    }

    pub fn simulator<'a>(&'a self, buffers: (&'a mut Scratch, &'a mut Outcome)) -> Simulator<'a> {
        Simulator::new(&self.world, &self.rules, self.dt, self.floor, buffers)
    }

    /// Lends a simulator with buffers of its own.
    pub fn simulate<T>(&self, play: impl FnOnce(&mut Simulator) -> T) -> T {
        let (mut scratch, mut outcome) = Default::default();
        play(&mut self.simulator((&mut scratch, &mut outcome)))
    }

    pub(crate) fn platform(&self, collider: NodeId) -> Option<&Platform> {
        self.platforms.get(&collider)
    }

    /// Those that ever come into a region, in the order of their colliders.
    pub(crate) fn platforms_in(&self, region: &Bounds) -> SmallVec<[&Platform; 4]> {
        let found = RefCell::new(SmallVec::<[&Platform; 4]>::new());
        if !self.platforms.is_empty() {
            let note = |collider| found.borrow_mut().extend(self.platform(collider));
            self.world.settled_in(region, note);
        }
        let mut found = found.into_inner();
        found.retain(|platform| platform.envelope.meets(region));
        found.sort_unstable_by_key(|platform| platform.collider.index);
        found
    }

    /// For a game in play, in which what is loose or is being moved is met as it comes, and a
    /// sliding door is where it is going.
    pub fn in_play(world: &World, rules: &Rules, dt: f64, clock: Clock, fall_limit: f64) -> Self {
        let mut world = world.clone();
        world.retain(stays);
        let slid = world.solids().filter_map(|solid| match &solid.mobility {
            Mobility::OnPath(path) => Some(Solid {
                mobility: Mobility::OnPath(Arc::new(path.at_its_end()?)),
                ..solid.clone()
            }),
            _ => None,
        });
        Vec::from_iter(slid)
            .into_iter()
            .for_each(|solid| world.put(solid));
        Self::new(world, rules, dt, clock, fall_limit)
    }

    /// Whether a character with these settings can go wherever its own can. Copies of one prefab
    /// differ in size by a rounding.
    pub fn is_for(&self, rules: &Rules, fall_limit: f64) -> bool {
        let is_near = |a: f64, b: f64| a == b || (a - b).abs() < TOUCH;
        let sizes = |rules: &Rules| {
            let clips = rules
                .root_motion
                .as_ref()
                .and_then(|clips| clips.run_speed());
            let (hull, up) = (rules.hull, rules.up);
            [
                hull.radius,
                hull.height,
                clips.unwrap_or_default(),
                up.x,
                up.y,
                up.z,
            ]
        };
        let settings = |rules: &Rules| {
            let Filter {
                is_2d,
                groups,
                sensor_groups,
                ..
            } = rules.filter;
            (rules.mover, rules.footing, is_2d, groups, sensor_groups)
        };
        is_near(self.fall_limit, fall_limit)
            && std::iter::zip(sizes(&self.rules), sizes(rules)).all(|(a, b)| is_near(a, b))
            && settings(&self.rules) == settings(rules)
            // A game's own move promises nothing but that it can be printed.
            && format!("{:?}", self.rules.moves) == format!("{:?}", rules.moves)
    }

    /// The same for a world that has changed.
    #[must_use]
    pub fn with_world_in_play(&self, world: &World) -> Self {
        Self::in_play(world, &self.rules, self.dt, self.clock, self.fall_limit)
    }

    /// Where a course made [`Self::in_play`] from `world` would differ from this one: round each
    /// collider that has come, gone or changed, as it was and as it is.
    pub fn changes_in(&self, world: &World) -> Vec<Bounds> {
        let matters = |solid: &&Solid| stays(solid) && solid.is_2d == self.rules.hull.is_2d;
        let (mut changes, mut kept) = (Vec::new(), 0);
        for now in world.solids().filter(matters) {
            let then = self.world.get(now.collider).filter(matters);
            kept += usize::from(then.is_some());
            if !then.is_some_and(|then| is_same([(&self.world, then), (world, now)])) {
                changes.extend(then.into_iter().chain([now]).map(Solid::envelope));
            }
        }
        if kept < self.world.solids().count() {
            let has_gone = |then: &&Solid| world.get(then.collider).filter(matters).is_none();
            changes.extend(
                self.world
                    .solids()
                    .filter(matters)
                    .filter(has_gone)
                    .map(Solid::envelope),
            );
        }
        changes
    }

    /// The same with boxes in which a body dies, so that no route goes through them.
    #[must_use]
    pub fn avoiding(&self, regions: &[Bounds]) -> Self {
        let (mut world, is_2d) = (self.world.clone(), self.rules.hull.is_2d);
        let free = world.unused_index(self.rules.filter.own_body);
        let marks = Marks {
            sensor: true,
            hazard: true,
            ..Marks::default()
        };
        for (index, region) in (free..).zip(regions) {
            world.put(Solid {
                marks,
                ..fixed_box(NodeId::first(index), region, is_2d)
            });
        }
        Self {
            world,
            ..self.clone()
        }
    }
}

/// A collider that is its own body.
pub(crate) fn fixed_box(id: NodeId, region: &Bounds, is_2d: bool) -> Solid {
    Solid {
        collider: id,
        body: id,
        shape: Shape::Convex(if is_2d {
            Convex::Polygon(Polygon::rectangle(region.half().truncate()))
        } else {
            Convex::cuboid(region.half())
        }),
        pose: Pose::from_translation(region.centre()),
        mobility: Mobility::Fixed,
        groups: Groups::ALL,
        marks: Marks::default(),
        is_2d,
    }
}

fn faces_of(shape: &Shape) -> Vec<Bounds> {
    let mut faces = Vec::new();
    shape.parts_in(&Pose::IDENTITY, &shape.bounds(), |_, face| {
        faces.push(face.bounds())
    });
    faces
}

fn is_same(both: [(&World, &Solid); 2]) -> bool {
    let [(_, then), (_, now)] = both;
    let is_same_shape = match (&now.shape, &then.shape) {
        // A scene that is read again has the same meshes anew.
        (Shape::Mesh(one), Shape::Mesh(other)) => {
            Arc::ptr_eq(one, other) || faces_of(&now.shape) == faces_of(&then.shape)
        }
        (Shape::Convex(now), Shape::Convex(then)) => {
            discriminant(now) == discriminant(then) && now.bounds() == then.bounds()
        }
        _ => false,
    };
    let [before, after] = both.map(|(world, solid)| {
        let path = match &solid.mobility {
            Mobility::OnPath(path) => {
                Some(path.at_its_end().map_or_else(|| path.clone(), Arc::new))
            }
            _ => None,
        };
        let surface = world.surface_of(solid.collider).map(|(surface, _)| surface);
        (solid.pose, solid.marks, solid.groups, path, surface)
    });
    is_same_shape && before == after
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
