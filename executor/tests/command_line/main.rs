//! The built executor, as a user or a script runs it.

mod damaged_projects;
mod judging;
#[cfg(target_os = "linux")]
mod launch;
mod overwriting;
