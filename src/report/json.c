#include "analysis/formats.h"
#include "model/private.h"
#include "report/flow.h"
#include "report/formats.h"
#include "report/json_values.h"
#include "report/wording.h"

#include <inttypes.h>
#include <time.h>

/* For the figures in which 0 stands for unknown. */
static json_t *nonzero(uint64_t value)
{
    return value ? pt_json_number((double)value) : json_null();
}

static json_t *positive(double value)
{
    return value > 0 ? pt_json_number(value) : json_null();
}

json_t *pt_json_created(const struct pt_profile *profile)
{
    time_t when = (time_t)profile->settings.created_unix_s;
    struct tm parts;
    char date[64] = "";
    if (when && gmtime_r(&when, &parts))
        strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return pt_json_text(date);
}

json_t *pt_json_device(const struct pt_profile *profile)
{
    const struct pt_gpu *gpu = &profile->gpu;
    return json_pack("{so so so so so so}", "model", pt_json_text(gpu->model), "serial",
                     pt_json_text(gpu->serial), "driver", pt_json_text(gpu->driver), "machine",
                     pt_json_text(profile->machine.name), "system",
                     pt_json_text(profile->machine.system), "is_cpu",
                     *gpu->model ? json_boolean(gpu->is_cpu) : json_null());
}

static json_t *submits_of(struct pt_submits submits)
{
    return submits.first ? json_pack("{sI sI}", "first", (json_int_t)submits.first, "last",
                                     (json_int_t)submits.last)
                         : json_null();
}

static json_t *capture_of(const struct pt_capture *capture)
{
    if (!*capture->path)
        return json_null();
    return json_pack("{so so so so so}", "submits", submits_of(capture->submits), "path",
                     pt_json_text(capture->path), "frame", nonzero(capture->frame), "bytes",
                     nonzero(capture->bytes), "hash", pt_json_text(capture->hash));
}

static json_t *tasks_of(const struct pt_profile *profile)
{
    json_t *tasks = json_array();
    for (size_t i = 0; i < PT_TASK_COUNT; i++) {
        const struct pt_task_status *status = &profile->tasks[i].status;
        tasks =
            pt_json_add(tasks, json_pack("{ss ss so so}", "name", pt_task_names[i], "state",
                                         pt_task_state_names[status->state], "message",
                                         pt_json_text(pt_public_message(status->message).message),
                                         "elapsed", nonzero(status->elapsed_ns)));
    }
    return tasks;
}

static json_t *picture_of(const struct pt_summary *summary)
{
    static const char *const checks[] = {
        [PT_PICTURE_UNCHECKED] = "",
        [PT_PICTURE_SAME] = "same",
        [PT_PICTURE_DIFFERENT] = "different",
    };
    const struct pt_replay *replay = pt_profile_screenshot(summary->profile);
    struct pt_picture picture = replay ? replay->picture : (struct pt_picture){0};
    return json_pack("{so so so so}", "width", nonzero(picture.width), "height",
                     nonzero(picture.height), "hash",
                     pt_json_text(replay ? pt_line_of("%016" PRIx64, picture.hash).text : ""),
                     "after_looping", pt_json_text(checks[summary->picture]));
}

static json_t *samples_of(const struct pt_summary *summary)
{
    return json_pack(
        "{sI sI sI sI sI sI so so}", "launches", (json_int_t)summary->launches, "kept",
        (json_int_t)summary->kept, "total", (json_int_t)summary->samples.count, "replays",
        (json_int_t)summary->replays, "dropped_rival", (json_int_t)summary->dropped_contended,
        "dropped_outlier", (json_int_t)summary->dropped_outlier, "evidence",
        pt_json_text(summary->evidence), "rival", pt_json_text(summary->other_program));
}

