//! How high each sole is drawn: on the ground that is under it, and within its leg's reach.

use super::Sole;
use crate::{
    limbs::{
        foot::{Foot, Touch},
        footfalls::clearance_of,
        surroundings::Surroundings,
        treads::{is_step_between, Contact, Probe, Tread, LEAST_RISER},
        AnimatedPose, Limb, RIM,
    },
    math::{horizontal, Vec3},
};

/// For so many seconds after a stair's edge, more are expected.
const WARY_TIME: f64 = 3.0;
/// How far round a foot the first is looked for, as a share of its length.
const LOOKOUT: f64 = 1.0;

/// Raises or lowers both soles to their ground, and returns what found that.
pub(super) fn meet_ground(
    soles: &mut [Sole; 2],
    feet: &[Foot; 2],
    following: f64,
    frame: &AnimatedPose,
    around: &mut Surroundings,
) -> Probe {
    let (length, now) = (feet[0].length, frame.clock.now);
    let planted = soles.iter().filter_map(Sole::own_tread);
    let is_wary = soles.iter().any(|sole| now < sole.wary_until);
    let mut probe = Probe::new(frame, planted, is_wary);
    let prints = [0, 1].map(|side| feet[side].print.map(|it| it + soles[side].footfall.held));
    let lookouts = [0, 1].map(|side| soles[side].next_lookout(&feet[side]));
    probe.look_at(prints.into_iter().flatten().chain(lookouts), around);
    let grounds = prints.map(|print| print.map(|place| probe.under(place, around)));
    for (side, sole) in soles.iter_mut().enumerate() {
        let others = [
            grounds[side][0],
            probe.under(lookouts[side], around),
            sole.ground,
        ];
        let is_step = |other| is_step_between([other, grounds[side][1]], length);
        if others.into_iter().any(is_step) {
            (sole.wary_until, probe.is_wary) = (now + WARY_TIME, true);
        }
        sole.meet_ground(&feet[side], grounds[side], (&probe, following), around);
    }
    probe
}

/// How far a foot in the air is to be raised, so that it does not brush the ground.
pub(in crate::limbs) fn lift_off_ground(
    leg: &Limb,
    frame: &AnimatedPose,
    around: &mut Surroundings,
) -> f64 {
    let clearance = 0.5 * clearance_of(leg, frame);
    let Some(lowest) = leg.rim.iter().min_by(|a, b| a.y.total_cmp(&b.y)) else {
        return 0.0;
    };
    // The capsule keeps what is higher off the ground.
    if lowest.y > frame.feet.y + clearance {
        return 0.0;
    }
    let ground = Probe::new(frame, std::iter::empty(), false).under(*lowest, around);
    ground.map_or(0.0, |it| (it.point.y + clearance - lowest.y).max(0.0))
}

impl Sole {
    /// One ray in each frame goes round it, so that a step is seen from whichever side it comes.
    fn next_lookout(&mut self, foot: &Foot) -> Vec3 {
        let corners = foot.outline(LOOKOUT);
        self.lookout = (self.lookout + 1) % corners.len();
        corners[self.lookout] + self.footfall.held
    }

    /// That which it has been put down on.
    fn own_tread(&self) -> Option<Tread> {
        self.ground
            .filter(|_| self.planted_at.is_some() && self.footfall.is_fixed)
    }

    /// `ends` are the ground under its heel and its tip.
    fn meet_ground(
        &mut self,
        foot: &Foot,
        ends: [Option<Tread>; 2],
        (probe, following): (&Probe, f64),
        around: &mut Surroundings,
    ) {
        self.is_in_riser = false;
        if !probe.is_wary {
            let middle = foot.print[0].midpoint(foot.print[1]);
            let under = |point: Vec3| {
                let end = usize::from((point - middle).dot(foot.underside.ahead) > 0.0);
                ends[end].or(ends[1 - end])
            };
            let contacts = self.contacts(foot, foot.underside.rim.map(under));
            return self.rest(foot, contacts, following);
        }
        let own = self.own_tread();
        // Once it is down it stays put, however it rolls.
        if own.is_none() && foot.weight > 0.0 {
            if let Some(way) = probe.way_to_tread(foot, self.footfall.held, around) {
                self.footfall.held += way * foot.weight;
                self.footfall.to_tread = self.footfall.held;
            }
        }
        let place = (self.footfall.held, !self.footfall.is_fixed);
        let mut treads = probe.under_rim(foot, place, around);
        if let Some(own) = own {
            for tread in &mut treads {
                let riser = tread.take_if(|tread| tread.is_step_over(&own, foot.length));
                self.is_in_riser |= riser.is_some();
            }
            let is_own = |tread: &Tread| !own.is_step_over(tread, foot.length);
            if own.is_level() && !treads.iter().flatten().any(is_own) {
                treads = [Some(own); RIM];
            }
        }
        let contacts = self.contacts_on_stairs(foot, treads, probe, around);
        self.rest(foot, contacts, following);
    }

