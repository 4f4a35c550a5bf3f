libhost_a_SOURCES += \
	src/config/catalogue.c src/config/catalogue.h \
	src/config/colours.c src/config/colours.h \
	src/config/config.c src/config/config.h \
	src/config/counter_sets.c src/config/counter_sets.h \
	src/config/device.c src/config/device.h \
	src/config/document.c src/config/document.h src/config/node.c \
	src/config/key_names.c src/config/keys.c src/config/keys.h \
	src/config/names.c src/config/names.h \
	src/config/preset.c src/config/request.c src/config/request.h

BUILT_SOURCES += config/counters.yaml.inc config/counter_sets.yaml.inc config/keys.yaml.inc
EXTRA_DIST += config/counters.yaml docs/configuration.md

check_PROGRAMS += tests/bin/test_config
TESTS += tests/bin/test_config tests/e2e/config.sh tests/terminal/colours.sh
EXTRA_DIST += tests/e2e/config.sh tests/terminal/colours.sh
tests_bin_test_config_SOURCES = tests/unit/test_config.c
tests_bin_test_config_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)

dist_doc_DATA = config/config.yaml config/counter_sets.yaml config/keys.yaml
