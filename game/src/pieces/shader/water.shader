// What the water's shader reads. Its pass is put together in shader.rs.
(
    name: "SurefootWater",
    resources: [
        (name: "fyrox_sceneDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                // Deep water. The shallows and the surface are lighter.
                (name: "color", kind: Color(r: 30, g: 116, b: 168, a: 255)),
                // Metres of water that hide about two thirds of what is behind them.
                (name: "clarity", kind: Float(value: 3.5)),
                // Seconds. It moves the ripples.
                (name: "time", kind: Float(value: 0.0)),
                // On a 2D scene's quad, and not on a box.
                (name: "is_flat", kind: Bool(value: false)),
            ]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
    ],
    passes: [],
)
