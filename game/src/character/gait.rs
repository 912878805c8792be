use super::{
    controller_2d::{DirectRules, RayLayout},
    jump::{Grace, JumpArc},
    player_2d::PlatformerRules,
    player_movement::ThirdPersonRules,
    runner_jump::RunnerRules,
};

/// Which script moves the body.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gait {
    ThirdPerson(ThirdPersonRules),
    Platformer(PlatformerRules),
    Runner(RunnerRules),
    Direct(DirectRules),
}

impl Gait {
    pub fn arc(&self) -> JumpArc {
        match self {
            Self::ThirdPerson(rules) => rules.arc,
            Self::Platformer(rules) => rules.arc,
            Self::Runner(rules) => rules.arc,
            Self::Direct(_) => JumpArc::falling(0.0, 0.0),
        }
    }

    pub fn grace(&self) -> Grace {
        match self {
            Self::ThirdPerson(rules) => rules.grace,
            Self::Platformer(rules) => rules.grace,
            Self::Runner(rules) => rules.grace,
            Self::Direct(_) => Grace::default(),
        }
    }

    /// Its speed on level ground at full stick, in metres a second.
    pub fn top_speed(&self) -> f64 {
        match self {
            Self::ThirdPerson(rules) => rules.run_speed,
            Self::Platformer(rules) => rules.move_speed,
            Self::Runner(rules) => rules.run_speed,
            Self::Direct(_) => 0.0,
        }
    }

    pub fn rays(&self) -> Option<RayLayout> {
        match self {
            Self::Platformer(rules) => Some(rules.rays),
            Self::Runner(_) => Some(RayLayout::default()),
            Self::Direct(rules) => Some(rules.rays),
            Self::ThirdPerson(_) => None,
        }
    }
}
