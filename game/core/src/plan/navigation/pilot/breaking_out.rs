//! The last resort of a body that others have penned in, as in a pit or on a wall. It may never get to
//! where its path takes off, or have its turn there. So it takes any free jump to other ground.

use super::{has_lapped, turns::claim_of, vaulting::hop_among, Company, LegKind, Pilot};
use crate::{
    math::{horizontal, Vec3, GOLDEN},
    plan::{
        map::{Map, PlaceId},
        simulator::{Run, Simulator, Steer},
    },
    rules::{Intent, Mode},
};

/// The seconds for which it stays before its first try, and those between its tries.
const PENNED: f64 = 3.0;
const RETRY: f64 = 0.25;
/// It looks at so many of the places that it could get to soonest, and jumps at so many in a try.
const MOST_PLACES: usize = 300;
const MOST_JUMPS: usize = 3;
/// Other ground is higher or lower by this share of its height.
const LEAST_RISE: f64 = 0.3;

impl Pilot {
    /// Begins such a jump, if there is one to ground from which it could come back.
    pub(super) fn break_out(
        &mut self,
        simulator: &mut Simulator,
        (company, map): (Company, &Map),
        run: &Run,
    ) {
        let Some(&here) = map.places_near(simulator, run).first() else {
            return;
        };
        let (hull, frame) = (simulator.rules.hull, simulator.frame_of(run));
        let is_landing = |id: &PlaceId| {
            let at = map.place(*id).spot.at_start;
            let offset = frame.offset_to(at);
            !company.traffic.any_within(at, 2.0 * hull.radius, |_| true)
                && map.is_fixed_ground(*id)
                && (LEAST_RISE * hull.height..simulator.scale.reach).contains(&offset.y.abs())
                && horizontal(offset).length() < 0.5 * simulator.scale.range
                && self.preferences.zone_across([run.feet(), at]).is_none()
        };
        let mut landings = Vec::from_iter(soonest(map, here).filter(is_landing));
        let first = (self.avoider.stayed() / RETRY * GOLDEN).fract() * landings.len() as f64;
        landings.rotate_left(first as usize);
        simulator.work += MOST_PLACES as u64;
        let hop = landings.into_iter().take(MOST_JUMPS).find_map(|id| {
            let hop = hop_among(simulator, company, run, map.place(id).spot, false)?;
            let (there, claim) = (
                *map.places_near(simulator, &hop).first()?,
                claim_of(simulator, &hop, None),
            );
            let is_out = frame.offset_to(hop.feet()).y.abs() > LEAST_RISE * hull.height
                && !company.is_anyone_in(&claim, hull, &run.motion)
                && soonest(map, there).any(|id| id == here)
                && claim
                    .rest(run.clock.now)
                    .all(|feet| could_drop_from(simulator, run, feet));
            is_out.then_some(hop)
        });
        if let Some(hop) = hop {
            self.drop_path();
            self.adopt(simulator, hop, 0, LegKind::Manoeuvre);
        }
    }

    /// It `had_stayed` for so many seconds before this tick. A queue for a platform is no pen.
    pub(super) fn is_due_to_break_out(&self, had_stayed: f64) -> bool {
        let stayed = self.avoider.stayed();
        stayed > PENNED
            && has_lapped(had_stayed, stayed, RETRY)
            && !self.preferences.never_jumps
            && !self.is_committed()
            && self.items.iter().take(5).all(|item| item.period == 0.0)
    }
}

/// In such a crush a jump may be knocked, so it is made only over safe ground.
fn could_drop_from(simulator: &mut Simulator, start: &Run, feet: Vec3) -> bool {
    let mut drop = start.afresh();
    (drop.motion.feet, drop.motion.mode) = (feet, Mode::Fall);
    simulator
        .fly(&mut drop, Steer::Hold(Intent::default()))
        .is_some()
}

fn soonest(map: &Map, from: PlaceId) -> impl Iterator<Item = PlaceId> + '_ {
    map.costs_from(from).take(MOST_PLACES).map(|(id, _)| id)
}
