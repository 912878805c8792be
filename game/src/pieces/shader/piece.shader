// What the shader reads. Its passes are put together in shader.rs.
(
    name: "SurefootPiece",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                // One of the patterns at the top of common.glsl.
                (name: "pattern", kind: Int(value: 0)),
                // Walkable ground, or all of a plain surface.
                (name: "color", kind: Color(r: 127, g: 174, b: 107, a: 255)),
                // Degrees. Ground this steep or steeper is painted amber.
                (name: "slope_limit", kind: Float(value: 45.0)),
                // A conveyor's velocity along the node's own axes, in metres a second.
                (name: "belt", kind: Vector3(value: (0.0, 0.0, 3.0))),
                // Seconds. It moves a conveyor's chevrons and a spring's rings.
                (name: "time", kind: Float(value: 0.0)),
                // The scene's up, and the gravity fields that replace it: see gravity.rs.
                (name: "up", kind: Vector3(value: (0.0, 1.0, 0.0))),
                (name: "ball_count", kind: Int(value: 0)),
                (name: "box_count", kind: Int(value: 0)),
                (name: "balls", kind: Vector4Array(value: [], max_len: 16)),
                (name: "boxes", kind: Matrix4Array(value: [], max_len: 16)),
            ]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 3),
    ],
    passes: [],
)
