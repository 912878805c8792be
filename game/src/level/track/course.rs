//! The track that is in the scene: its nodes, and where they are in the world.

use super::{
    outline::Outline,
    plan::{Placement, Planner},
    reach::Ability,
    RunnerTrack,
};
use crate::{
    math::{limited, to_engine, Vec2, Vec3},
    physics::{Groups, World},
    Character, MovementState, PieceKind, RunnerJump,
};
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, Scene},
};
use std::{collections::VecDeque, sync::Arc};

/// The level is moved back by this many metres whenever the runner is this far from the origin.
/// A power of two, so that the move rounds nothing.
const SHIFT: f64 = 256.0;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub speed_gain: f64,
    pub full_difficulty_at: f64,
    pub extent: f64,
}

/// The runner, after its last update.
pub(super) struct Runner {
    handle: Handle<Node>,
    ability: Ability,
    groups: Groups,
    run_speed: f32,
    /// The way along X that it runs, as 1 or -1.
    direction: f64,
    feet: Vec3,
    start_height: f64,
    shifted: Vec3,
    pub is_alive: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Course {
    planner: Planner,
    pieces: Vec<ModelResource>,
    ground: Option<ModelResource>,
    /// The parent of all that is laid.
    root: Handle<Node>,
    laid: VecDeque<(Placement, Handle<Node>)>,
    /// Where the run began, before any shift.
    start: Vec3,
    direction: f64,
    distance: f64,
    /// What the track ahead was planned for.
    ability: Ability,
    base_speed: f64,
    /// The speed last given to the runner, to notice when other code sets one.
    given_speed: f32,
    pub faults: Vec<String>,
}

impl Runner {
    pub fn read(graph: &Graph, handle: Handle<Node>) -> Option<Self> {
        let node = graph.try_get_node(handle).ok()?;
        let (script, character) = (node.try_get_script::<RunnerJump>()?, Character::of(node)?);
        let rules = character.rules()?;
        Some(Self {
            handle,
            ability: Ability::of(script, &rules.hull),
            groups: rules.filter.groups,
            run_speed: *script.run_speed,
            direction: character.motion.heading.x.signum(),
            feet: character.motion.feet,
            start_height: character.motion.home[1],
            shifted: character.shifted,
            is_alive: character.state() != MovementState::Dead,
        })
    }

    fn measure(&self, graph: &Graph, root: Handle<Node>) -> Result<Outline, String> {
        Outline::measure(graph, root, self.direction, self.groups)
    }

