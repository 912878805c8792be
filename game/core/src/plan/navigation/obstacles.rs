//! The legs that get a walk past what no map has: loose bodies, closed boxes and other characters.

use crate::{
    geometry::Bounds,
    math::{horizontal, Pose, Vec3},
    plan::simulator::{Run, Simulator, Spot, Stance, Steer, Walk, WalkEnd},
    rules::Intent,
    world::{Mobility, NodeId, Solid},
};

/// The seconds for which a loose body is pushed before it looks again.
const PUSH: f64 = 0.2;
/// A corner is passed at one of these many radii.
const BERTHS: [f64; 2] = [1.8, 1.15];

impl Simulator<'_> {
    /// Round a loose body, and all others that leave no room to pass between.
    pub(super) fn heap_of(&self, blocker: NodeId) -> Option<Bounds> {
        let mut heap = self.world.get(blocker)?.envelope();
        let around = heap.grown(2.0 * self.scale.range);
        let loose = self
            .world
            .solids()
            .filter(|solid| matches!(solid.mobility, Mobility::Dynamic { .. }));
        let mut others = Vec::from_iter(
            loose
                .map(Solid::envelope)
                .filter(|other| other.meets(&around)),
        );
        let room = 2.0 * self.rules.hull.radius;
        while let Some(index) = others
            .iter()
            .position(|other| other.meets(&heap.grown(room)))
        {
            heap = heap.union(&others.swap_remove(index));
        }
        Some(heap)
    }

    /// A walk to that corner of a box by which the way to `aim` is shortest, and that way's length.
    /// `is_open` judges the walk's line.
    pub(super) fn detour(
        &mut self,
        start: &Run,
        aim: Spot,
        (pose, bounds): (Pose, Bounds),
        is_open: impl Fn([Vec3; 2]) -> bool,
    ) -> Option<(Run, f64)> {
        if self.is_2d() {
            return None;
        }
        let (frame, way, radius) = (
            self.frame_of(start),
            self.way_to(start, aim),
            self.rules.hull.radius,
        );
        let mut corners = Vec::new();
        for berth in BERTHS {
            let Bounds { min, max } = bounds.grown(berth * radius);
            for index in 0..8 {
                let pick = |axis: usize| {
                    if index >> axis & 1 == 0 {
                        min[axis]
                    } else {
                        max[axis]
                    }
                };
                let corner = pose.transform_point(Vec3::new(pick(0), pick(1), pick(2)));
                let corner = horizontal(frame.offset_to(corner));
                let is_new = |(_, known): &(f64, Vec3)| known.distance(corner) > 0.1 * radius;
                if corner.length() > 1.5 * radius && corners.iter().all(is_new) {
                    // The wider berth comes first, and of two like ways the one on the right.
                    let bias = -3.0 * berth * radius + 0.01 * way.cross(corner).y.signum();
                    corners.push((corner.length() + corner.distance(way) + bias, corner));
                }
            }
        }
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        corners.into_iter().find_map(|(_, corner)| {
            let (mut run, beside) = (start.clone(), self.spot_beside(start, corner));
            let walk = Walk {
                is_clear: true,
                ..Walk::to(beside)
            };
            let is_there = self.walk(&mut run, walk) == WalkEnd::Arrived;
            (is_there && is_open([start.feet(), run.feet()]) && self.can_stop(&run))
                .then(|| (run, corner.length() + corner.distance(way)))
        })
    }

    /// Whether a loose body stands on a spot.
    pub(super) fn is_covered_by(&self, blocker: NodeId, spot: Spot, time: f64) -> bool {
        let at = spot.at(self.world, time);
        let solid = self.world.get(blocker);
        solid.is_some_and(|solid| solid.envelope().is_near(at, self.rules.hull.radius))
    }

    /// Leans on a loose body for a moment, if that has `stopped` a walk and there is ground beyond.
    pub(super) fn push(&mut self, mut stopped: Run, blocker: NodeId) -> Option<Run> {
        self.world
            .get(blocker)
            .filter(|solid| self.may_push && matches!(solid.mobility, Mobility::Dynamic { .. }))?;
        let ahead = self.heading_of(stopped.last_intent());
        let (intent, ticks) = (stopped.last_intent(), self.ticks_in(PUSH));
        let tilt = stopped.motion.tilt;
        let end = self.rules.hull.centre(tilt.to_own(stopped.feet()))
            + ahead * (self.rules.mover.top_speed() * PUSH + self.scale.cell);
        let has_ground = self.ask(tilt, stopped.clock, |motor| {
            motor.ignore_loose_bodies();
            motor.ray(end, Vec3::NEG_Y, motor.hull.height).is_some()
        });
        (has_ground && self.hold(&mut stopped, intent, ticks)).then_some(stopped)
    }

    /// A jump along `ahead`, over what stops a walk from `start` at `stop`. It knocks that only if it must.
    pub(super) fn vault(&mut self, start: &Run, stop: Vec3, ahead: Vec3) -> Option<Run> {
        let may_push = std::mem::replace(&mut self.may_push, false);
        let clean = self.vault_by(Self::hop, start, stop, ahead);
        let clean = clean.or_else(|| self.vault_by(Self::high_hop, start, stop, ahead));
        self.may_push = may_push;
        clean.or_else(|| may_push.then(|| self.vault_by(Self::hop, start, stop, ahead))?)
    }

    fn vault_by(
        &mut self,
        hop: fn(&mut Self, Run, Spot) -> Option<Run>,
        start: &Run,
        stop: Vec3,
        ahead: Vec3,
    ) -> Option<Run> {
        [2.2, 3.0, 4.0].into_iter().find_map(|cells| {
            let beyond = self.frame_of(start).offset_to(stop) + ahead * (cells * self.scale.cell);
            let (aim, mut run) = (self.spot_beside(start, beyond), start.clone());
            // It takes off with room to rise.
            let short_by = (cells + 0.4) * self.scale.cell;
            self.walk(
                &mut run,
                Walk {
                    short_by,
                    ..Walk::to(aim)
                },
            );
            hop(self, run, aim).filter(|run| {
                self.is_beside(run, aim, 0.5 * self.scale.cell)
                    && !self.is_on_character(&run.motion)
            })
        })
    }

    /// A [`Self::hop`] that goes straight up until it is over a head, and so brushes nothing beside it.
    pub(super) fn high_hop(&mut self, mut run: Run, aim: Spot) -> Option<Run> {
        let (ground, held) = (run.feet(), Intent::default().with_jump(true));
        self.hold(&mut run, held.with_press("jump"), 1)
            .then_some(())?;
        while -self.frame_of(&run).offset_to(ground).y < 1.05 * self.rules.hull.height {
            (run.motion.momentum.y > 0.0 && self.hold(&mut run, held, 1)).then_some(())?;
        }
        let has_landed = self.fly(&mut run, Steer::Home(aim, held)) == Some(Stance::Standing);
        (has_landed && !self.is_on_loose_body(&run.motion) && self.can_stop(&run)).then_some(run)
    }

    /// A jump from where a `run` ends toward a spot, if it comes down where it can stop.
    pub(super) fn hop(&mut self, mut run: Run, aim: Spot) -> Option<Run> {
        let jump = Steer::Home(aim, Intent::default()).pressing("jump");
        (self.fly(&mut run, jump) == Some(Stance::Standing) && self.can_stop(&run)).then_some(run)
    }
}
