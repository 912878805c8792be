//! A polyhedron is solid throughout.

use crate::support::*;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    scene::{
        collider::{ColliderShape, ConvexPolyhedronShape, GeometrySource},
        mesh::surface::SurfaceData,
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use surefoot::{EventKind, Hazard, MovementState};

/// A cube of 10 m, whose middle is 3 m over the floor.
fn site_with_cube() -> (Site, Handle<Node>) {
    let mut site = Site::with_floor(Space::Solid);
    let body = site.body("Cube", [0.0, 3.0], RigidBodyType::Static);
    let geometry_source =
        GeometrySource(site.mesh(body, SurfaceData::make_cube(Matrix4::new_scaling(10.0))));
    let shape = ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source });
    let collider = site.collider(body, shape);
    (site, collider)
}

#[test]
fn a_character_inside_is_got_out() {
    let play = site_with_cube().0.start_at([2.0, 0.1]).settled();
    assert!(play.feet().x > 5.3, "at {:?}", play.feet());
    play.assert_stands_at(0.0);
}

#[test]
fn a_sensor_is_felt_deep_inside() {
    let (mut site, collider) = site_with_cube();
    site.node(collider).as_collider_mut().set_is_sensor(true);
    let mut play = site.start_at([0.0, 0.0]).settled();
    play.step(idle());
    assert_eq!(play.events(), [EventKind::TriggerStayed { collider }]);
}

#[test]
fn a_hazard_kills_deep_inside() {
    let (mut site, collider) = site_with_cube();
    site.attach(collider, Hazard::default());
    assert_eq!(
        site.start_at([0.0, 0.0]).settled().state(),
        MovementState::Dead
    );
}
