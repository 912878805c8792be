//! What a character can do, learnt from its moves' buttons and by playing them on an empty floor.

use crate::{
    geometry::{Bounds, Hull},
    math::{horizontal, Vec3},
    plan::simulator::{fixed_box, Run, Scale, Simulator},
    rules::{Event, Intent, LadderRules, Motion, Move, MoveKind, Mover, Rules, Swim, WallRules},
    world::{Clock, NodeId, World},
};
use smallvec::SmallVec;

type ButtonNames = SmallVec<[&'static str; 4]>;

#[derive(Clone, Debug)]
pub(super) struct Repertoire {
    /// The buttons of the moves that change running and jumping, and of those that take the body.
    pub modifiers: ButtonNames,
    pub actions: ButtonNames,
    /// The modifier that lowers the body, if any does, and the body's shape at its lowest.
    pub duck: Option<&'static str>,
    pub low_hull: Hull,
    /// The modifiers that make a jump longer.
    pub boosts: ButtonNames,
    /// In a plain jump, and with the best of those, in metres a second.
    pub air_speed: f64,
    pub best_air_speed: f64,
    /// It has a move that may start in the air, and so may go further than any arc.
    pub has_air_moves: bool,
    /// How much higher and further than a plain jump its moves may take it, in metres.
    pub higher: f64,
    pub further: f64,
    pub has_holds: bool,
    /// It may jump again from a wall that it meets.
    pub may_kick: bool,
    /// It may do so again and again. A jump that starts in the open air is used up.
    pub climbs_by_kicks: bool,
    /// How many of its moves take it over and cannot be seen on an empty floor, such as a wall run.
    pub stunts: u32,
}

impl Repertoire {
    pub fn of(rules: &Rules, dt: f64) -> Self {
        let buttons_of = |is_wanted: &dyn Fn(MoveKind) -> bool| {
            let moves = rules.moves.infos().filter(|info| is_wanted(info.kind));
            let buttons = moves.flat_map(|info| info.buttons);
            let mut names: ButtonNames = buttons.map(|button| button.name).collect();
            names.sort_unstable();
            names.dedup();
            names
        };
        let has = |kind| rules.moves.infos().any(|info| info.kind == kind);
        let mut modifiers = buttons_of(&|kind| kind == MoveKind::Modifies);
        let mut actions = buttons_of(&|kind| kind != MoveKind::Modifies);
        let jumps_again = buttons_of(&|kind| kind != MoveKind::Holds).contains(&"jump");
        modifiers.retain(|name| *name != "jump");
        actions.retain(|name| *name != "jump");
        let plain = Rehearsal::of(rules, dt, Intent::default(), None);
        let air_speed = plain.air_speed;
        let is_platformer = matches!(rules.mover, Mover::Platformer(_));
        let mut repertoire = Self {
            has_air_moves: has(MoveKind::TakesOver)
                || jumps_again
                || actions.iter().any(|name| !modifiers.contains(name)),
            has_holds: has(MoveKind::Holds),
            may_kick: jumps_again || is_platformer,
            climbs_by_kicks: is_platformer,
            stunts: 0,
            modifiers: modifiers.clone(),
            actions,
            higher: 0.0,
            further: 0.0,
            duck: None,
            low_hull: rules.hull,
            boosts: ButtonNames::new(),
            air_speed,
            best_air_speed: air_speed,
        };
        for button in modifiers {
            let Rehearsal {
                air_speed: speed,
                hull,
                ..
            } = Rehearsal::of(rules, dt, Intent::default().with_button(button, true), None);
            if hull.height < repertoire.low_hull.height {
                (repertoire.duck, repertoire.low_hull) = (Some(button), hull);
            } else {
                // What it does may show only later in a flight.
                repertoire.boosts.push(button);
                repertoire.has_air_moves |= speed < 1.01 * air_speed;
            }
            repertoire.best_air_speed = repertoire.best_air_speed.max(speed);
        }
        repertoire.measure_moves(rules, dt, &plain);
        repertoire
    }

    fn measure_moves(&mut self, rules: &Rules, dt: f64, plain: &Rehearsal) {
        let mut started = Vec::new();
        for &button in self.actions.iter().chain(&self.boosts).chain(&["jump"]) {
            let tried = Rehearsal::of(rules, dt, Intent::default(), Some(button));
            // A move that starts in 2D may be aimed upward.
            let gain = (tried.landing.x - plain.landing.x).max(0.0);
            self.higher += (tried.apex - plain.apex).max(f64::from(rules.hull.is_2d) * gain);
            self.further += gain;
            started.extend(tried.moves);
        }
        let gained = self.further;
        // What a move does that needs a wall, a ledge or a hook cannot be seen on an empty floor.
        let (scale, marked) = (
            Scale::of(rules),
            [WallRules::NAME, LadderRules::NAME, Swim::NAME],
        );
        let unseen = rules
            .moves
            .infos()
            .filter(|info| !started.contains(&info.name) && !marked.contains(&info.name));
        for info in unseen {
            let is_jump = info.buttons.iter().any(|button| button.name == "jump");
            self.climbs_by_kicks |= is_jump && info.kind != MoveKind::Holds;
            match info.kind {
                MoveKind::Holds => self.higher += 1.25 * rules.hull.height,
                MoveKind::TakesOver => self.stunts += 1,
                _ => {}
            }
        }
        // A flight with an aim has one press in it, and may have a move that starts by itself.
        self.higher += f64::from(self.stunts.min(1)) * scale.jump_height;
        self.further += f64::from(self.stunts.min(2)) * 0.6 * scale.range;
        self.further = self.further.max(gained + rules.moves.extra_distance());
    }
}

/// A run and a jump on an empty floor.
struct Rehearsal {
    /// On the ground.
    hull: Hull,
    air_speed: f64,
    apex: f64,
    landing: Vec3,
    /// Those that started in the air.
    moves: Vec<&'static str>,
}

impl Rehearsal {
    /// With some buttons down all the way, and one pressed at the top of the jump.
    fn of(rules: &Rules, dt: f64, buttons: Intent, at_apex: Option<&'static str>) -> Self {
        let floor = NodeId::first(u32::from(rules.filter.own_body == NodeId::first(0)));
        let slab = Bounds::around(Vec3::NEG_Y * 1.01, Vec3::new(2e3, 1.0, 2e3));
        let mut world = World::default();
        world.put(fixed_box(floor, &slab, rules.hull.is_2d));
        let rules = Rules {
            up: Vec3::Y,
            ..rules.clone()
        };
        let (mut scratch, mut outcome) = Default::default();
        let mut simulator =
            Simulator::new(&world, &rules, dt, f64::MIN, (&mut scratch, &mut outcome));
        let mut run = Run::new(Motion::at(Vec3::ZERO, Vec3::X), Clock::default());
        let stick = simulator.toward(Vec3::X, 1.0, buttons);
        simulator.hold(&mut run, stick, simulator.ticks_in(0.8));
        let (hull, rise) = (rules.hull_of(&run.motion), 0.5 * simulator.scale.jump_time);
        simulator.hold(&mut run, stick.with_jump(true), simulator.ticks_in(rise));
        let (air_speed, mut apex, mut moves) =
            (horizontal(run.motion.velocity).length(), 0.0, Vec::new());
        let mut intent = stick.with_jump(true);
        intent = at_apex.map_or(intent, |button| {
            intent.with_button(button, true).with_press(button)
        });
        for _ in 0..simulator.ticks_in(10.0) {
            apex = run.feet().y.max(apex);
            if run.motion.mode.is_grounded() || !simulator.hold(&mut run, intent, 1) {
                break;
            }
            intent = intent.without_presses();
            moves.extend(
                simulator
                    .outcome
                    .events
                    .iter()
                    .filter_map(|event| match event {
                        Event::MoveStarted { name } => Some(*name),
                        _ => None,
                    }),
            );
        }
        Self {
            hull,
            air_speed,
            apex,
            landing: run.feet(),
            moves,
        }
    }
}
