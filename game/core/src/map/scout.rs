//! Plays all that is worth trying from one place, and notes where each try ends. What it finds
//! depends on nothing but that place, so any number of scouts may work at once.

use super::{
    course::Platform,
    flights::{AirKey, Flight},
    open_ground::OpenTiles,
    place::{at_rest, Key, Part},
    Manoeuvre, Place, Player, Run, Spot, Stance, Walk, WalkEnd, Way,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    rules::{Motion, MoveKind},
    world::NodeId,
};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::{collections::VecDeque, sync::Arc};

/// The most work that one place gets at a first look, and at a closer one.
const MOST_WORK: [u64; 2] = [150_000, 400_000];
/// What is added to the cost of any move but a walk, in seconds, and to one that only a closer look found.
const COST_OF_A_JUMP: f64 = 0.8;
const COST_OF_A_FEAT: f64 = 4.0;
/// The same, to a jump that lands on the very edge.
const COST_OF_A_NEAR_THING: f64 = 2.0;

/// A place that a try has ended at.
pub(crate) struct Arrival {
    pub(super) key: Key,
    pub spot: Spot,
    pub stance: Stance,
    pub(super) half_width: f64,
    pub(super) motion: Motion,
    pub way: Way,
    pub cost: f32,
    pub(super) period: f32,
}

impl Arrival {
    pub(super) fn place(&self) -> Place {
        Place {
            key: self.key,
            spot: self.spot,
            stance: self.stance,
            half_width: self.half_width,
            motion: Arc::new(at_rest(&self.motion, self.stance)),
        }
    }
}

/// All that a scout has found from one place.
#[derive(Default)]
pub(crate) struct Findings {
    /// The easiest way to each.
    pub arrivals: Vec<Arrival>,
    /// Each sensor entered, with the move, its cost and its platforms' period.
    pub entries: Vec<(NodeId, Arc<Manoeuvre>, f32, f32)>,
    pub(super) has_died: bool,
    /// A closer look would try more.
    pub(super) has_more: bool,
    /// A walk from it has been stopped.
    pub(super) is_at_brink: bool,
    pub(super) work: u64,
}

