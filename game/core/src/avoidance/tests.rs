use super::{
    orca::{nearest_allowed, Encounter},
    *,
};
use crate::{
    geometry::Hull,
    math::{Vec2, Vec3},
    tilt::Tilt,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn vector(random: &mut ChaCha8Rng, size: f64) -> Vec2 {
    Vec2::new(
        random.random_range(-size..size),
        random.random_range(-size..size),
    )
}

#[test]
fn two_who_each_make_half_of_the_change_miss_each_other() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..2000 {
        let [offset, one, other] = [5.0; 3].map(|size| vector(&mut random, size));
        let meeting = |offset, closing, reach| Encounter {
            offset,
            closing,
            reach,
        };
        let after = |offset, own: Vec2, theirs: Vec2| {
            let plane = meeting(offset, own - theirs, 0.6).passing(own, 0.5, 0.3);
            nearest_allowed(own, 100.0, &mut HalfPlanes::from_slice(&[plane]))
        };
        let closing = after(offset, one, other) - after(-offset, other, one);
        assert!(offset.length() < 0.6 || !meeting(offset, closing, 0.599).collides_within(100.0));
    }
}

#[test]
fn no_allowed_velocity_is_nearer_than_the_one_that_is_taken() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let plane = |_| HalfPlane {
            normal: vector(&mut random, 1.0).normalize(),
            least: random.random_range(-3.0..1.0),
        };
        let (mut planes, wish) = (
            HalfPlanes::from_iter((0..6).map(plane)),
            vector(&mut random, 5.0),
        );
        let best = nearest_allowed(wish, 5.0, &mut planes);
        let is_allowed = |velocity: Vec2| {
            velocity.length() < 5.0 + 1e-6
                && planes
                    .iter()
                    .all(|plane| plane.normal.dot(velocity) > plane.least - 1e-6)
        };
        assert!(is_allowed(best));
        let mut others = (0..200)
            .map(|_| vector(&mut random, 5.0))
            .filter(|other| is_allowed(*other));
        assert!(others.all(|other| other.distance(wish) > best.distance(wish) - 1e-6));
    }
}

#[test]
fn the_grid_finds_the_nearest_bodies_on_the_same_floor() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let hull = Hull {
        radius: 0.3,
        height: 1.8,
        is_2d: false,
    };
    let agent = |id| {
        let at = vector(&mut random, 12.0);
        let feet = Vec3::new(at.x, f64::from(id % 2) * 3.0, at.y);
        Agent {
            id,
            feet,
            velocity: Vec3::ZERO,
            hull,
            signal: Signal::default(),
        }
    };
    let (agents, mut traffic) = (Vec::from_iter((0..300).map(agent)), Traffic::default());
    traffic.renew(agents.iter().cloned());
    for own in &agents {
        let distance = |other: &Agent| other.feet.distance(own.feet);
        let is_near = |other: &&Agent| {
            other.id != own.id && other.feet.y == own.feet.y && distance(other) < 4.2
        };
        let mut near = Vec::from_iter(agents.iter().filter(is_near));
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let found = traffic.neighbours(own.id, own.feet, hull, Tilt::NONE);
        assert!(found
            .iter()
            .map(|other| other.agent.id)
            .eq(near.iter().take(8).map(|other| other.id)));
    }
}
