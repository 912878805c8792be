#[cfg(test)]
mod character_sounds;
#[cfg(test)]
mod devices;
#[cfg(test)]
mod game_launch;
#[cfg(test)]
mod hero_animation;
#[cfg(test)]
mod pieces;
#[cfg(test)]
mod playground;
#[cfg(test)]
mod user_files;
