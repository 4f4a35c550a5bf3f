#version 450
// Rises from -10 at the left by 1 for each texel. The first is no number.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32f) uniform writeonly image2D ramp;

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(ramp, at, vec4(at == ivec2(0) ? uintBitsToFloat(0x7fc00000u) : at.x - 10.0));
}
