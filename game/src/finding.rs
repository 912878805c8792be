use fyrox::{
    core::pool::Handle,
    scene::{base::SceneNodeId, node::Node},
};

/// Something that is set up wrongly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The node that it is about, by the id that stays the same in every copy of the scene.
    pub node: Option<SceneNodeId>,
    /// It names the node and the remedy.
    pub message: String,
    /// Tells the node from its pasted copies, which keep its id.
    #[doc(hidden)]
    pub handle: Handle<Node>,
}

impl Finding {
    #[doc(hidden)]
    pub fn of_level(message: String) -> Self {
        Self {
            node: None,
            message,
            handle: Handle::NONE,
        }
    }

    #[doc(hidden)]
    pub fn about(node: &Node, message: String) -> Self {
        Self {
            node: Some(node.instance_id()),
            message,
            handle: node.handle(),
        }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}