    fn measure_prefab(&self, prefab: &ModelResource) -> Result<Outline, String> {
        let model = prefab.data_ref();
        let graph = &model
            .as_loaded_ref()
            .ok_or("could not be loaded. Choose another file")?
            .get_scene()
            .graph;
        self.measure(graph, graph.get_root())
    }
}

fn plain_block(graph: &mut Graph) -> Handle<Node> {
    let block = PieceKind::Block2D.build(graph);
    graph[block]
        .local_transform_mut()
        .set_scale(Vector3::new(12.0, 12.0, 1.0));
    block
}

fn plain_outline(runner: &Runner) -> Outline {
    let mut graph = Graph::new();
    let block = plain_block(&mut graph);
    graph.update_hierarchical_data();
    Outline::measure(&graph, block, runner.direction, Groups::ALL).expect("a block is level ground")
}

impl Course {
    /// Measures the pieces, says which cannot be used, and takes over the opening.
    pub fn start(
        track: &RunnerTrack,
        handle: Handle<Node>,
        runner: &Runner,
        scene: &mut Scene,
    ) -> Self {
        let graph = &mut scene.graph;
        let name = graph[handle].name_owned();
        let mut faults = Vec::new();
        let mut warn = |what: &str, fault: &str| {
            faults.push(format!("RunnerTrack on \"{name}\": {what} {fault}."))
        };

        let (mut pieces, mut outlines, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for (number, prefab) in track.pieces.iter().enumerate() {
            let Some(prefab) = prefab else { continue };
            match runner.measure_prefab(prefab) {
                Ok(outline) => {
                    pieces.push(prefab.clone());
                    outlines.push(outline);
                    numbers.push(number);
                }
                Err(fault) => warn(&format!("item {number} of pieces"), &fault),
            }
        }
        let level = |outline: Outline| {
            outline
                .is_flat()
                .then_some(outline)
                .ok_or("is not level from end to end. Flatten it".to_owned())
        };
        let ground = track.ground.as_ref().and_then(|prefab| {
            let outline = runner.measure_prefab(prefab).and_then(level);
            Some((
                prefab.clone(),
                outline.inspect_err(|fault| warn("ground", fault)).ok()?,
            ))
        });
        let (ground, ground_outline) = ground.unzip();
        let planner = Planner::new(
            *track.seed,
            outlines,
            ground_outline.unwrap_or_else(|| plain_outline(runner)),
        );

        let (ability, speed) = (runner.ability, limited(runner.run_speed, 0.0, 1e3));
        for (piece, number) in numbers.into_iter().enumerate() {
            if ![speed, speed + track.pace().speed_gain]
                .into_iter()
                .any(|speed| planner.can_use(piece, &ability, speed))
            {
                let fault = "is out of this runner's reach. Ease its jumps, or leave more ground at its ends";
                warn(&format!("item {number} of pieces"), fault);
            }
        }

        let mut course = Self {
            planner,
            pieces,
            ground,
            root: graph.add_node(
                PivotBuilder::new(BaseBuilder::new().with_name("Laid Track")).build_node(),
            ),
            laid: VecDeque::new(),
            start: (runner.feet - runner.shifted).with_y(runner.start_height),
            direction: runner.direction,
            distance: 0.0,
            ability,
            base_speed: speed,
            given_speed: runner.run_speed,
            faults: Vec::new(),
        };
        let opening = graph.is_valid_handle(*track.opening).then(|| {
            if graph
                .traverse_handle_iter(*track.opening)
                .any(|node| node == handle || node == runner.handle)
            {
                return Err("holds the runner or this script. Move them out of it".to_owned());
            }
            runner.measure(graph, *track.opening)
        });
        match opening.and_then(|outline| outline.inspect_err(|fault| warn("opening", fault)).ok()) {
            Some(outline) => {
                let offset = course.on_track(Vec3::ZERO, runner.shifted);
                graph.link_nodes_keep_global_transform(*track.opening, course.root);
                course.laid.push_back((
                    Placement::unjudged(Arc::new(outline), offset, &ability, speed),
                    *track.opening,
                ));
            }
            None => course.lay_first_ground(runner, track.pace(), scene),
        }
        faults.iter().for_each(Log::warn);
        Self { faults, ..course }
    }

    /// Level ground from out of sight behind to two seconds ahead.
    fn lay_first_ground(&mut self, runner: &Runner, pace: Pace, scene: &mut Scene) {
        let mut end = Vec2::new(-pace.extent, -World::SKIN);
        while end.x < 2.0 * self.base_speed.max(1.0) {
            let ground = self.planner.ground_at(end, &self.ability, self.base_speed);
            end = ground.exit();
            self.lay(ground, runner, scene);
        }
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    fn on_track(&self, place: Vec3, shifted: Vec3) -> Vec2 {
        (place - shifted - self.start).truncate() * Vec2::new(self.direction, 1.0)
    }

    fn in_world(&self, place: Vec2, shifted: Vec3) -> Vec3 {
        (place * Vec2::new(self.direction, 1.0)).extend(0.0) + self.start + shifted
    }

    /// The number of the placement whose stretch the runner is in.
    fn current(&self, along: f64) -> Option<usize> {
        self.laid
            .iter()
            .position(|(placement, _)| placement.rest.x > along)
    }

    pub fn next_rest(&self, runner: &Character) -> Option<(Vec3, f64)> {
        let (placement, _) =
            &self.laid[self.current(self.on_track(runner.motion.feet, runner.shifted).x)?];
        Some((
            self.in_world(placement.rest, runner.shifted),
            placement.speed,
        ))
    }

    pub fn advance(&mut self, runner: &Runner, pace: Pace, scene: &mut Scene) {
        let along = self.on_track(runner.feet, runner.shifted).x;
        self.distance = self.distance.max(along);
        self.follow_settings(runner, along, pace, &mut scene.graph);

        while let Some((last, _)) = self
            .laid
            .back()
            .filter(|(last, _)| last.rest.x < along + pace.extent + last.speed / 4.0)
        {
            let difficulty = pace.difficulty(last.rest.x);
            let next = self.planner.next(
                last,
                &self.ability,
                self.speed(pace, difficulty),
                difficulty,
            );
            self.lay(next, runner, scene);
        }
        while self.laid.len() > 1 && self.laid[0].0.exit().x < along - pace.extent {
            remove(self.laid.pop_front(), &mut scene.graph);
        }

        let node = &mut scene.graph[runner.handle];
        if let (Some(current), Some(script)) =
            (self.current(along), node.try_get_script_mut::<RunnerJump>())
        {
            self.given_speed = self.laid[current].0.speed as f32;
            script.run_speed.set_value_silent(self.given_speed);
        }
        if let Some(character) = Character::of_mut(node).filter(|_| runner.feet.x.abs() > SHIFT) {
            character.shift_level(
                self.root,
                Vec3::X * -(runner.feet.x / SHIFT).trunc() * SHIFT,
            );
        }
    }

    /// Rounded as the runner's field will round it.
    fn speed(&self, pace: Pace, difficulty: f64) -> f64 {
        limited(
            (self.base_speed + pace.speed_gain * difficulty) as f32,
            0.0,
            1e3,
        )
    }

    /// When the runner's settings change, the track past its present stretch is planned again.
    fn follow_settings(&mut self, runner: &Runner, along: f64, pace: Pace, graph: &mut Graph) {
        let is_new_speed = runner.run_speed.to_bits() != self.given_speed.to_bits();
        if runner.ability == self.ability && !is_new_speed {
            return;
        }
        self.ability = runner.ability;
        let Some(current) = self.current(along) else {
            return;
        };
        if is_new_speed {
            let speed = limited(runner.run_speed, 0.0, 1e3);
            self.base_speed = speed - pace.speed_gain * pace.difficulty(along);
            self.laid[current].0.speed = speed;
        }
        while self.laid.len() > current + 1 {
            remove(self.laid.pop_back(), graph);
        }
    }

    fn lay(&mut self, placement: Placement, runner: &Runner, scene: &mut Scene) {
        let node = match placement
            .piece
            .map(|piece| &self.pieces[piece])
            .or(self.ground.as_ref())
        {
            Some(prefab) => prefab.instantiate(scene),
            None => plain_block(&mut scene.graph),
        };
        let offset = to_engine(self.in_world(placement.offset, runner.shifted));
        scene.graph[node].local_transform_mut().offset(offset);
        scene.graph.link_nodes(node, self.root);
        scene.graph.update_hierarchical_data_for_descendants(node);
        self.laid.push_back((placement, node));
    }
}

impl Pace {
    fn difficulty(&self, along: f64) -> f64 {
        (along / self.full_difficulty_at).clamp(0.0, 1.0)
    }
}

fn remove(laid: Option<(Placement, Handle<Node>)>, graph: &mut Graph) {
    if let Some((_, node)) = laid.filter(|(_, node)| graph.is_valid_handle(*node)) {
        graph.remove_node(node);
    }
}
