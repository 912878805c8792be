//! Several pilots in a bare world, whose bodies block each other as characters do.

use crate::{rooms::random_intent, trial_of};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use surefoot_core::{
    avoidance::{Agent, Traffic},
    geometry::{Convex, Hull, Polygon, Shape},
    level::is_deadly,
    math::{Vec2, Vec3},
    motor::Scratch,
    plan::{
        Company, Course, Destination, Dispatcher, Helm, Pilot, Run, SharedMap, Simulator, Status,
    },
    rules::{Intent, Motion, Outcome, Rules, Surroundings},
    trial::BarePlay,
    world::{Clock, Groups, Marks, Mobility, NodeId, Solid, World},
};
use toml::Table;

pub struct Body {
    pub motion: Motion,
    pub pilot: Option<Pilot>,
    /// Its feet after each tick.
    pub trail: Vec<Vec3>,
    /// From those to the top of its head.
    spines: Vec<Vec3>,
    pub intent: Intent,
    /// When it first died, and where.
    pub death: Option<(f64, Vec3)>,
    rules: Rules,
}

impl Body {
    pub fn status(&self) -> Option<Status> {
        self.pilot.as_ref().map(Pilot::status)
    }
}

pub struct Party {
    pub bodies: Vec<Body>,
    pub world: World,
    pub rules: Rules,
    pub clock: Clock,
    pub dt: f64,
    pub shared: SharedMap,
    pub dispatcher: Dispatcher,
    traffic: Traffic,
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
        let dt = f64::from((1.0 / file.tick_rate) as f32);
        Self::on(&Course::new(
            play.world.clone(),
            &play.rules,
            dt,
            play.clock,
            f64::MIN,
        ))
    }

    pub fn on(course: &Course) -> Self {
        let (world, rules) = (course.world.clone(), course.rules.clone());
        let (clock, dt) = (course.clock, course.dt);
        Self {
            shared: SharedMap::new(Course::in_play(
                &world,
                &rules,
                dt,
                clock,
                course.fall_limit,
            )),
            bodies: Vec::new(),
            traffic: Traffic::default(),
            dispatcher: Dispatcher::default(),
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
            spines: Vec::new(),
            death: None,
            intent: Intent::default(),
            rules,
        });
        self.bodies.last_mut().unwrap()
    }

    /// The same, with the whole map made from there, as `maps_at_start` has it.
    pub fn add_mapped(&mut self, feet: Vec3, place: Vec3) {
        let motion = self.add(feet, Some(place)).motion.clone();
        self.shared.map_all_from(Run::new(motion, self.clock));
    }

    /// Up to so many places, well apart, at which random input has left a body standing. Each try goes
    /// on from where an earlier one ended, on a ladder too, and most from where few have started.
    pub fn places_of_random_play(
        &self,
        start: Vec3,
        count: usize,
        random: &mut ChaCha8Rng,
    ) -> Vec<Vec3> {
        let mut first = Run::new(Motion::at(start, Vec3::X), self.clock);
        self.rules
            .stand_up(&mut first.motion, &self.world, self.clock);
        let (mut places, mut reached) = (Vec::new(), vec![(first, 0)]);
        self.shared.course().simulate(|simulator| {
            for _ in 0..600 * count {
                let some = [(); 6].map(|()| random.random_range(0..reached.len()));
                let index = some.into_iter().min_by_key(|at| reached[*at].1).unwrap();
                reached[index].1 += 1;
                let mut run = reached[index].0.afresh();
                let is_new = |run: &Run, reached: &[(Run, u32)]| {
                    let is_far = |(other, _): &(Run, u32)| {
                        other.feet().distance(run.feet()) > self.rules.hull.height
                    };
                    reached.iter().all(is_far)
                };
                let is_kept = play_at_random(simulator, &mut run, random)
                    && is_new(&run, &reached)
                    && simulator.hold(&mut run, Intent::default(), simulator.ticks_in(1.5))
                    && simulator.stance_of(&run.motion).is_some()
                    && is_new(&run, &reached);
                let ground = run.motion.mode.carrier().and_then(|id| self.world.get(id));
                if !is_kept
                    || ground.is_some_and(|solid| !matches!(solid.mobility, Mobility::Fixed))
                {
                    continue;
                }
                if simulator.is_standing(&run) {
                    places.push(run.feet());
                }
                if places.len() == count {
                    break;
                }
                reached.push((run, 0));
            }
        });
        places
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
            body.spines
                .push(body.motion.tilt.up() * body.rules.hull_of(&body.motion).height);
            let floor = self.shared.course().floor;
            if body.motion.is_crushed || is_deadly(&body.rules, &body.motion, &self.world, floor) {
                body.death.get_or_insert((clock.now, body.motion.feet));
            }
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
        self.shared.tick(dt, true);
        let (map, floor, traffic) = (self.shared.map(), self.shared.course().floor, &self.traffic);
        let mut helms = Vec::from_iter((0..).zip(&mut self.bodies).filter_map(|(id, body)| {
            Some(Helm {
                pilot: body.pilot.as_mut()?,
                rules: &body.rules,
                motion: &body.motion,
                neighbourhood: None,
                map,
                floor,
                company: Some(Company { traffic, id }),
            })
        }));
        let world = &self.world;
        let intents = self
            .dispatcher
            .steer(&mut helms, Surroundings { world, clock, dt });
        let steered = self
            .bodies
            .iter_mut()
            .filter_map(|body| Some((body.pilot.as_mut()?, &mut body.intent)));
        for ((pilot, own), intent) in steered.zip(intents) {
            *own = intent;
            self.shared.serve(pilot);
        }
    }

    pub fn first_fault(&self) -> Option<String> {
        self.faults().into_iter().next()
    }

    /// The first time at which each body dies, overlaps another, or turns back on three ticks running.
    pub fn faults(&self) -> Vec<String> {
        let (hull, mut faults) = (self.rules.hull, Vec::new());
        let time = |tick: usize| (tick + 1) as f64 * self.dt;
        for (number, body) in self.bodies.iter().enumerate() {
            if let Some((time, at)) = body.death {
                faults.push(format!("body {number} dies at {time:.2} s, at {at:.1}"));
            }
            let turns_back = |at: &[Vec3]| (at[1] - at[0]).dot(at[2] - at[1]) < -1e-5;
            let shakes = |at: &[Vec3]| at.windows(3).all(turns_back);
            if let Some(tick) = body.trail.windows(5).position(shakes) {
                let at = body.trail[tick];
                faults.push(format!(
                    "body {number} shakes at {:.2} s, at {at:.1}",
                    time(tick)
                ));
            }
            for (earlier, other) in self.bodies[..number].iter().enumerate() {
                let overlap = |tick: &usize| {
                    body.trail[*tick].distance(other.trail[*tick]) < 2.0 * hull.height
                        && gap_between([body, other], *tick, hull) < -0.02
                };
                if let Some(tick) = (0..body.trail.len()).find(overlap) {
                    let (time, at) = (time(tick), body.trail[tick]);
                    faults.push(format!(
                        "bodies {earlier} and {number} overlap at {time:.2} s, at {at:.1}"
                    ));
                }
            }
        }
        faults
    }
}

