/* The usual frame, with one part of it on a thread of its own. */
#include "tests/cases/cases.h"
#include "tests/cases/worker.h"

static VkCommandBuffer scenes[IN_FLIGHT], sims[IN_FLIGHT];
static uint32_t indices[IN_FLIGHT];
static VkSemaphore go;

static void make_own_commands(VkCommandBuffer buffers[IN_FLIGHT])
{
    VkCommandPool pool = make_pool();
    for (uint32_t i = 0; i < IN_FLIGHT; i++)
        buffers[i] = make_commands(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

static void record_scene(uint32_t n)
{
    record_pass(begin_commands(scenes[n % IN_FLIGHT], 0), "Scene", 2);
    end_commands(scenes[n % IN_FLIGHT]);
}

static void record_sim(uint32_t n)
{
    record_dispatch(begin_commands(sims[n % IN_FLIGHT], 0), "Sim", gpu.count, 2);
    end_commands(sims[n % IN_FLIGHT]);
}

/* Two threads record Scene and Sim, each while the frame before is submitted and presented. */
static void recording_threads(struct run run)
{
    struct worker workers[2];
    start_plainly();
    make_own_commands(scenes);
    make_own_commands(sims);
    start_worker(&workers[0], record_scene, run.frames + 1);
    start_worker(&workers[1], record_sim, run.frames + 1);
    for (uint32_t i = 0; i < KIT_COUNT(workers); i++)
        give_frame(&workers[i]);
    EACH_FRAME (n, run) {
        begin_frame(n);
        OK(vkWaitForFences(gpu.device, 1, &gpu.fences[(n + 1) % IN_FLIGHT], VK_TRUE, UINT64_MAX));
        for (uint32_t i = 0; i < KIT_COUNT(workers); i++) {
            await_frame(&workers[i]);
            give_frame(&workers[i]);
        }
        submit_batch((struct batch){scenes[n % IN_FLIGHT]});
        submit_batch((struct batch){sims[n % IN_FLIGHT]});
        end_frame(n);
    }
    for (uint32_t i = 0; i < KIT_COUNT(workers); i++)
        join_worker(&workers[i]);
}

static void submit_frame(uint32_t n)
{
    indices[n % IN_FLIGHT] = send_frame(n, gpu.fences[n % IN_FLIGHT]);
}

/* One thread records and presents, and another submits. */
static void submitting_thread(struct run run)
{
    struct worker worker;
    start_plainly();
    start_worker(&worker, submit_frame, run.frames);
    EACH_FRAME (n, run) {
        record_scene_and_sim(begin_frame(n));
        give_frame(&worker);
        await_frame(&worker);
        present_image(&main_window, indices[n % IN_FLIGHT]);
    }
    join_worker(&worker);
}

static void present_frame(uint32_t n)
{
    present_image(&main_window, indices[n % IN_FLIGHT]);
}

/* A thread presents, and the next frame is submitted before that or after it, as it happens. */
static void presenting_thread(struct run run)
{
    struct worker worker;
    start_plainly();
    main_window.is_still = true;
    start_worker(&worker, present_frame, run.frames);
    EACH_FRAME (n, run) {
        record_scene_and_sim(begin_frame(n));
        lock_queue(); /* also for the swapchain */
        submit_frame(n);
        unlock_queue();
        if (n > 1)
            await_frame(&worker);
        give_frame(&worker);
    }
    join_worker(&worker);
}

static void signal_go(uint32_t n)
{
    sleep_ms(2);
    OK(vkSignalSemaphore(gpu.device,
                         &(VkSemaphoreSignalInfo){S(SEMAPHORE_SIGNAL_INFO), NULL, go, n}));
}

/* Sim waits for a value that another thread signals once Final has been submitted too. */
static void signalling_thread(struct run run)
{
    struct worker worker;
    start_plainly();
    go = make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE);
    make_own_commands(scenes);
    make_own_commands(sims);
    start_worker(&worker, signal_go, run.frames);
    EACH_FRAME (n, run) {
        begin_frame(n);
        record_scene(n);
        record_sim(n);
        submit_batch((struct batch){scenes[n % IN_FLIGHT]});
        submit_batch((struct batch){sims[n % IN_FLIGHT], go, .wait_value = n});
        submit_frame(n);
        give_frame(&worker);
        await_frame(&worker);
        present_frame(n);
    }
    join_worker(&worker);
}

const struct app_case thread_cases[] = {
    {"threads-record", recording_threads},
    {"thread-submits", submitting_thread},
    {"thread-presents", presenting_thread},
    {"thread-signals", signalling_thread},
    {0},
};
