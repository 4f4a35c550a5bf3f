#include "agent/android/phone.h"

#include "agent/android/adb/io.h"
#include "agent/android/replay_app.h"
#include "agent/common/channel.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct pt_phone pt_phone;

void pt_phone_set_cancellable(bool cancellable)
{
    pt_adb_patience.wait = cancellable ? pt_channel_wait : NULL;
}

struct pt_path pt_phone_path(const char *name)
{
    return pt_path_of("%s/local/tmp/passtime%s%s", pt_phone.data, *name ? "/" : "", name);
}

static void trim(char *text)
{
    for (size_t length = strlen(text); length && strchr("\r\n", text[length - 1]);)
        text[--length] = '\0';
}

bool pt_phone_run_to_end(struct pt_adb_command_run *run, struct pt_error *err)
{
    pt_adb_waiter *wait = pt_adb_patience.wait;
    pt_adb_patience.wait = NULL;
    const bool ok = pt_adb_run(&pt_phone.adb, run, err);
    pt_adb_patience.wait = wait;
    return ok;
}

static bool run_formatted(bool changes, pt_bytes *out, struct pt_error *err, const char *format,
                          va_list args)
{
    char *command;
    if (vasprintf(&command, format, args) < 0)
        return PT_FAIL_MEMORY(err);
    struct pt_adb_command_run run = {command, .output = *out};
    bool ok = changes ? pt_phone_run_to_end(&run, err) : pt_adb_run(&pt_phone.adb, &run, err);
    *out = run.output;
    if (ok && run.status != 0) {
        pt_error_set(err, "%.600s", *run.errors.message ? run.errors.message : (char *)out->items);
        trim(err->message);
        if (!*err->message)
            pt_error_set(err, "it exited with code %d", run.status);
        ok = false;
    }
    if (!ok)
        pt_error_prefix(err, "`%.120s%s` failed on the device", command,
                        strlen(command) > 120 ? "..." : "");
    free(command);
    return ok;
}

bool pt_phone_read(pt_bytes *out, struct pt_error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    bool ok = run_formatted(false, out, err, format, args);
    va_end(args);
    return ok;
}

bool pt_phone_do_and_read(pt_bytes *out, struct pt_error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    bool ok = run_formatted(true, out, err, format, args);
    va_end(args);
    return ok;
}

bool pt_phone_do(struct pt_error *err, const char *format, ...)
{
    pt_bytes unwanted = {0};
    va_list args;
    va_start(args, format);
    bool ok = run_formatted(true, &unwanted, err, format, args);
    va_end(args);
    PT_VEC_FREE(&unwanted);
    return ok;
}

bool pt_phone_text(struct pt_path *out, struct pt_error *err, const char *format, ...)
{
    pt_bytes output = {0};
    va_list args;
    va_start(args, format);
    bool ok = run_formatted(false, &output, err, format, args) &&
              (output.count < sizeof out->text ||
               PT_FAIL(err, "the device gave %zu bytes for one value", output.count));
    va_end(args);
    if (ok) {
        *out = pt_path_of("%s", (char *)output.items);
        trim(out->text);
    }
    PT_VEC_FREE(&output);
    return ok;
}

static const char *take_line(const char *text, char *out, size_t size)
{
    size_t length = strcspn(text, "\n");
    snprintf(out, size, "%.*s", (int)length, text);
    return text + length + (text[length] != '\0');
}

bool pt_phone_identify(struct pt_error *err)
{
    struct pt_path all;
    char api[16];
    /* The replayer's path is new with each install, so it belongs to the fingerprint. */
    if (!pt_phone_text(&all, err,
                       "exec 2>/dev/null; echo \"$ANDROID_DATA\"; for name in ro.build.version.sdk "
                       "ro.build.version.release ro.product.model ro.product.cpu.abi; do echo "
                       "\"$(getprop $name)\"; done; [ -z \"$ANDROID_DATA\" ] || echo \"$(getprop "
                       "ro.build.fingerprint) $(pm path " PT_REPLAY_APP ")\""))
        return false;
    const char *rest = take_line(all.text, pt_phone.data, sizeof pt_phone.data);
    rest = take_line(rest, api, sizeof api);
    rest = take_line(rest, pt_phone.release, sizeof pt_phone.release);
    rest = take_line(rest, pt_phone.model, sizeof pt_phone.model);
    rest = take_line(rest, pt_phone.abi, sizeof pt_phone.abi);
    take_line(rest, pt_phone.fingerprint, sizeof pt_phone.fingerprint);
    pt_phone.api = *pt_phone.data == '/' ? (uint32_t)strtoul(api, NULL, 10) : 0;
    return true;
}
