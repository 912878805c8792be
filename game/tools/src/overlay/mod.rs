//! What a scene's player can do there, worked out without playing: the geometry of the editor's
//! overlays. It needs no editor.

mod faces;
mod jumps;
mod ladders;
mod outlines;
mod stairs;
mod surfaces;

#[cfg(feature = "editor")]
pub(crate) use jumps::LONGEST_FLIGHT;
pub use jumps::{Jump, JumpKind};
pub use ladders::LadderGuide;
pub(crate) use ladders::{obstacle, Obstacle};
pub use outlines::Outline;
pub use stairs::{Flight, FlightFault};
pub use surfaces::{Marking, Slope, SurfaceLine};

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot::{
    find_player,
    internal::{handle_of, id_of, mirror_at_start, rules_at_start, Mirror},
    Character,
};
use surefoot_core::{
    math::{to_engine, Vec3},
    plan::{approaches, Approach},
    rules::Rules,
    world::{Field, Solid},
};

/// How much of a drifting platform's endless path is given, in seconds.
const DRIFT_SHOWN: f64 = 10.0;

/// A scene as it would be at the start of play, seen with its player's settings.
#[derive(Debug)]
pub struct Overlay<'a> {
    graph: &'a Graph,
    mirror: Mirror,
    player: Result<Rules, String>,
}

impl<'a> Overlay<'a> {
    /// Reads every collider of a graph, which need not have been updated or have run any script.
    pub fn of(graph: &'a Graph) -> Self {
        let player = find_player(graph)
            .ok_or_else(|| "The scene has no player. Add one to see what it can do.".to_owned())
            .and_then(|player| rules_at_start(graph, player))
            .map(|(rules, _)| rules);
        Self {
            graph,
            mirror: mirror_at_start(graph),
            player,
        }
    }

    /// Why no surface or ladder is marked, and the remedy: there is no player, or it is set up
    /// wrongly.
    pub fn fault(&self) -> Option<&str> {
        self.player.as_ref().err().map(String::as_str)
    }

    /// At most `budget` lines that mark the surfaces. A larger level gets sparser ones.
    pub fn surfaces(&self, budget: usize) -> Vec<SurfaceLine> {
        let Ok(rules) = &self.player else {
            return Vec::new();
        };
        let solids: Vec<_> = self.scenery(rules).collect();
        surfaces::lines(&self.mirror.world, &solids, rules, budget)
    }

    /// The slope of the largest upward face of a body, given the body or a child of it.
    pub fn slope(&self, node: Handle<Node>) -> Option<Slope> {
        let rules = self.player.as_ref().ok()?;
        let parent = self.graph.try_get_node(node).ok()?.parent();
        let scenery = || self.scenery(rules);
        let is_collider = scenery().any(|solid| solid.collider == id_of(node));
        let solids = scenery().filter(|solid| {
            if is_collider {
                solid.collider == id_of(node)
            } else {
                [node, parent].contains(&handle_of(solid.body))
            }
        });
        surfaces::slope(&self.mirror.world, solids, rules)
    }

    /// The jumps of the character that a node is or belongs to, at full speed the way that it faces.
    pub fn jumps(&self, mut node: Handle<Node>) -> Vec<Jump> {
        while let Ok(found) = self.graph.try_get_node(node) {
            if Character::of(found).is_some() {
                let start = rules_at_start(self.graph, node);
                return start.map_or_else(
                    |_| Vec::new(),
                    |(rules, mut at)| {
                        rules.stand_up(&mut at, &self.mirror.world, self.mirror.clock);
                        jumps::of(rules, &at)
                    },
                );
            }
            node = found.parent();
        }
        Vec::new()
    }

    /// Each ladder that the player can climb. Pieces laid end to end are one.
    pub fn ladders(&self) -> Vec<LadderGuide> {
        let climber = self.player.iter().filter(|rules| rules.ladder().is_some());
        climber
            .flat_map(|rules| ladders::all(&self.mirror.world, rules))
            .collect()
    }

