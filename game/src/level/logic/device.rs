//! The bodies, colliders and scripts of keys, doors and their like. A ready piece adds its own looks
//! to one, and an imported level the artist's.

use super::{Crumbling, Exit, Gate, MovingPart, Pushable, Switch, SwitchAction, Teleporter};
use crate::{
    level::{
        parts::{add_family, placed, Extent, Space},
        Collectible, MovingPlatform, Piece,
    },
    scripts::Dasher,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType::{KinematicPositionBased, Static},
    },
};

/// What a door needs until it is linked. Nothing sets it, so the door stays shut and the lints name it.
pub(super) const NOT_LINKED: &str = "not linked";
/// The flag of a lock that has not been given one of its own.
pub(super) const OPENED: &str = "door open";
/// The child of a teleporter at which feet arrive.
pub(crate) const ARRIVAL: &str = "Arrival";
/// How long a timed gate stays open, in seconds, unless it is told.
pub(crate) const OPEN_TIME: f32 = 5.0;
/// How far from a locked door its key opens it, in metres: far enough for a run not to be held up.
const LOCK_REACH: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    Key,
    LockedDoor,
    SlidingDoor,
    Lever,
    Plate,
    TimedGate,
    Block,
    Teleporter,
    CrumblingFloor,
    MovePickup,
    Exit,
}

/// A device in a graph.
pub(crate) struct Built {
    pub body: Handle<Node>,
    /// What is drawn under this moves. Its origin is its hinge.
    pub model: Handle<Node>,
}

impl Device {
    pub(crate) fn is_solid(self) -> bool {
        matches!(
            self,
            Self::LockedDoor
                | Self::SlidingDoor
                | Self::TimedGate
                | Self::Block
                | Self::CrumblingFloor
        )
    }

    /// Adds one at the origin, as a unit box whose scale is `size`.
    pub(crate) fn build(
        self,
        name: &str,
        space: Space,
        size: Vector3<f32>,
        graph: &mut Graph,
    ) -> Built {
        let kind = match self {
            Self::SlidingDoor | Self::Block => KinematicPositionBased,
            _ => Static,
        };
        let base = Extent::new([0.0; 3], size.into()).filled_by(name);
        let body = space.body(base.with_script(Piece::default()), kind);
        let hinge = Vector3::y()
            * match self {
                Self::LockedDoor | Self::TimedGate => 0.5,
                Self::Lever => -0.45,
                _ => 0.0,
            };
        let collider = space.collider(Extent::UNIT, !self.is_solid());
        let body = add_family(graph, body, [collider, pivot(placed("Model", hinge))]);
        let [collider, model] = [0, 1].map(|child| graph[body].children()[child]);
        self.add_scripts(graph, [body, collider, model], size);
        if let Some(mut part) = self.motion() {
            *part.follows = if self.is_solid() { collider } else { body };
            graph[model].add_script(part);
        }
        if let Some(extra) = self.extra_child(space, size) {
            let extra = graph.add_node(extra);
            graph.link_nodes(extra, body);
        }
        Built { body, model }
    }

    /// A gate is on the collider alone, so that the model is there to be seen moving.
    fn add_scripts(
        self,
        graph: &mut Graph,
        [body, collider, model]: [Handle<Node>; 3],
        size: Vector3<f32>,
    ) {
        let mut switch = Switch::default();
        match self {
            Self::Key | Self::MovePickup => {
                let mut collectible = Collectible::default();
                *collectible.model = model;
                graph[body].add_script(collectible);
                if self == Self::MovePickup {
                    *switch.flag = Dasher::NAME.into();
                } else {
                    *switch.action = SwitchAction::Add;
                }
                graph[body].add_script(switch);
            }
            Self::Lever => {
                (*switch.action, *switch.button) = (SwitchAction::Toggle, "use".into());
                graph[body].add_script(switch);
            }
            Self::Plate => {
                *switch.action = SwitchAction::Hold;
                graph[body].add_script(switch);
            }
            Self::LockedDoor | Self::TimedGate => {
                let flag = if self == Self::LockedDoor {
                    OPENED
                } else {
                    NOT_LINKED
                };
                let mut gate = Gate::default();
                gate.needs.push(format!("!{flag}"));
                graph[collider].add_script(gate);
            }
            Self::SlidingDoor => {
                let mut door = MovingPlatform::default();
                *door.waypoints = vec![Vector3::y() * -(size.y + 0.05)];
                (*door.speed, *door.easing, *door.wait) = (3.0, 1.0, 0.0);
                (*door.needs, *door.stays) = (vec![NOT_LINKED.into()], true);
                graph[body].add_script(door);
            }
            Self::Block => graph[body].add_script(Pushable::default()),
            Self::CrumblingFloor => graph[collider].add_script(Crumbling::default()),
            Self::Teleporter => graph[body].add_script(Teleporter::default()),
            Self::Exit => graph[body].add_script(Exit::default()),
        }
    }

    fn motion(self) -> Option<MovingPart> {
        let mut part = MovingPart::default();
        match self {
            Self::LockedDoor => part.stretch.y = 0.0,
            Self::TimedGate => (part.stretch.y, *part.warning) = (0.12, 1.5),
            Self::Lever => part.turn.z = 70.0,
            Self::Plate => (part.offset.y, *part.seconds) = (-0.2, 0.1),
            Self::CrumblingFloor => {
                (part.offset.y, *part.stretch) = (-6.0, Vector3::zeros());
                (*part.seconds, *part.warning) = (0.5, 60.0);
            }
            _ => return None,
        }
        Some(part)
    }

    fn extra_child(self, space: Space, size: Vector3<f32>) -> Option<Node> {
        // The axis along which it is walked through.
        let through = if space == Space::Flat { 0 } else { 2 };
        let mut foot = Vector3::y() * -0.5;
        match self {
            Self::LockedDoor => {
                let mut reach = Extent::UNIT;
                reach.size[through] += 2.0 * LOCK_REACH / size[through];
                let mut lock = Switch::default();
                (*lock.flag, *lock.needs) = (OPENED.into(), vec![NOT_LINKED.into()]);
                let mut sensor = space.collider(reach, true);
                sensor.set_name("Lock");
                sensor.add_script(lock);
                Some(sensor)
            }
            Self::Teleporter => Some(pivot(placed(ARRIVAL, foot))),
            Self::Exit => {
                foot[through] = 0.5 + 2.0 / size[through];
                Some(pivot(placed("Entrance", foot)))
            }
            _ => None,
        }
    }
}

fn pivot(base: BaseBuilder) -> Node {
    PivotBuilder::new(base).build_node()
}
