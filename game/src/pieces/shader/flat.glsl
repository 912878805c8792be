out vec4 FragColor;

// 2D scenes have no lights.
void main()
{
    vec4 color = isCutOut() ? cutOutAt(point.xy) : vec4(paint(), 1.0);
    if (color.a < 0.5) discard;
    FragColor = S_SRGBToLinear(color);
}
