//! Finds routes by playing the rules.

mod approach;
mod attempts;
mod buttons;
mod explorer;
mod frontier;
mod level;
mod limit;
mod passes;
mod roam;
mod roaming;
mod runner;
mod state;

pub use approach::{approaches, Approach, Way, APPROACH_RANGE};
pub use level::{Level, Target};
pub use limit::Limit;
pub use passes::RouteSearch;
pub use roam::{roam, Visit};
pub use roaming::Roaming;
pub use runner::plan_run;
