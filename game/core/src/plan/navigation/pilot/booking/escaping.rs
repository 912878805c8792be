//! Getting out of the way of one who asks for a trail, where a hop will not do.

use super::{
    super::Request,
    fitting::{Offer, Terms},
    Desk,
};
use crate::{
    avoidance::Ask,
    math::{Vec3, GOLDEN},
    plan::{
        map::Focus,
        navigation::Destination,
        simulator::{Run, Stance},
    },
    world::NodeId,
};

/// It looks for a place within this many seconds of travel, or within twice or three times that.
const RANGE: f32 = 3.0;
/// The seconds for which it asks for one way out.
const ASKING: f64 = 1.0;

impl Desk<'_, '_> {
    /// A way out for one who has waited `since` a time. Each try is at another place, and on other terms.
    /// If others stand in that way, it asks them to move in that one's name.
    pub(super) fn escape(&mut self, start: &Run, terms: Terms, since: f64) -> Option<Offer> {
        let (tries, own) = (self.passenger.tries, self.notice.since);
        let heeds = if tries.is_multiple_of(2) {
            since.max(own)
        } else {
            since
        };
        let terms = Terms {
            heeds,
            heeds_if_narrow: heeds,
            is_escape: true,
            is_desperate: tries % 4 >= 2,
            ..terms
        };
        let asked = self.passenger.way_out.as_mut();
        if let Some(offer) =
            asked.and_then(|(draft, _)| draft.fit(self.simulator, self.table, &terms))
        {
            return Some(offer);
        }
        let (at, within) = (self.refuge(start)?, self.simulator.rules.hull.radius);
        let mut understudy = self.understudy();
        understudy.set_out_for(Destination::Point { at, within });
        understudy.signal.goal = Some(at);
        let mut draft = self.rehearse(understudy, start.clone(), tries % 5 == 2);
        let offer = draft.fit(self.simulator, self.table, &terms);
        if offer.is_none() && self.passenger.way_out.is_none() && since < own {
            let ask = Ask {
                trail: draft.wanted(self.simulator, self.table, &terms)?,
                since: since.next_up(),
                needs_room: false,
            };
            if self.table.can_clear(&ask) {
                self.notice.asks_for = Some(ask);
                self.passenger.way_out = Some((draft, self.now() + ASKING));
            }
        }
        offer
    }

    /// Some free ground near it, from which it could come back.
    fn refuge(&mut self, start: &Run) -> Option<Vec3> {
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
        let (leads_back, range) = (map.leading_to([here]), RANGE * (1 + tries % 3) as f32);
        self.simulator.work += leads_back.len() as u64 / 8;
        let near = map.costs_from(here).take_while(|(_, cost)| *cost < range);
        let points = Vec::from_iter(near.filter_map(|(id, _)| {
            let (place, at) = (map.place(id), map.place(id).spot.at_start);
            let is_ground = place.stance == Stance::Standing && place.spot.platform == NodeId::NONE;
            let is_free = || !self.table.is_taken(start.motion.tilt.to_own(at), 0.0);
            (is_ground && leads_back[id as usize] && is_free()).then_some(at)
        }));
        let share = (f64::from(tries.wrapping_add(self.id)) * GOLDEN).fract();
        points.get((share * points.len() as f64) as usize).copied()
    }
}
