#include "agent/layer/layer.h"

#include "agent/layer/platform.h"
#include "base/clock.h"
#include "base/file.h"
#include "wire/rpc.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_once_t started = PTHREAD_ONCE_INIT;
static struct pt_job job;
static int output = -1;
static pt_bytes unsent;
static uint64_t flushed_ns;
static bool stopped;

static bool is_chosen_process(void)
{
    struct pt_path program;
    return !*job.process || strcmp(pt_platform_program_name(), job.process) == 0 ||
           (realpath("/proc/self/exe", program.text) &&
            strcmp(pt_path_base(program.text), job.process) == 0);
}

/* GFXReconstruct 0.9.18 captures every process that inherits its settings, all to one file. So each
 * process puts in its own: the loader opens all the layers before any reads its settings. The agent
 * has set each variable already, so the list that other threads may be reading does not move. */
static void set_own_variables(bool chosen)
{
    PT_EACH (variable, chosen ? &job.chosen : &job.others)
        putenv(*variable);
    if (*job.captures)
        setenv("GFXRECON_CAPTURE_FILE", pt_path_of("%s/%d.gfxr", job.captures, getpid()).text, 1);
}

static void read_job(void)
{
    const struct pt_path path = pt_platform_job_path();
    struct pt_error unused; /* the agent notices that the layer never reports */
    struct pt_reader reader = {0};
    struct pt_record record;
    pt_bytes file = {0};
    if (pt_file_read(path.text, PT_RPC_MAX_BYTES, &file, &unused) &&
        pt_reader_feed(&reader, file.items, file.count, &unused) &&
        pt_reader_next_record(&reader, &record, &unused) == PT_READ_MESSAGE &&
        record.type == PT_RECORD_JOB) {
        job = record.as.job;
        bool chosen = is_chosen_process();
        job.live &= chosen;
        set_own_variables(chosen);
        /* Opening a FIFO that nobody reads must fail, not wait. */
        if (chosen)
            output = open(job.records, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC);
        /* While the app is followed, a stalled reader costs records, and never frames. */
        if (output >= 0 && !job.live)
            fcntl(output, F_SETFL, O_APPEND);
    }
    pt_reader_free(&reader);
    PT_VEC_FREE(&file);
}

const struct pt_job *pt_layer_job(void)
{
    pthread_once(&started, read_job);
    return &job;
}

bool pt_layer_lock(void)
{
    return pthread_mutex_lock(&lock) == 0;
}

bool pt_layer_try_lock(void)
{
    return pthread_mutex_trylock(&lock) == 0;
}

void pt_layer_unlock(const bool *held)
{
    if (*held)
        pthread_mutex_unlock(&lock);
}

bool pt_layer_reports(void)
{
    PT_LOCKED;
    return output >= 0;
}

bool pt_layer_flush(void)
{
    PT_LOCKED;
    bool sent = output >= 0 && pt_write_all(output, unsent.items, unsent.count);
    if (!sent && errno != EAGAIN)
        pt_close(&output);
    unsent.count = 0;
    flushed_ns = pt_now_ns();
    return sent;
}

void pt_layer_send(const struct pt_record *record)
{
    const size_t most_bytes = (size_t)16 << 20;
    PT_LOCKED;
    if (!pt_pack_record(&unsent, record))
        stopped = true;
    if (unsent.count > most_bytes)
        pt_layer_flush();
}

void pt_layer_pulse(void)
{
    PT_LOCKED;
    /* Half, so that even the shortest watchdog hears of every step that it allows. */
    if (pt_now_ns() - flushed_ns < PT_SECOND / 2)
        return;
    pt_layer_send(PT_RECORD(PULSE, .pulse = {0}));
    pt_layer_flush();
}

void pt_layer_notice(enum pt_notice_kind kind, const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    pt_layer_send(PT_RECORD(NOTICE, .notice = {kind, text}));
}

bool pt_layer_fail(const char *reason)
{
    PT_LOCKED;
    if (!stopped)
        pt_layer_notice(PT_NOTICE_FAILURE, "%s", reason);
    stopped = true;
    pt_layer_flush();
    return false;
}

void pt_layer_rerun(uint32_t recording)
{
    PT_LOCKED;
    stopped = true;
    pt_layer_send(PT_RECORD(RERUN, .rerun = {recording}));
    pt_layer_flush();
}

bool pt_layer_stopped(void)
{
    PT_LOCKED;
    return stopped;
}

bool pt_layer_check(VkResult result, const char *call)
{
    if (result == VK_SUCCESS)
        return true;
    const char *dot = strstr(call, "vk.");
    const char *name = dot ? dot + 3 : call;
    char reason[160];
    snprintf(reason, sizeof reason, "%s%.*s failed with VkResult %d%s", dot ? "vk" : "",
             (int)strcspn(name, "("), name, result,
             result == VK_ERROR_DEVICE_LOST ? " (device lost)" : "");
    return pt_layer_fail(reason);
}

const void *pt_chain_find(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

VkResult pt_enumerate(const void *items, size_t count, size_t size, uint32_t *out_count, void *out)
{
    *out_count = (uint32_t)(out ? PT_MIN(*out_count, count) : count);
    if (out && *out_count > 0)
        memcpy(out, items, *out_count * size);
    return *out_count < count ? VK_INCOMPLETE : VK_SUCCESS;
}
