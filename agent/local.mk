# What passtime-agent and passtime-adb share. It needs neither Vulkan nor Linux.
if !ANDROID
noinst_LIBRARIES += libagent.a
libagent_a_SOURCES = \
	agent/common/cache.c agent/common/cache.h \
	agent/common/channel.c agent/common/channel.h \
	agent/common/folders.c agent/common/folders.h \
	agent/common/intake.c agent/common/intake.h \
	agent/common/marked.c agent/common/marked.h \
	agent/common/replay.c agent/common/replay.h \
	agent/common/serve.c agent/common/serve.h \
	agent/common/setup.c agent/common/setup.h \
	agent/common/transfer.c agent/common/transfer.h \
	agent/common/complaints.c agent/common/complaints.h \
	agent/common/violations.c agent/common/violations.h \
	agent/gfxr/blocks.c agent/gfxr/blocks.h \
	agent/gfxr/file.c agent/gfxr/file.h \
	agent/gfxr/frames.c agent/gfxr/frames.h \
	agent/gfxr/gpus.c agent/gfxr/gpus.h \
	agent/gfxr/mark.c \
	agent/gfxr/submits.c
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
	agent/app.c agent/app.h \
	agent/capture.c agent/capture.h \
	agent/fingerprint.c agent/fingerprint.h \
	agent/gpus.c agent/gpus.h \
	agent/hello.c \
	agent/inspect.c \
	agent/janitor.c agent/janitor.h \
	agent/main.c \
	agent/methods.h \
	agent/opengl.c agent/opengl.h \
	agent/probe.c agent/probe.h \
	agent/programs.c \
	agent/queue.c agent/queue.h \
	agent/record.c \
	agent/renderdoc.c agent/renderdoc.h \
	agent/replayer.c agent/replayer.h \
	agent/tools.c agent/tools.h \
	agent/triggers.c \
	agent/watch.c agent/watch.h \
	agent/xvfb.c agent/xvfb.h \
	agent/system/list.c \
	agent/system/record.c \
	agent/system/sieve.c agent/system/sieve.h
passtime_agent_LDADD = libsampler.a librivals.a $(LINK_AGENT) -ldl
endif