    /// The places that each moving platform's origin passes through, in order.
    pub fn platform_paths(&self) -> Vec<Vec<Vector3<f32>>> {
        let nodes = self.graph.pair_iter();
        let paths = nodes
            .filter(|(_, node)| node.is_globally_enabled())
            .filter_map(|(body, _)| self.mirror.path(body));
        let paths = paths.map(|path| {
            let mut offsets = vec![Vec3::ZERO];
            if path.drift != Vec3::ZERO {
                let times = (1..=100).map(|step| f64::from(step) * 0.01 * DRIFT_SHOWN);
                offsets.extend(
                    times.map(|time| path.pose_at(time).translation - path.start.translation),
                );
            } else if path.period() > 0.0 {
                offsets.splice(0..0, path.stops.iter().copied());
            }
            let place = |offset| to_engine(path.start.translation + offset);
            offsets.into_iter().map(place).collect::<Vec<_>>()
        });
        let is_finite = |path: &Vec<Vector3<f32>>| path.iter().flatten().all(|x| x.is_finite());
        paths
            .filter(|path| path.len() > 1 && is_finite(path))
            .collect()
    }

    /// The steps of a body that is a flight of stairs, and whether the player gets up them.
    pub fn flight(&self, body: Handle<Node>) -> Option<Flight> {
        Flight::of(
            self.graph,
            &self.mirror.world,
            self.player.as_ref().ok()?,
            body,
        )
    }

    /// The edges of every collider, as characters meet it, until there are about `budget`.
    pub fn outlines(&self, budget: usize) -> Vec<Outline> {
        outlines::all(&self.mirror.world, budget)
    }

    /// Gives [`Self::surfaces`] and [`Self::outlines`] for these budgets. That visits every face of the
    /// level, so it can be left to another thread.
    #[cfg(feature = "editor")]
    pub(crate) fn lines(
        &self,
        surface_budget: usize,
        outline_budget: usize,
    ) -> impl FnOnce() -> (Vec<SurfaceLine>, Vec<Outline>) + Send {
        let (world, rules) = (self.mirror.world.clone(), self.player.clone().ok());
        let scenery = rules.iter().flat_map(|rules| self.scenery(rules));
        let scenery = Vec::from_iter(scenery.map(|solid| solid.collider));
        move || {
            let solids = Vec::from_iter(scenery.iter().filter_map(|id| world.get(*id)));
            let marked = rules.filter(|_| surface_budget > 0);
            let lines =
                marked.map(|rules| surfaces::lines(&world, &solids, &rules, surface_budget));
            let outlines = outlines::all(&world, outline_budget);
            (lines.unwrap_or_default(), outlines)
        }
    }

    /// While it is kept, the level's meshes need not be prepared again.
    #[cfg(feature = "editor")]
    pub(crate) fn into_mirror(self) -> Mirror {
        self.mirror
    }

    /// Works out how the player gets onto a body from its neighbours. That plays some thousands of
    /// ticks, so it can be left to another thread.
    pub fn approaches(&self, body: Handle<Node>) -> Option<impl FnOnce() -> Vec<Approach> + Send> {
        let (rules, start) = rules_at_start(self.graph, find_player(self.graph)?).ok()?;
        let place = self
            .scenery(&rules)
            .find(|solid| solid.body == id_of(body))?
            .pose_at(0.0)
            .translation;
        let mut world = self.mirror.world.clone();
        // Its straight lines mean nothing round a planet.
        if let Some(Field::Ball { .. }) =
            world.field_at(place, &rules.filter, |solid| solid.pose_at(0.0))
        {
            return None;
        }
        let tilt = rules.tilt_at(&world, self.mirror.clock, place);
        for solid in self.mirror.world.solids() {
            if Character::of(&self.graph[handle_of(solid.body)]).is_some() {
                world.remove(solid.collider);
            }
        }
        Some(move || {
            if !tilt.is_none() || world.has_fields() {
                world = world.seen_with(tilt);
            }
            let mut found = approaches(
                &world,
                &Rules {
                    up: Vec3::Y,
                    ..rules
                },
                start.facing,
                id_of(body),
            );
            for approach in &mut found {
                approach
                    .path
                    .iter_mut()
                    .chain([&mut approach.direction])
                    .for_each(|own| *own = tilt.to_world(*own));
            }
            found
        })
    }

    /// What blocks the player, but for characters.
    fn scenery<'b>(&'b self, rules: &'b Rules) -> impl Iterator<Item = &'b Solid> {
        self.mirror.world.solids().filter(|solid| {
            !solid.marks.sensor
                && solid.is_2d == rules.hull.is_2d
                && solid.groups.meets(rules.filter.groups)
                && Character::of(&self.graph[handle_of(solid.body)]).is_none()
        })
    }
}
