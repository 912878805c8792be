//! Draws moving things between their last two ticks, so that motion is smooth at any frame rate.
//!
//! Only global transforms of visual children and cameras are changed, and the next tick works them
//! out afresh. A body's own node is never touched: that would teleport it in the engine.

use crate::{
    camera::{target_size, Follower},
    character::{BonePose, Character, GettingUp},
    drop_shadow::DropShadow,
    limbs::{Drawn, Workspace},
    runtime::SceneState,
    scene::{
        handle_of, is_physical, set_world_pose, world_transform, ColliderNode, Footprint,
        MovingBody,
    },
    scripts::PlayerMovement,
    sight::Sight,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{base::BaseBuilder, camera::Camera, graph::Graph, node::Node, pivot::PivotBuilder},
};
use surefoot_core::math::{affine_from_engine, affine_of, pose_of, Affine, Pose, Quat};

/// How long a character that was limp is drawn rising, in seconds.
const GETTING_UP_TIME: f64 = 0.5;

/// `share` is how far the frame is from the tick before the last (0) to the last (1).
pub(crate) fn place_between_ticks(
    graph: &mut Graph,
    shared: &SceneState,
    share: f64,
    frame_size: Vector2<f32>,
) {
    let mut bodies = shared.mirror.moving_bodies(graph);
    if !shared.is_mirror_fresh {
        bodies.iter_mut().for_each(|body| body.placings = None);
    }
    let mut frame = DrawnFrame {
        share,
        size: frame_size,
        stand_ins: Vec::new(),
        shared,
        limbs: Workspace::default(),
    };
    let sight = Sight::new(shared);
    let seen = Vec::from_iter(bodies.iter().filter(|body| sight.note(graph, body.handle)));
    for (index, body) in seen.iter().enumerate() {
        if let Some(next) = seen.get(index + 1) {
            prefetch_limbs(graph, next.handle);
        }
        frame.place_children(graph, body, &bodies);
    }
    DropShadow::place_all(graph, shared, share);
    for &camera in &shared.cameras {
        let Ok(node) = graph.try_get_node(camera) else {
            continue;
        };
        let follower = node.try_get_script_component::<Follower>();
        if let Some(pose) = follower.and_then(|follower| follower.pose_between(share)) {
            frame.draw_at(graph, camera, &pose);
        }
    }
}

struct DrawnFrame<'a> {
    shared: &'a SceneState,
    limbs: Workspace,
    share: f64,
    size: Vector2<f32>,
    /// Empty nodes, to take the place of physical ones for a moment.
    stand_ins: Vec<Node>,
}

/// What takes the nodes under a body from where they are to where they are drawn.
#[derive(Clone, Copy)]
struct Rewind {
    body: Pose,
    /// A character's model, and the same for it.
    model: Option<(Handle<Node>, Pose)>,
}

impl Rewind {
    fn of_child(&self, child: Handle<Node>) -> Pose {
        let model = self.model.filter(|(model, _)| *model == child);
        model.map_or(self.body, |(_, rewind)| rewind)
    }
}

