#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_multiview : require
// Six vertices are a rectangle. Each view has it 16 pixels further to the right.
#include "quad.glsl"

void main()
{
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexIndex];
    vec2 place = mix(quad.corners.xy, quad.corners.zw, vec2(corner & 1, corner >> 1));
    gl_Position = vec4((place + vec2(16 * gl_ViewIndex, 0)) / 128.0 - 1.0, quad.depth, 1);
}
