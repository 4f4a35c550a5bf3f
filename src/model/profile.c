#include "model/profile.h"

#include "model/text.h"

#include <string.h>

/* Frees a value that came out of a record. */
#define RELEASE(constant, member, value) pt_record_free(PT_RECORD(constant, .member = (value)))

/* Moves the record's content into `place`, and the old content into the record, to be freed. */
#define EXCHANGE(place, content)                                                                   \
    do {                                                                                           \
        __typeof__(place) old = (place);                                                           \
        (place) = (content);                                                                       \
        (content) = old;                                                                           \
    } while (0)

/* Moves the record's content to the end of a list. */
#define MOVE_TO(list, record, member)                                                              \
    (PT_APPEND(list, (record)->as.member) && ((record)->type = PT_RECORD_UNKNOWN, true))

static void free_works(pt_works *works)
{
    PT_EACH (work, works)
        RELEASE(WORK, work, *work);
    PT_VEC_FREE(works);
}

void pt_sampled_loops_free(pt_sampled_loops *loops)
{
    PT_EACH (loop, loops)
        RELEASE(SAMPLED_LOOP, sampled_loop, *loop);
    PT_VEC_FREE(loops);
}

static void free_replay(struct pt_replay *replay)
{
    RELEASE(JOB, job, replay->job);
    RELEASE(OUTCOME, outcome, replay->outcome);
    PT_EACH (stamps, &replay->stamps)
        RELEASE(STAMPS, stamps, *stamps);
    PT_EACH (counts, &replay->counts)
        RELEASE(COUNTS, counts, *counts);
    PT_EACH (notice, &replay->notices)
        RELEASE(NOTICE, notice, *notice);
    pt_sampled_loops_free(&replay->sampled_loops);
    PT_VEC_FREE(&replay->stamps);
    PT_VEC_FREE(&replay->counts);
    PT_VEC_FREE(&replay->notices);
    PT_VEC_FREE(&replay->rgb);
    *replay = (struct pt_replay){0};
}

static bool add_blank(struct pt_profile *profile, enum pt_record_type type, enum pt_task_id task)
{
    struct pt_error unused;
    struct pt_record record;
    if (!pt_record_blank(type, &record))
        return false;
    if (type == PT_RECORD_TASK)
        record.as.task.task = task;
    profile->current = task;
    return pt_profile_add(profile, &record, &unused);
}

struct pt_profile *pt_profile_new(void)
{
    static const enum pt_record_type parts[] = {PT_RECORD_SETTINGS, PT_RECORD_MACHINE,
                                                PT_RECORD_GPU, PT_RECORD_CAPTURE};
    struct pt_profile *profile = calloc(1, sizeof *profile);
    bool ok = profile;
    for (enum pt_task_id task = 0; ok && task < PT_TASK_SLOTS; task++)
        ok = add_blank(profile, PT_RECORD_TASK, task) &&
             add_blank(profile, PT_RECORD_PROGRESS, task);
    for (size_t i = 0; ok && i < PT_COUNT(parts); i++)
        ok = add_blank(profile, parts[i], PT_TASK_CAPTURE);
    if (ok)
        return profile;
    pt_profile_free(profile);
    return NULL;
}

static void free_thumbnails(struct pt_profile *profile)
{
    PT_EACH (thumbnail, &profile->thumbnails)
        RELEASE(THUMBNAIL, thumbnail, *thumbnail);
    PT_VEC_FREE(&profile->thumbnails);
}

