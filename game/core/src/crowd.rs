//! Steps many bodies on many threads. They meet the world and not each other, and steer by what the
//! others did in the last tick, so no order shows.

use crate::{
    avoidance::{Agent, Traffic},
    batches::{each_batch, BATCH},
    motor::Scratch,
    plan::{Budget, Budgets, Company, Course, Pilot, SharedMap, Simulator},
    prefetch::Footprint,
    rules::{Intent, Motion, Outcome, Rules, Surroundings},
    world::{Clock, Neighbourhood},
};
use rayon::prelude::*;

/// The seconds between looks at whether the level has changed.
const WATCH: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Member {
    pub motion: Motion,
    /// It holds from tick to tick, but a press counts once.
    pub intent: Intent,
    /// It makes the intent, if there is one.
    pub pilot: Option<Box<Pilot>>,
    neighbourhood: Neighbourhood,
}

impl Member {
    pub fn new(motion: Motion) -> Self {
        Self {
            motion,
            intent: Intent::default(),
            pilot: None,
            neighbourhood: Neighbourhood::default(),
        }
    }
}

/// What the pilots of a crowd share.
#[derive(Clone, Debug)]
pub struct Guide {
    shared: SharedMap,
    traffic: Traffic,
    budgets: Budgets,
    checked_at: f64,
    /// It waits for its map's thread, so that a replay is the same.
    pub is_exact: bool,
}

impl Guide {
    pub fn new(rules: &Rules, Surroundings { world, clock, dt }: Surroundings) -> Self {
        Self {
            shared: SharedMap::new(Course::in_play(world, rules, dt, clock, f64::MIN)),
            traffic: Traffic::default(),
            budgets: Budgets::default(),
            checked_at: clock.now,
            is_exact: true,
        }
    }

    /// Call it before each step. `others` are the bodies that are no members.
    pub fn prepare(
        &mut self,
        members: &mut [Member],
        rules: &Rules,
        around: Surroundings,
        others: impl Iterator<Item = Agent>,
        threads: usize,
    ) {
        if (around.clock.now - self.checked_at).abs() > WATCH {
            self.checked_at = around.clock.now;
            self.shared.keep_up_with(around.world);
        }
        if self.shared.is_worn_out() {
            *self = Self {
                is_exact: self.is_exact,
                ..Self::new(rules, around)
            };
            let pilots = members
                .iter_mut()
                .filter_map(|member| member.pilot.as_mut());
            pilots.for_each(|pilot| pilot.forget_map());
        }
        let agent_of = |(id, Member { motion, pilot, .. }): (usize, &Member)| {
            let pilot = pilot.as_deref();
            let agent = Agent::new(
                id as u32,
                rules,
                motion,
                pilot.map(Pilot::signal),
                around.dt,
            );
            (agent, pilot.is_some_and(Pilot::needs_map))
        };
        let mut needs = Vec::new();
        self.traffic.renew_with(|agents| {
            if threads > 1 && members.len() > BATCH {
                let own = members
                    .par_iter()
                    .enumerate()
                    .with_min_len(members.len().div_ceil(threads));
                own.map(agent_of).unzip_into_vecs(agents, &mut needs);
            } else {
                for (agent, needs_map) in members.iter().enumerate().map(agent_of) {
                    agents.push(agent);
                    needs.push(needs_map);
                }
            }
            let others = others.zip(members.len() as u32..);
            agents.extend(others.map(|(other, id)| Agent { id, ..other }));
        });
        let needy = members.iter_mut().zip(needs).filter(|(_, needs)| *needs);
        for pilot in needy.filter_map(|(member, _)| member.pilot.as_mut()) {
            self.shared.serve(pilot);
        }
        self.shared.tick(around.dt, self.is_exact);
    }
}

/// Fetches those after the first of some members in three steps, each of which needs the one before.
#[inline]
fn prefetch(members: &[Member]) {
    let pilot = |ahead: usize| members.get(ahead)?.pilot.as_deref();
    if let Some(member) = members.get(3) {
        Footprint::of(&member.motion).prefetch();
        Footprint::of(&member.pilot).prefetch_line();
    }
    if let Some(pilot) = pilot(2) {
        Footprint::of(pilot).prefetch();
    }
    if let Some(pilot) = pilot(1) {
        pilot.prefetch();
    }
}

/// Plays one tick of each member. Pilots need a `guide`. The result is the same on any number of threads.
pub fn step(
    members: &mut [Member],
    rules: &Rules,
    around: Surroundings,
    guide: Option<&mut Guide>,
    threads: usize,
) {
    let (Surroundings { world, clock, dt }, mut unused) = (around, Budgets::default());
    let (guide, budgets) = match guide {
        Some(Guide {
            shared,
            traffic,
            budgets,
            ..
        }) => (
            Some((shared.map(), shared.course().floor, &*traffic)),
            budgets,
        ),
        None => (None, &mut unused),
    };
    let budgets = budgets.begin_tick(members.len(), dt);
    let batches = members.chunks_mut(BATCH).zip(budgets).enumerate();
    let last_tick = Clock {
        before: clock.before - dt,
        now: clock.before,
    };
    let work = |(scratch, outcome): &mut (Scratch, Outcome),
                (number, (batch, budget)): (usize, (&mut [Member], &mut Budget))| {
        for (index, id) in (0..batch.len()).zip((number * BATCH) as u32..) {
            prefetch(&batch[index..]);
            let member = &mut batch[index];
            scratch
                .nearby
                .neighbourhood
                .take_over(&member.neighbourhood);
            if let Some((pilot, (map, floor, traffic))) = member.pilot.as_mut().zip(guide) {
                let mut simulator =
                    Simulator::new(world, rules, dt, floor, (&mut *scratch, &mut *outcome));
                let (company, body) = (Company { traffic, id }, (&member.motion, last_tick));
                member.intent =
                    pilot.steer_among(Some(company), &mut simulator, map, body, budget.grant());
                budget.spend(simulator.work);
            }
            rules.tick(&mut member.motion, &member.intent, around, scratch, outcome);
            member
                .neighbourhood
                .take_over(&scratch.nearby.neighbourhood);
            member.intent = member.intent.without_presses();
        }
    };
    each_batch(batches, || threads.max(1), work);
}
