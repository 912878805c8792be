//! Distances against parry's, which shares no code with ours.

use super::{Bounds, Convex, Hull, Piece, Polygon, Shape};
use crate::{
    math::{Pose, Quat, Vec2, Vec3},
    testing::Dice,
};
use parry3d::{math::Pose as Pose32, query, shape::SharedShape};

/// Parry works in 32 bits.
const AGREEMENT: f64 = 1e-4;

fn narrowed(pose: &Pose) -> Pose32 {
    Pose32::from_parts(pose.translation.as_vec3(), pose.rotation.as_quat())
}

fn random_shape(dice: &mut Dice) -> (Convex, SharedShape) {
    let size = dice.point(1.5).abs() + 0.02;
    let [x, y, z] = size.as_vec3().to_array();
    let corners = [0; 3].map(|_| dice.point(2.0));
    let [a, b, c] = corners.map(|corner| corner.as_vec3());
    match dice.below(6) {
        0 => (Convex::cuboid(size), SharedShape::cuboid(x, y, z)),
        1 => (
            Convex::cylinder(size.y, size.x),
            SharedShape::cylinder(y, x),
        ),
        2 => (Convex::cone(size.y, size.x), SharedShape::cone(y, x)),
        3 => (
            Convex::Rod {
                ends: [Vec3::ZERO; 2],
                radius: size.x,
            },
            SharedShape::ball(x),
        ),
        4 => (
            Convex::Rod {
                ends: [corners[0], corners[1]],
                radius: size.x,
            },
            SharedShape::capsule(a, b, x),
        ),
        _ => (Convex::triangle(corners), SharedShape::triangle(a, b, c)),
    }
}

fn random_hull(dice: &mut Dice, is_2d: bool) -> Hull {
    let radius = dice.number(0.1, 0.8);
    Hull {
        radius,
        height: 2.0 * radius + dice.number(0.0, 1.5),
        is_2d,
    }
}

