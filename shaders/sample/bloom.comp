#version 450
#extension GL_GOOGLE_include_directive : require
// Spreads the brightest light into a small image. Each layer is one repeat of the same work.
#include "sizes.h"

layout(local_size_x = BLOOM_GROUP_SIDE, local_size_y = BLOOM_GROUP_SIDE) in;
layout(binding = 0) uniform sampler2D light;
layout(binding = 1, rgba16f) uniform writeonly image2DArray bloom;

const int TAPS = 24;
const float RADIUS = 0.04; // of the picture's height
const float THRESHOLD = 1.0;

// Turns by the golden angle, which spreads any number of taps evenly over a disc.
const mat2 NEXT_TAP = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

void main()
{
    vec2 centre = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(bloom).xy);
    vec2 size = vec2(textureSize(light, 0));
    vec2 reach = RADIUS * size.y / size;
    vec2 direction = vec2(1, 0);
    vec3 sum = vec3(0);
    for (int i = 0; i < TAPS; i++) {
        float outward = (float(i) + 0.5) / float(TAPS);
        vec2 at = clamp(centre + direction * outward * reach, 0.0, 0.9999);
        vec3 tap = texelFetch(light, ivec2(at * size), 0).rgb;
        sum += tap * smoothstep(THRESHOLD, 2.0 * THRESHOLD, max(tap.r, max(tap.g, tap.b)));
        direction = NEXT_TAP * direction;
    }
    imageStore(bloom, ivec3(gl_GlobalInvocationID), vec4(sum / float(TAPS), 1));
}
