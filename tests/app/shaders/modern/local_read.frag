#version 460
// Inverts what the pass has drawn so far, and leaves the rest.

layout(input_attachment_index = 0, binding = 0) uniform subpassInput drawn;
layout(location = 0) out vec4 colour;

void main()
{
    vec4 before = subpassLoad(drawn);
    if (before.a == 0)
        discard;
    colour = vec4(1 - before.rgb, 1);
}
