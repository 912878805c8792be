in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec4 texCoords;
in vec4 tint;

// From this coverage up, a fragment is solid. The overlay blends the others in.
const float SOLID = 0.99;
// The share of the view that clear glass hides.
const float GLASS = 0.2;
// What a surface that is no metal reflects, seen straight on.
const float DIELECTRIC = 0.04;

vec4 fetch(sampler2D picture, vec4 u, vec4 v)
{
    vec3 place = vec3(u.w > 0.5 ? texCoords.zw : texCoords.xy, 1.0);
    return texture(picture, vec2(dot(u.xyz, place), dot(v.xyz, place)));
}

// Linear, with its coverage as alpha.
vec4 baseColor()
{
    vec4 color = tint * S_SRGBToLinear(properties.diffuseColor)
        * S_SRGBToLinear(fetch(diffuseTexture, properties.diffuseU, properties.diffuseV));
    float clear = properties.transmissionFactor
        * fetch(transmissionTexture, properties.transmissionU, properties.transmissionV).r;
    float coverage = properties.isBlended ? color.a : step(properties.alphaCutoff, color.a);
    return vec4(color.rgb, coverage * mix(1.0, GLASS, clear));
}

vec3 emission()
{
    return properties.emissionStrength
        * S_SRGBToLinear(fetch(emissionTexture, properties.emissionU, properties.emissionV)).rgb;
}

struct Finish {
    vec3 albedo;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
};

// The share of metal at which the two models reflect as much as each other.
float metallicOf(vec3 diffuse, vec3 specular)
{
    float shine = S_Luminance(specular);
    float matte = S_Luminance(diffuse) * (1.0 - max(specular.r, max(specular.g, specular.b)));
    float b = matte / (1.0 - DIELECTRIC) + shine - 2.0 * DIELECTRIC;
    float root = sqrt(max(b * b + 4.0 * DIELECTRIC * (shine - DIELECTRIC), 0.0));
    return shine < DIELECTRIC ? 0.0 : clamp((root - b) / (2.0 * DIELECTRIC), 0.0, 1.0);
}

Finish finishOf(vec3 color)
{
    Finish finish;
    vec4 texel = fetch(metallicRoughnessTexture, properties.metallicRoughnessU, properties.metallicRoughnessV);
    finish.albedo = color;
    finish.metallic = properties.metallicFactor * texel.b;
    finish.roughness = properties.roughnessFactor * texel.g;
    if (properties.isSpecularGlossiness) {
        vec3 specular = properties.specularFactor * S_SRGBToLinear(texel).rgb;
        finish.metallic = metallicOf(color, specular);
        finish.albedo = mix(color, specular, finish.metallic * finish.metallic);
        finish.roughness = 1.0 - properties.roughnessFactor * texel.a;
    }
    // The engine's highlight divides by zero on a perfect mirror.
    finish.roughness = clamp(finish.roughness, 0.05, 1.0);
    finish.occlusion = mix(1.0, fetch(aoTexture, properties.aoU, properties.aoV).r, properties.aoStrength);

    vec3 bump = fetch(normalTexture, properties.normalU, properties.normalV).xyz * 2.0 - 1.0;
    bump.xy *= properties.normalScale;
    vec3 outward = normalize(normal);
    vec3 bent = mat3(tangent.xyz, tangent.w * cross(outward, tangent.xyz), outward) * bump;
    finish.normal = (gl_FrontFacing ? 1.0 : -1.0) * (dot(bent, bent) > 1e-8 ? normalize(bent) : outward);

    if (properties.isUnlit) {
        // Black metal takes no light. The overlay adds the colour.
        finish = Finish(vec3(0.0), finish.normal, 1.0, 1.0, 0.0);
    }
    return finish;
}
