//! Which state a clip is for, by its name.

use strum_macros::{IntoStaticStr, VariantArray};
use surefoot::internal::words;

/// What a clip is played for. Its name is that of the clip in the prefab. One with no clip is
/// given a stand-in in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Role {
    Idle,
    Run,
    Walk,
    Sprint,
    Crouch,
    CrouchWalk,
    Jump,
    Fall,
    Land,
    Slide,
    Dash,
    Climb,
    Ladder,
    Mantle,
    Hang,
    Shimmy,
    Swim,
    Tread,
    Dead,
    AirJump,
    Vault,
    GroundSlide,
    WallSlide,
    WallRun,
    WallRunLeft,
    Carrying,
    StrafeLeft,
    StrafeRight,
    Back,
}

impl Role {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn loops(self) -> bool {
        !matches!(
            self,
            Self::Jump
                | Self::Land
                | Self::Slide
                | Self::Dash
                | Self::Mantle
                | Self::Dead
                | Self::AirJump
                | Self::Vault
        )
    }

    /// Without such a clip the legs are turned toward the travel, so nothing stands in for it.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::StrafeLeft | Self::StrafeRight | Self::Back)
    }

    /// Those that every character has a clip for.
    pub fn required() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|role| !role.is_optional())
    }

    pub fn is_gait(self) -> bool {
        matches!(
            self,
            Self::Walk | Self::Run | Self::Sprint | Self::CrouchWalk
        )
    }
}

/// A name is for the first role that it has all the words of a phrase of, so "Jump Idle" is a
/// fall. Within a role, earlier phrases are better.
const PHRASES: [(Role, &str); 30] = [
    (Role::Dead, "death, die, dead, dying"),
    (
        Role::CrouchWalk,
        "crouch walk, crouch forward, crouch fwd, crouch move, crouch run, sneak, crawl",
    ),
    (Role::Carrying, "carry idle, carry"),
    (Role::WallRunLeft, "wall run left, wall run l"),
    (Role::WallRun, "wall run"),
    (Role::WallSlide, "wall slide"),
    (Role::GroundSlide, "ground slide, run slide"),
    (Role::AirJump, "double jump"),
    (Role::Vault, "vault"),
    (Role::Ladder, "ladder"),
    (Role::Shimmy, "shimmy, hang move"),
    (
        Role::Mantle,
        "mantle, pull up, ledge climb, ledge up, hang crouch, hang stand",
    ),
    (Role::Tread, "tread, swim idle, water idle, float"),
    (Role::Swim, "swim"),
    (
        Role::Hang,
        "hang, ledge idle, ledge grab, edge grab, edge idle",
    ),
    (Role::Climb, "climb"),
    (Role::Land, "land, jump end"),
    (Role::Dash, "dash, roll, dodge"),
    (Role::Slide, "slide"),
    (
        Role::Fall,
        "fall, jump idle, jump loop, jump air, jump down, airborne, air",
    ),
    (Role::Jump, "jump start, jump up, jump, leap, hop"),
    (Role::Crouch, "crouch, duck idle"),
    (Role::StrafeLeft, "run strafe left, strafe left, run left, jog left, walk left"),
    (Role::StrafeRight, "run strafe right, strafe right, run right, jog right, walk right"),
    (Role::Back, "run back, run backward, run bwd, jog backward, jog bwd, walk back, walk backward, walk bwd"),
    (Role::Sprint, "sprint, fast run"),
    (Role::Run, "run, jog, gallop, trot"),
    (Role::Walk, "walk, move"),
    (
        Role::Idle,
        "idle, stand, breathe, survey, rest, wait, static",
    ),
    // Last, since the clips of a duck have the word too.
    (Role::Crouch, "duck"),
];

/// A clip with one of these is some other action.
const OTHER_ACTIONS: &str =
    "back backward backwards bwd strafe left right turn stop enter exit to \
                             attack hit shoot reload punch kick sit lie sleep";

/// These say nothing against a clip.
const PLAIN: &str = "a forward fwd loop cycle anim animation action in place inplace normal";

/// What exporters call a clip that has no name.
const UNNAMED: &str =
    "animation anim take mixamo com armature action layer base scene default unreal";

