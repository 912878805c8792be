//! A whole trip, played at once with no game running.

use super::{Destination, Pilot, Request, Status};
use crate::{
    plan::{
        limit::Limit,
        map::Map,
        simulator::{Run, Simulator, Stance},
    },
    rules::{Intent, Motion},
    world::{Clock, NodeId},
};

/// A body that a pilot takes on a trip, with its map and whatever plays its ticks.
pub(crate) trait Traveller {
    fn map(&self) -> &Map;

    fn body(&self) -> (&Motion, Clock);

    fn has_entered(&self, sensor: NodeId) -> bool;

    /// Whether the trip ends where it is.
    fn is_cut_short(&self, simulator: &Simulator) -> bool;

    /// Maps what the pilot lacks.
    fn serve(&mut self, request: Request, simulator: &Simulator) -> Result<(), Limit>;

    fn tick(&mut self, intent: Intent, simulator: &mut Simulator) -> Result<(), Limit>;
}

impl Pilot {
    /// Returns whether it got there within `seconds`. It may die in a sensor that it is sent into.
    pub(crate) fn take(
        &mut self,
        traveller: &mut impl Traveller,
        simulator: &mut Simulator,
        seconds: f64,
    ) -> Result<bool, Limit> {
        self.may_die = true;
        for _ in 0..simulator.ticks_in(seconds) {
            if self.has_brought(traveller, simulator) {
                return Ok(true);
            } else if self.status() == Status::NoWay || traveller.is_cut_short(simulator) {
                break;
            }
            let (motion, clock) = traveller.body();
            let intent = self.steer(simulator, traveller.map(), motion, clock, u64::MAX / 4);
            if let Some(request) = self.take_request() {
                traveller.serve(request, simulator)?;
            }
            traveller.tick(intent, simulator)?;
        }
        Ok(false)
    }

    fn has_brought(&self, traveller: &impl Traveller, simulator: &Simulator) -> bool {
        match self.destination {
            Destination::Sensor(sensor) => traveller.has_entered(sensor),
            // A pilot has no moment's rest there.
            Destination::Place(id) if traveller.map().place(id).stance == Stance::Adrift => {
                let ((motion, clock), spot) = (traveller.body(), traveller.map().place(id).spot);
                let offset = simulator.offset_to(&Run::new(motion.clone(), clock), spot);
                offset.length() < 0.5 * simulator.scale.cell
            }
            _ => self.status() == Status::Arrived,
        }
    }
}
