//! What a character has found of its nodes.

use super::{move_scripts::MoveScripts, CharacterBody, Setup};
use crate::{
    animation::Animator,
    scene::{id_of, Footprint, Mirror},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, mesh::Mesh, node::Node},
};
use surefoot_core::{
    math::Quat,
    rules::{Motion, MoverFields, Rules},
    tilt::Tilt,
};

#[derive(Debug)]
pub(super) struct Binding {
    pub rules: Rules,
    pub body: CharacterBody,
    pub move_scripts: MoveScripts,
    /// As other characters meet it, and as its collider node has been made.
    pub met: Presence,
    pub fitted: Option<Presence>,
    /// What `rules.mover` and `rules.footing` were made from.
    pub fields: MoverFields,
    pub links: Links,
    pub camera: Option<Handle<Node>>,
    /// With its rotation when the character faces +Z.
    pub model: Option<(Handle<Node>, Quat)>,
    pub animator: Option<Box<Animator>>,
    pub number: usize,
    /// The rotation in the world that its body is kept at.
    pub turn: Quat,
    /// The node's own position at the last update, to notice when other code moves it.
    pub seen_at: Vector3<f32>,
}

/// What a body's state changes of its collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Presence {
    pub height: f64,
    pub is_inert: bool,
    pub has_load: bool,
}

/// What changes when a node is chosen in the inspector, or a parent, child or script comes or goes.
#[derive(Debug, PartialEq)]
pub(super) struct Links {
    chosen: [Handle<Node>; 3],
    parent: Handle<Node>,
    children: usize,
    scripts: usize,
}

impl Binding {
    /// Puts its collider where other characters meet it.
    #[inline]
    pub fn meet_others(
        &mut self,
        handle: Handle<Node>,
        motion: &Motion,
        mirror: &mut Mirror,
        footprints: impl FnOnce(Handle<Node>) -> Option<[Footprint; 3]>,
    ) {
        let (
            Mirror {
                characters, world, ..
            },
            collider,
        ) = (mirror, self.body.collider);
        let hull = self.rules.hull_of(motion);
        let presence = Presence {
            height: hull.height,
            is_inert: motion.is_inert(),
            has_load: motion.moves.load.is_some(),
        };
        if presence != self.met || !characters.place(world, self.number, id_of(collider), motion) {
            let mut solid = self.body.solid(handle, hull, motion);
            if presence.is_inert {
                solid.groups.memberships = 0;
            }
            self.number = characters.register(world, solid, footprints(collider), motion);
            self.met = presence;
        }
    }

    /// One other than the scene's root.
    /// Follows a change to the movement script's fields.
    #[inline(never)]
    pub fn retune_mover(&mut self, fields: MoverFields) {
        let before = std::mem::replace(&mut self.fields, fields);
        self.rules.mover = fields.mover();
        if before.footing() != fields.footing() {
            self.rules.footing = fields.footing().footing();
        }
    }

    #[inline]
    pub fn has_parent(&self, graph: &Graph) -> bool {
        self.links.parent != graph.get_root()
    }

    /// Whether a model or a state machine has come or gone further down than [`Links`] sees. That
    /// takes a search, so it is asked only now and then.
    pub fn has_other_looks(&self, graph: &Graph, node: &Node, setup: &Setup) -> bool {
        let machine = Animator::machine_of(graph, node.handle(), setup.animator);
        self.model.map(|(model, _)| model) != find_model(graph, node, setup.model)
            || match (&self.animator, machine) {
                (Some(animator), Some((_, machine))) => !animator.is_of(graph, machine),
                (animator, machine) => animator.is_some() || machine.is_some(),
            }
    }
}

impl Links {
    #[inline]
    pub fn of(node: &Base, setup: &Setup) -> Self {
        Self {
            chosen: [setup.camera, setup.model, setup.animator],
            parent: node.parent(),
            children: node.children().len(),
            scripts: node.script_count(),
        }
    }
}

/// A tilt in the world, as the children of a body with this rotation have it.
pub(super) fn child_tilt_on(body: Quat, tilt: Tilt) -> Tilt {
    if tilt.is_none() {
        tilt
    } else {
        Tilt::of(body.inverse() * tilt.rotation())
    }
}

/// The node that is drawn for a character.
pub fn find_model(graph: &Graph, node: &Node, chosen: Handle<Node>) -> Option<Handle<Node>> {
    if graph.is_valid_handle(chosen) {
        // Turning the body itself would tilt its collider in the engine's eyes.
        return (chosen != node.handle()).then_some(chosen);
    }
    let has_mesh = |child: &Handle<Node>| {
        graph
            .find(*child, &mut |node| node.cast::<Mesh>().is_some())
            .is_some()
    };
    node.children().iter().copied().find(has_mesh)
}
