//! What a character says that it touches.

use crate::support::*;
use fyrox::core::algebra::Vector3;

#[test]
fn contacts_list_the_ground_and_a_wall() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let wall = site.block("Wall", [3.0, 2.0], [2.0, 4.0]);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.0);
        let floor = play.named("Floor");
        let [floor, wall] = [floor, wall].map(|body| play.collider_of(body));
        let contacts = play.character().contacts().to_vec();
        let with = |collider| {
            contacts
                .iter()
                .find(|contact| contact.collider == collider)
                .unwrap()
        };
        assert_eq!(contacts.len(), 2);
        assert_near(with(floor).normal.y, 1.0, 1e-4);
        assert_near(with(floor).point.y, 0.0, 1e-3);
        assert_near(with(wall).normal.x, -1.0, 1e-4);
        assert_near(with(wall).point.x, 2.0, 1e-3);

        play.run(left().with_jump(true), 0.2);
        assert_eq!(play.character().contacts(), []);
    }
}

#[test]
fn a_wall_at_any_heading_is_on_its_sides_and_stays_so_when_saved() {
    for degrees in (0..360).step_by(30).map(|degrees| degrees as f32) {
        let mut site = Site::with_floor(Space::Solid);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let way = Vector3::new(cos, 0.0, -sin);
        let wall = site.block("Wall", [0.0, 0.0], [2.0, 8.0]);
        site.turn(wall, Vector3::y(), degrees);
        site.node(wall)
            .local_transform_mut()
            .set_position(way * 2.0);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right().with_camera_yaw(degrees), 0.5);
        let sides = play.character().collisions();
        assert_eq!(
            [sides.left, sides.right, sides.front, sides.back],
            [-way.x, way.x, -way.z, way.z].map(|part| part > 0.1),
            "at {degrees}"
        );
        let mut loaded = play.reloaded();
        assert_eq!(loaded.character().collisions(), sides);
        assert_eq!(loaded.character().contacts(), play.character().contacts());
    }
}
