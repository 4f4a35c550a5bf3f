#version 450
// Adds the bloom, darkens the corners, and maps the light to the display's range.

layout(binding = 0) uniform sampler2D light;
layout(binding = 1) uniform sampler2DArray bloom;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 picture;

void main()
{
    vec3 colour = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb;
    colour += 0.7 * textureLod(bloom, vec3(0.5 + 0.5 * clip, 0), 0).rgb;
    colour *= 1.0 - 0.3 * dot(clip, clip);

    // An S-curve for contrast that never clips, then a square root for the display's gamma.
    vec3 toe = colour * (colour + 0.12);
    picture = vec4(sqrt(toe / (toe + 0.45 * colour + 0.14)), 1);
}
