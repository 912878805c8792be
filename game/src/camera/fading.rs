//! Fades a character's model where a camera has come close.
//!
//! Each mesh is then drawn by a twin, whose shader leaves out more of its pixels the nearer the camera is.
//! So it is lit as before and needs no sorting, other cameras see it whole, and its own materials stay as they are.
//! The same pixels are left out of every surface, or the eyes would show through the back of the head.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    graphics::gpu_program::{ShaderProperty, ShaderPropertyKind},
    material::{
        shader::{Shader, ShaderResource, ShaderResourceDefinition, ShaderResourceKind},
        Material, MaterialResource,
    },
    scene::{
        base::BaseBuilder,
        collider::BitMask,
        graph::Graph,
        mesh::{Mesh, MeshBuilder},
        node::Node,
    },
};

/// A twin is known by this tag, in a saved game too.
const TWIN: &str = "surefoot: fades near a camera";
/// The shader's group of properties.
const GROUP: &str = "surefootFade";
/// Nothing is drawn within this share of the distance at which fading starts.
const UNSEEN: f64 = 0.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Fading {
    model: Handle<Node>,
    /// Each shader that has been patched, by its key.
    shaders: Vec<(u64, ShaderResource)>,
    materials: Vec<MaterialResource>,
}

impl Fading {
    /// Fades `model`, which may be none, in place of the one so far.
    pub fn set(&mut self, graph: &mut Graph, model: Handle<Node>) {
        if self.model == model {
            return;
        }
        remove_twins(graph, std::mem::replace(&mut self.model, model));
        self.materials.clear();
        remove_twins(graph, model);
        for mesh in under(graph, model) {
            self.add_twin(graph, mesh);
        }
    }

    /// `gap` is from the camera to the body, and `start` the gap at which fading starts. A view from
    /// further than `reach` is another camera's. All are in metres.
    pub fn show(&self, gap: f64, start: f64, reach: f64) {
        let shown = ((gap / start - UNSEEN) / (1.0 - UNSEEN)).clamp(0.0, 1.0);
        for material in &self.materials {
            let mut material = material.data_ref();
            let group = material.try_get_or_insert_property_group(GROUP);
            group.set_property("shown", shown as f32);
            group.set_property("reach", reach as f32);
        }
    }

    fn add_twin(&mut self, graph: &mut Graph, handle: Handle<Node>) -> Option<()> {
        let mesh = graph[handle].cast::<Mesh>()?;
        let mut surfaces = mesh.surfaces().to_vec();
        for surface in &mut surfaces {
            let material = self.faded(surface.material().state().data_ref()?)?;
            let material =
                MaterialResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, material);
            self.materials.push(material.clone());
            surface.set_material(material);
        }
        let base = BaseBuilder::new()
            .with_tag(TWIN.into())
            .with_cast_shadows(mesh.cast_shadows());
        let mut twin = MeshBuilder::new(base)
            .with_surfaces(surfaces)
            .with_blend_shapes(mesh.blend_shapes().to_vec())
            .with_render_path(mesh.render_path())
            .build_node();
        *twin.render_mask = graph[handle].render_mask.set_value_silent(BitMask(0));
        let twin = graph.add_node(twin);
        graph.link_nodes(twin, handle);
        Some(())
    }

    fn faded(&mut self, material: &Material) -> Option<Material> {
        let key = material.shader().key();
        if self.shaders.iter().all(|(known, _)| *known != key) {
            let shader = with_fading(material.shader().state().data_ref()?);
            self.shaders.push((
                key,
                ShaderResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, shader),
            ));
        }
        let (_, shader) = self.shaders.iter().find(|(known, _)| *known == key)?;
        let mut faded = Material::from_shader(shader.clone());
        for (name, binding) in material.bindings() {
            faded.bind(name.clone(), binding.clone());
        }
        Some(faded)
    }
}

fn with_fading(shader: &Shader) -> Shader {
    // An orthographic view has a `w` of exactly one, and nothing near.
    let fade = format!(
        "\nif (gl_FragCoord.w != 1.0 && 1.0 / gl_FragCoord.w < {GROUP}.reach && {GROUP}.shown \
         <= fract(dot(floor(gl_FragCoord.xy), vec2(0.754877, 0.569840)))) discard;\n"
    );
    let mut definition = shader.definition.clone();
    let groups = definition.resources.iter();
    let groups = groups.filter(|own| matches!(own.kind, ShaderResourceKind::PropertyGroup(_)));
    let binding = groups.map(|own| own.binding + 1).max().unwrap_or(0);
    let properties = ["shown", "reach"]
        .map(|name| ShaderProperty::new(name, ShaderPropertyKind::Float { value: 0.0 }));
    definition.resources.push(ShaderResourceDefinition {
        name: GROUP.into(),
        kind: ShaderResourceKind::PropertyGroup(properties.into()),
        binding,
    });
    for pass in definition
        .passes
        .iter_mut()
        .filter(|pass| !pass.name.contains("Shadow"))
    {
        let code = &mut pass.fragment_shader.0;
        let body = code
            .find("void main")
            .and_then(|main| Some(main + code[main..].find('{')? + 1));
        if let Some(body) = body {
            code.insert_str(body, &fade);
        }
    }
    Shader {
        definition,
        cache_index: Default::default(),
    }
}

fn under(graph: &Graph, model: Handle<Node>) -> Vec<Handle<Node>> {
    if graph.is_valid_handle(model) {
        graph.traverse_handle_iter(model).collect()
    } else {
        Vec::new()
    }
}

/// Has a model's own meshes drawn again.
pub(super) fn remove_twins(graph: &mut Graph, model: Handle<Node>) {
    let mut twins = under(graph, model);
    twins.retain(|node| graph[*node].tag() == TWIN);
    for twin in twins {
        let (mesh, mask) = (graph[twin].parent(), *graph[twin].render_mask);
        graph[mesh].render_mask.set_value_silent(mask);
        graph.remove_node(twin);
    }
}
