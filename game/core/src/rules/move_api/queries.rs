//! What a move may ask.

use crate::{
    geometry::Hull,
    math::{Vec2, Vec3},
    motor,
    rules::{tick::RawTick, Buttons, Intent, Mode, MoveId, MovementState, Mover, RootMotion},
    tolerance::{FURTHEST_PLACE, LONGEST_CAST, NEAR},
    world::{Mobility, NodeId, PartId, Solid},
};
use std::cell::Cell;

/// One character in one tick: all that a [`Move`](super::Move) can ask and do.
///
/// Lengths are in metres and speeds in metres a second. Vectors are in the character's own frame,
/// which is the world's turned so that up is +Y, so a move works for any gravity. In 2D, `z` is left out of
/// whatever is asked. Nothing that a move asks puts the body through a solid. A vector that is not
/// finite, or a speed over 1,000 m/s, is refused: the move is ended, and one message names it.
///
/// ```
/// use surefoot::moves::{Flow, Tick};
///
/// /// The `update` of a charge, which runs straight ahead until a wall is near.
/// fn charge(tick: &mut Tick) -> Flow {
///     let ahead = tick.facing();
///     tick.walk(ahead * 12.0);
///     let wall = tick.sweep(ahead, 0.1).filter(|hit| !hit.is_walkable);
///     if wall.is_some() {
///         tick.cue("crash");
///     }
///     Flow::until(wall.is_some() || !tick.is_grounded())
/// }
/// ```
pub struct Tick<'a> {
    pub(in crate::rules) raw: RawTick<'a>,
    intent: &'a Intent,
    /// The moves' buttons that have gone down in this tick.
    pressed: Buttons,
    pub(in crate::rules) standing: Hull,
    pub(super) mover: &'a Mover,
    pub(super) clips: Option<&'a RootMotion>,
    /// The move that is being asked, and what it has done wrong.
    pub(super) asking: MoveId,
    pub(super) fault: Cell<Option<&'static str>>,
    /// That move has taken a hold.
    pub(super) has_grabbed: bool,
    /// A move has said how the run goes on; has blocked another; would answer a press of jump.
    pub(super) has_kept_velocity: bool,
    pub(super) has_blocked: bool,
    pub(super) is_jump_offered: bool,
    /// Where the feet were before the body's own move.
    pub(super) came_from: Vec3,
}

/// A surface that a move has found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far off it is. It is zero for a cast that starts inside.
    pub distance: f64,
    /// On the surface.
    pub point: Vec3,
    /// A unit vector out of the surface.
    pub normal: Vec3,
    /// The character could stand on a surface that is tilted so.
    pub is_walkable: bool,
    /// It is marked `Climbable`.
    pub is_climbable: bool,
    /// A contact is with an edge or a corner, and not with a face. Casts do not tell.
    pub is_edge: bool,
    /// It is a character's, a dynamic body's or a block's.
    pub is_loose: bool,
    /// Its collider.
    pub node: NodeId,
}

fn is_loose(solid: &Solid) -> bool {
    solid.marks.block
        || matches!(
            solid.mobility,
            Mobility::Dynamic { .. } | Mobility::Character { .. }
        )
}

impl<'a> Tick<'a> {
    #[inline(always)]
    pub(in crate::rules) fn new(
        raw: RawTick<'a>,
        intent: &'a Intent,
        standing: Hull,
        mover: &'a Mover,
        clips: Option<&'a RootMotion>,
    ) -> Self {
        Self {
            came_from: raw.motor.feet,
            raw,
            intent,
            pressed: Buttons::NONE,
            standing,
            asking: MoveId::default(),
            fault: Cell::new(None),
            has_grabbed: false,
            mover,
            clips,
            has_kept_velocity: false,
            has_blocked: false,
            is_jump_offered: false,
        }
    }

    #[inline]
    pub(in crate::rules) fn begin_moves(&mut self) {
        self.came_from = self.feet();
        let (intent, motion) = (self.intent, &mut *self.raw.motion);
        (motion.moves.progress, motion.moves.load) = (None, None);
        let before = std::mem::replace(&mut motion.moves.held, intent.held);
        self.pressed = intent.pressed.with(intent.held.without(before));
        if self.pressed != Buttons::NONE || before != intent.held {
            // New input may ask for a turn that the rule against shaking would refuse.
            motion.last_move = Default::default();
        }
    }
}

