#[cfg(test)]
mod character_sounds;
#[cfg(test)]
mod devices;
#[cfg(test)]
mod game_launch;
#[cfg(test)]
mod hero_animation;
#[cfg(test)]
mod overlay;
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
mod user_files;
