#version 450
// The least that an 8-bit image can gain.
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1.0 / 255.0); }
