//! The clips that a machine's active states play, and their weights.

use super::switching::active_state;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::animation::{absm::prelude::*, Animation},
};

/// Nodes are not followed deeper than this, since a damaged file may have them in a circle.
const DEEPEST: usize = 12;

/// One clip's part in a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    pub layer: usize,
    pub clip: Handle<Animation>,
    /// Its share of its layer. A clip with none still plays on.
    pub weight: f32,
}

/// Lists them layer by layer.
pub(super) fn gather(machine: &Machine, sources: &mut Vec<Source>) {
    sources.clear();
    for (index, layer) in machine.layers().iter().enumerate() {
        if let Ok(state) = layer.states().try_borrow(active_state(layer)) {
            let mut tree = Tree {
                parameters: machine.parameters(),
                layer,
                index,
                sources,
            };
            tree.add(state.root, 1.0, 0);
        }
    }
}

struct Tree<'a> {
    parameters: &'a ParameterContainer,
    layer: &'a MachineLayer,
    index: usize,
    sources: &'a mut Vec<Source>,
}

impl Tree<'_> {
    fn add(&mut self, node: Handle<PoseNode>, weight: f32, depth: usize) -> Option<()> {
        let (parameters, layer, deeper) = (self.parameters, self.layer, depth + 1);
        let node = layer.nodes().try_borrow(node).ok();
        match node.filter(|_| depth < DEEPEST)? {
            PoseNode::PlayAnimation(play) => self.add_clip(play.animation, weight),
            PoseNode::BlendAnimations(blend) => {
                // As in the engine, each is blended over all before it, and the first's weight is unused.
                let mut left = weight;
                for (place, input) in blend.pose_sources.iter().enumerate().rev() {
                    let own = input.weight.value(parameters).unwrap_or(0.0);
                    let share = if place == 0 { 1.0 } else { own.clamp(0.0, 1.0) };
                    self.add(input.pose_source, left * share, deeper);
                    left *= 1.0 - share;
                }
            }
            PoseNode::BlendAnimationsByIndex(blend) => {
                if let Parameter::Index(chosen) = parameters.get(&blend.index_parameter)? {
                    let input = blend.inputs.get(*chosen as usize)?;
                    self.add(input.pose_source, weight, deeper);
                }
            }
            PoseNode::BlendSpace(space) => {
                let point = match parameters.get(space.sampling_parameter())? {
                    Parameter::SamplingPoint(point) => *point,
                    Parameter::Weight(x) => Vector2::new(*x, 0.0),
                    _ => return None,
                };
                let weights = space.fetch_weights(point)?;
                for (place, point) in space.points().iter().enumerate() {
                    let own = weights.iter().filter(|(index, _)| *index == place);
                    let share: f32 = own.map(|(_, share)| share).sum();
                    self.add(point.pose_source, weight * share, deeper);
                }
            }
        }
        Some(())
    }

    fn add_clip(&mut self, clip: Handle<Animation>, weight: f32) {
        let (layer, mut known) = (self.index, self.sources.iter_mut());
        match known.find(|it| (it.layer, it.clip) == (layer, clip)) {
            Some(known) => known.weight += weight,
            None => self.sources.push(Source {
                layer,
                clip,
                weight,
            }),
        }
    }
}
