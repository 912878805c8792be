//! The places along a trail at which a body could wait, and the room that its moves need beforehand.

use crate::{
    avoidance::{Hop, Reserve, Timetable},
    math::{horizontal, Vec3},
    plan::{
        navigation::Preferences,
        simulator::{Run, Simulator, Stance},
    },
    rules::Mode,
};

/// What it costs to hold a place against the others' routes, in units of work.
const WORK_OF_ROUTES: u64 = 40;
/// Stops are so many of a body's radii apart.
const SPACING: f64 = 0.8;
/// Others take off and come down within so many of where its own trail leaves the ground or meets it.
pub(super) const KEPT_CLEAR: f64 = 3.0;
/// On ice, a body that brakes goes about this share of the way that it would coast.
const BRAKED: f64 = 0.33;

#[derive(Clone, Debug)]
pub(super) struct Stop {
    /// Of the trail. The body begins to brake there.
    pub index: usize,
    /// The body there, and on to its rest once `hop` is known.
    pub run: Run,
    hop: Option<Option<Hop>>,
    /// About where it would come to rest.
    pub feet: Vec3,
    /// It is not where its own trail takes off or comes down.
    is_apart: bool,
    pub is_safe: bool,
    is_passing_place: Option<bool>,
}

impl Stop {
    pub fn at_end_of(run: &Run, simulator: &Simulator) -> Self {
        let (coasting, is_on_ice) = simulator.coasting(run);
        let coast = horizontal(run.motion.velocity) * coasting;
        Self {
            index: run.ticks() as usize,
            run: Run {
                trail: Some(Vec::new()),
                ..run.afresh()
            },
            hop: None,
            feet: run.motion.tilt.to_own(run.feet()) + coast * if is_on_ice { BRAKED } else { 1.0 },
            is_apart: true,
            is_safe: simulator.stance_of(&run.motion) != Some(Stance::Bouncing),
            is_passing_place: None,
        }
    }

    /// Plays the rest of it, the first time that it is asked.
    pub fn hop(&mut self, simulator: &mut Simulator, preferences: &Preferences) -> Option<Hop> {
        let play = || {
            simulator.can_park(&self.run).then_some(())?;
            self.is_safe = simulator.come_to_rest(&mut self.run);
            self.is_safe.then_some(())?;
            Some(simulator.dodge_from(&self.run, preferences)?.rises)
        };
        self.hop.get_or_insert_with(play).clone()
    }

    /// Whether a body that waited there would hold nobody up. The first answer stands.
    pub fn is_passing_place(
        &mut self,
        simulator: &mut Simulator,
        table: &Timetable,
        preferences: &Preferences,
    ) -> bool {
        let is_one = self.is_passing_place.unwrap_or_else(|| {
            simulator.work += WORK_OF_ROUTES * u64::from(self.is_apart);
            // A stop is dear to play, so those that no hop would do for are left out first.
            self.is_apart
                && table.is_passing_place(self.feet, &simulator.free_hop())
                && self.hop(simulator, preferences).is_some_and(|hop| {
                    table.is_passing_place(self.run.motion.tilt.to_own(self.run.feet()), &hop)
                })
        });
        *self.is_passing_place.insert(is_one)
    }
}

/// The stops of a trail, as it is rehearsed. Its points are in the body's own frame.
pub(super) struct Stops {
    pub all: Vec<Stop>,
    /// So many were made before it last left ground that it could stop on.
    judged: usize,
    /// Where it was last off such ground, and where it last made a stop.
    landing: Vec3,
    last: Vec3,
}

impl Stops {
    pub fn from(feet: Vec3) -> Self {
        Self {
            all: Vec::new(),
            judged: 0,
            landing: Vec3::INFINITY,
            last: feet,
        }
    }

    /// Takes in a tick.
    pub fn note(&mut self, run: &Run, simulator: &Simulator) {
        let (feet, radius) = (
            run.motion.tilt.to_own(run.feet()),
            simulator.rules.hull.radius,
        );
        if !(simulator.is_standing(run) && simulator.can_park(run)) {
            for stop in &mut self.all[self.judged..] {
                stop.is_apart &= stop.feet.distance(feet) > KEPT_CLEAR * radius;
            }
            (self.landing, self.judged) = (feet, self.all.len());
        } else if feet.distance(self.last) > SPACING * radius {
            self.last = feet;
            let mut stop = Stop::at_end_of(run, simulator);
            stop.is_apart = stop.feet.distance(self.landing) > KEPT_CLEAR * radius;
            self.all.push(stop);
        }
    }
}

/// The reserves of a trail, as it is rehearsed: one for each move that takes the body off a hold.
#[derive(Default)]
pub(super) struct Reserves {
    pub all: Vec<Reserve>,
    is_on_hold: bool,
    is_in_move: bool,
}

impl Reserves {
    /// Takes in a tick.
    pub fn note(&mut self, run: &Run, simulator: &Simulator) {
        let (motion, stance) = (&run.motion, simulator.stance_of(&run.motion));
        let is_carried = stance.is_none()
            && (motion.moves.active.is_some() || matches!(motion.mode, Mode::Mantle(_)));
        let feet = motion.tilt.to_own(motion.feet);
        if self.is_on_hold && is_carried {
            let (trail, end) = (
                run.trail.as_deref().unwrap_or_default(),
                run.ticks() as usize,
            );
            let is_near = |at: &&Vec3| at.distance(motion.feet) < 0.5 * simulator.rules.hull.height;
            let indices =
                end.saturating_sub(1 + trail.iter().rev().take_while(is_near).count())..end;
            self.all.push(Reserve { indices, feet });
        } else if let Some(last) = self.all.last_mut().filter(|_| self.is_in_move) {
            last.feet = feet;
        }
        self.is_in_move = is_carried && (self.is_on_hold || self.is_in_move);
        self.is_on_hold = stance.is_some() && !motion.mode.is_grounded();
    }
}
