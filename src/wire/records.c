#include "wire/protocol.h"

const char *const pt_profile_kind_names[] = {"frame", "live", "system", NULL};
static const char *const track_kind_names[] = {"events", "counter", NULL};
const char *const pt_bar_source_names[] = {"layer",    "framestats", "table", "surface",
                                           "timeline", "compositor", NULL};
const char *const pt_gl_names[] = {"none", "zink", "angle", NULL};
const char *const pt_task_names[] = {"Capture", "Screenshot", "Timing", "Counters", "Export",
                                     "Explain", "Shaders",    "Draws",  "Picture",  "Inspect",
                                     "Trial",   "Hardware",   NULL};
const char *const pt_task_state_names[] = {"queued", "running",   "done",
                                           "failed", "cancelled", NULL};
const char *const pt_counter_type_names[] = {"sum", "avg", NULL};
const char *const pt_work_kind_names[] = {"submit", "render", "compute", "transfer",
                                          "rays",   "other",  NULL};
const char *const pt_cache_action_names[] = {"list", "pin", "unpin", "clear", NULL};
const char *const pt_source_names[] = {"replay", "app", NULL};
static const char *const mode_names[] = {"plain",    "sampled",          "timing", "statistics",
                                         "hardware", "hardware_buffers", NULL};
static const char *const experiment_names[] = {"none",     "survey",      "count_draws",
                                               "scissor",  "first_draws", "without_pipeline",
                                               "overdraw", NULL};
static const char *const sampling_names[] = {"none", "count", "rate", "level", NULL};
static const char *const look_names[] = {"none", "thumbnails", "image", NULL};
static const char *const picture_names[] = {"none", "hash", "pixels", NULL};
static const char *const statistic_type_names[] = {"unsigned", "signed", "float", "bool", NULL};
static const char *const setting_names[] = {"gl",      "frame",    "submits", "window",
                                            "process", "watchdog", NULL};
static const char *const clock_source_names[] = {"unknown", "amdgpu", "i915", "xe",
                                                 "devfreq", "kgsl",   "nvml", NULL};
static const char *const notice_names[] = {"info", "unsound", "failure", NULL};

// clang-format off
static PT_SCHEMA(pt_submits,
    PT_FIELD(pt_submits, first, U32),
    PT_FIELD(pt_submits, last, U32));

static PT_SCHEMA(pt_contents,
    PT_FIELD(pt_contents, hash, STRING),
    PT_FIELD(pt_contents, bytes, U64));

PT_SCHEMA(pt_target,
    PT_FIELD(pt_target, argv, STRING, .list = true),
    PT_FIELD(pt_target, sample, BOOL),
    PT_FIELD(pt_target, capture, STRING),
    PT_FIELD(pt_target, expected, STRUCT, .schema = &pt_contents_schema),
    PT_FIELD(pt_target, cwd, STRING),
    PT_FIELD(pt_target, env, STRING, .list = true),
    PT_FIELD(pt_target, process, STRING),
    PT_FIELD(pt_target, frame, U32),
    PT_FIELD(pt_target, window, U32),
    PT_FIELD(pt_target, manual, BOOL),
    PT_FIELD(pt_target, after_s, F64),
    PT_FIELD(pt_target, submits, STRUCT, .schema = &pt_submits_schema),
    PT_FIELD(pt_target, angle, STRING),
    PT_FIELD(pt_target, thumbnails, BOOL),
    PT_FIELD(pt_target, no_stacks, BOOL),
    PT_FIELD(pt_target, for_renderdoc, BOOL),
    PT_FIELD(pt_target, live, BOOL),
    PT_FIELD(pt_target, trace, BOOL),
    PT_FIELD(pt_target, duration_s, F64),
    PT_FIELD(pt_target, tracks, TEXT, .list = true),
    PT_FIELD(pt_target, interval_ms, U32),
    PT_FIELD(pt_target, gl, ENUM, .names = pt_gl_names),
    PT_FIELD(pt_target, watchdog_s, U32));

static PT_SCHEMA(pt_settings,
    PT_FIELD(pt_settings, version, TEXT),
    PT_FIELD(pt_settings, created_unix_s, U64),
    PT_FIELD(pt_settings, id, U64),
    PT_FIELD(pt_settings, target, STRUCT, .schema = &pt_target_schema),
    PT_FIELD(pt_settings, loops, U32),
    PT_FIELD(pt_settings, launches, U32),
    PT_FIELD(pt_settings, no_capture, BOOL),
    PT_FIELD(pt_settings, precision, F64),
    PT_FIELD(pt_settings, isolate, BOOL),
    PT_FIELD(pt_settings, kind, ENUM, .names = pt_profile_kind_names),
    PT_FIELD(pt_settings, budget_ns, U64),
    PT_FIELD(pt_settings, no_validate, BOOL),
    PT_FIELD(pt_settings, device, TEXT),
    PT_FIELD(pt_settings, gpu, TEXT),
    PT_FIELD(pt_settings, tag, TEXT),
    PT_FIELD(pt_settings, counters, STRING, .list = true));

