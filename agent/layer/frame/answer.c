#include "agent/layer/frame/answer.h"

#include "agent/layer/frame/agent.h"
#include "agent/layer/measure/executables.h"
#include "base/clock.h"

/* What a job has given so far. */
struct answer {
    struct pt_measured_frame *frame;
    const struct pt_job *job;
    struct pt_outcome outcome;
    struct pt_contention contention;
    bool has_counters;
};

static void add_job(const struct pt_job *job)
{
    struct pt_job bare = *job;
    struct pt_replacement ids[job->replacements.count + 1];
    for (size_t i = 0; i < job->replacements.count; i++)
        ids[i] = (struct pt_replacement){.id = job->replacements.items[i].id};
    bare.replacements.items = ids;
    pt_agent_add(PT_RECORD(JOB, .job = bare));
}

static bool check_replacements(const struct answer *answer)
{
    PT_EACH (replacement, &answer->job->replacements) {
        const struct pt_module *module = pt_module_find(replacement->id);
        if (!module || module->used_in != answer->frame->inventory.serial)
            return pt_fail(
                "the frame uses no shader with the id %s; `passtime shaders` lists the ids",
                replacement->id);
        if (module->is_object)
            return pt_fail("the app uses %s as a shader object, which passtime cannot replace",
                           replacement->id);
    }
    return true;
}

static bool add_executables(const struct answer *answer)
{
    const struct pt_measured_frame *frame = answer->frame;
    const struct pt_vk_device *device = NULL;
    pt_bytes records = {0};
    bool ok = true;
    PT_EACH (each, &frame->segments)
        device = (*each)->segment.device ? (*each)->segment.device : device;
    PT_EACH (number, &answer->job->executables) {
        const struct pt_numbered pipeline = {frame->inventory.serial, *number};
        records.count = 0;
        ok = ok && (!pt_agent_has_news() || pt_fail("the job was interrupted")) &&
             PT_ALLOCATED(pt_executables_pack(device, pipeline, answer->job, &records));
        pt_agent_add_packed(&records);
    }
    PT_VEC_FREE(&records);
    return ok;
}

static void add_description(const struct answer *answer)
{
    const struct pt_measured_frame *frame = answer->frame;
    const struct pt_job *job = answer->job;
    PT_EACH (each, &frame->segments) {
        const struct pt_segment *segment = &(*each)->segment;
        uint32_t number = segment->first_work;
        PT_EACH (known, &segment->works) {
            if (job->describe)
                pt_agent_add(PT_RECORD(WORK, .work = known->work));
            if (number++ == job->work && job->experiment == PT_EXPERIMENT_SURVEY)
                PT_EACH (run, &known->runs)
                    pt_agent_add(PT_RECORD(DRAWS, .draws = *run));
        }
    }
    if (job->describe) {
        pt_agent_add_packed(&frame->inventory.object_records);
        pt_agent_add(PT_RECORD(USAGE, .usage = frame->inventory.usage));
    }
    PT_EACH (id, &job->shaders) {
        const struct pt_module *module = pt_module_find(*id);
        if (module)
            pt_agent_add(
                PT_RECORD(CODE, .code = {*id, {(uint8_t *)module->code, module->size, 0}}));
    }
}

static void add_picture(const struct pt_screenshot *shot, enum pt_picture_mode wish)
{
    /* So many pixels in a record keep the agent's memory small. */
    const size_t step = 16384 * shot->texel_bytes, size = shot->pixels.count;
    if (wish && size)
        pt_agent_add(PT_RECORD(PICTURE, .picture = shot->picture));
    for (size_t at = 0; wish == PT_PICTURE_PIXELS && at < size; at += step) {
        const pt_bytes piece = {shot->pixels.items + at, PT_MIN(step, size - at), 0};
        pt_agent_add(PT_RECORD(RAW_PIXELS, .raw_pixels = {(char *)shot->format, piece}));
    }
}

/* The first segment to have a clock or a warm-up stands for all, but for the clock's range. */
static void add_pacing(struct pt_outcome *outcome, const struct pt_outcome *of_segment, bool is_new)
{
    if (of_segment->clock_mhz > 0) {
        const bool is_first = !(outcome->clock_mhz > 0);
        outcome->clock_mhz = is_first ? of_segment->clock_mhz : outcome->clock_mhz;
        outcome->clock_low_mhz = is_first
                                     ? of_segment->clock_low_mhz
                                     : PT_MIN(outcome->clock_low_mhz, of_segment->clock_low_mhz);
        outcome->clock_high_mhz = PT_MAX(outcome->clock_high_mhz, of_segment->clock_high_mhz);
        outcome->clock_top_mhz = of_segment->clock_top_mhz;
        outcome->clock_source = of_segment->clock_source;
    }
    outcome->warmup_unsettled |= of_segment->warmup_unsettled;
    outcome->paced_ns += of_segment->paced_ns;
    outcome->filled_ns += of_segment->filled_ns;
    const size_t windows =
        is_new && !outcome->warmup_speeds.count ? of_segment->warmup_speeds.count : 0;
    if (!PT_RESERVE(&outcome->warmup_speeds, windows) ||
        !PT_RESERVE(&outcome->warmup_ends_ns, windows))
        return;
    for (size_t i = 0; i < windows; i++) {
        outcome->warmup_speeds.items[outcome->warmup_speeds.count++] =
            of_segment->warmup_speeds.items[i];
        outcome->warmup_ends_ns.items[outcome->warmup_ends_ns.count++] =
            of_segment->warmup_ends_ns.items[i];
    }
}

