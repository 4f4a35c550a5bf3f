/* What a command does that outlasts it, as far as its arguments show. */
#ifndef PT_LAYER_EFFECTS_H
#define PT_LAYER_EFFECTS_H
#include "agent/layer/log/arguments.h"
#include "agent/layer/log/walk.h"
#include "agent/layer/objects/images.h"

enum pt_event_use {
    PT_EVENT_SET,
    PT_EVENT_RESET,
    PT_EVENT_WAIT,
    PT_EVENT_WAIT_FOR_HOST,
};

/* A release or an acquire, between two of the device's queue families. */
struct pt_handover {
    uint32_t source, target;
    VkBuffer buffer; /* null for an image */
    VkDeviceSize offset, size;
    struct pt_transition change;
};

struct pt_effect {
    enum {
        PT_EFFECT_TRANSITION,
        PT_EFFECT_WRITES_IMAGE, /* transition.image */
        PT_EFFECT_WRITES_BUFFER,
        PT_EFFECT_EVENT,
        PT_EFFECT_QUERIES,
        PT_EFFECT_RELEASE, /* to a queue outside the device */
        PT_EFFECT_HANDOVER,
    } kind;
    struct pt_transition transition;
    VkBuffer buffer;
    VkEvent event;
    enum pt_event_use event_use;
    struct pt_query_use queries;
    struct pt_handover handover;
};

typedef void pt_effect_visitor(void *context, const struct pt_effect *effect);
void pt_step_effects(const struct pt_log_walk *walk, const struct pt_step *step,
                     pt_effect_visitor *visit, void *context);
/* Visits those of a log and its secondaries, in order. */
void pt_log_walk_effects(struct pt_log_walk *walk, const struct pt_command_log *log,
                         pt_effect_visitor *visit, void *context);

/* Gives the aspects of a pass's attachments in turn, from an *index of 0. False after the last. */
bool pt_pass_next_attachment(const struct pt_vk_device *device, const struct pt_pass_begin *begin,
                             uint32_t *index, struct pt_attachment_use *use,
                             const struct pt_vk_image_view **view);
#endif
