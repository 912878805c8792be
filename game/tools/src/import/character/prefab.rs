//! A character's nodes: made new, or brought up to date with the user's edits left in them.

use super::{plan::Plan, roles::Role, stance::USUAL_HEIGHT};
use crate::import::home::CLIPS_TAG;
use fyrox::{
    asset::{state::ResourceState, untyped::UntypedResource},
    core::{algebra::Vector3, pool::Handle, reflect::GetField},
    fxhash::FxHashMap,
    graph::{NodeHandleMap, SceneGraph},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        animation::{
            absm::AnimationBlendingStateMachineBuilder, Animation, AnimationPlayer,
            AnimationPlayerBuilder,
        },
        base::{Base, BaseBuilder, ScriptRecord},
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        Scene,
    },
    script::Script,
};
use std::{any::TypeId, collections::BTreeMap};
use surefoot::{
    internal::{built_in_moves, MoveScript, Rig, BONE_TAG},
    Croucher, OrbitCamera, PieceKind, PlayerMovement,
};
use surefoot_core::{
    humanoid::{Bone, Mapping},
    math::{rotation_to_engine, to_engine},
};

/// By their tags the nodes are found again, whatever they are renamed to.
const FIT_TAG: &str = "imported model";

pub(super) struct Prefab {
    pub scene: Scene,
    /// Turns and sizes the model, which is under it.
    fit: Handle<Node>,
    pub clips: Handle<AnimationPlayer>,
    /// See [`Recipe::written`](crate::import::recipe::Recipe::written).
    pub written: BTreeMap<String, String>,
}

impl Prefab {
    /// The plain player, with a state machine in place of its shapes.
    pub fn new(name: &str) -> Self {
        let mut plain = Graph::new();
        let player = PieceKind::Player.build(&mut plain);
        let parts = plain[player].children().to_vec();
        parts.iter().for_each(|part| plain.isolate_node(*part));
        plain.isolate_node(player);
        let mut body = plain[player].clone();
        body.set_name(name);

        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let model = graph.get_root();
        graph[model].set_name("Model");
        graph.change_root_node(body);
        // Its collider and its camera.
        for &part in parts
            .iter()
            .filter(|part| plain[**part].children().is_empty())
        {
            graph.add_node(plain[part].clone());
        }
        let tagged = |name, tag: &str| BaseBuilder::new().with_name(name).with_tag(tag.into());
        let fit = PivotBuilder::new(tagged("Fit", FIT_TAG))
            .build(graph)
            .to_base();
        graph.link_nodes(fit, model);

        let clips = AnimationPlayerBuilder::new(tagged("Clips", CLIPS_TAG)).with_auto_apply(false);
        let clips: Handle<AnimationPlayer> = clips.build(graph).to_variant();
        for role in Role::required() {
            clip_named(&mut graph[clips], role.name());
        }
        let animator =
            AnimationBlendingStateMachineBuilder::new(BaseBuilder::new().with_name("Animator"))
                .with_animation_player(clips)
                .build(graph);
        // Named here, they are not searched for among the bones in play.
        let root = graph.get_root();
        if let Some(movement) = graph[root].try_get_script_mut::<PlayerMovement>() {
            (*movement.model, *movement.animator) = (model, animator.to_base());
        }
        Self {
            scene,
            fit,
            clips,
            written: BTreeMap::new(),
        }
    }

    pub fn may_be_in(file: &[u8]) -> bool {
        String::from_utf8_lossy(file).contains(CLIPS_TAG)
    }

    /// None unless an import made it.
    pub fn of(mut scene: Scene, written: BTreeMap<String, String>) -> Option<Self> {
        renew_sound_context(&mut scene.graph);
        let tagged = |tag| {
            let mut nodes = scene.graph.pair_iter();
            // In a level, such nodes are those of an instance.
            nodes.find(|(_, node)| node.tag() == tag && node.resource().is_none())
        };
        let (clips, _) =
            tagged(CLIPS_TAG).filter(|(_, node)| node.cast::<AnimationPlayer>().is_some())?;
        Some(Self {
            fit: tagged(FIT_TAG)?.0,
            clips: clips.to_variant(),
            scene,
            written,
        })
    }

    /// Notes what is to be written under a key, and tells whether that is new.
    fn is_new(&mut self, key: &str, value: String) -> bool {
        self.written.insert(key.into(), value.clone()) != Some(value)
    }

