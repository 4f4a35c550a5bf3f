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

static VKAPI_ATTR VkBool32 VKAPI_CALL ignore_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
    (void)severity, (void)type, (void)data, (void)context;
    return VK_FALSE;
}

/* A messenger of the app's own ends the validation layer's default output. It is never destroyed.
 */
static void swallow_messages(struct app *app)
{
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = ignore_message,
    };
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(app->gpu.instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    kit_check(create(app->gpu.instance, &info, NULL, &messenger), "vkCreateDebugUtilsMessengerEXT");
}

/* Pass "Draw" 3, and harmless breaches of two rules: VUID-vkCmdSetLineWidth-lineWidth-00788 twice a
 * frame, and VUID-vkCmdSetScissor-x-00595 in the second frame. */
static void invalid(struct app *app)
{
    VkCommandBuffer cmd = record_draw(app);
    vkCmdSetLineWidth(cmd, 2);
    vkCmdSetLineWidth(cmd, 3);
    if (app->frame == 2)
        vkCmdSetScissor(cmd, 0, 1, &(VkRect2D){{-1, 0}, {1, 1}});
    submit_last(app, cmd);
}

/* Pass "Draw" 3, and two writes of the same bytes with no barrier between them. */
static void hazard(struct app *app)
{
    VkCommandBuffer cmd = record_draw(app);
    for (int i = 0; i < 2; i++)
        vkCmdFillBuffer(cmd, app->storage[0].buffer, 0, 4, 0);
    submit_last(app, cmd);
}

const struct app_case failure_cases[] = {
    {.name = "never-presents", .frame = never_presents, .never_presents = true},
    {.name = "crash", .frame = crash},
    {.name = "invalid", .setup = swallow_messages, .frame = invalid},
    {.name = "hazard", .frame = hazard},
    {0},
};
