/* How the layer orders a frame's batches, and hides their completion, across several queues. */
#include "agent/layer/frame/holder.h"
#include "agent/layer/measure/order.h"
#include "base/clock.h"
#include "tests/support/fake_device.h"
#include "tests/support/unit.h"

/* Each part may be null. A value of 0 is for a binary semaphore. */
struct submit {
    uint32_t queue;
    VkSemaphore wait;
    uint64_t wait_value;
    VkSemaphore signal;
    uint64_t signal_value;
    VkFence fence;
    VkCommandBuffer commands;
};

static VkSubmitInfo info_of(const struct submit *s, VkTimelineSemaphoreSubmitInfo *values)
{
    static const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    *values = (VkTimelineSemaphoreSubmitInfo){VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                              NULL,
                                              1,
                                              &s->wait_value,
                                              1,
                                              &s->signal_value};
    return (VkSubmitInfo){
        VK_STRUCTURE_TYPE_SUBMIT_INFO, values,       s->wait != NULL,   &s->wait,  &stage,
        s->commands != NULL,           &s->commands, s->signal != NULL, &s->signal};
}

static void submit(struct submit s)
{
    VkTimelineSemaphoreSubmitInfo values;
    const VkSubmitInfo info = info_of(&s, &values);
    assert_int_equal(fake_app()->QueueSubmit(fake_queue(s.queue), 1, &info, s.fence), VK_SUCCESS);
}

static void add(pt_batches *batches, struct submit s)
{
    VkTimelineSemaphoreSubmitInfo values;
    const VkSubmitInfo info = info_of(&s, &values);
    REQUIRE(PT_APPEND(batches, pt_batch_new(pt_queue_of(fake_queue(s.queue)), &info, NULL)));
}

static void free_batches(pt_batches *batches)
{
    PT_EACH (batch, batches)
        pt_batch_free(*batch);
    PT_VEC_FREE(batches);
}

static VkDevice device(void)
{
    return fake_device()->handle;
}

static VkResult wait_for_value(VkSemaphore semaphore, uint64_t value, uint64_t timeout_ns)
{
    const VkSemaphoreWaitInfo info = {
        .semaphoreCount = 1, .pSemaphores = &semaphore, .pValues = &value};
    return fake_app()->WaitSemaphores(device(), &info, timeout_ns);
}

static uint64_t value_of(VkSemaphore semaphore)
{
    uint64_t value;
    fake_app()->GetSemaphoreCounterValue(device(), semaphore, &value);
    return value;
}

static void signal_value(VkSemaphore semaphore, uint64_t value)
{
    fake_app()->SignalSemaphore(device(),
                                &(VkSemaphoreSignalInfo){.semaphore = semaphore, .value = value});
}

static void begin_frame(void)
{
    fake_device();
    pt_holder_enter();
    pt_holder_note_presenter();
    pt_holder_begin_frame();
    pt_holder_unlock();
}

static void drop_frame(void)
{
    pt_holder_enter();
    pt_holder_drop_frame();
    pt_holder_unlock();
}

TEST(a_wait_may_come_before_its_signal_on_another_queue)
{
    VkSemaphore timeline = fake_semaphore(true), never = fake_semaphore(true);
    pt_batches all = {0}, runnable = {0};
    add(&all, (struct submit){0, .wait = timeline, .wait_value = 91});
    add(&all, (struct submit){0, .wait = never, .wait_value = 1});
    add(&all, (struct submit){.queue = 0});
    add(&all, (struct submit){1, .signal = timeline, .signal_value = 90});
    add(&all, (struct submit){1, .signal = timeline, .signal_value = 100});
    add(&all, (struct submit){1, .signal = timeline, .signal_value = 110});
    REQUIRE(pt_batches_runnable(&all, fake_device(), &runnable) && runnable.count == 4);
    assert_ptr_equal(runnable.items[2], all.items[0]);
    assert_int_equal(pt_batches_signaller(&runnable, 2, all.items[0]->info.pWaitSemaphoreInfos), 1);
    PT_VEC_FREE(&runnable);
    free_batches(&all);
}