static PT_SCHEMA(pt_task_status,
    PT_FIELD(pt_task_status, task, ENUM, .names = pt_task_names),
    PT_FIELD(pt_task_status, state, ENUM, .names = pt_task_state_names),
    PT_FIELD(pt_task_status, message, STRING),
    PT_FIELD(pt_task_status, elapsed_ns, U64));

static PT_SCHEMA(pt_counter,
    PT_FIELD(pt_counter, id, TEXT),
    PT_FIELD(pt_counter, name, TEXT),
    PT_FIELD(pt_counter, type, ENUM, .names = pt_counter_type_names),
    PT_FIELD(pt_counter, units, TEXT),
    PT_FIELD(pt_counter, description, TEXT),
    PT_FIELD(pt_counter, hardware, BOOL),
    PT_FIELD(pt_counter, whole_buffer, BOOL),
    PT_FIELD(pt_counter, sampling, ENUM, .names = sampling_names),
    PT_FIELD(pt_counter, per, TEXT),
    PT_FIELD(pt_counter, optional, BOOL));

static PT_SCHEMA(pt_readings,
    PT_FIELD(pt_readings, counter, TEXT),
    PT_FIELD(pt_readings, times_ns, F64, .list = true),
    PT_FIELD(pt_readings, values, F64, .list = true));

static PT_SCHEMA(pt_sampled_loop,
    PT_FIELD(pt_sampled_loop, segment, U32),
    PT_FIELD(pt_sampled_loop, began_ns, U64),
    PT_FIELD(pt_sampled_loop, start_ns, U64),
    PT_FIELD(pt_sampled_loop, end_ns, U64),
    PT_FIELD(pt_sampled_loop, length_ns, U64),
    PT_FIELD(pt_sampled_loop, gpu_ns, U64),
    PT_FIELD(pt_sampled_loop, disturbed, BOOL),
    PT_FIELD(pt_sampled_loop, readings, STRUCT, .list = true, .schema = &pt_readings_schema));

static PT_SCHEMA(pt_pass_loop,
    PT_FIELD(pt_pass_loop, work, U32),
    PT_FIELD(pt_pass_loop, is_first, BOOL),
    PT_FIELD(pt_pass_loop, loop, STRUCT, .schema = &pt_sampled_loop_schema),
    PT_FIELD(pt_pass_loop, caveat, TEXT));

static PT_SCHEMA(pt_suspect,
    PT_FIELD(pt_suspect, first, U32),
    PT_FIELD(pt_suspect, count, U32),
    PT_FIELD(pt_suspect, pipeline, U32),
    PT_FIELD(pt_suspect, label, TEXT),
    PT_FIELD(pt_suspect, before_ns, F64, .list = true),
    PT_FIELD(pt_suspect, after_ns, F64, .list = true));

static PT_SCHEMA(pt_experiments,
    PT_FIELD(pt_experiments, work, U32),
    PT_FIELD(pt_experiments, draws, U32),
    PT_FIELD(pt_experiments, whole_ns, F64, .list = true),
    PT_FIELD(pt_experiments, scissor_ns, F64, .list = true),
    PT_FIELD(pt_experiments, empty_ns, F64, .list = true),
    PT_FIELD(pt_experiments, suspects, STRUCT, .list = true, .schema = &pt_suspect_schema),
    PT_FIELD(pt_experiments, pipelines, STRUCT, .list = true, .schema = &pt_suspect_schema),
    PT_FIELD(pt_experiments, of_each, BOOL),
    PT_FIELD(pt_experiments, alone, BOOL),
    PT_FIELD(pt_experiments, repeats_draws, BOOL),
    PT_FIELD(pt_experiments, replays, U32),
    PT_FIELD(pt_experiments, disturbed, U32),
    PT_FIELD(pt_experiments, caveat, TEXT));

static PT_SCHEMA(pt_stage_name,
    PT_FIELD(pt_stage_name, work, U32),
    PT_FIELD(pt_stage_name, name, TEXT));

static PT_SCHEMA(pt_draw,
    PT_FIELD(pt_draw, pipeline, U32),
    PT_FIELD(pt_draw, label, TEXT),
    PT_FIELD(pt_draw, vertices, F64),
    PT_FIELD(pt_draw, fragments, F64),
    PT_FIELD(pt_draw, samples, F64));

static PT_SCHEMA(pt_draw_list,
    PT_FIELD(pt_draw_list, work, U32),
    PT_FIELD(pt_draw_list, first, U32),
    PT_FIELD(pt_draw_list, draws, STRUCT, .list = true, .schema = &pt_draw_schema),
    PT_FIELD(pt_draw_list, absent_because, TEXT),
    PT_FIELD(pt_draw_list, caveat, TEXT));

static PT_SCHEMA(pt_stage_image,
    PT_FIELD(pt_stage_image, work, U32),
    PT_FIELD(pt_stage_image, place, U32),
    PT_FIELD(pt_stage_image, places, U32),
    PT_FIELD(pt_stage_image, image, U32),
    PT_FIELD(pt_stage_image, role, TEXT),
    PT_FIELD(pt_stage_image, format, TEXT),
    PT_FIELD(pt_stage_image, texel_format, TEXT),
    PT_FIELD(pt_stage_image, samples, U32),
    PT_FIELD(pt_stage_image, level, U32),
    PT_FIELD(pt_stage_image, layer, U32),
    PT_FIELD(pt_stage_image, layers, U32),
    PT_FIELD(pt_stage_image, width, U32),
    PT_FIELD(pt_stage_image, height, U32),
    PT_FIELD(pt_stage_image, columns, U32),
    PT_FIELD(pt_stage_image, rows, U32),
    PT_FIELD(pt_stage_image, of_window, BOOL),
    PT_FIELD(pt_stage_image, absent_because, TEXT));

