//! Where a navigator has been sent, and where that is now.

use crate::{
    character::Character,
    scene::{id_of, world_transform},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::ops::Range;
use surefoot_core::{
    math::{from_engine, Vec3},
    plan::Destination,
    rules::Rules,
    world::{Clock, Solid, World},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Objective {
    Place(Vector3<f32>),
    Node(Handle<Node>),
}

/// The collider that a node is, or else its first.
pub(super) fn solid_of<'a>(
    graph: &Graph,
    world: &'a World,
    node: Handle<Node>,
) -> Option<&'a Solid> {
    let children = graph.try_get_node(node).ok()?.children();
    let mut colliders = std::iter::once(&node).chain(children);
    colliders.find_map(|collider| world.get(id_of(*collider)))
}

impl Objective {
    /// None for a node that has gone or is disabled. `mapped` is the world as the map has it.
    pub fn destination(
        self,
        graph: &Graph,
        [world, mapped]: [&World; 2],
        clock: Clock,
        own: &Rules,
        within: f64,
    ) -> Option<Destination> {
        let hull = own.hull;
        let point = |at: Vec3, within| {
            let at = if hull.is_2d { at.with_z(0.0) } else { at };
            at.is_finite().then_some(Destination::Point { at, within })
        };
        let handle = match self {
            Self::Place(place) => return point(from_engine(place), within),
            Self::Node(handle) => handle,
        };
        let node = graph
            .try_get_node(handle)
            .ok()
            .filter(|node| node.is_globally_enabled())?;
        if let Some((character, rules)) =
            Character::of(node).and_then(|character| Some((character, character.rules()?)))
        {
            return point(
                character.motion.feet,
                within + 2.0 * hull.radius + 2.0 * rules.hull.radius,
            );
        }
        let Some(solid) = solid_of(graph, world, handle) else {
            return point(world_transform(graph, handle).translation, within);
        };
        let is_mapped = mapped
            .get(solid.collider)
            .is_some_and(|then| then.pose == solid.pose);
        let bounds = solid.shape.bounds().placed(&solid.pose_at(clock.now));
        match solid.marks {
            marks
                if marks.sensor && is_mapped && !(marks.ladder || marks.water || marks.hazard) =>
            {
                Some(Destination::Sensor(solid.collider))
            }
            marks if marks.sensor => point(bounds.centre(), within),
            _ => {
                let up = own.tilt_at(world, clock, bounds.centre()).up();
                point(bounds.centre() + up * bounds.half().dot(up.abs()), within)
            }
        }
    }
}

/// A trial's places to go to, each with its ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    places: Vec<(Range<usize>, Vector3<f32>)>,
    tick: usize,
}

impl Schedule {
    pub fn of(places: Vec<(Range<usize>, Vector3<f32>)>) -> Self {
        Self { places, tick: 0 }
    }

    /// Where to go in the next tick, if it has any say in that. Of two places, the later wins.
    pub(super) fn advance(&mut self) -> Option<Option<Vector3<f32>>> {
        self.tick += 1;
        let mut places = self.places.iter().rev();
        let now = places.find(|(ticks, _)| ticks.contains(&self.tick));
        (!self.places.is_empty()).then(|| now.map(|(_, place)| *place))
    }
}
