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

libhost_a_SOURCES += \
	src/analysis/lane.h \
	src/analysis/series.c src/analysis/series.h \
	src/session/offers.c src/session/offers.h
libreport_a_SOURCES += src/report/recording_trace.c src/report/system.c src/report/system.h
libtui_a_SOURCES += \
	tui/axis.c tui/axis.h tui/axis_draw.c \
	tui/system/choose.c \
	tui/system/details.c \
	tui/system/draw.c \
	tui/system/progress.c \
	tui/system/rows.c \
	tui/system/screen.c tui/system/screens.h \
	tui/system/system.h
passtime_SOURCES += src/cli/system.c
