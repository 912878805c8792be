//! Sensors that lead somewhere else.

use super::script::logic_script;
use crate::scene::{world_transform, HasLogic, Logic, Mark};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    fxhash::hash64,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{level::Effect, math::Vec3};

/// A sensor that puts the feet of any character that enters it at its target, with the speed that they had.
///
/// A character that arrives inside another teleporter is not sent on until it has left that one.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f254")]
#[visit(optional)]
#[non_exhaustive]
pub struct Teleporter {
    /// The node at whose origin the feet are put.
    pub target: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

impl Default for Teleporter {
    fn default() -> Self {
        Self {
            target: Default::default(),
            mark: Mark::Trigger,
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Teleporter {
    fn place(&self, graph: &Graph) -> Option<Vec3> {
        let place = graph
            .is_valid_handle(*self.target)
            .then(|| world_transform(graph, *self.target).translation);
        place.filter(|place| place.abs().max_element() < 1e7 && place.is_finite())
    }
}

impl Logic for Teleporter {
    fn effect(&self, graph: &Graph) -> Option<Effect> {
        self.place(graph).map(Effect::Teleporter)
    }

    fn fingerprint(&self, graph: &Graph) -> u64 {
        hash64(
            &self
                .place(graph)
                .map(|place| place.to_array().map(f64::to_bits)),
        )
    }

    fn faults(&self, graph: &Graph, _: &Node) -> Vec<String> {
        let fault = "it leads nowhere. Set its target to a node at the place to arrive at";
        Vec::from_iter(self.place(graph).is_none().then(|| fault.into()))
    }
}

logic_script!(Teleporter);

/// A sensor that takes the player to an entrance of another scene, with the flags and the moves that it has.
///
/// The next scene takes the place of this one, under the same handle. A scene that is entered again has
/// its pickups, blocks and crumbled floors as they were left.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f255")]
#[visit(optional)]
#[non_exhaustive]
pub struct Exit {
    /// The scene's file, by its path from the project's root, such as `data/scenes/cave.rgs`.
    pub scene: InheritableVariable<String>,
    /// The name of the node in that scene at whose origin the feet are put, facing its +Z. Empty is where its player starts.
    pub entrance: InheritableVariable<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    mark: Mark,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    logic: HasLogic,
}

impl Default for Exit {
    fn default() -> Self {
        Self {
            scene: Default::default(),
            entrance: Default::default(),
            mark: Mark::Trigger,
            logic: HasLogic::of::<Self>(),
        }
    }
}

impl Exit {
    /// Its scene's file, as it opens on any system.
    #[doc(hidden)]
    pub fn path(&self) -> String {
        self.scene.trim().replace('\\', "/")
    }

    /// Its entrance in that scene, if it names one. The error gives the remedy.
    #[doc(hidden)]
    pub fn entrance_in(&self, graph: &Graph) -> Result<Option<Handle<Node>>, String> {
        let name = self.entrance.trim();
        let named = |is_same: fn(&str, &str) -> bool| {
            graph
                .pair_iter()
                .find(|(_, node)| is_same(node.name().trim(), name))
        };
        match named(str::eq).or_else(|| named(str::eq_ignore_ascii_case)) {
            _ if name.is_empty() => Ok(None),
            Some((node, _)) => Ok(Some(node)),
            None => Err(format!(
                "{} has no node {name:?}. Give the entrance a node's name, or leave it empty",
                self.path()
            )),
        }
    }
}

impl Logic for Exit {
    fn effect(&self, _: &Graph) -> Option<Effect> {
        Some(Effect::Exit)
    }

    fn fingerprint(&self, _: &Graph) -> u64 {
        0
    }

    fn faults(&self, _: &Graph, _: &Node) -> Vec<String> {
        let fault = "it leads nowhere. Set its scene to a file, such as data/scenes/cave.rgs";
        Vec::from_iter(self.scene.trim().is_empty().then(|| fault.into()))
    }
}

logic_script!(Exit);
