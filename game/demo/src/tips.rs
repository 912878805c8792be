//! What a level tells the player at a place.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A node whose tag is `tip`, or `tip:` and a button's name. Its own name is the text, and it is
/// the middle of an upright box whose size is its scale.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tip {
    pub text: String,
    pub button: String,
    node: Handle<Node>,
}

impl Tip {
    pub fn all_in(graph: &Graph) -> Vec<Self> {
        let mut tips = Vec::new();
        for node in graph.linear_iter() {
            let (kind, button) = node.tag().split_once(':').unwrap_or((node.tag(), ""));
            if kind == "tip" {
                tips.push(Self {
                    text: node.name_owned(),
                    button: button.trim().into(),
                    node: node.handle(),
                });
            }
        }
        tips
    }

    /// Its node may move, as with someone who says it, or be under a gate.
    pub fn holds(&self, graph: &Graph, feet: Vector3<f32>) -> bool {
        graph.try_get_node(self.node).is_ok_and(|node| {
            let half_size = node.local_transform().scale().abs() / 2.0;
            node.is_globally_enabled() && (feet - node.global_position()).abs() <= half_size
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hints, Settings};
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
    use surefoot::moves::MoveButton;

    #[test]
    fn a_tip_is_told_in_its_box_with_the_button_as_it_is_bound() {
        let mut graph = Graph::new();
        for tag in ["tip:jump", "tiptoe", "tip", "tip:unknown"] {
            let base = BaseBuilder::new().with_name("Hop").with_tag(tag.into());
            let node = graph.add_node(PivotBuilder::new(base).build_node());
            let transform = graph[node].local_transform_mut();
            transform.set_position(Vector3::new(0.0, 0.0, 10.0));
            transform.set_scale(Vector3::new(-2.0, 2.0, 6.0));
        }
        graph.update_hierarchical_data();
        let tips = Tip::all_in(&graph);
        assert!(tips[0].holds(&graph, Vector3::new(0.9, 0.0, 7.5)));
        assert!(!tips[0].holds(&graph, Vector3::new(1.1, 0.0, 10.0)));

        let mut settings = Settings::default();
        settings.controls.jump = vec!["J".parse().unwrap()];
        let moves: [MoveButton; 0] = [];
        let button = |tip: &Tip| {
            hints::advice(&settings.controls, &tip.button, &tip.text, &moves, false).buttons
        };
        assert_eq!(Vec::from_iter(tips.iter().map(button)), ["J", "", ""]);
    }
}