/// Zero where they overlap.
fn distance_by_parry(hull: Hull, feet: Vec3, shape: &SharedShape, pose: &Pose) -> f64 {
    if hull.is_2d {
        let own = SharedShape::cuboid(hull.radius as f32, 0.5 * hull.height as f32, 9.0);
        let at = Pose32::from_translation(hull.centre(feet).as_vec3());
        return query::distance(&at, &*own, &narrowed(pose), &**shape)
            .unwrap()
            .into();
    }
    // Its distance to a point is exact, where that between shapes is out by millimetres.
    let from_height = |height: f64| {
        shape.distance_to_point(&narrowed(pose), (feet + Vec3::Y * height).as_vec3(), true)
    };
    let (mut low, mut high) = (hull.radius, hull.height - hull.radius);
    for _ in 0..30 {
        let third = (high - low) / 3.0;
        if from_height(low + third) < from_height(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    (f64::from(from_height(low)) - hull.radius).max(0.0)
}

#[test]
fn a_capsule_is_as_far_from_each_shape_as_parry_says() {
    Dice::each(6000, |dice| {
        let ((ours, theirs), pose) = (random_shape(dice), dice.pose(1.0));
        let (hull, feet) = (random_hull(dice, false), dice.point(3.0));
        let found = hull.separation(feet, &ours.placed(&pose));
        let expected = distance_by_parry(hull, feet, &theirs, &pose);
        assert!(
            (found.distance.max(0.0) - expected).abs() < AGREEMENT,
            "{found:?}, not {expected}"
        );
        assert!(found.normal.is_normalized());
    });
}

#[test]
fn going_out_along_the_normal_ends_an_overlap() {
    Dice::each(4000, |dice| {
        let shape = random_shape(dice).0.placed(&dice.pose(0.5));
        let (hull, feet) = (random_hull(dice, false), dice.point(1.5));
        let found = hull.separation(feet, &shape);
        let after = hull.separation(feet - found.normal * found.distance.min(0.0), &shape);
        assert!(after.distance > -1e-4, "{found:?} led to {after:?}");
    });
}

#[test]
fn a_cast_stops_where_it_first_touches() {
    let mut hits = 0;
    Dice::each(2000, |dice| {
        let ((ours, theirs), pose) = (random_shape(dice), dice.pose(0.5));
        let (hull, feet) = (random_hull(dice, false), dice.direction() * 6.0);
        let direction = (dice.point(2.0) - feet).normalize();
        let gap_at =
            |distance: f64| distance_by_parry(hull, feet + direction * distance, &theirs, &pose);
        let hit = hull.cast(feet, direction, 12.0, &ours.placed(&pose));
        let free = hit.map_or(12.0, |(distance, _)| distance);
        let thinner = Hull {
            radius: hull.radius - 0.01,
            height: hull.height - 0.02,
            ..hull
        };
        for share in 0..20 {
            let at = feet + Vec3::Y * 0.01 + direction * free * f64::from(share) / 20.0;
            assert!(
                distance_by_parry(thinner, at, &theirs, &pose) > 0.0 || free == 0.0,
                "it passed through"
            );
        }
        hits += u32::from(hit.is_some());
        assert!(
            hit.is_none() || gap_at(free) < AGREEMENT,
            "it stopped short"
        );
    });
    assert!(hits > 500);
}

#[test]
fn a_box_in_2d_overlaps_what_parry_says_and_is_never_thought_too_far() {
    Dice::each(6000, |dice| {
        let corners = [0; 3].map(|_| dice.point(2.0).with_z(0.0));
        let [a, b, c] = corners.map(|corner| corner.as_vec3());
        let half = Vec2::new(dice.number(0.02, 2.0), dice.number(0.02, 2.0));
        let (ours, theirs) = match dice.below(3) {
            0 => (
                Polygon::rectangle(half),
                SharedShape::cuboid(half.x as f32, half.y as f32, 1.0),
            ),
            1 => (
                Polygon::new(&corners.map(Vec3::truncate)),
                SharedShape::triangle(a, b, c),
            ),
            _ => (
                Polygon::rod([corners[0].truncate(), corners[1].truncate()], half.x),
                SharedShape::capsule(a, b, half.x as f32),
            ),
        };
        let pose = Pose::from_rotation(Quat::from_rotation_z(dice.number(-3.0, 3.0)));
        let (hull, feet) = (random_hull(dice, true), dice.point(3.5).with_z(0.0));
        let found = hull
            .separation(feet, &Convex::Polygon(ours).placed(&pose))
            .distance;
        let expected = distance_by_parry(hull, feet, &theirs, &pose);
        // It is the gap along one side's normal, which past a corner is less than the distance.
        assert!(
            found < expected + AGREEMENT && (found > 0.0 || expected < AGREEMENT),
            "{found}, not {expected}"
        );
    });
}

#[test]
fn bounds_hold_the_whole_shape() {
    Dice::each(2000, |dice| {
        let shape = random_shape(dice).0.placed(&dice.pose(1.0));
        let on_it = Hull::round(0.01, false)
            .separation(dice.direction() * 9.0, &shape)
            .point;
        assert!(shape.bounds().grown(1e-9).contains(&Bounds::of([on_it])));
    });
}

#[test]
fn a_triangle_with_no_area_is_its_longest_side() {
    let flat = Convex::triangle([Vec3::X, Vec3::X * 4.0, Vec3::X * -2.0]);
    let found = Hull::round(0.5, false).separation(Vec3::new(-1.5, 1.0, 0.0), &flat);
    assert!((found.distance - 1.0).abs() < 1e-9);
}

#[test]
fn a_mesh_offers_every_triangle_in_a_region() {
    Dice::each(60, |dice| {
        let mut triangle = |_| {
            let middle = dice.point(8.0);
            [0; 3].map(|_| (middle + dice.point(1.0)).as_vec3())
        };
        let triangles: Vec<_> = (0..300).map(&mut triangle).collect();
        let (mesh, pose) = (Shape::triangles(triangles.clone()).unwrap(), dice.pose(3.0));
        for _ in 0..20 {
            let region = Bounds::around(dice.point(8.0), dice.point(3.0).abs());
            let mut offered = Vec::new();
            mesh.parts_in(&pose, &region, |_, part| offered.push(part.bounds()));
            for corners in &triangles {
                let placed = corners.map(|corner| pose.transform_point(corner.as_dvec3()));
                let is_inside = placed
                    .iter()
                    .any(|corner| region.contains(&Bounds::of([*corner])));
                let is_it = |bounds: &Bounds| {
                    bounds
                        .centre()
                        .abs_diff_eq(Bounds::of(placed).centre(), 1e-6)
                };
                assert!(!is_inside || offered.iter().any(is_it));
            }
        }
    });
}

#[test]
fn a_patch_changes_neither_what_a_mesh_offers_nor_the_order() {
    let mut patch = super::Patch::default();
    Dice::each(12, |dice| {
        // From sparse to so dense that no patch holds it.
        let spread = 1.0 + 6.0 * dice.point(1.0).x.abs();
        let mut triangle = |_| {
            let middle = dice.point(spread);
            [0; 3].map(|_| (middle + dice.point(0.3)).as_vec3())
        };
        let mesh = Shape::triangles((0..3000).map(&mut triangle).collect()).unwrap();
        let mut at = Vec3::ZERO;
        for _ in 0..100 {
            at += dice.point(0.15);
            let region = Bounds::around(at, dice.point(0.2).abs() + 0.4);
            let (mut plain, mut patched) = (Vec::new(), Vec::new());
            mesh.parts_in(&Pose::IDENTITY, &region, |index, _| plain.push(index));
            mesh.pieces_in(
                &Pose::IDENTITY,
                &region,
                Some(&mut patch),
                |piece| match piece {
                    Piece::Part(index, ..) => patched.push(index),
                    Piece::Clump(_, clump) => {
                        clump.parts_in(&Pose::IDENTITY, &region, |index, _| patched.push(index))
                    }
                },
            );
            assert_eq!(plain, patched);
        }
    });
}
