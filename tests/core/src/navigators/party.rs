//! Several pilots in a bare world, whose bodies block each other as characters do.

use crate::{rooms::random_intent, trial_of};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use surefoot_core::{
    avoidance::{Agent, Traffic},
    geometry::{Convex, Polygon, Shape},
    math::{Vec2, Vec3},
    motor::Scratch,
    plan::{Company, Course, Destination, Pilot, Run, SharedMap, Simulator},
    rules::{Intent, Motion, Outcome, Rules, Surroundings},
    trial::BarePlay,
    world::{Clock, Groups, Marks, Mobility, NodeId, Solid, World},
};
use toml::Table;

/// What a scene's navigators may spend on planning in a second.
const WORK_IN_A_SECOND: f64 = 480_000.0;

pub struct Body {
    pub motion: Motion,
    pub pilot: Option<Pilot>,
    /// Its feet after each tick.
    pub trail: Vec<Vec3>,
    pub intent: Intent,
    /// The length of its trail when it was last at the end of a trip.
    pub rested_at: usize,
    rules: Rules,
}

pub struct Party {
    pub bodies: Vec<Body>,
    pub world: World,
    pub rules: Rules,
    pub clock: Clock,
    pub dt: f64,
    pub shared: SharedMap,
    traffic: Traffic,
    work_left: i64,
    scratch: Scratch,
    outcome: Outcome,
}

impl Party {
    /// With the solids and the settings of a trial, and no bodies.
    pub fn among(trial: &Table) -> Self {
        let mut level = trial.clone();
        level.remove("input");
        level.remove("npc");
        let file = trial_of(&level);
        let play = BarePlay::start(&file).unwrap();
        let (world, rules, clock) = (play.world.clone(), play.rules.clone(), play.clock);
        let dt = f64::from((1.0 / file.tick_rate) as f32);
        Self {
            shared: SharedMap::new(Course::in_play(&world, &rules, dt, clock, f64::MIN)),
            bodies: Vec::new(),
            traffic: Traffic::default(),
            work_left: 0,
            scratch: Scratch::default(),
            outcome: Outcome::default(),
            world,
            rules,
            clock,
            dt,
        }
    }

