/* The user's app, running with our layer in it: what holding, following and inspecting it share. */
#ifndef PT_AGENT_APP_H
#define PT_AGENT_APP_H
#include "agent/app/layers.h"
#include "agent/app/presenters.h"
#include "agent/app/watch.h"
#include "agent/live/reader.h"
#include "agent/telemetry/gpu_identity.h"

struct pt_app {
    const struct pt_target *target;
    uint32_t last_frame; /* the one that the request waits for; 0 if there is none */
    struct pt_watch watch;
    /* Optional, each with `context`: */
    void (*follow)(void *context, const struct pt_record *record); /* in place of the host */
    void (*on_line)(void *context, const char *line);
    void (*on_preview)(void *context, const struct pt_preview *strip);
    void *context;

    /* From our layer: */
    bool uses_vulkan;
    struct pt_gpu_identity gpu; /* of the last device that a followed app made */
    uint32_t gpu_pid;           /* the process that made it; 0 until one has */
    struct pt_presenters presenters;
    uint32_t presented, windows; /* the most of any process */
    uint32_t submitted; /* kept up to date only until it presents, unless submits are wanted */
    uint64_t active_ns; /* when it last reported anything, also if that was no progress */
    pt_notices notices; /* other than failures */
    /* The reader clears these two: */
    struct pt_presenter taker; /* as it was when it took the trigger; all zeroes until one has */
    struct pt_error failure;   /* why it cannot take the frame */

    bool
        draws_otherwise; /* set by the site: it has frames of the app that our layer does not see */
    bool quiet;          /* set by the caller: tell the host of no progress */
    uint64_t started_ns, progress_ns, reported_ns;
    struct pt_pause pause;
    struct pt_error no_display_because;
};

/* What a method adds to the launch. */
struct pt_launch {
    struct pt_upper_layer upper;
    pt_strings defaults;   /* changes to the environment, which the target's own override */
    pt_strings forced;     /* changes that override the target's */
    struct pt_setup setup; /* owns `chosen`, `others` and `hidden` */
};

/* Prepares *app, which must not move. `also` is a descriptor to wake for, or -1. */
void pt_app_init(struct pt_app *app, const struct pt_target *target, int also);
/* Call pt_app_stop afterwards, also after a failure. */
bool pt_app_start(struct pt_app *app, const struct pt_launch *launch, struct pt_error *err);
void pt_app_stop(struct pt_app *app);
void pt_launch_free(struct pt_launch *launch);

/* It lasts until the next call. */
const char *pt_app_name(const struct pt_target *target);
/* Whether its frame is chosen by a trigger, and not by a number. */
bool pt_app_is_triggered(const struct pt_app *app);
/* Whether target->after_s is given, and the app has run so long. */
bool pt_app_is_due(const struct pt_app *app);
/* The same for target->duration_s. */
bool pt_app_has_had_its_time(const struct pt_app *app);
/* Whether the watchdog's time has passed since then. */
bool pt_app_is_late(const struct pt_app *app, uint64_t since_ns);

/* An explanation of an app that ended or stalled too early has three parts. This one says which it
 * did. It is whole, and true is returned, if the app never used Vulkan. */
bool pt_app_begin_explaining(const struct pt_app *app, struct pt_error *err);
/* The middle part for an app that was to give a frame. */
void pt_app_explain_missing_frame(const struct pt_app *app, struct pt_error *err);
/* The caller's own part comes before this one, which has advice and the app's last output. */
void pt_app_end_explaining(const struct pt_app *app, struct pt_error *err);
/* The whole explanation for a followed app that was stopped. */
void pt_app_explain_stop_without_vulkan(const struct pt_app *app, struct pt_error *err);
#endif
