//! How a surface is cut up must not show: a place of boxes plays the same as its triangles.

use crate::{
    oracle::{entries, number, vector, vector_of, Oracle, Vector},
    rooms::{random_intent, room_of_boxes},
    trial_of,
};
use nalgebra::UnitQuaternion;
use rand::{seq::SliceRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_core::trial::{BarePlay, Row};
use toml::{Table, Value};

type Triangle = [Vector; 3];

/// Two triangles for each face; a 2D box has the one.
fn faces_of(solid: &Table, is_2d: bool) -> Vec<Triangle> {
    let half = vector(&solid["box"]) / 2.0;
    let faces: &[(usize, f64)] = if is_2d {
        &[(2, 1.0)]
    } else {
        &[
            (0, 1.0),
            (0, -1.0),
            (1, 1.0),
            (1, -1.0),
            (2, 1.0),
            (2, -1.0),
        ]
    };
    let face = |&(axis, side): &(usize, f64)| {
        let [a, b, c, d] =
            [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(along, across)| {
                let mut signs = Vector::zeros();
                (signs[axis], signs[(axis + 1) % 3], signs[(axis + 2) % 3]) = (side, along, across);
                signs.component_mul(&half)
            });
        [[a, b, c], [a, c, d]]
    };
    faces.iter().flat_map(face).collect()
}

/// Splits triangles one at a time, which leaves T-junctions, slivers, doubled and flipped faces and
/// triangles with no area.
fn cut_up(triangles: &mut Vec<Triangle>, random: &mut ChaCha8Rng) {
    for _ in 0..random.random_range(0..40) {
        let mut corners = triangles.swap_remove(random.random_range(0..triangles.len()));
        corners.shuffle(random);
        let [a, b, c] = corners;
        let share = match random.random_range(0..8) {
            0 => 0.0,
            1 => 1e-4,
            _ => random.random_range(0.0..1.0),
        };
        triangles.extend([[a, a.lerp(&b, share), c], [a.lerp(&b, share), b, c]]);
        if random.random_bool(0.1) {
            triangles.push([c, b, a]);
        }
    }
}

/// The same room, with each box as one mesh or as two that touch, and no vertex shared.
fn in_triangles(room: &Table, random: &mut ChaCha8Rng) -> Table {
    let axes = if room["world"].as_str() == Some("2d") {
        2
    } else {
        3
    };
    let written = |vector: &Vector| Value::from(vector.as_slice()[..axes].to_vec());
    let mut meshes = Vec::new();
    for solid in entries(room, "solid") {
        let mut triangles = faces_of(solid, axes == 2);
        cut_up(&mut triangles, random);
        let turn = |axis: Vector, key| {
            UnitQuaternion::new(axis * solid.get(key).map_or(0.0, number).to_radians())
        };
        let rotation =
            turn(Vector::y(), "yaw") * turn(Vector::x(), "pitch") * turn(Vector::z(), "tilt");
        for part in
            triangles.chunks(random.random_range(triangles.len().div_ceil(2)..=triangles.len()))
        {
            let points = part
                .iter()
                .flatten()
                .map(|corner| written(&(rotation * corner)));
            let indices =
                (0..part.len() as u32).map(|index| vec![3 * index, 3 * index + 1, 3 * index + 2]);
            let mut mesh = Table::new();
            mesh.insert("at".into(), solid["at"].clone());
            mesh.insert("points".into(), Vec::from_iter(points).into());
            mesh.insert("triangles".into(), Vec::from_iter(indices).into());
            mesh.extend(
                solid
                    .get("climbable")
                    .map(|mark| ("climbable".to_owned(), mark.clone())),
            );
            meshes.push(mesh);
        }
    }
    let mut cut = room.clone();
    cut.insert("solid".into(), meshes.into());
    cut
}

fn distance(one: &Row, other: &Row) -> f64 {
    (vector_of(one.feet.clone()) - vector_of(other.feet.clone())).norm()
}

fn is_alike(one: &Row, other: &Row) -> bool {
    one.state == other.state && distance(one, other) < 0.005
}

/// The first difference between a room's play in boxes and in triangles, if it can be played.
fn difference(seed: u64) -> Option<Option<String>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let room = room_of_boxes(&mut random);
    let cut = in_triangles(&room, &mut random);
    let [mut whole, mut in_pieces] =
        [&room, &cut].map(|room| BarePlay::start(&trial_of(room)).unwrap());
    // Triangles have no inside to be got out of.
    let (oracle, start) = (Oracle::of(&room), vector(&room["character"]["feet"]));
    if oracle
        .solids
        .iter()
        .any(|solid| oracle.depth(solid, &solid.pose_at(0.0), start) > -0.01)
    {
        return None;
    }
    let mut intents = Vec::new();
    let mut may_rejoin = true;
    let tick_rate = number(&room["tick_rate"]);
    while (intents.len() as f64) < 6.0 * tick_rate {
        let intent = random_intent(&mut random);
        for _ in 0..(random.random_range(0.1..1.2) * tick_rate) as u32 {
            intents.push(intent);
            let before = in_pieces.motion.clone();
            let [mut one, other] = [&mut whole, &mut in_pieces].map(|play| play.tick(intent));
            // A body rests anywhere within a quarter of a millimetre, and on a knife's edge that decides.
            // So where the two part, once, the boxes must do as the triangles did from that very place.
            if !is_alike(&one, &other) && std::mem::take(&mut may_rejoin) {
                whole.motion = before;
                one = whole.tick(intent);
            }
            if !is_alike(&one, &other) {
                for (name, room) in [("boxes", &room), ("triangles", &cut)] {
                    let trial = toml::to_string(&trial_of(room).with_input(&intents)).unwrap();
                    std::fs::write(
                        std::env::temp_dir().join(format!("surefoot-{name}-{seed}.toml")),
                        trial,
                    )
                    .unwrap();
                }
                return Some(Some(format!(
                    "seed {seed}, tick {}: {:.4?} {}, but {:.4?} {}",
                    intents.len(),
                    one.feet,
                    one.state,
                    other.feet,
                    other.state
                )));
            }
        }
    }
    Some(None)
}

#[test]
fn boxes_and_their_triangles_give_the_same_path_and_states() {
    let rooms = crate::setting("SUREFOOT_FUZZ_ROOMS", 300);
    let played = (crate::setting("SUREFOOT_FUZZ_SEED", 0)..)
        .filter_map(difference)
        .take(rooms as usize);
    let faults: Vec<_> = played.flatten().collect();
    assert!(
        faults.is_empty(),
        "{} of {rooms} rooms differ:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn rooms_that_once_differed_stay_alike() {
    let seeds = [
        159, 402, 626, 1942, 2006, 600073, 600418, 600614, 600721, 601098, 601324, 601570, 601878,
        601954, 602072, 602312, 602615, 603038, 603156, 603243, 603263, 901017, 901086, 902175,
        903384, 903467, 904472, 905318, 905748, 906380, 901608, 902865, 903886, 904156, 2002295,
        2003774, 2003803, 2004887, 2005057, 3000591, 3002089, 3002429, 3006443, 3007634, 3005309,
        3007997, 4003013, 4005278,
    ];
    let faults = seeds.map(|seed| difference(seed).expect("a room that can be played"));
    assert_eq!(Vec::from_iter(faults.into_iter().flatten()), [""; 0]);
}
