/* Apps that take SIGSEGV from the capture layer, which needs it to see writes to mapped memory.
 * Frame N is dispatch "Mapped" 64 * min(N, 1024), and its size reaches the GPU by such a write. */
#include <signal.h>
#include <unistd.h>

#include "tests/app/cases/cases.h"

enum {
    REPORTED_CRASH = 70 /* an exit code */
};

static VkBuffer size_buffer;
static VkDispatchIndirectCommand *size;

static void report_crash(int number)
{
    (void)number;
    _exit(REPORTED_CRASH);
}

static void install_handler(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = report_crash}, NULL);
}

static void block_signal(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

static void map_size(struct app *app)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = sizeof *size,
                                     .usage = VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    struct kit_buffer buffer = kit_buffer_create(&app->gpu, &info,
                                                 VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                     VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    size_buffer = buffer.handle;
    KIT_CHECK(vkMapMemory(app->gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, (void **)&size));
}

static void map_then_install(struct app *app)
{
    map_size(app);
    install_handler();
}

static void map_then_block(struct app *app)
{
    map_size(app);
    block_signal();
}

static VkCommandBuffer record_mapped(struct app *app)
{
    *size = (VkDispatchIndirectCommand){
        app->frame < APP_MAX_GROUPS ? (uint32_t)app->frame : APP_MAX_GROUPS, 1, 1};
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Mapped");
    stage_prepare_dispatch(app, cmd, &(struct stage_dispatch){0});
    vkCmdDispatchIndirect(cmd, size_buffer, 0);
    stage_end(app, cmd);
    return cmd;
}

/* With a pass "Draw" 3 after it, and about 100 times a second at most. */
static void mapped(struct app *app)
{
    VkCommandBuffer cmd = record_mapped(app);
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_last(app, cmd);
    usleep(10000);
}

/* One submit a frame, as fast as it can, and no "Show". */
static void compute_only(struct app *app)
{
    VkCommandBuffer cmd = queues_end(record_mapped(app));
    submit_batch(app, &(struct submit){.buffers = {cmd}, .fence = app->frame_fence});
}

const struct app_case mapped_cases[] = {
    {.name = "mapped", .setup = map_size, .frame = mapped},
    {.name = "compute-only", .setup = map_size, .frame = compute_only, .never_presents = true},
    {.name = "early-handler", .start = install_handler, .setup = map_size, .frame = mapped},
    {.name = "late-handler", .setup = map_then_install, .frame = mapped},
    {.name = "early-block", .start = block_signal, .setup = map_size, .frame = mapped},
    {.name = "late-block", .setup = map_then_block, .frame = mapped},
    {0},
};
