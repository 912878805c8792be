// Water is a volume. The far faces of its box are drawn with no depth test, and each pixel works
// out how much water is between the eye and the scene, so the eye may be inside or outside.
in vec3 point;
in vec4 clipPoint;
flat in vec3 faceNormal;
flat in vec3 halfSize;
flat in vec3 origin;
flat in mat4 clipToUnit;
out vec4 FragColor;

const vec3 FOAM = vec3(244, 250, 250) / 255.0;
const vec3 SKY = vec3(169, 216, 238) / 255.0;
const vec3 SHALLOWS = vec3(84, 196, 214) / 255.0;
const vec3 TO_SUN = vec3(0.36, 0.8, 0.48);

// Puts a layer over those so far. The result is linear, and multiplied by its alpha.
void cover(inout vec4 under, vec3 color, float alpha)
{
    under = mix(under, S_SRGBToLinear(vec4(color, 1.0)), clamp(alpha, 0.0, 1.0));
}

// The slope of four crossing trains of ripples.
vec2 slopeAt(vec2 p)
{
    const vec2 WAVES[4] = vec2[4](vec2(1.7, 0.9), vec2(-1.3, 2.6), vec2(4.1, -2.3), vec2(-3.7, -6.1));
    vec2 slope = vec2(0.0);
    for (int i = 0; i < 4; ++i) {
        float phase = dot(p, WAVES[i]) + properties.time * (1.1 + 0.5 * float(i));
        slope += normalize(WAVES[i]) * cos(phase + 2.0 * slope.x);
    }
    return slope * 0.055;
}

// 1 on a wavering net of lines, as of light through ripples.
float netAt(vec2 p)
{
    float t = properties.time;
    p += 0.3 * sin(p.yx * 1.7 + t * vec2(0.9, 0.7)) + 0.11 * sin(p.yx * 4.3 - t * 1.3);
    float sum = sin(2.9 * p.x + 0.4 * t) + sin(2.6 * p.y - 1.5 * p.x) + sin(2.4 * p.y + 1.6 * p.x - 0.5 * t);
    return 1.0 - smoothstep(0.0, 0.32, abs(sum + 0.6));
}

vec3 pointAtDepth(float depth)
{
    vec4 unit = clipToUnit * vec4(clipPoint.xy / clipPoint.w, 2.0 * depth - 1.0, 1.0);
    return unit.xyz / unit.w * 2.0 * halfSize;
}

vec4 sideOn()
{
    vec2 p = point.xy + origin.xy;
    float t = properties.time;
    float swell = 0.035 * sin(2.3 * p.x + 1.9 * t) + 0.02 * sin(5.1 * p.x - 2.7 * t);
    float depth = halfSize.y - point.y - 0.055 + swell;
    float pixel = max(fwidth(p.y), 1e-4);
    float murk = 1.0 - exp(-max(depth, 0.0) / max(properties.clarity, 0.01));
    float shafts = sin(1.9 * p.x + 0.6 * p.y + 0.5 * t) * sin(0.8 * p.x + 0.25 * p.y - 0.3 * t);

    vec4 color = vec4(0.0);
    cover(color, properties.color.rgb * (1.3 - 0.35 * murk), 0.66 + 0.14 * murk);
    cover(color, SKY, (0.08 * smoothstep(0.3, 0.7, shafts) + 0.07 * netAt(p * vec2(0.8, 2.0))) * (1.0 - murk));
    cover(color, FOAM, 0.9 * clamp((0.07 - depth) / pixel + 0.5, 0.0, 1.0));
    return color * clamp(depth / pixel + 0.5, 0.0, 1.0);
}

vec4 volume()
{
    vec3 eye = pointAtDepth(0.0);
    vec3 sight = normalize(point - eye);
    if (dot(sight, faceNormal) < 0.0) discard;

    float depth = texelFetch(fyrox_sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
    float toScene = depth < 1.0 ? distance(pointAtDepth(depth), eye) : 1e9;
    vec3 toSides = (-halfSize - eye * sign(sight)) / max(abs(sight), 1e-6);
    float toEntry = max(max(toSides.x, toSides.y), max(toSides.z, 0.0));
    float toExit = distance(point, eye);
    // Boxes are drawn in any order. So the one whose top is looked through answers for the whole
    // pool, and the sides of the others hardly show from above.
    bool isThroughTop = toEntry > 0.0 && toEntry == toSides.y && sight.y < 0.0;
    if (isThroughTop) toExit = (eye.y + halfSize.y) / -sight.y;
    float strength = isThroughTop ? 1.0 : 1.0 - 0.9 * smoothstep(0.0, 0.3, eye.y - halfSize.y);
    float through = min(toExit, toScene) - toEntry;
    if (through <= 0.0) discard;

    vec4 color = vec4(0.0);
    vec3 end = eye + sight * (toEntry + through);
    float endDepth = halfSize.y - end.y;
    // Fine patterns fade with distance, where they would shimmer.
    float detail = 1.0 / (1.0 + pow((toEntry + through) / 28.0, 2.0));
    if (toScene < toExit + 0.01) {
        cover(color, FOAM, 0.16 * detail * netAt(end.xz + origin.xz + 0.5 * end.y) * exp(-endDepth / 5.0));
    } else if (faceNormal.y > 0.5 && sight.y > 0.0) {
        // From beneath, the sky shows overhead, and further off the surface mirrors the deep.
        vec2 at = end.xz + origin.xz;
        float steepness = sight.y + 2.0 * dot(slopeAt(at), sight.xz) * detail;
        cover(color, SHALLOWS, mix(0.9, 0.25, smoothstep(0.3, 0.65, steepness)));
        cover(color, FOAM, 0.55 * detail * netAt(at));
    }
    float murk = 1.0 - exp(-through / max(properties.clarity, 0.01));
    cover(color, mix(SHALLOWS, properties.color.rgb, smoothstep(0.0, 0.8, murk)), murk);

    if (toEntry == 0.0) {
        cover(color, properties.color.rgb, 0.15);
    } else if (isThroughTop) {
        vec2 at = (eye + sight * toEntry + origin).xz;
        detail = 1.0 / (1.0 + pow(toEntry / 28.0, 2.0));
        vec2 slope = slopeAt(at) * detail;
        vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
        float grazing = pow(1.0 - clamp(-dot(sight, normal), 0.0, 1.0), 4.0);
        cover(color, SHALLOWS, 0.18);
        cover(color, SKY, 0.5 * grazing);
        cover(color, FOAM, 0.22 * detail * netAt(0.6 * at + slope));
        cover(color, FOAM, 0.8 * smoothstep(0.992, 0.996, dot(reflect(sight, normal), TO_SUN)));
        // Foam gathers round whatever breaks the surface.
        float shore = endDepth + 0.4 * slope.x;
        if (toScene < toExit + 0.01) cover(color, FOAM, 0.8 * (1.0 - smoothstep(0.05, 0.09, shore)));
    }
    return color * strength;
}

void main() { FragColor = properties.is_flat ? sideOn() : volume(); }
