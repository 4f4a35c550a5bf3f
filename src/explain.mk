# Experiments on a pass, findings, and the frame's shaders.
libVkLayer_passtime_so_SOURCES += \
	agent/layer/contents.c agent/layer/contents.h \
	agent/layer/experiment.c agent/layer/experiment.h \
	agent/layer/pipelines.c agent/layer/pipelines.h \
	agent/layer/reads.c agent/layer/reads.h \
	agent/layer/shaders.c agent/layer/shaders.h
libhost_a_SOURCES += src/session/experiments.c src/session/experiments.h src/session/on_request.c
libreport_a_SOURCES += \
	src/report/causes.c src/report/causes.h \
	src/report/explanation.c src/report/explanation.h src/report/explanation_json.c \
	src/report/findings.c src/report/findings.h
libtui_a_SOURCES += tui/frame/requests.c
passtime_SOURCES += \
	src/cli/explain.c src/cli/shaders.c src/cli/stage_command.c src/cli/stage_command.h

explain_tests = tests/e2e/explain.sh tests/terminal/explain.sh
TESTS += $(explain_tests) tests/bin/test_causes
EXTRA_DIST += $(explain_tests) docs/explain.md
check_PROGRAMS += tests/bin/test_causes
tests_bin_test_causes_SOURCES = tests/unit/test_causes.c
tests_bin_test_causes_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