    /// The prefab was loaded with the copy of the model that is about to be replaced. The engine
    /// brings an instance up to date with the user's edits left in it.
    fn follow_new_export(&mut self, model: &ModelResource) {
        let graph = &self.scene.graph;
        let children = graph[self.fit].children().iter();
        let mut loaded = children.filter_map(|child| graph[*child].resource());
        let Some(loaded) = loaded.find(|it| it.resource_uuid() == model.resource_uuid()) else {
            return;
        };
        let new = model.data_ref().clone();
        let old = std::mem::replace(&mut loaded.header().state, ResourceState::new_ok(new));
        self.scene.resolve();
        loaded.header().state = old;
    }

    /// Returns the node of each of the figure's joints.
    pub fn set_model(
        &mut self,
        model: &ModelResource,
        figure: &Rig,
        hidden: &[String],
    ) -> Vec<Handle<Node>> {
        let joints_under = |graph: &Graph, root| -> Option<Vec<_>> {
            let find = |name| Some(graph.find_by_name(root, name)?.0);
            let below = figure.joints[1..].iter().map(|joint| find(&joint.name));
            [Some(root)].into_iter().chain(below).collect()
        };
        self.follow_new_export(model);
        let graph = &self.scene.graph;
        let old = graph[self.fit]
            .children()
            .iter()
            .find_map(|child| Some((*child, graph[*child].resource()?.resource_uuid())));
        let same = old.filter(|(_, id)| *id == model.resource_uuid());
        let joints = same
            .and_then(|(root, _)| joints_under(graph, root))
            .unwrap_or_else(|| {
                let root = model.instantiate(&mut self.scene);
                self.scene.graph.link_nodes(root, self.fit);
                if let Some((old, _)) = old {
                    replace(&mut self.scene.graph, old, root);
                }
                self.written.remove("hidden");
                joints_under(&self.scene.graph, root).expect("an instance has its model's nodes")
            });

        let was_hidden = self
            .written
            .insert("hidden".into(), hidden.join(", "))
            .unwrap_or_default();
        for joint in &joints {
            let node = &mut self.scene.graph[*joint];
            let is_hidden = hidden.iter().any(|name| name == node.name());
            if is_hidden
                != was_hidden
                    .split(", ")
                    .any(|name| name == node.name() && !name.is_empty())
            {
                node.set_visibility(!is_hidden);
            }
            // It would play all of the model's clips at once.
            if node.cast::<AnimationPlayer>().is_some() {
                node.set_enabled(false);
            }
        }
        joints
    }

    /// Tags the bones of a `corrected` mapping, so that the game bends the same ones.
    pub fn set_bones(&mut self, joints: &[Handle<Node>], corrected: Option<Mapping>) {
        for (joint, node) in joints.iter().enumerate() {
            let node = &mut self.scene.graph[*node];
            let bone =
                Bone::all().find(|bone| corrected.is_some_and(|it| it.get(*bone) == Some(joint)));
            let tag = bone.map_or(String::new(), |bone| format!("{BONE_TAG}{}", bone.name()));
            if node.tag() != tag && (node.tag().is_empty() || node.tag().starts_with(BONE_TAG)) {
                node.set_tag(tag);
            }
        }
    }

    /// Adds the scripts of the moves that are newly chosen, and removes those that no longer are.
    pub fn set_moves(&mut self, moves: &[String], crouch_height: f64) {
        // A prefab that has no such record may have a height that the user chose.
        let was_recorded = self.written.contains_key("crouch");
        let has_changed = self.is_new("crouch", format!("{crouch_height:.3}")) && was_recorded;
        let before = self.written.remove("moves").unwrap_or_default();
        let root = self.scene.graph.get_root();
        let body = &mut self.scene.graph[root];
        let could_crouch = body.has_script::<Croucher>();
        for script in built_in_moves() {
            let is_it = |it: &Script| MoveScript::of(it).is_some_and(|it| it.name == script.name);
            let was_chosen = before.split(", ").any(|name| name == script.name);
            match (was_chosen, moves.iter().any(|name| name == script.name)) {
                (false, true) if !body.scripts().any(is_it) => {
                    (script.attach)(&mut |_| Ok(()), Some(body)).expect("no field is set");
                }
                (true, false) => {
                    let mut scripts = Vec::new();
                    swap_scripts(body, &mut scripts);
                    scripts.retain(|record| !record.as_ref().is_some_and(is_it));
                    swap_scripts(body, &mut scripts);
                }
                _ => {}
            }
        }
        if let Some(croucher) = body
            .try_get_script_mut::<Croucher>()
            .filter(|_| has_changed || !could_crouch)
        {
            *croucher.height = crouch_height as f32;
        }
        if !moves.is_empty() {
            self.written.insert("moves".into(), moves.join(", "));
        }
    }

