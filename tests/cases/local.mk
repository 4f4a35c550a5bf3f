check_PROGRAMS += tests/bin/passtime-cases
tests_bin_passtime_cases_SOURCES = \
	tests/cases/cases.h \
	tests/cases/commands.c tests/cases/commands.h \
	tests/cases/completion.c \
	tests/cases/contents.c \
	tests/cases/frame.c tests/cases/frame.h \
	tests/cases/gpu.c tests/cases/gpu.h \
	tests/cases/lifetimes.c \
	tests/cases/main.c \
	tests/cases/presenting.c \
	tests/cases/threads.c \
	tests/cases/window.c tests/cases/window.h \
	tests/cases/worker.c tests/cases/worker.h
# They leave the ends of Vulkan's structs at zero.
tests_bin_passtime_cases_CFLAGS = $(AM_CFLAGS) -Wno-missing-field-initializers
tests_bin_passtime_cases_LDADD = $(kit_libs) -lxcb

check_PROGRAMS += tests/bin/passtime-steps
tests_bin_passtime_steps_SOURCES = \
	tests/cases/commands.c tests/cases/frame.c tests/cases/gpu.c tests/cases/steps.c \
	tests/cases/window.c
tests_bin_passtime_steps_CFLAGS = $(tests_bin_passtime_cases_CFLAGS)
tests_bin_passtime_steps_LDADD = $(tests_bin_passtime_cases_LDADD)

check_PROGRAMS += tests/bin/passtime-shader-app
tests_bin_passtime_shader_app_SOURCES = \
	tests/cases/commands.c tests/cases/frame.c tests/cases/gpu.c tests/cases/shader_app.c \
	tests/cases/window.c
tests_bin_passtime_shader_app_CFLAGS = $(tests_bin_passtime_cases_CFLAGS)
tests_bin_passtime_shader_app_LDADD = $(tests_bin_passtime_cases_LDADD)

check_PROGRAMS += tests/bin/passtime-loader
tests_bin_passtime_loader_SOURCES = \
	tests/cases/commands.c tests/cases/frame.c tests/cases/gpu.c tests/cases/loader.c \
	tests/cases/window.c tests/cases/worker.c
tests_bin_passtime_loader_CFLAGS = $(tests_bin_passtime_cases_CFLAGS)
tests_bin_passtime_loader_LDADD = $(tests_bin_passtime_cases_LDADD)
$(tests_bin_passtime_loader_OBJECTS): | shaders/sample/effect.comp.inc

cases_shaders = $(addprefix tests/cases/shaders/, \
	address.comp block.frag count.comp cover.vert flat.frag gate.frag numbered.frag step.frag stir.comp \
	wander.comp)
cases_spirv = $(cases_shaders:=.inc)
BUILT_SOURCES += $(cases_spirv)
EXTRA_DIST += $(cases_shaders) tests/cases/shaders/water.frag
$(tests_bin_passtime_cases_OBJECTS) $(tests_bin_passtime_steps_OBJECTS) \
	$(tests_bin_passtime_loader_OBJECTS) $(tests_bin_passtime_shader_app_OBJECTS): | $(cases_spirv)

check_PROGRAMS += tests/bin/passtime-orange
tests_bin_passtime_orange_SOURCES = tests/cases/commands.c tests/cases/gpu.c tests/cases/orange.c
tests_bin_passtime_orange_CFLAGS = $(tests_bin_passtime_cases_CFLAGS)
tests_bin_passtime_orange_LDADD = $(tests_bin_passtime_cases_LDADD)
$(tests_bin_passtime_orange_OBJECTS): | $(cases_spirv)
