noinst_LIBRARIES += liblayer.a
liblayer_a_SOURCES = \
	agent/layer/above_capture.c agent/layer/above_capture.h \
	agent/layer/core/arena.c agent/layer/core/arena.h \
	agent/layer/core/chain.c agent/layer/core/chain.h \
	agent/layer/core/copies.h \
	agent/layer/core/device.c agent/layer/core/device.h \
	agent/layer/core/device_create.c agent/layer/core/device_create.h \
	agent/layer/core/device_features.c agent/layer/core/device_features.h \
	agent/layer/core/dispatch.c agent/layer/core/dispatch.h \
	agent/layer/core/extensions.h \
	agent/layer/core/failure.c agent/layer/core/failure.h \
	agent/layer/core/formats.h \
	agent/layer/core/hash.h \
	agent/layer/core/identity.h \
	agent/layer/core/instance.c agent/layer/core/instance.h \
	agent/layer/core/internal.c agent/layer/core/internal.h \
	agent/layer/core/kept.c agent/layer/core/kept.h \
	agent/layer/core/lavapipe.c agent/layer/core/lavapipe.h \
	agent/layer/core/listener.c agent/layer/core/listener.h \
	agent/layer/core/lock.h \
	agent/layer/core/output.c agent/layer/core/output.h \
	agent/layer/core/renderdoc.h \
	agent/layer/core/setup.c agent/layer/core/setup.h \
	agent/layer/core/table.c agent/layer/core/table.h \
	agent/layer/core/visibility.c agent/layer/core/visibility.h \
	agent/layer/devices.c agent/layer/devices.h \
	agent/layer/entry.c agent/layer/entry.h \
	agent/layer/frame/agent.c agent/layer/frame/agent.h \
	agent/layer/frame/answer.c agent/layer/frame/answer.h \
	agent/layer/frame/capture_layer.c agent/layer/frame/capture_layer.h \
	agent/layer/frame/early_results.c agent/layer/frame/early_results.h \
	agent/layer/frame/frame.c agent/layer/frame/frame.h \
	agent/layer/frame/hiding.c agent/layer/frame/hiding.h \
	agent/layer/frame/holder.c agent/layer/frame/holder.h \
	agent/layer/frame/host_copies.c agent/layer/frame/host_copies.h \
	agent/layer/frame/pending.c agent/layer/frame/pending.h \
	agent/layer/frame/renderdoc.c agent/layer/frame/renderdoc.h \
	agent/layer/frame/schedule.c agent/layer/frame/schedule.h \
	agent/layer/frame/serve.c agent/layer/frame/serve.h \
	agent/layer/frame/submits.c agent/layer/frame/submits.h \
	agent/layer/live/calls.c agent/layer/live/calls.h \
	agent/layer/live/courier.c agent/layer/live/courier.h \
	agent/layer/live/cpu_use.c agent/layer/live/cpu_use.h \
	agent/layer/live/creations.c agent/layer/live/creations.h \
	agent/layer/live/executions.c agent/layer/live/executions.h \
	agent/layer/live/frames.c agent/layer/live/frames.h \
	agent/layer/live/hooks.c agent/layer/live/hooks.h \
	agent/layer/live/names.c agent/layer/live/names.h \
	agent/layer/live/output.c agent/layer/live/output.h \
	agent/layer/live/previews.c agent/layer/live/previews.h \
	agent/layer/live/ring.c agent/layer/live/ring.h \
	agent/layer/live/ring_news.c agent/layer/live/ring_news.h \
	agent/layer/live/slow_frames.c agent/layer/live/slow_frames.h \
	agent/layer/live/stamps.c agent/layer/live/stamps.h \
	agent/layer/live/uploads.c agent/layer/live/uploads.h \
	agent/layer/log/arguments.c agent/layer/log/arguments.h \
	agent/layer/log/batch.c agent/layer/log/batch.h \
	agent/layer/log/by_hand.c agent/layer/log/by_hand.h \
	agent/layer/log/command_buffer.c agent/layer/log/command_buffer.h \
	agent/layer/log/effects.c agent/layer/log/effects.h \
	agent/layer/log/entry.h \
	agent/layer/log/labels.c agent/layer/log/labels.h \
	agent/layer/log/log.c agent/layer/log/log.h \
	agent/layer/log/unknown.c agent/layer/log/unknown.h \
	agent/layer/log/walk.c agent/layer/log/walk.h \
	agent/layer/measure/bindings.c agent/layer/measure/bindings.h \
	agent/layer/measure/counting_pipeline.c agent/layer/measure/counting_pipeline.h \
	agent/layer/measure/counting_shader.c agent/layer/measure/counting_shader.h \
	agent/layer/measure/executables.c agent/layer/measure/executables.h \
	agent/layer/measure/experiment.c agent/layer/measure/experiment.h \
	agent/layer/measure/first_sample.c agent/layer/measure/first_sample.h \
	agent/layer/measure/handovers.c agent/layer/measure/handovers.h \
	agent/layer/measure/hardware.c agent/layer/measure/hardware.h \
	agent/layer/measure/image_uses.c agent/layer/measure/image_uses.h \
	agent/layer/measure/jobs.c agent/layer/measure/jobs.h \
	agent/layer/measure/lifecycle.c agent/layer/measure/lifecycle.h \
	agent/layer/measure/lone_pass.c agent/layer/measure/lone_pass.h \
	agent/layer/measure/looks.c agent/layer/measure/looks.h \
	agent/layer/measure/loop.c agent/layer/measure/loop.h \
	agent/layer/measure/meeting.c agent/layer/measure/meeting.h \
	agent/layer/measure/order.c agent/layer/measure/order.h \
	agent/layer/measure/overdraw.c agent/layer/measure/overdraw.h \
	agent/layer/measure/own_shader.c agent/layer/measure/own_shader.h \
	agent/layer/measure/ownership.c agent/layer/measure/ownership.h \
	agent/layer/measure/pacing.c agent/layer/measure/pacing.h \
	agent/layer/measure/pass_changes.c agent/layer/measure/pass_changes.h \
	agent/layer/measure/picture.c agent/layer/measure/picture.h \
	agent/layer/measure/queries.c agent/layer/measure/queries.h \
	agent/layer/measure/readback.c agent/layer/measure/readback.h \
	agent/layer/measure/recorder.c agent/layer/measure/recorder.h \
	agent/layer/measure/rerecord.c agent/layer/measure/rerecord.h \
	agent/layer/measure/results.c agent/layer/measure/results.h \
	agent/layer/measure/segment.h \
	agent/layer/measure/settling.c agent/layer/measure/settling.h \
	agent/layer/measure/snapshot.c agent/layer/measure/snapshot.h \
	agent/layer/measure/snapshot_buffers.c agent/layer/measure/snapshot_buffers.h \
	agent/layer/measure/snapshot_images.c agent/layer/measure/snapshot_images.h \
	agent/layer/measure/state_restore.c agent/layer/measure/state_restore.h \
	agent/layer/measure/substitutes.c agent/layer/measure/substitutes.h \
	agent/layer/measure/variant.c agent/layer/measure/variant.h \
	agent/layer/measure/warmup.c agent/layer/measure/warmup.h \
	agent/layer/measure/written_images.c agent/layer/measure/written_images.h \
	agent/layer/measure/works.c agent/layer/measure/works.h \
	agent/layer/objects/descriptors.c agent/layer/objects/descriptors.h \
	agent/layer/objects/headless.h \
	agent/layer/objects/headless_surface.c \
	agent/layer/objects/headless_swapchain.c \
	agent/layer/objects/images.c agent/layer/objects/images.h \
	agent/layer/objects/layouts.c agent/layer/objects/layouts.h \
	agent/layer/objects/memory.c agent/layer/objects/memory.h \
	agent/layer/objects/objects.h \
	agent/layer/objects/pipeline_info.c agent/layer/objects/pipeline_info.h \
	agent/layer/objects/pipelines.c agent/layer/objects/pipelines.h \
	agent/layer/objects/reflection.c agent/layer/objects/reflection.h \
	agent/layer/objects/render_passes.c agent/layer/objects/render_passes.h \
	agent/layer/objects/shader_objects.c agent/layer/objects/shader_objects.h \
	agent/layer/objects/shaders.c agent/layer/objects/shaders.h \
	agent/layer/objects/sync.c agent/layer/objects/sync.h \
	agent/layer/objects/windows.c agent/layer/objects/windows.h \
	agent/layer/relay.c agent/layer/relay.h