TEST(a_binary_wait_takes_the_last_signal_before_it)
{
    VkSemaphore binary = fake_semaphore(false);
    pt_batches all = {0};
    for (uint32_t i = 0; i < 3; i++)
        add(&all, (struct submit){i, .wait = binary, .signal = binary});
    const VkSemaphoreSubmitInfo *wait = all.items[0]->info.pWaitSemaphoreInfos;
    REQUIRE(pt_batches_signaller(&all, 0, wait) == SIZE_MAX);
    assert_int_equal(pt_batches_signaller(&all, 2, wait), 1);
    free_batches(&all);
}

static size_t place_in(const pt_batches *list, const struct pt_batch *batch)
{
    size_t at = 0;
    while (at < list->count && list->items[at] != batch)
        at++;
    return at;
}

TEST(a_segment_holds_all_that_can_run_and_in_an_order_that_can)
{
    uint64_t seed = 13;
    for (int round = 0; round < 300; round++) {
        VkSemaphore timelines[FAKE_QUEUES];
        uint64_t values[FAKE_QUEUES] = {0};
        pt_batches all = {0}, runnable = {0};
        for (size_t i = 0; i < FAKE_QUEUES; i++)
            timelines[i] = fake_semaphore(true);
        for (uint32_t left = 1 + random_below(&seed, 12); left > 0; left--) {
            const uint32_t queue = random_below(&seed, FAKE_QUEUES);
            VkSemaphore awaited = timelines[random_below(&seed, FAKE_QUEUES)];
            const uint64_t awaited_value = random_below(&seed, 2) ? random_below(&seed, 6) : 0;
            values[queue] += 1 + random_below(&seed, 3);
            add(&all, (struct submit){queue, awaited, awaited_value, timelines[queue],
                                      .signal_value = values[queue]});
        }
        REQUIRE(pt_batches_runnable(&all, fake_device(), &runnable));
        for (size_t i = 0; i < all.count; i++) {
            const struct pt_batch *batch = all.items[i];
            const size_t at = place_in(&runnable, batch);
            bool is_free = batch->info.pWaitSemaphoreInfos->value == 0, is_next = true;
            for (size_t j = 0; j < at; j++)
                is_free |= runnable.items[j]->info.pSignalSemaphoreInfos->semaphore ==
                               batch->info.pWaitSemaphoreInfos->semaphore &&
                           runnable.items[j]->info.pSignalSemaphoreInfos->value >=
                               batch->info.pWaitSemaphoreInfos->value;
            for (size_t j = 0; j < i; j++)
                is_next &=
                    all.items[j]->queue != batch->queue || place_in(&runnable, all.items[j]) < at;
            assert_int_equal(at < runnable.count, is_free && is_next);
        }
        PT_VEC_FREE(&runnable);
        free_batches(&all);
    }
}

TEST(polls_see_nothing_of_the_frame_on_any_queue)
{
    VkSemaphore timeline = fake_semaphore(true), link = fake_semaphore(false);
    VkFence earlier = fake_fence(), later = fake_fence();
    submit((struct submit){0, .signal = timeline, .signal_value = 90, .fence = earlier});
    begin_frame();
    const size_t submits = fake_submits();
    submit((struct submit){0, .signal = timeline, .signal_value = 100});
    submit((struct submit){0, .signal = link});
    submit((struct submit){2, .wait = link, .fence = later});
    assert_int_equal(value_of(timeline), 90);
    assert_int_equal(wait_for_value(timeline, 90, UINT64_MAX), VK_SUCCESS);
    submit((struct submit){.queue = 1});
    assert_int_equal(wait_for_value(timeline, 91, 0), VK_TIMEOUT);
    submit((struct submit){.queue = 1});
    assert_int_equal(fake_app()->GetFenceStatus(device(), later), VK_NOT_READY);
    const VkFence both[] = {later, earlier};
    assert_int_equal(fake_app()->WaitForFences(device(), 2, both, VK_FALSE, UINT64_MAX),
                     VK_SUCCESS);
    assert_int_equal(fake_fences_awaited(), 1);
    assert_int_equal(fake_submits(), submits);
    drop_frame();
    assert_int_equal(value_of(timeline), 100);
    assert_int_equal(fake_app()->GetFenceStatus(device(), later), VK_SUCCESS);
}

