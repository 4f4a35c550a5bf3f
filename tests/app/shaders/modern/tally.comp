#version 460
#extension GL_GOOGLE_include_directive : require
#include "tally.glsl"

layout(local_size_x = 1) in;

void main()
{
    tally();
}
