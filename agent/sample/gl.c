#include "agent/sample/gl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES2/gl2.h>

#include "agent/sample/kit/fail.h"
#include "agent/sample/kit/library.h"
#include "agent/sample/kit/window.h"

static struct kit_library egl = {.file = "libEGL.so.1", .debian_package = "libegl1"};
#define EGL(name) KIT_FUNCTION(&egl, egl##name)
#define GL(name) ((__typeof__(gl##name) *)EGL(GetProcAddress)("gl" #name))

static void require(bool ok, const char *step)
{
    if (!ok)
        kit_exit(KIT_FAILED,
                 "EGL could not %s (error %#x). For Zink, install Mesa's EGL and its drivers (on "
                 "Debian: apt install libegl-mesa0 libgl1-mesa-dri)",
                 step, (unsigned)EGL(GetError)());
}

static EGLSurface make_current(EGLDisplay display, const struct kit_window *window)
{
    const EGLint wanted[] = {
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    require(EGL(Initialize)(display, NULL, NULL), "start");
    require(EGL(ChooseConfig)(display, wanted, &config, 1, &count) && count, "find a format");
    EGLSurface surface = EGL(CreateWindowSurface)(display, config, kit_window_id(window), NULL);
    require(surface, "use the window");
    EGLContext context = EGL(CreateContext)(display, config, EGL_NO_CONTEXT, version);
    require(context && EGL(MakeCurrent)(display, surface, surface, context), "make a context");
    return surface;
}

static void attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = GL(CreateShader)(stage);
    GL(ShaderSource)(shader, 1, &source, NULL);
    GL(CompileShader)(shader);
    GL(AttachShader)(program, shader);
}

static void bind_triangle(void)
{
    static const GLfloat corners[][2] = {{-0.75F, -0.75F}, {0.75F, -0.75F}, {0, 0.75F}};
    GLuint program = GL(CreateProgram)(), buffer;
    GLint linked = GL_FALSE;
    attach(program, GL_VERTEX_SHADER,
           "attribute vec4 corner; void main() { gl_Position = corner; }");
    attach(program, GL_FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
    GL(BindAttribLocation)(program, 0, "corner");
    GL(LinkProgram)(program);
    GL(GetProgramiv)(program, GL_LINK_STATUS, &linked);
    if (!linked)
        kit_exit(KIT_FAILED, "the OpenGL driver could not build the shaders");
    GL(UseProgram)(program);
    GL(GenBuffers)(1, &buffer);
    GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
    GL(BufferData)(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    GL(VertexAttribPointer)(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    GL(EnableVertexAttribArray)(0);
}

void sample_gl_run(const struct sample_options *options)
{
    struct kit_window *window = kit_window_open("passtime-sample", options->size);
    EGLDisplay display = EGL(GetDisplay)(EGL_DEFAULT_DISPLAY);
    EGLSurface surface = make_current(display, window);
    bind_triangle();
    GL(ClearColor)(0, 0, 0, 1);
    bool resized;
    for (uint64_t frame = 1; options->frames == 0 || frame <= options->frames; frame++) {
        if (!kit_window_poll(window, &resized))
            break;
        GL(Clear)(GL_COLOR_BUFFER_BIT);
        GL(DrawArrays)(GL_TRIANGLES, 0, 3);
        require(EGL(SwapBuffers)(display, surface), "show a frame");
    }
    EGL(MakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL(Terminate)(display);
    kit_window_close(window);
}
