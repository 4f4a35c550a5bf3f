# What passtime-agent and passtime-adb share. It needs neither Vulkan nor Linux.
if !ANDROID
noinst_LIBRARIES += libagent.a
libagent_a_SOURCES = \
	agent/app/app.c agent/app/app.h \
	agent/app/held.c agent/app/held.h \
	agent/app/inspection.c agent/app/inspection.h \
	agent/app/output.c agent/app/output.h \
	agent/app/presenters.c agent/app/presenters.h \
	agent/app/previews.c agent/app/previews.h \
	agent/app/site.h \
	agent/app/watch.c agent/app/watch.h \
	agent/common/channel.c agent/common/channel.h \
	agent/common/early_end.h \
	agent/common/file_hash.c agent/common/file_hash.h \
	agent/common/folders.c agent/common/folders.h \
	agent/common/job_reply.c agent/common/job_reply.h \
	agent/common/live_ring.h \
	agent/common/serve.c agent/common/serve.h \
	agent/common/setup.c agent/common/setup.h \
	agent/common/suggestion.c agent/common/suggestion.h \
	agent/common/socket.h \
	agent/common/violations.c agent/common/violations.h \
	agent/gfxr/blocks.c agent/gfxr/blocks.h \
	agent/gfxr/cache.c agent/gfxr/cache.h \
	agent/gfxr/capture.c agent/gfxr/capture.h \
	agent/gfxr/capture_file.c agent/gfxr/capture_file.h \
	agent/gfxr/file.c agent/gfxr/file.h \
	agent/gfxr/frames.c agent/gfxr/frames.h \
	agent/gfxr/mark.c \
	agent/gfxr/names.h \
	agent/gfxr/needs.c agent/gfxr/needs.h \
	agent/gfxr/replay.c agent/gfxr/replay.h \
	agent/gfxr/replay_file.c agent/gfxr/replay_file.h \
	agent/gfxr/replay_log.c agent/gfxr/replay_log.h \
	agent/gfxr/replayer.c agent/gfxr/replayer.h \
	agent/gfxr/submits.c \
	agent/gfxr/transfer.c agent/gfxr/transfer.h \
	agent/hold/frame_finder.c agent/hold/frame_finder.h \
	agent/hold/hold.c agent/hold/hold.h \
	agent/live/copied_ring.c agent/live/copied_ring.h \
	agent/live/events.c agent/live/events.h \
	agent/live/reader.c agent/live/reader.h \
	agent/live/rings.h \
	agent/live/track_filter.c agent/live/track_filter.h
LINK_AGENT = libagent.a $(STATIC) $(LINK_WIRE) $(CODECS_LIBS) $(DYNAMIC)
endif

if AGENT
noinst_LIBRARIES += libsampler.a
libsampler_a_SOURCES = \
	agent/telemetry/system/available_tracks.c agent/telemetry/system/available_tracks.h \
	agent/telemetry/system/clients.c \
	agent/telemetry/system/cores.c \
	agent/telemetry/system/internal.h \
	agent/telemetry/system/nodes.c agent/telemetry/system/nodes.h \
	agent/telemetry/system/nvidia.c \
	agent/telemetry/system/processes.c \
	agent/telemetry/system/reading.c \
	agent/telemetry/system/sampler.c agent/telemetry/system/sampler.h \
	agent/telemetry/system/sensors.c \
	agent/telemetry/system/source.h

local_live = \
	agent/live/places.c agent/live/places.h \
	agent/live/shared_rings.c agent/live/shared_rings.h \
	agent/live/stacks.c agent/live/stacks.h \
	agent/live/tracer.c agent/live/tracer.h \
	agent/live/unwinder.c agent/live/unwinder.h

agentexec_PROGRAMS += passtime-agent
passtime_agent_SOURCES = \
	agent/app/descendants.c agent/app/descendants.h \
	agent/app/gpus.c agent/app/gpus.h \
	agent/app/guard.c agent/app/guard.h \
	agent/app/input.c agent/app/input.h \
	agent/app/launcher.c agent/app/launcher.h \
	agent/app/layers.c agent/app/layers.h \
	agent/app/opengl.c agent/app/opengl.h \
	agent/app/reaper.c agent/app/reaper.h \
	agent/app/vulkan_child.c agent/app/vulkan_child.h \
	agent/app/xvfb.c agent/app/xvfb.h \
	agent/fingerprint.c agent/fingerprint.h \
	agent/gfxr/install.c agent/gfxr/install.h \
	agent/gfxr/renderdoc.c agent/gfxr/renderdoc.h \
	agent/hello.c \
	agent/inspect.c \
	agent/list_tracks.c \
	$(local_live) \
	agent/local/app.c agent/local/app.h \
	agent/local/capture.c agent/local/capture.h \
	agent/local/replayer.c agent/local/replayer.h \
	agent/local/watch.c agent/local/watch.h \
	agent/main.c \
	agent/methods.h \
	agent/programs.c \
	agent/queue.c agent/queue.h \
	agent/system.c
passtime_agent_LDADD = libsampler.a libtelemetry.a $(LINK_AGENT) -ldl -lpthread
endif
