//! The one shader that draws every piece.

use std::sync::LazyLock;

use fyrox::{
    asset::{manager::BuiltInResource, untyped::ResourceKind},
    core::uuid::uuid,
    graphics::{ColorMask, DrawParameters},
    material::shader::{RenderPassDefinition, Shader, ShaderResource, ShaderSourceCode},
};

const COMMON: &str = include_str!("shader/common.glsl");
const PAINT: &str = include_str!("shader/paint.glsl");
const SHADOW: &str = include_str!("shader/shadow.glsl");

pub(super) static SHADER: LazyLock<BuiltInResource<Shader>> = LazyLock::new(|| {
    let mut shader = Shader::from_string(include_str!("shader/piece.shader"))
        .expect("the shader is compiled into the library, and the tests load it");
    let (color, depth_only) = (ColorMask::all(true), ColorMask::all(false));
    shader.definition.passes = vec![
        pass("GBuffer", color, &[PAINT, include_str!("shader/lit.glsl")]),
        pass("Forward", color, &[PAINT, include_str!("shader/flat.glsl")]),
        pass("DirectionalShadow", depth_only, &[SHADOW]),
        pass("SpotShadow", depth_only, &[SHADOW]),
        pass("PointShadow", color, &[SHADOW]),
    ];
    let id = uuid!("5f0c7a52-93be-4d1a-8a67-2c41e0b7d300");
    BuiltInResource::new_no_source(
        "Surefoot Piece Shader",
        ShaderResource::new_ok(id, ResourceKind::External, shader),
    )
});

fn pass(name: &str, color_write: ColorMask, fragment: &[&str]) -> RenderPassDefinition {
    RenderPassDefinition {
        name: name.into(),
        draw_parameters: DrawParameters {
            color_write,
            ..Default::default()
        },
        vertex_shader: ShaderSourceCode(include_str!("shader/vertex.glsl").into()),
        fragment_shader: ShaderSourceCode([COMMON, &fragment.concat()].concat()),
        ..Default::default()
    }
}
