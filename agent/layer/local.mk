noinst_LIBRARIES += liblayer.a
liblayer_a_SOURCES = \
	agent/layer/abilities.c agent/layer/abilities.h \
	agent/layer/backup.c agent/layer/backup.h \
	agent/layer/backup_buffers.c \
	agent/layer/backup_images.c \
	agent/layer/batch.c agent/layer/batch.h \
	agent/layer/changes.c agent/layer/changes.h \
	agent/layer/cmd_barrier.c \
	agent/layer/cmd_pass.c \
	agent/layer/cmd_query.c \
	agent/layer/cmd_work.c \
	agent/layer/contents.c agent/layer/contents.h \
	agent/layer/copyable.c agent/layer/copyable.h \
	agent/layer/device.c agent/layer/device.h \
	agent/layer/dispatch.h \
	agent/layer/entry.c \
	agent/layer/experiment.c agent/layer/experiment.h \
	agent/layer/extensions.h \
	agent/layer/formats.c agent/layer/formats.h \
	agent/layer/frame.c agent/layer/frame.h \
	agent/layer/hardware.c agent/layer/hardware.h \
	agent/layer/headless.h \
	agent/layer/hide.c \
	agent/layer/identity.h \
	agent/layer/in_app.c agent/layer/in_app.h \
	agent/layer/instance.c \
	agent/layer/labels.c agent/layer/labels.h \
	agent/layer/lavapipe.c agent/layer/lavapipe.h \
	agent/layer/layer.c agent/layer/layer.h \
	agent/layer/loop.c agent/layer/loop.h \
	agent/layer/objects.c agent/layer/objects.h \
	agent/layer/one_gpu.c \
	agent/layer/own.c agent/layer/own.h \
	agent/layer/picture.c agent/layer/picture.h \
	agent/layer/pipelines.c agent/layer/pipelines.h \
	agent/layer/platform.h \
	agent/layer/probes.c agent/layer/probes.h \
	agent/layer/queries.c agent/layer/queries.h \
	agent/layer/reads.c agent/layer/reads.h \
	agent/layer/recording.c agent/layer/recording.h \
	agent/layer/render_pass.c \
	agent/layer/renderdoc.c agent/layer/renderdoc.h \
	agent/layer/results.c agent/layer/results.h \
	agent/layer/segment.c agent/layer/segment.h \
	agent/layer/shaders.c agent/layer/shaders.h \
	agent/layer/stage_commands.h \
	agent/layer/submit.c \
	agent/layer/surface.c \
	agent/layer/swapchain.c \
	agent/layer/waits.c \
	agent/layer/warmup.c agent/layer/warmup.h \
	agent/layer/live/buffers.c \
	agent/layer/live/calls.c \
	agent/layer/live/commands.c \
	agent/layer/live/executions.c \
	agent/layer/live/live.h \
	agent/layer/live/output.c \
	agent/layer/live/windows.c
LINK_LAYER = liblayer.a librivals.a $(STATIC) $(LINK_WIRE) $(DYNAMIC) -ldl

layerexec_PROGRAMS += libVkLayer_passtime.so
if ANDROID
libVkLayer_passtime_so_SOURCES = agent/layer/android.c
else
libVkLayer_passtime_so_SOURCES = agent/layer/linux.c agent/layer/trigger.c
endif
libVkLayer_passtime_so_LDADD = $(LINK_LAYER)
# The loader unloads a layer with each instance, and ours keeps its job and counts between them.
libVkLayer_passtime_so_LDFLAGS = $(AM_LDFLAGS) \
	-shared -Wl,-z,nodelete -Wl,--no-undefined -Wl,--exclude-libs,ALL

BUILT_SOURCES += shaders/warmup.comp.inc shaders/empty.vert.inc \
	agent/layer/format_names.inc agent/layer/known_extensions.inc
EXTRA_DIST += shaders/warmup.comp shaders/empty.vert

vulkan_header = echo '\#include <vulkan/vulkan_core.h>' | $(CC) $(VULKAN_CFLAGS) $(CPPFLAGS) -E -dD -

agent/layer/format_names.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(vulkan_header) | \
		$(SED) -n '/^typedef enum VkFormat /,/^}/s/^ *VK_FORMAT_\([A-Za-z0-9_]*\) = [0-9]*,/NAMED(\1)/p' >$@

agent/layer/known_extensions.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(vulkan_header) | \
		$(SED) -n 's/^.define .*_EXTENSION_NAME \(".*"\)/\1,/p' >$@
