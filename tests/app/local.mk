check_PROGRAMS += tests/bin/passtime-testapp
tests_bin_passtime_testapp_SOURCES = \
	tests/app/app.c tests/app/app.h \
	tests/app/block.c tests/app/block.h \
	tests/app/extension.c tests/app/extension.h \
	tests/app/fixed.c tests/app/fixed.h \
	tests/app/main.c \
	tests/app/pipelines.c tests/app/pipelines.h \
	tests/app/queues.c tests/app/queues.h \
	tests/app/scene.c tests/app/scene.h \
	tests/app/stage.c tests/app/stage.h \
	tests/app/submit.c tests/app/submit.h \
	tests/app/tally.c tests/app/tally.h \
	tests/app/cases/cases.h \
	tests/app/cases/addresses.c \
	tests/app/cases/descriptors.c \
	tests/app/cases/generated.c \
	tests/app/cases/host_copy.c \
	tests/app/cases/local_read.c \
	tests/app/cases/mesh.c \
	tests/app/cases/micromap.c \
	tests/app/cases/rays.c \
	tests/app/cases/shader_objects.c \
	tests/app/cases/causes.c \
	tests/app/cases/drift.c \
	tests/app/cases/entry_points.c \
	tests/app/cases/failures.c \
	tests/app/cases/labels.c \
	tests/app/cases/layouts.c \
	tests/app/cases/load.c \
	tests/app/cases/ownership.c \
	tests/app/cases/pictures.c \
	tests/app/cases/queries.c \
	tests/app/cases/mapped.c \
	tests/app/cases/scale.c \
	tests/app/cases/structure.c \
	tests/app/cases/waits.c
tests_bin_passtime_testapp_LDADD = $(kit_libs)

testapp_shaders = \
	tests/app/shaders/gradient.frag tests/app/shaders/grow.comp tests/app/shaders/texture.frag \
	tests/app/shaders/quad.frag tests/app/shaders/quad.vert tests/app/shaders/ramp.comp \
	tests/app/shaders/triangle.vert tests/app/shaders/words.comp
testapp_shader_headers = tests/app/shaders/churn.glsl tests/app/shaders/paint.glsl \
	tests/app/shaders/quad.glsl
testapp_shaders += \
	tests/app/shaders/modern/cover.mesh tests/app/shaders/modern/cover.task \
	tests/app/shaders/modern/grid.rgen tests/app/shaders/modern/grid.rmiss \
	tests/app/shaders/modern/local_read.frag tests/app/shaders/modern/query.comp \
	tests/app/shaders/modern/tally.comp
testapp_shader_headers += tests/app/shaders/modern/rays.glsl tests/app/shaders/modern/tally.glsl
# Rays and meshes need SPIR-V 1.4.
tests/app/shaders/modern/%.inc: tests/app/shaders/modern/%
	$(compile_shader) --target-env vulkan1.2
testapp_spirv = $(testapp_shaders:=.inc)
BUILT_SOURCES += $(testapp_spirv)
EXTRA_DIST += tests/app/counters.txt $(testapp_shaders) $(testapp_shader_headers)
$(testapp_spirv): $(testapp_shader_headers)
$(tests_bin_passtime_testapp_OBJECTS): | $(testapp_spirv)
