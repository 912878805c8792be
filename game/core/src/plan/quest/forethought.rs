//! Works out, beside a game in play, which pushes open a body's way. It is the check's own search, in a
//! copy of the level whose only goal is the body's destination.

use super::{circumstances::Circumstances, game::QuestScene, stage::Step, verdicts::Quest};
use crate::{
    geometry::Bounds,
    level::{Effect, Flags, Solo, Trigger},
    math::Vec3,
    plan::{
        limit::Limit,
        navigation::{Destination, Job},
        simulator::{fixed_box, Course},
    },
    world::{Marks, NodeId, Solid},
};

/// A search is taken in after this many seconds of play, and is given this much work and memory.
const SEARCH_TIME: f64 = 1.0;
const MOST_WORK: u64 = 10_000_000;
const MOST_BYTES: usize = 256 << 20;
/// With the flags as they were, it searches again only after this many seconds, and only if a block or
/// its destination has moved by this many metres.
const REST: f64 = 10.0;
const MOVED: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Forethought {
    job: Option<Job<Vec<Step>>>,
    /// The latest for each set of flags, with the newest last.
    asked: Vec<Question>,
}

/// What a search went by.
#[derive(Clone, Debug)]
struct Question {
    time: f64,
    flags: Flags,
    /// The destination, and each block.
    points: Vec<Vec3>,
}

fn points_of<'a>(end: Vec3, now: &Circumstances<'a>) -> impl Iterator<Item = Vec3> + 'a {
    let blocks = now.state.blocks.iter().map(|(_, block)| block.centre);
    std::iter::once(end).chain(blocks)
}

impl Forethought {
    /// Whether a search is under way, or could find what the last did not.
    pub fn is_due(&self, end: Vec3, now: Circumstances) -> bool {
        let has_news = |last: &Question| {
            let mut pairs = points_of(end, &now).zip(&last.points);
            last.flags != now.state.flags
                || now.around.clock.now - last.time > REST
                    && pairs.any(|(point, then)| point.distance(*then) > MOVED)
        };
        now.pushes_blocks
            && !now.state.blocks.is_empty()
            && (self.job.is_some() || self.asked.iter().all(has_news))
    }

    /// None until it knows. Then the steps to `destination`, which is at `end`, or no steps.
    pub fn think(
        &mut self,
        (destination, end): (Destination, Vec3),
        now: Circumstances,
        next_search: &mut f64,
    ) -> Option<Vec<Step>> {
        let time = now.around.clock.now;
        if let Some((job, asked)) = self.job.as_ref().zip(self.asked.last()) {
            let is_done = time >= asked.time + SEARCH_TIME && (now.is_exact || job.is_ready());
            return self.job.take_if(|_| is_done).map(Job::finish);
        } else if time < *next_search {
            return None;
        }
        self.asked.retain(|own| own.flags != now.state.flags);
        self.asked.push(Question {
            time,
            flags: now.state.flags.clone(),
            points: points_of(end, &now).collect(),
        });
        if !can_reach_a_block(now) {
            return Some(Vec::new());
        }
        let solo = alone_with_goal(now, (destination, end));
        *next_search = time + SEARCH_TIME;
        self.job = Some(Job::start(move || {
            let poll = &mut |work| (work < MOST_WORK).then_some(()).ok_or(Limit::Time);
            let steps = Quest::new(vec![QuestScene::alone(solo)], MOST_BYTES).steps_to_goal(poll);
            steps.unwrap_or_default()
        }));
        None
    }
}

fn can_reach_a_block(now: Circumstances) -> bool {
    let blocks = now.level.mechanisms.blocks(now.around.world);
    let blocks = Vec::from_iter(blocks.map(|(.., solid)| solid.envelope()));
    let start = now.map.ground_nearest_to(now.motion.feet);
    start.is_some_and(|(start, _)| {
        now.map.costs_from(start).any(|(id, _)| {
            let at = now.map.place(id).spot.at_start;
            blocks
                .iter()
                .any(|block| block.is_near(at, now.rules.hull.height))
        })
    })
}

/// The body as the player of a level that has only the triggers that it may use, and a goal.
fn alone_with_goal(now: Circumstances, (destination, end): (Destination, Vec3)) -> Solo {
    let (around, hull, mut level) = (now.around, now.rules.hull, now.level.clone());
    let mut world = Course::new(
        around.world.clone(),
        now.rules,
        around.dt,
        around.clock,
        f64::MIN,
    )
    .world;
    let is_of_use = |trigger: &&Trigger| match &trigger.effect {
        Effect::Switch(switch) => now.may_work(switch) || switch.is_plate(),
        effect => matches!(effect, Effect::Teleporter(_)),
    };
    for (sensor, _) in now.level.triggers.iter() {
        let own = now.level.triggers.of(sensor).iter();
        level.triggers.set(sensor, own.filter(is_of_use).cloned());
    }
    let owner = match destination {
        Destination::Sensor(sensor) => sensor,
        _ => {
            let id = NodeId::first(around.world.unused_index(now.rules.filter.own_body));
            let middle = end + now.motion.tilt.up() * hull.radius;
            let region = Bounds::around(middle, Vec3::splat(0.3 * hull.radius));
            let marks = Marks {
                sensor: true,
                ..Marks::default()
            };
            world.put(Solid {
                marks,
                ..fixed_box(id, &region, hull.is_2d)
            });
            id
        }
    };
    level.triggers.set(
        owner,
        [Trigger {
            owner,
            effect: Effect::Goal,
        }],
    );
    let mut state = now.state.clone();
    state.progress.clear();
    Solo {
        world,
        level,
        state,
        clock: around.clock,
        dt: around.dt,
        rules: now.rules.clone(),
        motion: now.motion.clone(),
        requests: Default::default(),
        respawn: None,
        work: Default::default(),
    }
}
