#[cfg(test)]
mod character_sounds;
#[cfg(test)]
mod hero_animation;
#[cfg(test)]
mod pieces;
#[cfg(test)]
mod playground;
