//! What every character offers to other code, and the scripts around it.

mod action_cameras;
mod cameras;
mod company;
mod contacts;
mod controller_2d;
mod crouched_collider;
mod death;
mod events;
mod first_person;
mod level_scripts;
mod origin_shifts;
mod ragdolls;
mod resizing;
mod saved_state;
mod setup;
mod steering;
mod upheavals;
