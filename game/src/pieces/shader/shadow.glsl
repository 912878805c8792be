layout(location = 0) out float distanceToLight; // only a point light's shadow map keeps it

void main()
{
    // The engine's bias is a constant, which stripes surfaces that the light meets at a slant.
    gl_FragDepth = gl_FragCoord.z + min(2.5 * fwidth(gl_FragCoord.z), 0.004);
    if (isCutOut() && cutOutAt(point.xy).a < 0.5) discard;
    distanceToLight = length(fyrox_lightData.lightPosition - worldPoint);
}