static PT_SCHEMA(pt_stage_picture,
    PT_FIELD(pt_stage_picture, of, STRUCT, .schema = &pt_stage_image_schema),
    PT_FIELD(pt_stage_picture, rgb, BYTES),
    PT_FIELD(pt_stage_picture, low, F64),
    PT_FIELD(pt_stage_picture, high, F64),
    PT_FIELD(pt_stage_picture, white, F64),
    PT_FIELD(pt_stage_picture, invalid, U32));

static PT_SCHEMA(pt_calibration,
    PT_FIELD(pt_calibration, launches, U32),
    PT_FIELD(pt_calibration, spread, F64));

static PT_SCHEMA(pt_machine,
    PT_FIELD(pt_machine, name, TEXT),
    PT_FIELD(pt_machine, system, TEXT),
    PT_FIELD(pt_machine, has_gpu, BOOL),
    PT_FIELD(pt_machine, fingerprint, TEXT),
    PT_FIELD(pt_machine, android_api, U32),
    PT_FIELD(pt_machine, model, TEXT),
    PT_FIELD(pt_machine, serial, TEXT));

static PT_SCHEMA(pt_capture,
    PT_FIELD(pt_capture, path, STRING),
    PT_FIELD(pt_capture, app, TEXT),
    PT_FIELD(pt_capture, frame, U32),
    PT_FIELD(pt_capture, submits, STRUCT, .schema = &pt_submits_schema),
    PT_FIELD(pt_capture, bytes, U64),
    PT_FIELD(pt_capture, hash, TEXT));

static PT_SCHEMA(pt_data,
    PT_FIELD(pt_data, bytes, BYTES));

static PT_SCHEMA(pt_kept,
    PT_FIELD(pt_kept, path, STRING),
    PT_FIELD(pt_kept, bytes, U64),
    PT_FIELD(pt_kept, used_unix_s, U64),
    PT_FIELD(pt_kept, pinned, BOOL));

PT_SCHEMA(pt_activity,
    PT_FIELD(pt_activity, name, TEXT),
    PT_FIELD(pt_activity, debuggable, BOOL),
    PT_FIELD(pt_activity, unfit_because, TEXT));

static PT_SCHEMA(pt_programs,
    PT_FIELD(pt_programs, names, STRING, .list = true),
    PT_FIELD(pt_programs, activities, STRUCT, .list = true, .schema = &pt_activity_schema));

const char *const pt_check_state_names[] = {"skipped", "passed", "failed", NULL};

PT_SCHEMA(pt_check,
    PT_FIELD(pt_check, id, TEXT),
    PT_FIELD(pt_check, name, TEXT),
    PT_FIELD(pt_check, state, ENUM, .names = pt_check_state_names),
    PT_FIELD(pt_check, blocks, BOOL),
    PT_FIELD(pt_check, detail, TEXT),
    PT_FIELD(pt_check, fix, TEXT));

static PT_SCHEMA(pt_violation,
    PT_FIELD(pt_violation, id, TEXT),
    PT_FIELD(pt_violation, is_error, BOOL),
    PT_FIELD(pt_violation, count, U32),
    PT_FIELD(pt_violation, first, TEXT));

static PT_SCHEMA(pt_suggestion,
    PT_FIELD(pt_suggestion, setting, ENUM, .names = setting_names),
    PT_FIELD(pt_suggestion, value, U32),
    PT_FIELD(pt_suggestion, last, U32),
    PT_FIELD(pt_suggestion, advice, TEXT));

static PT_SCHEMA(pt_log,
    PT_FIELD(pt_log, text, TEXT));

static PT_SCHEMA(pt_progress,
    PT_FIELD(pt_progress, text, TEXT),
    PT_FIELD(pt_progress, done, U32),
    PT_FIELD(pt_progress, total, U32),
    PT_FIELD(pt_progress, announce, BOOL),
    PT_FIELD(pt_progress, stopping, BOOL));

static PT_SCHEMA(pt_input_piece,
    PT_FIELD(pt_input_piece, offset, U64),
    PT_FIELD(pt_input_piece, bytes, BYTES));

static PT_SCHEMA(pt_replacement,
    PT_FIELD(pt_replacement, id, TEXT),
    PT_FIELD(pt_replacement, code, BYTES));

static PT_SCHEMA(pt_statistic,
    PT_FIELD(pt_statistic, name, TEXT),
    PT_FIELD(pt_statistic, description, TEXT),
    PT_FIELD(pt_statistic, type, ENUM, .names = statistic_type_names),
    PT_FIELD(pt_statistic, bits, U64));

static PT_SCHEMA(pt_listing,
    PT_FIELD(pt_listing, name, TEXT),
    PT_FIELD(pt_listing, text, STRING),
    PT_FIELD(pt_listing, is_cut, BOOL));

