//! The inspector's list of a character's clips.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};

/// The clips whose time and speed a character sets. A name that no clip has is passed over.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "7c1f0d4e-52b7-4a55-9a0e-3d1b6f8e2a02")]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipNames {
    /// Plays alone at an `Input Magnitude` of 0.5, and gives root motion.
    pub walk: String,
    /// Plays alone at an `Input Magnitude` of 1, and gives root motion.
    pub run: String,
    /// Its rate follows the ground speed.
    pub sprint: String,
    /// The same, for walking low.
    pub crouch_walk: String,
    /// Plays once and holds its last pose.
    pub jump: String,
    /// Plays once.
    pub land: String,
    /// Pauses while hanging on a wall, and runs backward going down.
    pub climb: String,
    /// The same, on a ladder.
    pub ladder: String,
    /// Plays once, fitted to the mantle's time.
    pub mantle: String,
    /// The climbing speed, in metres a second, at which `climb` and `ladder` play at their own rate.
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub climb_clip_speed: f32,
}

impl Default for ClipNames {
    fn default() -> Self {
        Self {
            walk: "walk".into(),
            run: "run".into(),
            sprint: "sprint".into(),
            crouch_walk: "crouch_walk".into(),
            jump: "jump".into(),
            land: "land".into(),
            climb: "climb".into(),
            ladder: "ladder".into(),
            mantle: "mantle".into(),
            climb_clip_speed: 1.25,
        }
    }
}

impl ClipNames {
    /// Each name, after that of its field.
    #[doc(hidden)]
    pub fn all(&self) -> [(&'static str, &str); 9] {
        [
            ("walk", &self.walk),
            ("run", &self.run),
            ("sprint", &self.sprint),
            ("crouch_walk", &self.crouch_walk),
            ("jump", &self.jump),
            ("land", &self.land),
            ("climb", &self.climb),
            ("ladder", &self.ladder),
            ("mantle", &self.mantle),
        ]
    }
}
