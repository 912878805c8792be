//! Words for what planning over flags leaves undecided.

use super::{exploration::written, game::SceneFacts};
use surefoot::Finding;
use surefoot_core::{
    math::{to_engine, Vec3},
    plan::{Doubt, GameNode, MOST_BLOCKS, MOST_NEEDS, MOST_WAYS},
};

/// How each such finding begins.
pub(crate) const UNDECIDED: &str = "The check is left undecided";

pub(super) fn place_in(scene: &SceneFacts, at: Vec3) -> String {
    written(to_engine(at)) + &scene.suffix()
}

/// What a node that goes by a flag from elsewhere is called among those that cannot be planned with.
pub(super) fn foreign(doubt: &Doubt, scenes: &[SceneFacts]) -> Option<String> {
    let Doubt::ForeignFlag(GameNode { scene, node }, flag) = doubt else {
        return None;
    };
    let name = scenes[*scene].name_of(*node);
    Some(format!(
        "{name}, which goes by the flag {flag:?} that no switch sets"
    ))
}

pub(super) fn finding_of(doubt: &Doubt, scenes: &[SceneFacts]) -> Finding {
    let name = |own: &GameNode| scenes[own.scene].name_of(own.node);
    let (cause, node) = match doubt {
        Doubt::ForeignFlag(node, flag) => (
            format!(
                "{} goes by the flag {flag:?}, which no switch sets. If another scene sets it, use check --game. \
                 If a script of yours does, give that a DeclaredEffect",
                name(node)
            ),
            Some(node),
        ),
        Doubt::Blocks(node) => (
            format!("{} is one of more than {MOST_BLOCKS} blocks in a room, and no more are planned with together", name(node)),
            Some(node),
        ),
        Doubt::Halt(node) => (
            format!("the game seems lost if {} is stopped at some point of its round. Let it be started again from wherever the player then is", name(node)),
            Some(node),
        ),
        Doubt::Flags => (format!("it has more than {MOST_NEEDS} flags and counts of them, and no more are told apart"), None),
        Doubt::Ways(scene, at) => (
            format!("more than {MOST_WAYS} smallest sets of flags reach {}, and no more are explored", place_in(&scenes[*scene], *at)),
            None,
        ),
        Doubt::Unplayed(scene, at) => (
            format!("the game seems lost at {}, but the way there could not be played. Try to get there yourself", place_in(&scenes[*scene], *at)),
            None,
        ),
    };
    let mut finding = Finding::of_level(format!("{UNDECIDED}: {cause}."));
    let in_first = node.filter(|own| own.scene == 0);
    finding.node = in_first.and_then(|own| Some(scenes[0].names.get(&own.node)?.1));
    finding
}