static json_t *frame_of(const struct pt_summary *summary)
{
    json_t *warnings = json_array();
    PT_EACH (warning, &summary->warnings)
        warnings = pt_json_add(warnings, pt_json_text(*warning));
    const struct pt_profile *profile = summary->profile;
    const struct pt_held *app = pt_profile_is_of_app(profile) ? profile->launches.items : NULL;
    // clang-format off
    return json_pack(
        "{ss so so so sb so so so so so so so sb sb sb sb so so so so so so}",
        "source", pt_source_names[summary->held ? summary->held->source : PT_SOURCE_REPLAY],
        "process", pt_json_text(app ? app->process : ""),
        "pid", nonzero(app ? app->pid : 0),
        "window", nonzero(app ? app->window : 0),
        "restored", summary->restored,
        "wander", pt_json_number(summary->samples.count ? summary->wander : NAN),
        "number", nonzero(pt_profile_frame(profile)),
        "submits", submits_of(pt_profile_submits(profile)),
        "total", pt_json_estimate(summary->total),
        "active", pt_json_estimate(summary->active),
        "samples", samples_of(summary),
        "segments", nonzero(summary->segments),
        "drift", summary->drift,
        "sound", summary->sound,
        "isolate", profile->settings.isolate,
        "images_followed", profile->usage.followed,
        "clock_mhz", pt_json_number(summary->clock_mhz),
        "clock_low_mhz", positive(summary->clock.low_mhz),
        "clock_high_mhz", positive(summary->clock.high_mhz),
        "clock_top_mhz", positive(summary->clock.top_mhz),
        "picture", picture_of(summary),
        "warnings", warnings);
    // clang-format on
}

static json_t *labels_of(const struct pt_work *work)
{
    json_t *labels = json_array();
    PT_EACH (label, &work->labels)
        labels = pt_json_add(labels, json_string(label->name));
    return labels;
}

static json_t *attachments_of(const struct pt_work *work)
{
    json_t *attachments = json_array();
    PT_EACH (one, &work->attachments)
        attachments = pt_json_add(
            attachments, json_pack("{so so so so so so}", "role", pt_json_text(one->role), "image",
                                   nonzero(one->image), "format", pt_json_text(one->format),
                                   "samples", nonzero(one->samples), "load",
                                   pt_json_text(one->load), "store", pt_json_text(one->store)));
    return attachments;
}

static json_t *stage_counters_of(const struct pt_summary *summary, const struct pt_stage *stage)
{
    json_t *counters = json_object();
    for (size_t i = 0; i < summary->counters.count; i++) {
        if (json_object_set_new(counters, pt_say_raw(summary->counters.items[i].counter->id).text,
                                pt_json_estimate(stage->counters[i])) != 0) {
            json_decref(counters);
            return NULL;
        }
    }
    return counters;
}

static json_t *stage_of(const struct pt_summary *summary, const struct pt_stage *stage)
{
    const struct pt_work *work = stage->work;
    const struct pt_traffic traffic = pt_pass_traffic(work);
    // clang-format off
    return json_pack(
        "{sI ss so sI ss so so so so so sb sI sI so so so so so so sI so so so so so so so so so}",
        "id", (json_int_t)(stage - summary->stages.items),
        "name", stage->name,
        "labels", labels_of(work),
        "queue", (json_int_t)work->queue,
        "kind", pt_work_kind_names[work->kind],
        "start", pt_json_number(stage->span.start_ns),
        "end", pt_json_number(stage->span.end_ns),
        "duration", pt_json_estimate(stage->duration),
        "share", pt_json_number(stage->share),
        "share_margin", pt_json_number(stage->share_margin),
        "drift", stage->drift,
        "segment", (json_int_t)work->segment,
        "submit", (json_int_t)stage->submit,
        "command", pt_json_text(work->command),
        "width", nonzero(work->width),
        "height", nonzero(work->height),
        "depth", nonzero(work->depth),
        "views", nonzero(work->views),
        "bytes", nonzero(work->bytes),
        "draws", (json_int_t)work->draws,
        "attachments", attachments_of(work),
        "reads", pt_json_flow(summary, stage, PT_FLOW_READS),
        "writes", pt_json_flow(summary, stage, PT_FLOW_WRITES),
        "bytes_loaded", pt_json_number(traffic.loaded),
        "bytes_stored", pt_json_number(traffic.stored),
        "pipelines", pt_json_pipelines(summary->profile, work),
        "findings", pt_json_findings(summary, stage),
        "experiments", pt_json_experiments(summary, stage),
        "counters", stage_counters_of(summary, stage));
    // clang-format on
}

