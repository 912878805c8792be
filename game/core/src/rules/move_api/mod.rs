//! `Move` and `Tick`: what every move is written with, a game's own included.

mod actions;
mod clips;
mod definition;
mod dispatch;
mod holds;
mod ladders;
mod loads;
mod marks;
mod memory;
mod meters;
mod momentum;
mod queries;
mod set;

pub use crate::world::NodeId;
pub use definition::{BodyPart, Flow, Move, MoveInfo, MoveKind};
pub use ladders::LadderView;
pub use loads::Load;
pub use marks::Mark;
pub use memory::{move_state, Keeper, Memory};
pub use queries::{Hit, Tick};
pub use set::Moves;