static PT_SCHEMA(pt_executable,
    PT_FIELD(pt_executable, pipeline, U32),
    PT_FIELD(pt_executable, name, TEXT),
    PT_FIELD(pt_executable, stages, TEXT, .list = true),
    PT_FIELD(pt_executable, statistics, STRUCT, .list = true, .schema = &pt_statistic_schema),
    PT_FIELD(pt_executable, listings, STRUCT, .list = true, .schema = &pt_listing_schema),
    PT_FIELD(pt_executable, absent_because, TEXT));

static PT_SCHEMA(pt_draws,
    PT_FIELD(pt_draws, first, U32),
    PT_FIELD(pt_draws, count, U32),
    PT_FIELD(pt_draws, pipeline, U32),
    PT_FIELD(pt_draws, label, TEXT));

PT_SCHEMA(pt_job,
    PT_FIELD(pt_job, mode, ENUM, .names = mode_names),
    PT_FIELD(pt_job, unmeasured, U32),
    PT_FIELD(pt_job, loops, U32),
    PT_FIELD(pt_job, budget_ns, U64),
    PT_FIELD(pt_job, isolate, BOOL),
    PT_FIELD(pt_job, restore, BOOL),
    PT_FIELD(pt_job, describe, BOOL),
    PT_FIELD(pt_job, pilot, BOOL),
    PT_FIELD(pt_job, picture, ENUM, .names = picture_names),
    PT_FIELD(pt_job, replacements, STRUCT, .list = true, .schema = &pt_replacement_schema),
    PT_FIELD(pt_job, shaders, TEXT, .list = true),
    PT_FIELD(pt_job, executables, U32, .list = true),
    PT_FIELD(pt_job, counters, STRING, .list = true),
    PT_FIELD(pt_job, experiment, ENUM, .names = experiment_names),
    PT_FIELD(pt_job, pipeline, U32),
    PT_FIELD(pt_job, alone, BOOL),
    PT_FIELD(pt_job, look, ENUM, .names = look_names),
    PT_FIELD(pt_job, place, U32),
    PT_FIELD(pt_job, layer, U32),
    PT_FIELD(pt_job, period_ns, U64),
    PT_FIELD(pt_job, round, U32),
    PT_FIELD(pt_job, work, U32),
    PT_FIELD(pt_job, draws, U32));

PT_SCHEMA(pt_job_list,
    PT_FIELD(pt_job_list, jobs, STRUCT, .list = true, .schema = &pt_job_schema));

static PT_SCHEMA(pt_setup,
    PT_FIELD(pt_setup, records, STRING),
    PT_FIELD(pt_setup, socket, STRING),
    PT_FIELD(pt_setup, listener, STRING),
    PT_FIELD(pt_setup, peer_uid, U32),
    PT_FIELD(pt_setup, source, ENUM, .names = pt_source_names),
    PT_FIELD(pt_setup, holds, BOOL),
    PT_FIELD(pt_setup, renderdoc, BOOL),
    PT_FIELD(pt_setup, frame, U32),
    PT_FIELD(pt_setup, submits, STRUCT, .schema = &pt_submits_schema),
    PT_FIELD(pt_setup, trigger, STRING),
    PT_FIELD(pt_setup, window, U32),
    PT_FIELD_AS(pt_setup, early_jobs, "stock", STRUCT, .list = true, .schema = &pt_job_schema),
    PT_FIELD(pt_setup, process, STRING),
    PT_FIELD(pt_setup, chosen, STRING, .list = true),
    PT_FIELD(pt_setup, others, STRING, .list = true),
    PT_FIELD(pt_setup, captures, STRING),
    PT_FIELD(pt_setup, live, BOOL),
    PT_FIELD(pt_setup, trace, BOOL),
    PT_FIELD(pt_setup, thumbnails, BOOL),
    PT_FIELD(pt_setup, hidden, STRING, .list = true),
    PT_FIELD(pt_setup, gpu_model, STRING),
    PT_FIELD(pt_setup, gpu_serial, STRING));

static PT_SCHEMA(pt_held,
    PT_FIELD(pt_held, source, ENUM, .names = pt_source_names),
    PT_FIELD(pt_held, frame, U32),
    PT_FIELD(pt_held, submits, STRUCT, .schema = &pt_submits_schema),
    PT_FIELD(pt_held, process, TEXT),
    PT_FIELD(pt_held, pid, U32),
    PT_FIELD(pt_held, window, U32),
    PT_FIELD(pt_held, width, U32),
    PT_FIELD(pt_held, height, U32),
    PT_FIELD(pt_held, others, TEXT, .list = true),
    PT_FIELD(pt_held, segments, U32),
    PT_FIELD_AS(pt_held, early_loops, "stock_loops", U32),
    PT_FIELD(pt_held, frame_ns, U64),
    PT_FIELD(pt_held, first_present, U32),
    PT_FIELD(pt_held, presents, U32),
    PT_FIELD(pt_held, incomplete_because, TEXT),
    PT_FIELD(pt_held, under_capture, BOOL),
    PT_FIELD(pt_held, executable, TEXT),
    PT_FIELD(pt_held, memory_share, F64));