void pt_profile_free(struct pt_profile *profile)
{
    if (!profile)
        return;
    RELEASE(SETTINGS, settings, profile->settings);
    RELEASE(MACHINE, machine, profile->machine);
    RELEASE(GPU, gpu, profile->gpu);
    RELEASE(CAPTURE, capture, profile->capture);
    for (struct pt_task *task = profile->tasks; task < profile->tasks + PT_TASK_SLOTS; task++) {
        RELEASE(TASK, task, task->status);
        RELEASE(PROGRESS, progress, task->progress);
        pt_strings_free(&task->log);
    }
    PT_EACH (counter, &profile->counters)
        RELEASE(COUNTER, counter, *counter);
    PT_EACH (replay, &profile->replays)
        free_replay(replay);
    PT_EACH (pipeline, &profile->pipelines)
        RELEASE(PIPELINE, pipeline, *pipeline);
    PT_EACH (image, &profile->images)
        RELEASE(IMAGE, image, *image);
    PT_EACH (name, &profile->stage_names)
        RELEASE(STAGE_NAME, stage_name, *name);
    PT_EACH (experiments, &profile->experiments)
        RELEASE(EXPERIMENTS, experiments, *experiments);
    PT_EACH (list, &profile->draw_lists)
        RELEASE(DRAW_LIST, draw_list, *list);
    PT_VEC_FREE(&profile->draw_lists);
    PT_EACH (pass, &profile->pass_loops) {
        pt_sampled_loops_free(&pass->loops);
        free(pass->caveat);
    }
    PT_VEC_FREE(&profile->pass_loops);
    free_thumbnails(profile);
    PT_EACH (held, &profile->launches)
        RELEASE(HELD, held, *held);
    PT_EACH (notice, &profile->notices)
        RELEASE(NOTICE, notice, *notice);
    RELEASE(USAGE, usage, profile->usage);
    PT_VEC_FREE(&profile->launches);
    PT_VEC_FREE(&profile->notices);
    PT_VEC_FREE(&profile->images);
    PT_VEC_FREE(&profile->stage_names);
    PT_VEC_FREE(&profile->pipelines);
    pt_map_free(&profile->pipeline_places, NULL);
    PT_VEC_FREE(&profile->experiments);
    PT_VEC_FREE(&profile->counters);
    PT_VEC_FREE(&profile->replays);
    free_replay(&profile->pending);
    free_works(&profile->works);
    free_works(&profile->pending_works);
    pt_trace_free(&profile->trace);
    free(profile);
}

static void start_task(struct pt_profile *profile, enum pt_task_id id)
{
    size_t kept = 0;
    PT_EACH (replay, &profile->replays) {
        if (replay->task == id)
            free_replay(replay);
        else
            profile->replays.items[kept++] = *replay;
    }
    profile->replays.count = kept;
    profile->current = id;
    if (id == PT_TASK_SCREENSHOT)
        free_thumbnails(profile);
    struct pt_task *task = &profile->tasks[id];
    pt_strings_free(&task->log);
    task->progress.text[0] = '\0';
    task->progress.done = task->progress.total = 0;
}

static bool add_log(pt_strings *log, const char *text)
{
    if (log->count == PT_MAX_LOG_LINES) {
        free(log->items[0]);
        memmove(log->items, log->items + 1, --log->count * sizeof *log->items);
    }
    return pt_strings_add(log, "%s", text);
}

static bool add_counter(struct pt_profile *profile, struct pt_record *record)
{
    PT_EACH (known, &profile->counters) {
        if (strcmp(known->id, record->as.counter.id) == 0) {
            EXCHANGE(*known, record->as.counter);
            return true;
        }
    }
    return MOVE_TO(&profile->counters, record, counter);
}

static bool add_pipeline(struct pt_profile *profile, struct pt_record *record)
{
    const uint32_t number = record->as.pipeline.number;
    if (pt_profile_pipeline(profile, number))
        return true;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the array moves, so the map holds indexes
    void *place = (void *)(profile->pipelines.count + 1);
    return PT_RESERVE(&profile->pipelines, 1) &&
           pt_map_put(&profile->pipeline_places, number + UINT64_C(1), place) &&
           MOVE_TO(&profile->pipelines, record, pipeline);
}

static bool add_experiments(struct pt_profile *profile, struct pt_record *record)
{
    PT_EACH (known, &profile->experiments) {
        if (known->work == record->as.experiments.work) {
            EXCHANGE(*known, record->as.experiments);
            return true;
        }
    }
    return MOVE_TO(&profile->experiments, record, experiments);
}

static struct pt_draw_list *find_draws(const struct pt_profile *profile, size_t work)
{
    PT_EACH (list, &profile->draw_lists)
        if (list->work == work)
            return list;
    return NULL;
}

static bool add_draws(struct pt_profile *profile, struct pt_record *record, struct pt_error *err)
{
    struct pt_draw_list *piece = &record->as.draw_list, *list = find_draws(profile, piece->work);
    if (!piece->draws.count || (piece->first && (!list || list->draws.count != piece->first)))
        return PT_FAIL(err, "a list of draws lacks a piece");
    if (!list)
        return MOVE_TO(&profile->draw_lists, record, draw_list) || PT_FAIL_MEMORY(err);
    if (piece->first == 0) {
        EXCHANGE(*list, *piece);
        return true;
    }
    if (!PT_RESERVE(&list->draws, piece->draws.count))
        return PT_FAIL_MEMORY(err);
    PT_EACH (draw, &piece->draws)
        list->draws.items[list->draws.count++] = *draw;
    piece->draws.count = 0;
    if (*piece->absent_because)
        EXCHANGE(list->absent_because, piece->absent_because);
    return true;
}

