//! The built executor, as a user or a script runs it.

mod characters;
mod damaged_projects;
mod exploring;
#[path = "../../../tests/src/models/file.rs"]
#[expect(dead_code, reason = "the engine's tests use the rest")]
mod gltf_file;
mod judging;
#[cfg(target_os = "linux")]
mod launch;
mod levels;
#[cfg(target_os = "linux")]
mod manual;
mod overwriting;
