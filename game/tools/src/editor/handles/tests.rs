//! Drags, made with a pointer in a view that has no window.

use super::{
    drag::{Drag, Snap},
    frame::{PieceBox, Placing},
    grips::{dot_at, dots, Dot, Grip},
    linking::Linking,
};
use crate::editor::{
    changes::Swap,
    tests::{add, assert_at, frame_of},
    view::Viewport,
};
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use surefoot::{
    internal::links_in,
    PieceKind::{self, *},
};
use surefoot_core::{
    geometry::Bounds,
    math::{Quat, Vec2, Vec3},
};

const SIZE: Vec2 = Vec2::new(1000.0, 1000.0);
const TOP: Grip = Grip::Face { axis: 1, side: 1.0 };

struct Bench {
    graph: Graph,
    piece: Handle<Node>,
    view: Viewport,
    snap: Snap,
    neighbours: Vec<Bounds>,
}

impl Bench {
    /// A piece whose middle is at the origin, seen from above and to one side, or in 2D side on.
    fn new(kind: PieceKind, size: [f32; 3]) -> Self {
        let (eye, projection) = if kind.is_2d() {
            (
                [0.0, 0.0, -6.0],
                Matrix4::new_orthographic(-10.0, 10.0, -10.0, 10.0, 0.0, 100.0),
            )
        } else {
            (
                [7.0, 9.0, -12.0],
                Matrix4::new_perspective(1.0, 1.2, 0.1, 500.0),
            )
        };
        let look = Matrix4::look_at_rh(&eye.into(), &Point3::origin(), &Vector3::y());
        let mut graph = Graph::new();
        Self {
            piece: add(&mut graph, kind, [0.0; 3], size),
            graph,
            view: Viewport::new(projection * look, SIZE).unwrap(),
            snap: Snap::USUAL,
            neighbours: Vec::new(),
        }
    }

    fn frame(&self) -> PieceBox {
        frame_of(&self.graph, self.piece)
    }

    /// Takes a dot a little off its middle, and moves the pointer as far as `travel` looks.
    fn drag(&mut self, grip: Grip, travel: [f64; 3]) -> String {
        let (before, view) = (self.frame(), &self.view);
        let all = dots(&before, view);
        let anchor = before.point(Vec3::new(0.5, 1.0, 0.0));
        let on_body = Dot {
            grip,
            anchor,
            pixel: view.pixel_of(anchor).unwrap(),
        };
        let dot = *all.iter().find(|dot| dot.grip == grip).unwrap_or(&on_body);
        let pointer = dot.pixel + 3.0;
        assert!(
            grip == Grip::Body || dot_at(&all, pointer) == Some(dot),
            "{grip:?}"
        );
        let [from, to] =
            [Vec3::ZERO, travel.into()].map(|offset| view.pixel_of(dot.anchor + offset).unwrap());
        let drag = Drag::new(before.clone(), dot, view, pointer, self.neighbours.clone());
        let (frame, text) = drag
            .to(view, pointer + to - from, self.snap, false)
            .unwrap();
        frame.write(&before, &mut self.graph, self.piece);
        text
    }

    fn waypoints(&self) -> Vec<[f32; 3]> {
        let platform = self.graph[self.piece].try_get_script::<surefoot::MovingPlatform>();
        let rounded = |offset: &Vector3<f32>| offset.map(|part| (part * 1e3).round() / 1e3).into();
        platform.unwrap().waypoints.iter().map(rounded).collect()
    }
}

#[test]
fn each_face_moves_by_whole_steps_and_its_opposite_stays_however_the_piece_is_turned_or_grouped() {
    for (kind, axes, turn) in [
        (Block, 3, [0.2, 0.9, 0.1]),
        (Stairs, 3, [0.0, 2.0, 0.0]),
        (Wedge2D, 2, [0.0, 0.0, 0.4]),
    ] {
        for (axis, side) in (0..axes).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let mut bench = Bench::new(kind, [1.0; 3]);
            let graph = &mut bench.graph;
            let group = graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node());
            graph[group]
                .local_transform_mut()
                .set_scale([-2.0, 2.0, 2.0].into())
                .set_position([1.0, 0.5, 0.0].into());
            graph.link_nodes(bench.piece, group);
            let turn = UnitQuaternion::from_euler_angles(turn[0], turn[1], turn[2]);
            graph[bench.piece].local_transform_mut().set_rotation(turn);

            let (before, normal) = (bench.frame(), Vec3::AXES[axis] * side);
            bench.drag(
                Grip::Face { axis, side },
                (before.pose.rotation * normal * 1.3).into(),
            );
            let after = bench.frame();
            assert_at(
                after.size(),
                (before.size() + Vec3::AXES[axis] * 1.25).into(),
            );
            assert_at(after.point(-normal), before.point(-normal).into());
        }
    }
}