static struct pt_pass_loops *find_pass_loops(const struct pt_profile *profile, size_t work)
{
    PT_EACH (pass, &profile->pass_loops)
        if (pass->work == work)
            return pass;
    return NULL;
}

static bool add_pass_loop(struct pt_profile *profile, struct pt_pass_loop *more)
{
    struct pt_pass_loops *pass = find_pass_loops(profile, more->work);
    if (!pass && !PT_APPEND(&profile->pass_loops, (struct pt_pass_loops){.work = more->work}))
        return false;
    pass = pass ? pass : PT_LAST(&profile->pass_loops);
    if (more->is_first || !pass->caveat) {
        pt_sampled_loops_free(&pass->loops);
        EXCHANGE(pass->caveat, more->caveat);
    }
    if (!PT_APPEND(&pass->loops, more->loop))
        return false;
    more->loop = (struct pt_sampled_loop){0};
    return true;
}

static bool add_thumbnail(struct pt_profile *profile, struct pt_record *record,
                          struct pt_error *err)
{
    const struct pt_stage_picture *thumbnail = &record->as.thumbnail;
    if (thumbnail->rgb.count != (size_t)3 * thumbnail->of.columns * thumbnail->of.rows)
        return PT_FAIL(err, "a thumbnail's pixels do not match its size");
    return MOVE_TO(&profile->thumbnails, record, thumbnail) || PT_FAIL_MEMORY(err);
}

static bool works_hold_together(const pt_works *works)
{
    PT_EACH (work, works)
        if (work->segment >= works->count)
            return false;
    return works->count == 0 || works->items[0].kind == PT_WORK_SUBMIT;
}

static bool stamps_hold_together(const struct pt_replay *replay)
{
    uint64_t loops = replay->job.loops;
    if (replay->stamps.count == 0)
        return true;
    if (replay->stamps.count != loops * replay->outcome.segments)
        return false;
    for (size_t i = 0; i < replay->stamps.count; i++) {
        const struct pt_stamps *stamps = &replay->stamps.items[i];
        if (stamps->segment != i / loops || stamps->loop != i % loops ||
            stamps->start_ns.count != stamps->end_ns.count ||
            (uint64_t)stamps->first_work + stamps->start_ns.count > replay->outcome.works)
            return false;
    }
    return true;
}

static bool replay_holds_together(const struct pt_replay *replay)
{
    const struct pt_picture *picture = &replay->picture;
    PT_EACH (counts, &replay->counts)
        if ((uint64_t)counts->first_work + counts->values.count > replay->outcome.works)
            return false;
    return replay->outcome.evidence && stamps_hold_together(replay) &&
           (replay->rgb.count == 0 ||
            replay->rgb.count == (size_t)3 * picture->width * picture->height);
}

static bool end_replay(struct pt_profile *profile, uint64_t wall_ns, struct pt_error *err)
{
    struct pt_replay *replay = &profile->pending;
    if (!replay_holds_together(replay) || !works_hold_together(&profile->pending_works))
        return PT_FAIL(err, "the records of a replay contradict each other");
    if (profile->replays.count == 0)
        EXCHANGE(profile->works, profile->pending_works);
    if (replay->outcome.works != profile->works.count)
        return PT_FAIL(err, "one replay found %u submits and stages, and another %zu",
                       replay->outcome.works, profile->works.count);
    replay->task = profile->current;
    replay->launch = (uint32_t)profile->launches.count;
    replay->wall_ns = wall_ns;
    profile->in_replay = false;
    if (!PT_APPEND(&profile->replays, *replay))
        return PT_FAIL_MEMORY(err);
    *replay = (struct pt_replay){0};
    free_works(&profile->pending_works);
    return true;
}