pub(crate) struct Scout<'a, 'p> {
    pub(super) player: &'p mut Player<'a>,
    pub(super) platforms: &'a [Platform],
    pub(super) tiles: &'p mut OpenTiles,
    pub(super) is_thorough: bool,
    /// The buttons of the moves that change running and jumping, and of those that take the body.
    pub(super) modifiers: SmallVec<[&'static str; 4]>,
    pub(super) actions: SmallVec<[&'static str; 4]>,
    /// Where the tries start, and when.
    pub(super) origin: (Spot, Vec3, f64),
    pub(super) flights: VecDeque<Flight>,
    pub(super) seen: FxHashSet<AirKey>,
    pub(super) found: Findings,
    /// The feet where the latest tries have ended, and whether on the ground.
    pub(super) landings: Vec<(Vec3, bool)>,
    /// A flight that falls under this height is given up.
    pub(super) hopeless_under: f64,
    own_key: Option<Key>,
    last_work: u64,
}

impl<'a, 'p> Scout<'a, 'p> {
    pub(super) fn new(
        player: &'p mut Player<'a>,
        platforms: &'a [Platform],
        tiles: &'p mut OpenTiles,
        is_thorough: bool,
    ) -> Self {
        let buttons_of = |is_modifier: bool| {
            let moves = player
                .rules
                .moves
                .infos()
                .filter(|info| (info.kind == MoveKind::Modifies) == is_modifier);
            let buttons = moves
                .flat_map(|info| info.buttons)
                .filter(|button| button.name != "jump");
            let mut names: SmallVec<[_; 4]> = buttons.map(|button| button.name).collect();
            names.sort_unstable();
            names.dedup();
            names
        };
        Self {
            modifiers: buttons_of(true),
            actions: buttons_of(false),
            last_work: player.work + MOST_WORK[usize::from(is_thorough)],
            player,
            platforms,
            tiles,
            is_thorough,
            origin: Default::default(),
            flights: VecDeque::new(),
            seen: FxHashSet::default(),
            found: Findings::default(),
            own_key: None,
            landings: Vec::new(),
            hopeless_under: f64::MIN,
        }
    }

    /// From a body as it is now, which need not be at a place.
    pub fn from_run(player: &mut Player, run: &Run) -> Findings {
        let mut tiles = OpenTiles::default();
        let mut scout = Scout::new(player, &[], &mut tiles, false);
        if let Some(stance) = scout.player.stance_of(&run.motion) {
            scout.try_all(Run::new(run.motion.clone(), run.clock), stance);
        }
        scout.found
    }

    /// From a place, at each moment that matters there. `time` serves where none does.
    pub(super) fn explore(mut self, place: &Place, time: f64) -> Findings {
        let work_before = self.player.work;
        self.own_key = Some(place.key);
        if let Part::Tile(side) = place.key.part {
            self.cross_tile(place, side);
        } else {
            let run = place.run_at(self.player, time);
            for moment in self.moments(place, time) {
                self.try_all(place.run_at(self.player, moment), place.stance);
            }
            if self.found.has_more || self.found.is_at_brink {
                self.board_platforms(place, run);
            }
        }
        self.found.work = self.player.work - work_before + 20 * self.found.arrivals.len() as u64;
        self.found
    }

    fn try_all(&mut self, run: Run, stance: Stance) {
        self.start_from(&run);
        if stance == Stance::Standing {
            let is_cramped = self.own_key.is_some_and(|key| key.part != Part::Middle);
            self.try_ground(&run, is_cramped);
        } else {
            self.try_hold(&run, stance);
        }
        self.fly_all();
    }

    pub(super) fn start_from(&mut self, run: &Run) {
        self.origin = (self.player.spot_of(run), run.feet(), run.clock.now);
        self.seen.clear();
    }

    pub(super) fn is_spent(&self) -> bool {
        self.player.work > self.last_work
    }

    /// The place of a body that can stay where it is, and whether it walked on to get there.
    pub(super) fn settle(&mut self, run: &Run, stance: Stance) -> (Arrival, bool) {
        let spot = self.player.spot_of(run);
        if stance != Stance::Standing {
            return (self.arrival(run, spot, stance, Part::Hold(stance)), false);
        }
        let (scale, is_2d) = (self.player.scale, self.player.is_2d());
        let middle = spot.moved_to(scale.lattice_point(spot.at_start, [0, 0], is_2d));
        let mut on = Run::new(at_rest(&run.motion, stance), run.clock);
        if self.player.walk(&mut on, Walk::to(middle)) == WalkEnd::Arrived && self.is_on(&on, spot)
        {
            return (self.at_middle(&on, middle), true);
        }
        (
            self.arrival(
                run,
                spot,
                stance,
                Part::side_of(&scale, spot.at_start, is_2d),
            ),
            false,
        )
    }

    /// Whether a body is on the same platform as a spot, or as little on any.
    pub(super) fn is_on(&self, run: &Run, spot: Spot) -> bool {
        self.player.spot_of(run).body(self.player.world) == spot.body(self.player.world)
    }

    /// For a body that has walked to a point of the lattice.
    pub(super) fn at_middle(&mut self, run: &Run, middle: Spot) -> Arrival {
        let spot = self.player.spot_of(run);
        let middle = middle.moved_to(middle.at_start.with_y(spot.at_start.y));
        self.open_tile(run, middle).unwrap_or_else(|| Arrival {
            spot,
            ..self.arrival(run, middle, Stance::Standing, Part::Middle)
        })
    }

    pub(super) fn arrival(&self, run: &Run, spot: Spot, stance: Stance, part: Part) -> Arrival {
        Arrival {
            key: Key::of(self.player.world, &self.player.scale, spot, part),
            spot,
            stance,
            half_width: 0.0,
            motion: run.motion.clone(),
            way: Way::Walk,
            cost: 0.0,
            period: 0.0,
        }
    }

    /// Notes a walk, which went by `corner` if it has one.
    pub(super) fn note_walk(&mut self, arrival: Arrival, corner: Option<Spot>) {
        let (from, to) = (self.origin.0, arrival.spot);
        let by = corner.unwrap_or(from).at_start;
        let length = from.at_start.distance(by) + by.distance(to.at_start);
        let is_cramped = matches!(arrival.key.part, Part::Side(_));
        let seconds = (length + f64::from(is_cramped) * self.player.scale.cell)
            / self.player.rules.mover.top_speed();
        let period = if from.platform == NodeId::NONE && arrival.half_width == 0.0 {
            self.period_near(to, to.at_start)
        } else {
            0.0
        };
        self.keep(Arrival {
            way: corner.map_or(Way::Walk, Way::WalkBy),
            cost: seconds as f32 + 0.1 * period.min(10.0),
            period,
            ..arrival
        });
    }

    /// Notes any other move that has ended where the body can stay.
    pub(super) fn note_landing(&mut self, mut run: Run) {
        self.note_entries(&run);
        self.landings
            .push((run.feet(), run.motion.mode.is_grounded()));
        if run
            .take_off
            .is_some_and(|(take_off, _)| self.has_only_just_cleared(&run, take_off))
        {
            run.penalty += COST_OF_A_NEAR_THING;
        }
        let manoeuvre = self.manoeuvre_of(&run);
        let (cost, period) = self.cost_of(&run, manoeuvre.landing);
        if let Some(stance) = self.player.loosen_stick(&mut run) {
            let (arrival, _) = self.settle(&run, stance);
            let rest = arrival.spot.at_start.distance(manoeuvre.landing.at_start);
            self.keep(Arrival {
                way: Way::Play(Arc::new(manoeuvre)),
                cost: cost + (rest / self.player.rules.mover.top_speed()) as f32,
                period,
                ..arrival
            });
        }
    }

    /// Whether a body would have had no ground, had it come down a little sooner.
    fn has_only_just_cleared(&mut self, run: &Run, take_off: Spot) -> bool {
        let (cell, hull) = (self.player.scale.cell, self.player.rules.hull);
        let way = horizontal(run.feet() - take_off.at(self.player.world, run.clock.now));
        let sooner = hull.centre(run.feet() - way.normalize_or_zero() * (0.5 * cell));
        run.motion.mode.is_grounded()
            && way.length() > 2.0 * cell
            && self
                .player
                .surface_under(sooner, hull.height, run.clock)
                .is_none()
    }

    pub(super) fn note_entries(&mut self, run: &Run) {
        for &sensor in &run.entered {
            let manoeuvre = self.manoeuvre_of(run);
            let (cost, period) = self.cost_of(run, manoeuvre.landing);
            // Entering it and living is better than any way that is fatal.
            let cost = cost
                + if self.player.stance_of(&run.motion).is_some() {
                    0.0
                } else {
                    60.0
                };
            let entries = &mut self.found.entries;
            if !entries
                .iter()
                .any(|entry| entry.0 == sensor && entry.2 <= cost)
            {
                entries.retain(|entry| entry.0 != sensor);
                entries.push((sensor, Arc::new(manoeuvre), cost, period));
            }
        }
    }

    fn manoeuvre_of(&self, run: &Run) -> Manoeuvre {
        Manoeuvre {
            steps: run.steps.as_slice().into(),
            take_off: run.take_off,
            landing: self.player.spot_of(run),
            start_time: self.origin.2,
            seconds: run.clock.now - self.origin.2,
        }
    }

    fn cost_of(&self, run: &Run, landing: Spot) -> (f32, f32) {
        let seconds = run.clock.now - self.origin.2;
        let is_jump = run
            .steps
            .iter()
            .any(|step| step.intent.jump_pressed || step.intent.pressed != Default::default());
        let changes = run
            .steps
            .iter()
            .filter(|step| step.intent.jump_pressed)
            .count()
            .saturating_sub(1);
        let extra = f64::from(is_jump) * (COST_OF_A_JUMP + 0.5 * seconds)
            + 0.5 * changes as f64
            + f64::from(self.is_thorough) * COST_OF_A_FEAT;
        let period = self.period_near(landing, run.feet());
        let is_ride = landing.platform != NodeId::NONE && self.is_on(run, self.origin.0);
        let wait = if is_ride { 0.0 } else { 0.3 * period };
        ((seconds + extra + run.penalty + 0.05) as f32 + wait, period)
    }

    /// The longest round of the platforms that a move from the origin may meet.
    fn period_near(&self, landing: Spot, feet: Vec3) -> f32 {
        let hull = self.player.rules.hull;
        let way = hull
            .bounds(self.origin.1)
            .union(&hull.bounds(feet))
            .grown(hull.radius);
        let is_flight = self.origin.1.distance(feet) > 2.0 * self.player.scale.cell;
        let way: Bounds =
            way.swept(Vec3::Y * (f64::from(is_flight) * self.player.scale.jump_height));
        let ridden = [self.origin.0.platform, landing.platform];
        let near = self.platforms.iter().filter(|platform| {
            ridden.contains(&platform.collider) || platform.envelope.meets(&way)
        });
        near.map(|platform| platform.period).fold(0.0, f64::max) as f32
    }

    pub(super) fn keep(&mut self, arrival: Arrival) {
        if Some(arrival.key) == self.own_key {
            return;
        }
        match self
            .found
            .arrivals
            .iter_mut()
            .find(|known| known.key == arrival.key)
        {
            Some(known) if arrival.cost < known.cost => *known = arrival,
            Some(_) => {}
            None => self.found.arrivals.push(arrival),
        }
    }
}