impl DrawnFrame<'_> {
    fn place_children(&mut self, graph: &mut Graph, body: &MovingBody, all: &[MovingBody]) {
        let rewind = match body.placings {
            None => self.rewind_of_step(graph, body.handle),
            Some(placings) => match carrier_of(graph, body.handle, all) {
                Some((carrier, branch)) => {
                    self.rewind_of_step(graph, carrier).map(|rewind| Rewind {
                        body: rewind.of_child(branch),
                        model: None,
                    })
                }
                None => self.rewind_of_placings(placings),
            },
        };
        if let Some(rewind) = rewind {
            if self.draw_getting_up(graph, body.handle).is_none() {
                self.bend_limbs(graph, body.handle, &rewind);
            }
            self.draw_under(graph, body.handle, &rewind);
            self.limbs.straighten(graph);
        }
    }

    /// Blends the bones from where a ragdoll left them to where the clips have them.
    fn draw_getting_up(&mut self, graph: &mut Graph, body: Handle<Node>) -> Option<()> {
        let clock = self.shared.mirror.clock;
        let now = clock.before + (clock.now - clock.before) * self.share;
        let character = Character::of(graph.try_get_node(body).ok()?)?;
        if character.is_limp() {
            return Some(());
        }
        let GettingUp { bones, since } = character.getting_up.as_deref()?;
        let done = ((now - since) / GETTING_UP_TIME) as f32;
        let weight = done * done * (3.0 - 2.0 * done);
        for lying in (0.0..1.0).contains(&done).then(|| bones.clone())? {
            let Some(mut pose) = BonePose::of(graph, handle_of(lying.bone)) else {
                continue;
            };
            pose.position = lying.position.lerp(&pose.position, weight);
            for (turn, from) in pose.rotations.iter_mut().zip(lying.rotations) {
                *turn = from.try_slerp(turn, weight, 1e-6).unwrap_or(*turn);
            }
            self.limbs.keep(graph, handle_of(lying.bone));
            pose.write(graph);
        }
        Some(())
    }

    fn bend_limbs(&mut self, graph: &mut Graph, body: Handle<Node>, rewind: &Rewind) -> Option<()> {
        let (model, on_the_spot) = rewind.model?;
        let node = graph
            .try_get_node(model)
            .ok()
            .filter(|node| node.global_visibility())?;
        let rewind = if node.parent() == body {
            on_the_spot
        } else {
            rewind.body
        };
        let script = graph[body].try_get_script_mut::<PlayerMovement>()?;
        let known = script.character.limbs.take();
        let mut limbs = script.limb_contact.then(|| known.unwrap_or_default())?;
        let script = graph[body].try_get_script::<PlayerMovement>()?;
        let character = &script.character;
        let drawn = Drawn {
            rules: character.rules()?,
            motion: &character.motion,
            intent: character.intent(),
            footwork: character.footwork(),
            look_target: character.look_target.map(|it| it + character.shifted),
            model,
            rewind,
            share: self.share,
        };
        if let Some(correction) = limbs.correction(graph, &drawn, self.shared, &mut self.limbs) {
            limbs.bend(graph, &correction, &mut self.limbs);
        }
        graph[body]
            .try_get_script_mut::<PlayerMovement>()?
            .character
            .limbs = Some(limbs);
        Some(())
    }

    /// When the engine's step moves a body, its global transform lags a tick behind its local one,
    /// which gives both ends.
    fn rewind_of_step(&self, graph: &Graph, body: Handle<Node>) -> Option<Rewind> {
        let node = graph.try_get_node(body).ok()?;
        let from = pose_of(&affine_from_engine(&node.global_transform()));
        let to = pose_of(&world_transform(graph, body));
        let mut rewind = from.lerp(&to, self.share) * to.inverse();
        let turning = Character::of(node)
            .and_then(|character| Some((character.drawn_turn?, character.centre())));
        if let Some((turn, centre)) = turning {
            rewind *= turn.rewind(centre, self.share);
        }
        let model = Character::of(node).and_then(|character| {
            let model = character.model()?;
            let place = pose_of(&world_transform(graph, model)).translation;
            let turn = Quat::from_axis_angle(
                character.motion.tilt.up(),
                character.last_turn * (self.share - 1.0),
            );
            let on_the_spot = Pose::from_parts(place - turn * place, turn);
            Some((model, rewind * on_the_spot))
        });
        (from != to || model.is_some() || turning.is_some()).then_some(Rewind {
            body: rewind,
            model,
        })
    }

    /// A script or an animation may move a body before or after its riders' update, so it is drawn
    /// where they met it.
    fn rewind_of_placings(&self, [from, to, now]: [Pose; 3]) -> Option<Rewind> {
        let is_at_node = |pose: Pose| affine_of(&pose).abs_diff_eq(affine_of(&now), 1e-7);
        (!is_at_node(from) || !is_at_node(to)).then(|| Rewind {
            body: from.lerp(&to, self.share) * now.inverse(),
            model: None,
        })
    }

    fn draw_under(&mut self, graph: &mut Graph, parent: Handle<Node>, rewind: &Rewind) {
        let children = graph
            .try_get_node(parent)
            .map(|node| node.children().to_vec());
        for child in children.unwrap_or_default() {
            if ColliderNode::of(&graph[child]).is_some() {
                self.draw_under(graph, child, rewind);
            } else if !is_physical(&graph[child]) {
                let drawn = affine_of(&rewind.of_child(child)) * world_transform(graph, child);
                self.draw_at(graph, child, &pose_of(&drawn));
            }
        }
    }

    /// Has a node drawn at `pose`, and leaves its own transform as it was.
    fn draw_at(&mut self, graph: &mut Graph, handle: Handle<Node>, pose: &Pose) {
        let node = &graph[handle];
        let kept = node.local_transform().clone();
        let global_of = |node: &Node| affine_from_engine(&node.global_transform());
        let parent = graph
            .try_get_node(node.parent())
            .map_or(Affine::IDENTITY, global_of);
        // A mirrored node's turn cannot be read back from its matrix, so it is only moved.
        let is_mirrored = kept.scale().iter().any(|scale| *scale < 0.0);
        set_world_pose(&mut graph[handle], &parent, pose);
        if is_mirrored {
            graph[handle]
                .local_transform_mut()
                .set_rotation(**kept.rotation());
        }
        self.update_visuals(graph, handle);
        graph[handle].set_local_transform(kept);
        if let Some(camera) = graph[handle].cast_mut::<Camera>() {
            camera.calculate_matrices(target_size(camera).map_or(self.size, Vector2::cast));
        }
    }

    /// The engine updates a whole branch or none of it, and would teleport a hit box on a bone. So
    /// each physical node is out of the graph meanwhile.
    fn update_visuals(&mut self, graph: &mut Graph, root: Handle<Node>) {
        let mut physical = Vec::new();
        list_physical(graph, root, &mut physical);
        let empty = || PivotBuilder::new(BaseBuilder::new()).build_node();
        self.stand_ins
            .resize_with(physical.len().max(self.stand_ins.len()), empty);
        let mut swap = |graph: &mut Graph| {
            for (handle, stand_in) in physical.iter().zip(&mut self.stand_ins) {
                std::mem::swap(&mut graph[*handle], stand_in);
            }
        };
        swap(graph);
        graph.update_hierarchical_data_for_descendants(root);
        swap(graph);
    }
}

fn prefetch_limbs(graph: &Graph, body: Handle<Node>) -> Option<()> {
    let character = Character::of(graph.try_get_node(body).ok()?)?;
    character.limbs.as_ref()?.prefetch(graph);
    Footprint::of(character).prefetch();
    Some(())
}

/// Lists the topmost physical nodes under one.
fn list_physical(graph: &Graph, parent: Handle<Node>, list: &mut Vec<Handle<Node>>) {
    for &child in graph[parent].children() {
        if is_physical(&graph[child]) {
            list.push(child);
        } else {
            list_physical(graph, child, list);
        }
    }
}

/// The nearest body above this one that the engine's step moves, and its child that leads here.
/// What a hit box shows, such as a sword, must be drawn as the hand that holds it is.
fn carrier_of(
    graph: &Graph,
    body: Handle<Node>,
    all: &[MovingBody],
) -> Option<(Handle<Node>, Handle<Node>)> {
    let mut branch = body;
    loop {
        let parent = graph.try_get_node(branch).ok()?.parent();
        let place = all.binary_search_by_key(&parent, |body| body.handle);
        if place.is_ok_and(|place| all[place].placings.is_none()) {
            return Some((parent, branch));
        }
        branch = parent;
    }
}
