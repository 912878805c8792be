//! The inspector's list of a character's clips.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::animation::{Animation, AnimationContainer},
};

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

/// Whether a clip's own name is a `name`, in any letter case. Blender puts the armature's before it.
pub fn is_called(own: &str, name: &str) -> bool {
    own.split('|')
        .skip(1)
        .chain([own])
        .any(|part| part.eq_ignore_ascii_case(name))
}

/// The clip of just that name, or else the first that [`is_called`] so.
pub(super) fn clip_called(clips: &AnimationContainer, name: &str) -> Option<Handle<Animation>> {
    let alike = || {
        clips
            .pair_iter()
            .find(|(_, clip)| is_called(clip.name(), name))
    };
    Some(clips.find_by_name_ref(name).or_else(alike)?.0)
}

impl ClipNames {
    /// What a clip is called here, given its usual name.
    pub(super) fn name_for<'a>(&'a self, usual: &'a str) -> &'a str {
        let own = self.all().into_iter().find(|(field, _)| *field == usual);
        own.map_or(usual, |(_, name)| name)
    }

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