static json_t *submit_of(const struct pt_summary *summary, const struct pt_submit *submit)
{
    return json_pack("{sI sI sI so so so}", "id", (json_int_t)(submit - summary->submits.items),
                     "queue", (json_int_t)submit->work->queue, "segment",
                     (json_int_t)submit->work->segment, "labels", labels_of(submit->work), "start",
                     pt_json_number(submit->span.start_ns), "end",
                     pt_json_number(submit->span.end_ns));
}

static json_t *group_of(const struct pt_group *group)
{
    return json_pack("{ss sI sI sI sI sI so so so so so sb}", "name", group->name, "queue",
                     (json_int_t)group->queue, "depth", (json_int_t)group->depth, "first_stage",
                     (json_int_t)group->first_stage, "last_stage", (json_int_t)group->last_stage,
                     "stage_count", (json_int_t)group->stage_count, "start",
                     pt_json_number(group->span.start_ns), "end",
                     pt_json_number(group->span.end_ns), "duration",
                     pt_json_estimate(group->duration), "share", pt_json_number(group->share),
                     "share_margin", pt_json_number(group->share_margin), "drift", group->drift);
}

json_t *pt_json_counter(const struct pt_frame_counter *of)
{
    const struct pt_counter *counter = of->counter;
    bool absent = !isfinite(of->value.mean), partial = of->partial && !absent;
    return json_pack("{so ss ss ss ss so so so sb so}", "id", pt_json_text(counter->id), "name",
                     counter->name, "type", pt_counter_type_names[counter->type], "units",
                     counter->units, "description", counter->description, "mean",
                     pt_json_number(of->value.mean), "margin", pt_json_number(of->value.margin),
                     "absent_because", pt_json_text(absent ? of->because : ""), "partial", partial,
                     "partial_because", pt_json_text(partial ? of->because : ""));
}

bool pt_report_json(const struct pt_summary *summary, FILE *out)
{
    const struct pt_profile *profile = summary->profile;
    json_t *stages = json_array(), *submits = json_array();
    json_t *groups = json_array(), *folds = json_array(), *counters = json_array();
    PT_EACH (stage, &summary->stages)
        stages = pt_json_add(stages, stage_of(summary, stage));
    PT_EACH (submit, &summary->submits)
        submits = pt_json_add(submits, submit_of(summary, submit));
    PT_EACH (group, &summary->groups)
        groups = pt_json_add(groups, group_of(group));
    PT_EACH (fold, &summary->folds)
        folds = pt_json_add(folds, group_of(fold));
    PT_EACH (counter, &summary->counters)
        counters = pt_json_add(counters, pt_json_counter(counter));
    json_t *report = json_pack(
        "{ss sb ss so so so so so so so so so so so so}", "kind", "frame", "complete",
        pt_profile_complete(profile), "app", pt_say_app(profile).text, "tag",
        pt_json_text(profile->settings.tag), "created", pt_json_created(profile), "device",
        pt_json_device(profile), "capture", capture_of(&profile->capture), "tasks",
        tasks_of(profile), "frame", frame_of(summary), "stages", stages, "submits", submits,
        "groups", groups, "folds", folds, "images", pt_json_images(profile), "counters", counters);
    struct pt_error unused;
    return pt_json_write(report, out, &unused);
}
