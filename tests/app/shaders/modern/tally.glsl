// See tally.h.
layout(binding = 0) buffer Tally {
    uint vertex_count;
};

void tally()
{
    atomicAdd(vertex_count, 3);
}
