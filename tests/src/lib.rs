#[cfg(test)]
mod allocation;
#[cfg(test)]
mod character_sounds;
#[cfg(test)]
mod devices;
#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod game_launch;
#[cfg(test)]
mod heap;
#[cfg(test)]
mod hero_animation;
#[cfg(test)]
mod overlay;
mod oracle;
#[cfg(test)]
mod pieces;
#[cfg(test)]
mod playground;
#[cfg(test)]
mod runner_track;
#[cfg(test)]
mod side_on;
#[cfg(test)]
mod sprites;
#[cfg(test)]
mod tile_maps;
#[cfg(test)]
mod trials;
#[cfg(test)]
mod user_files;
