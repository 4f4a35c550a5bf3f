#version 450
#extension GL_GOOGLE_include_directive : require
#include "solids.glsl"

void main()
{
    // The sea shades nothing, so it collapses to a point.
    bool is_sea = gl_VertexIndex / SOLID_VERTICES == SOLID_COUNT - 1;
    gl_Position = vec4(is_sea ? vec3(0) : sun_clip(solid_vertex(gl_VertexIndex).position), 1);
}
