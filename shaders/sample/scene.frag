#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"

layout(binding = 0) uniform sampler2DShadow shadow_map;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 from_eye;
layout(location = 2) in vec3 in_shadow_map;
layout(location = 3) flat in vec3 normal;
layout(location = 4) flat in vec3 albedo;
layout(location = 5) flat in vec3 emission;
layout(location = 0) out vec4 light;

void main()
{
    float range = length(from_eye);
    vec3 ray = from_eye / range;

    float sun = textureLod(shadow_map, in_shadow_map, 0) * max(dot(normal, TO_SUN), 0.0);
    float openness = min(0.35 + 0.3 * position.y, 1.0);
    vec3 ambient = vec3(0.16, 0.2, 0.42) * (0.65 + 0.35 * normal.y) * openness;
    vec3 to_crystal = vec3(0, 6.3, 0) - position;
    float near = inversesqrt(dot(to_crystal, to_crystal));
    vec3 crystal = vec3(0.4, 4.0, 5.5) * max(dot(normal, to_crystal), 0.0) * near * near * near;
    vec3 colour = albedo * (sun * SUNLIGHT + ambient + crystal) + emission;

    // Haze hides the edge of the sea.
    float haze = smoothstep(14.0, 144.0, range);
    light = vec4(mix(colour, sky(ray), sqrt(haze)), 1);
}
