layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

void main()
{
    vec4 color = baseColor();
    Finish finish = finishOf(color.rgb);
    outColor = S_LinearToSRGB(vec4(finish.albedo, 1.0));
    outNormal = vec4(finish.normal * 0.5 + 0.5, 1.0);
    outAmbient = vec4(emission() + texture(lightmapTexture, texCoords.zw).rgb, 1.0);
    outMaterial = vec4(finish.metallic, finish.roughness, finish.occlusion, 1.0);
    outDecalMask = properties.layerIndex;
    if (color.a < SOLID) {
        discard;
    }
}
