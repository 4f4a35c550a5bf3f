#include "agent/android/sampling.h"

#include "agent/android/adb/io.h"
#include "agent/android/tracing.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "android/gpu_trace.h"

#include <string.h>

enum {
    STARTING_MS = 500, /* perfetto returns before its sources have started */
    POLL_MS = 50,
};

/* What the phone offers, until its changes are taken back. */
static struct {
    bool is_known;
    unsigned undo_round;
    uint32_t pid; /* that was held then; some sources live in it */
    struct pt_sources sources;
    const char *why_not;
} offer;

static struct {
    uint32_t pid;
    const struct pt_job *sampled; /* the list's first such job; or NULL */
    struct pt_frame_counters counters;
    const char *blind_because; /* why there are no render stages; or NULL */
    bool is_tracing, is_lost;
    struct pt_error failure; /* of the trace */
    struct pt_reader held_back;
    struct pt_gpu_trace *trace; /* once it has been read */
    /* Of the job whose records are being sent: */
    bool is_timed;
    const char *unchecked_because;
} list;

static bool find_offer(struct pt_error *err)
{
    if (!offer.is_known || offer.undo_round != pt_undo_round() || offer.pid != list.pid) {
        pt_sources_free(&offer.sources);
        offer.is_known = pt_tracing_find_sources(&offer.sources, &offer.why_not, err);
        offer.undo_round = pt_undo_round();
        offer.pid = list.pid;
    }
    return offer.is_known;
}

static bool start_trace(bool is_timed, struct pt_error *err)
{
    const struct pt_job *sampled = offer.sources.counters ? list.sampled : NULL;
    struct pt_loop_sources wanted = {.with_stages = !list.blind_because && (is_timed || sampled)};
    pt_bytes config = {0};
    bool ok = !sampled ||
              pt_frame_counters_choose(&list.counters, offer.sources.counters, &sampled->counters);
    PT_EACH (each, &list.counters.all)
        if (sampled && pt_driver_counter_is_in(each, sampled->round))
            ok = ok && PT_APPEND(&wanted.counters, each->number);
    wanted.period_ns = sampled ? sampled->period_ns : 0;
    ok =
        (ok && pt_sources_configure_loops(&offer.sources, &wanted, &config)) || PT_FAIL_MEMORY(err);
    list.is_tracing = ok && config.count && (ok = pt_tracing_start(&config, err));
    PT_VEC_FREE(&wanted.counters);
    PT_VEC_FREE(&config);
    return ok && (!list.is_tracing || pt_adb_sleep(STARTING_MS, err));
}

/* It becomes the end of a warning's sentence. */
static void note_failure(const struct pt_error *err)
{
    list.failure = *err;
    for (size_t end = strlen(err->message); end && strchr(". \n", err->message[end - 1]); end--)
        list.failure.message[end - 1] = '\0';
}

static void begin(const pt_jobs *jobs, uint32_t pid)
{
    bool is_timed = false, counts = false;
    struct pt_error err;
    memset(&list, 0, sizeof list);
    list.pid = pid;
    PT_EACH (job, jobs) {
        is_timed |= job->mode == PT_MODE_TIMING && job->loops;
        counts |= job->mode == PT_MODE_STATISTICS;
        list.sampled = !list.sampled && job->mode == PT_MODE_SAMPLED ? job : list.sampled;
    }
    if (!is_timed && !counts && !list.sampled)
        return;
    const bool found = find_offer(&err);
    list.blind_because = pt_sources_why_blind(&offer.sources, pid);
    if (!found || !start_trace(is_timed, &err))
        note_failure(&err);
}

static void send_outcome(struct pt_outcome outcome)
{
    const Pb__CounterList *counters = offer.is_known ? offer.sources.counters : NULL;
    char *failure = *list.failure.message ? list.failure.message : NULL;
    outcome.sampling_period_ns = counters ? pt_sources_period_ns(counters, 0) : 0;
    outcome.counter_rounds = failure ? 0 : list.counters.rounds;
    outcome.unsampled_because = failure ? failure : counters ? "" : (char *)offer.why_not;
    if (list.is_timed && (!*outcome.evidence || *outcome.unchecked_because)) {
        const char *because = list.blind_because ? list.blind_because : list.unchecked_because;
        outcome.unchecked_because = failure ? failure : (char *)because;
        outcome.evidence = outcome.unchecked_because ? "" : "render stages";
    }
    pt_channel_send(PT_RECORD(OUTCOME, .outcome = outcome));
}

