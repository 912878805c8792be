//! Plays a step, with a pilot for its input and the level's own step for what comes of that.

use super::{
    atlas::{Atlas, PollWork, Position},
    gains::Gains,
    pushing::Push,
    stage::{phase_of, round_of, stick_toward, GameStage, Step, PHASES},
    steps::Situation,
};
use crate::{
    level::{Effect, Fate},
    math::Vec3,
    plan::{
        limit::Limit,
        map::{Map, PlaceId},
        navigation::{Destination, Pilot, Status},
        simulator::{Simulator, Stance},
    },
    portable,
    rules::{Intent, Mode},
    world::NodeId,
};

/// The most seconds for one trip, and for a wait beyond what timers ask.
const LONGEST_TRIP: f64 = 600.0;
const LONGEST_WAIT: f64 = 120.0;
/// What a tick of the whole level costs, and a copy of a stage for each of its solids, in units of work.
const WORK_OF_A_TICK: u64 = 10;
const WORK_OF_A_COPY: u64 = 2;
/// From how far off a jump onto a platform is tried, in metres. The first is no jump.
const TAKE_OFFS: [f64; 5] = [-1.0, 0.3, 1.0, 2.0, 3.0];

/// All that a search works with.
pub(super) struct Planner<'a> {
    pub atlas: &'a mut Atlas,
    pub gains: &'a mut Gains,
    pub poll: PollWork<'a>,
}

/// A stage after a step, or after whatever has changed the level on the way.
pub(super) struct Played {
    pub stage: GameStage,
    pub is_done: bool,
}

