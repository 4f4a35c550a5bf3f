/* Every way in which an app learns that Scene has finished. It then empties the buffer from which
 * Scene takes its draw, so a loop that runs after the app has learned of it counts no vertices. */
#include "tests/cases/cases.h"
#include "tests/cases/worker.h"

enum sign {
    AWAITED_FENCE,
    ANY_FENCE, /* a wait for either of two, with a short timeout */
    POLLED_FENCE,
    POLLED_EVENT,
    POLLED_QUERY,
    AWAITED_QUERY,
    POLLED_VALUE,
    AWAITED_VALUE, /* for 91 while 90 goes to 100. A thread waits since before the submit */
    ON_MAIN = 16,  /* added to one: the thread that presents needs it before it goes on */
};

enum {
    STEP = 10, /* of the timeline, in each frame */
};

static enum sign sign;
static struct buffer draws;
static VkFence fences[IN_FLIGHT], never;
static VkEvent events[IN_FLIGHT];
static VkQueryPool queries;
static VkSemaphore timeline;

static VkDrawIndirectCommand *draw_of(uint32_t n)
{
    return (VkDrawIndirectCommand *)draws.words + n % IN_FLIGHT;
}

static uint64_t read_timeline(void)
{
    uint64_t value;
    OK(vkGetSemaphoreCounterValue(gpu.device, timeline, &value));
    NEED(value % STEP == 0);
    return value;
}

static bool has_finished(uint32_t n)
{
    const uint32_t slot = n % IN_FLIGHT;
    const uint64_t value = (uint64_t)STEP * n, skipped = value - STEP + 1;
    const VkSemaphoreWaitInfo wait = {S(SEMAPHORE_WAIT_INFO), NULL, 0, 1, &timeline, &skipped};
    const VkFence either[] = {never, fences[slot]};
    uint64_t stamp;
    switch (sign) {
    case AWAITED_FENCE:
        return vkWaitForFences(gpu.device, 1, &fences[slot], VK_TRUE, UINT64_MAX) == VK_SUCCESS;
    case ANY_FENCE:
        return vkWaitForFences(gpu.device, 2, either, VK_FALSE, 1000000) == VK_SUCCESS;
    case POLLED_FENCE:
        return vkGetFenceStatus(gpu.device, fences[slot]) == VK_SUCCESS;
    case POLLED_EVENT:
        return vkGetEventStatus(gpu.device, events[slot]) == VK_EVENT_SET;
    case POLLED_QUERY:
    case AWAITED_QUERY:
        return vkGetQueryPoolResults(
                   gpu.device, queries, slot, 1, sizeof stamp, &stamp, sizeof stamp,
                   VK_QUERY_RESULT_64_BIT |
                       (sign == AWAITED_QUERY ? VK_QUERY_RESULT_WAIT_BIT : 0)) == VK_SUCCESS;
    case POLLED_VALUE:
        return read_timeline() >= value;
    default:
        NEED(vkWaitSemaphores(gpu.device, &wait, UINT64_MAX) == VK_SUCCESS);
        NEED(read_timeline() >= value);
        return true;
    }
}

static void retire(uint32_t n)
{
    while (!has_finished(n))
        sleep_ms(1);
    draw_of(n)->vertexCount = 0;
}

static void make_signs(void)
{
    draws =
        make_buffer(IN_FLIGHT * sizeof(VkDrawIndirectCommand), VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    never = make_fence(false);
    queries = make_queries(VK_QUERY_TYPE_TIMESTAMP, IN_FLIGHT);
    timeline = make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE);
    for (uint32_t i = 0; i < IN_FLIGHT; i++) {
        fences[i] = make_fence(true);
        OK(vkCreateEvent(gpu.device, &(VkEventCreateInfo){S(EVENT_CREATE_INFO)}, NULL, &events[i]));
    }
}

static struct batch record_scene(VkCommandBuffer c, uint32_t n)
{
    const uint32_t slot = n % IN_FLIGHT;
    finish_fence(fences[slot]);
    OK(vkResetEvent(gpu.device, events[slot]));
    vkResetQueryPool(gpu.device, queries, slot, 1);
    *draw_of(n) = (VkDrawIndirectCommand){6, 1};
    open_pass(begin_commands(c, 0), "Scene", gpu.flat);
    vkCmdDrawIndirect(c, draws.handle, slot * sizeof(VkDrawIndirectCommand), 1, 0);
    close_pass(c);
    vkCmdSetEvent(c, events[slot], ALL_STAGES);
    vkCmdWriteTimestamp(c, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, slot);
    return (struct batch){end_commands(c), .signal = timeline, fences[slot],
                          .signal_value = (uint64_t)STEP * n};
}

static void retiring(struct run run)
{
    const bool on_main = run.variant & ON_MAIN;
    struct worker worker;
    sign = (enum sign)(run.variant & ~ON_MAIN);
    start_plainly();
    make_signs();
    VkCommandBuffer scenes[IN_FLIGHT] = {make_primary(), make_primary(), make_primary()};
    start_worker(&worker, retire, on_main ? 0 : run.frames);
    EACH_FRAME (n, run) {
        if (!on_main && n > 1)
            await_frame(&worker);
        const struct batch scene = record_scene(scenes[n % IN_FLIGHT], n);
        if (!on_main && sign == AWAITED_VALUE) {
            give_frame(&worker);
            sleep_ms(1);
        }
        submit_batch(scene);
        if (on_main)
            retire(n);
        else if (sign != AWAITED_VALUE)
            give_frame(&worker);
        /* Time enough for the other thread to learn of it, unless that is kept from it. */
        if (n == EVENT_FRAME)
            sleep_ms(10);
        record_dispatch(begin_frame(n), "Sim", gpu.count, 2);
        end_frame(n);
    }
    join_worker(&worker);
}

const struct app_case completion_cases[] = {
    {"thread-awaits-fence", retiring, AWAITED_FENCE},
    {"thread-awaits-any", retiring, ANY_FENCE},
    {"thread-awaits-query", retiring, AWAITED_QUERY},
    {"thread-awaits-skipped-value", retiring, AWAITED_VALUE},
    {"thread-polls-fence", retiring, POLLED_FENCE},
    {"thread-polls-event", retiring, POLLED_EVENT},
    {"thread-polls-query", retiring, POLLED_QUERY},
    {"thread-polls-value", retiring, POLLED_VALUE},
    {"awaits-skipped-value", retiring, AWAITED_VALUE | ON_MAIN},
    {"polls-event", retiring, POLLED_EVENT | ON_MAIN},
    {"polls-query", retiring, POLLED_QUERY | ON_MAIN},
    {"polls-value", retiring, POLLED_VALUE | ON_MAIN},
    {0},
};
