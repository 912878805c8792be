//! Where a block can be pushed from, and how far a push goes.

use super::{
    playing::stick_toward,
    stage::{rounded, Stage, Step, BLOCK_GRID},
    steps::Situation,
};
use crate::{
    level::{Action, Effect, Solo},
    math::Vec3,
    world::NodeId,
};

/// A push ends when the block has not moved for this many seconds, and in any case after the second.
const STALL: f64 = 0.5;
const LONGEST_PUSH: f64 = 120.0;
/// The most blocks that are planned with together, and how near they are to count as that, in metres.
pub const MOST_BLOCKS: usize = 3;
const ROOM: f64 = 12.0;

/// A push that is about to begin.
pub(super) struct Push {
    block: NodeId,
    way: Vec3,
    start: Vec3,
    /// Where the feet are for it.
    pub from: Vec3,
    /// How far it is until the block is in line with a plate.
    to_plate: Option<f64>,
}

impl Push {
    pub fn of(stage: &Stage, block: NodeId, way: Vec3) -> Option<Self> {
        let solo = &stage.solo;
        let mut blocks = solo.level.mechanisms.blocks(&solo.world);
        let (.., solid) = blocks.find(|(own, ..)| *own == block)?;
        let (half, start) = (solid.shape.bounds().half(), solid.pose.translation);
        let reach = |axis: Vec3| half.dot((solid.pose.rotation.inverse() * axis).abs());
        let up = solo.motion.tilt.up();
        let plates = solo.level.triggers.iter().filter(|(_, trigger)| {
            matches!(&trigger.effect, Effect::Switch(switch) if switch.action == Action::Hold)
        });
        let marks = plates.filter_map(|(sensor, _)| {
            let offset = solo.world.get(sensor)?.envelope().centre() - start;
            Some(offset.dot(way)).filter(|mark| *mark > 0.1)
        });
        Some(Self {
            block,
            way,
            start,
            from: start
                - way * (reach(way) + solo.rules.hull.radius + 0.2)
                - up * (reach(up) - 0.05),
            to_plate: marks.reduce(f64::min),
        })
    }

    /// It lets go where the block is in line with a plate, falls, or goes no further.
    pub fn play(&self, stage: &mut Stage) {
        let (intent, up) = (stick_toward(stage, self.way), stage.solo.motion.tilt.up());
        let (mut last, mut stalled) = (0.0, 0.0);
        for _ in 0..(LONGEST_PUSH / stage.solo.dt) as u32 {
            stage.tick(intent);
            let now = stage.solo.state.block(self.block);
            let travel = now.map_or(Vec3::ZERO, |now| now.centre - self.start);
            let along = travel.dot(self.way);
            stalled = if along > last {
                0.0
            } else {
                stalled + stage.solo.dt
            };
            last = along;
            if self.to_plate.is_some_and(|distance| along >= distance)
                || stalled > STALL
                || travel.dot(up) < -0.1
                || !stage.solo.motion.mode.is_grounded()
            {
                break;
            }
        }
    }
}

impl Situation<'_> {
    /// Each push that it can get behind, with whether that brings the block nearer to a plate that is up.
    pub fn pushes(self) -> Vec<(Step, bool)> {
        let (solo, mut steps) = (&self.stage.solo, Vec::new());
        let cell = self.atlas.course(self.at.chart).scale.cell;
        let (mut free, mut held) = (Vec::new(), Vec::new());
        for (sensor, trigger) in solo.level.triggers.iter() {
            if matches!(&trigger.effect, Effect::Switch(own) if own.action == Action::Hold) {
                let is_held = (solo.state.timers.iter()).any(|timer| timer.switch == trigger.owner);
                let list = if is_held { &mut held } else { &mut free };
                list.extend(solo.world.get(sensor).map(|solid| solid.envelope()));
            }
        }
        for (block, _, solid) in solo.level.mechanisms.blocks(&solo.world) {
            let (centre, axes) = (solid.pose.translation, Vec3::AXES.into_iter());
            let level = axes.map(|axis| solid.pose.rotation * axis).filter(|axis| {
                axis.dot(solo.motion.tilt.up()).abs() < 0.5 && !(solid.is_2d && axis.z.abs() > 0.5)
            });
            let is_placed = held.iter().any(|plate| plate.meets(&solid.envelope()));
            let nearest = (free.iter().map(|plate| plate.centre() - centre))
                .min_by(|a, b| a.length().total_cmp(&b.length()));
            for way in level.flat_map(|axis| [axis, -axis]) {
                let behind = Push::of(self.stage, block, way).map(|push| push.from);
                let nearest_place = behind.and_then(|behind| self.place_nearest_to(behind));
                if nearest_place.is_some_and(|(_, distance)| distance < 1.2 * cell) {
                    let is_promising = nearest.is_some_and(|offset| offset.dot(way) > 0.1);
                    steps.push((Step::Push { block, way }, is_promising && !is_placed));
                }
            }
        }
        steps
    }
}

/// A block that has more others in its room than are planned with.
pub(super) fn crowded_block(solo: &Solo) -> Option<NodeId> {
    let blocks = &solo.state.blocks;
    let company = |at: Vec3| (blocks.iter()).filter(move |(_, own)| own.centre.distance(at) < ROOM);
    let crowded = blocks
        .iter()
        .find(|(_, block)| company(block.centre).count() > MOST_BLOCKS);
    crowded.map(|(owner, _)| *owner)
}

/// Where the other blocks are that may stop a push, or keep the player from making it.
pub(super) fn blocks_in_lane(stage: &Stage, block: NodeId, way: Vec3) -> Vec<[i64; 3]> {
    let blocks = || stage.solo.level.mechanisms.blocks(&stage.solo.world);
    let Some((.., own)) = blocks().find(|(own, ..)| *own == block) else {
        return Vec::new();
    };
    let lane = own.envelope().grown(-0.1).swept(way * ROOM).swept(-way);
    let others =
        blocks().filter(|(other, _, solid)| *other != block && solid.envelope().meets(&lane));
    (others.map(|(.., solid)| rounded(solid.pose.translation, BLOCK_GRID))).collect()
}