impl Planner<'_> {
    pub fn situation<'a>(&'a self, stage: &'a GameStage, at: &'a Position) -> Situation<'a> {
        Situation {
            stage,
            at,
            atlas: self.atlas,
        }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Limit> {
        self.atlas.work += work;
        (self.poll)(self.atlas.work)
    }

    /// None where it ends in a death for good.
    pub fn play(
        &mut self,
        from: &GameStage,
        at: &Position,
        step: &Step,
    ) -> Result<Option<Played>, Limit> {
        let mut stage = from.clone();
        let passed = self.gains_to_pass_through(from, step);
        stage.solo.state.used.extend(&passed);
        let is_done = self.carry_out(&mut stage, at, step)?;
        let is_alive = settle(&mut stage);
        let used = &mut stage.state_of(from.scene).used;
        used.retain(|owner| !passed.contains(owner));
        let ticks = (stage.intents.len() - from.intents.len()) as u64;
        self.spend(
            WORK_OF_A_TICK * ticks + WORK_OF_A_COPY * from.solo.world.solids().count() as u64,
        )?;
        if stage.is_imagined {
            forget_details(&mut stage);
        }
        Ok(is_alive.then_some(Played { stage, is_done }))
    }

    /// An imagined body takes no gain by chance, so what comes of a step does not depend on the search.
    fn gains_to_pass_through(&self, stage: &GameStage, step: &Step) -> Vec<NodeId> {
        let is_sought = |own: NodeId| match step {
            Step::Enter { owner, .. } => *owner == own,
            Step::Gather(all) => all.iter().any(|[_, owner]| *owner == own),
            _ => false,
        };
        let gains = stage
            .solo
            .level
            .switches()
            .filter(|(_, switch)| self.gains.is_gain(&switch.flag));
        let owners = gains.map(|(owner, _)| owner).filter(|_| stage.is_imagined);
        (owners.filter(|own| !is_sought(*own) && !stage.solo.state.used.contains(own))).collect()
    }

    fn carry_out(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        step: &Step,
    ) -> Result<bool, Limit> {
        match *step {
            Step::Enter { sensor, owner } => return self.enter(stage, at, [sensor, owner]),
            Step::Gather(ref all) => gather(stage, all),
            Step::Tread { at: point, .. } => {
                return self.go(stage, at, point, stage.may_skip_trips())
            }
            Step::Go(point) | Step::Race(point) => {
                let is_race = matches!(step, Step::Race(_));
                let is_done = self.go(stage, at, point, stage.may_skip_trips() && !is_race)?;
                wait_out(stage);
                return Ok(is_done);
            }
            Step::Push {
                block,
                way,
                distance,
            } => return self.push(stage, at, Push::of(stage, block, way), distance),
            Step::Board(platform) => return self.board(stage, at, platform),
            Step::Wait if stage.sliding().next().is_some() => {
                wait_until(stage, |stage| stage.sliding().next().is_none())
            }
            Step::Wait => wait_out(stage),
            Step::Die => return self.die(stage, at),
            Step::Halt { platform, phase } => {
                return Ok(stage.is_imagined && halt(stage, platform, phase).is_some())
            }
        }
        Ok(true)
    }

    pub fn put_at(&self, stage: &mut GameStage, chart: usize, place: PlaceId) {
        let (place, now) = (self.atlas.map(chart).place(place), stage.solo.clock.now);
        let course = self.atlas.course(chart);
        stage.solo.motion = course.simulate(|simulator| place.run_at(simulator, now).motion);
    }

    /// Puts an imagined body at the nearest place that `is_wanted`, if its way there cannot matter.
    fn skip_to(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        is_wanted: impl Fn(&Map, PlaceId) -> bool,
    ) {
        if stage.may_skip_trips() && stage.is_calm() {
            let map = self.atlas.map(at.chart);
            let nearest = map.costs_from(at.place).find(|(id, _)| is_wanted(map, *id));
            self.atlas.work += map.size()[0] as u64;
            nearest
                .into_iter()
                .for_each(|(id, _)| self.put_at(stage, at.chart, id));
        }
    }

    fn enter(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        [sensor, owner]: [NodeId; 2],
    ) -> Result<bool, Limit> {
        if !stage.solo.motion.triggers.contains(&sensor) {
            self.skip_to(stage, at, |map, id| map.entry(id, sensor).is_some());
        }
        let has_arrived = self.travel(stage, at.chart, Destination::Sensor(sensor), &|_| false)?;
        let triggers = stage.solo.level.triggers.of(sensor).iter();
        let button = triggers
            .filter(|own| has_arrived && own.owner == owner)
            .find_map(|own| match &own.effect {
                Effect::Switch(switch) => switch.button_to_press(),
                _ => None,
            });
        if let Some(name) = button {
            stage.tick(stage.idle_intent().with_press(name));
        }
        Ok(has_arrived)
    }

    fn go(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        point: Vec3,
        skips: bool,
    ) -> Result<bool, Limit> {
        let nearest = self.situation(stage, at).place_nearest_to(point);
        let cell = self.atlas.course(at.chart).scale.cell;
        let Some((id, _)) = nearest.filter(|(_, distance)| *distance < 2.0 * cell) else {
            return Ok(false);
        };
        if skips {
            self.put_at(stage, at.chart, id);
            return Ok(true);
        }
        // A pilot has no moment's rest there.
        let is_adrift = self.atlas.map(at.chart).place(id).stance == Stance::Adrift;
        let is_there = |stage: &GameStage| is_adrift && stage.feet().distance(point) < 0.5 * cell;
        Ok(self.travel(stage, at.chart, Destination::Place(id), &is_there)? || is_there(stage))
    }

    fn push(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        push: Option<Push>,
        distance: f64,
    ) -> Result<bool, Limit> {
        let Some(push) = push else {
            return Ok(false);
        };
        let behind = self.situation(stage, at).place_nearest_to(push.from);
        self.skip_to(stage, at, |_, id| behind.is_some_and(|(own, _)| own == id));
        if let Some((place, _)) = behind.filter(|_| !stage.may_skip_trips()) {
            self.travel(stage, at.chart, Destination::Place(place), &|_| false)?;
        }
        let start = Destination::Point {
            at: push.from,
            within: 0.15,
        };
        self.travel(stage, at.chart, start, &|_| false)?;
        // A kerb may keep the body from the very spot.
        let has_arrived = stage.feet().distance(push.from) < 2.0 * stage.solo.rules.hull.radius;
        if has_arrived {
            push.play(stage, distance);
        }
        Ok(has_arrived)
    }

    /// The map has no platform that slides, so the last metres are run and jumped straight at it.
    fn board(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        platform: NodeId,
    ) -> Result<bool, Limit> {
        let offsets = |stage: &GameStage| {
            let (feet, up) = (stage.feet(), stage.solo.motion.tilt.up());
            let deck = stage
                .solids_of(platform)
                .find(|solid| !solid.marks.sensor)?;
            let bounds = deck
                .shape
                .bounds()
                .placed(&deck.pose_at(stage.solo.clock.now));
            let points = [bounds.centre(), feet.clamp(bounds.min, bounds.max)];
            Some(points.map(|point| (point - feet).reject_from_normalized(up)))
        };
        let Some([middle, _]) = offsets(stage) else {
            return Ok(false);
        };
        let is_near =
            |stage: &GameStage| offsets(stage).is_none_or(|[_, edge]| edge.length() < 3.5);
        let toward = Destination::Point {
            at: stage.feet() + middle,
            within: 1.0,
        };
        self.travel(stage, at.chart, toward, &is_near)?;
        for take_off in TAKE_OFFS {
            let mut tried = stage.clone();
            for _ in 0..(3.0 / stage.solo.dt) as u32 {
                let [middle, edge] = offsets(&tried).unwrap_or_default();
                if tried.stands_on(platform) && middle.length() < 0.3 {
                    *stage = tried;
                    return Ok(true);
                }
                let jumps = edge.length() <= take_off && !tried.stands_on(platform);
                tried.tick(stick_toward(&tried, middle.clamp_length_max(1.0)).with_jump(jumps));
            }
            self.spend(WORK_OF_A_TICK * (tried.intents.len() - stage.intents.len()) as u64)?;
        }
        Ok(false)
    }

    /// The map has seen a death, but keeps no input for it: so it runs and jumps each way from there.
    fn die(&mut self, stage: &mut GameStage, at: &Position) -> Result<bool, Limit> {
        if stage.is_imagined {
            stage.solo.requests.fate = Some(Fate::Killed);
            return Ok(true);
        }
        let situation = self.situation(stage, at);
        let places = situation.map().costs_from(at.place).map(|(id, _)| id);
        let deadly = Vec::from_iter(places.filter(|id| situation.is_deadly(*id)).take(4));
        for place in deadly {
            if !self.travel(stage, at.chart, Destination::Place(place), &|_| false)? {
                return Ok(false);
            }
            for (jumps, heading) in [false, true]
                .into_iter()
                .flat_map(|own| (0..8).map(move |way| (own, way)))
            {
                let (x, y) = portable::sin_cos(std::f64::consts::FRAC_PI_4 * f64::from(heading));
                let (mut tried, run) = (stage.clone(), Intent::moving(x as f32, y as f32));
                for tick in 0..(6.0 / stage.solo.dt) as u32 {
                    let is_running = f64::from(tick) * stage.solo.dt < 1.0;
                    tried.tick(if is_running {
                        run.with_jump(jumps)
                    } else {
                        Intent::default()
                    });
                    if tried.solo.motion.mode == Mode::Dead {
                        *stage = tried;
                        return Ok(true);
                    }
                }
                self.spend(WORK_OF_A_TICK * (tried.intents.len() - stage.intents.len()) as u64)?;
            }
        }
        Ok(false)
    }

    /// Returns whether it got there. It stops short where the level has moved it, or has changed in a
    /// way that leaves time to think.
    pub fn travel(
        &mut self,
        stage: &mut GameStage,
        chart: usize,
        destination: Destination,
        is_enough: &dyn Fn(&GameStage) -> bool,
    ) -> Result<bool, Limit> {
        let (course, mut pilot) = (self.atlas.course(chart).clone(), Pilot::new(destination));
        let checkpoint =
            |stage: &GameStage| stage.solo.respawn.map(|(_, memory)| memory.checkpoint);
        let before = (stage.solo.state.flags.clone(), checkpoint(stage));
        let (jumps, was_calm) = (stage.jumps, stage.is_calm());
        pilot.may_die = true;
        course.simulate(|simulator| {
            for _ in 0..simulator.ticks_in(LONGEST_TRIP) {
                let solo = &stage.solo;
                let has_arrived = match destination {
                    Destination::Sensor(sensor) => solo.motion.triggers.contains(&sensor),
                    _ => pilot.status() == Status::Arrived,
                };
                let is_steady = simulator.stance_of(&solo.motion).is_some();
                let has_changed = || {
                    if was_calm {
                        solo.state.flags != before.0 || checkpoint(stage) != before.1
                    } else {
                        stage.is_calm() && !solo.state.has_returning()
                    }
                };
                let is_cut_short = stage.is_over()
                    || stage.jumps != jumps
                    || solo.motion.mode == Mode::Dead
                    || is_steady && has_changed()
                    || is_enough(stage);
                if has_arrived || is_cut_short || pilot.status() == Status::NoWay {
                    return Ok(has_arrived);
                }
                let map = self.atlas.map(chart);
                let intent = pilot.steer(simulator, map, &solo.motion, solo.clock, u64::MAX / 4);
                if pilot.take_request().is_some() && is_steady {
                    self.atlas.map_from(chart, stage, self.poll)?;
                }
                self.spend(std::mem::take(&mut simulator.work))?;
                stage.tick(intent);
            }
            Ok(false)
        })
    }
}

