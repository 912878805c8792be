//! Presets for a `PlayerMovement`.

use super::ThirdPersonSettings;

/// A well-known way of running and jumping, for `PlayerMovement::set_feel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feel {
    /// Quick to answer, with just enough momentum to be seen.
    Agile,
    /// An action game's heavy hero, who takes a step to start and to stop, and commits to a jump.
    Weighty,
    /// A 3D platformer's, with a slow build-up, a turning circle and a skid.
    Circling,
    /// An arena shooter's, which faces the view and gains speed by turning in the air.
    Strafing,
}

impl Feel {
    /// Sets the fields that make it, and leaves the others.
    #[doc(hidden)]
    pub fn apply(self, own: &mut ThirdPersonSettings) {
        [
            own.run_speed,
            own.acceleration,
            own.braking,
            own.turn_radius,
            own.air_acceleration,
            own.air_strafe_speed,
            own.rotation_speed,
            own.jump_height,
            own.gravity_multiplier,
            own.jump_release_gravity,
        ] = match self {
            Self::Agile => [5.0, 50.0, 60.0, 0.0, 30.0, 0.0, 720.0, 2.0, 1.5, 2.0],
            Self::Weighty => [5.0, 12.5, 16.0, 0.0, 3.0, 0.0, 420.0, 1.2, 2.0, 1.0],
            Self::Circling => [9.0, 9.0, 30.0, 1.5, 10.0, 0.0, 1080.0, 2.4, 3.5, 3.0],
            Self::Strafing => [
                10.0, 100.0, 40.0, 0.0, 100.0, 0.94, 100_000.0, 1.4, 2.55, 1.0,
            ],
        };
        own.strafe = self == Self::Strafing;
        // The clips would set the speed.
        own.root_motion &= self == Self::Agile;
        own.jump_keeps_speed |= self != Self::Agile;
    }
}
