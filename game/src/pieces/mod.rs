//! Ready-made parts of a level. They need no files, so they work in any project.

mod belts;
mod coin;
mod devices;
mod fields;
mod gravity;
mod look;
mod meshes;
mod parts;
mod players;
mod scenery;
mod shader;
mod slopes;
mod sun;

use crate::level::{logic::device::Device, KeepOut, MustReach};
use fyrox::{
    core::pool::Handle,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
};

pub(crate) use belts::show_belts;
pub use look::show_slope_limit;
pub(crate) use look::{register, show_time};
use parts::Space::{Flat, Solid};
pub use sun::add_sun;

/// A part of a level, or a player, that works as soon as it is in a scene.
///
/// A part is a rigid body whose scale is its size in metres and whose origin is its centre.
/// A player's origin is at its feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// A box: ground, a wall or a roof.
    Block,
    /// A tilted slab that rises along +Z.
    Ramp,
    /// Steps that rise along +Z: as many as its height needs.
    Stairs,
    /// A box that a `WallClimber` can climb.
    ClimbableWall,
    /// A ladder, climbed on its own +Z side.
    Ladder,
    /// A platform that is passed from below and stood on from above.
    OneWayPlatform,
    /// A platform that goes up and comes back until its waypoints are changed.
    MovingPlatform,
    /// A box that can be pushed.
    Crate,
    /// A gate at which the player respawns.
    Checkpoint,
    /// A box that kills.
    Hazard,
    /// The gate that ends the level.
    Goal,
    /// A third-person capsule that runs, climbs and respawns, with an orbit camera.
    Player,
    /// A 2D box: ground, a wall or a roof.
    Block2D,
    /// A 2D slab that rises to the screen's right.
    Ramp2D,
    /// A 2D ladder.
    Ladder2D,
    /// A 2D platform that is passed from below and stood on from above.
    OneWayPlatform2D,
    /// A 2D platform that goes up and comes back until its waypoints are changed.
    MovingPlatform2D,
    /// A 2D box that can be pushed.
    Crate2D,
    /// A 2D gate at which the player respawns.
    Checkpoint2D,
    /// A 2D box that kills.
    Hazard2D,
    /// The 2D gate that ends the level.
    Goal2D,
    /// A platformer's box that runs, climbs ladders and respawns, with a follow camera.
    Player2D,
    /// An endless runner's box, with a follow camera.
    Runner2D,
    /// A spinning coin that the player picks up.
    Collectible,
    /// A bobbing 2D coin that the player picks up.
    Collectible2D,
    /// A box of water for a `Swimmer`.
    Water,
    /// A slippery slab.
    Ice,
    /// A belt that carries along its own +Z.
    Conveyor,
    /// A pad that throws a character up.
    Spring,
    /// A 2D box of water for a `Swimmer`.
    Water2D,
    /// A slippery 2D slab.
    Ice2D,
    /// A 2D belt that carries to the screen's right.
    Conveyor2D,
    /// A 2D pad that throws a character up.
    Spring2D,
    /// A slope that rises along +Z. Its height is its rise, and its length its run.
    Wedge,
    /// A 2D slope that rises to the screen's right.
    Wedge2D,
    /// An unseen box that exploring must find a way into.
    MustReach,
    /// An unseen box that exploring must find no way into.
    KeepOut,
    /// A 2D box that exploring must find a way into.
    MustReach2D,
    /// A 2D box that exploring must find no way into.
    KeepOut2D,
    /// An unseen box in which up is its own +Y.
    GravityField,
    /// A 2D box in which up is its own +Y.
    GravityField2D,
    /// A ball of ground, in a field that pulls to its centre.
    Planet,
    /// A disc of ground, in a field that pulls to its centre.
    Planet2D,
    /// A key that the player picks up, for a locked door.
    Key,
    /// A door that opens for good when the player comes to it with its key.
    LockedDoor,
    /// A door that sinks into the floor while its switch is on.
    SlidingDoor,
    /// A switch that the `use` button turns on and off.
    Lever,
    /// A switch that is on while the player or a block stands on it.
    Plate,
    /// A portcullis that its switch lifts for a few seconds.
    TimedGate,
    /// A block that slides when it is walked into, and holds plates down.
    PushableBlock,
    /// A pad that sends a character to another.
    Teleporter,
    /// A slab that falls soon after it is stood on, and comes back.
    CrumblingFloor,
    /// A pickup that gives the player a move.
    MovePickup,
    /// An archway that leads to another scene.
    Exit,
    /// The same as [`Key`](Self::Key), in 2D.
    Key2D,
    /// The same as [`LockedDoor`](Self::LockedDoor), in 2D.
    LockedDoor2D,
    /// The same as [`SlidingDoor`](Self::SlidingDoor), in 2D.
    SlidingDoor2D,
    /// The same as [`Lever`](Self::Lever), in 2D.
    Lever2D,
    /// The same as [`Plate`](Self::Plate), in 2D.
    Plate2D,
    /// The same as [`TimedGate`](Self::TimedGate), in 2D.
    TimedGate2D,
    /// The same as [`PushableBlock`](Self::PushableBlock), in 2D.
    PushableBlock2D,
    /// The same as [`Teleporter`](Self::Teleporter), in 2D.
    Teleporter2D,
    /// The same as [`CrumblingFloor`](Self::CrumblingFloor), in 2D.
    CrumblingFloor2D,
    /// The same as [`MovePickup`](Self::MovePickup), in 2D.
    MovePickup2D,
    /// The same as [`Exit`](Self::Exit), in 2D.
    Exit2D,
}