static PT_SCHEMA(pt_done,
    PT_FIELD(pt_done, again, BOOL));

static PT_SCHEMA(pt_replay_end,
    PT_FIELD(pt_replay_end, wall_ns, U64));

static PT_SCHEMA(pt_gpu,
    PT_FIELD(pt_gpu, model, TEXT),
    PT_FIELD(pt_gpu, driver, TEXT),
    PT_FIELD(pt_gpu, serial, TEXT),
    PT_FIELD(pt_gpu, is_cpu, BOOL));

static PT_SCHEMA(pt_label,
    PT_FIELD(pt_label, name, TEXT),
    PT_FIELD(pt_label, id, U32));

static PT_SCHEMA(pt_attachment,
    PT_FIELD(pt_attachment, role, TEXT),
    PT_FIELD(pt_attachment, format, TEXT),
    PT_FIELD(pt_attachment, samples, U32),
    PT_FIELD(pt_attachment, load, TEXT),
    PT_FIELD(pt_attachment, store, TEXT),
    PT_FIELD(pt_attachment, image, U32),
    PT_FIELD(pt_attachment, level, U32),
    PT_FIELD(pt_attachment, layer, U32),
    PT_FIELD(pt_attachment, whole, BOOL));

static PT_SCHEMA(pt_shader,
    PT_FIELD(pt_shader, id, TEXT),
    PT_FIELD(pt_shader, stage, TEXT),
    PT_FIELD(pt_shader, entry, TEXT),
    PT_FIELD(pt_shader, name, TEXT),
    PT_FIELD(pt_shader, spirv, U32),
    PT_FIELD(pt_shader, outputs, TEXT, .list = true),
    PT_FIELD(pt_shader, samplers, TEXT, .list = true),
    PT_FIELD(pt_shader, bytes, U64));

static PT_SCHEMA(pt_pipeline,
    PT_FIELD(pt_pipeline, number, U32),
    PT_FIELD(pt_pipeline, name, TEXT),
    PT_FIELD(pt_pipeline, shaders, STRUCT, .list = true, .schema = &pt_shader_schema));

static PT_SCHEMA(pt_image_info,
    PT_FIELD(pt_image_info, number, U32),
    PT_FIELD(pt_image_info, name, TEXT),
    PT_FIELD(pt_image_info, format, TEXT),
    PT_FIELD(pt_image_info, width, U32),
    PT_FIELD(pt_image_info, height, U32),
    PT_FIELD(pt_image_info, depth, U32),
    PT_FIELD(pt_image_info, levels, U32),
    PT_FIELD(pt_image_info, layers, U32),
    PT_FIELD(pt_image_info, samples, U32),
    PT_FIELD(pt_image_info, presented, BOOL));

static PT_SCHEMA(pt_image_part,
    PT_FIELD(pt_image_part, image, U32),
    PT_FIELD(pt_image_part, level, U32),
    PT_FIELD(pt_image_part, levels, U32),
    PT_FIELD(pt_image_part, layer, U32),
    PT_FIELD(pt_image_part, layers, U32),
    PT_FIELD(pt_image_part, written, BOOL));

static PT_SCHEMA(pt_usage,
    PT_FIELD(pt_usage, followed, BOOL),
    PT_FIELD(pt_usage, exposed, U32, .list = true));

static PT_SCHEMA(pt_work,
    PT_FIELD(pt_work, kind, ENUM, .names = pt_work_kind_names),
    PT_FIELD(pt_work, segment, U32),
    PT_FIELD(pt_work, queue, U32),
    PT_FIELD(pt_work, command, TEXT),
    PT_FIELD(pt_work, labels, STRUCT, .list = true, .schema = &pt_label_schema),
    PT_FIELD(pt_work, width, U32),
    PT_FIELD(pt_work, height, U32),
    PT_FIELD(pt_work, left, U32),
    PT_FIELD(pt_work, top, U32),
    PT_FIELD(pt_work, depth, U32),
    PT_FIELD(pt_work, views, U32),
    PT_FIELD(pt_work, draws, U32),
    PT_FIELD(pt_work, bytes, U64),
    PT_FIELD(pt_work, pipelines, U32, .list = true),
    PT_FIELD(pt_work, reads, U32, .list = true),
    PT_FIELD(pt_work, read_as, TEXT, .list = true),
    PT_FIELD(pt_work, writes, U32, .list = true),
    PT_FIELD(pt_work, source, U32),
    PT_FIELD(pt_work, target, U32),
    PT_FIELD(pt_work, parts, STRUCT, .list = true, .schema = &pt_image_part_schema),
    PT_FIELD(pt_work, clears, BOOL),
    PT_FIELD(pt_work, attachments, STRUCT, .list = true, .schema = &pt_attachment_schema));

static PT_SCHEMA(pt_stamps,
    PT_FIELD(pt_stamps, segment, U32),
    PT_FIELD(pt_stamps, loop, U32),
    PT_FIELD(pt_stamps, first_work, U32),
    PT_FIELD(pt_stamps, start_ns, U64, .list = true),
    PT_FIELD(pt_stamps, end_ns, U64, .list = true),
    PT_FIELD(pt_stamps, absent_because, TEXT),
    PT_FIELD(pt_stamps, began_ns, U64),
    PT_FIELD(pt_stamps, wall_ns, U64),
    PT_FIELD_AS(pt_stamps, calibration_ns, "yardstick_ns", F64),
    PT_FIELD_AS(pt_stamps, contention_share, "rival_share", F64),
    PT_FIELD_AS(pt_stamps, other_program, "rival", TEXT));

