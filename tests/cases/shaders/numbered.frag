#version 450
// Orange, with blue that tells the frame and the place.
layout(push_constant) uniform Push { uint frame; };
layout(location = 0) out vec4 colour;
void main()
{
    uint place = uint(gl_FragCoord.x) / 4u + uint(gl_FragCoord.y) / 8u;
    colour = vec4(1, 0.5, float((frame + place) % 128u) / 255.0, 1);
}
