fuzz_targets = \
	tests/fuzz/adb.c \
	tests/fuzz/command.c \
	tests/fuzz/depfile.c \
	tests/fuzz/fdinfo.c \
	tests/fuzz/fuzz.h \
	tests/fuzz/gfxr.c \
	tests/fuzz/imports.c \
	tests/fuzz/pictures.c \
	tests/fuzz/profile.c \
	tests/fuzz/reflection.c \
	tests/fuzz/reports.c \
	tests/fuzz/ring.c \
	tests/fuzz/spirv.c \
	tests/fuzz/state.c \
	tests/fuzz/surfaces.c \
	tests/fuzz/targets.c \
	tests/fuzz/to_agent.c \
	tests/fuzz/to_host.c \
	tests/fuzz/view.c \
	tests/fuzz/yaml.c \
	agent/layer/measure/counting_shader.c \
	agent/layer/objects/reflection.c \
	$(scripted_link)
fuzz_wraps = $(LINK_SCRIPTED) -Wl,--wrap=pt_adb_dial,--wrap=pt_sample_check_stages,--wrap=pt_ui_run

check_PROGRAMS += tests/bin/fuzz-replay tests/bin/fuzz-shrink
tests_bin_fuzz_shrink_SOURCES = tests/fuzz/shrink.c $(chunks)
tests_bin_fuzz_shrink_LDADD = $(LINK_HOST)
tests_bin_fuzz_replay_SOURCES = tests/fuzz/replay.c $(fuzz_targets)
tests_bin_fuzz_replay_LDFLAGS = $(fuzz_wraps)
tests_bin_fuzz_replay_LDADD = \
	libtui.a libreport.a libagent.a libtelemetry.a libadb.a $(LINK_HOST) $(CODECS_LIBS) $(ADB_LIBS) \
	-lutil

TESTS += tests/fuzz/seeds_pass.sh
EXTRA_DIST += tests/fuzz/engine.c tests/fuzz/run.sh tests/fuzz/seeds tests/fuzz/seeds.sh \
	tests/fuzz/seeds_pass.sh tests/support/random.h

# The same sources again, under fuzz/, with clang's libFuzzer and sanitizers.
FUZZ_CC = clang
fuzz_flags = -g -O1 -fno-omit-frame-pointer -fsanitize=fuzzer,address,undefined \
	-fno-sanitize-recover=all
fuzz_objects = $(patsubst %.c,fuzz/%.o,$(filter %.c,$(1)))
fuzzed_objects = $(call fuzz_objects,$(libbase_a_SOURCES) $(libwire_a_SOURCES) \
	$(libhost_a_SOURCES) $(libreport_a_SOURCES) $(libtui_a_SOURCES) $(libagent_a_SOURCES) \
	$(libandroid_a_SOURCES) $(nodist_libandroid_a_SOURCES) \
	$(filter agent/android/adb/%,$(libadb_a_SOURCES)) \
	agent/telemetry/fdinfo.c agent/telemetry/system/available_tracks.c \
	tests/fuzz/engine.c $(fuzz_targets))

fuzz/%.o: %.c | $(BUILT_SOURCES)
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(FUZZ_CC) -std=c11 -I. $(libbase_a_CPPFLAGS) $(fuzz_flags) \
		-MMD -MP -c -o $@ $<
# Tracing comparisons finds the numbers that a binary format wants, and slows all else fivefold.
$(filter-out fuzz/agent/% fuzz/src/android/% fuzz/src/store/%,$(fuzzed_objects)): \
	fuzz_flags += -fno-sanitize-coverage=trace-cmp
fuzz/fuzzer: $(fuzzed_objects)
	$(AM_V_CCLD)$(FUZZ_CC) $(fuzz_flags) $(fuzz_wraps) -o $@ $^ \
		$(filter-out %.a,$(tests_bin_fuzz_replay_LDADD))
-include $(wildcard $(fuzzed_objects:.o=.d))

fuzz: test-programs fuzz/fuzzer
	@$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/fuzz/run.sh $(TARGETS)
clean-local:
	rm -rf fuzz
