//! What is tried from standing: a walk each way, and jumps only where one meets an edge or a wall,
//! or something is overhead.

use super::{flights::Flight, Fate, Run, Scout, Spot, Stance, Steer, Walk, WalkEnd};
use crate::{
    geometry::{Bounds, Hull},
    math::{horizontal, Vec3},
    portable::sin_cos,
    rules::{Intent, Mode},
};
use smallvec::SmallVec;
use std::f64::consts::TAU;

const AROUND: [[i32; 2]; 8] = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
];
/// The headings of a closer look.
pub(super) const FINE_HEADINGS: u32 = 24;
/// What is held against a jump after the edge, in seconds.
pub(super) const COST_OF_A_LATE_JUMP: f64 = 5.0;

type Headings = SmallVec<[Vec3; 12]>;

impl Scout<'_, '_> {
    /// Horizontal unit vectors, all round.
    pub(super) fn headings(&self, count: u32) -> impl Iterator<Item = Vec3> + use<> {
        let count = if self.player.is_2d() { 2 } else { count };
        (0..count).map(move |index| {
            let (sin, cos) = sin_cos(TAU * f64::from(index) / f64::from(count));
            Vec3::new(cos, 0.0, sin)
        })
    }

    pub(super) fn try_ground(&mut self, run: &Run, is_cramped: bool) {
        let (spot, is_2d) = (self.origin.0, self.player.is_2d());
        let (mut stopped, mut has_way_out) = (SmallVec::<[_; 8]>::new(), false);
        for offset in &AROUND[..if is_2d { 2 } else { 8 }] {
            let aim = spot.moved_to(
                self.player
                    .scale
                    .lattice_point(spot.at_start, *offset, is_2d),
            );
            match self.try_walk(run, Walk::to(aim)) {
                (_, WalkEnd::Arrived) => has_way_out = true,
                (at, end) => stopped.push((aim, at, end)),
            }
        }
        // By a wall or an edge, the next place has tried the same with a better run-up.
        let has_edge = stopped
            .iter()
            .any(|(.., end)| matches!(end, WalkEnd::Brink(_)));
        let [x, _, z] = self.player.scale.cell_of(spot.at_start);
        // Along a plain wall, a closer look from every place would find the same.
        self.found.has_more |=
            has_edge || !stopped.is_empty() && (!has_way_out || !is_cramped && (x + z) % 3 == 0);
        if is_cramped && has_way_out && !is_2d && !self.is_thorough {
            return;
        }
        let mut ways = Headings::new();
        for (aim, at, end) in &stopped {
            ways.push(
                horizontal(aim.at(self.player.world, run.clock.now) - run.feet())
                    .normalize_or_zero(),
            );
            self.try_brink(run, Walk::to(*aim), at.clone(), *end);
        }
        // Straight out over an edge is the furthest.
        let outward = stopped
            .iter()
            .filter_map(|(_, at, end)| match (at.motion.mode, end) {
                (Mode::Ground(ground), WalkEnd::Brink(_)) if !is_2d => {
                    horizontal(ground.normal).try_normalize()
                }
                _ => None,
            });
        let fine =
            self.headings(FINE_HEADINGS * u32::from(self.is_thorough && !stopped.is_empty()));
        for way in outward.chain(fine) {
            if ways.iter().all(|tried| tried.dot(way) < 0.995) {
                ways.push(way);
                let ahead = run.feet() + way * (1.5 * self.player.scale.cell);
                let walk = Walk::to(Spot::on(
                    self.player.world,
                    Some(spot.platform),
                    ahead,
                    run.clock.now,
                ));
                let mut at = run.clone();
                let end = self.player.walk(&mut at, walk);
                self.try_brink(run, walk, at, end);
            }
        }
        self.try_overhead(run);
        self.found.is_at_brink |= !stopped.is_empty();
        if has_edge || self.is_thorough && !stopped.is_empty() {
            self.fly_all();
            self.aim_at_perches(run);
        }
    }