/// A few random inputs, and none until the body has a hold. False if it dies.
fn play_at_random(simulator: &mut Simulator, run: &mut Run, random: &mut ChaCha8Rng) -> bool {
    let infos = simulator.rules.moves.infos();
    let buttons =
        Vec::from_iter(infos.flat_map(|info| info.buttons.iter().map(|button| button.name)));
    let is_alive = (0..random.random_range(1..=3)).all(|_| {
        let held = Vec::from_iter(buttons.iter().filter(|_| random.random_bool(0.2)));
        let press = |intent: Intent, name: &&'static str| intent.with_button(name, true);
        let intent = held.into_iter().fold(random_intent(random), press);
        let intent = intent.following(Intent::default());
        let ticks = simulator.ticks_in(random.random_range(0.1..1.2));
        let later = if random.random_bool(0.5) {
            intent
        } else {
            intent.without_presses()
        };
        simulator.hold(run, intent, 1) && simulator.hold(run, later, ticks)
    });
    let mut falling = 0..simulator.ticks_in(3.0);
    is_alive
        && falling.all(|_| {
            simulator.stance_of(&run.motion).is_some() || simulator.hold(run, Intent::default(), 1)
        })
}

/// Between two bodies after a tick. A box that is turned is judged by the capsule inside it.
fn gap_between(bodies: [&Body; 2], tick: usize, hull: Hull) -> f64 {
    let [one, other] = bodies.map(|body| {
        let (feet, spine) = (body.trail[tick], body.spines[tick]);
        let inset = spine.normalize() * hull.radius.min(0.5 * spine.length());
        [feet + inset, feet + spine - inset]
    });
    let from_other = |point: Vec3| {
        let axis = other[1] - other[0];
        let share = (point - other[0]).dot(axis) / axis.length_squared().max(1e-12);
        point.distance(other[0] + axis * share.clamp(0.0, 1.0))
    };
    let along = (0..=16).map(|index| one[0].lerp(one[1], f64::from(index) / 16.0));
    along.map(from_other).fold(f64::MAX, f64::min) - 2.0 * hull.radius
}
