out vec4 FragColor;

// The engine tells this pass no light's intensity, so each is taken to be as strong as our sun.
const float INTENSITY = 2.3;

vec3 lit(Finish finish)
{
    TPBRContext context;
    context.albedo = finish.albedo;
    context.fragmentNormal = finish.normal;
    context.metallic = finish.metallic;
    context.roughness = finish.roughness;
    context.viewVector = normalize(fyrox_cameraData.position - position);
    vec3 light = fyrox_lightData.ambientLightColor.rgb * finish.albedo * finish.occlusion;
    for (int i = 0; i < fyrox_lightsBlock.lightCount; ++i) {
        vec4 colorAndRadius = fyrox_lightsBlock.lightsColorRadius[i];
        vec3 axis = normalize(fyrox_lightsBlock.lightsDirection[i]);
        float share = 1.0;
        context.fragmentToLight = axis;
        if (colorAndRadius.w < 1e30) {
            vec3 toLight = fyrox_lightsBlock.lightsPosition[i] - position;
            vec2 cone = fyrox_lightsBlock.lightsParameters[i];
            context.fragmentToLight = normalize(toLight);
            share = S_LightDistanceAttenuation(length(toLight), colorAndRadius.w)
                * smoothstep(cone.y - 1e-3, cone.x, dot(axis, context.fragmentToLight));
        }
        context.lightColor = S_SRGBToLinear(vec4(colorAndRadius.rgb, 1.0)).rgb;
        light += INTENSITY * share * S_PBR_CalculateLight(context);
    }
    return light;
}

void main()
{
    vec4 color = baseColor();
    Finish finish = finishOf(color.rgb);
    vec3 glow = properties.isUnlit ? color.rgb : emission();
    if (color.a >= SOLID) {
        FragColor = IS_OVERLAY ? vec4(glow, 0.0) : vec4(lit(finish), 1.0);
    } else if (IS_OVERLAY) {
        FragColor = vec4(lit(finish) + glow, 1.0) * color.a;
    } else {
        discard;
    }
}
