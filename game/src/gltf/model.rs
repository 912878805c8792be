//! Builds the engine's model of a document.

use super::{
    clips::{clips_of, Targets},
    document::{damaged, Document},
    extensions::{self, Omissions, VISIBILITY},
    limits,
    meshes::{shapes_of, Meshes, Submesh, Use},
    names::Names,
    skins::Skins,
    tree::{instances, Placement, Tree},
};
use fyrox::{
    core::pool::Handle,
    graph::{NodeMapping, SceneGraph},
    material::MaterialResource,
    resource::model::Model,
    scene::{
        animation::{AnimationContainer, AnimationPlayer, AnimationPlayerBuilder},
        base::BaseBuilder,
        graph::Graph,
        mesh::{surface::SurfaceBuilder, Mesh, MeshBuilder, RenderPath},
        node::Node,
        pivot::PivotBuilder,
        transform::TransformBuilder,
        Scene,
    },
};
use surefoot_core::math::{rotation_to_engine, to_engine, Affine};

const OVERLAY_TAG: &str = "surefoot: overlay of its parent";
const HIDDEN_TAG: &str = "surefoot: hidden in its file";

/// Whether a node only draws what is see-through or glows of its parent's surfaces.
pub fn is_overlay(node: &Node) -> bool {
    node.tag() == OVERLAY_TAG
}

/// Whether a node was hidden when its model was exported, and still is.
pub fn is_hidden_by_file(node: &Node) -> bool {
    node.tag() == HIDDEN_TAG && !node.visibility()
}

/// The root is named `file_name`, or after the file that this one was converted from.
pub fn build(
    document: &Document,
    file_name: &str,
    omissions: &mut Omissions,
) -> Result<Model, String> {
    extensions::check(document, omissions)?;
    limits::check(document)?;
    let (tree, skins) = (Tree::of(document, omissions)?, Skins::of(document)?);
    let mut scene = Scene::new();
    let source = document.json["asset"]["extras"]["convertedFrom"].as_str();
    let mut builder = Builder {
        document,
        tree: &tree,
        skins: &skins,
        meshes: Meshes::of(document)?,
        handles: vec![scene.graph.get_root()],
        graph: &mut scene.graph,
        names: Names {
            names: vec![source.unwrap_or(file_name).into()],
            parents: vec![None],
        },
        places: Vec::new(),
    };
    let copies = (0..tree.nodes.len()).map(|node| instances(document, node));
    let copies = copies.collect::<Result<Vec<_>, _>>()?;
    builder.add_nodes(&copies);
    let player = (!document.list("animations").is_empty()).then(|| {
        let player = AnimationPlayerBuilder::new(BaseBuilder::new()).build_node();
        builder.add(player, "AnimationPlayer".into(), 0)
    });
    builder.names.add_ancestors();
    let mut targets = Targets {
        nodes: builder
            .places
            .iter()
            .map(|place| builder.handles[*place])
            .collect(),
        meshes: Vec::new(),
    };
    for (node, copies) in copies.iter().enumerate() {
        targets
            .meshes
            .push(builder.add_meshes(node, copies.as_deref(), omissions)?);
    }
    if let Some(player) = player {
        let mut clips = AnimationContainer::new();
        for clip in clips_of(document, &tree, &targets, omissions)? {
            clips.add(clip);
        }
        let player: Handle<AnimationPlayer> = builder.handles[player].to_variant();
        builder.graph[player].set_animations(clips);
    }
    builder.finish();
    Ok(Model::new(NodeMapping::UseNames, scene))
}

/// A node is known here by its place in `handles` and `names`, where the root is the first.
struct Builder<'a> {
    document: &'a Document,
    tree: &'a Tree,
    skins: &'a Skins,
    meshes: Meshes<'a>,
    graph: &'a mut Graph,
    handles: Vec<Handle<Node>>,
    names: Names,
    /// Of each of the file's nodes. Those of its further bindings follow it.
    places: Vec<usize>,
}

fn placed(placement: &Placement) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(to_engine(placement.position))
        .with_local_rotation(rotation_to_engine(placement.rotation))
        .with_local_scale(to_engine(placement.scale));
    BaseBuilder::new().with_local_transform(transform.build())
}

