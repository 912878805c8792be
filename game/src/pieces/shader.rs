//! The shader that draws water, and the one that draws every other piece.

use std::sync::LazyLock;

use fyrox::{
    asset::{manager::BuiltInResource, untyped::ResourceKind},
    core::uuid::uuid,
    graphics::{BlendFactor, BlendFunc, BlendParameters, ColorMask, DrawParameters},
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

pub(super) static WATER_SHADER: LazyLock<BuiltInResource<Shader>> = LazyLock::new(|| {
    let mut shader = Shader::from_string(include_str!("shader/water.shader"))
        .expect("the shader is compiled into the library, and the tests load it");
    shader.definition.passes = vec![RenderPassDefinition {
        name: "Forward".into(),
        draw_parameters: DrawParameters {
            cull_face: None,
            depth_write: false,
            depth_test: None,
            blend: Some(BlendParameters {
                func: BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
                ..Default::default()
            }),
            ..Default::default()
        },
        vertex_shader: ShaderSourceCode(include_str!("shader/water_vertex.glsl").into()),
        fragment_shader: ShaderSourceCode(include_str!("shader/water.glsl").into()),
        ..Default::default()
    }];
    let unused = ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"];
    shader.definition.disabled_passes = unused.map(String::from).into();
    let id = uuid!("5f0c7a52-93be-4d1a-8a67-2c41e0b7d301");
    BuiltInResource::new_no_source(
        "Surefoot Water Shader",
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