static PT_SCHEMA(pt_counts,
    PT_FIELD(pt_counts, counter, TEXT),
    PT_FIELD(pt_counts, first_work, U32),
    PT_FIELD(pt_counts, original, BOOL),
    PT_FIELD(pt_counts, values, F64, .list = true),
    PT_FIELD(pt_counts, absent_because, TEXT));

static PT_SCHEMA(pt_picture,
    PT_FIELD(pt_picture, width, U32),
    PT_FIELD(pt_picture, height, U32),
    PT_FIELD(pt_picture, hash, U64));

static PT_SCHEMA(pt_preview,
    PT_FIELD(pt_preview, pid, U32),
    PT_FIELD(pt_preview, window_width, U32),
    PT_FIELD(pt_preview, window_height, U32),
    PT_FIELD(pt_preview, width, U32),
    PT_FIELD(pt_preview, height, U32),
    PT_FIELD(pt_preview, first_row, U32),
    PT_FIELD(pt_preview, rgb, BYTES),
    PT_FIELD(pt_preview, absent_because, TEXT));

static PT_SCHEMA(pt_ring_piece,
    PT_FIELD(pt_ring_piece, pid, U32),
    PT_FIELD(pt_ring_piece, offset, U32),
    PT_FIELD(pt_ring_piece, bytes, BYTES),
    PT_FIELD(pt_ring_piece, as_of_ns, U64));

static PT_SCHEMA(pt_raw_pixels,
    PT_FIELD(pt_raw_pixels, format, TEXT),
    PT_FIELD(pt_raw_pixels, bytes, BYTES));

static PT_SCHEMA(pt_pixels,
    PT_FIELD(pt_pixels, rgb, BYTES));

static PT_SCHEMA(pt_notice,
    PT_FIELD(pt_notice, kind, ENUM, .names = notice_names),
    PT_FIELD(pt_notice, text, TEXT));

static PT_SCHEMA(pt_outcome,
    PT_FIELD(pt_outcome, works, U32),
    PT_FIELD(pt_outcome, segments, U32),
    PT_FIELD(pt_outcome, warmup_ns, U64),
    PT_FIELD(pt_outcome, evidence, TEXT),
    PT_FIELD(pt_outcome, unchecked_because, TEXT),
    PT_FIELD_AS(pt_outcome, contention_share, "rival_share", F64),
    PT_FIELD_AS(pt_outcome, other_program, "rival", TEXT),
    PT_FIELD(pt_outcome, clock_mhz, F64),
    PT_FIELD(pt_outcome, clock_low_mhz, F64),
    PT_FIELD(pt_outcome, clock_high_mhz, F64),
    PT_FIELD(pt_outcome, clock_top_mhz, F64),
    PT_FIELD(pt_outcome, clock_source, ENUM, .names = clock_source_names),
    PT_FIELD(pt_outcome, warmup_speeds, F64, .list = true),
    PT_FIELD(pt_outcome, warmup_ends_ns, F64, .list = true),
    PT_FIELD(pt_outcome, warmup_unsettled, BOOL),
    PT_FIELD(pt_outcome, paced_ns, U64),
    PT_FIELD(pt_outcome, filled_ns, U64),
    PT_FIELD(pt_outcome, alone, BOOL),
    PT_FIELD(pt_outcome, sampling_period_ns, U64),
    PT_FIELD(pt_outcome, counter_rounds, U32),
    PT_FIELD(pt_outcome, unsampled_because, TEXT),
    PT_FIELD(pt_outcome, hardware_counters, BOOL));

static PT_SCHEMA(pt_heartbeat,
    PT_FIELD(pt_heartbeat, gpu, BYTES),
    PT_FIELD(pt_heartbeat, frames, U32),
    PT_FIELD(pt_heartbeat, submits, U32),
    PT_FIELD(pt_heartbeat, windows, U32),
    PT_FIELD(pt_heartbeat, measuring, BOOL),
    PT_FIELD(pt_heartbeat, pid, U32),
    PT_FIELD(pt_heartbeat, took_trigger, BOOL),
    PT_FIELD(pt_heartbeat, calls, BOOL),
    PT_FIELD(pt_heartbeat, instance_ended, BOOL));

static PT_SCHEMA(pt_name,
    PT_FIELD(pt_name, id, U32),
    PT_FIELD(pt_name, text, TEXT));

static PT_SCHEMA(pt_window,
    PT_FIELD(pt_window, id, U32),
    PT_FIELD(pt_window, name, TEXT),
    PT_FIELD(pt_window, parts, TEXT, .list = true),
    PT_FIELD(pt_window, vsync, BOOL),
    PT_FIELD(pt_window, period_ns, U64),
    PT_FIELD(pt_window, source, ENUM, .names = pt_bar_source_names),
    PT_FIELD(pt_window, hidden, BOOL),
    PT_FIELD(pt_window, number, U32),
    PT_FIELD(pt_window, pid, U32));

