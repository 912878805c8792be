//! A prepared mesh against the plain list of its triangles.

use super::{Bounds, Convex, Hull, Nearness, Piece, Shape};
use crate::{
    math::{Pose, Quat, Vec3},
    testing::Dice,
};
use parry3d::glamx;

type Triangle = [glamx::Vec3; 3];

/// Each triangle is wound either way and starts at any corner.
fn sheet(dice: &mut Dice, cuts: usize, place: impl Fn(f64, f64) -> Vec3) -> Vec<Triangle> {
    let corner = |x, z| place(x as f64 / cuts as f64, z as f64 / cuts as f64).as_vec3();
    let mut triangles = Vec::new();
    for (x, z) in (0..cuts * cuts).map(|cell| (cell / cuts, cell % cuts)) {
        let mut ring = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(a, b)| corner(x + a, z + b));
        ring.rotate_left(dice.below(4));
        for mut triangle in [[ring[0], ring[1], ring[2]], [ring[0], ring[2], ring[3]]] {
            triangle.swap(dice.below(3), dice.below(3));
            triangles.push(triangle);
        }
    }
    triangles
}

/// From flat to lumpy, some with a step in them, and from coarse to fine.
fn random_sheet(dice: &mut Dice) -> Vec<Triangle> {
    let (lumps, step) = ([0.0, 0.002, 0.2][dice.below(3)], [0.0, 0.3][dice.below(2)]);
    let (cuts, width) = (2 + dice.below(40), dice.number(0.2, 2.0));
    sheet(dice, cuts, |x, z| {
        let height = lumps * (9.0 * x).sin() * (5.0 * z).cos() + step * (3.0 * x).floor();
        Vec3::new(2.0 * x - 1.0, height, width * (z - 0.5))
    })
}

fn listed(triangles: &[Triangle], pose: &Pose) -> Vec<Convex> {
    let part = |corners: &Triangle| Convex::triangle(corners.map(|corner| corner.as_dvec3()));
    Vec::from_iter(triangles.iter().map(|corners| part(corners).placed(pose)))
}

fn everywhere() -> Bounds {
    Bounds::around(Vec3::ZERO, Vec3::splat(100.0))
}

fn count_pieces(mesh: &Shape) -> usize {
    let mut count = 0;
    mesh.pieces_in(&Pose::IDENTITY, &everywhere(), None, |_| count += 1);
    count
}

#[test]
fn a_flat_wall_is_one_face_however_it_is_cut() {
    Dice::each(60, |dice| {
        let (pose, cuts) = (dice.pose(2.0), 1 + dice.below(12));
        let wall = sheet(dice, cuts, |x, y| {
            pose.transform_point(Vec3::new(6.0 * x, 3.0 * y, 0.0))
        });
        assert_eq!(count_pieces(&Shape::triangles(wall).unwrap()), 1);
    });
}

#[test]
fn a_hundred_times_the_triangles_make_no_more_pieces() {
    let mut counts = Vec::new();
    Dice::each(1, |dice| {
        for cuts in [20, 200] {
            let dome = sheet(dice, cuts, |x, z| {
                Vec3::new(x, 0.45 - 0.2 * (x * x + z * z), z) * 0.99
            });
            counts.push(count_pieces(&Shape::triangles(dome).unwrap()));
        }
    });
    assert_eq!(counts, [4, 4]);
}

#[test]
fn a_prepared_mesh_is_as_near_as_its_nearest_triangle() {
    Dice::each(60, |dice| {
        let (triangles, pose) = (random_sheet(dice), dice.pose(1.0));
        let (parts, mesh) = (
            listed(&triangles, &pose),
            Shape::triangles(triangles).unwrap(),
        );
        for _ in 0..20 {
            let (radius, feet) = (dice.number(0.05, 0.5), dice.point(2.0));
            let hull = Hull {
                radius,
                height: 2.0 * radius + dice.number(0.0, 1.2),
                is_2d: false,
            };
            let distance = |part: &Convex| hull.separation(feet, part).distance.max(-radius);
            let near = Nearness {
                hull,
                feet,
                margin: 9.0,
                drop: 0.0,
                screens: &[],
            };
            let mut least = 9.0f64;
            mesh.pieces_in(&pose, &everywhere(), None, |piece| match piece {
                Piece::Part(_, part, _) => least = least.min(distance(&part)),
                Piece::Clump(_, clump) => clump.each_near(&pose, &near, least, |_, face| {
                    least = least.min(distance(&face));
                    least
                }),
            });
            let expected = parts.iter().map(distance).fold(9.0, f64::min);
            assert!((least - expected).abs() < 2e-4, "{least}, not {expected}");
        }
    });
}

#[test]
fn a_cast_at_a_prepared_mesh_goes_as_far_as_at_its_triangles() {
    let mut hits = 0;
    Dice::each(60, |dice| {
        let (triangles, pose) = (random_sheet(dice), dice.pose(0.3));
        let (parts, mesh) = (
            listed(&triangles, &pose),
            Shape::triangles(triangles).unwrap(),
        );
        for _ in 0..20 {
            let (radius, span) = [(5e-4, 0.0), (0.3, 0.0), (0.3, 1.2)][dice.below(3)];
            let hull = Hull {
                radius,
                height: 2.0 * radius + span,
                is_2d: false,
            };
            let feet = dice.direction() * 4.0;
            let way = (dice.point(1.0) - feet).normalize();
            let travel = |part: &Convex| hull.cast(feet, way, 9.0, part).map_or(9.0, |hit| hit.0);
            let mut least = 9.0f64;
            mesh.pieces_in(&pose, &everywhere(), None, |piece| match piece {
                Piece::Part(_, part, _) => least = least.min(travel(&part)),
                Piece::Clump(_, clump) => {
                    clump.each_along(&pose, (hull, feet), way, least, |_, face| {
                        least = least.min(travel(&face));
                        least
                    })
                }
            });
            let expected = parts.iter().map(travel).fold(9.0, f64::min);
            assert!((least - expected).abs() < 1e-3, "{least}, not {expected}");
            hits += u32::from(least < 9.0);
        }
    });
    assert!(hits > 300, "{hits}");
}

#[test]
fn a_finely_cut_ball_encloses_what_is_in_it() {
    Dice::each(4, |dice| {
        let ball = sheet(dice, 40, |down, around| {
            let turn = Quat::from_rotation_y(std::f64::consts::TAU * around.fract());
            turn * (Quat::from_rotation_x(std::f64::consts::PI * down) * Vec3::Y) * 0.5
        });
        let ball = Shape::triangles(ball).unwrap();
        for _ in 0..100 {
            let way = dice.direction();
            assert!(ball.encloses(way * dice.number(0.0, 0.48)));
            assert!(!ball.encloses(way * dice.number(0.51, 0.7)));
        }
    });
}
