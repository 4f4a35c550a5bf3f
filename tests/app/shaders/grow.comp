#version 450
// Adds a triangle to a VkDrawIndirectCommand.

layout(local_size_x = 1) in;
layout(binding = 0) buffer Draw {
    uint vertex_count;
};

void main()
{
    vertex_count += 3;
}
