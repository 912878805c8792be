//! Where a block can be pushed from, and how far a push goes.

use super::{
    atlas::Position,
    playing::Planner,
    stage::{stick_toward, GameStage, Step, BLOCK_GRID},
    steps::{Promise, Situation},
};
use crate::{
    geometry::Bounds,
    level::{Action, Effect, Level, LevelState, Solo},
    math::{Pose, Vec3},
    plan::{limit::Limit, navigation::Destination},
    rules::{Intent, Motion, Rules},
    world::{NodeId, Solid, World},
};

/// A push ends when the block has not moved for this many seconds, and in any case after so many metres.
const STALL: f64 = 0.5;
const LONGEST_PUSH: f64 = 250.0;
/// It also ends when the body has dropped this many metres.
const LONGEST_DROP: f64 = 0.3;
/// The most blocks that are planned with together, and how near they are to count as that, in metres.
pub const MOST_BLOCKS: usize = 3;
const ROOM: f64 = 12.0;

/// A push, from before it begins.
#[derive(Clone, Debug)]
pub(super) struct Push {
    block: NodeId,
    way: Vec3,
    /// The block's centre before it, and the metres after which it lets go.
    origin: Vec3,
    distance: f64,
    /// Where the feet are for it.
    pub from: Vec3,
    pub intent: Intent,
    /// How far the block has gone, and the seconds since it last went further.
    along: f64,
    stalled: f64,
}

impl Push {
    /// As far as the block goes.
    pub fn of(
        (level, world): (&Level, &World),
        (rules, motion): (&Rules, &Motion),
        block: NodeId,
        way: Vec3,
    ) -> Option<Self> {
        let (.., solid) = level
            .mechanisms
            .blocks(world)
            .find(|(own, ..)| *own == block)?;
        let (half, origin) = (solid.shape.bounds().half(), solid.pose.translation);
        let reach = |axis: Vec3| half.dot((solid.pose.rotation.inverse() * axis).abs());
        let up = motion.tilt.up();
        Some(Self {
            block,
            way,
            origin,
            distance: LONGEST_PUSH,
            from: origin - way * (reach(way) + rules.hull.radius + 0.2) - up * (reach(up) - 0.05),
            intent: stick_toward(rules, motion, way),
            along: 0.0,
            stalled: 0.0,
        })
    }

    pub fn in_stage(stage: &GameStage, block: NodeId, way: Vec3) -> Option<Self> {
        let solo = &stage.solo;
        Self::of(
            (&solo.level, &solo.world),
            (&solo.rules, &solo.motion),
            block,
            way,
        )
    }

    #[must_use]
    pub fn by(mut self, metres: f64) -> Self {
        self.distance = self.distance.min(metres);
        self
    }

    pub fn start(&self) -> Destination {
        Destination::Point {
            at: self.from,
            within: 0.15,
        }
    }

    /// A kerb may keep the body from the very spot.
    pub fn can_begin(&self, rules: &Rules, motion: &Motion) -> bool {
        motion.feet.distance(self.from) < 2.0 * rules.hull.radius
    }

    pub fn has_moved_block(&self) -> bool {
        self.along > BLOCK_GRID
    }

    /// Call it before each tick. It lets go where the block has gone its distance, falls, or goes no further.
    pub fn goes_on(&mut self, state: &LevelState, motion: &Motion, dt: f64) -> bool {
        let (block, up) = (state.block(self.block), motion.tilt.up());
        let travel = block.map_or(Vec3::ZERO, |block| block.centre - self.origin);
        let along = travel.dot(self.way);
        self.stalled = if along > self.along {
            0.0
        } else {
            self.stalled + dt
        };
        self.along = self.along.max(along);
        along < self.distance
            && self.stalled <= STALL
            && travel.dot(up) >= -0.1
            && (motion.feet - self.from).dot(up) >= -LONGEST_DROP
    }
}

