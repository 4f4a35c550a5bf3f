#version 450
// For a pipeline that is bound and never dispatched; agent/layer/core/lavapipe.h says why.

void main()
{
}
