//! The track that is in the scene: its nodes, and where they are in the world.

mod saving;

use super::{
    plan::{Placement, Planner},
    prefabs::{Prefabs, TrackFields},
    reach::Ability,
    runner::{as_run_speed, Runner},
};
use crate::{character::Character, scripts::RunnerJump};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, Scene},
};
use std::collections::VecDeque;
use surefoot_core::{
    math::{to_engine, Vec2, Vec3},
    tolerance::SKIN,
};

/// The level is moved back by this many metres whenever the runner is this far from the origin.
/// A power of two, so that the move rounds nothing.
const SHIFT: f64 = 256.0;
/// No track is laid further from the start, in metres: rounding would lose a piece's length.
const FARTHEST: f64 = 1e12;

/// The track's fields that may change during a run, inside their limits.
#[derive(Clone, Copy)]
pub(super) struct Progression {
    pub speed_gain: f64,
    pub full_difficulty_at: f64,
    pub extent: f64,
}

impl Progression {
    fn difficulty(&self, along: f64) -> f64 {
        (along / self.full_difficulty_at).clamp(0.0, 1.0)
    }
}

#[derive(Debug)]
pub(super) struct Course {
    planner: Planner,
    prefabs: Prefabs,
    /// The parent of all that is laid.
    root: Handle<Node>,
    laid: VecDeque<(Placement, Handle<Node>)>,
    /// Where the run began, before any shift.
    start: Vec3,
    direction: f64,
    distance: f64,
    /// How long the run has lasted, in seconds.
    pub time: f64,
    /// What the track ahead was planned for.
    ability: Ability,
    base_speed: f64,
    /// The speed last given to the runner, to notice when other code sets one.
    given_speed: f32,
}

impl Course {
    /// Starts the track whose script is on `holder`. Each field that cannot be used adds to `faults`.
    /// With a `record`, it goes on with the track that was saved in the scene.
    pub fn start(
        track: &TrackFields,
        holder: Handle<Node>,
        runner: &Runner,
        record: Option<saving::SavedTrack>,
        graph: &mut Graph,
        faults: &mut Vec<String>,
    ) -> Self {
        let (prefabs, planner) = Prefabs::measure(track, runner, faults);
        let mut course = Self {
            planner,
            prefabs,
            root: Handle::NONE,
            laid: VecDeque::new(),
            start: (runner.feet - runner.shifted).with_y(runner.start_height),
            direction: runner.direction,
            distance: 0.0,
            time: 0.0,
            ability: runner.ability,
            base_speed: runner.speed(),
            given_speed: runner.run_speed,
        };
        if let Some(record) = record {
            course.resume(record, track.opening, runner, graph);
        } else if graph.is_valid_handle(track.opening) {
            let taken = course.take_opening(track.opening, holder, runner, graph);
            faults.extend(taken.err().map(|fault| format!("opening {fault}")));
        }
        course
    }

