/* Submits that wait for each other or for the host, and a host that waits for them. */
#include <time.h>

#include "tests/app/cases/cases.h"

static VkEvent host_event, pair_event;

/* An ended buffer that holds one pass. */
static VkCommandBuffer record_pass(struct app *app, const char *label,
                                   const struct stage_pass *pass)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, label, pass);
    return queues_end(cmd);
}

/* Three submits: passes "First" 3, "Second" 6 and "Third" 9. Only the semaphores order them: a
 * binary one, then a timeline one. */
static void semaphore(struct app *app)
{
    const struct submit_semaphore binary = {app->binary, 0};
    const struct submit_semaphore timeline = {app->timeline, app->frame};
    VkCommandBuffer cmd = record_pass(app, "First", &(struct stage_pass){.draws = 1});
    submit_batch(app, &(struct submit){.buffers = {cmd}, .signal = binary});

    struct stage_pass later = {.draws = 2, .load = true, .unguarded = true};
    cmd = record_pass(app, "Second", &later);
    submit_batch(app, &(struct submit){.buffers = {cmd}, .wait = binary, .signal = timeline});

    later.draws = 3;
    cmd = record_pass(app, "Third", &later);
    submit_batch(app, &(struct submit){.buffers = {cmd}, .wait = timeline, .ends_frame = true});
}

/* Four submits in a chain of semaphores, the first binary and the others timeline: pass "First" 3;
 * dispatch "Second" 128 on another queue; "Transfer" on a transfer-only queue, if there is one;
 * pass "Third" 9. */
static void two_queues(struct app *app)
{
    const VkCommandBufferUsageFlags once = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    const struct submit_semaphore drawn = {app->binary, 0};
    const struct submit_semaphore computed = {app->timeline, 2 * app->frame - 1};
    const struct submit_semaphore copied = {app->timeline, 2 * app->frame};
    VkCommandBuffer cmd = record_pass(app, "First", &(struct stage_pass){.draws = 1});
    submit_batch(app, &(struct submit){.buffers = {cmd}, .signal = drawn});

    cmd = queues_begin_on(app, &app->compute, once);
    stage_dispatch(app, cmd, "Second", &(struct stage_dispatch){.groups = 2, .unguarded = true});
    submit_batch(app, &(struct submit){
                          .queue = &app->compute,
                          .buffers = {queues_end(cmd)},
                          .wait = drawn,
                          .signal = computed,
                      });

    if (app->transfer.handle) {
        const VkBufferCopy written = {.size = sizeof(uint32_t) * 2 * APP_GROUP_SIZE};
        cmd = queues_begin_on(app, &app->transfer, once);
        stage_begin(app, cmd, "Transfer");
        vkCmdCopyBuffer(cmd, app->storage[0].buffer, app->storage[1].buffer, 1, &written);
        stage_end(app, cmd);
        submit_batch(app, &(struct submit){
                              .queue = &app->transfer,
                              .buffers = {queues_end(cmd)},
                              .wait = computed,
                              .signal = copied,
                          });
    }

    const struct stage_pass third = {.draws = 3, .load = true, .unguarded = true};
    submit_batch(app, &(struct submit){
                          .buffers = {record_pass(app, "Third", &third)},
                          .wait = app->transfer.handle ? copied : computed,
                          .ends_frame = true,
                      });
}

static bool is_signalled(const struct app *app, VkFence fence)
{
    VkResult status = vkGetFenceStatus(app->gpu.device, fence);
    kit_check(status, "vkGetFenceStatus");
    return status == VK_SUCCESS;
}

/* Three submits: passes "Costly" 3, "Loads depth" 3 and "After" 6. One poll for the first comes
 * before the second is submitted, too early to succeed, and the rest come after it. "Loads depth"
 * passes 65536 samples, but none if it is repeated without "Costly". */
