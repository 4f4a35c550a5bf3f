TEST_EXTENSIONS = .py .sh
PY_LOG_COMPILER = $(PYTHON3) -B
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export BUILD='$(abs_builddir)' SOURCE='$(abs_srcdir)';

unit_tests =
if HOST
unit_tests += \
	tests/bin/test_accuracy \
	tests/bin/test_analysis tests/bin/test_base tests/bin/test_causes tests/bin/test_compare \
	tests/bin/test_diff_reading \
	tests/bin/test_conditions tests/bin/test_config tests/bin/test_draws tests/bin/test_names \
	tests/bin/test_frames tests/bin/test_hitches tests/bin/test_launches tests/bin/test_stopping tests/bin/test_trend \
	tests/bin/test_pictures tests/bin/test_pixels tests/bin/test_store tests/bin/test_track_index
endif
if !ANDROID
unit_tests += tests/bin/test_gfxr tests/bin/test_violations
endif
if AGENT
unit_tests += tests/bin/test_sampler
endif
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)
tests_bin_test_accuracy_SOURCES = tests/unit/test_accuracy.c
tests_bin_test_accuracy_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_analysis_SOURCES = tests/unit/test_analysis.c
tests_bin_test_analysis_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_conditions_SOURCES = tests/unit/test_conditions.c
tests_bin_test_conditions_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_base_SOURCES = tests/unit/test_base.c
tests_bin_test_base_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_causes_SOURCES = tests/unit/test_causes.c
tests_bin_test_causes_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_compare_SOURCES = tests/unit/test_compare.c
tests_bin_test_compare_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_diff_reading_SOURCES = tests/unit/test_diff_reading.c
tests_bin_test_diff_reading_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_stopping_SOURCES = tests/unit/test_stopping.c
tests_bin_test_stopping_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_trend_SOURCES = tests/unit/test_trend.c
tests_bin_test_trend_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_config_SOURCES = tests/unit/test_config.c
tests_bin_test_config_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_draws_SOURCES = tests/unit/test_draws.c
tests_bin_test_draws_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_names_SOURCES = tests/unit/test_names.c
tests_bin_test_names_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_hitches_SOURCES = tests/unit/test_hitches.c
tests_bin_test_hitches_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_frames_SOURCES = tests/unit/test_frames.c
tests_bin_test_frames_LDADD = libtui.a libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_gfxr_SOURCES = tests/unit/test_gfxr.c
tests_bin_test_gfxr_LDADD = $(LINK_AGENT) $(CMOCKA_LIBS)
tests_bin_test_launches_SOURCES = tests/unit/test_launches.c
tests_bin_test_launches_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_sampler_SOURCES = tests/unit/test_sampler.c
tests_bin_test_sampler_LDADD = libsampler.a libtelemetry.a $(LINK_WIRE) $(CMOCKA_LIBS) -ldl
EXTRA_tests_bin_test_sampler_DEPENDENCIES = tests/bin/fake_nvml.so
tests_bin_test_pictures_SOURCES = tests/unit/test_pictures.c
tests_bin_test_pictures_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_pixels_SOURCES = tests/unit/test_pixels.c
tests_bin_test_pixels_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_store_SOURCES = tests/unit/test_store.c
tests_bin_test_store_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_track_index_SOURCES = tests/unit/test_track_index.c
tests_bin_test_track_index_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_violations_SOURCES = tests/unit/test_violations.c
tests_bin_test_violations_LDADD = $(LINK_AGENT) $(CMOCKA_LIBS)

if WHOLE
check_PROGRAMS += tests/bin/test_reflection
TESTS += tests/bin/test_reflection
tests_bin_test_reflection_SOURCES = tests/unit/test_reflection.c
tests_bin_test_reflection_LDADD = $(LINK_LAYER) $(CMOCKA_LIBS)
BUILT_SOURCES += tests/unit/uses.comp.inc
EXTRA_DIST += tests/unit/uses.comp

check_PROGRAMS += tests/bin/test_live_reader
TESTS += tests/bin/test_live_reader
tests_bin_test_live_reader_SOURCES = \
	tests/unit/test_live_reader.c agent/layer/live/ring.c $(local_live)
tests_bin_test_live_reader_CFLAGS = $(AM_CFLAGS)
tests_bin_test_live_reader_LDADD = libagent.a libtelemetry.a $(LINK_HOST) $(CMOCKA_LIBS) -ldl -lpthread

