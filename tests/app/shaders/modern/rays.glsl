// Parallel rays, one from the middle of each cell of a grid.
layout(binding = 1) uniform accelerationStructureEXT scene;
const vec3 direction = vec3(0, 0, 1);

vec3 origin(uvec2 cell)
{
    return vec3(vec2(cell) + 0.5, 0);
}