static void polled_fence(struct app *app)
{
    const struct stage_pass costly = {
        .draws = 1,
        .depth = true,
        .z = 0.75F,
        .fragment_rounds = 2 * STAGE_COSTLY_FRAGMENT_ROUNDS,
    };
    const struct stage_pass nearer = {.draws = 1, .depth = true, .z = 0.5F, .load = true};
    VkCommandBuffer first = record_pass(app, "Costly", &costly);
    VkCommandBuffer second = record_pass(app, "Loads depth", &nearer);

    submit_batch(app, &(struct submit){.buffers = {first}, .fence = app->fence});
    is_signalled(app, app->fence);
    submit_batch(app, &(struct submit){.buffers = {second}});
    while (!is_signalled(app, app->fence))
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    KIT_CHECK(vkResetFences(app->gpu.device, 1, &app->fence));

    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "After", &(struct stage_pass){.draws = 2, .load = true, .side = 128});
    submit_last(app, cmd);
}

/* Two submits: passes "Free" 3 and "Waits for host" 6. The host signals the timeline value that
 * the second needs only once it has seen the first finish. */
static void host_wait(struct app *app)
{
    VkCommandBuffer cmd = record_pass(app, "Free", &(struct stage_pass){.draws = 1});
    submit_batch(app, &(struct submit){.buffers = {cmd}, .fence = app->fence});

    const struct submit_semaphore go = {app->timeline, app->frame};
    cmd = record_pass(app, "Waits for host", &(struct stage_pass){.draws = 2, .load = true});
    submit_batch(app, &(struct submit){.buffers = {cmd}, .wait = go, .ends_frame = true});

    kit_fence_finish(&app->gpu, app->fence);
    const VkSemaphoreSignalInfo signal = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO,
        .semaphore = go.handle,
        .value = go.value,
    };
    KIT_CHECK(vkSignalSemaphore(app->gpu.device, &signal));
}

static VkEvent create_event(struct app *app)
{
    const VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent event;
    KIT_CHECK(vkCreateEvent(app->gpu.device, &info, NULL, &event));
    KIT_OWN(&app->gpu, EVENT, event);
    return event;
}

static void setup_events(struct app *app)
{
    host_event = create_event(app);
    pair_event = create_event(app);
}

/* One submit of two buffers. The first waits for an event that the host has set, holds the pass
 * "After host event" 3, and resets the event, so a bare repeat never ends. The second has the
 * dispatches "Before set" 64 and "After wait" 128, joined by an event that only the host resets. */
static void events(struct app *app)
{
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    KIT_CHECK(vkSetEvent(app->gpu.device, host_event));
    KIT_CHECK(vkResetEvent(app->gpu.device, pair_event));

    VkCommandBuffer first = queues_begin(app);
    vkCmdWaitEvents(first, 1, &host_event, VK_PIPELINE_STAGE_HOST_BIT, all, 0, NULL, 0, NULL, 0,
                    NULL);
    stage_pass(app, first, "After host event", &(struct stage_pass){.draws = 1});
    vkCmdResetEvent(first, host_event, all);

    VkCommandBuffer second = queues_begin(app);
    stage_dispatch(app, second, "Before set", &(struct stage_dispatch){.groups = 1});
    vkCmdSetEvent2(second, pair_event, &stage_full_dependency);
    vkCmdWaitEvents2(second, 1, &pair_event, &stage_full_dependency);
    stage_dispatch(app, second, "After wait",
                   &(struct stage_dispatch){.groups = 2, .unguarded = true});

    submit_batch(app, &(struct submit){
                          .buffers = {queues_end(first), queues_end(second)},
                          .ends_frame = true,
                      });
}

const struct app_case wait_cases[] = {
    {.name = "semaphore", .frame = semaphore},
    {.name = "two-queues", .frame = two_queues, .needs = APP_NEEDS_QUEUES},
    {.name = "polled-fence", .frame = polled_fence},
    {.name = "host-wait", .frame = host_wait},
    {.name = "events", .setup = setup_events, .frame = events},
    {0},
};
