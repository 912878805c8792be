//! What plays in each state that has no clip.

use super::{
    cutting::{mean_pose, toward},
    roles::Role::{self, *},
};
use std::collections::BTreeMap;
use surefoot::internal::{RigPose, SampledClip};

/// How long a held pose is made, in seconds. A landing with no clip lasts this long.
const MOMENT: f64 = 0.05;

/// Gives every role that needs one a take, and returns what stands in for each that had none.
pub(super) fn complete(
    takes: &mut BTreeMap<Role, SampledClip>,
    standing: &RigPose,
    landing_of_jump: Option<SampledClip>,
) -> BTreeMap<Role, &'static str> {
    let own = takes.clone();
    let mut stand_ins = BTreeMap::new();
    for role in Role::required().filter(|role| !own.contains_key(role)) {
        let has = |role| own.contains_key(&role);
        let same = |role| takes[&role].clone();
        let held = |role, share| SampledClip::still(takes[&role].at(share), MOMENT);
        let steps = [Walk, Run, Sprint].into_iter().any(has);
        let (take, what) = match role {
            Idle if steps => (
                SampledClip::still(standing.clone(), MOMENT),
                "the middle pose of its steps",
            ),
            Idle => (
                SampledClip::still(standing.clone(), MOMENT),
                "the model's own pose",
            ),
            Run if has(Sprint) => (same(Sprint), "the sprint"),
            Run if has(Walk) => (same(Walk), "the walk, faster"),
            Walk if steps => (
                toward(&takes[&Run], standing, 0.5),
                "the run, with shorter steps",
            ),
            Run | Walk => (same(Idle), "the idle"),
            Sprint => (same(Run), "the run, faster"),
            Crouch if has(CrouchWalk) => (
                SampledClip::still(mean_pose(&takes[&CrouchWalk]), MOMENT),
                "the middle pose of the low walk",
            ),
            CrouchWalk if has(Crouch) => (
                toward(&takes[&Walk], &takes[&Crouch].at(0.0), 0.6),
                "the walk, bent to the crouch",
            ),
            Jump if has(Fall) => (held(Fall, 0.0), "the fall's first pose"),
            Jump | Dash => (held(Run, 0.0), "the run's longest step, held"),
            Fall => (held(Jump, 1.0), "the top of the jump, held"),
            Land => match landing_of_jump.clone() {
                Some(landing) => (landing, "the end of the jump"),
                None => (held(Idle, 0.0), "straight into the idle"),
            },
            Slide => (held(Fall, 0.0), "the fall's first pose"),
            Climb if has(Ladder) => (same(Ladder), "the ladder's"),
            Ladder => (same(Climb), "the climb"),
            Mantle if has(Vault) => (same(Vault), "the vault"),
            Vault if has(Mantle) => (same(Mantle), "the mantle"),
            Mantle | Vault | AirJump => (same(Jump), "the jump"),
            GroundSlide => (same(Slide), "the slide"),
            WallRun => (same(Run), "the run"),
            WallRunLeft => (same(WallRun), "the other side's"),
            Carrying => (held(Idle, 0.0), "the arms go on as they were"),
            Hang if has(Climb) || has(Ladder) => (held(Climb, 0.0), "the climb's first pose"),
            Hang | WallSlide => (same(Fall), "the fall"),
            Shimmy => (same(Hang), "the hang"),
            Swim if has(Tread) => (same(Tread), "the tread"),
            Tread if has(Swim) => (same(Swim), "the swim"),
            CrouchWalk | Climb | Swim => (same(Walk), "the walk"),
            StrafeLeft | StrafeRight | Back => continue,
            Crouch | Tread | Dead => (same(Idle), "the idle"),
        };
        takes.insert(role, take);
        stand_ins.insert(role, what);
    }
    stand_ins
}
