/* What a command buffer holds, as far as measuring and repeating it needs to know. Its steps are
 * interpreted at each submit, since labels, layouts and suspended passes span buffers. */
#ifndef PT_LAYER_RECORDING_H
#define PT_LAYER_RECORDING_H
#include "agent/layer/experiment.h"

enum pt_step_type {
    PT_STEP_STAGE_BEGIN,
    PT_STEP_STAGE_END,
    PT_STEP_DRAWS,
    PT_STEP_PIPELINE, /* what the stage's next commands use */
    PT_STEP_BINDING,
    PT_STEP_CLEAR, /* of attachments, inside a pass */
    PT_STEP_PROBE, /* one of our queries, for the open stage or else for the submit */
    PT_STEP_LOST,  /* a kind of query that could not be made there */
    PT_STEP_LABEL_BEGIN,
    PT_STEP_LABEL_END,
    PT_STEP_EXECUTE,
    PT_STEP_LAYOUT,
    PT_STEP_EVENT,
    PT_STEP_APP_QUERY,
};

struct pt_probe {
    enum pt_query_kind kind;
    struct pt_query query;
    bool is_end; /* of a timestamp */
};

struct pt_transition {
    VkImage image;
    VkImageSubresourceRange range;
    VkImageLayout from, to;
};

struct pt_event_use {
    VkEvent event;
    enum {
        PT_EVENT_SET,
        PT_EVENT_RESET,
        PT_EVENT_WAIT,
        PT_EVENT_WAIT_FOR_HOST,
    } how;
};

struct pt_query_use {
    struct pt_query query;
    enum {
        PT_QUERY_RESET,
        PT_QUERY_WRITE,
        PT_QUERY_READ,
    } how;
};

/* A descriptor set, or else the number of an image that was pushed. */
struct pt_binding {
    VkPipelineBindPoint point;
    uint32_t slot;
    VkDescriptorSet set;
    uint32_t image;
};

struct pt_step {
    enum pt_step_type type;
    union {
        struct pt_work stage; /* owns its list of attachments; its strings are constants */
        struct {
            uint32_t draws;
            uint32_t first_call, calls; /* among the recording's draw commands */
        };
        struct pt_known_pipeline *pipeline;
        struct pt_binding binding;
        VkExtent3D cleared; /* the depth is its layers */
        struct pt_probe probe;
        struct {
            enum pt_query_kind kind;
            const char *because;
        } lost;
        char *label;
        struct pt_recording *secondary;
        struct pt_transition transition;
        struct pt_event_use event;
        struct pt_query_use app_query;
    };
};

/* A recording may run once in each of these, since each run overwrites its queries. */
enum pt_scope {
    PT_SCOPE_PRIMARY,
    PT_SCOPE_BATCH,
    PT_SCOPE_SEGMENT,
    PT_SCOPES,
};

struct pt_recording {
    VkCommandBuffer handle;
    struct pt_device *device;
    struct pt_family *family;
    struct pt_command_pool *pool; /* NULL for one of our own */
    bool is_primary;

    /* The rest starts afresh at each vkBeginCommandBuffer. */
    uint32_t number; /* the same in every replay */
    bool simultaneous;
    bool bare;                    /* gets none of our queries */
    bool chained;                 /* suspends or resumes a pass */
    bool suspended;               /* its last pass is suspending */
    uint32_t last_run[PT_SCOPES]; /* the serial of the last such scope that ran it */
    PT_VEC(struct pt_step) steps;
    PT_VEC(struct pt_recording *) secondaries;
    PT_VEC(struct pt_query) chunks[PT_QUERY_KINDS]; /* `count` is how much of each is used */
    VkCommandBuffer resets; /* ours: resets those, and its secondaries'; made on first use */

    /* While it records: */
    bool in_pass;
    const struct pt_render_pass *pass; /* NULL in dynamic rendering */
    uint32_t subpass, view_mask;
    struct pt_query active[PT_QUERY_KINDS]; /* ours; no pool if there is none */
    bool app_active[PT_QUERY_KINDS];
    struct pt_known_pipeline *pipelines[2]; /* bound for graphics and for compute; or NULL */
    PT_VEC(struct pt_binding) bindings;
    bool uses_noted; /* the open stage has steps for both */
    uint32_t draw_calls;
    struct pt_scissor_state scissors;
};

/* Never NULL for a buffer that the app allocated. */
struct pt_recording *pt_recording_of(VkCommandBuffer buffer);
/* Starts a hook of a vkCmd command: takes the lock, and declares `recording` and `vk`. */
#define PT_RECORDING(buffer)                                                                       \
    PT_LOCKED;                                                                                     \
    struct pt_recording *recording = pt_recording_of(buffer);                                      \
    const struct pt_device_commands *vk = &recording->device->vk

/* Takes what the step owns. */
void pt_recording_add(struct pt_recording *recording, struct pt_step step);
void pt_recording_add_label(struct pt_recording *recording, const char *name);

/* These two include its secondaries. */
bool pt_recording_ran_in(const struct pt_recording *recording, enum pt_scope scope,
                         uint32_t serial);
void pt_recording_run_in(struct pt_recording *recording, enum pt_scope scope, uint32_t serial);

/* Frees what it holds, which must not be pending, but not its command buffer. */
void pt_recording_clear(struct pt_recording *recording);
void pt_recordings_free(struct pt_device *device);
#endif
