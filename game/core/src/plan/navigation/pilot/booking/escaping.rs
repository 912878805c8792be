//! Leaving a berth for another: for one who asks for a trail where a hop will not do, or to end a jam.

use super::{
    super::Request,
    bidding::PATIENCE,
    fitting::{Errand, Offer, Terms, LEAST_MOVE},
    Desk, FORESIGHT,
};
use crate::{
    avoidance::Ask,
    math::{Vec3, GOLDEN},
    plan::{
        map::Focus,
        simulator::{Run, Stance},
    },
};

/// It makes for one of so many of the nearest places, and of so many more for each second that it has failed.
const NEAREST: usize = 6;
const WIDENING: f64 = 10.0;
/// After failing for this many seconds to get out of the way, it also tries places where others could not pass it.
const DESPERATION: f64 = 1.0;
/// So many seconds after its patience has run out, it also tries places that others have asked for.
const RUDENESS: f64 = 1.0;
/// The seconds for which it asks for one way out.
const ASKING: f64 = 1.0;

impl Desk<'_, '_> {
    /// A way out of the ask that it has `blocked` since a time, if there is one. Each try is at another place, and on other terms.
    /// If others stand in that way, it asks them to move in that one's name.
    pub(super) fn escape(
        &mut self,
        start: &Run,
        terms: Terms,
        blocked: Option<f64>,
    ) -> Option<Offer> {
        let (tries, own) = (self.passenger.tries, self.notice.since);
        let (since, is_in_way) = (blocked.unwrap_or(own), blocked.is_some());
        let heeds = match tries % 4 {
            1.. if self.stood() > PATIENCE + RUDENESS => f64::MIN,
            0 | 2 => since.max(own),
            _ => since,
        };
        let is_desperate = tries % 4 >= 2 && is_in_way && self.leaving_for() > DESPERATION;
        let terms = Terms {
            heeds,
            heeds_if_narrow: heeds,
            errand: Errand::Escape { is_desperate },
            ..terms
        };
        let asked = self.passenger.way_out.as_mut();
        if let Some(offer) =
            asked.and_then(|(draft, _)| draft.fit(self.simulator, self.table, &terms))
        {
            return Some(offer);
        }
        let at = self.refuge(start, is_desperate, |_| true)?;
        let understudy = self.bound_for(self.understudy(), at);
        let mut draft = self.rehearse(understudy, start.clone(), tries % 5 == 2);
        let offer = draft.fit(self.simulator, self.table, &terms);
        if offer.is_none() && self.passenger.way_out.is_none() && since < own {
            let ask = Ask {
                trail: draft.wanted(self.simulator, self.table, &terms)?,
                since: since.next_up(),
                stopped_at: self.passenger.stopped_at,
            };
            if self.table.can_clear(&ask) {
                self.notice.asks_for = Some(ask);
                self.passenger.way_out = Some((draft, self.now() + ASKING));
            }
        }
        offer
    }

    /// The seconds for which it has tried to leave its place.
    fn leaving_for(&self) -> f64 {
        self.now() - self.passenger.leaving_since.unwrap_or(self.now())
    }

    /// Some free ground near it that `will_do`, from which it could come back.
    pub(super) fn refuge(
        &mut self,
        start: &Run,
        may_be_narrow: bool,
        will_do: impl Fn(Vec3) -> bool,
    ) -> Option<Vec3> {
        let (map, tries) = (self.map, self.passenger.tries);
        let Some(&here) = map.places_near(self.simulator, start).first() else {
            // Its own trips may all have been straight walks.
            self.pilot.request = Some(Box::new(Request {
                focus: Focus {
                    from: start.feet(),
                    to: start.feet(),
                },
                start: Some(start.afresh()),
                needs_closer_look: false,
            }));
            return None;
        };
        let (leads_back, hop) = (map.leading_to([here]), self.simulator.free_hop());
        self.simulator.work += leads_back.len() as u64 / 8;
        let near = map
            .costs_from(here)
            .take_while(|(_, cost)| f64::from(*cost) < FORESIGHT);
        let points = near.filter_map(|(id, _)| {
            let (place, at) = (map.place(id), map.place(id).spot.at_start);
            let is_ground = place.stance == Stance::Standing
                && self
                    .simulator
                    .can_park(&place.run_at(self.simulator, start.clock.now));
            let own = start.motion.tilt.to_own(at);
            let is_free = || {
                !self.table.is_taken(own, 0.0)
                    && (may_be_narrow || self.table.is_passing_place(own, &hop))
            };
            (is_ground
                && at.distance(start.feet()) > LEAST_MOVE * self.simulator.rules.hull.radius
                && leads_back[id as usize]
                && will_do(own)
                && is_free())
            .then_some(at)
        });
        let points =
            Vec::from_iter(points.take(NEAREST + (WIDENING * self.leaving_for()) as usize));
        let share = (f64::from(tries.wrapping_add(self.id)) * GOLDEN).fract();
        points.get((share * points.len() as f64) as usize).copied()
    }
}
