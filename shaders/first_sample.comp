#version 450
// Copies the first sample of some rows of a depth image, which no transfer can resolve.
layout(local_size_x = 64) in;
layout(binding = 1) uniform sampler2DMS depth;
layout(binding = 0) writeonly buffer Rows {
    float values[];
};
layout(push_constant) uniform Shape {
    uint width, height, stride, rows;
};

void main()
{
    uvec2 at = gl_GlobalInvocationID.xy;
    uint y = (2 * at.y + 1) * height / (2 * rows);
    if (at.x < width)
        values[at.y * stride + at.x] = texelFetch(depth, ivec2(at.x, y), 0).r;
}
