#version 450
// Counts a fragment, in place of a shader of the app's that cannot be made to.
layout(location = 0) out vec4 count;

void main()
{
    count = vec4(1);
}
