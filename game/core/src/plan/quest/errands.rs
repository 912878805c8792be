//! Sends a pilot that has no way to its destination to a switch, a teleporter or a block, and then on again.

use super::{
    circumstances::Circumstances, forethought::Forethought, gains::Risk, pushing::Push, stage::Step,
};
use crate::{
    level::{Action, Effect, Flags, Switch},
    math::Vec3,
    plan::navigation::{Destination, Pilot, Status},
    rules::Intent,
    world::NodeId,
};
use std::collections::VecDeque;

/// The seconds that a map in play takes to show a change.
const TIME_TO_MAP: f64 = 0.6;

#[derive(Clone, Debug)]
enum Errand {
    Enter { sensor: NodeId, owner: NodeId },
    GetBehind(Push),
    Push(Push),
}

#[derive(Clone, Debug, Default)]
pub struct Errands {
    current: Option<Errand>,
    /// The steps after that one.
    agenda: VecDeque<Step>,
    forethought: Forethought,
    /// Each sensor that it has set out for, with the flags at the time.
    tried: Vec<(NodeId, Flags)>,
    /// The seconds for which a pilot with no way is not yet believed.
    patience: f64,
    /// The flags, and the map's count of links, when it last found no switch to try.
    stumped: Option<(Flags, usize)>,
    /// The sensor that it was sent to, once it has pressed the button there.
    pressed: Option<NodeId>,
    /// The switch whose button it presses in the next tick, on an errand.
    pressing: Option<NodeId>,
}

impl Errands {
    /// Where the pilot is to go in place of its destination.
    pub fn detour(&self) -> Option<Destination> {
        Some(match self.current.as_ref()? {
            Errand::Enter { sensor, .. } => Destination::Sensor(*sensor),
            Errand::GetBehind(push) | Errand::Push(push) => push.start(),
        })
    }

    /// The owner of the switch that it means to work in the next tick.
    pub fn switch_in_hand(&self) -> Option<NodeId> {
        self.pressing.or(match self.current {
            Some(Errand::Enter { owner, .. }) => Some(owner),
            _ => None,
        })
    }

    /// Call it once the pilot has made a tick's `intent`. It may press a button in that, or push a block
    /// in its place. Returns how the whole trip to `destination` stands.
    ///
    /// A scene's bodies share `next_search`: the time before which none may begin a search for pushes.
    pub fn attend(
        &mut self,
        pilot: &mut Pilot,
        (destination, intent): (Destination, &mut Intent),
        now: Circumstances,
        next_search: &mut f64,
    ) -> Status {
        let (status, was_waiting) = (pilot.status(), self.patience > 0.0);
        (self.patience, self.pressing) = (self.patience - now.around.dt, None);
        let is_retry_due = was_waiting && self.patience <= 0.0;
        // A door that it has set sliding may not be open yet.
        if is_retry_due && now.state.sliding(now.around.clock.now).next().is_some() {
            self.patience = TIME_TO_MAP;
        }
        if status == Status::NoWay && was_waiting {
            if is_retry_due {
                pilot.set_out_for(self.detour().unwrap_or(destination));
            }
            return Status::Moving;
        } else if let Some(errand) = self.current.take() {
            self.current = self.go_on_with(errand, status, intent, now);
            if self.current.is_none() {
                self.patience = TIME_TO_MAP;
                self.take_up_next(pilot, destination, now);
            }
            return Status::Moving;
        }
        if status == Status::Arrived {
            (self.tried, self.forethought) = Default::default();
            self.press_at_end(destination, intent, now);
        }
        let end = match destination {
            _ if status != Status::NoWay => return status,
            Destination::Point { at, .. } => at,
            Destination::Sensor(sensor) => now.middle_of(sensor).unwrap_or(now.motion.feet),
            Destination::Away { .. } | Destination::Place(_) => return status,
        };
        let may_search = self.forethought.is_due(end, now);
        self.agenda = self.choose(end, now, may_search).into_iter().collect();
        if self.agenda.is_empty() && may_search {
            let Some(steps) = self.forethought.think((destination, end), now, next_search) else {
                return Status::Planning;
            };
            (self.agenda, self.stumped) = (steps.into(), None);
        } else if self.agenda.is_empty() {
            return Status::NoWay;
        }
        if !self.agenda.is_empty() {
            self.take_up_next(pilot, destination, now);
        }
        Status::Moving
    }

