layout(location = 0) out float depth;

void main()
{
    if (baseColor().a < 0.5) {
        discard;
    }
    depth = length(fyrox_lightData.lightPosition - position);
}
