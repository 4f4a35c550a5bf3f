/* The sample's OpenGL mode, which shows whether OpenGL apps can be profiled. */
#ifndef PT_SAMPLE_GL_H
#define PT_SAMPLE_GL_H
#include "agent/sample/options.h"

/* Draws one green triangle on black in each frame, with OpenGL ES 2 in an X11 window. */
void sample_gl_run(const struct sample_options *options);
#endif