static PT_SCHEMA(pt_thread_place,
    PT_FIELD(pt_thread_place, functions, TEXT, .list = true),
    PT_FIELD(pt_thread_place, is_named, BOOL),
    PT_FIELD(pt_thread_place, file, TEXT),
    PT_FIELD(pt_thread_place, inside, TEXT),
    PT_FIELD(pt_thread_place, samples, U32),
    PT_FIELD(pt_thread_place, share, F64));

static PT_SCHEMA(pt_stalled_thread,
    PT_FIELD(pt_stalled_thread, tid, U32),
    PT_FIELD(pt_stalled_thread, name, TEXT),
    PT_FIELD(pt_stalled_thread, presents, BOOL),
    PT_FIELD(pt_stalled_thread, running_ns, U64),
    PT_FIELD(pt_stalled_thread, queued_ns, U64),
    PT_FIELD(pt_stalled_thread, asleep_ns, U64),
    PT_FIELD(pt_stalled_thread, usual_running_ns, U64),
    PT_FIELD(pt_stalled_thread, usual_queued_ns, U64),
    PT_FIELD(pt_stalled_thread, minor_faults, U64),
    PT_FIELD(pt_stalled_thread, major_faults, U64),
    PT_FIELD(pt_stalled_thread, read_bytes, U64),
    PT_FIELD(pt_stalled_thread, disk_bytes, U64),
    PT_FIELD(pt_stalled_thread, running, STRUCT, .schema = &pt_thread_place_schema),
    PT_FIELD(pt_stalled_thread, asleep, STRUCT, .schema = &pt_thread_place_schema));

static PT_SCHEMA(pt_stall,
    PT_FIELD(pt_stall, pid, U32),
    PT_FIELD(pt_stall, start_ns, U64),
    PT_FIELD(pt_stall, end_ns, U64),
    PT_FIELD(pt_stall, usual_ns, U64),
    PT_FIELD(pt_stall, unfinished, BOOL),
    PT_FIELD(pt_stall, threads, STRUCT, .list = true, .schema = &pt_stalled_thread_schema),
    PT_FIELD(pt_stall, no_times_because, TEXT),
    PT_FIELD(pt_stall, no_stacks_because, TEXT));

static const char *const object_kind_names[] = {
    "pipeline", "shader", "image", "buffer", "memory", "swapchain", NULL};

static PT_SCHEMA(pt_creations,
    PT_FIELD(pt_creations, kind, ENUM, .names = object_kind_names),
    PT_FIELD(pt_creations, background, BOOL),
    PT_FIELD(pt_creations, count, U32),
    PT_FIELD(pt_creations, bytes, U64),
    PT_FIELD(pt_creations, time_ns, U64),
    PT_FIELD(pt_creations, end_ns, U64),
    PT_FIELD(pt_creations, names, TEXT, .list = true));

static PT_SCHEMA(pt_slow_pass,
    PT_FIELD(pt_slow_pass, name, U32),
    PT_FIELD(pt_slow_pass, time_ns, U64),
    PT_FIELD(pt_slow_pass, usual_ns, U64));

static PT_SCHEMA(pt_slow_frame,
    PT_FIELD(pt_slow_frame, pid, U32),
    PT_FIELD(pt_slow_frame, end_ns, U64),
    PT_FIELD(pt_slow_frame, time_ns, U64),
    PT_FIELD(pt_slow_frame, uploaded_bytes, U64),
    PT_FIELD(pt_slow_frame, usual_uploaded_bytes, U64),
    PT_FIELD(pt_slow_frame, cpu_ns, U64),
    PT_FIELD(pt_slow_frame, usual_cpu_ns, U64),
    PT_FIELD(pt_slow_frame, recent_ns, U64),
    PT_FIELD(pt_slow_frame, creations, STRUCT, .list = true, .schema = &pt_creations_schema),
    PT_FIELD(pt_slow_frame, passes, STRUCT, .list = true, .schema = &pt_slow_pass_schema));

static PT_SCHEMA(pt_bars,
    PT_FIELD(pt_bars, window, U32),
    PT_FIELD(pt_bars, first, U32),
    PT_FIELD(pt_bars, end_ns, U64, .list = true),
    PT_FIELD(pt_bars, parts_ns, U64, .list = true),
    PT_FIELD(pt_bars, gpu_ns, U64, .list = true),
    PT_FIELD(pt_bars, top_pass, U32, .list = true),
    PT_FIELD(pt_bars, top_pass_ns, U64, .list = true),
    PT_FIELD(pt_bars, cpu_use, U32, .list = true),
    PT_FIELD(pt_bars, span_ns, U64, .list = true),
    PT_FIELD(pt_bars, flags, U32, .list = true),
    PT_FIELD(pt_bars, deadline_ns, U64, .list = true),
    PT_FIELD(pt_bars, timeliness, U32, .list = true),
    PT_FIELD(pt_bars, tentative, BOOL),
    PT_FIELD(pt_bars, unfinished, BOOL));

static PT_SCHEMA(pt_pass_costs,
    PT_FIELD(pt_pass_costs, frames, U32),
    PT_FIELD(pt_pass_costs, names, U32, .list = true),
    PT_FIELD(pt_pass_costs, total_ns, U64, .list = true));

