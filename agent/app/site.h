/* What differs between running an app on this machine and on a phone. All else about finding and
 * holding its frame is the same. */
#ifndef PT_AGENT_SITE_H
#define PT_AGENT_SITE_H
#include "agent/common/file_hash.h"
#include "base/file.h"
#include "wire/records.h"

struct pt_app;
struct pt_capturing;
struct pt_held_frame;
struct pt_launch;
struct pt_replayer;
struct pt_ring_source;
struct pt_watch;

/* Watches the GPU from outside the process while that runs jobs, and adds to their records. */
struct pt_job_observer {
    /* `pid` is 0 if it is not known. */
    void (*begin)(const pt_jobs *jobs, uint32_t pid);
    /* In place of pt_channel_send. It may hold records back. */
    void (*take)(const struct pt_record *record);
    /* However the jobs ended. Sends the rest, and is false only if that is lost. */
    bool (*end)(struct pt_error *err);
};

struct pt_site {
    /* Waits until nobody else has the GPU. */
    bool (*take_turn)(const struct pt_target *target, struct pt_error *err);
    /* Between requests. False if it should be called again in a second. */
    bool (*yield_turn)(void);

    /* Each gives the layer its setup, and starts a program that the watch then follows. */
    bool (*start_app)(struct pt_app *app, const struct pt_launch *launch, struct pt_setup setup,
                      struct pt_error *err);
    bool (*start_replayer)(struct pt_replayer *replayer, const struct pt_target *target,
                           const pt_strings *env, struct pt_error *err);
    bool (*step)(struct pt_watch *watch, int wait_ms, struct pt_error *err);
    void (*stop)(struct pt_watch *watch);

    /* A trigger is a file. Whoever removes it has the say, so it is never both withdrawn and taken.
     */
    bool (*give_trigger)(struct pt_error *err);
    bool (*withdraw_trigger)(void);
    /* Adds what only the system knows of the process. *held may point into *hash. */
    void (*describe_held)(const struct pt_held_frame *frame, struct pt_held *held,
                          struct pt_file_hash *hash);
    /* Goes on with a sentence that has named an app which never used Vulkan. Unless it was
     * `stopped`, the sentence has also said that the app ended or stalled. */
    void (*explain_no_vulkan)(const struct pt_app *app, bool stopped, struct pt_error *err);
    const struct pt_ring_source *rings;
    const struct pt_job_observer *observer; /* optional */

    const char *replayer_name;
    bool (*find_replayer)(struct pt_error *err);
    /* Puts the capture layer into an empty launch. Else it may say why not in capturing->off. */
    bool (*prepare_capture)(struct pt_capturing *capturing, const struct pt_app *app,
                            struct pt_launch *launch);
    /* Optional: brings what that layer has written into capturing->folder. */
    bool (*fetch_capture)(const struct pt_capturing *capturing, struct pt_error *err);
    /* Appends what may be why that layer has written no frame. */
    void (*explain_no_capture)(const struct pt_app *app, struct pt_error *why);
};

/* Set once, before any request. */
extern const struct pt_site *pt_site;
#endif
