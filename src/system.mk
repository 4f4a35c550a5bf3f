# System profiles, from the device's sources to the view.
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

passtime_agent_SOURCES += \
	agent/system/list.c \
	agent/system/record.c \
	agent/system/sieve.c agent/system/sieve.h
