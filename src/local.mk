noinst_LIBRARIES += libbase.a
libbase_a_SOURCES = \
	src/base/base64.h \
	src/base/clock.h \
	src/base/endian.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/map.c src/base/map.h \
	src/base/patterns.h \
	src/base/process.c src/base/process.h \
	src/base/quote.c src/base/quote.h \
	src/base/signals.c src/base/signals.h \
	src/base/srgb.h \
	src/base/system.c src/base/system.h \
	src/base/targets.h \
	src/base/text.h src/base/thread.h \
	src/base/vec.c src/base/vec.h \
	src/base/xdg.c src/base/xdg.h
libbase_a_CPPFLAGS = $(AM_CPPFLAGS) -DPT_LIBEXEC_DIR='"$(pkglibexecdir)"'

noinst_LIBRARIES += libwire.a
libwire_a_SOURCES = \
	src/wire/choice.c src/wire/choice.h \
	src/wire/contention.h \
	src/wire/scan.c src/wire/scan.h \
	src/wire/protocol.h \
	src/wire/records.c src/wire/records.h \
	src/wire/rpc.c src/wire/rpc.h \
	src/wire/schema.c src/wire/schema.h \
	src/wire/formats.c src/wire/formats.h \
	src/wire/stage_words.c src/wire/stage_words.h \
	src/wire/texels.c src/wire/texels.h
LINK_WIRE = libwire.a libbase.a $(MSGPACK_LIBS)

