#version 450
#extension GL_GOOGLE_include_directive : require
#include "quad.glsl"
layout(location = 0) out vec4 colour;

void main()
{
    if (gl_FragCoord.x < quad.cut)
        discard;
    colour = quad.colour;
}