#[test]
fn a_face_shows_the_size_goes_freely_unsnapped_and_never_passes_its_opposite() {
    let mut bench = Bench::new(Block, [4.0, 1.0, 4.0]);
    bench.snap = Snap::NONE;
    assert_eq!(bench.drag(TOP, [0.0, 1.13, 0.0]), "4.00 × 2.13 × 4.00 m");
    bench.snap = Snap::USUAL;
    assert_eq!(bench.drag(TOP, [0.0, -5.0, 0.0]), "4.00 × 0.25 × 4.00 m");
    assert_at(bench.frame().point(Vec3::NEG_Y), [0.0, -0.5, 0.0]);
}

#[test]
fn a_face_a_body_and_a_ghost_are_drawn_flush_with_a_neighbour() {
    let ledge = Bounds::of([Vec3::new(3.6, 0.0, -2.0), Vec3::new(6.0, 2.37, 2.0)]);
    let mut bench = Bench::new(MovingPlatform, [3.0, 0.4, 3.0]);
    bench.neighbours.push(ledge);
    bench.drag(Grip::WaypointHeight(0), [0.0, -0.79, 0.0]);
    assert_eq!(bench.waypoints(), [[0.0, 2.17, 0.0]]);
    bench.drag(Grip::Body, [2.05, 0.0, 0.0]);
    assert_at(bench.frame().point(Vec3::X), [3.6, 0.0, 0.0]);
    bench.drag(TOP, [0.0, 2.12, 0.0]);
    assert_at(bench.frame().point(Vec3::Y), [2.1, 2.37, 0.0]);
}

#[test]
fn a_body_slides_on_the_level_or_in_the_2d_plane_with_its_sides_on_the_grid() {
    let mut solid = Bench::new(Block, [1.2, 1.0, 2.0]);
    solid.drag(Grip::Body, [2.0, 0.0, -3.1]);
    assert_at(solid.frame().in_world().min, [1.5, -0.5, -4.0]);
    let mut flat = Bench::new(Block2D, [2.0, 1.0, 1.0]);
    assert_eq!(flat.drag(Grip::Body, [-2.1, 3.2, 0.0]), "-2.00, 3.25");
}

#[test]
fn a_piece_turns_about_its_middle_by_whole_steps() {
    let mut bench = Bench::new(Ramp, [2.0, 0.5, 2.0]);
    let before = bench.frame();
    let corner = before.point(Vec3::ONE);
    let turned = Quat::from_rotation_y(0.75) * corner;
    assert_eq!(bench.drag(Grip::Turn, (turned - corner).into()), "45°");
    let (side, uphill) = (0.5_f64.sqrt(), before.pose.rotation * Vec3::Z);
    assert_at(
        bench.frame().pose.rotation * Vec3::Z,
        [side * uphill.z, uphill.y, side * uphill.z],
    );
    assert_at(bench.frame().pose.translation, [0.0; 3]);
}

#[test]
fn a_ramp_tilts_about_its_lower_edge() {
    for kind in [Ramp, Ramp2D] {
        let mut bench = Bench::new(kind, [6.0, 0.5, 6.0]);
        let before = bench.frame();
        let back = if kind.is_2d() { 0.8 } else { 0.0 };
        assert_eq!(bench.drag(Grip::Tilt, [back, 1.3, 0.0]), "40.0°");
        let (after, hinge) = (bench.frame(), Vec3::Y - before.uphill);
        assert_at(after.point(hinge), before.point(hinge).into());
        assert!(((after.pose.rotation * Vec3::Y).y - 40_f64.to_radians().cos()).abs() < 1e-5);
    }
}

#[test]
fn a_wedge_is_set_by_its_rise_its_run_or_its_angle() {
    let mut bench = Bench::new(Wedge, [3.0, 2.0, 4.0]);
    assert_eq!(
        bench.drag(TOP, [0.0, 1.0, 0.0]),
        "36.9°: rise 3.00 m, run 4.00 m, 3.00 m wide"
    );
    let foot = Grip::Face {
        axis: 2,
        side: -1.0,
    };
    assert_eq!(
        bench.drag(foot, [0.0, 0.0, 1.0]),
        "45.0°: rise 3.00 m, run 3.00 m, 3.00 m wide"
    );
    let mut flat = Bench::new(Wedge2D, [4.0, 2.0, 1.0]);
    assert_eq!(
        flat.drag(Grip::Angle, [0.0, 0.6, 0.0]),
        "35.0°: rise 2.80 m, run 4.00 m"
    );
    assert_at(flat.frame().in_world().min, [-2.0, -1.0, 0.0]);
}

