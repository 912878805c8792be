//! Steers all the pilots of a scene for a tick, within a budget, and on several threads if they are many.

use super::{budget::Budgets, Company, Pilot};
use crate::{
    batches::{each_batch, BATCH},
    motor::Scratch,
    plan::{map::Map, simulator::Simulator},
    prefetch::Footprint,
    rules::{Intent, Motion, Outcome, Rules, Surroundings},
    world::Neighbourhood,
};

/// A pilot, with all that it steers by.
pub struct Helm<'a> {
    pub pilot: &'a mut Pilot,
    pub rules: &'a Rules,
    pub motion: &'a Motion,
    /// The solids that were last found round its body, if they are kept.
    pub neighbourhood: Option<&'a Neighbourhood>,
    pub map: &'a Map,
    /// A body below this is dead.
    pub floor: f64,
    pub company: Option<Company<'a>>,
}

#[derive(Clone, Debug, Default)]
pub struct Dispatcher {
    budgets: Budgets,
    /// All that they have spent on planning.
    pub work: u64,
}

impl Dispatcher {
    /// Each one's input for the next tick. It is the same on any number of threads.
    pub fn steer(&mut self, helms: &mut [Helm], around: Surroundings) -> Vec<Intent> {
        let Surroundings { world, clock, dt } = around;
        let mut steered = vec![(Intent::default(), 0); helms.len()];
        let budgets = self.budgets.begin_tick(helms.len(), dt);
        let batches = helms.chunks_mut(BATCH).zip(steered.chunks_mut(BATCH));
        each_batch(
            batches.zip(budgets),
            rayon::current_num_threads,
            |(scratch, outcome): &mut (Scratch, Outcome), ((helms, steered), budget)| {
                for (index, (intent, work)) in steered.iter_mut().enumerate() {
                    prefetch(&helms[index..]);
                    let helm = &mut helms[index];
                    if let Some(known) = helm.neighbourhood {
                        scratch.nearby.neighbourhood.take_over(known);
                    }
                    let mut simulator =
                        Simulator::new(world, helm.rules, dt, helm.floor, (scratch, outcome));
                    simulator.may_push = true;
                    let body = (helm.motion, clock);
                    *intent = helm.pilot.steer_among(
                        helm.company,
                        &mut simulator,
                        helm.map,
                        body,
                        budget.grant(),
                    );
                    *work = simulator.work;
                    budget.spend(*work);
                }
            },
        );
        self.work += steered.iter().map(|(_, work)| work).sum::<u64>();
        steered.into_iter().map(|(intent, _)| intent).collect()
    }
}

/// Fetches those after the first of some helms in two steps, of which the second needs the first.
#[inline]
fn prefetch(helms: &[Helm]) {
    if let Some(helm) = helms.get(2) {
        Footprint::of(&*helm.pilot).prefetch();
        Footprint::of(helm.motion).prefetch();
        Footprint::of(helm.rules).prefetch();
        helm.neighbourhood
            .inspect(|known| Footprint::of(*known).prefetch_part(0..128));
    }
    if let Some(helm) = helms.get(1) {
        helm.pilot.prefetch();
    }
}
