//! Where a companion walks, so that it never hides the hero.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::Camera,
        collider::Collider,
        graph::{physics::RayCastOptions, Graph},
        node::Node,
        pivot::PivotBuilder,
    },
};
use surefoot::{Character, Navigator, PlayerMovement};

/// How far to the hero's side it walks, and the room that it needs beyond that, in metres.
const BESIDE: f32 = 1.6;
const ROOM: f32 = 0.6;
/// The ground there may be this much higher or lower than the hero's, in metres.
const UNEVEN: f32 = 0.8;
/// How near it comes to the hero in a side view, in metres.
const NEAREST_SIDE_ON: f32 = 1.3;
/// The same in 3D where it must stay behind. From there the camera looks over its head.
const NEAREST_BEHIND: f32 = 2.8;

#[derive(Debug)]
pub(super) struct Companion {
    hero: Handle<Node>,
    /// A node that is kept at the hero's side.
    marker: Handle<Node>,
}

impl Companion {
    pub fn of(hero: Handle<Node>, graph: &mut Graph) -> Self {
        let marker = graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node());
        Self { hero, marker }
    }

    /// Gives its orders to the navigator on `body`. Call it after each tick.
    pub fn steer(&self, graph: &mut Graph, body: Handle<Node>) -> Option<()> {
        let hero = graph.try_get_node(self.hero).ok()?;
        let (target, nearest) = if !hero.has_script::<PlayerMovement>() {
            (self.hero, NEAREST_SIDE_ON)
        } else if let Some(place) = self.place_beside(graph, body) {
            graph[self.marker].local_transform_mut().set_position(place);
            (self.marker, 0.0)
        } else if self.is_hero_over_marker(graph) == Some(true) {
            return None;
        } else {
            (self.hero, NEAREST_BEHIND)
        };
        let body = graph.try_get_node_mut(body).ok()?;
        let navigator = body.try_get_script_mut::<Navigator>()?;
        if *navigator.target != target {
            navigator.follow(target);
        }
        *navigator.keep_distance = nearest;
        Some(())
    }

    /// A jump from beside the marker is no reason for new orders.
    fn is_hero_over_marker(&self, graph: &Graph) -> Option<bool> {
        let hero = Character::of(&graph[self.hero])?;
        let apart = (hero.feet() - graph[self.marker].global_position()).norm();
        Some(hero.ground_normal().is_none() && apart < 3.0 * BESIDE)
    }

    /// Open ground to the left or right of a hero who is on the ground, as the camera sees it. The
    /// side that the companion is on comes first.
    fn place_beside(&self, graph: &Graph, body: Handle<Node>) -> Option<Vector3<f32>> {
        let hero =
            Character::of(&graph[self.hero]).filter(|hero| hero.ground_normal().is_some())?;
        let own = Character::of(graph.try_get_node(body).ok()?)?;
        let camera = graph.linear_iter().find_map(|node| node.cast::<Camera>())?;
        let (up, across) = (hero.up(), camera.side_vector().try_normalize(1e-6)?);
        let near_side = across * across.dot(&(own.feet() - hero.feet())).signum();
        let waist = hero.feet() + up * UNEVEN;
        [near_side, -near_side].into_iter().find_map(|side| {
            let ground_at = |out: f32| scenery_along(graph, waist + side * out, -up * 2.0 * UNEVEN);
            let is_open = scenery_along(graph, waist, side * (BESIDE + ROOM)).is_none();
            ground_at(BESIDE).filter(|_| is_open && ground_at(BESIDE + ROOM).is_some())
        })
    }
}

/// The nearest point on a line that is solid and is no character's.
fn scenery_along(graph: &Graph, from: Vector3<f32>, way: Vector3<f32>) -> Option<Vector3<f32>> {
    let mut hits = Vec::new();
    let ray = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: way,
        max_len: way.norm(),
        groups: Default::default(),
        sort_results: true,
    };
    graph.physics.cast_ray(ray, &mut hits);
    let is_scenery = |collider: &Collider| {
        !collider.is_sensor() && Character::of(&graph[collider.parent()]).is_none()
    };
    let hit = hits
        .into_iter()
        .find(|hit| graph.try_get(hit.collider).is_ok_and(is_scenery))?;
    Some(hit.position.coords)
}
