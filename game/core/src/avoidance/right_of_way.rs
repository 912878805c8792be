//! Which of two bodies goes first.
//!
//! It is the one with the better [`Priority`], which is that of the older trip. No timer takes a priority
//! away, so one who has begun to back out of a passage backs all the way out. Those who go one way
//! share their best, and so go through together. Among them the one in front goes first, but that can
//! run in a ring, so it ends for any that has stood for long. A body that is told to move and cannot
//! gets a priority over all before it, which turns a jam round.

use super::{
    signal::{Activity, Priority, Ticket},
    traffic::Neighbour,
    walker::Walker,
};
use crate::math::{Vec2, Vec3};

/// Under this share of its speed for this many seconds more than it takes to get going, a body is held up.
const CRAWL: f64 = 0.35;
const PATIENCE: f64 = 0.15;
/// In 2D the only way out is back, so a body first tries for this many seconds to jump over.
const VAULTING: f64 = 1.0;
/// It asks for its lane until nobody has been in that for this many seconds.
const RELIEF: f64 = 0.5;
/// Two share a priority while the cosine between their courses is over this.
const COMPANY: f64 = 0.5;
/// A shared priority lasts for this many seconds after its owner has gone.
const MEMORY: f64 = 4.0;
/// A body insists once it has stayed within its own width for this many seconds.
const INSISTING: f64 = 1.5;
/// It takes over after this many, or after the second while others near it get on.
const STUCK: f64 = 3.0;
const STUCK_IN_TRAFFIC: f64 = 4.0;
/// It does so too once it has been told to move for this many, and has kept within this share of its width.
const CORNERED: f64 = 1.0;
const BUDGING: f64 = 0.25;
/// One who was cornered keeps its lead over those who only wait for this many seconds.
const HEAD_START: f64 = 4.0;
/// The most bodies through which a priority is lent. It ends any ring of lenders.
const MOST_LENT: u8 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RightOfWay {
    own: Option<Ticket>,
    /// The best of its own and its companions'. None while it wants to get nowhere.
    shared: Option<Priority>,
    /// That of the body whose lane it is getting out of.
    pub borrowed: Option<Priority>,
    /// That of the body which it goes back along its path for.
    pub retreats_for: Option<Priority>,
    /// The seconds for which it has been slow.
    pub held_up: f64,
    /// The seconds for which it goes on asking for its lane.
    pressing: f64,
    stay: Stay,
    /// How far that has brought it to taking over, from 0 to 1.
    stuck: f64,
    /// Its stay while it is told to move.
    corner: Stay,
    /// And while it is held up or queues.
    halt: Stay,
}

/// The seconds for which a body has kept near a place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Stay {
    place: Vec3,
    seconds: f64,
}

impl Stay {
    fn go_on(&mut self, feet: Vec3, near: f64, seconds: f64) {
        self.seconds += seconds;
        if self.place.distance_squared(feet) > near * near {
            (self.place, self.seconds) = (feet, 0.0);
        }
    }
}

impl RightOfWay {
    pub fn priority(&self) -> Option<Priority> {
        self.borrowed.or(self.retreats_for).or(self.shared)
    }

    /// The seconds for which it has been held up or has queued among others, within its own width.
    pub fn stayed(&self) -> f64 {
        self.halt.seconds
    }

    pub fn is_pressing(&self) -> bool {
        self.pressing > 0.0 || self.borrowed.is_some()
    }

    /// For a body in a jump or a climb.
    pub fn rest(&mut self) {
        (self.borrowed, self.held_up, self.pressing) = (None, 0.0, 0.0);
    }

    /// For a body that cannot walk out of the lane that it is in. It takes over, unless the other has
    /// just done so, and is cornered too. Then it goes back the way that it came.
    pub fn note_cornered(&mut self, walker: &Walker, has_waited: bool) {
        let Some(theirs) = self.borrowed else {
            return;
        };
        let are_both = -theirs.group.urgency > walker.now;
        let is_own_group = self.shared.is_some_and(|own| own.group == theirs.group);
        if walker.may_retreat && (are_both && !is_own_group || walker.rests_at.is_some()) {
            (self.retreats_for, self.stay.seconds) = (self.borrowed.take(), 0.0);
        } else if let Some(own) = self.own.as_mut().filter(|_| has_waited || !are_both) {
            own.urgency = -walker.now - HEAD_START;
        } else {
            return;
        }
        (self.corner.seconds, self.stuck) = (0.0, 0.0);
    }

