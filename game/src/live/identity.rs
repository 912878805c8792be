//! Which node of a running scene a node of its file has become.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        pool::Handle,
        reflect::{Reflect, ReflectHandle},
    },
    graph::{NodeHandleMap, SceneGraph},
    scene::{base::SceneNodeId, graph::Graph, node::Node},
};
use std::any::TypeId;

/// A loaded scene has its file's handles, but for the nodes that have been put in since.
#[derive(Debug, Default)]
pub(super) struct Identities(pub NodeHandleMap<Node>);

impl Identities {
    /// None once the game has removed it.
    pub fn find(
        &self,
        live: &Graph,
        mut handle: Handle<Node>,
        id: SceneNodeId,
    ) -> Option<Handle<Node>> {
        self.0.try_map(&mut handle);
        let node = live.try_get_node(handle).ok()?;
        (node.instance_id() == id).then_some(handle)
    }

    /// Turns the file's handles in a value into the running scene's.
    pub fn translate(&self, value: &mut dyn Reflect) {
        remap(&self.0, value);
    }
}

/// A handle that is not in the map stays as it is. The engine's own way logs each of those.
pub(super) fn remap(map: &NodeHandleMap<Node>, value: &mut dyn Reflect) {
    let mut change = |part: &mut dyn Reflect| {
        // A wrapper passes for its value, which is visited next.
        let mut is_wrapper = false;
        part.as_inheritable_variable(&mut |wrapper| is_wrapper = wrapper.is_some());
        if is_wrapper {
            return;
        }
        let is_plain = part.is::<Handle<Node>>();
        part.as_handle_mut(&mut |handle| {
            let is_of_node = |handle: &&mut dyn ReflectHandle| {
                is_plain || handle.query_derived_types().contains(&TypeId::of::<Node>())
            };
            if let Some(handle) = handle.filter(is_of_node) {
                map.try_map_reflect(handle);
            }
        });
    };
    value.apply_recursively_mut(&mut change, &[TypeId::of::<UntypedResource>()]);
}
