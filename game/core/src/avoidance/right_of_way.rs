//! Who makes way for whom.
//!
//! Those who meet share the change and keep right. Of those who go one way, the one behind makes all
//! of it. That can leave two face to face in a door, so a body that is held up gains a [`Priority`]:
//! others then get out of its way, backward if they must, and borrow its priority to do so.

use super::{
    signal::{Activity, Priority},
    traffic::Neighbour,
    walker::{cosine, encounter, Walker},
};
use crate::math::Vec2;

/// Under this share of its speed for this many seconds, a body is held up.
const CRAWL: f64 = 0.35;
const PATIENCE: f64 = 0.35;
/// It gives up its priority after this many seconds of good progress.
const RELIEF: f64 = 0.5;
/// Those who were held up within this many seconds of each other go through together.
const GROUP: f64 = 3.0;
/// After this many seconds with a priority, it presses those who go its own way too.
const URGENT: f64 = 2.0;
/// After this many seconds with no way made at all, it lets another try.
const DEADLOCK: f64 = 1.5;
/// The most bodies through which a priority is lent.
const MOST_LENT: u8 = 8;
/// In 2D the only way out is back, so a body waits this many seconds to be jumped over first.
const VAULTING: f64 = 1.0;
/// A slow body presses all that it heads toward within this many times the touching distance.
const JOSTLE: f64 = 1.15;
/// Whoever presses a body is taken to come at this share of the speed that it intends.
pub(super) const PRESSING: f64 = 0.35;
/// The seconds ahead for which a body gets out of that one's way.
const WARNING: f64 = 0.8;
/// Under this share of its top speed, a body makes no way at all.
const STOPPED: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RightOfWay {
    own: Option<Priority>,
    borrowed: Option<Priority>,
    /// The seconds for which it has been slow, or else has got on well.
    pub held_up: f64,
    free: f64,
    /// Those for which it has had a priority, and has made no way.
    stopped: f64,
}

/// What a body does about one neighbour.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Duty {
    None,
    Follow,
    /// It makes this share of the change that takes them past each other.
    Pass(f64),
}

fn outranks(one: Option<Priority>, other: Option<Priority>) -> bool {
    one.is_some_and(|one| other.is_none_or(|other| one < other))
}

impl RightOfWay {
    pub fn priority(&self) -> Option<Priority> {
        self.borrowed.or(self.own)
    }

    pub fn note_progress(&mut self, walker: &Walker, neighbours: &[Neighbour]) {
        let Walker {
            wish, dt, now, id, ..
        } = *walker;
        let is_slow = walker.velocity.dot(wish) < CRAWL * wish.length_squared();
        (self.held_up, self.free) = if is_slow {
            (self.held_up + dt, 0.0)
        } else {
            (0.0, self.free + dt)
        };
        let is_stopped =
            self.own.is_some() && walker.velocity.length() < STOPPED * walker.top_speed;
        self.stopped = if is_stopped && self.borrowed.is_none() {
            self.stopped + dt
        } else {
            0.0
        };
        if self.free > RELIEF || self.stopped > DEADLOCK {
            self.own = None;
        } else if self.held_up > PATIENCE {
            self.own.get_or_insert(Priority {
                group_since: now,
                since: now,
                id,
                lent: 0,
                holder: id,
            });
        }
        let Some(own) = &mut self.own else {
            return;
        };
        for other in neighbours
            .iter()
            .filter(|other| cosine(wish, other.wish) > 0.5)
        {
            let theirs = other
                .agent
                .signal
                .priority
                .filter(|theirs| theirs.lent == 0);
            if let Some(theirs) = theirs.filter(|theirs| own.since - theirs.group_since < GROUP) {
                own.group_since = own.group_since.min(theirs.group_since);
            }
        }
    }

    /// Whether a neighbour with a better right wants the place where this body is, or is going.
    fn is_pressed_by(&self, walker: &Walker, other: &Neighbour) -> bool {
        let signal = &other.agent.signal;
        let has_right = match (signal.activity, signal.priority) {
            (Activity::Unsteered, _) => {
                walker.wish == Vec2::ZERO && other.distance < 1.5 * other.reach
            }
            (Activity::Committed, _) => walker.wish == Vec2::ZERO && !walker.is_2d,
            (_, Some(theirs)) => {
                let (is_along, age) = (walker.goes_same_way_as(other), walker.now - theirs.since);
                let is_in_front = is_along && walker.is_behind(other);
                let is_in_file = is_along
                    && age < URGENT
                    && (theirs.lent == 0 || other.intended.dot(walker.course) > 0.0);
                let has_right = if is_in_file {
                    is_in_front
                } else {
                    outranks(Some(theirs), self.own) || theirs.lent > 0 && is_in_front
                };
                has_right && theirs.lent < MOST_LENT && (!walker.is_2d || age > VAULTING)
            }
            (_, None) => false,
        };
        let closing = [walker.wish, Vec2::ZERO].map(|own| own - other.intended * PRESSING);
        let jostles = other.distance < JOSTLE * other.reach
            && other.velocity.length() < CRAWL * walker.top_speed;
        has_right
            && other.intended.dot(other.offset) < 0.0
            && (jostles
                || closing
                    .into_iter()
                    .any(|closing| encounter(other, closing).collides_within(WARNING)))
    }

    /// For a neighbour that is not pressing it.
    pub fn duty_to(&self, walker: &Walker, other: &Neighbour) -> Duty {
        let signal = &other.agent.signal;
        let is_steered = !matches!(signal.activity, Activity::Unsteered | Activity::Committed);
        let goes_first = is_steered && outranks(self.own, signal.priority);
        let is_urgent = self.own.is_some_and(|own| walker.now - own.since >= URGENT);
        if walker.wish == Vec2::ZERO
            || walker.is_2d
            || self.borrowed.is_some()
            || goes_first && is_urgent
        {
            Duty::None
        } else if walker.goes_same_way_as(other) {
            if walker.is_behind(other) {
                Duty::Follow
            } else {
                Duty::None
            }
        } else if goes_first {
            Duty::None
        } else if signal.activity == Activity::Walking {
            Duty::Pass(0.5)
        } else {
            Duty::Pass(1.0)
        }
    }

    /// It gives way to one neighbour at most, as the ways out from two may contradict each other.
    pub fn borrow_priority<'a, 'b>(
        &mut self,
        walker: &Walker,
        neighbours: &'a [Neighbour<'b>],
    ) -> Option<&'a Neighbour<'b>> {
        // One that will not make way outranks all that might.
        let rank = |other: &Neighbour| {
            let foremost = Priority {
                group_since: f64::MIN,
                since: f64::MIN,
                id: other.agent.id,
                lent: 0,
                holder: other.agent.id,
            };
            other.agent.signal.priority.unwrap_or(foremost)
        };
        let pressing = neighbours
            .iter()
            .filter(|other| self.is_pressed_by(walker, other));
        let presser = pressing.reduce(|best, other| {
            if rank(other) < rank(best) {
                other
            } else {
                best
            }
        });
        self.borrowed = presser.map(rank).map(|best| Priority {
            lent: best.lent + 1,
            holder: walker.id,
            ..best
        });
        presser
    }
}