    /// With no `place` to go to, it stands for a player.
    pub fn add(&mut self, feet: Vec3, place: Option<Vec3>) -> &mut Body {
        let (mut rules, hull) = (self.rules.clone(), self.rules.hull);
        let id = NodeId {
            index: 50_000 + self.bodies.len() as u32,
            generation: 1,
        };
        rules.filter.own_body = id;
        let mut motion = Motion::at(feet, if hull.is_2d { Vec3::X } else { Vec3::Z });
        rules.stand_up(&mut motion, &self.world, self.clock);
        let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)];
        let shape = if hull.is_2d {
            Convex::Polygon(Polygon::new(
                &corners.map(|(x, y)| Vec2::new(x * hull.radius, y * hull.height)),
            ))
        } else {
            Convex::Rod {
                ends: [hull.radius, hull.height - hull.radius].map(|y| Vec3::Y * y),
                radius: hull.radius,
            }
        };
        self.world.put(Solid {
            collider: id,
            body: id,
            shape: Shape::Convex(shape),
            pose: motion.pose(),
            mobility: Mobility::Character { carry: Vec3::ZERO },
            groups: Groups::ALL,
            marks: Marks::default(),
            is_2d: hull.is_2d,
        });
        self.bodies.push(Body {
            motion,
            pilot: place.map(|at| Pilot::new(Destination::Point { at, within: 0.25 })),
            trail: Vec::new(),
            rested_at: 0,
            intent: Intent::default(),
            rules,
        });
        self.bodies.last_mut().unwrap()
    }

    /// Up to so many places, well apart, at which random input has left a body standing.
    pub fn places_of_random_play(
        &self,
        start: Vec3,
        count: usize,
        random: &mut ChaCha8Rng,
    ) -> Vec<Vec3> {
        self.shared.course().simulate(|simulator| {
            let (mut places, hull) = (Vec::<Vec3>::new(), self.rules.hull);
            for _ in 0..40 * count {
                let from = places.choose(random).copied().unwrap_or(start);
                let mut run = Run::new(Motion::at(from, Vec3::X), self.clock);
                let is_alive =
                    simulator.hold(&mut run, random_intent(random), simulator.ticks_in(1.5))
                        && simulator.hold(&mut run, Intent::default(), simulator.ticks_in(1.5));
                let is_new = places
                    .iter()
                    .all(|place| place.distance(run.feet()) > hull.height);
                if is_alive && is_new && simulator.is_standing(&run) && places.len() < count {
                    places.push(run.feet());
                }
            }
            places
        })
    }

    pub fn play(&mut self, seconds: f64) {
        (0..(seconds / self.dt).round() as u32).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        let (dt, clock) = (self.dt, self.clock.advanced(self.dt));
        self.clock = clock;
        for body in &mut self.bodies {
            let around = Surroundings {
                world: &self.world,
                clock,
                dt,
            };
            body.rules.tick(
                &mut body.motion,
                &body.intent,
                around,
                &mut self.scratch,
                &mut self.outcome,
            );
            self.world
                .place_character(body.rules.filter.own_body, body.motion.pose());
            body.trail.push(body.motion.feet);
        }
        self.traffic
            .renew((0..).zip(&self.bodies).map(|(id, body)| {
                Agent::new(
                    id,
                    &body.rules,
                    &body.motion,
                    body.pilot.as_ref().map(Pilot::signal),
                    dt,
                )
            }));
        self.shared.tick(dt);
        self.work_left = self.work_left.min(0) + (WORK_IN_A_SECOND * dt) as i64;
        for (id, body) in (0..).zip(&mut self.bodies) {
            let Some(pilot) = &mut body.pilot else {
                continue;
            };
            let (floor, buffers) = (
                self.shared.course().floor,
                (&mut self.scratch, &mut self.outcome),
            );
            let mut simulator = Simulator::new(&self.world, &body.rules, dt, floor, buffers);
            simulator.may_push = true;
            let (company, budget) = (
                Company {
                    traffic: &self.traffic,
                    id,
                },
                self.work_left.max(0) as u64,
            );
            body.intent = pilot.steer_among(
                Some(company),
                &mut simulator,
                self.shared.map(),
                (&body.motion, clock),
                budget,
            );
            self.work_left -= simulator.work as i64;
            pilot
                .take_request()
                .into_iter()
                .for_each(|request| self.shared.ask(request));
        }
    }

    /// The first time at which two bodies overlap, or one turns back on three ticks running.
    pub fn first_fault(&self) -> Option<String> {
        let hull = self.rules.hull;
        let overlap = |offset: Vec3| {
            let (across, width) = (offset.with_y(0.0).length(), 2.0 * hull.radius);
            let rise = (offset.y.abs() - (hull.height - width)).max(0.0);
            let apart = if hull.is_2d {
                across.max(rise)
            } else {
                across.hypot(rise)
            };
            apart < width - 0.02
        };
        let time = |tick: usize| (tick + 1) as f64 * self.dt;
        for (number, body) in self.bodies.iter().enumerate() {
            let turns_back = |at: &[Vec3]| (at[1] - at[0]).dot(at[2] - at[1]) < -1e-5;
            if let Some(tick) = body
                .trail
                .windows(5)
                .position(|at| at.windows(3).all(turns_back))
            {
                return Some(format!("body {number} shakes at {:.2} s", time(tick)));
            }
            for (earlier, other) in self.bodies[..number].iter().enumerate() {
                let mut offsets = body
                    .trail
                    .iter()
                    .zip(&other.trail)
                    .map(|(one, other)| *one - *other);
                if let Some(tick) = offsets.position(overlap) {
                    return Some(format!(
                        "bodies {earlier} and {number} overlap at {:.2} s",
                        time(tick)
                    ));
                }
            }
        }
        None
    }
}