check_PROGRAMS += tests/bin/test_copied_ring
TESTS += tests/bin/test_copied_ring
tests_bin_test_copied_ring_SOURCES = tests/unit/test_copied_ring.c
tests_bin_test_copied_ring_LDADD = liblayer.a libagent.a $(LINK_HOST) $(CMOCKA_LIBS)

check_PROGRAMS += tests/bin/test_stalls
TESTS += tests/bin/test_stalls
tests_bin_test_stalls_SOURCES = tests/unit/test_stalls.c $(local_live)
tests_bin_test_stalls_CFLAGS = $(AM_CFLAGS)
tests_bin_test_stalls_LDADD = libagent.a libtelemetry.a $(LINK_HOST) $(CMOCKA_LIBS) -ldl -lpthread
scripted_link = tests/support/scripted_link.c tests/support/scripted_link.h
LINK_SCRIPTED = -Wl,--wrap=pt_link_open_local,--wrap=pt_link_exchange,--wrap=pt_link_close
check_PROGRAMS += tests/bin/test_holding tests/bin/test_hostile_agent tests/bin/test_limits
TESTS += tests/bin/test_holding tests/bin/test_hostile_agent tests/bin/test_limits
tests_bin_test_holding_SOURCES = tests/unit/test_holding.c $(scripted_link)
tests_bin_test_holding_LDFLAGS = $(LINK_SCRIPTED)
tests_bin_test_holding_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_limits_SOURCES = tests/unit/test_limits.c
tests_bin_test_limits_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_hostile_agent_SOURCES = tests/unit/test_hostile_agent.c $(scripted_link)
tests_bin_test_hostile_agent_LDFLAGS = $(LINK_SCRIPTED)
tests_bin_test_hostile_agent_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)

end_to_end = \
	tests/e2e/apps.sh tests/e2e/captures.sh tests/e2e/cases.sh tests/e2e/checks.sh \
	tests/e2e/choosing.sh tests/e2e/compare.sh tests/e2e/config.sh tests/e2e/devices.sh \
	tests/e2e/explain.sh tests/e2e/export.sh tests/e2e/failures.sh tests/e2e/gpus.sh \
	tests/e2e/inspect.sh tests/e2e/install.sh tests/e2e/kits.sh tests/e2e/linking.sh \
	tests/e2e/hangs.sh tests/e2e/hitches.sh tests/e2e/live.sh \
	tests/e2e/live_validation.sh tests/e2e/opengl.sh tests/e2e/protocol.sh tests/e2e/renderdoc.sh \
	tests/e2e/sample.sh tests/e2e/sharing.sh tests/e2e/ssh.sh tests/e2e/system.sh \
	tests/e2e/validation.sh
end_to_end += \
	tests/e2e/faults.sh tests/e2e/foreign.sh tests/e2e/limits.sh tests/e2e/locale.sh \
	tests/e2e/private.sh tests/e2e/relaunch.sh tests/e2e/saved.sh tests/e2e/threads.sh
end_to_end += tests/e2e/inputs.sh tests/e2e/interrupted.sh tests/e2e/overwritten.sh
end_to_end += tests/e2e/compilers.sh tests/e2e/real_drivers.sh tests/e2e/shaders.sh
end_to_end += tests/e2e/commands.sh tests/e2e/trend.sh
end_to_end += tests/e2e/bits32.sh tests/e2e/real_apps.sh tests/e2e/unharmed.sh
end_to_end += tests/e2e/manual.sh tests/e2e/secrets.sh tests/e2e/stopping.sh tests/e2e/suspended.sh
end_to_end += tests/e2e/modern.sh tests/e2e/pictures.sh
end_to_end += tests/e2e/sdk.sh tests/e2e/wayland.sh
end_to_end += tests/e2e/draws.sh tests/e2e/flow.sh
EXTRA_DIST += tests/engines tests/sanitizers tests/saved
TESTS += $(end_to_end)
EXTRA_DIST += $(end_to_end) \
	tests/e2e/lib.sh tests/support/count_draws.py tests/support/read_export.py \
	tests/support/drm_shim.sh tests/support/sshd.sh tests/support/unit.h tests/support/validation.sh

