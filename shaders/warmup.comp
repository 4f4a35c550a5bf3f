#version 450
// A fixed amount of arithmetic that raises the GPU's clocks before a frame is timed.

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Sink {
    float sink;
};

void main()
{
    // The logistic map stays between 0 and 1, which no compiler can know.
    vec4 x = vec4(0.1, 0.3, 0.6, 0.8) + float(gl_GlobalInvocationID.x & 255u) / 4096.0;
    for (int i = 0; i < 256; i++)
        x = 3.9 * x * (1.0 - x);
    float sum = x.x + x.y + x.z + x.w;
    if (sum < 0.0)
        sink = sum;
}
