#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 light;

void main()
{
    vec3 ray = camera() * vec3(clip * vec2(world.aspect, 1), FOCAL_LENGTH);
    light = vec4(sky(normalize(ray)), 1);
}
