/* The user's app, running with our layer in it: what capturing and inspecting it have in common. */
#ifndef PT_AGENT_APP_H
#define PT_AGENT_APP_H
#include "agent/rivals/rivals.h"
#include "agent/watch.h"

struct pt_app {
    const struct pt_target *target;
    uint32_t last_frame; /* the one that the request waits for; 0 if there is none */
    struct pt_watch watch;
    /* If set, it gets what the layer reports of a followed app, in place of the host. */
    void (*follow)(struct pt_app *app, const struct pt_record *record);

    /* From our layer: */
    bool uses_vulkan, maps_memory;
    struct pt_gpu_identity gpu; /* of the last device that a followed app made */
    uint32_t gpu_pid;           /* the process that made it; 0 until one has */
    uint32_t presented;         /* not kept up to date while it is followed */
    uint32_t submitted; /* kept up to date only until it presents, unless submits are wanted */
    struct pt_taken {
        uint32_t pid;             /* of the process that took the trigger; 0 until one has */
        uint32_t frames_since;    /* its presents after that one */
        struct pt_error obstacle; /* why the trigger cannot work */
    } taken;                      /* the reader clears it */

    uint64_t started_ns, progress_ns, reported_ns;
    struct pt_error no_display_because;
};

/* What a method adds to the launch. */
struct pt_launch {
    pt_strings defaults; /* changes to the environment, which the target's own override */
    pt_strings forced;   /* changes that override the target's */
    struct pt_job job;   /* owns `chosen`, `others` and `hidden` */
};

/* Prepares *app, which must not move. `also` is a descriptor to wake for, or -1. */
void pt_app_init(struct pt_app *app, const struct pt_target *target, int also);
/* Call pt_watch_stop afterwards, also after a failure. */
bool pt_app_start(struct pt_app *app, const struct pt_launch *launch, struct pt_error *err);
void pt_launch_free(struct pt_launch *launch);

const char *pt_app_name(const struct pt_target *target);
/* Whether target->after_s is given, and the app has run so long. */
bool pt_app_is_due(const struct pt_app *app);
/* The same for target->duration_s. */
bool pt_app_has_had_its_time(const struct pt_app *app);
/* Whether the watchdog's time has passed since then. */
bool pt_app_is_late(const struct pt_app *app, uint64_t since_ns);

/* An explanation of an app that ended or stalled too early has three parts. This one says which it
 * did. It is whole, and true is returned, if the app never used Vulkan. */
bool pt_app_begin_explaining(const struct pt_app *app, struct pt_error *err);
/* The caller's own part comes before this one, which has advice and the app's last output. */
void pt_app_end_explaining(const struct pt_app *app, struct pt_error *err);
#endif
