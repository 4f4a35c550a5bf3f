passtime_agent_SOURCES += \
	agent/probe.c agent/probe.h \
	agent/renderdoc.c agent/renderdoc.h \
	agent/replay.h
libVkLayer_passtime_so_SOURCES += agent/layer/renderdoc.c agent/layer/renderdoc.h
