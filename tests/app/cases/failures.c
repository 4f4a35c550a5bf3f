/* Apps from which a profiler cannot get the frame that it wants. */
#include <signal.h>
#include <sys/resource.h>
#include <time.h>

#include "tests/app/cases/cases.h"

enum {
    CRASH_FRAME = 5
};

static VkCommandBuffer record_draw(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    return cmd;
}

/* Submits pass "Draw" 3 and waits for it, about 100 times a second. There is no "Show". */
static void never_presents(struct app *app)
{
    VkCommandBuffer cmd = queues_end(record_draw(app));
    submit_batch(app, &(struct submit){.buffers = {cmd}, .fence = app->frame_fence});
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

/* Presents four frames of pass "Draw" 3, and dies of SIGSEGV at the start of the fifth. */
static void crash(struct app *app)
{
    if (app->frame == CRASH_FRAME) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGSEGV, SIG_DFL); /* a capture layer's handler may swallow a raised signal */
        raise(SIGSEGV);
    }
    submit_last(app, record_draw(app));
}

const struct app_case failure_cases[] = {
    {.name = "never-presents", .frame = never_presents, .never_presents = true},
    {.name = "crash", .frame = crash},
    {0},
};