static PT_SCHEMA(pt_track_info,
    PT_FIELD(pt_track_info, id, U32),
    PT_FIELD(pt_track_info, kind, ENUM, .names = track_kind_names),
    PT_FIELD(pt_track_info, key, TEXT),
    PT_FIELD(pt_track_info, is_default, BOOL),
    PT_FIELD(pt_track_info, rank, U32),
    PT_FIELD(pt_track_info, group, TEXT),
    PT_FIELD(pt_track_info, name, TEXT),
    PT_FIELD(pt_track_info, units, TEXT),
    PT_FIELD(pt_track_info, description, TEXT),
    PT_FIELD(pt_track_info, sum, BOOL),
    PT_FIELD(pt_track_info, absent_because, TEXT));

static PT_SCHEMA(pt_events,
    PT_FIELD(pt_events, tracks, U32, .list = true),
    PT_FIELD(pt_events, names, U32, .list = true),
    PT_FIELD(pt_events, start_ns, U64, .list = true),
    PT_FIELD(pt_events, duration_ns, U64, .list = true));

static PT_SCHEMA(pt_samples,
    PT_FIELD(pt_samples, tracks, U32, .list = true),
    PT_FIELD(pt_samples, time_ns, U64, .list = true),
    PT_FIELD(pt_samples, values, F64, .list = true));

static PT_SCHEMA(pt_remark,
    PT_FIELD(pt_remark, id, U32),
    PT_FIELD(pt_remark, text, TEXT));

static PT_SCHEMA(pt_totals,
    PT_FIELD(pt_totals, id, U32),
    PT_FIELD(pt_totals, name, TEXT),
    PT_FIELD(pt_totals, keys, TEXT, .list = true),
    PT_FIELD(pt_totals, counts, U64, .list = true));

static PT_SCHEMA(pt_dropped,
    PT_FIELD(pt_dropped, records, U32));

static const char *const queue_role_names[] = {"alone", "leads", "follows", NULL};

PT_SCHEMA(pt_hello,
    PT_FIELD(pt_hello, protocol, U32),
    PT_FIELD(pt_hello, version, TEXT),
    PT_FIELD(pt_hello, who, TEXT),
    PT_FIELD(pt_hello, gpu, TEXT),
    PT_FIELD(pt_hello, env, STRING, .list = true),
    PT_FIELD(pt_hello, gfxreconstruct, STRING),
    PT_FIELD(pt_hello, angle, STRING),
    PT_FIELD(pt_hello, renderdoc, STRING),
    PT_FIELD(pt_hello, cache_limit_bytes, U64),
    PT_FIELD(pt_hello, patience_s, U32),
    PT_FIELD(pt_hello, stop_s, U32),
    PT_FIELD(pt_hello, gives_input, BOOL),
    PT_FIELD(pt_hello, queue_role, ENUM, .names = queue_role_names));

PT_SCHEMA(pt_hold_request,
    PT_FIELD(pt_hold_request, target, STRUCT, .schema = &pt_target_schema),
    PT_FIELD_AS(pt_hold_request, early_jobs, "stock", STRUCT, .list = true, .schema = &pt_job_schema),
    PT_FIELD(pt_hold_request, keeps_capture, BOOL),
    PT_FIELD(pt_hold_request, idle_s, U32));

PT_SCHEMA(pt_release,
    PT_FIELD(pt_release, runs_on, BOOL));

PT_SCHEMA(pt_transfer,
    PT_FIELD(pt_transfer, capture, STRING),
    PT_FIELD(pt_transfer, bytes, U64),
    PT_FIELD(pt_transfer, expected, STRUCT, .schema = &pt_contents_schema));

PT_SCHEMA(pt_cache_request,
    PT_FIELD(pt_cache_request, action, ENUM, .names = pt_cache_action_names),
    PT_FIELD(pt_cache_request, names, STRING, .list = true),
    PT_FIELD(pt_cache_request, unnoted, BOOL));

PT_SCHEMA(pt_cancel,
    PT_FIELD(pt_cancel, id, U32));

PT_SCHEMA(pt_refusal,
    PT_FIELD(pt_refusal, message, STRING),
    PT_FIELD(pt_refusal, cancelled, BOOL),
    PT_FIELD(pt_refusal, not_held, BOOL));
// clang-format on

#define KIND(constant, member, type, name) {name, &type##_schema},
const struct pt_record_kind pt_record_kinds[PT_RECORD_UNKNOWN] = {PT_RECORDS(KIND)};

bool pt_record_blank(enum pt_record_type type, struct pt_record *out)
{
    struct pt_error unused;
    out->type = type;
    return pt_schema_unpack(pt_record_kinds[type].schema, NULL, &out->as, &unused);
}

void pt_record_free(struct pt_record *record)
{
    if (record->type != PT_RECORD_UNKNOWN)
        pt_schema_free(pt_record_kinds[record->type].schema, &record->as);
}

void pt_record_edit_text(struct pt_record *record, void (*edit)(char *text))
{
    if (record->type != PT_RECORD_UNKNOWN)
        pt_schema_edit_text(pt_record_kinds[record->type].schema, &record->as, edit);
}
