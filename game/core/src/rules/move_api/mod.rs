//! `Move` and `Tick`: what every move is written with, a game's own included.

mod actions;
mod definition;
mod dispatch;
mod holds;
mod ladders;
mod memory;
mod queries;
mod set;

pub use definition::{Flow, Move, MoveInfo, MoveKind};
pub use ladders::LadderView;
pub use memory::{Keeper, Memory};
pub use queries::{Hit, Tick};
pub use set::Moves;
