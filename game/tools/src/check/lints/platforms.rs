//! Moving platforms whose path goes through the scenery.

use fyrox::scene::graph::Graph;
use surefoot::internal::{handle_of, Mirror};
use surefoot_core::{
    math::Vec3,
    motor::Scratch,
    rules::Rules,
    world::{Mobility, NodeId, Solid, World},
};

/// A deck may come this far into what is beside or over it, in metres.
const SLACK: f64 = 0.1;

#[derive(Default)]
pub(super) struct Platforms {
    /// What never moves and blocks from all sides. Only a level with a platform needs it.
    scenery: Option<World>,
    scratch: Scratch,
    told_of: Vec<NodeId>,
}

impl Platforms {
    /// It follows points just over the deck, where a rider is. So a lift may sink flush into its floor.
    pub fn fault(
        &mut self,
        graph: &Graph,
        mirror: &Mirror,
        rules: &Rules,
        deck: &Solid,
    ) -> Option<String> {
        let Mobility::OnPath(path) = &deck.mobility else {
            return None;
        };
        let (pose, local) = (deck.pose_at(0.0), deck.shape.bounds());
        let half = local.half();
        // Doors and pistons slide into walls by design, and are not ridden.
        let is_deck = half.y < half.x && (deck.is_2d || half.y < half.z);
        if !is_deck
            || deck.marks.sensor
            || deck.is_2d != rules.hull.is_2d
            || path.period() <= 0.0
            || self.told_of.contains(&deck.body)
        {
            return None;
        }
        let scenery = self
            .scenery
            .get_or_insert_with(|| scenery_of(&mirror.world));
        let mut motor = rules.motor(scenery, mirror.clock, &mut self.scratch, Vec3::ZERO);
        // Of a deck that turns, only the middle is sure to come along its path.
        let reach = (half - SLACK).max(Vec3::ZERO) * f64::from(u8::from(path.spin == Vec3::ZERO));
        let sides = [0.0, -1.0, 1.0];
        let points = sides.into_iter().flat_map(|x| {
            let over =
                |z| local.centre().with_y(local.max.y + SLACK) + reach * Vec3::new(x, 0.0, z);
            sides.map(|z| pose.transform_point(over(z)))
        });
        let legs = path.stops.iter().zip(path.stops.iter().cycle().skip(1));
        let mut tracks = points.flat_map(|point| {
            legs.clone()
                .map(move |(from, to)| (point + *from, *to - *from))
        });
        let hit = tracks.find_map(|(from, travel)| {
            let hit = motor.ray(from, travel.try_normalize()?, travel.length())?;
            (hit.distance > 0.0).then_some(hit)
        })?;
        self.told_of.push(deck.body);
        let [x, y, z] = hit.point.to_array();
        Some(format!(
            "The path of \"{}\" goes through \"{}\" at ({x:.2}, {y:.2}, {z:.2}), where a rider is \
             crushed or swept off. Move a waypoint, or open a way for it.",
            graph[handle_of(deck.body)].name(),
            graph[handle_of(scenery.at(hit.part.slot).body)].name()
        ))
    }
}

fn scenery_of(world: &World) -> World {
    let mut scenery = World::default();
    let fixed = world
        .solids()
        .filter(|solid| matches!(solid.mobility, Mobility::Fixed));
    for solid in fixed.filter(|solid| !solid.marks.one_way) {
        scenery.put(solid.clone());
    }
    scenery.tidy();
    scenery
}
