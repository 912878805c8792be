//! What a pilot does when steering gets it nowhere: it plans again, or jumps over whoever is there.

use super::{has_lapped, start_of, turns::claim_of, Company, LegKind, Pilot};
use crate::{
    avoidance::{Activity, Neighbour},
    math::Vec2,
    plan::{
        navigation::footing::{flat, raised},
        simulator::{Run, Simulator, Spot},
    },
};

/// The seconds between its tries, while it makes no way.
const RETRY: f64 = 0.3;
/// In 3D it jumps only over one who has not made way for this many seconds.
const LAST_RESORT: f64 = 1.6;
/// It comes down this many times the touching distance beyond the last body, or a little further.
const LANDING: [f64; 2] = [1.2, 1.8];

impl Pilot {
    /// True if it has given up its walk. It `was_held_up` for so many seconds at the last call.
    pub(super) fn get_unstuck(
        &mut self,
        simulator: &mut Simulator,
        company: Company,
        run: &Run,
        neighbours: &[Neighbour],
        was_held_up: f64,
    ) -> bool {
        let (held_up, is_2d) = (self.avoider.held_up(), simulator.is_2d());
        let is_due = has_lapped(was_held_up, held_up, RETRY);
        let (true, Some(end)) = (is_due && self.astray.is_some(), self.landing) else {
            return false;
        };
        let way = flat(simulator.way_to(run, end)).normalize_or_zero();
        let is_in_the_way =
            |other: &&Neighbour| other.distance < 3.0 * other.reach && other.offset.dot(way) > 0.0;
        let Some(other) = neighbours.iter().find(is_in_the_way) else {
            if !self.avoider.is_making_way() {
                self.leave_leg(simulator, run.feet(), run.clock.now);
            }
            return self.astray.is_none();
        };
        let stays = match other.agent.signal.activity {
            Activity::Arrived if self.shares_goal_with(other) => false,
            Activity::Unsteered | Activity::Arrived => is_2d || held_up > LAST_RESORT,
            Activity::Walking | Activity::Waiting => {
                is_2d && (other.course.dot(way) <= 0.0 || held_up > LAST_RESORT)
            }
            Activity::Committed => false,
        };
        let may_jump = stays && !self.preferences.never_jumps;
        let vault = may_jump.then(|| vault_over(simulator, company, run, neighbours, way));
        let Some(vault) = vault.flatten() else {
            return false;
        };
        self.drop_path();
        self.adopt(simulator, vault, 0, LegKind::Manoeuvre);
        true
    }
}

/// A jump along `way`, to the first room beyond one of the neighbours.
fn vault_over(
    simulator: &mut Simulator,
    company: Company,
    run: &Run,
    neighbours: &[Neighbour],
    way: Vec2,
) -> Option<Run> {
    let ahead = neighbours
        .iter()
        .filter(|other| other.offset.dot(way) > 0.0);
    let beyond =
        |other: &Neighbour| LANDING.map(|room| way * (other.offset.dot(way) + room * other.reach));
    let is_free = |at: &Vec2| {
        neighbours
            .iter()
            .all(|other| other.offset.distance(*at) > 1.1 * other.reach)
    };
    let hull = simulator.rules.hull;
    let landings = ahead.flat_map(beyond).filter(is_free).take(4);
    let high = landings.clone().filter(|_| hull.is_2d).map(|at| (at, true));
    high.chain(landings.map(|at| (at, false)))
        .find_map(|(at, is_high)| {
            let aim = simulator.spot_beside(run, raised(at));
            let vault = hop_among(simulator, company, run, aim, is_high)?;
            let made = simulator.frame_of(run).offset_to(vault.feet());
            (flat(made).dot(way) > 2.0 * hull.radius && made.y.abs() < hull.height).then_some(vault)
        })
}

/// A jump that is on no path, if it is safe among the others and crosses no claim.
pub(super) fn hop_among(
    simulator: &mut Simulator,
    company: Company,
    run: &Run,
    aim: Spot,
    is_high: bool,
) -> Option<Run> {
    // It stands for a tick first, in which it can learn that another has set out too.
    let mut alone = start_of(&run.motion, run.clock);
    simulator.tick(&mut alone, run.idle_intent());
    let hop = simulator.among_characters(|simulator| {
        if is_high {
            simulator.high_hop(alone.clone(), aim)
        } else {
            simulator.hop(alone.clone(), aim)
        }
    })?;
    // A jump that a body turns aside must also be safe once that has moved.
    let mut intents = hop.intents().into_iter().skip(1);
    let is_safe = intents.all(|intent| simulator.hold(&mut alone, intent, 1))
        && simulator.is_standing(&alone)
        && simulator.can_stop(&alone)
        && !simulator.is_on_loose_body(&hop.motion);
    let (claim, hull) = (claim_of(simulator, &hop, None), simulator.rules.hull);
    (is_safe && !company.is_crossed(&claim, hull, run.motion.tilt, run.clock.now)).then_some(hop)
}