/* False when out of memory. */
static bool take(struct pt_profile *profile, struct pt_record *record)
{
    struct pt_replay *replay = &profile->pending;
    switch (record->type) {
    case PT_RECORD_SETTINGS:
        EXCHANGE(profile->settings, record->as.settings);
        profile->trace.budget_ns = profile->settings.budget_ns;
        profile->trace.main_window = profile->settings.target.window;
        return true;
    case PT_RECORD_MACHINE:
        EXCHANGE(profile->machine, record->as.machine);
        return true;
    case PT_RECORD_GPU:
        EXCHANGE(profile->gpu, record->as.gpu);
        return true;
    case PT_RECORD_CAPTURE:
        EXCHANGE(profile->capture, record->as.capture);
        return true;
    case PT_RECORD_CALIBRATION:
        profile->calibration = record->as.calibration;
        return true;
    case PT_RECORD_HELD:
        profile->in_replay = false;
        return MOVE_TO(&profile->launches, record, held);
    case PT_RECORD_TASK:
        profile->in_replay = false;
        pt_text_clean_lines(record->as.task.message);
        if (record->as.task.state == PT_TASK_RUNNING)
            start_task(profile, record->as.task.task);
        struct pt_task *task = &profile->tasks[record->as.task.task];
        EXCHANGE(task->status, record->as.task);
        return true;
    case PT_RECORD_PROGRESS:
        EXCHANGE(profile->tasks[profile->current].progress, record->as.progress);
        return true;
    case PT_RECORD_LOG:
        return add_log(&profile->tasks[profile->current].log, record->as.log.text);
    case PT_RECORD_COUNTER:
        return add_counter(profile, record);
    case PT_RECORD_PIPELINE:
        return add_pipeline(profile, record);
    case PT_RECORD_IMAGE: /* each launch describes them again */
        return record->as.image.number != profile->images.count + 1 ||
               MOVE_TO(&profile->images, record, image);
    case PT_RECORD_STAGE_NAME:
        return MOVE_TO(&profile->stage_names, record, stage_name);
    case PT_RECORD_USAGE:
        EXCHANGE(profile->usage, record->as.usage);
        return true;
    case PT_RECORD_EXPERIMENTS:
        return add_experiments(profile, record);
    case PT_RECORD_JOB:
        profile->in_replay = true;
        free_replay(replay);
        free_works(&profile->pending_works);
        EXCHANGE(replay->job, record->as.job);
        return true;
    case PT_RECORD_OUTCOME:
        EXCHANGE(replay->outcome, record->as.outcome);
        return true;
    case PT_RECORD_PICTURE:
        replay->picture = record->as.picture;
        return true;
    case PT_RECORD_PIXELS:
        return pt_bytes_append(&replay->rgb, record->as.pixels.rgb.items,
                               record->as.pixels.rgb.count);
    case PT_RECORD_WORK:
        return MOVE_TO(&profile->pending_works, record, work);
    case PT_RECORD_STAMPS:
        return MOVE_TO(&replay->stamps, record, stamps);
    case PT_RECORD_COUNTS:
        return MOVE_TO(&replay->counts, record, counts);
    case PT_RECORD_SAMPLED_LOOP:
        return MOVE_TO(&replay->sampled_loops, record, sampled_loop);
    case PT_RECORD_PASS_LOOP:
        return add_pass_loop(profile, &record->as.pass_loop);
    case PT_RECORD_NOTICE:
        return profile->in_replay ? MOVE_TO(&replay->notices, record, notice)
                                  : MOVE_TO(&profile->notices, record, notice);
    default:
        return true;
    }
}

static void clean_and_cut(char *text)
{
    text[strnlen(text, PT_MAX_TEXT_BYTES)] = '\0';
    pt_text_clean(text);
}

bool pt_profile_add(struct pt_profile *profile, struct pt_record *record, struct pt_error *err)
{
    pt_record_edit_text(record, clean_and_cut);
    bool ok = pt_limits_admit(profile, record, err);
    if (ok && pt_record_is_of_recording(record->type))
        ok = pt_trace_add(&profile->trace, record, err);
    else if (ok && record->type == PT_RECORD_REPLAY_END)
        ok = end_replay(profile, record->as.replay_end.wall_ns, err);
    else if (ok && record->type == PT_RECORD_DRAW_LIST)
        ok = add_draws(profile, record, err);
    else if (ok && record->type == PT_RECORD_THUMBNAIL)
        ok = add_thumbnail(profile, record, err);
    else if (ok)
        ok = take(profile, record) || PT_FAIL_MEMORY(err);
    pt_record_free(record);
    return ok;
}