if HOST
noinst_LIBRARIES += libhost.a
libhost_a_SOURCES = \
	src/analysis/accuracy.c src/analysis/accuracy.h \
	src/analysis/clock.c src/analysis/clock.h \
	src/analysis/known_cases.c src/analysis/known_cases.h \
	src/analysis/overdraw_map.c src/analysis/overdraw_map.h \
	src/analysis/sample_checks.c src/analysis/sample_checks.h \
	src/analysis/sampled.c src/analysis/sampled.h \
	src/analysis/counters.c \
	src/analysis/diff.c src/analysis/diff.h \
	src/analysis/diff_picture.c \
	src/analysis/diff_warnings.c \
	src/analysis/drift.c \
	src/analysis/estimate.c src/analysis/estimate.h \
	src/analysis/flow.c src/analysis/flow.h \
	src/analysis/formats.c src/analysis/formats.h \
	src/analysis/frames.c src/analysis/frames.h \
	src/analysis/hitches.c src/analysis/hitches.h \
	src/analysis/groups.c \
	src/analysis/histogram.c src/analysis/histogram.h \
	src/analysis/sharing.c \
	src/analysis/shown_picture.c src/analysis/shown_picture.h \
	src/analysis/stage_picture.c src/analysis/stage_picture.h \
	src/analysis/subtrack.h \
	src/analysis/launches.c src/analysis/launches.h \
	src/analysis/same_frame.c src/analysis/same_frame.h \
	src/analysis/match.c src/analysis/match.h \
	src/analysis/name_hints.c src/analysis/name_hints.h \
	src/analysis/names.c \
	src/analysis/internal.h \
	src/analysis/rates.c src/analysis/rates.h \
	src/analysis/pairs.c src/analysis/pairs.h \
	src/analysis/ratio.c src/analysis/ratio.h \
	src/analysis/stopping.c src/analysis/stopping.h \
	src/analysis/track_index.c src/analysis/track_index.h \
	src/analysis/trend.c src/analysis/trend.h \
	src/analysis/trend_rows.c \
	src/analysis/trend_steps.c \
	src/analysis/summary.c src/analysis/summary.h \
	src/analysis/telling.c src/analysis/telling.h \
	src/analysis/timing.c \
	src/analysis/image_access.c src/analysis/image_access.h \
	src/analysis/warnings.c \
	src/base/subprocess.c src/base/subprocess.h \
	src/config/budget.c src/config/budget.h \
	src/config/catalogue.c src/config/catalogue.h \
	src/config/colours.c src/config/colours.h \
	src/config/command.c src/config/command.h \
	src/config/config.c src/config/config.h \
	src/config/counter_sets.c src/config/counter_sets.h \
	src/config/device.c src/config/device.h \
	src/config/document.c src/config/document.h \
	src/config/history.c src/config/history.h \
	src/config/key_names.c \
	src/config/keys.c src/config/keys.h \
	src/config/load.c src/config/load.h \
	src/config/names.c src/config/names.h \
	src/config/node.c \
	src/config/option_types.c src/config/option_types.h \
	src/config/options.c src/config/options.h \
	src/config/preset.c src/config/preset.h \
	src/config/request.c src/config/request.h \
	src/config/words.c src/config/words.h \
	src/device/carrier.c src/device/carrier.h \
	src/device/checklist.c src/device/checklist.h \
	src/device/connection.c src/device/connection.h \
	src/device/devices.c src/device/devices.h \
	src/device/standard_input.c src/device/standard_input.h \
	src/device/link.c src/device/link.h \
	src/device/local.c \
	src/device/payload.c src/device/payload.h \
	src/device/pixels.c src/device/pixels.h \
	src/device/plugs.c src/device/plugs.h \
	src/device/prompts.c src/device/prompts.h \
	src/device/remote.c src/device/remote.h \
	src/device/runner.c src/device/runner.h \
	src/device/transfer.c src/device/transfer.h \
	src/import/import.c src/import/import.h \
	src/model/limits.c src/model/limits.h \
	src/model/private.c src/model/private.h \
	src/model/profile.c src/model/profile.h \
	src/model/shader_facts.c src/model/shader_facts.h \
	src/model/evidence.c src/model/evidence.h \
	src/model/trace.c src/model/trace.h \
	src/model/text.c src/model/text.h \
	src/shader/edit_file.c src/shader/edit_file.h \
	src/shader/embedded.c src/shader/embedded.h \
	src/shader/depfile.c src/shader/depfile.h \
	src/shader/glsl.c src/shader/glsl.h \
	src/shader/tool.c src/shader/tool.h \
	src/store/calibration.c src/store/calibration.h \
	src/store/draft.c src/store/draft.h \
	src/store/file.c \
	src/store/format.c \
	src/store/inputs.c src/store/inputs.h \
	src/store/journal.c src/store/journal.h \
	src/store/origin.c src/store/origin.h \
	src/store/repack.c src/store/repack.h \
	src/store/state_file.c src/store/state_file.h \
	src/store/store.h \
	src/tasks/caveat.c src/tasks/caveat.h \
	src/tasks/client.c src/tasks/client.h \
	src/tasks/compare.c src/tasks/compare.h \
	src/tasks/compare_device.c \
	src/tasks/compare_turns.c \
	src/tasks/draws.c \
	src/tasks/sample_pass.c \
	src/tasks/experiments.c src/tasks/experiments.h \
	src/tasks/explain.c \
	src/tasks/export.c \
	src/tasks/follow.c src/tasks/follow.h \
	src/tasks/frame.c \
	src/tasks/handover.c src/tasks/handover.h \
	src/tasks/heaviest.c src/tasks/heaviest.h \
	src/tasks/hold.c src/tasks/hold.h \
	src/tasks/image_inbox.c src/tasks/image_inbox.h \
	src/tasks/inspect.c \
	src/tasks/internal.h \
	src/tasks/picture.c \
	src/tasks/plan.c src/tasks/plan.h \
	src/tasks/queue.c src/tasks/queue.h \
	src/tasks/record.c src/tasks/record.h \
	src/tasks/run.c src/tasks/run.h \
	src/tasks/screenshot.c \
	src/tasks/session.c src/tasks/session.h \
	src/tasks/shaders.c \
	src/tasks/slow_capture.c src/tasks/slow_capture.h \
	src/tasks/state.c src/tasks/state.h \
	src/tasks/system.c src/tasks/system.h \
	src/tasks/tasks.h \
	src/tasks/transfer_usage.c src/tasks/transfer_usage.h \
	src/tasks/trial.c src/tasks/trial.h \
	src/tasks/try_shader.c \
	src/tasks/validate_device.c src/tasks/validate_device.h \
	src/tasks/validation.c src/tasks/validation.h \
	src/wire/recording.h
LINK_HOST = libhost.a libandroid.a $(LINK_WIRE) $(HOST_LIBS) $(PROTOBUF_LIBS) -lm

