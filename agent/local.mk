# What passtime-agent and passtime-adb share. It needs neither Vulkan nor Linux.
if !ANDROID
noinst_LIBRARIES += libagent.a
libagent_a_SOURCES = \
	agent/common/channel.c agent/common/channel.h \
	agent/common/early_end.h \
	agent/common/file_hash.c agent/common/file_hash.h \
	agent/common/folders.c agent/common/folders.h \
	agent/common/live_ring.h \
	agent/common/relay.c agent/common/relay.h \
	agent/common/socket.h \
	agent/common/serve.c agent/common/serve.h \
	agent/common/setup.c agent/common/setup.h \
	agent/common/violations.c agent/common/violations.h \
	agent/gfxr/blocks.c agent/gfxr/blocks.h \
	agent/gfxr/cache.c agent/gfxr/cache.h \
	agent/gfxr/file.c agent/gfxr/file.h \
	agent/gfxr/frames.c agent/gfxr/frames.h \
	agent/gfxr/gpus.c agent/gfxr/gpus.h \
	agent/gfxr/intake.c agent/gfxr/intake.h \
	agent/gfxr/log.c agent/gfxr/log.h \
	agent/gfxr/mark.c \
	agent/gfxr/marked.c agent/gfxr/marked.h \
	agent/gfxr/names.h \
	agent/gfxr/replay.c agent/gfxr/replay.h \
	agent/gfxr/submits.c \
	agent/gfxr/transfer.c agent/gfxr/transfer.h
LINK_AGENT = libagent.a $(STATIC) $(LINK_WIRE) $(CODECS_LIBS) $(DYNAMIC)
endif

if AGENT
noinst_LIBRARIES += libsampler.a
libsampler_a_SOURCES = \
	agent/system/clients.c \
	agent/system/cores.c \
	agent/system/nodes.c agent/system/nodes.h \
	agent/system/nvidia.c \
	agent/system/offers.c agent/system/offers.h \
	agent/system/processes.c \
	agent/system/sampler.c agent/system/sampler.h \
	agent/system/sensors.c \
	agent/system/source.h

agentexec_PROGRAMS += passtime-agent
passtime_agent_SOURCES = \
	agent/app/app.c agent/app/app.h \
	agent/app/descendants.c agent/app/descendants.h \
	agent/app/gpus.c agent/app/gpus.h \
	agent/app/guard.c agent/app/guard.h \
	agent/app/held.c agent/app/held.h \
	agent/app/input.c agent/app/input.h \
	agent/app/launcher.c agent/app/launcher.h \
	agent/app/layers.c agent/app/layers.h \
	agent/app/opengl.c agent/app/opengl.h \
	agent/app/presenters.c agent/app/presenters.h \
	agent/app/probe.c agent/app/probe.h \
	agent/app/reaper.c agent/app/reaper.h \
	agent/app/watch.c agent/app/watch.h \
	agent/app/xvfb.c agent/app/xvfb.h \
	agent/gfxr/capture.c agent/gfxr/capture.h \
	agent/gfxr/install.c agent/gfxr/install.h \
	agent/gfxr/renderdoc.c agent/gfxr/renderdoc.h \
	agent/gfxr/replayer.c agent/gfxr/replayer.h \
	agent/fingerprint.c agent/fingerprint.h \
	agent/hello.c \
	agent/hold.c agent/hold.h \
	agent/inspect.c \
	agent/live/feed.c agent/live/feed.h \
	agent/live/rings.c agent/live/rings.h \
	agent/main.c \
	agent/methods.h \
	agent/programs.c \
	agent/queue.c agent/queue.h \
	agent/record.c \
	agent/seek.c agent/seek.h \
	agent/system/list.c \
	agent/system/record.c \
	agent/system/sieve.c agent/system/sieve.h
passtime_agent_LDADD = libsampler.a librivals.a $(LINK_AGENT) -ldl
endif