impl PieceKind {
    /// Every kind, in the order of a menu: 3D, then 2D.
    pub const ALL: &'static [Self] = &[
        Self::Block,
        Self::Ramp,
        Self::Wedge,
        Self::Stairs,
        Self::ClimbableWall,
        Self::Ladder,
        Self::OneWayPlatform,
        Self::MovingPlatform,
        Self::Crate,
        Self::Water,
        Self::Ice,
        Self::Conveyor,
        Self::Spring,
        Self::Planet,
        Self::GravityField,
        Self::Checkpoint,
        Self::Hazard,
        Self::Goal,
        Self::Collectible,
        Self::MustReach,
        Self::KeepOut,
        Self::Player,
        Self::Key,
        Self::LockedDoor,
        Self::SlidingDoor,
        Self::Lever,
        Self::Plate,
        Self::TimedGate,
        Self::PushableBlock,
        Self::Teleporter,
        Self::CrumblingFloor,
        Self::MovePickup,
        Self::Exit,
        Self::Block2D,
        Self::Ramp2D,
        Self::Wedge2D,
        Self::Ladder2D,
        Self::OneWayPlatform2D,
        Self::MovingPlatform2D,
        Self::Crate2D,
        Self::Water2D,
        Self::Ice2D,
        Self::Conveyor2D,
        Self::Spring2D,
        Self::Planet2D,
        Self::GravityField2D,
        Self::Checkpoint2D,
        Self::Hazard2D,
        Self::Goal2D,
        Self::Collectible2D,
        Self::MustReach2D,
        Self::KeepOut2D,
        Self::Player2D,
        Self::Runner2D,
        Self::Key2D,
        Self::LockedDoor2D,
        Self::SlidingDoor2D,
        Self::Lever2D,
        Self::Plate2D,
        Self::TimedGate2D,
        Self::PushableBlock2D,
        Self::Teleporter2D,
        Self::CrumblingFloor2D,
        Self::MovePickup2D,
        Self::Exit2D,
    ];

    /// The name in a menu, and of a new node. No two kinds share one.
    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "Block",
            Self::Ramp => "Ramp",
            Self::Wedge => "Wedge",
            Self::Stairs => "Stairs",
            Self::ClimbableWall => "Climbable Wall",
            Self::Ladder => "Ladder",
            Self::OneWayPlatform => "One-Way Platform",
            Self::MovingPlatform => "Moving Platform",
            Self::Crate => "Crate",
            Self::Water => "Water",
            Self::Ice => "Ice",
            Self::Conveyor => "Conveyor",
            Self::Spring => "Spring",
            Self::Checkpoint => "Checkpoint",
            Self::Hazard => "Hazard",
            Self::Goal => "Goal",
            Self::Collectible => "Collectible",
            Self::MustReach => "Must Reach",
            Self::KeepOut => "Keep Out",
            Self::MustReach2D => "Must Reach 2D",
            Self::KeepOut2D => "Keep Out 2D",
            Self::GravityField => "Gravity Field",
            Self::GravityField2D => "Gravity Field 2D",
            Self::Planet => "Planet",
            Self::Planet2D => "Planet 2D",
            Self::Player => "Player",
            Self::Block2D => "Block 2D",
            Self::Ramp2D => "Ramp 2D",
            Self::Wedge2D => "Wedge 2D",
            Self::Ladder2D => "Ladder 2D",
            Self::OneWayPlatform2D => "One-Way Platform 2D",
            Self::MovingPlatform2D => "Moving Platform 2D",
            Self::Crate2D => "Crate 2D",
            Self::Water2D => "Water 2D",
            Self::Ice2D => "Ice 2D",
            Self::Conveyor2D => "Conveyor 2D",
            Self::Spring2D => "Spring 2D",
            Self::Checkpoint2D => "Checkpoint 2D",
            Self::Hazard2D => "Hazard 2D",
            Self::Goal2D => "Goal 2D",
            Self::Collectible2D => "Collectible 2D",
            Self::Player2D => "Player 2D",
            Self::Runner2D => "Runner 2D",
            Self::Key => "Key",
            Self::Key2D => "Key 2D",
            Self::LockedDoor => "Locked Door",
            Self::LockedDoor2D => "Locked Door 2D",
            Self::SlidingDoor => "Sliding Door",
            Self::SlidingDoor2D => "Sliding Door 2D",
            Self::Lever => "Lever",
            Self::Lever2D => "Lever 2D",
            Self::Plate => "Plate",
            Self::Plate2D => "Plate 2D",
            Self::TimedGate => "Timed Gate",
            Self::TimedGate2D => "Timed Gate 2D",
            Self::PushableBlock => "Pushable Block",
            Self::PushableBlock2D => "Pushable Block 2D",
            Self::Teleporter => "Teleporter",
            Self::Teleporter2D => "Teleporter 2D",
            Self::CrumblingFloor => "Crumbling Floor",
            Self::CrumblingFloor2D => "Crumbling Floor 2D",
            Self::MovePickup => "Move Pickup",
            Self::MovePickup2D => "Move Pickup 2D",
            Self::Exit => "Exit",
            Self::Exit2D => "Exit 2D",
        }
    }

    /// Whether it belongs in a scene with 2D physics.
    pub fn is_2d(self) -> bool {
        self.name().ends_with("2D")
    }

    /// Whether it is a key, a door or another part of a level's logic. Those have a menu of their own.
    pub fn is_logic(self) -> bool {
        self as u8 >= Self::Key as u8
    }

    /// Adds one at the origin, under the graph's root, and returns its body.
    pub fn build(self, graph: &mut Graph) -> Handle<Node> {
        let base = BaseBuilder::new().with_name(self.name());
        let space = if self.is_2d() { Flat } else { Solid };
        let device = |device, graph| devices::build(device, self.name(), space, graph);
        match self {
            Self::Key | Self::Key2D => device(Device::Key, graph),
            Self::LockedDoor | Self::LockedDoor2D => device(Device::LockedDoor, graph),
            Self::SlidingDoor | Self::SlidingDoor2D => device(Device::SlidingDoor, graph),
            Self::Lever | Self::Lever2D => device(Device::Lever, graph),
            Self::Plate | Self::Plate2D => device(Device::Plate, graph),
            Self::TimedGate | Self::TimedGate2D => device(Device::TimedGate, graph),
            Self::PushableBlock | Self::PushableBlock2D => device(Device::Block, graph),
            Self::Teleporter | Self::Teleporter2D => device(Device::Teleporter, graph),
            Self::CrumblingFloor | Self::CrumblingFloor2D => device(Device::CrumblingFloor, graph),
            Self::MovePickup | Self::MovePickup2D => device(Device::MovePickup, graph),
            Self::Exit | Self::Exit2D => device(Device::Exit, graph),
            Self::Block | Self::Block2D => scenery::block(base, space, graph),
            Self::Ramp | Self::Ramp2D => scenery::ramp(base, space, graph),
            Self::Wedge | Self::Wedge2D => slopes::wedge(self.name(), space, graph),
            Self::Stairs => slopes::stairs(self.name(), graph),
            Self::ClimbableWall => scenery::climbable_wall(base, graph),
            Self::Ladder | Self::Ladder2D => scenery::ladder(base, space, graph),
            Self::OneWayPlatform | Self::OneWayPlatform2D => scenery::one_way(base, space, graph),
            Self::MovingPlatform | Self::MovingPlatform2D => scenery::moving(base, space, graph),
            Self::Crate | Self::Crate2D => scenery::loose_crate(base, space, graph),
            Self::Water | Self::Water2D => scenery::water(base, space, graph),
            Self::Ice | Self::Ice2D => scenery::ice(base, space, graph),
            Self::Conveyor | Self::Conveyor2D => scenery::conveyor(base, space, graph),
            Self::Spring | Self::Spring2D => scenery::spring(base, space, graph),
            Self::Checkpoint | Self::Checkpoint2D => scenery::checkpoint(base, space, graph),
            Self::Hazard | Self::Hazard2D => scenery::hazard(base, space, graph),
            Self::Goal | Self::Goal2D => scenery::goal(base, space, graph),
            Self::Collectible | Self::Collectible2D => coin::coin(base, space, graph),
            Self::MustReach | Self::MustReach2D => {
                scenery::unseen(base.with_script(MustReach::default()), space, graph)
            }
            Self::KeepOut | Self::KeepOut2D => {
                scenery::unseen(base.with_script(KeepOut::default()), space, graph)
            }
            Self::GravityField | Self::GravityField2D => gravity::field(base, space, graph),
            Self::Planet | Self::Planet2D => gravity::planet(base, space, graph),
            Self::Player => players::third_person(base, graph),
            Self::Player2D => players::platformer(base, graph),
            Self::Runner2D => players::runner(base, graph),
        }
    }
}
