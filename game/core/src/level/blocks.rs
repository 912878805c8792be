//! Boxes that bodies push. They slide along their own axes, fall, ride platforms and hold plates.

use super::{
    body::Body,
    mechanisms::{Mechanism, Mechanisms},
    state::{entry, BlockState, LevelState},
    sweep::Sweeper,
    triggers::{Effect, Triggers},
};
use crate::{
    math::Vec3,
    rules::{Intent, Outcome},
    world::{Clock, Mobility, Nearby, NodeId, Solid, World},
};

/// A block passes what is within this of its sides, and slides onto what is twice this high, in metres.
const INSET: f64 = 0.03;
/// In metres a second.
const FASTEST_FALL: f64 = 50.0;
/// A push is within 45 degrees of straight on.
const SQUARELY: f64 = 0.7;

impl Mechanisms {
    /// Each block's owner, its speed and its collider.
    pub fn blocks<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = (NodeId, f64, &'a Solid)> {
        self.iter().filter_map(|(owner, mechanism)| {
            let Mechanism::Block { speed } = *mechanism else {
                return None;
            };
            let mut solids = self
                .colliders_of(owner)
                .filter_map(|collider| world.get(collider));
            Some((
                owner,
                speed,
                solids.find(|solid| solid.body == owner && !solid.marks.sensor)?,
            ))
        })
    }

    /// Notes the block that a body on the ground walks into, and one that it carries or throws. Returns
    /// whether there is either.
    pub(super) fn push_blocks(
        &self,
        state: &mut LevelState,
        body: &Body,
        (intent, outcome): (&Intent, &Outcome),
        world: &World,
    ) -> bool {
        let mut has_noted = false;
        if let Some((load, block)) = outcome
            .load
            .and_then(|load| Some((load, entry(&mut state.blocks, load.body)?)))
        {
            (block.flight, has_noted) = (load.velocity, true);
            block.carrier = if load.is_released {
                NodeId::NONE
            } else {
                body.rules.filter.own_body
            };
        }
        if state.blocks.is_empty() || !body.motion.mode.is_grounded() {
            return has_noted;
        }
        let tilt = body.motion.tilt;
        let wish = tilt
            .to_world(intent.direction(body.rules.hull.is_2d))
            .normalize_or_zero();
        for touch in outcome
            .touches
            .iter()
            .filter(|touch| wish.dot(touch.normal) < -SQUARELY)
        {
            let Some(solid) = world.get(touch.collider) else {
                continue;
            };
            let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| solid.pose.rotation * axis);
            let mut ways = axes.into_iter().flat_map(|axis| [axis, -axis]);
            let way =
                ways.find(|way| way.dot(touch.normal) < -SQUARELY && way.dot(wish) > SQUARELY);
            if let Some((block, way)) = entry(&mut state.blocks, solid.body).zip(way) {
                block.push = way.reject_from_normalized(tilt.up()).normalize_or_zero();
                has_noted = true;
            }
        }
        has_noted
    }

    /// `gravity` is for 3D and for 2D, in metres a second squared.
    pub(super) fn move_blocks(
        &self,
        triggers: &Triggers,
        state: &mut LevelState,
        world: &mut World,
        (clock, gravity): (Clock, [Vec3; 2]),
        nearby: &mut Nearby,
    ) {
        let blocks: smallvec::SmallVec<[_; 4]> = self
            .blocks(world)
            .map(|(owner, speed, solid)| (owner, speed, solid.collider))
            .collect();
        state.blocks.retain(|(owner, _)| {
            self.on(*owner)
                .iter()
                .any(|one| matches!(one, Mechanism::Block { .. }))
        });
        for (owner, speed, collider) in blocks {
            let Some(solid) = world.get(collider) else {
                continue;
            };
            let mut block = state
                .block(owner)
                .copied()
                .unwrap_or(BlockState::at(solid.pose.translation));
            let before = block.centre;
            let mut sweeper = Sweeper {
                world,
                clock,
                nearby,
                solid,
            };
            block.advance(&mut sweeper, speed, gravity[usize::from(solid.is_2d)]);
            for (gate, is_blocked) in &mut state.returning {
                *is_blocked |= self.absent_solids(*gate, world).any(|other| {
                    sweeper.is_inside(block.centre, INSET, other, &other.pose_at(clock.now))
                });
            }
            for trigger in sweeper
                .sensors(block.centre)
                .flat_map(|sensor| triggers.of(sensor))
            {
                match &trigger.effect {
                    Effect::Switch(plate) if plate.is_plate() => {
                        plate.work(trigger.owner, state);
                    }
                    _ => {}
                }
            }
            match entry(&mut state.blocks, owner) {
                Some(known) => *known = block,
                None => state.blocks.push((owner, block)),
            }
            put_block(world, collider, [before, block.centre]);
        }
    }

    pub(super) fn show_blocks(&self, state: &LevelState, world: &mut World) {
        let blocks: Vec<_> = self
            .blocks(world)
            .map(|(owner, _, solid)| (owner, solid.collider))
            .collect();
        for (owner, collider) in blocks {
            if let Some(block) = state.block(owner) {
                put_block(world, collider, [block.centre; 2]);
            }
        }
    }
}

