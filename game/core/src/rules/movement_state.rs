use serde::{Deserialize, Serialize};
use strum_macros::IntoStaticStr;

/// What a body is physically doing.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum MovementState {
    /// Standing or running.
    Grounded,
    /// Rising from a jump.
    Jumping,
    /// In the air, and not rising from a jump.
    #[default]
    Falling,
    /// On a slope over the limit, or in the run-out past its foot.
    Sliding,
    /// Pushing into a wall while falling.
    WallSliding,
    /// On a climbable surface.
    Climbing,
    /// Pulling up onto a ledge.
    Mantling,
    /// On a ladder, or getting on or off it.
    Ladder,
    /// Killed, until it is revived.
    Dead,
    /// In a dash.
    Dashing,
    /// Afloat, or under water.
    Swimming,
    /// Hanging from a ledge.
    Hanging,
    /// A game's own move has the body. A trace has that move's name.
    Custom,
    /// Alive, and in the hands of its ragdoll until it gets up.
    Limp,
    /// Running along a wall.
    WallRunning,
    /// Going over a low wall, or onto it.
    Vaulting,
    /// Sliding out of a sprint.
    GroundSliding,
}

impl std::fmt::Display for MovementState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.into())
    }
}

impl MovementState {
    /// Those that a character has with no move but the two climbers.
    pub(crate) const PLAIN: [Self; 10] = [
        Self::Grounded,
        Self::Jumping,
        Self::Falling,
        Self::Sliding,
        Self::WallSliding,
        Self::Climbing,
        Self::Mantling,
        Self::Ladder,
        Self::Dead,
        Self::Limp,
    ];
}
