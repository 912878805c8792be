//! The shaders of models.
//!
//! The engine's deferred lighting has no place for what is see-through, and multiplies emission by
//! the base colour. It also takes a mesh's surfaces all one way. So a mesh draws what is solid, and
//! a child of it, its overlay, draws the same surfaces again for the rest.

use fyrox::{
    asset::{
        manager::{BuiltInResource, ResourceManager},
        untyped::ResourceKind,
    },
    core::uuid::Uuid,
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, ColorMask, CompareFunc, CullFace, DrawParameters,
    },
    material::shader::{RenderPassDefinition, Shader, ShaderResource, ShaderSourceCode},
};
use std::sync::LazyLock;

/// Saved scenes hold ids made from this.
const FIRST_ID: u128 = 0x7b1e64d0_2c85_4f39_b6a4_90d35e8c1a00;

const SURFACE: &str = include_str!("shader/surface.glsl");
const FORWARD: &str = include_str!("shader/forward.glsl");
const SHADOW: &str = include_str!("shader/shadow.glsl");

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Solid,
    Overlay,
}

static SHADERS: LazyLock<[[BuiltInResource<Shader>; 2]; 2]> = LazyLock::new(|| {
    [Layer::Solid, Layer::Overlay].map(|layer| [false, true].map(|sides| create(layer, sides)))
});

pub(super) fn shader(layer: Layer, is_double_sided: bool) -> ShaderResource {
    SHADERS[layer as usize][usize::from(is_double_sided)].resource()
}

/// Lets a scene that has its own copy of a material find the shader.
pub(super) fn register(resources: &ResourceManager) {
    for shader in SHADERS.as_flattened() {
        resources.register_built_in_resource(shader.clone());
    }
}

fn create(layer: Layer, is_double_sided: bool) -> BuiltInResource<Shader> {
    let mut shader = Shader::from_string(include_str!("shader/model.shader"))
        .expect("the shader is compiled into the library, and the tests load it");
    let is_overlay = layer == Layer::Overlay;
    let head = format!("const bool IS_OVERLAY = {is_overlay};\n");
    let pass = |name: &str, has_color, fragment| RenderPassDefinition {
        name: name.into(),
        draw_parameters: DrawParameters {
            cull_face: (!is_double_sided).then_some(CullFace::Back),
            color_write: ColorMask::all(has_color),
            depth_write: !is_overlay,
            depth_test: Some(if is_overlay {
                CompareFunc::LessOrEqual
            } else {
                CompareFunc::Less
            }),
            blend: is_overlay.then(|| BlendParameters {
                func: BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
                ..Default::default()
            }),
            ..Default::default()
        },
        vertex_shader: ShaderSourceCode([&head, include_str!("shader/vertex.glsl")].concat()),
        fragment_shader: ShaderSourceCode([&head, SURFACE, fragment].concat()),
        ..Default::default()
    };
    let definition = &mut shader.definition;
    definition.passes = vec![
        pass("Forward", true, FORWARD),
        pass("GBuffer", true, include_str!("shader/deferred.glsl")),
        pass("DirectionalShadow", false, SHADOW),
        pass("SpotShadow", false, SHADOW),
        pass("PointShadow", true, SHADOW),
    ];
    if is_overlay {
        definition.disabled_passes = definition.passes.drain(1..).map(|it| it.name).collect();
        definition.name += " Overlay";
    }
    if is_double_sided {
        definition.name += " Double-Sided";
    }
    let name = format!("{} Shader", definition.name);
    let id = Uuid::from_u128(FIRST_ID + 2 * layer as u128 + u128::from(is_double_sided));
    BuiltInResource::new_no_source(
        name,
        ShaderResource::new_ok(id, ResourceKind::External, shader),
    )
}