    /// The pilot makes each trip by itself, so the steps that only go somewhere are passed over.
    fn take_up_next(&mut self, pilot: &mut Pilot, destination: Destination, now: Circumstances) {
        while let Some(step) = self.agenda.pop_front() {
            match step {
                Step::Enter { sensor, owner } => {
                    self.current = Some(Errand::Enter { sensor, owner })
                }
                Step::Gather(all) => {
                    for [sensor, owner] in all.into_iter().rev() {
                        self.agenda.push_front(Step::Enter { sensor, owner });
                    }
                }
                Step::Push {
                    block,
                    way,
                    distance,
                } => {
                    let push = Push::of(
                        (now.level, now.around.world),
                        (now.rules, now.motion),
                        block,
                        way,
                    );
                    self.current = push.map(|push| Errand::GetBehind(push.by(distance)));
                }
                _ => {}
            }
            if self.current.is_some() {
                break;
            }
        }
        pilot.set_out_for(self.detour().unwrap_or(destination));
    }

    /// What is left of an errand. One that fails takes the agenda with it.
    fn go_on_with(
        &mut self,
        errand: Errand,
        status: Status,
        intent: &mut Intent,
        now: Circumstances,
    ) -> Option<Errand> {
        let has_stopped = matches!(status, Status::NoWay | Status::Arrived);
        match errand {
            Errand::Enter { sensor, owner } => {
                let mut own = now.level.triggers.of(sensor).iter();
                let effect = &own
                    .find(|own| {
                        own.owner == owner
                            && matches!(own.effect, Effect::Switch(_) | Effect::Teleporter(_))
                    })?
                    .effect;
                let is_inside = now.motion.triggers.contains(&sensor);
                if let Effect::Switch(switch) = effect {
                    switch.would_work(owner, now.state).then_some(())?;
                    self.pressing = (is_inside && press(switch, intent)).then_some(owner);
                }
                (!is_inside).then_some(())?;
            }
            Errand::GetBehind(push) if has_stopped && push.can_begin(now.rules, now.motion) => {
                return Some(Errand::Push(push));
            }
            Errand::GetBehind(_) => {}
            Errand::Push(mut push) => {
                if push.goes_on(now.state, now.motion, now.around.dt) {
                    *intent = push.intent;
                    return Some(Errand::Push(push));
                }
                *intent = Intent::default().with_camera_yaw(intent.camera_yaw);
                if push.has_moved_block() {
                    self.forethought = Forethought::default();
                }
                return None;
            }
        }
        if has_stopped {
            self.agenda.clear();
        }
        (!has_stopped).then_some(errand)
    }

    /// A body that was sent to a lever pulls it, once. One that was sent to a button that must be held holds it.
    fn press_at_end(&mut self, destination: Destination, intent: &mut Intent, now: Circumstances) {
        let Destination::Sensor(sensor) = destination else {
            return;
        };
        let is_first = self.pressed.replace(sensor) != Some(sensor);
        for trigger in now.level.triggers.of(sensor) {
            match &trigger.effect {
                Effect::Switch(switch) if is_first || switch.action == Action::Hold => {
                    press(switch, intent);
                }
                _ => {}
            }
        }
    }

    /// While it `may_search`, it takes no switch that could lose something.
    fn choose(&mut self, end: Vec3, now: Circumstances, may_search: bool) -> Option<Step> {
        let (flags, links) = (&now.state.flags, now.map.size()[1]);
        if (self.stumped.as_ref()).is_some_and(|(own, count)| own == flags && *count == links) {
            return None;
        }
        let is_new = |sensor: NodeId| {
            let mut tried = self.tried.iter();
            !tried.any(|(own, then)| *own == sensor && then == flags)
        };
        let chosen = now.best(end, |sensor, risk| {
            is_new(sensor) && !(may_search && risk == Risk::Real)
        });
        match chosen {
            Some([sensor, _]) => self.tried.push((sensor, flags.clone())),
            None => self.stumped = Some((flags.clone(), links)),
        }
        chosen.map(|[sensor, owner]| Step::Enter { sensor, owner })
    }
}

/// False for a switch that has no button.
fn press(switch: &Switch, intent: &mut Intent) -> bool {
    let button = switch.button_to_press();
    *intent = button.map_or(*intent, |name| intent.with_press(name));
    button.is_some()
}
