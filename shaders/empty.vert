#version 450
// For a pipeline that is bound and never drawn with; agent/layer/core/lavapipe.h says why.

void main()
{
    gl_Position = vec4(0.0);
}
