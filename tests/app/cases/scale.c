/* Frames that strain a profiler by their numbers: of passes and draws, or of threads. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/app/cases/cases.h"

enum {
    TARGET_SIDE = 4,
    DRAWS = 20,
    PASSES_A_SUBMIT = 50,

    THREADS = 4,
    THREAD_PASSES = 8,
    MARKER_SUBMITS = 3,
};

static struct kit_image *targets;
static VkCommandBuffer *buffers;

static struct kit_image create_target(struct app *app)
{
    const struct kit_image_config config = {
        .format = app->canvas.format,
        .size = {TARGET_SIDE, TARGET_SIDE},
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    return kit_image_create(&app->gpu, &config);
}

static void setup_crowd(struct app *app)
{
    targets = calloc(app->count / 2 + 1, sizeof *targets);
    buffers = calloc(app->count / PASSES_A_SUBMIT + 1, sizeof *buffers);
    if (!targets || !buffers)
        kit_exit(KIT_FAILED, "out of memory");
    for (uint32_t i = 0; i < app->count; i += 2)
        targets[i / 2] = create_target(app);
    for (uint32_t i = 0; i < app->count; i += PASSES_A_SUBMIT)
        buffers[i / PASSES_A_SUBMIT] =
            kit_commands_allocate(&app->gpu, app->main.pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

/* --count passes of 20 draws, 60 vertices each, in submits of 50 that are labelled "Batch 1" and so
 * on. Each pair has a tiny image of its own, which nothing reads: "Tile 1" and so on clears it, and
 * "Overlay" loads it. Then a pass "Draw" 3. */
static void crowd(struct app *app)
{
    struct app aimed = *app;
    char label[32];
    for (uint32_t first = 0; first < app->count; first += PASSES_A_SUBMIT) {
        VkCommandBuffer cmd = buffers[first / PASSES_A_SUBMIT];
        kit_commands_begin(cmd, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL);
        snprintf(label, sizeof label, "Batch %u", first / PASSES_A_SUBMIT + 1);
        stage_begin(app, cmd, label);
        for (uint32_t i = first; i < first + PASSES_A_SUBMIT && i < app->count; i++) {
            aimed.canvas = targets[i / 2];
            snprintf(label, sizeof label, "Tile %u", i / 2 + 1);
            stage_pass(&aimed, cmd, i % 2 ? "Overlay" : label,
                       &(struct stage_pass){.draws = DRAWS, .load = i % 2, .side = TARGET_SIDE});
        }
        stage_end(app, cmd);
        submit_plain(app, cmd);
    }
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_last(app, cmd);
}

static struct worker {
    struct app *app;
    struct kit_image target;
    VkCommandPool pool;
    VkCommandBuffer cmd;
    VkFence fence;
    pthread_t thread;
} workers[THREADS];

static void setup_threads(struct app *app)
{
    for (struct worker *worker = workers; worker < workers + THREADS; worker++)
        *worker =
            (struct worker){app, create_target(app), kit_pool_create(&app->gpu, app->main.family),
                            .fence = kit_fence_create(&app->gpu)};
}

static void *work(void *argument)
{
    static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
    struct worker *worker = argument;
    struct app aimed = *worker->app;
    char label[32];
    aimed.canvas = worker->target;
    snprintf(label, sizeof label, "Thread %td", worker - workers + 1);
    worker->cmd = kit_commands_allocate(&aimed.gpu, worker->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    kit_commands_begin(worker->cmd, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL);
    for (uint32_t i = 0; i < THREAD_PASSES; i++)
        stage_pass(&aimed, worker->cmd, label,
                   &(struct stage_pass){.draws = 1, .side = TARGET_SIDE});
    const struct submit batch = {.buffers = {queues_end(worker->cmd)}, .fence = worker->fence};
    pthread_mutex_lock(&queue_lock);
    submit_batch(&aimed, &batch);
    pthread_mutex_unlock(&queue_lock);
    kit_fence_finish(&aimed.gpu, worker->fence);
    vkFreeCommandBuffers(aimed.gpu.device, worker->pool, 1, &worker->cmd);
    return NULL;
}

/* With these round its work, the app can take the replayer's place, which has only one thread. */
static void put_marker(const struct app *app)
{
    for (int i = 0; app->frame == 1 && i < MARKER_SUBMITS; i++)
        KIT_CHECK(vkQueueSubmit(app->main.handle, 0, NULL, VK_NULL_HANDLE));
}

/* Four threads at once each allocate, record, submit, wait for and free a buffer of eight passes,
 * "Thread 1" to "Thread 4", of 3 vertices. Then a pass "Draw" 3. */
static void threads(struct app *app)
{
    put_marker(app);
    for (struct worker *worker = workers; worker < workers + THREADS; worker++)
        if (pthread_create(&worker->thread, NULL, work, worker) != 0)
            kit_exit(KIT_FAILED, "cannot start a thread");
    for (struct worker *worker = workers; worker < workers + THREADS; worker++)
        pthread_join(worker->thread, NULL);
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_last(app, cmd);
    put_marker(app);
}

const struct app_case scale_cases[] = {
    {.name = "crowd", .setup = setup_crowd, .frame = crowd, .default_count = 500},
    {.name = "threads", .setup = setup_threads, .frame = threads},
    {0},
};
