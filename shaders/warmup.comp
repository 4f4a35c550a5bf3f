#version 450
// A fixed amount of work for each invocation, which raises the GPU's clocks before a frame is timed.

layout(local_size_x = 64) in;

layout(binding = 0) buffer Memory {
    vec4 memory[];
};

layout(push_constant) uniform Work {
    uint count; // of the vectors in memory; 0 for arithmetic alone
};

void main()
{
    uint id = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64u + gl_GlobalInvocationID.x;
    // The logistic map stays between 0 and 1, which no compiler can know.
    vec4 x = vec4(0.1, 0.3, 0.6, 0.8) + float(id & 255u) / 4096.0;
    for (int i = 0; i < 256; i++)
        x = 3.9 * x * (1.0 - x);
    if (x.x + x.y + x.z + x.w < 0.0)
        memory[0] = x;
    // Neighbours take neighbouring vectors, from eight parts of a buffer that no cache holds.
    for (uint part = 0; count > 0 && part < 8; part++)
        memory[(id + part * (count / 8)) % count] += x;
}