    pub fn set_size(&mut self, plan: &Plan) {
        let stance = &plan.stance;
        let (height, radius) = (stance.height as f32, stance.radius as f32);
        if self.is_new(
            "fit",
            format!(
                "{:.6} {:.3} {:.3}",
                stance.scale, stance.turn, stance.offset
            ),
        ) {
            self.scene.graph[self.fit]
                .local_transform_mut()
                .set_position(to_engine(stance.offset))
                .set_rotation(rotation_to_engine(stance.turn))
                .set_scale(Vector3::repeat(stance.scale as f32));
        }
        let new_capsule = self.is_new("capsule", format!("{height:.3} {radius:.3}"));
        let new_camera = self.is_new("camera", format!("{height:.3}"));
        let new_speed = self.is_new("speed", format!("{:.3}", plan.run_speed));
        let new_climb = self.is_new("climb", format!("{:.3}", plan.climb_clip_speed));
        let root = self.scene.graph.get_root();
        for node in self.scene.graph.linear_iter_mut() {
            let is_own = node.parent() == root;
            if let Some(collider) = node
                .cast_mut::<Collider>()
                .filter(|it| new_capsule && is_own && !it.is_sensor())
            {
                collider.set_shape(ColliderShape::capsule_y(0.5 * height - radius, radius));
                collider
                    .local_transform_mut()
                    .set_position(Vector3::y() * 0.5 * height);
            }
            if let Some(camera) = node
                .try_get_script_mut::<OrbitCamera>()
                .filter(|_| new_camera)
            {
                let (usual, size) = (OrbitCamera::default(), height / USUAL_HEIGHT as f32);
                *camera.height = *usual.height * size;
                // A small character still has to see the level.
                *camera.distance = *usual.distance * size.max(size.sqrt());
            }
            if let Some(movement) = node.try_get_script_mut::<PlayerMovement>() {
                if new_speed {
                    (*movement.run_speed, *movement.root_motion) = (plan.run_speed as f32, false);
                }
                if new_climb {
                    movement.clips.climb_clip_speed = plan.climb_clip_speed as f32;
                }
            }
        }
    }
}

/// One that was loaded is saved with a list of sources, which a new one leaves out.
fn renew_sound_context(graph: &mut Graph) {
    let loaded = std::mem::take(&mut graph.sound_context);
    let (old, mut new) = (loaded.state(), graph.sound_context.state());
    *new.bus_graph_mut() = old.bus_graph_ref().clone();
    new.set_renderer(old.renderer());
    new.set_distance_model(old.distance_model());
    new.pause(old.is_paused());
}

/// The nodes, scripts and keys that the user has put on the old model's bones go to the new one's.
fn replace(graph: &mut Graph, old: Handle<Node>, new: Handle<Node>) {
    let is_of_model = |node: &Node| node.resource() == graph[old].resource();
    let added = graph
        .traverse_iter(old)
        .filter(|(_, node)| !is_of_model(node) && is_of_model(&graph[node.parent()]));
    let bone = |node: &Node| {
        graph
            .find_by_name(new, graph[node.parent()].name())
            .map_or(new, |(bone, _)| bone)
    };
    let moves: Vec<_> = added.map(|(handle, node)| (handle, bone(node))).collect();
    let twin = |node: &Node| Some(graph.find_by_name(new, node.name())?.0);
    let twins: FxHashMap<_, _> = graph
        .traverse_iter(old)
        .filter(|(_, node)| is_of_model(node))
        .filter_map(|(handle, node)| Some((handle, twin(node)?)))
        .chain([(old, new)])
        .collect();
    for (node, bone) in moves {
        graph.link_nodes(node, bone);
    }
    let mut map = NodeHandleMap::default();
    for (node, _) in graph.pair_iter() {
        map.insert(node, *twins.get(&node).unwrap_or(&node));
    }
    for (bone, twin) in twins {
        let mut scripts = Vec::new();
        swap_scripts(&mut graph[bone], &mut scripts);
        swap_scripts(&mut graph[twin], &mut scripts);
    }
    // Fields and tracks that name a bone.
    for node in graph.linear_iter_mut() {
        map.remap_handles(node, &[TypeId::of::<UntypedResource>()]);
    }
    graph.remove_node(old);
}

/// The engine adds a script only by its type.
fn swap_scripts(node: &mut Base, scripts: &mut Vec<ScriptRecord>) {
    node.get_field_mut("scripts", &mut |own: Option<&mut Vec<ScriptRecord>>| {
        own.into_iter().for_each(|own| std::mem::swap(own, scripts));
    });
}

pub(super) fn clip_named(player: &mut AnimationPlayer, name: &str) -> Handle<Animation> {
    let known = player
        .animations()
        .find_by_name_ref(name)
        .map(|(handle, _)| handle);
    known.unwrap_or_else(|| {
        let mut clip = Animation::default();
        clip.set_name(name);
        player.animations_mut().add(clip)
    })
}