    fn take_opening(
        &mut self,
        opening: Handle<Node>,
        holder: Handle<Node>,
        runner: &Runner,
        graph: &mut Graph,
    ) -> Result<(), String> {
        let is_needed = |node| node == holder || node == runner.handle;
        if graph.traverse_handle_iter(opening).any(is_needed) {
            return Err("holds the runner or this script. Move them out of it".into());
        }
        let outline = runner.measure(graph, opening)?.into();
        let offset = self.on_track(Vec3::ZERO, runner.shifted);
        let placement = Placement::unjudged(outline, offset, &self.ability, self.base_speed);
        let root = self.root(graph);
        graph.link_nodes_keep_global_transform(opening, root);
        self.laid.push_back((placement, opening));
        Ok(())
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    pub fn next_rest(&self, runner: &Character) -> Option<(Vec3, f64)> {
        let along = self.on_track(runner.motion.feet, runner.shifted).x;
        let (placement, _) = &self.laid[self.current(along)?];
        let rest = self.in_world(placement.rest, runner.shifted);
        Some((rest, placement.speed))
    }

    pub fn advance(&mut self, runner: &Runner, pace: Progression, scene: &mut Scene) {
        let along = self.on_track(runner.feet, runner.shifted).x;
        if !(-FARTHEST..FARTHEST).contains(&along) {
            return;
        }
        self.distance = self.distance.max(along);
        // A runner that was put far ahead leaves no piece, so the way between is never laid.
        let is_passed = |(first, _): &(Placement, _)| first.exit().x < along - pace.extent;
        while self.laid.front().is_some_and(is_passed) {
            remove(self.laid.pop_front(), &mut scene.graph);
        }
        // One that is put back where the track has been cleared, as by a respawn, gets a new one.
        let is_ahead = |(first, _): &(Placement, _)| first.entry().x > along;
        if along < self.distance - pace.extent && self.laid.front().is_some_and(is_ahead) {
            while !self.laid.is_empty() {
                remove(self.laid.pop_back(), &mut scene.graph);
            }
        }
        self.follow_settings(runner, along, pace, &mut scene.graph);
        if self.laid.is_empty() {
            self.lay_first_ground(along, runner, pace, scene);
        }
        self.lay_ahead(along, runner, pace, scene);
        self.steer(along, runner, &mut scene.graph);
    }

    /// Level ground from out of sight behind to two seconds ahead.
    fn lay_first_ground(
        &mut self,
        along: f64,
        runner: &Runner,
        pace: Progression,
        scene: &mut Scene,
    ) {
        let speed = self.speed(pace, pace.difficulty(along));
        let mut end = Vec2::new(along - pace.extent, -SKIN);
        while end.x < along + 2.0 * speed.max(1.0) {
            let ground = self.planner.ground_at(end, &self.ability, speed);
            end = ground.exit();
            self.lay(ground, runner, scene);
        }
    }

    fn lay_ahead(&mut self, along: f64, runner: &Runner, pace: Progression, scene: &mut Scene) {
        while let Some((last, _)) = self.laid.back() {
            if last.rest.x >= along + pace.extent + last.speed / 4.0 {
                break;
            }
            let difficulty = pace.difficulty(last.rest.x);
            let speed = self.speed(pace, difficulty);
            let next = self.planner.next(last, &self.ability, speed, difficulty);
            if !self.lay(next, runner, scene) {
                break;
            }
        }
    }

    /// Gives the runner the speed of its stretch, and keeps it near the origin.
    fn steer(&mut self, along: f64, runner: &Runner, graph: &mut Graph) {
        // Other code may have put it under a piece that has just been cleared.
        let Ok(node) = graph.try_get_node_mut(runner.handle) else {
            return;
        };
        if let Some((current, script)) = self
            .current(along)
            .zip(node.try_get_script_mut::<RunnerJump>())
        {
            self.given_speed = self.laid[current].0.speed as f32;
            script.run_speed.set_value_silent(self.given_speed);
        }
        if let Some(character) = Character::of_mut(node).filter(|_| runner.feet.x.abs() > SHIFT) {
            let back = -(runner.feet.x / SHIFT).trunc() * SHIFT;
            character.shift_level(self.root, Vec3::X * back);
        }
    }

    /// When the runner's settings change, the track past its present stretch is planned again.
    fn follow_settings(
        &mut self,
        runner: &Runner,
        along: f64,
        pace: Progression,
        graph: &mut Graph,
    ) {
        let is_new_speed = runner.run_speed.to_bits() != self.given_speed.to_bits();
        if runner.ability == self.ability && !is_new_speed {
            return;
        }
        self.ability = runner.ability;
        if is_new_speed {
            self.base_speed = runner.speed() - pace.speed_gain * pace.difficulty(along);
        }
        let Some(current) = self.current(along) else {
            return;
        };
        if is_new_speed {
            self.laid[current].0.speed = runner.speed();
        }
        while self.laid.len() > current + 1 {
            remove(self.laid.pop_back(), graph);
        }
    }

    /// Returns whether it could.
    fn lay(&mut self, placement: Placement, runner: &Runner, scene: &mut Scene) -> bool {
        let Some(node) = self.prefabs.instantiate(placement.piece, scene) else {
            return false;
        };
        let graph = &mut scene.graph;
        let offset = to_engine(self.in_world(placement.offset, runner.shifted));
        graph[node].local_transform_mut().offset(offset);
        let root = self.root(graph);
        graph.link_nodes(node, root);
        graph.update_hierarchical_data_for_descendants(node);
        self.laid.push_back((placement, node));
        true
    }

    /// It is made when it is first needed, and again if other code removes it.
    fn root(&mut self, graph: &mut Graph) -> Handle<Node> {
        if !graph.is_valid_handle(self.root) {
            let root = PivotBuilder::new(BaseBuilder::new().with_name("Laid Track"));
            self.root = graph.add_node(root.build_node());
        }
        self.root
    }

    fn speed(&self, pace: Progression, difficulty: f64) -> f64 {
        as_run_speed(self.base_speed + pace.speed_gain * difficulty)
    }

    /// The number of the placement whose stretch the runner is in.
    fn current(&self, along: f64) -> Option<usize> {
        self.laid
            .iter()
            .position(|(placement, _)| placement.rest.x > along)
    }

    fn on_track(&self, place: Vec3, shifted: Vec3) -> Vec2 {
        (place - shifted - self.start).truncate() * Vec2::new(self.direction, 1.0)
    }

    fn in_world(&self, place: Vec2, shifted: Vec3) -> Vec3 {
        (place * Vec2::new(self.direction, 1.0)).extend(0.0) + self.start + shifted
    }
}

fn remove(laid: Option<(Placement, Handle<Node>)>, graph: &mut Graph) {
    if let Some((_, node)) = laid.filter(|(_, node)| graph.is_valid_handle(*node)) {
        graph.remove_node(node);
    }
}
