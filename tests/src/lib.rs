//! The one test binary: linking the engine is slow.

#![cfg(test)]

mod allocation;
mod character_sounds;
#[cfg(test)]
mod characters;
#[cfg(test)]
mod devices;
mod fuzz;
mod game_launch;
mod heap;
mod hero_animation;
mod oracle;
mod overlay;
mod pieces;
mod playground;
mod runner_track;
mod side_on;
mod sprites;
mod tile_maps;
mod trials;
#[cfg(test)]
mod scenery;
#[cfg(test)]
mod support;
#[cfg(test)]
mod user_files;