noinst_LIBRARIES += libreport.a
libreport_a_SOURCES = \
	src/report/causes.c src/report/causes.h \
	src/report/cells.c src/report/cells.h \
	src/report/comparison.c src/report/comparison.h \
	src/report/contents.c src/report/contents.h \
	src/report/csv.c \
	src/report/diff.h \
	src/report/diff_cells.c \
	src/report/diff_json.c \
	src/report/diff_pictures.c src/report/diff_pictures.h \
	src/report/diff_text.c \
	src/report/diff_wording.c \
	src/report/draw_table.c src/report/draw_table.h \
	src/report/draws.c src/report/draws.h \
	src/report/explanation.c src/report/explanation.h \
	src/report/explanation_json.c \
	src/report/exports.h \
	src/report/figure.c src/report/figure.h \
	src/report/findings.c src/report/findings.h \
	src/report/flow.c src/report/flow.h \
	src/report/formats.h \
	src/report/pftrace_frame.c \
	src/report/frame_markdown.c \
	src/report/frame_tracks.c src/report/frame_tracks.h \
	src/report/frame_words.c src/report/frame_words.h \
	src/report/frames.h \
	src/report/frames_data.c \
	src/report/frames_text.c \
	src/report/hitches.c src/report/hitches.h \
	src/report/gate.c src/report/gate.h \
	src/report/item.c src/report/item.h \
	src/report/json.c \
	src/report/json_values.c src/report/json_values.h \
	src/report/kinds.c src/report/kinds.h \
	src/report/markdown.c src/report/markdown.h \
	src/report/bar_parts.c src/report/bar_parts.h \
	src/report/picture.c \
	src/report/pftrace_tracks.c \
	src/report/picture_words.c src/report/picture_words.h \
	src/report/report.c src/report/report.h \
	src/report/shaders.c src/report/shaders.h \
	src/report/short_name.c src/report/short_name.h \
	src/report/system.c src/report/system.h \
	src/report/text.c \
	src/report/trend.h \
	src/report/trend_data.c \
	src/report/trend_files.c \
	src/report/trend_table.c \
	src/report/trend_wording.c \
	src/report/pftrace.c src/report/pftrace.h \
	src/report/wording.c src/report/wording.h \
	src/tasks/formats.c src/tasks/formats.h

bin_PROGRAMS += passtime
passtime_SOURCES = \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/captures.c \
	src/cli/cli.h \
	src/cli/commands.h \
	src/cli/comparison.c src/cli/comparison.h \
	src/cli/complete.c src/cli/complete.h \
	src/cli/device_report.c src/cli/device_report.h \
	src/cli/devices.c \
	src/cli/diff.c \
	src/cli/diff_sampling.c src/cli/diff_sampling.h \
	src/cli/counters.c \
	src/cli/draws.c \
	src/cli/explain.c \
	src/cli/export.c \
	src/cli/export_page.c src/cli/export_page.h \
	src/cli/export_pictures.c \
	src/cli/export_stage.c src/cli/export_stage.h \
	src/cli/frame.c \
	src/cli/full_validation.c src/cli/full_validation.h \
	src/cli/gate.c src/cli/gate.h \
	src/cli/help.c src/cli/help.h \
	src/cli/inspect.c src/cli/inspect.h \
	src/cli/live.c \
	src/cli/main.c \
	src/cli/measure.c src/cli/measure.h \
	src/cli/messages.c \
	src/cli/open.h \
	src/cli/output.c src/cli/output.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/record.c src/cli/record.h \
	src/cli/replacements.c src/cli/replacements.h \
	src/cli/rerun.c \
	src/cli/shader_details.c src/cli/shader_details.h \
	src/cli/shaders.c \
	src/cli/show.c \
	src/cli/stage_command.c src/cli/stage_command.h \
	src/cli/system.c \
	src/cli/trend.c \
	src/cli/validate.c
passtime_LDADD = libtui.a libreport.a $(LINK_HOST)

# A file becomes its bytes, to include in a uint8_t array.
embed_bytes = $(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $< | $(SED) 's/[0-9][0-9]*/&,/g' >$@
%.yaml.inc: %.yaml
	$(embed_bytes)
%.sh.inc: %.sh
	$(embed_bytes)

embedded = config/counter_sets.yaml config/counters.yaml config/keys.yaml src/device/bootstrap.sh
BUILT_SOURCES += $(embedded:=.inc)
EXTRA_DIST += $(embedded)
dist_doc_DATA = config/config.yaml config/counter_sets.yaml config/keys.yaml
endif
