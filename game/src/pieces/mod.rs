//! Ready-made parts of a level. They need no files, so they work in any project.

mod belts;
mod coin;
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

use crate::level::{KeepOut, MustReach};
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
        }
    }

    /// Whether it belongs in a scene with 2D physics.
    pub fn is_2d(self) -> bool {
        self.name().ends_with("2D")
    }

    /// Adds one at the origin, under the graph's root, and returns its body.
    pub fn build(self, graph: &mut Graph) -> Handle<Node> {
        let base = BaseBuilder::new().with_name(self.name());
        let space = if self.is_2d() { Flat } else { Solid };
        match self {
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