    /// Takes in the last `seconds`.
    pub fn update(&mut self, walker: &Walker, neighbours: &[Neighbour], seconds: f64) {
        let is_slow = walker.velocity.dot(walker.wish) < CRAWL * walker.wish.length_squared();
        self.held_up = if is_slow { self.held_up + seconds } else { 0.0 };
        let own = self.renew_own(walker, neighbours, seconds);
        if self.retreats_for.is_none() {
            self.share(walker, own, neighbours);
        }
        if self.corner.seconds > CORNERED + 2.0 * walker.braking() {
            self.note_cornered(walker, true);
        }
        self.give_up_blocked_retreat(walker, neighbours);
        let owner = self.shared.map(|shared| shared.group.owner);
        let is_heeded = |other: &Neighbour| {
            owner.is_some()
                && other.agent.signal.yields_to == owner
                && !walker.goes_same_way_as(other)
        };
        let patience = walker.braking()
            + if walker.hull.is_2d {
                VAULTING
            } else {
                PATIENCE
            };
        self.pressing -= seconds;
        if self.held_up > patience || neighbours.iter().any(is_heeded) {
            self.pressing = RELIEF;
        }
    }

    /// In a dead end, the way back leads through the one that it goes back for. That one must go back instead.
    fn give_up_blocked_retreat(&mut self, walker: &Walker, neighbours: &[Neighbour]) {
        let (Some(theirs), Some(own)) = (self.retreats_for, &mut self.own) else {
            return;
        };
        let blocks = |other: &Neighbour| {
            other.agent.id == theirs.own.owner
                && other.distance < 2.0 * other.reach
                && other.offset.dot(walker.course) > 0.0
        };
        if self.stay.seconds > CORNERED && neighbours.iter().any(blocks) {
            (self.retreats_for, own.urgency) = (None, -walker.now - HEAD_START);
        }
    }

    fn renew_own(&mut self, walker: &Walker, neighbours: &[Neighbour], seconds: f64) -> Ticket {
        let mut ticket = self.own.unwrap_or(Ticket {
            urgency: f64::MAX,
            since: walker.now,
            owner: walker.id,
        });
        let gets_on = |other: &Neighbour| {
            other.agent.signal.activity == Activity::Committed
                || other.velocity.dot(other.course) > CRAWL * other.wish.length()
        };
        let (feet, width) = (walker.feet, 2.0 * walker.hull.radius);
        let is_halted =
            !neighbours.is_empty() && (walker.course != Vec2::ZERO || walker.straight > 0.0);
        self.halt.go_on(feet, width, seconds * f64::from(is_halted));
        let (told, seconds) = (
            seconds * f64::from(self.borrowed.is_some()),
            seconds * f64::from(walker.course != Vec2::ZERO),
        );
        self.stay.go_on(feet, width, seconds);
        let most = if self.stay.seconds > 0.0 && neighbours.iter().any(gets_on) {
            STUCK_IN_TRAFFIC
        } else {
            STUCK
        };
        self.stuck = if self.stay.seconds > seconds {
            self.stuck + seconds / most
        } else {
            0.0
        };
        self.corner.go_on(feet, BUDGING * width, told);
        if self.stuck > 1.0 && self.retreats_for.is_none() {
            (ticket.urgency, self.stuck) = (ticket.urgency.min(-walker.now), 0.0);
        }
        *self.own.insert(ticket)
    }

    fn share(&mut self, walker: &Walker, own: Ticket, neighbours: &[Neighbour]) {
        let companions = neighbours
            .iter()
            .filter(|other| walker.course.dot(other.course) > COMPANY)
            .filter_map(|other| other.agent.signal.priority.as_ref());
        let mut best = (own, -walker.now);
        for known in companions.chain(&self.shared) {
            let is_current = known.lent == 0 && walker.now - known.renewed_at < MEMORY;
            if is_current && (known.group, -known.renewed_at) < best {
                best = (known.group, -known.renewed_at);
            }
        }
        self.shared = (walker.course != Vec2::ZERO).then_some(Priority {
            group: best.0,
            renewed_at: -best.1,
            own,
            insists: self.stay.seconds > INSISTING,
            lent: 0,
        });
    }

    /// The priority by which a steered neighbour goes first, if it does.
    pub fn precedence_of(&self, walker: &Walker, other: &Neighbour) -> Option<Priority> {
        let theirs = other.agent.signal.priority?;
        if let Some(own) = self.retreats_for {
            let is_in_front = theirs.group == own.group
                && walker.goes_same_way_as(other)
                && walker.is_behind(other);
            return ((theirs.group < own.group || is_in_front) && theirs.lent < MOST_LENT)
                .then_some(theirs);
        }
        let goes_first = self.shared.is_none_or(|own| {
            let is_companion = theirs.lent == 0 || theirs.group == own.group;
            if is_companion && !own.insists && !theirs.insists && walker.goes_same_way_as(other) {
                walker.is_behind(other)
            } else {
                theirs.outranks(&own)
            }
        });
        (goes_first && theirs.lent < MOST_LENT).then_some(theirs)
    }
}
