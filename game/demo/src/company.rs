//! Who plays a level beside the player: a rival who races, a companion who follows, or a friend.
//!
//! Each is a copy of the player. The first two have a `Navigator`, and pass through the player and
//! all that is loose, so a time and a recording are the same with them and without. Only
//! a rival whose way is shut changes the level: it fetches the key, and the door is then open for both.

use super::{companion::Companion, duplicate::duplicate, second_seat::seat_second_player, Score};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector3, color::Color, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        camera::Camera,
        collider::{BitMask, Collider, InteractionGroups},
        dim2,
        graph::Graph,
        mesh::Mesh,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
        sound::{listener::Listener, Sound},
    },
};
use surefoot::{
    find_player, Character, CharacterSounds, ControlledBy, Goal, NavigationStatus, Navigator,
    Player2D, PlayerMovement, Respawner,
};

/// The collision group that only the company is in.
const GROUP: u32 = 1 << 31;
/// The seconds for which a rival, who makes no mistakes, lets the player go ahead.
const HEAD_START: f64 = 3.0;
/// How far beside the player it starts, in metres. Each of our levels has room there.
const START_APART: f32 = 1.3;
const RIVAL_TINT: Color = Color::opaque(255, 110, 100);
const COMPANION_TINT: Color = Color::opaque(120, 200, 255);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Company {
    #[default]
    Alone,
    Rival,
    Companion,
    /// A second player, on a split screen.
    Friend,
}

impl Company {
    pub fn next(self) -> Self {
        match self {
            Self::Alone => Self::Rival,
            Self::Rival => Self::Companion,
            Self::Companion => Self::Friend,
            Self::Friend => Self::Alone,
        }
    }

    pub fn label_and_blurb(self) -> (&'static str, &'static str) {
        match self {
            Self::Alone => ("Play alone", "Choose this to play with someone."),
            Self::Rival => ("Race a rival", "It gives you three seconds' start."),
            Self::Companion => ("With a companion", "It follows wherever it can."),
            Self::Friend => (
                "Two players",
                "A race on a split screen, with keys or pads.",
            ),
        }
    }
}

/// The company in a level.
#[derive(Debug)]
pub(super) struct Mate {
    pub kind: Company,
    node: Handle<Node>,
    /// A rival's, until it has set out.
    goal: Option<Handle<Node>>,
    companion: Option<Companion>,
    /// The seconds of play after which a rival got to the goal.
    pub finished_at: Option<f64>,
}

impl Mate {
    /// None for a level that has no player who is steered, or for a rival with no goal. A rival makes
    /// for `aim` in place of the level's goal.
    pub fn join(kind: Company, graph: &mut Graph, aim: Option<Handle<Node>>) -> Option<Self> {
        let player = find_player(graph).filter(|player| {
            graph[*player].has_script::<PlayerMovement>() || graph[*player].has_script::<Player2D>()
        })?;
        let (goal, tint) = match kind {
            Company::Alone => return None,
            Company::Rival => {
                let goal = graph
                    .pair_iter()
                    .find(|(_, node)| node.has_script::<Goal>());
                (Some(aim.or(goal.map(|(goal, _)| goal))?), RIVAL_TINT)
            }
            Company::Companion | Company::Friend => (None, COMPANION_TINT),
        };
        let node = duplicate(graph, player);
        graph[node].set_name(format!("{kind:?}"));
        // A player who has come through an exit is not yet at the entrance.
        let entrance = graph[player].try_get_script().and_then(Respawner::place);
        let start = entrance.unwrap_or(**graph[player].local_transform().position());
        let start = start + Vector3::x() * START_APART;
        graph[node].local_transform_mut().set_position(start);
        if let Some(character) = Character::of_mut(&mut graph[node]).filter(|_| entrance.is_some())
        {
            character.teleport(start);
        }
        let parts: Vec<_> = graph.traverse_handle_iter(node).collect();
        for part in parts {
            dress(graph, part, tint, kind == Company::Friend);
        }
        let mate = Self {
            kind,
            node,
            goal,
            companion: (kind == Company::Companion).then(|| Companion::of(player, graph)),
            finished_at: None,
        };
        if kind == Company::Friend {
            seat_second_player(graph, node);
            return Some(mate);
        }
        make_a_ghost(graph, node, player);

        let mut navigator = Navigator::default();
        *navigator.maps_at_start = true;
        *navigator.fetches_keys = kind == Company::Rival;
        *navigator.pushes_blocks = kind == Company::Rival;
        // Until it sets out, a rival is sent to where it is, so that its map is made while the level loads.
        navigator.follow(if goal.is_some() { node } else { player });
        *navigator.stop_distance = if goal.is_some() { 0.25 } else { 0.4 };
        let body = &mut graph[node];
        body.add_script(navigator);
        for script in body.scripts_mut() {
            if let Some(mover) = script.cast_mut::<PlayerMovement>() {
                *mover.controlled_by = ControlledBy::Code;
            } else if let Some(mover) = script.cast_mut::<Player2D>() {
                *mover.controlled_by = ControlledBy::Code;
            } else if let Some(sounds) = script.cast_mut::<CharacterSounds>() {
                *sounds = CharacterSounds::default();
            }
        }
        Some(mate)
    }

