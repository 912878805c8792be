//! The one test binary: linking the engine is slow.

#![cfg(test)]

mod allocation;
mod any_up;
mod approaches;
mod character_sounds;
mod characters;
mod check;
mod collectibles;
mod errands;
mod fixtures;

mod heap;
mod hero_animation;
mod hostile;
mod limbs;
mod live;
mod logic;
mod logic_pieces;
mod models;
mod motion;
mod move_animation;
mod move_levels;
mod moves;
mod navigators;
mod neighbours;
mod overlay;
mod pieces;
mod playground;
mod prefab_instances;
mod rollback;
mod rooms;
mod runner_track;
mod scenery;
mod several;
mod side_on;
mod slopes;
mod sprites;
mod support;
mod tile_maps;
mod trial_files;
mod trials;
