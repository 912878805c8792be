layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in vec4 vertexTangent;
layout(location = 4) in vec4 boneWeights;
layout(location = 5) in vec4 boneIndices;
layout(location = 6) in vec2 vertexSecondTexCoord;
layout(location = 7) in vec4 vertexColor;

out vec3 position;
out vec3 normal;
out vec4 tangent;
out vec4 texCoords;
out vec4 tint;

void main()
{
    vec4 localPosition = vec4(vertexPosition, 1.0);
    vec3 localNormal = vertexNormal;
    vec3 localTangent = vertexTangent.xyz;
    for (int i = 0; i < fyrox_instanceData.blendShapesCount; ++i) {
        float weight = fyrox_instanceData.blendShapesWeights[i / 4][i % 4];
        if (weight != 0.0) {
            TBlendShapeOffsets offsets = S_FetchBlendShapeOffsets(blendShapesStorage, gl_VertexID, i);
            localPosition.xyz += offsets.position * weight;
            localNormal += offsets.normal * weight;
            localTangent += offsets.tangent * weight;
        }
    }

    mat4 skin = mat4(1.0);
    if (fyrox_instanceData.useSkeletalAnimation) {
        skin = fyrox_boneMatrices.matrices[int(boneIndices.x)] * boneWeights.x
            + fyrox_boneMatrices.matrices[int(boneIndices.y)] * boneWeights.y
            + fyrox_boneMatrices.matrices[int(boneIndices.z)] * boneWeights.z
            + fyrox_boneMatrices.matrices[int(boneIndices.w)] * boneWeights.w;
    }
    localPosition = skin * localPosition;

    // Cofactors keep a normal square to a surface that is stretched, or scaled flat.
    mat3 world = mat3(fyrox_instanceData.worldMatrix) * mat3(skin);
    mat3 cofactors = mat3(cross(world[1], world[2]), cross(world[2], world[0]), cross(world[0], world[1]));
    float hand = dot(world[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = hand * normalize(cofactors * localNormal);
    tangent = vec4(normalize(world * localTangent), hand * vertexTangent.w);
    position = vec3(fyrox_instanceData.worldMatrix * localPosition);
    texCoords = vec4(vertexTexCoord * properties.texCoordScale, vertexSecondTexCoord);
    // A mesh that has no colours, such as one of the engine's own, gives this very value.
    tint = vertexColor == vec4(0.0, 0.0, 0.0, 1.0) ? vec4(1.0) : vertexColor;

    gl_Position = fyrox_instanceData.worldViewProjection * localPosition;
    if (IS_OVERLAY) {
        // Two programs may round the same depth differently.
        gl_Position.z -= 5e-7 * gl_Position.w;
    }
}
