// Unlit tiles from a sheet with no padding: a tile never shows its neighbour's edge.
(
    name: "Tile",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: SrcAlpha,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: SrcAlpha,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 1) in vec2 vertexTexCoord;
                layout(location = 2) in vec4 vertexColor;

                out vec2 texel;
                out vec4 tint;

                // A tile map gives each tile's corners in this order, in texels.
                const vec2 INWARD[4] = vec2[4](vec2(-1, 1), vec2(1, 1), vec2(1, -1), vec2(-1, -1));

                void main() {
                    texel = vertexTexCoord + 0.5 * INWARD[gl_VertexID % 4];
                    tint = vertexColor;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 texel;
                in vec4 tint;

                out vec4 FragColor;

                void main() {
                    vec2 place = texel / vec2(textureSize(diffuseTexture, 0));
                    FragColor = tint * S_SRGBToLinear(textureLod(diffuseTexture, place, 0.0));
                    if (FragColor.a < 0.01) discard;
                }
            "#,
        ),
    ],
)
