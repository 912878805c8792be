//! Pilots in a bare world, and what their tests share.

mod alone;
mod crowds;
mod side_on;

use super::Party;
use surefoot_core::{math::Vec3, plan::Pilot};

/// A floor of 40 by 40 m, with these solids on it.
fn on_floor(solids: &str) -> Party {
    let trial = format!(
        "world = '3d'\nseconds = 1\ncharacter = {{ feet = [0, 0, 0], size = [0.6, 1.8], PlayerMovement = {{}}, Sprinter = {{}} }}\n\
         solid = [{{ box = [40, 1, 40], at = [0, -0.5, 0] }}, {solids}]"
    );
    Party::among(&trial.parse().unwrap())
}

fn on_ground(x: f64, z: f64) -> Vec3 {
    Vec3::new(x, 0.01, z)
}

fn pilot(party: &mut Party, number: usize) -> &mut Pilot {
    party.bodies[number].pilot.as_mut().unwrap()
}
