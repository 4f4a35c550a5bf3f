// Matches struct quad.
layout(push_constant) uniform Quad {
    vec4 corners; // left, top, right and bottom, in pixels of 256
    vec4 colour;
    float depth;
    float cut; // fragments to the left of this are discarded
} quad;
