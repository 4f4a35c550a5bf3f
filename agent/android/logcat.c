/* Our own marks in the log show where the old lines end, and that all new ones have come. */
#include "agent/android/logcat.h"

#include "agent/android/adb/io.h"
#include "agent/android/phone.h"
#include "base/clock.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LINE_BYTES = 1 << 16,
    MARK_S = 10,
};

/* A line is "W/tag     : text". */
static void take_line(struct pt_logcat *log, char *line)
{
    char *text = *line && line[1] == '/' ? strstr(line, ": ") : NULL;
    if (!text)
        return;
    char *tag = line + 2;
    text += 2;
    tag[strcspn(tag, " :")] = '\0';
    if (strcmp(tag, "passtime") == 0 && strncmp(text, "mark ", 5) == 0) {
        log->mark_seen |= pt_starts_with(text + 5, log->mark);
        log->begun |= log->mark_seen;
        return;
    }
    if (!log->begun)
        return;
    if (log->on_line)
        log->on_line(log->context, *line, tag, text);
    if (!strchr("WEF", *line))
        return;
    char *kept = log->tail[log->tail_count++ % PT_LOGCAT_TAIL];
    snprintf(kept, sizeof *log->tail, "%.30s: %.200s", tag, text);
}

static bool take_news(struct pt_logcat *log, uint64_t deadline_ns, struct pt_error *err)
{
    struct pollfd source = {log->shell.fd, POLLIN, 0};
    if (!pt_adb_await(&source, deadline_ns, err) ||
        (source.revents && !pt_adb_shell_read(&log->shell, &log->unread, err)))
        return false;
    size_t done = 0;
    for (uint8_t *end; done < log->unread.count &&
                       (end = memchr(log->unread.items + done, '\n', log->unread.count - done));) {
        *end = '\0';
        take_line(log, (char *)log->unread.items + done);
        done = (size_t)(end - log->unread.items) + 1;
    }
    pt_bytes_consume(&log->unread,
                     log->unread.count - done > MOST_LINE_BYTES ? log->unread.count : done);
    return !log->shell.ended ||
           PT_FAIL(err, "logcat ended on the device: %s", log->shell.errors.message);
}

bool pt_logcat_read(struct pt_logcat *log, struct pt_error *err)
{
    return take_news(log, pt_now_ns() + PT_MS, err);
}

bool pt_logcat_follow(struct pt_logcat *log, int duration_ms, struct pt_error *err)
{
    const uint64_t deadline_ns = pt_now_ns() + (uint64_t)duration_ms * PT_MS;
    while (pt_now_ns() < deadline_ns)
        if (!take_news(log, deadline_ns, err))
            return false;
    return true;
}

bool pt_logcat_catch_up(struct pt_logcat *log, struct pt_error *err)
{
    snprintf(log->mark, sizeof log->mark, "%" PRIx64, pt_now_ns());
    log->mark_seen = false;
    bool ok = pt_phone_do(err, "log -t passtime mark %s", log->mark);
    const uint64_t deadline_ns = pt_now_ns() + MARK_S * PT_SECOND;
    while (ok && !log->mark_seen && pt_now_ns() < deadline_ns)
        ok = take_news(log, deadline_ns, err);
    return ok &&
           (log->mark_seen ||
            PT_FAIL(err, "the device's log shows nothing, so passtime would not notice a faulty "
                         "replay; in its Developer options, turn the logger buffers on"));
}

bool pt_logcat_start(struct pt_logcat *log, struct pt_error *err)
{
    return pt_adb_shell_start(&log->shell, &pt_phone.adb,
                              "exec logcat -v tag -T 1000 -s passtime gfxrecon vulkan VALIDATION "
                              "GraphicsEnvironment DEBUG:F AndroidRuntime:E",
                              err) &&
           pt_logcat_catch_up(log, err);
}

void pt_logcat_stop(struct pt_logcat *log)
{
    pt_close(&log->shell.fd);
    PT_VEC_FREE(&log->unread);
}

void pt_logcat_quote(const struct pt_logcat *log, struct pt_error *err)
{
    if (log->tail_count)
        pt_error_append(err, "\nThe device's log:");
    for (size_t i = log->tail_count - PT_MIN(log->tail_count, PT_LOGCAT_TAIL); i < log->tail_count;
         i++)
        pt_error_append(err, "\n  %s", log->tail[i % PT_LOGCAT_TAIL]);
}