layer_generated = \
	agent/layer/generated/commands.c agent/layer/generated/commands.h \
	agent/layer/generated/copies.c agent/layer/generated/copies.h \
	agent/layer/generated/entries.h \
	agent/layer/generated/hooks.c \
	agent/layer/generated/players.c
nodist_liblayer_a_SOURCES = $(layer_generated)
LINK_LAYER = liblayer.a libtelemetry.a $(STATIC) $(LINK_WIRE) $(DYNAMIC) -ldl

layerexec_PROGRAMS += libVkLayer_passtime.so
if ANDROID
libVkLayer_passtime_so_SOURCES = agent/layer/android.c
else
libVkLayer_passtime_so_SOURCES = agent/layer/linux.c
endif
libVkLayer_passtime_so_LDADD = $(LINK_LAYER)
# The loader unloads a layer with each instance, and ours keeps its setup and counts between them.
libVkLayer_passtime_so_LDFLAGS = $(AM_LDFLAGS) \
	-shared -Wl,-z,nodelete -Wl,--no-undefined -Wl,--exclude-libs,ALL

layer_generator = \
	agent/layer/generate/copies.py \
	agent/layer/generate/dispatch.py \
	agent/layer/generate/entries.py \
	agent/layer/generate/main.py \
	agent/layer/generate/registry.py
BUILT_SOURCES += shaders/warmup.comp.inc shaders/empty.vert.inc shaders/empty.comp.inc \
	shaders/first_sample.comp.inc shaders/one.frag.inc \
	$(layer_generated)
EXTRA_DIST += shaders/warmup.comp shaders/empty.vert shaders/empty.comp \
	shaders/first_sample.comp shaders/one.frag $(layer_generator)
CLEANFILES += agent/layer/generated/stamp

agent/layer/generated/stamp: $(layer_generator) $(VULKAN_REGISTRY) config.status
	$(AM_V_GEN)echo '#include <vulkan/vulkan_core.h>' | $(CC) $(VULKAN_CFLAGS) $(CPPFLAGS) -E - | \
		$(PYTHON3) -B $(srcdir)/agent/layer/generate/main.py $(VULKAN_REGISTRY) $(@D) && touch $@
$(layer_generated): agent/layer/generated/stamp ;
