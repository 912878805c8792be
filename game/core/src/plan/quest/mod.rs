//! Plans over scenes, places and flags together, by playing the level's own step.
//!
//! A [`GameStage`] is a game in progress. A step takes it to a switch, an exit or the goal, by the map of
//! the level as it then is. Stages that have the same flags and can walk to each other count as one.
//!
//! Most flags are gains, which only ever help. No search tries their orders or their sets: it takes all
//! that are free at once, and branches on what can lose something. A soft lock that needs a gain to be
//! missing is found by playing with each smallest set of flags that reaches some ground.

mod atlas;
mod circumstances;
mod errands;
mod false_gains;
mod forethought;
mod gains;
mod game;
mod graph;
mod locks;
mod needs;
mod playing;
mod pushing;
mod races;
mod replay;
mod search;
mod stage;
mod steps;
mod survey;
mod travelling;
mod unmapped;
mod verdicts;
mod waiting;

pub use circumstances::Circumstances;
pub use errands::Errands;
pub use gains::{Need, MOST_NEEDS};
pub use game::{GameNode, Passage, QuestScene};
pub use locks::{Doubt, SoftLock};
pub use pushing::MOST_BLOCKS;
pub use stage::{GameStage, Step};
pub use survey::{Survey, Ways, MOST_WAYS};
pub use verdicts::Quest;