bool pt_record_is_of_replay(enum pt_record_type type)
{
    return type == PT_RECORD_JOB || (type >= PT_RECORD_WORK && type <= PT_RECORD_OUTCOME);
}

bool pt_profile_complete(const struct pt_profile *profile)
{
    for (size_t i = 0; i < (profile->settings.kind == PT_KIND_FRAME ? PT_TASK_COUNT : 1); i++)
        if (profile->tasks[i].status.state != PT_TASK_DONE)
            return false;
    return !profile->cut_off;
}

bool pt_profile_is_of_app(const struct pt_profile *profile)
{
    return profile->launches.count && profile->launches.items->source == PT_SOURCE_APP;
}

uint64_t pt_profile_sampling_period_ns(const struct pt_profile *profile)
{
    PT_EACH (replay, &profile->replays)
        if (replay->task == PT_TASK_COUNTERS && !replay->outcome.hardware_counters)
            return replay->outcome.sampling_period_ns;
    return 0;
}

bool pt_profile_has_sampled_counters(const struct pt_profile *profile)
{
    PT_EACH (counter, &profile->counters)
        if (counter->sampling)
            return true;
    return false;
}

uint32_t pt_profile_frame(const struct pt_profile *profile)
{
    return pt_profile_is_of_app(profile) ? profile->launches.items->frame : profile->capture.frame;
}

struct pt_submits pt_profile_submits(const struct pt_profile *profile)
{
    return pt_profile_is_of_app(profile) ? profile->launches.items->submits
                                         : profile->capture.submits;
}

const struct pt_held *pt_profile_launch(const struct pt_profile *profile,
                                        const struct pt_replay *replay)
{
    return replay->launch ? &profile->launches.items[replay->launch - 1] : NULL;
}

bool pt_work_uses(const struct pt_work *work, const struct pt_pipeline *pipeline)
{
    PT_EACH (number, &work->pipelines)
        if (*number == pipeline->number)
            return true;
    return false;
}

const struct pt_pipeline *pt_profile_pipeline(const struct pt_profile *profile, uint32_t number)
{
    size_t place = (size_t)pt_map_get(&profile->pipeline_places, number + UINT64_C(1));
    return place ? &profile->pipelines.items[place - 1] : NULL;
}

const struct pt_image_info *pt_profile_image(const struct pt_profile *profile, uint32_t number)
{
    return number && number <= profile->images.count ? &profile->images.items[number - 1] : NULL;
}

const struct pt_shader *pt_profile_shader(const struct pt_profile *profile, const char *id)
{
    PT_EACH (pipeline, &profile->pipelines)
        PT_EACH (shader, &pipeline->shaders)
            if (strcasecmp(shader->id, id) == 0)
                return shader;
    return NULL;
}

const struct pt_experiments *pt_profile_experiments(const struct pt_profile *profile,
                                                    const struct pt_work *work)
{
    PT_EACH (experiments, &profile->experiments)
        if (experiments->work == (size_t)(work - profile->works.items))
            return experiments;
    return NULL;
}

const struct pt_draw_list *pt_profile_draws(const struct pt_profile *profile,
                                            const struct pt_work *work)
{
    return find_draws(profile, (size_t)(work - profile->works.items));
}

const struct pt_pass_loops *pt_profile_pass_loops(const struct pt_profile *profile,
                                                  const struct pt_work *work)
{
    return find_pass_loops(profile, (size_t)(work - profile->works.items));
}

const struct pt_stage_picture *pt_profile_thumbnail(const struct pt_profile *profile,
                                                    const struct pt_work *work, uint32_t place)
{
    PT_EACH (thumbnail, &profile->thumbnails)
        if (thumbnail->of.work == (size_t)(work - profile->works.items) &&
            thumbnail->of.place == place)
            return thumbnail;
    return NULL;
}

const struct pt_stage_picture *pt_profile_first_thumbnail(const struct pt_profile *profile,
                                                          const struct pt_work *work)
{
    PT_EACH (thumbnail, &profile->thumbnails)
        if (thumbnail->of.work == (size_t)(work - profile->works.items) && thumbnail->rgb.count)
            return thumbnail;
    return pt_profile_thumbnail(profile, work, 0);
}

const struct pt_replay *pt_profile_screenshot(const struct pt_profile *profile)
{
    PT_EACH (replay, &profile->replays)
        if (replay->rgb.count > 0)
            return replay;
    return NULL;
}