TEST(the_presenters_wait_closes_a_segment_but_not_behind_the_host)
{
    VkSemaphore gate = fake_semaphore(true);
    VkFence open = fake_fence(), gated = fake_fence();
    begin_frame();
    const size_t submits = fake_submits();
    submit((struct submit){0, .fence = open});
    submit((struct submit){1, .wait = gate, .wait_value = 1, .fence = gated});
    assert_int_equal(fake_app()->WaitForFences(device(), 1, &open, VK_TRUE, UINT64_MAX),
                     VK_SUCCESS);
    assert_int_equal(fake_app()->WaitForFences(device(), 1, &gated, VK_TRUE, 60 * PT_MS),
                     VK_TIMEOUT);
    assert_int_equal(fake_submits(), submits + 1);
    signal_value(gate, 1);
    assert_int_equal(fake_app()->QueueWaitIdle(fake_queue(1)), VK_SUCCESS);
    assert_int_equal(fake_app()->GetFenceStatus(device(), gated), VK_SUCCESS);
    drop_frame();
}

TEST(a_queue_that_was_blocked_before_the_frame_is_not_measured_until_it_is_free)
{
    VkSemaphore gate = fake_semaphore(true);
    VkFence fence = fake_fence();
    submit((struct submit){0, .wait = gate, .wait_value = 5});
    assert_int_equal(pt_queue_of(fake_queue(0))->blocked, 1);
    begin_frame();
    const size_t submits = fake_submits();
    submit((struct submit){0, .fence = fence});
    assert_int_equal(fake_app()->WaitForFences(device(), 1, &fence, VK_TRUE, 60 * PT_MS),
                     VK_TIMEOUT);
    assert_int_equal(fake_submits(), submits);
    submit((struct submit){1, .signal = gate, .signal_value = 5});
    assert_int_equal(fake_app()->WaitForFences(device(), 1, &fence, VK_TRUE, UINT64_MAX),
                     VK_SUCCESS);
    assert_int_equal(pt_queue_of(fake_queue(0))->blocked, 0);
    drop_frame();
}

static void *await_91(void *timeline)
{
    return wait_for_value(timeline, 91, UINT64_MAX) == VK_SUCCESS && value_of(timeline) == 100
               ? timeline
               : NULL;
}

TEST(a_thread_that_was_already_waiting_gets_its_result_after_a_stall)
{
    VkSemaphore timeline = fake_semaphore(true);
    pthread_t waiter;
    void *seen;
    REQUIRE(pthread_create(&waiter, NULL, await_91, timeline) == 0);
    begin_frame();
    submit((struct submit){1, .signal = timeline, .signal_value = 100});
    pthread_join(waiter, &seen);
    assert_non_null(seen);
    drop_frame();
}

TEST(only_the_frames_own_queries_are_hidden)
{
    const union pt_commands *app = fake_app();
    const VkQueryResultFlags flags = VK_QUERY_RESULT_WITH_AVAILABILITY_BIT;
    VkCommandBuffer commands = fake_commands(true);
    VkQueryPool pool;
    uint32_t got[2][2];
    app->CreateQueryPool(device(), &(VkQueryPoolCreateInfo){.queryCount = 4}, NULL, &pool);
    app->CmdResetQueryPool(commands, pool, 2, 2);
    app->EndCommandBuffer(commands);
    begin_frame();
    const size_t submits = fake_submits();
    submit((struct submit){.commands = commands});
    assert_int_equal(app->GetQueryPoolResults(device(), pool, 0, 2, sizeof got, got, sizeof *got,
                                              flags | VK_QUERY_RESULT_WAIT_BIT),
                     VK_SUCCESS);
    assert_int_equal(
        app->GetQueryPoolResults(device(), pool, 1, 2, sizeof got, got, sizeof *got, flags),
        VK_NOT_READY);
    REQUIRE(got[0][1] == 1 && got[1][1] == 0 && fake_submits() == submits);
    assert_int_equal(app->GetQueryPoolResults(device(), pool, 1, 2, sizeof got, got, sizeof *got,
                                              flags | VK_QUERY_RESULT_WAIT_BIT),
                     VK_SUCCESS);
    REQUIRE(got[1][1] == 1 && fake_submits() == submits + 1);
    drop_frame();
}