#[test]
fn waypoints_are_moved_and_added_and_one_swap_undoes_a_drag() {
    let mut bench = Bench::new(MovingPlatform, [3.0, 0.4, 3.0]);
    bench.drag(Grip::Waypoint(0), [4.1, 0.0, -0.9]);
    bench.drag(Grip::NewWaypoint(0), [-2.0, 0.0, 0.0]);
    let mut before = Placing::of(&bench.graph, bench.piece);
    bench.drag(Grip::NewWaypoint(2), [0.0, 0.0, 3.0]);
    let all = [[0.0, 1.5, -0.5], [4.0, 3.0, -1.0], [1.5, 3.0, 2.0]];
    assert_eq!(bench.waypoints(), all);
    before.swap(&mut bench.graph);
    assert_eq!(bench.waypoints(), all[..2]);
    before.swap(&mut bench.graph);
    assert_eq!(bench.waypoints(), all);

    let mut flat = Bench::new(MovingPlatform2D, [3.0, 0.4, 1.0]);
    flat.drag(Grip::Waypoint(0), [-5.0, 1.1, 0.0]);
    assert_eq!(flat.waypoints(), [[-5.0, 4.0, 0.0]]);
}

#[test]
fn every_dot_of_a_thin_piece_can_be_taken_and_a_player_has_none() {
    let bench = Bench::new(Ladder, [0.1; 3]);
    let all = dots(&bench.frame(), &bench.view);
    assert_eq!(all.len(), 8);
    assert!(all.iter().all(|dot| dot_at(&all, dot.pixel) == Some(*dot)));
    let bench = Bench::new(Player, [1.0; 3]);
    assert_eq!(dots(&bench.frame(), &bench.view), []);
}

#[test]
fn a_face_that_is_seen_end_on_is_left_alone() {
    let bench = Bench::new(Block2D, [2.0; 3]);
    let dot = Dot {
        grip: Grip::Face { axis: 2, side: 1.0 },
        anchor: Vec3::Z,
        pixel: SIZE / 2.0,
    };
    let drag = Drag::new(bench.frame(), dot, &bench.view, dot.pixel, Vec::new());
    assert!(drag
        .to(&bench.view, dot.pixel + 40.0, Snap::USUAL, false)
        .is_none());
}

#[test]
fn a_drag_from_a_switch_links_it_and_another_unlinks_it_and_each_is_undone() {
    for (switch, door) in [
        (Key, LockedDoor),
        (Lever, SlidingDoor),
        (Plate2D, TimedGate2D),
        (Lever, Block),
        (Teleporter, Teleporter),
        (MovePickup2D, Player2D),
    ] {
        let mut bench = Bench::new(switch, [1.0; 3]);
        assert!(dots(&bench.frame(), &bench.view)
            .iter()
            .any(|dot| dot.grip == Grip::Link));
        let (graph, from) = (&mut bench.graph, bench.piece);
        let to = add(graph, door, [4.0, 0.0, 0.0], [1.0; 3]);
        let ray = |place: [f64; 3]| bench.view.ray(bench.view.pixel_of(place.into()).unwrap());
        let drag = |graph: &mut Graph| {
            let linking = Linking::new(graph, from);
            assert_eq!(linking.target(ray([-4.0, 0.0, 0.0])), None);
            let (under, _) = linking.target(ray([4.0, 0.3, 0.0])).unwrap();
            assert_eq!(under, to);
            linking.finish(graph, to).unwrap()
        };
        let scripts = |graph: &Graph| {
            format!(
                "{:?}",
                Vec::from_iter(graph.linear_iter().flat_map(|node| node.scripts()))
            )
        };
        let before = scripts(graph);
        let mut undo = drag(graph);
        let linked = scripts(graph);
        assert!(links_in(graph).contains(&[from, to]), "{door:?}");
        for expected in [before, linked] {
            undo.iter_mut().for_each(|step| step.swap(graph));
            assert_eq!(scripts(graph), expected, "{door:?}");
        }
        drag(graph);
        assert!(!links_in(graph).contains(&[from, to]), "{door:?}");
    }
}