    /// Of each point of its rim that is over something.
    fn contacts(
        &self,
        foot: &Foot,
        treads: [Option<Tread>; RIM],
    ) -> impl Iterator<Item = Contact> + Clone {
        let (rim, held) = (foot.underside.rim, self.footfall.held);
        (0..RIM).filter_map(move |index| {
            Some(Contact {
                touch: Touch::Rim(index),
                tread: treads[index]?,
                rise: treads[index]?.height_at(rim[index] + held) - rim[index].y,
            })
        })
    }

    fn contacts_on_stairs(
        &self,
        foot: &Foot,
        treads: [Option<Tread>; RIM],
        probe: &Probe,
        around: &mut Surroundings,
    ) -> impl Iterator<Item = Contact> + Clone {
        let rim = foot.underside.moved(self.footfall.held).rim;
        let on_edges = probe.on_edges(&rim, &treads, around);
        self.contacts(foot, treads)
            .chain(on_edges.into_iter().flatten())
    }

    /// Over nothing, the foot stays at the body's level.
    fn rest(
        &mut self,
        foot: &Foot,
        contacts: impl Iterator<Item = Contact> + Clone,
        following: f64,
    ) {
        let highest = contacts.clone().max_by(|a, b| a.rise.total_cmp(&b.rise));
        self.ground = highest.map(|contact| contact.tread);
        let Some(highest) = highest else {
            self.rise -= self.rise * following;
            return;
        };
        (self.bears_on, self.gaps) = (highest.touch, [foot.length; RIM]);
        for contact in contacts {
            if let Touch::Rim(index) = contact.touch {
                self.gaps[index] = highest.rise - contact.rise;
            }
        }
        // In the air it has time to get over an edge, but never goes through one.
        self.rise += (highest.rise + foot.clearance - self.rise) * following.max(foot.weight);
        self.rise = self.rise.max(highest.rise + foot.least_clearance);
    }

    pub(super) fn is_on_lower_tread(&self, length: f64) -> bool {
        self.ground.is_some_and(|tread| tread.is_level()) && self.rise < -LEAST_RISER * length
    }

    /// A foot that its leg does not reach goes straight up, clear of the ground and of any riser, and
    /// only then comes along. One that is not fixed comes along the ground. Returns whether it has.
    pub(super) fn stay_in_reach(&mut self, foot: &Foot, hip: Vec3, clearance: f64) -> bool {
        let from_hip = foot.ankle + self.footfall.held + Vec3::Y * self.rise - hip;
        let room = |used: f64| (foot.length.powi(2) - used * used).max(0.0).sqrt();
        let level = horizontal(from_hip);
        let needed = (-from_hip.y - room(level.length())).max(0.0);
        let riser = f64::from(self.is_on_lower_tread(foot.length)) * -self.rise;
        let to_clear = f64::from(self.footfall.is_fixed) * clearance * (1.0 - self.footfall.lift);
        let most = riser.max(to_clear);
        let is_caught = self.is_in_riser && needed + self.footfall.lift > 0.0;
        if needed <= most && level.length() <= foot.length && !is_caught {
            self.rise += needed;
            return false;
        }
        let way = level.clamp_length_max(room(from_hip.y + most)) - level;
        let slope = self
            .ground
            .map_or(0.0, |it| it.height_at(it.point + way) - it.point.y);
        let pulled = from_hip + way + Vec3::Y * (most + slope);
        self.footfall.pull(way);
        self.rise += pulled.y.max(-room(horizontal(pulled).length())) - from_hip.y;
        true
    }

    /// Lifts it over the ground at the place to which it has been pulled.
    pub(super) fn stay_clear(
        &mut self,
        foot: &Foot,
        clearance: f64,
        probe: &Probe,
        around: &mut Surroundings,
    ) {
        let treads = probe.under_rim(foot, (self.footfall.held, true), around);
        let contacts = self.contacts_on_stairs(foot, treads, probe, around);
        self.rise = contacts.fold(self.rise, |rise, it| rise.max(it.rise + clearance));
    }
}