impl Tick<'_> {
    /// The tick's length, in seconds.
    pub fn dt(&self) -> f64 {
        self.raw.dt
    }

    /// The unit vector against gravity.
    pub fn up(&self) -> Vec3 {
        Vec3::Y
    }

    /// A place in the world, as that was before any origin shift. The character's own frame turns
    /// as it goes round a planet and moves with a shift, so a move remembers a place as this gives
    /// it. A direction that it remembers is carried along.
    pub fn to_world(&self, place: Vec3) -> Vec3 {
        self.raw.motor.tilt.to_world(place) - self.raw.motion.moves.shift.unwrap_or_default()
    }

    /// Brings a place from [`Self::to_world`] back into the character's own frame.
    pub fn from_world(&self, place: Vec3) -> Vec3 {
        let shift = self.raw.motion.moves.shift;
        let place = shift.map_or(place, |shift| place + shift);
        self.raw.motor.tilt.to_own(place)
    }

    /// The character's own gravity, in metres a second squared.
    pub fn gravity(&self) -> f64 {
        self.raw.arc.gravity
    }

    /// Whether the body is a box in the XY plane.
    pub fn is_2d(&self) -> bool {
        self.standing.is_2d
    }

    /// Whether a button is down. A tap between two ticks is down for one. A name that is in no
    /// move's [`BUTTONS`](super::Move::BUTTONS) is refused.
    #[inline]
    pub fn is_held(&self, button: &str) -> bool {
        self.intent.is_held(button) || self.is_pressed(button)
    }

    /// Whether a button has gone down in this tick.
    #[inline]
    pub fn is_pressed(&self, button: &str) -> bool {
        match button {
            "jump" => self.raw.motion.jump.is_just_pressed(),
            "walk" => false,
            _ => {
                let named = Buttons::named(button);
                if named == Buttons::NONE {
                    self.refuse("asked for a button whose name is in no move's BUTTONS");
                }
                self.pressed.without(named) != self.pressed
            }
        }
    }

    #[cold]
    pub(super) fn refuse(&self, fault: &'static str) {
        self.fault.set(self.fault.get().or(Some(fault)));
    }

    /// The stick's right and forward, at most 1 long. In 2D, forward is up.
    pub fn stick(&self) -> Vec2 {
        self.raw.wish.stick
    }

    /// Where the stick points over the ground, at most 1 long.
    pub fn stick_direction(&self) -> Vec3 {
        self.raw.wish.direction
    }

    /// Whether the stick is held firmly, within 60 degrees of a horizontal unit vector.
    pub fn is_pushing(&self, way: Vec3) -> bool {
        self.raw.wish.pushes(way)
    }

    /// The body's lowest point.
    pub fn feet(&self) -> Vec3 {
        self.raw.motor.feet
    }

    /// The horizontal unit vector that the body faces along.
    pub fn facing(&self) -> Vec3 {
        self.raw.motion.facing
    }

    /// Its velocity over the last tick, with that of a platform or a belt under it. To go on as it
    /// went, give [`Self::walk`] the [`Self::relative_velocity`].
    pub fn velocity(&self) -> Vec3 {
        self.raw.motion.velocity
    }

    /// The speed that it has from gravity, jumps and impulses: all but the stick's. It is what the
    /// body goes on with, and not what it has done: on the ground it dies away.
    pub fn momentum(&self) -> Vec3 {
        self.raw.motion.momentum
    }

    /// Half the body's width.
    pub fn radius(&self) -> f64 {
        self.standing.radius
    }

    /// The body's height now.
    pub fn height(&self) -> f64 {
        self.raw.motor.hull.height
    }

    /// The height of its collider.
    pub fn standing_height(&self) -> f64 {
        self.standing.height
    }

    /// What the body is doing.
    pub fn state(&self) -> MovementState {
        self.raw.motion.state()
    }

    /// Whether the move of this name has the body, or is modifying it.
    #[inline]
    pub fn is_on(&self, name: &str) -> bool {
        self.raw.motion.moves.is_on(MoveId::of(name))
    }

    /// Whether any move has the body.
    pub fn is_taken_over(&self) -> bool {
        self.raw.motion.taken_by().is_some() || matches!(self.raw.motion.mode, Mode::Mantle(_))
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.raw.motion.mode.is_grounded()
    }

    /// Whether it touches no ground, slope or hold.
    pub fn is_in_air(&self) -> bool {
        self.raw.motion.mode.is_airborne()
    }

    /// Whether it is free in the air, and not rising.
    pub fn is_falling(&self) -> bool {
        self.raw.motion.mode.is_airborne() && self.raw.motion.momentum.y <= 0.0
    }

    /// Whether it stands, or has left the ground within its coyote time.
    pub fn has_footing(&self) -> bool {
        self.raw.has_footing()
    }

    /// Whether jump has been pressed within its jump buffer, and not yet used.
    pub fn wants_jump(&self) -> bool {
        self.raw.wants_jump()
    }

    /// The upward speed of its own jump.
    pub fn jump_speed(&self) -> f64 {
        self.raw.arc.speed
    }

    /// The highest stair that it walks up.
    pub fn step_height(&self) -> f64 {
        self.raw.motor.footing.step_height
    }

    /// The normal of what it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        match self.raw.motion.mode {
            Mode::Ground(ground) => Some(ground.normal),
            _ => None,
        }
    }

    /// How far the surface of the `Water` that the body is in is over its feet. Boxes that touch
    /// are one pool. Deeper than the standing height, it may tell less than the whole depth.
    #[inline]
    pub fn water_depth(&mut self) -> Option<f64> {
        self.raw.motor.water_depth(self.standing.height, 0.0)
    }

    /// Like [`Self::water_depth`], but for water that any part of the body's width is in.
    pub fn water_depth_beside(&mut self) -> Option<f64> {
        let Hull { radius, height, .. } = self.standing;
        self.raw.motor.water_depth(height, radius.min(0.5 * height))
    }

    /// The surfaces that the body touches, or very nearly touches.
    pub fn contacts(&mut self) -> impl Iterator<Item = Hit> + '_ {
        self.contacts_within(NEAR)
    }

    /// The surfaces within `reach` of the body.
    pub fn contacts_within(&mut self, reach: f64) -> impl Iterator<Item = Hit> + '_ {
        let reach = self.reach(reach).unwrap_or_default();
        let motor = &mut self.raw.motor;
        let (world, footing) = (motor.world, motor.footing);
        motor.contacts(reach).iter().map(move |contact| Hit {
            distance: contact.clearance.max(0.0),
            point: contact.point,
            normal: contact.normal,
            is_walkable: footing.is_walkable(contact.normal),
            is_climbable: contact.is_climbable,
            is_edge: !contact.on_face,
            is_loose: is_loose(world.at(contact.part.slot)),
            node: world.collider_at(contact.part.slot),
        })
    }

    /// The nearest surface that is marked `Climbable`, within `reach` of a point.
    pub fn nearest_climbable(&mut self, point: Vec3, reach: f64) -> Option<Hit> {
        let (point, reach) = (self.place(point)?, self.reach(reach)?);
        let hit = self.raw.motor.nearest_climbable(point, reach)?;
        Some(self.hit(hit))
    }

    /// The first solid along a ray, within `reach`, which is at most a kilometre.
    pub fn ray(&mut self, origin: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let (origin, (direction, reach)) = (self.place(origin)?, self.way(direction, reach)?);
        let hit = self.raw.motor.ray(origin, direction, reach)?;
        Some(self.hit(hit))
    }

    /// Like [`Self::ray`], but it goes through characters.
    pub fn ray_past_characters(
        &mut self,
        origin: Vec3,
        direction: Vec3,
        reach: f64,
    ) -> Option<Hit> {
        let (origin, (direction, reach)) = (self.place(origin)?, self.way(direction, reach)?);
        let hit = self
            .raw
            .motor
            .ray_past_characters(origin, direction, reach)?;
        Some(self.hit(hit))
    }

    /// The first solid that the body would meet, going straight from where it is.
    pub fn sweep(&mut self, direction: Vec3, reach: f64) -> Option<Hit> {
        self.sweep_from(self.feet(), direction, reach)
    }

    /// Like [`Self::sweep`], but starting with the feet at another place.
    pub fn sweep_from(&mut self, feet: Vec3, direction: Vec3, reach: f64) -> Option<Hit> {
        let (feet, (direction, reach)) = (self.place(feet)?, self.way(direction, reach)?);
        let motor = &mut self.raw.motor;
        let hit = motor.cast(motor.hull, feet, direction, reach)?;
        Some(self.hit(hit))
    }

    /// Whether the body would fit with its feet at a place.
    pub fn fits(&mut self, feet: Vec3) -> bool {
        self.place(feet)
            .is_some_and(|feet| self.raw.motor.fits(feet))
    }

    /// The first place where the body would fit, going from `feet` along a direction, within `reach`.
    pub fn room_along(&mut self, feet: Vec3, direction: Vec3, reach: f64) -> Option<Vec3> {
        let (feet, (direction, reach)) = (self.place(feet)?, self.way(direction, reach)?);
        self.raw.motor.room_along(feet, direction, reach)
    }

    fn hit(&self, hit: motor::Hit) -> Hit {
        let (motor, PartId { slot, .. }) = (&self.raw.motor, hit.part);
        Hit {
            distance: hit.distance,
            point: hit.point,
            normal: hit.normal,
            is_walkable: motor.footing.is_walkable(hit.normal),
            is_climbable: motor.world.at(slot).marks.climbable,
            is_edge: false,
            is_loose: is_loose(motor.world.at(slot)),
            node: motor.world.collider_at(slot),
        }
    }

    /// `vector` in the body's plane or, if it is not within `most`, none and a fault.
    #[inline]
    pub(super) fn checked(&mut self, vector: Vec3, most: f64, fault: &'static str) -> Option<Vec3> {
        if vector.length_squared() <= most * most {
            return Some(if self.is_2d() {
                vector.with_z(0.0)
            } else {
                vector
            });
        }
        self.refuse(fault);
        None
    }

    pub(super) fn place(&mut self, place: Vec3) -> Option<Vec3> {
        self.checked(
            place,
            FURTHEST_PLACE,
            "gave a place or a direction that is huge, or not a number",
        )
    }

    #[inline]
    pub(super) fn reach(&mut self, reach: f64) -> Option<f64> {
        let reach = self.checked(
            Vec3::X * reach,
            LONGEST_CAST,
            "gave a reach over 1,000 m, or not a number",
        )?;
        Some(reach.x.max(0.0))
    }

    pub(super) fn way(&mut self, direction: Vec3, reach: f64) -> Option<(Vec3, f64)> {
        let reach = self.reach(reach)?;
        Some((self.place(direction)?.try_normalize()?, reach))
    }
}
