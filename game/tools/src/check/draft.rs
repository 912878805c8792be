//! A map that keeps up with a scene while it is edited. It needs no engine, and claims nothing.

use super::{
    exploration::Exploration,
    explore::exploration_of,
    progress::{Limits, Stage},
};
use fyrox::scene::graph::Graph;
use surefoot::{
    find_player,
    internal::{mirror_at_start, rules_at_start},
    Respawner,
};
use surefoot_core::plan::{Course, Explorer, Run};

/// A scene's course as it would be at the start of play, and its player, if the stick steers that.
pub(super) fn course_at_start(graph: &Graph) -> Option<(Course, Run)> {
    let player = find_player(graph)?;
    let (rules, mut motion) = rules_at_start(graph, player)
        .ok()
        .filter(|(rules, _)| rules.mover.is_steered())?;
    let respawner = graph[player].try_get_script::<Respawner>();
    let (mut mirror, fall_limit) = (
        mirror_at_start(graph),
        respawner.map_or(f64::MIN, Respawner::lowest_height),
    );
    mirror
        .world
        .retain(|solid| solid.body != rules.filter.own_body);
    rules.stand_up(&mut motion, &mirror.world, mirror.clock);
    let course = Course::in_play(&mirror.world, &rules, 1.0 / 60.0, mirror.clock, fall_limit);
    Some((course, Run::new(motion, mirror.clock)))
}

/// The map of the scene as it last was.
#[derive(Default)]
pub struct DraftMap(Option<Explorer>);

impl DraftMap {
    /// Where a body gets to in a level. Only what has changed since the last call is looked at again.
    pub(super) fn update(&mut self, course: Course, start: Run, limits: &Limits) -> Exploration {
        let is_same_player = |known: &Explorer| {
            known.course().is_for(&course.rules, course.fall_limit)
                && known.start().feet() == start.feet()
        };
        let mut explorer = match self.0.take().filter(is_same_player) {
            Some(mut known) => {
                let changes = known.course().changes_in(&course.world);
                known.repair(course, &changes);
                known
            }
            None => Explorer::new(course, start, limits.memory),
        };
        let mut budget = limits.budget(Stage::Exploring, explorer.mapper().work());
        let mapped = explorer.map_all(&mut |mapper| budget.poll_map(mapper));
        let exploration = exploration_of(&explorer, &mapped.map(|()| Vec::new()), Vec::new());
        self.0 = Some(explorer).filter(|explorer| !explorer.mapper().is_full());
        exploration
    }
}
