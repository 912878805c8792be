// The top of a layer of mist, for a level quad on the forward render path. Whatever is seen
// through it fades by how far under it that is.
(
    name: "Mist",
    resources: [
        (
            name: "fyrox_sceneDepth",
            kind: Texture(kind: Sampler2D, fallback: White),
            binding: 0
        ),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "color", kind: Color(r: 207, g: 227, b: 236, a: 255)),
                // Metres under the quad at which nothing shows.
                (name: "thickness", kind: Float(value: 11.0)),
            ]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: SrcAlpha,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: SrcAlpha,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add)
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                flat out float height;

                void main()
                {
                    height = fyrox_instanceData.worldMatrix[3].y;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                flat in float height;
                out vec4 FragColor;

                float distanceAt(float depth)
                {
                    float far = fyrox_cameraData.zFar;
                    return far * fyrox_cameraData.zNear / (far - depth * fyrox_cameraData.zRange);
                }

                void main()
                {
                    float behind = texelFetch(fyrox_sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
                    if (behind == 1.0) discard; // the sky has its own haze
                    float above = fyrox_cameraData.position.y - height;
                    float under = above * (distanceAt(behind) / distanceAt(gl_FragCoord.z) - 1.0);
                    float cover = smoothstep(0.0, properties.thickness, under);
                    FragColor = vec4(S_SRGBToLinear(properties.color).rgb, cover);
                }
            "#,
        ),
    ],
)