    /// Walks toward a point of the lattice, and notes where that gets to.
    fn try_walk(&mut self, start: &Run, walk: Walk) -> (Run, WalkEnd) {
        let mut run = start.clone();
        let end = self.player.walk(&mut run, walk);
        let (spot, cell) = (self.player.spot_of(&run), self.player.scale.cell);
        let has_moved = run.feet().distance(start.feet()) > 0.25 * cell;
        if !self.is_on(&run, walk.aim) || walk.buttons != Intent::default() {
            if has_moved {
                self.note_landing(run.clone());
            }
            return (run, end);
        }
        self.note_entries(&run);
        if end == WalkEnd::Arrived {
            let arrival = self.at_middle(&run, walk.aim);
            let entrance = (arrival.half_width > 0.0).then_some(spot);
            self.note_walk(arrival, entrance);
        } else if has_moved {
            let (arrival, has_walked_on) = self.settle(&run, Stance::Standing);
            self.note_walk(arrival, has_walked_on.then_some(spot));
        }
        (run, end)
    }

    /// Goes on from where a walk from `start` has been stopped.
    fn try_brink(&mut self, start: &Run, walk: Walk, at: Run, end: WalkEnd) {
        if end == WalkEnd::Arrived {
            return;
        }
        let is_full = self.is_thorough || self.player.is_2d();
        match end {
            _ if is_full => self.take_off(at, end),
            WalkEnd::Brink(stick) => return self.try_edge(start, walk, at, stick),
            _ => {
                let mut at = at;
                self.player.mark_take_off(&mut at);
                let jump = Steer::Hold(at.last_intent()).pressing("jump");
                self.fly_once(at, jump, 0);
            }
        }
        for button in self.modifiers.clone() {
            let walk = Walk {
                buttons: Intent::default().with_button(button, true),
                ..walk
            };
            let (at, with_button) = self.try_walk(start, walk);
            if matches!(with_button, WalkEnd::Brink(_)) && is_full {
                self.take_off(at, with_button);
            } else if let WalkEnd::Brink(stick) = with_button {
                self.launch(at, Steer::Hold(stick));
            } else if with_button != WalkEnd::Arrived && self.is_thorough {
                // It may fit through a hole in the wall, and needs no change in the air for that.
                let mut at = at;
                self.player.mark_take_off(&mut at);
                let flight =
                    self.flight(at.clone(), Steer::Hold(at.last_intent()).pressing("jump"));
                self.flights.push_back(Flight {
                    changes: 0,
                    ..flight
                });
            }
        }
    }

    fn take_off(&mut self, mut run: Run, end: WalkEnd) {
        self.player.mark_take_off(&mut run);
        let stick = match end {
            WalkEnd::Brink(stick) => stick,
            _ => run.last_intent(),
        };
        let steer = Steer::Hold(stick);
        let mut next = run.clone();
        let fate = self.player.tick(&mut next, stick);
        let is_edge = fate == Fate::Alive && next.motion.mode.is_airborne();
        if matches!(end, WalkEnd::Brink(_)) {
            self.launch(run.clone(), steer);
        }
        self.jump(run.clone(), steer);
        if let Some(late) = self.player.run_past_edge(&run, stick).filter(|_| is_edge) {
            let penalty = COST_OF_A_LATE_JUMP;
            self.launch(Run { penalty, ..late }, steer.pressing("jump"));
        }
        if self.is_thorough && !is_edge {
            let height = self.player.scale.jump_height;
            self.rise_then_go(&run, stick, run.feet().y + 0.8 * height);
        }
        self.try_actions(&run, stick);
    }

    /// A full jump and, where more is tried, a hop.
    pub(super) fn jump(&mut self, run: Run, steer: Steer) {
        if self.is_thorough || self.player.is_2d() {
            self.launch(run.clone(), steer.map(|intent| intent.with_press("jump")));
        }
        self.launch(run, steer.pressing("jump"));
    }

    /// Starts each move that has a button, along `stick` and, in 2D, upward.
    pub(super) fn try_actions(&mut self, run: &Run, stick: Intent) {
        for button in self.actions.clone() {
            for steer in self.aims(Steer::Hold(stick)) {
                let flight = self.flight(run.clone(), steer.pressing(button));
                self.flights.push_back(Flight {
                    must_start_move: true,
                    ..flight
                });
            }
        }
    }

