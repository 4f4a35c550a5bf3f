#version 450
#extension GL_GOOGLE_include_directive : require
// Each invocation overwrites one word, so a repeat changes nothing.
#include "churn.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Storage {
    uint words[];
};
layout(push_constant) uniform Work {
    uint rounds;
};

void main()
{
    words[gl_GlobalInvocationID.x] = churn(gl_GlobalInvocationID.x, rounds);
}
