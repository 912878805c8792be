//! Every planner, on one [`Simulator`]: the map, paths through it and the pilot who plays them, the
//! margins of a jump, and the runner's planner.

mod approach;
mod limit;
mod map;
mod navigation;
mod quest;
mod runner;
mod simulator;

pub use approach::{approaches, Approach, Technique, APPROACH_RANGE};
pub use limit::Limit;
pub use map::{Focus, Map, Mapper, Place, PlaceId, Trap};
pub use navigation::{
    hardest_jump, Checkpoint, Company, Destination, Dispatcher, Explorer, HardestJump, Helm, Pace,
    Pilot, Poll, Preferences, Request, SharedMap, Status, Zone,
};
pub(crate) use navigation::{Budget, Budgets};
pub use quest::{
    Circumstances, Doubt, Errands, GameNode, GameStage, Need, Passage, Quest, QuestScene, SoftLock,
    Step, Survey, Ways, MOST_BLOCKS, MOST_NEEDS, MOST_WAYS,
};
pub use runner::{plan_run, run_into};
pub use simulator::{Course, Fate, Run, Scale, Simulator, Spot, Stance};
