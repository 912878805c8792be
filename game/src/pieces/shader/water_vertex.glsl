layout(location = 0) in vec3 vertexPosition;
layout(location = 2) in vec3 vertexNormal;

// As for the other pieces, points are in metres along the node's own axes.
out vec3 point;
out vec4 clipPoint;
flat out vec3 faceNormal;
flat out vec3 halfSize;
flat out vec3 origin;
flat out mat4 clipToUnit;

void main()
{
    mat3 basis = mat3(fyrox_instanceData.worldMatrix);
    vec3 size = max(vec3(length(basis[0]), length(basis[1]), length(basis[2])), 1e-5);

    point = vertexPosition * size;
    faceNormal = vertexNormal;
    halfSize = size / 2.0;
    // Ripples are laid out from the world's origin, so they run on across boxes that touch.
    origin = fyrox_instanceData.worldMatrix[3].xyz * basis / size;
    clipToUnit = inverse(fyrox_instanceData.worldViewProjection);
    clipPoint = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
    gl_Position = clipPoint;
}
