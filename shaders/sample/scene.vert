#version 450
#extension GL_GOOGLE_include_directive : require
#include "solids.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 from_eye;
layout(location = 2) out vec3 in_shadow_map;
layout(location = 3) flat out vec3 normal;
layout(location = 4) flat out vec3 albedo;
layout(location = 5) flat out vec3 emission;

void main()
{
    Vertex vertex = solid_vertex(gl_VertexIndex);
    position = vertex.position;
    from_eye = position - eye();
    normal = vertex.normal;
    albedo = vertex.albedo;
    emission = vertex.emission;

    // Looking up from just off the surface keeps a face from shading itself.
    vec3 sun = sun_clip(position + 0.08 * normal);
    in_shadow_map = vec3(0.5 + 0.5 * sun.xy, sun.z);
    gl_Position = camera_clip(position);
}
