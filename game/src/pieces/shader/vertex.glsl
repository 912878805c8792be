layout(location = 0) in vec3 vertexPosition;
layout(location = 2) in vec3 vertexNormal;

// Patterns are laid out in metres along the node's own axes: scaling the node does not stretch
// them, and they move and turn with it.
out vec3 point;
out vec3 pointNormal;
out vec3 worldPoint;
out float boxCorners;
flat out vec3 halfSize;
flat out mat3 axes;

void main()
{
    mat3 basis = mat3(fyrox_instanceData.worldMatrix);
    vec3 size = max(vec3(length(basis[0]), length(basis[1]), length(basis[2])), 1e-5);

    point = vertexPosition * size;
    pointNormal = normalize(vertexNormal / size);
    worldPoint = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
    boxCorners = float(abs(vertexPosition.xy) == vec2(0.5));
    halfSize = size / 2.0;
    axes = mat3(basis[0] / size.x, basis[1] / size.y, basis[2] / size.z);
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}
