noinst_LIBRARIES += libagent.a
libagent_a_SOURCES = \
	agent/complaints.c agent/complaints.h \
	agent/gfxr/blocks.c agent/gfxr/blocks.h \
	agent/gfxr/file.c agent/gfxr/file.h \
	agent/gfxr/frames.c agent/gfxr/frames.h agent/gfxr/mark.c agent/gfxr/submits.c \
	agent/gfxr/gpus.c agent/gfxr/gpus.h \
	agent/violations.c agent/violations.h
LINK_AGENT = libagent.a $(STATIC) $(LINK_WIRE) $(CODECS_LIBS) $(DYNAMIC)

bin_PROGRAMS += passtime-agent
passtime_agent_SOURCES = \
	agent/app.c agent/app.h \
	agent/capture.c agent/capture.h \
	agent/channel.c agent/channel.h \
	agent/gpus.c agent/gpus.h \
	agent/inspect.c \
	agent/janitor.c agent/janitor.h \
	agent/main.c \
	agent/marked.c agent/marked.h \
	agent/methods.h \
	agent/opengl.c agent/opengl.h \
	agent/replay.c \
	agent/setup.c agent/setup.h \
	agent/tools.c agent/tools.h \
	agent/triggers.c \
	agent/watch.c agent/watch.h \
	agent/xvfb.c agent/xvfb.h
passtime_agent_LDADD = libsampler.a librivals.a $(LINK_AGENT) -ldl

# The host's end of agent/inspect.c.
passtime_SOURCES += src/cli/inspect.c src/cli/inspect.h
