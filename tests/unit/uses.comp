#version 450
// For test_reflection.c.
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) uniform sampler2D sampled;
layout(set = 0, binding = 1) uniform sampler2D unused;
layout(set = 0, binding = 2) uniform sampler2D pair[2];
layout(set = 1, binding = 0, r32f) uniform image2D loaded;
layout(set = 1, binding = 1, r32f) uniform image2D stored;
layout(set = 1, binding = 2, r32ui) uniform uimage2D counted;
layout(set = 1, binding = 3, r32f) uniform image2D measured;
layout(set = 2, binding = 5) uniform sampler2D passed;

vec4 fetch(sampler2D any)
{
    return texelFetch(any, ivec2(0), 0);
}

void main()
{
    vec4 sum = textureLod(sampled, vec2(0), 0) + textureLod(pair[1], vec2(0), 0) + fetch(passed);
    imageStore(stored, imageSize(measured), sum + imageLoad(loaded, ivec2(0)));
    imageAtomicAdd(counted, ivec2(0), 1u);
}
