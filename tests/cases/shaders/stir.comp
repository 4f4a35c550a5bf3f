#version 450
// Each run leaves other words than the run before.
layout(local_size_x = 64) in;
layout(binding = 1) buffer Data { uint words[]; };
void main()
{
    uint i = gl_GlobalInvocationID.x;
    words[i] = words[i] * 31u + i + 1u;
}
