// The camera, the sun and the sky. Y is up. Every motion is a whole multiple of the phase, so the
// animation loops without a jump.
#include "sizes.h"

layout(push_constant) uniform World {
    float phase;
    float aspect;
} world;

const float TURN = 6.2831853;
const float FOCAL_LENGTH = 2.1;
const vec3 TO_SUN = normalize(vec3(-0.85, 0.42, -0.32));
const vec3 SUNLIGHT = vec3(3.0, 1.75, 0.9);

// Columns: right, down and forward, as in Vulkan's clip space.
mat3 basis(vec3 forward)
{
    vec3 right = normalize(cross(forward, vec3(0, 1, 0)));
    return mat3(right, cross(forward, right), forward);
}

vec3 eye()
{
    return vec3(17.5 * sin(world.phase), 7.2, 17.5 * cos(world.phase));
}

mat3 camera()
{
    return basis(normalize(vec3(0, 2.6, 0) - eye()));
}

vec4 camera_clip(vec3 position)
{
    const float NEAR = 1.0;
    vec3 view = (position - eye()) * camera();
    return vec4(view.xy * FOCAL_LENGTH / vec2(world.aspect, 1), view.z - NEAR, view.z);
}

// Orthographic, and just large enough for the island and its shadow.
vec3 sun_clip(vec3 position)
{
    vec3 view = (position - vec3(0, 2.2, 0)) * basis(-TO_SUN);
    return view / vec3(12.0, 8.0, 64.0) + vec3(0, 0, 0.5);
}

vec3 sky(vec3 direction)
{
    float glow = 0.5 + 0.5 * dot(direction, TO_SUN);
    glow *= glow;
    vec3 horizon = mix(vec3(0.42, 0.13, 0.22), vec3(1.3, 0.5, 0.16), glow);
    float height = max(direction.y, 0.0);
    return mix(horizon, vec3(0.015, 0.035, 0.12), height / (height + 0.07));
}
