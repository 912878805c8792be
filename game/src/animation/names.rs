//! What the names of bones and meshes tell.

pub use surefoot_core::humanoid::{has_word, words};

/// A node whose tag is this and then a bone's name, such as `left_foot`, is that bone.
pub const BONE_TAG: &str = "humanoid: ";

/// Things that are held, and are no part of a body's size.
const PROPS: &str = "sword shield axe weapon bow crossbow arrow quiver staff wand spear dagger \
                     knife hammer mace gun rifle pistol torch spellbook mug";

pub fn is_prop(name: &str) -> bool {
    has_word(name, PROPS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prop_is_known_by_a_whole_word() {
        assert!(is_prop("Round_Shield") && !is_prop("elbow.l"));
    }
}
