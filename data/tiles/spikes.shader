// Fills a quad with a row of spikes, as many as its length has room for.
(
    name: "Spikes",
    resources: [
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

                // Across in spikes, and up from 0 to 1.
                out vec2 place;

                void main() {
                    mat4 world = fyrox_instanceData.worldMatrix;
                    float count = max(1.0, round(length(world[0].xyz) / 0.5));
                    place = (vertexPosition.xy + 0.5) * vec2(count, 1.0);
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 place;

                out vec4 FragColor;

                const vec3 CORAL = vec3(226, 82, 63) / 255.0;
                const vec3 INK = vec3(34, 40, 58) / 255.0;

                void main() {
                    float across = 2.0 * fract(place.x) - 1.0;
                    float depth = 1.0 - abs(across) - place.y;
                    float pixel = length(vec2(2.0 * fwidth(place.x), fwidth(place.y)));
                    vec3 face = across > 0.0 ? mix(CORAL, vec3(1.0), 0.15) : mix(CORAL, INK, 0.2);
                    vec3 color = mix(mix(CORAL, INK, 0.7), face, smoothstep(0.12, 0.12 + pixel, depth));
                    FragColor = S_SRGBToLinear(vec4(color, smoothstep(0.0, pixel, depth)));
                    if (FragColor.a < 0.01) discard;
                }
            "#,
        ),
    ],
)
