# The Vulkan boilerplate that the sample shares with the test app.
kit_sources = \
	agent/sample/kit/command.c agent/sample/kit/command.h \
	agent/sample/kit/fail.c agent/sample/kit/fail.h \
	agent/sample/kit/flags.c agent/sample/kit/flags.h \
	agent/sample/kit/gpu.c agent/sample/kit/gpu.h \
	agent/sample/kit/pipeline.c agent/sample/kit/pipeline.h \
	agent/sample/kit/resource.c agent/sample/kit/resource.h \
	agent/sample/kit/screen.c agent/sample/kit/screen.h \
	agent/sample/kit/window.h
sample_sources = \
	agent/sample/frame.c agent/sample/frame.h \
	agent/sample/gl.h \
	agent/sample/hitches.c agent/sample/hitches.h \
	agent/sample/main.c \
	agent/sample/options.c agent/sample/options.h \
	agent/sample/passes.c agent/sample/passes.h \
	agent/sample/targets.c agent/sample/targets.h
android_sample_sources = $(kit_sources) $(sample_sources) \
	agent/sample/no_display.c agent/sample/own_layer.c agent/sample/own_layer.h
android_sample_flags = -include agent/sample/own_layer.h

agentexec_PROGRAMS += passtime-sample
passtime_sample_CPPFLAGS = $(AM_CPPFLAGS)
if ANDROID
passtime_sample_SOURCES = $(android_sample_sources)
passtime_sample_CPPFLAGS += $(android_sample_flags)
passtime_sample_LDADD = $(VULKAN_LIBS) -ldl
else
noinst_LIBRARIES += libkit.a
libkit_a_SOURCES = $(kit_sources) \
	agent/sample/kit/library.c agent/sample/kit/library.h agent/sample/kit/window.c
kit_libs = libkit.a $(VULKAN_LIBS) -ldl
passtime_sample_SOURCES = $(sample_sources) agent/sample/gl.c
passtime_sample_LDADD = $(kit_libs)
endif

BUILT_SOURCES += agent/sample/generated/calls.h
agent/sample/generated/calls.h: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo '#include <vulkan/vulkan_core.h>' | \
		$(CC) $(VULKAN_CFLAGS) $(CPPFLAGS) -E - | \
		$(SED) -n 's/.* \(vk[A-Z][A-Za-z0-9]*\)($$/#define \1(...) SAMPLE_CALL(\1)(__VA_ARGS__)/p' >$@

sample_shaders = \
	shaders/sample/backdrop.vert shaders/sample/bloom.comp shaders/sample/post.frag \
	shaders/sample/scene.frag shaders/sample/scene.vert shaders/sample/shadow.frag \
	shaders/sample/shadow.vert shaders/sample/sky.frag shaders/sample/effect.comp
sample_shader_headers = shaders/sample/sizes.h shaders/sample/solids.glsl shaders/sample/world.glsl
sample_spirv = $(sample_shaders:=.inc)
BUILT_SOURCES += $(sample_spirv)
EXTRA_DIST += $(sample_shaders) $(sample_shader_headers)
$(sample_spirv): $(sample_shader_headers)
$(passtime_sample_OBJECTS): | $(sample_spirv)