# What the tests run.
check_PROGRAMS += \
	tests/bin/relay tests/bin/same-picture tests/bin/test-protocol tests/bin/test-triggers \
	tests/bin/gfxreconstruct-exported.so tests/bin/gfxreconstruct-hotkey.so
chunks = tests/support/chunks.c tests/support/chunks.h
check_PROGRAMS += tests/bin/make-bomb tests/bin/poison tests/bin/unpack-profile
tests_bin_unpack_profile_SOURCES = tests/support/unpack_profile.c $(chunks)
tests_bin_unpack_profile_LDADD = $(LINK_HOST)
tests_bin_make_bomb_SOURCES = tests/support/make_bomb.c
tests_bin_make_bomb_LDADD = $(LINK_HOST) $(CODECS_LIBS)
tests_bin_poison_SOURCES = tests/support/poison.c $(chunks)
tests_bin_poison_LDADD = $(LINK_HOST)
check_PROGRAMS += tests/bin/edit-capture
tests_bin_edit_capture_SOURCES = tests/support/edit_capture.c $(chunks)
tests_bin_edit_capture_LDADD = $(LINK_HOST)
check_PROGRAMS += lone-pass tests/bin/picture-probe
lone_pass_SOURCES = tests/e2e/lone_pass.c
lone_pass_LDADD = $(LINK_HOST)
tests_bin_picture_probe_SOURCES = tests/support/picture_probe.c
tests_bin_picture_probe_LDADD = $(LINK_HOST)
tests_bin_relay_SOURCES = tests/support/relay.c
tests_bin_relay_LDADD = libbase.a
tests_bin_same_picture_SOURCES = tests/support/same_picture.c
tests_bin_same_picture_LDADD = $(LINK_HOST)
agent_driver = tests/support/agent.c tests/support/agent.h
tests_bin_test_protocol_SOURCES = tests/e2e/protocol.c $(agent_driver)
tests_bin_test_protocol_LDADD = $(LINK_WIRE) $(CMOCKA_LIBS)
tests_bin_gfxreconstruct_exported_so_SOURCES = tests/support/capture_layer_double.c
tests_bin_gfxreconstruct_exported_so_CPPFLAGS = $(AM_CPPFLAGS) -DEXPORTS_TRIGGER
tests_bin_gfxreconstruct_exported_so_LDFLAGS = -shared
tests_bin_gfxreconstruct_hotkey_so_SOURCES = tests/support/capture_layer_double.c
tests_bin_gfxreconstruct_hotkey_so_LDFLAGS = -shared
tests_bin_gfxreconstruct_hotkey_so_LDADD = -ldl
tests_bin_test_triggers_SOURCES = tests/e2e/triggers.c $(agent_driver)
tests_bin_test_triggers_LDADD = $(LINK_WIRE) $(CMOCKA_LIBS)

check_PROGRAMS += \
	tests/bin/bench-hour tests/bin/bench-scale bench-system bench-frame
tests_bin_bench_hour_SOURCES = tests/bench/hour.c
tests_bin_bench_hour_LDADD = libtui.a libreport.a $(LINK_HOST) -lutil
tests_bin_bench_scale_SOURCES = tests/bench/scale.c
tests_bin_bench_scale_LDADD = $(LINK_HOST) -lutil
bench_system_SOURCES = tests/bench/system.c
bench_system_LDADD = $(LINK_HOST)
bench_frame_SOURCES = tests/bench/frame.c
bench_frame_LDADD = $(LINK_HOST)
EXTRA_DIST += \
	tests/bench/accuracy.sh tests/bench/compare.sh tests/bench/godot.sh \
	tests/bench/live.sh tests/bench/overlays.sh tests/bench/run.sh \
	tests/bench/ssh.sh tests/bench/trend.sh
endif

.PHONY: accuracy bench engines faults fuzz test-programs
test-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)
bench: test-programs
	@$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/bench/run.sh
ENGINES_ROOT = /var/tmp/passtime-engines
engines:
	$(srcdir)/scripts/debian-root.sh sid $(ENGINES_ROOT) bash tests/engines/run.sh
faults: test-programs
	@$(AM_TESTS_ENVIRONMENT) FAULT_ROUNDS=$${FAULT_ROUNDS:-1000} bash $(srcdir)/tests/e2e/faults.sh
accuracy: test-programs
	@$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/bench/accuracy.sh $(PARTS)