    /// Jumps straight up, and pushes the stick once the feet are at `height`.
    fn rise_then_go(&mut self, run: &Run, stick: Intent, height: f64) {
        let (mut run, mut rising) = (
            run.clone(),
            Intent::default()
                .with_camera_yaw(stick.camera_yaw)
                .with_jump(true)
                .with_press("jump"),
        );
        self.player.mark_take_off(&mut run);
        while run.feet().y < height && (rising.jump_pressed || run.motion.momentum.y > 0.0) {
            if !self.player.hold(&mut run, rising, 1) || self.is_spent() {
                return;
            }
            rising = rising.without_presses();
        }
        let steer = Steer::Hold(stick.with_jump(true));
        let steer = if rising.jump_pressed {
            steer.pressing("jump")
        } else {
            steer
        };
        self.fly_once(
            run,
            steer,
            u8::from(self.is_thorough || self.player.is_2d()),
        );
    }

    /// Jumps for what no walk runs into: a platform that floats, or a ladder that hangs.
    fn try_overhead(&mut self, start: &Run) {
        let (hull, scale, is_2d) = (
            self.player.rules.hull,
            self.player.scale,
            self.player.is_2d(),
        );
        let (feet, mut run) = (start.feet(), start.clone());
        self.player.mark_take_off(&mut run);
        let half = Vec3::new(1.0, 0.0, 1.0) * (1.5 * scale.cell + hull.radius);
        let slab = Bounds::of([
            feet - half + Vec3::Y * hull.height,
            feet + half + Vec3::Y * scale.reach,
        ]);
        let (has_any, has_hold) = self.player.ask(run.clock, |motor| {
            let (mut has_any, mut has_hold) = (false, false);
            motor.sensors_in(&slab, |part| {
                has_hold |= part.bounds.min.y > feet.y + 0.5 * hull.height && !part.marks.hazard
            });
            for part in motor.solids_in(&slab) {
                let hangs = part.bounds.min.y > feet.y + 0.5 * hull.height;
                (has_any, has_hold) = (
                    true,
                    has_hold || hangs && (part.marks.one_way || part.marks.climbable),
                );
            }
            (has_any, has_hold)
        });
        let [x, _, z] = scale.cell_of(feet);
        // A move such as a grappling hook may start anywhere.
        let is_sampled = self.is_thorough && x % 3 == 0 && z % 3 == 0;
        self.found.has_more |= has_hold || !self.actions.is_empty() && x % 3 == 0 && z % 3 == 0;
        // With so few places, 2D can afford every jump.
        let is_worth_jumps = has_hold || is_2d && has_any;
        let own_top = has_any
            .then(|| self.top_overhead(&run, Vec3::ZERO))
            .flatten();
        for way in self.headings(8) {
            let stick = self.player.toward(way, 1.0, Intent::default());
            if is_worth_jumps {
                self.jump(run.clone(), Steer::Hold(stick));
            }
            if is_sampled || is_2d && is_worth_jumps {
                self.try_actions(&run, stick);
            }
            let step = way * (scale.cell / way.abs().max_element());
            let top = has_any.then(|| self.top_overhead(&run, step)).flatten();
            if let Some(top) = top.filter(|top| own_top.is_none_or(|own| own > top + hull.height)) {
                self.found.has_more = true;
                self.rise_then_go(&run, stick, top - 0.8 * hull.height);
            }
        }
        if is_worth_jumps {
            self.jump(run.clone(), Steer::Hold(Intent::default()));
        }
        if is_2d {
            self.found.has_more |= is_worth_jumps;
            self.try_2d_ways_through(&run);
        }
    }

    /// The height of what is over the head and within reach, a little way off.
    fn top_overhead(&mut self, run: &Run, offset: Vec3) -> Option<f64> {
        let (hull, reach) = (self.player.rules.hull, self.player.scale.reach);
        let (ball, above) = (
            Hull::round(hull.radius, hull.is_2d),
            run.feet() + offset + Vec3::Y * reach,
        );
        let hit = self.player.ask(run.clock, |motor| {
            motor.cast(ball, above, Vec3::NEG_Y, reach - hull.height)
        });
        hit.filter(|hit| hit.distance > 0.0).map(|hit| hit.point.y)
    }

    /// Up and down a ladder, and down through a one-way platform.
    fn try_2d_ways_through(&mut self, run: &Run) {
        let [up, down] = [1.0, -1.0].map(|way| Intent::moving(0.0, way));
        for intent in [up, down, down.with_press("jump")] {
            let mut tried = run.clone();
            if self.player.hold(&mut tried, intent, 1)
                && !tried.motion.mode.is_grounded()
                && tried.motion.momentum.y <= 0.0
            {
                self.launch(run.clone(), Steer::Hold(intent));
            }
        }
    }
}
