/* passtime-logging NAME FRAMES: apps for what the layer logs, awaits and puts back. */
#include "agent/sample/kit/flags.h"
#include "tests/cases/cases.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum {
    MANY_DRAWS = 5000,
    SOME_DRAWS = 200,
    SETTLED_FRAME = 20,
    STIRRED_WORDS = 128,
    ALL_WORDS = 1024,
};

/* The benchmark counts the instructions in here. */
static __attribute__((noinline)) void record_many(VkCommandBuffer c,
                                                  VkCommandBufferUsageFlags flags)
{
    record_pass(begin_commands(c, flags), "Many", MANY_DRAWS);
    end_commands(c);
}

static long peak_kb(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* The draws never run, and the frames hold no work, so that valgrind gets through. */
static void many_draws(struct run run)
{
    VkCommandBuffer c = make_primary();
    long halfway_kb = 0;
    EACH_FRAME (n, run) {
        record_many(c, (VkCommandBufferUsageFlags)run.variant);
        const uint32_t index = acquire_image(&main_window, n);
        VkCommandBuffer show = begin_frame(n);
        record_transition(show, main_window.images[index], VK_IMAGE_LAYOUT_UNDEFINED,
                          VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        submit_batch((struct batch){end_commands(show), main_window.acquired[n % IN_FLIGHT],
                                    main_window.drawn[index], gpu.fences[n % IN_FLIGHT]});
        present_image(&main_window, index);
        halfway_kb = n == run.frames / 2 ? peak_kb() : halfway_kb;
    }
    printf("%ld %ld\n", halfway_kb, peak_kb());
}

/* Records a large buffer in each of its first frames, and then keeps it. With a variant, a resize
 * comes before each recording. */
static void settles(struct run run)
{
    VkCommandBuffer c = make_primary();
    EACH_FRAME (n, run) {
        OK(vkQueueWaitIdle(gpu.queue));
        if (n <= SETTLED_FRAME) {
            if (run.variant)
                size_window(&main_window, SIDE);
            record_pass(begin_commands(c, 0), "Kept", SOME_DRAWS);
            end_commands(c);
        }
        submit_batch((struct batch){c});
        begin_frame(n);
        end_frame(n);
    }
}

static atomic_bool has_ended;

/* Ends the program if a word of its own does not stay as it wrote it. */
static void *load(void *unused)
{
    static uint32_t written[ALL_WORDS];
    volatile uint32_t *words = gpu.data.words;
    for (uint32_t turn = 1; !has_ended; turn++) {
        const uint32_t at = STIRRED_WORDS + turn % (ALL_WORDS - STIRRED_WORDS);
        words[at] = words[STIRRED_WORDS] = written[at] = written[STIRRED_WORDS] = turn;
        sleep_ms(1);
        for (uint32_t i = STIRRED_WORDS; i < ALL_WORDS; i++)
            NEED(words[i] == written[i]);
    }
    return unused;
}

/* The GPU stirs some words of a mapped buffer, while a thread writes the others. */
static void loads_beside(struct run run)
{
    static const uint32_t code[] = {
#include "tests/cases/shaders/stir.comp.inc"
    };
    VkPipeline stir = make_compute(SHADER(code), gpu.layout);
    pthread_t loader;
    memset(gpu.data.words, 0, ALL_WORDS * sizeof *gpu.data.words);
    NEED(pthread_create(&loader, NULL, load, NULL) == 0);
    EACH_FRAME (n, run) {
        record_dispatch(begin_frame(n), "Stir", stir, STIRRED_WORDS / 64);
        end_frame(n);
    }
    OK(vkQueueWaitIdle(gpu.queue));
    has_ended = true;
    pthread_join(loader, NULL);
    for (uint32_t i = 0; i < STIRRED_WORDS; i++)
        printf("%u\n", gpu.data.words[i]);
}

static VkSemaphore gate;

static void *signal_late(void *frames)
{
    for (uint32_t n = 1; n <= *(const uint32_t *)frames; n++) {
        const VkSemaphoreWaitInfo submitted = {S(SEMAPHORE_WAIT_INFO), NULL, 0, 1, &gate,
                                               &(uint64_t){2 * n - 1}};
        OK(vkWaitSemaphores(gpu.device, &submitted, UINT64_MAX));
        sleep_ms(5);
        OK(vkSignalSemaphore(gpu.device, &(VkSemaphoreSignalInfo){S(SEMAPHORE_SIGNAL_INFO), NULL,
                                                                  gate, (uint64_t)2 * n}));
    }
    return NULL;
}

/* The frame waits for a value that a thread signals only when the present has been called. */
static void signals_late(struct run run)
{
    VkCommandBuffer gated = begin_commands(make_primary(), 0);
    pthread_t signaller;
    record_scene_and_sim(gated);
    end_commands(gated);
    gate = make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE);
    NEED(pthread_create(&signaller, NULL, signal_late, &run.frames) == 0);
    EACH_FRAME (n, run) {
        OK(vkQueueWaitIdle(gpu.queue));
        submit_batch((struct batch){gated, gate, .wait_value = (uint64_t)2 * n});
        begin_frame(n);
        const uint32_t index = send_frame(n, gpu.fences[n % IN_FLIGHT]);
        OK(vkSignalSemaphore(
            gpu.device, &(VkSemaphoreSignalInfo){S(SEMAPHORE_SIGNAL_INFO), NULL, gate, 2 * n - 1}));
        present_image(&main_window, index);
    }
    pthread_join(signaller, NULL);
}

/* A repeat writes a word of a mapped buffer that the first execution has not. */
static void wanders(struct run run)
{
    static const uint32_t code[] = {
#include "tests/cases/shaders/wander.comp.inc"
    };
    VkPipeline wander = make_compute(SHADER(code), gpu.layout);
    memset(gpu.data.words, 0, ALL_WORDS * sizeof *gpu.data.words);
    EACH_FRAME (n, run) {
        record_dispatch(begin_frame(n), "Wander", wander, 1);
        end_frame(n);
    }
    OK(vkQueueWaitIdle(gpu.queue));
    for (uint32_t i = 0; i < ALL_WORDS; i++)
        printf("%u\n", gpu.data.words[i]);
}

int main(int argc, char **argv)
{
    static const struct app_case cases[] = {
        {"many-draws", many_draws, 0},
        {"many-draws-once", many_draws, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT},
        {"settles", settles, 0},
        {"settles-resizing", settles, 1},
        {"signals-late", signals_late, 0},
        {"wanders", wanders, 0},
        {"loads-beside", loads_beside, 0}};
    for (uint32_t i = 0; argc == 3 && i < KIT_COUNT(cases); i++) {
        if (strcmp(argv[1], cases[i].name) != 0)
            continue;
        start_plainly();
        cases[i].run(
            (struct run){kit_parse_count(argv[2], 1000000, "the frames"), cases[i].variant});
        OK(vkDeviceWaitIdle(gpu.device));
        return 0;
    }
    kit_exit(KIT_USAGE, "usage: passtime-logging NAME FRAMES");
}
