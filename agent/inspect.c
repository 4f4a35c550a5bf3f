/* Runs an app under the Khronos validation layer, and sums up that layer's log. */
#include "agent/app/inspection.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/violations.h"
#include "agent/methods.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SETTING "khronos_validation."

/* The log is a FIFO, since each instance would empty a file. */
struct inspection {
    struct pt_app app;
    struct pt_path log;
    int own_writer; /* opened once the layer has been a writer; keeps the log from reading as ended
                     */
    struct pt_violations violations;
};

/* A log that the settings name gets every message, also where the app has a messenger. */
static bool write_settings(const char *path, const char *log, struct pt_error *err)
{
    char text[PATH_MAX + 512];
    snprintf(text, sizeof text,
             SETTING "debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n" //
             SETTING "log_filename = %s\n"                          //
             SETTING "report_flags = error,warn,perf\n"             //
             SETTING "enable_message_limit = false\n"               //
             SETTING "duplicate_message_limit = 0\n",
             log);
    return pt_file_write(path, text, strlen(text), err);
}

/* Ours goes below it, so that only the app's own calls are checked. */
static bool find_layer(const struct pt_target *target, struct pt_upper_layer *out,
                       struct pt_error *err)
{
    out->name = "VK_LAYER_KHRONOS_validation";
    return pt_layers_find_manifest(target, "VkLayer_khronos_validation.json", "", &out->manifest) ||
           PT_FAIL(err, "the Khronos validation layer is missing; install it (on Debian: apt "
                        "install vulkan-validationlayers), or add its folder to VK_LAYER_PATH");
}

static bool start(struct inspection *inspection, const char *work, struct pt_error *err)
{
    struct pt_app *app = &inspection->app;
    struct pt_path settings = pt_path_of("%s/vk_layer_settings.txt", work);
    const char *log = inspection->log.text;
    unlink(log);
    if (mkfifo(log, 0600) != 0 ||
        (app->watch.also = open(log, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0)
        return PT_FAIL_ERRNO(err, "cannot make %s", log);
    /* The settings have no way to escape a '#', which the cache folder's name may hold. */
    struct pt_path plain_name = pt_path_of("/proc/%d/fd/%d", getpid(), app->watch.also);
    struct pt_launch launch = {0};
    bool ok = (pt_strings_add(&launch.setup.chosen, "VK_LAYER_SETTINGS_PATH=%s", settings.text) &&
               pt_strings_add(&launch.setup.others, "VK_LAYER_SETTINGS_PATH=") &&
               pt_strings_add(&launch.forced, "VK_LAYER_DUPLICATE_MESSAGE_LIMIT")) ||
              PT_FAIL_MEMORY(err);
    ok = ok && write_settings(settings.text, strchr(log, '#') ? plain_name.text : log, err) &&
         find_layer(app->target, &launch.upper, err) && pt_app_start(app, &launch, err);
    pt_launch_free(&launch);
    return ok;
}

static bool read_log(struct inspection *inspection, struct pt_error *err)
{
    char buffer[65536]; /* all that a FIFO holds */
    struct pollfd log = {inspection->app.watch.also, POLLIN, 0};
    poll(&log, 1, 0);
    ssize_t got = read(log.fd, buffer, sizeof buffer);
    /* It reads as ended, without a hang-up, only if it has never had a writer. */
    if (inspection->own_writer < 0 && (got != 0 || log.revents))
        inspection->own_writer = open(inspection->log.text, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    return got <= 0 || pt_violations_feed(&inspection->violations, buffer, (size_t)got) ||
           PT_FAIL_MEMORY(err);
}

static bool judge(const struct inspection *inspection, struct pt_error *err)
{
    const struct pt_app *app = &inspection->app;
    if (app->uses_vulkan && inspection->own_writer < 0)
        return PT_FAIL(err, "the validation layer did not load, so nothing was checked. Install it "
                            "again (on Debian: apt install vulkan-validationlayers), and check "
                            "that the app has no vk_layer_settings.txt of its own.");
    return pt_app_judge_inspection(app, err);
}

bool pt_agent_inspect(const struct pt_target *target, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    struct inspection inspection = {.log = pt_path_of("%s/validation", work), .own_writer = -1};
    struct pt_app *app = &inspection.app;
    pt_app_init(app, target, -1);
    bool ok = start(&inspection, work, err);
    while (ok && !pt_app_is_inspected(app))
        ok = pt_watch_step(&app->watch, err) && read_log(&inspection, err);
    ok = ok && judge(&inspection, err);
    pt_app_stop(app);
    /* They may explain a crash, so they are sent whatever happened. */
    pt_channel_progress("frame", app->presented, app->presented);
    PT_EACH (kind, &inspection.violations.kinds)
        pt_channel_send(PT_RECORD(VIOLATION, .violation = *kind));
    pt_violations_free(&inspection.violations);
    pt_close(&inspection.own_writer);
    pt_close(&app->watch.also);
    return ok;
}