/// For an imagined stage, whose body can come back from each of them.
fn gather(stage: &mut GameStage, all: &[[NodeId; 2]]) {
    for &[sensor, owner] in all {
        for trigger in stage.solo.level.triggers.of(sensor).to_vec() {
            if matches!(&trigger.effect, Effect::Switch(switch) if trigger.owner == owner && switch.work(owner, &mut stage.solo.state))
            {
                stage.note_switched(owner);
            }
        }
    }
    stage.tick(stage.idle_intent());
    wait_out(stage);
}

fn halt(stage: &mut GameStage, platform: NodeId, phase: u8) -> Option<()> {
    let round = round_of(&stage.solo, platform).filter(|_| !stage.stands_on(platform))?;
    let solo = &mut stage.solo;
    let (_, timing) = solo
        .state
        .timings
        .iter_mut()
        .find(|(own, _)| *own == platform)?;
    timing.seconds = round * f64::from(phase) / f64::from(PHASES);
    solo.level.show(&solo.state, &mut solo.world);
    Some(())
}

/// Makes imagined stages alike that differ only in when a platform was started or stopped.
fn forget_details(stage: &mut GameStage) {
    stage.intents.clear();
    for index in 0..stage.solo.state.timings.len() {
        let (platform, timing) = stage.solo.state.timings[index];
        if let Some(phase) = phase_of(&stage.solo, platform, &timing) {
            halt(stage, platform, phase);
        } else if timing.limits.is_none() && !stage.stands_on(platform) {
            let (solo, timing) = (&mut stage.solo, &mut timing.clone());
            (timing.since, timing.seconds) = (0.0, 0.0);
            solo.state.timings[index].1 = *timing;
            solo.level.show(&solo.state, &mut solo.world);
        }
    }
}