impl Planner<'_> {
    pub fn push(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        push: Option<Push>,
    ) -> Result<bool, Limit> {
        let Some(mut push) = push else {
            return Ok(false);
        };
        let behind = self.situation(stage, at).place_nearest_to(push.from);
        self.skip_to(stage, at, |_, id| behind.is_some_and(|(own, _)| own == id));
        if let Some((place, _)) = behind.filter(|_| !stage.may_skip_trips()) {
            self.travel(stage, at.chart, Destination::Place(place), &|_| false)?;
        }
        self.travel(stage, at.chart, push.start(), &|_| false)?;
        let has_arrived = push.can_begin(&stage.solo.rules, &stage.solo.motion);
        while has_arrived && push.goes_on(&stage.solo.state, &stage.solo.motion, stage.solo.dt) {
            stage.tick(push.intent);
        }
        Ok(has_arrived)
    }
}

impl Situation<'_> {
    /// Each push that it can get behind: into line with each plate that is up, and as far as it goes.
    pub fn pushes(self) -> Vec<(Promise, Step)> {
        let (solo, mut steps) = (&self.stage.solo, Vec::new());
        let (cell, up) = (
            self.atlas.course(self.at.chart).scale.cell,
            solo.motion.tilt.up(),
        );
        let [free, held] = plates(solo);
        for (block, _, solid) in solo.level.mechanisms.blocks(&solo.world) {
            let axes = Vec3::AXES
                .into_iter()
                .map(|axis| solid.pose.rotation * axis);
            let level = axes
                .filter(|axis| axis.dot(up).abs() < 0.5 && !(solid.is_2d && axis.z.abs() > 0.5));
            let is_placed = held.iter().any(|plate| plate.meets(&solid.envelope()));
            for way in level.flat_map(|axis| [axis, -axis]) {
                let behind = Push::in_stage(self.stage, block, way).map(|push| push.from);
                let nearest = behind.and_then(|behind| self.place_nearest_to(behind));
                if nearest.is_none_or(|(_, distance)| distance > 1.2 * cell) {
                    continue;
                }
                for plate in &free {
                    let distance = (plate.centre() - solid.pose.translation).dot(way);
                    let there = solid
                        .envelope()
                        .placed(&Pose::from_translation(way * distance));
                    let promise = match is_placed {
                        true => Promise::Idle,
                        false if there.grown(-0.1).swept(-up).meets(plate) => Promise::OntoPlate,
                        false => Promise::TowardPlate,
                    };
                    steps.extend((distance > 0.1).then_some((
                        promise,
                        Step::Push {
                            block,
                            way,
                            distance,
                        },
                    )));
                }
                steps.push((
                    Promise::Idle,
                    Step::Push {
                        block,
                        way,
                        distance: f64::MAX,
                    },
                ));
            }
        }
        steps
    }
}

/// The plates that are up, and those that are held down, each in one order.
fn plates(solo: &Solo) -> [Vec<Bounds>; 2] {
    let (mut all, mut plates) = (
        Vec::from_iter(solo.level.triggers.iter()),
        [Vec::new(), Vec::new()],
    );
    all.sort_by_key(|(sensor, _)| *sensor);
    for (sensor, trigger) in all {
        if matches!(&trigger.effect, Effect::Switch(own) if own.action == Action::Hold) {
            let is_held = (solo.state.timers.iter()).any(|timer| timer.switch == trigger.owner);
            plates[usize::from(is_held)].extend(solo.world.get(sensor).map(Solid::envelope));
        }
    }
    plates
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

/// How many other blocks may stop a push.
pub(super) fn blocks_in_lane(stage: &GameStage, block: NodeId, way: Vec3) -> usize {
    let blocks = || stage.solo.level.mechanisms.blocks(&stage.solo.world);
    let own = blocks().find(|(own, ..)| *own == block);
    let lane = own.map(|(.., solid)| solid.envelope().grown(-0.1).swept(way * ROOM));
    let others = blocks().filter(|(other, ..)| *other != block);
    others
        .filter(|(.., solid)| lane.is_some_and(|lane| solid.envelope().meets(&lane)))
        .count()
}