impl Builder<'_> {
    /// It is linked later: the engine searches all the root's children to move one of them.
    fn add(&mut self, node: Node, name: String, parent: usize) -> usize {
        let handle = self.graph.add_node(node);
        self.graph.isolate_node(handle);
        self.handles.push(handle);
        self.names.names.push(name);
        self.names.parents.push(Some(parent));
        self.handles.len() - 1
    }

    /// Those of other scenes too, so that no name or handle depends on which scene is shown.
    fn add_nodes(&mut self, copies: &[Option<Vec<Placement>>]) {
        let (tree, skins) = (self.tree, self.skins);
        let mut own = Names {
            names: tree
                .nodes
                .iter()
                .map(|it| it.name.clone().unwrap_or_default())
                .collect(),
            parents: tree.parents.clone(),
        };
        own.number_siblings();
        for (node, name) in own.names.into_iter().enumerate() {
            let (mut base, bindings) = (placed(&tree.placements[node]), &skins.bindings[node]);
            if let Some(first) = bindings.first() {
                base = base.with_inv_bind_pose_transform(first.inverse_bind);
            }
            if self.document.json["nodes"][node]["extensions"][VISIBILITY]["visible"] == false {
                base = base.with_visibility(false).with_tag(HIDDEN_TAG.into());
            }
            let built = match tree.nodes[node].mesh.is_some() && copies[node].is_none() {
                true => MeshBuilder::new(base)
                    .with_blend_shapes(shapes_of(self.document, node))
                    .build_node(),
                false => PivotBuilder::new(base).build_node(),
            };
            let place = self.add(built, name.clone(), 0);
            self.places.push(place);
            for binding in bindings.iter().skip(1) {
                let base = BaseBuilder::new().with_inv_bind_pose_transform(binding.inverse_bind);
                self.add(
                    PivotBuilder::new(base).build_node(),
                    format!("{name}:{}", binding.skin),
                    place,
                );
            }
        }
        for (place, parent) in self.places.iter().zip(&tree.parents) {
            self.names.parents[*place] = Some(parent.map_or(0, |parent| self.places[parent]));
        }
    }

    /// Returns all that draw a node's mesh.
    fn add_meshes(
        &mut self,
        node: usize,
        copies: Option<&[Placement]>,
        omissions: &mut Omissions,
    ) -> Result<Vec<Handle<Node>>, String> {
        let (place, world) = (self.places[node], self.tree.worlds[node]);
        let Some(mesh) = self.tree.nodes[node]
            .mesh
            .filter(|_| self.tree.is_shown[node])
        else {
            return Ok(Vec::new());
        };
        let Some(copies) = copies else {
            return self.draw(node, mesh.value(), (place, world), omissions);
        };
        let mut drawn = Vec::new();
        for copy in copies {
            let built = MeshBuilder::new(placed(copy))
                .with_blend_shapes(shapes_of(self.document, node))
                .build_node();
            let own = self.add(built, self.names.names[place].clone(), place);
            drawn.extend(self.draw(node, mesh.value(), (own, world * copy.affine()), omissions)?);
        }
        Ok(drawn)
    }

    /// Gives the mesh at `place` its surfaces. Returns it, and its overlay if it needs one.
    fn draw(
        &mut self,
        node: usize,
        mesh: usize,
        (place, world): (usize, Affine),
        omissions: &mut Omissions,
    ) -> Result<Vec<Handle<Node>>, String> {
        let joints = match self.tree.nodes[node].skin {
            Some(skin) => &(self.skins.joints.get(skin.value()))
                .ok_or_else(|| damaged(format!("the skin of node {node}")))?[..],
            None => &[],
        };
        // A skin is placed by its joints alone.
        let volume = joints
            .first()
            .map_or(world.matrix3.determinant(), |&(joint, binding)| {
                let bound = self.skins.bindings[joint][binding]
                    .inverse_bind
                    .determinant();
                self.tree.worlds[joint].matrix3.determinant() * f64::from(bound)
            });
        let how = Use {
            mesh,
            is_mirrored: volume < 0.0,
            joints: joints.len(),
        };
        let shapes = shapes_of(self.document, node);
        let parts = self.meshes.parts(how, &shapes, omissions)?;
        let surface = |part: &Submesh, material: &MaterialResource| {
            let bones = part.joints.iter().map(|joint| joints[*joint as usize]);
            let bones = bones.map(|(joint, binding)| self.handles[self.places[joint] + binding]);
            SurfaceBuilder::new(part.data.clone())
                .with_material(material.clone())
                .with_bones(bones.collect())
                .build()
        };
        let solids = parts
            .iter()
            .map(|part| surface(part, &part.look.solid))
            .collect();
        let overlays = parts
            .iter()
            .filter_map(|part| Some(surface(part, part.look.overlay.as_ref()?)));
        let overlays: Vec<_> = overlays.collect();

        let mut drawn = vec![self.handles[place]];
        if !overlays.is_empty() {
            let base = BaseBuilder::new()
                .with_tag(OVERLAY_TAG.into())
                .with_cast_shadows(false);
            let overlay = MeshBuilder::new(base)
                .with_surfaces(overlays)
                .with_blend_shapes(shapes)
                .with_render_path(RenderPath::Forward);
            let name = format!("{}:overlay", self.names.names[place]);
            let overlay = self.add(overlay.build_node(), name, place);
            drawn.push(self.handles[overlay]);
        }
        let own: Handle<Mesh> = drawn[0].to_variant();
        self.graph[own].set_surfaces(solids);
        Ok(drawn)
    }

    /// Names and links the nodes, and removes those of other scenes.
    fn finish(mut self) {
        self.names.number_the_rest();
        for (handle, name) in self.handles.iter().zip(&self.names.names) {
            self.graph[*handle].set_name(name);
        }
        let (tree, places) = (self.tree, &self.places);
        let mut is_listed = vec![false; self.handles.len()];
        let mut listed = Vec::new();
        for child in (0..places.len()).flat_map(|node| tree.children(node)) {
            if !std::mem::replace(&mut is_listed[places[child]], true) {
                listed.push(places[child]);
            }
        }
        let mut is_dropped = vec![false; self.handles.len()];
        for (place, is_kept) in places.iter().zip(&tree.is_kept) {
            is_dropped[*place] = !is_kept;
        }
        let others = (1..self.handles.len()).filter(|place| !is_listed[*place]);
        for place in others.chain(listed) {
            if let Some(parent) = self.names.parents[place].filter(|_| !is_dropped[place]) {
                self.graph
                    .link_nodes(self.handles[place], self.handles[parent]);
            }
        }
        for (handle, _) in self.handles.iter().zip(is_dropped).filter(|it| it.1) {
            self.graph.remove_node(*handle);
        }
    }
}