    /// The body of a second player.
    pub fn friend(&self) -> Option<Handle<Node>> {
        (self.kind == Company::Friend).then_some(self.node)
    }

    /// Gives a rival a new place to race to.
    pub fn make_for(&mut self, aim: Option<Handle<Node>>) {
        if self.kind == Company::Rival {
            (self.goal, self.finished_at) = (aim, None);
        }
    }

    /// Call it after each tick, with the seconds played.
    pub fn update(&mut self, graph: &mut Graph, seconds: f64) {
        if let Some(companion) = &self.companion {
            companion.steer(graph, self.node);
        }
        if self.kind == Company::Friend {
            let mut goals = graph
                .linear_iter()
                .filter_map(|node| node.try_get_script::<Goal>());
            if goals.any(|goal| goal.reached_by() == Some(self.node)) {
                self.finished_at.get_or_insert(seconds);
            }
        }
        let navigator = graph
            .try_get_node_mut(self.node)
            .ok()
            .and_then(|node| node.try_get_script_mut::<Navigator>());
        let Some(navigator) =
            navigator.filter(|_| self.kind == Company::Rival && seconds >= HEAD_START)
        else {
            return;
        };
        if let Some(goal) = self.goal.take() {
            navigator.follow(goal);
        } else if navigator.status() == NavigationStatus::Arrived {
            self.finished_at.get_or_insert(seconds);
        }
    }

    /// How a race stands.
    pub fn news(&self, is_over: bool) -> Option<String> {
        match (self.kind, self.finished_at) {
            (Company::Rival, Some(seconds)) => {
                Some(format!("The rival took {}.", Score::Seconds(seconds)))
            }
            (Company::Rival, None) if is_over => Some("You beat the rival!".into()),
            (Company::Friend, Some(_)) if is_over => Some("Player 2 wins!".into()),
            (Company::Friend, None) if is_over => Some("Player 1 wins!".into()),
            _ => None,
        }
    }
}

/// Keeps a body from meeting the player, and anything that could be pushed.
fn make_a_ghost(graph: &mut Graph, ghost: Handle<Node>, player: Handle<Node>) {
    let is_loose = |node: &Node| {
        let kind = node.cast::<RigidBody>().map(RigidBody::body_type);
        kind.or(node
            .cast::<dim2::rigidbody::RigidBody>()
            .map(|body| body.body_type()))
            == Some(RigidBodyType::Dynamic)
    };
    let bodies = graph
        .pair_iter()
        .filter(|(handle, node)| [ghost, player].contains(handle) || is_loose(node));
    let colliders: Vec<_> = bodies
        .flat_map(|(handle, node)| {
            node.children()
                .iter()
                .map(move |child| (*child, handle == ghost))
        })
        .collect();
    for (collider, is_ghost) in colliders {
        let changed = |groups: InteractionGroups| InteractionGroups {
            memberships: if is_ghost {
                BitMask(GROUP)
            } else {
                groups.memberships
            },
            filter: BitMask(groups.filter.0 & !GROUP),
        };
        let node = &mut graph[collider];
        if let Some(collider) = node.cast_mut::<Collider>() {
            collider.set_collision_groups(changed(collider.collision_groups()));
        } else if let Some(collider) = node.cast_mut::<dim2::collider::Collider>() {
            collider.set_collision_groups(changed(collider.collision_groups()));
        }
    }
}

/// Tints a part of the copy, or removes it if it is the player's ears, or eyes and a voice that
/// only a person needs.
pub(super) fn dress(graph: &mut Graph, part: Handle<Node>, tint: Color, is_person: bool) {
    let Ok(node) = graph.try_get_node_mut(part) else {
        return;
    };
    if node.cast::<Listener>().is_some()
        || !is_person && (node.cast::<Camera>().is_some() || node.cast::<Sound>().is_some())
    {
        graph.remove_node(part);
    } else if let Some(sprite) = node.cast_mut::<dim2::rectangle::Rectangle>() {
        sprite.set_color(tint);
    } else if let Some(mesh) = node.cast_mut::<Mesh>() {
        for surface in mesh.surfaces_mut() {
            let Some(mut material) = surface.material().state().data_ref().cloned() else {
                continue;
            };
            material.set_property("diffuseColor", tint);
            surface.set_material(MaterialResource::new_ok(
                Uuid::new_v4(),
                ResourceKind::Embedded,
                material,
            ));
        }
    }
}
