#version 450
#extension GL_GOOGLE_include_directive : require
#include "churn.glsl"
#include "paint.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 colour;

void main()
{
    uint pixel = uint(gl_FragCoord.y) * 256u + uint(gl_FragCoord.x);
    float grain = float(churn(pixel, paint.fragment_rounds) >> 31) / 32.0;
    colour = vec4(paint.gain * vec3(place + grain, paint.blue), 1);
}
