/* Captures when told to, or after a time. agent/layer/trigger.c is the other end. */
#include "agent/capture.h"
#include "agent/common/channel.h"
#include "agent/methods.h"

#include <unistd.h>

/* The trigger that is being served. */
struct turn {
    bool open;
    uint64_t since_ns;
    bool file_closed; /* since it was last looked for */
    bool told_late;
};

enum outcome {
    PENDING,
    CAPTURED,
    MISSED,
};

void pt_capturing_listen(void *context, const struct pt_message *notification)
{
    struct pt_capturing *capturing = context;
    if (!capturing->app.target->manual || capturing->finishing)
        return;
    capturing->triggers += pt_msgpack_is(notification->method, "trigger");
    capturing->finishing = pt_msgpack_is(notification->method, "finish");
}

/* The host counts on one answer for each trigger: this, or a capture record. */
static void tell(const struct pt_error *why)
{
    struct pt_error text;
    pt_error_set(&text, "No frame was captured: %s", why->message);
    pt_channel_send(PT_RECORD(NOTICE, .notice = {PT_NOTICE_INFO, text.message}));
}

/* So that the host can mark the frames that the capture slowed. */
static void tell_span(const struct turn *turn)
{
    uint32_t track = pt_id_of(0, "captures"), name = 0;
    uint64_t start_ns = turn->since_ns, duration_ns = pt_now_ns() - start_ns;
    pt_channel_send(PT_RECORD(TRACK, .track = {track, .key = "captures", .name = "Captures"}));
    pt_channel_send(PT_RECORD(
        EVENTS,
        .events = {{&track, 1, 1}, {&name, 1, 1}, {&start_ns, 1, 1}, {&duration_ns, 1, 1}}));
}

static bool offer(struct pt_capturing *capturing, struct turn *turn, struct pt_error *err)
{
    /* The user may have pressed the capture layer's hotkey meanwhile. */
    while (pt_capturing_find(capturing) && unlink(capturing->file.text) == 0)
        continue;
    capturing->app.taken = (struct pt_taken){0};
    *turn = (struct turn){.open = true, .since_ns = pt_now_ns()};
    return pt_file_write(capturing->trigger.text, "", 0, err);
}

static enum outcome follow_offered(const struct pt_capturing *capturing, const struct turn *turn,
                                   struct pt_error *why)
{
    const struct pt_app *app = &capturing->app;
    uint64_t quiet_ns = pt_now_ns() - PT_MAX(turn->since_ns, app->progress_ns);
    bool unwanted = capturing->finishing && quiet_ns > 3 * PT_SECOND;
    /* Whoever removes the file has the say, so a trigger is never both withdrawn and taken. */
    if ((unwanted || pt_app_is_late(app, turn->since_ns)) && unlink(capturing->trigger.text) == 0) {
        pt_error_set(why,
                     "the app presented nothing for %.0f s. It may be loading, paused or hidden.",
                     (double)quiet_ns / PT_SECOND);
        return MISSED;
    }
    return PENDING;
}

static enum outcome follow_taken(struct pt_capturing *capturing, struct turn *turn,
                                 struct pt_error *why)
{
    const struct pt_app *app = &capturing->app;
    /* The file is whole once the present after the trigger's has returned. */
    bool passed = app->taken.frames_since > 2;
    bool late = !turn->told_late && pt_app_is_late(app, PT_MAX(turn->since_ns, app->progress_ns));
    bool look = turn->file_closed || passed || late || app->watch.ended;
    turn->file_closed = false;
    if (look && pt_capturing_find(capturing))
        return pt_capturing_keep(capturing, why) ? CAPTURED : MISSED;
    if (*app->taken.obstacle.message) {
        *why = app->taken.obstacle;
        return MISSED;
    }
    if (passed) {
        pt_error_set(why, "the capture layer missed its trigger, or could not write. Check for "
                          "free space, and try again or use --frame.");
        return MISSED;
    }
    if (late)
        pt_error_set(why, "the app has not ended the frame that is being captured. If it needs "
                          "longer, raise --watchdog.");
    /* The capture layer is still writing, so the next trigger has to wait for this frame. */
    if (late && app->target->manual && !capturing->finishing) {
        turn->told_late = true;
        pt_channel_announce(why->message);
        return PENDING;
    }
    return late || (turn->told_late && capturing->finishing) ? MISSED : PENDING;
}

static enum outcome follow(struct pt_capturing *capturing, struct turn *turn, struct pt_error *why)
{
    turn->file_closed |= pt_capturing_closed_file(capturing);
    if (!turn->open)
        return PENDING;
    return capturing->app.taken.pid ? follow_taken(capturing, turn, why)
                                    : follow_offered(capturing, turn, why);
}

bool pt_capturing_on_triggers(struct pt_capturing *capturing, struct pt_error *err)
{
    const struct pt_app *app = &capturing->app;
    const bool manual = app->target->manual;
    struct turn turn = {0};
    struct pt_error why = {"the app was stopped before a frame was asked for"};
    bool captured = false;
    while (pt_watch_step(&capturing->app.watch, err)) {
        enum outcome outcome = follow(capturing, &turn, &why);
        captured |= outcome == CAPTURED;
        if (outcome == MISSED && manual)
            tell(&why);
        if (outcome != PENDING && app->target->live)
            tell_span(&turn);
        if (outcome != PENDING && manual) {
            turn.open = false;
            capturing->triggers--;
        }
        capturing->finishing |= pt_app_has_had_its_time(app);
        /* A followed app is worth running with no capture. */
        captured |=
            app->target->live && app->presented && !(app->watch.ended && app->watch.status != 0);
        bool never_presents =
            !app->presented && (manual ? pt_app_is_late(app, app->progress_ns) : outcome == MISSED);
        if (!captured && (app->watch.ended || never_presents)) {
            pt_capturing_explain(capturing, err);
            return false;
        }
        if (app->watch.ended ||
            (manual ? capturing->finishing && !capturing->triggers : outcome != PENDING))
            return captured || PT_FAIL(err, "no frame was captured: %s", why.message);
        if (!turn.open && (capturing->triggers || pt_app_is_due(app)) &&
            !offer(capturing, &turn, err))
            break;
    }
    return false;
}
