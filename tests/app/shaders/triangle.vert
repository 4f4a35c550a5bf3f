#version 450
#extension GL_GOOGLE_include_directive : require
// Every three vertices are one triangle that covers the viewport.
#include "churn.glsl"
#include "paint.glsl"

layout(location = 0) out vec2 place;

void main()
{
    int corner = gl_VertexIndex % 3;
    vec2 position = vec2(corner & 1, corner >> 1) * 2.0;
    place = position + float(churn(uint(gl_VertexIndex), paint.vertex_rounds) >> 31) / 256.0;
    gl_Position = vec4(2.0 * position - 1.0, paint.depth, 1);
}