/// A block at rest is a fixed solid.
fn put_block(world: &mut World, collider: NodeId, [before, now]: [Vec3; 2]) -> Option<()> {
    let known = world.get(collider)?;
    if before != now
        || known.pose.translation != now
        || !matches!(known.mobility, Mobility::Fixed)
        || !known.marks.block
    {
        let mut solid = known.clone();
        (solid.pose.translation, solid.marks.block) = (before, true);
        solid.mobility = if before == now {
            Mobility::Fixed
        } else {
            Mobility::Driven { before: solid.pose }
        };
        solid.pose.translation = now;
        world.put(solid);
    }
    Some(())
}

impl BlockState {
    pub fn at(centre: Vec3) -> Self {
        Self {
            centre,
            fall_speed: 0.0,
            push: Vec3::ZERO,
            ground: NodeId::NONE,
            flight: Vec3::ZERO,
            carrier: NodeId::NONE,
        }
    }

    /// Goes along each of its axes in turn, and loses what of its flight is stopped.
    fn fly(&mut self, sweeper: &mut Sweeper, gravity: Vec3) {
        let (dt, carrier) = (
            sweeper.clock.now - sweeper.clock.before,
            std::mem::take(&mut self.carrier),
        );
        let is_carried = carrier != NodeId::NONE;
        if !is_carried {
            self.flight = (self.flight + gravity * dt).clamp_length_max(FASTEST_FALL);
        }
        let mut has_landed = false;
        for axis in Vec3::AXES.map(|axis| sweeper.solid.pose.rotation * axis) {
            let speed = self.flight.dot(axis);
            let (way, reach) = (axis * speed.signum(), speed.abs() * dt + INSET);
            let is_down = way.dot(gravity.normalize_or_zero()) > SQUARELY;
            let counts = |solid: &Solid| {
                (!is_carried || solid.body != carrier) && (is_down || !solid.marks.one_way)
            };
            let stop = (speed != 0.0)
                .then(|| sweeper.sweep(self.centre, INSET, way * reach, counts))
                .flatten();
            self.centre += way * (stop.map_or(1.0, |stop| stop.share) * reach - INSET).max(0.0);
            if stop.is_some() {
                self.flight -= axis * speed;
                has_landed |= is_down;
            }
        }
        (self.ground, self.fall_speed, self.push) = Default::default();
        if is_carried || has_landed || self.centre.abs().max_element() > 1e4 {
            self.flight = Vec3::ZERO;
        }
    }

    fn advance(&mut self, sweeper: &mut Sweeper, speed: f64, gravity: Vec3) {
        if self.carrier != NodeId::NONE || self.flight != Vec3::ZERO {
            return self.fly(sweeper, gravity);
        }
        let (world, clock) = (sweeper.world, sweeper.clock);
        let (dt, down) = (clock.now - clock.before, gravity.normalize_or(Vec3::NEG_Y));
        let is_ground = |solid: &Solid| !matches!(solid.mobility, Mobility::Character { .. });
        let is_wall = |solid: &Solid| !solid.marks.one_way;
        let ground = world.get(self.ground);
        let carry = ground.map_or(Vec3::ZERO, |ground| ground.carry(self.centre, clock));
        let push = std::mem::take(&mut self.push) * if ground.is_some() { speed * dt } else { 0.0 };
        // A smaller box, flush with its top, goes across and then down. So it passes over lips.
        let (start, rise) = (self.centre, carry.project_onto_normalized(down));
        let mut centre = start + rise - down * INSET;
        let across = carry - rise + push;
        if let Some(way) = across.try_normalize() {
            let reach = across.length() + INSET;
            let stop = sweeper.sweep(centre, INSET, way * reach, is_wall);
            let free = stop.map_or(1.0, |stop| stop.share) * reach - INSET;
            centre += way * free.max(0.0);
        }
        let fall_speed = (self.fall_speed + gravity.length() * dt).min(FASTEST_FALL);
        let fall = 0.5 * (self.fall_speed + fall_speed) * dt;
        let reach = 2.0 * INSET + fall.max(if ground.is_some() { 2.0 * INSET } else { 0.0 });
        let stop = sweeper.sweep(centre, INSET, down * reach, is_ground);
        centre += down * stop.map_or(INSET + fall, |stop| stop.share * reach - INSET);
        self.ground = stop.map_or(NodeId::NONE, |stop| stop.collider);
        self.fall_speed = if stop.is_some() { 0.0 } else { fall_speed };
        // Rounding does not move a block at rest, and one that has left the level stays near it.
        let is_at_rest = stop.is_some() && carry == Vec3::ZERO && centre.distance(start) < 1e-3;
        if !is_at_rest && centre.abs().max_element() < 1e5 {
            self.centre = centre;
        }
    }
}
