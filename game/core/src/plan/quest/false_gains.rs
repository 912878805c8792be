//! Notices that a flag which was taken for a gain can lose something.

use super::{
    atlas::{Position, Voxel},
    gains::Risk,
    game::GameNode,
    graph::{Stop, Vertex},
    playing::Planner,
    stage::GameStage,
    steps::Situation,
    waiting::{settle, wait_out},
};
use crate::{geometry::Bounds, level::Mechanism, math::Vec3, world::NodeId};

/// A gain that leaves more voxels of ground than this out of reach has lost a way.
const MOST_LOST_VOXELS: usize = 2;

impl Planner<'_> {
    /// A flag that takes away or carries off what the player can stand on is no gain.
    pub fn doubt_supports(&mut self, stage: &GameStage, at: &Position) -> Result<(), Stop> {
        let mut has_erred = false;
        for owner in self.situation(stage, at).supports().into_keys() {
            for mechanism in stage.solo.level.mechanisms.on(owner) {
                let is_lift = matches!(mechanism, Mechanism::Drive { stays: true, .. });
                for clause in
                    (mechanism.needs().iter()).filter(|own| is_lift || !own.asks_for_more())
                {
                    has_erred |= self.gains.raise_risk(&clause.flag, Risk::Real);
                }
            }
        }
        if has_erred {
            Err(Stop::Misjudged)
        } else {
            Ok(())
        }
    }

    /// Nor is one that puts something in the way.
    pub fn doubt_gains(&mut self, before: &Vertex, after: &Vertex) -> Result<(), Stop> {
        let risen = after.deeds.gains.iter().filter(|(flag, count)| {
            *count > before.deeds.gains.count(flag) && self.gains.risk(flag) > Risk::None
        });
        let risen = Vec::from_iter(risen.map(|(flag, _)| flag));
        let is_comparable =
            before.is_at_rest && after.is_at_rest && before.stage.scene == after.stage.scene;
        if risen.is_empty()
            || !is_comparable
            || !has_lost_a_way([before, after].map(|own| self.situation(&own.stage, &own.at)))
        {
            return Ok(());
        }
        let risk = if risen.len() > 1 {
            Risk::Suspected
        } else {
            Risk::Real
        };
        let mut has_erred = false;
        for flag in &risen {
            has_erred |= self.gains.raise_risk(flag, risk);
        }
        if has_erred {
            Err(Stop::Misjudged)
        } else {
            Ok(())
        }
    }

    /// That may be a way which was not yet open when the flag was raised. So what a gain has brought in is
    /// tried once more, when a body first comes to it.
    pub fn doubt_earlier_gains(
        &mut self,
        vertex: &Vertex,
        banned: Option<GameNode>,
    ) -> Result<(), Stop> {
        let (stage, at) = (&*vertex.stage, &vertex.at);
        for (owner, flag) in self.untried_obstacles(vertex) {
            let mut without = stage.imagined();
            without.solo.state.flags.set(flag, 0);
            without.tick(without.idle_intent());
            wait_out(&mut without);
            let cell = self.atlas.course(at.chart).scale.cell;
            if settle(&mut without) && without.feet().distance(stage.feet()) < cell {
                self.gains.tried_obstacles.insert(stage.node(owner));
                let (then, _) = self.locate(&without, banned, &[])?;
                if has_lost_a_way([self.situation(&without, &then), self.situation(stage, at)]) {
                    self.gains.raise_risk(flag, Risk::Real);
                    return Err(Stop::Misjudged);
                }
            }
        }
        Ok(())
    }

    /// The owners beside a stage's ground that a gain has brought in or slid, each with that flag.
    fn untried_obstacles<'a>(&self, vertex: &'a Vertex) -> Vec<(NodeId, &'a str)> {
        let (stage, mut found) = (&*vertex.stage, Vec::new());
        let size = self.atlas.voxel_size(stage.scene);
        let is_beside = |bounds: Bounds| {
            let mut ground = vertex.at.region.ground.iter();
            ground.any(|voxel| is_near(&bounds, voxel, size))
        };
        for (owner, mechanism) in stage.solo.level.mechanisms.iter() {
            let is_due = vertex.is_at_rest
                && matches!(
                    mechanism,
                    Mechanism::Gate(_) | Mechanism::Drive { stays: true, .. }
                )
                && (mechanism.needs().iter())
                    .all(|clause| clause.holds_at(stage.solo.state.flags.count(&clause.flag)))
                && !self.gains.tried_obstacles.contains(&stage.node(owner));
            let clauses = mechanism.needs().iter().filter(|clause| {
                is_due
                    && clause.asks_for_more()
                    && matches!(
                        self.gains.risk(&clause.flag),
                        Risk::Watched | Risk::Suspected
                    )
                    && stage
                        .solids_of(owner)
                        .any(|solid| is_beside(solid.envelope().grown(size)))
            });
            found.extend(clauses.map(|clause| (owner, clause.flag.as_str())));
        }
        found
    }
}

fn is_near(bounds: &Bounds, voxel: &Voxel, size: f64) -> bool {
    bounds.is_near(Vec3::from_array(voxel.map(f64::from)) * size, size)
}

fn has_lost_a_way([then, now]: [Situation; 2]) -> bool {
    let (size, changed) = (
        now.atlas.voxel_size(now.stage.scene),
        now.stage.changeable_bounds(),
    );
    let lost = then.at.region.ground.iter().filter(|voxel| {
        now.at.region.ground.binary_search(voxel).is_err()
            && !changed.iter().any(|bounds| is_near(bounds, voxel, size))
    });
    let mut sensors = now
        .stage
        .live_triggers()
        .into_iter()
        .map(|(sensor, _)| sensor);
    lost.count() > MOST_LOST_VOXELS || sensors.any(|own| then.can_enter(own) && !now.can_enter(own))
}