TEST(an_exported_signal_goes_to_the_driver_at_once)
{
    const VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                  NULL,
                                                  VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT};
    VkSemaphore semaphore;
    fake_app()->CreateSemaphore(device(), &(VkSemaphoreCreateInfo){.pNext = &exported}, NULL,
                                &semaphore);
    begin_frame();
    const size_t submits = fake_submits();
    submit((struct submit){.queue = 0});
    submit((struct submit){0, .signal = semaphore});
    assert_int_equal(fake_submits(), submits + 2);
    drop_frame();
}

#ifdef VK_KHR_device_address_commands
TEST(a_release_by_address_goes_to_the_driver_at_once)
{
    const VkMemoryRangeBarrierKHR range = {.dstQueueFamilyIndex = VK_QUEUE_FAMILY_EXTERNAL};
    const VkMemoryRangeBarriersInfoKHR ranges = {VK_STRUCTURE_TYPE_MEMORY_RANGE_BARRIERS_INFO_KHR,
                                                 NULL, 1, &range};
    VkCommandBuffer commands = fake_commands(true);
    pt_batches batches = {0};
    fake_app()->CmdPipelineBarrier2(commands, &(VkDependencyInfo){.pNext = &ranges});
    fake_app()->EndCommandBuffer(commands);
    add(&batches, (struct submit){.commands = commands});
    assert_true(pt_batch_is_watched_outside(*batches.items));
    free_batches(&batches);
}
#endif

#ifdef VK_EXT_host_image_copy
static atomic_bool copy_has_begun, copy_has_ended;

static VkResult copy_slowly(VkDevice handle, const VkCopyMemoryToImageInfoEXT *info)
{
    (void)handle, (void)info;
    copy_has_begun = true;
    nanosleep(&(struct timespec){.tv_nsec = 100 * (long)PT_MS}, NULL);
    copy_has_ended = true;
    return VK_SUCCESS;
}

static void *upload(void *unused)
{
    fake_app()->CopyMemoryToImageEXT(device(), &(VkCopyMemoryToImageInfoEXT){0});
    return unused;
}

TEST(a_host_copy_never_overlaps_measuring)
{
    pthread_t loader;
    VkFence fence = fake_fence();
    begin_frame();
    fake_driver()->CopyMemoryToImageEXT = copy_slowly;
    submit((struct submit){.fence = fence});
    REQUIRE(pthread_create(&loader, NULL, upload, NULL) == 0);
    while (!copy_has_begun)
        sched_yield();
    assert_int_equal(fake_app()->WaitForFences(device(), 1, &fence, VK_TRUE, UINT64_MAX),
                     VK_SUCCESS);
    assert_true(copy_has_ended);
    pthread_join(loader, NULL);
    pt_holder_enter();
    const uint64_t copy_ns = pt_holder_frame()->host_copy_ns;
    pt_holder_unlock();
    assert_true(copy_ns >= 100 * PT_MS);
    drop_frame();
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_may_come_before_its_signal_on_another_queue),
        cmocka_unit_test(a_binary_wait_takes_the_last_signal_before_it),
        cmocka_unit_test(a_segment_holds_all_that_can_run_and_in_an_order_that_can),
        cmocka_unit_test(polls_see_nothing_of_the_frame_on_any_queue),
        cmocka_unit_test(the_presenters_wait_closes_a_segment_but_not_behind_the_host),
        cmocka_unit_test(
            a_queue_that_was_blocked_before_the_frame_is_not_measured_until_it_is_free),
        cmocka_unit_test(a_thread_that_was_already_waiting_gets_its_result_after_a_stall),
        cmocka_unit_test(only_the_frames_own_queries_are_hidden),
        cmocka_unit_test(an_exported_signal_goes_to_the_driver_at_once),
#ifdef VK_KHR_device_address_commands
        cmocka_unit_test(a_release_by_address_goes_to_the_driver_at_once),
#endif
#ifdef VK_EXT_host_image_copy
        cmocka_unit_test(a_host_copy_never_overlaps_measuring),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
