libhost_a_SOURCES += \
	src/link/link.c \
	src/link/payload.c src/link/payload.h \
	src/link/ssh.c src/link/ssh.h \
	src/model/recording.c src/model/recording.h src/wire/recording.h \
	src/session/answers.c src/session/answers.h \
	src/session/checklist.c src/session/checklist.h \
	src/session/connection.c src/session/connection.h src/session/prompts.h \
	src/session/events.c \
	src/session/manual.c \
	src/session/parts.h \
	src/session/state_file.c src/session/state_file.h \
	src/session/tasks.c \
	src/session/transfer.c \
	src/session/validation.c src/session/validation.h

passtime_agent_SOURCES += \
	agent/cache.c agent/cache.h \
	agent/fingerprint.c agent/fingerprint.h \
	agent/programs.c \
	agent/queue.c agent/queue.h \
	agent/record.c \
	agent/transfer.c

%.sh.inc: %.sh
	$(embed_bytes)

BUILT_SOURCES += src/link/bootstrap.sh.inc
EXTRA_DIST += src/link/bootstrap.sh

passtime_SOURCES += \
	src/cli/captures.c \
	src/cli/device_report.c src/cli/device_report.h \
	src/cli/devices.c \
	src/cli/measure.c src/cli/measure.h \
	src/cli/request.c src/cli/request.h \
	src/cli/rerun.c \
	src/cli/validate.c

device_tests = tests/e2e/checks.sh tests/e2e/sharing.sh tests/e2e/ssh.sh \
	tests/terminal/manual.sh tests/terminal/remote.sh
TESTS += $(device_tests)
EXTRA_DIST += $(device_tests) tests/bench/overlays.sh tests/bench/ssh.sh tests/support/sshd.sh
check_PROGRAMS += tests/bin/relay
tests_bin_relay_SOURCES = tests/support/relay.c
tests_bin_relay_LDADD = libbase.a

libreport_a_SOURCES += src/report/json_values.c src/report/json_values.h
