#version 450
layout(location = 0) out vec4 colour;

// Every round gives the last one's colour again, so one is enough.
const int ROUNDS = 300;

void main()
{
    uvec2 place = uvec2(gl_FragCoord.xy);
    uint shade = 0u;
    for (int i = 0; i < ROUNDS; i++)
        shade = max(shade, (place.x ^ place.y) % (256u + shade));
    colour = vec4(0.1, float(shade) / 255.0, 0.8, 1);
}
