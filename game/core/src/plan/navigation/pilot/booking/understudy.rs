//! The copy of a pilot that rehearses its drafts.

use super::{
    super::{Company, LegKind, Pilot, Status},
    bidding::GIVING_IN,
    draft::Draft,
    Desk, FORESIGHT,
};
use crate::{
    avoidance::{Activity, Agent, Signal, Traffic},
    geometry::Hull,
    math::Vec3,
    plan::{navigation::Destination, simulator::Run},
};

/// It rehearses so many seconds more for each that it has waited, up to twice its foresight.
const FURTHER: f64 = 3.0;
/// Nothing stops an understudy that brakes late, so it takes others to be so many of its radii wider.
const BERTH: f64 = 0.3;

impl Desk<'_, '_> {
    /// A copy of its pilot that steers by sight.
    pub(super) fn understudy(&self) -> Box<Pilot> {
        let mut pilot = Box::new(self.pilot.clone());
        (pilot.leg, pilot.expected) = (LegKind::Wait, None);
        pilot.plan.clear();
        if pilot.items.is_empty() {
            pilot.drop_path();
            pilot.status = Status::Planning;
        }
        pilot
    }

    /// The same, on a trip to a place out of the way.
    pub(super) fn bound_for(&self, mut understudy: Box<Pilot>, at: Vec3) -> Box<Pilot> {
        let within = self.simulator.rules.hull.radius;
        understudy.set_out_for(Destination::Point { at, within });
        understudy.signal.goal = Some(at);
        understudy
    }

    /// The understudy jumps over or stops behind those who will not move for it. One that `leaps` does so
    /// with all who stand.
    pub(super) fn rehearse(&mut self, understudy: Box<Pilot>, run: Run, leaps: bool) -> Draft {
        let radius = self.simulator.rules.hull.radius;
        // There may be no room beside one who has arrived, as where a jump comes down.
        let is_content = self.waited() <= GIVING_IN;
        let fixture = |other: &Agent| {
            let (goal, reach) = (other.signal.goal, radius + other.hull.radius);
            let activity = match other.signal.activity {
                _ if other.signal.notice.is_none() => Activity::Unsteered,
                Activity::Arrived if is_content && understudy.shares_goal(goal, reach) => {
                    Activity::Arrived
                }
                Activity::Arrived | Activity::Waiting if leaps => Activity::Waiting,
                _ => return None,
            };
            let (signal, velocity) = (
                Signal {
                    activity,
                    goal,
                    ..Signal::default()
                },
                Vec3::ZERO,
            );
            let hull = Hull {
                radius: other.hull.radius + BERTH * radius,
                ..other.hull
            };
            Some(Agent {
                signal,
                velocity,
                hull,
                ..*other
            })
        };
        let fixtures = Vec::from_iter(self.table.agents().filter_map(fixture));
        let (mut traffic, has_company) = (Traffic::default(), !fixtures.is_empty());
        traffic.renew(fixtures);
        let company = has_company.then_some(Company {
            traffic: &traffic,
            id: self.id,
        });
        let berth = self.passenger.berth.as_ref();
        let start = berth.map_or(self.here, |(rest, _)| rest).feet();
        let seconds = (FORESIGHT + FURTHER * self.waited()).min(2.0 * FORESIGHT);
        let stage = (&mut *self.simulator, self.map, company);
        Draft::rehearse(understudy, stage, (start, run), seconds)
    }

    /// The pilot goes on with what a rehearsal of its own trip has found out.
    pub(super) fn learn_from(&mut self, draft: &Draft) {
        let (pilot, understudy) = (&mut *self.pilot, &draft.pilot);
        self.notice.route = draft.route(self.simulator.rules.hull.radius);
        pilot.failures.clone_from(&understudy.failures);
        if let Some((target, _)) = understudy.target {
            pilot.target = pilot.target.or(Some((target, self.here.clock.now)));
            pilot.signal.goal = understudy.signal.goal;
        }
        if matches!(understudy.status, Status::Moving | Status::Arrived) {
            pilot.status = Status::Moving;
        } else if draft.is_idle() && understudy.has_finished() {
            pilot.items.clear();
            (pilot.status, pilot.setback) = (understudy.status, understudy.setback);
            pilot.request.clone_from(&understudy.request);
        }
    }
}