static void send_stamps(struct pt_stamps stamps)
{
    const struct pt_other_apps others =
        pt_gpu_trace_other_apps(list.trace, stamps.began_ns, stamps.wall_ns);
    if (others.unchecked_because)
        list.unchecked_because = others.unchecked_because;
    if (others.share > stamps.contention_share) {
        stamps.contention_share = others.share;
        stamps.other_program = (char *)others.name;
    }
    pt_channel_send(PT_RECORD(STAMPS, .stamps = stamps));
}

static void send_loop(struct pt_sampled_loop loop)
{
    loop.readings = (pt_readings_list){0};
    list.is_lost |= !pt_gpu_trace_fill(list.trace, &list.counters, list.sampled->round, &loop);
    pt_channel_send(PT_RECORD(SAMPLED_LOOP, .sampled_loop = loop));
    pt_record_free(PT_RECORD(SAMPLED_LOOP, .sampled_loop = loop));
}

static void send_job(const struct pt_record *record)
{
    list.is_timed = record->as.job.mode == PT_MODE_TIMING && record->as.job.loops;
    list.unchecked_because = NULL;
    pt_channel_send(record);
    PT_EACH (each, &list.counters.all)
        if (record->as.job.mode == PT_MODE_SAMPLED && record->as.job.round == 0 &&
            (each->is_chosen || each->rounds))
            pt_channel_send(PT_RECORD(COUNTER, .counter = each->counter));
}

static void pass_on(const struct pt_record *record)
{
    if (record->type == PT_RECORD_JOB)
        send_job(record);
    else if (record->type == PT_RECORD_OUTCOME)
        send_outcome(record->as.outcome);
    else if (record->type == PT_RECORD_STAMPS && list.trace)
        send_stamps(record->as.stamps);
    else if (record->type == PT_RECORD_SAMPLED_LOOP && list.trace && list.sampled)
        send_loop(record->as.sampled_loop);
    else
        pt_channel_send(record);
}

static void take(const struct pt_record *record)
{
    if (list.is_tracing)
        list.is_lost |= !pt_pack_record(&list.held_back.bytes, record);
    else
        pass_on(record);
}

static bool pause_briefly(void *context, struct pt_error *err)
{
    (void)context;
    return pt_adb_sleep(POLL_MS, err);
}

static bool end_trace(struct pt_error *err)
{
    bool runs = false;
    /* After a cancel only the second of these works, and the trace must end all the same. */
    const bool knows = pt_tracing_runs(&runs, err);
    if (!pt_tracing_stop(err) || !knows)
        return false;
    if (!runs)
        return PT_FAIL(err,
                       "perfetto ended before the loops did; `adb logcat -s perfetto` says why");
    return pt_tracing_await_end(pause_briefly, NULL, err);
}

static struct pt_gpu_trace *read_trace(struct pt_error *err)
{
    struct pt_gpu_trace *trace = pt_gpu_trace_new(offer.sources.counters, list.pid);
    uint64_t bytes;
    if (end_trace(err) && (trace || PT_FAIL_MEMORY(err)) &&
        pt_tracing_fetch(pt_gpu_trace_reader(trace), &bytes, err) &&
        pt_gpu_trace_finish(trace, err))
        return trace;
    pt_gpu_trace_free(trace);
    return NULL;
}

static bool end(struct pt_error *err)
{
    struct pt_record record;
    struct pt_error failure;
    if (list.is_tracing && !(list.trace = read_trace(&failure)))
        note_failure(&failure);
    enum pt_read read;
    while ((read = pt_reader_next_record(&list.held_back, &record, err)) == PT_READ_MESSAGE) {
        pass_on(&record);
        pt_record_free(&record);
    }
    const bool ok = read != PT_READ_ERROR && (!list.is_lost || PT_FAIL_MEMORY(err));
    pt_reader_free(&list.held_back);
    pt_gpu_trace_free(list.trace);
    pt_frame_counters_free(&list.counters);
    memset(&list, 0, sizeof list);
    return ok;
}

const struct pt_job_observer pt_phone_sampling = {.begin = begin, .take = take, .end = end};
