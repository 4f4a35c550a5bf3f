// The geometry, made from the vertex index alone: crystals that float over an island of hexagonal
// columns in the sea. Nearer things tend to come first, so that the depth test saves shading.
#include "world.glsl"

struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    vec3 emission;
};

// The two ends of a solid's profile are a point on top and a ring below, with a ring between.
struct Solid {
    vec3 centre; // of the middle ring
    float radius;
    float peak;
    float depth;
    float foot_radius;
    float spin;
    vec3 albedo;
    vec3 emission;
};

// The direction of a corner of a hexagon, counted in sixths of a turn.
vec2 corner(float sixths)
{
    float angle = sixths * TURN / 6.0;
    return vec2(cos(angle), sin(angle));
}

Solid crystal(int index)
{
    float spin = 14.0 * world.phase;
    if (index == 0) {
        vec3 centre = vec3(0, 6.3 + 0.25 * sin(12.0 * world.phase), 0);
        return Solid(centre, 0.85, 1.5, 1.5, 0.0, spin, vec3(0.2), vec3(0.25, 2.6, 3.6));
    }
    float angle = 5.0 * world.phase + float(index) * TURN / float(CRYSTAL_COUNT - 1);
    vec3 centre = vec3(6.2 * cos(angle), 4.3 + 0.5 * sin(3.0 * angle), 6.2 * sin(angle));
    return Solid(centre, 0.42, 0.7, 0.7, 0.0, -2.0 * spin, vec3(0.2), vec3(4.5, 1.1, 0.25));
}

// Columns are numbered in rings from the middle; ring r starts at 3r(r - 1) + 1.
vec2 column_place(int index)
{
    if (index == 0)
        return vec2(0);
    float ring = floor(0.5 + sqrt(float(index) / 3.0 - 0.05));
    float along = (float(index) - 3.0 * ring * (ring - 1.0) - 1.0) / ring;
    float side = floor(along + 0.01);
    return 1.5 * ring * mix(corner(side + 0.5), corner(side + 1.5), along - side);
}

Solid column(int index)
{
    vec2 place = column_place(index);
    float from_middle = length(place);
    float grain = fract(float(index) * 0.618034);
    float wave = sin(0.9 * from_middle - 16.0 * world.phase);
    float height = 0.45 + 3.0 * exp(-0.035 * from_middle * from_middle) + 0.3 * wave + 0.75 * grain;
    vec3 albedo = mix(vec3(0.05, 0.22, 0.27), vec3(0.7, 0.52, 0.36), smoothstep(0.4, 3.2, height));
    vec3 emission = index % 17 == 11 ? vec3(0.1, 1.1, 1.5) * (1.2 + wave) : vec3(0);
    return Solid(vec3(place.x, height, place.y), 0.81, 0.0, height, 0.81, 0.0, albedo, emission);
}

Solid sea()
{
    return Solid(vec3(0), 400.0, 0.0, 1.0, 400.0, 0.0, vec3(0.02, 0.06, 0.11), vec3(0));
}

Vertex solid_vertex(int vertex_index)
{
    int index = vertex_index / SOLID_VERTICES;
    Solid solid = index < CRYSTAL_COUNT ? crystal(index)
                : index < SOLID_COUNT - 1 ? column(index - CRYSTAL_COUNT) : sea();

    // A sector is a triangle of the top, then two of the side. Bit n describes its vertex n.
    const int ON_SECOND_EDGE = 0x0D2, ON_FOOT = 0x1A0;
    int sector = vertex_index % SOLID_VERTICES / 9;
    int n = vertex_index % 9;
    float sixths = float(sector) + solid.spin * 6.0 / TURN;
    vec2 outward = corner(sixths + float(ON_SECOND_EDGE >> n & 1));
    vec2 profile = n == 0 ? vec2(0, solid.peak)
                 : (ON_FOOT >> n & 1) != 0 ? vec2(solid.foot_radius, -solid.depth)
                 : vec2(solid.radius, 0);

    bool top = n < 3;
    const float APOTHEM = 0.8660254;
    vec2 slope = top ? vec2(solid.peak, APOTHEM * solid.radius)
                     : vec2(solid.depth, APOTHEM * (solid.foot_radius - solid.radius));
    vec2 facing = corner(sixths + 0.5) * slope.x;
    vec3 normal = normalize(vec3(facing.x, slope.y, facing.y));

    // Facets glow unevenly so that a crystal keeps its shape; a column glows only on top.
    float glow = solid.peak > 0.0 ? 0.45 + 0.3 * normal.x + 0.25 * normal.y : float(top);
    vec3 position = solid.centre + vec3(outward.x * profile.x, profile.y, outward.y * profile.x);
    return Vertex(position, normal, solid.albedo, glow * solid.emission);
}