static void add_loops(struct answer *answer, const struct pt_portion *portion)
{
    const struct pt_run *run = portion->run;
    const size_t each = run->records.count / PT_MAX(run->loops, 1);
    if (!answer->has_counters)
        pt_agent_add_packed(&run->counter_records);
    answer->has_counters |= run->counter_records.count > 0;
    for (size_t i = 0; i < portion->count * each; i++) {
        struct pt_record record = run->records.items[portion->first * each + i];
        if (record.type == PT_RECORD_STAMPS)
            record.as.stamps.loop = (uint32_t)i;
        else if (record.type == PT_RECORD_COUNTS)
            record.as.counts.original = answer->job->loops == 0;
        pt_agent_add(&record);
    }
    pt_agent_add_packed(&run->last_records);
    struct pt_outcome *outcome = &answer->outcome;
    outcome->alone |= run->outcome.alone;
    outcome->warmup_ns += portion->first == 0 ? run->outcome.warmup_ns : 0;
    add_pacing(outcome, &run->outcome, portion->first == 0);
    outcome->evidence = run->evidence ? (char *)run->evidence : outcome->evidence;
    if (run->unchecked_because)
        outcome->unchecked_because = (char *)run->unchecked_because;
    answer->contention =
        run->contention.share > answer->contention.share ? run->contention : answer->contention;
}

static bool add_segment(struct answer *answer, struct pt_segment *segment,
                        struct pt_portion portion, bool gives_picture)
{
    struct pt_run fresh = {0};
    bool ok = !portion.failure || pt_fail("%s", portion.failure);
    if (portion.kind == PT_PORTION_TO_RUN) {
        ok = pt_job_run(segment, answer->job, pt_agent_has_news, &fresh);
        portion = (struct pt_portion){PT_PORTION_MEASURED, &fresh, .count = fresh.loops};
    }
    if (ok && portion.kind == PT_PORTION_MEASURED) {
        add_loops(answer, &portion);
        if (gives_picture)
            add_picture(&portion.run->screenshot, answer->job->picture);
    }
    answer->outcome.hardware_counters |= segment->offers_counters;
    pt_run_free(&fresh);
    return ok;
}

static bool answer_job(struct pt_measured_frame *frame, const struct pt_job *job,
                       const struct pt_portion *portions)
{
    const uint64_t start_ns = pt_now_ns();
    struct answer answer = {
        frame, job, .outcome = {frame->inventory.works, .segments = frame->inventory.segments}};
    size_t with_picture = SIZE_MAX;
    /* The host would hold that hash against the first frame's picture, and take it for drift. */
    const bool misleads =
        frame->is_later && job->mode == PT_MODE_TIMING && job->picture == PT_PICTURE_HASH;
    for (size_t i = 0; !misleads && i < frame->segments.count; i++)
        with_picture = frame->segments.items[i]->segment.has_picture ? i : with_picture;
    add_job(job);
    pt_agent_add_packed(&frame->about);
    add_description(&answer);
    bool ok = check_replacements(&answer) && add_executables(&answer);
    for (size_t i = 0; ok && i < frame->segments.count; i++)
        ok = add_segment(&answer, &frame->segments.items[i]->segment, portions[i],
                         i == with_picture);
    answer.outcome.contention_share = answer.contention.share;
    answer.outcome.other_program = answer.contention.name;
    if (ok) {
        pt_agent_add(PT_RECORD(OUTCOME, .outcome = answer.outcome));
        pt_agent_add(PT_RECORD(REPLAY_END, .replay_end = {pt_now_ns() - start_ns}));
        pt_agent_flush();
    }
    PT_VEC_FREE(&answer.outcome.warmup_speeds);
    PT_VEC_FREE(&answer.outcome.warmup_ends_ns);
    return ok;
}

bool pt_answer(struct pt_measured_frame *frame, const pt_jobs *jobs)
{
    const size_t segments = frame->segments.count;
    struct pt_portion *portions = calloc(jobs->count * segments + 1, sizeof *portions);
    bool ok = PT_ALLOCATED(portions), can = true;
    for (size_t i = 0; ok && can && i < jobs->count * segments; i++) {
        struct pt_frame_segment *each = frame->segments.items[i % segments];
        portions[i] =
            pt_early_results_take(&each->early_results, &each->segment, &jobs->items[i / segments]);
        can = portions[i].kind != PT_PORTION_MISSING;
    }
    for (size_t i = 0; ok && can && i < jobs->count && !pt_agent_has_news(); i++)
        ok = answer_job(frame, &jobs->items[i], portions + i * segments);
    if (!ok)
        pt_agent_add(PT_RECORD(NOTICE, .notice = {PT_NOTICE_FAILURE, (char *)pt_failure_take()}));
    free(portions);
    return can;
}
