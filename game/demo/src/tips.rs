//! What a level tells the player at a place.

use fyrox::{core::algebra::Vector3, scene::graph::Graph};

/// A node whose tag is `tip`, or `tip:` and a button's name. Its own name is the text, and it is
/// the middle of an upright box whose size is its scale.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tip {
    pub text: String,
    pub button: String,
    centre: Vector3<f32>,
    half_size: Vector3<f32>,
}

impl Tip {
    pub fn all_in(graph: &Graph) -> Vec<Self> {
        let mut tips = Vec::new();
        for node in graph.linear_iter() {
            let (kind, button) = node.tag().split_once(':').unwrap_or((node.tag(), ""));
            if kind == "tip" && node.is_globally_enabled() {
                tips.push(Self {
                    text: node.name_owned(),
                    button: button.trim().into(),
                    centre: node.global_position(),
                    half_size: node.local_transform().scale().abs() / 2.0,
                });
            }
        }
        tips
    }

    pub fn holds(&self, feet: Vector3<f32>) -> bool {
        (feet - self.centre).abs() <= self.half_size
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hints, Settings};
    use fyrox::{
        graph::SceneGraph,
        scene::{base::BaseBuilder, pivot::PivotBuilder},
    };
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
        assert!(tips[0].holds(Vector3::new(0.9, 0.0, 7.5)));
        assert!(!tips[0].holds(Vector3::new(1.1, 0.0, 10.0)));

        let mut settings = Settings::default();
        settings.controls.jump = vec!["J".parse().unwrap()];
        let moves: [MoveButton; 0] = [];
        let button = |tip| hints::for_tip(&settings, tip, &moves, false).buttons;
        assert_eq!(Vec::from_iter(tips.iter().map(button)), ["J", "", ""]);
    }
}