/// Whether `word` is `stem`, or a form of it: runs, running, sliding, runcycle.
fn is_form(word: &str, stem: &str) -> bool {
    let Some(ending) = word.strip_prefix(stem.trim_end_matches('e')) else {
        return false;
    };
    let after_double = ending.strip_prefix(&stem[stem.len() - 1..]);
    word == stem
        || ["s", "ing", "ed"].contains(&ending)
        || after_double.is_some_and(|ending| ["ing", "ed"].contains(&ending))
        || word
            .strip_prefix(stem)
            .is_some_and(|ending| ending.len() > 2 && is_in(PLAIN, ending))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// A clip's own words: Blender puts the armature's name before them.
fn own_words(name: &str) -> Vec<String> {
    let parts = name.rsplit(['|', '@']).filter(|part| !is_unnamed(part));
    let mut own = parts.map(words).next().unwrap_or_default();
    // "CrouchWalk" in one case is one word.
    for whole in std::mem::take(&mut own) {
        let split = ["crouch", "jump", "swim"].iter().find_map(|first| {
            let rest = whole.strip_prefix(first)?;
            (rest.len() > 1 && !is_form(&whole, first) && rest != "er")
                .then(|| [first.to_string(), rest.into()])
        });
        own.extend(split.map_or_else(|| vec![whole.clone()], Vec::from));
    }
    own
}

pub(super) fn is_unnamed(name: &str) -> bool {
    let is_empty = |word: &String| is_in(UNNAMED, word) || word.parse::<u64>().is_ok();
    words(name).iter().all(is_empty)
}

/// A name's role, and how poor a match it is: the least is the best.
pub(super) fn role_of(name: &str) -> Option<(Role, usize)> {
    let words = own_words(name);
    // In the other order, these words are a fall's.
    if words == ["air", "jump"] {
        return Some((Role::AirJump, 0));
    }
    let (role, rank, phrase) = PHRASES.iter().find_map(|(role, phrases)| {
        let has = |stem| words.iter().any(|word| is_form(word, stem));
        let mut phrases = phrases.split(", ").enumerate();
        let (rank, phrase) = phrases.find(|(_, phrase)| phrase.split(' ').all(has))?;
        Some((*role, rank, phrase))
    })?;
    let is_in_phrase = |word: &&String| phrase.split(' ').any(|stem| is_form(word, stem));
    let others: Vec<_> = words.iter().filter(|word| !is_in_phrase(word)).collect();
    let is_other_action = |word: &&String| {
        // "Falling To Landing" is a landing, and a shimmy goes to one side.
        let is_usual = match role {
            Role::Land | Role::Mantle => *word == "to",
            Role::Shimmy | Role::WallRun => *word == "left" || *word == "right",
            _ => role == Role::Dead,
        };
        let is_on_wall = *word == "wall" && role == Role::Jump;
        is_on_wall
            || !is_usual
                && OTHER_ACTIONS
                    .split_whitespace()
                    .any(|stem| is_form(word, stem))
    };
    let is_plain = |word: &str| is_in(PLAIN, word) || word.parse::<u64>().is_ok();
    let odd = others.iter().filter(|word| !is_plain(word)).count();
    (!others.iter().any(is_other_action)).then_some((role, 100 * odd + 10 * rank + others.len()))
}

#[cfg(test)]
mod tests {
    use super::{Role::*, *};

    #[test]
    fn names_as_artists_give_them_find_their_states() {
        for (name, expected) in [
            ("Walking_A", Some(Walk)),
            ("Walking_Backwards", Some(Back)),
            ("Run Turn Left", None),
            ("Dodge_Left", None),
            ("Running_Strafe_Left", Some(StrafeLeft)),
            ("CharacterArmature|Run", Some(Run)),
            ("Armature|Jog_Fwd_Loop|Base Layer", Some(Run)),
            ("runner@idle", Some(Idle)),
            ("WALKCYCLE", Some(Walk)),
            ("crouchwalk", Some(CrouchWalk)),
            ("Jump_Idle", Some(Fall)),
            ("Falling To Landing", Some(Land)),
            ("Running Jump", Some(Jump)),
            ("Sliding", Some(Slide)),
            ("Treading Water", Some(Tread)),
            ("Sit_Chair_Idle", None),
            ("Idle To Sprint", None),
            ("Duck", Some(Crouch)),
            ("Duck_Run", Some(Run)),
            ("EdgeGrab", Some(Hang)),
            ("WallSlide", Some(WallSlide)),
            ("Wall_Jump", None),
            ("air_jump", Some(AirJump)),
            ("Jump_Air", Some(Fall)),
            ("Wall Run Right", Some(WallRun)),
            ("WallRun_L", Some(WallRunLeft)),
            ("Running Slide", Some(GroundSlide)),
            ("Vault Over Box", Some(Vault)),
            ("Wall_Climb", Some(Climb)),
            ("Runner", None),
            ("Handstand", None),
            ("mixamo.com", None),
        ] {
            assert_eq!(role_of(name).map(|(role, _)| role), expected, "{name}");
        }
    }

    #[test]
    fn the_plainest_name_is_the_best() {
        for names in [
            ["Idle", "Unarmed_Idle"],
            ["idle", "static"],
            ["Jump_Start", "Jump_Full_Long"],
        ] {
            assert!(role_of(names[0]) < role_of(names[1]), "{names:?}");
        }
    }
}
