#version 450
#extension GL_EXT_control_flow_attributes : require
// Only ever compiled. The driver unrolls the loop, so STEPS sets how long that takes.
layout(constant_id = 0) const uint STEPS = 700;
layout(constant_id = 1) const uint SEED = 0; // a new one misses every shader cache

layout(local_size_x = 1) in;
layout(binding = 0) buffer State { uvec4 state; };

void main()
{
    uvec4 value = state;
    [[unroll]] for (uint i = 0; i < STEPS; i++)
        value = (value.yzwx ^ (value >> 7)) * (value + SEED + i);
    state = value;
}
