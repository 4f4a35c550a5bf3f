noinst_LIBRARIES += libbase.a
libbase_a_CPPFLAGS = $(AM_CPPFLAGS) -DPT_LIBEXEC_DIR='"$(pkglibexecdir)"'
libbase_a_SOURCES = \
	src/base/clock.h \
	src/base/endian.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/map.c src/base/map.h \
	src/base/patterns.h \
	src/base/process.c src/base/process.h \
	src/base/signals.c src/base/signals.h \
	src/base/vec.c src/base/vec.h \
	src/base/xdg.c src/base/xdg.h

noinst_LIBRARIES += libwire.a
libwire_a_SOURCES = \
	src/wire/protocol.h \
	src/wire/records.c src/wire/records.h \
	src/wire/rpc.c src/wire/rpc.h \
	src/wire/schema.c src/wire/schema.h
LINK_WIRE = libwire.a libbase.a $(MSGPACK_LIBS)

noinst_LIBRARIES += libhost.a
libhost_a_SOURCES = \
	src/analysis/counters.c \
	src/analysis/drift.c \
	src/analysis/estimate.c src/analysis/estimate.h \
	src/analysis/groups.c \
	src/analysis/names.c \
	src/analysis/parts.h \
	src/analysis/summary.c src/analysis/summary.h \
	src/analysis/timing.c \
	src/analysis/warnings.c \
	src/link/link.h src/link/local.c \
	src/model/profile.c src/model/profile.h \
	src/model/text.c src/model/text.h \
	src/session/journal.c src/session/journal.h \
	src/session/plan.c src/session/plan.h \
	src/session/session.c src/session/session.h \
	src/store/file.c src/store/format.c src/store/store.h
LINK_HOST = libhost.a $(LINK_WIRE) $(HOST_LIBS) -lm

# A file becomes its bytes, to include in a uint8_t array.
embed_bytes = $(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $< | $(SED) 's/[0-9][0-9]*/&,/g' >$@
%.yaml.inc: %.yaml
	$(embed_bytes)

include src/config/local.mk

bin_PROGRAMS += passtime
passtime_SOURCES = \
	src/cli/cli.h \
	src/cli/export.c \
	src/cli/frame.c \
	src/cli/main.c src/cli/more_commands.h \
	src/cli/output.c \
	src/cli/progress.c src/cli/progress.h \
	src/cli/report.c \
	src/cli/view.c
passtime_LDADD = libtui.a libreport.a $(LINK_HOST)