fn wait_until(stage: &mut GameStage, is_done: impl Fn(&GameStage) -> bool) {
    let longest = LONGEST_WAIT + stage.time_left().unwrap_or(0.0);
    for _ in 0..(longest / stage.solo.dt) as u32 {
        if is_done(stage) || stage.is_over() {
            return;
        }
        stage.tick(stage.idle_intent());
    }
}

/// Lets all that is running run out, but for a plate that the body holds down.
pub(super) fn wait_out(stage: &mut GameStage) {
    if stage.is_imagined && stage.sliding().next().is_none() {
        for timer in &mut stage.solo.state.timers {
            timer.seconds_left = timer.seconds_left.min(0.0);
        }
        stage.tick(stage.idle_intent());
    }
    let end = stage.solo.clock.now + stage.time_left().unwrap_or(0.0) + 4.0 * stage.solo.dt;
    wait_until(stage, |stage| {
        stage.sliding().next().is_none()
            && (stage.time_left().is_none() || stage.solo.clock.now > end)
    });
}

/// Brings the body to a place, and lets the level follow its flags. False where it is dead for good.
pub(super) fn settle(stage: &mut GameStage) -> bool {
    let nowhere = Destination::Sensor(NodeId::NONE);
    let (mut pilot, map, (mut scratch, mut outcome)) =
        (Pilot::new(nowhere), Map::default(), Default::default());
    // A solid takes two ticks to come back.
    let mut quiet_ticks = 0;
    for _ in 0..(LONGEST_WAIT / stage.solo.dt) as u32 {
        let solo = &stage.solo;
        let (is_dead, buffers) = (solo.motion.mode == Mode::Dead, (&mut scratch, &mut outcome));
        let floor = (solo.fall_limit()).max(solo.rules.height_of(&solo.motion).min(1e9) - 200.0);
        let mut simulator = Simulator::new(&solo.world, &solo.rules, solo.dt, floor, buffers);
        let is_steady = simulator.stance_of(&solo.motion).is_some();
        let is_riding = stage
            .sliding()
            .any(|(platform, _)| stage.stands_on(platform));
        let is_falling = solo
            .state
            .blocks
            .iter()
            .any(|(_, block)| block.is_falling());
        let is_sent = solo.requests.are_pending() || stage.passage.is_some();
        quiet_ticks = if is_riding || is_falling || is_sent {
            0
        } else {
            quiet_ticks + 1
        };
        if stage.is_over() || is_steady && quiet_ticks > 3 {
            return true;
        } else if is_dead && solo.respawn.is_none() {
            return false;
        }
        let intent = if is_steady || is_dead || is_sent {
            stage.idle_intent()
        } else {
            pilot.steer(&mut simulator, &map, &solo.motion, solo.clock, 0)
        };
        stage.tick(intent);
    }
    stage.solo.respawn.is_some() || stage.solo.motion.velocity.length() < 1.0
}
