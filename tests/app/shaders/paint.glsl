// Matches struct pipelines_paint.
layout(push_constant) uniform Paint {
    float gain;
    float blue;
    float depth;
    uint vertex_rounds;
    uint fragment_rounds;
} paint;
