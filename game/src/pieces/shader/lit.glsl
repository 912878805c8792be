layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

// Follows the line of sight through the box, so that rungs and posts have thickness.
vec4 lookIntoCutOut(inout vec3 normal)
{
    const int STRIDES = 5;
    vec4 color = cutOutAt(point.xy);
    if (color.a > 0.5 || properties.pattern == BEAM) return color;

    vec3 sight = normalize(worldPoint - fyrox_cameraData.position) * axes;
    vec3 toExit = (halfSize - point * sign(sight)) / max(abs(sight), 1e-4);
    vec2 stride = sight.xy * min(toExit.x, min(toExit.y, toExit.z)) / float(STRIDES);
    for (int i = 1; i <= STRIDES; ++i) {
        vec2 p = point.xy + stride * float(i);
        color = cutOutAt(p);
        if (color.a > CLOTH) {
            bool isUpright = cutOutAt(vec2(p.x, point.y)).a > CLOTH;
            normal = isUpright ? vec3(-sign(sight.x), 0.0, 0.0) : vec3(0.0, -sign(sight.y), 0.0);
            return color;
        }
    }
    return vec4(0.0);
}

// A camera that follows the player passes through a gate's cloth, so that dissolves as it comes near.
bool isInTheWay()
{
    const vec2 GONE_AND_WHOLE = vec2(3.5, 5.0);
    float away = distance(worldPoint, fyrox_cameraData.position);
    float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));
    return smoothstep(GONE_AND_WHOLE.x, GONE_AND_WHOLE.y, away) <= grain;
}

void main()
{
    vec3 normal = normalize(pointNormal);
    outColor = isCutOut() ? lookIntoCutOut(normal) : vec4(paint(), 1.0);
    if (outColor.a < 0.5 || outColor.a < 0.9 && isInTheWay()) discard;
    outColor.a = 1.0;

    outNormal = vec4(normalize(axes * normal) * 0.5 + 0.5, 1.0);
    // Signals glow a little, to stand out in shade.
    bool glows = properties.pattern == HAZARD || isGate() || properties.pattern == SPRING
        || properties.pattern == COIN || properties.pattern == PAD || properties.pattern > BARS;
    outAmbient = vec4(vec3(glows ? 0.25 : 0.0), 1.0);
    float roughness = properties.pattern == ICE ? 0.35 : 1.0;
    outMaterial = vec4(0.0, roughness, 1.0, 1.0); // not metal, not occluded
    outDecalMask = 0u;
}
